//! Which game the editor starts with.

use super::errands;
use crate::arriving;
use crate::settings::Settings;
use fastloop_document::{Library, Origin, Project};
use fastloop_host::Host;
use fastloop_session::{Problem, Session};
use std::path::PathBuf;
use std::sync::Arc;

pub enum Start {
    /// A sheet, a replay, or a folder that holds `game.sheet`.
    Disk(PathBuf),
    /// A sheet in the library.
    Example(PathBuf),
    /// An empty game with no file yet.
    New,
    /// The game that was last open, or else this example with a welcome.
    LastOr(PathBuf),
}

pub struct Started {
    pub project: Project,
    pub replay: Option<PathBuf>,
    pub is_first: bool,
}

impl Start {
    pub(super) fn open(self, host: &Arc<dyn Host>, library: &Library, settings: &Settings) -> Result<Started, Problem> {
        let example = |path| Origin::BuiltIn { path, files: library.files.clone() };
        let mut replay = None;
        let is_first = matches!(self, Start::LastOr(_));
        let origin = match self {
            Start::Disk(path) if Session::is_replay(&path) => {
                Origin::Disk(errands::game_of(replay.insert(path), host.files())?)
            }
            Start::Disk(path) => arriving::origin_of(&path, host.files())?,
            Start::Example(path) => example(path),
            Start::New => Origin::New,
            Start::LastOr(first) => {
                let last = settings.last_example.clone().map(example);
                let last = last.or(settings.recent.first().cloned().map(Origin::Disk));
                if let Some(Ok(project)) = last.map(|last| Project::open(host.clone(), last)) {
                    return Ok(Started { project, replay, is_first: false });
                }
                example(first)
            }
        };
        Ok(Started { project: Project::open(host.clone(), origin)?, replay, is_first })
    }
}
