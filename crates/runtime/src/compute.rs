//! The value instructions and tests that the inner loop leaves alone: those that need a call.

use crate::arithmetic;
use crate::game::Context;
use crate::natives::Call;
use crate::{Limit, World};
use fastloop_program::{Edge, Op, limits};

impl World {
    /// A test that is false gives its target.
    #[inline(always)]
    pub(crate) fn compute(&mut self, context: &Context<'_>, op: &Op) -> Result<Option<u32>, Limit> {
        match *op {
            Op::Decimal { operation, to, a, b } => {
                self.decimals[to as usize] =
                    arithmetic::decimal(operation, self.decimals[a as usize], self.decimals[b as usize]);
            }
            Op::StoreWhole { from, subject, column } => {
                self.move_to(self.cursors[subject as usize], column, self.wholes[from as usize])
            }
            Op::LoadEdge { to, subject, edge } => self.wholes[to as usize] = self.edge(context, subject, edge),
            Op::Native { call } => {
                let declared = &context.code.natives[call as usize];
                context.natives[call as usize](&mut Call { world: self, game: context.game, declared })?;
            }
            Op::UnlessOnBackdrop { standing, negated, subject, layer, offset, target } => {
                let offset = (self.wholes[offset[0] as usize], self.wholes[offset[1] as usize]);
                let on = self.is_on_backdrop(context.game, self.cursors[subject as usize], offset, layer, standing)?;
                return Ok((on == negated).then_some(target));
            }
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
