//! Backdrops merged into squares of 64 x 64 bits.
//!
//! A chunk of ground has a bit for each solid pixel. A chunk of a footprint has a bit for each position of a
//! small object's box at which a test holds: it is the ground smeared by the object's mask, so that a test is
//! one look-up however many pixels the mask has.

use super::BackdropTest;
use super::grid::cell_hash;
use super::stage::Shelves;
use crate::Game;
use fastloop_program::{Clock, Flips, LevelId, Look, ObjectId, Rect, Sides, Size, Terrain};

pub(super) type Chunk = [u64; 64];

/// So a footprint's chunk is made from at most 128 x 128 pixels.
pub(crate) const LARGEST_FOOTPRINT: i32 = 64;

/// What a chunk's bits stand for. No surface is 0.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Surface {
    terrain: Terrain,
    /// 1 for ground. For a footprint, its object from 1, its flips and whether it tests standing.
    foot: u32,
}

/// Two words, as it is compared in every test.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct ChunkKey {
    surface: u64,
    place: u64,
}

impl ChunkKey {
    /// The column and the row are in chunks, not pixels.
    #[inline(always)]
    pub fn new(surface: Surface, column: i32, row: i32) -> ChunkKey {
        let pack = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        ChunkKey { surface: pack(surface.terrain.bits(), surface.foot), place: pack(row as u32, column as u32) }
    }

    #[inline(always)]
    pub fn hash(self) -> u32 {
        let surface = self.surface.wrapping_mul(0x27d4_eb2f_1656_67b1) >> 32;
        cell_hash(self.place as i32, (self.place >> 32) as i32).wrapping_add(surface as u32)
    }
}

#[derive(Clone, Copy)]
struct Foot {
    object: ObjectId,
    flips: Flips,
    standing: bool,
}

impl Surface {
    #[inline]
    pub fn ground(terrain: Terrain) -> Surface {
        Surface { terrain, foot: 1 }
    }

    #[inline]
    pub fn footprint(object: ObjectId, flips: Flips, test: BackdropTest) -> Surface {
        let flags = u32::from(flips.x) << 2 | u32::from(flips.y) << 1 | u32::from(test.standing);
        Surface { terrain: test.terrain, foot: (object.raw() + 1) << 3 | flags }
    }

    /// 0 for ground, and for a footprint one more than its object.
    #[inline]
    pub fn owner(self) -> usize {
        (self.foot >> 3) as usize
    }

    /// Of smearing a chunk that has some ground in it.
    pub fn smearing_work(self, game: &Game) -> u64 {
        match self.foot().map(|foot| &game.silhouettes[foot.object]) {
            None => 0,
            Some(silhouette) if silhouette.is_box => 300,
            Some(silhouette) => silhouette.size.height as u64 * (64 + 4 * silhouette.size.width as u64),
        }
    }

    fn foot(self) -> Option<Foot> {
        let object = ObjectId::from_raw((self.foot >> 3).checked_sub(1)?);
        Some(Foot {
            object,
            flips: Flips { x: self.foot & 4 != 0, y: self.foot & 2 != 0 },
            standing: self.foot & 1 != 0,
        })
    }
}

/// All that building one chunk takes.
pub(super) struct Plan<'a> {
    game: &'a Game,
    level: LevelId,
    shelves: &'a Shelves,
    surface: Surface,
    foot: Option<Foot>,
    /// The pixels that it is made from.
    area: Sides,
}

impl<'a> Plan<'a> {
    /// `None` where the level has no such backdrop anywhere near.
    pub fn new(game: &'a Game, level: LevelId, surface: Surface, column: i32, row: i32) -> Option<Plan<'a>> {
        let foot = surface.foot();
        let reach = match foot {
            Some(foot) => game.silhouettes[foot.object].size,
            None => Size::new(0, 0),
        };
        assert!(reach.longer_side() <= LARGEST_FOOTPRINT, "only a small object has a footprint");
        let left = i64::from(column) << 6;
        let top = i64::from(row) << 6;
        let area =
            Sides { left, top, right: left + 64 + i64::from(reach.width), bottom: top + 64 + i64::from(reach.height) };
        let stage = game.stage(level);
        if area.intersection(stage.extent).is_empty() {
            return None;
        }
        let shelves = stage.shelves(game.program(), surface.terrain.only_backdrop())?;
        Some(Plan { game, level, shelves, surface, foot, area })
    }

    /// Visits each backdrop that counts, with its box and the part of that which lies in the area. Gives the
    /// work of looking. A colour that changes with the frame is left out, and tested as it is drawn.
    fn visit_backdrops(&self, mut visit: impl FnMut(&Look, Rect, Sides)) -> usize {
        let program = self.game.program();
        self.shelves.near(self.area, |index| {
            let placed = &program.levels[self.level].backdrops[index as usize];
            let backdrop = &program.backdrops[placed.backdrop];
            let (look, rect) = match self.surface.terrain.only_colour() {
                None => (&backdrop.look, placed.rect()),
                Some(_) if backdrop.clock() == Clock::Unread => backdrop.picture_on(1, placed),
                Some(_) => return,
            };
            let inside = rect.sides().intersection(self.area);
            if !inside.is_empty() && self.surface.terrain.includes(placed.backdrop, backdrop) {
                visit(look, rect, inside);
            }
        })
    }

    pub fn work(&self) -> u64 {
        let mut painting = 0;
        let looking = self.visit_backdrops(|look, _, inside| {
            let row_work = 1 + look.row_work((inside.right - inside.left) as usize);
            painting += (inside.bottom - inside.top) as u64 * row_work as u64;
        });
        let smearing = if painting > 0 { self.surface.smearing_work(self.game) } else { 0 };
        100 + 2 * looking as u64 + painting + smearing
    }

    pub fn build(&self) -> Chunk {
        let pixels = self.paint();
        match self.foot {
            Some(foot) if pixels.iter().any(|&row| row != 0) => self.smear(foot, pixels),
            _ => std::array::from_fn(|y| pixels[y] as u64),
        }
    }

    fn paint(&self) -> [u128; 128] {
        let mut pixels = [0; 128];
        let only_colour = self.surface.terrain.only_colour();
        self.visit_backdrops(|look, rect, inside| {
            let own = rect.sides();
            let columns = (inside.left - own.left) as i32..(inside.right - own.left) as i32;
            for y in inside.top..inside.bottom {
                look.solid_runs(rect.size(), (y - own.top) as i32, columns.clone(), |run, colour| {
                    if only_colour.is_none_or(|only| only == colour & 0xff_ffff) {
                        let start = i64::from(run.start) + own.left - self.area.left;
                        pixels[(y - self.area.top) as usize] |= u128::MAX >> (128 - run.len()) << start;
                    }
                });
            }
        });
        pixels
    }

    fn smear(&self, foot: Foot, mut pixels: [u128; 128]) -> Chunk {
        let silhouette = &self.game.silhouettes[foot.object];
        let height = silhouette.size.height as usize;
        let own_row = |y: usize| {
            if silhouette.is_box {
                u64::MAX >> (64 - silhouette.size.width)
            } else {
                self.game.mask(foot.object, foot.flips).word(0, y as i64)
            }
        };
        if foot.standing {
            // What is left are the pixels that are right above ground, and not ground themselves.
            for y in 0..127 {
                pixels[y] = pixels[y + 1] & !pixels[y];
            }
        }
        let mut chunk = [0; 64];
        // Rows that are alike, as all of a box's are, share one smearing.
        let mut smeared = [0; 128];
        let mut smeared_by = 0;
        for y in if foot.standing { height - 1 } else { 0 }..height {
            if own_row(y) != smeared_by {
                smeared_by = own_row(y);
                for row in y..height + 63 {
                    smeared[row] = smear_row(pixels[row], smeared_by);
                }
            }
            for (word, smeared) in chunk.iter_mut().zip(&smeared[y..]) {
                *word |= smeared;
            }
        }
        chunk
    }
}

/// Bit `x` is set where `own`, moved right by `x`, meets the pixels.
fn smear_row(pixels: u128, own: u64) -> u64 {
    let mut smeared = 0;
    let mut rest = if pixels == 0 { 0 } else { own };
    while rest != 0 {
        let start = rest.trailing_zeros();
        let length = (rest >> start).trailing_ones();
        // Each step doubles how much of the run is covered.
        let mut wide = pixels >> start;
        let mut covered = 1;
        while covered < length {
            let step = covered.min(length - covered);
            wide |= wide >> step;
            covered += step;
        }
        smeared |= wide as u64;
        rest &= rest.wrapping_add(1 << start);
    }
    smeared
}
