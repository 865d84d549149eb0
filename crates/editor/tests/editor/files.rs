use crate::window::{WALKER, Window, folder_with};
use egui::Key;
use fastloop_debugger::Moment;
use fastloop_host::Disk;
use fastloop_session::{Options, Session};

#[test]
fn a_run_saved_as_a_test_passes_until_the_game_changes() {
    let mut window = Window::running(WALKER);
    window.hold(Key::ArrowRight, 4);
    window.click("Game");
    window.click("Save as test…");
    window.click("Save the test");
    let path = window.folder.path().join("test-1.replay");
    assert!(std::fs::read_to_string(&path).unwrap().contains("expect X position(\"Player\") = 12"));
    let test = || Session::open(&path, &Options::default(), &Disk).unwrap().test();
    assert!(test().is_ok());
    window.change_sheet(&WALKER.replace("speed = 3", "speed = 4"));
    assert!(test().is_err());
}

#[test]
fn a_test_that_cannot_be_written_says_why_and_asks_again() {
    let mut window = Window::after(WALKER, "wait 1");
    window.click("Game");
    window.click("Save as test…");
    window.type_into("Path", &window.folder.path().join("missing/a.replay").display().to_string());
    window.click("Save the test");
    window.expect("cannot be written");
    window.expect("Save the test");
}

#[test]
fn a_failing_replay_opens_at_the_failing_frame() {
    let mut window = Window::after(WALKER, "hold right for 7\nexpect X position(\"Player\") = 0\nwait 30");
    assert_eq!(window.moment(), Moment::after(7));
    window.expect("run.replay:3: after frame 7, this does not hold");

    window.click("Restart");
    window.click("Game");
    window.click("Open a replay…");
    window.type_into("Path", &window.folder.path().join("run.replay").display().to_string());
    window.click("Open it");
    assert_eq!(window.moment(), Moment::after(7));
}

#[test]
fn export_hands_over_the_game_and_names_the_page() {
    let mut window = Window::after(WALKER, "wait 1");
    window.click("Game");
    window.click("Export for the web…");
    window.click("Export");
    window.expect(&window.folder.path().join("web").join("Player.html").display().to_string());
}

#[test]
fn the_examples_menu_opens_an_example_running() {
    let mut window = Window::after(WALKER, "wait 1");
    window.click("Examples");
    window.click("empty");
    assert_eq!(window.debugger().loaded().program().title, "An example");
    window.expect("Running");
}

#[test]
fn saved_values_are_loaded_as_set_lines_but_not_for_a_replay() {
    let sheet = WALKER.replace("global jumps", "saved global jumps");
    let mut window = Window::running(&sheet);
    window.hold(Key::ShiftLeft, 1);
    let folder = window.folder.clone();
    drop(window);
    let lines = |file| {
        let window = Window::open(folder.clone(), file);
        window.debugger().timeline().settings().map(|(_, setting)| setting.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(lines("game.sheet"), ["set `jumps` to 1"]);
    std::fs::write(folder.path().join("run.replay"), "play \"game.sheet\"\nwait 1").unwrap();
    assert_eq!(lines("run.replay"), [""; 0]);
}

#[test]
fn settings_from_another_version_are_read_as_far_as_they_go_and_kept() {
    let folder = folder_with(WALKER);
    let path = folder.path().join("settings/editor.json");
    std::fs::create_dir(folder.path().join("settings")).unwrap();
    std::fs::write(&path, r#"{"version": 9, "layout": {"tab": "watches", "later": 1}, "games": 3}"#).unwrap();
    let mut window = Window::open(folder, "game.sheet");
    window.expect("Add watch");
    window.click("Masks");
    let stored: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!((&stored["layout"]["later"], &stored["layout"]["overlays"]["masks"]), (&1.into(), &true.into()));
}
