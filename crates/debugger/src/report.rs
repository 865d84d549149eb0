//! What one step read, picked and changed.

use crate::clauses::Clauses;
use crate::{Debugger, Moment, Watch};
use fastloop_program::{ClauseId, Control, Controls, SubjectId, Value};
use fastloop_runtime::{Hindrances, Instance, Nesting, OutOfRange, World};
use fastloop_syntax::quote;

use std::fmt;

/// Of a deep stack, words name only so many at each end.
const STACK_ENDS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct StepReport {
    /// Just before the step.
    pub moment: Moment,
    pub clause: ClauseId,
    pub outcome: Outcome,
    pub stack: Vec<StackEntry>,
    /// Its `self`.
    pub own: Option<Identity>,
    pub reads: Vec<Read>,
    /// The controls that were down, if it tests one.
    pub held: Option<Controls>,
    /// The control that it tests, if that was down but the game was ignoring it.
    pub ignored: Option<Control>,
    /// What its sights, ways and collisions met.
    pub hindrances: Hindrances,
    /// Also those that were set to what they held already.
    pub changes: Vec<Change>,
    /// The selection that it left.
    pub picked: Vec<Picked>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    True,
    False,
    /// An action.
    Done,
    /// A limit was passed inside it.
    Interrupted,
}

/// One instance. It displays as `"Bat" id 3`.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    pub object: String,
    pub id: i32,
}

impl Identity {
    pub(crate) fn of(world: &World, instance: Instance) -> Identity {
        Identity { object: world.program().objects[instance.object].name.clone(), id: world.id(instance) }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} id {}", quote(&self.object), self.id)
    }
}

/// A loop, call, phrase or repeat that a step is inside. It displays as `Xmove, pass 2 of 3`.
#[derive(Clone, Debug, PartialEq)]
pub struct StackEntry {
    /// The clause that started it.
    pub clause: ClauseId,
    pub nesting: Nesting,
    /// The loop's or the function's name, or else the words of that clause.
    pub name: String,
    /// From 1; `None` for all but a loop or a repeat.
    pub pass: Option<u32>,
    /// `None` if it runs until stopped.
    pub passes: Option<u32>,
}

/// It displays as `speed("Ball") = 3, 4`.
#[derive(Clone, Debug, PartialEq)]
pub struct Read {
    pub label: String,
    /// An expression that means it outside its event, unless it is a local.
    pub watch: Option<String>,
    /// With each instance's id. Empty if its object has none selected.
    pub values: Vec<(Option<i32>, Value)>,
    /// How many instances are left out.
    pub more: usize,
    /// The object or family that had no instance selected, so that this read as 0 or "".
    pub stood_in_for: Option<String>,
}

/// It displays as `speed("Ball"): 3 → 4`.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub label: String,
    /// The instance's id, the old value and the new. The local that a `let` makes has no old value.
    pub values: Vec<(Option<i32>, Option<Value>, Value)>,
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picked {
    pub subject: SubjectId,
    pub name: String,
    pub ids: Vec<i32>,
    pub more: usize,
}

impl Read {
    /// One for each value, to follow it further back. A local has none.
    pub fn watches(&self) -> impl Iterator<Item = (Watch, &Value)> {
        self.values.iter().filter_map(|(id, value)| Some((Watch { expression: self.watch.clone()?, id: *id }, value)))
    }
}

impl StepReport {
    /// All that it read, in one line.
    pub fn reads_text(&self) -> String {
        let mut parts: Vec<_> = self.reads.iter().map(Read::to_string).collect();
        match (self.held, self.ignored) {
            (_, Some(control)) => parts.push(format!("{control} is held, but that player's control is ignored")),
            (Some(Controls::NONE), None) => parts.push("nothing is held".to_owned()),
            (Some(held), None) => parts.push(format!("held: {held}")),
            (None, None) => {}
        }
        parts.extend(self.hindrance_texts());
        parts.join("; ")
    }

    /// What stood in its way.
    pub fn hindrance_texts(&self) -> Vec<String> {
        let mut parts = Vec::new();
        if self.hindrances.is_sight_blocked {
            parts.push("an obstacle blocks the line of sight".to_owned());
        }
        if let Some(OutOfRange { distance, range }) = self.hindrances.out_of_range {
            // Rounded up, so that it never seems to be within the range.
            parts.push(format!("one is {} pixels away, which is not within {range}", (distance * 10.0).ceil() / 10.0));
        }
        if self.hindrances.has_no_way {
            parts.push("there is no way round the obstacles".to_owned());
        }
        if self.hindrances.was_touching {
            parts.push("they were touching already, and a collision counts only once".to_owned());
        }
        parts
    }

    pub fn changes_text(&self) -> String {
        self.changes.iter().map(Change::to_string).collect::<Vec<_>>().join("; ")
    }

    pub fn stack_text(&self) -> String {
        let own = self.own.iter().map(|own| format!("self is {own}"));
        let mut entries = Vec::from_iter(self.stack.iter().map(StackEntry::to_string));
        if entries.len() > 3 * STACK_ENDS {
            let middle = STACK_ENDS..entries.len() - STACK_ENDS;
            entries.splice(middle.clone(), [format!("{} more", middle.len())]);
        }
        entries.extend(own);
        entries.join(" > ")
    }
}

fn list(items: impl Iterator<Item = String>, more: usize) -> String {
    let listed = items.collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{listed} and {more} more") } else { listed }
}

impl fmt::Display for StackEntry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.pass, self.passes) {
            (None, _) if matches!(self.nesting, Nesting::Phrase(_)) => out.write_str(&self.name),
            (None, _) if matches!(self.nesting, Nesting::Wait(_)) => write!(out, "after {}", self.name),
            (None, _) => write!(out, "call {}", quote(&self.name)),
            (Some(pass), Some(passes)) => write!(out, "{}, pass {pass} of {passes}", self.name),
            (Some(pass), None) => write!(out, "{}, pass {pass}", self.name),
        }
    }
}

impl fmt::Display for Read {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(subject) = &self.stood_in_for {
            return write!(
                out,
                "{} has no instance to read, as {} had no instance selected",
                self.label,
                quote(subject)
            );
        }
        if self.values.is_empty() {
            return write!(out, "{} has no instance to read", self.label);
        }
        write!(out, "{} = {}", self.label, list(self.values.iter().map(|(_, value)| value.literal()), self.more))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.values.is_empty() {
            return write!(out, "{} has no instance to change", self.label);
        }
        let values = self.values.iter().map(|(_, old, new)| match old {
            Some(old) => format!("{} → {}", old.literal(), new.literal()),
            None => new.literal(),
        });
        write!(out, "{}: {}", self.label, list(values, self.more))
    }
}

impl fmt::Display for Picked {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.ids.is_empty() {
            return write!(out, "no {}", quote(&self.name));
        }
        write!(out, "{} id {}", quote(&self.name), list(self.ids.iter().map(i32::to_string), self.more))
    }
}

pub(crate) fn stack(clauses: &Clauses, world: &World) -> Vec<StackEntry> {
    let mut stack = Vec::new();
    for caller in world.callers() {
        let (name, pass) = match caller.nesting {
            Nesting::Loop(id) => (world.program().loops[id].name.as_str(), Some(caller.pass)),
            Nesting::Call(id) => (world.program().functions[id].name.as_str(), None),
            Nesting::Phrase(_) | Nesting::Wait(_) => (clauses.loaded.words(caller.clause), None),
            Nesting::Repeat => (clauses.loaded.words(caller.clause), Some(caller.pass)),
        };
        let passes = pass.and(caller.passes);
        stack.push(StackEntry { clause: caller.clause, nesting: caller.nesting, name: name.to_owned(), pass, passes });
    }
    stack
}

impl Debugger {
    /// The loops, calls and repeats around the present clause, the outermost first.
    pub fn stack(&self) -> Vec<StackEntry> {
        stack(&self.history.clauses, &self.world)
    }

    /// The instances that the present event has selected so far, of the objects that it has named.
    pub fn picked(&self) -> Vec<Instance> {
        let Some(present) = self.clause() else { return Vec::new() };
        let clauses = &self.history.clauses;
        let mut subjects = clauses.subjects_so_far(present);
        subjects.extend(clauses.own(present));
        subjects.into_iter().flat_map(|subject| self.world.selected(subject)).collect()
    }
}
