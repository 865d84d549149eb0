//! Giving each variable its register or its column.

use crate::meaning::{Condition, Repeat};
use crate::{Outline, Symbols, VariableId, VariableKind};
use fastloop_program::{Column, Register, Type, register};

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// For each variable: its type, and its register or column among those of that type.
    places: Vec<(Type, u32)>,
    /// For each object, how many columns of each type it has.
    pub widths: Vec<[u32; 3]>,
    first_loop: u32,
    /// The registers of the conditions that remember start here.
    pub first_memory: u32,
    pub lasting_registers: [u32; 3],
    pub music_registers: Option<u32>,
    pub ignored_register: Option<u32>,
}

impl Layout {
    pub fn new(symbols: &Symbols, outline: &Outline) -> Layout {
        let mut holders = vec![Vec::new(); symbols.variables.len()];
        for (object, subject) in symbols.subjects[..symbols.object_count as usize].iter().enumerate() {
            subject.values.iter().for_each(|(_, variable)| holders[variable as usize].push(object));
        }
        let mut registers = [register::FIRST_FREE, 0, 0];
        let mut widths: Vec<_> = symbols.abilities.iter().map(|abilities| abilities.widths()).collect();
        // Families' values come first, so they line up in all members with few gaps.
        let place = |(id, (variable, holders)): (VariableId, (&crate::Variable, Vec<usize>))| {
            let kind = variable.value_type as usize;
            if variable.kind != VariableKind::Value {
                registers[kind] += 1;
                return (variable.value_type, registers[kind] - 1);
            }
            let column = holders.iter().map(|&object| widths[object][kind]).max().unwrap_or(0);
            let end = column + 1 + u32::from(symbols.timers.contains(&id));
            holders.iter().for_each(|&object| widths[object][kind] = end);
            (variable.value_type, column)
        };
        let places = (0..).zip(symbols.variables.iter().zip(holders)).map(place).collect();

        let mut take = |count: u32| {
            registers[0] += count;
            registers[0] - count
        };
        let music_registers = symbols.needs.music.then(|| take(2));
        let ignored_register = symbols.needs.ignored_players.then(|| take(1));

        let first_loop = registers[0];
        let first_memory = first_loop + 2 * symbols.loops.len() as u32;
        let may_remember = |condition: &&Condition| {
            matches!(
                condition,
                Condition::Once
                    | Condition::OnGroupActivation
                    | Condition::OnlyWhenNew
                    | Condition::Repeat(Repeat::While(_))
            )
        };
        registers[0] = first_memory
            + outline.clauses.iter().filter_map(|clause| clause.condition()).filter(may_remember).count() as u32;
        Layout {
            places,
            widths,
            first_loop,
            first_memory,
            lasting_registers: registers,
            music_registers,
            ignored_register,
        }
    }

    pub fn register(&self, variable: VariableId) -> Register {
        let (kind, index) = self.places[variable as usize];
        Register { kind, index }
    }

    pub fn column(&self, variable: VariableId) -> Column {
        let (kind, index) = self.places[variable as usize];
        Column { kind, index }
    }

    pub fn loop_index(&self, id: u32) -> u32 {
        self.first_loop + 2 * id
    }
}
