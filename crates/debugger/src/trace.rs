//! Everything that happens in one frame, in order.

use crate::clauses::Clauses;
use crate::gauge::Gauge;
use crate::job::{finish, slice_until};
use crate::reporter::{Draft, MOST_INSTANCES};
use crate::{Change, Debugger, Moment, StepReport, Watch};
use fastloop_compiler::meaning::Action;
use fastloop_compiler::{EventId, Storage};
use fastloop_program::{ClauseId, Column, ObjectId, Program, SubjectId, Value};
use fastloop_runtime::{Ending, Instance, Listener, Notice, OwnChange, Phase, Progress, World};
use fastloop_syntax::{Diagnostic, quote, spell_name};
use std::collections::BTreeMap;

/// What to keep of a frame. An entry must fit all that is given.
#[derive(Clone, Debug, Default)]
pub struct TraceFilter {
    /// Only the steps of these events, unless there are none.
    pub events: Vec<EventId>,
    /// Only what changes this expression, reads or sets a value that it names, or makes an instance that has one.
    pub value: Option<String>,
    /// Only what the instance with this id has a part in.
    pub id: Option<i32>,
    /// Lists every instance, and not just the first few of each object.
    pub lists_all: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TraceEntry {
    Step(StepReport),
    Own(OwnChanges),
}

/// What the machine did by itself to one object's instances.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnChanges {
    /// Animations, timers, launches or attachments.
    pub phase: Phase,
    pub object: ObjectId,
    /// How many of the frame's steps came before.
    pub steps_before: u64,
    pub changes: Vec<Change>,
}

impl OwnChanges {
    /// What did it: `its timer`.
    pub fn words(&self) -> &'static str {
        match self.phase {
            Phase::Animations => "its animation",
            Phase::Timers => "its timer",
            Phase::Launches => "its launch speed",
            Phase::Attachments => "following its owner",
            Phase::LostOwners => "going with its owner",
            Phase::Begin | Phase::Events | Phase::ClearUp | Phase::NewGame | Phase::LevelChange => {
                unreachable!("these change no value")
            }
        }
    }
}

struct Tracer<'a> {
    clauses: &'a Clauses,
    id: Option<i32>,
    gauge: Option<Gauge>,
    label: &'a str,
    most_instances: usize,
    /// The present step, after any own conditions whose bodies it is in.
    open: Vec<OpenStep<'a>>,
    own: Option<OwnChanges>,
    steps: u64,
    sink: &'a mut dyn FnMut(TraceEntry) -> bool,
    is_done: bool,
}

struct OpenStep<'a> {
    draft: Draft<'a>,
    clause: ClauseId,
    /// What the gauge read before it.
    before: Option<Value>,
    /// With no id asked for, the gauge reads only the first instance. So this has the value of each that an action
    /// was carried out on, from before that.
    acted_on: BTreeMap<Instance, Value>,
    /// Whether any turn was of an instance that the gauge could read. `None` until there has been a turn.
    has_met_subject: Option<bool>,
    /// The steps of its body, which are told after it.
    inside: Vec<TraceEntry>,
}

fn names_a_source(gauge: &Gauge, clauses: &Clauses, clause: ClauseId) -> bool {
    let mut storages = clauses.readers(clause).iter().filter_map(|reader| reader.storage);
    storages.any(|storage| gauge.names(storage, clauses.loaded.program()))
}

/// Whether the clause makes an instance that has the value, or has the value put back as the game begins again.
fn starts_a_source(gauge: &Gauge, clauses: &Clauses, clause: ClauseId) -> bool {
    let program = clauses.loaded.program();
    if let Some(&Action::Create { object, .. }) = clauses.outline().clause(clause).action() {
        return gauge.may_read(object, program);
    }
    let mut put_back = program.globals.iter().filter(|global| global.starts_again());
    clauses.restarts_game(clause) && put_back.any(|global| gauge.names(Storage::Register(global.register), program))
}

fn own_label(program: &Program, object: ObjectId, column: Column) -> String {
    let object = &program.objects[object];
    let name = match object.values.iter().find(|(_, own)| *own == column) {
        Some((name, _)) => spell_name(name),
        None if column == Column::X => "X position".into(),
        None if column == Column::Y => "Y position".into(),
        None if column == Column::DESTROYED => "destroyed".into(),
        None => "animation frame".into(),
    };
    format!("{name}({})", quote(&object.name))
}

impl Tracer<'_> {
    fn give(&mut self, entry: TraceEntry) {
        match self.open.last_mut() {
            Some(outer) => outer.inside.push(entry),
            None => self.is_done = self.is_done || !(self.sink)(entry),
        }
    }

    fn give_own_changes(&mut self) {
        if let Some(own) = self.own.take() {
            self.give(TraceEntry::Own(own));
        }
    }

    fn add_turn(&mut self, world: &mut World) {
        let step = self.open.last_mut().expect("a turn is some clause's");
        step.draft.add_turn(world);
        let Some(gauge) = &self.gauge else { return };
        let mut bound = self.clauses.bound_subjects(step.clause).filter_map(|subject| world.bound(subject));
        *step.has_met_subject.get_or_insert(false) |= bound.any(|it| gauge.may_read(it.object, world.program()));
        if let (Some((_, column)), None) = (gauge.column(), gauge.id)
            && let Some(&Action::Do { subject: Some(subject), .. }) =
                self.clauses.outline().clause(step.clause).action()
            && let Some(instance) = world.bound(subject).filter(|it| gauge.may_read(it.object, world.program()))
        {
            step.acted_on.entry(instance).or_insert_with(|| world.table(instance.object).value(column, instance.row));
        }
    }

    /// What an action did to the gauge's value in the instances that it was carried out on, if anything.
    fn change_among(&self, acted_on: BTreeMap<Instance, Value>, world: &World) -> Option<Change> {
        let (_, column) = self.gauge.as_ref()?.column()?;
        let mut values = Vec::new();
        for (instance, old) in acted_on {
            let new = world.table(instance.object).value(column, instance.row);
            if new != old {
                values.push((Some(world.id(instance)), Some(old), new));
            }
        }
        let more = values.len().saturating_sub(self.most_instances);
        values.truncate(self.most_instances);
        (!values.is_empty()).then(|| Change { label: self.label.to_owned(), values, more })
    }

    fn wants(&self, change: &OwnChange, world: &World) -> bool {
        let program = world.program();
        let object = change.instance.object;
        let concerns = |gauge: &Gauge| {
            let is_among = |&subject: &SubjectId| program.subjects[subject].members.contains(&object);
            gauge.names(Storage::Column(object.into(), change.column), program)
                || gauge.has_other_sources && gauge.subjects().iter().any(is_among)
                || change.column == Column::DESTROYED && gauge.counted.iter().any(is_among)
        };
        self.id.is_none_or(|id| id == world.id(change.instance)) && self.gauge.as_ref().is_none_or(concerns)
    }

    fn add_own_change(&mut self, change: OwnChange, world: &World) {
        let OwnChange { phase, instance, column, old, new } = change;
        if self.own.as_ref().is_some_and(|own| own.object != instance.object) {
            self.give_own_changes();
        }
        let fresh = OwnChanges { phase, object: instance.object, steps_before: self.steps, changes: Vec::new() };
        let changes = &mut self.own.get_or_insert(fresh).changes;
        let label = own_label(world.program(), instance.object, column);
        let at = changes.iter().position(|change| change.label == label).unwrap_or_else(|| {
            changes.push(Change { label, values: Vec::new(), more: 0 });
            changes.len() - 1
        });
        if changes[at].values.len() < self.most_instances {
            changes[at].values.push((Some(world.id(instance)), Some(old), new));
        } else {
            changes[at].more += 1;
        }
    }

    /// Gives whether the step changed what the gauge reads. A change that the report does not show is added to it.
    fn relate(&self, gauge: &Gauge, old: Option<Value>, report: &mut StepReport, world: &mut World) -> bool {
        let new = if gauge.may_be_changed_by(self.clauses, report.clause) { gauge.read(world) } else { old.clone() };
        let has_changed = old != new;
        // Then another instance has become the first, and no value has changed.
        let is_of_another = gauge.is_plain
            && matches!(
                self.clauses.outline().clause(report.clause).action(),
                Some(Action::Create { .. } | Action::Destroy { .. })
            );
        if has_changed
            && !is_of_another
            && gauge.target_in(self.clauses, report.clause).is_none()
            && let (Some(old), Some(new)) = (old, new)
        {
            report.changes.push(Change {
                label: self.label.to_owned(),
                values: vec![(gauge.id, Some(old), new)],
                more: 0,
            });
        }
        has_changed
    }
}

impl Listener for Tracer<'_> {
    fn stops_before(&mut self, clause: ClauseId, world: &mut World) -> bool {
        if !self.is_done {
            let before = self.gauge.as_ref().and_then(|gauge| gauge.read(world));
            let draft = Draft::new(self.clauses, clause, world, self.most_instances, self.id);
            self.open.push(OpenStep {
                draft,
                clause,
                before,
                acted_on: BTreeMap::new(),
                has_met_subject: None,
                inside: Vec::new(),
            });
        }
        self.is_done
    }

    fn ended(&mut self, _: ClauseId, ending: Ending, world: &mut World) {
        let OpenStep { draft, before, acted_on, has_met_subject, inside, .. } =
            self.open.pop().expect("a clause is announced before it ends");
        let (mut report, has_met_instance) = draft.finish(ending, world);
        let is_related = self.gauge.as_ref().is_none_or(|gauge| {
            if let Some(change) = self.change_among(acted_on, world) {
                report.changes.push(change);
                return true;
            }
            // A family's value is one value in all its members, but the gauge may ask about only one of those.
            let is_about_others = gauge.is_plain && !gauge.subjects().is_empty() && has_met_subject == Some(false);
            self.relate(gauge, before, &mut report, world)
                || starts_a_source(gauge, self.clauses, report.clause)
                || !is_about_others && names_a_source(gauge, self.clauses, report.clause)
        });
        if is_related && (self.id.is_none() || has_met_instance) {
            self.give(TraceEntry::Step(report));
        }
        for entry in inside {
            self.give(entry);
        }
    }

    fn notice(&mut self, notice: Notice, world: &mut World) {
        match notice {
            Notice::Turn => self.add_turn(world),
            Notice::OwnChange(change) if self.wants(&change, world) => self.add_own_change(change, world),
            Notice::OwnChange(_) => {}
            Notice::Done(Phase::Events) => self.steps = world.steps_begun(),
            Notice::Done(_) => self.give_own_changes(),
        }
    }
}

impl Debugger {
    /// Tells `sink` of each entry while it gives true. An error points into the filter's value.
    pub fn trace(
        &self,
        frame: u64,
        filter: &TraceFilter,
        sink: &mut dyn FnMut(TraceEntry) -> bool,
    ) -> Result<(), Diagnostic> {
        let clauses = &*self.history.clauses;
        let label = filter.value.as_deref().unwrap_or_default().trim();
        let gauge = match &filter.value {
            Some(expression) => {
                Some(Gauge::new(self.loaded(), &Watch { expression: expression.clone(), id: filter.id })?)
            }
            None => None,
        };
        let Some(mut world) = finish(self.history.world_before(frame)) else { return Ok(()) };

        let mut watch = fastloop_runtime::Watch::new(world.program());
        for clause in clauses.all() {
            let is_of_event =
                filter.events.is_empty() || filter.events.contains(&clauses.outline().clause(clause).event);
            let may_relate = |gauge: &Gauge| {
                gauge.may_be_changed_by(clauses, clause)
                    || names_a_source(gauge, clauses, clause)
                    || starts_a_source(gauge, clauses, clause)
            };
            let may_have_instance =
                filter.id.is_none() || !clauses.subjects(clause).is_empty() || clauses.own(clause).is_some();
            watch.attend_to(clause, is_of_event && may_have_instance && gauge.as_ref().is_none_or(may_relate));
        }
        if filter.events.is_empty() {
            watch.attend_to_own_changes();
        }

        let most_instances = if filter.lists_all { usize::MAX } else { MOST_INSTANCES };
        let mut tracer = Tracer {
            clauses,
            id: filter.id,
            gauge,
            label,
            most_instances,
            open: Vec::new(),
            own: None,
            steps: 0,
            sink,
            is_done: false,
        };
        self.history.begin_frame(&mut world);
        while world.resume_watched(slice_until(Moment::END), &mut watch, &mut tracer) == Ok(Progress::GaveWay)
            && !tracer.is_done
        {}
        Ok(())
    }
}
