//! Asking for a file: by typing its path, or in the system's own dialog.

use super::{Surroundings, buttons, main_field, title};
use crate::workbench::command::{Command, Leaving};
use crate::{Origin, Project, theme};
use egui::Ui;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::design::Design;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

pub enum PathPurpose {
    Open,
    Save(Option<Leaving>),
    /// A file for the game to use. `then` is given its path as the sheet is to write it.
    Asset {
        heading: &'static str,
        extensions: &'static [&'static str],
        then: UseAsset,
    },
}

type UseAsset = Box<dyn Fn(&Design, &str) -> Change>;

impl PathPurpose {
    pub fn asset(
        heading: &'static str,
        extensions: &'static [&'static str],
        then: impl Fn(&Design, &str) -> Change + 'static,
    ) -> PathPurpose {
        PathPurpose::Asset { heading, extensions, then: Box::new(then) }
    }
}

pub struct PathDialog {
    purpose: PathPurpose,
    typed: String,
    browsing: Option<JoinHandle<Option<PathBuf>>>,
}

fn home() -> PathBuf {
    directories::UserDirs::new().map(|dirs| dirs.home_dir().to_owned()).unwrap_or_default()
}

impl PathDialog {
    pub fn new(purpose: PathPurpose, project: &Project) -> PathDialog {
        let folder = project.path().parent().and_then(Path::file_name).unwrap_or("my-game".as_ref());
        let typed = match purpose {
            PathPurpose::Save(_) if project.is_on_disk() => project.path().to_owned(),
            PathPurpose::Save(_) => home().join(folder).join("game.sheet"),
            _ => PathBuf::new(),
        };
        PathDialog { purpose, typed: typed.display().to_string(), browsing: None }
    }

    /// File managers copy a path in quotes, and people write `~` for their home.
    fn path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches('"'));
        let path = typed.strip_prefix("~").map_or(typed.to_owned(), |rest| home().join(rest));
        match self.purpose {
            PathPurpose::Save(_) if path.is_dir() || path.extension().is_none() => path.join("game.sheet"),
            _ => path,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        let (heading, help, verb) = match self.purpose {
            PathPurpose::Open => ("Open a game", "A .sheet file, or a folder that holds game.sheet.", "Open"),
            PathPurpose::Save(_) => ("Save the game as", "The files that it uses are copied beside it.", "Save"),
            PathPurpose::Asset { heading, .. } if !around.project.is_on_disk() => {
                title(ui, heading);
                ui.label("A game finds its files from its own folder, and this one has none yet. Save it first.");
                let answer = buttons(ui, &["Save the game…", "Cancel"], true);
                around.commands.extend((answer == Some(0)).then_some(Command::Save { to: None, then: None }));
                return answer.is_none();
            }
            PathPurpose::Asset { heading, .. } => (heading, "Its whole path, or its name in the game's folder.", "Use"),
        };
        if let Some(Ok(Some(path))) = self.browsing.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            self.typed = path.display().to_string();
        } else if self.browsing.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        title(ui, heading);
        main_field(ui, &mut self.typed, "Path", "Type or paste a path");
        let path = self.path();
        let in_folder = around.project.path().with_file_name("").join(&path);
        let is_missing = matches!(self.purpose, PathPurpose::Asset { .. }) && !in_folder.is_file();
        let replaces = matches!(self.purpose, PathPurpose::Save(_)) && path.exists() && path != around.project.path();
        if replaces {
            ui.colored_label(theme::colours(ui).warning, format!("⚠ {} already exists.", path.display()));
        } else {
            ui.weak(help);
        }
        match buttons(
            ui,
            &[if replaces { "Replace" } else { verb }, "Browse…", "Cancel"],
            !self.typed.trim().is_empty() && !is_missing,
        ) {
            Some(0) => around.commands.push(match &mut self.purpose {
                PathPurpose::Open => Command::Leave(Leaving::Open(Origin::Disk(path))),
                PathPurpose::Save(then) => Command::Save { to: Some(path), then: then.take() },
                PathPurpose::Asset { then, .. } => Command::Edit(then(
                    &Design::new(around.project.compiled()),
                    &around.project.spell_path(fastloop_syntax::FileId::MAIN, &in_folder),
                )),
            }),
            Some(2) => {}
            answer => {
                if answer.is_some() && self.browsing.is_none() {
                    self.browse();
                }
                return true;
            }
        }
        false
    }

    fn browse(&mut self) {
        let dialog = rfd::FileDialog::new();
        self.browsing = Some(match self.purpose {
            PathPurpose::Open => std::thread::spawn(|| dialog.add_filter("Sheets", &["sheet"]).pick_file()),
            PathPurpose::Save(_) => std::thread::spawn(|| dialog.set_file_name("game.sheet").save_file()),
            PathPurpose::Asset { heading, extensions, .. } => {
                std::thread::spawn(move || dialog.add_filter(heading, extensions).pick_file())
            }
        });
    }
}
