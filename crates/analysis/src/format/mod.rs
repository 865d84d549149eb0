//! Rewriting layout and spelling. Comments, meaning and lines that cannot be read stay as they are.

mod declarations;
mod expressions;
mod page;
mod phrases;
mod replay;
mod sheet;

use crate::Workspace;
use crate::words::lacks_a_sheet;
use expressions::Speller;
use fastloop_compiler::{Compiled, Symbols, compile};
use fastloop_host::InMemory;
use fastloop_program::limits::{REPLAY_BYTES, SHEET_BYTES};
use fastloop_session::replay::Replay;
use fastloop_session::{Problem, Session};
use fastloop_syntax::DiagnosticCode;
use std::path::Path;
use std::sync::Arc;

const GAME_SHEET: &str = "game.sheet";

/// Formats a text that is a whole game by itself.
pub fn format_sheet(text: &str) -> String {
    let files = InMemory::default().with(GAME_SHEET, text);
    match file(&Workspace::new(&files), Path::new(GAME_SHEET)) {
        Ok(Some(formatted)) => formatted,
        Ok(None) | Err(_) => text.to_owned(),
    }
}

pub fn file(workspace: &Workspace<'_>, path: &Path) -> Result<Option<String>, Problem> {
    let (sources, new, limit) = if Session::is_replay(path) {
        let replay = Replay::read(path, workspace.files)?;
        let game = workspace.game_of(&replay).ok();
        let no_names = Symbols::default();
        let games = || all_known(Vec::from_iter(game.clone()));
        let speller = Speller::new(game.as_ref().map_or(&no_names, |game| &game.symbols), &games);
        let new = replay::format(&replay.sources.main().text, &speller);
        (replay.sources, new, REPLAY_BYTES)
    } else {
        let alone = Arc::new(compile(path, workspace.files)?);
        let games = || games_that_run(workspace, &alone);
        let new = sheet::format(&alone, &Speller::new(&alone.symbols, &games));
        (alone.sources.clone(), new, SHEET_BYTES)
    };
    if new.len() as u64 > limit {
        let message = format!("once formatted, {} would be past the limit of {} MiB", path.display(), limit >> 20);
        return Err(Problem::new(DiagnosticCode::PastLimit, message, "Split it first."));
    }
    Ok(if new == sources.main().text { None } else { Some(new) })
}

/// Every game that a sheet is run in. Empty if they are not known.
fn games_that_run(workspace: &Workspace<'_>, alone: &Arc<Compiled>) -> Vec<Arc<Compiled>> {
    let path = &alone.sources.main().path;
    let includers = workspace.games_including(path);
    let Ok(mut games) = includers.iter().map(|game| workspace.game(game)).collect::<Result<Vec<_>, _>>() else {
        return Vec::new();
    };
    // Any other sheet is a part of some game, which may lie too far off to be found.
    let is_a_game = path.file_name() == Some(GAME_SHEET.as_ref())
        || !alone.symbols.levels.is_empty()
        || workspace.nearby(path).is_played(&workspace.files.identity(path));
    if is_a_game {
        games.push(alone.clone());
    }
    all_known(games)
}

fn all_known(games: Vec<Arc<Compiled>>) -> Vec<Arc<Compiled>> {
    if games.iter().any(|game| lacks_a_sheet(game)) { Vec::new() } else { games }
}

/// A bare name with single spaces between its words.
fn single_spaced(words: &str) -> String {
    Vec::from_iter(words.split_whitespace()).join(" ")
}
