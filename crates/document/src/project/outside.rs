//! Noticing what other programs have done to a game's files.

use super::saving::LARGEST_DOCUMENT;
use super::{Obstacle, Project};
use crate::Contents;
use fastloop_host::folder_of;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file, and the text that would be written over it.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub path: PathBuf,
    pub theirs: Contents,
    pub mine: Arc<String>,
}

impl Project {
    /// Reloads what has changed on disk, as a step that can be undone. Gives what the user must decide.
    pub fn check_disk(&mut self) -> Vec<Obstacle> {
        if !self.is_on_disk() {
            return Vec::new();
        }
        let conflicts = self.reload();
        self.catch_up();
        let mut obstacles = Vec::from_iter(self.gone_folder(self.path()));
        obstacles.extend(conflicts.into_iter().map(Obstacle::Changed));
        obstacles
    }

    pub(super) fn reload(&mut self) -> Vec<Conflict> {
        let host = self.host().clone();
        let mut splices = Vec::new();
        let mut conflicts = Vec::new();
        for index in 0..self.store.documents.len() {
            let document = &mut self.store.documents[index];
            if document.is_left_behind {
                continue;
            }
            // A file that cannot be read is not written either, and saving says why.
            let Ok(found) = Contents::read(host.files(), &document.path, LARGEST_DOCUMENT) else { continue };
            match &found {
                _ if found == document.known => {}
                Contents::Absent => document.know(found),
                Contents::Text(text) if *text == document.text || *text == document.saved => document.know(found),
                Contents::Text(text) if !document.is_edited() => {
                    document.know(found.clone());
                    splices.extend(self.replace_text(index, text));
                }
                _ => conflicts.push(self.conflict(index, found)),
            }
        }
        self.record(splices, None);
        let mut asked_for = self.checked.asked_for.iter();
        self.is_stale |= asked_for.any(|(path, entry)| host.files().entry(path) != *entry);
        conflicts
    }

    pub(super) fn conflict(&self, index: usize, theirs: Contents) -> Conflict {
        let document = &self.store.documents[index];
        Conflict { path: document.path.clone(), theirs, mine: document.text.clone() }
    }

    /// The next save may write over that version of the file, and no later one.
    pub fn keep_mine(&mut self, conflict: &Conflict) {
        if let Some(index) = self.store.find(&conflict.path) {
            self.store.documents[index].know(conflict.theirs.clone());
        }
    }

    /// As a step that can be undone. An unsaved renaming that is given up with it is given up in the tests too.
    pub fn take_theirs(&mut self, conflict: &Conflict) {
        let (Some(index), Contents::Text(text)) = (self.store.find(&conflict.path), &conflict.theirs) else { return };
        self.store.documents[index].know(conflict.theirs.clone());
        let mut splices = Vec::from_iter(self.replace_text(index, text));
        for follower in 0..self.store.documents.len() {
            let document = &self.store.documents[follower];
            if document.follows.contains(&index) && document.is_edited() && !self.file_documents.contains(&follower) {
                let saved = document.saved.clone();
                splices.extend(self.replace_text(follower, &saved));
            }
        }
        self.record(splices, None);
        self.settle();
    }

    /// The outermost folder above that file that is no longer there.
    pub(super) fn gone_folder(&self, file: &Path) -> Option<Obstacle> {
        let files = self.host().files();
        let folder = file.ancestors().skip(1).take_while(|folder| files.entry(folder).is_none()).last()?;
        let sheet = &self.store.documents[0];
        let holds_the_game = |other: &PathBuf| {
            let Ok(inside) = sheet.path.strip_prefix(folder) else { return false };
            files.read(&other.join(inside), sheet.saved.len() as u64).is_ok_and(|bytes| bytes == sheet.saved.as_bytes())
        };
        let moved_to = files.list(folder_of(folder)).unwrap_or_default().into_iter().find(holds_the_game);
        Some(Obstacle::FolderGone { folder: folder.to_owned(), moved_to })
    }

    /// Goes on with the game in the folder's new place.
    pub fn follow_folder(&mut self, from: &Path, to: &Path) {
        for document in &mut self.store.documents {
            if let Ok(inside) = document.path.strip_prefix(from) {
                document.path = to.join(inside);
            }
        }
        self.touch();
        self.reload();
        self.settle();
    }

    /// Makes a folder that has gone, so that the next save can write there.
    pub fn remake_folder(&mut self, folder: &Path) -> Result<(), Obstacle> {
        let files = self.store.host.files();
        for document in self.store.documents.iter().filter(|document| document.path.starts_with(folder)) {
            let fail = |error| super::saving::failure(&document.path, &error);
            files.make_folder(folder_of(&document.path)).map_err(fail)?;
        }
        Ok(())
    }

    /// Where a change of any file that the game uses would show: its folder, or the nearest above that exists.
    pub(crate) fn folders(&self) -> Vec<PathBuf> {
        if !self.is_on_disk() {
            return Vec::new();
        }
        let files = self.host().files();
        let paths = self.store.documents.iter().map(|document| &document.path).chain(self.checked.asked_for.keys());
        let nearest = |path: &PathBuf| {
            let path = files.identity(path);
            path.ancestors().skip(1).find(|folder| files.is_folder(folder)).map(Path::to_owned)
        };
        paths.filter_map(nearest).collect::<BTreeSet<_>>().into_iter().collect()
    }
}
