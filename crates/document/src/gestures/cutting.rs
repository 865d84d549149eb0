//! Finding the frames in a sprite sheet.

use fastloop_assets::Pixels;
use fastloop_program::{Point, Rect, Size};
use std::ops::Range;

pub const MOST_CELLS: usize = 10_000;
const SMALLEST_GUESS: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub cell: Size,
    /// Before the first cell, and between each two.
    pub margin: Point,
    pub gap: Point,
}

/// In a picture with no clear pixel at its top left, that pixel's colour is the background.
fn is_blank(pixels: &Pixels, x: i32, y: i32) -> bool {
    pixels.at(x, y) >> 24 == 0 || pixels.at(x, y) == pixels.cells[0]
}

/// Whether none of it can be seen.
pub fn is_clear(pixels: &Pixels, area: Rect) -> bool {
    (0..area.height).all(|y| (0..area.width).all(|x| pixels.at(area.left + x, area.top + y) >> 24 == 0))
}

fn used_rows(pixels: &Pixels) -> Vec<bool> {
    (0..pixels.size.height).map(|y| (0..pixels.size.width).any(|x| !is_blank(pixels, x, y))).collect()
}

fn used_columns(pixels: &Pixels, rows: Range<i32>) -> Vec<bool> {
    (0..pixels.size.width).map(|x| rows.clone().any(|y| !is_blank(pixels, x, y))).collect()
}

fn runs(used: &[bool]) -> Vec<Range<i32>> {
    let mut start = 0;
    let ranges = used.chunk_by(|a, b| a == b).map(|run| {
        start += run.len() as i32;
        (run[0], start - run.len() as i32..start)
    });
    ranges.filter(|(is_used, _)| *is_used).map(|(_, range)| range).collect()
}

/// The shortest cell and its gap that cut through nothing, and leave cells empty only after the second and the last used.
fn period(used: &[bool]) -> (i32, i32) {
    let length = used.len();
    let smallest = SMALLEST_GUESS as usize;
    for gap in 0..=2 {
        for step in (smallest + gap..=(length + gap) / 2).filter(|&step| (length + gap).is_multiple_of(step)) {
            let is_clean = |edge: usize| match gap {
                0 => !used[edge - 1] || !used[edge],
                _ => !used[edge - gap..edge].contains(&true),
            };
            let is_used = |cell: &&[bool]| cell.contains(&true);
            let (leading, all) =
                (used.chunks(step).take_while(is_used).count(), used.chunks(step).filter(is_used).count());
            if leading == all && all >= 2 && (step..length).step_by(step).all(is_clean) {
                return ((step - gap) as i32, gap as i32);
            }
        }
    }
    (length as i32, 0)
}

/// Square frames whose sprites touch here and there, as a sword may reach the next.
fn is_a_tight_strip(pixels: &Pixels) -> bool {
    let Size { width, height } = pixels.size;
    let touches =
        |edge: i32| (0..height).filter(|&y| !is_blank(pixels, edge - 1, y) && !is_blank(pixels, edge, y)).count();
    let has_a_sprite = |left: i32| !is_clear(pixels, Rect { left, top: 0, width: height, height });
    let edges = || (height..width).step_by(height as usize);
    height >= SMALLEST_GUESS
        && width > height
        && width % height == 0
        && pixels.cells[0] >> 24 == 0
        && edges().all(|edge| touches(edge) <= height as usize / 4 && has_a_sprite(edge))
}

/// As in `Run (32x32).png`.
fn size_in(name: &str) -> Option<Size> {
    let words = name.split(|it: char| !it.is_ascii_digit() && it != 'x');
    let mut sizes = words.filter_map(|word| word.trim_matches('x').split_once('x'));
    sizes.find_map(|(width, height)| Some(Size::new(width.parse().ok()?, height.parse().ok()?)))
}

impl Grid {
    pub fn of_cell(cell: Size) -> Grid {
        Grid { cell, margin: Point::ZERO, gap: Point::ZERO }
    }

    /// From the file's name, or the blank lines between its sprites. Otherwise it is one picture.
    pub fn guess(pixels: &Pixels, name: &str) -> Grid {
        let Size { width, height } = pixels.size;
        let divides = |cell: &Size| cell.area() > 0 && width % cell.width == 0 && height % cell.height == 0;
        if let Some(cell) = size_in(name).filter(|cell| cell.longer_side() <= width.max(height)).filter(divides) {
            return Grid::of_cell(cell);
        }
        let (across, down) = (period(&used_columns(pixels, 0..height)), period(&used_rows(pixels)));
        if across.0 == width && is_a_tight_strip(pixels) {
            return Grid::of_cell(Size::new(height, height));
        }
        Grid { cell: Size::new(across.0, down.0), margin: Point::ZERO, gap: Point::new(across.1, down.1) }
    }

    /// How many columns and rows fit.
    pub fn counts(self, size: Size) -> (i32, i32) {
        let count = |length: i32, cell: i32, margin: i32, gap: i32| ((length - margin + gap) / (cell + gap)).max(0);
        (
            count(size.width, self.cell.width, self.margin.x, self.gap.x),
            count(size.height, self.cell.height, self.margin.y, self.gap.y),
        )
    }

    pub fn with_counts(self, size: Size, (columns, rows): (i32, i32)) -> Grid {
        let side = |length: i32, count: i32, margin: i32, gap: i32| ((length - margin + gap) / count - gap).max(1);
        let width = side(size.width, columns.max(1), self.margin.x, self.gap.x);
        Grid { cell: Size::new(width, side(size.height, rows.max(1), self.margin.y, self.gap.y)), ..self }
    }

    /// Row by row, and no more than [`MOST_CELLS`].
    pub fn cells(self, size: Size) -> Vec<Rect> {
        let (columns, rows) = self.counts(size);
        let step = self.gap + Point::new(self.cell.width, self.cell.height);
        let corners = (0..rows).flat_map(|row| (0..columns).map(move |it| Point::new(it * step.x, row * step.y)));
        corners.take(MOST_CELLS).map(|corner| Rect::new(corner + self.margin, self.cell)).collect()
    }
}

/// Sprites of any size that blank lines part. Those of one row keep its height, and so their places in it.
pub fn loose_sprites(pixels: &Pixels) -> Vec<Rect> {
    let in_row = |rows: Range<i32>| {
        let (top, height) = (rows.start, rows.len() as i32);
        let columns = runs(&used_columns(pixels, rows));
        columns.into_iter().map(move |it| Rect { left: it.start, top, width: it.len() as i32, height })
    };
    runs(&used_rows(pixels)).into_iter().flat_map(in_row).take(MOST_CELLS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each sprite leaves `border` pixels of its cell clear, all round.
    fn sheet(cell: Size, (columns, rows): (i32, i32), gap: i32, border: i32) -> Pixels {
        let size = Size::new(columns * (cell.width + gap) - gap, rows * (cell.height + gap) - gap);
        Pixels::from_fn(size, |x, y| {
            let is_in = |at: i32, side: i32| (border..side - border).contains(&(at % (side + gap)));
            if is_in(x, cell.width) && is_in(y, cell.height) { 0xff00_0000 + (y * size.width + x) as u32 } else { 0 }
        })
    }

    #[test]
    fn the_cell_is_guessed_from_blank_lines_or_the_name() {
        let cell = Size::new(16, 24);
        assert_eq!(Grid::guess(&sheet(cell, (6, 3), 0, 2), "hero"), Grid::of_cell(cell));
        assert_eq!(Grid::guess(&sheet(cell, (1, 1), 0, 2), "hero"), Grid::of_cell(cell));
        assert_eq!(
            Grid::guess(&sheet(cell, (4, 2), 1, 0), "tiles"),
            Grid { gap: Point::new(1, 1), ..Grid::of_cell(cell) }
        );
        assert_eq!(Grid::guess(&sheet(cell, (4, 1), 0, 0), "Box (16x24)"), Grid::of_cell(cell));
        assert_eq!(Grid::guess(&sheet(cell, (4, 1), 0, 0), "sky 0x0").cell, Size::new(64, 24));
    }

    #[test]
    fn sprites_may_touch_a_little_and_the_last_cells_be_empty() {
        let (cell, strip) = (Size::new(16, 16), sheet(Size::new(16, 16), (4, 1), 0, 2));
        let with = |pixel: &dyn Fn(i32, i32) -> u32| Grid::guess(&Pixels::from_fn(strip.size, pixel), "").cell;
        assert_eq!(with(&|x, y| if y == 9 { 0xffff_ffff } else { strip.at(x, y) }), cell);
        assert_eq!(with(&|x, y| if x >= 48 { 0 } else { strip.at(x, y) }), cell);
        assert_eq!(with(&|x, y| if y >= 9 { 0xffff_ffff } else { strip.at(x, y) }), strip.size);
    }

    #[test]
    fn loose_sprites_are_found_row_by_row() {
        let found = loose_sprites(&sheet(Size::new(10, 10), (2, 2), 0, 2));
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| (it.left, it.top, it.width))),
            [(2, 2, 6), (12, 2, 6), (2, 12, 6), (12, 12, 6)]
        );
    }
}
