//! Looking back through a run for the last time that something happened, a slice at a time.

use crate::history::History;
use crate::{Debugger, Moment};
use fastloop_runtime::World;
use std::task::Poll;
use std::time::{Duration, Instant};

pub(crate) trait Finder<T>: Send {
    /// Runs the next frame of `world`, and gives the last find in it that lies before `limit`.
    fn scan_frame(&mut self, history: &History, world: &mut World, limit: Moment) -> Option<T>;

    /// Fills in the find that turned out to be the last.
    fn complete(&mut self, _debugger: &mut Debugger, found: Option<T>) -> Option<T> {
        found
    }
}

/// Drop it to cancel. Each stretch between two snapshots is run forward, the latest stretch first.
pub struct Search<T> {
    finder: Box<dyn Finder<T>>,
    limit: Moment,
    revision: usize,
    /// The last frame that is still to be scanned.
    last_frame: u64,
    /// Part way through a stretch, and the frame that the stretch follows.
    stretch: Option<(World, u64)>,
    found: Option<T>,
}

impl<T> Search<T> {
    pub(crate) fn new(debugger: &Debugger, limit: Moment, finder: impl Finder<T> + 'static) -> Search<T> {
        let (finder, revision) = (Box::new(finder), debugger.revision());
        Search { finder, limit, revision, last_frame: limit.frame, stretch: None, found: None }
    }

    /// How far back it has looked.
    pub fn frame(&self) -> u64 {
        self.last_frame
    }

    /// Searches for about that long. It ends with nothing if the run has been changed meanwhile.
    pub fn work(&mut self, debugger: &mut Debugger, budget: Duration) -> Poll<Option<T>> {
        let started = Instant::now();
        loop {
            let poll = self.scan(debugger);
            if poll.is_ready() || started.elapsed() >= budget {
                return poll;
            }
        }
    }

    pub fn finish(mut self, debugger: &mut Debugger) -> Option<T> {
        loop {
            if let Poll::Ready(found) = self.scan(debugger) {
                return found;
            }
        }
    }

    fn scan(&mut self, debugger: &mut Debugger) -> Poll<Option<T>> {
        if debugger.revision() != self.revision {
            return Poll::Ready(None);
        }
        let history = &debugger.history;
        if self.stretch.is_none() && (self.found.is_some() || self.last_frame <= history.first_frame()) {
            return Poll::Ready(self.finder.complete(debugger, self.found.take()));
        }
        let (world, start) = self.stretch.get_or_insert_with(|| {
            // Most searches end in the very frame that they start from.
            let is_first = self.last_frame == self.limit.frame;
            let before = self.last_frame - 1;
            let world = if is_first { history.world_after(before, None) } else { history.restore(before) };
            let start = world.frames_run().min(before);
            (world, start)
        });
        if let Some(found) = self.finder.scan_frame(history, world, self.limit) {
            self.found = Some(found);
        }
        if world.frames_run() >= self.last_frame || world.fault().is_some() {
            self.last_frame = *start;
            self.stretch = None;
        }
        Poll::Pending
    }
}
