//! `fastloop edit`: the editor and debugger.

use crate::built_in;
use crate::outcome::{Outcome, status};
use crate::play::window;
use eframe::egui;
use fastloop_editor::{Editor, FIRST_GAME, Start, library_of};
use fastloop_host::Desktop;
use std::path::PathBuf;
use std::sync::Arc;

/// Open the editor and debugger
#[derive(clap::Args, Default)]
pub struct Arguments {
    /// A .sheet, a .replay, or a folder that holds game.sheet [default: the last game, or else the tutorial]
    pub game: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let start = match &arguments.game {
        Some(path) => Start::Disk(path.clone()),
        None => Start::LastOr(FIRST_GAME.into()),
    };
    let mut editor =
        Editor::new(Arc::new(Desktop), start, library_of(built_in::files()), Box::new(crate::export::export))?;
    editor.build_player_with(crate::export::player::build);
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]).with_min_inner_size([640.0, 360.0]);
    // The editor tells a game's Ctrl+X from a cut itself.
    let options = eframe::NativeOptions { viewport, clipboard_shortcuts: false, ..Default::default() };
    window::open(options, |context| {
        for (place, printed) in crate::key_caps::read() {
            fastloop_editor::KeyCaps::learn(context, place, printed);
        }
        Window { editor, title: String::new() }
    })?;
    status(true)
}

struct Window {
    editor: Editor,
    title: String,
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.editor.ui(ui);
        let title = self.editor.title();
        if title != self.title {
            ui.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
