//! The machine's inner loop: the instructions that only move numbers and jump.
//!
//! None of them calls anything or can resize anything, so the registers' and tables' addresses stay
//! in the processor's own registers from one to the next.

use crate::{Instance, World, arithmetic};
use fastloop_program::{Column, ControlState, Op};

impl World {
    /// Runs from `pc` on, and gives the first instruction that is not simple or that meets a case
    /// which is not. A jump past the end of `ops` ends it too.
    #[inline(always)]
    pub(crate) fn run_simple(&mut self, ops: &[Op], mut pc: usize) -> usize {
        let (wholes, decimals) = (&mut self.wholes[..], &mut self.decimals[..]);
        let (tables, cursors) = (&mut self.tables[..], &mut self.cursors[..]);
        macro_rules! unless {
            ($holds:expr, $target:expr) => {
                if !$holds {
                    // Keeps this a branch. A conditional move would make each instruction wait for the test before.
                    std::hint::cold_path();
                    pc = $target as usize;
                    continue;
                }
            };
        }
        macro_rules! cell {
            ($subject:expr, $cells:ident, $column:expr) => {{
                let instance = cursors[$subject as usize];
                let table = &mut tables[instance.object as usize];
                let cell = table.cell($column, instance.row);
                &mut table.$cells[cell]
            }};
        }
        while let Some(op) = ops.get(pc) {
            match *op {
                Op::SetWhole { to, value } => wholes[to as usize] = value,
                Op::SetDecimal { to, value } => decimals[to as usize] = value,
                Op::CopyWhole { to, from } => wholes[to as usize] = wholes[from as usize],
                Op::CopyDecimal { to, from } => decimals[to as usize] = decimals[from as usize],
                Op::AddConstant { to, a, plus } => wholes[to as usize] = wholes[a as usize].wrapping_add(plus),
                Op::Add { to, a, b, plus } => {
                    wholes[to as usize] = wholes[a as usize].wrapping_add(wholes[b as usize].wrapping_add(plus));
                }
                Op::DivideBy { to, a, divisor } => wholes[to as usize] = divisor.quotient(wholes[a as usize]),
                Op::ModuloBy { to, a, divisor } => wholes[to as usize] = divisor.remainder(wholes[a as usize]),
                Op::SumModulo { to, a, b, divisor } => {
                    wholes[to as usize] = divisor.remainder(wholes[a as usize].wrapping_add(wholes[b as usize]));
                }
                Op::AddRemainder { to, a, plus, divisor } => {
                    let remainder = divisor.remainder(wholes[a as usize]).wrapping_add(plus);
                    wholes[to as usize] = wholes[to as usize].wrapping_add(remainder);
                }
                Op::Whole { operation, to, a, b } => {
                    wholes[to as usize] = arithmetic::whole(operation, wholes[a as usize], wholes[b as usize]);
                }
                Op::Decimal { operation, to, a, b } if !arithmetic::calls_out(operation) => {
                    decimals[to as usize] = arithmetic::decimal(operation, decimals[a as usize], decimals[b as usize]);
                }
                Op::WholeUnary { operation, to, a } => {
                    wholes[to as usize] = arithmetic::whole_unary(operation, wholes[a as usize])
                }
                Op::DecimalUnary { operation, to, a } => {
                    decimals[to as usize] = arithmetic::decimal_unary(operation, decimals[a as usize])
                }
                Op::ToDecimal { to, from } => decimals[to as usize] = wholes[from as usize].into(),
                Op::Truncate { to, from } => wholes[to as usize] = decimals[from as usize] as i32,

                Op::Bind { subject, .. } => match self.selections.only_row(subject, tables) {
                    Some(row) => cursors[subject as usize] = Instance { object: subject, row },
                    None => break,
                },
                Op::LoadWhole { to, subject, column } => wholes[to as usize] = *cell!(subject, wholes, column),
                Op::LoadDecimal { to, subject, column } => decimals[to as usize] = *cell!(subject, decimals, column),
                Op::StoreWhole { from, subject, column } => {
                    if column <= Column::Y.index && tables[cursors[subject as usize].object as usize].index.is_built() {
                        break;
                    }
                    *cell!(subject, wholes, column) = wholes[from as usize];
                }
                Op::StoreDecimal { from, subject, column } => {
                    *cell!(subject, decimals, column) = decimals[from as usize]
                }

                Op::UnlessWithin { a, range, target } => unless!(range.contains(wholes[a as usize]), target),
                Op::UnlessColumnWithin { subject, column, range, target } => {
                    unless!(range.contains(*cell!(subject, wholes, column)), target)
                }
                Op::UnlessWhole { outcomes, a, b, target } => {
                    unless!(outcomes.holds(&wholes[a as usize], &wholes[b as usize]), target)
                }
                Op::UnlessDecimal { outcomes, a, b, target } => {
                    unless!(outcomes.holds(&decimals[a as usize], &decimals[b as usize]), target)
                }
                Op::UnlessControl { control, state, negated, target } => {
                    let (now, before) =
                        (self.state.input.held.contains(control), self.state.held_before.contains(control));
                    let holds = match state {
                        ControlState::Held => now,
                        ControlState::Pressed => now && !before,
                        ControlState::Released => before && !now,
                    };
                    unless!(holds != negated, target);
                }
                Op::UnlessActive { group, negated, target } => {
                    unless!(self.state.active[group as usize] != negated, target)
                }

                Op::Undo if !self.selections.has_narrowed() => {}
                Op::Jump { target } => unless!(false, target),
                Op::ClearRan { depth } => self.flow.ran &= !(1 << depth),
                Op::SetRan { depth } => self.flow.ran |= 1 << depth,
                Op::JumpIfRan { depth, target } => unless!(self.flow.ran >> depth & 1 == 0, target),
                Op::Charge { work } if self.work_left >= work.into() => self.work_left -= i64::from(work),
                Op::NextPass { index, work, target } if self.work_left >= work.into() => {
                    self.work_left -= i64::from(work);
                    if crate::flow::count_pass(wholes, index) {
                        pc = target as usize;
                        continue;
                    }
                }
                _ => break,
            }
            pc += 1;
        }
        pc
    }
}
