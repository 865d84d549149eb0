//! One run through a frame that counts every clause, and keeps worlds on the way.
//!
//! Questions about a frame start here. They then run only the stretches that they need, however long the frame is.

use crate::job::{give_way, slice_until};
use crate::snapshots::Snapshots;
use crate::{History, Moment};
use fastloop_runtime::{Progress, Watch, World};
use std::rc::Rc;

const FIRST_SPACING: u64 = 1_000_000;
const SNAPSHOT_BYTES: usize = 32 << 20;

pub(crate) struct Survey {
    pub until: Moment,
    pub watch: Watch,
    /// Between the frame before and this one.
    pub start: World,
    /// At `until`, with any of the inspector's changes that follow the frame.
    pub end: World,
    /// Of worlds that stand before a step, by step.
    pub snapshots: Snapshots,
}

impl Survey {
    /// A world of the frame that is past `reached`, and not past `goal`.
    pub fn shortcut(&self, reached: Option<Moment>, goal: Moment) -> Option<World> {
        if goal.frame != self.until.frame {
            return None;
        }
        if Moment::of(&self.end) <= goal {
            return if Some(Moment::of(&self.end)) > reached { Some(self.end.clone()) } else { None };
        }
        let (step, snapshot) = self.snapshots.latest(goal.step)?;
        if Some(Moment { step, ..goal }) > reached { Some(snapshot.restore()) } else { None }
    }
}

impl History {
    /// Of the frame of `until`, up to it. `None` if the run never begins that frame.
    pub(crate) async fn survey(&self, until: Moment) -> Option<Rc<Survey>> {
        if let Some(known) = &*self.recent.survey.borrow()
            && known.until == until
        {
            return Some(known.clone());
        }
        let start = self.world_before(until.frame).await?;
        let mut world = start.clone();
        let mut watch = Watch::new(self.loaded().program());
        let mut snapshots = Snapshots::new(FIRST_SPACING, SNAPSHOT_BYTES);
        self.begin_frame(&mut world);
        loop {
            let next_stop = if snapshots.is_one_due() { world.steps_begun().min(until.step) } else { until.step };
            let work_before = world.work_done();
            match world.resume_watched(slice_until(next_stop), &mut watch, &mut ()) {
                Ok(Progress::GaveWay) => snapshots.add_work(world.work_done() - work_before),
                Ok(Progress::Stopped) if next_stop < until.step => snapshots.keep(next_stop, &world),
                Ok(Progress::Finished) => break self.apply_settings(&mut world),
                Ok(Progress::Stopped) | Err(_) => break,
            }
            give_way().await;
        }
        let survey = Rc::new(Survey { until, watch, start, end: world, snapshots });
        self.recent.survey.replace(Some(survey.clone()));
        Some(survey)
    }
}
