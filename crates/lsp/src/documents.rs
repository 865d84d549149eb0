//! The files that the client has open, and the games that they belong to.

use crate::positions::Positions;
use fastloop_analysis::{Overlay, Workspace};
use fastloop_compiler::{Compiled, Compiler};
use fastloop_host::Files;
use fastloop_session::Session;
use fastloop_syntax::{FileId, SourceFile};
use lsp_types::Url;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const GAME_SHEET: &str = "game.sheet";

pub struct Document {
    pub path: PathBuf,
    pub version: i32,
    pub text: String,
}

pub struct Documents<'a> {
    disk: &'a dyn Files,
    open: BTreeMap<Url, Document>,
    /// For an open sheet, the games that were found to include it. Finding them is too slow to do at each key.
    includers: BTreeMap<Url, Vec<PathBuf>>,
    /// By the identity of a game's own sheet. `None` for one that cannot be read.
    games: BTreeMap<PathBuf, Option<Arc<Compiled>>>,
    /// By the same. They outlive the games, so that only the lines that change are compiled again.
    compilers: BTreeMap<PathBuf, Compiler>,
    /// Goes up whenever a game may have changed.
    revision: u64,
}

/// A file as the client knows it.
pub struct Known<'a> {
    pub uri: Url,
    /// `None` unless it is open.
    pub version: Option<i32>,
    pub positions: Positions<'a>,
}

impl<'a> Documents<'a> {
    pub fn new(disk: &'a dyn Files) -> Documents<'a> {
        Documents {
            disk,
            open: BTreeMap::new(),
            includers: BTreeMap::new(),
            games: BTreeMap::new(),
            compilers: BTreeMap::new(),
            revision: 0,
        }
    }

    pub fn open(&mut self, uri: Url, version: i32, text: String) {
        self.change(uri, version, text);
        self.look_again();
    }

    pub fn change(&mut self, uri: Url, version: i32, text: String) {
        // A buffer that was never saved has no path of its own.
        let path = uri.to_file_path().unwrap_or_else(|()| uri.path().into());
        self.open.insert(uri, Document { path, version, text });
        self.forget_games();
    }

    pub fn close(&mut self, uri: &Url) {
        self.open.remove(uri);
        self.compilers.clear();
        self.look_again();
    }

    /// Forgets all that came from the disk.
    pub fn look_again(&mut self) {
        self.includers.clear();
        self.forget_games();
    }

    /// Not every client tells of changes to closed files, and none tells of those outside its folders.
    pub fn notice_changes_on_disk(&mut self) {
        let files = self.files();
        let is_as_read = |source: &Arc<SourceFile>| {
            files.read(&source.path, source.text.len() as u64).is_ok_and(|now| now == source.text.as_bytes())
        };
        if !self.games.values().flatten().flat_map(|game| &game.sources.files).all(is_as_read) {
            self.look_again();
        }
    }

    fn forget_games(&mut self) {
        self.games.clear();
        self.revision += 1;
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn get(&self, uri: &Url) -> Option<&Document> {
        self.open.get(uri)
    }

    pub fn uris(&self) -> Vec<Url> {
        self.open.keys().cloned().collect()
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.open.values().map(|document| document.path.clone()).collect()
    }

    /// The disk, under the open files' unsaved text.
    pub fn files(&self) -> Overlay<'_> {
        overlay(self.disk, &self.open)
    }

    /// `None` for a file that has no address.
    pub fn known<'s>(&self, source: &'s SourceFile) -> Option<Known<'s>> {
        let identity = self.disk.identity(&source.path);
        Some(match self.open.iter().find(|(_, document)| self.disk.identity(&document.path) == identity) {
            Some((uri, document)) => {
                Known { uri: uri.clone(), version: Some(document.version), positions: Positions::in_open(source) }
            }
            None => Known {
                uri: Url::from_file_path(identity).ok()?,
                version: None,
                positions: Positions::in_closed(source),
            },
        })
    }

    /// A sheet may be a part of a game, and name what the game declares. So it is read as a part of the
    /// first game that includes it, and alone only if there is none.
    pub fn game(&mut self, uri: &Url) -> Option<(Arc<Compiled>, FileId)> {
        let path = self.get(uri)?.path.clone();
        if Session::is_replay(&path) {
            return None;
        }
        let mut candidates = Vec::new();
        if path.file_name() != Some(GAME_SHEET.as_ref()) {
            candidates = self.includers_of(uri, &path);
            // An `include` may have been typed since those were found.
            candidates.extend(self.paths().into_iter().filter(|other| *other != path && !Session::is_replay(other)));
        }
        let identity = self.disk.identity(&path);
        candidates.push(path);
        for candidate in candidates {
            if let Some(game) = self.compiled(&candidate)
                && let Some(file) = game.sources.files.position(|file| self.disk.identity(&file.path) == identity)
            {
                return Some((game, file));
            }
        }
        None
    }

    fn includers_of(&mut self, uri: &Url, path: &Path) -> Vec<PathBuf> {
        let find = || {
            let mut games = Workspace::new(&overlay(self.disk, &self.open)).games_including(path);
            games.sort_by_key(|game| game.file_name() != Some(GAME_SHEET.as_ref()));
            games
        };
        self.includers.entry(uri.clone()).or_insert_with(find).clone()
    }

    pub fn compiled(&mut self, sheet: &Path) -> Option<Arc<Compiled>> {
        let identity = self.disk.identity(sheet);
        if let Some(game) = self.games.get(&identity) {
            return game.clone();
        }
        let compiler = self.compilers.entry(identity.clone()).or_default();
        let game = compiler.compile(sheet, &overlay(self.disk, &self.open)).ok().map(Arc::new);
        if game.is_none() {
            self.compilers.remove(&identity);
        }
        self.games.insert(identity, game.clone());
        game
    }
}

fn overlay<'a>(disk: &'a dyn Files, open: &'a BTreeMap<Url, Document>) -> Overlay<'a> {
    Overlay::new(disk, open.values().map(|document| (&*document.path, &*document.text)))
}
