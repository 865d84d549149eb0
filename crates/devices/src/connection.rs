//! Keeping a sound device open, though it may be unplugged or replaced at any time. Time is counted in frames.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A device that has asked for no samples for this long is taken to be gone, as not every system says so.
const PATIENCE_SECONDS: i32 = 2;
/// Each try may hold up a frame, so they grow rarer until they are this far apart.
const LONGEST_WAIT_SECONDS: i32 = 8;

/// What an open device reports from its own thread.
#[derive(Default)]
pub struct Health {
    pub was_fed: AtomicBool,
    pub has_failed: AtomicBool,
}

pub struct Connection<D> {
    open: Option<(D, Arc<Health>)>,
    /// Since the device was last fed, or since the last try.
    frames: i32,
    /// Until the next try. It is 0 unless the last one failed.
    wait_seconds: i32,
}

impl<D> Default for Connection<D> {
    fn default() -> Self {
        Connection { open: None, frames: 0, wait_seconds: 0 }
    }
}

impl<D> Connection<D> {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Call once for each frame, of which a second has `rate`. Gives why there is no device, when that is news.
    pub fn tend(&mut self, rate: i32, open: impl FnOnce(Arc<Health>) -> Result<D, String>) -> Option<String> {
        self.frames += 1;
        if let Some((_, health)) = &self.open {
            if health.was_fed.swap(false, Ordering::Relaxed) {
                self.frames = 0;
            }
            if self.frames <= PATIENCE_SECONDS * rate && !health.has_failed.load(Ordering::Relaxed) {
                return None;
            }
            // It is closed first, as some devices can be open only once.
            self.open = None;
        }
        if self.frames < self.wait_seconds * rate {
            return None;
        }
        self.frames = 0;
        let health = Arc::new(Health::default());
        match open(health.clone()) {
            Ok(device) => {
                self.open = Some((device, health));
                self.wait_seconds = 0;
                None
            }
            Err(notice) => {
                let is_news = self.wait_seconds == 0;
                self.wait_seconds = (2 * self.wait_seconds).clamp(1, LONGEST_WAIT_SECONDS);
                is_news.then_some(notice)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ops::Range;

    /// Gives the frames on which a device was tried, and those with a notice, at 10 frames a second.
    fn run(frames: i32, unplugged: Range<i32>, says_so: bool) -> (Vec<i32>, Vec<i32>) {
        let mut connection = Connection::default();
        let mut tries = Vec::new();
        let mut notices = Vec::new();
        for frame in 0..frames {
            let open = |_| {
                tries.push(frame);
                if unplugged.contains(&frame) { Err("none".to_owned()) } else { Ok(frame) }
            };
            if connection.tend(10, open).is_some() {
                notices.push(frame);
            }
            if let Some((opened_on, health)) = &connection.open {
                let is_gone = (*opened_on..=frame).contains(&unplugged.start);
                health.was_fed.store(!is_gone, Ordering::Relaxed);
                health.has_failed.store(is_gone && says_so, Ordering::Relaxed);
            }
        }
        (tries, notices)
    }

    #[test]
    fn a_device_that_is_replaced_is_opened_again_without_a_word() {
        assert_eq!(run(200, 50..50, true), (vec![0, 51], vec![]));
        assert_eq!(run(200, 50..50, false), (vec![0, 71], vec![]));
    }

    #[test]
    fn a_missing_device_is_named_once_and_looked_for_until_it_is_back() {
        assert_eq!(run(900, 50..300, true), (vec![0, 51, 61, 81, 121, 201, 281, 361], vec![51]));
        assert_eq!(run(900, 0..20, true), (vec![0, 10, 30], vec![0]));
    }
}
