//! A thing's solid pixels as rows of bits, to be tested 64 at a time.

use crate::Figure;
use fastloop_program::Look;
use std::ops::Range;

/// The lowest bit of a word is its leftmost pixel.
pub(crate) struct Mask {
    words_per_row: usize,
    words: Vec<u64>,
}

impl Mask {
    /// With `only_colour` (`0xrrggbb`), just the pixels of that colour are solid.
    pub fn new(look: &Look, flips: (bool, bool), only_colour: Option<u32>) -> Mask {
        let (width, height) = (look.width, look.height);
        let words_per_row = (width as usize).div_ceil(64);
        let mut words = vec![0; words_per_row * height as usize];
        for (y, row) in (0..).zip(words.chunks_mut(words_per_row)) {
            look.solid_runs((width, height), if flips.1 { height - 1 - y } else { y }, 0..width, |run, colour| {
                if only_colour.is_none_or(|only| only == colour & 0xff_ffff) {
                    let run = if flips.0 { width - run.end..width - run.start } else { run };
                    fill(row, run);
                }
            });
        }
        Mask { words_per_row, words }
    }

    /// The same for a look in a pose, over the figure's bounds.
    pub fn of_figure(figure: &Figure<'_>, only_colour: Option<u32>) -> Mask {
        let words_per_row = (figure.bounds.width as usize).div_ceil(64);
        let mut words = vec![0; words_per_row * figure.bounds.height as usize];
        for (y, row) in (0..).zip(words.chunks_mut(words_per_row)) {
            figure.solid_runs(y, 0..figure.bounds.width, |run, colour| {
                if only_colour.is_none_or(|only| only == colour & 0xff_ffff) {
                    fill(row, run);
                }
            });
        }
        Mask { words_per_row, words }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    /// The 64 pixels of row `y` from `x` on. Those outside the mask are empty.
    #[inline]
    pub fn word(&self, x: i64, y: i64) -> u64 {
        let row = &self.words[y as usize * self.words_per_row..][..self.words_per_row];
        let word = |at: i64| row.get(at as usize).copied().unwrap_or(0);
        ((u128::from(word((x >> 6) + 1)) << 64 | u128::from(word(x >> 6))) >> (x & 63)) as u64
    }
}

fn fill(row: &mut [u64], run: Range<i32>) {
    for word in run.start / 64..=(run.end - 1) / 64 {
        row[word as usize] |= bits(i64::from(run.start - word * 64)..i64::from(run.end - word * 64));
    }
}

/// The bits of a word that lie in `range`.
#[inline]
pub(crate) fn bits(range: Range<i64>) -> u64 {
    let below = |end: i64| if end >= 64 { u64::MAX } else { (1 << end.max(0)) - 1 };
    below(range.end) & !below(range.start)
}
