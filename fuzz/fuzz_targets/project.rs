//! Any bytes are refused, or import to a game that compiles.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(game) = fastloop_import::import_project(file) {
        let compiled = fastloop_compiler::compile(fastloop_import::GAME_SHEET.as_ref(), &game.in_memory()).unwrap();
        assert!(compiled.program.is_some(), "{:?}\n{}", compiled.diagnostics, game.sheet);
    }
});
