//! The timer events that this level has asked for.

use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use fastloop_program::Program;

pub(crate) const TIMER_EVENT_BYTES: usize = 96;

/// The oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TimerEvents(pub Vec<TimerEvent>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TimerEvent {
    /// As a key.
    pub name: String,
    /// How many frames must still end before it is due.
    pub frames_left: i32,
    pub period: i32,
    /// How often it is still to be due. Below 0, for ever.
    pub times: i32,
}

impl TimerEvents {
    pub fn end_frame(&mut self) {
        self.0.retain_mut(|event| {
            if event.frames_left == 0 {
                event.frames_left = event.period;
                event.times -= i32::from(event.times > 0);
            }
            event.frames_left -= 1;
            event.times != 0
        });
    }
}

impl Part for TimerEvents {
    fn new(_: &Program) -> TimerEvents {
        TimerEvents::default()
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|event| TIMER_EVENT_BYTES + event.name.len()).sum()
    }

    fn encode(&self, _: &Lens<'_>, out: &mut Writer<'_>) {
        out.number(self.0.len() as u64);
        for TimerEvent { name, frames_left, period, times } in &self.0 {
            out.text(name);
            for number in [frames_left, period, times] {
                out.whole(*number);
            }
        }
    }

    fn decode(&mut self, _: &Lens<'_>, from: &mut Reader<'_>) {
        self.0.clear();
        for _ in 0..from.number() {
            let name = from.text().to_owned();
            self.0.push(TimerEvent { name, frames_left: from.whole(), period: from.whole(), times: from.whole() });
        }
    }
}
