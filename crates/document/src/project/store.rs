//! The open documents, laid over the files that they came from.

use fastloop_host::{Disk, Files, InMemory};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Document {
    pub path: PathBuf,
    pub text: Arc<String>,
    /// What its file held when it was last read or written. `None` if it has never had one.
    pub saved: Option<Arc<String>>,
    /// Its file has been deleted.
    pub missing: bool,
}

#[derive(Clone)]
pub(super) struct Store {
    /// `None` for a game on disk.
    pub memory: Option<Arc<InMemory>>,
    pub documents: Vec<Document>,
}

impl Store {
    pub fn base(&self) -> &dyn Files {
        self.memory.as_deref().map_or(&Disk, |memory| memory)
    }

    pub fn find(&self, path: &Path) -> Option<usize> {
        self.documents.iter().position(|document| document.path == path).or_else(|| {
            let identity = self.identity(path);
            self.documents.iter().position(|document| self.identity(&document.path) == identity)
        })
    }
}

impl Files for Store {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        match self.find(path) {
            Some(index) => Ok(self.documents[index].text.as_bytes().to_vec()),
            None => self.base().read(path, limit),
        }
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.base().identity(path)
    }
}
