//! Counting work, calling the machine, and giving the frame back to the interpreter.

use super::{Emitter, Site};
use crate::raw::{self, Context, DecimalService, Service, WORK_BETWEEN_CHECKS};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, SigRef, Value};
use fastloop_runtime::native::LAYOUT;
use rustc_hash::FxHashMap;

/// A function leaves through one block for each thing that it can be inside.
#[derive(Default)]
pub(super) struct Exits {
    by_scope: FxHashMap<Option<u32>, Block>,
    blocks: Vec<(Block, Option<usize>)>,
    service: Option<SigRef>,
    decimal_service: Option<SigRef>,
}

impl Emitter<'_, '_> {
    pub(super) fn read_work(&mut self) {
        let left = self.load(I64, self.world, LAYOUT.work_left);
        self.builder.def_var(self.work_left, left);
    }

    pub(super) fn write_work(&mut self) {
        let left = self.builder.use_var(self.work_left);
        self.store(left, self.world, LAYOUT.work_left);
    }

    /// Leaves at the present instruction unless so much work, and as much as is done between checks, can be done.
    pub(super) fn check_work(&mut self, work: i64) {
        let left = self.builder.use_var(self.work_left);
        let left = self.plus(left, -work);
        let least = self.load(I64, self.context, Context::LEAST_WORK);
        let is_enough = self.ins().icmp(IntCC::SignedGreaterThanOrEqual, left, least);
        self.leave_unless(is_enough, 0);
        self.known.unchecked_work = -work;
    }

    /// Call it before an instruction changes anything, with the most that it will charge.
    pub(super) fn afford(&mut self, work: usize) {
        match &mut self.kernel {
            Some(limits) => limits.work_of_each += work,
            None if self.known.unchecked_work + work as i64 > WORK_BETWEEN_CHECKS => self.check_work(work as i64),
            None => {}
        }
    }

    pub(super) fn spend(&mut self, work: usize) {
        let left = self.builder.use_var(self.work_left);
        let left = self.plus(left, -(work as i64));
        self.builder.def_var(self.work_left, left);
        self.known.unchecked_work += work as i64;
    }

    pub(super) fn charge(&mut self, work: usize) {
        self.afford(work);
        self.spend(work);
    }

    pub(super) fn cold_block(&mut self) -> Block {
        let block = self.builder.create_block();
        self.builder.set_cold_block(block);
        block
    }

    /// Goes on in a new block if it holds.
    pub(super) fn go_on_if(&mut self, holds: Value, otherwise: Block) {
        let following = self.builder.create_block();
        self.ins().brif(holds, following, &[], otherwise, &[]);
        self.builder.switch_to_block(following);
    }

    /// Writes a block that some branch has named, and comes back to the present point, knowing what it knew.
    pub(super) fn aside(&mut self, block: Block, write: impl FnOnce(&mut Self)) {
        let resumed = self.builder.create_block();
        self.ins().jump(resumed, &[]);
        let (known, at) = (self.known.clone(), self.at);
        self.builder.switch_to_block(block);
        write(self);
        assert!(!self.is_live, "a side block goes somewhere");
        self.builder.switch_to_block(resumed);
        self.known = known;
        self.at = at;
        self.is_live = true;
    }

    /// Otherwise the interpreter runs the present instruction. `why` is 0 or one of [`raw`]'s flags.
    pub(super) fn leave_unless(&mut self, holds: Value, why: u64) {
        let (following, leaving) = (self.builder.create_block(), self.cold_block());
        self.ins().brif(holds, following, &[], leaving, &[]);
        self.builder.switch_to_block(leaving);
        self.leave(u64::from(self.at) | why);
        self.builder.switch_to_block(following);
        self.is_live = true;
    }

    pub(super) fn leave(&mut self, exit: u64) {
        self.write_unwritten();
        let exit = self.constant(I64, exit as i64);
        self.leave_with(exit);
    }

    /// With all written that the interpreter needs.
    pub(super) fn leave_with(&mut self, exit: Value) {
        let scope = self.known.scopes.last().map(|scope| scope.id);
        let block = match self.exits.by_scope.get(&scope) {
            Some(&block) => block,
            None => {
                let block = if scope.is_some() { self.cold_block() } else { self.builder.create_block() };
                self.builder.append_block_param(block, I64);
                let site = scope.map(|_| self.unit.sites.len());
                if site.is_some() {
                    let openings = self.known.scopes.iter().map(|scope| scope.opening.clone()).collect();
                    self.unit.sites.push(Site { openings, slot_count: self.slot_count as usize });
                }
                self.exits.by_scope.insert(scope, block);
                self.exits.blocks.push((block, site));
                block
            }
        };
        self.ins().jump(block, &[BlockArg::Value(exit)]);
        self.is_live = false;
    }

    pub(super) fn write_exits(&mut self) {
        for (block, site) in std::mem::take(&mut self.exits.blocks) {
            self.builder.switch_to_block(block);
            let exit = self.builder.block_params(block)[0];
            self.write_work();
            if let Some(site) = site {
                let (site, slots) = (self.constant(I64, site as i64), self.slot_address(0));
                self.call_with(Service::NoteExit, [site, slots]);
            }
            self.ins().return_(&[exit]);
        }
    }

    pub(super) fn write_unwritten(&mut self) {
        let unwritten = self.known.unwritten.clone();
        for (cell, known) in unwritten.temporaries {
            self.write_cell(cell, known);
        }
        for (subject, binding) in unwritten.cursors {
            let cursors = self.items_of(LAYOUT.cursors);
            self.store(binding.cursor, cursors, 8 * subject.index());
        }
    }

    pub(super) fn call_with(&mut self, service: Service, [a, b]: [Value; 2]) -> Value {
        let signature = match self.exits.service {
            Some(signature) => signature,
            None => *self.exits.service.insert(self.builder.import_signature(self.unit.signature(&[I64; 3], I64))),
        };
        let arguments = [self.context, self.widen(a), self.widen(b)];
        let address = self.constant(I64, service.address() as i64);
        let call = self.ins().call_indirect(signature, address, &arguments);
        self.builder.inst_results(call)[0]
    }

    pub(super) fn call(&mut self, service: Service, a: u64) -> Value {
        let a = self.constant(I64, a as i64);
        self.call_with(service, [a, a])
    }

    /// For one that may charge work, and does not say whether much is left.
    pub(super) fn call_spending(&mut self, service: Service, a: u64) -> Value {
        self.write_work();
        let answer = self.call(service, a);
        self.read_work();
        self.note_call();
        self.known.unchecked_work = i32::MAX.into();
        answer
    }

    pub(super) fn leave_if_stopped(&mut self, answer: Value) {
        let goes_on = self.compare(IntCC::NotEqual, answer, raw::STOPPED as i64);
        let stopped = self.cold_block();
        self.go_on_if(goes_on, stopped);
        self.aside(stopped, |emitter| emitter.leave_with(answer));
    }

    pub(super) fn call_decimal(&mut self, service: DecimalService, a: Value, b: Value) -> Value {
        self.note_call();
        self.call_decimal_rarely(service, a, b)
    }

    /// Off the usual way, where it is no reason to give up any register.
    pub(super) fn call_decimal_rarely(&mut self, service: DecimalService, a: Value, b: Value) -> Value {
        let signature = match self.exits.decimal_service {
            Some(signature) => signature,
            None => {
                *self.exits.decimal_service.insert(self.builder.import_signature(self.unit.signature(&[F64; 2], F64)))
            }
        };
        let address = self.constant(I64, service.address() as i64);
        let call = self.ins().call_indirect(signature, address, &[a, b]);
        self.builder.inst_results(call)[0]
    }
}
