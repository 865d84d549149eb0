//! Any moment of a timeline, reached from the nearest world that is kept. What is kept is only a cache.

use crate::clauses::Clauses;
use crate::job::{give_way, slice_until};
use crate::snapshots::Snapshots;
use crate::survey::Survey;
use crate::{Moment, Timeline};
use fastloop_program::LevelId;
use fastloop_runtime::{Overlap, Progress, World};
use fastloop_session::Loaded;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Of the 256 MiB that history may take, the rest is for the inputs, a survey and the worlds in use.
const SNAPSHOT_BYTES: usize = 200 << 20;
/// About a millisecond.
const FIRST_SPACING: u64 = 500_000;
/// What a frame costs beyond the work that it counts.
const WORK_PER_FRAME: u64 = 100;

/// A whole run. A clone is cheap, and goes on answering for the run as it was when it was made.
#[derive(Clone)]
pub struct History {
    pub(crate) clauses: Rc<Clauses>,
    timeline: Rc<Timeline>,
    work_limit: Option<u64>,
    /// Where the run begins, if it was carried over from another program.
    pub(crate) origin: Option<Rc<World>>,
    /// Of worlds between two frames, by frame.
    pub(crate) snapshots: Snapshots,
    /// The latest frame that has been run.
    frontier: u64,
    pub(crate) recent: Rc<Recent>,
}

/// What the latest questions have left for the next ones. Clones share it until the run is changed.
#[derive(Default)]
pub(crate) struct Recent {
    /// The world before the frame that was last looked into.
    pub behind: RefCell<Option<World>>,
    pub survey: RefCell<Option<Rc<Survey>>>,
    pub searched_frame: Cell<u64>,
}

impl History {
    pub(crate) fn new(loaded: Loaded, timeline: Timeline, work_limit: Option<u64>) -> History {
        History {
            clauses: Clauses::new(loaded).into(),
            timeline: timeline.into(),
            work_limit,
            origin: None,
            snapshots: Snapshots::new(FIRST_SPACING, SNAPSHOT_BYTES),
            frontier: 0,
            recent: Rc::default(),
        }
    }

    pub fn loaded(&self) -> &Loaded {
        &self.clauses.loaded
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(crate) fn timeline_mut(&mut self) -> &mut Timeline {
        Rc::make_mut(&mut self.timeline)
    }

    /// The earliest moment is the one after this frame: 0, unless the run was carried on.
    pub fn first_frame(&self) -> u64 {
        self.origin.as_deref().map_or(0, World::frames_run)
    }

    /// How far back the latest search has looked.
    pub fn searched_frame(&self) -> u64 {
        self.recent.searched_frame.get()
    }

    /// The world at the very start, before any of the inspector's changes.
    pub(crate) fn untouched(&self) -> World {
        let mut world = match &self.origin {
            Some(origin) => World::clone(origin),
            None => {
                let level = self.timeline.level.as_deref().and_then(|name| self.loaded().level(name).ok());
                World::new(self.loaded().game.clone(), level.unwrap_or(LevelId::FIRST), self.timeline.seed)
            }
        };
        if let Some(limit) = self.work_limit {
            world.set_work_limit(limit);
        }
        world
    }

    /// The latest snapshot at or before the moment after `frame`, or else the start.
    pub(crate) fn restore(&self, frame: u64) -> World {
        if let Some((_, snapshot)) = self.snapshots.latest(frame) {
            return snapshot.restore();
        }
        let mut world = self.untouched();
        self.apply_settings(&mut world);
        world
    }

    /// A kept world that is past `reached` and not past `goal`, the later the better.
    fn shortcut(&self, reached: Option<Moment>, goal: Moment) -> Option<World> {
        if let Some(survey) = &*self.recent.survey.borrow()
            && let Some(world) = survey.shortcut(reached, goal)
        {
            return Some(world);
        }
        let snapshot = Moment::after(self.snapshots.latest(goal.last_whole_frame()).map_or(0, |(frame, _)| frame));
        if let Some(behind) = &*self.recent.behind.borrow()
            && (snapshot..=goal).contains(&Moment::of(behind))
            && Some(Moment::of(behind)) > reached
        {
            return Some(behind.clone());
        }
        if reached >= Some(snapshot) { None } else { Some(self.restore(goal.last_whole_frame())) }
    }

    /// Puts a kept world in the place of one that is past `goal`, or further from it.
    pub(crate) fn set_out(&self, world: &mut World, goal: Moment) {
        let lacks_steps = goal.is_mid_frame() && world.frames_run() == goal.frame && !world.has_steps();
        let reached = if Moment::of(world) <= goal && !lacks_steps { Some(Moment::of(world)) } else { None };
        if let Some(better) = self.shortcut(reached, goal) {
            *world = better;
        }
    }

    /// The kept world that is nearest before `goal`.
    pub(crate) fn nearest(&self, goal: Moment) -> World {
        self.shortcut(None, goal).expect("any start is better than none")
    }

    /// Runs one slice, of one frame at most. Gives whether the world is at `goal`, or as near as it can get.
    pub(crate) fn approach(&self, world: &mut World, goal: Moment) -> bool {
        if !world.is_mid_frame() {
            if world.frames_run() >= goal.frame || world.fault().is_some() {
                return true;
            }
            if goal.is_mid_frame() && world.frames_run() + 1 == goal.frame {
                self.recent.behind.replace(Some(world.clone()));
                self.begin_frame(world);
            } else {
                world.begin_unmarked_frame(self.timeline.input(world.frames_run() + 1));
            }
        }
        let is_last = world.frames_run() == goal.frame;
        match world.resume(slice_until(if is_last { goal.step } else { Moment::END })) {
            Ok(Progress::GaveWay) => false,
            Ok(Progress::Finished) => {
                self.apply_settings(world);
                is_last
            }
            Ok(Progress::Stopped) | Err(_) => true,
        }
    }

    pub(crate) async fn bring(&self, world: &mut World, goal: Moment) {
        self.set_out(world, goal);
        while !self.approach(world, goal) {
            give_way().await;
        }
    }

    /// The world at that moment, or at the end of its frame or at a fault, if either comes first.
    pub async fn world_at(&self, moment: Moment) -> World {
        let mut world = self.nearest(moment);
        self.bring(&mut world, moment).await;
        world
    }

    pub(crate) fn has_frame(&self, frame: u64) -> bool {
        self.first_frame() < frame && frame <= self.timeline.frames()
    }

    /// The world just before `frame`. `None` if the run never begins that frame.
    pub(crate) async fn world_before(&self, frame: u64) -> Option<World> {
        if !self.has_frame(frame) {
            return None;
        }
        let world = self.world_at(Moment::after(frame - 1)).await;
        if world.fault().is_some() {
            return None;
        }
        self.recent.behind.replace(Some(world.clone()));
        Some(world)
    }

    /// The pixels that the step at that moment looks at. `None` if it is no test of overlap.
    pub async fn overlap(&self, moment: Moment) -> Option<Overlap> {
        let world = self.world_at(moment).await;
        if self.clauses.is_action(world.next_clause()?) { None } else { world.into_overlap() }
    }

    /// A change that no longer fits, after an edit, changes nothing.
    pub(crate) fn apply_settings(&self, world: &mut World) {
        for setting in self.timeline.settings_after(world.frames_run()) {
            _ = setting.apply(world);
        }
    }

    /// The next frame, with steps. Does nothing within a frame.
    pub(crate) fn begin_frame(&self, world: &mut World) {
        world.begin_frame(self.timeline.input(world.frames_run() + 1));
    }

    /// Takes note of a world, if it has just finished a frame for the first time.
    pub(crate) fn remember(&mut self, world: &World) {
        if world.is_mid_frame() || world.frames_run() <= self.frontier || world.fault().is_some() {
            return;
        }
        self.frontier = world.frames_run();
        self.snapshots.add_work(world.work_done() + WORK_PER_FRAME);
        if self.snapshots.is_one_due() {
            self.snapshots.keep(self.frontier, world);
        }
    }

    /// The moment after `frame`, and all later ones, may now be different.
    pub(crate) fn invalidate(&mut self, frame: u64) {
        self.frontier = self.frontier.min(frame.saturating_sub(1));
        self.snapshots.forget_from(frame);
        let behind = self.recent.behind.take().filter(|behind| behind.frames_run() < frame);
        self.recent = Rc::new(Recent { behind: behind.into(), ..Recent::default() });
    }
}
