//! The chunks and masks that tests have built, and how building them is paid for.
//!
//! Work must not depend on a cache, as a rewound world has none. So a frame is charged as if it began with
//! empty caches: the [`Ledger`], which is part of the world, lists what the frame has needed so far. The
//! first [`FREE_WORK`] of that is not charged, since in play it is nearly all found in the [`Caches`].

use super::Mask;
use super::broad_phase::cell_hash;
use super::chunks::{Chunk, ChunkKey, Plan, Surface};
use crate::ways::{Floors, Ways};
use crate::world::Meter;
use crate::{Figure, Game, Limit, World};
use fastloop_program::{Flips, LevelId, ObjectId, Point, Tint};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// About a quarter of a second of building.
const FREE_WORK: u64 = 50_000_000;
/// The ledger starts again when what it lists would take more than this. The caches may hold as much
/// again from earlier frames.
const MOST_BYTES: usize = 40 << 20;
const CHUNK_BYTES: usize = 600;
const MASK_ENTRY_BYTES: usize = 256;
const FEWEST_SLOTS: usize = 512;
const SLOTS_PER_CHUNK: usize = 8;
const MOST_SLOTS: usize = 1 << 18;

/// A chunk's place in the store, which begins with the empty one and the full one.
type ChunkId = u32;
const EMPTY: ChunkId = 0;
const FULL: ChunkId = 1;

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    chunks: FxHashSet<ChunkKey>,
    masks: FxHashSet<MaskKey>,
    /// What those take, and the work of building all that was ever listed in this frame.
    listed_bytes: usize,
    building_work: u64,
    /// For each object, how often its instances have been searched by place since they last all moved.
    searches: Vec<u8>,
    pub ways: Ways,
}

#[derive(Default)]
pub(crate) struct Caches {
    /// The quick way to the chunks in use.
    slots: Vec<Slot>,
    built: FxHashMap<ChunkKey, Built>,
    chunks: Vec<Chunk>,
    masks: FxHashMap<MaskKey, CachedMask>,
    pub floors: Floors,
    bytes: usize,
    /// Changes with the ledger. What is marked with the present one is known to be listed there.
    edition: u32,
    /// For probes, which must leave the frame's own as it is.
    pub spare_ledger: Ledger,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    key: ChunkKey,
    edition: u32,
    built: Built,
}

#[derive(Clone, Copy, Default)]
struct Built {
    chunk: ChunkId,
    work: u32,
}

struct CachedMask {
    mask: Arc<Mask>,
    edition: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MaskKey {
    /// Its address within the program, which never moves.
    look: usize,
    flips: Flips,
    turn: Option<[u64; 4]>,
    filter: Option<ColourFilter>,
}

/// Picks the pixels that are drawn in one colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ColourFilter {
    /// `0xrrggbb`.
    pub wanted: u32,
    /// As the instance's column holds it.
    pub tint: i32,
}

impl ColourFilter {
    pub fn passes(self, colour: u32) -> bool {
        Tint::from_column(self.tint).apply(colour) & 0xff_ffff == self.wanted
    }
}

impl Ledger {
    pub fn bytes(&self) -> usize {
        2 * (self.chunks.len() * size_of::<ChunkKey>() + self.masks.len() * size_of::<MaskKey>())
            + self.searches.len()
            + self.ways.bytes()
    }

    fn forget_listed(&mut self) {
        self.chunks.clear();
        self.masks.clear();
        self.listed_bytes = 0;
    }

    pub fn clear(&mut self) {
        self.forget_listed();
        self.building_work = 0;
        self.searches.clear();
        self.ways.clear();
    }

    /// Gives how many searches came before this one.
    pub(super) fn count_search(&mut self, object: ObjectId) -> u8 {
        if self.searches.len() <= object.index() {
            self.searches.resize(object.index() + 1, 0);
        }
        let before = self.searches[object.index()];
        self.searches[object.index()] = before.saturating_add(1);
        before
    }

    #[inline]
    pub fn forget_searches(&mut self, object: ObjectId) {
        if let Some(searches) = self.searches.get_mut(object.index()) {
            *searches = 0;
        }
    }

    pub fn pay_for(&mut self, bytes: usize, work: u64, meter: &mut Meter) -> Result<(), Limit> {
        self.listed_bytes += bytes;
        let free = FREE_WORK.saturating_sub(self.building_work);
        self.building_work = self.building_work.saturating_add(work);
        meter.charge_each(1, work.saturating_sub(free))
    }
}

impl Caches {
    pub fn clear(&mut self) {
        self.slots.clear();
        self.built.clear();
        self.chunks.clear();
        self.masks.clear();
        self.floors.clear();
        self.bytes = 0;
    }

    /// Call whenever the world's ledger is emptied or swapped.
    pub fn change_ledger(&mut self) {
        if self.edition == u32::MAX {
            self.clear();
            self.edition = 0;
        }
        self.edition += 1;
    }

    /// Only while the ledger is empty can the caches go without making the frame slower than its work says.
    pub fn trim(&mut self) {
        if self.bytes > MOST_BYTES {
            self.clear();
        }
    }

    #[inline(always)]
    fn slot_of(&self, key: ChunkKey) -> usize {
        let hash = cell_hash(key.column, key.row).wrapping_add(key.surface.hash());
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// Reads each pixel's bit until it comes to a chunk that must be fetched, and gives how many it read. With no
    /// call in it, this loop is short enough for the processor to wait for many chunks at once.
    #[inline(never)]
    pub(super) fn read_listed(&self, surface: Surface, pixels: &[Point], bits: &mut [i32]) -> usize {
        for (at, (pixel, bit)) in pixels.iter().zip(bits).enumerate() {
            let key = ChunkKey { surface, column: pixel.x >> 6, row: pixel.y >> 6 };
            let Some(chunk) = self.listed(key) else { return at };
            *bit = (self.chunks[chunk as usize][pixel.y as usize % 64] >> (pixel.x & 63) & 1) as i32;
        }
        pixels.len()
    }

    #[inline(always)]
    fn listed(&self, key: ChunkKey) -> Option<ChunkId> {
        let slot = self.slots.get(self.slot_of(key))?;
        if slot.key == key && slot.edition == self.edition { Some(slot.built.chunk) } else { None }
    }

    fn store(&mut self, chunk: &Chunk) -> ChunkId {
        if let Some(shared) = [EMPTY, FULL].into_iter().find(|&shared| self.chunks[shared as usize] == *chunk) {
            return shared;
        }
        self.chunks.push(*chunk);
        self.chunks.len() as ChunkId - 1
    }

    fn make_room_for_one_more(&mut self) {
        if self.chunks.is_empty() {
            self.chunks.extend([[0; 64], [u64::MAX; 64]]);
        }
        let wanted = (self.built.len() * SLOTS_PER_CHUNK).next_power_of_two().clamp(FEWEST_SLOTS, MOST_SLOTS);
        if self.slots.len() < wanted {
            self.slots.clear();
            self.slots.resize(wanted, Slot::default());
        }
    }
}

/// The parts of a world that build chunks and masks, borrowed apart from its tables.
pub(crate) struct Workshop<'a> {
    pub game: &'a Game,
    pub level: LevelId,
    pub ledger: &'a mut Ledger,
    pub caches: &'a mut Caches,
    pub meter: &'a mut Meter,
}

impl World {
    #[inline(always)]
    pub(super) fn workshop<'a>(&'a mut self, game: &'a Game) -> Workshop<'a> {
        Workshop {
            game,
            level: self.state.scene.level,
            ledger: &mut self.ledger,
            caches: &mut self.scratch.caches,
            meter: &mut self.meter,
        }
    }
}

impl Workshop<'_> {
    /// `None` if it is empty.
    #[inline(always)]
    pub(super) fn chunk(&mut self, key: ChunkKey) -> Result<Option<&Chunk>, Limit> {
        let chunk = match self.caches.listed(key) {
            Some(chunk) => chunk,
            None => self.fetch(key)?,
        };
        Ok(if chunk == EMPTY { None } else { Some(&self.caches.chunks[chunk as usize]) })
    }

    #[inline(never)]
    fn fetch(&mut self, key: ChunkKey) -> Result<ChunkId, Limit> {
        let known = match self.caches.slots.get(self.caches.slot_of(key)) {
            Some(slot) if slot.key == key => Some(slot.built),
            _ => self.caches.built.get(&key).copied(),
        };
        let built = match known {
            Some(built) if !self.is_ledger_full() => {
                self.list_chunk(key, built.work)?;
                built
            }
            _ => self.build(key)?,
        };
        let slot = self.caches.slot_of(key);
        self.caches.slots[slot] = Slot { key, edition: self.caches.edition, built };
        Ok(built.chunk)
    }

    fn list_chunk(&mut self, key: ChunkKey, work: u32) -> Result<(), Limit> {
        if work > 0 && self.ledger.chunks.insert(key) {
            self.ledger.pay_for(CHUNK_BYTES, work.into(), self.meter)?;
        }
        Ok(())
    }

    #[cold]
    fn build(&mut self, key: ChunkKey) -> Result<Built, Limit> {
        let Some(plan) = Plan::new(self.game, self.level, key) else {
            self.caches.make_room_for_one_more();
            return Ok(Built { chunk: EMPTY, work: 0 });
        };
        if self.is_ledger_full() && !self.ledger.chunks.contains(&key) {
            self.start_again();
        }
        self.caches.make_room_for_one_more();
        if let Some(&built) = self.caches.built.get(&key) {
            self.list_chunk(key, built.work)?;
            return Ok(built);
        }
        // Paid for first, as one chunk of a crowded level can take long.
        let work = plan.work().try_into().unwrap_or(u32::MAX);
        self.list_chunk(key, work)?;
        let built = Built { chunk: self.caches.store(&plan.build()), work };
        self.caches.built.insert(key, built);
        self.caches.bytes += CHUNK_BYTES;
        Ok(built)
    }

    fn is_ledger_full(&self) -> bool {
        self.ledger.listed_bytes > MOST_BYTES
    }

    fn start_again(&mut self) {
        self.ledger.forget_listed();
        self.caches.change_ledger();
        self.caches.trim();
    }

    /// `figure` is of one of the program's own looks.
    pub(super) fn mask(&mut self, figure: &Figure<'_>, filter: Option<ColourFilter>) -> Result<Arc<Mask>, Limit> {
        let look = std::ptr::from_ref(figure.look).addr();
        let key = MaskKey { look, flips: figure.pose.flips, turn: figure.pose.turn_bits(), filter };
        self.meter.spend(4);
        if let Some(cached) = self.caches.masks.get(&key)
            && cached.edition == self.caches.edition
        {
            return Ok(cached.mask.clone());
        }
        let size = figure.bounds.size();
        let bytes = Mask::bytes_for(size) + MASK_ENTRY_BYTES;
        if !self.ledger.masks.contains(&key) {
            if self.is_ledger_full() {
                self.start_again();
            }
            self.ledger.masks.insert(key);
            let row_work = figure.row_work(size.width as usize) + size.width as usize / 64;
            self.ledger.pay_for(bytes, 32 + size.height as u64 * row_work as u64, self.meter)?;
        }
        let cached = self.caches.masks.entry(key).or_insert_with(|| {
            self.caches.bytes += bytes;
            let mask = Mask::of_figure(figure, |colour| filter.is_none_or(|filter| filter.passes(colour)));
            CachedMask { mask: Arc::new(mask), edition: 0 }
        });
        cached.edition = self.caches.edition;
        Ok(cached.mask.clone())
    }
}
