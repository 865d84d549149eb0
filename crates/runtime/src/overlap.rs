//! Pixel-exact tests: an instance against backdrops, another instance, a colour or a point.

use crate::broad_phase::Body;
use crate::chunks::Ground;
use crate::footprints::Test;
use crate::mask::{Mask, bits};
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Column, Layer, ObjectId, Paint, PlacedBackdrop};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A box of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn of(placed: &PlacedBackdrop) -> Rect {
        Rect { left: placed.x, top: placed.y, width: placed.size.0, height: placed.size.1 }
    }

    pub fn pixel(x: i32, y: i32) -> Rect {
        Rect { left: x, top: y, width: 1, height: 1 }
    }

    /// The first pixel past the box.
    #[inline]
    pub fn right(self) -> i64 {
        i64::from(self.left) + i64::from(self.width)
    }

    #[inline]
    pub fn bottom(self) -> i64 {
        i64::from(self.top) + i64::from(self.height)
    }

    /// Left, top, right and bottom.
    #[inline]
    pub fn sides(self) -> [i64; 4] {
        [self.left.into(), self.top.into(), self.right(), self.bottom()]
    }

    #[inline]
    pub fn moved(self, (dx, dy): (i32, i32)) -> Rect {
        Rect { left: self.left.wrapping_add(dx), top: self.top.wrapping_add(dy), ..self }
    }

    #[inline]
    pub fn meets(self, other: Rect) -> bool {
        let (a, b) = (self.sides(), other.sides());
        (a[0] < b[2]) & (b[0] < a[2]) & (a[1] < b[3]) & (b[1] < a[3])
    }
}

/// Solid pixels at a place.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    pub bounds: Rect,
    /// `None` if the whole box is solid.
    pub mask: Option<&'a Mask>,
}

impl Solid<'_> {
    /// The 64 pixels from `x` on in row `y`, both in level pixels. The row lies within the box.
    #[inline]
    pub fn word(&self, x: i64, y: i64) -> u64 {
        let [left, top, right, _] = self.bounds.sides();
        self.mask.map_or_else(|| bits(left - x..right - x), |mask| mask.word(x - left, y - top))
    }

    /// Adds the work done to `work`.
    #[inline]
    pub fn meets(&self, other: &Solid<'_>, work: &mut usize) -> bool {
        if !self.bounds.meets(other.bounds) {
            return false;
        }
        if self.mask.is_none() && other.mask.is_none() {
            return true;
        }
        let (a, b) = (self.bounds.sides(), other.bounds.sides());
        let (left, top, right, bottom) = (a[0].max(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].min(b[3]));
        let mut words = 0;
        let meets = (top..bottom).any(|y| {
            (left..right).step_by(64).any(|x| {
                words += 1;
                self.word(x, y) & other.word(x, y) != 0
            })
        });
        *work += words / 4;
        meets
    }

    #[inline]
    fn is_on(&self, ground: &mut Ground<'_>) -> bool {
        let [left, top, right, bottom] = ground.clip(self.bounds);
        if left >= right || top >= bottom {
            return false;
        }
        for row in top >> 6..((bottom - 1) >> 6) + 1 {
            let (first, end) = ((top - (row << 6)).max(0), (bottom - (row << 6)).min(64));
            for column in left >> 6..((right - 1) >> 6) + 1 {
                let Some(chunk) = ground.chunk(column, row) else { continue };
                let (words, x) = (&chunk[first as usize..end as usize], column << 6);
                let meets = match self.mask {
                    None => words.iter().fold(0, |all, word| all | word) & bits(left - x..right - x) != 0,
                    Some(_) => words
                        .iter()
                        .zip((row << 6) + first..)
                        .any(|(word, y)| *word != 0 && word & self.word(x, y) != 0),
                };
                if meets {
                    return true;
                }
            }
        }
        false
    }

    fn stands_on(&self, ground: &mut Ground<'_>) -> bool {
        let [left, _, right, below] = self.bounds.sides();
        let mut word = |column: i64, y: i64| ground.chunk(column, y >> 6).map_or(0, |chunk| chunk[y as usize % 64]);
        (left >> 6..((right - 1) >> 6) + 1).any(|column| {
            let held_up = self.word(column << 6, below - 1) & word(column, below);
            held_up != 0 && held_up & !word(column, below - 1) != 0
        })
    }
}

/// The pixels of one colour in an object's cells, by object, flips and colour.
#[derive(Default)]
pub(crate) struct ColourMasks {
    masks: FxHashMap<(ObjectId, (bool, bool), u32), Arc<Mask>>,
    bytes: usize,
}

const MOST_COLOUR_MASK_BYTES: usize = 64 << 20;

/// Which of an instance's solid pixels have some colour.
enum Coloured {
    None,
    All,
    Some(Arc<Mask>),
    /// These, in a box other than its object's.
    Posed(Arc<Mask>, Rect),
}

impl World {
    /// An instance's box, in level pixels or, if it is fixed there, on the screen.
    pub fn bounds(&self, instance: Instance) -> Rect {
        self.bounds_in(&self.game, instance)
    }

    #[inline]
    pub(crate) fn bounds_in(&self, game: &Game, instance: Instance) -> Rect {
        let (outline, table) = (&game.outlines[instance.object as usize], self.table(instance.object));
        if outline.is_posed {
            return self.posed_bounds(instance);
        }
        Rect {
            left: table.whole(Column::X, instance.row).wrapping_sub(outline.hot_spot.0),
            top: table.whole(Column::Y, instance.row).wrapping_sub(outline.hot_spot.1),
            width: outline.size.0,
            height: outline.size.1,
        }
    }

    #[inline]
    pub fn flips(&self, instance: Instance) -> (bool, bool) {
        (self.whole(instance, Column::X_FLIP) != 0, self.whole(instance, Column::Y_FLIP) != 0)
    }

    /// The instance's solid pixels, as if its box were `bounds`.
    #[inline]
    pub(crate) fn solid<'a>(&self, game: &'a Game, instance: Instance, bounds: Rect) -> Solid<'a> {
        let is_box = game.outlines[instance.object as usize].is_box;
        Solid { bounds, mask: (!is_box).then(|| game.mask(instance.object, self.flips(instance))) }
    }

    /// Whether that pixel, in the same terms as [`World::bounds`], is one of the instance's solid ones.
    pub fn covers(&self, instance: Instance, x: i32, y: i32) -> bool {
        let posed = self.posed_mask(&self.game, instance, &mut 0);
        self.posed_solid(&self.game, Body { bounds: self.bounds(instance), instance }, &posed)
            .meets(&Solid { bounds: Rect::pixel(x, y), mask: None }, &mut 0)
    }

    /// Whether that pixel of the level is solid in `layer`.
    pub fn backdrop_covers(&mut self, layer: Layer, x: i32, y: i32) -> bool {
        let (game, work_left) = (self.game.clone(), self.work_left);
        let covers = self.solid_is_on(&game, Solid { bounds: Rect::pixel(x, y), mask: None }, layer, false);
        self.work_left = work_left;
        covers.unwrap_or(false)
    }

    #[inline]
    pub(crate) fn is_on_backdrop(
        &mut self,
        game: &Game,
        instance: Instance,
        offset: (i32, i32),
        layer: Layer,
        standing: bool,
    ) -> Result<bool, Limit> {
        let bounds = self.bounds_in(game, instance).moved(offset);
        let Some((mut footprint, ..)) = self.footprint(game, instance, Test { layer, standing }) else {
            return self.is_on_backdrop_or_solid(game, instance, offset, layer, standing);
        };
        let is_on = footprint.holds_at(bounds.left, bounds.top);
        self.charge_with_ground(1)?;
        if is_on || game.solid_objects.is_empty() {
            return Ok(is_on);
        }
        self.is_on_solid_instance(game, self.solid(game, instance, bounds), Some(instance), layer, standing)
    }

    /// Charges `work`, and whatever chunks have been built since the last time.
    #[inline]
    pub(crate) fn charge_with_ground(&mut self, work: usize) -> Result<(), Limit> {
        let built = std::mem::take(&mut self.scratch.chunks.work);
        self.charge(work + built)
    }

    #[inline]
    pub(crate) fn solid_is_on(
        &mut self,
        game: &Game,
        solid: Solid<'_>,
        layer: Layer,
        standing: bool,
    ) -> Result<bool, Limit> {
        let mut ground = self.scratch.chunks.ground(game, self.state.level, layer);
        let [left, top, right, bottom] = ground.clip(solid.bounds);
        let is_on = if standing { solid.stands_on(&mut ground) } else { solid.is_on(&mut ground) };
        let (words, rows) = ((right - left + 63).max(0) >> 6, if standing { 8 } else { (bottom - top).max(0) });
        self.charge_with_ground(1 + (words * rows / 16) as usize)?;
        Ok(is_on)
    }

    /// Whether the instance's pixels, or just those of `own_colour`, are on a pixel of `colour`.
    pub(crate) fn touches_colour(
        &mut self,
        game: &Game,
        instance: Instance,
        own_colour: Option<u32>,
        colour: u32,
    ) -> Result<bool, Limit> {
        let own = match own_colour {
            Some(own_colour) => self.coloured(game, instance, own_colour)?,
            None => self.whole_mask(game, instance)?,
        };
        let Some(solid) = self.coloured_solid(game, instance, &own) else { return Ok(false) };
        let is_fixed = |object: ObjectId| game.outlines[object as usize].fixed_to_screen;
        if !is_fixed(instance.object) && self.solid_is_on(game, solid, Layer::colour(colour), false)? {
            return Ok(true);
        }
        for object in (0..game.nobody()).filter(|&object| is_fixed(object) == is_fixed(instance.object)) {
            let has_own_picture = game.outlines[object as usize].has_own_picture;
            let area = (!has_own_picture).then_some(solid.bounds);
            let touches = self.any_near(game, object, area, |world, other| {
                let bounds = if has_own_picture { world.picture(other).bounds } else { world.bounds_in(game, other) };
                if !solid.bounds.meets(bounds) || other == instance || world.whole(other, Column::HIDDEN) != 0 {
                    return Ok(false);
                }
                let (coloured, mut work) = (world.coloured(game, other, colour)?, 0);
                let meets =
                    world.coloured_solid(game, other, &coloured).is_some_and(|other| solid.meets(&other, &mut work));
                world.charge(work).map(|()| meets)
            })?;
            if touches {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the instance's pixels of that colour are on `layer`.
    pub(crate) fn colour_is_on(
        &mut self,
        game: &Game,
        instance: Instance,
        colour: u32,
        layer: Layer,
    ) -> Result<bool, Limit> {
        let own = self.coloured(game, instance, colour)?;
        match self.coloured_solid(game, instance, &own) {
            Some(solid) if !game.outlines[instance.object as usize].fixed_to_screen => Ok(self
                .solid_is_on(game, solid, layer, false)?
                || self.is_on_solid_instance(game, solid, Some(instance), layer, false)?),
            _ => Ok(false),
        }
    }

    fn coloured_solid<'a>(&self, game: &'a Game, instance: Instance, coloured: &'a Coloured) -> Option<Solid<'a>> {
        let bounds = self.bounds_in(game, instance);
        match coloured {
            Coloured::None => None,
            Coloured::All => Some(self.solid(game, instance, bounds)),
            Coloured::Some(mask) => Some(Solid { bounds, mask: Some(mask) }),
            Coloured::Posed(mask, bounds) => Some(Solid { bounds: *bounds, mask: Some(mask) }),
        }
    }

    fn whole_mask(&mut self, game: &Game, instance: Instance) -> Result<Coloured, Limit> {
        let mut work = 0;
        let posed = self.posed_mask(game, instance, &mut work);
        self.charge(work)?;
        Ok(posed.map_or(Coloured::All, |mask| Coloured::Posed(mask, self.bounds(instance))))
    }

    fn coloured_picture(&mut self, game: &Game, instance: Instance, colour: u32) -> Result<Coloured, Limit> {
        let only_colour = match self.whole(instance, Column::TINT) as u32 {
            0 => Some(colour),
            tint if tint & 0xff_ffff == colour => None,
            _ => return Ok(Coloured::None),
        };
        let (figure, mut work) = (self.picture(instance), 0);
        let coloured = Coloured::Posed(game.posed_masks.get(&figure, only_colour, &mut work), figure.bounds);
        self.charge(work).map(|()| coloured)
    }

    fn coloured(&mut self, game: &Game, instance: Instance, colour: u32) -> Result<Coloured, Limit> {
        if game.outlines[instance.object as usize].has_own_picture {
            return self.coloured_picture(game, instance, colour);
        }
        let look = &game.program().objects[instance.object as usize].look;
        let all_over = match (self.whole(instance, Column::TINT), &look.paint) {
            (0, Paint::Shape { colour, .. }) => *colour,
            (0, Paint::Cells { .. }) => {
                let key = (instance.object, self.flips(instance), colour);
                if !self.scratch.colour_masks.masks.contains_key(&key) {
                    self.charge(look.width as usize * look.height as usize / 64)?;
                    let cache = &mut self.scratch.colour_masks;
                    if cache.bytes > MOST_COLOUR_MASK_BYTES {
                        *cache = ColourMasks::default();
                    }
                    let mask = Mask::new(look, key.1, Some(colour));
                    cache.bytes += mask.bytes();
                    cache.masks.insert(key, mask.into());
                }
                return Ok(Coloured::Some(self.scratch.colour_masks.masks[&key].clone()));
            }
            (tint, _) => tint as u32 & 0xff_ffff,
        };
        Ok(if all_over == colour { Coloured::All } else { Coloured::None })
    }
}
