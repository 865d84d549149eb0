//! Watching and cancelling a search from another thread, or doing it a slice at a time where there is none.

use crate::search::Search;
use crate::{Exploration, Progress, Report};
use fastloop_host::{Deadline, Host};
use fastloop_program::Point;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::task::{Context, Poll, Waker};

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
    /// What is left of a search that has no thread.
    rest: Option<Pin<Box<dyn Future<Output = Report>>>>,
}

impl Exploration {
    pub fn spawn(self, host: Arc<dyn Host>) -> Running {
        let exploration = Arc::new(self);
        let monitor = Arc::new(Monitor::default());
        let report = Arc::new(OnceLock::new());
        let running =
            Running { exploration: exploration.clone(), monitor: monitor.clone(), report: report.clone(), rest: None };
        host.clone().spawn(Box::new(move || {
            report.set(exploration.run(&*host, &monitor)).expect("a search reports once");
        }));
        running
    }

    /// For a host with one worker and no threads. It goes on only in [`Running::work`].
    pub fn in_slices(self, host: Arc<dyn Host>) -> Running {
        let (exploration, monitor) = (Arc::new(self), Arc::new(Monitor::default()));
        let (asked, watcher) = (exploration.clone(), monitor.clone());
        let search = async move { Search::new(&asked, &*host, &watcher).run().await };
        Running { exploration, monitor, report: Arc::default(), rest: Some(Box::pin(search)) }
    }
}

/// Ends a slice. A search waits for nothing, so it needs no waker.
pub(crate) async fn give_way() {
    let mut has_waited = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending })
        .await
}

pub(crate) fn slice(search: Pin<&mut (impl Future<Output = Report> + ?Sized)>) -> Option<Report> {
    match search.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(report) => Some(report),
        Poll::Pending => None,
    }
}

impl Running {
    /// Does at least one slice of a search that has no thread.
    pub fn work(&mut self, deadline: Deadline<'_>) {
        while let Some(rest) = &mut self.rest {
            if let Some(report) = slice(rest.as_mut()) {
                self.report.set(report).expect("a search reports once");
                self.rest = None;
            } else if deadline.has_passed() {
                return;
            }
        }
    }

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
