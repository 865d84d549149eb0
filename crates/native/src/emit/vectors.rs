//! A clause of plain arithmetic on wholes, for several rows at a time.

use super::Emitter;
use super::kernels::Pass;
use super::knowledge::Binding;
use super::numbers::{as_comparison, conditions};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I32X4, I64};
use cranelift_codegen::ir::{BlockArg, InstBuilder, MemFlagsData, Value};
use fastloop_program::{Binary, Column, Kernel, Op, SubjectId, Type, Unary, WholeRegister};
use rustc_hash::FxHashMap;

const LANES: usize = 4;
/// Vectors in one pass of the loop.
const VECTORS: usize = 4;

fn has_vector_form(op: &Op) -> bool {
    match *op {
        Op::Whole { operation, .. } => !matches!(operation, Binary::Divide | Binary::Modulo | Binary::Power),
        Op::WholeUnary { operation, .. } => operation != Unary::Sign,
        Op::SetWhole { .. }
        | Op::CopyWhole { .. }
        | Op::AddConstant { .. }
        | Op::Add { .. }
        | Op::LoadWhole { .. }
        | Op::StoreWhole { .. }
        | Op::UnlessWithin { .. }
        | Op::UnlessWhole { .. } => true,
        _ => false,
    }
}

impl Emitter<'_, '_> {
    /// Gives the rows that are left, which is all of them if the clause has no such form.
    pub(super) fn rows_in_vectors(
        &mut self,
        kernel: &Kernel,
        first: Binding,
        varying: &[SubjectId],
        pass: Pass,
    ) -> Pass {
        if !kernel.body.iter().all(has_vector_form) {
            return pass;
        }
        let known = self.known.clone();
        let [head, body, done] = [(); 3].map(|()| self.builder.create_block());
        let [next, kept] = [(); 2].map(|()| self.builder.append_block_param(head, I64));
        self.ins().jump(head, &[BlockArg::Value(pass.next), BlockArg::Value(pass.kept)]);
        self.builder.switch_to_block(head);
        let following = self.plus(next, (VECTORS * LANES) as i64);
        let has_more = self.ins().icmp(IntCC::UnsignedLessThanOrEqual, following, pass.end);
        self.ins().brif(has_more, body, &[], done, &[]);

        self.builder.switch_to_block(body);
        let binding = self.at_row(first, next);
        let verdicts =
            Vec::from_iter((0..VECTORS).filter_map(|vector| self.vector(kernel, binding, varying, 4 * LANES * vector)));
        let mut kept_after = kept;
        if let Some(any) = verdicts.iter().copied().reduce(|a, b| self.ins().bor(a, b)) {
            let (any, keeping) = (self.ins().vhigh_bits(I32, any), self.builder.create_block());
            self.ins().brif(any, keeping, &[], head, &[BlockArg::Value(following), BlockArg::Value(kept)]);
            self.builder.switch_to_block(keeping);
            kept_after = self.keep_lanes(&verdicts, next, kept);
        }
        self.ins().jump(head, &[BlockArg::Value(following), BlockArg::Value(kept_after)]);

        self.builder.switch_to_block(done);
        self.known = known;
        Pass { next, kept, ..pass }
    }

    /// At least one lane has passed. Gives the new end of those kept.
    fn keep_lanes(&mut self, verdicts: &[Value], first_row: Value, kept: Value) -> Value {
        let mut passed = self.constant(I32, 0);
        for (vector, &verdict) in verdicts.iter().enumerate() {
            let bits = self.ins().vhigh_bits(I32, verdict);
            let bits = self.ins().ishl_imm_u(bits, (vector * LANES) as i64);
            passed = self.ins().bor(passed, bits);
        }
        let (keeping, done) = (self.builder.create_block(), self.builder.create_block());
        let (rest, end) =
            (self.builder.append_block_param(keeping, I32), self.builder.append_block_param(keeping, I64));
        let first_row = self.ins().ireduce(I32, first_row);
        let (all, new_end_of_all) = (self.builder.create_block(), self.plus(kept, (4 * VECTORS * LANES) as i64));
        let have_all_passed = self.compare(IntCC::Equal, passed, (1 << (VECTORS * LANES)) - 1);
        self.ins().brif(have_all_passed, all, &[], keeping, &[BlockArg::Value(passed), BlockArg::Value(kept)]);
        self.builder.switch_to_block(all);
        for lane in 0..VECTORS * LANES {
            let row = self.plus(first_row, lane as i64);
            self.store(row, kept, 4 * lane);
        }
        self.ins().jump(done, &[BlockArg::Value(new_end_of_all)]);
        self.builder.switch_to_block(keeping);
        let lane = self.ins().ctz(rest);
        let row = self.ins().iadd(first_row, lane);
        self.store(row, end, 0);
        let (below, new_end) = (self.plus(rest, -1), self.plus(end, 4));
        let rest = self.ins().band(rest, below);
        self.ins().brif(
            rest,
            keeping,
            &[BlockArg::Value(rest), BlockArg::Value(new_end)],
            done,
            &[BlockArg::Value(new_end)],
        );
        self.builder.switch_to_block(done);
        self.builder.append_block_param(done, I64)
    }

    /// For the rows so many bytes after the binding's. Gives the lanes that pass its test, if it has one.
    fn vector(&mut self, kernel: &Kernel, binding: Binding, varying: &[SubjectId], offset: usize) -> Option<Value> {
        let mut lanes = FxHashMap::<WholeRegister, Value>::default();
        let unaligned = MemFlagsData::new().with_notrap();
        for op in &kernel.body {
            let mut read = |register: WholeRegister| match lanes.get(&register) {
                Some(&vector) => vector,
                None => {
                    let value = self.get(register);
                    self.ins().splat(I32X4, value)
                }
            };
            let (to, vector) = match *op {
                Op::SetWhole { to, value } => (to, self.splat(value)),
                Op::CopyWhole { to, from } => (to, read(from)),
                Op::AddConstant { to, a, plus } => {
                    let (a, plus) = (read(a), self.splat(plus));
                    (to, self.ins().iadd(a, plus))
                }
                Op::Add { to, a, b, plus } => {
                    let (a, b) = (read(a), read(b));
                    let (sum, amount) = (self.ins().iadd(a, b), self.splat(plus));
                    (to, if plus == 0 { sum } else { self.ins().iadd(sum, amount) })
                }
                Op::Whole { operation, to, a, b } => {
                    let (a, b) = (read(a), read(b));
                    (to, self.whole(operation, a, b))
                }
                Op::WholeUnary { operation, to, a } => {
                    let a = read(a);
                    (to, if operation == Unary::Abs { self.ins().iabs(a) } else { self.ins().ineg(a) })
                }
                Op::LoadWhole { to, subject, column } if varying.contains(&subject) => {
                    let address = self.cell_address(binding, Column { kind: Type::Whole, index: column });
                    (to, self.ins().load(I32X4, unaligned, address, offset as i32))
                }
                Op::LoadWhole { to, subject, column } => {
                    let other = self.cursor(subject);
                    let value = self.column(other, Column { kind: Type::Whole, index: column });
                    (to, self.ins().splat(I32X4, value))
                }
                Op::StoreWhole { from, column, .. } => {
                    let (from, address) =
                        (read(from), self.cell_address(binding, Column { kind: Type::Whole, index: column }));
                    self.ins().store(unaligned, from, address, offset as i32);
                    continue;
                }
                Op::UnlessWithin { a, range, .. } => {
                    let (a, (how, constant)) = (read(a), as_comparison(range));
                    let constant = self.splat(constant);
                    return Some(self.ins().icmp(how, a, constant));
                }
                Op::UnlessWhole { outcomes, a, b, .. } => {
                    let (a, b) = (read(a), read(b));
                    return Some(self.ins().icmp(conditions(outcomes).0, a, b));
                }
                _ => unreachable!("it has no vector form"),
            };
            lanes.insert(to, vector);
        }
        None
    }

    fn splat(&mut self, whole: i32) -> Value {
        let value = self.constant(I32, whole.into());
        self.ins().splat(I32X4, value)
    }
}
