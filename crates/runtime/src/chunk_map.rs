//! Squares of 64 x 64 bits, and finding them by their place.

pub(crate) type Chunk = [u64; 64];

pub(crate) const EMPTY: u32 = 0;
const FULL: u32 = 1;
/// 32 MiB of chunks, and 24 MiB of maps.
const MOST_CHUNKS: usize = 1 << 16;
const MOST_ENTRIES: usize = 1 << 21;
const MOST_PLACE_BITS: u32 = 16;

/// The chunks that some maps point into. All empty ones are the first, and all full ones the second.
#[derive(Default)]
pub(crate) struct ChunkStore {
    chunks: Vec<Chunk>,
    entries: usize,
}

/// A chunk's entry is found by the low bits of its place. That is one entry each, unless the level is
/// so large that far-apart chunks share one.
pub(crate) struct ChunkMap {
    /// Left, top, right and bottom, in pixels. No bit outside is set.
    pub extent: [i64; 4],
    column_bits: u32,
    row_bits: u32,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    place: (i32, i32),
    chunk: u32,
}

impl ChunkStore {
    /// The maps that it made must go too.
    pub fn clear(&mut self) {
        self.chunks.clear();
        self.entries = 0;
    }

    #[inline]
    pub fn has_room_for_chunks(&self) -> bool {
        self.chunks.len() < MOST_CHUNKS
    }

    pub fn has_room_for_maps(&self) -> bool {
        self.entries < MOST_ENTRIES
    }

    /// Adds the work done to `work`.
    pub fn new_map(&mut self, extent: [i64; 4], work: &mut usize) -> ChunkMap {
        if self.chunks.is_empty() {
            self.chunks.extend([[0; 64], [u64::MAX; 64]]);
        }
        let bits_for = |length: i64| ((length >> 6) as u64 + 2).next_power_of_two().ilog2();
        let (mut column_bits, mut row_bits) = (bits_for(extent[2] - extent[0]), bits_for(extent[3] - extent[1]));
        while column_bits + row_bits > MOST_PLACE_BITS {
            *(if column_bits > row_bits { &mut column_bits } else { &mut row_bits }) -= 1;
        }
        let entries = vec![Entry { place: (i32::MAX, i32::MAX), chunk: EMPTY }; 1 << (column_bits + row_bits)];
        self.entries += entries.len();
        *work += entries.len() / 4;
        ChunkMap { extent, column_bits, row_bits, entries }
    }

    pub fn insert(&mut self, map: &mut ChunkMap, place: (i32, i32), chunk: &Chunk) -> u32 {
        let index = [EMPTY, FULL].into_iter().find(|&shared| self.get(shared) == chunk).unwrap_or_else(|| {
            self.chunks.push(*chunk);
            self.chunks.len() as u32 - 1
        });
        let at = map.entry_at(place);
        map.entries[at] = Entry { place, chunk: index };
        index
    }

    #[inline]
    pub fn get(&self, index: u32) -> &Chunk {
        &self.chunks[index as usize]
    }
}

impl ChunkMap {
    #[inline]
    fn entry_at(&self, (column, row): (i32, i32)) -> usize {
        let low = |value: i32, bits: u32| value as usize & ((1 << bits) - 1);
        low(row, self.row_bits) << self.column_bits | low(column, self.column_bits)
    }

    /// By its place in chunks, not pixels.
    #[inline]
    pub fn find(&self, place: (i32, i32)) -> Option<u32> {
        let entry = self.entries[self.entry_at(place)];
        (entry.place == place).then_some(entry.chunk)
    }
}
