//! Rectangles, ellipses, capsules and polygons: as unseen backdrops, as the outline of a declared one, and as masks.

use super::objects::describe;
use super::{Class, Mapper, Style, look_of};
use fastloop_assets::map::{Object, Outline, Spot, Stance};
use fastloop_assets::{Pixels, Point, Size};
use fastloop_program::limits::LEVEL_SIDE;
use fastloop_program::{Appearance, Backdrop, BackdropId, Cel, Look, Paint, Shape, multiply_colours};
use fastloop_syntax::Diagnostic;

pub(super) const GIVE_IT_AN_AREA: &str =
    "Draw it as a rectangle, an ellipse, a capsule, or a polygon of up to 1,000 corners.";

/// A mask's corners are kept to this fraction of a pixel.
const FINENESS: i32 = 16;

/// An object's outline in the level. A shape is stretched where it is placed, so it needs no size of its own.
struct Placed {
    corner: Point,
    size: Size,
    look: Look,
}

impl Mapper<'_, '_, '_> {
    pub(super) fn place_unseen_shape(
        &mut self,
        object: &Object<'_>,
        corners: &[Spot],
        class: Class,
        style: &Style<'_>,
    ) -> Result<(), Diagnostic> {
        let placed = self.outline(object, corners, 0, style);
        let unseen = Style { is_hidden: true, ..*style };
        let backdrop = self.new_backdrop(describe(object, style), placed.look, class, &unseen);
        let backdrop = self.add_backdrop(backdrop);
        self.put_backdrop(backdrop, placed.corner, Some(placed.size))
    }

    fn outline(&self, object: &Object<'_>, corners: &[Spot], colour: u32, style: &Style<'_>) -> Placed {
        let corners: Vec<_> = corners.iter().map(|&corner| self.in_level(style, corner)).collect();
        let (corner, size) = box_around(&corners);
        let (width, height, shape) = match object.outline {
            Outline::Rectangle if object.rotation == 0.0 => (1, 1, Shape::Box),
            Outline::Ellipse if object.rotation == 0.0 => (1, 1, Shape::Circle),
            _ => {
                let own =
                    |point: &Point| Point::new(point.x.saturating_sub(corner.x), point.y.saturating_sub(corner.y));
                let polygon = Shape::Polygon(corners.iter().map(own).collect());
                (size.width.min(LEVEL_SIDE), size.height.min(LEVEL_SIDE), polygon)
            }
        };
        Placed { corner, size, look: Look { width, height, paint: Paint::Shape { shape, colour } } }
    }

    /// It takes the object's outline, and is faded, tinted and hidden with its layer.
    pub(super) fn place_declared_backdrop(
        &mut self,
        object: &Object<'_>,
        id: BackdropId,
        style: &Style<'_>,
    ) -> Result<(), Diagnostic> {
        let declared = &self.declarer.declared.program.backdrops[id];
        let mut plane = declared.plane;
        plane.opacity = if style.is_hidden { 0 } else { style.faded(plane.opacity) };
        plane.layer = style.layer.unwrap_or(plane.layer);
        let own_corners = object.own_corners();
        let is_upright_box = object.rotation == 0.0 && (*object.outline == Outline::Rectangle || own_corners.is_none());
        let is_as_declared = is_upright_box && plane == declared.plane && style.opaque_tint().is_none();
        let variant =
            if is_as_declared { None } else { Some(Backdrop { plane, counts_as: Some(id), ..declared.clone() }) };
        if style.parallax != plane.parallax && style.plane().has_parallax() {
            let what = format!("for a declared backdrop, the parallax of {}", style.describe());
            self.warn(what, "Give the backdrop a `parallax` line.");
        }

        let mut corner = self.in_level(style, object.position);
        let mut size = None;
        if own_corners.is_some() {
            size = Some(Size {
                width: (object.width.round() as i32).max(1),
                height: (object.height.round() as i32).max(1),
            });
        }
        let Some(mut variant) = variant else { return self.put_backdrop(id, corner, size) };
        if !is_upright_box {
            (corner, size) = self.reshape(&mut variant, object, style)?;
        }
        if let Some(tint) = style.opaque_tint() {
            for look in looks_of(&mut variant) {
                self.tint(look, tint)?;
            }
        }
        let variant = self.add_backdrop(variant);
        self.put_backdrop(variant, corner, size)
    }

    /// Gives where the backdrop goes, and the size that it is stretched to.
    fn reshape(
        &mut self,
        backdrop: &mut Backdrop,
        object: &Object<'_>,
        style: &Style<'_>,
    ) -> Result<(Point, Option<Size>), Diagnostic> {
        if let (Paint::Shape { shape, colour }, Some(corners)) = (&backdrop.look.paint, object.corners())
            && backdrop.appearance == Appearance::default()
            && (*shape == Shape::Box || *object.outline != Outline::Rectangle)
        {
            let placed = self.outline(object, &corners, *colour, style);
            backdrop.look = placed.look;
            return Ok((placed.corner, Some(placed.size)));
        }

        // Anything else is drawn out: repeated to fill the outline's box, cut to the outline, and then turned.
        let (width, height) = (backdrop.look.width.into(), backdrop.look.height.into());
        let own_box = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(|(x, y)| Spot { x, y });
        let corners = object.own_corners().unwrap_or(own_box.into());
        let (low, size) = box_around(&corners.iter().map(|corner| corner.rounded()).collect::<Vec<_>>());
        let corner = object.in_layer(low.into()) + style.offset;
        let (corner, stance) = Stance { corner, rotation: object.rotation, ..Stance::plain(size) }.split(size);
        self.checked(size)?;
        self.declarer.reserve(size, 1, self.span)?;
        let mask = mask_of(&[corners.into_iter().map(|corner| corner - low.into()).collect()], size);
        for look in looks_of(backdrop) {
            self.declarer.reserve(stance.size(), 1, self.span)?;
            let filled = painted(std::slice::from_ref(look), size);
            *look = look_of(stance.draw(size, |x, y| filled.at(x, y) & mask.at(x, y)));
        }
        for cel in cels_of(&mut backdrop.appearance) {
            cel.offset = Point::ZERO;
        }
        Ok((self.in_level(&Style::PLAIN, corner.into()), None))
    }

    fn tint(&mut self, look: &mut Look, tint: u32) -> Result<(), Diagnostic> {
        match &mut look.paint {
            Paint::Shape { colour, .. } => *colour = multiply_colours(*colour, tint),
            Paint::Cells { columns, cells, .. } => {
                self.declarer.reserve(Size { width: *columns, height: cells.len() as i32 / *columns }, 1, self.span)?;
                *cells = cells.iter().map(|&cell| multiply_colours(cell, tint)).collect();
            }
        }
        Ok(())
    }
}

fn cels_of(appearance: &mut Appearance) -> impl Iterator<Item = &mut Cel> {
    appearance.animations.iter_mut().flat_map(|animation| &mut animation.cels).chain(&mut appearance.still)
}

fn looks_of(backdrop: &mut Backdrop) -> impl Iterator<Item = &mut Look> {
    cels_of(&mut backdrop.appearance).map(|cel| &mut cel.look).chain([&mut backdrop.look])
}

/// The top left and the size, which is at least 1 x 1. There is at least one point.
pub(super) fn box_around(points: &[Point]) -> (Point, Size) {
    let mut low = points[0];
    let mut high = points[0];
    for point in points {
        low = Point { x: low.x.min(point.x), y: low.y.min(point.y) };
        high = Point { x: high.x.max(point.x), y: high.y.max(point.y) };
    }
    (low, Size { width: high.x.saturating_sub(low.x).max(1), height: high.y.saturating_sub(low.y).max(1) })
}

/// Opaque white within any of the outlines, and clear elsewhere.
pub(super) fn mask_of(outlines: &[Vec<Spot>], size: Size) -> Pixels {
    let fine = |at: f64| (at.clamp(-1e6, 1e6) * f64::from(FINENESS)).round() as i32;
    let mut looks = Vec::new();
    for corners in outlines {
        let shape = Shape::Polygon(corners.iter().map(|corner| Point::new(fine(corner.x), fine(corner.y))).collect());
        let paint = Paint::Shape { shape, colour: 0xff_ffff };
        looks.push(Look { width: size.width * FINENESS, height: size.height * FINENESS, paint });
    }
    painted(&looks, size)
}

/// The looks one over the other, each as a backdrop that is placed with that size.
fn painted(looks: &[Look], size: Size) -> Pixels {
    let mut cells = vec![0; size.width as usize * size.height as usize];
    for look in looks {
        for (y, row) in (0..).zip(cells.chunks_mut(size.width as usize)) {
            look.solid_runs(size, y, 0..size.width, |run, colour| {
                row[run.start as usize..run.end as usize].fill(colour)
            });
        }
    }
    Pixels { size, cells: cells.into() }
}
