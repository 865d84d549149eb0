//! What a search has to say.

use crate::Assumptions;
use crate::question::DEFAULT_CONTROLS;
use fastloop_program::Controls;
use fastloop_runtime::{Input, Limit};
use fastloop_session::Problem;
use std::fmt;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// The conditions hold after these frames, which follow the start of the search.
    Found(Vec<Input>),
    /// A proof: every state that the controls can lead to has been seen.
    Impossible,
    Undecided(Reason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Frames,
    Time,
    Memory,
    Cancelled,
    /// The others come when no new state remains, but that proves nothing.
    Pointer,
    UntriedControls(Controls),
    Fault(Limit),
    Quick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// Every sequence up to this length has been tried. In a quick search, the longest tried.
    pub depth: u64,
    pub states: u64,
    pub frames_tried: u64,
    /// Never less than the search holds.
    pub bytes: u64,
    pub elapsed: Duration,
}

/// It displays as one line, whose first word is `found`, `impossible` or `undecided`.
#[derive(Clone, Debug)]
pub struct Report {
    pub answer: Answer,
    pub progress: Progress,
    pub controls: Controls,
    pub quick: bool,
    pub assumed: Assumptions,
    /// It met a frame without end, and from then on gave up any that ran long.
    pub skipped_long_frames: bool,
    pub stopping: Option<Stopping>,
}

/// The first way that the search found to stop the game at a limit.
#[derive(Clone, Debug)]
pub struct Stopping {
    /// They follow the start of the search.
    pub inputs: Vec<Input>,
    pub problem: Problem,
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Frames => out.write_str("the limit on frames came first"),
            Reason::Time => out.write_str("the time ran out"),
            Reason::Memory => out.write_str("the memory ran out"),
            Reason::Cancelled => out.write_str("the search was interrupted"),
            Reason::Pointer => out.write_str("the sheet or the goal reads the pointer, which the search does not move"),
            Reason::UntriedControls(rest) => {
                write!(out, "more than {DEFAULT_CONTROLS} controls are read, and these were not tried: {rest}")
            }
            Reason::Fault(limit) => write!(out, "some inputs stop the game, as {limit}"),
            Reason::Quick => out.write_str("nothing new remains for a quick search, which skips some inputs"),
        }
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = counted(self.progress.states, "state");
        let has_skipped = self.quick || self.skipped_long_frames;
        match &self.answer {
            Answer::Found(inputs) => {
                write!(out, "found in {}: ", counted(inputs.len() as u64, "frame"))?;
                if has_skipped {
                    out.write_str("there may be a shorter way")?;
                } else if self.controls.is_empty() {
                    out.write_str("there is no shorter way")?;
                } else {
                    write!(out, "there is no shorter way with {}", self.controls)?;
                }
            }
            Answer::Impossible if self.controls.is_empty() => {
                write!(out, "impossible in all {states}, with no controls")?;
            }
            Answer::Impossible => write!(out, "impossible in all {states} that can be reached with {}", self.controls)?,
            Answer::Undecided(reason) => {
                let ways = if has_skipped { "some ways" } else { "every way" };
                let depth = counted(self.progress.depth, "frame");
                return write!(out, "undecided after {ways} of up to {depth} ({states}): {reason}");
            }
        }
        if !self.assumed.is_empty() {
            write!(out, ", assuming {}", self.assumed)?;
        }
        Ok(())
    }
}
