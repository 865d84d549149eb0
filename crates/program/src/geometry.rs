//! Places and boxes, in pixels. X grows to the right and Y downward.

use serde::{Deserialize, Serialize};

/// A pixel, or the way from one to another. Sums wrap, as positions do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

/// A box by its sides, in numbers wide enough never to wrap. `right` and `bottom` are the first pixels past it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    X,
    Y,
}

/// Which ways a picture is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub x: bool,
    pub y: bool,
}

impl Point {
    pub const ZERO: Point = Point::new(0, 0);

    #[inline]
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    pub fn along(self, axis: Axis) -> i32 {
        match axis {
            Axis::X => self.x,
            Axis::Y => self.y,
        }
    }

    pub fn with(self, axis: Axis, value: i32) -> Point {
        match axis {
            Axis::X => Point::new(value, self.y),
            Axis::Y => Point::new(self.x, value),
        }
    }
}

impl std::ops::Add for Point {
    type Output = Point;

    #[inline]
    fn add(self, other: Point) -> Point {
        Point::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl std::ops::Sub for Point {
    type Output = Point;

    #[inline]
    fn sub(self, other: Point) -> Point {
        Point::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

impl std::ops::Neg for Point {
    type Output = Point;

    #[inline]
    fn neg(self) -> Point {
        Point::ZERO - self
    }
}

impl From<(i32, i32)> for Point {
    fn from((x, y): (i32, i32)) -> Point {
        Point { x, y }
    }
}

impl From<Point> for (i32, i32) {
    fn from(point: Point) -> (i32, i32) {
        (point.x, point.y)
    }
}

impl Size {
    #[inline]
    pub const fn new(width: i32, height: i32) -> Size {
        Size { width, height }
    }

    #[inline]
    pub fn longer_side(self) -> i32 {
        self.width.max(self.height)
    }

    #[inline]
    pub fn area(self) -> usize {
        debug_assert!(self.width >= 0 && self.height >= 0, "a size is never negative");
        self.width as usize * self.height as usize
    }
}

impl From<(i32, i32)> for Size {
    fn from((width, height): (i32, i32)) -> Size {
        Size { width, height }
    }
}

impl From<Size> for (i32, i32) {
    fn from(size: Size) -> (i32, i32) {
        (size.width, size.height)
    }
}

impl Rect {
    #[inline]
    pub fn new(corner: Point, size: Size) -> Rect {
        Rect { left: corner.x, top: corner.y, width: size.width, height: size.height }
    }

    pub fn pixel(at: Point) -> Rect {
        Rect::new(at, Size::new(1, 1))
    }

    /// The top left.
    #[inline]
    pub fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    #[inline]
    pub fn middle(self) -> Point {
        self.corner() + Point::new(self.width / 2, self.height / 2)
    }

    #[inline]
    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The first pixel past the box.
    #[inline]
    pub fn right(self) -> i64 {
        i64::from(self.left) + i64::from(self.width)
    }

    #[inline]
    pub fn bottom(self) -> i64 {
        i64::from(self.top) + i64::from(self.height)
    }

    #[inline]
    pub fn sides(self) -> Sides {
        Sides { left: self.left.into(), top: self.top.into(), right: self.right(), bottom: self.bottom() }
    }

    #[inline]
    pub fn moved(self, by: Point) -> Rect {
        Rect::new(self.corner() + by, self.size())
    }

    /// Touching edges do not meet.
    #[inline]
    pub fn meets(self, other: Rect) -> bool {
        let (a, b) = (self.sides(), other.sides());
        // With `&`, as each side is too hard to predict for a branch of its own.
        (a.left < b.right) & (b.left < a.right) & (a.top < b.bottom) & (b.top < a.bottom)
    }
}

impl Sides {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline]
    pub fn intersection(self, other: Sides) -> Sides {
        Sides {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The smallest box around both.
    pub fn union(self, other: Sides) -> Sides {
        Sides {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

impl Flips {
    pub const NONE: Flips = Flips { x: false, y: false };
}
