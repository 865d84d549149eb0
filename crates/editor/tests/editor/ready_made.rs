//! A game that uses the library's movements, whose many values and phrases must not bury the maker's own.

use crate::window::{SHEET_PATH, Window, host_with, real_library};
use egui::{Key, Rect};
use egui_kittest::kittest::Queryable;
use fastloop_document::gestures::movements::Movement;
use fastloop_editor::Start;
use fastloop_host::Files;

const GAME: &str = r#"screen 320 x 240
include "sheets/top-down.sheet"
include "sheets/camera.sheet"
include "sheets/button.sheet"
global score = 0

object "Hero" 8 x 8
    in family "Top Down"
    in family "Camera Target"
    value hp = 3
end object

object "Shot" 2 x 2
end object

level "One"
    place "Hero" at 40, 40
end level

+ player presses fire 1
    - do nothing
"#;

fn game() -> Window {
    let (library, host) = (real_library(), host_with(GAME));
    for name in ["top-down", "camera", "button", "bodies"] {
        let path = format!("sheets/{name}.sheet");
        host.put(format!("/games/mine/{path}"), library.files.read(path.as_ref(), u64::MAX).unwrap());
    }
    Window::with_library(host, Start::Disk(SHEET_PATH.into()), library).for_editing()
}

impl Window {
    #[track_caller]
    fn place_of(&self, label: &str) -> (i32, i32) {
        let Rect { min, .. } = self.harness.get_by_label(label).rect();
        (min.y as i32, min.x as i32)
    }
}

#[test]
fn the_makers_own_values_families_and_sheets_come_first() {
    let mut window = game();
    assert!(window.place_of("Value of hp") < window.place_of("Value of top down speed"));
    assert!(!window.shows("Value of body crushed"));
    window.harness.get_by_label("The workings of movements").click_accesskit();
    window.settle();
    window.expect("Value of body crushed");

    assert!(!window.shows("Included file sheets/camera.sheet") && !window.shows("bodies.sheet"));
    window.click("Unfold the included sheets");
    window.expect("Included file sheets/camera.sheet");
    window.click_all(&["Fold the included sheets", "Ready sheets ▾", "bodies.sheet"]);
    window.expect("bodies.sheet");

    window.click_all(&["Objects", "Hero"]);
    assert!(window.shows("From Top Down") && !window.shows("Moving Body"));
    let untuned = window.text().to_owned();
    window.click("From Top Down");
    for speed in ["35", "40"] {
        window.fill("Start of top down speed", speed);
        assert_eq!(window.text().matches("value top down speed").count(), 1);
        assert!(window.text().contains(&format!("value top down speed = {speed}")));
    }
    window.click("Use the usual top down speed");
    assert_eq!(window.text(), untuned);
    window.click_all(&["From movements", "Moving Body"]);
    window.expect("It came with bodies.sheet");

    window.click_all(&["Levels", "Select"]);
    window.click_at(window.in_level((44.0, 44.0)));
    window.click("More values");
    assert!(window.shows("Own top down speed") && !window.shows("Own body crushed"));
    window.fill("Own text", "Play");
    window.click("Centre across");
    window.has_line("place \"Hero\" at 156, 40 with text = \"Play\"");
}

#[test]
fn each_movement_of_the_library_is_in_one_menu_under_a_heading_of_its_kind() {
    let mut window = game();
    window.click_all(&["Objects", "Shot"]);
    let mut unseen = Vec::from_iter(Movement::all(&real_library()).into_iter().map(|movement| movement.family));
    for menu in ["+ Movement", "+ Behaviour"] {
        window.click(menu);
        assert!(!window.shows("OTHERS"));
        unseen.retain(|family| window.harness.query_by_label(family).is_none());
        window.press(Key::Escape);
    }
    assert_eq!(unseen, [""; 0]);
}

#[test]
fn the_hero_shoots_the_way_that_he_faces_and_the_shot_hits_a_wall() {
    let mut window = game();
    window.click_all(&["Add action to event 1", "Hero"]);
    window.fill("Search phrases", "shoot");
    window.expect("at each selected Hero");
    window.write("Shot");
    window.fill("Speed", "4");
    window.has_line("- launch \"Shot\" from \"Hero\" with speed 4 in direction top down direction(\"Hero\")");

    window.click("+ Event");
    assert!(window.place_of("start of level") < window.place_of("‹object› collides with ‹object or backdrop›"));
    assert!(window.place_of("player presses ‹control›") < window.place_of("Top Down is moving"));
    window.click("Shot");
    window.fill("Search phrases", "collision");
    window.fill("Object or backdrop", "wall");
    window.press(Key::Enter);
    window.has_line("+ \"Shot\" collides with backdrop");

    window.click_all(&["+ Action", "Shot"]);
    window.fill("Search phrases", "destroy");
    window.has_line("- destroy \"Shot\"");
}

#[test]
fn a_value_that_no_line_names_yet_brings_no_warning() {
    let mut window = game();
    window.expect("No problems");
    window.change_sheet(GAME.replace("do nothing", "set score to 1"));
    window.expect("1 warning");
}

#[test]
fn a_ship_that_never_turns_shoots_ahead() {
    let mut window = game();
    window.click_all(&["Objects", "Hero", "From Top Down", "Start of top down faces"]);
    window.has_line("value top down faces = 0");
    assert!(window.shows("for events to read") && !window.shows("Start of top down direction"));
    window.click_all(&["Events", "Add action to event 1", "Hero"]);
    window.fill("Search phrases", "shoot");
    window.write("Shot");
    window.fill("Speed", "4");
    window.has_line("- launch \"Shot\" from \"Hero\" with speed 4 in direction 0");
}

#[test]
fn families_that_only_the_ready_sheets_name_are_not_listed() {
    let mut window = game();
    window.click("Grid");
    assert!(window.shows("Column Top Down") && !window.shows("Column Moving Body") && !window.shows("Column Button"));
    window.click_all(&["Events", "+ Event"]);
    assert!(window.harness.query_by_label("Top Down").is_some());
    assert!(window.harness.query_by_label("Moving Body").is_none());
    window.press(Key::Escape);
    window.change_sheet(GAME.replace("do nothing", "destroy \"Moving Body\""));
    window.click("Grid");
    window.expect("Column Moving Body");
}

#[test]
fn a_control_keeps_its_place_though_a_ready_sheet_has_a_local_of_that_name() {
    let mut window = game();
    window.click_all(&["+ Event", "player presses ‹control›"]);
    assert!(window.place_of("Use up") < window.place_of("Use down"));
    assert!(window.place_of("Use down") < window.place_of("Use left"));
}

#[test]
fn a_key_is_found_by_its_name_and_a_number_is_joined_to_a_text() {
    let mut window = game();
    window.click("+ Event");
    window.fill("Search phrases", "space");
    window.write("space");
    window.press(Key::Enter);
    window.press(Key::Enter);
    window.has_line("+ player presses key \"Space\"");

    window.click("+ Action");
    window.fill("Search phrases", "log");
    window.write(r#""Score " + score + " of " + hp("Hero")"#);
    window.click("Take as text");
    window.has_line(r#"- log "Score " + str(score) + " of " + str(hp("Hero"))"#);
}

#[test]
fn why_names_the_event_and_says_that_two_were_touching_already() {
    let mut window = game();
    let touching = GAME.replace("end level", "place \"Shot\" at 41, 41\nend level");
    window.change_sheet(format!("{touching}\n+ \"Hero\" collides with \"Shot\"\n    - log 1\n"));
    for _ in 0..3 {
        window.press(Key::F6);
    }
    window.click("Event 2");
    window.press(Key::F1);
    window.wait_for("they were touching already");
    assert!(window.harness.query_all_by_label("event 2").next().is_some());
}
