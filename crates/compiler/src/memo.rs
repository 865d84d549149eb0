//! Results kept from one compile to the next, by the text that they were worked out from.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// The texts of a game of 10,000 different events weigh about a third of this.
const MOST_WEIGHT: usize = 8 << 20;
/// An entry weighs this much more than its text, as even the shortest takes memory.
const WEIGHT_OF_ENTRY: usize = 32;

/// A result's memory is in proportion to its text's, so bounding the texts bounds both.
#[derive(Clone)]
pub(crate) struct Memo<T> {
    entries: IndexMap<Box<[u8]>, Entry<T>, FxBuildHasher>,
    weight: usize,
    /// The latest result that there was no room to keep.
    passing: Option<T>,
    round: u64,
}

#[derive(Clone)]
struct Entry<T> {
    result: T,
    last_used: u64,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Memo { entries: IndexMap::default(), weight: 0, passing: None, round: 0 }
    }
}

impl<T> Memo<T> {
    /// What `work` gives must depend on `text` alone.
    pub fn get(&mut self, text: &[u8], work: impl FnOnce() -> T) -> &mut T {
        let index = match self.entries.get_index_of(text) {
            Some(index) => index,
            None if self.weight + weight(text) > MOST_WEIGHT => return self.passing.insert(work()),
            None => {
                self.weight += weight(text);
                self.entries.insert_full(text.into(), Entry { result: work(), last_used: self.round }).0
            }
        };
        let entry = &mut self.entries[index];
        entry.last_used = self.round;
        &mut entry.result
    }

    /// Call after each compile. Until memory runs short, what it did not use is kept too, for an undo.
    pub fn end_round(&mut self) {
        if self.weight > MOST_WEIGHT / 2 {
            self.entries.retain(|_, entry| entry.last_used == self.round);
            self.weight = self.entries.keys().map(|text| weight(text)).sum();
        }
        self.passing = None;
        self.round += 1;
    }
}

fn weight(text: &[u8]) -> usize {
    text.len() + WEIGHT_OF_ENTRY
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_worked_out_once_and_outlasts_a_round_without_it() {
        let mut memo = Memo::default();
        assert_eq!(*memo.get(b"a", || 1), 1);
        memo.end_round();
        assert_eq!(*memo.get(b"b", || 2), 2);
        memo.end_round();
        assert_eq!(*memo.get(b"a", || 3), 1);
    }

    #[test]
    fn memory_is_bounded_and_goes_to_what_is_in_use() {
        let text = |number: usize| [&number.to_le_bytes()[..], &[0; 1 << 16]].concat();
        let mut memo = Memo::default();
        for round in 0..4 {
            for number in round * 200..(round + 1) * 200 {
                assert_eq!(*memo.get(&text(number), || number), number);
                assert!(memo.entries.keys().map(|text| text.len()).sum::<usize>() <= MOST_WEIGHT);
            }
            memo.end_round();
        }
        for _ in 0..2 {
            memo.get(&text(1000), || 1000);
            memo.end_round();
        }
        assert_eq!(*memo.get(&text(1000), || 0), 1000);
    }
}
