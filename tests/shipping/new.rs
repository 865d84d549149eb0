use crate::{fails_with, fastloop, printed};
use std::fs;

#[test]
fn the_default_game_passes_its_replay_and_brings_only_the_sheets_that_it_uses() {
    let folder = tempfile::tempdir().unwrap();
    assert!(printed(fastloop(folder.path(), &["new", "a/my gäme"])).contains("fastloop edit \"a/my gäme\""));
    fastloop(folder.path(), &["test", "a/my gäme"]).success();
    let sheets = folder.path().join("a/my gäme/sheets");
    assert!(sheets.join("platformer.sheet").exists() && !sheets.join("tutorial.sheet").exists());
}

/// The examples' own tests play their replays to the end.
#[test]
fn every_example_stands_alone() {
    let folder = tempfile::tempdir().unwrap();
    for example in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap() {
        let example = example.unwrap();
        if !example.path().join("game.sheet").exists() {
            continue;
        }
        let name = example.file_name().into_string().unwrap();
        fastloop(folder.path(), &["new", &name, "--from", &name]).success();
        let files =
            walkdir::WalkDir::new(folder.path().join(&name)).into_iter().map(|entry| entry.unwrap().into_path());
        let replays: Vec<_> = files.filter(|path| path.extension().is_some_and(|kind| kind == "replay")).collect();
        assert!(!replays.is_empty(), "{name} has no replay");
        for replay in replays {
            fastloop(folder.path(), &["run", replay.to_str().unwrap(), "--frames", "2"]).success();
        }
    }
}

#[test]
fn nothing_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("sheets")).unwrap();
    fs::write(folder.join("sheets/platformer.sheet"), "mine").unwrap();
    fails_with(fastloop(folder, &["new", "."]), 1, "platformer.sheet is there already");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    fastloop(folder, &["new", ".", "--from", "tutorial"]).success();
    assert_eq!(fs::read_to_string(folder.join("sheets/platformer.sheet")).unwrap(), "mine");
}

#[test]
fn a_failure_half_way_leaves_no_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sheets"), "a file where a folder must go").unwrap();
    fails_with(fastloop(folder.path(), &["new", "."]), 1, "cannot be written");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_misspelt_example_is_a_wrong_call() {
    let folder = tempfile::tempdir().unwrap();
    fails_with(fastloop(folder.path(), &["new", "game", "--from", "tutoral"]), 2, "'tutorial'");
}

#[test]
fn a_movement_is_added_with_its_parts_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert!(printed(fastloop(folder, &["add", "car", "game"])).contains("include \"sheets/car.sheet\""));
    fs::write(folder.join("game/game.sheet"), "include \"sheets/car.sheet\"\n").unwrap();
    fastloop(folder, &["check", "game"]).success();

    let shared = folder.join("game/sheets/bodies.sheet");
    fs::write(&shared, "// Mine\n").unwrap();
    assert!(printed(fastloop(folder, &["add", "steps", "game"])).contains("Kept your"));
    assert_eq!(fs::read_to_string(shared).unwrap(), "// Mine\n");
    assert!(folder.join("game/sheets/steps.sheet").exists());
}
