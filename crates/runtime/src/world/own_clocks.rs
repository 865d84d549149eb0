//! The clocks of the conditions `every … on its own clock`.

use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use fastloop_program::{MemoryId, Program};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct OwnClocks(BTreeMap<MemoryId, OwnClock>);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct OwnClock {
    /// Thousandths of a frame since it was last due.
    elapsed: u64,
    /// `None` until it is reached on this frame.
    is_due: Option<bool>,
}

impl OwnClocks {
    /// `period` is in thousandths of a frame. The clock moves on once a frame, however often it is asked.
    pub fn is_due(&mut self, memory: MemoryId, period: u64) -> bool {
        let OwnClock { elapsed, is_due } = self.0.entry(memory).or_default();
        *is_due.get_or_insert_with(|| {
            let reached = *elapsed + 1000;
            *elapsed = reached % period.max(1);
            reached >= period
        })
    }

    pub fn end_frame(&mut self) {
        for clock in self.0.values_mut() {
            clock.is_due = None;
        }
    }
}

impl Part for OwnClocks {
    fn new(_: &Program) -> OwnClocks {
        OwnClocks::default()
    }

    /// There are never more than the program has conditions.
    fn bytes(&self) -> usize {
        0
    }

    fn encode(&self, _: &Lens<'_>, out: &mut Writer<'_>) {
        for (memory, clock) in self.0.iter().filter(|(_, clock)| clock.elapsed > 0) {
            out.number(clock.elapsed);
            out.number(memory.raw().into());
        }
        out.number(0);
    }

    fn decode(&mut self, _: &Lens<'_>, from: &mut Reader<'_>) {
        self.0.clear();
        while let elapsed @ 1.. = from.number() {
            self.0.insert(MemoryId::new(from.number() as usize), OwnClock { elapsed, is_due: None });
        }
    }
}
