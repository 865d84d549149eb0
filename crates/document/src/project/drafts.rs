//! Copies of unsaved text, which outlive a crash.

use super::{GAME_SHEET, Project};
use crate::{Library, Origin};
use fastloop_host::write_atomically;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io;
use std::path::PathBuf;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    pub game: PathBuf,
    on_disk: bool,
    texts: Vec<(PathBuf, String)>,
}

/// One window's draft. It holds a lock while it lives, so a draft whose lock is free was left by a crash.
pub struct Drafts {
    path: PathBuf,
    _lock: tempfile::NamedTempFile,
}

impl Drafts {
    pub fn new(folder: PathBuf) -> io::Result<Drafts> {
        std::fs::create_dir_all(&folder)?;
        let lock = tempfile::Builder::new().prefix("draft-").suffix(".lock").tempfile_in(&folder)?;
        lock.as_file().lock()?;
        Ok(Drafts { path: lock.path().with_extension("json"), _lock: lock })
    }

    pub fn keep(&self, project: &Project) -> io::Result<()> {
        let unsaved = (project.store.documents.iter().enumerate()).filter(|&(index, _)| project.needs_saving(index));
        let texts: Vec<_> = unsaved.map(|(_, document)| (document.path.clone(), document.text.to_string())).collect();
        if texts.is_empty() {
            self.clear();
            return Ok(());
        }
        let draft = Draft { game: project.path().to_owned(), on_disk: project.is_on_disk(), texts };
        write_atomically(&self.path, &serde_json::to_vec(&draft)?)
    }

    pub fn clear(&self) {
        _ = std::fs::remove_file(&self.path);
    }

    /// A draft of a window that is no longer running, and its file.
    pub fn abandoned(&self) -> Option<(PathBuf, Draft)> {
        let paths = std::fs::read_dir(self.path.parent()?).ok()?.flatten().map(|entry| entry.path());
        paths
            .filter(|path| path.extension().is_some_and(|extension| extension == "json"))
            .filter(|path| !File::open(path.with_extension("lock")).is_ok_and(|lock| lock.try_lock().is_err()))
            .find_map(|path| Some((path.clone(), serde_json::from_slice(&std::fs::read(path).ok()?).ok()?)))
    }

    pub fn forget(path: PathBuf) {
        _ = std::fs::remove_file(path.with_extension("lock"));
        _ = std::fs::remove_file(path);
    }
}

impl Draft {
    /// The game with the draft's text, as a step that can be undone.
    pub fn restore(self, library: &Library) -> Result<Project, fastloop_host::ReadError> {
        let origin = match self.on_disk {
            true => Origin::Disk(self.game.clone()),
            false if self.game.as_os_str() == GAME_SHEET => Origin::New,
            false => Origin::BuiltIn { path: self.game.clone(), files: library.files.clone() },
        };
        // The draft may be all that is left of the game.
        let mut project = Project::open(origin).or_else(|_| {
            Project::open(Origin::BuiltIn {
                path: self.game.clone(),
                files: library.files.clone().with(&self.game, ""),
            })
        })?;
        let mut splices = Vec::new();
        for (path, text) in self.texts {
            let index = project.add_document(path, text.clone());
            splices.extend(project.replace_text(index, &text));
        }
        project.record(splices, None);
        project.settle();
        Ok(project)
    }
}
