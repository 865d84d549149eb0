//! Drawing one look.

use crate::Picture;
use fastloop_program::Look;
use std::ops::Range;

/// A look larger than this is worked out afresh each time, and only where it shows.
const LARGEST_KEPT: i32 = 128 * 128;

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
    /// Replaces the colour of every pixel, but not its opacity.
    pub tint: Option<u32>,
}

impl Sprite {
    pub fn new(look: &Look) -> Sprite {
        Sprite((look.width * look.height <= LARGEST_KEPT).then(|| {
            let mut runs = Vec::new();
            for y in 0..look.height {
                look.solid_runs((look.width, look.height), y, 0..look.width, |columns, colour| {
                    runs.push(Run { y, columns, colour })
                });
            }
            runs
        }))
    }

    pub fn draw(&self, look: &Look, Placement { corner, size, flips, tint }: Placement, picture: &mut Picture) {
        let flipped = |range: Range<i32>, flip: bool, length: i32| {
            if flip { length - range.end..length - range.start } else { range }
        };
        let showing = |corner: i64, length: i32, room: i32| {
            (-corner).clamp(0, length.into()) as i32..(i64::from(room) - corner).clamp(0, length.into()) as i32
        };
        let (columns, rows) = (showing(corner.0, size.0, picture.width), showing(corner.1, size.1, picture.height));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let mut paint = |y: i32, columns: Range<i32>, colour: u32| {
            let (columns, y) = (flipped(columns, flips.0, size.0), flipped(y..y + 1, flips.1, size.1).start);
            let colour = tint.map_or(colour, |tint| colour & 0xff00_0000 | tint & 0xff_ffff);
            picture.paint(
                corner.0 + i64::from(columns.start)..corner.0 + i64::from(columns.end),
                corner.1 + i64::from(y),
                colour,
            );
        };
        match self.0.as_ref().filter(|_| size == (look.width, look.height)) {
            Some(runs) => runs.iter().for_each(|run| paint(run.y, run.columns.clone(), run.colour)),
            None => {
                for y in flipped(rows, flips.1, size.1) {
                    look.solid_runs(size, y, flipped(columns.clone(), flips.0, size.0), |columns, colour| {
                        paint(y, columns, colour)
                    });
                }
            }
        }
    }
}
