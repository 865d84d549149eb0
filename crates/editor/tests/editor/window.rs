//! An editor on a game in a folder of its own.

use egui::{Event, Key, Modifiers, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use fastloop_debugger::{Debugger, Moment};
use fastloop_editor::Library;
use fastloop_editor::{Editor, Host, Start};
use fastloop_host::InMemory;
use fastloop_program::{Column, Control};
use fastloop_session::Saves;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use tempfile::TempDir;

/// It walks 3 pixels a frame in a fastloop, up to a wall that it touches at X 42.
pub const WALKER: &str = r#"screen 100 x 50
rate 50
global jumps = 0

object "Player" 8 x 8
    value speed = 3
end object

backdrop "Wall" 10 x 50
end backdrop

level "Room"
    place "Player" at 0, 20
    place "Wall" at 50, 0
end level

+ repeat while joystick right
    - start fastloop("walk") speed("Player") times

+ on loop "walk"
+ NEGATE: "Player" overlapping backdrop at offset 1, 0
    - add 1 to X position("Player")

+ player presses fire 1
    - add 1 to jumps
    - log "jump " + str(jumps)
"#;

thread_local!(static SAVES: std::sync::Arc<fastloop_host::Memory> = Default::default());

pub struct Window {
    pub harness: Harness<'static, Editor>,
    pub folder: Rc<TempDir>,
}

pub fn key_event(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers }
}

pub fn folder_with(sheet: &str) -> Rc<TempDir> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.sheet"), sheet).unwrap();
    folder.into()
}

impl Window {
    /// Running, with the keys. Each pass of the window takes the time of one frame.
    pub fn running(sheet: &str) -> Window {
        Window::open(folder_with(sheet), "game.sheet")
    }

    /// Paused at the end of those lines of a replay.
    pub fn after(sheet: &str, inputs: &str) -> Window {
        let folder = folder_with(sheet);
        std::fs::write(folder.path().join("run.replay"), format!("play \"game.sheet\"\n{inputs}")).unwrap();
        Window::open(folder, "run.replay")
    }

    pub fn open(folder: Rc<TempDir>, file: impl AsRef<Path>) -> Window {
        let (example, saves) = (PathBuf::from("examples/empty/game.sheet"), SAVES.with(Clone::clone));
        let files = InMemory::default().with(&example, "title \"An example\"");
        let host = Host {
            library: Library { files, examples: vec![example], movements: Vec::new() },
            settings_file: Some(folder.path().join("settings/editor.json")),
            saves: Box::new(move |sheet| Some(Saves::new(saves.clone(), sheet))),
            export: Box::new(|program, folder| Ok(folder.join(format!("{}.html", program.objects[0].name)))),
        };
        let editor = Editor::new(Start::Disk(folder.path().join(file)), host).unwrap();
        let builder = Harness::builder().with_size(vec2(1280.0, 720.0)).with_step_dt(0.020_001).allow_missing_glyphs();
        let mut window = Window { harness: builder.build_ui_state(|ui, editor| editor.ui(ui), editor), folder };
        window.settle();
        window
    }

    pub fn debugger(&self) -> &Debugger {
        self.harness.state().debugger().expect("the game has no errors")
    }

    pub fn moment(&self) -> Moment {
        self.debugger().moment()
    }

    /// The words of the clause that runs next.
    pub fn present(&self) -> &str {
        self.debugger().clause().map_or("", |clause| self.debugger().loaded().words(clause))
    }

    pub fn x(&self) -> i32 {
        self.debugger().world().whole(self.debugger().instance(1).unwrap(), Column::X)
    }

    pub fn lane(&self, control: Control) -> Vec<(u64, u64)> {
        self.debugger()
            .timeline()
            .lane(control, 0..u64::MAX)
            .into_iter()
            .map(|Range { start, end }| (start, end))
            .collect()
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(3);
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.settle();
    }

    pub fn click_at(&mut self, point: Pos2) {
        self.drag(point, point);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)] {
            self.harness.event(event);
            self.harness.step();
        }
        self.settle();
    }

    /// Where that pixel of a screen of [`WALKER`]'s size is, which is drawn 6 times as large.
    pub fn pixel(&self, x: f32, y: f32) -> Pos2 {
        self.harness.get_by_label("Game picture").rect().center() + vec2(x + 0.5 - 50.0, y + 0.5 - 25.0) * 6.0
    }

    /// Where that frame is in a row of the timeline, which starts out showing 200.
    pub fn frame_in(&self, row: &str, frame: u64) -> Pos2 {
        let rect = self.harness.get_by_label(row).rect();
        rect.left_center() + vec2((frame as f32 + 0.5) / 200.0 * rect.width(), 0.0)
    }

    #[track_caller]
    pub fn type_into(&mut self, label: &str, text: &str) {
        self.click(label);
        self.press_with(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn set_key(&mut self, key: Key, pressed: bool) {
        self.harness.input_mut().events.push(key_event(key, pressed, Modifiers::NONE));
    }

    pub fn hold(&mut self, key: Key, frames: usize) {
        self.set_key(key, true);
        self.harness.run_steps(frames);
        self.set_key(key, false);
        self.settle();
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn expect(&self, text: &str) {
        assert!(self.shows(text), "nothing says {text:?}");
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        for _ in 0..2000 {
            if self.shows(text) {
                return self.settle();
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.harness.step();
        }
        self.expect(text);
    }

    /// Clicks the line of the sheet with those words.
    #[track_caller]
    pub fn select(&mut self, words: &str) {
        let rect = self.harness.get_all_by_label_contains(words).map(|it| it.rect()).min_by_key(|it| it.left() as i32);
        self.click_at(rect.unwrap().left_center() + vec2(6.0, 0.0));
    }

    pub fn change_sheet(&mut self, text: &str) {
        std::fs::write(self.folder.path().join("game.sheet"), text).unwrap();
        self.harness.state_mut().workbench().check_disk();
        self.settle();
    }
}
