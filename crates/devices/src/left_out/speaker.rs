//! The speaker of a Linux build without the `sound` feature.

use crate::Mixer;
use crate::connection::Health;
use std::sync::{Arc, Mutex};

pub enum Speaker {}

impl Speaker {
    pub fn open(_: Arc<Mutex<Mixer>>, _: Arc<Health>) -> Result<Speaker, String> {
        Err("The game is silent here, as this copy of fastloop was built without sound. Nothing is wrong with the game. \
             The manual's page on sharing says how to get sound, under “Sound and gamepads on Linux”."
            .into())
    }
}
