//! An edit of a large game shows before it is compiled. The host has no threads: it compiles when a test lets it.

use crate::window::Window;
use egui::epaint::{ClippedShape, Shape};
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use std::sync::Arc;

const GAME: &str = r#"global score = 0

object "Ball" 8 x 8
    value speed = 1
end object

object "Ballast" 8 x 8
end object

level "One"
    place "Ball" at 8, 8
end level

+ always
    - add 1 to X position("Ball")
    - set score to speed("Ball")

+ score > 5
+ score < 2
    - destroy "Ballast"

group "Each" for each "Ball"
+ speed > 0
    - let step = speed
++ step > 0
    -- add step to Y position
end group
"#;

fn large() -> Window {
    Window::editing(&format!("{GAME}{}", "// Enough lines to be large.\n\n".repeat(2600)))
}

impl Window {
    fn is_sketch(&self) -> bool {
        self.editor().project().compiled().is_sketch
    }

    fn compile(&mut self) {
        self.host.run_jobs();
        self.settle();
    }

    fn played_text(&self) -> &str {
        &self.debugger().loaded().compiled.sources.main().text
    }

    /// Each text and picture that is painted over the rows, with its place, but for what the game has done.
    fn rows_painted(&self) -> Vec<String> {
        let rows = self.harness.get_by_label("Event 1").rect();
        let mut painted = Vec::new();
        for ClippedShape { shape, clip_rect, .. } in &self.harness.output().shapes {
            match shape {
                _ if !clip_rect.contains(rows.center()) || shape.visual_bounding_rect().left() < rows.left() + 40.0 => {
                }
                Shape::Text(text) if text.galley.text().chars().count() > 2 || text.galley.text() == "◇" => {
                    painted.push(format!("{} {:?}", text.galley.text(), text.pos));
                }
                Shape::Mesh(mesh) => painted.push(format!("{:?}", mesh.calc_bounds())),
                _ => {}
            }
        }
        // Values, such as `speed = 1`, come from the game.
        painted.retain(|text| !text.contains(['→', '=']) && !text.contains("stays"));
        painted
    }

    #[track_caller]
    fn expect_same_rows_once_compiled(&mut self) {
        assert!(self.is_sketch());
        let before = self.rows_painted();
        assert!(before.len() > 5, "{before:?}");
        self.compile();
        assert!(!self.is_sketch());
        assert_eq!(before, self.rows_painted());
        assert!(self.played_text() == self.text());
    }
}

#[test]
fn the_rows_show_an_edit_at_once_and_do_not_change_when_it_is_compiled() {
    let mut window = large();
    assert!(!window.editor().project().problems().is_empty());
    window.select("add 1 to X position");
    window.command(Key::D);
    assert_eq!(window.harness.get_all_by_label("add 1 to X position(\"Ball\")").count(), 2);
    assert!(window.played_text().starts_with(GAME));
    window.expect_same_rows_once_compiled();

    window.command(Key::Z);
    window.expect_same_rows_once_compiled();

    window.click("Filter by object");
    window.click("Ball");
    window.select("add 1 to X position");
    window.press_with(Modifiers::ALT, Key::ArrowDown);
    assert!(!window.shows("destroy") && window.shows("add step"));
    window.expect_same_rows_once_compiled();
}

#[test]
fn gestures_that_outrun_the_compiler_make_the_same_text_as_in_a_small_game() {
    let (mut small, mut large) = (Window::editing(GAME), large());
    let keys = [
        (Modifiers::COMMAND, Key::D),
        (Modifiers::ALT, Key::ArrowDown),
        (Modifiers::NONE, Key::D),
        (Modifiers::COMMAND, Key::Z),
        (Modifiers::COMMAND, Key::Z),
        (Modifiers::COMMAND, Key::Y),
        (Modifiers::NONE, Key::Delete),
    ];
    small.select("add 1 to X position");
    large.select("add 1 to X position");
    let mut texts = Vec::new();
    for (step, (modifiers, key)) in keys.into_iter().enumerate() {
        small.press_with(modifiers, key);
        large.press_with(modifiers, key);
        texts.push(small.text().to_owned());
        if step == 3 {
            // What finishes is the compile of the first gesture. The game takes it, and the rows do not go back.
            large.compile();
            assert!(large.played_text().starts_with(&texts[0]));
        }
        assert!(large.is_sketch() && large.editor().project().compiled().sources.main().text.starts_with(small.text()));
    }
    large.compile();
    large.compile();
    assert!(large.played_text() == large.text());
}

#[test]
fn what_needs_the_meaning_of_clauses_waits_for_it() {
    let mut window = large();
    window.select("add 1 to X position");
    window.command(Key::D);
    window.press(Key::F9);
    let place = &window.debugger().breakpoints()[0].place;
    assert_eq!(*place, fastloop_debugger::Place::Clause(fastloop_program::ClauseId::new(2)));

    window.command(Key::Z);
    window.command(Key::Num3);
    assert!(window.is_sketch());
    window.click("Rename");
    window.write("Puck");
    window.press(Key::Enter);
    assert!(window.text().starts_with(&GAME.replace("\"Ball\"", "\"Puck\"")));
}

#[test]
fn a_level_shows_what_is_placed_before_the_game_has_it() {
    let mut window = large();
    window.click("Levels");
    window.click("Ballast");
    window.click("Level picture");
    let project = window.editor().project();
    assert!(window.is_sketch() && !Arc::ptr_eq(project.checked(), project.compiled()));
    assert_eq!(project.program().unwrap().levels.first().unwrap().instances.len(), 2);
}
