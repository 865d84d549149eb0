//! Asking for a file: by typing its path, or in the system's own dialog.

use super::{Surroundings, buttons, main_field, title};
use crate::command::{Command, Leaving};
use crate::{Origin, Project, theme};
use egui::Ui;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

pub enum PathPurpose {
    Open,
    Save(Option<Leaving>),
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
        };
        if let Some(Ok(Some(path))) = self.browsing.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            self.typed = path.display().to_string();
        } else if self.browsing.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        title(ui, heading);
        main_field(ui, &mut self.typed, "Path", "Type or paste a path");
        let path = self.path();
        let replaces = matches!(self.purpose, PathPurpose::Save(_)) && path.exists() && path != around.project.path();
        if replaces {
            ui.colored_label(theme::colours(ui).warning, format!("⚠ {} already exists.", path.display()));
        } else {
            ui.weak(help);
        }
        match buttons(
            ui,
            &[if replaces { "Replace" } else { verb }, "Browse…", "Cancel"],
            !self.typed.trim().is_empty(),
        ) {
            Some(0) => around.commands.push(match &mut self.purpose {
                PathPurpose::Open => Command::Leave(Leaving::Open(Origin::Disk(path))),
                PathPurpose::Save(then) => Command::Save { to: Some(path), then: then.take() },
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
        });
    }
}
