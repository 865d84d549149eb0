//! Work is never lost.

use crate::bench::Bench;
use egui::{Event, Key};
use fastloop_editor::Origin;
use fastloop_host::InMemory;

const SHEET: &str = "\u{feff}// Mine\r\n+\talways   // as typed\r\n=log 1\r\n";
const EDITED: &str = "\u{feff}// Mine\r\n+\talways   // as typed\r\n=log 1\r\n\r\n+ never\r\n    - log 2\r\n";

fn edit(bench: &mut Bench) {
    bench.send(Event::Paste("+ never\n    - log 2".into()));
    assert_eq!(bench.text(), EDITED);
}

fn edited() -> Bench {
    let mut bench = Bench::on(SHEET);
    edit(&mut bench);
    bench
}

#[test]
fn saving_keeps_every_untouched_byte() {
    let mut bench = edited();
    assert_eq!(bench.on_disk(), SHEET);
    bench.command(Key::S);
    assert_eq!(bench.on_disk(), EDITED);
    assert!(bench.workbench().may_close());
}

#[test]
fn a_failed_save_says_why_and_keeps_the_text() {
    let mut bench = edited();
    std::fs::remove_file(bench.path()).unwrap();
    std::fs::create_dir(bench.path()).unwrap();
    bench.command(Key::S);
    bench.expect("could not be saved");
    assert!(bench.text() == EDITED && bench.workbench().has_unsaved_changes());
}

#[test]
fn closing_with_unsaved_changes_asks() {
    let mut bench = edited();
    assert!(!bench.workbench().may_close());
    bench.settle();
    bench.click("Cancel");
    assert!(bench.on_disk() == SHEET && !bench.workbench().may_close());
    bench.settle();
    bench.click("Save");
    assert_eq!(bench.on_disk(), EDITED);
}

#[test]
fn after_a_crash_the_unsaved_text_is_offered_again() {
    let mut bench = edited();
    bench.harness.run_steps(10);
    let folder = bench.folder.clone();
    drop(bench);
    let mut bench = Bench::open(Origin::New, folder);
    bench.click("Recover");
    assert!(bench.text() == EDITED && bench.on_disk() == SHEET);
}

#[test]
fn a_file_changed_on_disk_reloads_or_asks() {
    let change = |bench: &mut Bench, text: &str| {
        std::fs::write(bench.path(), text).unwrap();
        bench.workbench().check_disk();
        bench.settle();
    };
    let mut bench = Bench::on("title \"Old\"");
    change(&mut bench, SHEET);
    edit(&mut bench);
    change(&mut bench, "title \"Theirs\"");
    bench.click("Keep mine");
    assert_eq!(bench.text(), EDITED);
    change(&mut bench, "title \"Theirs again\"");
    bench.click("Load the file");
    assert_eq!(bench.text(), "title \"Theirs again\"");
    bench.command(Key::Z);
    assert_eq!(bench.text(), EDITED);
}

#[test]
fn saving_an_example_asks_where_and_copies_what_it_includes() {
    let files = InMemory::default()
        .with("examples/a/game.sheet", "include \"../../sheets/rules.sheet\"\n")
        .with("sheets/rules.sheet", "+ always\n- log 1\n");
    let origin = Origin::BuiltIn { path: "examples/a/game.sheet".into(), files };
    let mut bench = Bench::open(origin, tempfile::tempdir().unwrap().into());
    bench.command(Key::S);
    bench.fill("Path", bench.path().to_str().unwrap());
    assert_eq!(bench.on_disk(), "include \"rules.sheet\"\n");
    assert!(bench.folder.path().join("rules.sheet").exists());
}
