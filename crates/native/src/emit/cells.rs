//! Reading, writing and putting by the world's numbers.

use super::Emitter;
use super::knowledge::{Cell, Field, Kept, Known};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::immediates::Ieee64;
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Type, Value};
use fastloop_program::{ListId, register};
use fastloop_runtime::native::{Items, LAYOUT};
use std::mem::offset_of;

pub(super) fn type_of(cell: Cell) -> Type {
    use Field::*;
    match cell {
        Cell::Whole(_) | Cell::Slot(_) | Cell::Field(Trail | Mark | FreshFrom | Turns) => I32,
        Cell::Decimal(_) => F64,
        Cell::Items(_) | Cell::Field(UnitedFrom | Own | Uses | Ran) => I64,
        Cell::Field(IsStarters | BeganAlive | IsTakingTurns | HasResult | HasHeld | Stage) => I8,
    }
}

impl Emitter<'_, '_> {
    pub(super) fn constant(&mut self, kind: Type, bits: i64) -> Value {
        if kind == F64 {
            return self.ins().f64const(Ieee64::with_bits(bits as u64));
        }
        let unsigned = bits as u64 & u64::MAX >> (64 - kind.bits());
        self.ins().iconst(kind, unsigned as i64)
    }

    pub(super) fn compare(&mut self, how: IntCC, a: Value, b: i64) -> Value {
        let b = self.constant(self.builder.func.dfg.value_type(a), b);
        self.ins().icmp(how, a, b)
    }

    pub(super) fn plus(&mut self, a: Value, b: i64) -> Value {
        if b == 0 {
            return a;
        }
        let b = self.constant(self.builder.func.dfg.value_type(a), b);
        self.ins().iadd(a, b)
    }

    /// The address of an item. `index` has no sign.
    pub(super) fn item_at(&mut self, start: Value, index: Value, bytes: usize) -> Value {
        let index = self.widen(index);
        let offset = self.ins().imul_imm_u(index, bytes as i64);
        self.ins().iadd(start, offset)
    }

    pub(super) fn widen(&mut self, value: Value) -> Value {
        if self.builder.func.dfg.value_type(value) == I64 { value } else { self.ins().uextend(I64, value) }
    }

    pub(super) fn load(&mut self, kind: Type, address: Value, offset: usize) -> Value {
        self.ins().load(kind, MemFlagsData::trusted(), address, offset as i32)
    }

    /// For what does not change while the function runs.
    pub(super) fn load_fixed(&mut self, kind: Type, address: Value, offset: usize) -> Value {
        self.ins().load(kind, MemFlagsData::trusted().with_readonly().with_can_move(), address, offset as i32)
    }

    pub(super) fn store(&mut self, value: Value, address: Value, offset: usize) {
        self.ins().store(MemFlagsData::trusted(), value, address, offset as i32);
    }

    /// The items of one of the world's `Vec`s that no frame resizes.
    pub(super) fn items_of(&mut self, vec: usize) -> Value {
        self.load_fixed(I64, self.world, vec + self.unit.vec.items)
    }

    fn place_of(&mut self, cell: Cell) -> (Value, usize) {
        let field = match cell {
            Cell::Whole(index) => return (self.items_of(LAYOUT.wholes), 4 * index as usize),
            Cell::Decimal(index) => return (self.items_of(LAYOUT.decimals), 8 * index as usize),
            Cell::Slot(slot) => return (self.slot_address(slot), 0),
            Cell::Items(list) => return self.place_in_list(ListId::from_raw(list), offset_of!(Items, address)),
            Cell::Field(field) => field,
        };
        let offset = match field {
            Field::Own => return (self.items_of(LAYOUT.cursors), 8 * self.program.own_subject().index()),
            Field::Trail => LAYOUT.trail + self.unit.vec.length,
            Field::Turns => LAYOUT.turns + self.unit.vec.length,
            Field::Mark => LAYOUT.mark,
            Field::FreshFrom => LAYOUT.fresh_from,
            Field::UnitedFrom => LAYOUT.united_from,
            Field::Uses => LAYOUT.uses,
            Field::IsStarters => LAYOUT.is_starters,
            Field::BeganAlive => LAYOUT.began_alive,
            Field::IsTakingTurns => LAYOUT.is_taking_turns,
            Field::Ran => LAYOUT.ran,
            Field::HasResult => LAYOUT.has_result,
            Field::HasHeld => LAYOUT.has_held,
            Field::Stage => LAYOUT.stage,
        };
        (self.world, offset)
    }

    pub(super) fn slot_address(&mut self, slot: u32) -> Value {
        let slots = self.slots;
        self.ins().stack_addr(I64, slots, 8 * slot as i32)
    }

    pub(super) fn new_slot(&mut self) -> u32 {
        self.slot_count += 1;
        self.slot_count - 1
    }

    fn is_temporary(&self, cell: Cell) -> bool {
        match cell {
            Cell::Whole(index) => index >= self.code.lasting_registers.whole,
            Cell::Decimal(index) => index >= self.code.lasting_registers.decimal,
            Cell::Field(_) | Cell::Items(_) | Cell::Slot(_) => false,
        }
    }

    /// What is known of it, with no code written.
    pub(super) fn peek(&self, cell: impl Into<Cell>) -> Known {
        let cell = cell.into();
        if cell == register::ZERO.into() {
            return Known::constant(0);
        }
        if let Some(&bits) = self.unit.constants.get(&cell) {
            return Known::constant(bits);
        }
        match self.known.unwritten.temporaries.iter().find(|(temporary, _)| *temporary == cell) {
            Some(&(_, known)) => known,
            None => self.known.of(cell),
        }
    }

    /// It then has a constant or a value.
    pub(super) fn read(&mut self, cell: impl Into<Cell>) -> Known {
        let cell = cell.into();
        let is_temporary = self.is_temporary(cell);
        if !is_temporary && !self.unit.constants.contains_key(&cell) {
            self.note_read(cell);
        }
        let mut known = self.peek(cell);
        if known.bits().is_none() && known.value.is_none() {
            let (address, offset) = self.place_of(cell);
            let is_fixed = self.kernel.is_some() && !is_temporary;
            known.value = Some(if is_fixed {
                self.load_fixed(type_of(cell), address, offset)
            } else {
                self.load(type_of(cell), address, offset)
            });
            if !is_temporary {
                self.known.learn(cell, known);
            }
        }
        known
    }

    pub(super) fn get(&mut self, cell: impl Into<Cell>) -> Value {
        let cell = cell.into();
        let known = self.read(cell);
        self.value_of(known, type_of(cell))
    }

    pub(super) fn value_of(&mut self, known: Known, kind: Type) -> Value {
        match (known.kept, known.value) {
            (Some(Kept::Constant(bits)), _) => self.constant(kind, bits as i64),
            (_, Some(value)) => value,
            (Some(Kept::Slot(slot)), None) => {
                let address = self.slot_address(slot);
                self.load(kind, address, 0)
            }
            (None, None) => unreachable!("what is to be written is known"),
        }
    }

    pub(super) fn set(&mut self, cell: impl Into<Cell>, known: impl Into<Known>) {
        let (cell, known) = (cell.into(), known.into());
        if self.is_temporary(cell) {
            self.forget_register(cell);
            self.known.unwritten.temporaries.push((cell, known));
        } else if !self.known.of(cell).is_surely(known) {
            self.write_cell(cell, known);
            self.known.learn(cell, known);
        } else if known.kept.is_some() {
            self.known.learn(cell, Known { kept: known.kept, value: known.value.or(self.known.of(cell).value) });
        }
    }

    pub(super) fn write_cell(&mut self, cell: Cell, known: Known) {
        let value = self.value_of(known, type_of(cell));
        let (address, offset) = self.place_of(cell);
        self.store(value, address, offset);
    }

    pub(super) fn forget_register(&mut self, cell: Cell) {
        self.known.unwritten.temporaries.retain(|(temporary, _)| *temporary != cell);
        self.known.forget(cell);
    }

    /// Puts it by, unless it is known to be somewhere already.
    pub(super) fn save(&mut self, cell: impl Into<Cell>) -> Kept {
        let cell = cell.into();
        if let Some(kept) = self.peek(cell).kept {
            return kept;
        }
        let value = match self.peek(cell).value {
            Some(value) => value,
            None => {
                let (address, offset) = self.place_of(cell);
                self.load(type_of(cell), address, offset)
            }
        };
        let kept = self.keep(value.into(), type_of(cell));
        if !self.is_temporary(cell) {
            self.known.learn(cell, Known { kept: Some(kept), value: self.peek(cell).value });
        }
        if cell == Field::Trail.into() {
            let present = Vec::from_iter(
                self.known.only.iter().filter(|((trail, _), _)| trail.is_none()).map(|(key, &it)| (key.1, it)),
            );
            self.known.only.extend(present.into_iter().map(|(subject, binding)| ((Some(kept), subject), binding)));
        }
        kept
    }

    pub(super) fn keep(&mut self, known: Known, kind: Type) -> Kept {
        if let Some(kept) = known.kept {
            return kept;
        }
        let slot = self.new_slot();
        let (value, address) = (self.value_of(known, kind), self.slot_address(slot));
        self.store(value, address, 0);
        Kept::Slot(slot)
    }
}
