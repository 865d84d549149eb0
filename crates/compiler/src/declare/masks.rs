//! An object's mask and its named points, and those of its single frames.

use super::blocks::{Blocks, Body};
use super::frames::{misplaced, near_place};
use super::looks::{polygon, standing_on};
use super::{Declarer, checked_size};
use crate::Symbol;
use crate::artwork::{Artwork, Zoom};
use crate::symbols::Namespace;
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Cel, CelMarks, Look, MaskMode, Object, Paint, Point, PointId, Shape, Size};
use fastloop_syntax::{Block, Declaration, Diagnostic, Mask, MaskShape, NamedPoint, Span, Xy};

fn white(size: Xy, shape: Shape) -> Result<Look, Diagnostic> {
    let Size { width, height } = checked_size(size, PICTURE_SIDE, "a mask")?;
    Ok(Look { width, height, paint: Paint::Shape { shape, colour: 0xff_ffff } })
}

/// Its box is the one around its corners.
fn polygon_mask(corners: &[Xy]) -> Result<Cel, Diagnostic> {
    let span = corners[0].span.to(corners[corners.len() - 1].span);
    for &corner in corners {
        near_place(corner, "a mask's corner")?;
    }
    let points = polygon(corners)?;
    let least = points.iter().fold(points[0], |a, b| Point::new(a.x.min(b.x), a.y.min(b.y)));
    let most = points.iter().fold(points[0], |a, b| Point::new(a.x.max(b.x), a.y.max(b.y)));
    let shape = Shape::Polygon(points.into_iter().map(|corner| corner - least).collect());
    Ok(Cel { look: white(Xy { x: most.x - least.x, y: most.y - least.y, span }, shape)?, offset: least })
}

fn points_in(declaration: &Declaration) -> &[NamedPoint] {
    match declaration {
        Declaration::Point(point) => std::slice::from_ref(point),
        Declaration::Frame(frame) => &frame.marks.points,
        _ => &[],
    }
}

impl Declarer<'_, '_> {
    /// From the top left of `picture`. `None` for one that follows the picture.
    pub(super) fn mask(&mut self, mask: &Mask, picture: &Look, zoom: Zoom) -> Result<Option<Cel>, Diagnostic> {
        let look = match &mask.shape {
            MaskShape::Box(size) => white(*size, Shape::Box)?,
            MaskShape::Circle(size) => white(*size, Shape::Circle)?,
            MaskShape::Polygon(corners) => return polygon_mask(corners).map(Some),
            MaskShape::Image(path) => {
                let still = self.still_of_file(path, None, None, Size::new(16, 16))?;
                if still.is_unread() { picture.clone() } else { self.zoomed(&still, zoom, path.span)? }
            }
            MaskShape::FollowsPicture => return Ok(None),
        };
        let offset = match mask.at {
            Some(at) => near_place(at, "a mask's place")?,
            None => standing_on(picture, &look),
        };
        Ok(Some(Cel { look, offset }))
    }

    /// The mask becomes the object's look, and all that is drawn is measured from the mask's box.
    pub(super) fn apply_mask(
        &mut self,
        object: &mut Object,
        mask: &Mask,
        artwork: &mut Artwork,
    ) -> Result<(), Diagnostic> {
        let is_a_shape = matches!(object.picture().paint, Paint::Shape { .. });
        artwork.mask = self.mask(mask, &object.look, if is_a_shape { Zoom::Times(1) } else { artwork.zoom })?;
        let Some(Cel { look, offset: at }) = artwork.mask.clone() else {
            object.appearance.mask = MaskMode::FollowsPicture;
            return Ok(());
        };
        let own = std::mem::replace(&mut object.look, look);
        let appearance = &mut object.appearance;
        if appearance.animations.is_empty() {
            appearance.still = Some(Cel { look: own, offset: Point::ZERO });
        }
        let cels = appearance.animations.iter_mut().flat_map(|each| &mut each.cels).chain(&mut appearance.still);
        for point in cels.map(|cel| &mut cel.offset).chain([&mut appearance.corner, &mut object.hot_spot]) {
            *point = *point - at;
        }
        appearance.mask = if mask.fixed { MaskMode::Fixed } else { MaskMode::Turning };
        Ok(())
    }

    /// Call once the object has its mask.
    pub(super) fn apply_marks(
        &mut self,
        object: &mut Object,
        bodies: &[&Body<'_>],
        artwork: &Artwork,
    ) -> Result<(), Diagnostic> {
        let appearance = &mut object.appearance;
        for body in bodies {
            let mut in_this_block = Namespace::default();
            for declaration in body.declarations() {
                let Declaration::Point(point) = declaration else { continue };
                in_this_block.declare(&point.name, ())?;
                let (id, at) = self.placed_point(point, appearance.corner)?;
                appearance.points.retain(|known| known.0 != id);
                appearance.points.push((id, at));
            }
        }
        let stills = || artwork.clips.iter().flat_map(|clip| &clip.stills);
        let has_masks = stills().any(|still| still.mask.is_some());
        if !has_masks && stills().all(|still| still.marks.points.is_empty()) {
            return Ok(());
        }
        if has_masks && appearance.mask == MaskMode::Fixed {
            let help = "A frame's own mask turns and scales with it. Remove `fixed`, or the masks of the frames.";
            return Err(misplaced(bodies[0].name.span, "its mask is fixed, but a frame has one of its own", help));
        }
        let is_shared = has_masks && appearance.mask == MaskMode::Turning;
        let shared = is_shared.then(|| Cel { look: object.look.clone(), offset: Point::ZERO });
        for (animation, clip) in appearance.animations.iter_mut().zip(&artwork.clips) {
            for (cel, still) in animation.cels.iter().zip(&clip.stills) {
                let own = still.mask.clone().map(|mask| Cel { offset: mask.offset + cel.offset, ..mask });
                let points = still.marks.points.iter().map(|point| self.placed_point(point, cel.offset));
                let points = points.collect::<Result<_, _>>()?;
                animation.marks.push(CelMarks { mask: own.or_else(|| shared.clone()), points });
            }
        }
        if has_masks {
            appearance.mask = MaskMode::FollowsPicture;
        }
        Ok(())
    }

    fn placed_point(&mut self, point: &NamedPoint, origin: Point) -> Result<(PointId, Point), Diagnostic> {
        Ok((self.declared.symbols.points.intern(&point.name), origin + near_place(point.at, "a point's place")?))
    }

    /// From the lines alone, so that a picture that cannot be read costs no name. The object is the next.
    pub(super) fn name_points(&mut self, bodies: &[&Body<'_>]) {
        let mut own = Vec::new();
        for point in bodies.iter().flat_map(|body| body.declarations()).flat_map(points_in) {
            let id = self.declared.symbols.points.intern(&point.name);
            self.report.mentions.push((point.name.span, Symbol::Point(id)));
            own.push(id);
        }
        own.sort();
        own.dedup();
        self.declared.symbols.object_points.push(own);
    }

    pub(super) fn check_frames_of_backdrops(&mut self, blocks: &Blocks<'_>) {
        let has_marks = |&(declaration, _): &(&Declaration, Span)| matches!(declaration, Declaration::Frame(frame) if frame.marks.mask.is_some() || !frame.marks.points.is_empty());
        for body in blocks.bodies.iter().filter(|body| body.block == Block::Backdrop) {
            if let Some((_, span)) = super::appearance::lines(&[body]).find(has_marks) {
                let help = "Remove them, or declare it as an object.";
                self.report.diagnostics.push(misplaced(span, "a backdrop's frames have no masks or points", help));
            }
        }
    }
}
