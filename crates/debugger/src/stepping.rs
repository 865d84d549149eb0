//! Moving by a frame, an event or a clause, either way.

use crate::motion::Motion;
use crate::search::Finder;
use crate::{Debugger, Job, Moment};
use fastloop_program::ClauseId;
use fastloop_runtime::{Input, Listener, Watch, World};

/// How far to go. Each also stops between two frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Frame,
    /// To the first condition of an event, also inside loops and calls.
    Event,
    /// To a condition or an action, also inside loops and calls.
    Clause,
    /// The same, passing over any loop or call that starts on the way.
    Over,
    /// Out of the present loop or call.
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

/// Of the clauses that its watch attends to, a step ends at one that is inside fewer loops and calls than this.
pub(crate) struct StepEnd {
    from: Moment,
    depth_limit: usize,
}

impl Listener for StepEnd {
    fn stops_before(&mut self, _: ClauseId, world: &mut World) -> bool {
        world.call_depth() < self.depth_limit && Moment::of(world) != self.from
    }
}

struct LastStepEnd {
    end: StepEnd,
    found: Option<Moment>,
}

impl Listener for LastStepEnd {
    fn stops_before(&mut self, clause: ClauseId, world: &mut World) -> bool {
        if self.end.stops_before(clause, world) {
            self.found = Some(Moment::of(world));
        }
        false
    }
}

impl Finder for LastStepEnd {
    fn end_stretch(&mut self) -> bool {
        self.found.is_some()
    }
}

impl Debugger {
    /// Follows the timeline, after any motion under way. A step past its end adds a frame with `latched` as its input.
    pub fn head_by(&mut self, step: Step, direction: Direction, latched: Input) {
        self.finish_work();
        match direction {
            Direction::Forward => self.head_forward(step, latched),
            Direction::Back => self.head_back(step),
        }
    }

    /// Whether steps end only in the game's own sheet, and in the one that the present clause is in.
    pub fn pass_over_included_sheets(&mut self, passes_over: bool) {
        self.passes_over_included = passes_over;
    }

    /// [`Debugger::head_by`] in one go.
    pub fn step(&mut self, step: Step, direction: Direction, latched: Input) {
        self.head_by(step, direction, latched);
        self.finish_work();
    }

    fn head_forward(&mut self, step: Step, latched: Input) {
        let now = self.moment();
        let Some(frame) = self.frame_ahead(latched) else { return };
        match step {
            Step::Frame => self.head_for(Moment::after(frame)),
            Step::Clause if !self.passes_over_included => {
                self.head_for(Moment { frame, step: if now.is_mid_frame() { now.step + 1 } else { 0 } })
            }
            Step::Event | Step::Clause | Step::Over | Step::Out => {
                let (watch, end) = self.step_end(step);
                self.history.begin_frame(&mut self.world);
                self.set_motion(Motion::Step(watch, end));
            }
        }
    }

    fn head_back(&mut self, step: Step) {
        let now = self.moment();
        let frame_start = Moment::after(now.frame.saturating_sub(1).max(self.first_frame()));
        if step == Step::Frame || now.step == 0 {
            return self.head_for(frame_start);
        }
        if step == Step::Clause && now.is_mid_frame() && !self.passes_over_included {
            return self.head_for(Moment { step: now.step - 1, ..now });
        }
        let (mut watch, end) = self.step_end(step);
        let history = self.history.clone();
        self.set_motion(Motion::Seek(Job::new(async move {
            let mut finder = LastStepEnd { end, found: None };
            history.search_frame_back(now, &mut watch, &mut finder).await;
            (finder.found.unwrap_or(frame_start), None)
        })));
    }

    fn step_end(&self, step: Step) -> (Watch, StepEnd) {
        let mut watch = Watch::new(self.world.program());
        if step == Step::Event {
            for event in self.history.clauses.outline().events.indices() {
                watch.attend_to(self.loaded().first_step(event), true);
            }
        } else {
            watch.attend_to_all(true);
        }
        if self.passes_over_included {
            let clauses = &self.history.clauses.outline().clauses;
            let present = self.clause().map(|clause| clauses[clause].span.file);
            for (id, clause) in clauses.iter_enumerated() {
                if clause.span.file.index() != 0 && Some(clause.span.file) != present {
                    watch.attend_to(id, false);
                }
            }
        }
        let depth_limit = match step {
            Step::Frame => 0,
            Step::Event | Step::Clause => usize::MAX,
            Step::Over => self.world.call_depth() + 1,
            Step::Out => self.world.call_depth(),
        };
        (watch, StepEnd { from: self.moment(), depth_limit })
    }

    /// Drops the frames after the present one, or the one that it is heading for, so that a new future can be played.
    pub fn forget_future(&mut self) {
        let frame = self.goal().unwrap_or(self.moment()).frame;
        if frame < self.timeline().frames() {
            self.history.timeline_mut().truncate(frame);
            self.replay_from(frame + 1);
        }
    }
}
