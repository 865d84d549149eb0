//! Running a game at its own rate, whatever the monitor's.

use std::time::Duration;

/// After a longer stall the game goes on from where it was, and does not rush to catch up.
const LONGEST_CATCH_UP: f64 = 0.25;

#[derive(Default)]
pub struct Pace {
    last_time: Option<f64>,
    /// The part of a frame that has passed and not been run.
    owed: f64,
}

impl Pace {
    /// How many frames to run at `now`, in seconds.
    pub fn frames_due(&mut self, now: f64, rate: f64) -> u32 {
        let passed = self.last_time.replace(now).map_or(0.0, |last| (now - last).clamp(0.0, LONGEST_CATCH_UP));
        self.owed += passed * rate;
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    pub fn until_next_frame(&self, rate: f64) -> Duration {
        Duration::from_secs_f64((1.0 - self.owed) / rate)
    }

    /// Time that passes from now until the next call of [`Pace::frames_due`] does not count.
    pub fn stop(&mut self) {
        self.last_time = None;
    }
}
