//! Internal to fastloop: what the other crates need of the place where they run.
//!
//! Storage, time and background work all go through the [`Host`], so that no other library touches a disk, a
//! clock or a thread. This crate knows nothing of the language.

mod deadline;
mod desktop;
mod files;

pub use deadline::Deadline;
pub use desktop::Desktop;
pub use files::{Disk, Files, InMemory, ReadError, read_text, relative_to, write_atomically};

use std::time::Duration;

pub type Job = Box<dyn FnOnce() + Send>;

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
}
