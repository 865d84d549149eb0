//! What determines a run beside its sheet: the level, the seed, the inputs and the inspector's changes.

use fastloop_program::{Control, Controls};
use fastloop_runtime::{Input, World};
use fastloop_session::replay::{Recording, Setting};
use std::collections::BTreeMap;
use std::ops::Range;

/// A point in a run: just before one step of a frame, or after the frame. Later moments compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment {
    /// Counted from the start of the run, from 1.
    pub frame: u64,
    /// How many of that frame's conditions and actions have been reached, or [`Moment::END`].
    pub step: u64,
}

impl Moment {
    pub const END: u64 = u64::MAX;
    pub const START: Moment = Moment::after(0);

    /// Between that frame and the next, with any changes made there.
    pub const fn after(frame: u64) -> Moment {
        Moment { frame, step: Moment::END }
    }

    /// Where the world stands. Within a step, that is the moment before the next one.
    pub fn of(world: &World) -> Moment {
        Moment { frame: world.frames_run(), step: if world.is_mid_frame() { world.steps_begun() } else { Moment::END } }
    }

    /// The last frame that has ended by then.
    pub(crate) fn last_whole_frame(self) -> u64 {
        self.frame.saturating_sub(self.is_mid_frame().into())
    }

    pub fn is_mid_frame(self) -> bool {
        self.step != Moment::END
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    /// `None` for the first.
    pub level: Option<String>,
    pub seed: u64,
    frames: u64,
    /// Each frame whose input differs from the one before.
    changes: BTreeMap<u64, Input>,
    /// By the frame that they follow.
    pub(crate) settings: BTreeMap<u64, Vec<Setting>>,
}

impl Timeline {
    /// What each of the inspector's changes sets, as it is spelled.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.settings.values().flatten().map(|setting| setting.target.as_str())
    }

    /// The same, to be respelled for [`Debugger::set_timeline`](crate::Debugger::set_timeline).
    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.settings.values_mut().flatten().map(|setting| &mut setting.target)
    }

    pub fn new(level: Option<String>, seed: u64) -> Timeline {
        Timeline { level, seed, ..Timeline::default() }
    }

    /// The last frame that has an input.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Past the end nothing is held, and the pointer stays where it was.
    pub fn input(&self, frame: u64) -> Input {
        let input = self.changes.range(..=frame).next_back().map_or_else(Input::default, |(_, input)| *input);
        if frame > self.frames { Input { held: Controls::NONE, ..input } } else { input }
    }

    /// Adds a frame at the end.
    pub fn push(&mut self, input: Input) {
        if input != self.input(self.frames) {
            self.changes.insert(self.frames + 1, input);
        }
        self.frames += 1;
    }

    /// The stretches of equal input that make up those frames.
    pub fn runs(&self, frames: Range<u64>) -> impl Iterator<Item = (Range<u64>, Input)> {
        let mut start = frames.start.max(1);
        let end = frames.end.min(self.frames + 1);
        std::iter::from_fn(move || {
            if start >= end {
                return None;
            }
            let first = start;
            start = self.changes.range(first + 1..).next().map_or(end, |(&next, _)| next.min(end));
            Some((first..start, self.input(first)))
        })
    }

    /// The stretches of those frames on which `control` is held.
    pub fn lane(&self, control: Control, frames: Range<u64>) -> Vec<Range<u64>> {
        let mut lane: Vec<Range<u64>> = Vec::new();
        for (run, _) in self.runs(frames).filter(|(_, input)| input.held.contains(control)) {
            match lane.last_mut() {
                Some(last) if last.end == run.start => last.end = run.end,
                _ => lane.push(run),
            }
        }
        lane
    }

    /// Each of the inspector's changes, with the frame that it follows.
    pub fn settings(&self) -> impl Iterator<Item = (u64, &Setting)> {
        self.settings.iter().flat_map(|(&frame, settings)| settings.iter().map(move |setting| (frame, setting)))
    }

    pub(crate) fn settings_after(&self, frame: u64) -> &[Setting] {
        self.settings.get(&frame).map_or(&[], Vec::as_slice)
    }

    /// Keeps everything up to the moment after `frame`.
    pub fn truncate(&mut self, frame: u64) {
        self.frames = self.frames.min(frame);
        self.changes.split_off(&(self.frames + 1));
        self.settings.split_off(&(self.frames + 1));
    }

    /// Frames past the end are added.
    pub(crate) fn set_control(&mut self, control: Control, frames: Range<u64>, held: bool) {
        let frames = frames.start.max(1)..frames.end;
        if frames.is_empty() {
            return;
        }
        if frames.end > self.frames + 1 {
            self.push(self.input(self.frames + 1));
            self.frames = frames.end - 1;
        }
        for edge in [frames.start, frames.end].into_iter().filter(|&edge| edge <= self.frames) {
            self.changes.insert(edge, self.input(edge));
        }
        for (_, input) in self.changes.range_mut(frames) {
            input.held.set(control, held);
        }
        let mut before = Input::default();
        self.changes.retain(|_, input| std::mem::replace(&mut before, *input) != *input);
    }

    /// Everything up to the moment after frame `last`. `game` is the sheet's path from the replay's folder.
    pub fn recording(&self, game: &str, last: u64) -> Recording {
        let mut recording = Recording::new(game, self.level.as_deref(), self.seed);
        for frame in 0..=last {
            if frame > 0 {
                recording.frame(self.input(frame));
            }
            for setting in self.settings_after(frame) {
                recording.set(setting);
            }
        }
        recording
    }
}
