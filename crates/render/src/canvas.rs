//! Drawing one backdrop or one instance into a picture of some part of the level.

use crate::picture::{Corner, Picture};
use crate::sprite::{Ink, Placement, Sprites, draw_turned};
use crate::text::{Pen, Words, Writer};
use fastloop_program::{Column, Flips, Look, ObjectId, Paint, Point, Rect, Sides, Tint, Typeface};
use fastloop_runtime::{Figure, Instance, Pasted, World};

const WHITE: u32 = 0xff_ffff;

pub(crate) struct Canvas<'a> {
    pub world: &'a World,
    /// In level pixels. The picture is of its size.
    pub area: Rect,
    pub sprites: &'a mut Sprites,
    pub writer: &'a mut Writer,
    pub picture: &'a mut Picture,
}

/// An instance, or the picture that one has left.
struct Drawing<'a> {
    object: ObjectId,
    figure: Figure<'a>,
    words: &'a str,
    tint: Tint,
    opacity: i32,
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
            ink: Ink { tint: Tint::None, opacity: backdrop.plane.opacity, blend: backdrop.appearance.blend },
        };
        self.sprites.of(look).draw(look, placement, self.picture);
    }

    pub fn draw_instance(&mut self, instance: Instance) {
        let world = self.world;
        let drawing = Drawing {
            object: instance.object,
            figure: world.picture(instance),
            words: self.words(instance),
            tint: Tint::from_column(world.whole(instance, Column::TINT)),
            opacity: world.opacity(instance),
        };
        self.draw(drawing, self.area_of(instance));
    }

    pub fn draw_pasted(&mut self, pasted: &Pasted) {
        let Pasted { object, tint, opacity, .. } = *pasted;
        let Some(figure) = pasted.figure(&self.world.program().objects[object]) else { return };
        if figure.bounds.meets(self.area) || !pasted.words.is_empty() {
            self.draw(Drawing { object, figure, words: &pasted.words, tint, opacity }, self.area);
        }
    }

    /// `area` is the picture's, in the terms of the figure's bounds.
    fn draw(&mut self, Drawing { object: id, figure, words, tint, opacity }: Drawing<'_>, area: Rect) {
        if opacity == 0 {
            return;
        }
        let program = self.world.program();
        let object = &program.objects[id];
        let lettering = object.appearance.lettering;
        let ink = Ink { tint, opacity, blend: object.appearance.blend };
        let corner = Corner::of(figure.bounds, area);
        let pen = if object.is_text
            && let Paint::Shape { colour, .. } = figure.look.paint
        {
            // A text object is only its words, so its colour and its tint are theirs.
            let has_own_colours =
                lettering.typeface.is_some_and(|it| matches!(program.typefaces[it], Typeface::Pictures { .. }));
            Pen { colour: lettering.colour.unwrap_or(if has_own_colours { WHITE } else { colour }), tint }
        } else {
            self.draw_figure(&figure, corner, ink);
            Pen { colour: lettering.colour.unwrap_or(WHITE), tint: Tint::None }
        };

        if words.is_empty() {
            return;
        }
        let words = (id, Words { text: words, lettering, size: figure.look.size() });
        let ink = Ink { tint: Tint::None, ..ink };
        if !figure.pose.is_turned() {
            self.draw_words(words, pen, corner, ink);
        } else if figure.bounds.meets(area) {
            self.draw_turned_words(words, pen, figure, corner, ink);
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

    fn draw_words(&mut self, words: (ObjectId, Words<'_>), pen: Pen, corner: Corner, ink: Ink) {
        let showing = Sides {
            left: -corner.left,
            top: -corner.top,
            right: i64::from(self.area.width) - corner.left,
            bottom: i64::from(self.area.height) - corner.top,
        };
        let paint = |run, y, colour| self.picture.paint(corner, run, y, ink.apply(colour));
        self.writer.draw(self.world.program(), words, pen, showing, paint);
    }

    /// They are written into a picture of the instance's size, which is then turned like its own.
    fn draw_turned_words(
        &mut self,
        words: (ObjectId, Words<'_>),
        pen: Pen,
        figure: Figure<'_>,
        corner: Corner,
        ink: Ink,
    ) {
        let size = figure.look.size();
        let whole = Rect::new(Point::ZERO, size).sides();
        let mut cells = vec![0; size.area()];
        self.writer.draw(self.world.program(), words, pen, whole, |run, y, colour| {
            if (0..whole.bottom).contains(&y) {
                for x in run.start.max(0)..run.end.min(whole.right) {
                    cells[(y * whole.right + x) as usize] = colour;
                }
            }
        });
        let written = Look::of_pixels(size, cells);
        let mut turned = figure;
        turned.look = &written;
        // Words are never mirrored.
        turned.pose.flips = Flips::NONE;
        draw_turned(&turned, corner, ink, self.picture);
    }
}
