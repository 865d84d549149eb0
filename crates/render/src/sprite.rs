//! Drawing one look.

use crate::picture::{Brush, Corner, Picture};
use fastloop_program::{Blend, Flips, Look, Size, Tint};
use fastloop_runtime::Figure;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A look larger than this is worked out afresh each time, and only where it shows.
const LARGEST_KEPT: usize = 128 * 128;

/// A small look's stretches of colour, kept so that drawing it is only filling them.
pub(crate) struct Sprite(Option<Vec<Run>>);

struct Run {
    y: i32,
    columns: Range<i32>,
    colour: u32,
}

/// Where and how a look is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub corner: Corner,
    pub size: Size,
    pub flips: Flips,
    pub ink: Ink,
}

#[derive(Clone, Copy)]
pub(crate) struct Ink {
    pub tint: Tint,
    /// From 0 to 100.
    pub opacity: i32,
    pub blend: Blend,
}

impl Ink {
    #[inline]
    pub fn apply(self, colour: u32) -> Brush {
        debug_assert!((0..=100).contains(&self.opacity), "an opacity is a percentage");
        let opacity = ((colour >> 24) * self.opacity as u32 + 50) / 100;
        Brush { colour: opacity << 24 | self.tint.apply(colour) & 0xff_ffff, blend: self.blend }
    }
}

/// The sprites of one program's looks, by their addresses.
#[derive(Default)]
pub(crate) struct Sprites(FxHashMap<usize, Sprite>);

impl Sprites {
    pub fn of(&mut self, look: &Look) -> &Sprite {
        self.0.entry(std::ptr::from_ref(look).addr()).or_insert_with(|| Sprite::new(look))
    }
}

/// The part of a stretch that starts at `corner` which lies within `room`, from its own start.
fn showing(corner: i64, length: i32, room: i32) -> Range<i32> {
    (-corner).clamp(0, length.into()) as i32..(i64::from(room) - corner).clamp(0, length.into()) as i32
}

fn flipped(range: Range<i32>, flip: bool, length: i32) -> Range<i32> {
    if flip { length - range.end..length - range.start } else { range }
}

/// `corner` is the top left of the figure's bounds.
pub(crate) fn draw_turned(figure: &Figure<'_>, corner: Corner, ink: Ink, picture: &mut Picture) {
    let columns = showing(corner.left, figure.bounds.width, picture.width);
    for y in showing(corner.top, figure.bounds.height, picture.height) {
        figure.solid_runs(y, columns.clone(), |run, colour| picture.paint(corner, run, y, ink.apply(colour)));
    }
}

impl Sprite {
    pub fn new(look: &Look) -> Sprite {
        if look.size().area() > LARGEST_KEPT {
            return Sprite(None);
        }
        let mut runs = Vec::new();
        for y in 0..look.height {
            look.solid_runs(look.size(), y, 0..look.width, |columns, colour| runs.push(Run { y, columns, colour }));
        }
        Sprite(Some(runs))
    }

    pub fn draw(&self, look: &Look, Placement { corner, size, flips, ink }: Placement, picture: &mut Picture) {
        let columns = showing(corner.left, size.width, picture.width);
        let rows = showing(corner.top, size.height, picture.height);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let mut paint = |y: i32, columns: Range<i32>, colour: u32| {
            let y = if flips.y { size.height - 1 - y } else { y };
            picture.paint(corner, flipped(columns, flips.x, size.width), y, ink.apply(colour));
        };
        if let Some(runs) = &self.0
            && size == look.size()
        {
            for run in runs {
                paint(run.y, run.columns.clone(), run.colour);
            }
            return;
        }
        // The look knows nothing of flips, so it is asked for the part that will show once it is flipped.
        let columns = flipped(columns, flips.x, size.width);
        for y in flipped(rows, flips.y, size.height) {
            look.solid_runs(size, y, columns.clone(), |columns, colour| paint(y, columns, colour));
        }
    }
}
