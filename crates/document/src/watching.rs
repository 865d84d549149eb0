//! Being told when a game's files change, so that nothing has to poll.

use crate::Project;
use fastloop_host::Hold;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Watcher {
    wake: Arc<dyn Fn() + Send + Sync>,
    is_stirred: Arc<AtomicBool>,
    folders: Vec<PathBuf>,
    watch: Option<Hold>,
}

impl Watcher {
    /// `wake` is called from any thread.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Watcher {
        Watcher { wake: Arc::new(wake), is_stirred: Arc::default(), folders: Vec::new(), watch: None }
    }

    /// Call when the game may have come to use other files.
    pub fn follow(&mut self, project: &Project) -> io::Result<()> {
        if project.folders() == self.folders {
            return Ok(());
        }
        // A file may have changed between being read and being watched.
        self.is_stirred.store(true, Ordering::Relaxed);
        (self.wake)();
        self.watch(project)
    }

    /// Whether anything may have changed since this was last asked.
    pub fn was_stirred(&mut self, project: &Project) -> io::Result<bool> {
        if !self.is_stirred.swap(false, Ordering::Relaxed) {
            return Ok(false);
        }
        // A folder that was deleted and made again has the same path, but is no longer watched.
        self.watch(project)?;
        Ok(true)
    }

    /// Watches folders and not files, since many editors save by replacing the file.
    fn watch(&mut self, project: &Project) -> io::Result<()> {
        loop {
            let is_stirred = self.is_stirred.clone();
            let wake = self.wake.clone();
            let stir = move || {
                is_stirred.store(true, Ordering::Relaxed);
                wake();
            };
            self.folders = project.folders();
            let watch = project.host().watch(&self.folders, Box::new(stir));
            // Otherwise a folder came or went meanwhile.
            if project.folders() == self.folders {
                self.watch = Some(watch?);
                return Ok(());
            }
        }
    }
}
