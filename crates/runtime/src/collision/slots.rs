//! The table in which a chunk is found by its key.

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

    #[inline(always)]
    fn home_of(&self, key: ChunkKey) -> usize {
        ((u64::from(key.hash()) * self.slots.len() as u64) >> 32) as usize
    }

    /// Where the key is, or else where it would go.
    #[inline(always)]
    fn place_of(&self, key: ChunkKey) -> usize {
        std::hint::cold_path();
        let mut place = self.home_of(key);
        while self.slots[place].key != key && self.slots[place].is_kept() {
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    #[inline(always)]
    pub fn find(&mut self, key: ChunkKey) -> Option<&mut Slot> {
        let mut place = self.home_of(key);
        if self.slots.get(place)?.key != key {
            place = self.place_of(key);
            if self.slots[place].key != key {
                return None;
            }
        }
        Some(&mut self.slots[place])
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
