//! Unsaved text laid over the files that it came from.

use fastloop_host::{Entry, Files};
use rustc_hash::FxHashMap;
use std::io;
use std::path::{Path, PathBuf};

pub struct Overlay<'a> {
    under: &'a dyn Files,
    texts: FxHashMap<PathBuf, &'a str>,
}

impl<'a> Overlay<'a> {
    pub fn new(under: &'a dyn Files, texts: impl IntoIterator<Item = (&'a Path, &'a str)>) -> Self {
        Overlay { under, texts: texts.into_iter().map(|(path, text)| (under.identity(path), text)).collect() }
    }
}

impl Files for Overlay<'_> {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        match self.texts.get(&self.identity(path)) {
            Some(text) if text.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(text) => Ok(text.as_bytes().to_vec()),
            None => self.under.read(path, limit),
        }
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.under.identity(path)
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        match self.under.entry(path) {
            Some(Entry::Folder) => Some(Entry::Folder),
            // The file's stamp says nothing of the text that lies over it.
            _ if self.texts.contains_key(&self.identity(path)) => Some(Entry::File(None)),
            entry => entry,
        }
    }

    fn is_stream(&self, path: &Path) -> bool {
        self.under.is_stream(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.under.list(folder)
    }
}
