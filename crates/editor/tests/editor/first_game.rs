//! The walk of `docs/first-game.md`, which ends in the sheet that the page shows.

use crate::bench::Bench;
use egui::Key;
use fastloop_editor::Origin;
use fastloop_program::{Control, Value};
use fastloop_runtime::{Input, World};

impl Bench {
    fn create(&mut self, button: &str, name: &str) {
        self.click(button);
        self.fill("Name", name);
    }

    /// Adds a condition or an action from the picker, by its object, its phrase and its fields.
    #[track_caller]
    fn pick(&mut self, button: &str, object: &str, phrase: &str, fields: &[(&str, &str)]) {
        self.click(button);
        self.click(object);
        self.set("Search phrases", phrase);
        self.press(Key::Enter);
        fields.iter().for_each(|(caption, text)| self.set(caption, text));
        if self.harness.state().has_dialog() {
            self.click("OK");
        }
    }

    fn paint(&mut self, tool: &str, thing: &str, strokes: &[[(f32, f32); 2]]) {
        self.click(tool);
        self.click(thing);
        strokes.iter().for_each(|&[from, to]| self.drag(self.in_level(from), self.in_level(to)));
    }
}

fn make_things(bench: &mut Bench) {
    bench.click("Objects");
    bench.create("+ New global", "score");
    bench.create("New object", "Coin");
    bench.click("Look");
    bench.click("Circle");
    bench.create("New object", "Score");
    bench.click("Shows text");
    bench.fill("Starting text", "Score 0");
    bench.fill("Width", "80");
    bench.create("New object", "Player");
    bench.create("+ New value", "fall");
    bench.create("New backdrop", "Floor");

    bench.click("Levels");
    bench.paint("Paint", "Floor", &[[(8.0, 232.0), (312.0, 232.0)], [(168.0, 184.0), (216.0, 184.0)]]);
    bench.paint("Paint", "Coin", &[[(120.0, 216.0); 2], [(280.0, 216.0); 2], [(200.0, 152.0); 2]]);
    bench.paint("Place", "Player", &[[(40.0, 128.0); 2]]);
    bench.paint("Place", "Score", &[[(8.0, 8.0); 2]]);
}

fn write_events(bench: &mut Bench) {
    const FALL: &str = "fall(\"Player\")";
    const WAY: &str = "sign(fall(\"Player\"))";
    bench.click("Events");
    bench.pick("+ Event", "Everything", "always", &[]);
    bench.pick("+ Action", "Player", "add", &[("Value", "0.25")]);
    bench.pick("+ Action", "Everything", "start fastloop", &[("Loop", "fall"), ("Number", "abs(fall(\"Player\"))")]);

    bench.pick("+ Event", "Everything", "on loop", &[("Loop", "fall")]);
    bench.pick("+ Condition", "Player", "overlapping", &[("X offset", "0"), ("Y offset", WAY)]);
    bench.pick("+ Action", "Player", "set ‹target", &[("Target", FALL), ("Value", "0")]);

    bench.pick("+ Event", "Everything", "on loop", &[("Loop", "fall")]);
    bench.pick("+ Action", "Player", "add", &[("Value", WAY), ("Target", "Y position(\"Player\")")]);

    bench.pick("+ Event", "Everything", "presses", &[("Control", "fire 1")]);
    bench.pick("+ Condition", "Player", "standing", &[]);
    bench.pick("+ Action", "Player", "set ‹target", &[("Value", "-5.5")]);

    for (direction, step) in [("right", "2"), ("left", "-2")] {
        bench.pick("+ Event", "Everything", "joystick", &[("Direction", direction)]);
        bench.pick("+ Condition", "Player", "clear", &[("X offset", step), ("Y offset", "0")]);
        bench.pick("+ Action", "Player", "add", &[("Value", step), ("Target", "X position(\"Player\")")]);
    }

    bench.pick("+ Event", "Player", "overlapping", &[("Thing", "Coin")]);
    bench.pick("+ Action", "Coin", "destroy", &[]);
    bench.pick("+ Action", "Everything", "add", &[("Value", "1"), ("Target", "score")]);
    bench.pick("+ Action", "Score", "set ‹target", &[("Value", "\"Score \" + str(score)")]);
}

#[test]
fn a_first_game_is_made_without_the_text_view_and_can_be_won() {
    let mut bench = Bench::open(Origin::New, tempfile::tempdir().unwrap().into());
    make_things(&mut bench);
    write_events(&mut bench);
    bench.expect("No problems");
    bench.command(Key::S);
    bench.fill("Path", bench.path().to_str().unwrap());
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/first-game.md")).unwrap();
    assert!(page.contains(&format!("```sheet\n{}```", bench.on_disk())), "{}", bench.on_disk());

    let program = bench.workbench().project().program().unwrap().clone();
    let mut world = World::new(fastloop_runtime::Game::new(program.clone()), 0, 0);
    let (right, jump) = (&[Control::RIGHT][..], &[Control::RIGHT, Control::FIRE_1][..]);
    let onto_the_ledge = [(&[][..], 40), (right, 42), (jump, 30), (right, 9), (&[Control::FIRE_1], 60)];
    for (held, frames) in onto_the_ledge.into_iter().chain([(right, 26), (&[], 30), (right, 20)]) {
        let input = Input { held: held.iter().copied().collect(), pointer: (0, 0) };
        (0..frames).for_each(|_| world.run_frame(input).unwrap());
    }
    assert_eq!(world.register(program.globals[0].register), Value::Whole(3));
}
