//! Formatting is stable, and a sheet that compiled still does, with the same events.

#![no_main]

use fastloop_analysis::format_sheet;
use fastloop_fuzz::compiled;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let formatted = format_sheet(text);
    assert_eq!(format_sheet(&formatted), formatted, "a second run changes it");
    let before = compiled(text);
    if before.program.is_some() {
        let after = compiled(&formatted);
        assert!(after.program.is_some(), "it no longer compiles: {:?}", after.diagnostics);
        let shape = |game: &fastloop_compiler::Compiled| -> Vec<_> {
            game.outline.events.iter().map(|event| (event.parent, event.group, event.clauses())).collect()
        };
        assert_eq!(shape(&before), shape(&after));
    }
});
