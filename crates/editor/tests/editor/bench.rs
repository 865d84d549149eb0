//! A workbench in a window of its own, on a game in a folder of its own.

use egui::{Event, Key, Modifiers, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use fastloop_editor::{Decorations, Library, Origin, Settings, Workbench};
use fastloop_host::InMemory;
use fastloop_syntax::FileId;
use std::path::PathBuf;
use std::rc::Rc;
use tempfile::TempDir;

pub struct Bench {
    pub harness: Harness<'static, Workbench>,
    pub folder: Rc<TempDir>,
}

impl Bench {
    pub fn on(sheet: &str) -> Bench {
        let folder = Rc::new(tempfile::tempdir().unwrap());
        std::fs::write(folder.path().join("game.sheet"), sheet).unwrap();
        Bench::open(Origin::Disk(folder.path().to_owned()), folder)
    }

    pub fn open(origin: Origin, folder: Rc<TempDir>) -> Bench {
        let mut workbench = Workbench::new(origin, Settings::default()).unwrap();
        let movement = PathBuf::from("sheets/drift.sheet");
        let files = InMemory::default()
            .with(&movement, "family \"Drifter\"\nend family\n+ always\n- add 1 to X(\"Drifter\")\n");
        workbench.set_library(Library { files, examples: Vec::new(), movements: vec![movement] });
        workbench.keep_drafts_in(folder.path().join("drafts"));
        let show = |ui: &mut egui::Ui, workbench: &mut Workbench| {
            workbench.begin_frame(ui.ctx(), false);
            ui.horizontal(|ui| workbench.menus(ui));
            workbench.show(ui, &Decorations::default());
            workbench.end_frame(ui.ctx(), &[]);
        };
        let builder = Harness::builder().with_size(vec2(1280.0, 720.0)).allow_missing_glyphs();
        let mut bench = Bench { harness: builder.build_ui_state(show, workbench), folder };
        bench.settle();
        bench
    }

    pub fn workbench(&mut self) -> &mut Workbench {
        self.harness.state_mut()
    }

    pub fn text(&self) -> &str {
        self.harness.state().project().text(FileId::MAIN)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("game.sheet")
    }

    pub fn on_disk(&self) -> String {
        std::fs::read_to_string(self.path()).unwrap()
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

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        for point in [from.lerp(to, 0.5), to] {
            self.settle();
            self.harness.hover_at(point);
        }
        self.harness.drop_at(to);
        self.settle();
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    pub fn write(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
    }

    /// Where that pixel of a level of 320 x 240 is, which is fitted to the picture.
    pub fn in_level(&self, (x, y): (f32, f32)) -> Pos2 {
        let picture = self.harness.get_by_label("Level picture").rect();
        let zoom = ((picture.size() - vec2(16.0, 16.0)) / vec2(320.0, 240.0)).min_elem().floor();
        picture.center() + vec2(x - 160.0, y - 120.0) * zoom
    }

    /// Types over what the field holds.
    #[track_caller]
    pub fn set(&mut self, label: &str, text: &str) {
        self.click(label);
        self.command(Key::A);
        self.write(text);
    }

    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.set(label, text);
        self.press(Key::Enter);
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    pub fn command(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    #[track_caller]
    pub fn expect(&self, text: &str) {
        assert!(self.harness.query_all_by_label_contains(text).next().is_some(), "nothing says {text:?}");
    }
}
