//! The items of lists and the cells of grids, where those are numbers.

use super::Emitter;
use super::knowledge::Cell;
use crate::profile::UNUSUAL;
use crate::raw::{self, Context, Service};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, MemFlagsData, Value};
use fastloop_program::built_ins::Command;
use fastloop_program::{ListId, Op, Type, WholeRegister};
use fastloop_runtime::native::Items;
use std::mem::offset_of;

const ITEM_BYTES: usize = size_of::<fastloop_program::Value>();

#[derive(Clone, Copy)]
pub(super) enum Place {
    Item(ListId, WholeRegister),
    Cell(ListId, WholeRegister, WholeRegister),
}

impl Place {
    fn list(self) -> ListId {
        let (Place::Item(list, _) | Place::Cell(list, ..)) = self;
        list
    }
}

impl Emitter<'_, '_> {
    pub(super) fn place_in_list(&mut self, list: ListId, offset: usize) -> (Value, usize) {
        self.unit.lists.insert(list);
        (self.load_fixed(I64, self.context, Context::LISTS), list.index() * size_of::<Items>() + offset)
    }

    /// One of the two counts of its [`Items`].
    pub(super) fn of_list(&mut self, list: ListId, offset: usize) -> Value {
        let (address, offset) = self.place_in_list(list, offset);
        self.load(I32, address, offset)
    }

    /// Goes to `outside` unless there is such a place. Gives its index, and learns nothing after it first branches.
    fn index_of(&mut self, place: Place, outside: Block) -> Value {
        match place {
            Place::Item(list, at) => {
                let (at, count) = (self.get(at), self.of_list(list, offset_of!(Items, count)));
                let is_inside = self.ins().icmp(IntCC::UnsignedLessThan, at, count);
                self.go_on_if(is_inside, outside);
                at
            }
            Place::Cell(grid, x, y) => {
                let size = self.program.lists[grid].grid.expect("only a grid has cells");
                let (x, y) = (self.get(x), self.get(y));
                for (along, side) in [(x, size.width), (y, size.height)] {
                    let is_inside = self.compare(IntCC::UnsignedLessThan, along, side.into());
                    self.go_on_if(is_inside, outside);
                }
                let row = self.ins().imul_imm_u(y, i64::from(size.width));
                self.ins().iadd(row, x)
            }
        }
    }

    pub(super) fn item(&mut self, place: Place) -> Value {
        let kind = if self.program.lists[place.list()].kind == Type::Whole { I32 } else { F64 };
        let first = self.get(Cell::Items(place.list().raw()));
        if let Place::Cell(grid, x, y) = place {
            let bits = self.cell(grid, first, [x, y], if kind == I32 { I32 } else { I64 });
            return if kind == I32 { bits } else { self.ins().bitcast(F64, MemFlagsData::new(), bits) };
        }
        let (outside, joined) = (self.cold_block(), self.builder.create_block());
        let item = self.builder.append_block_param(joined, kind);
        let index = self.index_of(place, outside);
        let address = self.item_at(first, index, ITEM_BYTES);
        let value = self.load(kind, address, 0);
        self.ins().jump(joined, &[BlockArg::Value(value)]);
        self.builder.switch_to_block(outside);
        let zero = self.constant(kind, 0);
        self.ins().jump(joined, &[BlockArg::Value(zero)]);
        self.builder.switch_to_block(joined);
        item
    }

    /// A place outside reads the first column or row, and is masked to 0. With no branch, neighbouring cells share most of this.
    fn cell(
        &mut self,
        grid: ListId,
        first: Value,
        place: [WholeRegister; 2],
        kind: cranelift_codegen::ir::Type,
    ) -> Value {
        let size = self.program.lists[grid].grid.expect("only a grid has cells");
        assert!(size.width > 0 && size.height > 0, "a grid has a first cell");
        let (mut address, mut masks) = (first, Vec::new());
        for (register, side, bytes) in
            [(place[1], size.height, size.width as usize * ITEM_BYTES), (place[0], size.width, ITEM_BYTES)]
        {
            let along = self.get(register);
            let along = self.widen(along);
            let past = self.plus(along, -i64::from(side));
            let mask = self.ins().sshr_imm_u(past, 63);
            let along = self.ins().band(along, mask);
            address = self.item_at(address, along, bytes);
            masks.push(if kind == I32 { self.ins().ireduce(I32, mask) } else { mask });
        }
        let bits = self.load(kind, address, 0);
        let bits = self.ins().band(bits, masks[0]);
        self.ins().band(bits, masks[1])
    }

    /// Gives whether it has written the command.
    pub(super) fn change_item(&mut self, op: &Op, command: Command) -> bool {
        let (place, value, adds) = match command {
            Command::SetItem { list, place, value } => (Place::Item(list, place), value, false),
            Command::AddToItem { list, place, value } => (Place::Item(list, place), value, true),
            Command::SetCell { grid, x, y, value } => (Place::Cell(grid, x, y), value, false),
            Command::AddToCell { grid, x, y, value } => (Place::Cell(grid, x, y), value, true),
            _ => return false,
        };
        if value.kind == Type::Text {
            return false;
        }
        // The interpreter looks at its work here.
        self.afford(0);
        let (list, mut new) = (place.list(), self.get(value));
        let (first, done) = (self.get(Cell::Items(list.raw())), self.builder.create_block());
        let index = self.index_of(place, done);
        if let Some(limits) = &mut self.kernel {
            limits.has_effects = true;
            limits.lists_written.push(list);
        } else if !self.notes.has(self.at, UNUSUAL) {
            let writable = self.of_list(list, offset_of!(Items, writable));
            self.leave_unless(writable, raw::UNUSUAL);
        } else {
            // The interpreter makes the list this world's own, which moves it.
            self.known.forget(Cell::Items(list.raw()));
            let (writable, shared) = (self.of_list(list, offset_of!(Items, writable)), self.cold_block());
            self.go_on_if(writable, shared);
            self.aside(shared, |emitter| {
                let next = emitter.interpret(op);
                emitter.call(Service::FindItems, list.raw().into());
                emitter.leave_unless_following(next);
                emitter.ins().jump(done, &[]);
                emitter.is_live = false;
            });
        }
        let address = self.item_at(first, index, ITEM_BYTES);
        if adds && value.kind == Type::Whole {
            let old = self.load(I32, address, 0);
            new = self.ins().iadd(old, new);
        } else if adds {
            let old = self.load(F64, address, 0);
            let sum = self.ins().fadd(old, new);
            new = self.a_number(sum);
        }
        self.store(new, address, 0);
        self.ins().jump(done, &[]);
        self.builder.switch_to_block(done);
        true
    }
}
