//! Each view edits the same text.

use crate::window::Window;
use egui::{Event, Key, Modifiers, OutputCommand};
use egui_kittest::kittest::Queryable;

const SHEET: &str = r#"screen 320 x 240

object "Кот" 16 x 16
    value speed
end object

backdrop "Wall" 16 x 16
end backdrop

level "One"
    place "Кот" at 32, 32
    place "Wall" at 160, 160
end level

+ speed("Кот") < 6
    - add 1 to speed("Кот")

+ always
    - log 7
"#;

impl Window {
    #[track_caller]
    fn has_changed(&self, old: &str, new: &str) {
        assert!(SHEET.contains(old));
        assert_eq!(self.text(), SHEET.replace(old, new));
    }
}

#[test]
fn events_are_edited_by_keyboard_alone() {
    let mut window = Window::editing(SHEET);
    for key in [Key::ArrowDown, Key::ArrowRight, Key::N] {
        window.press(key);
    }
    window.has_changed("+ speed", "+ NEGATE: speed");
    window.command(Key::Z);
    for key in [Key::End, Key::ArrowLeft] {
        window.press(key);
    }
    window.harness.key_press_modifiers(Modifiers::ALT, Key::ArrowRight);
    window.settle();
    window.has_changed("\n+ always\n    - log 7", "    ++ always\n        -- log 7");
}

#[test]
fn the_palette_runs_a_command_and_enter_finishes_a_half_typed_name() {
    let mut window = Window::editing(SHEET);
    window.press(Key::End);
    window.command(Key::P);
    for typed in ["add action", "log", "spe"] {
        window.write(typed);
        window.press(Key::Enter);
    }
    window.press(Key::Enter);
    window.has_changed("log 7\n", "log 7\n    - log speed(\"Кот\")\n");
}

#[test]
fn copy_gives_text_and_a_forum_post_pastes_as_events() {
    let mut window = Window::editing(SHEET);
    window.press(Key::End);
    window.harness.event(Event::Copy);
    window.harness.step();
    let copied = OutputCommand::CopyText("+ always\n    - log 7\n".into());
    assert!(window.harness.output().platform_output.commands.contains(&copied));
    window.send(Event::Paste("* Upon pressing \"Space bar\"\n    кот : Destroy".into()));
    window.has_changed("log 7\n", "log 7\n\n+ player presses key \"Space\"\n    - destroy \"Кот\"\n");
}

#[test]
fn a_search_hides_the_other_events() {
    let mut window = Window::editing(SHEET);
    window.type_into("Search events", "log");
    window.expect("log 7");
    assert!(window.harness.query_by_label_contains("add 1 to").is_none());
}

#[test]
fn the_text_view_keeps_the_place_and_shares_the_history() {
    let mut window = Window::editing(SHEET);
    window.press(Key::End);
    window.click("Text");
    window.press(Key::End);
    window.write("!");
    window.has_changed("+ always", "+ always!");
    window.expect("1 error");
    window.click("Objects");
    window.command(Key::Z);
    assert_eq!(window.text(), SHEET);
}

#[test]
fn an_object_is_renamed_everywhere_and_given_a_movement() {
    let mut window = Window::editing(SHEET);
    for label in ["Objects", "Кот", "Rename"] {
        window.click(label);
    }
    window.fill("Name", "Γάτα");
    window.has_changed("Кот", "Γάτα");
    window.click("+ Movement");
    window.click("Drifter");
    window.command(Key::S);
    assert!(
        window.on_disk().contains("include \"sheets/drift.sheet\"\n")
            && window.on_disk().contains("in family \"Drifter\"\n")
    );
    assert!(window.host.text("/games/mine/sheets/drift.sheet").is_some());
}

#[test]
fn things_in_a_level_are_dragged_stretched_and_given_values() {
    let mut window = Window::editing(SHEET);
    window.click("Levels");
    window.drag(window.in_level((40.0, 40.0)), window.in_level((72.0, 56.0)));
    window.fill("Own speed", "4");
    window.has_changed("at 32, 32", "at 64, 48 with speed = 4");
    for _ in 0..2 {
        window.command(Key::Z);
    }
    window.drag(window.in_level((168.0, 168.0)), window.in_level((168.0, 168.0)));
    window.drag(window.in_level((176.0, 176.0)), window.in_level((240.0, 192.0)));
    window.has_changed("at 160, 160", "at 160, 160 size 80 x 32");
}

#[test]
fn an_event_is_dragged_above_another() {
    let mut window = Window::editing(SHEET);
    let beside = |event| window.harness.get_by_label(event).rect().left_top() + egui::vec2(32.0, 6.0);
    let (from, to) = (beside("Event 2"), beside("Event 1"));
    window.drag(from, to);
    let first = "+ speed(\"Кот\") < 6\n    - add 1 to speed(\"Кот\")\n";
    let second = "+ always\n    - log 7\n";
    window.has_changed(&format!("{first}\n{second}"), &format!("{second}\n{first}"));
}

#[test]
fn deleting_an_object_lists_its_uses_and_takes_its_instances_along() {
    let painted = "    grid 16 x 16\n    key k \"Кот\"\n    key w \"Wall\"\n    |kwk|\nend level";
    let sheet = SHEET.replace("end level", painted);
    let mut window = Window::editing(&sheet);
    for label in ["Objects", "Кот", "Delete"] {
        window.click(label);
    }
    window.expect("It is placed 3 times");
    window.expect("- add 1 to speed(\"Кот\")");
    assert_eq!(window.text(), sheet);
    window.click("Delete");
    assert!(window.text().contains("    key w \"Wall\"\n    |.w.|\n"), "{}", window.text());
    assert_eq!(window.text().matches("Кот").count(), 2);
    window.command(Key::Z);
    assert_eq!(window.text(), sheet);
}

#[test]
fn letting_go_of_a_dragged_number_saves_nothing() {
    let mut window = Window::editing(SHEET);
    let seven = window.harness.get_by_label("log 7").rect().left_center() + egui::vec2(50.0, 0.0);
    window.drag(seven, seven + egui::vec2(32.0, 0.0));
    window.has_changed("log 7", "log 12");
    assert_eq!(window.on_disk(), SHEET);
}

#[test]
fn many_edits_at_once_are_made_and_undone_exactly() {
    let sheet = "+ always\n    - log \"é\"\n\n".repeat(50);
    let mut window = Window::editing(&sheet);
    window.command(Key::A);
    window.press(Key::D);
    assert_eq!(window.editor().project().compiled().outline.clauses.len(), 0);
    assert_eq!(window.text().matches("log \"é\"").count(), 50);
    window.command(Key::Z);
    assert_eq!(window.text(), sheet);
}

#[test]
fn what_a_search_hides_is_shown_before_it_is_deleted() {
    let sheet = "group \"G\"\n+ always\n    - log 1\n+ never\n    - log 2\nend group\n";
    let mut window = Window::editing(sheet);
    window.fill("Search events", "always");
    window.command(Key::A);
    window.press(Key::Delete);
    window.expect("+ never");
    assert_eq!(window.text(), sheet);
    window.click("Delete");
    assert_eq!(window.text(), "");
}

#[test]
fn no_key_edits_the_text_under_a_drag_or_a_question() {
    let mut window = Window::editing(SHEET);
    let seven = window.harness.get_by_label("log 7").rect().left_center() + egui::vec2(50.0, 0.0);
    window.harness.hover_at(seven);
    window.harness.drag_at(seven);
    for distance in [32.0, 38.0] {
        window.send(Event::PointerMoved(seven + egui::vec2(distance, 0.0)));
        window.command(Key::Z);
        window.press(Key::Delete);
    }
    window.harness.drop_at(seven + egui::vec2(38.0, 0.0));
    window.settle();
    window.has_changed("log 7", "log 13");

    window.click("Levels");
    window.click_at(window.in_level((40.0, 40.0)));
    window.change_sheet("// theirs");
    window.press(Key::Backspace);
    window.has_changed("log 7", "log 13");
}

#[test]
fn a_text_object_shows_its_starting_text() {
    let mut window = Window::editing(SHEET);
    for label in ["Objects", "Кот", "Only words"] {
        window.click(label);
    }
    window.fill("Starting text", "Hi");
    window.has_changed("value speed\n", "value speed\n    text \"Hi\"\n");
}
