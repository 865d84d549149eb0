//! A host with as many workers as a test asks for.

use fastloop_host::{Browse, Desktop, Files, Folder, Hold, Host, Job, Task};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The [`Desktop`], however many cores it has.
pub struct Staffed(pub usize);

impl Host for Staffed {
    fn workers(&self) -> usize {
        self.0
    }

    fn files(&self) -> &dyn Files {
        Desktop.files()
    }

    fn now(&self) -> Duration {
        Desktop.now()
    }

    fn spawn(&self, job: Job) {
        Desktop.spawn(job);
    }

    fn run_together<'a>(&self, jobs: Vec<Box<dyn FnOnce() + Send + 'a>>) {
        Desktop.run_together(jobs);
    }

    fn folder(&self, folder: Folder) -> Option<PathBuf> {
        Desktop.folder(folder)
    }

    fn claim(&self, path: &Path) -> io::Result<Hold> {
        Desktop.claim(path)
    }

    fn watch(&self, folders: &[PathBuf], stir: Box<dyn Fn() + Send>) -> io::Result<Hold> {
        Desktop.watch(folders, stir)
    }

    fn browse(&self, browse: Browse) -> Task<Option<PathBuf>> {
        Desktop.browse(browse)
    }
}
