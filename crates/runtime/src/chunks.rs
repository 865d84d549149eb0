//! A bounded cache of backdrops merged into squares of 64 x 64 bits, built where tests look.

use crate::mask::bits;
use crate::{Game, Rect};
use fastloop_program::{Layer, LevelId};

pub(crate) type Chunk = [u64; 64];

const EMPTY: u32 = 0;
const FULL: u32 = 1;
/// 32 MiB of chunks, and as much of directories. Past either the cache starts again.
const MOST_CHUNKS: usize = 1 << 16;
const MOST_ENTRIES: usize = 1 << 21;
const MOST_PLACE_BITS: u32 = 16;

#[derive(Default)]
pub(crate) struct ChunkCache {
    directories: Vec<Directory>,
    /// All empty chunks are the first, and all full ones the second.
    chunks: Vec<Chunk>,
    /// The work done in building chunks, for the caller to take and charge.
    pub work: usize,
}

/// A chunk's entry is found by the low bits of its place. That is one entry each, unless the level is
/// so large that far-apart chunks share one.
struct Directory {
    layer: Layer,
    extent: [i64; 4],
    column_bits: u32,
    row_bits: u32,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    place: (i32, i32),
    chunk: u32,
}

/// One layer of the level's backdrops, ready to be read.
pub(crate) struct Ground<'a> {
    game: &'a Game,
    level: LevelId,
    directory: &'a mut Directory,
    chunks: &'a mut Vec<Chunk>,
    work: &'a mut usize,
}

impl ChunkCache {
    pub fn clear(&mut self) {
        self.directories.clear();
        self.chunks.clear();
    }

    #[inline]
    pub fn ground<'a>(&'a mut self, game: &'a Game, level: LevelId, layer: Layer) -> Ground<'a> {
        let known = self.directories.iter().position(|directory| directory.layer == layer);
        let at = match known {
            Some(at) if self.chunks.len() < MOST_CHUNKS => at,
            _ => self.add_directory(game, level, layer),
        };
        Ground { game, level, directory: &mut self.directories[at], chunks: &mut self.chunks, work: &mut self.work }
    }

    #[cold]
    fn add_directory(&mut self, game: &Game, level: LevelId, layer: Layer) -> usize {
        let entries = self.directories.iter().map(|directory| directory.entries.len()).sum::<usize>();
        if self.chunks.is_empty() || self.chunks.len() >= MOST_CHUNKS || entries >= MOST_ENTRIES {
            self.clear();
            self.chunks.extend([[0; 64], [u64::MAX; 64]]);
        }
        let extent = game.stage(level).extent;
        let bits_for = |length: i64| ((length >> 6) as u64 + 2).next_power_of_two().ilog2();
        let (mut column_bits, mut row_bits) = (bits_for(extent[2] - extent[0]), bits_for(extent[3] - extent[1]));
        while column_bits + row_bits > MOST_PLACE_BITS {
            *(if column_bits > row_bits { &mut column_bits } else { &mut row_bits }) -= 1;
        }
        let entries = vec![Entry { place: (i32::MAX, i32::MAX), chunk: EMPTY }; 1 << (column_bits + row_bits)];
        self.work += entries.len() / 4;
        self.directories.push(Directory { layer, extent, column_bits, row_bits, entries });
        self.directories.len() - 1
    }
}

impl Ground<'_> {
    /// Left, top, right and bottom of the part of `area` that can hold backdrops.
    #[inline]
    pub fn clip(&self, area: Rect) -> [i64; 4] {
        let (own, all) = (area.sides(), self.directory.extent);
        [own[0].max(all[0]), own[1].max(all[1]), own[2].min(all[2]), own[3].min(all[3])]
    }

    /// By its place in chunks, not pixels. `None` if it is empty.
    #[inline]
    pub fn chunk(&mut self, column: i64, row: i64) -> Option<&Chunk> {
        let place = (column as i32, row as i32);
        let low = |value: i64, bits: u32| value as usize & ((1 << bits) - 1);
        let at =
            low(row, self.directory.row_bits) << self.directory.column_bits | low(column, self.directory.column_bits);
        let entry = self.directory.entries[at];
        let chunk = if entry.place == place { entry.chunk } else { self.build(at, place) };
        (chunk != EMPTY).then(|| &self.chunks[chunk as usize])
    }

    #[cold]
    fn build(&mut self, at: usize, place: (i32, i32)) -> u32 {
        let (program, layer) = (self.game.program(), self.directory.layer);
        let (left, top) = (i64::from(place.0) << 6, i64::from(place.1) << 6);
        let mut chunk: Chunk = [0; 64];
        *self.work += 16;
        let corner = |at: i64| at.min(i32::MAX.into()) as i32;
        self.game.stage(self.level).near(
            Rect { left: corner(left), top: corner(top), width: 64, height: 64 },
            |index| {
                let placed = &program.levels[self.level as usize].backdrops[index as usize];
                let backdrop = &program.backdrops[placed.backdrop as usize];
                let (x, y) = (left - i64::from(placed.x), top - i64::from(placed.y));
                *self.work += 1;
                let Some(look) =
                    backdrop.look_in(placed.backdrop, layer).filter(|_| x > -64 && x < placed.size.0.into())
                else {
                    return;
                };
                for own_y in y.max(0)..(y + 64).min(placed.size.1.into()) {
                    *self.work += 1;
                    look.solid_runs(placed.size, own_y as i32, x as i32..x as i32 + 64, |run, colour| {
                        if layer.only_colour().is_none_or(|only| only == colour & 0xff_ffff) {
                            chunk[(own_y - y) as usize] |= bits(i64::from(run.start) - x..i64::from(run.end) - x);
                        }
                    });
                }
            },
        );
        let index =
            [EMPTY, FULL].into_iter().find(|&shared| self.chunks[shared as usize] == chunk).unwrap_or_else(|| {
                self.chunks.push(chunk);
                self.chunks.len() as u32 - 1
            });
        self.directory.entries[at] = Entry { place, chunk: index };
        index
    }
}
