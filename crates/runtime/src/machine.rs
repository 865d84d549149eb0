//! The loop that runs instructions, for playing and for debugging alike.

use crate::game::Context;
use crate::{Limit, World};
use fastloop_program::{ClauseId, Listing, Op};

/// Watches a frame clause by clause. It gets the world as `&mut` only so that it can run probes.
pub trait Observer {
    /// Whether the world should stop before this clause.
    fn stops_before(&mut self, clause: ClauseId, world: &mut World) -> bool;

    /// The condition held, or the action is done, with any loop or call that it started. A condition
    /// that was announced and does not get here was false.
    fn after(&mut self, _clause: ClauseId, _world: &mut World) {}
}

pub(crate) struct Unobserved;

impl Observer for Unobserved {
    #[inline]
    fn stops_before(&mut self, _: ClauseId, _: &mut World) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Before [`World::next_clause`].
    Stopped,
    /// The frame has ended.
    Finished,
}

impl World {
    /// An error comes with the instruction that met it.
    pub(crate) fn execute(
        &mut self,
        context: Context<'_>,
        listing: &Listing,
        start: u32,
        observer: &mut dyn Observer,
    ) -> Result<Progress, (Limit, u32)> {
        let ops = &listing.ops[..];
        let mut pc = start as usize;
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(limit) => return Err((limit, pc as u32 - 1)),
                }
            };
        }
        loop {
            pc = self.run_simple(ops, pc);
            let op = &ops[pc];
            pc += 1;
            match *op {
                Op::Bind { subject, kernel, done, failed } => match self.only_selected(context.game, subject) {
                    Some(instance) => self.cursors[subject as usize] = instance,
                    None => pc = if attempt!(self.run_kernel(&context, kernel)) { done } else { failed } as usize,
                },
                Op::BindFirst { subject } => {
                    self.cursors[subject as usize] = attempt!(self.first_selected(context.game, subject))
                }
                Op::RunKernel { kernel, failed } => {
                    if !attempt!(self.run_kernel(&context, kernel)) {
                        pc = failed as usize;
                    }
                }
                Op::Pin { subject } => attempt!(self.pin(context.game, subject)),
                Op::CountRows { to, object } => self.wholes[to as usize] = self.table(object).rows as i32,
                Op::SelectFrom { from, object } => {
                    self.selections
                        .select_range(object, self.wholes[from as usize] as u32..self.tables[object as usize].rows);
                }
                Op::Enter => self.selections.enter(),
                Op::Undo => self.selections.undo(),
                Op::Leave => self.selections.leave(),
                Op::KeepBlock { objects } => attempt!(self.keep_block(&context.code.object_lists[objects as usize])),
                Op::Unite { objects, logical } => {
                    attempt!(self.unite(&context.code.object_lists[objects as usize], logical))
                }

                // These get here only when the work has run out.
                Op::Charge { work } | Op::NextPass { work, .. } => attempt!(self.charge(work as usize)),
                Op::StartLoop { id, passes, target } => {
                    if attempt!(self.start_loop(context.game, id, self.wholes[passes as usize], pc)) {
                        pc = target as usize;
                    }
                }
                Op::StartLoopNamed { name, passes } => {
                    if let Some(id) = attempt!(self.loop_named(context.game, name))
                        && attempt!(self.start_loop(context.game, id, self.wholes[passes as usize], pc))
                    {
                        pc = listing.loop_entries[id as usize] as usize;
                    }
                }
                Op::StartLoopOver { id, subject, target } => {
                    attempt!(self.start_loop_over(context.game, id, subject, pc));
                    pc = target as usize;
                }
                Op::Call { function, arguments, target } => {
                    attempt!(self.call(context.game, function, &context.code.argument_lists[arguments as usize], pc));
                    pc = target as usize;
                }
                Op::Return { work } => {
                    attempt!(self.charge(work as usize));
                    pc = self.pop_nesting(context.game);
                }
                Op::BeginRepeat { passes } => self.begin_repeat(self.wholes[passes as usize], pc),
                Op::BeginForEach { subject } => attempt!(self.begin_for_each(context.game, subject, pc)),
                Op::NextTurn { index, work, target } => {
                    attempt!(self.charge(work as usize));
                    if !self.next_turn(context.game, index) {
                        pc = target as usize;
                    }
                }
                Op::EndRepeat => _ = self.pop_nesting(context.game),
                Op::Halt => return Ok(Progress::Finished),

                Op::Before { clause } => {
                    self.flow.resume_at = Some(pc as u32);
                    if observer.stops_before(clause, self) {
                        return Ok(Progress::Stopped);
                    }
                }
                Op::After { clause } => observer.after(clause, self),
                _ => {
                    if let Some(target) = attempt!(self.compute(&context, op)) {
                        pc = target as usize;
                    }
                }
            }
        }
    }
}
