//! Following a name out of its game: into the replays that play it, and the games that share its sheets.

use crate::Workspace;
use crate::names::{all_mentions, asset_paths};
use crate::nearby::Nearby;
use crate::replays::Test;
use fastloop_compiler::{Compiled, Symbol};
use fastloop_host::ReadError;
use fastloop_syntax::{FileId, Span};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::PathBuf;
use std::sync::Arc;

pub struct Reach {
    /// The game that was asked about comes first.
    pub games: Vec<Reached>,
    /// The replays in the game's folder that say no game, read as if they played this one.
    pub strays: Vec<Test>,
    /// The games and replays that were found, but could not be read.
    pub unread: Vec<ReadError>,
    /// The game's folder holds more than was searched.
    pub is_cut_short: bool,
}

pub struct Reached {
    pub game: Arc<Compiled>,
    /// What the name stands for in this game. Mostly one thing.
    pub symbols: Vec<Symbol>,
    /// The identity of each of its sheets.
    pub identities: Vec<PathBuf>,
    pub tests: Vec<Test>,
    mentions: Vec<(Span, Symbol)>,
}

/// Where the name starts, in each sheet that holds it.
type Places = FxHashMap<PathBuf, FxHashSet<u32>>;

impl Reach {
    pub fn of(workspace: &Workspace<'_>, game: &Arc<Compiled>, symbol: Symbol) -> Reach {
        let nearby = workspace.nearby(&game.sources.main().path);
        let own = Reached { symbols: vec![symbol], ..Reached::new(workspace, game.clone()) };
        let mut unread = Vec::new();
        let games = spread(workspace, &nearby, own, &mut unread);
        Reach::with_replays(workspace, &nearby, games, unread)
    }

    /// The game, and all others that hold that sheet of it. They have no symbols.
    pub fn of_sheet(workspace: &Workspace<'_>, game: &Arc<Compiled>, file: FileId) -> Reach {
        let nearby = workspace.nearby(&game.sources.main().path);
        let mut games = vec![Reached::new(workspace, game.clone())];
        let sheet = games[0].identities[file.index()].clone();
        let mut unread = Vec::new();
        let played_alone = nearby.is_played(&sheet).then(|| sheet.clone());
        for path in nearby.games_including(&sheet).into_iter().chain(played_alone) {
            if games.iter().all(|reached| reached.identities[0] != path) {
                match workspace.game(&path) {
                    Ok(game) => games.push(Reached::new(workspace, game)),
                    Err(error) => unread.push(error),
                }
            }
        }
        Reach::with_replays(workspace, &nearby, games, unread)
    }

    fn with_replays(
        workspace: &Workspace<'_>,
        nearby: &Nearby,
        mut games: Vec<Reached>,
        mut unread: Vec<ReadError>,
    ) -> Reach {
        let game = &games[0].game.clone();
        let mut strays = Vec::new();
        let folder = games[0].identities[0].with_file_name("");
        for (path, played) in &nearby.replays {
            let player = games.iter_mut().find(|reached| Some(&reached.identities[0]) == played.as_ref());
            let is_stray = played.is_none() && path.starts_with(&folder);
            if player.is_none() && !is_stray {
                continue;
            }
            match (workspace.replay_text(path), player) {
                (Ok(sources), Some(reached)) => reached.tests.push(Test::read(sources, &reached.game)),
                (Ok(sources), None) => strays.push(Test::read(sources, game)),
                (Err(error), _) => unread.push(error),
            }
        }
        Reach { games, strays, unread, is_cut_short: nearby.is_cut_short }
    }
}

/// A game that shares a line with the name may name it in another shared sheet, which leads on to a third game.
fn spread(workspace: &Workspace<'_>, nearby: &Nearby, own: Reached, unread: &mut Vec<ReadError>) -> Vec<Reached> {
    let mut tried = FxHashSet::from_iter([own.identities[0].clone()]);
    let mut games = vec![own];
    loop {
        let mut sheets = IndexSet::new();
        for reached in &games {
            for in_one_file in reached.spans().chunk_by(|a, b| a.file == b.file) {
                sheets.insert(reached.identities[in_one_file[0].file.index()].clone());
            }
        }
        for sheet in &sheets {
            let played_alone = nearby.is_played(sheet).then(|| sheet.clone());
            for path in nearby.games_including(sheet).into_iter().chain(played_alone) {
                if tried.insert(path.clone()) {
                    match workspace.game(&path) {
                        Ok(game) => games.push(Reached::new(workspace, game)),
                        Err(error) => unread.push(error),
                    }
                }
            }
        }
        if games.len() == 1 {
            return games;
        }
        let mut places = Places::default();
        for reached in &games {
            reached.add_places(&mut places);
        }
        let mut has_grown = false;
        for reached in &mut games {
            has_grown |= reached.adopt_symbols_at(&places);
        }
        if !has_grown {
            games.retain(|reached| !reached.symbols.is_empty());
            return games;
        }
    }
}

impl Reached {
    fn new(workspace: &Workspace<'_>, game: Arc<Compiled>) -> Reached {
        let identities = game.sources.files.iter().map(|file| workspace.files.identity(&file.path)).collect();
        Reached { mentions: all_mentions(&game), game, symbols: Vec::new(), identities, tests: Vec::new() }
    }

    /// Where the game's sheets name it, in order.
    pub fn spans(&self) -> Vec<Span> {
        self.spans_among(&self.mentions)
    }

    pub fn spans_among(&self, mentions: &[(Span, Symbol)]) -> Vec<Span> {
        let own = mentions.iter().filter(|(_, symbol)| self.symbols.contains(symbol));
        let mut spans = Vec::from_iter(own.map(|&(span, _)| span));
        spans.sort();
        spans.dedup();
        spans
    }

    fn add_places(&self, places: &mut Places) {
        let mut starts: IndexMap<FileId, Vec<u32>> = IndexMap::new();
        // A map's path stands for all that the map names, so it leads to no one thing.
        let paths = asset_paths(&self.game);
        for span in self.spans().into_iter().filter(|span| !paths.contains(span)) {
            starts.entry(span.file).or_default().push(span.start);
        }
        for (file, starts) in starts {
            places.entry(self.identities[file.index()].clone()).or_default().extend(starts);
        }
    }

    /// Gives whether any was new.
    fn adopt_symbols_at(&mut self, places: &Places) -> bool {
        let starts = Vec::from_iter(self.identities.iter().map(|identity| places.get(identity)));
        let known = self.symbols.len();
        for &(span, symbol) in &self.mentions {
            let is_shared = starts[span.file.index()].is_some_and(|starts| starts.contains(&span.start));
            if is_shared && !self.symbols.contains(&symbol) {
                self.symbols.push(symbol);
            }
        }
        self.symbols.len() > known
    }
}
