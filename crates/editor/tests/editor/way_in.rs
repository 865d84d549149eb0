//! The first start and later ones, the manual, and the list of a game's tests.

use crate::window::{SHEET_PATH, WALKER, Window, host_with, real_library};
use egui::{Key, Modifiers};
use fastloop_editor::Start;
use fastloop_host::{Files, Memory, relative_to};
use std::path::Path;
use std::sync::Arc;

const TUTORIAL: &str = "examples/tutorial/game.sheet";

fn start(host: &Arc<Memory>) -> Window {
    Window::with_library(host.clone(), Start::LastOr(TUTORIAL.into()), real_library())
}

#[test]
fn the_first_start_plays_the_tutorial_beside_a_welcome_and_later_ones_reopen_the_last_game() {
    let host = host_with(WALKER);
    let mut window = start(&host);
    for words in ["Welcome to fastloop", "Running", "Event 1"] {
        window.expect(words);
    }
    window.click("Push out");
    assert!(!window.shows("Welcome"));
    drop(window);
    assert_eq!(start(&host).editor().title(), "Push out");

    drop(Window::open(host.clone(), SHEET_PATH));
    let window = start(&host);
    assert_eq!(window.text(), WALKER);
    assert!(!window.shows("Welcome"));
    drop(window);

    fastloop_host::Host::files(&*host).remove(SHEET_PATH.as_ref()).unwrap();
    assert_eq!(start(&host).editor().project().path(), Path::new(TUTORIAL));
}

#[test]
fn pausing_puts_the_debugger_in_the_place_of_the_welcome() {
    let mut window = start(&Arc::default());
    assert!(!window.shows("Inspector"));
    window.press(Key::F5);
    assert!(window.shows("Inspector") && !window.shows("Welcome"));
}

#[test]
fn each_template_and_example_has_a_picture() {
    let library = real_library();
    assert!(!library.examples.is_empty());
    for game in library.examples.iter().chain(&library.templates) {
        let readme = game.with_file_name("README.md");
        let text = String::from_utf8(library.files.read(&readme, u64::MAX).unwrap()).unwrap();
        let picture = text.lines().find_map(|line| line.strip_prefix("![")?.split_once("](")?.1.strip_suffix(')'));
        let path = relative_to(&readme, picture.unwrap_or("none"), &library.files);
        assert!(library.files.entry(&path).is_some(), "{}", readme.display());
    }
}

#[test]
fn the_manual_is_searched_and_its_links_are_followed() {
    let mut window = start(&Arc::default());
    window.press_with(Modifiers::SHIFT, Key::F1);
    window.type_into("Search the manual", "renaming and deleting");
    window.click("Renaming and deleting");
    window.expect("F2 renames anything");
    window.click("Renaming");
    assert!(!window.shows("F2 renames anything"));
    window.click("Go back");
    window.expect("F2 renames anything");
    window.click("Close the manual");
    assert!(!window.shows("F2 renames anything"));
}

#[test]
fn the_tests_all_run_on_the_unsaved_text_and_a_failure_opens_at_its_frame() {
    let host = host_with(WALKER);
    let play = |lines: &str| format!("play \"../game.sheet\"\n{lines}");
    host.put("/games/mine/tests/walks.replay", play("hold right for 2\nexpect X position(\"Player\") = 6"));
    host.put("/games/mine/tests/stays.replay", play("wait 7\nexpect jumps = 1\nwait 50"));
    host.put("/games/mine/tests/other.replay", "play \"another.sheet\"\nwait 1");
    let mut window = Window::open(host, SHEET_PATH);
    window.command(Key::T);
    window.wait_for("1 passed, 1 failed");
    window.expect("stays.replay:3: after frame 7, this does not hold");
    window.click("tests/stays");
    assert_eq!(window.moment().frame, 7);

    window.click("Game");
    window.fill("Start of jumps", "1");
    window.click("Events");
    window.expect("before the last edit");
    window.click("Run all");
    window.wait_for("2 passed, 0 failed");
}
