//! The level, its clock and its view, and picking among its instances.

use super::Call;
use crate::arithmetic::random_below;
use crate::collision::BackdropTest;
use crate::world::{Change, PAIR_BYTES, Pair};
use crate::{Instance, Limit};
use fastloop_program::{
    Ability, Column, Level, MemoryId, Point, Rect, SubjectId, Terrain, TextRegister, WholeRegister,
};

impl<'a> Call<'a> {
    pub(super) fn level(&self) -> &'a Level {
        &self.game.program().levels[self.world.level()]
    }

    pub(super) fn after_this_level(&self) -> Change {
        let next = self.world.level() + 1;
        if next < self.game.program().levels.len_idx() { Change::Level(next) } else { Change::EndGame }
    }

    pub(super) fn milliseconds(&self, frame: i64) -> i64 {
        frame.max(0) * 1000 / i64::from(self.game.program().rate)
    }

    pub(super) fn has_period_passed(&self, period: i32) -> bool {
        let frame = i64::from(self.world.frame());
        let period = i64::from(period);
        period != 0 && self.milliseconds(frame) / period > self.milliseconds(frame - 1) / period
    }

    /// The index register of the loop that a text names.
    pub(super) fn loop_counter(&mut self, name: TextRegister) -> Result<Option<WholeRegister>, Limit> {
        let id = self.world.loop_named(self.game, name)?;
        Ok(id.map(|id| self.game.program().loops[id].index_register))
    }

    pub(super) fn pointer_in_level(&self) -> Point {
        self.world.whole_view().to_level(self.world.input().pointer)
    }

    /// A name that no level has does nothing.
    pub(super) fn go_to_level_named(&mut self, name: TextRegister) -> Result<(), Limit> {
        self.world.meter.charge(self.text(name).len())?;
        if let Some(&level) = self.game.levels_by_name.get(&fastloop_program::name_key(self.text(name))) {
            self.world.state.scene.change = Some(Change::Level(level));
        }
        Ok(())
    }

    /// What a property always is, if the instance has no column for it.
    pub(super) fn unheld_property(&self, subject: SubjectId, column: Column) -> Option<i32> {
        let Some(object) = self.game.program().objects.get(self.instance(subject).object) else { return Some(0) };
        let ability = Ability::of(column)?;
        if object.abilities.has(ability) {
            return None;
        }
        ability.columns().iter().find(|(own, _)| *own == column).map(|&(_, start)| start)
    }

    pub(super) fn pick_all(&mut self, subject: SubjectId) -> Result<bool, Limit> {
        if subject == self.game.program().own_subject() {
            return Ok(self.world.only_selected(self.game, subject).is_some());
        }
        for &object in self.game.members(subject) {
            self.world.select_living(object)?;
        }
        Ok(self.world.selected_count(self.game, subject) > 0)
    }

    pub(super) fn pick_at_random(&mut self, subject: SubjectId) -> Result<bool, Limit> {
        let world = &mut *self.world;
        let mut living = std::mem::take(&mut world.scratch.machine.instances);
        living.clear();
        let ordering = world.list_selected(self.game, subject, usize::MAX, &mut living);
        world.meter.charge(living.len() + ordering)?;
        living.retain(|&instance| world.is_living(instance));
        let picked = living.get(random_below(&mut world.state.scene.random, living.len() as i32) as usize).copied();
        world.scratch.machine.instances = living;
        if let Some(picked) = picked {
            world.selections.select_only(self.game.members(subject), picked);
        }
        Ok(picked.is_some())
    }

    pub(super) fn is_outside_level(&mut self, instance: Instance) -> bool {
        !self.world.measure(self.game, instance).meets(Rect::new(Point::ZERO, self.level().size))
    }

    pub(super) fn is_under_pointer(&mut self, instance: Instance) -> Result<bool, Limit> {
        let is_fixed = self.game.silhouettes[instance.object].fixed_to_screen;
        let pointer = if is_fixed { self.world.input().pointer } else { self.pointer_in_level() };
        self.world.is_under(self.game, instance, pointer)
    }

    pub(super) fn is_next_to_backdrop(&mut self, instance: Instance, terrain: Terrain) -> Result<bool, Limit> {
        for offset in fastloop_program::NEIGHBOURING {
            if self.world.is_on_backdrop(self.game, instance, offset, BackdropTest::overlapping(terrain))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn collides_with_backdrop(
        &mut self,
        instance: Instance,
        terrain: Terrain,
        memory: MemoryId,
    ) -> Result<bool, Limit> {
        let world = &mut *self.world;
        if !world.is_on_backdrop(self.game, instance, Point::ZERO, BackdropTest::overlapping(terrain))? {
            return Ok(false);
        }
        let known = world.state.collisions.known(memory);
        let pair = Pair::with_backdrops(world.id(instance), world.owner_of_collisions(self.game, memory));
        let is_new = world.state.collisions.note(memory, pair) >= known;
        world.meter.spend(1);
        world.scratch.hindrances.was_touching |= !is_new;
        if is_new {
            world.reserve(PAIR_BYTES)?;
        }
        Ok(is_new)
    }
}
