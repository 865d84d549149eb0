//! Running frames only for as long as the search may go on.

use crate::{Monitor, Reason};
use fastloop_host::Deadline;
use fastloop_runtime::{Input, Limit, Progress, Until, World};

/// A long frame is looked in on after this much work, which takes about a hundredth of a second.
const SLICE: u64 = 2_000_000;
/// No game that plays at full speed does so much in a frame.
pub(crate) const FIRST_PATIENCE: u64 = 2 * SLICE;

#[derive(Clone, Copy)]
pub(crate) struct Stop<'a> {
    pub monitor: &'a Monitor,
    pub deadline: Deadline<'a>,
    /// A frame that does more work than this is given up.
    pub patience: u64,
    /// From then on, patience grows no more, and a frame that is given up is taken to be another such.
    pub has_met_endless_frame: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ran {
    Whole,
    Past(Limit),
    /// The world may be left within the frame.
    GivenUp,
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

    /// An error ends the search, and may leave the world within the frame.
    #[inline]
    pub fn run_frame(self, world: &mut World, input: Input) -> Result<Ran, Reason> {
        debug_assert!(!world.is_mid_frame(), "a world that was cut short is not run again");
        world.begin_unmarked_frame(input);
        loop {
            self.check()?;
            match world.resume(Until::work(SLICE)) {
                // This goes by the work alone, so that it does not matter where the slices end.
                _ if world.work_done() > self.patience => return Ok(Ran::GivenUp),
                Ok(Progress::Finished) => return Ok(Ran::Whole),
                Ok(Progress::GaveWay) => {}
                Ok(Progress::Stopped) => unreachable!("an unmarked frame has no steps to stop at"),
                Err(fault) => return Ok(Ran::Past(fault.limit)),
            }
        }
    }
}
