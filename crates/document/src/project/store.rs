//! The open documents, laid over the files that they came from.

use super::Held;
use crate::Contents;
use fastloop_host::{Entry, Files, Host, InMemory, Stamp};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A sheet of the game, or a test that a renaming has reached.
#[derive(Clone)]
pub(super) struct Document {
    pub path: PathBuf,
    pub text: Arc<String>,
    /// The text as it was last read or written.
    pub saved: Arc<String>,
    /// What its file holds as far as the user knows. Nothing else may be written over.
    pub known: Contents,
    /// It has never had a file, so its folder may be made.
    pub is_new: bool,
    /// The sheets whose renamings have changed it.
    pub follows: BTreeSet<usize>,
    /// It belongs to the game that this one was copied from. Only the history still changes it, and it is never written.
    pub is_left_behind: bool,
}

impl Document {
    pub fn of_file(path: PathBuf, text: Arc<String>) -> Document {
        Document { known: Contents::Text(text.clone()), is_new: false, ..Document::without_file(path, text) }
    }

    pub fn without_file(path: PathBuf, text: Arc<String>) -> Document {
        Document {
            path,
            saved: text.clone(),
            known: Contents::Absent,
            text,
            is_new: true,
            follows: BTreeSet::new(),
            is_left_behind: false,
        }
    }

    pub fn is_edited(&self) -> bool {
        !self.is_left_behind && self.text != self.saved
    }

    /// The user knows that its file holds this.
    pub fn know(&mut self, contents: Contents) {
        if let Contents::Text(text) = &contents {
            self.saved = text.clone();
            self.is_new = false;
        }
        self.known = contents;
    }
}

#[derive(Clone)]
pub(super) struct Store {
    pub host: Arc<dyn Host>,
    /// `None` for a game on disk.
    pub built_in: Option<Arc<InMemory>>,
    /// The first is the game's own sheet. None is ever removed, as the history counts on their places.
    pub documents: Vec<Document>,
    /// By their paths from the game's folder.
    pub held: BTreeMap<PathBuf, Held>,
}

impl Store {
    pub fn base(&self) -> &dyn Files {
        match &self.built_in {
            Some(files) => &**files,
            None => self.host.files(),
        }
    }

    pub fn find(&self, path: &Path) -> Option<usize> {
        self.documents.iter().position(|it| !it.is_left_behind && it.path == path).or_else(|| {
            let identity = self.identity(path);
            self.documents.iter().position(|it| !it.is_left_behind && self.identity(&it.path) == identity)
        })
    }

    /// Gives the place of the document with that path, which is made if there is none.
    pub fn find_or_add(&mut self, path: &Path, make: impl FnOnce(PathBuf) -> Document) -> usize {
        self.find(path).unwrap_or_else(|| {
            self.documents.push(make(path.to_owned()));
            self.documents.len() - 1
        })
    }
}

impl Files for Store {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        match self.find(path) {
            Some(index) => Ok(self.documents[index].text.as_bytes().to_vec()),
            None => match self.held_at(path) {
                Some(held) if held.bytes.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
                Some(held) => Ok(held.bytes.to_vec()),
                None => self.base().read(path, limit),
            },
        }
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.base().identity(path)
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        match self.find(path) {
            Some(_) => Some(Entry::File(None)),
            None => self.held_at(path).map(|held| Entry::File(Some(held.stamp()))).or_else(|| self.base().entry(path)),
        }
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        if self.find(path).is_some() {
            None
        } else {
            self.held_at(path).map(Held::stamp).or_else(|| self.base().stamp(path))
        }
    }

    fn is_stream(&self, path: &Path) -> bool {
        self.base().is_stream(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.base().list(folder)
    }
}
