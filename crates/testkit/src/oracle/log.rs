//! What the oracle did in one frame, written down as it did it.

use super::Oracle;
use super::instance::id_of;
use super::selection::Binding;
use fastloop_compiler::EventId;
use fastloop_compiler::meaning::Trigger;
use fastloop_program::{ClauseId, Control, GroupId, LoopId, SubjectId, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A `step` is an index into `steps`. What happens between two steps has the number of those before it.
#[derive(Clone, Debug, Default)]
pub struct Log {
    pub level_frame: i32,
    pub had_ended: bool,
    /// Why no event ran, if the game stood still.
    pub standstill: Option<fastloop_runtime::Standstill>,
    /// A level began as the frame ended.
    pub began_level: bool,
    /// The globals that `restart game` changed as the frame ended, with what they had held.
    pub put_back: Vec<(String, Value)>,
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
    /// The clauses that a `return` passed over, with the steps before.
    pub returned_past: Vec<(Range<ClauseId>, usize)>,
    /// The events that were passed over as their `self` had been destroyed, with the steps before.
    pub lost_self: Vec<(EventId, usize)>,
    /// What came of each `for each` group, by the first of the events that run together, with the steps before.
    pub turns: Vec<(EventId, TurnOutcome, usize)>,
    /// As the frame ended: each `wait`, whether its `self` is frozen, and the frames that it has left.
    pub waiting: Vec<(ClauseId, bool, i32)>,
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
    /// The id of `self`.
    pub own: Option<i32>,
    /// For a sheet's own condition: the steps of its body, with all that they led to.
    pub inside: Range<usize>,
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TurnOutcome {
    /// The group was reached. The others are each about one instance.
    Reached,
    Taken,
    Frozen,
}

/// An event's turn came in an inactive group.
#[derive(Clone, Debug)]
pub struct Skip {
    pub event: EventId,
    pub steps_before: usize,
    /// The groups around it that were switched off, from the inside out.
    pub off: Vec<GroupId>,
    /// It was passed over with all of its `for each` group, before any turn.
    pub is_before_turns: bool,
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
    /// `None` for the local that a `let` makes.
    pub old: Option<Value>,
    pub new: Value,
}

impl Write {
    pub fn is_change(&self) -> bool {
        self.old.as_ref() != Some(&self.new)
    }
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
            own: self.running.owner.own.map(id_of),
            inside: 0..0,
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

    /// What follows in those events, children included.
    pub(super) fn note_return_past(&mut self, events: &[EventId]) {
        for &event in events {
            self.log.returned_past.push((self.compiled.outline.clauses_under(event), self.log.steps.len()));
        }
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
