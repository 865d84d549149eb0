//! Files that a program carries with it, which never change.

use crate::Files;
use crate::paths::tidy;
use indexmap::IndexMap;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct InMemory(IndexMap<PathBuf, Vec<u8>>);

impl InMemory {
    pub fn with(mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> Self {
        self.0.insert(tidy(path.as_ref()), contents.into());
        self
    }
}

impl Files for InMemory {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let path = tidy(path);
        match self.0.get(&path) {
            Some(bytes) if bytes.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(bytes.clone()),
            None if self.0.keys().any(|file| file.starts_with(&path)) => Err(io::ErrorKind::IsADirectory.into()),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let own = tidy(folder);
        let names = self.0.keys().filter_map(|file| file.strip_prefix(&own).ok()?.iter().next());
        Ok(names.collect::<BTreeSet<_>>().into_iter().map(|name| folder.join(name)).collect())
    }
}
