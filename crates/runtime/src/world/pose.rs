//! Where an instance's pixels lie once it is flipped, scaled and turned. Masks and drawing both read
//! them from here, so they cannot disagree.

use crate::arithmetic::{a_number, cosine, sine};
use crate::{Game, Instance, World};
use fastloop_program::{Ability, Animation, Column, Flips, Look, MaskMode, Point, PointId, Rect, Size};
use std::ops::Range;

/// A hair past a pixel's middle, so that an edge right on it counts as the bounds count it, whichever way the look faces.
const CENTRE: f64 = 0.5 + 1e-9;

/// How one instance stands at the moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub flips: Flips,
    position: Point,
    hot_spot: Point,
    box_size: Size,
    turn: Option<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Turn {
    sin: f64,
    cos: f64,
    x_scale: f64,
    y_scale: f64,
}

/// A look in a pose.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    pub look: &'a Look,
    /// In the same terms as [`World::bounds`].
    pub bounds: Rect,
    pub pose: Pose,
    /// From the hot spot: the look's top left before it is turned, and the top left of `bounds`.
    corner: Point,
    turned_corner: Point,
}

impl Pose {
    pub fn is_turned(&self) -> bool {
        self.turn.is_some()
    }

    /// The same for any two poses that are turned and scaled alike.
    pub(crate) fn turn_bits(&self) -> Option<[u64; 4]> {
        self.turn.map(|turn| [turn.sin, turn.cos, turn.x_scale, turn.y_scale].map(f64::to_bits))
    }

    /// `offset` is the look's top left, from that of the instance's box.
    pub fn figure(self, look: &Look, offset: Point) -> Figure<'_> {
        let in_box = Point::new(
            if self.flips.x { self.box_size.width - offset.x - look.width } else { offset.x },
            if self.flips.y { self.box_size.height - offset.y - look.height } else { offset.y },
        );
        let corner = in_box - self.hot_spot;
        let upright = Rect::new(corner, look.size());
        let bounds = match self.turn {
            Some(turn) => turn.bounds_of(upright),
            None => upright,
        };
        Figure { look, bounds: bounds.moved(self.position), pose: self, corner, turned_corner: bounds.corner() }
    }

    /// Where the middle of that pixel of the instance's box is drawn.
    fn pixel(self, in_box: Point) -> Point {
        let x = mirrored(in_box.x, self.flips.x, self.box_size.width);
        let y = mirrored(in_box.y, self.flips.y, self.box_size.height);
        let upright = Point::new(x, y) - self.hot_spot;
        let Some(turn) = self.turn else { return self.position + upright };
        let x = (f64::from(upright.x) + 0.5) * turn.x_scale;
        let y = (f64::from(upright.y) + 0.5) * turn.y_scale;
        self.position
            + Point::new((x * turn.cos - y * turn.sin).floor() as i32, (x * turn.sin + y * turn.cos).floor() as i32)
    }
}

impl Turn {
    fn apply(self, x: i64, y: i64) -> (f64, f64) {
        let x = x as f64 * self.x_scale;
        let y = y as f64 * self.y_scale;
        (x * self.cos - y * self.sin, x * self.sin + y * self.cos)
    }

    /// Not finite if a scale is 0.
    #[inline]
    fn undo(self, x: f64, y: f64) -> (f64, f64) {
        ((x * self.cos + y * self.sin) / self.x_scale, (y * self.cos - x * self.sin) / self.y_scale)
    }

    fn bounds_of(self, upright: Rect) -> Rect {
        let sides = upright.sides();
        let corners = [
            self.apply(sides.left, sides.top),
            self.apply(sides.right, sides.top),
            self.apply(sides.left, sides.bottom),
            self.apply(sides.right, sides.bottom),
        ];
        let (left, width) = centres_within(corners.map(|(x, _)| x));
        let (top, height) = centres_within(corners.map(|(_, y)| y));
        Rect { left, top, width, height }
    }
}

/// The first pixel whose centre lies between the lowest and the highest, and how many do: at least one.
fn centres_within(points: [f64; 4]) -> (i32, i32) {
    let first = (points.into_iter().fold(points[0], f64::min) - 0.5).ceil();
    let end = (points.into_iter().fold(points[0], f64::max) - 0.5).ceil();
    (first as i32, ((end - first) as i32).max(1))
}

fn mirrored(at: i32, flip: bool, length: i32) -> i32 {
    if flip { length - 1 - at } else { at }
}

impl Figure<'_> {
    /// Like [`Look::solid_runs`], with `y` and `columns` counted from the top left of the bounds.
    pub fn solid_runs(&self, y: i32, columns: Range<i32>, mut run: impl FnMut(Range<i32>, u32)) {
        let Some(turn) = self.pose.turn else {
            let size = self.look.size();
            let flips = self.pose.flips;
            let across =
                |range: Range<i32>| if flips.x { size.width - range.end..size.width - range.start } else { range };
            let y = mirrored(y, flips.y, size.height);
            return self.look.solid_runs(size, y, across(columns), |found, colour| run(across(found), colour));
        };
        let mut start = columns.start;
        let mut colour = 0;
        for x in columns.start..=columns.end {
            let next = if x < columns.end { self.turned_pixel(turn, x, y) } else { 0 };
            if next != colour {
                if colour >> 24 != 0 {
                    run(start..x, colour);
                }
                start = x;
                colour = next;
            }
        }
    }

    /// For one that is turned: where the middle of the first pixel of the bounds lies in the look before it is flipped,
    /// and how far that moves with each column and with each row. They are not finite if a scale is 0.
    pub fn unturning(&self) -> Option<[(f64, f64); 3]> {
        let turn = self.pose.turn?;
        let (x, y) = turn.undo(f64::from(self.turned_corner.x) + 0.5, f64::from(self.turned_corner.y) + 0.5);
        Some([(x - f64::from(self.corner.x), y - f64::from(self.corner.y)), turn.undo(1.0, 0.0), turn.undo(0.0, 1.0)])
    }

    #[inline]
    fn turned_pixel(&self, turn: Turn, x: i32, y: i32) -> u32 {
        let (x, y) = turn.undo(
            f64::from(self.turned_corner.x) + f64::from(x) + CENTRE,
            f64::from(self.turned_corner.y) + f64::from(y) + CENTRE,
        );
        let x = x - f64::from(self.corner.x);
        let y = y - f64::from(self.corner.y);
        let Size { width, height } = self.look.size();
        if !(0.0..width.into()).contains(&x) || !(0.0..height.into()).contains(&y) {
            return 0;
        }
        self.look.pixel(mirrored(x as i32, self.pose.flips.x, width), mirrored(y as i32, self.pose.flips.y, height))
    }

    /// The work of [`Figure::solid_runs`] over so many pixels of one row.
    pub(crate) fn row_work(&self, pixels: usize) -> usize {
        if self.pose.is_turned() { 1 + pixels * self.look.pixel_work() } else { self.look.row_work(pixels) }
    }
}

impl World {
    #[inline]
    pub fn flips(&self, instance: Instance) -> Flips {
        Flips { x: self.whole(instance, Column::X_FLIP) != 0, y: self.whole(instance, Column::Y_FLIP) != 0 }
    }

    pub fn pose(&self, instance: Instance) -> Pose {
        let object = &self.program().objects[instance.object];
        Pose {
            flips: self.flips(instance),
            position: self.position(instance),
            hot_spot: object.hot_spot,
            box_size: object.look.size(),
            turn: if object.abilities.has(Ability::Turning) { self.turn(instance) } else { None },
        }
    }

    /// A quick test that [`World::turn`] would give nothing. Scales that undo each other fail it.
    #[inline]
    pub(crate) fn is_upright(&self, instance: Instance) -> bool {
        let scales = [Column::SCALE, Column::X_SCALE, Column::Y_SCALE];
        self.decimal(instance, Column::ANGLE) == 0.0 && scales.iter().all(|&scale| self.decimal(instance, scale) == 1.0)
    }

    fn turn(&self, instance: Instance) -> Option<Turn> {
        let most = self.game.largest_scales[instance.object];
        let scale = self.decimal(instance, Column::SCALE);
        let x_scale = a_number(scale * self.decimal(instance, Column::X_SCALE)).clamp(-most, most);
        let y_scale = a_number(scale * self.decimal(instance, Column::Y_SCALE)).clamp(-most, most);
        let angle = self.decimal(instance, Column::ANGLE);
        if angle == 0.0 && x_scale == 1.0 && y_scale == 1.0 {
            return None;
        }
        Some(Turn { sin: sine(angle), cos: cosine(angle), x_scale, y_scale })
    }

    /// The instance's present animation, and the index of the cel that shows.
    pub fn animation(&self, instance: Instance) -> Option<(&Animation, usize)> {
        self.animation_in(&self.game, instance)
    }

    pub(crate) fn animation_in<'a>(&self, game: &'a Game, instance: Instance) -> Option<(&'a Animation, usize)> {
        let animations = &game.program().objects.get(instance.object)?.appearance.animations;
        if animations.is_empty() {
            return None;
        }
        let animation = &animations[self.whole(instance, Column::ANIMATION) as usize];
        Some((animation, animation.cel_at(self.whole(instance, Column::ANIMATION_TICKS).into())))
    }

    /// What is drawn for the instance.
    pub fn picture(&self, instance: Instance) -> Figure<'_> {
        self.picture_in(&self.game, instance)
    }

    pub(crate) fn picture_in<'a>(&self, game: &'a Game, instance: Instance) -> Figure<'a> {
        let object = &game.program().objects[instance.object];
        let cel = match self.animation_in(game, instance) {
            Some((animation, at)) => Some(&animation.cels[at]),
            None => object.appearance.still.as_ref(),
        };
        match cel {
            Some(cel) => self.pose(instance).figure(&cel.look, cel.offset),
            None => self.pose(instance).figure(&object.look, Point::ZERO),
        }
    }

    /// What overlaps for the instance.
    pub fn mask(&self, instance: Instance) -> Figure<'_> {
        self.mask_in(&self.game, instance)
    }

    pub(crate) fn mask_in<'a>(&self, game: &'a Game, instance: Instance) -> Figure<'a> {
        let object = &game.program().objects[instance.object];
        match object.appearance.mask {
            MaskMode::Turning => self.pose(instance).figure(&object.look, Point::ZERO),
            MaskMode::Fixed => Pose { turn: None, ..self.pose(instance) }.figure(&object.look, Point::ZERO),
            MaskMode::FollowsPicture => {
                let showing = self.animation_in(game, instance);
                match showing.and_then(|(animation, at)| animation.marks.get(at)?.mask.as_ref()) {
                    Some(mask) => self.pose(instance).figure(&mask.look, mask.offset),
                    None => self.picture_in(game, instance),
                }
            }
        }
    }

    /// Where that point of the instance is. For one that lacks it, that is its position.
    pub fn point(&self, instance: Instance, point: PointId) -> Point {
        let Some(object) = self.program().objects.get(instance.object) else { return Point::ZERO };
        let marks = self.animation(instance).and_then(|(animation, at)| animation.marks.get(at));
        let mut points = marks.into_iter().flat_map(|marks| &marks.points).chain(&object.appearance.points);
        match points.find(|(id, _)| *id == point) {
            Some(&(_, in_box)) => self.pose(instance).pixel(in_box),
            None => self.position(instance),
        }
    }

    /// From 0 to 100.
    pub fn opacity(&self, instance: Instance) -> i32 {
        if self.has(instance, Ability::Opacity) { self.whole(instance, Column::OPACITY).clamp(0, 100) } else { 100 }
    }

    pub fn layer(&self, instance: Instance) -> i32 {
        if self.has(instance, Ability::Layer) { self.whole(instance, Column::LAYER) } else { 0 }
    }

    fn has(&self, instance: Instance, ability: Ability) -> bool {
        self.program().objects[instance.object].abilities.has(ability)
    }
}
