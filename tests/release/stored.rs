//! Today's editor opens on the files that 0.1.0's editor stored.

use crate::release;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use fastloop_editor::{Editor, Library, Start};
use fastloop_host::{Folder, Host, Memory};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where the game was when its files were stored.
const RELEASED_FOLDER: &str = "/tmp/released/games/hall";
const SAVES: &str = "saves/hall-00c08fa9d0e00e7d.json";

/// The game in that place, and what was stored about it.
struct Home(Arc<Memory>);

impl Home {
    fn with(stored: &[&str]) -> Home {
        let home = Home(Arc::default());
        let game = release("0.1.0/games/hall");
        for entry in walkdir::WalkDir::new(&game).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
            let inside = entry.path().strip_prefix(&game).unwrap();
            home.0.put(Path::new(RELEASED_FOLDER).join(inside), std::fs::read(entry.path()).unwrap());
        }
        for name in stored.iter().chain([&SAVES]) {
            home.0.put(home.place_of(name), std::fs::read(release("0.1.0/stored").join(name)).unwrap());
        }
        home
    }

    fn place_of(&self, stored: &str) -> PathBuf {
        match stored.strip_prefix("drafts/") {
            Some(name) => self.0.folder(Folder::Drafts).unwrap().join(name),
            None if stored == SAVES => self.0.folder(Folder::Data).unwrap().join(stored),
            None => self.0.folder(Folder::Settings).unwrap().join(stored),
        }
    }

    fn in_game(&self, file: &str) -> PathBuf {
        Path::new(RELEASED_FOLDER).join(file)
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.0.text(self.place_of(name)).unwrap()).unwrap()
    }

    fn open_editor(&self) -> Harness<'static, Editor> {
        let start = Start::Disk(self.in_game("game.sheet"));
        let export = Box::new(|_: &_, _: &_| unreachable!("nothing is exported"));
        let editor = Editor::new(self.0.clone(), start, Library::default(), export).unwrap();
        let builder = Harness::builder().with_size(egui::vec2(1280.0, 720.0)).allow_missing_glyphs();
        let mut window = builder.build_ui_state(|ui, editor| editor.ui(ui), editor);
        window.run_steps(3);
        window
    }
}

#[track_caller]
fn click(window: &mut Harness<'_, Editor>, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(3);
}

/// Whether `now` holds all that `released` does. It may hold more keys.
fn holds_all(now: &Value, released: &Value) -> bool {
    match released {
        Value::Object(fields) => fields.iter().all(|(key, field)| holds_all(&now[key], field)),
        Value::Array(items) => items.iter().enumerate().all(|(at, item)| holds_all(&now[at], item)),
        plain => now == plain,
    }
}

#[test]
fn the_settings_take_effect_and_outlast_being_written_again() {
    let home = Home::with(&["editor.json"]);
    let mut expected = home.json("editor.json");
    let mut window = home.open_editor();

    assert_eq!(window.ctx.theme(), egui::Theme::Light);
    let breakpoints = window.state().debugger().unwrap().breakpoints();
    let states: Vec<_> = breakpoints.iter().map(|each| (each.condition.as_str(), each.enabled)).collect();
    assert_eq!(states, [("", true), ("jumps = 2", true), ("", false)]);
    // These show only on the tab that was left open.
    for label in ["speed(\"Hero\") changes", "game.sheet:34", "game.sheet:33"] {
        assert!(window.query_all_by_label_contains(label).next().is_some(), "nothing says {label}");
    }

    // A change to each section makes the editor write it from what it read.
    click(&mut window, "Hot spots");
    expected["layout"]["overlays"]["hot_spots"] = json!(true);
    click(&mut window, "Grid");
    expected["workbench"]["view"] = json!("grid");
    window.get_all_by_role(egui::accesskit::Role::CheckBox).last().unwrap().click();
    window.run_steps(3);
    expected["games"][home.in_game("game.sheet").to_str().unwrap()]["breakpoints"][2]["disabled"] = json!(false);
    drop(window);
    let written = home.json("editor.json");
    assert!(holds_all(&written, &expected), "{written:#}\nlacks some of\n{expected:#}");
}

#[test]
fn a_draft_left_by_a_crash_is_recovered_and_saved() {
    let home = Home::with(&["drafts/draft-1mHWHn.json", "drafts/draft-1mHWHn.lock"]);
    let text = |file| home.0.text(home.in_game(file)).unwrap();
    let expected = [text("game.sheet") + "// Typed, and never saved", text("rules.sheet") + "// Nor was this"];
    let mut window = home.open_editor();
    click(&mut window, "Recover");
    window.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::S);
    window.run_steps(3);
    assert_eq!([text("game.sheet"), text("rules.sheet")], expected);
}

#[test]
fn saved_values_are_found_and_loaded_exactly() {
    let home = Home::with(&[]);
    let window = home.open_editor();
    let world = window.state().debugger().unwrap().world();
    let globals = world.program().globals.iter();
    let values: Vec<_> = globals.map(|global| world.register(global.register).to_string()).collect();
    assert_eq!(values, ["2", "0.6666666666666666", "Zoë \"the\" 2"]);
}
