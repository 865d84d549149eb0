//! Running, either way, until a clause is reached or a value changes.

use crate::clauses::Clauses;
use crate::history::History;
use crate::search::Finder;
use crate::walk::{Visitor, walk};
use crate::watch::Gauge;
use crate::{Debugger, Moment, Search, Watch};
use fastloop_program::{ClauseId, Value};
use fastloop_runtime::{Input, Probe, Scope, World};
use fastloop_session::Loaded;
use fastloop_syntax::{Diagnostic, Text};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Breakpoint {
    pub place: Place,
    /// Conditions joined by `and`, tested with the clause's selection, or after the change. May be empty.
    pub condition: String,
    pub enabled: bool,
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
        Breakpoint { place, condition: String::new(), enabled: true }
    }
}

/// The breakpoints compiled for one program.
#[derive(Default)]
pub(crate) struct Armed {
    /// In order of clause.
    at_clauses: Vec<(ClauseId, Guard)>,
    on_changes: Vec<(Gauge, Guard)>,
    errors: Vec<Option<Diagnostic>>,
}

struct Guard {
    breakpoint: usize,
    condition: Option<Probe>,
}

impl Guard {
    fn holds(&self, world: &mut World, scope: Scope) -> bool {
        self.condition.as_ref().is_none_or(|probe| world.holds(probe, scope) == Ok(true))
    }
}

impl Armed {
    fn add(&mut self, loaded: &Loaded, index: usize, breakpoint: &Breakpoint) -> Result<(), Diagnostic> {
        let guard = |inside| {
            let text = Some(Text::lone(&breakpoint.condition)).filter(|text| !text.trim().str.is_empty());
            let check = text.map(|text| loaded.check(text, inside)).transpose();
            check.map(|check| Guard { breakpoint: index, condition: check.map(|check| check.probe) })
        };
        match &breakpoint.place {
            &Place::Clause(clause) => {
                self.at_clauses.extend(Some((clause, guard(Some(clause))?)).filter(|_| breakpoint.enabled))
            }
            Place::Change(watch) => {
                self.on_changes.extend(Some((Gauge::new(loaded, watch)?, guard(None)?)).filter(|_| breakpoint.enabled))
            }
        }
        Ok(())
    }
}

/// Finds the hits of one frame in order, while `on_hit` gives true.
struct Tripwire<'a> {
    armed: &'a Armed,
    clauses: &'a Clauses,
    values: Vec<Option<Value>>,
    step: u64,
    on_hit: &'a mut dyn FnMut(Hit) -> bool,
    is_done: bool,
}

impl<'a> Tripwire<'a> {
    fn new(armed: &'a Armed, clauses: &'a Clauses, world: &mut World, on_hit: &'a mut dyn FnMut(Hit) -> bool) -> Self {
        let values = armed.on_changes.iter().map(|(gauge, _)| gauge.read(world)).collect();
        Tripwire { armed, clauses, values, step: 0, on_hit, is_done: false }
    }

    fn trip(&mut self, guard: &Guard, world: &mut World, scope: Scope) {
        if !self.is_done && guard.holds(world, scope) {
            let moment = Moment { frame: world.frames_run(), step: self.step };
            self.is_done = !(self.on_hit)(Hit { breakpoint: guard.breakpoint, moment });
        }
    }

    fn look_for_changes(&mut self, world: &mut World) {
        for (at, (gauge, guard)) in self.armed.on_changes.iter().enumerate() {
            let value = gauge.read(world);
            if value != self.values[at] {
                self.values[at] = value;
                self.trip(guard, world, Scope::Fresh);
            }
        }
    }

    fn run(mut self, world: &mut World, next: u64) -> Option<u64> {
        self.step = next.saturating_sub(1);
        let stopped = walk(world, next, &mut self);
        if stopped.is_none() {
            self.step = Moment::END;
            self.look_for_changes(world);
        }
        stopped
    }
}

impl Visitor for Tripwire<'_> {
    fn before(&mut self, step: u64, clause: ClauseId, world: &mut World) -> bool {
        self.step = step;
        let all = &self.armed.at_clauses;
        for (_, guard) in all[all.partition_point(|each| each.0 < clause)..].iter().take_while(|each| each.0 == clause)
        {
            self.trip(guard, world, Scope::Present);
        }
        self.is_done
    }

    fn after(&mut self, clause: ClauseId, world: &mut World) {
        if self.clauses.is_action(clause) {
            self.look_for_changes(world);
        }
    }
}

struct LastHit(Arc<Armed>, Arc<Clauses>);

impl Finder<Hit> for LastHit {
    fn scan_frame(&mut self, history: &History, world: &mut World, limit: Moment) -> Option<Hit> {
        let mut last = None;
        let mut on_hit = |hit: Hit| {
            last = Some(hit).filter(|hit| hit.moment < limit).or(last);
            true
        };
        let tripwire = Tripwire::new(&self.0, &self.1, world, &mut on_hit);
        history.begin_frame(world);
        tripwire.run(world, 0);
        history.apply_settings(world);
        last
    }
}

impl Debugger {
    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    pub fn set_breakpoints(&mut self, breakpoints: Vec<Breakpoint>) {
        let mut armed = Armed::default();
        for (index, breakpoint) in breakpoints.iter().enumerate() {
            let error = armed.add(self.loaded(), index, breakpoint).err();
            armed.errors.push(error);
        }
        armed.at_clauses.sort_by_key(|each| each.0);
        (self.breakpoints, self.armed) = (breakpoints, armed.into());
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

    /// Plays a frame with that input, which starts a new future if the present is in the past. A frame
    /// under way is finished instead. It stops early at a breakpoint.
    pub fn play_frame(&mut self, input: Input) -> Option<Hit> {
        self.forget_future();
        self.follow_frame(input)
    }

    /// The same with the timeline's own input. `latched` is used only past its end.
    pub fn follow_frame(&mut self, latched: Input) -> Option<Hit> {
        self.finish_work();
        let (from, armed, clauses) = (self.moment(), self.armed.clone(), self.clauses.clone());
        if armed.at_clauses.is_empty() && armed.on_changes.is_empty() && !from.is_mid_frame() {
            if self.world.fault().is_none() {
                if !self.is_in_the_past() {
                    self.history.timeline.push(latched);
                }
                self.history.advance(&mut self.world);
                self.history.remember(&self.world);
            }
            return None;
        }
        let mut first = None;
        let mut on_hit = |hit: Hit| {
            first = Some(hit).filter(|hit| hit.moment > from);
            first.is_none()
        };
        let tripwire = Tripwire::new(&armed, &clauses, &mut self.world, &mut on_hit);
        let next = self.enter_frame(latched)?;
        let stopped = tripwire.run(&mut self.world, next);
        self.arrive(stopped);
        first.inspect(|hit| self.go_to(hit.moment))
    }

    /// Looks for the last hit before the present moment. Then [`Debugger::go_to`] it.
    pub fn search_back(&mut self) -> Search<Hit> {
        self.finish_work();
        let has_any = !(self.armed.at_clauses.is_empty() && self.armed.on_changes.is_empty());
        let limit = if has_any { self.moment() } else { Moment::START };
        Search::new(self, limit, LastHit(self.armed.clone(), self.clauses.clone()))
    }

    /// Goes back to the last hit, or to the start if there is none.
    pub fn run_back(&mut self) -> Option<Hit> {
        let hit = self.search_back().finish(self);
        self.go_to(hit.map_or(Moment::START, |hit| hit.moment));
        hit
    }
}
