//! What last changed a value.

use crate::clauses::Clauses;
use crate::history::History;
use crate::report::report_next;
use crate::search::Finder;
use crate::walk::{Visitor, walk};
use crate::watch::Gauge;
use crate::{Debugger, Moment, Search, StepReport, Watch};
use fastloop_program::{ClauseId, Column, Value};
use fastloop_runtime::World;
use fastloop_syntax::Diagnostic;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    /// For an action, just before it. Go there, and ask about what it read, to follow a value back.
    pub moment: Moment,
    pub cause: Cause,
    /// `None` if the instance did not exist.
    pub old: Option<Value>,
    pub new: Option<Value>,
    /// For an action: its stack, and what it read.
    pub report: Option<StepReport>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Action(ClauseId),
    /// The inspector, or a replay: the `set` line.
    Setting(String),
    /// The level began, with its instances as they are placed.
    LevelStart,
    /// No action: the frame count, the pointer, or an instance going at the end of a frame.
    Time,
    /// It is as it was at the start of the run.
    Start,
}

struct LastWrite {
    gauge: Gauge,
    clauses: Arc<Clauses>,
    value: Option<Value>,
    moment: Moment,
    limit: Moment,
    found: Option<Write>,
}

impl LastWrite {
    fn look(&mut self, world: &mut World, cause: Cause) {
        let new = self.gauge.read(world);
        // A new level's instance is another one, even with the same id and value.
        let is_new_instance = cause == Cause::LevelStart && self.gauge.id.is_some();
        if new != self.value || is_new_instance {
            let old = std::mem::replace(&mut self.value, new.clone()).filter(|_| !is_new_instance);
            self.found = Some(Write { moment: self.moment, cause, old, new, report: None });
        }
    }

    fn apply_settings(&mut self, history: &History, world: &mut World) {
        for setting in history.timeline.settings_after(world.frames_run()) {
            _ = setting.apply(world);
            self.look(world, Cause::Setting(setting.to_string()));
        }
    }
}

impl Visitor for LastWrite {
    fn before(&mut self, step: u64, _: ClauseId, _: &mut World) -> bool {
        self.moment.step = step;
        self.moment >= self.limit
    }

    fn after(&mut self, clause: ClauseId, world: &mut World) {
        if self.clauses.is_action(clause) {
            self.look(world, Cause::Action(clause));
        }
    }
}

impl Finder<Write> for LastWrite {
    fn scan_frame(&mut self, history: &History, world: &mut World, _: Moment) -> Option<Write> {
        self.value = self.gauge.read(world);
        history.begin_frame(world);
        self.moment = Moment { frame: world.frames_run(), step: 0 };
        self.look(world, Cause::Time);
        if walk(world, 0, self).is_none() && world.fault().is_none() {
            self.moment.step = Moment::END;
            self.look(world, if world.frame() == 0 { Cause::LevelStart } else { Cause::Time });
            self.apply_settings(history, world);
        }
        self.found.take()
    }

    fn complete(&mut self, debugger: &mut Debugger, found: Option<Write>) -> Option<Write> {
        let mut write = found.unwrap_or_else(|| {
            let mut world = debugger.history.untouched();
            (self.value, self.moment) = (self.gauge.read(&mut world), Moment::after(world.frames_run()));
            self.apply_settings(&debugger.history, &mut world);
            let (moment, new) = (self.moment, self.value.clone());
            self.found.take().unwrap_or(Write { moment, cause: Cause::Start, old: None, new, report: None })
        });
        if let Cause::Action(_) = write.cause {
            let world = debugger.world_at(write.moment)?;
            write.report = report_next(&self.clauses, world, write.moment.step, self.gauge.id);
        }
        Some(write)
    }
}

impl Debugger {
    /// Looks for the last change before the present moment. A watch of one object with no id follows
    /// the instance that is its first now.
    pub fn search_last_write(&mut self, watch: &Watch) -> Result<Search<Write>, Diagnostic> {
        self.finish_work();
        let mut gauge = Gauge::new(self.loaded(), watch)?;
        if let ([subject], None) = (&gauge.subjects[..], gauge.id) {
            let members = &self.world.program().subjects[*subject as usize].members;
            let instances = self.world.instances().filter(|instance| members.contains(&instance.object));
            gauge.id = instances.map(|instance| self.world.whole(instance, Column::ID)).min();
        }
        let (limit, clauses) = (self.moment(), self.clauses.clone());
        Ok(Search::new(self, limit, LastWrite { gauge, clauses, value: None, moment: limit, limit, found: None }))
    }

    /// The same in one go.
    pub fn last_write(&mut self, watch: &Watch) -> Result<Write, Diagnostic> {
        Ok(self.search_last_write(watch)?.finish(self).expect("nothing changes the run during the search"))
    }
}
