//! Running, either way, until a clause is reached or a value changes.

use crate::clauses::Clauses;
use crate::gauge::Gauge;
use crate::motion::Motion;
use crate::search::Finder;
use crate::{Debugger, Job, Moment, Watch};
use fastloop_program::{ClauseId, SubjectId, Value};
use fastloop_runtime::{Ending, Input, Listener, Notice, Probe, Scope, World};
use fastloop_session::Loaded;
use fastloop_syntax::{Diagnostic, Text};
use std::collections::BTreeSet;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct Breakpoint {
    pub place: Place,
    /// Conditions joined by `and`, tested with the clause's selection, or after the change. May be empty.
    pub condition: String,
    pub enabled: bool,
    /// At a clause, it stops only for the instance with this id: when that is `self`, or else is selected.
    pub id: Option<i32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// For an event as a whole, see [`Loaded::first_step_of_run`].
    Clause(ClauseId),
    /// It stops at the action that is about to change the value.
    Change(Watch),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// An index into [`Debugger::breakpoints`].
    pub breakpoint: usize,
    pub moment: Moment,
}

impl Breakpoint {
    pub fn new(place: Place) -> Breakpoint {
        Breakpoint { place, condition: String::new(), enabled: true, id: None }
    }
}

/// The breakpoints compiled for one program.
#[derive(Default)]
pub(crate) struct Armed {
    /// In order of clause.
    at_clauses: Vec<(ClauseId, Guard)>,
    on_changes: Vec<(Gauge, Guard)>,
    /// The clauses that may hit one.
    attended: Vec<ClauseId>,
    errors: Vec<Option<Diagnostic>>,
}

struct Guard {
    breakpoint: usize,
    condition: Option<Probe>,
    only: Option<OneInstance>,
}

struct OneInstance {
    id: i32,
    own: Option<SubjectId>,
    named: BTreeSet<SubjectId>,
}

impl OneInstance {
    /// A selection of just this instance, if the clause is about to run for it.
    fn scope(&self, world: &World) -> Option<Scope> {
        if let Some(own) = self.own
            && let Some(instance) = world.find(own, self.id)
        {
            return if world.own() == Some(instance) { Some(Scope::Present) } else { None };
        }
        self.named.iter().find_map(|&subject| {
            let instance = world.find(subject, self.id)?;
            if world.is_selected(instance) { Some(Scope::Only(subject, instance)) } else { None }
        })
    }
}

impl Guard {
    fn new(loaded: &Loaded, breakpoint: usize, condition: &str, inside: Option<ClauseId>) -> Result<Guard, Diagnostic> {
        if condition.trim().is_empty() {
            return Ok(Guard { breakpoint, condition: None, only: None });
        }
        Ok(Guard { breakpoint, condition: Some(loaded.check(Text::lone(condition), inside)?.probe), only: None })
    }

    fn holds(&self, world: &mut World, scope: Scope) -> bool {
        let Some(scope) = self.only.as_ref().map_or(Some(scope), |only| only.scope(world)) else { return false };
        self.condition.as_ref().is_none_or(|probe| world.holds(probe, scope) == Ok(true))
    }
}

impl Armed {
    fn new(clauses: &Clauses, breakpoints: &[Breakpoint]) -> Armed {
        let mut armed = Armed::default();
        for (index, breakpoint) in breakpoints.iter().enumerate() {
            let error = armed.add(clauses, index, breakpoint).err();
            armed.errors.push(error);
        }
        armed.at_clauses.sort_by_key(|&(clause, _)| clause);
        armed
    }

    /// One that is switched off is compiled too, for its error.
    fn add(&mut self, clauses: &Clauses, index: usize, breakpoint: &Breakpoint) -> Result<(), Diagnostic> {
        match &breakpoint.place {
            &Place::Clause(clause) => {
                let mut guard = Guard::new(&clauses.loaded, index, &breakpoint.condition, Some(clause))?;
                guard.only = breakpoint.id.map(|id| OneInstance {
                    id,
                    own: clauses.own(clause),
                    named: clauses.subjects_so_far(clause),
                });
                if breakpoint.enabled {
                    self.attended.push(clause);
                    self.at_clauses.push((clause, guard));
                }
            }
            Place::Change(watch) => {
                let gauge = Gauge::new(&clauses.loaded, watch)?;
                let guard = Guard::new(&clauses.loaded, index, &breakpoint.condition, None)?;
                if breakpoint.enabled {
                    self.attended.extend(clauses.all().filter(|&clause| gauge.may_be_changed_by(clauses, clause)));
                    self.on_changes.push((gauge, guard));
                }
            }
        }
        Ok(())
    }

    fn is_empty(&self) -> bool {
        self.at_clauses.is_empty() && self.on_changes.is_empty()
    }

    fn at(&self, clause: ClauseId) -> impl Iterator<Item = &Guard> {
        let first = self.at_clauses.partition_point(|&(each, _)| each < clause);
        self.at_clauses[first..].iter().take_while(move |&&(each, _)| each == clause).map(|(_, guard)| guard)
    }
}

/// Hears the hits that lie after one moment and before another.
pub(crate) struct Tripwire {
    armed: Rc<Armed>,
    after: Moment,
    before: Moment,
    stops_at_first: bool,
    /// One for each breakpoint on a change.
    values: Vec<Option<Value>>,
    /// Just before the latest clause.
    moment: Moment,
    pub first: Option<Hit>,
    last: Option<Hit>,
}

impl Tripwire {
    fn trip(&mut self, guard: &Guard, moment: Moment, world: &mut World, scope: Scope) {
        if self.after < moment && moment < self.before && guard.holds(world, scope) {
            let hit = Hit { breakpoint: guard.breakpoint, moment };
            self.first.get_or_insert(hit);
            self.last = Some(hit);
        }
    }

    fn look_for_changes(&mut self, moment: Moment, world: &mut World) {
        let armed = self.armed.clone();
        for (at, (gauge, guard)) in armed.on_changes.iter().enumerate() {
            let value = gauge.read(world);
            if value != self.values[at] {
                self.values[at] = value;
                self.trip(guard, moment, world, Scope::Fresh);
            }
        }
    }
}

impl Listener for Tripwire {
    fn stops_before(&mut self, clause: ClauseId, world: &mut World) -> bool {
        self.moment = Moment::of(world);
        for guard in self.armed.clone().at(clause) {
            self.trip(guard, self.moment, world, Scope::Present);
        }
        self.stops_at_first && self.first.is_some()
    }

    fn ended(&mut self, _: ClauseId, _: Ending, world: &mut World) {
        self.look_for_changes(self.moment, world);
    }

    fn notice(&mut self, notice: Notice, world: &mut World) {
        if let Notice::Done(_) = notice {
            self.look_for_changes(Moment::of(world), world);
        }
    }
}

impl Finder for Tripwire {
    fn begin(&mut self, world: &mut World) {
        self.values = self.armed.on_changes.iter().map(|(gauge, _)| gauge.read(world)).collect();
    }

    fn end_stretch(&mut self) -> bool {
        self.last.is_some()
    }
}

impl Debugger {
    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    pub fn set_breakpoints(&mut self, breakpoints: Vec<Breakpoint>) {
        self.armed = Armed::new(&self.history.clauses, &breakpoints).into();
        self.breakpoints = breakpoints;
    }

    /// Adds a breakpoint there, or removes the one that is there.
    pub fn toggle_breakpoint(&mut self, place: Place) {
        let mut others: Vec<_> = self.breakpoints.iter().filter(|each| each.place != place).cloned().collect();
        if others.len() == self.breakpoints.len() {
            others.push(Breakpoint::new(place));
        }
        self.set_breakpoints(others);
    }

    /// Why that breakpoint cannot stop: its condition or its value does not compile.
    pub fn breakpoint_error(&self, index: usize) -> Option<&Diagnostic> {
        self.armed.errors.get(index)?.as_ref()
    }

    /// The end of the frame under way, or else of the next, or a breakpoint before that. It follows the timeline,
    /// after any motion under way, and uses `latched` only past its end.
    pub fn head_through_frame(&mut self, latched: Input) {
        self.finish_work();
        let now = self.moment();
        let Some(frame) = self.frame_ahead(latched) else { return };
        if self.armed.is_empty() {
            return self.head_for(Moment::after(frame));
        }
        let (watch, mut tripwire) = self.tripwire(now, Moment::after(u64::MAX));
        tripwire.stops_at_first = true;
        tripwire.begin(&mut self.world);
        self.history.begin_frame(&mut self.world);
        self.set_motion(Motion::Play(watch, tripwire.into()));
    }

    /// [`Debugger::head_through_frame`] in one go.
    pub fn follow_frame(&mut self, latched: Input) -> Option<Hit> {
        self.head_through_frame(latched);
        self.finish_work();
        self.hit
    }

    /// The same with that input, which starts a new future if the present is in the past.
    pub fn play_frame(&mut self, input: Input) -> Option<Hit> {
        self.forget_future();
        self.follow_frame(input)
    }

    /// The last hit before the present moment, or the start if there is none.
    pub fn head_for_last_hit(&mut self) {
        let start = Moment::after(self.first_frame());
        if self.armed.is_empty() {
            return self.head_for(start);
        }
        let now = self.goal().unwrap_or(self.moment());
        let (mut watch, mut tripwire) = self.tripwire(start, now);
        let history = self.history.clone();
        self.set_motion(Motion::Seek(Job::new(async move {
            history.search_back(now, &mut watch, &mut tripwire).await;
            (tripwire.last.map_or(start, |hit| hit.moment), tripwire.last)
        })));
    }

    /// [`Debugger::head_for_last_hit`] in one go.
    pub fn run_back(&mut self) -> Option<Hit> {
        self.head_for_last_hit();
        self.finish_work();
        self.hit
    }

    fn tripwire(&self, after: Moment, before: Moment) -> (fastloop_runtime::Watch, Tripwire) {
        let mut watch = fastloop_runtime::Watch::new(self.world.program());
        for &clause in &self.armed.attended {
            watch.attend_to(clause, true);
        }
        let armed = self.armed.clone();
        let values = Vec::new();
        (
            watch,
            Tripwire { armed, after, before, stops_at_first: false, values, moment: after, first: None, last: None },
        )
    }
}
