//! What the oracle did in one frame, written down as it did it.

use super::Oracle;
use super::instance::id_of;
use super::selection::Binding;
use fastloop_compiler::EventId;
use fastloop_compiler::meaning::Trigger;
use fastloop_program::{ClauseId, Control, GroupId, LoopId, SubjectId, Value};
use std::collections::{BTreeMap, BTreeSet};

/// A `step` is an index into `steps`. What happens between two steps has the number of those before it.
#[derive(Clone, Debug, Default)]
pub struct Log {
    pub level_frame: i32,
    pub had_ended: bool,
    /// A level began as the frame ended.
    pub began_level: bool,
    /// The groups that were switched off as the frame began.
    pub groups_off: Vec<GroupId>,
    pub steps: Vec<Step>,
    /// The step that takes reads and writes. It is the last, unless that was in the body of a phrase that has ended.
    pub(super) present: usize,
    /// In order, also those that set a value to what it held.
    pub writes: Vec<Write>,
    pub runs: Vec<EventRun>,
    pub skips: Vec<Skip>,
    /// What was found of each control when its `player presses` events were due, with the steps before.
    pub presses: BTreeMap<Control, (Press, usize)>,
    /// The steps before each trigger's events first had their turn.
    pub triggered: BTreeMap<Trigger, usize>,
    /// Only those that changed something.
    pub switchings: Vec<Switching>,
    /// The step of each `break`, with the event whose repeat it ended.
    pub breaks: Vec<(usize, EventId)>,
    /// The ids of the instances that were created, with the step that did it.
    pub created: Vec<(i32, usize)>,
    /// By id, those that moved an instance as the frame ended.
    pub launch_speeds: BTreeMap<i32, f64>,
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
    /// The control that it tested, if a player held it in vain.
    pub ignored: Option<Control>,
    /// The loop that a `start fastloop` named.
    pub named_loop: Option<LoopId>,
}

/// A loop, a call or a repeat that is running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nest {
    pub clause: ClauseId,
    /// From 1. `None` for a call.
    pub pass: Option<u32>,
}

/// An event reached its actions.
#[derive(Clone, Debug)]
pub struct EventRun {
    pub event: EventId,
    pub steps_before: usize,
    /// The steps of its own conditions that led there.
    pub tests: Vec<usize>,
    /// How many loops, calls, bodies and repeats it is inside.
    pub depth: usize,
}

/// An event's turn came in an inactive group.
#[derive(Clone, Debug)]
pub struct Skip {
    pub event: EventId,
    pub steps_before: usize,
    /// The groups around it that were switched off, from the inside out.
    pub off: Vec<GroupId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    WentDown,
    NotHeld,
    HeldAlready,
    Ignored,
}

#[derive(Clone, Copy, Debug)]
pub struct Switching {
    pub switch: Switch,
    pub on: bool,
    pub step: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    Group(GroupId),
    /// It is off while the game ignores that player.
    Player(u8),
}

/// A global, a parameter, or an instance's value or property.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub name: String,
    pub id: Option<i32>,
}

#[derive(Clone, Debug)]
pub struct Read {
    /// As a sheet writes it, through the object or family that it was read by: `hp("F")`.
    pub label: String,
    pub source: Source,
    pub value: Value,
    /// Whether it is a value or a position, and not something that a phrase works out.
    pub is_stored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Game,
    Instance(i32),
    /// The object or family had no instance selected.
    Nobody(SubjectId),
}

#[derive(Clone, Debug)]
pub struct Write {
    pub by: Writer,
    pub place: Place,
    pub old: Value,
    pub new: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Writer {
    Animation,
    Step(usize),
    LostOwner,
    Timer,
    Launch,
    Attachment,
}

impl Oracle<'_> {
    /// Gives its index. Until the next begins, it takes all reads and writes.
    pub(super) fn begin_step(&mut self, clause: ClauseId) -> usize {
        self.log.steps.push(Step {
            clause,
            held: None,
            stack: self.stack.clone(),
            turns: Vec::new(),
            reads: Vec::new(),
            picked: BTreeMap::new(),
            ignored: None,
            named_loop: None,
        });
        self.log.present = self.log.steps.len() - 1;
        self.present_step()
    }

    pub(super) fn present_step(&self) -> usize {
        self.log.present
    }

    pub(super) fn step(&mut self) -> &mut Step {
        &mut self.log.steps[self.log.present]
    }

    pub(super) fn note_turn(&mut self, binding: &Binding) {
        self.step().turns.push(binding.iter().map(|(&subject, &at)| (subject, id_of(at))).collect());
    }

    pub(super) fn note_switching(&mut self, switch: Switch, on: bool) {
        let step = self.present_step();
        self.log.switchings.push(Switching { switch, on, step });
    }

    pub(super) fn writer(&self) -> Writer {
        Writer::Step(self.present_step())
    }

    pub(super) fn present_clause(&self) -> ClauseId {
        self.log.steps[self.present_step()].clause
    }
}
