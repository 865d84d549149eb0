//! A run of a game, and the moment of it that is being looked at.

use crate::breakpoints::Armed;
use crate::gauge::Gauge;
use crate::motion::Motion;
use crate::{Breakpoint, History, Hit, Moment, Timeline};
use fastloop_program::ClauseId;
use fastloop_runtime::World;
use fastloop_session::Loaded;
use fastloop_syntax::Diagnostic;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub struct Debugger {
    pub(crate) history: History,
    /// At the present moment. During a motion it may stand anywhere in a frame.
    pub(crate) world: World,
    pub(crate) motion: Option<Motion>,
    /// The breakpoint that the latest motion stopped at.
    pub(crate) hit: Option<Hit>,
    pub(crate) breakpoints: Vec<Breakpoint>,
    pub(crate) passes_over_included: bool,
    pub(crate) armed: Rc<Armed>,
    pub(crate) gauges: FxHashMap<String, Result<Gauge, Diagnostic>>,
    /// For each change ever made to the run, the first frame that it may have altered.
    pub(crate) edits: Vec<u64>,
}

impl Debugger {
    /// Stands at the start of the timeline.
    pub fn new(loaded: Loaded, timeline: Timeline, work_limit: Option<u64>) -> Debugger {
        let history = History::new(loaded, timeline, work_limit);
        Debugger {
            world: history.restore(0),
            history,
            motion: None,
            hit: None,
            breakpoints: Vec::new(),
            passes_over_included: false,
            armed: Rc::default(),
            gauges: FxHashMap::default(),
            edits: Vec::new(),
        }
    }

    /// Clone it to ask a question that takes a while.
    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn loaded(&self) -> &Loaded {
        self.history.loaded()
    }

    pub fn timeline(&self) -> &Timeline {
        self.history.timeline()
    }

    /// The world at the present moment.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// A copy of the world after that frame, or at a fault before it.
    pub fn world_after(&self, frame: u64) -> World {
        let goal = Moment::after(frame);
        let mut world = if self.moment() <= goal { self.world.clone() } else { self.history.nearest(goal) };
        crate::job::finish(self.history.bring(&mut world, goal));
        world
    }

    pub fn moment(&self) -> Moment {
        Moment::of(&self.world)
    }

    /// The clause that runs next; `None` between frames.
    pub fn clause(&self) -> Option<ClauseId> {
        self.world.next_clause()
    }

    /// The limit that stopped the game here, pointing into the sheet.
    pub fn fault(&self) -> Option<Diagnostic> {
        self.world.fault().map(|fault| self.loaded().diagnose(fault, &self.world))
    }

    pub fn first_frame(&self) -> u64 {
        self.history.first_frame()
    }

    /// Whether the timeline goes on past the present frame.
    pub fn is_in_the_past(&self) -> bool {
        self.world.frames_run() < self.timeline().frames()
    }

    /// Changes whenever frames that had been run may have become different.
    pub fn revision(&self) -> usize {
        self.edits.len()
    }

    /// What the snapshots take.
    pub fn history_bytes(&self) -> usize {
        self.history.snapshots.bytes()
    }

    /// Gives the snapshots another amount of memory, from the next one on.
    pub fn limit_history(&mut self, bytes: usize) {
        self.history.snapshots.budget = bytes;
    }

    /// Forgets what is known of the moment after `frame` and of all later ones. The present world is the caller's care.
    pub(crate) fn invalidate(&mut self, frame: u64) {
        self.edits.push(frame);
        self.history.invalidate(frame);
    }

    /// The same, and heads back for the present moment if that is among them.
    pub(crate) fn replay_from(&mut self, frame: u64) {
        let goal = self.goal().unwrap_or(self.moment());
        self.invalidate(frame);
        if frame <= self.world.frames_run() {
            self.world = self.history.restore(frame);
            self.head_for(goal);
        } else if self.is_busy() {
            self.head_for(goal);
        }
    }
}
