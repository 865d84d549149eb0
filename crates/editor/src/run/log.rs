//! The latest lines that a game has logged, in a bounded amount of memory.

use crate::words;
use std::collections::VecDeque;

const MOST_LINES: usize = 10_000;
const MOST_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Log {
    /// Each with its frame. Only as much of a line is kept as is ever shown.
    lines: VecDeque<(u64, String)>,
    bytes: usize,
}

impl Log {
    pub fn lines(&self) -> &VecDeque<(u64, String)> {
        &self.lines
    }

    pub fn clear(&mut self) {
        *self = Log::default();
    }

    /// They take the place of what this frame and later ones logged when they last ran.
    pub fn add_frame<'a>(&mut self, frame: u64, lines: impl Iterator<Item = &'a str>) {
        while let Some((_, line)) = self.lines.pop_back_if(|(logged_on, _)| *logged_on >= frame) {
            self.bytes -= line.len();
        }
        for line in lines {
            let line = words::shortened(line).into_owned();
            self.bytes += line.len();
            self.lines.push_back((frame, line));
            while self.lines.len() > MOST_LINES || self.bytes > MOST_BYTES {
                let (_, oldest) = self.lines.pop_front().expect("a log that is too large has lines");
                self.bytes -= oldest.len();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn huge_lines_take_little_memory_and_the_latest_are_kept() {
        let huge = "é".repeat(500_000);
        let mut log = Log::default();
        for frame in 1..=2000 {
            log.add_frame(frame, std::iter::repeat_n(huge.as_str(), 10));
        }
        assert!(log.lines().iter().map(|(_, line)| line.len()).sum::<usize>() <= MOST_BYTES);
        assert_eq!(log.lines().back().map(|(frame, line)| (*frame, line.ends_with("é…"))), Some((2000, true)));
        log.add_frame(1, ["again"].into_iter());
        assert_eq!((log.lines().len(), log.bytes), (1, 5));
    }
}
