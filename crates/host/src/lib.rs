//! Internal to fastloop: what the other crates need of the place where they run.
//!
//! Storage, time and background work all go through the [`Host`], so that no other library touches a disk, a
//! clock or a thread. This crate knows nothing of the language.

mod deadline;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod disk;
mod files;
mod in_memory;
mod memory;
mod paths;
mod task;
mod text;

pub use deadline::Deadline;
#[cfg(not(target_family = "wasm"))]
pub use desktop::Desktop;
pub use disk::{Disk, write_atomically};
pub use files::{Entry, Files, Stamp};
pub use in_memory::InMemory;
pub use memory::Memory;
pub use paths::{folder_of, path_from, relative_to};
pub use task::Task;
pub use text::{ReadError, read_text};

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub type Job = Box<dyn FnOnce() + Send>;

/// Keeps a claim or a watch going until it is dropped.
pub type Hold = Box<dyn Any + Send>;

pub trait Host: Send + Sync {
    fn files(&self) -> &dyn Files;

    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// Runs the job without holding up the caller.
    fn spawn(&self, job: Job);

    /// Runs the jobs, side by side if it can, and returns when all are done.
    fn run_together<'a>(&self, jobs: Vec<Box<dyn FnOnce() + Send + 'a>>);

    /// How many jobs are worth running side by side. At least 1.
    fn workers(&self) -> usize;

    /// `None` if the user has no such folder. It may not have been made yet.
    fn folder(&self, folder: Folder) -> Option<PathBuf>;

    /// Makes the file if need be, and keeps others from claiming it for as long as this program lives and holds
    /// the claim. Fails with [`io::ErrorKind::WouldBlock`] if another has it.
    fn claim(&self, path: &Path) -> io::Result<Hold>;

    /// Calls `stir`, from any thread, when one of these folders or anything directly in one changes.
    /// A folder that is deleted and made again is no longer watched.
    fn watch(&self, folders: &[PathBuf], stir: Box<dyn Fn() + Send>) -> io::Result<Hold>;

    /// Lets the user point at a file in the system's own dialog. The outcome is `None` if they do not.
    fn browse(&self, browse: Browse) -> Task<Option<PathBuf>>;

    /// Opens a file in another program, such as "Tiled". A host need not be able to.
    fn hand_over(&self, _program: &str, _file: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// In the system's file manager. A host need not be able to.
    fn show_folder(&self, _folder: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    Home,
    Settings,
    /// Saved values and the web player.
    Data,
    Drafts,
}

/// What the system's file dialog is to ask for.
#[derive(Clone, Debug, PartialEq)]
pub struct Browse {
    pub wanted: Wanted,
    /// The dialog opens as near to this as it can.
    pub near: PathBuf,
    pub extensions: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    File,
    NewFile,
    Folder,
}
