//! An instance's box and solid pixels, wherever it is tested.

use super::Mask;
use super::solid::Solid;
use crate::{Figure, Game, Instance, Limit, World};
use fastloop_program::{Point, Rect};
use std::sync::Arc;

/// An instance with its box where it is tested, which with an offset is not where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub bounds: Rect,
    pub instance: Instance,
}

/// Solid pixels whose mask may be kept alive only by this.
pub(super) struct Pixels<'a> {
    bounds: Rect,
    usual: Option<&'a Mask>,
    built: Option<Arc<Mask>>,
}

impl Pixels<'_> {
    pub fn built(bounds: Rect, mask: Arc<Mask>) -> Self {
        Pixels { bounds, usual: None, built: Some(mask) }
    }

    #[inline]
    pub fn solid(&self) -> Solid<'_> {
        Solid { bounds: self.bounds, mask: self.built.as_deref().or(self.usual) }
    }
}

impl World {
    /// Whether its box or its mask may differ from its object's at the moment.
    #[inline]
    pub(super) fn is_posed(&self, game: &Game, instance: Instance) -> bool {
        let silhouette = &game.silhouettes[instance.object];
        silhouette.is_posed && !(silhouette.is_posed_only_by_turning && self.is_upright(instance))
    }

    /// An instance's box, in level pixels or, if it is fixed there, on the screen.
    pub fn bounds(&self, instance: Instance) -> Rect {
        if self.is_posed(&self.game, instance) {
            self.mask(instance).bounds
        } else {
            self.upright_bounds(&self.game, instance)
        }
    }

    #[inline]
    pub(super) fn upright_bounds(&self, game: &Game, instance: Instance) -> Rect {
        let silhouette = &game.silhouettes[instance.object];
        Rect::new(self.position(instance) - silhouette.hot_spot, silhouette.size)
    }

    /// [`World::bounds`], paid for.
    #[inline]
    pub(crate) fn measure(&mut self, game: &Game, instance: Instance) -> Rect {
        if self.is_posed(game, instance) {
            self.posed_mask(game, instance).bounds
        } else {
            self.upright_bounds(game, instance)
        }
    }

    #[inline(never)]
    fn posed_mask<'a>(&mut self, game: &'a Game, instance: Instance) -> Figure<'a> {
        let figure = self.mask_in(game, instance);
        self.pay_for_posing(&figure);
        figure
    }

    pub(super) fn pay_for_posing(&mut self, figure: &Figure<'_>) {
        self.meter.spend(if figure.pose.is_turned() { 10 } else { 2 });
    }

    #[inline]
    pub(crate) fn body(&mut self, game: &Game, instance: Instance, offset: Point) -> Body {
        Body { bounds: self.measure(game, instance).moved(offset), instance }
    }

    /// For an instance that has its object's own mask.
    #[inline]
    fn usual_solid<'a>(&self, game: &'a Game, body: Body) -> Solid<'a> {
        let object = body.instance.object;
        let is_box = game.silhouettes[object].is_box;
        Solid {
            bounds: body.bounds,
            mask: if is_box { None } else { Some(game.mask(object, self.flips(body.instance))) },
        }
    }

    #[inline]
    pub(super) fn pixels<'a>(&mut self, game: &'a Game, body: Body) -> Result<Pixels<'a>, Limit> {
        let object = body.instance.object;
        if self.is_posed(game, body.instance) {
            let figure = self.posed_mask(game, body.instance);
            if figure.pose.is_turned() || !std::ptr::eq(figure.look, &game.program().objects[object].look) {
                return Ok(Pixels::built(body.bounds, self.workshop(game).mask(&figure, None)?));
            }
        }
        Ok(Pixels { bounds: body.bounds, usual: self.usual_solid(game, body).mask, built: None })
    }

    /// Whether two different instances share a solid pixel.
    #[inline]
    pub(super) fn bodies_meet(&mut self, game: &Game, a: Body, b: Body) -> Result<bool, Limit> {
        if a.instance == b.instance {
            return Ok(false);
        }
        if self.is_posed(game, a.instance) || self.is_posed(game, b.instance) {
            return self.posed_bodies_meet(game, a, b);
        }
        let a = self.usual_solid(game, a);
        let b = self.usual_solid(game, b);
        Ok(a.meets(&b, &mut self.meter))
    }

    #[inline(never)]
    fn posed_bodies_meet(&mut self, game: &Game, a: Body, b: Body) -> Result<bool, Limit> {
        let a = self.pixels(game, a)?;
        let b = self.pixels(game, b)?;
        Ok(a.solid().meets(&b.solid(), &mut self.meter))
    }

    /// Whether that pixel, in the same terms as [`World::bounds`], is one of the instance's solid ones.
    pub fn covers(&self, instance: Instance, pixel: Point) -> bool {
        let figure = self.mask(instance);
        let mut covers = false;
        if figure.bounds.meets(Rect::pixel(pixel)) {
            let inside = pixel - figure.bounds.corner();
            figure.solid_runs(inside.y, inside.x..inside.x + 1, |_, _| covers = true);
        }
        covers
    }

    /// [`World::covers`], paid for.
    pub(crate) fn is_under(&mut self, game: &Game, instance: Instance, pixel: Point) -> Result<bool, Limit> {
        let body = self.body(game, instance, Point::ZERO);
        if !body.bounds.meets(Rect::pixel(pixel)) {
            return Ok(false);
        }
        Ok(self.pixels(game, body)?.solid().meets(&Solid::pixel(pixel), &mut self.meter))
    }
}
