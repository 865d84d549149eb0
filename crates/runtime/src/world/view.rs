//! The part of the level that shows, and the way between the screen's pixels and the level's.

use crate::World;
use fastloop_program::{Axis, Point, Rect, Size};

const LEAST_ZOOM: f64 = 0.1;
const MOST_ZOOM: f64 = 100.0;

/// What is `fixed to screen` is in screen pixels already, and none of this concerns it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The top left of what shows before the offset, in level pixels.
    pub corner: Point,
    /// Screen pixels to a pixel of the level.
    pub zoom: f64,
    /// How far the picture is shifted right and down, in screen pixels.
    pub offset: Point,
}

impl View {
    pub const START: View = View { corner: Point::ZERO, zoom: 1.0, offset: Point::ZERO };

    /// The pixel of the level that shows at a pixel of the screen.
    #[inline]
    pub fn to_level(self, on_screen: Point) -> Point {
        let shifted = on_screen - self.offset;
        if self.zoom == 1.0 {
            return self.corner + shifted;
        }
        let unzoomed = |at: i32| (f64::from(at) / self.zoom).floor() as i32;
        self.corner + Point::new(unzoomed(shifted.x), unzoomed(shifted.y))
    }

    /// The first pixel of the screen that shows a pixel of the level, or else the next one past it.
    pub fn to_screen(self, in_level: Point) -> Point {
        let from_corner = in_level - self.corner;
        let zoomed = |at: i32| (f64::from(at) * self.zoom).ceil() as i32;
        self.offset + Point::new(zoomed(from_corner.x), zoomed(from_corner.y))
    }

    /// The pixels of the level that show in that part of the screen.
    pub fn shown_in(self, on_screen: Rect) -> Rect {
        let first = self.to_level(on_screen.corner());
        let last = self.to_level(on_screen.corner() + Point::new(on_screen.width - 1, on_screen.height - 1));
        // An offset near the largest number can wrap round between the two.
        let most = self.size_on(on_screen.size());
        let reach = last - first;
        Rect::new(first, Size::new(reach.x.clamp(0, most.width) + 1, reach.y.clamp(0, most.height) + 1))
    }

    /// In level pixels.
    fn size_on(self, screen: Size) -> Size {
        if self.zoom == 1.0 {
            return screen;
        }
        let unzoomed = |side: i32| (f64::from(side) / self.zoom).ceil() as i32;
        Size::new(unzoomed(screen.width), unzoomed(screen.height))
    }

    fn half_of(self, screen: Size) -> Point {
        let size = self.size_on(screen);
        Point::new(size.width / 2, size.height / 2)
    }
}

impl World {
    /// With its zoom and its offset.
    pub fn whole_view(&self) -> View {
        self.state.scene.view
    }

    /// It stays inside the level, or at its top left if the level is the smaller.
    pub(crate) fn scroll_view(&mut self, corner: Point) {
        let size = self.whole_view().size_on(self.program().screen);
        let level = self.program().levels[self.level()].size;
        self.state.scene.view.corner =
            Point::new(corner.x.min(level.width - size.width).max(0), corner.y.min(level.height - size.height).max(0));
    }

    pub fn scroll_view_along(&mut self, axis: Axis, to: i32) {
        self.scroll_view(self.view().with(axis, to));
    }

    pub(crate) fn centre_view(&mut self, centre: Point) {
        let half = self.whole_view().half_of(self.program().screen);
        self.scroll_view(Point::new(centre.x.saturating_sub(half.x), centre.y.saturating_sub(half.y)));
    }

    pub(crate) fn zoom_view(&mut self, zoom: f64) {
        let centre = self.view() + self.whole_view().half_of(self.program().screen);
        self.state.scene.view.zoom = zoom.clamp(LEAST_ZOOM, MOST_ZOOM);
        self.centre_view(centre);
    }
}
