//! Asking for timer events, and finding them due.

use super::Call;
use crate::Limit;
use crate::world::{TIMER_EVENT_BYTES, TimerEvent};
use fastloop_program::{TextRegister, limits};

impl Call<'_> {
    pub(super) fn fire_timer_event(&mut self, name: TextRegister, frames: i32, times: i32) -> Result<(), Limit> {
        if times == 0 {
            return Ok(());
        }
        if self.world.state.timer_events.0.len() == limits::WAITS {
            return Err(Limit::Waits);
        }
        self.world.make_name_key(name)?;
        let name = self.world.scratch.machine.name_key.clone();
        self.world.reserve(TIMER_EVENT_BYTES + name.len())?;
        let period = frames.max(1);
        self.world.state.timer_events.0.push(TimerEvent { name, frames_left: period, period, times: times.max(-1) });
        Ok(())
    }

    pub(super) fn is_timer_event_due(&mut self, name: TextRegister) -> Result<bool, Limit> {
        self.pay_for_timer_events(name)?;
        let name = &self.world.scratch.machine.name_key;
        Ok(self.world.state.timer_events.0.iter().any(|event| event.frames_left == 0 && event.name == *name))
    }

    pub(super) fn cancel_timer_event(&mut self, name: TextRegister) -> Result<(), Limit> {
        self.pay_for_timer_events(name)?;
        let name = &self.world.scratch.machine.name_key;
        self.world.state.timer_events.0.retain(|event| event.name != *name);
        Ok(())
    }

    /// Also makes the name's key.
    fn pay_for_timer_events(&mut self, name: TextRegister) -> Result<(), Limit> {
        self.world.make_name_key(name)?;
        let each = 1 + self.world.scratch.machine.name_key.len() / 64;
        self.world.meter.charge(self.world.state.timer_events.0.len() * each)
    }
}
