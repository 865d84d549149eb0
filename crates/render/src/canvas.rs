//! Playing a display list in software.

use crate::list::{DisplayList, Item, Mark, Zoom};
use crate::picture::{Brush, Corner, Picture};
use crate::sprite::{Placement, Sprites, draw_turned};
use crate::text::Writer;
use fastloop_program::{Look, Point, Program, Rect, Sides, Size};
use std::ops::Range;

/// The longest side, in level pixels, that is drawn at once for a zoomed view.
const LARGEST_UNZOOMED: i32 = 2048;

#[derive(Default)]
pub(crate) struct Canvas {
    sprites: Sprites,
    /// Under a zoom: a part of the level.
    unzoomed: Picture,
}

impl Canvas {
    /// All that it has kept of one program.
    pub fn forget(&mut self) {
        self.sprites = Sprites::default();
    }

    pub fn play(&mut self, list: &DisplayList<'_>, writer: &mut Writer, picture: &mut Picture) {
        let mut tools = Tools { program: list.program, sprites: &mut self.sprites, writer };
        picture.reset(list.size, list.background);
        match &list.zoom {
            None => tools.draw(&list.level, Point::ZERO, picture),
            Some(zoom) => tools.draw_zoomed(list, zoom, &mut self.unzoomed, picture),
        }
        tools.draw(&list.fixed, Point::ZERO, picture);
        for veil in &list.veils {
            let brush = Brush::normal(u32::from(veil.opacity) << 24 | veil.colour);
            for y in 0..list.size.height {
                picture.paint(Corner { left: 0, top: 0 }, 0..list.size.width, y, brush);
            }
        }
    }
}

struct Tools<'a> {
    program: &'a Program,
    sprites: &'a mut Sprites,
    writer: &'a mut Writer,
}

impl Tools<'_> {
    /// A part at a time, as a view that is zoomed out can be far larger than the screen.
    fn draw_zoomed(&mut self, list: &DisplayList<'_>, zoom: &Zoom, unzoomed: &mut Picture, picture: &mut Picture) {
        for down in parts(&zoom.rows) {
            for across in parts(&zoom.columns) {
                let (columns, rows) = (&zoom.columns[across.clone()], &zoom.rows[down.clone()]);
                let first = Point::new(columns[0], rows[0]);
                let reach = Point::new(columns[columns.len() - 1], rows[rows.len() - 1]) - first;
                unzoomed.reset(Size::new(reach.x + 1, reach.y + 1), list.background);
                self.draw(&list.level, first, unzoomed);
                for (y, row) in down.clone().zip(rows) {
                    let row = unzoomed.row(row - first.y);
                    for (pixel, column) in picture.row(y as i32)[across.clone()].iter_mut().zip(columns) {
                        *pixel = row[(column - first.x) as usize];
                    }
                }
            }
        }
    }

    /// Over what the picture holds. `first` is the items' pixel at its top left.
    fn draw(&mut self, items: &[Item<'_>], first: Point, picture: &mut Picture) {
        let (width, height) = (i64::from(picture.width), i64::from(picture.height));
        for &Item { corner, ink, ref mark } in items {
            let corner = Corner { left: corner.left - i64::from(first.x), top: corner.top - i64::from(first.y) };
            let showing =
                Sides { left: -corner.left, top: -corner.top, right: width - corner.left, bottom: height - corner.top };
            let shows = |size: Size| !Rect::new(Point::ZERO, size).sides().intersection(showing).is_empty();
            match *mark {
                Mark::Upright { look, size, flips } if shows(size) => {
                    self.sprites.of(look).draw(look, Placement { corner, size, flips, ink }, picture);
                }
                Mark::Turned(ref figure) => draw_turned(figure, corner, ink, picture),
                Mark::Words(ref writing) => {
                    let paint = |run, y, colour| picture.paint(corner, run, y, ink.apply(colour));
                    self.writer.draw(self.program, **writing, showing, paint);
                }
                Mark::TurnedWords(ref words) if shows(words.1.bounds.size()) => {
                    let (writing, mut figure) = **words;
                    let size = figure.look.size();
                    let pixels = self.writer.pixels(self.program, writing, Rect::new(Point::ZERO, size).sides());
                    let written = Look::of_pixels(size, pixels);
                    figure.look = &written;
                    draw_turned(&figure, corner, ink, picture);
                }
                Mark::Upright { .. } | Mark::TurnedWords(_) => {}
            }
        }
    }
}

/// Stretches of the screen's columns or rows, none of which shows too long a stretch of the level.
fn parts(shown: &[i32]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let first = shown.get(start)?;
        let end = shown.partition_point(|pixel| pixel - first < LARGEST_UNZOOMED);
        Some(std::mem::replace(&mut start, end)..end)
    })
}
