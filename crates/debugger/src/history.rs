//! Any frame of a timeline, reached from the snapshot before it. The snapshots are only a cache.

use crate::Timeline;
use fastloop_runtime::{Snapshot, World};
use fastloop_session::Loaded;

/// Of the 256 MiB that history may take, the rest is for the inputs and the worlds in use.
const SNAPSHOT_BYTES: usize = 232 << 20;
/// About a millisecond.
const FIRST_SPACING: u64 = 500_000;
/// What a frame costs beyond the work that it counts.
const WORK_PER_FRAME: u64 = 100;

pub(crate) struct History {
    pub loaded: Loaded,
    pub timeline: Timeline,
    pub work_limit: Option<u64>,
    /// Where the run begins, if it was carried over from another program.
    pub origin: Option<World>,
    pub budget: usize,
    /// In order of frame.
    kept: Vec<Kept>,
    bytes: usize,
    spacing: u64,
    /// The latest frame that has been run, and the work done since the last snapshot.
    frontier: u64,
    work: u64,
    /// For each change ever made, the first frame that it may have altered.
    pub edits: Vec<u64>,
}

struct Kept {
    frame: u64,
    snapshot: Snapshot,
    bytes: usize,
}

impl History {
    pub fn new(loaded: Loaded, timeline: Timeline, work_limit: Option<u64>) -> History {
        History {
            loaded,
            timeline,
            work_limit,
            origin: None,
            budget: SNAPSHOT_BYTES,
            kept: Vec::new(),
            bytes: 0,
            spacing: FIRST_SPACING,
            frontier: 0,
            work: 0,
            edits: Vec::new(),
        }
    }

    pub fn first_frame(&self) -> u64 {
        self.origin.as_ref().map_or(0, World::frames_run)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The world at the very start, before any of the inspector's changes.
    pub fn untouched(&self) -> World {
        let mut world = self.origin.clone().unwrap_or_else(|| {
            let level = self.timeline.level.as_deref().and_then(|name| self.loaded.level(name).ok());
            World::new(self.loaded.game.clone(), level.unwrap_or(0), self.timeline.seed)
        });
        self.work_limit.into_iter().for_each(|limit| world.set_work_limit(limit));
        world
    }

    fn latest(&self, frame: u64) -> Option<&Kept> {
        self.kept[..self.kept.partition_point(|kept| kept.frame <= frame)].last()
    }

    /// The latest world that costs no running, at or before the moment after `frame`.
    pub fn restore(&self, frame: u64) -> World {
        self.latest(frame).map(|kept| kept.snapshot.restore()).unwrap_or_else(|| {
            let mut world = self.untouched();
            self.apply_settings(&mut world);
            world
        })
    }

    /// Whether running on from `world` is the quickest way to the moment after `frame`.
    pub fn leads_to(&self, world: &World, frame: u64) -> bool {
        (self.latest(frame).map_or(0, |kept| kept.frame)..=frame).contains(&world.frames_run())
    }

    /// A change that no longer fits, after an edit, changes nothing.
    pub fn apply_settings(&self, world: &mut World) {
        self.timeline.settings_after(world.frames_run()).iter().for_each(|setting| _ = setting.apply(world));
    }

    pub fn begin_frame(&self, world: &mut World) {
        world.begin_frame(self.timeline.input(world.frames_run() + 1));
    }

    /// Runs the next frame. A fault stays in the world, which then runs no further.
    pub fn advance(&self, world: &mut World) {
        if world.run_frame(self.timeline.input(world.frames_run() + 1)).is_ok() {
            self.apply_settings(world);
        }
    }

    /// The world after `frame`, or at a fault before it. `near` is used if it is on the way.
    pub fn world_after(&self, frame: u64, near: Option<World>) -> World {
        let mut world = near.filter(|near| self.leads_to(near, frame)).unwrap_or_else(|| self.restore(frame));
        while world.frames_run() < frame && world.fault().is_none() {
            self.advance(&mut world);
        }
        world
    }

    /// Takes note of a world that has just finished a frame.
    pub fn remember(&mut self, world: &World) {
        if world.frames_run() <= self.frontier || world.fault().is_some() {
            return;
        }
        self.frontier = world.frames_run();
        self.work += world.work_done() + WORK_PER_FRAME;
        if self.work < self.spacing {
            return;
        }
        self.work = 0;
        let previous = self.kept.last().map(|kept| &kept.snapshot);
        let snapshot = world.snapshot(previous);
        let bytes = snapshot.bytes(previous) + 2 * size_of::<Kept>();
        self.bytes += bytes;
        self.kept.push(Kept { frame: self.frontier, snapshot, bytes });
        while self.bytes > self.budget {
            self.thin();
        }
    }

    /// Drops every other snapshot, but for the newest, where stepping back is likeliest.
    fn thin(&mut self) {
        let (mut at, old) = (0, self.kept.len() - self.kept.len() / 16);
        self.kept.retain(|_| {
            at += 1;
            at > old || at % 2 == 0
        });
        for at in 0..self.kept.len() {
            let previous = at.checked_sub(1).map(|before| &self.kept[before].snapshot);
            self.kept[at].bytes = self.kept[at].snapshot.bytes(previous) + 2 * size_of::<Kept>();
        }
        self.bytes = self.kept.iter().map(|kept| kept.bytes).sum();
        self.spacing = self.spacing.saturating_mul(2);
    }

    /// The moment after `frame`, and all later ones, may now be different.
    pub fn invalidate(&mut self, frame: u64) {
        self.edits.push(frame);
        self.frontier = self.frontier.min(frame.saturating_sub(1));
        for dropped in self.kept.split_off(self.kept.partition_point(|kept| kept.frame < frame)) {
            self.bytes -= dropped.bytes;
            self.work = self.spacing;
        }
        if self.kept.is_empty() {
            self.spacing = FIRST_SPACING;
        }
    }
}
