//! Running frames only for as long as the search may go on.

use crate::{Monitor, Reason};
use fastloop_host::Deadline;
use fastloop_runtime::{Input, Limit, Progress, Until, World};

/// A long frame is looked in on after this much work, which takes about a hundredth of a second.
const SLICE: u64 = 2_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Stop<'a> {
    pub monitor: &'a Monitor,
    pub deadline: Deadline<'a>,
}

impl Stop<'_> {
    pub fn check(self) -> Result<(), Reason> {
        if self.monitor.is_cancelled() {
            Err(Reason::Cancelled)
        } else if self.deadline.has_passed() {
            Err(Reason::Time)
        } else {
            Ok(())
        }
    }

    /// The outer error ends the search, and may leave the world within the frame. The inner one ends only this game.
    #[inline]
    pub fn run_frame(self, world: &mut World, input: Input) -> Result<Result<(), Limit>, Reason> {
        debug_assert!(!world.is_mid_frame(), "a world that was cut short is not run again");
        world.begin_unmarked_frame(input);
        loop {
            self.check()?;
            match world.resume(Until::work(SLICE)) {
                Ok(Progress::Finished) => return Ok(Ok(())),
                Ok(Progress::GaveWay) => {}
                Ok(Progress::Stopped) => unreachable!("an unmarked frame has no steps to stop at"),
                Err(fault) => return Ok(Err(fault.limit)),
            }
        }
    }
}
