//! Watched values frame by frame, for plots and trails.

use crate::gauge::Gauge;
use crate::{Debugger, Moment, Watch};
use fastloop_host::Deadline;
use fastloop_program::Point;
use fastloop_runtime::World;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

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
    /// On its way from the last row's frame to the next.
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
        if frame <= self.end() {
            self.numbers.truncate(frame.saturating_sub(self.first) as usize * self.watches.len());
            self.world = None;
        }
    }

    /// Does at least one slice, and gives whether it now has all of `frames` that the run has.
    pub fn update(
        &mut self,
        debugger: &Debugger,
        watches: &[Watch],
        frames: RangeInclusive<u64>,
        deadline: Deadline<'_>,
    ) -> bool {
        let history = debugger.history();
        self.follow_edits(debugger, watches);
        self.start_at(history.first_frame().max(*frames.start()));
        let last = history.timeline().frames().min(*frames.end());
        while self.end() <= last && !watches.is_empty() {
            let goal = Moment::after(self.end());
            let world = self.world.get_or_insert_with(|| history.nearest(goal));
            history.set_out(world, goal);
            if history.approach(world, goal) {
                for gauge in &self.gauges {
                    let value =
                        if world.fault().is_none() { gauge.as_ref().and_then(|gauge| gauge.read(world)) } else { None };
                    self.numbers.push_back(value.and_then(|value| value.number()).unwrap_or(f64::NAN));
                }
            }
            if deadline.has_passed() {
                return self.end() > last;
            }
        }
        true
    }

    fn follow_edits(&mut self, debugger: &Debugger, watches: &[Watch]) {
        let earliest = match debugger.edits.get(self.revision..) {
            Some(edits) => edits.iter().copied().min(),
            None => Some(0),
        };
        if watches != self.watches || earliest == Some(0) {
            let gauges = watches.iter().map(|watch| Gauge::new(debugger.loaded(), watch).ok()).collect();
            *self = Samples { watches: watches.to_vec(), gauges, ..Samples::default() };
        }
        self.revision = debugger.revision();
        if let Some(frame) = earliest {
            self.keep_before(frame);
        }
    }

    fn start_at(&mut self, first: u64) {
        if (self.first..=self.end()).contains(&first) {
            self.numbers.drain(..(first - self.first) as usize * self.watches.len());
        } else {
            self.keep_before(0);
        }
        self.first = first;
    }

    /// One watch's number after each frame, leaving out those on which it had none.
    pub fn series(&self, watch: usize) -> impl Iterator<Item = (u64, f64)> {
        let numbers = self.numbers.iter().copied().skip(watch).step_by(self.watches.len().max(1));
        (self.first..).zip(numbers).filter(|(_, number)| !number.is_nan())
    }

    /// The first two watches as X and Y after each frame, as from [`Watch::position`].
    pub fn trail(&self) -> impl Iterator<Item = (u64, Point)> {
        self.series(0).zip(self.series(1)).map(|((frame, x), (_, y))| (frame, Point::new(x as i32, y as i32)))
    }
}
