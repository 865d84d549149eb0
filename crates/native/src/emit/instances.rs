//! Finding the instance that a subject stands for, and reading and writing its values.

use super::Emitter;
use super::knowledge::{Binding, Cell, Field, Kept};
use crate::profile::{MANY, NONE, REACHED, UNUSUAL};
use crate::raw::{self, Service};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, Value};
use fastloop_program::{Address, Column, KernelId, KernelKind, ObjectId, Op, SubjectId, Type};
use fastloop_runtime::Table;
use fastloop_runtime::native::LAYOUT;

/// So many objects are found at the start of a function.
const MOST_SINGLES: usize = 24;
/// A family with more members than this is not looked through in line.
const FEW_MEMBERS: usize = 4;
const MOST_COLUMNS_KNOWN: usize = 12;

impl Emitter<'_, '_> {
    pub(super) fn table(&mut self, object: ObjectId) -> Value {
        let tables = self.items_of(LAYOUT.tables);
        self.plus(tables, (object.index() * LAYOUT.table.bytes) as i64)
    }

    pub(super) fn selection(&mut self, object: ObjectId) -> Value {
        let selections = self.items_of(LAYOUT.selections);
        self.plus(selections, (object.index() * LAYOUT.selection_bytes) as i64)
    }

    /// `object` is the cursor's, if that is known.
    pub(super) fn binding(&mut self, object: Option<ObjectId>, cursor: Value) -> Binding {
        let table = match object {
            Some(object) => self.table(object),
            None => {
                let (tables, object) = (self.items_of(LAYOUT.tables), self.ins().ireduce(I32, cursor));
                self.item_at(tables, object, LAYOUT.table.bytes)
            }
        };
        let row = self.ins().ushr_imm_u(cursor, 32);
        let first = self.first_row(object, table);
        self.at_row(Binding { cursor, ..first }, row)
    }

    /// Its cursor means nothing yet.
    pub(super) fn first_row(&mut self, object: Option<ObjectId>, table: Value) -> Binding {
        let stride = self.load(I32, table, LAYOUT.table.stride);
        let wholes = self.load(I64, table, LAYOUT.table.wholes + self.unit.vec.items);
        let has_decimals =
            object.and_then(|object| self.program.objects.get(object)).is_none_or(|it| !it.start_decimals.is_empty());
        let decimals =
            if has_decimals { self.load(I64, table, LAYOUT.table.decimals + self.unit.vec.items) } else { wholes };
        Binding { object, cursor: table, table, wholes, decimals, stride: self.widen(stride), is_single: false }
    }

    pub(super) fn at_row(&mut self, first: Binding, row: Value) -> Binding {
        Binding { wholes: self.item_at(first.wholes, row, 4), decimals: self.item_at(first.decimals, row, 8), ..first }
    }

    pub(super) fn cursor_of(&mut self, object: ObjectId, row: Value) -> Value {
        let row = self.widen(row);
        let row = self.ins().ishl_imm_u(row, 32);
        self.ins().bor_imm_u(row, i64::from(object.raw()))
    }

    /// That of any instance of the subject.
    pub(super) fn object_of(&self, subject: SubjectId) -> Option<ObjectId> {
        match *self.game.members(subject) {
            _ if subject == self.program.own_subject() => self.known.own_object,
            [only] => Some(only),
            _ => None,
        }
    }

    pub(super) fn own(&mut self) -> Binding {
        if let Some(own) = self.known.own {
            return own;
        }
        let cursor = self.get(Field::Own);
        let own = self.binding(self.known.own_object, cursor);
        *self.known.own.insert(own)
    }

    /// What the subject stands for in the present clause.
    pub(super) fn cursor(&mut self, subject: SubjectId) -> Binding {
        if subject == self.program.own_subject() {
            return self.own();
        }
        if let Some(&(_, binding)) = self.known.unwritten.cursors.iter().find(|(bound, _)| *bound == subject) {
            return binding;
        }
        let cursors = self.items_of(LAYOUT.cursors);
        let cursor = self.load(I64, cursors, 8 * subject.index());
        let binding = self.binding(None, cursor);
        self.set_cursor(subject, binding);
        binding
    }

    pub(super) fn set_cursor(&mut self, subject: SubjectId, binding: Binding) {
        if subject != self.program.own_subject() {
            self.known.unwritten.cursors.retain(|(bound, _)| *bound != subject);
            self.known.unwritten.cursors.push((subject, binding));
        }
    }

    pub(super) fn cell_address(&mut self, binding: Binding, column: Column) -> Value {
        let (first, bytes) = if column.kind == Type::Whole { (binding.wholes, 4) } else { (binding.decimals, 8) };
        self.item_at(first, binding.stride, bytes * column.index.index())
    }

    pub(super) fn column(&mut self, binding: Binding, column: Column) -> Value {
        if let Some(&(.., value)) = self.known.columns.iter().find(|known| known.0 == binding && known.1 == column) {
            return value;
        }
        let value = self.peek_column(binding, column);
        self.remember(binding, column, value);
        value
    }

    /// For a branch within an instruction, where nothing may be learnt.
    pub(super) fn peek_column(&mut self, binding: Binding, column: Column) -> Value {
        if let Some(&(.., value)) = self.known.columns.iter().find(|known| known.0 == binding && known.1 == column) {
            return value;
        }
        let address = self.cell_address(binding, column);
        self.load(if column.kind == Type::Whole { I32 } else { F64 }, address, 0)
    }

    fn remember(&mut self, binding: Binding, column: Column, value: Value) {
        if self.known.columns.len() == MOST_COLUMNS_KNOWN {
            self.known.columns.remove(0);
        }
        self.known.columns.push((binding, column, value));
    }

    pub(super) fn load_column(&mut self, to: Cell, subject: SubjectId, column: Column) {
        let binding = self.cursor(subject);
        let value = self.column(binding, column);
        self.set(to, value);
    }

    pub(super) fn store_column(&mut self, op: &Op, value: Value, subject: SubjectId, column: Column) {
        let binding = self.cursor(subject);
        let address = self.cell_address(binding, column);
        self.store(value, address, 0);
        let is_apart = |other: &Binding| other.object.zip(binding.object).is_some_and(|(other, own)| other != own);
        self.known.columns.retain(|(other, known, _)| *known != column || is_apart(other));
        self.remember(binding, column, value);
        // Only a table of many rows has an index of their places.
        let moves = column.kind == Type::Whole && Table::is_position(column.index) && !binding.is_single;
        if let Some(limits) = &mut self.kernel {
            limits.has_effects = true;
            limits.moves |= moves;
        } else if moves {
            let is_indexed = self.load(I8, binding.table, LAYOUT.table.is_indexed);
            let is_plain = self.compare(IntCC::Equal, is_indexed, 0);
            self.interpret_unless(op, is_plain);
        }
    }

    /// For an instruction that goes on to the next, and changes nothing that is known.
    fn interpret_unless(&mut self, op: &Op, holds: Value) {
        if !self.notes.has(self.at, UNUSUAL) {
            return self.leave_unless(holds, raw::UNUSUAL);
        }
        let (slow, joined) = (self.cold_block(), self.builder.create_block());
        self.ins().brif(holds, joined, &[], slow, &[]);
        self.builder.switch_to_block(slow);
        let next = self.interpret(op);
        self.leave_unless_following(next);
        self.ins().jump(joined, &[]);
        self.builder.switch_to_block(joined);
    }

    pub(super) fn is_living(&mut self, binding: Binding) -> Value {
        let destroyed = self.peek_column(binding, Column::DESTROYED);
        self.compare(IntCC::Equal, destroyed, 0)
    }

    /// It is not 0 if so. The objects are in rising order.
    pub(super) fn is_among(&mut self, binding: Binding, objects: &[ObjectId]) -> Value {
        if let Some(object) = binding.object {
            return self.constant(I8, objects.contains(&object).into());
        }
        let object = self.ins().ireduce(I32, binding.cursor);
        if let [only] = *objects {
            return self.compare(IntCC::Equal, object, only.raw().into());
        }
        let count = self.program.objects.len();
        let table = self.unit.tables.entry(objects.to_vec()).or_insert_with(|| {
            (0..=count).map(|object| objects.binary_search(&ObjectId::new(object)).is_ok().into()).collect()
        });
        let table = table.as_ptr().expose_provenance() as i64;
        let table = self.constant(I64, table);
        let address = self.item_at(table, object, 1);
        self.load(I8, address, 0)
    }

    pub(super) fn known_only(&mut self, subject: SubjectId) -> Option<Binding> {
        if subject != self.program.own_subject() {
            self.known.only.get(&(None, subject)).copied()
        } else if self.known.own_lives {
            Some(self.own())
        } else {
            None
        }
    }

    pub(super) fn learn_only(&mut self, subject: SubjectId, binding: Binding) {
        if subject == self.program.own_subject() {
            self.known.own = Some(binding);
            self.known.own_lives = true;
            return;
        }
        self.known.only.insert((None, subject), binding);
        if let Some(trail) = self.known.of(Field::Trail).kept {
            self.known.only.insert((Some(trail), subject), binding);
        }
    }

    /// Goes to `otherwise` unless just one instance is selected, and it is alive. It learns nothing.
    pub(super) fn find_only(&mut self, subject: SubjectId, is_single: bool, otherwise: Block) -> Binding {
        let binding = if subject == self.program.own_subject() {
            let own = match self.known.own {
                Some(own) => own,
                None => {
                    let cursors = self.items_of(LAYOUT.cursors);
                    let cursor = self.load(I64, cursors, 8 * subject.index());
                    self.binding(self.known.own_object, cursor)
                }
            };
            let is_nobody = self.is_among(own, &[self.game.nobody()]);
            let is_somebody = self.compare(IntCC::Equal, is_nobody, 0);
            self.go_on_if(is_somebody, otherwise);
            own
        } else if let Some(object) = self.object_of(subject) {
            self.find_only_row(object, is_single, otherwise)
        } else {
            let cursor = self.call(Service::OnlySelected, subject.raw().into());
            let is_found = self.compare(IntCC::NotEqual, cursor, raw::STOPPED as i64);
            self.go_on_if(is_found, otherwise);
            return self.binding(None, cursor);
        };
        let is_living = self.is_living(binding);
        self.go_on_if(is_living, otherwise);
        binding
    }

    fn find_only_row(&mut self, object: ObjectId, is_single: bool, otherwise: Block) -> Binding {
        let (selection, table) = (self.selection(object), self.table(object));
        let [fresh, narrowed, found] = [(); 3].map(|()| self.builder.create_block());
        if is_single {
            self.builder.set_cold_block(narrowed);
        }
        let row = self.builder.append_block_param(found, I32);
        let kind = self.load(I32, selection, 0);
        self.ins().brif(kind, narrowed, &[], fresh, &[]);

        self.builder.switch_to_block(fresh);
        let rows = self.load(I32, table, LAYOUT.table.rows);
        let (is_one, first) = (self.compare(IntCC::Equal, rows, 1), self.constant(I32, 0));
        self.ins().brif(is_one, found, &[BlockArg::Value(first)], otherwise, &[]);

        self.builder.switch_to_block(narrowed);
        let is_range = self.compare(IntCC::Equal, kind, 1);
        self.go_on_if(is_range, otherwise);
        let [start, end] = [4, 8].map(|offset| self.load(I32, selection, offset));
        let count = self.ins().isub(end, start);
        let is_one = self.compare(IntCC::Equal, count, 1);
        self.ins().brif(is_one, found, &[BlockArg::Value(start)], otherwise, &[]);

        self.builder.switch_to_block(found);
        let first = self.first_row(Some(object), table);
        if !is_single {
            let cursor = self.cursor_of(object, row);
            return self.at_row(Binding { cursor, ..first }, row);
        }
        let is_single = self.compare(IntCC::Equal, first.stride, 1);
        self.go_on_if(is_single, otherwise);
        Binding {
            cursor: self.constant(I64, object.raw().into()),
            stride: self.constant(I64, 1),
            is_single: true,
            ..first
        }
    }

    pub(super) fn find_singles(&mut self) {
        for object in self.lessons.singles.clone() {
            let refused = self.cold_block();
            let binding = self.find_only(object.into(), true, refused);
            self.aside(refused, |emitter| emitter.leave(u64::from(emitter.at) | raw::REFUSED));
            self.learn_only(object.into(), binding);
        }
    }

    /// Leaves at the present instruction unless the subject has just one instance selected, which is alive.
    pub(super) fn require_only(&mut self, subject: SubjectId) -> Binding {
        if let Some(binding) = self.known_only(subject) {
            return binding;
        }
        let single = self.program.as_object(subject).filter(|&object| self.notes.is_always_single(object));
        if let Some(object) = single
            && self.lessons.singles.len() < MOST_SINGLES
        {
            self.lessons.are_new |= self.lessons.singles.insert(object);
        }
        let unusual = self.cold_block();
        let binding = self.find_only(subject, single.is_some(), unusual);
        self.aside(unusual, |emitter| emitter.leave(u64::from(emitter.at) | raw::UNUSUAL));
        self.learn_only(subject, binding);
        binding
    }

    pub(super) fn bind(&mut self, op: &Op, subject: SubjectId, kernel: KernelId) {
        let binding = if let Some(binding) = self.known_only(subject) {
            binding
        } else if !self.notes.has(self.at, NONE | MANY | UNUSUAL) {
            self.require_only(subject)
        } else if !self.notes.has(self.at + 1, REACHED) {
            return self.run_kernel(op, kernel);
        } else {
            let several = self.builder.create_block();
            let binding = self.find_only(subject, false, several);
            self.aside(several, |emitter| {
                emitter.run_kernel(op, kernel);
                if emitter.is_live {
                    emitter.leave_or_finish_clause(op);
                }
            });
            self.learn_only(subject, binding);
            binding
        };
        self.set_cursor(subject, binding);
    }

    /// The interpreter has found no one instance either, so it comes to the next instruction only if the clause ends there.
    fn leave_or_finish_clause(&mut self, op: &Op) {
        match *op {
            Op::Bind { done, .. } if done.raw() == self.at + 1 => self.go_to(done),
            _ => self.leave((self.at + 1).into()),
        }
    }

    pub(super) fn bind_first(&mut self, subject: SubjectId) {
        let binding = if self.notes.has(self.at, NONE | MANY | UNUSUAL) {
            self.first_selected(subject)
        } else {
            self.require_only(subject)
        };
        self.set_cursor(subject, binding);
    }

    pub(super) fn first_selected(&mut self, subject: SubjectId) -> Binding {
        if subject == self.program.own_subject() {
            return self.own();
        }
        if let Some(binding) = self.known_only(subject) {
            return binding;
        }
        let cursor = self.call(Service::FirstSelected, subject.raw().into());
        self.binding(None, cursor)
    }

    pub(super) fn run_kernel(&mut self, op: &Op, id: KernelId) {
        let kernel = &self.code.kernels[id];
        let lead = kernel.subjects[0];
        let members = self.game.members(lead);
        self.unit.kernels.extend(
            members.iter().filter(|&&object| self.notes.may_have_met(self.at, object)).map(|&object| (id, object)),
        );
        if lead == self.program.own_subject() || members.len() > FEW_MEMBERS || !self.notes.has(self.at, NONE) {
            return self.hand_over(op);
        }
        let (done, failed) = match *op {
            Op::Bind { done, failed, .. } => (done, failed),
            Op::RunKernel { failed, .. } => (Address::from_raw(self.at + 1), failed),
            _ => unreachable!("no other instruction runs a kernel"),
        };
        self.afford(kernel.start_work as usize);
        let (none, some) = (self.builder.create_block(), self.builder.create_block());
        for &object in members {
            let (selection, table) = (self.selection(object), self.table(object));
            let kind = self.load(I32, selection, 0);
            let rows = self.load(I32, table, LAYOUT.table.rows);
            let either = self.ins().bor(kind, rows);
            let has_none = self.compare(IntCC::Equal, either, 0);
            self.go_on_if(has_none, some);
        }
        self.ins().jump(none, &[]);
        self.builder.switch_to_block(some);
        self.aside(none, |emitter| {
            emitter.spend(kernel.start_work as usize);
            emitter.go_to(if kernel.kind == KernelKind::Act { done } else { failed });
        });
        if members.is_empty() { self.leave(self.at.into()) } else { self.hand_over(op) }
    }

    pub(super) fn undo_to(&mut self, length: Kept) {
        if self.known.of(Field::Trail).kept == Some(length) {
            return;
        }
        let (trail, wanted) = (self.get(Field::Trail), self.value_of(length.into(), I32));
        let is_longer = self.ins().icmp(IntCC::UnsignedGreaterThan, trail, wanted);
        let (undoing, undone) = (self.builder.create_block(), self.builder.create_block());
        self.ins().brif(is_longer, undoing, &[], undone, &[]);
        self.builder.switch_to_block(undoing);
        self.call_with(Service::Undo, [wanted, wanted]);
        self.ins().jump(undone, &[]);
        self.builder.switch_to_block(undone);

        self.known.cells.insert(Field::Trail.into(), length.into());
        self.known.only.retain(|(trail, _), _| trail.is_some());
        let restored = Vec::from_iter(
            self.known.only.iter().filter(|((trail, _), _)| *trail == Some(length)).map(|(key, &it)| (key.1, it)),
        );
        self.known.only.extend(restored.into_iter().map(|(subject, binding)| ((None, subject), binding)));
    }
}
