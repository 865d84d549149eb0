//! An editor in a window of its own, on a host in memory.

use egui::{Event, Key, Modifiers, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use fastloop_debugger::{Debugger, Moment};
use fastloop_editor::{Editor, Export, Library, Start};
use fastloop_host::{InMemory, Memory};
use fastloop_program::{Column, Control};
use fastloop_session::Problem;
use fastloop_syntax::{DiagnosticCode, FileId};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub const SHEET_PATH: &str = "/games/mine/game.sheet";
pub const REPLAY_PATH: &str = "/games/mine/run.replay";
/// Each pass of the window takes the time of one frame of [`WALKER`].
const PASS: Duration = Duration::from_micros(20_001);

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

pub struct Window {
    pub harness: Harness<'static, Editor>,
    pub host: Arc<Memory>,
}

/// While this file is there, an export finds no web player.
pub const NO_PLAYER_PATH: &str = "/no-player";

pub fn key_event(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers }
}

pub fn host_with(sheet: &str) -> Arc<Memory> {
    let host = Memory::default();
    host.put(SHEET_PATH, sheet);
    host.into()
}

fn library() -> Library {
    let files = InMemory::default()
        .with("examples/empty/game.sheet", "title \"An example\"")
        .with("examples/shared/game.sheet", "include \"../../sheets/drift.sheet\"\n")
        .with("sheets/drift.sheet", "family \"Drifter\"\nend family\n+ always\n- add 1 to X(\"Drifter\")\n");
    let examples = vec!["examples/empty/game.sheet".into()];
    Library { files, examples, movements: vec!["sheets/drift.sheet".into()], ..Library::default() }
}

/// The one that the program carries.
pub fn real_library() -> Library {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut library = Library::default();
    let mut waiting = ["docs", "examples", "templates", "sheets"].map(PathBuf::from).to_vec();
    while let Some(path) = waiting.pop() {
        if top.join(&path).is_dir() {
            waiting.extend(top.join(&path).read_dir().unwrap().map(|entry| path.join(entry.unwrap().file_name())));
            continue;
        }
        library.files = library.files.with(&path, std::fs::read(top.join(&path)).unwrap());
        match Vec::from_iter(path.iter().map(|part| part.to_str().unwrap()))[..] {
            ["docs", _] => library.manual.push(path),
            ["sheets", _] => library.movements.push(path),
            ["examples", _, "game.sheet"] => library.examples.push(path),
            ["templates", _, "game.sheet"] => library.templates.push(path),
            _ => {}
        }
    }
    library
}

impl Window {
    /// Running, with the keys.
    pub fn running(sheet: &str) -> Window {
        Window::open(host_with(sheet), SHEET_PATH)
    }

    /// Paused at the end of those lines of a replay.
    pub fn after(sheet: &str, inputs: &str) -> Window {
        let host = host_with(sheet);
        host.put(REPLAY_PATH, format!("play \"game.sheet\"\n{inputs}"));
        Window::open(host, REPLAY_PATH)
    }

    /// Paused, with the keys on the event sheet and much room for it.
    pub fn editing(sheet: &str) -> Window {
        Window::open(host_with(sheet), SHEET_PATH).for_editing()
    }

    pub fn for_editing(mut self) -> Window {
        self.harness.set_size(vec2(1934.0, 920.0));
        self.press(Key::F5);
        self.click("Events");
        self
    }

    pub fn open(host: Arc<Memory>, file: impl AsRef<Path>) -> Window {
        Window::start(host, Start::Disk(file.as_ref().into()))
    }

    pub fn start(host: Arc<Memory>, start: Start) -> Window {
        Window::with_library(host, start, library())
    }

    pub fn with_library(host: Arc<Memory>, start: Start, library: Library) -> Window {
        let export: Export = {
            let host = host.clone();
            Box::new(move |parcel, folder| match host.text(NO_PLAYER_PATH) {
                Some(_) => Err(Problem::new(DiagnosticCode::MissingPlayer, "there is no player", "")),
                None => Ok(folder.join(format!("{:?}-{}", parcel.form, parcel.game.program().rate))),
            })
        };
        let editor = Editor::new(host.clone(), start, library, export).unwrap();
        let clock = host.clone();
        let pass = move |ui: &mut egui::Ui, editor: &mut Editor| {
            clock.pass_time(PASS);
            editor.ui(ui);
        };
        let builder = Harness::builder().with_size(vec2(1280.0, 720.0)).with_step_dt(PASS.as_secs_f32());
        let mut window = Window { harness: builder.allow_missing_glyphs().build_ui_state(pass, editor), host };
        window.settle();
        window
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub fn text(&self) -> &str {
        self.editor().project().text(FileId::MAIN)
    }

    pub fn on_disk(&self) -> String {
        self.host.text(SHEET_PATH).unwrap()
    }

    /// Ends it with no warning, once there has been time for a draft.
    pub fn kill(mut self) -> Arc<Memory> {
        self.settle();
        self.host.pass_time(Duration::from_secs(1));
        self.settle();
        self.host.run_jobs();
        self.host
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
        self.harness.run_steps(4);
    }

    /// Of several, the last, which is the one in a dialog or a menu.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).next_back().unwrap().click();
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
        let moves = [from.lerp(to, 0.5), to].map(Event::PointerMoved);
        for event in [Event::PointerMoved(from), button(from, true)].into_iter().chain(moves).chain([button(to, false)])
        {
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

    /// Where that pixel of a level of 320 x 240 is, which is fitted to the picture.
    pub fn in_level(&self, (x, y): (f32, f32)) -> Pos2 {
        let picture = self.harness.get_by_label("Level picture").rect();
        let zoom = ((picture.size() - vec2(16.0, 16.0)) / vec2(320.0, 240.0)).min_elem().floor();
        picture.center() + vec2(x - 160.0, y - 120.0) * zoom
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    pub fn write(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
    }

    /// Types over what the field holds.
    #[track_caller]
    pub fn type_into(&mut self, label: &str, text: &str) {
        self.click(label);
        self.command(Key::A);
        self.write(text);
    }

    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.type_into(label, text);
        self.press(Key::Enter);
    }

    /// In the text view.
    pub fn type_at_end(&mut self, text: &str) {
        self.command(Key::Num5);
        self.click("Sheet text");
        self.command(Key::End);
        self.write(text);
    }

    pub fn command(&mut self, key: Key) {
        self.press_with(Modifiers::COMMAND, key);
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

    #[track_caller]
    pub fn value_of(&self, label: &str) -> f64 {
        self.harness.get_by_label(label).accesskit_node().numeric_value().unwrap()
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
            for job in self.host.take_jobs() {
                std::thread::spawn(job);
            }
            std::thread::sleep(Duration::from_millis(10));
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

    /// As another program would.
    pub fn change_sheet(&mut self, contents: impl AsRef<[u8]>) {
        self.host.put(SHEET_PATH, contents);
        self.settle();
    }
}
