//! Moving a running game into an edited program, by name.

use crate::{Fault, Game, Instance, Limit, World};
use fastloop_program::{Column, Type, Value, name_key, register};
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

impl World {
    /// Between frames only. A world of `game` with this one's level, globals, groups and instances,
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
        if level.is_some() {
            world.state.fault = world.take_level_from(self, &game).err().map(|limit| Fault { limit, clause: None });
        }
        world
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
            let values = &old.objects[before].values;
            let named = object.values.iter().filter_map(|(name, column)| {
                Some((values[position(values.iter().map(|(name, _)| name), name)?].1, *column))
            });
            let built_in = [Type::Whole, Type::Decimal, Type::Text].into_iter().flat_map(|kind| {
                (0..Column::BUILT_IN[kind as usize]).map(move |index| (Column { kind, index }, Column { kind, index }))
            });
            let (columns, table): (Vec<_>, _) = (built_in.chain(named).collect(), from.table(before as u32));
            for old_row in 0..table.rows() {
                let Instance { row, .. } = self.create(game, id, (0, 0))?;
                for &(source, target) in &columns {
                    if let Some(value) = converted(table.value(source, old_row), target.kind) {
                        self.tables[id as usize].set(target, row, &value);
                    }
                }
            }
        }
        self.wholes[register::FRAME as usize] = from.frame();
        let state = &from.state;
        (self.state.view, self.state.last_id, self.state.depths) = (state.view, state.last_id, state.depths);
        self.state.ended = state.ended;
        Ok(())
    }
}
