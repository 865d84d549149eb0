//! Any text compiles or gives an error, and every message can be shown.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let game = fastloop_fuzz::compiled(text);
    assert_eq!(game.program.is_none(), game.diagnostics.iter().any(|diagnostic| diagnostic.is_error()));
    for diagnostic in game.diagnostics.iter().take(8) {
        diagnostic.render(&game.sources);
    }
});
