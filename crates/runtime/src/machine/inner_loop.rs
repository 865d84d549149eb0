//! The machine's inner loop: the instructions that only move numbers and jump.
//!
//! None of them calls anything or can resize anything, so the registers' and tables' addresses stay
//! in the processor's own registers from one to the next.

use super::flow::count_pass;
use crate::{Instance, Skip, Table, Watch, World, arithmetic};
use fastloop_program::{ObjectId, Op, text_and_built_in_ops};

impl World {
    /// Runs from `pc` on, and gives the first instruction that must call out or that meets a case
    /// which must. A jump past the end of `ops` ends it too, as does the step numbered `last_step`.
    /// With `ONCE`, it runs one instruction at most.
    #[inline(always)]
    pub(super) fn run_inner_loop<const WATCHED: bool, const ONCE: bool>(
        &mut self,
        ops: &[Op],
        mut pc: usize,
        last_step: u64,
        watch: &mut Watch,
    ) -> usize {
        let wholes = self.state.registers.wholes.as_mut_slice();
        let decimals = self.state.registers.decimals.as_mut_slice();
        let tables = self.state.instances.tables.as_mut_slice();
        let cursors = self.cursors.as_mut_slice();
        macro_rules! unless {
            ($holds:expr, $target:expr) => {
                if !$holds {
                    // Keeps this a branch. A conditional move would make each instruction wait for the test before.
                    std::hint::cold_path();
                    pc = $target.index();
                    continue;
                }
            };
        }
        macro_rules! cell {
            ($subject:expr, $cells:ident, $column:expr) => {{
                let instance = cursors[$subject];
                let table = &mut tables[instance.object];
                let cell = table.cell($column, instance.row);
                &mut table.$cells[cell]
            }};
        }
        let mut has_begun = false;
        while let Some(op) = ops.get(pc) {
            if ONCE && (std::mem::replace(&mut has_begun, true) || matches!(op, Op::NextPass { .. })) {
                break;
            }
            match *op {
                Op::SetWhole { to, value } => wholes[to] = value,
                Op::SetDecimal { to, value } => decimals[to] = value,
                Op::CopyWhole { to, from } => wholes[to] = wholes[from],
                Op::CopyDecimal { to, from } => decimals[to] = decimals[from],
                Op::AddConstant { to, a, plus } => wholes[to] = wholes[a].wrapping_add(plus),
                Op::Add { to, a, b, plus } => wholes[to] = wholes[a].wrapping_add(wholes[b].wrapping_add(plus)),
                Op::DivideBy { to, a, divisor } => wholes[to] = divisor.quotient(wholes[a]),
                Op::ModuloBy { to, a, divisor } => wholes[to] = divisor.remainder(wholes[a]),
                Op::Whole { operation, to, a, b } => wholes[to] = arithmetic::whole(operation, wholes[a], wholes[b]),
                Op::Decimal { operation, .. } if arithmetic::calls_out(operation) => break,
                Op::Decimal { operation, to, a, b } => {
                    decimals[to] = arithmetic::decimal(operation, decimals[a], decimals[b])
                }
                Op::WholeUnary { operation, to, a } => wholes[to] = arithmetic::whole_unary(operation, wholes[a]),
                Op::DecimalUnary { operation, to, a } => {
                    decimals[to] = arithmetic::decimal_unary(operation, decimals[a])
                }
                Op::ToDecimal { to, from } => decimals[to] = wholes[from].into(),
                Op::Truncate { to, from } => wholes[to] = decimals[from] as i32,

                Op::Bind { subject, .. } => {
                    // A family's number is past every object's, so it has no selection of its own.
                    let object = ObjectId::from_raw_unchecked(subject.raw());
                    if let Some(row) = self.selections.only_row(object, tables) {
                        cursors[subject] = Instance { object, row };
                    } else if subject != cursors.last_idx()
                        || !self.flow.own.instance.is_some_and(|own| tables[own.object].is_living(own.row))
                    {
                        // The last cursor is that of `self`, which is always bound.
                        break;
                    }
                }
                Op::LoadWhole { to, subject, column } => wholes[to] = *cell!(subject, wholes, column),
                Op::LoadDecimal { to, subject, column } => decimals[to] = *cell!(subject, decimals, column),
                Op::StoreWhole { from, subject, column } => {
                    if Table::is_position(column) && tables[cursors[subject].object].index.is_built() {
                        break;
                    }
                    *cell!(subject, wholes, column) = wholes[from];
                }
                Op::StoreDecimal { from, subject, column } => *cell!(subject, decimals, column) = decimals[from],

                Op::UnlessWithin { a, range, target } => unless!(range.contains(wholes[a]), target),
                Op::UnlessColumnWithin { subject, column, range, target } => {
                    unless!(range.contains(*cell!(subject, wholes, column)), target)
                }
                Op::UnlessWhole { outcomes, a, b, target } => unless!(outcomes.holds(&wholes[a], &wholes[b]), target),
                Op::UnlessDecimal { outcomes, a, b, target } => {
                    unless!(outcomes.holds(&decimals[a], &decimals[b]), target)
                }
                Op::UnlessControl { control, state, negated, target } => {
                    unless!(self.state.controls.is(control, state) != negated, target)
                }
                Op::UnlessActive { group, negated, target } => {
                    unless!(self.state.groups.active[group] != negated, target)
                }

                Op::Hold => self.flow.has_result = true,
                Op::Undo if self.selections.has_narrowed() => break,
                Op::Undo => {}
                Op::Jump { target } => unless!(false, target),
                Op::EndTurn { next } => unless!(!self.flow.own.is_taking_turns, next),
                Op::ClearRan { depth } => self.flow.ran &= !(1 << depth),
                Op::SetRan { depth } => self.flow.ran |= 1 << depth,
                Op::JumpIfRan { depth, target } => unless!(self.flow.ran >> depth & 1 == 0, target),
                Op::SkipIfInactive { group, event, target } => {
                    let is_active = self.state.groups.active[group];
                    if WATCHED && !is_active && !watch.has_skipped(event) {
                        break;
                    }
                    unless!(is_active, target)
                }
                Op::Break { clause, end, target } => {
                    if WATCHED && watch.counts(clause, self.flow.own.instance) {
                        watch.note_skip(clause, Skip::BrokeTo(end));
                    }
                    unless!(false, target)
                }
                Op::Charge { work } => {
                    if !self.meter.try_charge(work) {
                        break;
                    }
                }
                Op::NextPass { index, work, target } => {
                    if !self.meter.try_charge(work) {
                        break;
                    }
                    if count_pass(wholes, index) {
                        pc = target.index();
                        continue;
                    }
                }

                Op::Before { clause, is_test } => {
                    if self.flow.steps >= last_step || WATCHED && watch.is_of_interest(clause) {
                        break;
                    }
                    if WATCHED {
                        watch.note_reached(clause, is_test, self.flow.steps, self.flow.depth, self.flow.own.instance);
                    }
                    self.flow.steps += 1;
                }
                Op::Bound | Op::After { .. } if WATCHED && watch.open.is_some() => break,
                Op::After { clause } if WATCHED => watch.note_decided(clause),
                Op::Ran { first, end } if WATCHED => watch.note_run(first, end, self.flow.own.instance),
                Op::Bound | Op::After { .. } | Op::Ran { .. } => {}

                text_and_built_in_ops!()
                | Op::LoadEdge { .. }
                | Op::UnlessOnBackdrop { .. }
                | Op::BindFirst { .. }
                | Op::RunKernel { .. }
                | Op::Pin { .. }
                | Op::BeginCreating { .. }
                | Op::SelectCreated { .. }
                | Op::Enter
                | Op::Leave
                | Op::KeepBlock { .. }
                | Op::Unite { .. }
                | Op::SkipUnlessFirstFrame { .. }
                | Op::SkipUnlessPressed { .. }
                | Op::StartLoop { .. }
                | Op::StartLoopNamed { .. }
                | Op::StartLoopOver { .. }
                | Op::Call { .. }
                | Op::Return { .. }
                | Op::BeginRepeat { .. }
                | Op::BeginForEach { .. }
                | Op::NextTurn { .. }
                | Op::EndRepeat
                | Op::UnlessResultWanted { .. }
                | Op::ReturnEarly { .. }
                | Op::Wait { .. }
                | Op::NextWait
                | Op::BeginTurns { .. }
                | Op::NextSelf { .. }
                | Op::SkipIfSelfGone { .. }
                | Op::UnlessNew { .. }
                | Op::BeginUse { .. }
                | Op::NextUse { .. }
                | Op::CallPhrase { .. }
                | Op::EndUse { .. }
                | Op::Halt => break,
            }
            pc += 1;
        }
        pc
    }
}
