use fastloop_host::{Files, InMemory, Memory};
use fastloop_program::Value;
use fastloop_runtime::{Input, World};
use fastloop_session::{Options, Saves, Session};
use std::path::PathBuf;
use std::sync::Arc;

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

fn session(sheet: &str, replay: &str) -> Session {
    let replay = format!("play \"game.sheet\"\n{replay}");
    let files = InMemory::default().with("game.sheet", sheet).with("game.replay", replay);
    Session::open("game.replay".as_ref(), &Options::default(), &files).unwrap()
}

/// Loads as `play` does, by way of a replay's `set` lines.
fn play(host: &Arc<Memory>, sheet: &str, frames: u32) -> Result<World, String> {
    let mut saves = Saves::new(host.clone(), "my game/game.sheet".as_ref());
    let loaded = saves.load(session(sheet, "").loaded.program())?;
    let lines: String = loaded.iter().map(|(target, literal)| format!("set {target} to {literal}\n")).collect();
    let mut world = session(sheet, &lines).test().unwrap();
    for _ in 0..frames {
        world.run_frame(Input::default()).unwrap();
        saves.store(&world)?;
    }
    Ok(world)
}

fn globals(world: &World) -> Vec<Value> {
    world.program().globals.iter().map(|global| world.register(global.register)).collect()
}

fn only_file(host: &Arc<Memory>) -> PathBuf {
    let files: Vec<_> = host.list("/data/saves".as_ref()).unwrap();
    assert_eq!(files.len(), 1);
    files[0].clone()
}

#[test]
fn saved_values_come_back_exactly() {
    let host = Arc::new(Memory::default());
    let mut expected = globals(&play(&host, SHEET, 40).unwrap());
    assert_eq!(expected[0], Value::Whole(40));
    expected[3] = Value::Whole(0);
    assert_eq!(globals(&play(&host, SHEET, 0).unwrap()), expected);
}

#[test]
fn the_extremes_of_each_type_come_back() {
    let host = Arc::new(Memory::default());
    let sheet =
        "saved global low\nsaved global huge = 0.0\n+ always\n- set low to 2147483647 + 1\n- set huge to 10.0 ^ 300";
    let expected = globals(&play(&host, sheet, 1).unwrap());
    assert_eq!(expected[0], Value::Whole(i32::MIN));
    assert_eq!(globals(&play(&host, sheet, 0).unwrap()), expected);
}

#[test]
fn values_outlast_changes_to_the_sheet() {
    let host = Arc::new(Memory::default());
    play(&host, SHEET, 3).unwrap();
    play(&host, "saved global other\n+ always\n- add 1 to other", 1).unwrap();
    let world = play(&host, "saved global BEST = 0.5\nsaved global names = 7", 0).unwrap();
    assert_eq!(globals(&world), [Value::Decimal(3.0), Value::Whole(7)]);
}

#[test]
fn nothing_is_written_until_a_value_changes() {
    let host = Arc::new(Memory::default());
    play(&host, "saved global best = 5", 10).unwrap();
    assert_eq!(host.entry("/data".as_ref()), None);
}

#[test]
fn each_game_has_its_own() {
    let host = Arc::new(Memory::default());
    let world = play(&host, SHEET, 1).unwrap();
    assert_eq!(Saves::new(host.clone(), "my game/other.sheet".as_ref()).load(world.program()), Ok(vec![]));
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_kept() {
    let host = Arc::new(Memory::default());
    let mut world = play(&host, SHEET, 1).unwrap();
    let file = only_file(&host);
    for (contents, reason) in [("{\"version\": 1, \"val", "damaged"), ("{\"version\": 2}", "another version")] {
        host.put(&file, contents);
        let mut saves = Saves::new(host.clone(), "my game/game.sheet".as_ref());
        let message = saves.load(world.program()).unwrap_err();
        assert!(message.contains(reason) && message.contains(file.to_str().unwrap()), "{message}");
        world.run_frame(Input::default()).unwrap();
        saves.store(&world).unwrap();
        drop(saves);
        assert_eq!(host.text(&file).unwrap(), contents);
    }
}

#[test]
fn lists_and_grids_come_back_exactly() {
    let host = Arc::new(Memory::default());
    let sheet = r#"
        saved list "Long" = 1, 2, 3
        saved list "Emptied" = 0.5
        saved list "Words" of text
        saved grid "Map" 40 x 30 = 7
        list "Unsaved"
        + always
        + repeat 1000 times
            - append -repeat index to list "Long"
        + always
            - clear list "Emptied"
            - append "a, ""b"" \" + new line to list "Words"
            - append "" to list "Words"
            - set cell("Map", 39, 29) to 1
            - set cell("Map", 1, 1) to frame
            - append 1 to list "Unsaved"
    "#;
    let lists = |world: &World| Vec::from_iter(world.program().lists.indices().map(|id| world.list(id).to_vec()));
    let mut expected = lists(&play(&host, sheet, 2).unwrap());
    assert_eq!(expected.iter().map(Vec::len).collect::<Vec<_>>(), [2003, 0, 4, 1200, 2]);
    expected[4].clear();
    assert_eq!(lists(&play(&host, sheet, 0).unwrap()), expected);

    let changed = "saved grid \"map\" 2 x 2 = 0.0\nsaved list \"Words\" = 4";
    let cells = [7.0, 7.0, 7.0, 2.0].map(Value::Decimal).to_vec();
    assert_eq!(lists(&play(&host, changed, 0).unwrap()), [cells, vec![Value::Whole(4)]]);
}

#[test]
fn a_save_from_another_window_is_noticed_even_after_one_of_its_own() {
    let host = Arc::new(Memory::default());
    let mut world = session(SHEET, "").start();
    let mut saves = Saves::new(host.clone(), "my game/game.sheet".as_ref());
    saves.load_into(&mut world).unwrap();
    for is_alone in [true, false] {
        if !is_alone {
            play(&host, "saved global other\n+ always\n- add 1 to other", 1).unwrap();
        }
        world.run_frame(Input::default()).unwrap();
        saves.store(&world).and_then(|()| saves.flush()).unwrap();
        assert_eq!(saves.have_changed_elsewhere(), !is_alone);
    }
    saves.load_into(&mut world).unwrap();
    assert!(!saves.have_changed_elsewhere());
}

#[test]
fn the_last_frame_of_a_game_is_saved_at_once() {
    let host = Arc::new(Memory::default());
    let sheet = "saved global best\n+ always\n- add 1 to best\n+ best = 3\n- end game";
    let mut world = session(sheet, "").start();
    let mut saves = Saves::new(host.clone(), "my game/game.sheet".as_ref());
    saves.load_into(&mut world).unwrap();
    while !world.has_ended() {
        world.run_frame(Input::default()).unwrap();
        saves.store(&world).unwrap();
    }
    assert_eq!(globals(&play(&host, sheet, 0).unwrap()), [Value::Whole(3)]);
}
