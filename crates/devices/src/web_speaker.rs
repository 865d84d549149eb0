//! The mixers' samples in a browser, where the page comes and asks for them.

use crate::Mixer;
use crate::connection::Health;
use fastloop_assets::sound::Sample;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};

type Feed = (Arc<Mutex<Mixer>>, Arc<Health>);

thread_local! {
    static OPEN: RefCell<Vec<Weak<Feed>>> = const { RefCell::new(Vec::new()) };
}

/// Plays until it is dropped.
pub struct Speaker {
    _feed: Rc<Feed>,
}

impl Speaker {
    pub fn open(mixer: Arc<Mutex<Mixer>>, health: Arc<Health>) -> Result<Speaker, String> {
        let feed = Rc::new((mixer, health));
        OPEN.with_borrow_mut(|open| {
            open.retain(|feed| feed.strong_count() > 0);
            open.push(Rc::downgrade(&feed));
        });
        Ok(Speaker { _feed: feed })
    }
}

/// Those of all speakers together.
pub fn next_samples(count: usize) -> Vec<Sample> {
    let mut sum = vec![[0.0; 2]; count];
    let mut block = sum.clone();
    for feed in OPEN.with_borrow(|open| Vec::from_iter(open.iter().filter_map(Weak::upgrade))) {
        let (mixer, health) = &*feed;
        health.was_fed.store(true, Ordering::Relaxed);
        mixer.lock().unwrap_or_else(PoisonError::into_inner).fill(&mut block);
        for (total, value) in sum.as_flattened_mut().iter_mut().zip(block.as_flattened()) {
            *total += value;
        }
    }
    sum
}
