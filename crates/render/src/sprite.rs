//! Drawing one look.

use crate::Picture;
use fastloop_program::{Look, Tint};
use fastloop_runtime::Figure;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A look larger than this is worked out afresh each time, and only where it shows.
const LARGEST_KEPT: i64 = 128 * 128;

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
    /// In the picture.
    pub corner: (i64, i64),
    pub size: (i32, i32),
    pub flips: (bool, bool),
    pub ink: Ink,
}

#[derive(Clone, Copy)]
pub(crate) struct Ink {
    pub tint: Tint,
    /// From 0 to 100.
    pub opacity: i32,
}

impl Ink {
    #[inline]
    pub fn apply(self, colour: u32) -> u32 {
        let opacity = ((colour >> 24) * self.opacity as u32 + 50) / 100;
        opacity << 24 | self.tint.apply(colour) & 0xff_ffff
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

/// `corner` is the top left of the figure's bounds, in the picture.
pub(crate) fn draw_turned(figure: &Figure<'_>, corner: (i64, i64), ink: Ink, picture: &mut Picture) {
    let columns = showing(corner.0, figure.bounds.width, picture.width);
    for y in showing(corner.1, figure.bounds.height, picture.height) {
        figure.solid_runs(y, columns.clone(), |run, colour| {
            let run = corner.0 + i64::from(run.start)..corner.0 + i64::from(run.end);
            picture.paint(run, corner.1 + i64::from(y), ink.apply(colour));
        });
    }
}

impl Sprite {
    pub fn new(look: &Look) -> Sprite {
        if i64::from(look.width) * i64::from(look.height) > LARGEST_KEPT {
            return Sprite(None);
        }
        let mut runs = Vec::new();
        for y in 0..look.height {
            look.solid_runs((look.width, look.height), y, 0..look.width, |columns, colour| {
                runs.push(Run { y, columns, colour })
            });
        }
        Sprite(Some(runs))
    }

    pub fn draw(&self, look: &Look, Placement { corner, size, flips, ink }: Placement, picture: &mut Picture) {
        let flipped = |range: Range<i32>, flip: bool, length: i32| {
            if flip { length - range.end..length - range.start } else { range }
        };
        let (columns, rows) = (showing(corner.0, size.0, picture.width), showing(corner.1, size.1, picture.height));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let mut paint = |y: i32, columns: Range<i32>, colour: u32| {
            let (columns, y) = (flipped(columns, flips.0, size.0), flipped(y..y + 1, flips.1, size.1).start);
            let colour = ink.apply(colour);
            picture.paint(
                corner.0 + i64::from(columns.start)..corner.0 + i64::from(columns.end),
                corner.1 + i64::from(y),
                colour,
            );
        };
        match &self.0 {
            Some(runs) if size == (look.width, look.height) => {
                for run in runs {
                    paint(run.y, run.columns.clone(), run.colour);
                }
            }
            _ => {
                for y in flipped(rows, flips.1, size.1) {
                    look.solid_runs(size, y, flipped(columns.clone(), flips.0, size.0), |columns, colour| {
                        paint(y, columns, colour)
                    });
                }
            }
        }
    }
}
