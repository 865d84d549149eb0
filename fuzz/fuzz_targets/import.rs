//! Any text imports to a sheet that compiles and has as many events as were counted.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let imported = fastloop_import::import(text, None);
    let game = fastloop_fuzz::compiled(&imported.sheet());
    assert!(game.program.is_some(), "{:?}\n{}", game.diagnostics, imported.sheet());
    assert_eq!(game.outline.events.len(), imported.event_count, "{}", imported.sheet());
    let mut sources = fastloop_syntax::Sources::default();
    sources.add("text", text.to_owned());
    for report in imported.reports.iter().take(4) {
        report.render(&sources);
    }
});
