//! The questions that take more files than one game's own.

use crate::nearby::Nearby;
use crate::{Analysis, Rename, Use, format, rename, uses};
use fastloop_compiler::{Compiled, Symbol, compile};
use fastloop_host::{Files, ReadError, read_text};
use fastloop_program::PhraseId;
use fastloop_program::limits::REPLAY_BYTES;
use fastloop_session::replay::Replay;
use fastloop_session::{Loaded, Problem, Session};
use fastloop_syntax::{Diagnostic, Sources};
use rustc_hash::FxHashMap;
use std::cell::{Ref, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Errors and warnings, with the files that they point into.
pub struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
}

/// The files around a game. It remembers what it has found, so make a new one once they have changed.
pub struct Workspace<'a> {
    pub(crate) files: &'a dyn Files,
    /// Emptied by the first search.
    also_searched: RefCell<Vec<PathBuf>>,
    /// The games that other files have needed, by their paths as given, which messages repeat.
    games: RefCell<FxHashMap<PathBuf, Arc<Compiled>>>,
    nearby: RefCell<Nearby>,
}

impl<'a> Workspace<'a> {
    pub fn new(files: &'a dyn Files) -> Workspace<'a> {
        Workspace { files, also_searched: RefCell::default(), games: RefCell::default(), nearby: RefCell::default() }
    }

    /// Looks for replays and games in these files and folders too, and not only near the game.
    pub fn also_searching(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Workspace<'a> {
        self.also_searched.get_mut().extend(paths);
        self
    }

    /// Spares compiling the games that the caller has compiled from these files already.
    pub fn knowing(mut self, games: impl IntoIterator<Item = Arc<Compiled>>) -> Workspace<'a> {
        self.games.get_mut().extend(games.into_iter().map(|game| (game.sources.main().path.clone(), game)));
        self
    }

    /// For a sheet, its findings. For a replay, its game's if that can be read, and last its own.
    pub fn check(&self, path: &Path) -> Result<Vec<Findings>, Problem> {
        let of_game =
            |game: &Compiled| Findings { diagnostics: Analysis::of(game).diagnostics(), sources: game.sources.clone() };
        if !Session::is_replay(path) {
            return Ok(vec![of_game(&compile(path, self.files)?)]);
        }
        let replay = Replay::read(path, self.files)?;
        let mut all = Vec::new();
        let mut diagnostics = replay.unreadable().to_vec();
        match self.game_of(&replay) {
            Ok(game) => {
                all.push(of_game(&game));
                if let Some(loaded) = Loaded::new(game) {
                    diagnostics = replay.errors(&loaded, true);
                }
            }
            Err(error) => diagnostics.push(error),
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        all.push(Findings { diagnostics, sources: replay.sources });
        Ok(all)
    }

    /// The new text of a sheet or a replay, or `None` if that is the same as the old.
    pub fn format(&self, path: &Path) -> Result<Option<String>, Problem> {
        format::file(self, path)
    }

    /// The edits that give `symbol` another name in the game, its replays and the games that share its sheets.
    /// `new_name` may be typed with or without its quotes or backticks.
    pub fn rename(&self, game: &Arc<Compiled>, symbol: Symbol, new_name: &str) -> Result<Rename, Problem> {
        rename::plan(self, game, symbol, new_name)
    }

    /// The same for a sheet's own phrase and its uses. If `heading` has other slots, the uses are left, with a caution.
    pub fn reword(&self, game: &Arc<Compiled>, phrase: PhraseId, heading: &str) -> Result<Rename, Problem> {
        rename::reword(self, game, phrase, heading)
    }

    /// Each line that names `symbol`: in the game first, then in its replays and in the games that share its sheets.
    pub fn uses(&self, game: &Arc<Compiled>, symbol: Symbol) -> Vec<Use> {
        uses::find(self, game, symbol)
    }

    /// The games nearby that include this sheet, the nearest first.
    pub fn games_including(&self, sheet: &Path) -> Vec<PathBuf> {
        self.nearby(sheet).games_including(&self.files.identity(sheet))
    }

    pub(crate) fn nearby(&self, file: &Path) -> Ref<'_, Nearby> {
        let file = self.files.identity(file);
        let mut nearby = self.nearby.borrow_mut();
        nearby.search_around(file.parent().unwrap_or(&file), self.files);
        for path in self.also_searched.take() {
            nearby.search_in(&path, self.files);
        }
        drop(nearby);
        self.nearby.borrow()
    }

    pub(crate) fn game(&self, path: &Path) -> Result<Arc<Compiled>, ReadError> {
        if let Some(game) = self.games.borrow().get(path) {
            return Ok(game.clone());
        }
        let game = Arc::new(compile(path, self.files)?);
        self.games.borrow_mut().insert(path.to_owned(), game.clone());
        Ok(game)
    }

    /// The game that a replay plays, even if it has errors. The error points into the replay.
    pub(crate) fn game_of(&self, replay: &Replay) -> Result<Arc<Compiled>, Diagnostic> {
        replay.find_game(self.files, |path| self.game(path))
    }

    pub(crate) fn replay_text(&self, path: &Path) -> Result<Sources, ReadError> {
        let mut sources = Sources::default();
        sources.add(path, read_text(self.files, path, REPLAY_BYTES)?);
        Ok(sources)
    }
}
