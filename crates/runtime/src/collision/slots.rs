//! The table in which a chunk is found by its key.

use super::broad_phase::cell_hash;
use super::chunks::ChunkKey;

const FEWEST_SLOTS: usize = 512;
/// A table this large is let fill further, to spare memory.
const MANY_SLOTS: usize = 1 << 17;

/// A chunk's place in the store, which begins with the empty one and the full one.
pub(super) type ChunkId = u32;
pub(super) const EMPTY: ChunkId = 0;
pub(super) const FULL: ChunkId = 1;
/// A ledger lists it, but it has not been needed since the caches were made.
pub(super) const UNBUILT: ChunkId = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub key: ChunkKey,
    pub chunk: ChunkId,
    /// Of building it. 0 for one outside the level, which is never listed.
    pub work: u32,
    /// For the frame's ledger and the probes': the edition in which it was last listed.
    pub listed_in: [u32; 2],
}

impl Slot {
    /// There is no end to the chunks outside the level, so each gives way to the next that wants its slot.
    #[inline(always)]
    fn is_kept(&self) -> bool {
        self.work > 0
    }
}

#[derive(Default)]
pub(super) struct Slots {
    slots: Vec<Slot>,
    kept: usize,
}

impl Slots {
    pub fn clear(&mut self) {
        self.slots.clear();
        self.kept = 0;
    }

    /// Where the key is, or else where it would go. In a table with no slots, that is past the end.
    #[inline(always)]
    fn place_of(&self, key: ChunkKey) -> usize {
        let hash = cell_hash(key.column, key.row).wrapping_add(key.surface.hash());
        let mut place = ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize;
        while let Some(slot) = self.slots.get(place)
            && slot.key != key
            && slot.is_kept()
        {
            std::hint::cold_path();
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    #[inline(always)]
    pub fn find(&mut self, key: ChunkKey) -> Option<&mut Slot> {
        let place = self.place_of(key);
        self.slots.get_mut(place).filter(|slot| slot.key == key)
    }

    /// Its key must not be there yet.
    pub fn insert(&mut self, slot: Slot) {
        let slots_for_each = if self.slots.len() < MANY_SLOTS { 8 } else { 2 };
        if self.kept * slots_for_each >= self.slots.len() {
            self.grow();
        }
        self.kept += usize::from(slot.is_kept());
        let place = self.place_of(slot.key);
        debug_assert!(!self.slots[place].is_kept(), "a chunk has one slot");
        self.slots[place] = slot;
    }

    fn grow(&mut self) {
        let old = Vec::from_iter(self.slots.iter().copied().filter(Slot::is_kept));
        let length = FEWEST_SLOTS.max(2 * self.slots.len());
        self.slots.clear();
        self.slots.resize(length, Slot::default());
        for slot in old {
            let place = self.place_of(slot.key);
            self.slots[place] = slot;
        }
    }
}
