//! The pairs that each `collides with` condition has lately found overlapping.

use super::Owner;
use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use fastloop_program::{IndexVec, MemoryId, Program};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// What one pair can cost at worst, with the room that a growing map keeps spare.
pub(crate) const PAIR_BYTES: usize = 112;

/// Two ids, the lower first. No instance has the id 0, so it stands for the backdrops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pair(i32, i32, Owner);

impl Pair {
    pub fn of(a: i32, b: i32, owner: Owner) -> Pair {
        Pair(a.min(b), a.max(b), owner)
    }

    pub fn with_backdrops(id: i32, owner: Owner) -> Pair {
        Pair(0, id, owner)
    }
}

/// Each pair has whether it was found on this frame, and not only on the one before.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Collisions(IndexVec<MemoryId, IndexMap<Pair, bool, FxBuildHasher>>);

impl Collisions {
    pub fn known(&self, memory: MemoryId) -> usize {
        self.0[memory].len()
    }

    /// Gives the pair's place in the memory. A new pair's is past all that were [`Collisions::known`].
    pub fn note(&mut self, memory: MemoryId, pair: Pair) -> usize {
        self.0[memory].insert_full(pair, true).0
    }

    pub fn end_frame(&mut self) {
        for pairs in &mut self.0 {
            pairs.retain(|_, is_of_this_frame| std::mem::take(is_of_this_frame));
        }
    }

    pub fn start_level(&mut self) {
        for pairs in &mut self.0 {
            pairs.clear();
        }
    }
}

impl Part for Collisions {
    fn new(program: &Program) -> Collisions {
        Collisions((0..program.collision_memories).map(|_| IndexMap::default()).collect())
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|pairs| pairs.len() * PAIR_BYTES).sum()
    }

    fn encode(&self, lens: &Lens<'_>, out: &mut Writer<'_>) {
        let mut sorted = Vec::new();
        for pairs in &self.0 {
            sorted.clear();
            for &Pair(a, b, owner) in pairs.keys() {
                // A pair with an instance that is gone can never come up again.
                let [a, b] = [a, b].map(|id| lens.ids.canonical(id, &lens.senses));
                if let (Some(a), Some(b), Some(owner)) = (a, b, owner.canonical(lens)) {
                    sorted.push(Pair(a, b, owner));
                }
            }
            sorted.sort_unstable();
            out.number(sorted.len() as u64);
            for &Pair(a, b, owner) in &sorted {
                out.whole(a);
                out.whole(b);
                owner.encode(out);
            }
        }
    }

    fn decode(&mut self, _: &Lens<'_>, from: &mut Reader<'_>) {
        for pairs in &mut self.0 {
            pairs.clear();
            for _ in 0..from.number() {
                pairs.insert(Pair(from.whole(), from.whole(), Owner::decode(from)), false);
            }
        }
    }
}
