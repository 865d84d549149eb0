//! A bounded cache of backdrops merged into squares of 64 x 64 bits, built where tests look.

use crate::chunk_map::{Chunk, ChunkMap, ChunkStore, EMPTY};
use crate::mask::bits;
use crate::{Game, Rect};
use fastloop_program::{Layer, LevelId};

/// When its store is full, it starts again.
#[derive(Default)]
pub(crate) struct ChunkCache {
    maps: Vec<(Layer, ChunkMap)>,
    store: ChunkStore,
    /// The work done in building chunks, for the caller to take and charge.
    pub work: usize,
}

/// One layer of the level's backdrops, ready to be read.
pub(crate) struct Ground<'a> {
    game: &'a Game,
    level: LevelId,
    layer: Layer,
    map: &'a mut ChunkMap,
    store: &'a mut ChunkStore,
    work: &'a mut usize,
}

impl ChunkCache {
    pub fn clear(&mut self) {
        self.maps.clear();
        self.store.clear();
    }

    #[inline]
    pub fn ground<'a>(&'a mut self, game: &'a Game, level: LevelId, layer: Layer) -> Ground<'a> {
        let at = match self.maps.iter().position(|map| map.0 == layer) {
            Some(at) if self.store.has_room_for_chunks() => at,
            _ => self.add_map(game, level, layer),
        };
        Ground { game, level, layer, map: &mut self.maps[at].1, store: &mut self.store, work: &mut self.work }
    }

    #[cold]
    fn add_map(&mut self, game: &Game, level: LevelId, layer: Layer) -> usize {
        if !self.store.has_room_for_chunks() || !self.store.has_room_for_maps() {
            self.clear();
        }
        self.maps.push((layer, self.store.new_map(game.stage(level).extent, &mut self.work)));
        self.maps.len() - 1
    }
}

impl Ground<'_> {
    /// Left, top, right and bottom of the part of `area` that can hold backdrops.
    #[inline]
    pub fn clip(&self, area: Rect) -> [i64; 4] {
        let (own, all) = (area.sides(), self.map.extent);
        [own[0].max(all[0]), own[1].max(all[1]), own[2].min(all[2]), own[3].min(all[3])]
    }

    /// By its place in chunks, not pixels. `None` if it is empty.
    #[inline]
    pub fn chunk(&mut self, column: i64, row: i64) -> Option<&Chunk> {
        let place = (column as i32, row as i32);
        let chunk = self.map.find(place).unwrap_or_else(|| self.build(place));
        (chunk != EMPTY).then(|| self.store.get(chunk))
    }

    #[cold]
    fn build(&mut self, place: (i32, i32)) -> u32 {
        let (program, layer) = (self.game.program(), self.layer);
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
        self.store.insert(self.map, place, &chunk)
    }
}
