//! Tests against backdrops, and against the instances that count as backdrops.

use super::caches::Workshop;
use super::chunks::Surface;
use super::mask::bits;
use super::solid::{Solid, held_up};
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Column, Flips, ObjectId, Point, Rect, Terrain};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BackdropTest {
    pub terrain: Terrain,
    /// Standing on it, and not overlapping it.
    pub standing: bool,
}

impl BackdropTest {
    pub fn overlapping(terrain: Terrain) -> BackdropTest {
        BackdropTest { terrain, standing: false }
    }
}

impl World {
    #[inline]
    pub(crate) fn is_on_backdrop(
        &mut self,
        game: &Game,
        instance: Instance,
        offset: Point,
        test: BackdropTest,
    ) -> Result<bool, Limit> {
        if !game.silhouettes[instance.object].has_footprint()
            || self.is_posed(game, instance)
            || self.scratch.collision.evidence.is_some()
        {
            return self.is_on_backdrop_by_pixels(game, instance, offset, test);
        }
        let silhouette = &game.silhouettes[instance.object];
        let flips = if silhouette.is_box { Flips::NONE } else { self.flips(instance) };
        let corner = self.position(instance) - silhouette.hot_spot + offset;
        self.meter.charge(1)?;
        if self.workshop(game).footprint_holds(Surface::footprint(instance.object, flips, test), corner)? {
            return Ok(true);
        }
        if game.solid_objects(test.terrain).is_empty() {
            return Ok(false);
        }
        let body = self.body(game, instance, offset);
        let pixels = self.pixels(game, body)?;
        self.is_on_solid_instance(game, pixels.solid(), Some(instance), test)
    }

    /// [`World::is_on_backdrop`] for many instances of one object, each at its own offset. It writes over `offsets`.
    #[inline]
    pub(crate) fn are_on_backdrop(
        &mut self,
        game: &Game,
        object: ObjectId,
        row_of: impl Fn(usize) -> u32,
        offsets: &mut [Point],
        test: BackdropTest,
        answers: &mut [i32],
    ) -> Result<(), Limit> {
        let silhouette = game.silhouettes[object];
        let instance = |lane: usize| Instance { object, row: row_of(lane) };
        let flips = if silhouette.is_box { Flips::NONE } else { self.flips(instance(0)) };
        let share_a_footprint = silhouette.has_footprint()
            && (!silhouette.is_posed || (0..offsets.len()).all(|lane| !self.is_posed(game, instance(lane))))
            && game.solid_objects(test.terrain).is_empty()
            && self.scratch.collision.evidence.is_none()
            && (silhouette.is_box || (1..offsets.len()).all(|lane| self.flips(instance(lane)) == flips));
        if !share_a_footprint {
            for (lane, (&offset, answer)) in offsets.iter().zip(answers).enumerate() {
                *answer = self.is_on_backdrop(game, instance(lane), offset, test)?.into();
            }
            return Ok(());
        }
        self.meter.charge(offsets.len())?;
        let [xs, ys] = [Column::X, Column::Y].map(|column| self.table(object).whole_column(column));
        let corners = offsets;
        for (lane, corner) in corners.iter_mut().enumerate() {
            let row = row_of(lane) as usize;
            *corner = Point::new(xs[row], ys[row]) - silhouette.hot_spot + *corner;
        }
        let surface = Surface::footprint(object, flips, test);
        let atlas = game.atlas(self.level());
        if let Some(page) = atlas.find(surface) {
            for (&corner, answer) in corners.iter().zip(answers) {
                *answer = atlas.holds(game, page, corner).into();
            }
            return Ok(());
        }
        let mut workshop = self.workshop(game);
        let mut lane = 0;
        loop {
            lane += workshop.caches.read_at_hand(workshop.ledger, surface, &corners[lane..], &mut answers[lane..]);
            let Some(&corner) = corners.get(lane) else { return Ok(()) };
            answers[lane] = workshop.footprint_holds(surface, corner)?.into();
            lane += 1;
        }
    }

    #[inline(never)]
    fn is_on_backdrop_by_pixels(
        &mut self,
        game: &Game,
        instance: Instance,
        offset: Point,
        test: BackdropTest,
    ) -> Result<bool, Limit> {
        let body = self.body(game, instance, offset);
        self.note_backdrop_evidence(game, body, test)?;
        if game.silhouettes[instance.object].fixed_to_screen {
            return Ok(false);
        }
        let pixels = self.pixels(game, body)?;
        self.solid_is_on(game, pixels.solid(), Some(instance), test)
    }

    pub(crate) fn is_backdrop_at(&mut self, game: &Game, terrain: Terrain, pixel: Point) -> Result<bool, Limit> {
        let test = BackdropTest::overlapping(terrain);
        self.meter.charge(1)?;
        // The ground is the footprint of one pixel.
        Ok(self.workshop(game).footprint_holds(Surface::ground(terrain), pixel)?
            || self.is_on_solid_instance(game, Solid::pixel(pixel), None, test)?)
    }

    /// `solid` is that of `own`, if it is an instance's.
    pub(super) fn solid_is_on(
        &mut self,
        game: &Game,
        solid: Solid<'_>,
        own: Option<Instance>,
        test: BackdropTest,
    ) -> Result<bool, Limit> {
        let mut workshop = self.workshop(game);
        let is_on_ground = if test.standing {
            workshop.stands_on_ground(solid, test.terrain)?
        } else {
            workshop.is_on_ground(solid, test.terrain)?
        };
        Ok(is_on_ground || self.is_on_solid_instance(game, solid, own, test)?)
    }

    #[inline]
    fn is_on_solid_instance(
        &mut self,
        game: &Game,
        solid: Solid<'_>,
        own: Option<Instance>,
        test: BackdropTest,
    ) -> Result<bool, Limit> {
        self.any_solid_instance_near(game, solid.bounds, own, test, |world, other| {
            if test.standing {
                solid.stands_on(&other, &mut world.meter)
            } else {
                solid.meets(&other, &mut world.meter)
            }
        })
    }

    /// Whether `holds` for the pixels of an instance, other than `own`, that counts as the test's terrain and
    /// is near enough to `bounds` to matter.
    pub(super) fn any_solid_instance_near(
        &mut self,
        game: &Game,
        bounds: Rect,
        own: Option<Instance>,
        test: BackdropTest,
        mut holds: impl FnMut(&mut World, Solid<'_>) -> bool,
    ) -> Result<bool, Limit> {
        let reach = Rect { height: bounds.height + i32::from(test.standing), ..bounds };
        for &object in game.solid_objects(test.terrain) {
            let is_found = self.any_near(game, object, Some(reach), |world, instance| {
                if Some(instance) == own || world.whole(instance, Column::SOLID) == 0 {
                    return Ok(false);
                }
                let body = world.body(game, instance, Point::ZERO);
                if !body.bounds.meets(reach) {
                    return Ok(false);
                }
                let pixels = world.pixels(game, body)?;
                Ok(holds(world, pixels.solid()))
            })?;
            if is_found {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Workshop<'_> {
    /// Whether the surface's test holds with the top left of the box there.
    #[inline(always)]
    fn footprint_holds(&mut self, surface: Surface, corner: Point) -> Result<bool, Limit> {
        let atlas = self.game.atlas(self.level);
        if let Some(page) = atlas.find(surface) {
            return Ok(atlas.holds(self.game, page, corner));
        }
        Ok(match self.chunk(surface, corner.x >> 6, corner.y >> 6)? {
            Some(chunk) => chunk[corner.y as usize % 64] >> (corner.x & 63) & 1 != 0,
            None => false,
        })
    }

    /// The 64 pixels of row `y` in that column of chunks.
    pub(super) fn ground_word(&mut self, terrain: Terrain, column: i64, y: i64) -> Result<u64, Limit> {
        Ok(self
            .chunk(Surface::ground(terrain), column as i32, (y >> 6) as i32)?
            .map_or(0, |chunk| chunk[y as usize % 64]))
    }

    pub(super) fn is_on_ground(&mut self, solid: Solid<'_>, terrain: Terrain) -> Result<bool, Limit> {
        let area = solid.bounds.sides().intersection(self.game.stage(self.level).extent);
        self.meter.charge(1)?;
        if area.is_empty() {
            return Ok(false);
        }
        let surface = Surface::ground(terrain);
        for row in area.top >> 6..=(area.bottom - 1) >> 6 {
            let top = area.top.max(row << 6);
            let bottom = area.bottom.min((row + 1) << 6);
            for column in area.left >> 6..=(area.right - 1) >> 6 {
                self.meter.charge(1)?;
                let Some(chunk) = self.chunk(surface, column as i32, row as i32)? else {
                    continue;
                };
                let words = &chunk[top as usize % 64..][..(bottom - top) as usize];
                let x = column << 6;
                let meets = match solid.mask {
                    None => words.iter().fold(0, |all, word| all | word) & bits(area.left - x..area.right - x) != 0,
                    Some(_) => words.iter().zip(top..).any(|(&word, y)| word != 0 && word & solid.word(x, y) != 0),
                };
                if meets {
                    return Ok(true);
                }
                self.meter.spend((bottom - top) as usize / if solid.mask.is_some() { 6 } else { 32 });
            }
        }
        Ok(false)
    }

    fn stands_on_ground(&mut self, solid: Solid<'_>, terrain: Terrain) -> Result<bool, Limit> {
        let sides = solid.bounds.sides();
        let feet = sides.bottom - 1;
        for column in sides.left >> 6..=(sides.right - 1) >> 6 {
            self.meter.charge(1)?;
            let below = self.ground_word(terrain, column, feet + 1)?;
            if below != 0
                && held_up(solid.word(column << 6, feet), self.ground_word(terrain, column, feet)?, below) != 0
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
