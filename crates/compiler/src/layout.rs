//! Giving each variable its register or its column.

use crate::meaning::{Condition, Repeat};
use crate::{Outline, Symbols, VariableId, VariableKind};
use fastloop_program::index_vec;
use fastloop_program::{
    Column, ColumnIndex, IndexVec, LoopId, ObjectId, PerType, Register, Type, WholeRegister, register,
};

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// For each variable: its type, and its register or column among those of that type.
    places: IndexVec<VariableId, (Type, u32)>,
    /// How many columns each object has.
    pub widths: IndexVec<ObjectId, PerType<u32>>,
    first_loop: WholeRegister,
    /// The registers of the conditions that remember start here.
    pub first_memory: WholeRegister,
    /// Where a result waits, between the end of its call and the local that keeps it.
    handovers: PerType<u32>,
    pub lasting_registers: PerType<u32>,
}

impl Layout {
    pub fn new(symbols: &Symbols, outline: &Outline) -> Layout {
        let mut holders = index_vec::index_vec![Vec::new(); symbols.variables.len()];
        for object in symbols.abilities.indices() {
            for (_, variable) in symbols.subject(object.into()).values.iter() {
                holders[variable].push(object);
            }
        }
        let mut registers = PerType { whole: register::FIXED_COUNT, decimal: 0, text: 0 };
        let mut widths: IndexVec<ObjectId, _> = symbols.abilities.iter().map(|abilities| abilities.widths()).collect();
        let mut places = IndexVec::with_capacity(symbols.variables.len());
        // Families' values come first, so they line up in all members with few gaps.
        for ((id, variable), holders) in symbols.variables.iter_enumerated().zip(holders) {
            let kind = variable.value_type;
            if variable.kind != VariableKind::Value {
                places.push((kind, registers[kind]));
                registers[kind] += 1;
                continue;
            }
            let column = holders.iter().map(|&object| widths[object][kind]).max().unwrap_or(0);
            places.push((kind, column));
            for object in holders {
                // A timer has a second column, for whether it has just run out.
                widths[object][kind] = column + 1 + u32::from(symbols.timers.contains(&id));
            }
        }
        let handovers = registers;
        if !symbols.results.is_empty() {
            for kind in [Type::Whole, Type::Decimal, Type::Text] {
                registers[kind] += 1;
            }
        }
        let first_loop = WholeRegister::from_raw(registers.whole);
        let first_memory = first_loop + 2 * symbols.loops.len();
        let remembering = outline.clauses.iter().filter(|clause| clause.condition().is_some_and(may_remember)).count();
        registers.whole = (first_memory + remembering).raw();
        Layout { places, widths, first_loop, first_memory, handovers, lasting_registers: registers }
    }

    pub fn register(&self, variable: VariableId) -> Register {
        let (kind, index) = self.places[variable];
        Register { kind, index }
    }

    /// Only in a game that has results.
    pub fn handover(&self, kind: Type) -> Register {
        Register { kind, index: self.handovers[kind] }
    }

    pub fn column(&self, variable: VariableId) -> Column {
        let (kind, index) = self.places[variable];
        Column { kind, index: ColumnIndex::from_raw(index) }
    }

    /// The register after it holds the loop's number of passes.
    pub fn loop_index(&self, id: LoopId) -> WholeRegister {
        self.first_loop + 2 * id.index()
    }
}

fn may_remember(condition: &Condition) -> bool {
    matches!(
        condition,
        Condition::Once | Condition::OnGroupActivation | Condition::OnlyWhenNew | Condition::Repeat(Repeat::While(_))
    )
}
