//! Handing a clause's instances to a compiled loop, with the same work as the interpreter would charge.

use crate::machine::Context;
use crate::machine::by_column::is_worth_columns;
use crate::machine::selection::Rows;
use crate::{Game, Limit, World};
use fastloop_program::{KernelId, KernelKind, ObjectId};
use std::ops::Range;

pub enum KernelRows<'a> {
    Range(Range<u32>),
    List(&'a [u32]),
}

#[derive(Default)]
pub(super) struct RowLists {
    listed: Vec<u32>,
    kept: Vec<u32>,
}

pub trait Kernels {
    fn has(&self, kernel: KernelId, object: ObjectId) -> bool;

    /// Runs the body for each row in turn, with the cursors of the subjects that the object is no member of. If it is a
    /// test, it writes the rows that pass, or the lowest, to `kept`, which has room for all. Gives their number, or `None` having done nothing.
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
    /// All of `run_kernel` for the usual clause: over one object, of which none is destroyed. `None` if it has done nothing.
    #[inline(always)]
    pub(super) fn run_plain_kernel(
        &mut self,
        game: &Game,
        id: KernelId,
        kernels: &impl Kernels,
    ) -> Result<Option<bool>, Limit> {
        let kernel = &game.program().code.kernels[id];
        let Some(object) = game.program().as_object(kernel.subjects[0]) else { return Ok(None) };
        let count = self.rows(object).len();
        let is_in_columns = is_worth_columns(kernel, count, 1);
        let turn_work = if is_in_columns { kernel.turn_work as usize } else { kernel.work_of_lone_turn() };
        let work = kernel.start_work_among(count) + count * turn_work;
        if count == 0
            || self.meter.left < work as i64
            || self.table(object).destroyed > 0
            || !kernels.has(id, object)
            || kernel.subjects.len() > 1 && !self.has_fixed_partners(game, kernel)
        {
            return Ok(None);
        }
        if is_in_columns {
            self.forget_places_if_moved(kernel, object);
        }
        let Some(kept) = self.run_rows_for(work, game, kernels, id, object) else { return Ok(None) };
        let is_action = kernel.kind == KernelKind::Act;
        if !is_action && (kept > 0 || is_in_columns) {
            self.narrow_to_kept(object, kept)?;
        }
        Ok(Some(is_action || kept > 0))
    }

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
            let kept = &mut self.scratch.machine.native.lists.as_mut().expect("a kernel has just run").kept;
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
        let work = count * kernel.work_of_lone_turn();
        if self.meter.left < work as i64
            || !kernels.has(id, object)
            || !self.has_fixed_partners(game, kernel)
            || !is_action && self.has_selected_destroyed(object)
        {
            return Ok(None);
        }
        let Some(kept) = self.run_rows_for(work, game, kernels, id, object) else { return Ok(None) };
        if !is_action && kept > 0 {
            self.narrow_to_kept(object, kept)?;
        }
        Ok(Some(is_action || kept > 0))
    }

    fn has_selected_destroyed(&self, object: ObjectId) -> bool {
        let (table, mut has_any) = (self.table(object), false);
        if table.destroyed > 0 {
            self.rows(object).visit(usize::MAX, |row| has_any |= !table.is_living(row));
        }
        has_any
    }

    /// With its partners, and charging that work unless it declines.
    #[inline(always)]
    fn run_rows_for(
        &mut self,
        work: usize,
        game: &Game,
        kernels: &(impl Kernels + ?Sized),
        id: KernelId,
        object: ObjectId,
    ) -> Option<usize> {
        for &subject in &game.program().code.kernels[id].subjects[1..] {
            self.cursors[subject] = self.first_selected(game, subject);
        }
        self.meter.spend(work);
        let kept = self.run_rows(kernels, id, object);
        if kept.is_none() {
            self.meter.left += work as i64;
        }
        kept
    }

    #[inline(always)]
    fn run_rows(&mut self, kernels: &(impl Kernels + ?Sized), id: KernelId, object: ObjectId) -> Option<usize> {
        let mut lists = self.scratch.machine.native.lists.take().unwrap_or_default();
        let RowLists { listed, kept } = &mut *lists;
        let selected = self.rows(object);
        if kept.len() < selected.len() {
            kept.resize(selected.len(), 0);
        }
        listed.clear();
        let rows = match selected {
            Rows::Range(rows) => KernelRows::Range(rows),
            Rows::List(rows) => {
                listed.extend_from_slice(rows);
                KernelRows::List(listed)
            }
            Rows::Living(table) => {
                table.list_living(listed);
                KernelRows::List(listed)
            }
        };
        let count = kernels.run(self, id, object, rows, kept);
        self.scratch.machine.native.lists = Some(lists);
        count
    }

    #[inline]
    fn narrow_to_kept(&mut self, object: ObjectId, count: usize) -> Result<(), Limit> {
        let lists = self.scratch.machine.native.lists.take().expect("a kernel has just run");
        let narrowed = self.narrow_rows(object, lists.kept[..count].iter().copied());
        self.scratch.machine.native.lists = Some(lists);
        narrowed
    }
}
