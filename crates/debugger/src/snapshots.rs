//! Worlds kept along a run or a frame, evenly spaced by work and within an amount of memory.

use fastloop_runtime::{Snapshot, World};
use std::rc::Rc;

#[derive(Clone)]
pub(crate) struct Snapshots {
    /// In order of place. Clones share them until either adds one.
    kept: Rc<Vec<Kept>>,
    pub budget: usize,
    bytes: usize,
    first_spacing: u64,
    spacing: u64,
    work_since_last: u64,
}

#[derive(Clone)]
struct Kept {
    /// A frame of the run, or a step of the frame.
    place: u64,
    snapshot: Rc<Snapshot>,
    bytes: usize,
}

fn bytes_of(snapshot: &Snapshot, previous: Option<&Kept>) -> usize {
    snapshot.bytes(previous.map(|kept| &*kept.snapshot)) + 2 * size_of::<Kept>()
}

impl Snapshots {
    pub fn new(spacing: u64, budget: usize) -> Snapshots {
        Snapshots { kept: Rc::default(), budget, bytes: 0, first_spacing: spacing, spacing, work_since_last: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The last at or before that place, with its own.
    pub fn latest(&self, place: u64) -> Option<(u64, &Snapshot)> {
        let kept = self.kept[..self.kept.partition_point(|kept| kept.place <= place)].last()?;
        Some((kept.place, &kept.snapshot))
    }

    pub fn add_work(&mut self, work: u64) {
        self.work_since_last += work;
    }

    /// Taking one must also be cheap beside the work that it saves.
    pub fn is_one_due(&self) -> bool {
        let last_bytes = self.kept.last().map_or(0, |kept| kept.bytes as u64);
        self.work_since_last >= self.spacing.max(last_bytes / 4)
    }

    pub fn keep(&mut self, place: u64, world: &World) {
        let previous = self.kept.last();
        assert!(previous.is_none_or(|kept| kept.place < place), "snapshots are taken in order");
        // It would be thinned away at once. A world's own measure counts its spare room too.
        if world.bytes() / 2 > self.budget {
            self.work_since_last = 0;
            self.spacing = self.spacing.saturating_mul(2);
            return;
        }
        let snapshot = world.snapshot(previous.map(|kept| &*kept.snapshot));
        let bytes = bytes_of(&snapshot, previous);
        self.work_since_last = 0;
        self.bytes += bytes;
        Rc::make_mut(&mut self.kept).push(Kept { place, snapshot: snapshot.into(), bytes });
        while self.bytes > self.budget {
            self.thin();
        }
    }

    /// Drops every other one, but for the newest, where stepping back is likeliest.
    fn thin(&mut self) {
        let first_recent = self.kept.len() - self.kept.len() / 16;
        let mut thinned: Vec<Kept> = Vec::new();
        for (at, kept) in self.kept.iter().enumerate() {
            if at >= first_recent || at % 2 == 1 {
                thinned.push(Kept { bytes: bytes_of(&kept.snapshot, thinned.last()), ..kept.clone() });
            }
        }
        self.bytes = thinned.iter().map(|kept| kept.bytes).sum();
        self.kept = thinned.into();
        self.spacing = self.spacing.saturating_mul(2);
    }

    pub fn forget_from(&mut self, place: u64) {
        let count = self.kept.partition_point(|kept| kept.place < place);
        if count < self.kept.len() {
            for dropped in Rc::make_mut(&mut self.kept).drain(count..) {
                self.bytes -= dropped.bytes;
            }
            self.work_since_last = self.spacing;
        }
        if self.kept.is_empty() {
            self.spacing = self.first_spacing;
        }
    }
}
