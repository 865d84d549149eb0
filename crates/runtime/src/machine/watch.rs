//! What the machine tells a debugger: what it reached, bound, skipped and changed by itself.
//!
//! A [`Watch`] counts every clause at nearly full speed. Only those that it attends to are told to a [`Listener`].

use crate::{Instance, World};
use fastloop_program::{ClauseId, Column, Control, GroupId, IndexVec, LoopId, Program, Value};

/// It gets the world as `&mut` only so that it can run probes.
pub trait Listener {
    /// Whether the world should stop before this clause. If it does, it asks again when it goes on.
    fn stops_before(&mut self, _clause: ClauseId, _world: &mut World) -> bool {
        false
    }

    /// Once for each clause that was not stopped before, and before the next one is announced. Only a sheet's own
    /// condition ends later, after the clauses of its body.
    fn ended(&mut self, _clause: ClauseId, _ending: Ending, _world: &mut World) {}

    fn notice(&mut self, _notice: Notice, _world: &mut World) {}
}

/// Listens to nothing.
impl Listener for () {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The condition held, or the action is done. The selection is the one that it left.
    Completed,
    /// The condition was false.
    Failed,
    /// The action has started a loop, a call or a sheet's own action, whose clauses come next.
    Entered,
    /// A limit was passed inside it.
    Interrupted,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// The present clause is about to run for the instances that [`World::bound`] gives.
    Turn,
    /// The machine has done this part of the frame, for all instances.
    Done(Phase),
    /// Only for a watch that [attends to them](Watch::attend_to_own_changes).
    OwnChange(OwnChange),
}

/// What the machine does around a frame's events, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The frame's number and the input.
    Begin,
    Animations,
    Events,
    /// What is attached to a destroyed instance is destroyed too.
    LostOwners,
    /// Destroyed instances go.
    ClearUp,
    Timers,
    Launches,
    Attachments,
    /// Only when `restart game` has put the globals back, and started the first level.
    NewGame,
    /// Only when a level starts or the game ends.
    LevelChange,
}

/// What the machine did to one instance with no event.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnChange {
    pub phase: Phase,
    pub instance: Instance,
    /// For an animation this is [`Column::ANIMATION_TICKS`], and the values are the number of the cel, from 1.
    pub column: Column,
    pub old: Value,
    pub new: Value,
}

/// What one clause has done since the watch began. Steps count from 0 within the frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub reached: u64,
    /// How often a condition was false.
    pub failed: u64,
    /// The last step at which it was reached, and at which it was false.
    pub last: u64,
    pub last_failure: u64,
    /// For a condition: its latest step when its event last ran, other than in a loop or a call that had ended.
    pub at_last_run: Option<u64>,
    /// For an event's first clause: how often the event's conditions held.
    pub runs: u64,
    pub skip: Option<Skip>,
    /// For an action that starts a loop: the one that it last named, if there is such a loop.
    pub named_loop: Option<LoopId>,
    /// For the first clause of the events of a `for each` group that run together.
    pub turns: Turns,
    /// For a `return`: it has ended the whole call, and not only one instance's turn.
    pub has_ended_call: bool,
    /// For a condition: its latest step outside the loops and calls that have ended.
    standing: Standing,
    /// A condition that has been reached, and has not held since.
    is_undecided: bool,
    is_attended: bool,
    /// It is counted only while this is `self`.
    only_for: Option<Instance>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Standing {
    step: Option<u64>,
    /// How many loops and calls that was inside.
    depth: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turns {
    /// How often the machine came to these events.
    pub rounds: u64,
    pub taken: u64,
    /// How many instances were passed over for being frozen.
    pub frozen: u64,
    /// On the first clause of any event that has a `self`: it and the rest of a turn were passed over, as that had been destroyed.
    pub has_lost_self: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    /// On an event's first clause: the event was first passed over before this step, as this group was switched off.
    GroupOff { group: GroupId, step: u64 },
    /// On a `break`: it passed over the clauses up to this one.
    BrokeTo(ClauseId),
    /// On a `return`: it passed over the rest of its call, or of this instance's turn.
    Returned,
}

/// A trigger that the frame itself tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameTrigger {
    StartOfLevel,
    Press(Control),
}

/// Why the events of a [`FrameTrigger`] were passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassedOver {
    /// It was this frame of the level.
    NotFirstFrame(i32),
    NotHeld(Control),
    HeldAlready(Control),
    /// It is held, but the game ignores that player.
    Ignored(Control),
}

/// The record of one frame, or of a part of one.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    tallies: IndexVec<ClauseId, Tally>,
    /// Each with the step before which that was.
    passed_over: Vec<(FrameTrigger, PassedOver, u64)>,
    pub(super) interrupted: Option<ClauseId>,
    pub(super) interrupted_on_return: Option<ClauseId>,
    /// The clause that was reached last.
    pub(super) latest: Option<ClauseId>,
    /// The same, while the listener has yet to hear how it ended.
    pub(super) open: Option<ClauseId>,
    /// How many loops and calls that one is inside.
    pub(super) open_depth: usize,
    /// That one is a sheet's own condition, back from its body and not yet decided.
    pub(super) is_open_again: bool,
    /// The sheet's own conditions that are attended to, and wait for their bodies. Each has its depth of calls.
    pub(super) suspended: Vec<(usize, ClauseId)>,
    /// What each condition goes back to when the loop or call at that depth ends, as an event can be inside itself.
    outer_standings: Vec<(usize, ClauseId, Standing)>,
    pub(super) wants_own_changes: bool,
}

impl Watch {
    pub fn new(program: &Program) -> Watch {
        Watch { tallies: (0..program.code.clause_count).map(|_| Tally::default()).collect(), ..Watch::default() }
    }

    pub fn attend_to(&mut self, clause: ClauseId, is_attended: bool) {
        self.tallies[clause].is_attended = is_attended;
    }

    pub fn attend_to_all(&mut self, is_attended: bool) {
        for tally in &mut self.tallies {
            tally.is_attended = is_attended;
        }
    }

    /// Leaves out what the clause does for any other `self`. Such a watch is for counting, and attends to nothing.
    pub fn count_only_for(&mut self, clause: ClauseId, own: Instance) {
        self.tallies[clause].only_for = Some(own);
    }

    #[inline(always)]
    pub(super) fn counts(&self, clause: ClauseId, own: Option<Instance>) -> bool {
        let only_for = self.tallies[clause].only_for;
        only_for.is_none() || only_for == own
    }

    pub fn attend_to_own_changes(&mut self) {
        self.wants_own_changes = true;
    }

    /// Whole once the world has stopped before a clause, ended its frame or met a limit.
    pub fn tally(&self, clause: ClauseId) -> Tally {
        let mut tally = self.tallies[clause].clone();
        tally.settle();
        tally
    }

    pub fn attended(&self) -> impl Iterator<Item = ClauseId> {
        self.tallies.indices().filter(|&clause| self.is_attended(clause))
    }

    /// The clause inside which a limit was passed.
    pub fn interrupted(&self) -> Option<ClauseId> {
        self.interrupted
    }

    /// The clause that was back from the steps that it had started, but had not ended, when a limit was passed.
    pub fn interrupted_on_return(&self) -> Option<ClauseId> {
        self.interrupted_on_return
    }

    /// Why, and before which step.
    pub fn passed_over(&self, trigger: FrameTrigger) -> Option<(PassedOver, u64)> {
        self.passed_over.iter().find(|(each, ..)| *each == trigger).map(|&(_, why, step)| (why, step))
    }

    pub(super) fn note_passed_over(&mut self, trigger: FrameTrigger, why: PassedOver, step: u64) {
        // A watch may be used for frame after frame.
        self.passed_over.retain(|(each, ..)| *each != trigger);
        self.passed_over.push((trigger, why, step));
    }

    /// Whether the listener must hear of something before this clause begins.
    #[inline(always)]
    pub(super) fn is_of_interest(&self, clause: ClauseId) -> bool {
        self.open.is_some() || self.is_attended(clause)
    }

    #[inline(always)]
    pub(super) fn is_attended(&self, clause: ClauseId) -> bool {
        self.tallies[clause].is_attended
    }

    #[inline(always)]
    pub(super) fn note_reached(
        &mut self,
        clause: ClauseId,
        is_test: bool,
        step: u64,
        depth: usize,
        own: Option<Instance>,
    ) {
        self.latest = Some(clause);
        let counts = self.counts(clause, own);
        let tally = &mut self.tallies[clause];
        tally.settle();
        if !counts {
            return;
        }
        tally.reached += 1;
        tally.last = step;
        tally.is_undecided = is_test;
        if is_test {
            let outer = std::mem::replace(&mut tally.standing, Standing { step: Some(step), depth });
            if outer.depth < depth {
                self.outer_standings.push((depth, clause, outer));
            }
        }
    }

    /// The loop or call at that depth is about to end.
    pub(super) fn leave(&mut self, depth: usize) {
        while let Some((_, clause, outer)) = self.outer_standings.pop_if(|(inner, ..)| *inner >= depth) {
            self.tallies[clause].standing = outer;
        }
    }

    /// The latest clause is a `return`.
    pub(super) fn note_end_of_call(&mut self) {
        if let Some(clause) = self.latest {
            self.tallies[clause].has_ended_call = true;
        }
    }

    #[inline(always)]
    pub(super) fn note_decided(&mut self, clause: ClauseId) {
        self.tallies[clause].is_undecided = false;
    }

    #[inline(always)]
    pub(super) fn note_run(&mut self, first: ClauseId, end: ClauseId, own: Option<Instance>) {
        if !self.counts(first, own) {
            return;
        }
        self.tallies[first].runs += 1;
        for tally in &mut self.tallies[first..end] {
            tally.at_last_run = tally.standing.step;
        }
    }

    #[inline]
    pub(super) fn note_skip(&mut self, clause: ClauseId, skip: Skip) {
        self.tallies[clause].skip = Some(skip);
    }

    #[inline(always)]
    pub(super) fn has_skipped(&self, clause: ClauseId) -> bool {
        self.tallies[clause].skip.is_some()
    }

    pub(super) fn turns_mut(&mut self, first: ClauseId) -> &mut Turns {
        &mut self.tallies[first].turns
    }

    /// For a condition that is found false only after other clauses have run.
    pub(super) fn note_late_failure(&mut self, clause: ClauseId, step: u64) {
        let tally = &mut self.tallies[clause];
        tally.is_undecided = false;
        tally.failed += 1;
        tally.last_failure = tally.last_failure.max(step);
    }

    pub(super) fn note_named_loop(&mut self, id: Option<LoopId>) {
        if let Some(clause) = self.latest {
            self.tallies[clause].named_loop = id;
        }
    }

    /// The machine has gone on from the open clause without getting to its end.
    pub(super) fn close(&mut self, listener: &mut dyn Listener, world: &mut World) {
        if let Some(clause) = self.open.take() {
            let ending = if self.tallies[clause].is_undecided { Ending::Failed } else { Ending::Entered };
            listener.ended(clause, ending, world);
        }
    }
}

impl Tally {
    /// The machine has gone on, so a condition that has not held was false.
    #[inline(always)]
    fn settle(&mut self) {
        if self.is_undecided {
            self.is_undecided = false;
            self.failed += 1;
            self.last_failure = self.last;
        }
    }
}

/// A watch with its listener.
pub(super) struct Audience<'a> {
    pub watch: &'a mut Watch,
    pub listener: &'a mut dyn Listener,
}

impl Audience<'_> {
    #[inline(always)]
    pub fn tell_if<const WATCHED: bool>(&mut self, done: Phase, world: &mut World) {
        if WATCHED {
            self.listener.notice(Notice::Done(done), world);
        }
    }

    /// The listener, if it attends to the clause that is running.
    #[inline]
    pub fn attending(&mut self) -> Option<&mut dyn Listener> {
        if self.watch.open.is_some() { Some(&mut *self.listener) } else { None }
    }
}
