//! `fastloop edit`: the editor and debugger.

use crate::built_in;
use crate::outcome::{Outcome, status};
use crate::play::window;
use directories::ProjectDirs;
use eframe::egui;
use fastloop_editor::Library;
use fastloop_editor::{Editor, Host, Start};
use fastloop_session::Saves;
use std::path::{Path, PathBuf};

const FIRST_GAME: &str = "examples/tutorial/game.sheet";

/// Open the editor and debugger
#[derive(clap::Args, Default)]
pub struct Arguments {
    /// A .sheet, a .replay, or a folder that holds game.sheet [default: the tutorial]
    game: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let folders = ProjectDirs::from("", "", "fastloop");
    let host = Host {
        library: library(),
        settings_file: folders.as_ref().map(|folders| folders.config_dir().join("editor.json")),
        saves: Box::new(|sheet| Some(Saves::new(std::sync::Arc::new(fastloop_host::Desktop), sheet))),
        export: Box::new(crate::export::export),
    };
    let mut editor = Editor::new(arguments.game.clone().map_or(Start::Example(FIRST_GAME.into()), Start::Disk), host)?;
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]).with_min_inner_size([640.0, 360.0]);
    window::open(eframe::NativeOptions { viewport, ..Default::default() }, |_| {
        editor.workbench().watch_disk();
        folders.iter().for_each(|folders| editor.workbench().keep_drafts_in(folders.data_local_dir().join("drafts")));
        Window { editor, title: String::new() }
    })?;
    status(true)
}

fn library() -> Library {
    let mut paths: Vec<_> = built_in::all().into_iter().map(|(path, _)| path).collect();
    paths.sort();
    let those = |keep: fn(&Path) -> bool| paths.iter().filter(|path| keep(path)).cloned().collect();
    Library {
        files: built_in::files(),
        examples: those(|path| path.ends_with("game.sheet") && path.components().count() == 3),
        movements: those(|path| path.starts_with("sheets") && path.extension().is_some_and(|it| it == "sheet")),
    }
}

struct Window {
    editor: Editor,
    title: String,
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.editor.ui(ui);
        let title = self.editor.workbench().title();
        if title != self.title {
            ui.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
