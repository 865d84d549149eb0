//! What earlier compiles decoded, found again by the content that it came from.

use fastloop_host::Stamp;
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Nothing is added past this.
const MOST_BYTES: usize = 1 << 30;
/// How much may stay of what the last compile did not use, so that undoing an edit decodes nothing.
const SPARE_BYTES: usize = 64 << 20;
const BYTES_OF_AN_ENTRY: usize = 128;

/// A hash of some content, long enough that two contents never share one by chance.
pub(crate) type Fingerprint = u128;

/// A clone shares what has been decoded.
#[derive(Clone, Default)]
pub struct Cache {
    entries: FxHashMap<(TypeId, Fingerprint), Entry>,
    /// What each file held when it had that stamp.
    files: FxHashMap<PathBuf, KnownFile>,
    bytes: usize,
    /// Counts the compiles.
    round: u64,
    misses: u64,
}

#[derive(Clone)]
struct Entry {
    value: Arc<dyn Any + Send + Sync>,
    bytes: usize,
    last_round: u64,
}

#[derive(Clone)]
struct KnownFile {
    stamp: Stamp,
    fingerprint: Fingerprint,
    last_round: u64,
}

impl Cache {
    /// About how much memory it holds. Most of that is shared with the compiled game.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// How often something had to be decoded or drawn.
    pub fn misses(&self) -> u64 {
        self.misses
    }

    pub(crate) fn get<T: Any + Clone>(&mut self, fingerprint: Fingerprint) -> Option<T> {
        let entry = self.entries.get_mut(&(TypeId::of::<T>(), fingerprint))?;
        entry.last_round = self.round;
        entry.value.downcast_ref().cloned()
    }

    pub(crate) fn put<T: Any + Send + Sync>(&mut self, fingerprint: Fingerprint, value: T, bytes: usize) {
        self.misses += 1;
        let bytes = bytes + BYTES_OF_AN_ENTRY;
        if self.bytes + bytes > MOST_BYTES {
            return;
        }
        self.bytes += bytes;
        let entry = Entry { value: Arc::new(value), bytes, last_round: self.round };
        let replaced = self.entries.insert((TypeId::of::<T>(), fingerprint), entry);
        debug_assert!(replaced.is_none(), "only what was looked for in vain is put in");
    }

    pub(crate) fn fingerprint_of(&mut self, path: &Path, stamp: Stamp) -> Option<Fingerprint> {
        let known = self.files.get_mut(path)?;
        known.last_round = self.round;
        if known.stamp == stamp { Some(known.fingerprint) } else { None }
    }

    pub(crate) fn note_file(&mut self, path: &Path, stamp: Stamp, fingerprint: Fingerprint) {
        self.files.insert(path.to_owned(), KnownFile { stamp, fingerprint, last_round: self.round });
    }

    /// Ends a compile, and forgets the oldest of what it did not use.
    pub(crate) fn end_round(&mut self) {
        let round = self.round;
        self.round += 1;
        self.files.retain(|_, known| known.last_round == round);

        let mut unused = Vec::new();
        for (&key, entry) in &self.entries {
            if entry.last_round < round {
                unused.push((entry.last_round, key, entry.bytes));
            }
        }
        unused.sort_unstable();
        let mut kept = 0;
        for (_, key, bytes) in unused.into_iter().rev() {
            if kept + bytes <= SPARE_BYTES {
                kept += bytes;
            } else {
                self.entries.remove(&key);
                self.bytes -= bytes;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_in_use_stays_and_of_the_rest_only_the_newest() {
        let mut cache = Cache::default();
        cache.put(0, "in use", 2 * SPARE_BYTES);
        for version in 1..=10 {
            assert_eq!(cache.get(0), Some("in use"));
            cache.put(version, "edited", SPARE_BYTES / 3);
            cache.end_round();
        }
        let kept: Vec<_> = (0..=10).filter(|&version| cache.get::<&str>(version).is_some()).collect();
        assert_eq!(kept, [0, 8, 9, 10]);

        cache.put(11, "too much", MOST_BYTES);
        assert_eq!(cache.get::<&str>(11), None);
    }
}
