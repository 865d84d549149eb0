//! Making the report of a step from what the machine says as it runs it.

use crate::clauses::{Clauses, Reader};
use crate::job::{give_way, slice_until};
use crate::report::stack;
use crate::{Change, Debugger, History, Identity, Moment, Outcome, Picked, Read, StepReport};
use fastloop_program::{ClauseId, SubjectId, Value};
use fastloop_runtime::{Ending, Hindrances, Instance, Listener, Notice, Progress, Scope, Watch, World};
use rustc_hash::FxHashMap;

/// How many instances of an object a report lists, unless it is asked for more.
pub(crate) const MOST_INSTANCES: usize = 8;
/// The first report of a clause compiles a probe for each of its values.
const REPORTS_PER_SLICE: usize = 32;
const STEPS_PER_SLICE: u64 = 4096;

/// The report of a step that is running.
pub(crate) struct Draft<'a> {
    clauses: &'a Clauses,
    most_instances: usize,
    /// The id of an instance whose turns are listed in place of all others, and whether it has had a part in the step.
    focus: Option<i32>,
    has_met_focus: bool,
    /// It was all that some subject of the step had selected.
    is_focus_alone: bool,
    has_had_turn: bool,
    report: StepReport,
    gathered: Vec<Gathered<'a>>,
}

/// What one of the clause's values has been seen to hold.
struct Gathered<'a> {
    reader: &'a Reader,
    values: Vec<(Scope, Value)>,
    /// Each instance that it was read from, with its last place in `values` if it is listed.
    seen: FxHashMap<Instance, Option<usize>>,
    more: usize,
    /// Its subject had no living instance selected when the step began.
    had_none: bool,
    was_unbound: bool,
}

fn evaluate(world: &mut World, reader: &Reader, scope: Scope) -> Value {
    world.evaluate(&reader.probe, scope).unwrap_or_else(|limit| Value::Text(limit.to_string()))
}

impl Gathered<'_> {
    /// An instance is listed once, and again only if an earlier turn has changed its value.
    fn read(&mut self, world: &mut World, subject: SubjectId, instance: Instance, can_change: bool, most: usize) {
        let scope = Scope::Only(subject, instance);
        let earlier = match self.seen.get(&instance) {
            Some(&Some(at)) if can_change && self.values.len() < most => Some(at),
            Some(_) => return,
            None if self.values.len() < most => None,
            None => {
                self.seen.insert(instance, None);
                self.more += 1;
                return;
            }
        };
        let value = evaluate(world, self.reader, scope);
        if earlier.is_none_or(|at| self.values[at].1 != value) {
            self.seen.insert(instance, Some(self.values.len()));
            self.values.push((scope, value));
        }
    }

    fn subject_of_turns(&self) -> Option<SubjectId> {
        if self.reader.is_of_turns { self.reader.subject } else { None }
    }
}

fn id_in(world: &World, scope: Scope) -> Option<i32> {
    if let Scope::Only(_, instance) = scope { Some(world.id(instance)) } else { None }
}

impl<'a> Draft<'a> {
    /// The world stands before `clause`.
    pub fn new(
        clauses: &'a Clauses,
        clause: ClauseId,
        world: &mut World,
        most_instances: usize,
        focus: Option<i32>,
    ) -> Self {
        let control = clauses.control_tested(clause);
        let report = StepReport {
            moment: Moment::of(world),
            clause,
            outcome: Outcome::Done,
            stack: stack(clauses, world),
            own: clauses.own(clause).and(world.own()).map(|own| Identity::of(world, own)),
            reads: Vec::new(),
            held: control.map(|_| world.input().held),
            ignored: control.filter(|&control| world.unheeded_controls().contains(control)),
            hindrances: Hindrances::default(),
            changes: Vec::new(),
            picked: Vec::new(),
        };
        let mut draft = Draft {
            clauses,
            most_instances,
            focus,
            has_met_focus: focus.is_some() && report.own.as_ref().map(|own| own.id) == focus,
            is_focus_alone: false,
            has_had_turn: false,
            report,
            gathered: Vec::new(),
        };
        for reader in clauses.readers(clause) {
            let gathered = draft.begin_gathering(reader, world);
            draft.gathered.push(gathered);
        }
        // Those of earlier steps.
        world.take_hindrances();
        draft
    }

    fn begin_gathering(&mut self, reader: &'a Reader, world: &mut World) -> Gathered<'a> {
        let mut gathered = Gathered {
            reader,
            values: Vec::new(),
            seen: FxHashMap::default(),
            more: 0,
            had_none: false,
            was_unbound: false,
        };
        let Some(subject) = reader.subject else {
            gathered.values.push((Scope::Present, evaluate(world, reader, Scope::Present)));
            return gathered;
        };
        let mut selected = world.selected(subject);
        selected.retain(|&instance| world.is_living(instance));
        gathered.had_none = selected.is_empty();
        self.is_focus_alone |= matches!(selected[..], [only] if Some(world.id(only)) == self.focus);
        if reader.is_of_selection {
            self.narrow_to_focus(world, &mut selected);
            for instance in selected {
                gathered.read(world, subject, instance, false, self.most_instances);
            }
        }
        gathered
    }

    fn narrow_to_focus(&mut self, world: &World, instances: &mut Vec<Instance>) {
        if let Some(&focus) = instances.iter().find(|&&instance| Some(world.id(instance)) == self.focus) {
            *instances = vec![focus];
            self.has_met_focus = true;
        }
    }

    pub fn add_turn(&mut self, world: &mut World) {
        if self.focus.is_some() && !self.admits_turn(world) {
            return;
        }
        self.has_had_turn = true;
        let can_change = self.clauses.is_action(self.report.clause);
        for gathered in &mut self.gathered {
            let Some(subject) = gathered.subject_of_turns() else { continue };
            match world.bound(subject) {
                Some(instance) => gathered.read(world, subject, instance, can_change, self.most_instances),
                None => gathered.was_unbound = true,
            }
        }
    }

    /// Other turns are listed only in case the instance in focus has none.
    fn admits_turn(&mut self, world: &World) -> bool {
        if self.report.own.as_ref().is_some_and(|own| Some(own.id) == self.focus) {
            return true;
        }
        let mut bound = self.clauses.bound_subjects(self.report.clause).filter_map(|subject| world.bound(subject));
        if !bound.any(|instance| Some(world.id(instance)) == self.focus) {
            return !self.has_met_focus;
        }
        if !std::mem::replace(&mut self.has_met_focus, true) {
            for gathered in self.gathered.iter_mut().filter(|gathered| gathered.subject_of_turns().is_some()) {
                gathered.values.clear();
                gathered.seen.clear();
                gathered.more = 0;
            }
        }
        true
    }

    /// Also gives whether the instance in focus had a part in the step.
    pub fn finish(mut self, ending: Ending, world: &mut World) -> (StepReport, bool) {
        self.report.outcome = match ending {
            Ending::Completed | Ending::Entered if self.clauses.is_action(self.report.clause) => Outcome::Done,
            Ending::Completed | Ending::Entered => Outcome::True,
            Ending::Failed => Outcome::False,
            Ending::Interrupted => Outcome::Interrupted,
        };
        // In a body, they are told by the step that met them.
        if !self.clauses.has_body_to_test(self.report.clause) {
            self.report.hindrances = world.take_hindrances();
        }
        // The distance is the least of all. It, or the touch, may be that of an instance which is left out.
        if self.focus.is_some() && self.report.own.as_ref().map(|own| own.id) != self.focus {
            self.report.hindrances.out_of_range = None;
            self.report.hindrances.was_touching &= self.is_focus_alone;
        }
        self.report.hindrances.was_touching &= self.report.outcome == Outcome::False;
        for gathered in std::mem::take(&mut self.gathered) {
            self.add_values(gathered, world);
        }
        if ending == Ending::Completed {
            self.add_picked(world);
        }
        (self.report, self.has_met_focus)
    }

    fn add_values(&mut self, gathered: Gathered<'_>, world: &mut World) {
        let Gathered { reader, values, more, had_none, was_unbound, .. } = gathered;
        if reader.is_written {
            let mut changed = Vec::new();
            for (scope, old) in &values {
                let old = if reader.is_new { None } else { Some(old.clone()) };
                changed.push((id_in(world, *scope), old, evaluate(world, reader, *scope)));
            }
            self.report.changes.push(Change { label: reader.label.clone(), values: changed, more });
        }
        // With no turn, the values of a subject that did have instances were never read.
        if reader.is_read && (!values.is_empty() || had_none || self.has_had_turn) {
            let unbound = reader.subject.filter(|_| was_unbound && values.is_empty());
            self.report.reads.push(Read {
                label: reader.label.clone(),
                watch: reader.watch.clone(),
                values: values.into_iter().map(|(scope, value)| (id_in(world, scope), value)).collect(),
                more,
                stood_in_for: unbound.map(|subject| world.program().subjects[subject].name.clone()),
            });
        }
    }

    fn add_picked(&mut self, world: &World) {
        for subject in self.clauses.subjects(self.report.clause) {
            if world.program().subjects[subject].is_self {
                continue;
            }
            let mut selected = world.selected(subject);
            self.narrow_to_focus(world, &mut selected);
            self.report.picked.push(Picked {
                subject,
                name: world.program().subjects[subject].name.clone(),
                ids: selected.iter().take(self.most_instances).map(|&instance| world.id(instance)).collect(),
                more: selected.len().saturating_sub(self.most_instances),
            });
        }
    }
}

/// Hears one step.
struct OneStep<'a> {
    clauses: &'a Clauses,
    focus: Option<i32>,
    draft: Option<Draft<'a>>,
    /// How often its clause has begun again, within its own body, and not yet ended.
    inner_uses: usize,
    report: Option<StepReport>,
}

impl Listener for OneStep<'_> {
    fn stops_before(&mut self, clause: ClauseId, world: &mut World) -> bool {
        if self.draft.is_some() {
            self.inner_uses += 1;
        } else {
            self.draft = Some(Draft::new(self.clauses, clause, world, MOST_INSTANCES, self.focus));
        }
        false
    }

    fn ended(&mut self, _: ClauseId, ending: Ending, world: &mut World) {
        if self.inner_uses > 0 {
            self.inner_uses -= 1;
        } else {
            self.report = self.draft.take().map(|draft| draft.finish(ending, world).0);
        }
    }

    fn notice(&mut self, notice: Notice, world: &mut World) {
        if let (Notice::Turn, Some(draft), 0) = (notice, &mut self.draft, self.inner_uses) {
            draft.add_turn(world);
        }
    }
}

impl History {
    /// Runs the clause that the world stands before, with the body of a sheet's own condition, and no further step.
    pub(crate) async fn run_through(&self, world: &mut World, watch: &mut Watch, focus: Option<i32>) -> StepReport {
        let clause = world.next_clause().expect("the world stands before a clause");
        let mut listener = OneStep { clauses: &self.clauses, focus, draft: None, inner_uses: 0, report: None };
        watch.attend_to(clause, true);
        let mut until = world.steps_begun() + 1;
        loop {
            let progress = world.resume_watched(slice_until(until), watch, &mut listener);
            if let Some(report) = listener.report {
                watch.attend_to(clause, false);
                return report;
            }
            assert!(
                matches!(progress, Ok(Progress::GaveWay | Progress::Stopped)),
                "the machine tells how each clause that is attended to ends"
            );
            if progress == Ok(Progress::Stopped) {
                until += 1;
            }
            if progress == Ok(Progress::GaveWay) || until.is_multiple_of(STEPS_PER_SLICE) {
                give_way().await;
            }
        }
    }

    /// What the step at that moment does. `None` if there is no such step.
    pub async fn report(&self, moment: Moment) -> Option<StepReport> {
        self.report_for(moment, None).await
    }

    pub(crate) async fn report_for(&self, moment: Moment, focus: Option<i32>) -> Option<StepReport> {
        if !moment.is_mid_frame() || !self.has_frame(moment.frame) {
            return None;
        }
        self.reports(moment.frame, &[moment.step], focus).await.pop()
    }

    /// Of those steps of a frame, which are in rising order.
    pub(crate) async fn reports(&self, frame: u64, steps: &[u64], focus: Option<i32>) -> Vec<StepReport> {
        debug_assert!(steps.is_sorted_by(|a, b| a < b));
        let mut reports = Vec::with_capacity(steps.len());
        let Some(&first) = steps.first() else { return reports };
        let mut world = self.nearest(Moment { frame, step: first });
        let mut watch = Watch::new(self.loaded().program());
        for &step in steps {
            self.bring(&mut world, Moment { frame, step }).await;
            let Some(clause) = world.next_clause() else { break };
            // The next step that is wanted may be in a body.
            let report = if self.clauses.has_body_to_test(clause) {
                self.run_through(&mut world.clone(), &mut watch, focus).await
            } else {
                self.run_through(&mut world, &mut watch, focus).await
            };
            reports.push(report);
            if reports.len() % REPORTS_PER_SLICE == 0 {
                give_way().await;
            }
        }
        reports
    }
}

impl Debugger {
    /// [`History::report`] in one go. For the present moment, that is of the clause about to run.
    pub fn report(&self, moment: Moment) -> Option<StepReport> {
        crate::job::finish(self.history.report(moment))
    }
}
