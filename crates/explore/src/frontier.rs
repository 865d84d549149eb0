//! The states that wait to have their inputs tried, and the order in which they are taken.

use crate::expand::State;
use crate::novelty::{Features, Sightings};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// A waiting state's entry, with the spare room of its collection and the allocator's own record.
const ENTRY_BYTES: u64 = 2 * 40 + 24;
const SIGHTING_BYTES: u64 = 60;
/// A state that is so many frames further on counts as one sighting newer. Without that, each hard spot would send
/// a quick search back over all the level before it.
const FRAMES_PER_RANK: i64 = 30;

#[derive(Default)]
pub(crate) struct Frontier {
    /// A breadth-first search uses the queue, and a quick one the heap.
    queue: VecDeque<State>,
    /// Of two that are as new, the later is taken first, which presses on from where the search has got to.
    heap: BinaryHeap<(Reverse<i64>, State)>,
    sightings: Sightings,
    nearest: Option<u64>,
    state_bytes: u64,
}

impl Frontier {
    /// `distance` is from the spot that the search heads for, if it has one.
    pub fn push(&mut self, state: State, features: &Features, distance: Option<u64>) {
        self.state_bytes += state.bytes.len() as u64 + ENTRY_BYTES;
        if features.is_empty() {
            return self.queue.push_back(state);
        }
        let mut staleness = i64::from(self.sightings.rank(features)) * FRAMES_PER_RANK - i64::from(state.depth);
        if distance.is_some_and(|distance| self.nearest.is_none_or(|nearest| distance < nearest)) {
            self.nearest = distance;
            staleness = i64::MIN;
        }
        self.heap.push((Reverse(staleness), state));
    }

    /// At least one state, if any waits, and no more than those limits allow. Breadth first, all are of one depth.
    pub fn take(&mut self, most_states: usize, most_bytes: u64) -> Vec<State> {
        let mut batch: Vec<State> = Vec::new();
        let mut bytes = 0;
        while let Some(state) = self.pop(batch.last()) {
            bytes += state.bytes.len() as u64 + ENTRY_BYTES;
            batch.push(state);
            if batch.len() >= most_states || bytes >= most_bytes {
                break;
            }
        }
        self.state_bytes -= bytes;
        batch
    }

    /// A deeper state must wait for the next batch, or the first way found might not be a shortest.
    fn pop(&mut self, previous: Option<&State>) -> Option<State> {
        match (self.queue.front(), previous) {
            (Some(next), Some(previous)) if next.depth != previous.depth => None,
            (Some(_), _) => self.queue.pop_front(),
            (None, _) => self.heap.pop().map(|(_, state)| state),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.state_bytes + self.sightings.count() as u64 * SIGHTING_BYTES
    }
}
