//! Looking back through a run for the last time that something happened.
//!
//! The machine only runs forward, so each stretch between two kept worlds is run whole, the latest stretch first.

use crate::job::{give_way, listen_until};
use crate::{History, Moment};
use fastloop_runtime::{Listener, Watch, World};

pub(crate) trait Finder: Listener {
    /// A stretch or a frame begins from this world.
    fn begin(&mut self, _world: &mut World) {}

    /// The frame has ended, and the settings that follow it are due.
    fn apply_settings(&mut self, history: &History, world: &mut World) {
        history.apply_settings(world);
    }

    /// A frame has been run, or a part of one.
    fn end_scan(&mut self, _world: &World, _watch: &Watch) {}

    /// Gives whether the search is over. If not, an earlier stretch follows.
    fn end_stretch(&mut self) -> bool;
}

impl History {
    /// From `limit` back to the start of the run. `watch` attends to the clauses that the finder must hear of.
    pub(crate) async fn search_back(&self, limit: Moment, watch: &mut Watch, finder: &mut impl Finder) {
        self.recent.searched_frame.set(limit.frame);
        if self.search_frame_back(limit, watch, finder).await {
            return;
        }
        let mut last = limit.frame.saturating_sub(1);
        while last > self.first_frame() {
            self.recent.searched_frame.set(last);
            let mut world = self.restore(last - 1);
            let first = world.frames_run();
            while world.frames_run() < last && world.fault().is_none() {
                self.scan(&mut world, Moment::END, watch, finder).await;
            }
            if finder.end_stretch() {
                return;
            }
            last = first;
        }
    }

    /// The same, only as far as the start of the frame. Gives whether the search is over.
    pub(crate) async fn search_frame_back(&self, limit: Moment, watch: &mut Watch, finder: &mut impl Finder) -> bool {
        let known = self.recent.survey.borrow().clone();
        let survey = match known {
            Some(known) if known.until.frame == limit.frame && known.until >= limit => Some(known),
            _ => self.survey(limit).await,
        };
        let Some(survey) = survey else { return false };
        let has_steps_to_hear = watch.attended().any(|clause| survey.watch.tally(clause).reached > 0);
        let mut end = limit.step;
        while let Some(before) = end.checked_sub(1)
            && let Some((step, snapshot)) = survey.snapshots.latest(before)
        {
            // The machine's own changes come in the first stretch, and in the last of a frame that ends.
            if has_steps_to_hear || end == limit.step && survey.end.fault().is_none() {
                self.scan(&mut snapshot.restore(), end, watch, finder).await;
                if finder.end_stretch() {
                    return true;
                }
            }
            end = step;
        }
        self.scan(&mut survey.start.clone(), end, watch, finder).await;
        finder.end_stretch()
    }

    /// The rest of the frame under way, or else the next frame, up to that step.
    async fn scan(&self, world: &mut World, until: u64, watch: &mut Watch, finder: &mut impl Finder) {
        finder.begin(world);
        self.begin_frame(world);
        listen_until(until, world, watch, finder).await;
        finder.end_scan(world, watch);
        if !world.is_mid_frame() && world.fault().is_none() {
            finder.apply_settings(self, world);
        }
        give_way().await;
    }
}
