//! Watching and cancelling a search from another thread.

use crate::{Exploration, Progress, Report};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

#[derive(Default)]
pub struct Monitor {
    cancelled: AtomicBool,
    progress: Mutex<Progress>,
    places: Mutex<Vec<(i32, i32)>>,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Monitor {
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub fn progress(&self) -> Progress {
        *lock(&self.progress)
    }

    /// Each top left corner that the followed object's first instance has had in the level where the
    /// search began, once, in the order reached, leaving out the first `known`.
    pub fn places(&self, known: usize) -> Vec<(i32, i32)> {
        lock(&self.places).get(known..).unwrap_or_default().to_vec()
    }

    pub(crate) fn publish(&self, progress: Progress, places: &mut Vec<(i32, i32)>) {
        *lock(&self.progress) = progress;
        lock(&self.places).append(places);
    }
}

/// A search on its own thread. Dropping it cancels the search.
pub struct Running {
    pub exploration: Arc<Exploration>,
    pub monitor: Arc<Monitor>,
    report: Arc<OnceLock<Report>>,
}

impl Exploration {
    pub fn spawn(self) -> Running {
        let running = Running { exploration: self.into(), monitor: Arc::default(), report: Arc::default() };
        let (exploration, monitor, report) =
            (running.exploration.clone(), running.monitor.clone(), running.report.clone());
        std::thread::spawn(move || _ = report.set(exploration.run(&monitor)));
        running
    }
}

impl Running {
    /// `None` while it runs.
    pub fn report(&self) -> Option<&Report> {
        self.report.get()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
