//! A thing's solid pixels as rows of bits, to be tested 64 at a time.

use crate::Figure;
use fastloop_program::{Flips, Look, Size};
use std::ops::Range;

/// The lowest bit of a word is its leftmost pixel.
pub(crate) struct Mask {
    words_per_row: usize,
    words: Vec<u64>,
}

impl Mask {
    fn empty(size: Size) -> Mask {
        Mask { words_per_row: (size.width as usize).div_ceil(64), words: vec![0; Mask::bytes_for(size) / 8] }
    }

    pub fn bytes_for(size: Size) -> usize {
        (size.width as usize).div_ceil(64) * size.height as usize * 8
    }

    pub fn of_look(look: &Look, flips: Flips) -> Mask {
        let Size { width, height } = look.size();
        let mut mask = Mask::empty(look.size());
        for (y, row) in (0..).zip(mask.words.chunks_mut(mask.words_per_row)) {
            let y = if flips.y { height - 1 - y } else { y };
            look.solid_runs(look.size(), y, 0..width, |run, _| {
                fill(row, if flips.x { width - run.end..width - run.start } else { run });
            });
        }
        mask
    }

    /// Over the figure's bounds, of the pixels whose colour `counts`.
    pub fn of_figure(figure: &Figure<'_>, counts: impl Fn(u32) -> bool) -> Mask {
        let mut mask = Mask::empty(figure.bounds.size());
        for (y, row) in (0..).zip(mask.words.chunks_mut(mask.words_per_row)) {
            figure.solid_runs(y, 0..figure.bounds.width, |run, colour| {
                if counts(colour) {
                    fill(row, run);
                }
            });
        }
        mask
    }

    /// The 64 pixels of row `y` from `x` on. Those beside the mask are empty.
    #[inline]
    pub fn word(&self, x: i64, y: i64) -> u64 {
        let row = &self.words[y as usize * self.words_per_row..][..self.words_per_row];
        let word = |at: i64| u128::from(row.get(at as usize).copied().unwrap_or(0));
        ((word((x >> 6) + 1) << 64 | word(x >> 6)) >> (x & 63)) as u64
    }
}

fn fill(row: &mut [u64], run: Range<i32>) {
    for word in run.start / 64..=(run.end - 1) / 64 {
        row[word as usize] |= bits(i64::from(run.start - word * 64)..i64::from(run.end - word * 64));
    }
}

/// The bits of a word that lie in `range`.
#[inline]
pub(super) fn bits(range: Range<i64>) -> u64 {
    let below = |end: i64| if end >= 64 { u64::MAX } else { (1 << end.max(0)) - 1 };
    below(range.end) & !below(range.start)
}
