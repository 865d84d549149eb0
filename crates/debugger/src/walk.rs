//! Running part of a frame while counting its steps.

use fastloop_program::ClauseId;
use fastloop_runtime::{Observer, Progress, World};

pub(crate) trait Visitor {
    /// Whether to stop before this step.
    fn before(&mut self, step: u64, clause: ClauseId, world: &mut World) -> bool;

    /// As [`Observer::after`].
    fn after(&mut self, _clause: ClauseId, _world: &mut World) {}
}

impl<F: FnMut(u64, ClauseId, &mut World) -> bool> Visitor for F {
    fn before(&mut self, step: u64, clause: ClauseId, world: &mut World) -> bool {
        self(step, clause, world)
    }
}

struct Counting<'a> {
    next: u64,
    visitor: &'a mut dyn Visitor,
}

impl Observer for Counting<'_> {
    #[inline]
    fn stops_before(&mut self, clause: ClauseId, world: &mut World) -> bool {
        self.next += 1;
        self.visitor.before(self.next - 1, clause, world)
    }

    #[inline]
    fn after(&mut self, clause: ClauseId, world: &mut World) {
        self.visitor.after(clause, world);
    }
}

/// `next` is the number of the next step to be announced. Gives the step that the world stops before,
/// or `None` if the frame ended or met a limit.
pub(crate) fn walk(world: &mut World, next: u64, visitor: &mut dyn Visitor) -> Option<u64> {
    let mut counting = Counting { next, visitor };
    (world.resume(&mut counting) == Ok(Progress::Stopped)).then(|| counting.next - 1)
}

pub(crate) fn walk_to(world: &mut World, next: u64, step: u64) -> Option<u64> {
    walk(world, next, &mut |at: u64, _: ClauseId, _: &mut World| at >= step)
}
