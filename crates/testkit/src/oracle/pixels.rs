//! The colour of any one pixel of a thing, however it is flipped, scaled, turned or animated.

use super::arithmetic::{cosine, sine};
use super::motion::frame_showing;
use super::{At, Oracle};
use fastloop_program::{CelMarks, Column, Look, MaskMode, Paint, PlacedBackdrop, PointId, Shape};

pub type Pixel = (i32, i32);

/// `right` and `bottom` are the first pixels past it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    pub fn contains(self, (x, y): Pixel) -> bool {
        self.left <= x && x < self.right && self.top <= y && y < self.bottom
    }

    pub fn pixels(self) -> impl Iterator<Item = Pixel> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }
}

/// `0xrrggbb`, if the pixel is solid. At another size than its own, a shape is stretched and rows are repeated.
fn colour_in(look: &Look, (width, height): (i32, i32), (x, y): Pixel) -> Option<u32> {
    if !(Bounds { left: 0, top: 0, right: width, bottom: height }).contains((x, y)) {
        return None;
    }
    let (is_solid, colour) = match &look.paint {
        Paint::Cells { columns, scale, cells } => {
            let cell = cells[(y % look.height / scale * columns + x % look.width / scale) as usize];
            (cell >> 24 != 0, cell)
        }
        Paint::Shape { shape: Shape::Box, colour } => (true, *colour),
        Paint::Shape { shape: Shape::Circle, colour } => {
            let across = i64::from(2 * x + 1 - width) * i64::from(height);
            let down = i64::from(2 * y + 1 - height) * i64::from(width);
            (across.pow(2) + down.pow(2) <= (i64::from(width) * i64::from(height)).pow(2), *colour)
        }
        Paint::Shape { shape: Shape::Polygon(corners), colour } => {
            // In units that make both the stretched corners and the pixel's centre whole.
            let centre = ((2 * x + 1) * look.width, (2 * y + 1) * look.height);
            let corners: Vec<_> = corners.iter().map(|corner| (2 * corner.x * width, 2 * corner.y * height)).collect();
            (is_inside_or_on(&corners, centre), *colour)
        }
    };
    is_solid.then_some(colour & 0xff_ffff)
}

/// By the even-odd rule.
fn is_inside_or_on(corners: &[Pixel], point: Pixel) -> bool {
    let from_point = |corner: Pixel| (i64::from(corner.0 - point.0), i64::from(corner.1 - point.1));
    let mut is_inside = false;
    for at in 0..corners.len() {
        let a = from_point(corners[at]);
        let b = from_point(corners[(at + 1) % corners.len()]);
        let cross = a.0 * b.1 - a.1 * b.0;
        if cross == 0 && a.0 * b.0 + a.1 * b.1 <= 0 {
            return true;
        }
        if (a.1 > 0) != (b.1 > 0) && (cross > 0) == (b.1 > 0) {
            is_inside = !is_inside;
        }
    }
    is_inside
}

/// A look, as one instance wears it.
pub struct Figure<'a> {
    pub bounds: Bounds,
    look: &'a Look,
    position: Pixel,
    /// The look's top left from the hot spot, once it is flipped.
    corner: (f64, f64),
    flips: (bool, bool),
    turn: Turn,
}

#[derive(Clone, Copy)]
struct Turn {
    sin: f64,
    cos: f64,
    x_scale: f64,
    y_scale: f64,
}

const NO_TURN: Turn = Turn { sin: 0.0, cos: 1.0, x_scale: 1.0, y_scale: 1.0 };

impl Figure<'_> {
    pub fn colour_at(&self, pixel: Pixel) -> Option<u32> {
        if !self.bounds.contains(pixel) {
            return None;
        }
        // A centre that lies right on an edge counts as just past it.
        let x = f64::from(pixel.0 - self.position.0) + (0.5 + 1e-9);
        let y = f64::from(pixel.1 - self.position.1) + (0.5 + 1e-9);
        let Turn { sin, cos, x_scale, y_scale } = self.turn;
        let column = ((x * cos + y * sin) / x_scale - self.corner.0).floor();
        let row = ((y * cos - x * sin) / y_scale - self.corner.1).floor();
        let (width, height) = (self.look.width, self.look.height);
        let column = if self.flips.0 { f64::from(width - 1) - column } else { column };
        let row = if self.flips.1 { f64::from(height - 1) - row } else { row };
        // A thing scaled to nothing has no pixels.
        if !column.is_finite() || !row.is_finite() {
            return None;
        }
        colour_in(self.look, (width, height), (column as i32, row as i32))
    }

    pub fn solid_pixels(&self) -> Vec<Pixel> {
        self.bounds.pixels().filter(|&pixel| self.colour_at(pixel).is_some()).collect()
    }
}

/// The first and the one past the last of the pixels whose centres lie among those points. There is at least one.
fn pixels_among(points: &[f64]) -> (i32, i32) {
    let first = (points.iter().copied().fold(f64::INFINITY, f64::min) - 0.5).ceil() as i32;
    let end = (points.iter().copied().fold(f64::NEG_INFINITY, f64::max) - 0.5).ceil() as i32;
    (first, end.max(first + 1))
}

impl<'a> Oracle<'a> {
    /// What overlaps.
    pub(super) fn mask(&self, at: At) -> Figure<'a> {
        let object = self.object_of(at);
        match object.appearance.mask {
            MaskMode::Turning => self.figure(at, &object.look, (0, 0), self.turn(at)),
            MaskMode::Fixed => self.figure(at, &object.look, (0, 0), NO_TURN),
            MaskMode::FollowsPicture => match self.marks(at).and_then(|marks| marks.mask.as_ref()) {
                Some(mask) => self.figure(at, &mask.look, mask.offset.into(), self.turn(at)),
                None => self.picture(at),
            },
        }
    }

    fn marks(&self, at: At) -> Option<&'a CelMarks> {
        let animation = self.animation(at)?;
        animation.marks.get(frame_showing(animation, self.instance(at).animation_time))
    }

    /// Where the middle of a picture of one pixel would be drawn, if it stood at that point.
    pub(super) fn named_point(&self, at: At, point: PointId) -> Pixel {
        let of_frame = self.marks(at).map_or(&[][..], |marks| &marks.points);
        let found = of_frame.iter().chain(&self.object_of(at).appearance.points).find(|it| it.0 == point);
        let Some(&(_, place)) = found else { return self.position(at) };
        static DOT: Look = Look { width: 1, height: 1, paint: Paint::Shape { shape: Shape::Box, colour: 0 } };
        let Figure { corner, turn, position, .. } = self.figure(at, &DOT, place.into(), self.turn(at));
        let (x, y) = ((corner.0 + 0.5) * turn.x_scale, (corner.1 + 0.5) * turn.y_scale);
        let (across, down) = (x * turn.cos - y * turn.sin, x * turn.sin + y * turn.cos);
        (position.0 + across.floor() as i32, position.1 + down.floor() as i32)
    }

    /// What is drawn, before `set colour`.
    pub(super) fn picture(&self, at: At) -> Figure<'a> {
        let object = self.object_of(at);
        let cel = match self.animation(at) {
            Some(animation) => Some(&animation.cels[frame_showing(animation, self.instance(at).animation_time)]),
            None => object.appearance.still.as_ref(),
        };
        match cel {
            Some(cel) => self.figure(at, &cel.look, (cel.offset.x, cel.offset.y), self.turn(at)),
            None => self.figure(at, &object.look, (0, 0), self.turn(at)),
        }
    }

    fn turn(&self, at: At) -> Turn {
        let angle = self.property(at, Column::ANGLE);
        let scale = self.property(at, Column::SCALE);
        Turn {
            sin: sine(angle),
            cos: cosine(angle),
            x_scale: scale * self.property(at, Column::X_SCALE),
            y_scale: scale * self.property(at, Column::Y_SCALE),
        }
    }

    /// `offset` is from the top left of the object's box, within which a flip mirrors it.
    fn figure(&self, at: At, look: &'a Look, offset: Pixel, turn: Turn) -> Figure<'a> {
        let object = self.object_of(at);
        let flips = (self.property(at, Column::X_FLIP) != 0.0, self.property(at, Column::Y_FLIP) != 0.0);
        let left = if flips.0 { object.look.width - offset.0 - look.width } else { offset.0 };
        let top = if flips.1 { object.look.height - offset.1 - look.height } else { offset.1 };
        let corner = (f64::from(left - object.hot_spot.x), f64::from(top - object.hot_spot.y));

        let mut xs = Vec::new();
        let mut ys = Vec::new();
        for (across, down) in [(0, 0), (look.width, 0), (0, look.height), (look.width, look.height)] {
            let x = (corner.0 + f64::from(across)) * turn.x_scale;
            let y = (corner.1 + f64::from(down)) * turn.y_scale;
            xs.push(x * turn.cos - y * turn.sin);
            ys.push(x * turn.sin + y * turn.cos);
        }
        let (left, right) = pixels_among(&xs);
        let (top, bottom) = pixels_among(&ys);
        let (x, y) = self.position(at);
        let bounds = Bounds { left: x + left, top: y + top, right: x + right, bottom: y + bottom };
        Figure { bounds, look, position: (x, y), corner, flips, turn }
    }

    /// Animation never changes this.
    pub(super) fn backdrop_is_solid(&self, placed: &PlacedBackdrop, (x, y): Pixel) -> bool {
        let area = placed.rect();
        let look = &self.program.backdrops[placed.backdrop].look;
        colour_in(look, (area.width, area.height), (x - area.left, y - area.top)).is_some()
    }

    /// As it is drawn on this frame. A backdrop shows its first animation, over and over.
    pub(super) fn backdrop_colour(&self, placed: &PlacedBackdrop, (x, y): Pixel) -> Option<u32> {
        let area = placed.rect();
        let backdrop = &self.program.backdrops[placed.backdrop];
        let time = i64::from(self.level.frame - 1).max(0) * 1000;
        let cel = match backdrop.appearance.animations.first() {
            Some(animation) => Some(&animation.cels[frame_showing(animation, time)]),
            None => backdrop.appearance.still.as_ref(),
        };
        let size = (area.width, area.height);
        let within = (x - area.left, y - area.top);
        match cel {
            Some(cel) if size == (backdrop.look.width, backdrop.look.height) => {
                let size = (cel.look.width, cel.look.height);
                colour_in(&cel.look, size, (within.0 - cel.offset.x, within.1 - cel.offset.y))
            }
            Some(cel) => colour_in(&cel.look, size, within),
            None => colour_in(&backdrop.look, size, within),
        }
    }
}
