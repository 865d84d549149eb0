//! The walk of `docs/first-game.md`, which ends in the sheet that the page shows.

use crate::window::{SHEET_PATH, Window};
use egui::Key;
use fastloop_editor::Start;
use fastloop_host::Memory;
use fastloop_program::{Control, LevelId, Point, Value};
use fastloop_runtime::{Input, World};
use std::path::Path;

/// The loose pictures, sounds and font that the page starts from.
pub fn put_files(host: &Memory, folder: &str) {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/first-game")).unwrap() {
        let entry = entry.unwrap();
        host.put(Path::new(folder).join(entry.file_name()), std::fs::read(entry.path()).unwrap());
    }
}

impl Window {
    fn create(&mut self, button: &str, name: &str) {
        self.click(button);
        self.fill("Name", name);
    }

    /// Adds a condition or an action from the picker, by its object, its phrase and its fields.
    #[track_caller]
    fn pick(&mut self, button: &str, object: &str, phrase: &str, fields: &[(&str, &str)]) {
        self.click(button);
        self.click(object);
        self.type_into("Search phrases", phrase);
        self.press(Key::Enter);
        for (caption, text) in fields.iter() {
            self.type_into(caption, text);
        }
        if self.harness.state().has_dialog() {
            self.click("OK");
        }
    }

    fn paint(&mut self, tool: &str, thing: &str, strokes: &[[(f32, f32); 2]]) {
        self.click(tool);
        self.click(thing);
        for &[from, to] in strokes.iter() {
            self.drag(self.in_level(from), self.in_level(to));
        }
    }
}

fn make_things(window: &mut Window) {
    window.click("Game");
    window.create("+ New global", "score");
    window.click("Objects");
    window.create("New object", "Coin");
    window.click("Look");
    window.click("Circle");
    window.create("New object", "Score");
    window.click("Shows text");
    window.fill("Starting text", "Score 0");
    window.fill("Width", "80");
    window.create("New object", "Player");
    window.create("+ New value", "fall");
    window.create("New backdrop", "Floor");

    window.click("Levels");
    window.paint("Paint", "Floor", &[[(8.0, 232.0), (312.0, 232.0)], [(168.0, 184.0), (216.0, 184.0)]]);
    window.paint("Paint", "Coin", &[[(120.0, 216.0); 2], [(280.0, 216.0); 2], [(200.0, 152.0); 2]]);
    window.paint("Place", "Player", &[[(40.0, 128.0); 2]]);
    window.paint("Place", "Score", &[[(8.0, 8.0); 2]]);
}

fn write_events(window: &mut Window) {
    const FALL: &str = "fall(\"Player\")";
    const WAY: &str = "sign(fall(\"Player\"))";
    window.click("Events");
    window.pick("+ Event", "Everything", "always", &[]);
    window.pick("+ Action", "Player", "add", &[("Value", "0.25")]);
    window.pick(
        "+ Action",
        "Everything",
        "start fastloop",
        &[("Loop", "fall"), ("How many times", "abs(fall(\"Player\"))")],
    );

    window.pick("+ Event", "Everything", "on loop", &[("Loop", "fall")]);
    window.pick("+ Condition", "Player", "overlapping", &[("X offset", "0"), ("Y offset", WAY)]);
    window.pick("+ Action", "Player", "set ‹what", &[("What to change", FALL), ("Value", "0")]);

    window.pick("+ Event", "Everything", "on loop", &[("Loop", "fall")]);
    window.pick("+ Action", "Player", "add", &[("Value", WAY), ("What to change", "Y position(\"Player\")")]);

    window.pick("+ Event", "Everything", "presses", &[("Control", "fire 1")]);
    window.pick("+ Condition", "Player", "standing", &[]);
    window.pick("+ Action", "Player", "set ‹what", &[("Value", "-5.5")]);

    for (direction, step) in [("right", "2"), ("left", "-2")] {
        window.pick("+ Event", "Everything", "joystick", &[("Direction", direction)]);
        window.pick("+ Condition", "Player", "clear", &[("X offset", step), ("Y offset", "0")]);
        window.pick("+ Action", "Player", "add", &[("Value", step), ("What to change", "X position(\"Player\")")]);
    }

    window.pick("+ Event", "Player", "overlapping", &[("Object or backdrop", "Coin")]);
    window.pick("+ Action", "Coin", "destroy", &[]);
    window.pick("+ Action", "Everything", "add", &[("Value", "1"), ("What to change", "score")]);
    window.pick("+ Action", "Score", "set ‹what", &[("Value", "\"Score \" + str(score)")]);
}

#[test]
fn a_first_game_is_made_without_the_text_view_and_can_be_won() {
    let mut window = Window::start(Default::default(), Start::New).for_editing();
    make_things(&mut window);
    write_events(&mut window);
    window.expect("No problems");
    window.command(Key::S);
    window.fill("Path", SHEET_PATH);
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/first-game.md")).unwrap();
    assert!(page.contains(&format!("```sheet\n{}```", window.on_disk())), "{}", window.on_disk());

    let program = window.editor().project().program().unwrap().clone();
    let mut world = World::new(fastloop_runtime::Game::new(program.clone()), LevelId::FIRST, 0);
    let right = &[Control::RIGHT][..];
    let jump = &[Control::RIGHT, Control::FIRE_1][..];
    let onto_the_ledge = [(&[][..], 40), (right, 42), (jump, 30), (right, 9), (&[Control::FIRE_1], 60)];
    for (held, frames) in onto_the_ledge.into_iter().chain([(right, 26), (&[], 30), (right, 20)]) {
        let input = Input { held: held.iter().copied().collect(), pointer: Point::new(0, 0) };
        for _ in 0..frames {
            world.run_frame(input).unwrap();
        }
    }
    assert_eq!(world.register(program.globals[0].register), Value::Whole(3));
}
