//! Counting a frame's work and the world's memory.
//!
//! Both go by the program, the world and the input alone. A unit of work is meant to take 5 ns at most on a
//! quick machine, so that the default limit stops any frame within about two seconds on a slow one.

use crate::{Limit, World};
use fastloop_program::limits::MEMORY_BYTES;

/// So close to the limit, every later request would measure again.
const MEMORY_MARGIN: usize = MEMORY_BYTES / 64;

#[derive(Clone, Copy)]
pub(crate) struct Meter {
    limit: i64,
    pub left: i64,
    /// With less than this left, the machine gives way at the next place where it can.
    pub pause_below: i64,
    /// Never below the memory in use. It is measured afresh when it passes the limit.
    pub memory_bound: usize,
}

impl Meter {
    pub fn new(limit: u64) -> Meter {
        Meter { limit: limit as i64, left: limit as i64, pause_below: 0, memory_bound: 0 }
    }

    pub fn refill(&mut self) {
        self.left = self.limit;
        self.pause_below = 0;
    }

    pub fn pause_after(&mut self, work: u64) {
        self.pause_below = self.left.saturating_sub_unsigned(work).max(0);
    }

    #[inline]
    pub fn charge(&mut self, work: usize) -> Result<(), Limit> {
        self.spend(work);
        if self.left < 0 { Err(Limit::Work) } else { Ok(()) }
    }

    /// For a product, which may be past any number.
    #[inline]
    pub fn charge_each(&mut self, count: u64, work: u64) -> Result<(), Limit> {
        self.left = self.left.saturating_sub_unsigned(count.saturating_mul(work)).max(-(1 << 62));
        self.charge(0)
    }

    /// For a little work where no error can be given. The next charge finds out.
    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.left -= work as i64;
    }

    /// Charges only if that neither passes the limit nor calls for a pause.
    #[inline(always)]
    pub fn try_charge(&mut self, work: u32) -> bool {
        let left = self.left - i64::from(work);
        let can = left >= self.pause_below;
        if can {
            self.left = left;
        }
        can
    }

    #[inline]
    pub fn is_time_to_pause(&self) -> Result<bool, Limit> {
        if self.left >= self.pause_below {
            Ok(false)
        } else if self.left < 0 {
            Err(Limit::Work)
        } else {
            Ok(true)
        }
    }
}

impl World {
    /// How much work the present or last frame has done.
    pub fn work_done(&self) -> u64 {
        self.meter.limit.abs_diff(self.meter.left)
    }

    pub fn work_limit(&self) -> u64 {
        self.meter.limit as u64
    }

    pub fn set_work_limit(&mut self, limit: u64) {
        let done = self.meter.limit.saturating_sub(self.meter.left);
        self.meter.limit = limit.min(1 << 61) as i64;
        self.meter.left = self.meter.limit - done;
    }

    /// Call before the world comes to hold that many more bytes.
    #[inline]
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), Limit> {
        self.meter.memory_bound += bytes;
        if self.meter.memory_bound > MEMORY_BYTES { self.measure_memory(bytes) } else { Ok(()) }
    }

    #[cold]
    fn measure_memory(&mut self, wanted: usize) -> Result<(), Limit> {
        self.meter.memory_bound = self.bytes() + wanted;
        if self.meter.memory_bound > MEMORY_BYTES - MEMORY_MARGIN { Err(Limit::Memory) } else { Ok(()) }
    }
}
