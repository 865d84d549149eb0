//! The order of events, their blocks and their repeats.

use super::Oracle;
use super::instance::id_of;
use super::log::{EventRun, Nest, Press, Skip};
use super::selection::Selection;
use super::values::Scene;
use fastloop_compiler::meaning::{Action, Condition, Lowered, Repeat, Trigger};
use fastloop_compiler::{EventId, Home};
use fastloop_program::{ClauseId, Control, GroupId, ObjectId, SubjectId, ids_in};
use std::collections::BTreeSet;

/// What ends an event early.
pub enum Exit {
    /// On its way out to the innermost repeat.
    Break,
    /// On its way out to the turn, the call or the action.
    Return,
}

/// One event's turn.
struct Turn {
    event: EventId,
    /// Whether it, or an event of the `else` chain that leads to it, has run.
    chain_ran: bool,
    /// The steps of its conditions so far, without those of earlier passes.
    tests: Vec<usize>,
}

impl<'a> Oracle<'a> {
    pub(super) fn run_events(&mut self) {
        if self.level.frame == 1 {
            self.run_roots(Some(Trigger::StartOfLevel), &Selection::new());
        }
        for control in Control::all() {
            let press = match (self.held.contains(&control), self.held_before.contains(&control)) {
                (true, false) => Press::WentDown,
                (true, true) => Press::HeldAlready,
                (false, _) if self.unheeded.contains(&control) => Press::Ignored,
                (false, _) => Press::NotHeld,
            };
            self.log.presses.insert(control, (press, self.log.steps.len()));
            if press == Press::WentDown {
                self.run_roots(Some(Trigger::Press(control)), &Selection::new());
            }
        }
        self.run_those_that_have_waited();
        self.run_roots(None, &Selection::new());
        self.run_roots(Some(Trigger::EndOfFrame), &Selection::new());
    }

    pub(super) fn run_roots(&mut self, trigger: Option<Trigger>, selection: &Selection) {
        if let Some(trigger) = trigger {
            self.log.triggered.entry(trigger).or_insert(self.log.steps.len());
        }
        let outline = &self.compiled.outline;
        let mut events = outline.roots.to_vec();
        events.retain(|&event| outline.event(event).trigger == trigger);
        for run in events.chunk_by(|&a, &b| outline.event(a).home == outline.event(b).home) {
            let ended = match outline.event(run[0]).home {
                Home::Game => self.run_siblings(run, selection),
                Home::Each(group) => self.take_turns(group, run, selection),
                Home::Phrase(_) => unreachable!("a body has no roots"),
            };
            match ended {
                Ok(()) => {}
                Err(Exit::Return) => {
                    return self
                        .note_return_past(&events[events.partition_point(|event| event <= &run[run.len() - 1])..]);
                }
                Err(Exit::Break) => unreachable!("a `break` does not reach out of a loop or a call"),
            }
        }
    }

    /// Of that group and those around it.
    pub(super) fn groups_off(&self, innermost: Option<GroupId>) -> Vec<GroupId> {
        let around = std::iter::successors(innermost, |&group| self.program.groups[group].parent);
        around.filter(|&group| !self.level.switches[group]).collect()
    }

    pub(super) fn run_siblings(&mut self, events: &[EventId], selection: &Selection) -> Result<(), Exit> {
        let mut chain_ran = false;
        let had_self = !self.is_self_destroyed();
        for (at, &id) in events.iter().enumerate() {
            let event = self.compiled.outline.event(id);
            if event.parent.is_none() && had_self && self.is_self_destroyed() {
                self.note_loss_of_self(&events[at..]);
                break;
            }
            let mut conditions: Vec<_> = self.compiled.outline.conditions(id).map(|(clause, _)| clause).collect();
            if !matches!(self.condition(conditions[0]), Condition::Else) {
                chain_ran = false;
            }
            // The running event finishes, children included.
            let off = if event.parent.is_none() { self.groups_off(event.group) } else { Vec::new() };
            if !off.is_empty() {
                let is_before_turns = event.own.is_some() && self.running.owner.own.is_none();
                self.log.skips.push(Skip { event: id, steps_before: self.log.steps.len(), off, is_before_turns });
                continue;
            }
            // `only one action` is about all the others, wherever it stands.
            conditions.sort_by_key(|&clause| matches!(self.condition(clause), Condition::OnlyWhenNew));
            let mut turn = Turn { event: id, chain_ran, tests: Vec::new() };
            let ended = self.run_rest(&mut turn, &conditions, selection.clone());
            if let Err(Exit::Return) = ended {
                self.note_return_past(&events[at + 1..]);
            }
            ended?;
            chain_ran = turn.chain_ran;
        }
        Ok(())
    }

    pub(super) fn lowered(&self, clause: ClauseId) -> &'a Lowered {
        self.compiled.outline.clause(clause).lowered.as_ref().expect("a loaded game has no errors")
    }

    fn condition(&self, clause: ClauseId) -> &'a Condition {
        self.compiled.outline.clause(clause).condition().expect("it is a condition")
    }

    /// An event from these conditions on.
    fn run_rest(&mut self, turn: &mut Turn, conditions: &[ClauseId], mut selection: Selection) -> Result<(), Exit> {
        let Some((&clause, rest)) = conditions.split_first() else { return self.run_body(turn, selection) };
        let has_or = conditions.iter().any(|&clause| matches!(self.condition(clause), Condition::Or { .. }));
        let first_step = self.log.steps.len();
        let (held, rest) = match self.condition(clause) {
            Condition::Else => {
                let step = self.begin_step(clause);
                self.log.steps[step].held = Some(!turn.chain_ran);
                (!turn.chain_ran, rest)
            }
            Condition::Repeat(repeat) => {
                return self.repeat(turn, clause, repeat, rest, selection);
            }
            condition if has_or && !matches!(condition, Condition::Trigger(_)) => {
                let end = conditions.partition_point(|&each| !matches!(self.condition(each), Condition::OnlyWhenNew));
                (self.any_block_holds(&conditions[..end], &mut selection), &conditions[end..])
            }
            condition => (self.test_as_step(clause, condition, &mut selection), rest),
        };
        // Not the steps of a body.
        let is_own_step = |&step: &usize| self.log.steps[step].stack.len() == self.stack.len();
        turn.tests.extend((first_step..self.log.steps.len()).filter(is_own_step));
        if held { self.run_rest(turn, rest, selection) } else { Ok(()) }
    }

    fn run_body(&mut self, turn: &mut Turn, selection: Selection) -> Result<(), Exit> {
        turn.chain_ran = true;
        self.log.runs.push(EventRun {
            event: turn.event,
            steps_before: self.log.steps.len(),
            tests: turn.tests.clone(),
            depth: self.stack.len(),
        });
        self.run_actions(turn.event, self.compiled.outline.event(turn.event).actions.start, selection)
    }

    /// With the children.
    pub(super) fn run_actions(
        &mut self,
        event: EventId,
        first: ClauseId,
        mut selection: Selection,
    ) -> Result<(), Exit> {
        let end = self.compiled.outline.clauses_under(event).end;
        let event = self.compiled.outline.event(event);
        for clause in ids_in(first..event.actions.end) {
            let ended = self.act(clause, &mut selection);
            if let Err(Exit::Return) = ended {
                self.log.returned_past.push((clause + 1..end, self.log.steps.len()));
            }
            ended?;
            if let Some(Action::Wait { .. }) = self.compiled.outline.clause(clause).action() {
                return Ok(());
            }
        }
        self.run_siblings(&event.children, &selection)
    }

    fn test_as_step(&mut self, clause: ClauseId, condition: &Condition, selection: &mut Selection) -> bool {
        let step = self.begin_step(clause);
        let held = self.holds(clause, condition, selection);
        self.log.steps[step].held = Some(held);
        self.log.steps[step].inside = step + 1..self.log.steps.len();
        self.note_picks(step, self.lowered(clause).names(), selection);
        held
    }

    pub(super) fn note_picks(
        &mut self,
        step: usize,
        subjects: impl IntoIterator<Item = SubjectId>,
        selection: &Selection,
    ) {
        for subject in subjects {
            let ids = self.selected(selection, subject).into_iter().map(id_of).collect();
            self.log.steps[step].picked.insert(subject, ids);
        }
    }

    fn objects_named(&self, conditions: &[ClauseId]) -> BTreeSet<ObjectId> {
        let subjects = conditions.iter().flat_map(|&clause| self.lowered(clause).names());
        subjects.filter(|&subject| !self.is_self(subject)).flat_map(|subject| self.members(subject)).copied().collect()
    }

    fn any_block_holds(&mut self, conditions: &[ClauseId], selection: &mut Selection) -> bool {
        let is_or = |&clause: &ClauseId| matches!(self.condition(clause), Condition::Or { .. });
        let blocks: Vec<_> = conditions.split(is_or).collect();
        let is_logical = matches!(self.condition(conditions[blocks[0].len()]), Condition::Or { logical: true });
        let all_named = self.objects_named(conditions);
        self.name(selection, all_named.iter().map(|&object| object.into()));

        let mut united = Selection::new();
        let mut any_held = false;
        for block in blocks {
            let mut own = selection.clone();
            if block.iter().all(|&clause| self.test_as_step(clause, self.condition(clause), &mut own)) {
                any_held = true;
                for object in self.objects_named(block) {
                    united.entry(object).or_default().extend(&own[&object]);
                }
            }
        }
        for object in all_named {
            match united.remove(&object) {
                Some(kept) => selection.insert(object, kept),
                None if is_logical => continue,
                None => selection.insert(object, BTreeSet::new()),
            };
        }
        any_held
    }

    fn repeat(
        &mut self,
        turn: &mut Turn,
        clause: ClauseId,
        repeat: &Repeat,
        rest: &[ClauseId],
        mut from: Selection,
    ) -> Result<(), Exit> {
        let lowered = self.lowered(clause);
        let mut passes = i32::MAX;
        let mut waiting = Vec::new().into_iter();
        // A `while` is a step on each pass. The others are one step, which holds if there is a pass.
        let mut only_step = None;
        if !matches!(repeat, Repeat::While(_)) {
            let step = self.begin_step(clause);
            self.log.steps[step].held = Some(false);
            self.name(&mut from, lowered.names());
            only_step = Some(step);
            turn.tests.push(step);
        }
        match *repeat {
            Repeat::Times(count) => {
                let binding = self.firsts(&from, &lowered.reads().collect::<Vec<_>>());
                self.note_turn(&binding);
                passes = self.whole(Scene { terms: &lowered.terms, selection: &from, binding: &binding }, count);
            }
            Repeat::ForEach(subject) => waiting = self.selected(&from, subject).into_iter(),
            Repeat::While(_) => {}
        }

        let outer_index = self.repeat_index;
        let depth = self.stack.len();
        let earlier_tests = turn.tests.len();
        let mut ended = Ok(());
        for index in 0..passes {
            self.repeat_index = index;
            turn.tests.truncate(earlier_tests);
            self.stack.truncate(depth);
            self.stack.push(Nest { clause, pass: Some(index as u32 + 1) });
            let mut own = from.clone();
            match *repeat {
                Repeat::Times(_) => {}
                Repeat::While(ref condition) if self.test_as_step(clause, condition, &mut own) => {
                    turn.tests.push(self.present_step())
                }
                Repeat::While(_) => break,
                Repeat::ForEach(subject) => {
                    let Some(at) = waiting.find(|&at| !self.instance(at).destroyed) else { break };
                    self.select(&mut own, subject, &[at]);
                }
            }
            if let Some(step) = only_step.take() {
                self.log.steps[step].held = Some(true);
                self.note_picks(step, lowered.names(), &own);
            }
            match self.run_rest(turn, rest, own) {
                Ok(()) => continue,
                Err(Exit::Break) => self.log.breaks.push((self.log.steps.len() - 1, turn.event)),
                Err(Exit::Return) => ended = Err(Exit::Return),
            }
            break;
        }
        self.stack.truncate(depth);
        self.repeat_index = outer_index;
        ended
    }
}
