//! The loop that runs instructions, for playing and for debugging alike.

use super::Context;
use super::flow::count_pass;
use super::turns::{FirstTurn, NextSelf};
use super::watch::Audience;
use crate::{Ending, FrameTrigger, Game, Limit, Notice, PassedOver, Skip, World};
use fastloop_program::{
    Address, ClauseId, Control, ControlState, KernelId, Listing, Op, number_ops, register, text_and_built_in_ops,
};

/// Where the machine has come to rest.
pub(super) enum Halt {
    /// At that clause's marker.
    Before(Address, ClauseId),
    GaveWay(Address),
    End,
}

/// A limit, with the instruction that met it.
pub(super) struct Trouble {
    pub limit: Limit,
    pub address: Address,
}

/// What follows one instruction.
pub(super) enum Next {
    Following,
    At(Address),
    /// The same, at a place where no part of an expression is in use, so that the machine can give way.
    MayGiveWay(Address),
    Halt(Halt),
}

impl World {
    pub(super) fn execute<const WATCHED: bool>(
        &mut self,
        context: Context<'_>,
        listing: &Listing,
        start: Address,
        last_step: u64,
        audience: &mut Audience<'_>,
    ) -> Result<Halt, Trouble> {
        let ops = &listing.ops[..];
        let mut pc = start.index();
        loop {
            pc = self.run_inner_loop::<WATCHED, false>(ops, pc, last_step, audience.watch);
            let address = Address::from_raw_unchecked(pc as u32);
            let trouble = |limit| Trouble { limit, address };
            match self.run_op::<WATCHED>(&context, listing, address, last_step, audience).map_err(trouble)? {
                Next::Following => pc += 1,
                Next::At(target) => pc = target.index(),
                Next::MayGiveWay(target) => {
                    if self.meter.is_time_to_pause().map_err(trouble)? {
                        return Ok(Halt::GaveWay(target));
                    }
                    pc = target.index();
                }
                Next::Halt(halt) => return Ok(halt),
            }
        }
    }

    /// Runs one instruction at which the inner loop has stopped.
    #[inline(always)]
    pub(super) fn run_op<const WATCHED: bool>(
        &mut self,
        context: &Context<'_>,
        listing: &Listing,
        address: Address,
        last_step: u64,
        audience: &mut Audience<'_>,
    ) -> Result<Next, Limit> {
        let Context { game, code, .. } = *context;
        let following = Address::from_raw_unchecked(address.raw() + 1);
        let op = &listing.ops[address.index()];
        match *op {
            number_ops!() | text_and_built_in_ops!() => {
                if let Some(target) = self.call_out(context, op)? {
                    return Ok(Next::At(target));
                }
            }

            Op::Bind { subject, kernel, done, failed } => match self.only_selected(game, subject) {
                Some(instance) => self.cursors[subject] = instance,
                None => return self.branch_on_kernel::<WATCHED>(context, kernel, [done, failed], audience),
            },
            Op::RunKernel { kernel, failed } => {
                return self.branch_on_kernel::<WATCHED>(context, kernel, [following, failed], audience);
            }
            Op::BindFirst { subject } => self.cursors[subject] = self.first_selected(game, subject),
            Op::Pin { subject } => self.pin(game, subject)?,
            Op::BeginCreating { object } => {
                self.state.registers.wholes[register::FIRST_NEW_ROW] = self.table(object).rows as i32
            }
            Op::SelectCreated { object } => self.select_created(object),
            Op::Enter => self.selections.enter(),
            Op::Undo => self.selections.undo(),
            Op::Leave => self.selections.leave(),
            Op::KeepBlock { objects } => self.keep_block(&code.object_lists[objects])?,
            Op::Unite { objects, logical } => self.unite(&code.object_lists[objects], logical)?,

            Op::Charge { work } => {
                self.meter.spend(work as usize);
                return Ok(Next::MayGiveWay(following));
            }
            Op::NextPass { index, work, target } => {
                self.meter.charge(work as usize)?;
                let has_another = count_pass(&mut self.state.registers.wholes, index);
                return Ok(Next::MayGiveWay(if has_another { target } else { following }));
            }
            Op::NextTurn { index, work, target } => {
                self.meter.charge(work as usize)?;
                return Ok(Next::MayGiveWay(if self.next_turn(game, index) { following } else { target }));
            }
            Op::StartLoop { id, passes, has_self, target } => {
                if self.start_loop(game, id, self.state.registers.wholes[passes], has_self, following)? {
                    return Ok(Next::At(target));
                }
            }
            Op::StartLoopNamed { name, passes, has_self } => {
                let named = self.loop_named(game, name)?;
                if WATCHED {
                    audience.watch.note_named_loop(named);
                }
                if let Some(id) = named
                    && self.start_loop(game, id, self.state.registers.wholes[passes], has_self, following)?
                {
                    return Ok(Next::At(listing.loop_entries[id]));
                }
            }
            Op::StartLoopOver { id, subject, is_over_self, has_self, target } => {
                self.start_loop_over(game, id, subject, is_over_self, has_self, following)?;
                return Ok(Next::At(target));
            }
            Op::Call { function, arguments, has_self, target } => {
                self.call(game, function, &code.argument_lists[arguments], has_self, following)?;
                return Ok(Next::At(target));
            }
            Op::Return { work } => {
                self.meter.charge(work as usize)?;
                if WATCHED {
                    self.take_up_suspended(audience);
                }
                return Ok(Next::MayGiveWay(self.pop_nesting(game)));
            }
            Op::UnlessResultWanted { .. }
            | Op::ReturnEarly { .. }
            | Op::Wait { .. }
            | Op::NextWait
            | Op::BeginTurns { .. }
            | Op::NextSelf { .. }
            | Op::SkipIfSelfGone { .. }
            | Op::UnlessNew { .. } => {
                return self.run_turn_op::<WATCHED>(game, listing, address, audience);
            }
            Op::BeginUse { kernel } => self.begin_use(game, &code.kernels[kernel])?,
            Op::NextUse { kernel, end } => {
                if !self.next_use(&code.kernels[kernel]) {
                    return Ok(Next::At(end));
                }
            }
            Op::CallPhrase { kernel, phrase, site, is_test, arguments, target } => {
                if WATCHED {
                    self.suspend(listing, address, is_test, audience);
                }
                self.call_phrase(
                    game,
                    &code.kernels[kernel],
                    (phrase, site),
                    &code.argument_lists[arguments],
                    following,
                )?;
                return Ok(Next::At(target));
            }

            Op::EndUse { kernel, negated, failed } => {
                if !self.end_use(game, &code.kernels[kernel], negated)? {
                    if WATCHED {
                        self.fail_late(listing, address, self.flow.using.step, audience);
                    }
                    return Ok(Next::At(failed));
                }
            }
            Op::BeginRepeat { passes } => self.begin_repeat(self.state.registers.wholes[passes], following),
            Op::BeginForEach { subject } => self.begin_for_each(game, subject, following)?,
            Op::EndRepeat => _ = self.pop_nesting(game),
            Op::Halt => {
                self.meter.charge(0)?;
                return Ok(Next::Halt(Halt::End));
            }

            Op::SkipIfInactive { group, event, target } => {
                let off = self.switched_off_around(group).expect("the inner loop leaves only an inactive group");
                audience.watch.note_skip(event, Skip::GroupOff { group: off, step: self.flow.steps });
                return Ok(Next::At(target));
            }
            Op::SkipUnlessFirstFrame { target } => {
                if self.frame() != 1 {
                    if WATCHED {
                        audience.watch.note_passed_over(
                            FrameTrigger::StartOfLevel,
                            PassedOver::NotFirstFrame(self.frame()),
                            self.flow.steps,
                        );
                    }
                    return Ok(Next::At(target));
                }
            }
            Op::SkipUnlessPressed { control, target } => {
                if !self.state.controls.is(control, ControlState::Pressed) {
                    if WATCHED {
                        audience.watch.note_passed_over(
                            FrameTrigger::Press(control),
                            self.why_not_pressed(control),
                            self.flow.steps,
                        );
                    }
                    return Ok(Next::At(target));
                }
            }

            Op::Before { clause, is_test } => {
                if self.announce::<WATCHED>(clause, is_test, last_step, audience) {
                    return Ok(Next::Halt(Halt::Before(address, clause)));
                }
            }
            Op::Bound => audience.listener.notice(Notice::Turn, self),
            Op::After { clause } => self.conclude(clause, audience),

            Op::UnlessColumnWithin { .. }
            | Op::UnlessControl { .. }
            | Op::UnlessActive { .. }
            | Op::Jump { .. }
            | Op::ClearRan { .. }
            | Op::SetRan { .. }
            | Op::JumpIfRan { .. }
            | Op::Break { .. }
            | Op::EndTurn { .. }
            | Op::Hold
            | Op::Ran { .. } => unreachable!("the inner loop always runs this"),
        }
        Ok(Next::Following)
    }

    /// The instructions that start or end an instance's turn, or put one off.
    #[inline]
    fn run_turn_op<const WATCHED: bool>(
        &mut self,
        game: &Game,
        listing: &Listing,
        address: Address,
        audience: &mut Audience<'_>,
    ) -> Result<Next, Limit> {
        let watch = &mut *audience.watch;
        Ok(match listing.ops[address.index()] {
            Op::UnlessResultWanted { target } if !self.claim_result() => Next::At(target),
            Op::UnlessNew { mark, target } if !self.make_mark(game, mark)? => Next::At(target),
            Op::ReturnEarly { clause, turn, call } => {
                if WATCHED && watch.counts(clause, self.own()) {
                    watch.note_skip(clause, Skip::Returned);
                }
                self.leave_repeats(game);
                let ends_only_turn = self.end_turn_early();
                if WATCHED && !ends_only_turn {
                    watch.note_end_of_call();
                }
                Next::At(if ends_only_turn { turn } else { call })
            }
            Op::Wait { wait, frames } => {
                self.put_off(game, wait, self.state.registers.wholes[frames])?;
                Next::Following
            }
            Op::NextWait => match self.take_up_next(game, address)? {
                Some(wait) => Next::At(listing.wait_entries[wait]),
                None => Next::Following,
            },
            Op::BeginTurns { subject, among, first, alone, end } => {
                let first_turn = self.begin_turns(game, subject, among)?;
                if WATCHED {
                    watch.turns_mut(first).rounds += 1;
                    watch.turns_mut(first).taken += u64::from(matches!(first_turn, FirstTurn::Alone));
                }
                match first_turn {
                    FirstTurn::OfMany => Next::Following,
                    FirstTurn::Alone => Next::At(alone),
                    FirstTurn::None => {
                        if WATCHED && watch.counts(first, self.own()) {
                            watch.turns_mut(first).has_lost_self = true;
                        }
                        Next::At(end)
                    }
                }
            }
            Op::NextSelf { first, end, returned } => {
                if WATCHED {
                    // Its last condition may have been false, which is told while `self` is still the same.
                    watch.close(audience.listener, self);
                }
                let (next, frozen) = self.next_self(game);
                if WATCHED {
                    watch.turns_mut(first).frozen += frozen;
                    watch.turns_mut(first).taken += u64::from(matches!(next, NextSelf::Turn));
                }
                match next {
                    NextSelf::Turn => Next::Following,
                    NextSelf::End => Next::At(end),
                    NextSelf::Returned => {
                        if WATCHED {
                            watch.note_end_of_call();
                        }
                        Next::At(returned)
                    }
                }
            }
            Op::SkipIfSelfGone { event, target } if self.is_self_gone() => {
                if WATCHED && watch.counts(event, self.own()) {
                    watch.turns_mut(event).has_lost_self = true;
                }
                Next::At(target)
            }
            Op::UnlessResultWanted { .. } | Op::UnlessNew { .. } | Op::SkipIfSelfGone { .. } => Next::Following,
            _ => unreachable!("`run_op` hands on no other"),
        })
    }

    /// A body is about to run, and a condition waits to hear how it ends. The listener is told nothing yet, as its
    /// probes would overwrite the arguments.
    #[inline(never)]
    fn suspend(&mut self, listing: &Listing, address: Address, is_test: bool, audience: &mut Audience<'_>) {
        let clause = listing.clause_at(address).expect("a use is a clause");
        audience.watch.note_decided(clause);
        if is_test && audience.watch.open.take().is_some() {
            audience.watch.suspended.push((self.call_depth() + 1, clause));
        }
    }

    /// A loop, a call or a body is about to end, and with it the locals that its last clause read.
    #[inline(never)]
    fn take_up_suspended(&mut self, audience: &mut Audience<'_>) {
        // With no clause inside, the open one is the starter, which has yet to end.
        if audience.watch.open_depth >= self.call_depth() {
            audience.watch.close(audience.listener, self);
        }
        audience.watch.leave(self.call_depth());
        if let Some((_, clause)) = audience.watch.suspended.pop_if(|(depth, _)| *depth == self.call_depth()) {
            audience.watch.open = Some(clause);
            audience.watch.is_open_again = true;
        }
    }

    #[inline(never)]
    fn fail_late(&mut self, listing: &Listing, address: Address, step: u64, audience: &mut Audience<'_>) {
        let clause = listing.clause_at(address).expect("a use is a clause");
        if audience.watch.counts(clause, self.own()) {
            audience.watch.note_late_failure(clause, step);
        }
        if audience.watch.open.take().is_some() {
            audience.listener.ended(clause, Ending::Failed, self);
        }
    }

    #[inline(always)]
    fn branch_on_kernel<const WATCHED: bool>(
        &mut self,
        context: &Context<'_>,
        kernel: KernelId,
        [held, failed]: [Address; 2],
        audience: &mut Audience<'_>,
    ) -> Result<Next, Limit> {
        let listener = if WATCHED { audience.attending() } else { None };
        let holds = self.run_kernel(context, kernel, listener)?;
        Ok(Next::MayGiveWay(if holds { held } else { failed }))
    }

    fn why_not_pressed(&self, control: Control) -> PassedOver {
        if self.state.controls.unheeded.contains(control) {
            PassedOver::Ignored(control)
        } else if self.state.controls.is(control, ControlState::Held) {
            PassedOver::HeldAlready(control)
        } else {
            PassedOver::NotHeld(control)
        }
    }

    /// Gives whether to stop before the clause.
    #[inline(never)]
    fn announce<const WATCHED: bool>(
        &mut self,
        clause: ClauseId,
        is_test: bool,
        last_step: u64,
        audience: &mut Audience<'_>,
    ) -> bool {
        audience.watch.close(audience.listener, self);
        if self.flow.steps >= last_step {
            return true;
        }
        debug_assert!(WATCHED, "with no watch, the inner loop stops only for the last step");
        if audience.watch.is_attended(clause) {
            if audience.listener.stops_before(clause, self) {
                return true;
            }
            audience.watch.open = Some(clause);
            audience.watch.open_depth = self.call_depth();
            audience.watch.is_open_again = false;
        }
        audience.watch.note_reached(clause, is_test, self.flow.steps, self.call_depth(), self.own());
        self.flow.steps += 1;
        false
    }

    /// At the end of `clause`, while some clause is open. That is another one if `clause` began a loop, a call
    /// or a repeat, whose last condition was false.
    #[inline(never)]
    fn conclude(&mut self, clause: ClauseId, audience: &mut Audience<'_>) {
        if audience.watch.open == Some(clause) {
            audience.watch.open = None;
            audience.listener.ended(clause, Ending::Completed, self);
        } else {
            audience.watch.close(audience.listener, self);
        }
        audience.watch.note_decided(clause);
    }
}
