//! Where an instance's pixels lie once it is flipped, scaled and turned. Masks and drawing both read
//! them from here, so they cannot disagree.

use crate::arithmetic::{a_number, cosine, sine};
use crate::{Game, Instance, Rect, World};
use fastloop_program::{Ability, Animation, Column, Look, MaskMode, Object, limits};
use std::ops::Range;

/// A hair past a pixel's middle, so that an edge right on it counts as the bounds count it, whichever way the look faces.
const CENTRE: f64 = 0.5 + 1e-9;

/// How one instance stands at the moment.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub flips: (bool, bool),
    position: (i32, i32),
    hot_spot: (i32, i32),
    box_size: (i32, i32),
    pub(crate) turn: Option<Turn>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub sin: f64,
    pub cos: f64,
    pub scale: (f64, f64),
}

/// A look in a pose.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    pub look: &'a Look,
    /// In the same terms as [`World::bounds`].
    pub bounds: Rect,
    pub pose: Pose,
    /// From the hot spot: the look's top left before it is turned, and the top left of `bounds`.
    corner: (f64, f64),
    turned_corner: (f64, f64),
}

impl Pose {
    pub fn is_turned(&self) -> bool {
        self.turn.is_some()
    }

    /// `offset` is the look's top left, from that of the instance's box.
    pub fn figure(self, look: &Look, offset: (i32, i32)) -> Figure<'_> {
        let side = |flip: bool, offset: i32, length: i32, room: i32, hot_spot: i32| {
            (if flip { room - offset - length } else { offset }).wrapping_sub(hot_spot)
        };
        let left = side(self.flips.0, offset.0, look.width, self.box_size.0, self.hot_spot.0);
        let top = side(self.flips.1, offset.1, look.height, self.box_size.1, self.hot_spot.1);
        let (corner, mut bounds) =
            ((left.into(), top.into()), Rect { left, top, width: look.width, height: look.height });
        if let Some(turn) = self.turn {
            let [left, top, right, bottom] = bounds.sides().map(|side| side as f64);
            let corners = [(left, top), (right, top), (left, bottom), (right, bottom)].map(|point| turn.apply(point));
            let (left, width) = centres_within(corners.map(|corner| corner.0));
            let (top, height) = centres_within(corners.map(|corner| corner.1));
            bounds = Rect { left, top, width, height };
        }
        let turned_corner = (bounds.left.into(), bounds.top.into());
        Figure { look, bounds: bounds.moved(self.position), pose: self, corner, turned_corner }
    }
}

/// The first pixel whose centre lies between the lowest and the highest, and how many do: at least one.
fn centres_within(points: [f64; 4]) -> (i32, i32) {
    let pixel = |pick: fn(f64, f64) -> f64| (points.into_iter().fold(points[0], pick) - 0.5).ceil();
    let (first, end) = (pixel(f64::min), pixel(f64::max));
    (first as i32, ((end - first) as i32).max(1))
}

impl Turn {
    fn apply(self, (x, y): (f64, f64)) -> (f64, f64) {
        let (x, y) = (x * self.scale.0, y * self.scale.1);
        (x * self.cos - y * self.sin, x * self.sin + y * self.cos)
    }

    /// Not finite if a scale is 0.
    #[inline]
    fn undo(self, (x, y): (f64, f64)) -> (f64, f64) {
        ((x * self.cos + y * self.sin) / self.scale.0, (y * self.cos - x * self.sin) / self.scale.1)
    }
}

impl Figure<'_> {
    /// Like [`Look::solid_runs`], with `y` and `columns` counted from the top left of the bounds.
    pub fn solid_runs(&self, y: i32, columns: Range<i32>, mut run: impl FnMut(Range<i32>, u32)) {
        let (size, flips) = ((self.look.width, self.look.height), self.pose.flips);
        let flipped = |at: i32, flip: bool, length: i32| if flip { length - 1 - at } else { at };
        let Some(turn) = self.pose.turn else {
            let across = |range: Range<i32>| if flips.0 { size.0 - range.end..size.0 - range.start } else { range };
            let y = flipped(y, flips.1, size.1);
            return self.look.solid_runs(size, y, across(columns), |found, colour| run(across(found), colour));
        };
        let colour_at = |x: i32| {
            let centre = (self.turned_corner.0 + f64::from(x) + CENTRE, self.turned_corner.1 + f64::from(y) + CENTRE);
            let (x, y) = turn.undo(centre);
            let (x, y) = (x - self.corner.0, y - self.corner.1);
            match (0.0..size.0.into()).contains(&x) && (0.0..size.1.into()).contains(&y) {
                true => self.look.pixel(flipped(x as i32, flips.0, size.0), flipped(y as i32, flips.1, size.1)),
                false => 0,
            }
        };
        let (mut start, mut colour) = (columns.start, 0);
        for x in columns.start..=columns.end {
            let next = if x < columns.end { colour_at(x) } else { 0 };
            if next != colour {
                if colour >> 24 != 0 {
                    run(start..x, colour);
                }
                (start, colour) = (x, next);
            }
        }
    }
}

/// The scale past which one of the object's pictures would be too large.
pub(crate) fn largest_scale(object: &Object) -> f64 {
    let frames = object.appearance.animations.iter().flat_map(|animation| &animation.frames);
    let looks = frames.chain(&object.appearance.still).map(|frame| &frame.look).chain([&object.look]);
    f64::from(limits::PICTURE_SIDE) / f64::from(looks.map(|look| look.width.max(look.height)).max().unwrap_or(1))
}

impl World {
    pub fn pose(&self, instance: Instance) -> Pose {
        let object = &self.program().objects[instance.object as usize];
        Pose {
            flips: self.flips(instance),
            position: (self.whole(instance, Column::X), self.whole(instance, Column::Y)),
            hot_spot: object.hot_spot,
            box_size: (object.look.width, object.look.height),
            turn: object.abilities.has(Ability::Turning).then(|| self.turn(instance)).flatten(),
        }
    }

    fn turn(&self, instance: Instance) -> Option<Turn> {
        let most = self.game.largest_scales[instance.object as usize];
        let scale = |column| {
            a_number(self.decimal(instance, Column::SCALE) * self.decimal(instance, column)).clamp(-most, most)
        };
        let (angle, scale) = (self.decimal(instance, Column::ANGLE), (scale(Column::X_SCALE), scale(Column::Y_SCALE)));
        (angle != 0.0 || scale != (1.0, 1.0)).then(|| Turn { sin: sine(angle), cos: cosine(angle), scale })
    }

    /// The instance's present animation, and the index of the frame that shows.
    pub fn animation(&self, instance: Instance) -> Option<(&Animation, usize)> {
        self.animation_in(&self.game, instance)
    }

    pub(crate) fn animation_in<'a>(&self, game: &'a Game, instance: Instance) -> Option<(&'a Animation, usize)> {
        let animations = &game.program().objects.get(instance.object as usize)?.appearance.animations;
        let animation =
            (!animations.is_empty()).then(|| &animations[self.whole(instance, Column::ANIMATION) as usize])?;
        Some((animation, animation.frame_at(self.whole(instance, Column::ANIMATION_TICKS).into())))
    }

    /// What is drawn for the instance.
    pub fn picture(&self, instance: Instance) -> Figure<'_> {
        let object = &self.program().objects[instance.object as usize];
        let frame = self.animation(instance).map(|(animation, at)| &animation.frames[at]);
        match frame.or(object.appearance.still.as_ref()) {
            Some(frame) => self.pose(instance).figure(&frame.look, frame.offset),
            None => self.pose(instance).figure(&object.look, (0, 0)),
        }
    }

    /// What overlaps for the instance.
    pub fn mask(&self, instance: Instance) -> Figure<'_> {
        let object = &self.program().objects[instance.object as usize];
        match object.appearance.mask {
            MaskMode::Turning => self.pose(instance).figure(&object.look, (0, 0)),
            MaskMode::Fixed => Pose { turn: None, ..self.pose(instance) }.figure(&object.look, (0, 0)),
            MaskMode::FollowsPicture => self.picture(instance),
        }
    }

    /// From 0 to 100.
    pub fn opacity(&self, instance: Instance) -> i32 {
        self.whole_if(instance, Ability::Opacity, Column::OPACITY).map_or(100, |opacity| opacity.clamp(0, 100))
    }

    pub fn layer(&self, instance: Instance) -> i32 {
        self.whole_if(instance, Ability::Layer, Column::LAYER).unwrap_or(0)
    }

    fn whole_if(&self, instance: Instance, ability: Ability, column: Column) -> Option<i32> {
        self.program().objects[instance.object as usize].abilities.has(ability).then(|| self.whole(instance, column))
    }

    pub(crate) fn decimal(&self, instance: Instance, column: Column) -> f64 {
        let table = self.table(instance.object);
        table.decimals[table.cell(column.index, instance.row)]
    }

    pub(crate) fn set_decimal(&mut self, instance: Instance, column: Column, value: f64) {
        let table = &mut self.tables[instance.object as usize];
        let cell = table.cell(column.index, instance.row);
        table.decimals[cell] = a_number(value);
    }
}
