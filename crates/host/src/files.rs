//! The one trait through which files are read and written.

use crate::paths::tidy;
use std::io;
use std::path::{Path, PathBuf};

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Folder,
    /// With a stamp, if its place keeps one.
    File(Option<Stamp>),
}

/// Changes whenever its file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub(crate) bytes: u64,
    pub(crate) version: u128,
}

impl Stamp {
    /// For a file in memory. `fingerprint` is a hash of all its bytes.
    pub fn of_content(bytes: u64, fingerprint: u128) -> Stamp {
        Stamp { bytes, version: fingerprint }
    }
}

/// Only `read` is needed of a place that cannot be changed.
pub trait Files {
    /// Fails with [`io::ErrorKind::FileTooLarge`] past `limit` bytes, and with [`io::ErrorKind::IsADirectory`] for
    /// a folder.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// The same for any two paths to one file.
    fn identity(&self, path: &Path) -> PathBuf {
        tidy(path)
    }

    /// `None` if nothing is there.
    fn entry(&self, path: &Path) -> Option<Entry> {
        match self.read(path, 0).map_err(|error| error.kind()) {
            Ok(_) | Err(io::ErrorKind::FileTooLarge) => Some(Entry::File(None)),
            Err(io::ErrorKind::IsADirectory) => Some(Entry::Folder),
            Err(_) => None,
        }
    }

    /// While this stays the same, and is not `None`, the file need not be read again.
    fn stamp(&self, path: &Path) -> Option<Stamp> {
        match self.entry(path)? {
            Entry::File(stamp) => stamp,
            Entry::Folder => None,
        }
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.entry(path) == Some(Entry::Folder)
    }

    /// Whether it is a pipe or a device, which holds nothing and may never end if it is read.
    fn is_stream(&self, _path: &Path) -> bool {
        false
    }

    /// What is directly in a folder, sorted. Each path starts with `folder`.
    fn list(&self, _folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(Vec::new())
    }

    /// At every moment the file is either whole and old or whole and new. Its folder must exist.
    fn write(&self, _path: &Path, _contents: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// Makes those above it too. One that exists is no failure.
    fn make_folder(&self, _folder: &Path) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// Of a file, not a folder.
    fn remove(&self, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }
}
