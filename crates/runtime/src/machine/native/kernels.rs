//! Handing a clause's instances to a compiled loop, with the same work as the interpreter would charge.

use crate::machine::Context;
use crate::machine::selection::Rows;
use crate::{Limit, World};
use fastloop_program::{KernelId, KernelKind, ObjectId};
use std::ops::Range;

pub enum KernelRows<'a> {
    Range(Range<u32>),
    List(&'a [u32]),
}

pub trait Kernels {
    fn has(&self, kernel: KernelId, object: ObjectId) -> bool;

    /// Runs the body for each row in turn, with the cursors of the subjects that the object is no member of. If it is a
    /// test, it writes the rows that pass to `kept`, which has room for all. Gives their number, or `None` having done nothing.
    fn run(
        &self,
        world: &mut World,
        kernel: KernelId,
        object: ObjectId,
        rows: KernelRows<'_>,
        kept: &mut [u32],
    ) -> Option<usize>;
}

impl World {
    /// For a clause that runs over columns. `None` if it is left to the interpreter.
    #[inline]
    pub(in crate::machine) fn run_member_natively(
        &mut self,
        context: &Context<'_>,
        id: KernelId,
        object: ObjectId,
    ) -> Result<Option<bool>, Limit> {
        let Some(kernels) = context.kernels.filter(|kernels| kernels.has(id, object)) else { return Ok(None) };
        let Some(mut count) = self.run_rows(kernels, id, object) else { return Ok(None) };
        if context.code.kernels[id].kind == KernelKind::Act {
            return Ok(Some(true));
        }
        let table = &self.state.instances.tables[object];
        if table.destroyed > 0 {
            let kept = &mut self.scratch.machine.native.kept;
            kept.truncate(count);
            kept.retain(|&row| table.is_living(row));
            count = kept.len();
        }
        self.narrow_to_kept(object, count)?;
        Ok(Some(count > 0))
    }

    /// For a clause that runs one instance at a time, if those are all of one object and have the same partners.
    #[inline]
    pub(in crate::machine) fn run_paired_natively(
        &mut self,
        context: &Context<'_>,
        id: KernelId,
        count: usize,
    ) -> Result<Option<bool>, Limit> {
        let Some(kernels) = context.kernels else { return Ok(None) };
        let (game, kernel) = (context.game, &context.code.kernels[id]);
        let is_action = kernel.kind == KernelKind::Act;
        let members = game.members(kernel.subjects[0]);
        let Some(&object) = members.iter().find(|&&object| self.rows(object).len() == count) else { return Ok(None) };
        let work = count * (kernel.turn_work as usize + kernel.subjects.len());
        let is_plain = is_action || kernel.kind == KernelKind::Filter && self.table(object).destroyed == 0;
        if !is_plain
            || self.meter.left < work as i64
            || !kernels.has(id, object)
            || !self.has_fixed_partners(game, kernel)
        {
            return Ok(None);
        }
        for &subject in &kernel.subjects[1..] {
            self.cursors[subject] = self.first_selected(game, subject);
        }
        self.meter.spend(work);
        let Some(kept) = self.run_rows(kernels, id, object) else {
            self.meter.left += work as i64;
            return Ok(None);
        };
        if !is_action && kept > 0 {
            self.narrow_to_kept(object, kept)?;
        }
        Ok(Some(is_action || kept > 0))
    }

    fn run_rows(&mut self, kernels: &dyn Kernels, id: KernelId, object: ObjectId) -> Option<usize> {
        let mut listed = std::mem::take(&mut self.scratch.machine.native.rows);
        let mut kept = std::mem::take(&mut self.scratch.machine.native.kept);
        let selected = self.rows(object);
        if kept.len() < selected.len() {
            kept.resize(selected.len(), 0);
        }
        listed.clear();
        let rows = match selected {
            Rows::Range(rows) => KernelRows::Range(rows),
            Rows::List(rows) => {
                listed.extend_from_slice(rows);
                KernelRows::List(&listed)
            }
            Rows::Living(table) => {
                table.list_living(&mut listed);
                KernelRows::List(&listed)
            }
        };
        let count = kernels.run(self, id, object, rows, &mut kept);
        self.scratch.machine.native.rows = listed;
        self.scratch.machine.native.kept = kept;
        count
    }

    fn narrow_to_kept(&mut self, object: ObjectId, count: usize) -> Result<(), Limit> {
        let kept = std::mem::take(&mut self.scratch.machine.native.kept);
        let narrowed = self.narrow_rows(object, kept[..count].iter().copied());
        self.scratch.machine.native.kept = kept;
        narrowed
    }
}
