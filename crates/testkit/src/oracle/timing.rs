//! Timer events, conditions with clocks of their own, and the frames on which the game stands still.

use super::Oracle;
use fastloop_program::name_key;
use fastloop_runtime::Standstill;

pub struct Fired {
    name: String,
    frame: i32,
    period: i32,
    times: i32,
}

impl Oracle<'_> {
    pub(super) fn fire_timer_event(&mut self, name: &str, frames: i32, times: i32) {
        self.level.fired.push(Fired { name: name_key(name), frame: self.level.frame, period: frames.max(1), times });
    }

    pub(super) fn cancel_timer_event(&mut self, name: &str) {
        self.level.fired.retain(|fired| fired.name != name_key(name));
    }

    pub(super) fn is_timer_event_due(&self, name: &str) -> bool {
        self.level.fired.iter().filter(|fired| fired.name == name_key(name)).any(|fired| {
            let since = self.level.frame - fired.frame;
            since > 0 && since % fired.period == 0 && (fired.times < 0 || since / fired.period <= fired.times)
        })
    }

    /// For a period that stays the same.
    pub(super) fn every_on_own_clock(&mut self, period: i32) -> bool {
        let reached = self.level.own_clocks.entry(self.present_clause()).or_default();
        reached.insert(self.level.frame);
        let frames = reached.len() as i32;
        let periods = |frames| self.milliseconds(frames) / i64::from(period);
        period <= 0 || periods(frames) > periods(frames - 1)
    }

    pub(super) fn stand_still(&mut self, standstill: Standstill) {
        match standstill {
            Standstill::Paused { until } => {
                if self.held.contains(&until) && !self.held_before.contains(&until) || self.unheeded.contains(&until) {
                    self.level.standstill = None;
                }
            }
            Standstill::FadingOut { to, is_new_game, frames_left } => self.fade_out(to, is_new_game, frames_left - 1),
        }
    }

    pub(super) fn fade_out(&mut self, to: fastloop_program::LevelId, is_new_game: bool, frames_left: u32) {
        if frames_left > 0 {
            self.level.standstill = Some(Standstill::FadingOut { to, is_new_game, frames_left });
            return;
        }
        if is_new_game {
            self.forget_all_but_saves();
        }
        self.level = super::LevelState::new(self.program, to);
        self.place_instances();
        self.log.began_level = true;
    }
}
