//! What the oracle did in one frame, written down as it did it.

use super::Oracle;
use super::instance::id_of;
use super::selection::Binding;
use fastloop_compiler::EventId;
use fastloop_program::{ClauseId, Control, GroupId, SubjectId, Value};
use fastloop_runtime::{Input, PassedOver};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub struct Log {
    pub level_frame: i32,
    pub had_ended: bool,
    /// A level began as the frame ended.
    pub began_level: bool,
    pub steps: Vec<Step>,
    /// In order, also those that set a value to what it held.
    pub writes: Vec<Write>,
    /// How often each event reached its actions.
    pub runs: BTreeMap<EventId, u64>,
    /// Each time that an event's turn came in an inactive group, with the groups around it that were off.
    pub skipped: Vec<(EventId, Vec<GroupId>)>,
    /// The controls that went down and were heeded.
    pub presses: Vec<Control>,
    /// Those that were down on the frame before too.
    pub held_already: Vec<Control>,
    /// The action by which each player was ignored when the presses were looked at.
    pub ignored: BTreeMap<Control, ClauseId>,
    /// The ids of the instances that were created, with the step that did it.
    pub created: Vec<(i32, usize)>,
    /// The names of those that were carried out.
    pub built_ins: BTreeSet<&'static str>,
}

/// One condition tested, or one action run.
#[derive(Clone, Debug)]
pub struct Step {
    pub clause: ClauseId,
    /// `None` for an action.
    pub held: Option<bool>,
    pub stack: Vec<Nest>,
    /// Each time that it was worked out: the id that each object and family stood for, if it had an instance.
    pub turns: Vec<BTreeMap<SubjectId, i32>>,
    /// Each value that it read, in order, perhaps more than once.
    pub reads: Vec<Read>,
    /// The ids that it left selected, of each object and family that it names.
    pub picked: BTreeMap<SubjectId, Vec<i32>>,
}

/// A loop, a call or a repeat that is running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nest {
    pub clause: ClauseId,
    /// From 1. `None` for a call.
    pub pass: Option<u32>,
}

/// A global, a parameter, or an instance's value or property.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub name: String,
    pub id: Option<i32>,
}

#[derive(Clone, Debug)]
pub struct Read {
    pub place: Place,
    /// As a sheet writes it, through the object or family that it was read by: `hp("F")`.
    pub label: String,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub struct Write {
    pub by: Writer,
    pub place: Place,
    pub old: Value,
    pub new: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Writer {
    /// An index into the steps.
    Step(usize),
    Timer,
    Launch,
    Animation,
}

impl Log {
    /// `None` if its `player presses` events had their turn.
    pub fn why_not_pressed(&self, control: Control, input: Input) -> Option<PassedOver> {
        if self.presses.contains(&control) {
            None
        } else if self.held_already.contains(&control) {
            Some(PassedOver::HeldAlready)
        } else if !input.held.contains(control) {
            Some(PassedOver::NotHeld)
        } else {
            Some(PassedOver::Ignored)
        }
    }
}

impl Oracle<'_> {
    /// Gives its index. Until the next begins, it takes all reads and writes.
    pub(super) fn begin_step(&mut self, clause: ClauseId) -> usize {
        let stack = self.stack.clone();
        self.log.steps.push(Step {
            clause,
            held: None,
            stack,
            turns: Vec::new(),
            reads: Vec::new(),
            picked: BTreeMap::new(),
        });
        self.log.steps.len() - 1
    }

    pub(super) fn present_step(&self) -> usize {
        self.log.steps.len() - 1
    }

    pub(super) fn note_turn(&mut self, binding: &Binding) {
        let step = self.present_step();
        self.log.steps[step].turns.push(binding.iter().map(|(&subject, &at)| (subject, id_of(at))).collect());
    }

    pub(super) fn writer(&self) -> Writer {
        Writer::Step(self.present_step())
    }

    pub(super) fn present_clause(&self) -> ClauseId {
        self.log.steps[self.present_step()].clause
    }
}
