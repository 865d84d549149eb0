//! Finding the last frame on which an event ran, or which of some actions ran last.

use crate::motion::Motion;
use crate::search::Finder;
use crate::{Debugger, History, Job, Moment};
use fastloop_compiler::EventId;
use fastloop_program::ClauseId;
use fastloop_runtime::{Listener, Watch, World};

struct LastRun {
    /// The event's first clause, whose tally counts its runs.
    counted: ClauseId,
    runs: u64,
    frame: Option<u64>,
}

impl Listener for LastRun {}

impl Finder for LastRun {
    fn end_scan(&mut self, world: &World, watch: &Watch) {
        let runs = watch.tally(self.counted).runs;
        if runs > self.runs {
            self.frame = Some(world.frames_run());
        }
        self.runs = runs;
    }

    fn end_stretch(&mut self) -> bool {
        self.frame.is_some()
    }
}

struct LastOf(Option<ClauseId>);

impl Listener for LastOf {
    fn stops_before(&mut self, clause: ClauseId, _: &mut World) -> bool {
        self.0 = Some(clause);
        false
    }
}

impl Finder for LastOf {
    fn end_stretch(&mut self) -> bool {
        self.0.is_some()
    }
}

impl History {
    /// Of the wanted clauses, the last that was reached before `limit`.
    pub(crate) async fn last_of(&self, is_wanted: impl Fn(ClauseId) -> bool, limit: Moment) -> Option<ClauseId> {
        let mut watch = Watch::new(self.loaded().program());
        for clause in self.clauses.all() {
            watch.attend_to(clause, is_wanted(clause));
        }
        let mut finder = LastOf(None);
        self.search_back(limit, &mut watch, &mut finder).await;
        finder.0
    }
}

impl Debugger {
    /// The end of the last frame before the present one on which the event ran. If there is none, it stays where it is.
    pub fn head_for_last_run(&mut self, event: EventId) {
        let now = self.goal().unwrap_or(self.moment());
        let counted = self.history.clauses.outline().event(event).conditions.start;
        let mut watch = Watch::new(self.world.program());
        // A search passes over the stretches of a frame that hold no clause of interest.
        watch.attend_to(self.loaded().first_step(event), true);
        let history = self.history.clone();
        self.set_motion(Motion::Seek(Job::new(async move {
            let mut finder = LastRun { counted, runs: 0, frame: None };
            history.search_back(Moment::after(now.frame.saturating_sub(1)), &mut watch, &mut finder).await;
            (finder.frame.map_or(now, Moment::after), None)
        })));
    }
}
