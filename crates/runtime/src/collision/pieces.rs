//! Testing each placed backdrop and each solid instance by itself, where other tests see all of a kind as one.

use super::BackdropTest;
use super::mask::bits;
use super::solid::Solid;
use crate::world::Meter;
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Look, Point, Rect, Terrain};

fn meets(solid: Solid<'_>, look: &Look, placed: Rect, meter: &mut Meter) -> Result<bool, Limit> {
    let own = placed.sides();
    let shared = own.intersection(solid.bounds.sides());
    if shared.is_empty() {
        return Ok(false);
    }
    let columns = (shared.left - own.left) as i32..(shared.right - own.left) as i32;
    for y in shared.top..shared.bottom {
        meter.charge(2 + columns.len() / 8)?;
        let mut is_met = false;
        look.solid_runs(placed.size(), (y - own.top) as i32, columns.clone(), |run, _| {
            let (start, end) = (own.left + i64::from(run.start), own.left + i64::from(run.end));
            is_met |= (start..end).step_by(64).any(|x| solid.word(x, y) & bits(0..end - x) != 0);
        });
        if is_met {
            return Ok(true);
        }
    }
    Ok(false)
}

impl World {
    /// Whether some piece of the terrain is overlapped at `from + going`, and not at `from`.
    pub(crate) fn runs_into(
        &mut self,
        game: &Game,
        instance: Instance,
        from: Point,
        going: Point,
        terrain: Terrain,
    ) -> Result<bool, Limit> {
        let test = BackdropTest::overlapping(terrain);
        if !self.is_on_backdrop(game, instance, from + going, test)? {
            return Ok(false);
        }
        if !self.is_on_backdrop(game, instance, from, test)? {
            return Ok(true);
        }
        let [start, end] = [from, from + going].map(|offset| self.body(game, instance, offset));
        let pixels = self.pixels(game, start)?;
        let before = pixels.solid();
        let after = Solid { bounds: end.bounds, ..before };
        let is_new = |world: &mut World, other: Solid<'_>| {
            after.meets(&other, &mut world.meter) && !before.meets(&other, &mut world.meter)
        };
        Ok(self.enters_placed(game, [before, after], terrain)?
            || self.any_solid_instance_near(game, after.bounds, Some(instance), test, is_new)?)
    }

    fn enters_placed(&mut self, game: &Game, [before, after]: [Solid<'_>; 2], terrain: Terrain) -> Result<bool, Limit> {
        let (program, level) = (game.program(), self.level());
        let Some(shelves) = game.stage(level).shelves(program, None) else { return Ok(false) };
        let meter = &mut self.meter;
        let mut found = Ok(false);
        let looking = shelves.near(after.bounds.sides(), |index| {
            let placed = &program.levels[level].backdrops[index as usize];
            let backdrop = &program.backdrops[placed.backdrop];
            if found == Ok(false) && terrain.includes(placed.backdrop, backdrop) {
                found = meets(after, &backdrop.look, placed.rect(), meter)
                    .and_then(|is_met| Ok(is_met && !meets(before, &backdrop.look, placed.rect(), meter)?));
            }
        });
        self.meter.charge(looking)?;
        found
    }
}
