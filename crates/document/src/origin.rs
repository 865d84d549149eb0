//! Where a game comes from.

use fastloop_host::InMemory;
use std::path::PathBuf;

/// Which game to open.
#[derive(Clone)]
pub enum Origin {
    /// A `.sheet`, or a folder that holds `game.sheet`.
    Disk(PathBuf),
    /// Saving it asks where to put the copy.
    BuiltIn { path: PathBuf, files: InMemory },
    /// An empty game with no file yet.
    New,
}

/// What the program carries inside it, for the gallery, the manual and the list of movements.
#[derive(Clone, Default)]
pub struct Library {
    pub files: InMemory,
    /// Each example's sheet within `files`, such as `examples/tutorial/game.sheet`.
    pub examples: Vec<PathBuf>,
    /// The same for each game that is meant to be built on.
    pub templates: Vec<PathBuf>,
    /// Its pages within `files`, in the order to list them.
    pub manual: Vec<PathBuf>,
    /// Each movement within `files`, such as `sheets/platformer.sheet`.
    pub movements: Vec<PathBuf>,
}
