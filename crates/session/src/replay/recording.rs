//! Writing down the inputs of a run as a replay.

use super::Setting;
use fastloop_runtime::Input;
use fastloop_syntax::quote;
use std::fmt::Write;

/// A replay being written, a line for each change of input.
#[derive(Clone)]
pub struct Recording {
    text: String,
    /// The input of the frames that have no line yet, and how many they are.
    pending: (Input, u64),
}

impl Recording {
    /// `game` is the sheet's path from the replay's folder. With no `level` it starts in the first.
    pub fn new(game: &str, level: Option<&str>, seed: u64) -> Recording {
        let mut text = format!("play {}\n", quote(game));
        if let Some(level) = level {
            _ = writeln!(text, "level {}", quote(level));
        }
        if seed != 0 {
            _ = writeln!(text, "seed {seed}");
        }
        Recording { text: text + "\n", pending: (Input::default(), 0) }
    }

    pub fn frame(&mut self, input: Input) {
        self.frames(input, 1);
    }

    pub(super) fn frames(&mut self, input: Input, count: u64) {
        if input != self.pending.0 {
            self.flush();
            if input.pointer != self.pending.0.pointer {
                _ = writeln!(self.text, "mouse at {}, {}", input.pointer.x, input.pointer.y);
            }
        }
        self.pending = (input, self.pending.1.saturating_add(count));
    }

    pub fn set(&mut self, setting: &Setting) {
        self.line(&setting.to_string());
    }

    /// Adds any other line, such as an `expect`, after the frames so far.
    pub fn line(&mut self, line: &str) {
        self.flush();
        _ = writeln!(self.text, "{line}");
    }

    fn flush(&mut self) {
        _ = match (self.pending.0.held, std::mem::take(&mut self.pending.1)) {
            (_, 0) => Ok(()),
            (held, frames) if held.is_empty() => writeln!(self.text, "wait {frames}"),
            (held, frames) => writeln!(self.text, "hold {held} for {frames}"),
        };
    }

    pub fn finish(mut self) -> String {
        self.flush();
        self.text
    }
}
