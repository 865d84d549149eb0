//! The instructions of a clause that the inner loop leaves alone, as they need a call.

use super::Context;
use crate::collision::BackdropTest;
use crate::world::{is_same_text, replace_text};
use crate::{Game, Instance, Limit, World, arithmetic};
use fastloop_program::{Address, ColumnIndex, Edge, Offset, Op, Point, TextRegister, event_ops, limits};

/// Gives its length.
#[inline]
fn overwrite(temporary: &mut String, text: &str) -> usize {
    temporary.clear();
    temporary.push_str(text);
    text.len()
}

impl World {
    /// A test that is false gives its target.
    #[inline(always)]
    pub(super) fn call_out(&mut self, context: &Context<'_>, op: &Op) -> Result<Option<Address>, Limit> {
        let registers = &mut self.state.registers;
        match *op {
            Op::Decimal { operation, to, a, b } => {
                registers.decimals[to] = arithmetic::decimal(operation, registers.decimals[a], registers.decimals[b]);
            }
            Op::StoreWhole { from, subject, column } => {
                let instance = self.cursors[subject];
                self.state.instances.tables[instance.object].set_whole(column, instance.row, registers.wholes[from]);
            }
            Op::LoadEdge { to, subject, edge } => {
                self.state.registers.wholes[to] = self.edge(context.game, self.cursors[subject], edge);
            }
            Op::UnlessOnBackdrop { standing, negated, subject, terrain, offset, target } => {
                let test = BackdropTest { terrain, standing };
                if self.is_on_backdrop(context.game, self.cursors[subject], self.offset(offset), test)? == negated {
                    return Ok(Some(target));
                }
            }
            Op::BuiltIn { call, to } => self.call_built_in(context.game, &context.code.built_ins[call], to)?,

            Op::SetText { to, text } => {
                let length = overwrite(&mut registers.texts[to], &context.code.texts[text]);
                self.pay_for_text(length)?;
            }
            Op::CopyText { to, from } => self.copy_text(to, from)?,
            Op::Join { to, a, b } => self.join(to, a, b)?,
            Op::LoadText { to, subject, column } => {
                let instance = self.cursors[subject];
                let table = &self.state.instances.tables[instance.object];
                let length = overwrite(&mut registers.texts[to], &table.texts[table.cell(column, instance.row)]);
                self.pay_for_text(length)?;
            }
            Op::StoreText { from, subject, column } => self.store_text(from, self.cursors[subject], column)?,
            Op::UnlessText { outcomes, a, b, target } => {
                let a = &registers.texts[a];
                let b = &registers.texts[b];
                self.meter.charge(a.len().min(b.len()) / 64)?;
                if !outcomes.holds_for_texts(a, b) {
                    return Ok(Some(target));
                }
            }
            Op::UnlessTextIs { a, text, negated, target } => {
                if is_same_text(&registers.texts[a], &context.code.texts[text]) == negated {
                    return Ok(Some(target));
                }
            }
            Op::UnlessColumnIs { subject, column, text, negated, target } => {
                if is_same_text(self.text_cell(self.cursors[subject], column), &context.code.texts[text]) == negated {
                    return Ok(Some(target));
                }
            }

            Op::SetWhole { .. }
            | Op::SetDecimal { .. }
            | Op::CopyWhole { .. }
            | Op::CopyDecimal { .. }
            | Op::AddConstant { .. }
            | Op::Add { .. }
            | Op::DivideBy { .. }
            | Op::ModuloBy { .. }
            | Op::Whole { .. }
            | Op::WholeUnary { .. }
            | Op::DecimalUnary { .. }
            | Op::ToDecimal { .. }
            | Op::Truncate { .. }
            | Op::LoadWhole { .. }
            | Op::LoadDecimal { .. }
            | Op::StoreDecimal { .. }
            | Op::UnlessWithin { .. }
            | Op::UnlessWhole { .. }
            | Op::UnlessDecimal { .. } => unreachable!("the inner loop always runs this"),
            event_ops!() => unreachable!("no clause holds this"),
        }
        Ok(None)
    }

    #[inline]
    pub(super) fn offset(&self, offset: Offset) -> Point {
        Point::new(self.state.registers.wholes[offset.x], self.state.registers.wholes[offset.y])
    }

    #[inline]
    pub(super) fn edge(&mut self, game: &Game, instance: Instance, edge: Edge) -> i32 {
        let bounds = self.measure(game, instance);
        match edge {
            Edge::Width => bounds.width,
            Edge::Height => bounds.height,
            Edge::Left => bounds.left,
            Edge::Top => bounds.top,
            Edge::Right => bounds.right() as i32,
            Edge::Bottom => bounds.bottom() as i32,
        }
    }

    pub(super) fn text_cell(&self, instance: Instance, column: ColumnIndex) -> &str {
        let table = self.table(instance.object);
        &table.texts[table.cell(column, instance.row)]
    }

    /// Makes a part of an expression anew, in the room that it already has. `write` must not read that
    /// register, nor make a text more than a few times longer than the limit.
    #[inline]
    pub(crate) fn write_text(
        &mut self,
        to: TextRegister,
        write: impl FnOnce(&World, &mut String),
    ) -> Result<(), Limit> {
        debug_assert!(!self.state.registers.is_lasting(to), "a text is built in a temporary, and then copied");
        let mut text = std::mem::take(&mut self.state.registers.texts[to]);
        text.clear();
        write(self, &mut text);
        let length = text.len();
        self.state.registers.texts[to] = text;
        self.pay_for_text(length)
    }

    #[inline]
    fn pay_for_text(&mut self, length: usize) -> Result<(), Limit> {
        if length > limits::TEXT_BYTES {
            return Err(Limit::Text);
        }
        self.meter.charge(1 + length / 64)
    }

    #[inline]
    fn two_texts(&mut self, to: TextRegister, from: TextRegister) -> (&mut String, &str) {
        let texts = self.state.registers.texts.raw.get_disjoint_mut([to.index(), from.index()]);
        let [to, from] = texts.expect("each part of an expression has a register of its own");
        (to, from)
    }

    #[inline]
    fn join(&mut self, to: TextRegister, a: TextRegister, b: TextRegister) -> Result<(), Limit> {
        debug_assert!(!self.state.registers.is_lasting(to), "a text is built in a temporary, and then copied");
        if to != a {
            let (text, start) = self.two_texts(to, a);
            overwrite(text, start);
        }
        let (text, end) = self.two_texts(to, b);
        text.push_str(end);
        let length = text.len();
        self.pay_for_text(length)
    }

    #[inline(never)]
    fn copy_text(&mut self, to: TextRegister, from: TextRegister) -> Result<(), Limit> {
        let length = self.state.registers.texts[from].len();
        self.pay_for_text(length)?;
        if self.state.registers.is_lasting(to) {
            self.reserve(length.saturating_sub(self.state.registers.texts[to].len()))?;
            let (text, new) = self.two_texts(to, from);
            replace_text(text, new);
        } else {
            let (text, new) = self.two_texts(to, from);
            overwrite(text, new);
        }
        Ok(())
    }

    #[inline(never)]
    fn store_text(&mut self, from: TextRegister, instance: Instance, column: ColumnIndex) -> Result<(), Limit> {
        let length = self.state.registers.texts[from].len();
        self.pay_for_text(length)?;
        self.reserve(length.saturating_sub(self.text_cell(instance, column).len()))?;
        self.state.instances.tables[instance.object].set_text(column, instance.row, &self.state.registers.texts[from]);
        Ok(())
    }
}
