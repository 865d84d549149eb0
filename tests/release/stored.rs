//! Today's editor opens on the files that 0.1.0's editor stored.

use crate::{copy_of, release};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use fastloop_editor::{Editor, Host, Library, Start};
use fastloop_host::{Folder, Host as _, Memory};
use fastloop_session::Saves;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

/// Where the game was when its files were stored.
const RELEASED_FOLDER: &str = "/tmp/released/games/hall";
const SAVES: &str = "hall-00c08fa9d0e00e7d.json";

/// A copy of the game, and of what was stored about it.
struct Home {
    game: TempDir,
    stored: TempDir,
}

impl Home {
    fn with(stored: &[&str]) -> Home {
        let home = Home { game: copy_of(&release("0.1.0/games/hall")), stored: tempfile::tempdir().unwrap() };
        for name in stored {
            let mut moved = std::fs::read_to_string(release("0.1.0/stored").join(name)).unwrap();
            for file in ["game.sheet", "rules.sheet"] {
                let released = json!(format!("{RELEASED_FOLDER}/{file}")).to_string();
                moved = moved.replace(&released, &json!(home.in_game(file)).to_string());
            }
            let path = home.stored.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, moved).unwrap();
        }
        home
    }

    fn in_game(&self, file: &str) -> PathBuf {
        self.game.path().join(file).canonicalize().unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&std::fs::read(self.stored.path().join(name)).unwrap()).unwrap()
    }

    fn open_editor(&self) -> Harness<'static, Editor> {
        // The name of a game's saved values comes from its path, so they are asked for by the one that it had.
        let memory = Arc::new(Memory::default());
        let folder = memory.folder(Folder::Data).unwrap().join("saves");
        memory.put(folder.join(SAVES), std::fs::read(release("0.1.0/stored/saves").join(SAVES)).unwrap());
        let released_sheet = Path::new(RELEASED_FOLDER).join("game.sheet");
        let host = Host {
            library: Library::default(),
            settings_file: Some(self.stored.path().join("editor.json")),
            saves: Box::new(move |_| Some(Saves::new(memory.clone(), &released_sheet))),
            export: Box::new(|_, _| unreachable!("nothing is exported")),
        };
        let mut editor = Editor::new(Start::Disk(self.in_game("game.sheet")), host).unwrap();
        editor.workbench().keep_drafts_in(self.stored.path().join("drafts"));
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
    let text = |file| std::fs::read_to_string(home.in_game(file)).unwrap();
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
