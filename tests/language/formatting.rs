//! `fmt` changes how a sheet looks, and nothing else.

use crate::{files_in, played};
use fastloop_analysis::{Workspace, format_sheet};
use fastloop_host::Disk;
use fastloop_testkit::{damaged, random_sheet};

#[test]
fn other_spellings_are_rewritten_and_comments_and_unreadable_lines_stay() {
    let untidy = "OBJECT \"Hero\" 8x8\ncolor #ff0000 // red\nvalue v\nend object\n// Title\n\
                  +NOT (\"hero\") overlaping a backdrop\n= set X(\"Hero\") to v of \"Hero\"+1\n- frobnicate  it\n";
    let tidy = "object \"Hero\" 8 x 8\n    colour #ff0000 // red\n    value v\nend object\n// Title\n\
                + NEGATE: \"hero\" overlapping backdrop\n    - set X position(\"Hero\") to v(\"Hero\") + 1\n- frobnicate  it\n";
    assert_eq!(format_sheet(untidy), tidy);
}

#[test]
fn formatting_never_changes_a_run() {
    for seed in 0..60 {
        let sheet = random_sheet(seed);
        assert!(played(&sheet, seed, 6) == played(&format_sheet(&sheet), seed, 6), "seed {seed}");
    }
}

#[test]
fn formatting_any_text_is_stable() {
    for seed in 0..100 {
        let formatted = format_sheet(&damaged(&random_sheet(seed), seed));
        assert_eq!(format_sheet(&formatted), formatted, "seed {seed}");
    }
}

#[test]
fn our_own_sheets_are_formatted() {
    for path in [files_in("sheets", "sheet"), files_in("examples", "sheet"), files_in("templates", "sheet")].concat() {
        assert!(Workspace::new(&Disk).format(&path).unwrap().is_none(), "run: fastloop fmt {}", path.display());
    }
}
