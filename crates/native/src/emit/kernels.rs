//! One clause as a loop over the rows of one object.
//!
//! Such a loop cannot hand a row to the interpreter. It may decline the whole clause instead, as long as it has changed nothing.

use super::knowledge::Binding;
use super::{Emitter, Lessons, Unit, write};
use crate::raw::STOPPED;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{Block, BlockArg, Function, InstBuilder, Value};
use cranelift_frontend::Variable;
use fastloop_program::{Kernel, KernelId, KernelKind, ListId, ObjectId};
use fastloop_runtime::native::{Items, LAYOUT};

/// What a kernel's body has turned out to need.
pub(super) struct Limits {
    pub declined: Block,
    pub may_decline: bool,
    pub has_effects: bool,
    pub is_impossible: bool,
    pub moves: bool,
    pub lists_written: Vec<ListId>,
    pub work_of_each: usize,
    /// Whether its test holds.
    pub verdict: Option<Value>,
}

/// The rows that a loop is to go through, and where it puts those that pass.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    /// A row, or the address of one in a list.
    pub next: Value,
    pub end: Value,
    pub kept: Value,
}

/// A loop for a list of rows and one for a range, or `None` if it is left to the interpreter.
pub(crate) fn kernel<'a>(unit: &mut Unit<'a>, id: KernelId, object: ObjectId) -> Option<[Function; 2]> {
    let kernel = &unit.game.program().code.kernels[id];
    if matches!(kernel.kind, KernelKind::Meet { .. } | KernelKind::Link { .. }) || !kernel.attachments.is_empty() {
        return None;
    }
    let mut is_sound = true;
    let functions = [true, false].map(|is_listed| {
        let body = |emitter: &mut Emitter<'_, 'a>, parameters: &[Value]| {
            is_sound &= emitter.rows(kernel, object, is_listed, [parameters[0], parameters[1], parameters[2]]);
        };
        write(unit, &mut Lessons::default(), 3, body).0
    });
    unit.size += 2 * kernel.body.len();
    is_sound.then_some(functions)
}

impl<'a> Emitter<'_, 'a> {
    /// The instruction being written may go to its slow block.
    pub(super) fn note_declining(&mut self) {
        if let Some(limits) = &mut self.kernel {
            limits.may_decline = true;
        }
    }

    /// Gives whether it can be run.
    fn rows(
        &mut self,
        kernel: &'a Kernel,
        object: ObjectId,
        is_listed: bool,
        [start, count, kept]: [Value; 3],
    ) -> bool {
        let [checking, starting, head, body, done] = [(); 5].map(|()| self.builder.create_block());
        let declined = self.cold_block();
        self.kernel = Some(Limits {
            declined,
            may_decline: false,
            has_effects: false,
            is_impossible: false,
            moves: false,
            lists_written: Vec::new(),
            work_of_each: 0,
            verdict: None,
        });
        let table = self.table(object);
        let work_before = self.builder.use_var(self.work_left);
        self.ins().jump(checking, &[]);

        self.builder.switch_to_block(starting);
        let first = self.first_row(Some(object), table);
        let (varying, fixed): (Vec<_>, Vec<_>) =
            kernel.subjects.iter().copied().partition(|&subject| self.game.is_member(object, subject));
        for subject in fixed {
            self.cursor(subject);
        }
        let step = if is_listed { 4 } else { 1 };
        let mut pass = Pass { next: start, end: self.item_at(start, count, step), kept };
        if !is_listed && kernel.runs_in_columns {
            pass = self.rows_in_vectors(kernel, first, &varying, pass);
        }
        let (lowest, none) = (self.builder.declare_var(F64), self.constant(F64, 0));
        self.builder.def_var(lowest, none);
        self.ins().jump(head, &[BlockArg::Value(pass.next), BlockArg::Value(pass.kept)]);

        let [next, kept_end] = [(); 2].map(|()| self.builder.append_block_param(head, I64));
        self.builder.switch_to_block(head);
        let has_more = self.ins().icmp(IntCC::UnsignedLessThan, next, pass.end);
        self.ins().brif(has_more, body, &[], done, &[]);
        self.builder.switch_to_block(body);
        let row = if is_listed { self.load(I32, next, 0) } else { next };
        let cursor = self.cursor_of(object, row);
        let binding = self.at_row(Binding { cursor, ..first }, row);
        for &subject in &varying {
            self.set_cursor(subject, binding);
        }
        for (at, op) in kernel.body.iter().enumerate() {
            self.following = &kernel.body[at + 1..];
            self.instruction(op);
        }
        let limits = self.kernel.take().expect("it was set above");
        let mut kept_after = kept_end;
        if let Some(holds) = limits.verdict {
            // Every row is written, and the end moves on only past those that pass, so there is no branch to guess.
            let row = if is_listed { row } else { self.ins().ireduce(I32, row) };
            self.store(row, kept_end, 0);
            kept_after = self.item_at(kept_end, holds, 4);
        }
        if let KernelKind::PickLowest { key } = kernel.kind {
            let (key, row) = (self.get(key), if is_listed { row } else { self.ins().ireduce(I32, row) });
            self.keep_if_lowest(key, lowest, row, [kept, kept_end]);
            kept_after = self.plus(kept, 4);
        }
        let following = self.plus(next, step as i64);
        self.ins().jump(head, &[BlockArg::Value(following), BlockArg::Value(kept_after)]);

        self.builder.switch_to_block(done);
        self.write_work();
        let bytes = self.ins().isub(kept_end, kept);
        let kept_count = self.ins().ushr_imm_u(bytes, 2);
        self.ins().return_(&[kept_count]);

        self.builder.switch_to_block(checking);
        self.check_limits(&limits, table, count);
        self.ins().jump(starting, &[]);

        self.builder.switch_to_block(declined);
        self.store(work_before, self.world, LAYOUT.work_left);
        let stopped = self.constant(I64, STOPPED as i64);
        self.ins().return_(&[stopped]);
        self.is_live = false;
        !(limits.is_impossible || limits.may_decline && limits.has_effects)
    }

    /// A tie goes to the first.
    fn keep_if_lowest(&mut self, key: Value, lowest: Variable, row: Value, [kept, kept_end]: [Value; 2]) {
        let so_far = self.builder.use_var(lowest);
        let (is_lower, is_first) =
            (self.ins().fcmp(FloatCC::LessThan, key, so_far), self.ins().icmp(IntCC::Equal, kept, kept_end));
        let (is_lowest, done) = (self.ins().bor(is_lower, is_first), self.builder.create_block());
        self.go_on_if(is_lowest, done);
        self.builder.def_var(lowest, key);
        self.store(row, kept, 0);
        self.ins().jump(done, &[]);
        self.builder.switch_to_block(done);
    }

    fn check_limits(&mut self, limits: &Limits, table: Value, count: Value) {
        let (left, work) =
            (self.builder.use_var(self.work_left), self.ins().imul_imm_u(count, limits.work_of_each as i64));
        let is_enough = self.ins().icmp(IntCC::SignedGreaterThanOrEqual, left, work);
        self.go_on_if(is_enough, limits.declined);
        if limits.moves {
            let is_indexed = self.load(I8, table, LAYOUT.table.is_indexed);
            let is_plain = self.compare(IntCC::Equal, is_indexed, 0);
            self.go_on_if(is_plain, limits.declined);
        }
        for &list in &limits.lists_written {
            let writable = self.of_list(list, std::mem::offset_of!(Items, writable));
            self.go_on_if(writable, limits.declined);
        }
    }
}
