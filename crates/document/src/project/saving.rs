//! Writing documents to their files, over nothing that the user has not seen.

use super::{Conflict, Project};
use crate::Contents;
use fastloop_host::{Files, ReadError, folder_of};
use fastloop_program::limits::{REPLAY_BYTES, SHEET_BYTES};
use fastloop_syntax::FileId;
use std::path::{Path, PathBuf};

/// A document is a sheet or a replay.
pub(crate) const LARGEST_DOCUMENT: u64 = if SHEET_BYTES > REPLAY_BYTES { SHEET_BYTES } else { REPLAY_BYTES };

/// What the user must decide or mend before something can be written.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// A document's file has changed, and so has its text.
    Changed(Conflict),
    /// Another file is where this one is to go.
    Occupied(Conflict),
    /// `moved_to` is a folder beside it that holds the game's sheet as it was last saved.
    FolderGone {
        folder: PathBuf,
        moved_to: Option<PathBuf>,
    },
    Failed(String),
}

impl From<ReadError> for Obstacle {
    fn from(error: ReadError) -> Obstacle {
        Obstacle::Failed(format!("It could not be saved, since {}. {}", error.message, error.help))
    }
}

pub(super) fn failure(path: &Path, error: &std::io::Error) -> Obstacle {
    Obstacle::Failed(format!("{} could not be saved: {error}.", path.display()))
}

/// Fails if the file holds anything but `text` or `agreed`, which the user has seen and given up.
pub(super) fn check_vacant(files: &dyn Files, path: &Path, text: &str, agreed: &Contents) -> Result<(), Obstacle> {
    let theirs = Contents::read(files, path, LARGEST_DOCUMENT)?;
    if theirs == *agreed || theirs.bytes().is_none_or(|bytes| bytes.is_empty() || bytes == text.as_bytes()) {
        return Ok(());
    }
    Err(Obstacle::Occupied(Conflict { path: path.to_owned(), theirs, mine: text.to_owned().into() }))
}

/// Writes a file that is no document, such as a test. `agreed` is what the user has seen there and given up.
pub fn write_over(files: &dyn Files, path: &Path, text: &str, agreed: &Contents) -> Result<(), Obstacle> {
    check_vacant(files, path, text, agreed)?;
    files.write(path, text.as_bytes()).map_err(|error| failure(path, &error))
}

impl Project {
    pub fn is_unsaved(&self, file: FileId) -> bool {
        self.needs_saving(self.index_of(file))
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.unsaved_paths().next().is_some()
    }

    pub fn unsaved_paths(&self) -> impl Iterator<Item = &Path> {
        self.unsaved_documents()
            .map(|index| &*self.store.documents[index].path)
            .chain(self.store.held.keys().map(|it| &**it))
    }

    pub(super) fn unsaved_documents(&self) -> impl Iterator<Item = usize> {
        (0..self.store.documents.len()).filter(|&index| self.needs_saving(index))
    }

    fn needs_saving(&self, index: usize) -> bool {
        let document = &self.store.documents[index];
        let has_file = matches!(document.known, Contents::Text(_));
        document.is_edited() || !has_file && self.file_documents.contains(&index)
    }

    /// Writes each changed document of a game on disk. None is written if any file or folder is not as it was.
    pub fn save(&mut self) -> Result<(), Obstacle> {
        assert!(self.is_on_disk(), "a game with no folder can only be saved as");
        self.reload();
        self.settle();
        self.write_documents(self.unsaved_documents().collect())
    }

    pub(super) fn write_documents(&mut self, documents: Vec<usize>) -> Result<(), Obstacle> {
        self.close_step();
        let host = self.host().clone();
        for &index in &documents {
            let document = &self.store.documents[index];
            let needs_folder = if document.is_new { self.path() } else { &document.path };
            if let Some(obstacle) = self.gone_folder(needs_folder) {
                return Err(obstacle);
            }
            let found = Contents::read(host.files(), &document.path, LARGEST_DOCUMENT)?;
            if found != document.known && found != Contents::Absent {
                return Err(Obstacle::Changed(self.conflict(index, found)));
            }
        }
        if let Some(obstacle) = self.gone_folder(self.path()).filter(|_| !self.store.held.is_empty()) {
            return Err(obstacle);
        }
        // First, so that no sheet names a file that is not there.
        self.write_held()?;
        for index in documents {
            let document = &mut self.store.documents[index];
            let fail = |error| failure(&document.path, &error);
            if document.is_new {
                host.files().make_folder(folder_of(&document.path)).map_err(fail)?;
            }
            host.files().write(&document.path, document.text.as_bytes()).map_err(fail)?;
            document.know(Contents::Text(document.text.clone()));
        }
        Ok(())
    }
}
