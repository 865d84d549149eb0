//! Running a game at its own rate, whatever the monitor's.

use fastloop_runtime::World;
use std::time::Duration;

/// After a longer stall the game goes on from where it was, and does not rush to catch up.
const LONGEST_CATCH_UP: f64 = 0.25;

#[derive(Default)]
pub struct Pace {
    last_time: Option<f64>,
    /// The part of a frame that has passed and not been run. It is below 0 after a frame has been run early.
    owed: f64,
    due: u32,
}

impl Pace {
    /// Counts the frames that are due at `now`, in seconds. Those of the last count that were not run are dropped.
    pub fn count(&mut self, now: f64, rate: f64) {
        let passed = self.last_time.replace(now).map_or(0.0, |last| (now - last).clamp(0.0, LONGEST_CATCH_UP));
        self.owed += passed * rate;
        let due = self.owed.floor().max(0.0);
        self.owed -= due;
        self.due = due as u32;
    }

    /// Whether to run another frame before `world` is drawn. A new level's first comes early, as until then nothing in it
    /// has been set up, and it would show for a moment with its texts blank and its view astray.
    pub fn takes_frame(&mut self, world: &World) -> bool {
        if self.due > 0 {
            self.due -= 1;
            return true;
        }
        let is_early = world.frame() == 0 && world.frames_run() > 0 && !world.has_ended() && self.owed >= 0.0;
        if is_early {
            self.owed -= 1.0;
        }
        is_early
    }

    pub fn until_next_frame(&self, rate: f64) -> Duration {
        Duration::from_secs_f64((1.0 - self.owed) / rate)
    }

    /// Time that passes from now until the next call of [`Pace::count`] does not count.
    pub fn stop(&mut self) {
        self.last_time = None;
    }
}
