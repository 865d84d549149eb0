//! The walk of `docs/first-game.md`.

use crate::window::{SHEET_PATH, Window, real_library};
use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use fastloop_editor::Start;
use fastloop_host::{Host, Memory};
use fastloop_program::{Control, Controls, LevelId, Point};
use fastloop_runtime::Input;
use fastloop_session::{Options, Session};
use std::path::Path;

/// The loose pictures, sounds and font that the page starts from.
pub fn put_files(host: &Memory, folder: &str) {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/first-game")).unwrap() {
        let entry = entry.unwrap();
        host.put(Path::new(folder).join(entry.file_name()), std::fs::read(entry.path()).unwrap());
    }
}

impl Window {
    #[track_caller]
    fn create(&mut self, button: &str, name: &str) {
        self.click(button);
        self.fill("Name", name);
    }

    #[track_caller]
    fn choose_file(&mut self, button: &str, name: &str) {
        self.click(button);
        self.fill("Path", &format!("/home/first-game/{name}"));
    }

    /// Adds a condition or an action from the picker, by its object, a search and its fields.
    #[track_caller]
    fn pick(&mut self, button: &str, object: &str, search: &str, fields: &[(&str, &str)]) {
        self.click_all(&[button, object]);
        self.fill("Search phrases", search);
        for &(caption, text) in fields {
            match caption {
                "Browse…" => self.choose_file(caption, text),
                _ => self.type_into(caption, text),
            }
        }
        if self.editor().has_dialog() {
            self.click("OK");
        }
    }

    /// Between columns and rows of a picture of 4 x 3 tiles.
    fn drag_over_tiles(&mut self, cells: [(f32, f32); 2]) {
        let picture = self.harness.get_by_label("Tiles of the tileset").rect();
        let [from, to] = cells.map(|(x, y)| picture.min + vec2(x + 0.5, y + 0.5) * picture.size() / vec2(4.0, 3.0));
        self.drag(from, to);
    }

    /// Between columns and rows of a level of 40 x 15 cells, whose edges have handles just outside.
    fn drag_in_level(&mut self, cells: [(f32, f32); 2]) {
        let [left, right] = ["Left edge", "Right edge"].map(|edge| self.harness.get_by_label(edge).rect().center());
        let cell = (right.x - left.x - 16.0) / 40.0;
        let [from, to]: [Pos2; 2] = cells.map(|(x, y)| left.lerp(right, 0.5) + vec2(x - 19.5, y - 7.0) * cell);
        self.drag(from, to);
    }

    fn place(&mut self, things: &[(&str, (f32, f32))]) {
        self.click_all(&["Things", "Place"]);
        for &(thing, cell) in things {
            self.click(thing);
            self.drag_in_level([cell; 2]);
        }
    }
}

fn make_objects(window: &mut Window) {
    window.click("Game");
    window.fill("Game title", "Fox Trot");
    window.click("Which font");
    window.choose_file("A font file…", "chunky.ttf");
    window.create("+ New global", "score");

    window.click_all(&["Objects", "New object from pictures", "Home", "first-game"]);
    window.harness.run_steps(20);
    window.click("fox_stand.png");
    window.harness.get_by_label("fox_run.png").click_modifiers(Modifiers::COMMAND);
    window.settle();
    window.click_all(&["Use", "+ Movement", "Platformer", "+ Behaviour", "Camera Target"]);
    for strip in ["coin.png", "slime.png"] {
        window.choose_file("New object from pictures", strip);
        window.click("Add");
    }
    window.click_all(&["+ Movement", "Path Follower"]);
    window.choose_file("New object from pictures", "flag.png");

    window.create("New object", "Score");
    window.fill("Width", "200");
    window.click_all(&["Fixed to screen", "Only words", "Has an outline", "Colour of its words", "White"]);
    window.press(Key::Escape);
    window.create("Duplicate", "Heading");
    window.fill("Height", "40");
    window.fill("Starting text", "Fox Trot");
    window.click("Align centre");
}

fn make_levels(window: &mut Window) {
    window.click("Levels");
    window.fill("Level width", "640");
    window.choose_file("Background", "sky.png");
    window.choose_file("Background", "hills.png");
    window.click_all(&["Fit", "Layer Main", "Tiles"]);
    window.choose_file("New tileset", "tiles.png");
    window.drag_over_tiles([(0.0, 0.0), (2.0, 2.0)]);
    window.click("Make a terrain");
    window.drag_over_tiles([(3.0, 0.0); 2]);
    window.click("Platform");
    window.drag_over_tiles([(3.0, 1.0), (3.0, 2.0)]);
    window.click_all(&["Scenery", "Back to the level", "Terrain Terrain", "Rectangle"]);
    window.drag_in_level([(0.0, 13.0), (39.0, 14.0)]);
    window.click_all(&["Level options", "Duplicate level", "Level options", "Duplicate level"]);
    for level in ["Level 2", "Level 3"] {
        window.click_all(&["Level", level]);
        window.place(&[("Fox", (2.0, 12.0)), ("Slime", (20.0, 12.0)), ("Flag", (37.0, 11.5)), ("Score", (6.5, 0.5))]);
        window.click_all(&["Coin", "Paint"]);
        window.drag_in_level([(5.0, 12.0), (12.0, 12.0)]);
    }
    window.click_all(&["Level", "Level 1"]);
    window.place(&[("Heading", (9.5, 4.5)), ("Fox", (9.0, 12.0))]);
}

fn write_events(window: &mut Window) {
    const ALL: &str = "Everything";
    const OTHER: &str = "Object or backdrop";
    window.click("Events");
    window.pick("+ Event", ALL, "start of level", &[]);
    window.pick("+ Action", ALL, "play music", &[("Browse…", "tune.ogg")]);
    window.pick("+ Event", ALL, "player presses", &[("Control", "fire 1")]);
    window.pick("+ Condition", "Heading", "visible", &[]);
    window.pick("+ Action", ALL, "next level", &[]);
    window.pick("+ Event", "Fox", "collision", &[(OTHER, "Coin")]);
    window.pick("+ Action", "Coin", "destroy", &[]);
    window.pick("+ Action", ALL, "add score", &[("Amount", "1")]);
    window.pick("+ Action", ALL, "play sound", &[("Browse…", "ding.wav")]);
    for (thing, action) in [("Slime", "restart level"), ("Flag", "next level")] {
        window.pick("+ Event", "Fox", "collision", &[(OTHER, thing)]);
        window.pick("+ Action", ALL, action, &[]);
    }
    window.pick("+ Event", "Fox", "outside", &[]);
    window.pick("+ Action", ALL, "restart level", &[]);
    window.pick("+ Event", ALL, "always", &[]);
    window.pick("+ Action", "Score", "set text", &[("Value", "\"Score \" + str(score)")]);
}

/// Runs to the right and jumps so often. Gives the score, if that leads past the last flag.
fn play(session: &Session, frames_between_jumps: u64) -> Option<f64> {
    let mut world = session.start();
    for frame in 0..900 {
        let mut held = Controls::from_iter([Control::RIGHT]);
        held.set(Control::FIRE_1, frame % frames_between_jumps < 25);
        world.run_frame(Input { held, pointer: Point::ZERO }).unwrap();
        if world.has_ended() {
            assert_eq!(world.level(), LevelId::new(2));
            let score = world.program().globals.iter().find(|global| global.name == "score").unwrap();
            return world.register(score.register).number();
        }
    }
    None
}

#[test]
fn a_first_game_is_made_of_loose_files_without_the_text_view_and_can_be_won() {
    let mut window = Window::with_library(Default::default(), Start::New, real_library()).for_editing();
    window.click_all(&["Help", "A first game, step by step", "these pictures, sounds and font", "Close the manual"]);
    window.expect("The files are in /home/first-game.");
    window.click("Dismiss");
    window.harness.set_size(vec2(1934.0, 1300.0));
    make_objects(&mut window);
    make_levels(&mut window);
    write_events(&mut window);
    assert_eq!(window.editor().project().problems(), [], "{}", window.text());
    window.command(Key::S);
    window.fill("Path", SHEET_PATH);

    let session = Session::open(SHEET_PATH.as_ref(), &Options::default(), window.host.files()).unwrap();
    let score = (50..70).find_map(|frames| play(&session, frames));
    assert!(score.is_some_and(|score| score > 0.0), "{score:?}\n{}", window.text());
}
