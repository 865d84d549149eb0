//! The pixels that a test of overlap looked at, and those that met, for a debugger to draw.

use super::solid::{Solid, held_up};
use super::{BackdropTest, Body};
use crate::{Game, Limit, World};
use fastloop_program::{Point, Rect, Sides, limits};

/// A picture of more than this would tell nobody anything.
const MOST_INSTANCES: usize = 256;
const MOST_PIXELS: usize = 1 << 20;

/// In level pixels, or the screen's for things that are fixed there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlap {
    /// Each instance's box where it was tested, which with an offset is not where it stood.
    pub tested: Vec<Rect>,
    pub pixels: Vec<Point>,
}

impl Overlap {
    fn add_word(&mut self, x: i64, y: i64, mut word: u64) {
        while word != 0 && self.pixels.len() < MOST_PIXELS {
            self.pixels.push(Point::new((x + i64::from(word.trailing_zeros())) as i32, y as i32));
            word &= word - 1;
        }
    }

    /// Adds where `own` overlaps or stands on what `other` gives, which is asked for a column of chunks and a row.
    fn add_shared(
        &mut self,
        own: Solid<'_>,
        area: Sides,
        standing: bool,
        mut other: impl FnMut(i64, i64) -> Result<u64, Limit>,
    ) -> Result<(), Limit> {
        for y in if standing { area.bottom - 1 } else { area.top }..area.bottom {
            for column in area.left >> 6..=(area.right - 1) >> 6 {
                let x = column << 6;
                if standing {
                    self.add_word(x, y + 1, held_up(own.word(x, y), other(column, y)?, other(column, y + 1)?));
                } else {
                    self.add_word(x, y, own.word(x, y) & other(column, y)?);
                }
            }
        }
        Ok(())
    }
}

impl World {
    /// Runs the clause that this world stands before. `None` if it tests the overlap of no instance.
    pub fn into_overlap(mut self) -> Option<Overlap> {
        self.next_clause()?;
        // Gathering the evidence is work that the frame itself never did.
        self.set_work_limit(self.work_done() + limits::WORK_PER_FRAME / 10);
        self.scratch.collision.evidence = Some(Overlap::default());
        _ = self.step();
        let overlap = self.scratch.collision.evidence?;
        if overlap.tested.is_empty() { None } else { Some(overlap) }
    }

    /// Takes the evidence out of the world to add this body to it, if it has room.
    fn evidence_for(&mut self, body: Body) -> Option<Overlap> {
        let mut evidence =
            self.scratch.collision.evidence.take_if(|evidence| evidence.tested.len() < MOST_INSTANCES)?;
        evidence.tested.push(body.bounds);
        Some(evidence)
    }

    pub(super) fn note_backdrop_evidence(&mut self, game: &Game, body: Body, test: BackdropTest) -> Result<(), Limit> {
        let Some(mut evidence) = self.evidence_for(body) else { return Ok(()) };
        let outcome = self.add_backdrop_pixels(game, body, test, &mut evidence);
        self.scratch.collision.evidence = Some(evidence);
        outcome
    }

    fn add_backdrop_pixels(
        &mut self,
        game: &Game,
        body: Body,
        test: BackdropTest,
        to: &mut Overlap,
    ) -> Result<(), Limit> {
        if game.silhouettes[body.instance.object].fixed_to_screen {
            return Ok(());
        }
        let pixels = self.pixels(game, body)?;
        let own = pixels.solid();
        let area = body.bounds.sides();
        let mut workshop = self.workshop(game);
        to.add_shared(own, area, test.standing, |column, y| {
            workshop.meter.charge(1)?;
            workshop.ground_word(test.terrain, column, y)
        })?;
        self.any_solid_instance_near(game, body.bounds, Some(body.instance), test, |world, other| {
            let word = |column: i64, y| world.meter.charge(1).map(|()| other.word_anywhere(column << 6, y));
            to.add_shared(own, area, test.standing, word).is_err()
        })?;
        Ok(())
    }

    pub(super) fn note_meeting_evidence(
        &mut self,
        game: &Game,
        firsts: &[Body],
        seconds: &[Body],
    ) -> Result<(), Limit> {
        for &first in firsts {
            let Some(mut evidence) = self.evidence_for(first) else { break };
            let outcome = self.add_meeting_pixels(game, first, seconds, &mut evidence);
            self.scratch.collision.evidence = Some(evidence);
            outcome?;
        }
        Ok(())
    }

    fn add_meeting_pixels(
        &mut self,
        game: &Game,
        first: Body,
        seconds: &[Body],
        to: &mut Overlap,
    ) -> Result<(), Limit> {
        let is_fixed = |body: Body| game.silhouettes[body.instance.object].fixed_to_screen;
        for &second in seconds {
            if is_fixed(first) == is_fixed(second)
                && first.bounds.meets(second.bounds)
                && self.bodies_meet(game, first, second)?
            {
                let own = self.pixels(game, first)?;
                let other = self.pixels(game, second)?;
                let area = first.bounds.sides().intersection(second.bounds.sides());
                let word = |column: i64, y| self.meter.charge(1).map(|()| other.solid().word(column << 6, y));
                to.add_shared(own.solid(), area, false, word)?;
            }
        }
        Ok(())
    }
}
