//! The pixels of some words, and the outline around them.

use fastloop_program::Sides;
use std::ops::Range;

/// Rows of `0xaarrggbb`. Letters that have no colours of their own are white.
pub(super) struct Stencil {
    pub area: Sides,
    width: usize,
    pixels: Vec<u32>,
}

/// Pixels that are alike, side by side.
pub(super) struct Run {
    pub y: i64,
    pub columns: Range<i64>,
    pub pixel: u32,
    /// How much the letters and their outline cover together, which is no less than the letters alone do.
    pub covered: u8,
}

impl Stencil {
    /// `area` is not empty.
    pub fn new(area: Sides) -> Stencil {
        let width = (area.right - area.left) as usize;
        Stencil { area, width, pixels: vec![0; width * (area.bottom - area.top) as usize] }
    }

    pub fn into_pixels(self) -> Vec<u32> {
        self.pixels
    }

    /// The part of those columns that it has.
    fn part(&mut self, columns: Range<i64>, y: i64) -> &mut [u32] {
        let Sides { left, top, right, bottom } = self.area;
        let (start, end) = (columns.start.max(left), columns.end.min(right));
        if start >= end || !(top..bottom).contains(&y) {
            return &mut [];
        }
        &mut self.pixels[(y - top) as usize * self.width..][(start - left) as usize..(end - left) as usize]
    }

    pub fn fill(&mut self, columns: Range<i64>, y: i64, pixel: u32) {
        self.part(columns, y).fill(pixel);
    }

    /// Glyphs that join meet within a pixel, so their shares of it are added.
    pub fn cover(&mut self, bounds: Sides, coverage: &[u8]) {
        let unseen = (self.area.left - bounds.left).max(0) as usize;
        for (row, y) in coverage.chunks((bounds.right - bounds.left) as usize).zip(bounds.top..) {
            for (pixel, &share) in self.part(bounds.left..bounds.right, y).iter_mut().zip(&row[unseen..]) {
                if share > 0 {
                    *pixel = u32::from(share.saturating_add(opacity(*pixel))) << 24 | 0xff_ffff;
                }
            }
        }
    }

    /// With an outline of that width, which may be 0.
    pub fn runs(&self, outline: i32) -> Vec<Run> {
        let covered = self.spread(outline as usize);
        let mut runs: Vec<Run> = Vec::new();
        let rows = self.pixels.chunks(self.width).zip(covered.chunks(self.width));
        for ((pixels, covered), y) in rows.zip(self.area.top..) {
            for ((&pixel, &covered), x) in pixels.iter().zip(covered).zip(self.area.left..) {
                match runs.last_mut() {
                    _ if covered == 0 => {}
                    Some(run) if (run.y, run.columns.end, run.pixel, run.covered) == (y, x, pixel, covered) => {
                        run.columns.end += 1
                    }
                    _ => runs.push(Run { y, columns: x..x + 1, pixel, covered }),
                }
            }
        }
        runs
    }

    /// For each pixel, the highest opacity within a disc around it. The disc is taken a pair of rows at a time, from
    /// the narrowest, so the work grows with its radius and not with its area.
    fn spread(&self, radius: usize) -> Vec<u8> {
        // A thin stroke covers no pixel wholly, but its outline should be solid all the same.
        let strength = if radius == 0 { 1 } else { 2 };
        let mut widened: Vec<u8> = self.pixels.iter().map(|&pixel| opacity(pixel).saturating_mul(strength)).collect();
        let mut spread = vec![0; widened.len()];
        let mut reach = 0;
        for rows in (0..=radius).rev() {
            while reach < (radius * (radius + 1) - rows * rows).isqrt() {
                widened.chunks_mut(self.width).for_each(widen);
                reach += 1;
            }
            let shift = (rows * self.width).min(widened.len());
            raise(&mut spread[shift..], &widened);
            raise(&mut spread, &widened[shift..]);
        }
        spread
    }
}

fn opacity(pixel: u32) -> u8 {
    (pixel >> 24) as u8
}

/// By one pixel to each side.
fn widen(row: &mut [u8]) {
    let mut before = 0;
    for at in 0..row.len() {
        let own = row[at];
        row[at] = own.max(before).max(row.get(at + 1).copied().unwrap_or(0));
        before = own;
    }
}

fn raise(low: &mut [u8], high: &[u8]) {
    for (low, &high) in low.iter_mut().zip(high) {
        *low = high.max(*low);
    }
}
