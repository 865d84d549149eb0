//! Being told when a game's files change, so that nothing has to poll.

use super::Project;
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Watcher {
    watcher: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
    stirred: Arc<AtomicBool>,
}

impl Watcher {
    pub fn new(wake: impl Fn() + Send + 'static) -> notify::Result<Watcher> {
        let stirred = Arc::new(AtomicBool::new(false));
        let flag = stirred.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                flag.store(true, Ordering::Relaxed);
                wake();
            }
        })?;
        Ok(Watcher { watcher, folders: BTreeSet::new(), stirred })
    }

    /// Watches folders and not files, since many editors save by replacing the file.
    pub fn follow(&mut self, project: &Project) {
        let paths = project.store.documents.iter().map(|document| &document.path).chain(&project.compiled.assets);
        let folders: BTreeSet<_> = paths
            .filter(|_| project.is_on_disk())
            .filter_map(|path| Some(path.canonicalize().as_ref().unwrap_or(path).parent()?.to_owned()))
            .collect();
        self.folders.difference(&folders).for_each(|folder| _ = self.watcher.unwatch(folder));
        folders.difference(&self.folders).for_each(|new| _ = self.watcher.watch(new, RecursiveMode::NonRecursive));
        self.folders = folders;
    }

    pub fn was_stirred(&self) -> bool {
        self.stirred.swap(false, Ordering::Relaxed)
    }
}
