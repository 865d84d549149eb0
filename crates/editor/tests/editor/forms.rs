//! What is declared and chosen by forms, with no line typed.

use crate::window::{SHEET_PATH, Window, host_with};
use egui::Key;
use egui_kittest::kittest::Queryable;

const SHEET: &str = r#"object "Hero"
    ink a #ffffff
    |a|
    animation "Walking"
    |a|
end object

level "Yard"
end level

group "Rules"
+ always
    - do nothing
end group
"#;

impl Window {
    #[track_caller]
    pub fn has_line(&self, line: &str) {
        assert!(self.text().lines().any(|its| its.trim() == line), "no {line} in\n{}", self.text());
        assert_eq!(self.editor().project().problems().iter().find(|problem| problem.is_error()), None);
    }

    /// Opens the form of the action that those words find first.
    fn find_action(&mut self, object: &str, search: &str) {
        self.click("Add action to event 1");
        self.click(object);
        self.fill("Search phrases", search);
    }
}

#[test]
fn a_global_is_saved_or_made_constant_and_keeps_its_comment() {
    let mut window = Window::editing("global best // The record.\n");
    window.click("Game");
    for (kind, line) in [
        ("Saved between runs", "saved global best // The record."),
        ("Constant", "constant best = 0 // The record."),
        ("Changes in play", "global best = 0 // The record."),
    ] {
        window.click("Kind of best");
        window.click(kind);
        window.has_line(line);
    }
}

#[test]
fn a_list_takes_items_as_people_type_them() {
    let mut window = Window::editing("list \"Waves\"\n");
    window.click("Game");
    for (typed, line) in [
        ("3,5 , 8,", "list \"Waves\" = 3, 5, 8"),
        ("bat, 2, \"one, two\"", "list \"Waves\" = \"bat\", \"2\", \"one, two\""),
        (" ", "list \"Waves\""),
    ] {
        window.fill("Items of Waves", typed);
        window.has_line(line);
    }
    window.click("Kind of Waves");
    window.click("Texts");
    window.click("Save Waves");
    window.has_line("saved list \"Waves\" of text");
}

#[test]
fn a_colour_is_typed_as_its_code() {
    let mut window = Window::editing(SHEET);
    window.click("Game");
    window.click("Background colour");
    window.type_into("Colour code", "#12AB");
    assert_eq!(window.text(), SHEET);
    window.write("ef");
    window.has_line("background #12abef");
}

#[test]
fn a_control_gains_and_loses_keys() {
    let mut window = Window::editing(SHEET);
    for label in ["Game", "Add a key for fire 1", "Key Z", "Shift for fire 1", "Remove this key"] {
        window.click(label);
    }
    window.has_line("control fire 1 = key \"Z\"");
    for label in ["Z for fire 1", "Use its usual key"] {
        window.click(label);
    }
    assert_eq!(window.text(), SHEET);
    for label in ["Player 2", "Add a key for player 2 left", "Key A"] {
        window.click(label);
    }
    window.has_line("control player 2 left = key \"A\"");
    window.click("Add a key for player 2 left");
    window.press(egui::Key::Space);
    window.has_line("control player 2 left = key \"A\", key \"Space\"");
}

#[test]
fn a_group_starts_off_or_in_one_level() {
    let mut window = Window::editing(SHEET);
    for (choice, line) in [
        ("starts switched off", "group \"Rules\" inactive"),
        ("on in Yard alone", "group \"Rules\" in level \"Yard\""),
        ("starts on", "group \"Rules\""),
    ] {
        window.click("How Group Rules starts");
        window.click(choice);
        window.has_line(line);
    }
}

#[test]
fn enter_finishes_a_half_typed_animation_and_never_keeps_an_error() {
    let mut window = Window::editing(SHEET);
    window.find_action("Hero", "play animation");
    window.expect("Use Walking");
    window.fill("Animation", "swim");
    assert!(window.editor().has_dialog());
    window.fill("Animation", "wal");
    window.press(Key::Enter);
    window.has_line("- play animation \"Walking\" on \"Hero\"");
}

#[test]
fn a_field_for_a_sound_offers_those_in_the_games_folder() {
    let mut window = Window::editing(SHEET);
    window.host.put("/games/mine/sounds/ding.wav", include_bytes!("../../../../docs/first-game/ding.wav"));
    window.find_action("Everything", "play sound");
    window.click("Use sounds/ding.wav");
    window.click("OK");
    window.has_line("- play sound \"sounds/ding.wav\"");
}

#[test]
fn a_form_creates_the_name_that_it_lacks() {
    let mut window = Window::editing(SHEET);
    window.find_action("Everything", "toggle");
    window.type_into("What to change", "has key");
    window.expect("Create it makes a global called has key.");
    window.click("Create it");
    window.has_line("global has key = 0");
    window.has_line("- toggle has key");
}

#[test]
fn words_without_quotes_are_taken_as_text_if_the_user_says_so() {
    let mut window = Window::editing(SHEET);
    window.find_action("Hero", "set text(");
    window.type_into("Value", "You win!");
    window.click("Take as text");
    window.has_line("- set text(\"Hero\") to \"You win!\"");
}

#[test]
fn each_kind_of_unknown_name_is_created_from_its_line() {
    for (action, what, line) in [
        ("destroy \"Bat\"", "an object called Bat", "object \"Bat\" 16 x 16"),
        ("toggle `way to go`", "a global called way to go", "global `way to go` = 0"),
        ("toggle armour(\"Hero\")", "a value of Hero called armour", "value armour = 0"),
        ("go to level \"Cave\"", "a level called Cave", "level \"Cave\""),
        ("activate group \"Boss\"", "a group called Boss", "group \"Boss\""),
        ("clear list \"Bag\"", "a list called Bag", "list \"Bag\""),
        ("fill grid \"Map\" with 1", "a grid called Map", "grid \"Map\" 10 x 10"),
    ] {
        let mut window = Window::editing(&SHEET.replace("do nothing", action));
        window.click(&format!("Create {what}"));
        window.has_line(line);
    }
    let mut window = Window::editing(&SHEET.replace("end object", "in family \"Foe\"\nend object"));
    window.command(Key::M);
    window.click("Create it");
    window.has_line("family \"Foe\"");
}

#[test]
fn a_collision_that_cannot_hold_is_explained_by_why_and_mended_by_a_click() {
    let things = "object \"Hero\" 8 x 8\nin family \"Top Down\"\nend object\nbackdrop \"Wall\" 8 x 8\nend backdrop\n";
    let level = "level \"One\"\nplace \"Hero\" at 0, 0\nend level\n";
    let events = "+ \"Hero\" collides with \"Wall\"\n- log 1\n";
    let host = host_with(&["include \"top-down.sheet\"\n", things, level, events].concat());
    host.put("/games/mine/top-down.sheet", include_str!("../../../../sheets/top-down.sheet"));
    host.put("/games/mine/bodies.sheet", include_str!("../../../../sheets/bodies.sheet"));
    let mut window = Window::open(host, SHEET_PATH);
    let warnings = |window: &Window| window.harness.query_all_by_label_contains("stops short of it").count();
    let before = warnings(&window);
    window.select("collides with");
    window.press(Key::F1);
    assert_eq!(warnings(&window), before + 1);
    window.click("Change it to \"Hero\" is next to \"Wall\"");
    window.has_line("+ \"Hero\" is next to \"Wall\"");
}

#[test]
fn a_colour_is_chosen_by_eye_and_a_grey_keeps_its_hue() {
    let mut window = Window::editing(SHEET);
    window.click_all(&["Game", "Background colour", "Black"]);
    let [hue, shade] = ["Hue", "Shade"].map(|name| window.harness.get_by_label(name).rect());
    window.click_at(hue.center());
    window.drag(shade.center(), shade.right_top() + egui::vec2(2.0, -2.0));
    window.has_line("background #00ffff");
}

#[test]
fn a_new_games_folder_is_named_after_its_title_and_saving_says_where_it_went() {
    let mut window = Window::start(Default::default(), fastloop_editor::Start::New).for_editing();
    window.click("Game");
    window.fill("Game title", "Sky Isles: Two!");
    window.command(Key::S);
    window.press(Key::Enter);
    window.expect("Saved as /home/sky-isles-two/game.sheet");
}
