//! One backdrop or one instance as items of a display list.

use crate::list::{Item, Mark};
use crate::picture::Corner;
use crate::sprite::Ink;
use crate::text::{Pen, Words, Writing};
use fastloop_program::{Column, Flips, ObjectId, Paint, Point, Rect, Tint, Typeface};
use fastloop_runtime::{Figure, Instance, Pasted, World};

const WHITE: u32 = 0xff_ffff;

pub(crate) struct Items<'a> {
    pub world: &'a World,
    /// In level pixels. The items are placed from its top left.
    pub area: Rect,
    pub list: Vec<Item<'a>>,
}

/// An instance, or the picture that one has left.
struct Drawing<'a> {
    object: ObjectId,
    figure: Figure<'a>,
    words: &'a str,
    tint: Tint,
    opacity: i32,
}

impl<'a> Items<'a> {
    pub fn new(world: &'a World, area: Rect) -> Items<'a> {
        Items { world, area, list: Vec::new() }
    }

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
    pub fn add_backdrop(&mut self, index: u32) {
        let program = self.world.program();
        let placed = &program.levels[self.world.level()].backdrops[index as usize];
        let backdrop = &program.backdrops[placed.backdrop];
        let (look, bounds) = backdrop.picture_on(self.world.frame(), placed);
        self.list.push(Item {
            corner: Corner::of(bounds, self.area_at(backdrop.plane.parallax)),
            ink: Ink { tint: Tint::None, opacity: backdrop.plane.opacity, blend: backdrop.appearance.blend },
            mark: Mark::Upright { look, size: bounds.size(), flips: Flips::NONE },
        });
    }

    pub fn add_instance(&mut self, instance: Instance) {
        let world = self.world;
        let drawing = Drawing {
            object: instance.object,
            figure: world.picture(instance),
            words: self.words(instance),
            tint: Tint::from_column(world.whole(instance, Column::TINT)),
            opacity: world.opacity(instance),
        };
        self.add(drawing, self.area_of(instance));
    }

    pub fn add_pasted(&mut self, pasted: &'a Pasted) {
        let Pasted { object, tint, opacity, .. } = *pasted;
        let Some(figure) = pasted.figure(&self.world.program().objects[object]) else { return };
        if figure.bounds.meets(self.area) || !pasted.words.is_empty() {
            self.add(Drawing { object, figure, words: &pasted.words, tint, opacity }, self.area);
        }
    }

    /// `area` is the picture's, in the terms of the figure's bounds.
    fn add(&mut self, Drawing { object: id, figure, words, tint, opacity }: Drawing<'a>, area: Rect) {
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
            let mark = if figure.pose.is_turned() {
                Mark::Turned(Box::new(figure))
            } else {
                Mark::Upright { look: figure.look, size: figure.look.size(), flips: figure.pose.flips }
            };
            self.list.push(Item { corner, ink, mark });
            Pen { colour: lettering.colour.unwrap_or(WHITE), tint: Tint::None }
        };

        if words.is_empty() {
            return;
        }
        let writing = Writing { object: id, words: Words { text: words, lettering, size: figure.look.size() }, pen };
        let ink = Ink { tint: Tint::None, ..ink };
        if !figure.pose.is_turned() {
            self.list.push(Item { corner, ink, mark: Mark::Words(Box::new(writing)) });
        } else if figure.bounds.meets(area) {
            let mut unflipped = figure;
            unflipped.pose.flips = Flips::NONE;
            self.list.push(Item { corner, ink, mark: Mark::TurnedWords(Box::new((writing, unflipped))) });
        }
    }
}
