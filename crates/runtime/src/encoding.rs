//! A world between two frames as a few canonical bytes, for a search to store and compare.
//!
//! What no code can read is left out, so worlds that differ only in that get the same bytes.

use crate::World;
use crate::world::State;
use fastloop_program::{Clock, Column, Controls, MaskMode, Program, Senses, Type, Value, register};

impl World {
    /// Appends bytes that two worlds share only if no later frame, and no code with these senses run
    /// after one, can tell them apart. A test of the controls held on the frame just run can: make
    /// that before comparing bytes.
    pub fn encode(&self, senses: &Senses, out: &mut Vec<u8>) {
        // Every field is named, so that a new one cannot be forgotten.
        let State {
            frames_run: _,
            held_before: _,
            depths: _,
            active: _,
            change: _,
            fault: _,
            level,
            input,
            view,
            random,
            last_id,
            switches,
            collisions,
            lists,
            ended,
            living,
        } = &self.state;
        let (program, frame) = (self.program(), self.frame());
        let mut out = Writer { out, zeros: 0 };
        out.number(u64::from(*level) * 2 + u64::from(*ended));
        out.whole(match senses.clock {
            Clock::Exact => frame,
            // The first frame of a level is always told apart, by its `start of level` events.
            Clock::Period(period) if frame > 0 => ((frame as u64 - 1) % period) as i32 + 1,
            _ => frame.min(1),
        });
        (input.held & senses.control_edges).words().into_iter().for_each(|word| out.number(word));
        out.number(if senses.randomness { *random } else { 0 });
        let view = if senses.view || senses.pointer { *view } else { (0, 0) };
        [view.0, view.1, if senses.ids { *last_id } else { 0 }].into_iter().for_each(|whole| out.whole(whole));
        switches.iter().for_each(|&on| out.number((!on).into()));
        program.once_registers.iter().for_each(|&at| out.whole(self.wholes[at as usize] - 1));
        program.streak_registers.iter().for_each(|&at| out.number((self.wholes[at as usize] > frame).into()));
        for register in program.globals.iter().map(|global| global.register) {
            match register.kind {
                Type::Whole => out.whole(self.wholes[register.index as usize]),
                Type::Decimal => out.decimal(self.decimals[register.index as usize]),
                Type::Text => out.text(&self.texts[register.index as usize]),
            }
        }
        own_registers(program).for_each(|at| out.whole(self.wholes[at as usize]));
        for items in lists {
            out.number(items.len() as u64);
            items.iter().for_each(|item| out.value(item));
        }

        let objects = || self.tables.iter().zip(&program.objects);
        let mut ids: Vec<i32> = Vec::new();
        if *last_id as usize != *living {
            ids.extend(objects().flat_map(|(table, _)| table.whole_column(Column::ID)));
            ids.sort_unstable();
        }
        // `None` for an instance that is gone. The id 0 stands for the backdrops.
        let canonical = |id: i32| match id == 0 || *last_id as usize == *living {
            true => Some(id),
            false => ids.binary_search(&id).ok().map(|rank| if senses.ids { id } else { rank as i32 + 1 }),
        };
        let mut previous = [0i32; 3];
        for (table, object) in objects() {
            out.whole(table.rows as i32 - 1);
            let is_only_for_show = !senses.animations
                && !object.appearance.animations.is_empty()
                && object.appearance.mask != MaskMode::FollowsPicture;
            for row in 0..table.rows {
                for (column, &start) in
                    (0..).zip(&object.start_wholes).filter(|(column, _)| *column != Column::DEPTH.index)
                {
                    let value = table.wholes[table.cell(column, row)];
                    let value = match (Column { index: column, ..Column::ID }) {
                        Column::ID => canonical(value).unwrap_or(0),
                        Column::ANIMATION | Column::ANIMATION_TICKS if is_only_for_show => start,
                        _ => value,
                    };
                    out.whole(value.wrapping_sub(expected(&previous, column, start)));
                    remember(&mut previous, column, value);
                }
                (0..object.start_decimals.len() as u32)
                    .for_each(|column| out.decimal(table.decimals[table.cell(column, row)]));
                for (column, start) in (0..).zip(&object.start_texts) {
                    let text = &table.texts[table.cell(column, row)];
                    out.number((text != start).into());
                    if text != start {
                        out.text(text);
                    }
                }
            }
        }
        for pairs in collisions {
            let mut pairs: Vec<_> = pairs.keys().filter_map(|&(a, b)| canonical(a).zip(canonical(b))).collect();
            pairs.sort_unstable();
            out.number(pairs.len() as u64);
            pairs.into_iter().flat_map(|(a, b)| [a, b]).for_each(|id| out.whole(id));
        }
        out.flush();
    }

    /// Makes this world, which is of the same game and between two frames, behave as the one that
    /// was encoded with the same senses.
    pub fn decode(&mut self, senses: &Senses, bytes: &[u8]) {
        let game = self.game.clone();
        let (program, mut from) = (game.program(), Reader { bytes, zeros: 0 });
        let level_and_end = from.number();
        if std::mem::replace(&mut self.state.level, (level_and_end / 2) as u32) != self.state.level {
            self.scratch.chunks.clear();
            self.scratch.footprints.clear();
        }
        if self.state.fault.take().is_some() {
            self.flow = Default::default();
            self.selections = crate::selection::Selections::new(program.objects.len());
            self.wholes.fill(0);
        }
        (self.state.ended, self.state.change) = (level_and_end % 2 == 1, None);
        let frame = from.whole();
        self.wholes[register::FRAME as usize] = frame;
        self.state.input.held = Controls::from_words([from.number(), from.number()]);
        self.state.random = from.number();
        self.state.view = (from.whole(), from.whole());
        let last_id = from.whole();
        self.state.switches.iter_mut().for_each(|on| *on = from.number() == 0);
        self.refresh_groups(&game, 0..program.groups.len() as u32);
        program.once_registers.iter().for_each(|&at| self.wholes[at as usize] = from.whole() + 1);
        program
            .streak_registers
            .iter()
            .for_each(|&at| self.wholes[at as usize] = if from.number() == 0 { 0 } else { frame + 1 });
        for register in program.globals.iter().map(|global| global.register) {
            match register.kind {
                Type::Whole => self.wholes[register.index as usize] = from.whole(),
                Type::Decimal => self.decimals[register.index as usize] = from.decimal(),
                Type::Text => from.text(&mut self.texts[register.index as usize]),
            }
        }
        own_registers(program).for_each(|at| self.wholes[at as usize] = from.whole());
        for (items, list) in self.state.lists.iter_mut().zip(&program.lists) {
            *items = Vec::from_iter((0..from.number()).map(|_| from.value(list.kind))).into();
        }

        let (mut previous, mut living) = ([0i32; 3], 0);
        for (table, object) in self.tables.iter_mut().zip(&program.objects) {
            let rows = (from.whole() + 1) as u32;
            table.set_rows(object, rows);
            living += rows as usize;
            for row in 0..rows {
                for (column, &start) in
                    (0..).zip(&object.start_wholes).filter(|(column, _)| *column != Column::DEPTH.index)
                {
                    let (cell, value) =
                        (table.cell(column, row), from.whole().wrapping_add(expected(&previous, column, start)));
                    table.wholes[cell] = value;
                    remember(&mut previous, column, value);
                }
                *table.whole_mut(Column::DEPTH, row) = table.whole(Column::ID, row);
                for column in 0..object.start_decimals.len() as u32 {
                    let cell = table.cell(column, row);
                    table.decimals[cell] = from.decimal();
                }
                for (column, start) in (0..).zip(&object.start_texts) {
                    let cell = table.cell(column, row);
                    if from.number() == 0 {
                        table.texts[cell].clone_from(start)
                    } else {
                        from.text(&mut table.texts[cell])
                    }
                }
            }
        }
        self.state.living = living;
        self.state.last_id = if senses.ids { last_id } else { living as i32 };
        self.state.depths = (0, self.state.last_id);
        for pairs in &mut self.state.collisions {
            pairs.clear();
            (0..from.number()).for_each(|_| _ = pairs.insert((from.whole(), from.whole()), frame));
        }
    }
}

/// Those that the runtime keeps for its own phrases.
fn own_registers(program: &Program) -> impl Iterator<Item = u32> {
    program.music_registers.into_iter().flat_map(|first| [first, first + 1]).chain(program.ignored_register)
}

/// A cell is stored as its difference from this: an instance tends to be near the one before it, to
/// have the next id, and to hold its starting values.
#[inline]
fn expected(previous: &[i32; 3], column: u32, start: i32) -> i32 {
    previous.get(column as usize).map_or(start, |&before| before.wrapping_add((column == Column::ID.index).into()))
}

#[inline]
fn remember(previous: &mut [i32; 3], column: u32, value: i32) {
    if let Some(before) = previous.get_mut(column as usize) {
        *before = value;
    }
}

/// Numbers take seven bits a byte, and a run of zeros is a zero and its length.
struct Writer<'a> {
    out: &'a mut Vec<u8>,
    zeros: u8,
}

impl Writer<'_> {
    #[inline]
    fn number(&mut self, mut number: u64) {
        if number != 0 || self.zeros == u8::MAX {
            self.flush();
        }
        self.zeros += u8::from(number == 0);
        while number != 0 {
            self.out.push(number as u8 & 0x7f | if number > 0x7f { 0x80 } else { 0 });
            number >>= 7;
        }
    }

    #[inline]
    fn flush(&mut self) {
        if self.zeros > 0 {
            self.out.extend_from_slice(&[0, std::mem::take(&mut self.zeros)]);
        }
    }

    #[inline]
    fn whole(&mut self, whole: i32) {
        self.number(((whole << 1 ^ whole >> 31) as u32).into());
    }

    /// Nothing tells -0 from 0. The bytes are swapped because a round number's low ones are zero.
    fn decimal(&mut self, decimal: f64) {
        self.number((decimal + 0.0).to_bits().swap_bytes());
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Whole(whole) => self.whole(*whole),
            Value::Decimal(decimal) => self.decimal(*decimal),
            Value::Text(text) => self.text(text),
        }
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.out.extend_from_slice(text.as_bytes());
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    zeros: u8,
}

impl Reader<'_> {
    #[inline]
    fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(0)
    }

    #[inline]
    fn number(&mut self) -> u64 {
        if self.zeros > 0 {
            self.zeros -= 1;
            return 0;
        }
        let (mut byte, mut shift) = (self.byte(), 0);
        if byte == 0 {
            self.zeros = self.byte().saturating_sub(1);
        }
        let mut number = u64::from(byte & 0x7f);
        while byte > 0x7f {
            (byte, shift) = (self.byte(), shift + 7);
            number |= u64::from(byte & 0x7f) << shift;
        }
        number
    }

    #[inline]
    fn whole(&mut self) -> i32 {
        let number = self.number() as u32;
        (number >> 1) as i32 ^ -((number & 1) as i32)
    }

    fn decimal(&mut self) -> f64 {
        f64::from_bits(self.number().swap_bytes())
    }

    fn value(&mut self, kind: Type) -> Value {
        let mut value = Value::zero(kind);
        match &mut value {
            Value::Whole(whole) => *whole = self.whole(),
            Value::Decimal(decimal) => *decimal = self.decimal(),
            Value::Text(text) => self.text(text),
        }
        value
    }

    fn text(&mut self, text: &mut String) {
        let length = self.number() as usize;
        text.clear();
        text.push_str(&String::from_utf8_lossy(self.bytes.split_off(..length).unwrap_or_default()));
    }
}
