//! Moving by a frame, an event or a clause, either way.

use crate::walk::walk;
use crate::{Debugger, Moment};
use fastloop_program::ClauseId;
use fastloop_runtime::{Input, World};

/// How far to go. Each also stops between two frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Frame,
    /// To the first condition of an event, also inside loops and calls.
    Event,
    /// To a condition or an action, also inside loops and calls.
    Clause,
    /// The same, passing over any loop or call that starts on the way.
    Over,
    /// Out of the present loop or call.
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

impl Debugger {
    /// Follows the timeline. A step past its end adds a frame with `latched` as its input.
    pub fn step(&mut self, step: Step, direction: Direction, latched: Input) {
        self.finish_work();
        let (now, depth, clauses) = (self.moment(), self.world.call_depth(), self.clauses.clone());
        let stops = |clause: ClauseId, world: &World| match step {
            Step::Frame => false,
            Step::Event => clauses.starts_event(clause),
            Step::Clause => true,
            Step::Over => world.call_depth() <= depth,
            Step::Out => world.call_depth() < depth,
        };
        if direction == Direction::Forward {
            if let Some(next) = self.enter_frame(latched) {
                let mut visitor = |_: u64, clause: ClauseId, world: &mut World| stops(clause, world);
                let stopped = walk(&mut self.world, next, &mut visitor);
                self.arrive(stopped);
            }
            return;
        }
        let mut target = Moment::after(now.frame.saturating_sub(1));
        if step == Step::Clause && now.is_mid_frame() && now.step > 0 {
            target = Moment { step: now.step - 1, ..now };
        } else if step != Step::Frame
            && let Some(mut world) = self.rerun(now.frame)
        {
            walk(&mut world, 0, &mut |at: u64, clause: ClauseId, world: &mut World| {
                if at < now.step && stops(clause, world) {
                    target = Moment { step: at, ..now };
                }
                at >= now.step
            });
        }
        self.go_to(target);
    }

    /// Begins a frame if none is under way, and gives the number of the next step to be announced.
    /// `None` if a fault has stopped the game.
    pub(crate) fn enter_frame(&mut self, latched: Input) -> Option<u64> {
        if self.moment().is_mid_frame() {
            return Some(self.step + 1);
        }
        if self.world.fault().is_some() {
            return None;
        }
        if !self.is_in_the_past() {
            self.history.timeline.push(latched);
        }
        self.history.begin_frame(&mut self.world);
        Some(0)
    }

    /// Drops the frames after the present one, so that a new future can be played.
    pub fn forget_future(&mut self) {
        self.finish_work();
        if self.is_in_the_past() {
            let frame = self.world.frames_run();
            self.history.timeline.truncate(frame);
            self.invalidate(frame + 1);
        }
    }
}
