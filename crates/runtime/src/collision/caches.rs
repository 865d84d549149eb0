//! The chunks and masks that tests have built, and how building them is paid for.
//!
//! Work must not depend on a cache, as a rewound world has none. So a frame is charged as if it began with
//! empty caches: the [`Ledger`], which is part of the world, lists what the frame has needed so far. The
//! first [`FREE_WORK`] of that is not charged, since in play it is nearly all found in the [`Caches`].

use super::Mask;

use super::chunks::{Chunk, ChunkKey, Plan, Surface};
use super::slots::{ChunkId, EMPTY, FULL, Slot, Slots, UNBUILT};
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
/// The edition of a ledger whose chunks have not been marked in the caches, as those are newer than it.
const UNMARKED: u32 = 0;
const NEVER_LISTED: [u32; 2] = [u32::MAX; 2];

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    /// Each once. The caches mark those that are here.
    chunks: Vec<ChunkKey>,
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
    slots: Slots,
    chunks: Vec<Chunk>,
    masks: FxHashMap<MaskKey, CachedMask>,
    pub floors: Floors,
    bytes: usize,
    /// Changes with the ledger. What is marked with the present one is known to be listed there.
    edition: u32,
    spare_edition: u32,
    latest_edition: u32,
    /// The world has the spare ledger for now.
    is_swapped: bool,
    /// For probes, which must leave the frame's own as it is.
    spare_ledger: Ledger,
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

    fn is_full(&self) -> bool {
        self.listed_bytes > MOST_BYTES
    }

    /// Lists a chunk only if that costs nothing.
    #[inline(always)]
    fn try_to_list(&mut self, slot: &Slot) -> bool {
        let work = self.building_work.saturating_add(slot.work.into());
        let is_free = work <= FREE_WORK && !self.is_full();
        if is_free {
            self.chunks.push(slot.key);
            self.listed_bytes += CHUNK_BYTES;
            self.building_work = work;
        }
        is_free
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

        self.chunks.clear();
        self.masks.clear();
        self.floors.clear();
        self.bytes = 0;
        self.edition = UNMARKED;
        self.spare_edition = UNMARKED;
    }

    /// Call whenever the world's ledger is emptied.
    pub fn change_ledger(&mut self) {
        if self.latest_edition == u32::MAX - 1 {
            self.clear();
            self.latest_edition = UNMARKED;
        }
        self.latest_edition += 1;
        self.edition = self.latest_edition;
    }

    pub fn swap_ledgers(&mut self, ledger: &mut Ledger) {
        std::mem::swap(ledger, &mut self.spare_ledger);
        std::mem::swap(&mut self.edition, &mut self.spare_edition);
        self.is_swapped = !self.is_swapped;
    }

    #[inline]
    fn know(&mut self, ledger: &Ledger) {
        if self.edition == UNMARKED {
            self.mark_all(ledger);
        }
    }

    #[cold]
    fn mark_all(&mut self, ledger: &Ledger) {
        self.change_ledger();
        for &key in &ledger.chunks {
            self.mark(key);
        }
    }

    /// Notes that the present ledger lists it.
    fn mark(&mut self, key: ChunkKey) -> &mut Slot {
        if self.slots.find(key).is_none() {
            self.slots.insert(Slot { key, chunk: UNBUILT, work: u32::MAX, listed_in: NEVER_LISTED });
            self.bytes += CHUNK_BYTES;
        }
        let slot = self.slots.find(key).expect("it has a slot now");
        slot.listed_in[usize::from(self.is_swapped)] = self.edition;
        slot
    }

    /// Only while the ledger is empty can the caches go without making the frame slower than its work says.
    pub fn trim(&mut self) {
        if self.bytes > MOST_BYTES {
            self.clear();
        }
    }

    /// `None` unless it is listed, or is built and can be listed for nothing.
    #[inline(always)]
    fn at_hand(&mut self, key: ChunkKey, ledger: &mut Ledger) -> Option<ChunkId> {
        let slot = self.slots.find(key)?;
        let side = usize::from(self.is_swapped);
        if slot.listed_in[side] != self.edition {
            if self.edition == UNMARKED || slot.chunk == UNBUILT || slot.work > 0 && !ledger.try_to_list(slot) {
                return None;
            }
            slot.listed_in[side] = self.edition;
        }
        Some(slot.chunk)
    }

    /// Reads each pixel's bit until it comes to a chunk that must be fetched, and gives how many it read. This loop
    /// is short enough for the processor to wait for many chunks at once.
    #[inline(never)]
    pub(super) fn read_at_hand(
        &mut self,
        ledger: &mut Ledger,
        surface: Surface,
        pixels: &[Point],
        bits: &mut [i32],
    ) -> usize {
        for (at, (pixel, bit)) in pixels.iter().zip(bits).enumerate() {
            let key = ChunkKey::new(surface, pixel.x >> 6, pixel.y >> 6);
            let Some(chunk) = self.at_hand(key, ledger).and_then(|id| self.chunks.get(id as usize)) else { return at };
            *bit = (chunk[pixel.y as usize % 64] >> (pixel.x & 63) & 1) as i32;
        }
        pixels.len()
    }

    fn store(&mut self, chunk: &Chunk) -> ChunkId {
        if self.chunks.is_empty() {
            self.chunks.extend([[0; 64], [u64::MAX; 64]]);
        }
        if let Some(shared) = [EMPTY, FULL].into_iter().find(|&shared| self.chunks[shared as usize] == *chunk) {
            return shared;
        }
        self.chunks.push(*chunk);
        self.chunks.len() as ChunkId - 1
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
    pub(super) fn chunk(&mut self, surface: Surface, column: i32, row: i32) -> Result<Option<&Chunk>, Limit> {
        let chunk = match self.caches.at_hand(ChunkKey::new(surface, column, row), self.ledger) {
            Some(chunk) if chunk != UNBUILT => chunk,
            _ => self.fetch(surface, column, row)?,
        };
        Ok(if chunk == EMPTY { None } else { Some(&self.caches.chunks[chunk as usize]) })
    }

    #[inline(never)]
    fn fetch(&mut self, surface: Surface, column: i32, row: i32) -> Result<ChunkId, Limit> {
        let key = ChunkKey::new(surface, column, row);
        self.caches.know(self.ledger);
        if let Some(chunk) = self.caches.at_hand(key, self.ledger)
            && chunk != UNBUILT
        {
            return Ok(chunk);
        }
        let Some(plan) = Plan::new(self.game, self.level, surface, column, row) else {
            let chunk = self.caches.store(&[0; 64]);
            self.caches.slots.insert(Slot { key, chunk, work: 0, listed_in: NEVER_LISTED });
            return Ok(chunk);
        };
        let known = self.caches.slots.find(key).copied();
        let is_listed =
            known.is_some_and(|slot| slot.listed_in[usize::from(self.caches.is_swapped)] == self.caches.edition);
        if !is_listed && self.ledger.is_full() {
            self.start_again();
            return self.fetch(surface, column, row);
        }
        let built = known.filter(|slot| slot.chunk != UNBUILT);
        let work = built.map_or_else(|| plan.work().try_into().unwrap_or(u32::MAX), |slot| slot.work);
        if !is_listed {
            // Paid for first, as one chunk of a crowded level can take long.
            self.ledger.chunks.push(key);
            self.caches.mark(key);
            self.ledger.pay_for(CHUNK_BYTES, work.into(), self.meter)?;
        }
        if let Some(slot) = built {
            return Ok(slot.chunk);
        }
        let chunk = self.caches.store(&plan.build());
        let slot = self.caches.mark(key);
        slot.chunk = chunk;
        slot.work = work;
        Ok(chunk)
    }

    fn start_again(&mut self) {
        self.ledger.forget_listed();
        self.caches.trim();
        self.caches.change_ledger();
    }

    /// `figure` is of one of the program's own looks.
    pub(super) fn mask(&mut self, figure: &Figure<'_>, filter: Option<ColourFilter>) -> Result<Arc<Mask>, Limit> {
        let look = std::ptr::from_ref(figure.look).addr();
        let key = MaskKey { look, flips: figure.pose.flips, turn: figure.pose.turn_bits(), filter };
        self.meter.spend(4);
        self.caches.know(self.ledger);
        if let Some(cached) = self.caches.masks.get(&key)
            && cached.edition == self.caches.edition
        {
            return Ok(cached.mask.clone());
        }
        let size = figure.bounds.size();
        let bytes = Mask::bytes_for(size) + MASK_ENTRY_BYTES;
        if !self.ledger.masks.contains(&key) {
            if self.ledger.is_full() {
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
