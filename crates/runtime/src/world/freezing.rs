//! Frozen instances, and the `runs out` that is kept for them.

use crate::{Game, Instance, World};
use fastloop_program::{Ability, Column};

/// What [`Column::FROZEN`] holds.
const RUNNING: i32 = 0;
pub const FROZEN: i32 = 1;
const THAWED_THIS_FRAME: i32 = 2;

/// Beside a timer, the lowest bit says that it has run out. Then come a bit for each condition that has found so on
/// this frame, and one for each that did on an earlier one. Past so many conditions on one timer, some share their bits.
const LISTENERS: u32 = 15;
pub(crate) const RAN_OUT: i32 = 1;
const FOUND_NOW: i32 = ((1 << LISTENERS) - 1) << 1;
const FOUND_EARLIER: i32 = FOUND_NOW << LISTENERS;

impl World {
    #[inline]
    fn frost(&self, instance: Instance) -> i32 {
        let can_freeze = self.program().objects[instance.object].abilities.has(Ability::Freezing);
        if can_freeze { self.whole(instance, Column::FROZEN) } else { RUNNING }
    }

    #[inline]
    pub fn is_frozen(&self, instance: Instance) -> bool {
        self.frost(instance) == FROZEN
    }

    pub(crate) fn set_frozen(&mut self, instance: Instance, frozen: bool) {
        if frozen != self.is_frozen(instance) {
            self.set_whole(instance, Column::FROZEN, if frozen { FROZEN } else { THAWED_THIS_FRAME });
        }
    }

    /// Each condition finds it on just one frame, wherever among the events the instance is frozen and unfrozen.
    #[inline]
    pub(crate) fn finds_run_out(&mut self, instance: Instance, timer: Column, listener: Option<u32>) -> bool {
        let bits = self.whole(instance, timer.ran_out());
        if bits == 0 || self.is_frozen(instance) {
            return false;
        }
        let Some(listener) = listener else { return bits & FOUND_EARLIER == 0 };
        let found_now = 2 << (listener % LISTENERS);
        if bits & (found_now << LISTENERS) != 0 {
            return false;
        }
        self.set_whole(instance, timer.ran_out(), bits | found_now);
        true
    }

    /// What is left beside a timer as a frame ends. Only an instance that was frozen for some of it keeps anything.
    #[inline]
    pub(crate) fn run_out_kept(&self, instance: Instance, timer: Column) -> i32 {
        let bits = self.whole(instance, timer.ran_out());
        if bits == 0 || self.frost(instance) == RUNNING {
            return 0;
        }
        bits & !FOUND_NOW | (bits & FOUND_NOW) << LISTENERS
    }

    pub(crate) fn finish_thawing(&mut self, game: &Game) {
        for &object in &game.freezable_objects {
            for row in 0..self.table(object).rows() {
                let instance = Instance { object, row };
                if self.whole(instance, Column::FROZEN) == THAWED_THIS_FRAME {
                    self.set_whole(instance, Column::FROZEN, RUNNING);
                }
            }
        }
    }
}
