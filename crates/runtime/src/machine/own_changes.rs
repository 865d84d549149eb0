//! What instances do by themselves from frame to frame: animate, count down, fly and follow their owners.

use super::watch::Audience;
use crate::world::RAN_OUT;
use crate::{Game, Instance, Notice, OwnChange, Phase, World};
use fastloop_program::{Ability, Column, ObjectId, TICKS_PER_FRAME, Value};

impl World {
    fn instances_of(&self, object: ObjectId) -> impl Iterator<Item = Instance> + use<> {
        debug_assert_eq!(self.table(object).destroyed, 0, "none is destroyed at either end of a frame");
        (0..self.table(object).rows()).map(move |row| Instance { object, row })
    }

    #[inline]
    fn report(
        &mut self,
        audience: &mut Audience<'_>,
        phase: Phase,
        instance: Instance,
        column: Column,
        [old, new]: [i32; 2],
    ) {
        if audience.watch.wants_own_changes && old != new {
            let change = OwnChange { phase, instance, column, old: Value::Whole(old), new: Value::Whole(new) };
            audience.listener.notice(Notice::OwnChange(change), self);
        }
    }

    /// At the start of a frame, so that an animation's first cel is drawn for its full time.
    pub(super) fn advance_animations(&mut self, game: &Game, audience: &mut Audience<'_>) {
        for &object in &game.animated_objects {
            let animations = &game.program().objects[object].appearance.animations;
            for instance in self.instances_of(object) {
                if self.is_frozen(instance) {
                    continue;
                }
                let animation = &animations[self.whole(instance, Column::ANIMATION) as usize];
                let step =
                    (self.decimal(instance, Column::ANIMATION_SPEED) * f64::from(TICKS_PER_FRAME)).round() as i32;
                let old = i64::from(self.whole(instance, Column::ANIMATION_TICKS));
                let later = old + i64::from(step);
                let length = i64::from(animation.length());
                let new = if animation.looping { later.rem_euclid(length) } else { later.clamp(0, length) };
                self.set_whole(instance, Column::ANIMATION_TICKS, new as i32);
                if audience.watch.wants_own_changes {
                    let cels = [old, new].map(|ticks| animation.cel_at(ticks) as i32 + 1);
                    self.report(audience, Phase::Animations, instance, Column::ANIMATION_TICKS, cels);
                }
            }
        }
        audience.listener.notice(Notice::Done(Phase::Animations), self);
    }

    pub(super) fn advance_timers(&mut self, game: &Game, audience: &mut Audience<'_>) {
        if game.timed_objects.is_empty() {
            return;
        }
        for &object in &game.timed_objects {
            let declared = &game.program().objects[object];
            for &timer in &declared.timers {
                if !audience.watch.wants_own_changes && !declared.abilities.has(Ability::Freezing) {
                    self.state.instances.tables[object].count_down(timer);
                    continue;
                }
                for instance in self.instances_of(object) {
                    let old = self.whole(instance, timer);
                    let new = if old > 0 && !self.is_frozen(instance) { old - 1 } else { old };
                    self.set_whole(instance, timer, new);
                    let ran_out = if (old, new) == (1, 0) { RAN_OUT } else { self.run_out_kept(instance, timer) };
                    self.set_whole(instance, timer.ran_out(), ran_out);
                    self.report(audience, Phase::Timers, instance, timer, [old, new]);
                }
            }
        }
        audience.listener.notice(Notice::Done(Phase::Timers), self);
    }

    pub(super) fn advance_launches(&mut self, game: &Game, audience: &mut Audience<'_>) {
        if game.moving_objects.is_empty() {
            return;
        }
        for &object in &game.moving_objects {
            for instance in self.instances_of(object) {
                let speed = self.decimal(instance, Column::LAUNCH_SPEED);
                if speed == 0.0 || self.is_frozen(instance) {
                    continue;
                }
                let old = self.position(instance);
                self.move_forward(instance, speed);
                let new = self.position(instance);
                self.report(audience, Phase::Launches, instance, Column::X, [old.x, new.x]);
                self.report(audience, Phase::Launches, instance, Column::Y, [old.y, new.y]);
            }
        }
        audience.listener.notice(Notice::Done(Phase::Launches), self);
    }

    /// While the destroyed owners are still in their tables.
    pub(super) fn destroy_followers(&mut self, game: &Game, audience: &mut Audience<'_>) {
        if game.attachable_objects.is_empty() || self.state.instances.tables.iter().all(|table| table.destroyed == 0) {
            return;
        }
        let mut followers = std::mem::take(&mut self.scratch.followers);
        self.list_followers(game, &mut followers);
        for &(instance, owner) in &followers.in_order {
            if self.is_living(instance) && !self.is_living(owner) {
                self.state.instances.destroy(instance);
                self.report(audience, Phase::LostOwners, instance, Column::DESTROYED, [0, 1]);
            }
        }
        self.scratch.followers = followers;
        audience.listener.notice(Notice::Done(Phase::LostOwners), self);
    }

    /// After the launches, so that what follows a shot is never a frame behind it.
    pub(super) fn move_followers(&mut self, game: &Game, audience: &mut Audience<'_>) {
        if game.attachable_objects.is_empty() {
            return;
        }
        let mut followers = std::mem::take(&mut self.scratch.followers);
        self.list_followers(game, &mut followers);
        for &(instance, owner) in &followers.in_order {
            let old = self.position(instance);
            let new = self.place_by_owner(instance, owner);
            for (column, values) in [(Column::X, [old.x, new.x]), (Column::Y, [old.y, new.y])] {
                self.set_whole(instance, column, values[1]);
                self.report(audience, Phase::Attachments, instance, column, values);
            }
        }
        self.scratch.followers = followers;
        audience.listener.notice(Notice::Done(Phase::Attachments), self);
    }
}
