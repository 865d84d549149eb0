//! Everything that is wrong with a sheet or a replay, all at once.

use crate::warnings;
use fastloop_compiler::{Compiled, compile};
use fastloop_host::{Files, ReadError, read_text};
use fastloop_program::limits::REPLAY_BYTES;
use fastloop_session::replay::Replay;
use fastloop_session::{Loaded, Session};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Sources, Span};
use std::path::Path;
use std::sync::Arc;

/// Errors and warnings, with the files that they point into.
pub struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
}

/// The compiler's errors and warnings with this crate's, in the order of the files and their lines.
pub fn diagnostics(compiled: &Compiled) -> Vec<Diagnostic> {
    let mut all = [&compiled.diagnostics[..], &warnings(compiled)].concat();
    all.sort_by_key(|diagnostic| diagnostic.span);
    all
}

/// For a sheet, its findings. For a replay, its game's if that can be read, and last its own.
pub fn check(path: &Path, files: &dyn Files) -> Result<Vec<Findings>, ReadError> {
    let of_game = |game: &Compiled| Findings { diagnostics: diagnostics(game), sources: game.sources.clone() };
    if !Session::is_replay(path) {
        return Ok(vec![of_game(&compile(path, files)?)]);
    }
    let replay = Replay::parse(path, read_text(files, path, REPLAY_BYTES)?);
    let game = game_of_replay(&replay, files).map(Arc::new);
    let mut diagnostics = match game.clone().map(Loaded::new) {
        Ok(Some(loaded)) => replay.errors(&loaded, true),
        unusable => replay.unreadable().iter().cloned().chain(unusable.err()).collect(),
    };
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    Ok(game.iter().map(|game| of_game(game)).chain([Findings { diagnostics, sources: replay.sources }]).collect())
}

/// The game that a replay plays, even if it has errors. The error points into the replay.
pub fn game_of_replay(replay: &Replay, files: &dyn Files) -> Result<Compiled, Diagnostic> {
    let (Some(path), Some(written)) = (replay.game_path(files), &replay.game) else {
        let error = Diagnostic::error(
            DiagnosticCode::MissingGame,
            Span::default(),
            "this replay does not say which game it plays",
        );
        return Err(error.help("Start it with a line such as: play \"game.sheet\""));
    };
    compile(&path, files).map_err(|error| {
        Diagnostic::error(DiagnosticCode::UnreadableFile, written.span, error.message).help(error.help)
    })
}
