//! What a thing looks like, row by row. Masks, colour tests and drawing all read it from here, so
//! they cannot disagree.

use crate::{Point, Size};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub width: i32,
    pub height: i32,
    pub paint: Paint,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Paint {
    /// `colour` is `0xrrggbb`.
    Shape { shape: Shape, colour: u32 },
    /// Rows of `0xaarrggbb` cells, each `scale` pixels square. A cell with any opacity is solid.
    Cells { columns: i32, scale: i32, cells: Arc<[u32]> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Box,
    Circle,
    Polygon(Vec<Point>),
}

impl Look {
    /// `pixels` are rows of `0xaarrggbb`.
    pub fn of_pixels(size: Size, pixels: Vec<u32>) -> Look {
        assert_eq!(pixels.len(), size.area(), "a picture has a colour for each pixel");
        let Size { width, height } = size;
        Look { width, height, paint: Paint::Cells { columns: width, scale: 1, cells: pixels.into() } }
    }

    #[inline]
    pub fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The work of [`Look::solid_runs`] over so many pixels of one row.
    pub fn row_work(&self, pixels: usize) -> usize {
        match &self.paint {
            Paint::Shape { shape: Shape::Box, .. } => 1,
            Paint::Shape { shape: Shape::Circle, .. } => 5,
            Paint::Shape { shape: Shape::Polygon(corners), .. } => {
                // Where the edges cross the row is sorted.
                2 + corners.len() * (3 + corners.len().max(1).ilog2() as usize / 2)
            }
            Paint::Cells { scale, .. } => 1 + pixels / *scale as usize,
        }
    }

    /// The work of [`Look::pixel`].
    pub fn pixel_work(&self) -> usize {
        match self.paint {
            Paint::Shape { shape: Shape::Polygon(_), .. } => self.row_work(1),
            Paint::Shape { shape: Shape::Circle, .. } => 2,
            Paint::Shape { shape: Shape::Box, .. } | Paint::Cells { .. } => 1,
        }
    }

    /// One pixel inside the box, as `0xaarrggbb`. It is solid if it has any opacity.
    #[inline]
    pub fn pixel(&self, x: i32, y: i32) -> u32 {
        match &self.paint {
            Paint::Cells { columns, scale: 1, cells } => cells[(y * columns + x) as usize],
            Paint::Cells { columns, scale, cells } => cells[(y / scale * columns + x / scale) as usize],
            Paint::Shape { shape: Shape::Box, colour } => colour | 0xff00_0000,
            Paint::Shape { shape: Shape::Circle, colour } => {
                let (w, h) = (i64::from(self.width), i64::from(self.height));
                let (across, down) = ((i64::from(2 * x + 1) - w) * h, (i64::from(2 * y + 1) - h) * w);
                if across * across + down * down <= w * w * h * h { colour | 0xff00_0000 } else { 0 }
            }
            Paint::Shape { .. } => {
                let mut found = 0;
                self.solid_runs(self.size(), y, x..x + 1, |_, colour| found = colour);
                found
            }
        }
    }

    /// Whether every pixel of the box is solid, so that no mask is needed.
    pub fn is_box(&self) -> bool {
        matches!(self.paint, Paint::Shape { shape: Shape::Box, .. })
    }

    /// Calls `run` with each stretch of solid pixels of one colour (`0xaarrggbb`) in row `y` that lies
    /// within `columns`. At a `size` other than its own, a shape is stretched and cells are repeated.
    pub fn solid_runs(&self, size: Size, y: i32, columns: Range<i32>, mut run: impl FnMut(Range<i32>, u32)) {
        let columns = columns.start.max(0)..columns.end.min(size.width);
        match &self.paint {
            Paint::Shape { shape, colour } => {
                let mut clipped = |start: i64, end: i64| {
                    let (start, end) = (start.max(columns.start.into()), end.min(columns.end.into()));
                    if start < end {
                        run(start as i32..end as i32, colour | 0xff00_0000);
                    }
                };
                match shape {
                    Shape::Box => clipped(0, size.width.into()),
                    Shape::Circle => ellipse_row(size, y, clipped),
                    Shape::Polygon(points) => polygon_row(points, self.size(), size, y, clipped),
                }
            }
            Paint::Cells { columns: per_row, scale, cells } => {
                let row = &cells[(y % self.height / scale * per_row) as usize..][..*per_row as usize];
                let mut x = columns.start;
                while x < columns.end {
                    let first = (x % self.width / scale) as usize;
                    let reach = ((columns.end - x) / scale + 2) as usize;
                    let alike = row[first..].iter().take(reach).take_while(|&&cell| cell == row[first]).count() as i32;
                    let end = (x - x % scale + alike * scale).min(columns.end);
                    if row[first] >> 24 != 0 {
                        run(x..end, row[first]);
                    }
                    x = end;
                }
            }
        }
    }
}

/// Lengths are doubled throughout, so that a pixel's centre is a whole number.
fn ellipse_row(Size { width, height }: Size, y: i32, mut run: impl FnMut(i64, i64)) {
    let (w, h, dy) = (i128::from(width), i128::from(height), i128::from(2 * y + 1 - height));
    let reach = (w * w * (h * h - dy * dy) / (h * h)).max(0).isqrt() as i64;
    let width = i64::from(width);
    run((width - reach).div_euclid(2), (width + reach + 1).div_euclid(2));
}

/// Exact in whole numbers: a stretched corner and a pixel's centre are brought to one denominator.
fn polygon_row(points: &[Point], own: Size, size: Size, y: i32, mut run: impl FnMut(i64, i64)) {
    let scaled = |&Point { x, y }: &Point| {
        (2 * i128::from(x) * i128::from(size.width), 2 * i128::from(y) * i128::from(size.height))
    };
    let centre = i128::from(2 * y + 1) * i128::from(own.height);
    // For the point `above / below` along the row: the first pixel whose centre is not left of it,
    // and the first whose centre is right of it.
    let pixels_at = |above: i128, below: i128| {
        let half = below * i128::from(own.width);
        let (above, below) = (above - half, 2 * half);
        ((above + below - 1).div_euclid(below) as i64, above.div_euclid(below) as i64 + 1)
    };
    let mut few = [(0, 0); 16];
    let mut many = vec![(0, 0); if points.len() > few.len() { points.len() } else { 0 }];
    let crossings = if many.is_empty() { &mut few[..] } else { &mut many[..] };
    let mut count = 0;
    for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
        let (from, to) = (scaled(from), scaled(to));
        let (top, bottom) = if from.1 <= to.1 { (from, to) } else { (to, from) };
        if top.1 == centre && bottom.1 == centre {
            run(pixels_at(top.0.min(bottom.0), 1).0, pixels_at(top.0.max(bottom.0), 1).1);
        } else if bottom.1 == centre {
            let (start, end) = pixels_at(bottom.0, 1);
            run(start, end);
        } else if (top.1..bottom.1).contains(&centre) {
            let rise = bottom.1 - top.1;
            crossings[count] = pixels_at(top.0 * rise + (bottom.0 - top.0) * (centre - top.1), rise);
            count += 1;
        }
    }
    crossings[..count].sort_unstable();
    for pair in crossings[..count].chunks_exact(2) {
        run(pair[0].0, pair[1].1);
    }
}
