//! Files other than sheets that the game has but its folder does not yet: what is painted, and what is copied into a
//! game that has no folder.

use super::saving::failure;
use super::store::Store;
use super::{Obstacle, Project};
use crate::assets::NewFile;
use fastloop_host::{Files, Stamp, folder_of, relative_to};
use fastloop_syntax::FileId;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_128;

pub(crate) const LARGEST_HELD: u64 = 256 << 20;

#[derive(Clone)]
pub(crate) struct Held {
    pub bytes: Arc<[u8]>,
    pub fingerprint: u128,
    pub origin: Option<PathBuf>,
}

/// A change that is yet to be made. `None` is whatever the folder holds.
pub(super) struct Swap {
    path: PathBuf,
    old: Option<Held>,
    new: Option<Held>,
}

impl PartialEq for Held {
    fn eq(&self, other: &Held) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Held {
    fn new(bytes: Arc<[u8]>, origin: Option<PathBuf>) -> Held {
        Held { fingerprint: xxh3_128(&bytes), bytes, origin }
    }

    pub fn stamp(&self) -> Stamp {
        Stamp::of_content(self.bytes.len() as u64, self.fingerprint)
    }
}

impl Swap {
    /// Gives the swap that takes it back.
    pub fn make(self, store: &mut Store) -> Swap {
        match &self.new {
            Some(new) if store.in_folder(&self.path).as_ref() != Some(new) => {
                store.held.insert(self.path.clone(), new.clone())
            }
            _ => store.held.remove(&self.path),
        };
        Swap { path: self.path, old: self.new, new: self.old }
    }
}

impl Store {
    pub fn folder(&self) -> &Path {
        self.documents[0].path.parent().unwrap_or(Path::new(""))
    }

    pub fn held_at(&self, path: &Path) -> Option<&Held> {
        if self.held.is_empty() {
            return None;
        }
        let inside = path.strip_prefix(self.folder()).or_else(|_| path.strip_prefix(self.identity(self.folder())));
        self.held.get(inside.ok()?)
    }

    fn in_folder(&self, path: &Path) -> Option<Held> {
        Some(Held::new(self.base().read(&self.folder().join(path), LARGEST_HELD).ok()?.into(), None))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Obstacle> {
        let (files, path) = (self.host.files(), self.folder().join(path));
        files.make_folder(folder_of(&path)).and_then(|()| files.write(&path, bytes)).map_err(|it| failure(&path, &it))
    }
}

impl Project {
    /// Empty for a new game.
    pub fn folder(&self) -> &Path {
        self.store.folder()
    }

    /// The file that a quoted path in that sheet means.
    pub fn locate(&self, file: FileId, written: &str) -> PathBuf {
        relative_to(&self.document(file).path, written, &self.store)
    }

    /// The game's files, or the disk for a whole path in a game that is not on it.
    pub fn files_at(&self, path: &Path) -> &dyn Files {
        if self.is_on_disk() || !path.has_root() { &self.store } else { self.host().files() }
    }

    pub(crate) fn is_held(&self, path: &Path) -> bool {
        self.store.held_at(path).is_some()
    }

    pub(crate) fn held_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.store.held.keys().map(|path| self.folder().join(path))
    }

    /// A copy goes straight into a game's folder, where other programs can reach it. Gives what takes the others back.
    pub(super) fn take_files(&mut self, files: Vec<NewFile>) -> Result<Vec<Swap>, String> {
        let is_vacant = |file: &NewFile| self.store.entry(&self.folder().join(&file.path)).is_none();
        let has_folder = self.is_on_disk() && self.gone_folder(self.path()).is_none();
        let (copies, held): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| has_folder && file.origin.is_some() && is_vacant(file));
        for file in copies {
            if let Err(Obstacle::Failed(why)) = self.store.write(&file.path, &file.bytes) {
                return Err(why);
            }
            self.is_stale = true;
        }
        Ok(held.into_iter().map(|file| self.hold(file)).collect())
    }

    fn hold(&mut self, NewFile { path, bytes, origin }: NewFile) -> Swap {
        let old = self.store.held.get(&path).cloned().or_else(|| self.store.in_folder(&path));
        let new = Held::new(bytes, origin);
        self.seen.extend(old.iter().chain([&new]).map(|version| version.fingerprint));
        Swap { path, old, new: Some(new) }.make(&mut self.store)
    }

    /// A version that another program has written meanwhile is kept under another name.
    pub(super) fn write_held(&mut self) -> Result<(), Obstacle> {
        while let Some((path, held)) = self.store.held.first_key_value() {
            if let Some(theirs) = self.store.in_folder(path).filter(|there| !self.seen.contains(&there.fingerprint)) {
                let (stem, ending) = (path.file_stem().unwrap_or_default(), path.extension().unwrap_or_default());
                let named =
                    |number| path.with_file_name(format!("{}-other-{number}.{}", stem.display(), ending.display()));
                let aside = (1..).map(named).find(|it| self.store.entry(&self.folder().join(it)).is_none());
                self.store.write(&aside.expect("numbers never end"), &theirs.bytes)?;
            }
            self.store.write(path, &held.bytes)?;
            self.store.held.pop_first();
        }
        Ok(())
    }

    /// After a crash, the user has seen none of what the folder holds.
    pub(super) fn hold_again(&mut self, files: Vec<NewFile>) -> Vec<Swap> {
        let swaps = files.into_iter().map(|file| self.hold(file)).collect();
        self.seen = self.store.held.values().map(|held| held.fingerprint).collect();
        swaps
    }
}
