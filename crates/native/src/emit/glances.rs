//! One instance against a few others, as the interpreter's `is_apart`.

use super::Emitter;
use super::knowledge::Binding;
use crate::profile::ONE;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, Value};
use fastloop_program::{Address, Column, KernelId, ObjectId};
use fastloop_runtime::native::{LAYOUT, MOST_ROWS_GLANCED_AT};

impl Emitter<'_, '_> {
    /// Goes to the clause's end if a glance settles it, and otherwise goes on.
    pub(super) fn glance(&mut self, id: KernelId, failed: Address) {
        let kernel = &self.code.kernels[id];
        let Some(glance) = self.game.glance(kernel).filter(|_| self.notes.has(self.at, ONE)) else { return };
        let lead = kernel.subjects[0];
        self.afford(glance.work);
        let (unsettled, before) = (self.builder.create_block(), self.known.clone());
        let binding = match self.known_only(lead) {
            Some(binding) => binding,
            None => self.find_only(lead, false, unsettled),
        };
        self.learn_only(lead, binding);
        self.set_cursor(lead, binding);
        let cases = self.cases(binding, |object| self.can_be_plain(object));
        if cases.is_empty() {
            self.ins().jump(unsettled, &[]);
        } else {
            for op in &kernel.body {
                self.instruction(op);
            }
            let place = [(Column::X, glance.offset.x), (Column::Y, glance.offset.y)].map(|(column, offset)| {
                let (position, offset) = (self.column(binding, column), self.get(offset));
                self.ins().iadd(position, offset)
            });
            self.by_object(binding, &cases, unsettled, |emitter, object| {
                for &other in glance.others {
                    emitter.require_apart(binding, object, place, other, unsettled);
                }
                emitter.constant(I32, 0)
            });
            self.spend(glance.work);
            self.go_to(if glance.holds { Address::from_raw(self.at + 1) } else { failed });
        }
        self.builder.switch_to_block(unsettled);
        self.known = before;
        self.is_live = true;
    }

    /// `place` is the position at which the instance, which is of `object`, is tested.
    fn require_apart(
        &mut self,
        binding: Binding,
        object: ObjectId,
        place: [Value; 2],
        other: ObjectId,
        unsettled: Block,
    ) {
        let table = self.table(other);
        let rows = self.load(I32, table, LAYOUT.table.rows);
        let are_few = self.compare(IntCC::UnsignedLessThanOrEqual, rows, MOST_ROWS_GLANCED_AT.into());
        self.go_on_if(are_few, unsettled);
        let (first, rows) = (self.first_row(Some(other), table), self.widen(rows));
        let (own, theirs) = (self.game.silhouette(object), self.game.silhouette(other));
        let shift = theirs.hot_spot - own.hot_spot;
        let sides = [
            (Column::X, shift.x, own.size.width, theirs.size.width),
            (Column::Y, shift.y, own.size.height, theirs.size.height),
        ];

        let [head, body, following, apart] = [(); 4].map(|()| self.builder.create_block());
        let (row, zero) = (self.builder.append_block_param(head, I64), self.constant(I64, 0));
        self.ins().jump(head, &[BlockArg::Value(zero)]);
        self.builder.switch_to_block(head);
        let has_more = self.ins().icmp(IntCC::UnsignedLessThan, row, rows);
        self.ins().brif(has_more, body, &[], apart, &[]);
        self.builder.switch_to_block(body);
        let each = self.at_row(first, row);
        for (along, (column, shift, own_side, their_side)) in place.into_iter().zip(sides) {
            let least = self.plus(along, shift.wrapping_sub(their_side - 1).into());
            let position = self.peek_column(each, column);
            let past_least = self.ins().isub(position, least);
            let is_within =
                self.compare(IntCC::UnsignedLessThan, past_least, (own_side + their_side - 1).max(1).into());
            self.go_on_if(is_within, following);
        }
        let cursor = self.cursor_of(other, row);
        let is_itself = self.ins().icmp(IntCC::Equal, cursor, binding.cursor);
        self.ins().brif(is_itself, following, &[], unsettled, &[]);
        self.builder.switch_to_block(following);
        let next = self.plus(row, 1);
        self.ins().jump(head, &[BlockArg::Value(next)]);
        self.builder.switch_to_block(apart);
    }
}
