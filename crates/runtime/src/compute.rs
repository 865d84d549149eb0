//! The instructions that work out values and test them, for one instance at a time.

use crate::arithmetic;
use crate::game::Context;
use crate::natives::Call;
use crate::{Limit, World};
use fastloop_program::{ControlState, Edge, Op, limits};

impl World {
    /// Runs a value instruction or a test. A test that is false gives its target.
    #[inline(always)]
    pub(crate) fn compute(&mut self, context: &Context<'_>, op: &Op) -> Result<Option<u32>, Limit> {
        let unless = |holds: bool, target: u32| Ok(if holds { None } else { Some(target) });
        let (wholes, decimals) = (&mut self.wholes[..], &mut self.decimals[..]);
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
            Op::Whole { operation, to, a, b } => {
                wholes[to as usize] = arithmetic::whole(operation, wholes[a as usize], wholes[b as usize]);
            }
            Op::Decimal { operation, to, a, b } => {
                decimals[to as usize] = arithmetic::decimal(operation, decimals[a as usize], decimals[b as usize]);
            }
            Op::WholeUnary { operation, to, a } => {
                wholes[to as usize] = arithmetic::whole_unary(operation, wholes[a as usize])
            }
            Op::DecimalUnary { operation, to, a } => {
                decimals[to as usize] = arithmetic::decimal_unary(operation, decimals[a as usize]);
            }
            Op::ToDecimal { to, from } => decimals[to as usize] = wholes[from as usize].into(),
            Op::Truncate { to, from } => wholes[to as usize] = decimals[from as usize] as i32,
            Op::LoadWhole { to, subject, column } => {
                let instance = self.cursors[subject as usize];
                let table = &self.tables[instance.object as usize];
                wholes[to as usize] = table.wholes[table.cell(column, instance.row)];
            }
            Op::LoadDecimal { to, subject, column } => {
                let instance = self.cursors[subject as usize];
                let table = &self.tables[instance.object as usize];
                decimals[to as usize] = table.decimals[table.cell(column, instance.row)];
            }
            Op::StoreWhole { from, subject, column } => {
                let instance = self.cursors[subject as usize];
                let table = &mut self.tables[instance.object as usize];
                let cell = table.cell(column, instance.row);
                table.wholes[cell] = wholes[from as usize];
            }
            Op::StoreDecimal { from, subject, column } => {
                let instance = self.cursors[subject as usize];
                let table = &mut self.tables[instance.object as usize];
                let cell = table.cell(column, instance.row);
                table.decimals[cell] = decimals[from as usize];
            }
            Op::LoadEdge { to, subject, edge } => self.wholes[to as usize] = self.edge(context, subject, edge),
            Op::Native { call } => {
                let declared = &context.code.natives[call as usize];
                context.natives[call as usize](&mut Call { world: self, game: context.game, declared })?;
            }
            Op::UnlessWithin { a, range, target } => return unless(range.contains(wholes[a as usize]), target),
            Op::UnlessWhole { outcomes, a, b, target } => {
                return unless(outcomes.holds(&wholes[a as usize], &wholes[b as usize]), target);
            }
            Op::UnlessDecimal { outcomes, a, b, target } => {
                return unless(outcomes.holds(&decimals[a as usize], &decimals[b as usize]), target);
            }
            Op::UnlessOnBackdrop { standing, negated, subject, layer, offset, target } => {
                let offset = (wholes[offset[0] as usize], wholes[offset[1] as usize]);
                let on = self.is_on_backdrop(context.game, self.cursors[subject as usize], offset, layer, standing)?;
                return unless(on != negated, target);
            }
            Op::UnlessControl { control, state, negated, target } => {
                let (now, before) = (self.state.input.held.contains(control), self.state.held_before.contains(control));
                let holds = match state {
                    ControlState::Held => now,
                    ControlState::Pressed => now && !before,
                    ControlState::Released => before && !now,
                };
                return unless(holds != negated, target);
            }
            Op::UnlessActive { group, negated, target } => return unless(self.is_active(group) != negated, target),
            _ => return self.compute_text(context, op),
        }
        Ok(None)
    }

    #[inline]
    pub(crate) fn edge(&self, context: &Context<'_>, subject: u32, edge: Edge) -> i32 {
        let bounds = self.bounds_in(context.game, self.cursors[subject as usize]);
        match edge {
            Edge::Width => bounds.width,
            Edge::Height => bounds.height,
            Edge::Left => bounds.left,
            Edge::Top => bounds.top,
            Edge::Right => bounds.right() as i32,
            Edge::Bottom => bounds.bottom() as i32,
        }
    }

    #[inline(never)]
    fn compute_text(&mut self, context: &Context<'_>, op: &Op) -> Result<Option<u32>, Limit> {
        match *op {
            Op::SetText { to, text } => {
                let text = &context.code.texts[text as usize];
                self.write_text(to, text.len(), |_, to| to.push_str(text))?;
            }
            Op::CopyText { to, from } if to != from => {
                self.write_text(to, self.texts[from as usize].len(), |world, to| {
                    to.push_str(&world.texts[from as usize])
                })?;
            }
            Op::Join { to, a, b } => {
                let length = self.texts[a as usize].len() + self.texts[b as usize].len();
                self.write_text(to, length, |world, to| {
                    to.extend([a, b].map(|part| world.texts[part as usize].as_str()))
                })?;
            }
            Op::LoadText { to, subject, column } => {
                let instance = self.cursors[subject as usize];
                let (table, cell) = (instance.object as usize, self.table(instance.object).cell(column, instance.row));
                self.write_text(to, self.tables[table].texts[cell].len(), |world, to| {
                    to.push_str(&world.tables[table].texts[cell])
                })?;
            }
            Op::StoreText { from, subject, column } => {
                let instance = self.cursors[subject as usize];
                let (table, cell) = (instance.object as usize, self.table(instance.object).cell(column, instance.row));
                self.allow_text(self.texts[from as usize].len(), self.tables[table].texts[cell].capacity())?;
                self.tables[table].texts[cell].clone_from(&self.texts[from as usize]);
            }
            Op::UnlessText { outcomes, a, b, target } => {
                self.charge(self.texts[a as usize].len().min(self.texts[b as usize].len()) / 64)?;
                return Ok((!outcomes.holds(&self.texts[a as usize], &self.texts[b as usize])).then_some(target));
            }
            _ => {}
        }
        Ok(None)
    }

    /// Replaces a text register with at most `length` bytes, in the room that it already has.
    /// `write` must not read that register.
    pub(crate) fn write_text(
        &mut self,
        to: u32,
        length: usize,
        write: impl FnOnce(&World, &mut String),
    ) -> Result<(), Limit> {
        self.allow_text(length, self.texts[to as usize].capacity())?;
        let mut text = std::mem::take(&mut self.texts[to as usize]);
        text.clear();
        text.reserve(length);
        write(self, &mut text);
        self.texts[to as usize] = text;
        Ok(())
    }

    fn allow_text(&mut self, length: usize, room: usize) -> Result<(), Limit> {
        if length > limits::TEXT_BYTES {
            return Err(Limit::Text);
        }
        if length > room {
            self.reserve(length.max(2 * room) - room)?;
        }
        self.charge(1 + length / 64)
    }
}
