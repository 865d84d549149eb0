//! Where Tiled draws a tile's pixels once it is flipped, stretched and turned.

use super::part::Part;
use super::{Flips, Object, Tileset};
use crate::Pixels;
use crate::refusal::Flaw;
use crate::{Point, Size};
use std::hash::{Hash, Hasher};
use std::ops::{Add, Sub};

/// A pixel's middle that lies right on an edge counts as before it, as in Tiled, whatever the rounding. That holds on
/// the screen for the edges of the box, and in the picture for those between its pixels.
const SCREEN_HAIR: f64 = 1e-8;
const PICTURE_HAIR: f64 = 1e-5;

/// A point that may lie between pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
}

impl Spot {
    pub(super) fn read(part: Part<'_>, x: &str, y: &str) -> Result<Spot, Flaw> {
        Ok(Spot { x: part.number(x)?.unwrap_or(0.0), y: part.number(y)?.unwrap_or(0.0) })
    }

    /// Clockwise around 0, 0.
    pub fn turned(self, degrees: f64) -> Spot {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        Spot { x: self.x * cos - self.y * sin, y: self.x * sin + self.y * cos }
    }

    pub fn rounded(self) -> Point {
        Point { x: (self.x + 0.5).floor() as i32, y: (self.y + 0.5).floor() as i32 }
    }
}

impl From<Point> for Spot {
    fn from(point: Point) -> Spot {
        Spot { x: point.x.into(), y: point.y.into() }
    }
}

impl Add for Spot {
    type Output = Spot;

    fn add(self, other: Spot) -> Spot {
        Spot { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Spot {
    type Output = Spot;

    fn sub(self, other: Spot) -> Spot {
        Spot { x: self.x - other.x, y: self.y - other.y }
    }
}

/// A box that a picture is flipped and stretched to fill, and that is turned around its top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    pub corner: Spot,
    pub width: f64,
    pub height: f64,
    /// Degrees clockwise.
    pub rotation: f64,
    pub flips: Flips,
}

/// Its numbers are never NaN.
impl Eq for Stance {}

impl Hash for Stance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.corner, [self.width, self.height, self.rotation].map(bits), self.flips).hash(state);
    }
}

impl Hash for Spot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.x, self.y].map(bits).hash(state);
    }
}

/// Adding 0 makes -0 into 0, which is equal to it.
fn bits(number: f64) -> u64 {
    (number + 0.0).to_bits()
}

impl Stance {
    /// A picture as it is, at 0, 0.
    pub fn plain(size: Size) -> Stance {
        let (width, height) = (size.width.into(), size.height.into());
        Stance { corner: Spot::default(), width, height, rotation: 0.0, flips: Flips::default() }
    }

    /// That of a tile in a tile layer, from its cell's top left. One that is larger stands on the cell's bottom left.
    pub fn in_cell(tileset: &Tileset, tile: Size, flips: Flips, cell: Size) -> Stance {
        let room = if tileset.fills_cell { cell } else { tile };
        let stance = Stance::fitted(tileset, tile, room.width.into(), room.height.into(), flips);
        let top = f64::from(cell.height) - f64::from(room.height);
        Stance { corner: stance.corner + Spot { x: 0.0, y: top }, ..stance }
    }

    /// That of a tile object, in its layer.
    pub fn of_object(tileset: &Tileset, tile: Size, flips: Flips, object: &Object<'_>) -> Stance {
        let width = if object.width == 0.0 { tile.width.into() } else { object.width };
        let height = if object.height == 0.0 { tile.height.into() } else { object.height };
        let stance = Stance::fitted(tileset, tile, width, height, flips).with_positive_sides();
        let anchor = Spot { x: tileset.anchor.x * width, y: tileset.anchor.y * height };
        Stance { corner: object.in_layer(stance.corner - anchor), rotation: object.rotation, ..stance }
    }

    /// A side of less than 0 reaches the other way, and mirrors the picture.
    fn with_positive_sides(self) -> Stance {
        let corner = self.corner + Spot { x: self.width.min(0.0), y: self.height.min(0.0) };
        let across = self.flips.across != (self.width < 0.0);
        let down = self.flips.down != (self.height < 0.0);
        let flips = Flips { across, down, ..self.flips };
        Stance { corner, width: self.width.abs(), height: self.height.abs(), flips, ..self }
    }

    /// A tile in a box of that size whose top left is 0, 0.
    fn fitted(tileset: &Tileset, tile: Size, room_width: f64, room_height: f64, flips: Flips) -> Stance {
        let mut width = room_width;
        let mut height = room_height;
        let (own_width, own_height) = (f64::from(tile.width), f64::from(tile.height));
        if tileset.keeps_proportions {
            let scale = (width / own_width).min(height / own_height);
            width = own_width * scale;
            height = own_height * scale;
        }
        let mut middle = Spot {
            x: room_width / 2.0 + tileset.offset.x * width / own_width,
            y: room_height / 2.0 + tileset.offset.y * height / own_height,
        };
        if flips.diagonal {
            // The box lies on its side, and keeps its bottom left.
            let shift = (room_height - room_width) / 2.0;
            middle = middle + Spot { x: shift, y: shift };
            std::mem::swap(&mut width, &mut height);
        }
        Stance { corner: middle - Spot { x: width / 2.0, y: height / 2.0 }, width, height, rotation: 0.0, flips }
    }

    /// Parts it into the top left of the pixels that it covers, and itself as measured from there. `picture` is the size
    /// of what it will draw: one that is only moved looks the same wherever it is, and so has the same stance.
    pub fn split(self, picture: Size) -> (Point, Stance) {
        let (low, _) = self.extent();
        let origin = low.rounded();
        let mut own = Stance { corner: self.corner - origin.into(), ..self };
        if self.rotation == 0.0 && (self.width, self.height) == self.sides_of(picture) {
            own.corner = Spot::default();
        }
        (origin, own)
    }

    /// The size of what [`Stance::draw`] gives.
    pub fn size(self) -> Size {
        let end = self.extent().1.rounded();
        Size { width: end.x.max(1), height: end.y.max(1) }
    }

    /// For a stance that [`Stance::split`] gave. `pixel` reads a picture of that size.
    pub fn draw(self, picture: Size, pixel: impl Fn(i32, i32) -> u32) -> Pixels {
        let (columns, rows) = self.sides_of(picture);
        let (sin, cos) = libm::sincos(self.rotation.to_radians());
        let index = |along: f64, count: f64, is_flipped: bool| {
            if !(0.0..1.0).contains(&along) {
                return None;
            }
            let along = if is_flipped { 1.0 - along } else { along };
            Some((along * count - PICTURE_HAIR).max(0.0) as i32)
        };
        Pixels::from_fn(self.size(), |x, y| {
            let middle =
                Spot { x: f64::from(x) + 0.5 - SCREEN_HAIR, y: f64::from(y) + 0.5 - SCREEN_HAIR } - self.corner;
            let column = index((middle.x * cos + middle.y * sin) / self.width, columns, self.flips.across);
            let row = index((middle.y * cos - middle.x * sin) / self.height, rows, self.flips.down);
            match (column, row) {
                (Some(column), Some(row)) if self.flips.diagonal => pixel(row, column),
                (Some(column), Some(row)) => pixel(column, row),
                _ => 0,
            }
        })
    }

    /// A picture's width and height once it is flipped.
    fn sides_of(self, picture: Size) -> (f64, f64) {
        let (width, height) = (picture.width.into(), picture.height.into());
        if self.flips.diagonal { (height, width) } else { (width, height) }
    }

    /// The top left and the bottom right of the box around it.
    fn extent(self) -> (Spot, Spot) {
        let mut low = self.corner;
        let mut high = self.corner;
        for (x, y) in [(self.width, 0.0), (0.0, self.height), (self.width, self.height)] {
            let corner = self.corner + Spot { x, y }.turned(self.rotation);
            low = Spot { x: low.x.min(corner.x), y: low.y.min(corner.y) };
            high = Spot { x: high.x.max(corner.x), y: high.y.max(corner.y) };
        }
        (low, high)
    }
}
