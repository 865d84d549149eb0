//! Painting on a picture's pixels.

use fastloop_assets::Pixels;
use fastloop_program::{Axis, Look, Point, Rect, Size};
use image::ImageEncoder;

pub const CLEAR: u32 = 0;

/// Rows of `0xaarrggbb`. What is painted outside it is lost.
#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    pub size: Size,
    pub cells: Vec<u32>,
}

/// The box that holds both pixels.
pub fn between(a: Point, b: Point) -> Rect {
    Rect::new(Point::new(a.x.min(b.x), a.y.min(b.y)), Size::new((a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1))
}

/// The box around all that can be seen, or else the whole picture.
pub fn seen_part(pixels: &Pixels) -> Rect {
    let Size { width, height } = pixels.size;
    let rows: Vec<_> = (0..height).filter(|&y| (0..width).any(|x| pixels.at(x, y) >> 24 != 0)).collect();
    let columns: Vec<_> = (0..width).filter(|&x| rows.iter().any(|&y| pixels.at(x, y) >> 24 != 0)).collect();
    match (columns.first().zip(rows.first()), columns.last().zip(rows.last())) {
        (Some((&left, &top)), Some((&right, &bottom))) => between(Point::new(left, top), Point::new(right, bottom)),
        _ => Rect::new(Point::ZERO, pixels.size),
    }
}

pub fn pixels_of(look: &Look) -> Pixels {
    Pixels::from_fn(look.size(), |x, y| look.pixel(x, y))
}

pub fn png_of(pixels: &Pixels) -> Vec<u8> {
    let bytes: Vec<_> = pixels.cells.iter().flat_map(|cell| cell.rotate_left(8).to_be_bytes()).collect();
    let mut file = Vec::new();
    let Size { width, height } = pixels.size;
    image::codecs::png::PngEncoder::new(&mut file)
        .write_image(&bytes, width as u32, height as u32, image::ExtendedColorType::Rgba8)
        .expect("memory can be written to, and the pixels fit their size");
    file
}

pub fn flipped(pixels: &Pixels, axis: Axis) -> Pixels {
    let Size { width, height } = pixels.size;
    Pixels::from_fn(pixels.size, |x, y| match axis {
        Axis::X => pixels.at(width - 1 - x, y),
        Axis::Y => pixels.at(x, height - 1 - y),
    })
}

/// A quarter turn clockwise.
pub fn turned(pixels: &Pixels) -> Pixels {
    let Size { width, height } = pixels.size;
    Pixels::from_fn(Size::new(height, width), |x, y| pixels.at(y, height - 1 - x))
}

/// The pixels of that box, which may reach outside the picture.
pub fn framed(pixels: &Pixels, area: Rect) -> Pixels {
    let whole = Rect::new(Point::ZERO, pixels.size);
    Pixels::from_fn(area.size(), |x, y| {
        let at = area.corner() + Point::new(x, y);
        if whole.meets(Rect::pixel(at)) { pixels.at(at.x, at.y) } else { CLEAR }
    })
}

/// Takes out the colour of the top left pixel.
pub fn without_background(pixels: &Pixels) -> Pixels {
    let cells = pixels.cells.iter().map(|&cell| if cell == pixels.cells[0] { CLEAR } else { cell });
    Pixels { size: pixels.size, cells: cells.collect() }
}

impl Canvas {
    pub fn of(pixels: &Pixels) -> Canvas {
        Canvas { size: pixels.size, cells: pixels.cells.to_vec() }
    }

    pub fn pixels(&self) -> Pixels {
        Pixels { size: self.size, cells: self.cells[..].into() }
    }

    fn index(&self, Point { x, y }: Point) -> Option<usize> {
        let Size { width, height } = self.size;
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }

    pub fn at(&self, pixel: Point) -> Option<u32> {
        self.index(pixel).map(|index| self.cells[index])
    }

    pub fn fill_box(&mut self, area: Rect, colour: u32) {
        let Size { width, height } = self.size;
        for y in area.top.max(0)..(area.top + area.height).min(height) {
            for x in area.left.max(0)..(area.left + area.width).min(width) {
                self.cells[(y * width + x) as usize] = colour;
            }
        }
    }

    /// With a square pen of that side.
    pub fn line(&mut self, from: Point, to: Point, pen: i32, colour: u32) {
        let way = to - from;
        let steps = way.x.abs().max(way.y.abs()).max(1);
        let along = |length: i32, step: i32| (f64::from(length) * f64::from(step) / f64::from(steps)).round() as i32;
        for step in 0..=steps {
            let middle = from + Point::new(along(way.x, step), along(way.y, step));
            self.fill_box(Rect::new(middle - Point::new((pen - 1) / 2, (pen - 1) / 2), Size::new(pen, pen)), colour);
        }
    }

    /// A box, or the ellipse in it. With no pen it is filled.
    pub fn figure(&mut self, area: Rect, is_round: bool, pen: Option<i32>, colour: u32) {
        let holds = |x: i32, y: i32, inset: i32| {
            let (width, height) = (f64::from(area.width - 2 * inset), f64::from(area.height - 2 * inset));
            let across = f64::from(2 * (x - area.left) + 1 - area.width).abs() / width;
            let down = f64::from(2 * (y - area.top) + 1 - area.height).abs() / height;
            width > 0.0 && height > 0.0 && if is_round { across.hypot(down) <= 1.0 } else { across.max(down) <= 1.0 }
        };
        for y in area.top.max(0)..(area.top + area.height).min(self.size.height) {
            for x in area.left.max(0)..(area.left + area.width).min(self.size.width) {
                if holds(x, y, 0) && pen.is_none_or(|pen| !holds(x, y, pen)) {
                    self.cells[(y * self.size.width + x) as usize] = colour;
                }
            }
        }
    }

    /// All of that pixel's colour, joined to it or not.
    pub fn recolour(&mut self, pixel: Point, colour: u32) {
        let old = self.at(pixel);
        for cell in self.cells.iter_mut().filter(|cell| Some(**cell) == old) {
            *cell = colour;
        }
    }

    /// All of one colour that is joined to that pixel by its sides.
    pub fn flood(&mut self, start: Point, colour: u32) {
        let Some(old) = self.at(start).filter(|&old| old != colour) else { return };
        let mut waiting = vec![start];
        while let Some(pixel) = waiting.pop() {
            if let Some(index) = self.index(pixel).filter(|&index| self.cells[index] == old) {
                self.cells[index] = colour;
                waiting.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|step| pixel + step.into()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn painted(paint: impl FnOnce(&mut Canvas)) -> String {
        let mut canvas = Canvas { size: Size::new(5, 5), cells: vec![CLEAR; 25] };
        paint(&mut canvas);
        let row = |row: &[u32]| row.iter().map(|&cell| char::from(b".12"[cell as usize])).collect::<String>();
        canvas.cells.chunks(5).map(row).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_fill_stops_at_a_slanting_line_that_starts_outside() {
        let picture = painted(|canvas| {
            canvas.line(Point::new(-3, -3), Point::new(9, 9), 1, 1);
            canvas.flood(Point::new(0, 4), 2);
        });
        assert_eq!(picture, "1.... 21... 221.. 2221. 22221");
    }

    #[test]
    fn a_colour_is_replaced_on_both_sides_of_a_line() {
        let picture = painted(|canvas| {
            canvas.line(Point::new(2, 0), Point::new(2, 4), 1, 1);
            canvas.recolour(Point::ZERO, 2);
        });
        assert_eq!(picture, "22122 22122 22122 22122 22122");
    }

    #[test]
    fn boxes_and_ellipses_are_outlined_or_filled() {
        let area = between(Point::new(4, 4), Point::ZERO);
        assert_eq!(painted(|it| it.figure(area, false, Some(2), 1)), "11111 11111 11.11 11111 11111");
        assert_eq!(painted(|it| it.figure(area, true, Some(1), 1)), ".111. 1...1 1...1 1...1 .111.");
        assert_eq!(painted(|it| it.figure(area, true, None, 1)), ".111. 11111 11111 11111 .111.");
    }
}
