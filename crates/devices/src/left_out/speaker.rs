//! The speaker of a Linux build without the `sound` feature.

use crate::Mixer;
use crate::connection::Health;
use std::sync::{Arc, Mutex};

pub enum Speaker {}

impl Speaker {
    pub fn open(_: Arc<Mutex<Mixer>>, _: Arc<Health>) -> Result<Speaker, String> {
        Err("The game is silent, as this fastloop was built without sound. To hear it, install ALSA's development \
             package (libasound2-dev), then build fastloop again with `--features sound`."
            .into())
    }
}
