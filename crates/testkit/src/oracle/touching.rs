//! Tests of overlap and of colour, a pixel at a time.

use super::pixels::{Figure, Pixel};
use super::{At, Oracle};
use fastloop_program::{Column, PlacedBackdrop, Terrain};

/// All of one terrain.
pub struct Ground<'a> {
    oracle: &'a Oracle<'a>,
    backdrops: Vec<&'a PlacedBackdrop>,
    solids: Vec<Figure<'a>>,
}

impl Ground<'_> {
    fn has_backdrop(&self, pixel: Pixel) -> bool {
        self.backdrops.iter().any(|placed| self.oracle.backdrop_is_solid(placed, pixel))
    }

    pub fn has(&self, pixel: Pixel) -> bool {
        self.has_backdrop(pixel) || self.solids.iter().any(|solid| solid.colour_at(pixel).is_some())
    }

    fn has_any(&self, pixels: &[Pixel]) -> bool {
        pixels.iter().any(|&pixel| self.has(pixel))
    }

    /// The backdrops are one surface, and each solid instance is another.
    fn holds_up(&self, pixel: Pixel) -> bool {
        let below = (pixel.0, pixel.1 + 1);
        let is_top_of = |solid: &Figure<'_>| solid.colour_at(below).is_some() && solid.colour_at(pixel).is_none();
        self.has_backdrop(below) && !self.has_backdrop(pixel) || self.solids.iter().any(is_top_of)
    }
}

impl Oracle<'_> {
    /// What is fixed to the screen meets only its like.
    pub(super) fn is_fixed(&self, at: At) -> bool {
        self.object_of(at).fixed_to_screen
    }

    pub(super) fn can_meet(&self, a: At, b: At) -> bool {
        a != b && self.is_fixed(a) == self.is_fixed(b)
    }

    fn solid_pixels(&self, at: At, (dx, dy): Pixel) -> Vec<Pixel> {
        self.mask(at).solid_pixels().into_iter().map(|(x, y)| (x + dx, y + dy)).collect()
    }

    pub(super) fn overlaps(&self, a: At, (dx, dy): Pixel, b: At) -> bool {
        let own = self.mask(a);
        let other = self.mask(b);
        let is_in_both = |(x, y)| other.colour_at((x + dx, y + dy)).is_some() && own.colour_at((x, y)).is_some();
        self.can_meet(a, b) && own.bounds.pixels().any(is_in_both)
    }

    /// No test finds a backdrop with parallax.
    fn tested_backdrops(&self) -> impl Iterator<Item = &PlacedBackdrop> {
        let placed = self.declared_level().backdrops.iter();
        placed.filter(|placed| self.program.backdrops[placed.backdrop].plane.parallax == (1.0, 1.0))
    }

    /// Solid instances count, but not for themselves.
    pub(super) fn ground(&self, terrain: Terrain, asker: Option<At>) -> Ground<'_> {
        if asker.is_some_and(|at| self.is_fixed(at)) {
            return Ground { oracle: self, backdrops: Vec::new(), solids: Vec::new() };
        }
        self.ground_without(terrain, |at| Some(at) == asker)
    }

    pub(super) fn ground_without(&self, terrain: Terrain, asks: impl Fn(At) -> bool) -> Ground<'_> {
        let mut ground = Ground { oracle: self, backdrops: Vec::new(), solids: Vec::new() };
        for placed in self.tested_backdrops() {
            let backdrop = &self.program.backdrops[placed.backdrop];
            let called = backdrop.counts_as.unwrap_or(placed.backdrop);
            if terrain == Terrain::kind(backdrop.kind) || terrain == Terrain::backdrop(called) {
                ground.backdrops.push(placed);
            }
        }
        for at in self.all_living() {
            let counts =
                self.property(at, Column::SOLID) != 0.0 && terrain == Terrain::kind(self.object_of(at).solid_as);
            if counts && !asks(at) && !self.is_fixed(at) {
                ground.solids.push(self.mask(at));
            }
        }
        ground
    }

    pub(super) fn is_on(&self, at: At, offset: Pixel, terrain: Terrain) -> bool {
        self.ground(terrain, Some(at)).has_any(&self.solid_pixels(at, offset))
    }

    pub(super) fn runs_into(&self, at: At, from: Pixel, to: Pixel, terrain: Terrain) -> bool {
        let ground = self.ground(terrain, Some(at));
        let [before, after] = [from, to].map(|offset| self.solid_pixels(at, offset));
        let is_entered = |has: &dyn Fn(Pixel) -> bool| {
            after.iter().any(|&pixel| has(pixel)) && !before.iter().any(|&pixel| has(pixel))
        };
        ground.backdrops.iter().any(|placed| is_entered(&|pixel| self.backdrop_is_solid(placed, pixel)))
            || ground.solids.iter().any(|solid| is_entered(&|pixel| solid.colour_at(pixel).is_some()))
    }

    pub(super) fn stands_on(&self, at: At, offset: Pixel, terrain: Terrain) -> bool {
        let ground = self.ground(terrain, Some(at));
        let bottom_row = self.mask(at).bounds.bottom - 1 + offset.1;
        self.solid_pixels(at, offset).into_iter().any(|pixel| pixel.1 == bottom_row && ground.holds_up(pixel))
    }

    /// Colour tests look at the picture, all of which `set colour` paints.
    fn pixels_of_colour(&self, at: At, colour: u32) -> Vec<Pixel> {
        let picture = self.picture(at);
        let mut pixels = picture.solid_pixels();
        match self.property(at, Column::TINT) as i32 as u32 {
            0 => pixels.retain(|&pixel| picture.colour_at(pixel) == Some(colour)),
            tint if tint >> 24 == 1 => {
                let tinted = |own: u32| [16, 8, 0].map(|bit| (own >> bit & 255) * (tint >> bit & 255) / 255);
                let wanted = [16, 8, 0].map(|bit| colour >> bit & 255);
                pixels.retain(|&pixel| picture.colour_at(pixel).map(tinted) == Some(wanted))
            }
            painted => pixels.retain(|_| painted & 0xff_ffff == colour),
        }
        pixels
    }

    pub(super) fn colour_is_on(&self, at: At, colour: u32, terrain: Terrain) -> bool {
        self.ground(terrain, Some(at)).has_any(&self.pixels_of_colour(at, colour))
    }

    pub(super) fn touches_colour(&self, at: At, own_colour: Option<u32>, colour: u32) -> bool {
        let own = match own_colour {
            Some(own_colour) => self.pixels_of_colour(at, own_colour),
            None => self.solid_pixels(at, (0, 0)),
        };
        for placed in self.tested_backdrops() {
            let is_seen = self.program.backdrops[placed.backdrop].plane.opacity > 0 && !self.is_fixed(at);
            if is_seen && own.iter().any(|&pixel| self.backdrop_colour(placed, pixel) == Some(colour)) {
                return true;
            }
        }
        self.all_living().into_iter().any(|other| {
            let is_seen = self.can_meet(at, other) && self.property(other, Column::HIDDEN) == 0.0;
            is_seen && self.pixels_of_colour(other, colour).iter().any(|pixel| own.contains(pixel))
        })
    }
}
