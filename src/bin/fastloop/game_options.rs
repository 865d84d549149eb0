//! The arguments that say which game to run, and from where.

use fastloop_host::Disk;
use fastloop_session::{Options, Problem, Session};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct GameOptions {
    /// A .sheet, a .replay, or a folder that holds game.sheet
    pub game: PathBuf,
    /// Take the inputs from this replay
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Start in this level
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The seed of `random`
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    limit: WorkLimit,
}

#[derive(clap::Args)]
pub struct WorkLimit {
    /// How much work one frame may do, where a condition or an action costs about 1 [default: 200000000]
    #[arg(long, value_name = "N")]
    pub work_limit: Option<u64>,
}

impl GameOptions {
    pub fn options(&self) -> Options {
        Options {
            replay: self.replay.clone(),
            level: self.level.clone(),
            seed: self.seed,
            work_limit: self.limit.work_limit,
        }
    }

    pub fn open(&self) -> Result<Session, Problem> {
        crate::import::refuse_packed(&self.game)?;
        Session::open(&self.game, &self.options(), &Disk)
    }
}
