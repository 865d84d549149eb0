//! Drawing one backdrop or one instance into a picture of some part of the level.

use crate::picture::{Corner, Picture};
use crate::sprite::{Ink, Placement, Sprites, draw_turned};
use crate::text::{self, Words};
use fastloop_program::{Column, Flips, Look, Paint, Point, Rect, Sides, Tint};
use fastloop_runtime::{Figure, Instance, World};

/// A solid pixel, whose colour the ink gives.
const OPAQUE: u32 = 0xff00_0000;
const WHITE: u32 = 0xff_ffff;

pub(crate) struct Canvas<'a> {
    pub world: &'a World,
    /// In level pixels. The picture is of its size.
    pub area: Rect,
    pub sprites: &'a mut Sprites,
    pub picture: &'a mut Picture,
}

impl<'a> Canvas<'a> {
    /// The part that shows of a plane with that parallax.
    pub fn area_at(&self, (across, down): (f64, f64)) -> Rect {
        let lag = |view: i32, share: f64| ((f64::from(view) * share).round() - f64::from(view)) as i32;
        let view = self.world.view();
        self.area.moved(Point::new(lag(view.x, across), lag(view.y, down)))
    }

    /// The area in the terms of the instance's position: what is fixed to the screen never scrolls.
    #[inline]
    pub fn area_of(&self, instance: Instance) -> Rect {
        let is_fixed = self.world.program().objects[instance.object].fixed_to_screen;
        if is_fixed {
            return self.area.moved(-self.world.view());
        }
        let level = &self.world.program().levels[self.world.level()];
        level.parallax_of(self.world.layer(instance)).map_or(self.area, |parallax| self.area_at(parallax))
    }

    #[inline]
    pub fn words(&self, instance: Instance) -> &'a str {
        self.world.table(instance.object).text(Column::TEXT, instance.row)
    }

    /// By its place among the level's.
    pub fn draw_backdrop(&mut self, index: u32) {
        let program = self.world.program();
        let placed = &program.levels[self.world.level()].backdrops[index as usize];
        let backdrop = &program.backdrops[placed.backdrop];
        let (look, bounds) = backdrop.picture_on(self.world.frame(), placed);
        let placement = Placement {
            corner: Corner::of(bounds, self.area_at(backdrop.plane.parallax)),
            size: bounds.size(),
            flips: Flips::NONE,
            ink: Ink { tint: Tint::None, opacity: backdrop.plane.opacity },
        };
        self.sprites.of(look).draw(look, placement, self.picture);
    }

    pub fn draw_instance(&mut self, instance: Instance) {
        let world = self.world;
        let tint = Tint::from_column(world.whole(instance, Column::TINT));
        let ink = Ink { tint, opacity: world.opacity(instance) };
        if ink.opacity == 0 {
            return;
        }
        let object = &world.program().objects[instance.object];
        let lettering = object.appearance.lettering;
        let area = self.area_of(instance);
        let figure = world.picture(instance);
        let corner = Corner::of(figure.bounds, area);
        let text_colour = if object.is_text
            && let Paint::Shape { colour, .. } = figure.look.paint
        {
            // A text object is only its words, so its colour and its tint are theirs.
            tint.apply(lettering.colour.unwrap_or(colour))
        } else {
            self.draw_figure(&figure, corner, ink);
            lettering.colour.unwrap_or(WHITE)
        };

        let words = Words { text: self.words(instance), lettering, size: figure.look.size() };
        if words.text.is_empty() {
            return;
        }
        let ink = Ink { tint: Tint::Replace(text_colour), ..ink };
        if !figure.pose.is_turned() {
            self.draw_words(words, corner, ink);
        } else if figure.bounds.meets(area) {
            self.draw_turned_words(words, figure, corner, ink);
        }
    }

    fn draw_figure(&mut self, figure: &Figure<'_>, corner: Corner, ink: Ink) {
        if figure.pose.is_turned() {
            draw_turned(figure, corner, ink, self.picture);
        } else {
            let placement = Placement { corner, size: figure.look.size(), flips: figure.pose.flips, ink };
            self.sprites.of(figure.look).draw(figure.look, placement, self.picture);
        }
    }

    fn draw_words(&mut self, words: Words<'_>, corner: Corner, ink: Ink) {
        let showing = Sides {
            left: -corner.left,
            top: -corner.top,
            right: i64::from(self.area.width) - corner.left,
            bottom: i64::from(self.area.height) - corner.top,
        };
        let colour = ink.apply(OPAQUE);
        text::draw(words, showing, |run, y| self.picture.paint(corner, run, y, colour));
    }

    /// They are written into a picture of the instance's size, which is then turned like its own.
    fn draw_turned_words(&mut self, words: Words<'_>, figure: Figure<'_>, corner: Corner, ink: Ink) {
        let whole = Rect::new(Point::ZERO, words.size).sides();
        let mut cells = vec![0; words.size.area()];
        text::draw(words, whole, |run, y| {
            if (0..whole.bottom).contains(&y) {
                for x in run.start.max(0)..run.end.min(whole.right) {
                    cells[(y * whole.right + x) as usize] = OPAQUE;
                }
            }
        });
        let written = Look::of_pixels(words.size, cells);
        let mut turned = figure;
        turned.look = &written;
        // Words are never mirrored.
        turned.pose.flips = Flips::NONE;
        draw_turned(&turned, corner, ink, self.picture);
    }
}
