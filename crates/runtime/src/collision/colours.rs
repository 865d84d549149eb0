//! Tests of colour, which see what is drawn on this frame.

use super::BackdropTest;
use super::bodies::Pixels;
use super::caches::ColourFilter;
use super::mask::bits;
use super::solid::Solid;
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Column, Paint, Point, Terrain};

impl World {
    /// Whether the instance's pixels, or just those of `own_colour`, are on a pixel of `colour`.
    pub(crate) fn touches_colour(
        &mut self,
        game: &Game,
        instance: Instance,
        own_colour: Option<u32>,
        colour: u32,
    ) -> Result<bool, Limit> {
        let own = match own_colour {
            Some(own_colour) => self.pixels_of_colour(game, instance, own_colour)?,
            None => {
                let body = self.body(game, instance, Point::ZERO);
                Some(self.pixels(game, body)?)
            }
        };
        let Some(own) = own else { return Ok(false) };
        let solid = own.solid();
        if !game.silhouettes[instance.object].fixed_to_screen
            && (self.workshop(game).is_on_ground(solid, Terrain::colour(colour))?
                || self.is_on_animated_backdrop(game, solid, colour)?)
        {
            return Ok(true);
        }
        self.is_on_instance_of_colour(game, solid, instance, colour)
    }

    /// Whether the instance's pixels of that colour are on `terrain`.
    pub(crate) fn colour_is_on(
        &mut self,
        game: &Game,
        instance: Instance,
        colour: u32,
        terrain: Terrain,
    ) -> Result<bool, Limit> {
        if game.silhouettes[instance.object].fixed_to_screen {
            return Ok(false);
        }
        match self.pixels_of_colour(game, instance, colour)? {
            Some(own) => self.solid_is_on(game, own.solid(), Some(instance), BackdropTest::overlapping(terrain)),
            None => Ok(false),
        }
    }

    /// These change from frame to frame, so they are in no chunk.
    fn is_on_animated_backdrop(&mut self, game: &Game, solid: Solid<'_>, colour: u32) -> Result<bool, Limit> {
        let program = game.program();
        let level = self.level();
        let frame = self.frame();
        let meter = &mut self.meter;
        let mut found = Ok(false);
        let looking = game.stage(level).animated.near(solid.bounds.sides(), |index| {
            let placed = &program.levels[level].backdrops[index as usize];
            let backdrop = &program.backdrops[placed.backdrop];
            if found != Ok(false) || !Terrain::colour(colour).includes(placed.backdrop, backdrop) {
                return;
            }
            meter.spend(2);
            let (look, rect) = backdrop.picture_on(frame, placed);
            let own = rect.sides();
            let shared = own.intersection(solid.bounds.sides());
            if shared.is_empty() {
                return;
            }
            let columns = (shared.left - own.left) as i32..(shared.right - own.left) as i32;
            for y in shared.top..shared.bottom {
                let mut meets = false;
                look.solid_runs(rect.size(), (y - own.top) as i32, columns.clone(), |run, drawn| {
                    if drawn & 0xff_ffff == colour {
                        let end = own.left + i64::from(run.end);
                        let mut starts = (own.left + i64::from(run.start)..end).step_by(64);
                        meets |= starts.any(|x| solid.word(x, y) & bits(0..end - x) != 0);
                    }
                });
                found = meter.charge(1 + look.row_work(columns.len())).map(|()| meets);
                if found != Ok(false) {
                    return;
                }
            }
        });
        meter.spend(looking);
        found
    }

    fn is_on_instance_of_colour(
        &mut self,
        game: &Game,
        solid: Solid<'_>,
        own: Instance,
        colour: u32,
    ) -> Result<bool, Limit> {
        let is_fixed = game.silhouettes[own.object].fixed_to_screen;
        for object in game.program().objects.indices() {
            let silhouette = game.silhouettes[object];
            if silhouette.fixed_to_screen != is_fixed {
                self.meter.spend(usize::from(object.index() % 8 == 0));
                continue;
            }
            // A picture of its own may lie outside the instance's box.
            let area = if silhouette.has_own_picture { None } else { Some(solid.bounds) };
            let touches = self.any_near(game, object, area, |world, other| {
                if other == own || world.whole(other, Column::HIDDEN) != 0 {
                    return Ok(false);
                }
                if silhouette.has_own_picture {
                    let figure = world.picture_in(game, other);
                    world.pay_for_posing(&figure);
                    if !figure.bounds.meets(solid.bounds) {
                        return Ok(false);
                    }
                }
                Ok(match world.pixels_of_colour(game, other, colour)? {
                    Some(pixels) => solid.meets(&pixels.solid(), &mut world.meter),
                    None => false,
                })
            })?;
            if touches {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `None` if it plainly has none.
    fn pixels_of_colour<'a>(
        &mut self,
        game: &'a Game,
        instance: Instance,
        wanted: u32,
    ) -> Result<Option<Pixels<'a>>, Limit> {
        let filter = ColourFilter { wanted, tint: self.whole(instance, Column::TINT) };
        if !game.silhouettes[instance.object].has_own_picture
            && let Paint::Shape { colour, .. } = game.program().objects[instance.object].look.paint
        {
            if !filter.passes(colour | 0xff00_0000) {
                return Ok(None);
            }
            let body = self.body(game, instance, Point::ZERO);
            return self.pixels(game, body).map(Some);
        }
        let figure = self.picture_in(game, instance);
        self.pay_for_posing(&figure);
        Ok(Some(Pixels::built(figure.bounds, self.workshop(game).mask(&figure, Some(filter))?)))
    }
}
