//! Choosing and reading an instance's animation.

use super::Call;
use crate::{Instance, Limit};
use fastloop_program::{Animation, AnimationNameId, Column, SubjectId, TextRegister, write_name_key};

impl<'a> Call<'a> {
    /// With the index of the cel that shows.
    pub(super) fn animation(&self, subject: SubjectId) -> Option<(&'a Animation, usize)> {
        self.world.animation_in(self.game, self.instance(subject))
    }

    /// `None` if the named animation is not the present one.
    pub(super) fn has_finished(&self, subject: SubjectId, name: AnimationNameId) -> Option<bool> {
        let (animation, _) = self.animation(subject)?;
        if animation.name_id != name {
            return None;
        }
        Some(self.world.whole(self.instance(subject), Column::ANIMATION_TICKS) >= animation.length())
    }

    /// A member of a family may have no animation of that name.
    pub(super) fn play_animation(&mut self, instance: Instance, name: AnimationNameId) {
        if let Some(&place) = self.game.animations.get(&(instance.object, name))
            && self.world.whole(instance, Column::ANIMATION) != place
        {
            self.world.set_whole(instance, Column::ANIMATION, place);
            self.world.set_whole(instance, Column::ANIMATION_TICKS, 0);
        }
    }

    pub(super) fn play_animation_named(&mut self, instance: Instance, name: TextRegister) -> Result<(), Limit> {
        let world = &mut *self.world;
        let name = &world.state.registers.texts[name];
        world.meter.charge(if name.is_ascii() { name.len() / 2 } else { name.len() * 3 })?;
        write_name_key(name, &mut world.scratch.machine.name_key);
        if let Some(&name) = self.game.animations_by_name.get(&world.scratch.machine.name_key) {
            self.play_animation(instance, name);
        }
        Ok(())
    }

    /// `number` counts from 1.
    pub(super) fn show_cel(&mut self, subject: SubjectId, number: i32) {
        let Some((animation, _)) = self.animation(subject) else { return };
        let passed = number.clamp(1, animation.cels.len() as i32) as usize - 1;
        let ticks = animation.ends[..passed].last().copied().unwrap_or(0);
        self.world.set_whole(self.instance(subject), Column::ANIMATION_TICKS, ticks);
    }
}
