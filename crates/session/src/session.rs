//! Opening what a command calls GAME: a sheet, a replay, or a folder that holds `game.sheet`.

use crate::replay::{Playback, Replay};
use crate::{Loaded, Problem};
use fastloop_host::Files;
use fastloop_program::LevelId;
use fastloop_runtime::World;
use std::path::{Path, PathBuf};

/// What overrides the game's and the replay's own choices.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub replay: Option<PathBuf>,
    pub level: Option<String>,
    pub seed: Option<u64>,
    pub work_limit: Option<u64>,
}

/// A game with where it starts, and perhaps its inputs.
#[derive(Clone)]
pub struct Session {
    pub loaded: Loaded,
    pub level: LevelId,
    pub seed: u64,
    /// Empty if there is none.
    pub replay: Replay,
    pub has_replay: bool,
    pub work_limit: Option<u64>,
}

impl Session {
    pub fn is_replay(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("replay"))
    }

    /// The sheet that `path` means, if it is not a replay.
    pub fn sheet_path(path: &Path, files: &dyn Files) -> PathBuf {
        if files.is_folder(path) { path.join("game.sheet") } else { path.to_owned() }
    }

    pub fn open(path: &Path, options: &Options, files: &dyn Files) -> Result<Session, Problem> {
        let own = Session::is_replay(path).then(|| Replay::read(path, files)).transpose()?;
        let loaded = match &own {
            Some(replay) => replay.open_game(files)?,
            None => Loaded::open(&Session::sheet_path(path, files), files)?,
        };
        let replay = options.replay.as_ref().map(|path| Replay::read(path, files)).transpose()?.or(own);
        let has_replay = replay.is_some();
        let replay = replay.unwrap_or_default();
        if let Some(problem) = Problem::all(replay.errors(&loaded, options.level.is_none()), &replay.sources) {
            return Err(problem);
        }
        let level = options.level.as_deref().or(replay.level.as_ref().map(|name| name.text.as_str()));
        let level = level
            .map_or(Ok(LevelId::FIRST), |name| loaded.level(name))
            .map_err(|(message, help)| Problem::new(fastloop_syntax::DiagnosticCode::UnknownName, message, help))?;
        Ok(Session {
            level,
            seed: options.seed.unwrap_or(replay.seed),
            loaded,
            replay,
            has_replay,
            work_limit: options.work_limit,
        })
    }

    /// The world before the first frame.
    pub fn start(&self) -> World {
        let mut world = World::new(self.loaded.game.clone(), self.level, self.seed);
        if let Some(limit) = self.work_limit {
            world.set_work_limit(limit);
        }
        world
    }

    /// With `checking` off, `expect` and `never` lines are passed over.
    pub fn playback(&self, checking: bool) -> Playback<'_> {
        Playback::new(&self.replay, &self.loaded, checking)
    }

    /// Runs the whole replay, and stops at its first failure.
    pub fn test(&self) -> Result<World, Problem> {
        let mut world = self.start();
        let mut playback = self.playback(true);
        let failed = |failure| Problem::at(failure, &self.replay.sources);
        while let Some(input) = playback.next_checked_input(&mut world).map_err(failed)? {
            world.run_frame(input).map_err(|fault| self.loaded.problem(fault, &world))?;
        }
        Ok(world)
    }
}
