//! A list that keeps what it has dropped for the next to be added, so that a steady frame allocates nothing.

use std::ops::{Deref, DerefMut};

/// More spares than this are let go, as each may be large.
const MOST_SPARES: usize = 8;

#[derive(Default)]
pub(super) struct Pool<T> {
    items: Vec<T>,
    used: usize,
}

impl<T: Default> Pool<T> {
    pub fn clear(&mut self) {
        if self.used > 0 {
            self.items.truncate(self.used.max(MOST_SPARES));
        }
        self.used = 0;
    }

    /// It holds whatever it did when it was dropped.
    pub fn add(&mut self) -> &mut T {
        if self.used == self.items.len() {
            self.items.push(T::default());
        }
        self.used += 1;
        &mut self.items[self.used - 1]
    }

    /// The one that would be added next, to be filled and put back.
    pub fn take_spare(&mut self) -> T {
        self.items.get_mut(self.used).map(std::mem::take).unwrap_or_default()
    }
}

impl<T: Clone> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Pool { items: self.to_vec(), used: self.used }
    }
}

impl<T> Deref for Pool<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.used]
    }
}

impl<T> DerefMut for Pool<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.used]
    }
}
