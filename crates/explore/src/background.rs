//! Watching and cancelling a search from another thread.

use crate::{Exploration, Progress, Report};
use fastloop_host::Host;
use fastloop_program::Point;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

#[derive(Default)]
pub struct Monitor {
    cancelled: AtomicBool,
    progress: Mutex<Progress>,
    places: Mutex<Vec<Point>>,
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

    /// Each top left corner that an instance of the followed object has had in the level where the
    /// search began, once, in the order reached, leaving out the first `known`.
    pub fn places(&self, known: usize) -> Vec<Point> {
        lock(&self.places).get(known..).unwrap_or_default().to_vec()
    }

    pub(crate) fn publish(&self, progress: Progress, places: &mut Vec<Point>) {
        *lock(&self.progress) = progress;
        lock(&self.places).append(places);
    }
}

/// A search in the background. Dropping it cancels the search.
pub struct Running {
    pub exploration: Arc<Exploration>,
    pub monitor: Arc<Monitor>,
    report: Arc<OnceLock<Report>>,
}

impl Exploration {
    pub fn spawn(self, host: Arc<dyn Host>) -> Running {
        let exploration = Arc::new(self);
        let monitor = Arc::new(Monitor::default());
        let report = Arc::new(OnceLock::new());
        let running = Running { exploration: exploration.clone(), monitor: monitor.clone(), report: report.clone() };
        host.clone().spawn(Box::new(move || {
            report.set(exploration.run(&*host, &monitor)).expect("a search reports once");
        }));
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
