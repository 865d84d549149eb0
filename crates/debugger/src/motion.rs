//! Moving the present, a slice at a time.
//!
//! Each method called `head_…` only says where to go. [`Debugger::work`] then gets there.

use crate::breakpoints::Tripwire;
use crate::job::slice_until;
use crate::stepping::StepEnd;
use crate::{Debugger, Hit, Job, Moment};
use fastloop_host::Deadline;
use fastloop_runtime::{Input, Listener, Progress, Watch};

pub(crate) enum Motion {
    To(Moment),
    /// On through the frame under way, to wherever the step ends or a breakpoint is hit.
    Step(Watch, StepEnd),
    Play(Watch, Box<Tripwire>),
    /// To the moment that this finds, which may be a breakpoint's.
    Seek(Job<(Moment, Option<Hit>)>),
}

impl Debugger {
    /// That moment, or the nearest that the timeline has.
    pub fn head_for(&mut self, moment: Moment) {
        let goal = moment.min(Moment::after(self.timeline().frames())).max(Moment::after(self.first_frame()));
        self.set_motion(Motion::To(goal));
    }

    pub(crate) fn set_motion(&mut self, motion: Motion) {
        self.hit = None;
        self.motion = Some(motion);
    }

    /// [`Debugger::head_for`] in one go.
    pub fn go_to(&mut self, moment: Moment) {
        self.head_for(moment);
        self.finish_work();
    }

    pub fn is_busy(&self) -> bool {
        self.motion.is_some()
    }

    /// Whether it is still looking back for where to go.
    pub fn is_seeking(&self) -> bool {
        matches!(self.motion, Some(Motion::Seek(_)))
    }

    /// Where it is heading, as far as is known yet. `None` if it is not busy.
    pub fn goal(&self) -> Option<Moment> {
        Some(match self.motion.as_ref()? {
            Motion::To(goal) => *goal,
            Motion::Step(..) | Motion::Play(..) => Moment::after(self.world.frames_run()),
            Motion::Seek(_) => self.moment(),
        })
    }

    /// The breakpoint that the latest motion has stopped at.
    pub fn hit(&self) -> Option<Hit> {
        self.hit
    }

    /// Gives up the goal. From within a long frame it heads back for the start of that frame.
    pub fn cancel_work(&mut self) {
        self.motion = None;
        if self.world.is_mid_frame() && self.clause().is_none() {
            self.head_for(Moment::after(self.world.frames_run() - 1));
        }
    }

    /// Does at least one slice, and gives whether it has arrived.
    pub fn work(&mut self, deadline: Deadline<'_>) -> bool {
        while !self.work_one_slice() {
            if deadline.has_passed() {
                return false;
            }
        }
        true
    }

    pub fn finish_work(&mut self) {
        self.work(Deadline::NEVER);
    }

    /// Gives whether it has arrived.
    pub fn work_one_slice(&mut self) -> bool {
        let Some(motion) = self.motion.take() else { return true };
        self.motion = self.advance(motion);
        self.history.remember(&self.world);
        self.motion.is_none()
    }

    /// Gives what is left to do.
    fn advance(&mut self, mut motion: Motion) -> Option<Motion> {
        let has_arrived = match &mut motion {
            Motion::To(goal) => {
                self.history.set_out(&mut self.world, *goal);
                self.history.approach(&mut self.world, *goal)
            }
            Motion::Step(watch, end) => self.listen_for_a_slice(watch, end),
            Motion::Play(watch, tripwire) => {
                let has_stopped = self.listen_for_a_slice(watch, &mut **tripwire);
                if let Some(hit) = tripwire.first {
                    // A change is known only once it is made, and the stop is before it.
                    self.hit = Some(hit);
                    return Some(Motion::To(hit.moment));
                }
                has_stopped
            }
            Motion::Seek(job) => {
                if let Some((moment, hit)) = job.slice() {
                    self.hit = hit;
                    return Some(Motion::To(moment));
                }
                false
            }
        };
        if has_arrived { None } else { Some(motion) }
    }

    /// Gives whether the world has come to rest.
    fn listen_for_a_slice(&mut self, watch: &mut Watch, listener: &mut dyn Listener) -> bool {
        let progress = self.world.resume_watched(slice_until(Moment::END), watch, listener);
        if progress == Ok(Progress::Finished) {
            self.history.apply_settings(&mut self.world);
        }
        progress != Ok(Progress::GaveWay)
    }

    /// The frame under way, or else the next, which past the timeline's end is added with `latched` as its input.
    /// `None` if a fault has stopped the game.
    pub(crate) fn frame_ahead(&mut self, latched: Input) -> Option<u64> {
        assert!(!self.is_busy(), "one motion ends before the next begins");
        self.hit = None;
        if self.world.is_mid_frame() {
            return Some(self.world.frames_run());
        }
        if self.world.fault().is_some() {
            return None;
        }
        if !self.is_in_the_past() {
            self.history.timeline_mut().push(latched);
        }
        Some(self.world.frames_run() + 1)
    }
}
