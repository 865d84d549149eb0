//! `self`, and the turns that instances take at a `for each` group.

use super::events::Exit;
use super::log::TurnOutcome;
use super::selection::Selection;
use super::{At, Oracle};
use fastloop_compiler::meaning::Trigger;
use fastloop_compiler::{EventId, Home, VariableKind};
use fastloop_program::{ClauseId, GroupId, SubjectId, Value};

/// Whose memory something is.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    /// `self`.
    pub own: Option<At>,
    /// The uses of phrases that lead here, the outermost first.
    pub uses: Vec<ClauseId>,
}

/// What belongs to the innermost loop, call or body.
#[derive(Clone, Default)]
pub struct Running {
    pub owner: Owner,
    /// The `self` of the event that started it.
    pub starter: Option<At>,
    pub is_later_turn: bool,
    pub result: Option<Value>,
}

impl Oracle<'_> {
    pub(super) fn is_self(&self, subject: SubjectId) -> bool {
        self.program.subjects[subject].is_self
    }

    /// Gives the result. Nothing inside can change the locals and parameters of what waits for it.
    pub(super) fn run_inside(&mut self, running: Running, inside: impl FnOnce(&mut Self)) -> Option<Value> {
        let outer = std::mem::replace(&mut self.running, running);
        let mut locals = self.variables.clone();
        locals.retain(|&id, _| self.compiled.symbols.variable(id).kind != VariableKind::Global);
        let outer_index = std::mem::take(&mut self.repeat_index);
        inside(self);
        self.repeat_index = outer_index;
        self.variables.extend(locals);
        std::mem::replace(&mut self.running, outer).result
    }

    /// For a loop or a call that the present event starts.
    pub(super) fn started_here(&self) -> Running {
        Running { starter: self.running.owner.own, ..Running::default() }
    }

    /// The events are those of one group that have one trigger.
    pub(super) fn take_turns(&mut self, group: GroupId, events: &[EventId], selection: &Selection) -> Result<(), Exit> {
        if !self.groups_off(Some(group)).is_empty() {
            // Each is noted as passed over.
            return self.run_siblings(events, selection);
        }
        let subject = self.compiled.symbols.named(self.compiled.symbols.group_selves[&group]);
        self.note_outcome(events, TurnOutcome::Reached);
        let is_call = matches!(self.compiled.outline.event(events[0]).trigger, Some(Trigger::Call(_)));
        if let Some(starter) = self.running.starter.filter(|&at| self.is_one_of(at, subject)) {
            // A call is a part of the event that makes it, and that finishes even without its `self`.
            if self.instance(starter).destroyed && !is_call {
                self.note_loss_of_self(events);
                return Ok(());
            }
            return self.take_turn(starter, events, selection);
        }

        let mut among = if is_call { selection.clone() } else { Selection::new() };
        self.name(&mut among, [subject]);
        let mut returns = Vec::new();
        for at in self.selected(&among, subject) {
            if self.instance(at).destroyed {
                continue;
            }
            if !is_call && self.instance(at).frozen {
                self.note_outcome(events, TurnOutcome::Frozen);
                continue;
            }
            self.running.is_later_turn = !returns.is_empty();
            returns.push(self.take_turn(at, events, selection).is_err());
        }
        self.running.is_later_turn = false;
        if !returns.is_empty() && !returns.contains(&false) { Err(Exit::Return) } else { Ok(()) }
    }

    fn take_turn(&mut self, at: At, events: &[EventId], selection: &Selection) -> Result<(), Exit> {
        assert!(matches!(self.compiled.outline.event(events[0]).home, Home::Each(_)));
        self.note_outcome(events, TurnOutcome::Taken);
        self.running.owner.own = Some(at);
        let ended = self.run_siblings(events, selection);
        self.running.owner.own = None;
        ended
    }

    fn note_outcome(&mut self, events: &[EventId], outcome: TurnOutcome) {
        self.log.turns.push((events[0], outcome, self.log.steps.len()));
    }

    pub(super) fn note_loss_of_self(&mut self, events: &[EventId]) {
        self.log.lost_self.extend(events.iter().map(|&event| (event, self.log.steps.len())));
    }

    pub(super) fn is_self_destroyed(&self) -> bool {
        self.running.owner.own.is_some_and(|own| self.instance(own).destroyed)
    }
}
