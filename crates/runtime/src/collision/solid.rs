//! Solid pixels at a place, and whether two such sets touch.

use super::Mask;
use super::mask::bits;
use crate::world::Meter;
use fastloop_program::{Point, Rect};

#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    pub bounds: Rect,
    /// `None` if the whole box is solid.
    pub mask: Option<&'a Mask>,
}

/// Of the 64 pixels above, those that have ground right below and are not in it.
#[inline]
pub(super) fn held_up(feet: u64, ground_at_feet: u64, ground_below: u64) -> u64 {
    feet & ground_below & !ground_at_feet
}

impl Solid<'_> {
    pub fn pixel(at: Point) -> Solid<'static> {
        Solid { bounds: Rect::pixel(at), mask: None }
    }

    /// The 64 pixels from `x` on in row `y`, both in level pixels. The row lies within the box.
    #[inline]
    pub fn word(&self, x: i64, y: i64) -> u64 {
        let sides = self.bounds.sides();
        match self.mask {
            Some(mask) => mask.word(x - sides.left, y - sides.top),
            None => bits(sides.left - x..sides.right - x),
        }
    }

    /// The same for any row.
    pub fn word_anywhere(&self, x: i64, y: i64) -> u64 {
        if (self.bounds.top.into()..self.bounds.bottom()).contains(&y) { self.word(x, y) } else { 0 }
    }

    #[inline]
    pub fn meets(&self, other: &Solid<'_>, meter: &mut Meter) -> bool {
        if !self.bounds.meets(other.bounds) {
            return false;
        }
        if self.mask.is_none() && other.mask.is_none() {
            return true;
        }
        let shared = self.bounds.sides().intersection(other.bounds.sides());
        let mut words = 0;
        for y in shared.top..shared.bottom {
            for x in (shared.left..shared.right).step_by(64) {
                words += 1;
                if self.word(x, y) & other.word(x, y) != 0 {
                    meter.spend(words / 2);
                    return true;
                }
            }
        }
        meter.spend(words / 2);
        false
    }

    pub fn stands_on(&self, ground: &Solid<'_>, meter: &mut Meter) -> bool {
        let sides = self.bounds.sides();
        let feet = sides.bottom - 1;
        meter.spend(self.bounds.width as usize / 64);
        (sides.left..sides.right)
            .step_by(64)
            .any(|x| held_up(self.word(x, feet), ground.word_anywhere(x, feet), ground.word_anywhere(x, feet + 1)) != 0)
    }
}
