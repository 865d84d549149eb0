//! Comparing the oracle with the machine's world.

use super::Oracle;
use super::instance::id_of;
use super::pixels::Bounds;
use crate::same;
use fastloop_program::Column;
use fastloop_runtime::{Instance, View, World};
use std::collections::BTreeSet;

impl Oracle<'_> {
    /// Between frames. Gives the first difference.
    pub fn check(&self, world: &World) -> Result<(), String> {
        same("what the frame asked for", &self.outputs[..], world.outputs())?;
        for ((name, id), global) in self.compiled.symbols.globals.iter().zip(&self.program.globals) {
            same(&name.text, &self.variables[&id], &world.register(global.register))?;
        }
        for (id, list) in self.program.lists.iter_enumerated() {
            same(&list.name, &self.lists[id][..], world.list(id))?;
        }
        for (id, group) in self.program.groups.iter_enumerated() {
            same(&group.name, self.level.switches[id], world.is_switched_on(id))?;
        }
        same("the level", self.level.id, world.level())?;
        let waits = world.waiting().map(|waiting| (self.program.waits[waiting.wait].clause, waiting.frames_left));
        same("what is waiting", self.waits(), waits.collect())?;
        same("the frame", (self.frames_run, self.level.frame), (world.frames_run(), world.frame()))?;
        same("the end of the game", self.ended, world.has_ended())?;
        let view =
            View { corner: self.level.view.into(), zoom: self.level.zoom, offset: self.level.view_offset.into() };
        same("the view", view, world.whole_view())?;
        same("the music", (self.music, self.music_volume), (world.music().looping, world.music().volume.into()))?;
        same("the standstill", self.level.standstill, world.standstill())?;
        same("the background", self.level.background, world.background())?;
        same("whether the pointer is hidden", self.level.is_pointer_hidden, world.is_pointer_hidden())?;
        same("what is pasted", self.level.pasted.clone(), world.pasted().map(|pasted| pasted.object).collect())?;
        let ours = BTreeSet::from_iter(self.playing().map(|started| (started.sound, started.channel)));
        let theirs = world.effects().iter().map(|effect| (effect.sound, effect.channel.map(i32::from)));
        same("what is playing", ours, theirs.collect())?;

        let mut theirs: Vec<_> = world.instances().collect();
        theirs.sort_by_key(|&instance| world.whole(instance, Column::DEPTH));
        let ids: Vec<_> = theirs.iter().map(|&instance| world.whole(instance, Column::ID)).collect();
        let mut ours = self.level.drawing_order.clone();
        ours.retain(|&at| !self.instance(at).destroyed);
        same("the ids from back to front", ours.iter().map(|&at| id_of(at)).collect(), ids)?;
        for (at, instance) in ours.into_iter().zip(theirs) {
            self.check_instance(at, world, instance).map_err(|fault| format!("for id {}, {fault}", id_of(at)))?;
        }
        Ok(())
    }

    fn check_instance(&self, at: usize, world: &World, theirs: Instance) -> Result<(), String> {
        let ours = self.instance(at);
        same("the object", ours.object, theirs.object)?;
        same("whether it is frozen", ours.frozen, world.is_frozen(theirs))?;
        let owner = world.attached_to(theirs).map(|owner| world.id(owner));
        same("its owner", self.owner_of(at).map(id_of), owner)?;
        for (key, column) in self.columns(ours.object) {
            same(self.name_of(key), &ours.cells[&key], &world.table(theirs.object).value(column, theirs.row))?;
        }
        let showing = world.animation(theirs).map(|(animation, frame)| (&animation.name, frame as i32 + 1));
        same(
            "the animation",
            self.animation(at).map(|animation| (&animation.name, self.animation_frame(at))),
            showing,
        )?;
        let rect = world.bounds(theirs);
        let bounds =
            Bounds { left: rect.left, top: rect.top, right: rect.right() as i32, bottom: rect.bottom() as i32 };
        same("the box", self.mask(at).bounds, bounds)
    }
}
