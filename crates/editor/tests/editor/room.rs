//! What has room in the window, and what stays where it is.

use crate::window::{WALKER, Window, real_library};
use egui::accesskit::Role;
use egui::{Key, Rect};
use egui_kittest::kittest::{NodeT, Queryable};
use fastloop_editor::Start;

#[test]
fn designing_has_the_whole_window_and_holds_the_game_until_it_is_asked_for() {
    let mut window = Window::running(WALKER);
    window.click("Levels");
    assert!(!window.shows("Game picture") && !window.shows("Inspector"));
    let held = window.moment();
    window.settle();
    assert_eq!(window.moment(), held);
    window.click_all(&["Events", "Levels"]);
    assert_eq!(window.moment(), held, "it does not go on by itself");

    window.press(Key::F5);
    assert!(window.shows("Game picture") && !window.shows("Inspector"));
    assert!(window.moment() > held);
    window.click("Events");
    window.expect("Inspector");
}

#[test]
fn no_row_moves_when_the_game_pauses() {
    let mut window = Window::running(WALKER);
    let places = |window: &Window| -> Vec<Rect> {
        ["Event 1", "Event 2", "Event 3", "add 1 to jumps"].map(|row| window.harness.get_by_label(row).rect()).into()
    };
    window.set_key(Key::ArrowRight, true);
    window.settle();
    let running = places(&window);
    window.press(Key::F5);
    window.expect("Paused");
    assert_eq!(places(&window), running);
}

#[test]
fn no_button_or_field_lies_beyond_the_side_of_a_small_window() {
    let start = Start::Example("examples/lantern/game.sheet".into());
    let mut window = Window::with_library(Default::default(), start, real_library());
    window.press(Key::F5);
    for view in ["Events", "Objects", "Levels", "Game", "Text"] {
        window.click(view);
        for role in [Role::Button, Role::TextInput, Role::ComboBox, Role::CheckBox] {
            for node in window.harness.query_all_by_role(role) {
                assert!(node.rect().right() <= 1280.5, "{:?} in {view}", node.accesskit_node().label());
            }
        }
    }
}

#[test]
fn why_leads_to_its_line_in_another_sheet_and_in_a_tall_event() {
    let filler = |count| "    - log 0\n".repeat(count);
    let rules = format!("+ never\n{}+ always\n{}    - add 1 to score\n{}", filler(40), filler(60), filler(20));
    let mut window = Window::after("global score\n+ never\n- log 1\n", "wait 3");
    window.host.put("/games/mine/rules.sheet", rules);
    window.change_sheet("global score\n+ never\n- log 1\ninclude \"rules.sheet\"\n");
    window.click("What last changed score?");
    let line = window.harness.get_all_by_label("add 1 to score").map(|it| it.rect()).find(|it| it.left() < 620.0);
    assert!((120.0..520.0).contains(&line.unwrap().top()), "{line:?}");
}
