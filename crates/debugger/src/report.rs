//! What one step read, picked and changed.

use crate::clauses::{Clauses, Reader};
use crate::walk::{Visitor, walk};
use crate::{Debugger, Moment, Watch};
use fastloop_compiler::meaning::{Condition, Reach, Test};
use fastloop_program::{ClauseId, Column, Controls, SubjectId, Value};
use fastloop_runtime::{Instance, Nesting, Scope, World};
use fastloop_syntax::quote;
use std::fmt;

/// How many instances of an object a report lists, unless it is asked for more.
pub(crate) const MOST_INSTANCES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct StepReport {
    /// Just before the step.
    pub moment: Moment,
    pub clause: ClauseId,
    pub outcome: Outcome,
    pub stack: Vec<StackEntry>,
    pub reads: Vec<Read>,
    /// The controls that were down, if it tests one.
    pub held: Option<Controls>,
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
}

/// A loop, call or repeat that a step is inside. It displays as `Xmove, pass 2 of 3`.
#[derive(Clone, Debug, PartialEq)]
pub struct StackEntry {
    /// The clause that started it.
    pub clause: ClauseId,
    pub nesting: Nesting,
    /// The loop's or the function's name, or the repeat's words.
    pub name: String,
    /// From 1; `None` for a call.
    pub pass: Option<u32>,
    /// `None` if it runs until stopped.
    pub passes: Option<u32>,
}

/// It displays as `speed("Ball") = 3, 4`.
#[derive(Clone, Debug, PartialEq)]
pub struct Read {
    pub label: String,
    /// With each instance's id. Empty if its object has none selected.
    pub values: Vec<(Option<i32>, Value)>,
    /// How many instances are left out.
    pub more: usize,
}

/// It displays as `speed("Ball"): 3 → 4`.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub label: String,
    /// The instance's id, the old value and the new.
    pub values: Vec<(Option<i32>, Value, Value)>,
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
    /// One for each value, to follow it further back. A parameter's does not compile.
    pub fn watches(&self) -> impl Iterator<Item = (Watch, &Value)> {
        self.values.iter().map(|(id, value)| (Watch { expression: self.label.clone(), id: *id }, value))
    }
}

impl StepReport {
    /// All that it read, in one line.
    pub fn reads_text(&self) -> String {
        let held =
            self.held.map(|held| if held.is_empty() { "nothing is held".into() } else { format!("held: {held}") });
        self.reads.iter().map(Read::to_string).chain(held).collect::<Vec<_>>().join("; ")
    }

    pub fn changes_text(&self) -> String {
        self.changes.iter().map(Change::to_string).collect::<Vec<_>>().join("; ")
    }

    pub fn stack_text(&self) -> String {
        self.stack.iter().map(StackEntry::to_string).collect::<Vec<_>>().join(" > ")
    }
}

fn list(items: impl Iterator<Item = String>, more: usize) -> String {
    items.collect::<Vec<_>>().join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

impl fmt::Display for StackEntry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.pass, self.passes) {
            (None, _) => write!(out, "call {}", quote(&self.name)),
            (Some(pass), Some(passes)) => write!(out, "{}, pass {pass} of {passes}", self.name),
            (Some(pass), None) => write!(out, "{}, pass {pass}", self.name),
        }
    }
}

impl fmt::Display for Read {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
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
        let values = self.values.iter().map(|(_, old, new)| format!("{} → {}", old.literal(), new.literal()));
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

fn stack(clauses: &Clauses, world: &World) -> Vec<StackEntry> {
    let entry = |caller: fastloop_runtime::Caller| {
        let (name, pass) = match caller.nesting {
            Nesting::Loop(id) => (world.program().loops[id as usize].name.as_str(), Some(caller.pass)),
            Nesting::Call(id) => (world.program().functions[id as usize].name.as_str(), None),
            Nesting::Repeat => (clauses.loaded.words(caller.clause), Some(caller.pass)),
        };
        let passes = pass.and(caller.passes);
        StackEntry { clause: caller.clause, nesting: caller.nesting, name: name.to_owned(), pass, passes }
    };
    world.callers().into_iter().map(entry).collect()
}

/// Reports on the steps that `wanted` chooses, each as soon as its outcome is known.
pub(crate) struct Reporter<'a> {
    pub clauses: &'a Clauses,
    pub most_instances: usize,
    /// The id of an instance to list in place of the others of its kind.
    pub focus: Option<i32>,
    pub wanted: &'a dyn Fn(u64, ClauseId) -> bool,
    /// Gives whether to go on.
    pub sink: &'a mut dyn FnMut(StepReport) -> bool,
}

/// Where a change's values are to be read again.
type Target<'a> = (&'a Reader, Vec<Scope>);

struct Reporting<'a> {
    reporter: Reporter<'a>,
    open: Option<(StepReport, Vec<Target<'a>>)>,
    is_done: bool,
}

impl Reporter<'_> {
    /// `step` is the one that `world` stands before; `None` at the frame's start.
    pub fn run(self, world: &mut World, step: Option<u64>) {
        let mut reporting = Reporting { reporter: self, open: None, is_done: false };
        if let Some((step, clause)) = step.zip(world.next_clause()) {
            reporting.before(step, clause, world);
        }
        walk(world, step.map_or(0, |step| step + 1), &mut reporting);
        reporting.close();
    }
}

impl Reporting<'_> {
    fn close(&mut self) {
        if let Some((report, _)) = self.open.take() {
            self.is_done |= !(self.reporter.sink)(report);
        }
    }

    /// The instances to list, and how many more are selected.
    fn listed(&self, world: &World, subject: SubjectId) -> (Vec<Instance>, usize) {
        let mut selected = world.selected(subject);
        let is_focus = |instance: &&Instance| Some(world.whole(**instance, Column::ID)) == self.reporter.focus;
        if let Some(&focus) = selected.iter().find(is_focus) {
            return (vec![focus], 0);
        }
        let more = selected.len().saturating_sub(self.reporter.most_instances);
        selected.truncate(self.reporter.most_instances);
        (selected, more)
    }

    /// The instances of `subject` whose values the clause reads, which may be fewer than are selected.
    fn listed_as_read(&self, world: &World, clause: ClauseId, subject: SubjectId) -> (Vec<Instance>, usize) {
        let lead = match self.reporter.clauses.reach(clause) {
            Reach::Each(lead) if lead != subject => lead,
            Reach::Once => return (world.selected(subject).into_iter().take(1).collect(), 0),
            _ => return self.listed(world, subject),
        };
        let (leaders, others, (listed, more)) =
            (world.selected(lead), world.selected(subject), self.listed(world, lead));
        let members = &world.program().subjects[subject as usize].members;
        let is_object = |subject: SubjectId| (subject as usize) < world.program().objects.len();
        let is_same = |leader: &Instance| is_object(lead) != is_object(subject) && members.contains(&leader.object);
        let first = leaders.iter().position(|leader| Some(leader) == listed.first()).unwrap_or(0);
        let partner = |(leader, at): (&Instance, usize)| {
            if is_same(leader) { Some(*leader) } else { others.get(at.checked_rem(others.len())?).copied() }
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let partners = listed.iter().zip(first..).filter_map(partner);
        let partners: Vec<_> = partners.filter(|each| seen.insert((each.object, each.row))).collect();
        let more = more.min(others.len().saturating_sub(partners.len()));
        (partners, more)
    }
}

fn read(world: &mut World, reader: &Reader, scope: Scope) -> (Option<i32>, Value) {
    let id = if let Scope::Only(_, instance) = scope { Some(world.whole(instance, Column::ID)) } else { None };
    (id, world.evaluate(&reader.probe, scope).unwrap_or_else(|limit| Value::Text(limit.to_string())))
}

impl Visitor for Reporting<'_> {
    fn before(&mut self, step: u64, clause: ClauseId, world: &mut World) -> bool {
        self.close();
        if self.is_done || !(self.reporter.wanted)(step, clause) {
            return self.is_done;
        }
        let clauses = self.reporter.clauses;
        let (mut reads, mut changes, mut targets) = (Vec::new(), Vec::new(), Vec::new());
        for reader in clauses.readers(clause) {
            let (scopes, more) = reader.subject.map_or((vec![Scope::Present], 0), |subject| {
                let (instances, more) = self.listed_as_read(world, clause, subject);
                (instances.into_iter().map(|instance| Scope::Only(subject, instance)).collect(), more)
            });
            let values: Vec<_> = scopes.iter().map(|&scope| read(world, reader, scope)).collect();
            if reader.is_written {
                let values = values.iter().map(|(id, old)| (*id, old.clone(), old.clone())).collect();
                changes.push(Change { label: reader.label.clone(), values, more });
                targets.push((reader, scopes));
            }
            if reader.is_read {
                reads.push(Read { label: reader.label.clone(), values, more });
            }
        }
        let tests_control = matches!(clauses.test(clause), Some(Condition::Test { test: Test::Control(..), .. }));
        let report = StepReport {
            moment: Moment { frame: world.frames_run(), step },
            clause,
            outcome: if clauses.is_action(clause) { Outcome::Done } else { Outcome::False },
            stack: stack(clauses, world),
            reads,
            held: tests_control.then(|| world.input().held),
            changes,
            picked: Vec::new(),
        };
        self.open = Some((report, targets));
        false
    }

    fn after(&mut self, clause: ClauseId, world: &mut World) {
        let Some((mut report, targets)) = self.open.take_if(|(report, _)| report.clause == clause) else { return };
        if report.outcome == Outcome::False {
            report.outcome = Outcome::True;
        }
        for (change, (reader, scopes)) in report.changes.iter_mut().zip(targets) {
            change.values.iter_mut().zip(scopes).for_each(|(value, scope)| value.2 = read(world, reader, scope).1);
        }
        for subject in self.reporter.clauses.subjects(clause) {
            let (instances, more) = self.listed(world, subject);
            let ids = instances.into_iter().map(|instance| world.whole(instance, Column::ID)).collect();
            let name = world.program().subjects[subject as usize].name.clone();
            report.picked.push(Picked { subject, name, ids, more });
        }
        self.is_done |= !(self.reporter.sink)(report);
    }
}

/// What the step that `world` stands before is about to do.
pub(crate) fn report_next(clauses: &Clauses, mut world: World, step: u64, focus: Option<i32>) -> Option<StepReport> {
    let mut found = None;
    let sink = &mut |report| {
        found = Some(report);
        false
    };
    Reporter { clauses, most_instances: MOST_INSTANCES, focus, wanted: &|_, _| true, sink }.run(&mut world, Some(step));
    found
}

impl Debugger {
    /// The loops, calls and repeats around the present clause, the outermost first.
    pub fn stack(&self) -> Vec<StackEntry> {
        stack(&self.clauses, &self.world)
    }

    /// What the step at that moment does. For the present moment, that is the clause about to run.
    pub fn report(&mut self, moment: Moment) -> Option<StepReport> {
        let world = self.world_at(moment)?;
        report_next(&self.clauses, world, moment.step, None)
    }

    /// The instances that the present event has selected so far, of the objects that it has named.
    pub fn picked(&self) -> Vec<Instance> {
        let Some(present) = self.clause() else { return Vec::new() };
        let outline = self.clauses.outline();
        let events = std::iter::successors(Some(outline.clause(present).event), |&event| outline.event(event).parent);
        let clauses = events.flat_map(|event| outline.event(event).clauses()).filter(|&clause| clause <= present);
        let subjects: std::collections::BTreeSet<_> =
            clauses.flat_map(|clause| self.clauses.subjects(clause)).collect();
        subjects.into_iter().flat_map(|subject| self.world.selected(subject)).collect()
    }

    /// Reports every step of a frame in order, while `sink` gives true.
    pub fn trace(&mut self, frame: u64, most_instances: usize, sink: &mut dyn FnMut(StepReport) -> bool) {
        if let Some(mut world) = self.rerun(frame) {
            Reporter { clauses: &self.clauses, most_instances, focus: None, wanted: &|_, _| true, sink }
                .run(&mut world, None);
        }
    }
}
