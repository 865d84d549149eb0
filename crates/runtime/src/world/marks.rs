//! What conditions remember apart for each `self`, and for each use of a sheet's own phrase.

use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use fastloop_program::{IndexVec, Mark, MarkId, Program};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// What one mark can cost at worst, with the room that a growing map keeps spare.
pub(crate) const MARK_BYTES: usize = 96;

/// Whose memory something is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Owner {
    /// That of `self`, or 0.
    pub id: i32,
    /// A hash of the uses of phrases that lead here, or 0.
    pub uses: u64,
}

impl Owner {
    /// `None` if its instance is gone.
    pub fn canonical(self, lens: &Lens<'_>) -> Option<Owner> {
        Some(Owner { id: lens.ids.canonical(self.id, &lens.senses)?, ..self })
    }

    pub fn encode(self, out: &mut Writer<'_>) {
        out.whole(self.id);
        out.number(self.uses);
    }

    pub fn decode(from: &mut Reader<'_>) -> Owner {
        Owner { id: from.whole(), uses: from.number() }
    }
}

/// Each has whether it was made on this frame, and not only on the one before.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Marks(IndexVec<MarkId, IndexMap<Owner, bool, FxBuildHasher>>);

impl Marks {
    /// Gives whether it is new.
    pub fn make(&mut self, program: &Program, mark: MarkId, owner: Owner) -> bool {
        self.0[mark].insert(owner, program.marks[mark] == Mark::Streak).is_none()
    }

    /// Gives how many there were.
    pub fn clear(&mut self, mark: MarkId) -> usize {
        self.0[mark].drain(..).len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(IndexMap::is_empty)
    }

    /// `gone` has the ids of the instances destroyed during the frame, in rising order.
    pub fn end_frame(&mut self, program: &Program, gone: &[i32]) {
        for (owners, &mark) in self.0.iter_mut().zip(&program.marks) {
            match mark {
                Mark::Level if gone.is_empty() => {}
                Mark::Level => owners.retain(|owner, _| gone.binary_search(&owner.id).is_err()),
                Mark::Streak => owners.retain(|owner, is_of_this_frame| {
                    std::mem::take(is_of_this_frame) && gone.binary_search(&owner.id).is_err()
                }),
            }
        }
    }

    pub fn start_level(&mut self) {
        for owners in &mut self.0 {
            owners.clear();
        }
    }
}

impl Part for Marks {
    fn new(program: &Program) -> Marks {
        Marks(program.marks.iter().map(|_| IndexMap::default()).collect())
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|owners| owners.len() * MARK_BYTES).sum()
    }

    fn encode(&self, lens: &Lens<'_>, out: &mut Writer<'_>) {
        let mut sorted = Vec::new();
        for owners in &self.0 {
            sorted.clear();
            sorted.extend(owners.keys().filter_map(|owner| owner.canonical(lens)));
            sorted.sort_unstable();
            out.number(sorted.len() as u64);
            for owner in &sorted {
                owner.encode(out);
            }
        }
    }

    fn decode(&mut self, _: &Lens<'_>, from: &mut Reader<'_>) {
        for owners in &mut self.0 {
            owners.clear();
            for _ in 0..from.number() {
                owners.insert(Owner::decode(from), false);
            }
        }
    }
}
