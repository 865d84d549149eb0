//! Where a small object would be on backdrops, as one bit for each position of its box.
//!
//! A chunk of these bits is the ground smeared by the object's mask. Once it is built, a test is one
//! look-up, however many pixels the mask has.

use crate::chunk_map::{Chunk, ChunkMap, ChunkStore};
use crate::chunks::{ChunkCache, Ground};
use crate::{Game, Instance, World};
use fastloop_program::{Column, Layer, LevelId, ObjectId};

/// So a chunk of positions needs four chunks of ground.
const LARGEST_SIDE: i32 = 64;

/// A test against backdrops.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Test {
    pub layer: Layer,
    pub standing: bool,
}

type Flips = (bool, bool);

#[derive(Default)]
pub(crate) struct Footprints {
    by_object: Vec<Vec<(Test, Flips, ChunkMap)>>,
    store: ChunkStore,
}

/// One test, for one object flipped one way.
pub(crate) struct Footprint<'a> {
    game: &'a Game,
    level: LevelId,
    object: ObjectId,
    flips: (bool, bool),
    test: Test,
    map: &'a mut ChunkMap,
    store: &'a mut ChunkStore,
    ground: &'a mut ChunkCache,
}

impl Footprints {
    pub fn clear(&mut self) {
        self.by_object.clear();
        self.store.clear();
    }

    /// `None` if there is no room for another map. Starting again would only fill the room again.
    #[cold]
    fn add_map(
        &mut self,
        game: &Game,
        key: (ObjectId, Test, (bool, bool)),
        level: LevelId,
        work: &mut usize,
    ) -> Option<usize> {
        if !self.store.has_room_for_chunks() {
            self.clear();
        }
        self.store.has_room_for_maps().then(|| {
            let [left, top, right, bottom] = game.stage(level).extent;
            let reach = i64::from(LARGEST_SIDE);
            self.by_object.resize_with(game.nobody() as usize, Vec::new);
            let maps = &mut self.by_object[key.0 as usize];
            maps.push((key.1, key.2, self.store.new_map([left - reach, top - reach, right, bottom], work)));
            maps.len() - 1
        })
    }
}

impl World {
    /// `None` if the object's instances must be tested pixel by pixel. Building leaves its work with the ground's.
    #[inline]
    pub(crate) fn footprint<'a>(
        &'a mut self,
        game: &'a Game,
        instance: Instance,
        test: Test,
    ) -> Option<(Footprint<'a>, &'a [i32], &'a [i32])> {
        let (object, level) = (instance.object, self.state.level);
        let outline = &game.outlines[object as usize];
        if outline.is_posed
            || outline.fixed_to_screen
            || !(1..=LARGEST_SIDE).contains(&outline.size.0.max(outline.size.1))
        {
            return None;
        }
        let flips = if outline.is_box { (false, false) } else { self.flips(instance) };
        let (footprints, ground) = (&mut self.scratch.footprints, &mut self.scratch.chunks);
        let maps = footprints.by_object.get(object as usize);
        let at = match maps.and_then(|maps| maps.iter().position(|map| map.0 == test && map.1 == flips)) {
            Some(at) if footprints.store.has_room_for_chunks() => at,
            _ => footprints.add_map(game, (object, test, flips), level, &mut ground.work)?,
        };
        let (map, store) = (&mut footprints.by_object[object as usize][at].2, &mut footprints.store);
        let table = &self.tables[object as usize];
        let footprint = Footprint { game, level, object, flips, test, map, store, ground };
        Some((footprint, table.whole_column(Column::X), table.whole_column(Column::Y)))
    }
}

impl Footprint<'_> {
    /// Whether the test holds with the top left of the box there.
    #[inline(always)]
    pub fn holds_at(&mut self, left: i32, top: i32) -> bool {
        let place = (left >> 6, top >> 6);
        let Some(chunk) = self.map.find(place).or_else(|| self.build(place)) else { return false };
        self.store.get(chunk)[top as usize % 64] >> (left & 63) & 1 != 0
    }

    /// `None` outside the backdrops, where a chunk would only push a useful one out of the map.
    #[cold]
    #[inline(never)]
    fn build(&mut self, place: (i32, i32)) -> Option<u32> {
        let (column, row, [left, top, right, bottom]) = (i64::from(place.0), i64::from(place.1), self.map.extent);
        if !(left >> 6..=right >> 6).contains(&column) || !(top >> 6..=bottom >> 6).contains(&row) {
            return None;
        }
        let mut chunk: Chunk = [0; 64];
        if let Some(mut pixels) =
            surroundings(&mut self.ground.ground(self.game, self.level, self.test.layer), column, row)
        {
            let outline = &self.game.outlines[self.object as usize];
            let (width, height) = (outline.size.0 as u32, outline.size.1 as usize);
            let mask = (!outline.is_box).then(|| self.game.mask(self.object, self.flips));
            let own_row = |y: usize| mask.map_or(u64::MAX >> (64 - width), |mask| mask.word(0, y as i64));
            if self.test.standing {
                (0..127).for_each(|y| pixels[y] = pixels[y + 1] & !pixels[y]);
            }
            // Rows that are alike, as all of a box's are, share one smearing.
            let (mut smeared, mut smeared_by) = ([0; 128], 0);
            for y in if self.test.standing { height - 1 } else { 0 }..height {
                if own_row(y) != smeared_by {
                    smeared_by = own_row(y);
                    self.ground.work += smear(&pixels[y..height + 63], smeared_by, &mut smeared[y..]);
                }
                chunk.iter_mut().zip(&smeared[y..]).for_each(|(word, smeared)| *word |= smeared);
            }
            self.ground.work += 16 + height;
        }
        Some(self.store.insert(self.map, place, &chunk))
    }
}

/// The 128 x 128 pixels from that chunk's top left on. `None` if all are empty.
fn surroundings(ground: &mut Ground<'_>, column: i64, row: i64) -> Option<[u128; 128]> {
    let mut pixels = None;
    for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        if let Some(chunk) = ground.chunk(column + across, row + down) {
            let rows = &mut pixels.get_or_insert([0; 128])[down as usize * 64..];
            rows.iter_mut().zip(chunk).for_each(|(row, &word)| *row |= u128::from(word) << (across * 64));
        }
    }
    pixels
}

/// Sets bit `x` of each output where `own`, moved right by `x`, meets that row of pixels. Gives the work done.
fn smear(rows: &[u128], own: u64, output: &mut [u64]) -> usize {
    let mut work = 0;
    for (&pixels, output) in rows.iter().zip(output) {
        let mut rest = if pixels == 0 { 0 } else { own };
        *output = 0;
        while rest != 0 {
            let start = rest.trailing_zeros();
            let length = (rest >> start).trailing_ones();
            let (mut wide, mut covered) = (pixels >> start, 1);
            while covered < length {
                let step = covered.min(length - covered);
                (wide, covered) = (wide | wide >> step, covered + step);
            }
            *output |= wide as u64;
            rest &= rest.wrapping_add(1 << start);
            work += 1;
        }
    }
    work / 2
}
