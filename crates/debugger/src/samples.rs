//! Watched values frame by frame, for plots and trails.

use crate::watch::Gauge;
use crate::{Debugger, Watch};
use fastloop_runtime::World;
use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// Keep one for each plot or trail, and update it before drawing. It works out only what is new, and
/// notices edits by itself. Make a new one for another [`Debugger`].
#[derive(Clone, Default)]
pub struct Samples {
    watches: Vec<Watch>,
    gauges: Vec<Option<Gauge>>,
    /// The frame of the first row.
    first: u64,
    /// A row for each frame, with a number for each watch: NaN where there is none.
    numbers: VecDeque<f64>,
    /// After the last row's frame.
    world: Option<World>,
    revision: usize,
}

impl Samples {
    pub fn watches(&self) -> &[Watch] {
        &self.watches
    }

    fn end(&self) -> u64 {
        self.first + (self.numbers.len() / self.watches.len().max(1)) as u64
    }

    fn keep_before(&mut self, frame: u64) {
        if frame < self.end() {
            self.numbers.truncate(frame.saturating_sub(self.first) as usize * self.watches.len());
            self.world = None;
        }
    }

    /// Works for about that long, and gives whether it now has all of `frames` that the run has.
    pub fn update(
        &mut self,
        debugger: &Debugger,
        watches: &[Watch],
        frames: RangeInclusive<u64>,
        budget: Duration,
    ) -> bool {
        let (started, history) = (Instant::now(), &debugger.history);
        let (first, last) = (history.first_frame().max(*frames.start()), history.timeline.frames().min(*frames.end()));
        let edited = history.edits.get(self.revision..).map_or(Some(0), |edits| edits.iter().copied().min());
        if watches != self.watches || edited == Some(0) {
            let gauges = watches.iter().map(|watch| Gauge::new(&history.loaded, watch).ok()).collect();
            *self = Samples { watches: watches.to_vec(), gauges, ..Samples::default() };
        }
        self.revision = history.edits.len();
        edited.into_iter().for_each(|frame| self.keep_before(frame));
        if !(self.first..self.end()).contains(&first) {
            self.keep_before(0);
            self.first = first;
        }
        self.numbers.drain(..(first - self.first) as usize * watches.len());
        self.first = first;
        while self.end() <= last && !watches.is_empty() {
            let mut world = history.world_after(self.end(), self.world.take());
            let has_failed = world.fault().is_some();
            let number = |gauge: &Option<Gauge>| gauge.as_ref().filter(|_| !has_failed)?.read(&mut world)?.number();
            self.numbers.extend(self.gauges.iter().map(number).map(|number| number.unwrap_or(f64::NAN)));
            self.world = Some(world);
            if started.elapsed() >= budget {
                return self.end() > last;
            }
        }
        true
    }

    /// One watch's number after each frame, leaving out those on which it had none.
    pub fn series(&self, watch: usize) -> impl Iterator<Item = (u64, f64)> {
        let numbers = self.numbers.iter().copied().skip(watch).step_by(self.watches.len().max(1));
        (self.first..).zip(numbers).filter(|(_, number)| !number.is_nan())
    }

    /// The first two watches as X and Y after each frame, as from [`Watch::position`].
    pub fn trail(&self) -> impl Iterator<Item = (u64, (i32, i32))> {
        self.series(0).zip(self.series(1)).map(|((frame, x), (_, y))| (frame, (x as i32, y as i32)))
    }
}
