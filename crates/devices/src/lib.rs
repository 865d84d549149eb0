//! Internal to fastloop: what a game that is played live reaches outside itself. That is sound
//! and gamepads.
//!
//! It never changes a world: gamepads reach a game as inputs, which a replay records.

mod connection;
mod gamepads;
mod mixer;
#[cfg_attr(all(target_os = "linux", not(feature = "gamepads")), path = "left_out/pad_driver.rs")]
mod pad_driver;
#[cfg_attr(all(target_os = "linux", not(feature = "sound")), path = "left_out/speaker.rs")]
#[cfg_attr(target_family = "wasm", path = "web_speaker.rs")]
mod speaker;

pub use fastloop_assets::sound::SAMPLE_RATE;
pub use gamepads::{Button, Gamepads, PadEvent};
pub use mixer::Mixer;
#[cfg(target_family = "wasm")]
pub use speaker::next_samples;

use connection::Connection;
use fastloop_program::Controls;
use fastloop_runtime::World;
use pad_driver::PadDriver;
use speaker::Speaker;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Each device is opened when it is first needed.
#[derive(Default)]
pub struct Devices {
    mixer: Arc<Mutex<Mixer>>,
    speaker: Connection<Speaker>,
    /// It is tried only once, as it finds new gamepads by itself.
    pad_driver: Option<Option<PadDriver>>,
    gamepads: Gamepads,
    notices: Vec<String>,
}

impl Devices {
    /// What the gamepads hold. Call once for each frame.
    pub fn gamepads(&mut self) -> Controls {
        let open = || PadDriver::open().map_err(|notice| self.notices.push(notice)).ok();
        if let Some(driver) = self.pad_driver.get_or_insert_with(open) {
            driver.poll(&mut self.gamepads);
        }
        self.gamepads.take()
    }

    /// Call after each frame that is run live, and not after one that is run again.
    pub fn play(&mut self, world: &World) {
        if world.program().sounds.is_empty() && !self.speaker.is_open() {
            return;
        }
        let notice = self.speaker.tend(world.program().rate, |health| Speaker::open(self.mixer.clone(), health));
        self.notices.extend(notice);
        let is_heard = self.speaker.is_open();
        let mut mixer = self.mixer();
        mixer.follow(world);
        if !is_heard {
            // Effects that were held back would all go off together.
            mixer.pause();
        }
    }

    /// Plays a file once, by itself. Gives why there is no device.
    pub fn try_out(&mut self, file: &Arc<[u8]>) -> Result<(), String> {
        self.mixer().play_alone(file);
        if !self.speaker.is_open() {
            self.speaker = Connection::default();
        }
        self.speaker.tend(1, |health| Speaker::open(self.mixer.clone(), health)).map_or(Ok(()), Err)
    }

    /// Silence until the next [`Devices::play`]. Gamepads' taps up to now are forgotten.
    pub fn pause(&mut self) {
        self.mixer().pause();
        if self.pad_driver.is_some() {
            self.gamepads();
        }
    }

    /// Forgets the effects and the music.
    pub fn stop(&mut self) {
        *self.mixer() = Mixer::default();
    }

    /// That a device is missing. It is said once for each time that it goes.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notices.pop()
    }

    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
