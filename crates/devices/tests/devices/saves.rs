use fastloop_devices::Saves;
use fastloop_host::InMemory;
use fastloop_program::Value;
use fastloop_runtime::{Input, World};
use std::path::{Path, PathBuf};

const SHEET: &str = r#"
    saved global best = 0
    saved global `time to beat` = -1.0
    saved global names = ""
    global unsaved = 0
    + always
        - add 1 to best
        - add 1 to unsaved
        - set `time to beat` to `time to beat` / 3
        - set names to names + """Zoë"" // "
"#;

/// Loads as `play` does, by way of a replay's `set` lines.
fn play(folder: &Path, sheet: &str, frames: u32) -> Result<World, String> {
    let mut saves = Saves::in_folder(folder, "my game/game.sheet".as_ref());
    let loaded = saves.load(crate::session(InMemory::default(), sheet, "").loaded.program())?;
    let lines: String = loaded.iter().map(|(target, literal)| format!("set {target} to {literal}\n")).collect();
    let mut world = crate::session(InMemory::default(), sheet, &lines).test().unwrap();
    for _ in 0..frames {
        world.run_frame(Input::default()).unwrap();
        saves.store(&world)?;
    }
    Ok(world)
}

fn globals(world: &World) -> Vec<Value> {
    world.program().globals.iter().map(|global| world.register(global.register)).collect()
}

fn only_file(folder: &Path) -> PathBuf {
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 1);
    files[0].clone()
}

#[test]
fn saved_values_come_back_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let mut expected = globals(&play(folder.path(), SHEET, 40).unwrap());
    assert_eq!(expected[0], Value::Whole(40));
    expected[3] = Value::Whole(0);
    assert_eq!(globals(&play(folder.path(), SHEET, 0).unwrap()), expected);
}

#[test]
fn the_extremes_of_each_type_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let sheet =
        "saved global low\nsaved global huge = 0.0\n+ always\n- set low to 2147483647 + 1\n- set huge to 10.0 ^ 300";
    let expected = globals(&play(folder.path(), sheet, 1).unwrap());
    assert_eq!(expected[0], Value::Whole(i32::MIN));
    assert_eq!(globals(&play(folder.path(), sheet, 0).unwrap()), expected);
}

#[test]
fn values_outlast_changes_to_the_sheet() {
    let folder = tempfile::tempdir().unwrap();
    play(folder.path(), SHEET, 3).unwrap();
    play(folder.path(), "saved global other\n+ always\n- add 1 to other", 1).unwrap();
    let world = play(folder.path(), "saved global BEST = 0.5\nsaved global names = 7", 0).unwrap();
    assert_eq!(globals(&world), [Value::Decimal(3.0), Value::Whole(7)]);
}

#[test]
fn nothing_is_written_until_a_value_changes() {
    let folder = tempfile::tempdir().unwrap();
    play(folder.path(), "saved global best = 5", 10).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn each_game_has_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let world = play(folder.path(), SHEET, 1).unwrap();
    assert_eq!(Saves::in_folder(folder.path(), "my game/other.sheet".as_ref()).load(world.program()), Ok(vec![]));
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut world = play(folder.path(), SHEET, 1).unwrap();
    let file = only_file(folder.path());
    for (contents, reason) in [("{\"version\": 1, \"val", "damaged"), ("{\"version\": 2}", "another version")] {
        std::fs::write(&file, contents).unwrap();
        let mut saves = Saves::in_folder(folder.path(), "my game/game.sheet".as_ref());
        let message = saves.load(world.program()).unwrap_err();
        assert!(message.contains(reason) && message.contains(file.to_str().unwrap()), "{message}");
        world.run_frame(Input::default()).unwrap();
        saves.store(&world).unwrap();
        drop(saves);
        assert_eq!(std::fs::read_to_string(&file).unwrap(), contents);
    }
}
