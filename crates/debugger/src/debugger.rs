//! A run of a game, and the moment of it that is being looked at.

use crate::breakpoints::Armed;
use crate::clauses::Clauses;
use crate::history::History;
use crate::walk::walk_to;
use crate::watch::Gauge;
use crate::{Breakpoint, Moment, Summary, Timeline};
use fastloop_program::ClauseId;
use fastloop_runtime::World;
use fastloop_session::replay::Next;
use fastloop_session::{Loaded, Session};
use fastloop_syntax::{Diagnostic, DiagnosticCode};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How long opening a replay may hold up the window.
const MOST_OPENING_TIME: Duration = Duration::from_secs(20);

pub struct Debugger {
    pub(crate) history: History,
    pub(crate) clauses: Arc<Clauses>,
    pub(crate) world: World,
    /// With the world's frame, the present moment.
    pub(crate) step: u64,
    /// A world between two frames, lately the start of a rerun.
    pub(crate) behind: Option<World>,
    /// Where [`Debugger::work`] is heading.
    pub(crate) goal: Option<Moment>,
    pub(crate) breakpoints: Vec<Breakpoint>,
    pub(crate) armed: Arc<Armed>,
    pub(crate) gauges: FxHashMap<String, Result<Gauge, Diagnostic>>,
    pub(crate) summary: Option<Arc<Summary>>,
}

impl Debugger {
    /// Stands at the start of the timeline.
    pub fn new(loaded: Loaded, timeline: Timeline, work_limit: Option<u64>) -> Debugger {
        let history = History::new(loaded.clone(), timeline, work_limit);
        Debugger {
            clauses: Clauses::new(loaded).into(),
            world: history.restore(0),
            history,
            step: Moment::END,
            behind: None,
            goal: None,
            breakpoints: Vec::new(),
            armed: Arc::default(),
            gauges: FxHashMap::default(),
            summary: None,
        }
    }

    /// Puts the session's whole replay on the timeline, and stands at its first failure or else at its
    /// end. The failure points into `session.replay.sources`.
    pub fn open(session: &Session) -> (Debugger, Option<Diagnostic>) {
        let (mut debugger, failures) = Debugger::follow(session, true, None);
        let first = failures.into_iter().next();
        first.iter().for_each(|&(frame, _)| debugger.go_to(Moment::after(frame)));
        (debugger, first.map(|(_, failure)| failure))
    }

    /// Runs exactly that many frames, or else the replay's length, without its checks. Also gives the
    /// lines that could not be carried out.
    pub fn run(session: &Session, frames: Option<u64>) -> (Debugger, Vec<Diagnostic>) {
        let (debugger, failures) = Debugger::follow(session, false, frames);
        (debugger, failures.into_iter().map(|(_, failure)| failure).collect())
    }

    fn follow(session: &Session, checking: bool, frames: Option<u64>) -> (Debugger, Vec<(u64, Diagnostic)>) {
        let level = (session.level > 0).then(|| session.loaded.program().levels[session.level as usize].name.clone());
        let mut debugger =
            Debugger::new(session.loaded.clone(), Timeline::new(level, session.seed), session.work_limit);
        let Debugger { history, world, .. } = &mut debugger;
        let (mut playback, mut failures) = (session.playback(checking), Vec::new());
        let started = Instant::now();
        while world.fault().is_none() && frames.is_none_or(|frames| world.frames_run() < frames) {
            if checking && started.elapsed() > MOST_OPENING_TIME {
                let message = format!(
                    "this replay takes past the limit of 20 seconds to open, so it stops at frame {}",
                    world.frames_run()
                );
                let error = Diagnostic::error(DiagnosticCode::RunPastLimit, Default::default(), message)
                    .help("`fastloop test`, `why` and `trace` have no such limit.");
                failures.push((world.frames_run(), error));
                break;
            }
            let input = match playback.next(world) {
                Next::Frame(input) => input,
                Next::End if frames.is_some() => playback.idle(),
                Next::End => break,
                Next::Set(setting) => {
                    history.timeline.settings.entry(world.frames_run()).or_default().push(setting);
                    continue;
                }
                Next::Failed(failure) => {
                    failures.push((world.frames_run(), failure));
                    continue;
                }
            };
            history.remember(world);
            history.timeline.push(input);
            _ = world.run_frame(input);
        }
        (debugger, failures)
    }

    pub fn loaded(&self) -> &Loaded {
        &self.history.loaded
    }

    pub fn timeline(&self) -> &Timeline {
        &self.history.timeline
    }

    /// The world at the present moment.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// A copy of the world after that frame, or at a fault before it.
    pub fn world_after(&self, frame: u64) -> World {
        self.history.world_after(frame, (!self.moment().is_mid_frame()).then(|| self.world.clone()))
    }

    pub fn moment(&self) -> Moment {
        Moment { frame: self.world.frames_run(), step: self.step }
    }

    /// The clause that runs next; `None` between frames.
    pub fn clause(&self) -> Option<ClauseId> {
        self.world.next_clause()
    }

    /// The limit that stopped the game here, pointing into the sheet.
    pub fn fault(&self) -> Option<Diagnostic> {
        self.world.fault().map(|fault| self.loaded().diagnose(fault, &self.world))
    }

    /// The earliest moment is the one after this frame: 0, unless the run was carried on.
    pub fn first_frame(&self) -> u64 {
        self.history.first_frame()
    }

    /// Whether the timeline goes on past the present frame.
    pub fn is_in_the_past(&self) -> bool {
        self.world.frames_run() < self.timeline().frames()
    }

    /// Changes whenever frames that had been run may have become different.
    pub fn revision(&self) -> usize {
        self.history.edits.len()
    }

    /// What the snapshots take.
    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// Gives the snapshots another amount of memory, from the next one on.
    pub fn limit_history(&mut self, bytes: usize) {
        self.history.budget = bytes;
    }

    /// Goes to that moment, or to the nearest that the timeline has.
    pub fn go_to(&mut self, moment: Moment) {
        self.head_for(moment);
        self.finish_work();
    }

    /// The same in slices: call [`Debugger::work`] until it gives true.
    pub fn head_for(&mut self, moment: Moment) {
        self.goal = Some(moment.min(Moment::after(self.timeline().frames())).max(Moment::after(self.first_frame())));
    }

    /// Where it is heading, if it is not there yet.
    pub fn goal(&self) -> Option<Moment> {
        self.goal
    }

    /// Stays at the frame that the work has reached.
    pub fn cancel_work(&mut self) {
        self.goal = None;
    }

    pub(crate) fn finish_work(&mut self) {
        self.work_until(&|| false);
    }

    /// Runs toward the goal for about that long, and gives whether it has arrived.
    pub fn work(&mut self, budget: Duration) -> bool {
        let started = Instant::now();
        self.work_until(&|| started.elapsed() >= budget)
    }

    fn work_until(&mut self, is_time_up: &dyn Fn() -> bool) -> bool {
        let Some(goal) = self.goal else { return true };
        let now = self.moment();
        if goal.frame != now.frame || goal < now {
            let base = goal.frame - u64::from(goal.is_mid_frame());
            if now.is_mid_frame() || !self.history.leads_to(&self.world, base) {
                let near = self.behind.as_ref().filter(|behind| self.history.leads_to(behind, base));
                self.world = near.cloned().unwrap_or_else(|| self.history.restore(base));
                self.step = Moment::END;
            }
            while self.world.frames_run() < base && self.world.fault().is_none() {
                self.history.advance(&mut self.world);
                self.history.remember(&self.world);
                if self.world.frames_run() < base && is_time_up() {
                    return false;
                }
            }
            if goal.is_mid_frame() && self.world.fault().is_none() {
                self.behind = Some(self.world.clone());
                self.history.begin_frame(&mut self.world);
                let stopped = walk_to(&mut self.world, 0, goal.step);
                self.arrive(stopped);
            }
        } else if goal > now {
            let stopped = walk_to(&mut self.world, now.step + 1, goal.step);
            self.arrive(stopped);
        }
        self.goal = None;
        true
    }

    /// Takes note of where a walk of the present world has ended.
    pub(crate) fn arrive(&mut self, stopped: Option<u64>) {
        self.step = stopped.unwrap_or(Moment::END);
        if stopped.is_none() && self.world.fault().is_none() {
            self.history.apply_settings(&mut self.world);
            self.history.remember(&self.world);
        }
    }

    /// A world to run `frame` again in, with its controls read. `None` if there is no such frame.
    pub(crate) fn rerun(&mut self, frame: u64) -> Option<World> {
        if frame <= self.first_frame() || frame > self.timeline().frames() {
            return None;
        }
        let start = self.history.world_after(frame - 1, self.behind.take());
        let mut world = self.behind.insert(start).clone();
        self.history.begin_frame(&mut world);
        world.is_mid_frame().then_some(world)
    }

    /// A world that stands before that step.
    pub(crate) fn world_at(&mut self, moment: Moment) -> Option<World> {
        if moment == self.moment() {
            return moment.is_mid_frame().then(|| self.world.clone());
        }
        let mut world = self.rerun(moment.frame)?;
        walk_to(&mut world, 0, moment.step).map(|_| world)
    }

    /// Forgets what is known of the moment after `frame` and of all later ones. The present world is the caller's care.
    pub(crate) fn invalidate(&mut self, frame: u64) {
        self.history.invalidate(frame);
        self.behind.take_if(|behind| behind.frames_run() >= frame);
        self.summary = None;
    }

    /// The same, and heads back for the present moment if that is among them.
    pub(crate) fn replay_from(&mut self, frame: u64) {
        let goal = self.goal.unwrap_or(self.moment());
        self.invalidate(frame);
        if frame <= self.world.frames_run() {
            (self.world, self.step) = (self.history.restore(frame), Moment::END);
            self.head_for(goal);
        }
    }
}
