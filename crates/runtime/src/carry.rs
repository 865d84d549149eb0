//! Moving a running game into an edited program, by name.

use crate::abilities::ran_out_column;
use crate::{Fault, Game, Instance, Limit, Music, World};
use fastloop_program::{Column, Object, Type, Value, name_key, register};
use std::sync::Arc;

fn converted(value: Value, kind: Type) -> Option<Value> {
    match (value, kind) {
        (Value::Whole(whole), Type::Decimal) => Some(Value::Decimal(whole.into())),
        (Value::Decimal(decimal), Type::Whole) => Some(Value::Whole(decimal as i32)),
        (value, _) => (value.kind() == kind).then_some(value),
    }
}

fn position<'a>(mut names: impl Iterator<Item = &'a String>, name: &str) -> Option<usize> {
    let key = name_key(name);
    names.position(|each| name_key(each) == key)
}

/// Each column of `old` with the one of `new` that means the same, but for the animation's.
fn matching_columns(old: &Object, new: &Object) -> Vec<(Column, Column)> {
    let common = [Type::Whole, Type::Decimal, Type::Text]
        .into_iter()
        .flat_map(|kind| (0..Column::BUILT_IN[kind as usize]).map(move |index| Column { kind, index }));
    let of_abilities = new.abilities.columns().map(|own| own.0).filter(|&column| {
        ![Column::ANIMATION, Column::ANIMATION_TICKS].contains(&column)
            && old.abilities.columns().any(|own| own.0 == column)
    });
    let mut columns: Vec<_> = common.chain(of_abilities).map(|column| (column, column)).collect();
    let is_timer = |object: &Object, column| object.timers.iter().any(|timer| timer.column == column);
    for &(ref name, to) in &new.values {
        let Some(at) = position(old.values.iter().map(|(name, _)| name), name) else { continue };
        let from = old.values[at].1;
        columns.push((from, to));
        if is_timer(old, from) && is_timer(new, to) {
            columns.push((ran_out_column(from), ran_out_column(to)));
        }
    }
    columns
}

impl World {
    /// Between frames only. A world of `game` with this one's level, globals, lists, groups and instances,
    /// wherever the names are the same. If the level is gone, the first one starts afresh.
    pub fn carried_over(&self, game: Arc<Game>) -> World {
        let (old, new) = (self.program(), game.program());
        let level = position(new.levels.iter().map(|level| &level.name), &old.levels[self.level() as usize].name);
        let mut world = World::new(game.clone(), level.unwrap_or(0) as u32, self.state.random);
        world.set_work_limit(self.work_limit());
        (world.state.frames_run, world.state.input) = (self.state.frames_run, self.state.input);
        for global in &new.globals {
            let before = position(old.globals.iter().map(|global| &global.name), &global.name);
            let value = before.and_then(|at| converted(self.register(old.globals[at].register), global.register.kind));
            value.into_iter().for_each(|value| world.set_register(global.register, &value));
        }
        world.take_lists_from(self);
        let music = self.music();
        let path = music.looping.map(|sound| &old.sounds[sound as usize].path);
        let looping = new.sounds.iter().position(|sound| Some(&sound.path) == path);
        world.set_music(Music { looping: looping.map(|at| at as u32), ..music });
        if level.is_some() {
            world.state.fault = world.take_level_from(self, &game).err().map(|limit| Fault { limit, clause: None });
        }
        world
    }

    /// A grid that has changed its size keeps the cells that it still has.
    fn take_lists_from(&mut self, from: &World) {
        let (old, game) = (&from.program().lists, self.game.clone());
        for (list, items) in game.program().lists.iter().zip(&mut self.state.lists) {
            let Some(at) = position(old.iter().map(|list| &list.name), &list.name) else { continue };
            let before = from.list(at as u32).iter().map(|item| converted(item.clone(), list.kind));
            match (old[at].grid, list.grid, before.collect::<Option<Vec<_>>>()) {
                (None, None, Some(before)) => *items = before.into(),
                (Some((old_width, _)), Some((width, _)), Some(before)) => {
                    let rows = Arc::make_mut(items).chunks_mut(width as usize).zip(before.chunks(old_width as usize));
                    rows.flat_map(|(row, old_row)| row.iter_mut().zip(old_row))
                        .for_each(|(cell, old)| cell.clone_from(old));
                }
                _ => {}
            }
        }
    }

    fn take_animation_from(&mut self, from: &World, old: Instance, new: Instance) {
        let Some((animation, _)) = from.animation(old) else { return };
        let animations = &self.program().objects[new.object as usize].appearance.animations;
        if let Some(at) = position(animations.iter().map(|each| &each.name), &animation.name) {
            let ticks = from.whole(old, Column::ANIMATION_TICKS).min(animations[at].length());
            *self.whole_mut(new, Column::ANIMATION) = at as i32;
            *self.whole_mut(new, Column::ANIMATION_TICKS) = ticks;
        }
    }

    fn take_level_from(&mut self, from: &World, game: &Game) -> Result<(), Limit> {
        let (old, new) = (from.program(), game.program());
        for (group, id) in new.groups.iter().zip(0..) {
            if let Some(at) = position(old.groups.iter().map(|group| &group.name), &group.name) {
                self.switch_group(game, id, from.is_switched_on(at as u32))?;
            }
        }
        // Conditions have no names, so what they remember moves only if there are as many as before.
        for (to, before) in [(&new.once_registers, &old.once_registers), (&new.streak_registers, &old.streak_registers)]
        {
            for (&to, &before) in to.iter().zip(before).filter(|_| to.len() == before.len()) {
                self.wholes[to as usize] = from.wholes[before as usize];
            }
        }
        if new.collision_memories == old.collision_memories {
            self.state.collisions.clone_from(&from.state.collisions);
        }
        self.tables.iter_mut().for_each(|table| table.clear());
        self.state.living = 0;
        for (object, id) in new.objects.iter().zip(0..) {
            let Some(before) = position(old.objects.iter().map(|object| &object.name), &object.name) else { continue };
            let (columns, table) = (matching_columns(&old.objects[before], object), from.table(before as u32));
            for old_row in 0..table.rows() {
                let Instance { row, .. } = self.create(game, id, (0, 0))?;
                for &(source, target) in &columns {
                    if let Some(value) = converted(table.value(source, old_row), target.kind) {
                        self.tables[id as usize].set(target, row, &value);
                    }
                }
                self.take_animation_from(
                    from,
                    Instance { object: before as u32, row: old_row },
                    Instance { object: id, row },
                );
            }
        }
        if let Some((to, before)) = new.ignored_register.zip(old.ignored_register) {
            self.wholes[to as usize] = from.wholes[before as usize];
        }
        self.wholes[register::FRAME as usize] = from.frame();
        let state = &from.state;
        (self.state.view, self.state.last_id, self.state.depths) = (state.view, state.last_id, state.depths);
        self.state.ended = state.ended;
        Ok(())
    }
}
