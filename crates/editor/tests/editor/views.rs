//! Each view edits the same text.

use crate::bench::Bench;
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

impl Bench {
    #[track_caller]
    fn has_changed(&self, old: &str, new: &str) {
        assert!(SHEET.contains(old));
        assert_eq!(self.text(), SHEET.replace(old, new));
    }
}

#[test]
fn events_are_edited_by_keyboard_alone() {
    let mut bench = Bench::on(SHEET);
    [Key::ArrowDown, Key::ArrowRight, Key::N].into_iter().for_each(|key| bench.press(key));
    bench.has_changed("+ speed", "+ NEGATE: speed");
    bench.command(Key::Z);
    [Key::End, Key::ArrowLeft].into_iter().for_each(|key| bench.press(key));
    bench.harness.key_press_modifiers(Modifiers::ALT, Key::ArrowRight);
    bench.settle();
    bench.has_changed("\n+ always\n    - log 7", "    ++ always\n        -- log 7");
}

#[test]
fn the_palette_runs_a_command_and_enter_finishes_a_half_typed_name() {
    let mut bench = Bench::on(SHEET);
    bench.press(Key::End);
    bench.command(Key::P);
    for typed in ["add action", "log", "spe"] {
        bench.write(typed);
        bench.press(Key::Enter);
    }
    bench.press(Key::Enter);
    bench.has_changed("log 7\n", "log 7\n    - log speed(\"Кот\")\n");
}

#[test]
fn copy_gives_text_and_a_forum_post_pastes_as_events() {
    let mut bench = Bench::on(SHEET);
    bench.press(Key::End);
    bench.harness.event(Event::Copy);
    bench.harness.step();
    let copied = OutputCommand::CopyText("+ always\n    - log 7\n".into());
    assert!(bench.harness.output().platform_output.commands.contains(&copied));
    bench.send(Event::Paste("* Upon pressing \"Space bar\"\n    кот : Destroy".into()));
    bench.has_changed("log 7\n", "log 7\n\n+ player presses key \"Space\"\n    - destroy \"Кот\"\n");
}

#[test]
fn a_search_hides_the_other_events() {
    let mut bench = Bench::on(SHEET);
    bench.set("Search events", "log");
    bench.expect("log 7");
    assert!(bench.harness.query_by_label_contains("add 1 to").is_none());
}

#[test]
fn the_text_view_keeps_the_place_and_shares_the_history() {
    let mut bench = Bench::on(SHEET);
    bench.press(Key::End);
    bench.click("Text");
    bench.press(Key::End);
    bench.write("!");
    bench.has_changed("+ always", "+ always!");
    bench.expect("1 error");
    bench.click("Objects");
    bench.command(Key::Z);
    assert_eq!(bench.text(), SHEET);
}

#[test]
fn an_object_is_renamed_everywhere_and_given_a_movement() {
    let mut bench = Bench::on(SHEET);
    for label in ["Objects", "Кот", "Rename"] {
        bench.click(label);
    }
    bench.fill("Name", "Γάτα");
    bench.has_changed("Кот", "Γάτα");
    bench.click("+ Movement");
    bench.click("Drifter");
    bench.command(Key::S);
    assert!(
        bench.on_disk().contains("include \"sheets/drift.sheet\"\n")
            && bench.on_disk().contains("in family \"Drifter\"\n")
    );
    assert!(bench.folder.path().join("sheets/drift.sheet").exists());
}

#[test]
fn things_in_a_level_are_dragged_stretched_and_given_values() {
    let mut bench = Bench::on(SHEET);
    bench.click("Levels");
    bench.drag(bench.in_level((40.0, 40.0)), bench.in_level((72.0, 56.0)));
    bench.fill("Own speed", "4");
    bench.has_changed("at 32, 32", "at 64, 48 with speed = 4");
    (0..2).for_each(|_| bench.command(Key::Z));
    bench.drag(bench.in_level((168.0, 168.0)), bench.in_level((168.0, 168.0)));
    bench.drag(bench.in_level((176.0, 176.0)), bench.in_level((240.0, 192.0)));
    bench.has_changed("at 160, 160", "at 160, 160 size 80 x 32");
}

#[test]
fn an_event_is_dragged_above_another() {
    let mut bench = Bench::on(SHEET);
    let beside = |event| bench.harness.get_by_label(event).rect().left_top() + egui::vec2(32.0, 6.0);
    let (from, to) = (beside("Event 2"), beside("Event 1"));
    bench.drag(from, to);
    let (first, second) = ("+ speed(\"Кот\") < 6\n    - add 1 to speed(\"Кот\")\n", "+ always\n    - log 7\n");
    bench.has_changed(&format!("{first}\n{second}"), &format!("{second}\n{first}"));
}
