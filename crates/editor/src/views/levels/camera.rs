//! The way between a level's pixels and the window's points.

use crate::theme::GAP;
use egui::{Pos2, Rect, Vec2, pos2, vec2};
use fastloop_program::{Point, Rect as Area, Size};

const LEAST_ZOOM: f32 = 0.02;
const MOST_ZOOM: f32 = 16.0;
/// Around a fitted level, for the handles at its edges.
const MARGIN: f32 = 26.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    /// Where the level's top left is in the window.
    origin: Pos2,
    pub zoom: f32,
}

pub fn spot_of(pixel: Point) -> Pos2 {
    pos2(pixel.x as f32, pixel.y as f32)
}

pub fn pixel_of(spot: Pos2) -> Point {
    Point::new(spot.x.floor() as i32, spot.y.floor() as i32)
}

pub fn nearest_pixel(spot: Pos2) -> Point {
    pixel_of(spot + Vec2::splat(0.5))
}

pub fn vec_of(size: Size) -> Vec2 {
    vec2(size.width as f32, size.height as f32)
}

pub fn rect_of(area: Area) -> Rect {
    Rect::from_min_size(spot_of(area.corner()), vec_of(area.size()))
}

/// It holds both.
pub fn area_between(a: Point, b: Point) -> Area {
    Area::new(Point::new(a.x.min(b.x), a.y.min(b.y)), Size::new((a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1))
}

/// Row by row.
pub fn points_in(area: Area) -> impl Iterator<Item = Point> {
    (area.top..area.top + area.height)
        .flat_map(move |y| (area.left..area.left + area.width).map(move |x| Point::new(x, y)))
}

/// The part of one that lies in the other, which may have no size.
pub fn clipped(area: Area, to: Area) -> Area {
    let sides = area.sides().intersection(to.sides());
    let length = |start: i64, end: i64| (end - start).max(0) as i32;
    let size = Size::new(length(sides.left, sides.right), length(sides.top, sides.bottom));
    Area::new(Point::new(sides.left as i32, sides.top as i32), size)
}

pub fn cell_at(pixel: Point, cell: Size) -> Point {
    Point::new(pixel.x.div_euclid(cell.width), pixel.y.div_euclid(cell.height))
}

/// The cells that an area of pixels touches.
pub fn cells_under(area: Area, cell: Size) -> Area {
    let last = area.corner() + Point::new(area.width - 1, area.height - 1);
    area_between(cell_at(area.corner(), cell), cell_at(last, cell))
}

pub fn pixels_of(cells: Area, Size { width, height }: Size) -> Area {
    let [left, wide] = [cells.left, cells.width].map(|columns| columns.saturating_mul(width));
    let [top, high] = [cells.top, cells.height].map(|rows| rows.saturating_mul(height));
    Area { left, top, width: wide, height: high }
}

/// The nearest multiple of `step`.
pub fn snapped(pixel: Point, step: Size) -> Point {
    let near = |at: i32, step: i32| at.saturating_add(step / 2).div_euclid(step) * step;
    Point::new(near(pixel.x, step.width), near(pixel.y, step.height))
}

impl Camera {
    pub fn new(origin: Pos2, zoom: f32) -> Camera {
        Camera { origin, zoom }
    }

    /// All of the level shows, however large it is.
    pub fn fitted(room: Rect, level: Size) -> Camera {
        let size = vec_of(level);
        let most = |margin: f32| (room.shrink(margin).size().max(Vec2::splat(1.0)) / size).min_elem();
        let zoom = if most(GAP) > 2.0 { most(GAP).floor().min(MOST_ZOOM) } else { most(MARGIN) };
        Camera { origin: (room.center() - size * zoom / 2.0).round(), zoom }
    }

    pub fn panned(self, by: Vec2) -> Camera {
        Camera { origin: self.origin + by, ..self }
    }

    /// What is at `about` stays there.
    pub fn zoomed(self, factor: f32, about: Pos2) -> Camera {
        let zoom = (self.zoom * factor).clamp(LEAST_ZOOM.min(self.zoom), MOST_ZOOM);
        Camera { origin: about - (about - self.origin) * (zoom / self.zoom), zoom }
    }

    /// For a layer that is drawn so many pixels from its place.
    pub fn shifted(self, by: Point) -> Camera {
        self.panned(spot_of(by).to_vec2() * self.zoom)
    }

    pub fn spot(self, point: Pos2) -> Pos2 {
        ((point - self.origin) / self.zoom).to_pos2()
    }

    pub fn pixel(self, point: Pos2) -> Point {
        pixel_of(self.spot(point))
    }

    pub fn point(self, spot: Pos2) -> Pos2 {
        self.origin + spot.to_vec2() * self.zoom
    }

    pub fn framed(self, spots: Rect) -> Rect {
        Rect::from_min_max(self.point(spots.min), self.point(spots.max))
    }

    pub fn rect(self, area: Area) -> Rect {
        self.framed(rect_of(area))
    }

    /// The pixels that show in that part of the window.
    pub fn area(self, room: Rect) -> Area {
        let near = |point| {
            let pixel = self.pixel(point);
            Point::new(pixel.x.clamp(-1 << 28, 1 << 28), pixel.y.clamp(-1 << 28, 1 << 28))
        };
        area_between(near(room.min), near(room.max))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fitted_level_shows_whole_whatever_its_size() {
        let room = Rect::from_min_size(pos2(240.0, 70.0), vec2(310.0, 600.0));
        for (width, height) in [(1, 1), (320, 240), (2400, 272), (8000, 3200), (16, 1_000_000)] {
            let level = Size::new(width, height);
            let shown = Camera::fitted(room, level).rect(Area::new(Point::ZERO, level));
            assert!(room.contains_rect(shown), "{level:?} is at {shown:?}");
        }
    }
}
