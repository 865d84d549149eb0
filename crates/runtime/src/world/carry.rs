//! Moving a running game into an edited program, by name.

use super::State;
use crate::{Fault, Game, Instance, Limit, Standstill, World};
use fastloop_program::{
    Column, ColumnIndex, IndexVec, LevelId, Object, ObjectId, Point, Type, Value, index_vec::Idx, name_key, register,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub(super) fn converted(value: Value, kind: Type) -> Option<Value> {
    match (value, kind) {
        (Value::Whole(whole), Type::Decimal) => Some(Value::Decimal(whole.into())),
        (Value::Decimal(decimal), Type::Whole) => Some(Value::Whole(decimal as i32)),
        (value, _) if value.kind() == kind => Some(value),
        _ => None,
    }
}

struct ByName<T>(FxHashMap<String, T>);

impl<T: Copy> ByName<T> {
    fn new<'a>(entries: impl Iterator<Item = (&'a String, T)>) -> Self {
        ByName(entries.map(|(name, value)| (name_key(name), value)).collect())
    }

    fn get(&self, name: &str) -> Option<T> {
        self.0.get(&name_key(name)).copied()
    }
}

fn ids_by_name<I: Idx, T>(all: &IndexVec<I, T>, name: impl Fn(&T) -> &String) -> ByName<I> {
    ByName::new(all.iter_enumerated().map(|(id, each)| (name(each), id)))
}

/// Each column of `old` with the one of `new` that means the same, but for the animation's.
fn matching_columns(old: &Object, new: &Object) -> Vec<(Column, Column)> {
    let mut pairs = Vec::new();
    for kind in Type::ALL {
        for index in 0..Column::BUILT_IN[kind] {
            let column = Column { kind, index: ColumnIndex::from_raw(index) };
            pairs.push((column, column));
        }
    }
    for (column, _) in new.abilities.columns() {
        let is_of_animation = column == Column::ANIMATION || column == Column::ANIMATION_TICKS;
        if !is_of_animation && old.abilities.columns().any(|(own, _)| own == column) {
            pairs.push((column, column));
        }
    }
    let old_values = ByName::new(old.values.iter().map(|(name, column)| (name, *column)));
    for (name, to) in &new.values {
        let Some(from) = old_values.get(name) else { continue };
        pairs.push((from, *to));
        if old.timers.contains(&from) && new.timers.contains(to) {
            pairs.push((from.ran_out(), to.ran_out()));
        }
    }
    pairs
}

impl World {
    /// Between frames only. A world of `game` with this one's level, globals, lists, groups and instances,
    /// wherever the names are the same. If the level is gone, the first one starts afresh.
    pub fn carried_over(&self, game: Arc<Game>) -> World {
        assert!(!self.is_mid_frame(), "only a world between two frames is carried over");
        // Every part is named, so that a new one cannot be forgotten.
        let State {
            scene,
            controls,
            groups: _,
            registers,
            lists: _,
            instances: _,
            collisions: _,
            marks: _,
            waits: _,
            timer_events: _,
            own_clocks: _,
            interlude: _,
            effects,
            decor: _,
        } = &self.state;
        let old = self.program();
        let new = game.program();
        let level = ids_by_name(&new.levels, |level| &level.name).get(&old.levels[scene.level].name);
        let mut world = World::new(game.clone(), level.unwrap_or(LevelId::FIRST), scene.random);
        world.set_work_limit(self.work_limit());
        world.state.scene.frames_run = scene.frames_run;
        world.state.controls.input = controls.input;
        world.state.scene.music.volume = scene.music.volume;
        world.state.effects = effects.carried_over(old, new);
        if let Some(sound) = scene.music.looping {
            world.state.scene.music.looping = new.sounds.position(|each| each.path == old.sounds[sound].path);
        }
        let old_globals = ByName::new(old.globals.iter().map(|global| (&global.name, global.register)));
        for global in &new.globals {
            if !global.is_constant
                && let Some(register) = old_globals.get(&global.name)
                && let Some(value) = converted(registers.get(register), global.register.kind)
            {
                world.set_register(global.register, &value);
            }
        }
        world.take_lists_from(self, &game);
        if level.is_some()
            && let Err(limit) = world.take_level_from(self, &game)
        {
            world.stop_at_fault(Fault { limit, clause: None });
        }
        world.meter.memory_bound = world.bytes();
        world
    }

    /// A grid that has changed its size keeps the cells that it still has.
    fn take_lists_from(&mut self, from: &World, game: &Game) {
        let old_lists = ids_by_name(&from.program().lists, |list| &list.name);
        for (id, list) in game.program().lists.iter_enumerated() {
            let Some(old) = old_lists.get(&list.name) else { continue };
            let items = from.list(old).iter().map(|item| converted(item.clone(), list.kind));
            let Some(items) = items.collect::<Option<Vec<_>>>() else { continue };
            match (from.program().lists[old].grid, list.grid) {
                (None, None) => *self.state.lists.items_mut(id) = items,
                (Some(old_size), Some(size)) => {
                    let rows = self.state.lists.items_mut(id).chunks_mut(size.width as usize);
                    let shared = size.width.min(old_size.width) as usize;
                    for (row, old_row) in rows.zip(items.chunks(old_size.width as usize)) {
                        row[..shared].clone_from_slice(&old_row[..shared]);
                    }
                }
                (None, Some(_)) | (Some(_), None) => {}
            }
        }
    }

    fn take_level_from(&mut self, from: &World, game: &Game) -> Result<(), Limit> {
        let old = from.program();
        let new = game.program();
        let old_groups = ids_by_name(&old.groups, |group| &group.name);
        for (id, group) in new.groups.iter_enumerated() {
            if let Some(before) = old_groups.get(&group.name) {
                self.switch_group(game, id, from.is_switched_on(before))?;
            }
        }
        // Conditions have no names, so what they remember moves only if there are as many as before.
        for (to, before) in [(&new.once_registers, &old.once_registers), (&new.streak_registers, &old.streak_registers)]
        {
            if to.len() == before.len() {
                for (&to, &before) in to.iter().zip(before) {
                    self.state.registers.wholes[to] = from.state.registers.wholes[before];
                }
            }
        }
        if new.marks == old.marks {
            self.state.marks.clone_from(&from.state.marks);
        }
        let new_objects = ids_by_name(&new.objects, |object| &object.name);
        for waiting in from.waiting() {
            self.state
                .waits
                .0
                .extend(waiting.carried_over(old, new, |object| new_objects.get(&old.objects[object].name)));
        }
        if (new.collision_memories, &new.own_collision_memories)
            == (old.collision_memories, &old.own_collision_memories)
        {
            self.state.collisions.clone_from(&from.state.collisions);
            self.state.own_clocks.clone_from(&from.state.own_clocks);
        }
        self.state.instances.start_level(new);
        let old_objects = ids_by_name(&old.objects, |object| &object.name);
        for (id, object) in new.objects.iter_enumerated() {
            if let Some(before) = old_objects.get(&object.name) {
                self.take_instances_from(from, game, before, id)?;
            }
        }
        self.find_owners_again(from, game);
        self.state.instances.last_id = from.state.instances.last_id;
        self.state.instances.back_depth = from.state.instances.back_depth;
        self.state.instances.front_depth = from.state.instances.front_depth;
        self.state.controls.ignored = from.state.controls.ignored;
        self.state.registers.wholes[register::FRAME] = from.frame();
        self.state.scene.view = from.whole_view();
        self.state.scene.ended = from.has_ended();
        self.state.timer_events.clone_from(&from.state.timer_events);
        self.state.decor = from.state.decor.carried_over(|object| new_objects.get(&old.objects[object].name));
        self.state.interlude.clone_from(&from.state.interlude);
        if let Some(Standstill::FadingOut { to, .. }) = &mut self.state.interlude.standstill {
            *to = ids_by_name(&new.levels, |level| &level.name).get(&old.levels[*to].name).unwrap_or(LevelId::FIRST);
        }
        Ok(())
    }

    /// An instance whose owner's object is gone lets go.
    fn find_owners_again(&mut self, from: &World, game: &Game) {
        let new_objects = ids_by_name(&game.program().objects, |object| &object.name);
        let owners: IndexVec<ObjectId, _> =
            from.program().objects.iter().map(|object| new_objects.get(&object.name)).collect();
        let new_points = ids_by_name(&game.program().points, |name| name);
        for &object in &game.attachable_objects {
            for instance in (0..self.table(object).rows()).map(|row| Instance { object, row }) {
                match owners[self.object_attached_to(instance)] {
                    Some(owner) if self.id_attached_to(instance) != 0 => {
                        self.set_whole(instance, Column::OWNER_OBJECT, owner.raw() as i32);
                        let name = self.point_attached_to(instance).map(|point| &from.program().points[point]);
                        self.set_point_attached_to(instance, name.and_then(|name| new_points.get(name)));
                    }
                    _ => self.detach(instance),
                }
            }
        }
    }

    fn take_instances_from(&mut self, from: &World, game: &Game, old: ObjectId, new: ObjectId) -> Result<(), Limit> {
        let object = &game.program().objects[new];
        let columns = matching_columns(&from.program().objects[old], object);
        let animations = ByName::new(object.appearance.animations.iter().zip(0..).map(|(each, at)| (&each.name, at)));
        for row in 0..from.table(old).rows() {
            let instance = self.create(game, new, Point::ZERO)?;
            for &(source, target) in &columns {
                if let Some(value) = converted(from.table(old).value(source, row), target.kind) {
                    self.state.instances.tables[new].set(target, instance.row, &value);
                }
            }
            let before = Instance { object: old, row };
            if let Some((animation, _)) = from.animation(before)
                && let Some(at) = animations.get(&animation.name)
            {
                let length = object.appearance.animations[at as usize].length();
                self.set_whole(instance, Column::ANIMATION, at);
                self.set_whole(
                    instance,
                    Column::ANIMATION_TICKS,
                    from.whole(before, Column::ANIMATION_TICKS).min(length),
                );
            }
        }
        Ok(())
    }
}
