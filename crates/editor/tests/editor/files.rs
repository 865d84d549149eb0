use crate::window::{REPLAY_PATH, SHEET_PATH, WALKER, Window, host_with};
use egui::Key;
use fastloop_debugger::Moment;
use fastloop_session::{Options, Session};

const SETTINGS: &str = "/settings/editor.json";

#[test]
fn a_run_saved_as_a_test_passes_until_the_game_changes() {
    let mut window = Window::running(WALKER);
    window.hold(Key::ArrowRight, 4);
    window.click("Test");
    window.click("Save as test…");
    window.click("Save the test");
    let path = "/games/mine/test-1.replay";
    let host = window.host.clone();
    assert!(host.text(path).unwrap().contains("expect X position(\"Player\") = 12"));
    let test = || Session::open(path.as_ref(), &Options::default(), &*host).unwrap().test();
    assert!(test().is_ok());
    window.change_sheet(WALKER.replace("speed = 3", "speed = 4"));
    assert!(test().is_err());
}

#[test]
fn a_test_that_cannot_be_written_says_why_and_asks_again() {
    let mut window = Window::after(WALKER, "wait 1");
    window.click("Test");
    window.click("Save as test…");
    window.type_into("Path", "missing/a.replay");
    window.click("Save the test");
    window.expect("cannot be written");
    window.expect("Save the test");
}

#[test]
fn a_failing_replay_opens_at_the_failing_frame() {
    let mut window = Window::after(WALKER, "hold right for 7\nexpect X position(\"Player\") = 0\nwait 30");
    assert_eq!(window.moment(), Moment::after(7));
    window.expect("run.replay:3: after frame 7, this does not hold: X position(\"Player\") = 0");

    window.click("Restart");
    window.click("Test");
    window.click("Open a replay…");
    window.type_into("Path", REPLAY_PATH);
    window.click("Open it");
    assert_eq!(window.moment(), Moment::after(7));
}

#[test]
fn the_gallery_opens_an_example_running() {
    let mut window = Window::after(WALKER, "wait 1");
    window.click("File");
    window.click("Templates and examples…");
    window.click("empty");
    assert_eq!(window.debugger().loaded().program().title, "An example");
    window.expect("Running");
}

#[test]
fn saved_values_are_loaded_as_set_lines_but_not_for_a_replay() {
    let sheet = WALKER.replace("global jumps", "saved global jumps");
    let mut window = Window::running(&sheet);
    window.hold(Key::ShiftLeft, 1);
    let host = window.host.clone();
    drop(window);
    let lines = |file| {
        let window = Window::open(host.clone(), file);
        window.debugger().timeline().settings().map(|(_, setting)| setting.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(lines(SHEET_PATH), ["set `jumps` to 1"]);
    host.put(REPLAY_PATH, "play \"game.sheet\"\nwait 1");
    assert_eq!(lines(REPLAY_PATH), [""; 0]);
}

#[test]
fn settings_from_another_version_are_read_as_far_as_they_go_and_kept() {
    let host = host_with(WALKER);
    host.put(SETTINGS, r#"{"version": 9, "layout": {"tab": "watches", "later": 1}, "games": 3}"#);
    let mut window = Window::open(host, SHEET_PATH);
    window.expect("Add watch");
    window.click("Masks");
    let stored: serde_json::Value = serde_json::from_str(&window.host.text(SETTINGS).unwrap()).unwrap();
    assert_eq!((&stored["layout"]["later"], &stored["layout"]["overlays"]["masks"]), (&1.into(), &true.into()));
}

#[test]
fn damaged_settings_are_set_aside_and_not_written_over() {
    let host = host_with(WALKER);
    host.put(SETTINGS, "{\"games\": ");
    let window = Window::open(host, SHEET_PATH);
    assert_eq!(window.host.text("/settings/editor.damaged.json").unwrap(), "{\"games\": ");
}

#[test]
fn a_typed_test_is_replaced_only_once_it_has_been_shown() {
    let typed = "// by hand\nnever jumps < 0\nwait 5\n";
    let mut window = Window::after(WALKER, typed);
    window.click("Test");
    window.click("Save as test…");
    window.fill("Path", "run.replay");
    window.expect("− never jumps < 0");
    window.press(Key::Enter);
    assert!(window.host.text(REPLAY_PATH).unwrap().ends_with(typed));

    window.press(Key::Enter);
    window.host.put(REPLAY_PATH, "// typed meanwhile");
    window.click("Replace");
    window.expect("− // typed meanwhile");
    window.click("Replace");
    assert!(window.host.text(REPLAY_PATH).unwrap().contains("expect X position"));
}

#[test]
fn the_systems_dialog_fills_in_the_path() {
    let mut window = Window::after(WALKER, "wait 1");
    window.host.put("/games/other/game.sheet", "title \"Other\"");
    window.host.point_at("/games/other/game.sheet");
    window.command(Key::O);
    window.click("Browse…");
    window.click("System dialog…");
    window.host.run_jobs();
    window.settle();
    window.click("Open");
    assert_eq!(window.editor().title(), "Other");
}

#[test]
fn the_row_of_an_included_sheet_says_that_it_is_missing() {
    let mut window = Window::open(host_with("include \"part.sheet\"\n"), SHEET_PATH);
    window.expect("✗ There is no file");
    window.host.put("/games/mine/part.sheet", "");
    window.settle();
    assert!(!window.shows("There is no file"));
}

#[test]
fn a_chosen_sound_or_map_is_spelt_from_the_sheet_that_names_it() {
    let host = host_with("include \"lib/part.sheet\"\n");
    host.put("/games/mine/lib/part.sheet", "level \"One\"\nend level\n+ always\n    - play sound \"old.wav\"\n");
    host.put("/games/mine/maps/one.tmj", "");
    let mut window = Window::open(host, SHEET_PATH).for_editing();
    window.select("play sound");
    window.press(Key::Enter);
    window.host.put("/games/mine/jump.sound", "");
    window.click("Browse…");
    window.fill("Path", "jump.sound");
    window.click("Keep anyway");
    window.command(Key::S);
    assert!(window.host.text("/games/mine/lib/part.sheet").unwrap().contains("play sound \"../jump.sound\""));

    window.host.put("/games/mine/lib/part.sheet", "level \"One\"\nend level\n");
    window.settle();
    for label in ["Levels", "Level options", "Use a Tiled map…"] {
        window.click(label);
    }
    window.fill("Path", "maps/one.tmj");
    window.command(Key::S);
    assert!(window.host.text("/games/mine/lib/part.sheet").unwrap().contains("map \"../maps/one.tmj\""));
}
