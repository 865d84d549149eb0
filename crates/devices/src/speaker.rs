//! The mixer's samples on their way to the sound device.

use crate::connection::Health;
use crate::{Mixer, SAMPLE_RATE};
use rodio::{CpalError, CpalErrorKind, DeviceSinkBuilder};
use std::num::NonZero;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};

/// About 6 ms: the lock is taken once for so many samples.
const BLOCK: usize = 256;

/// Plays until it is dropped.
pub struct Speaker {
    _device: rodio::MixerDeviceSink,
}

impl Speaker {
    pub fn open(mixer: Arc<Mutex<Mixer>>, health: Arc<Health>) -> Result<Speaker, String> {
        let listener = health.clone();
        let on_error = move |error: CpalError| {
            if matches!(error.kind(), CpalErrorKind::DeviceNotAvailable | CpalErrorKind::StreamInvalidated) {
                listener.has_failed.store(true, Ordering::Relaxed);
            }
        };
        // Only the second of these tries other devices than the default, and only the first can report errors.
        let mut device = DeviceSinkBuilder::from_default_device()
            .and_then(|builder| builder.with_error_callback(on_error).open_stream())
            .or_else(|_| DeviceSinkBuilder::open_default_sink())
            .map_err(|error| {
                format!("There is no sound device, so the game is silent until there is one ({error}).")
            })?;
        device.log_on_drop(false);
        device.mixer().add(Feed { mixer, health, block: [[0.0; 2]; BLOCK], at: 0 });
        Ok(Speaker { _device: device })
    }
}

struct Feed {
    mixer: Arc<Mutex<Mixer>>,
    health: Arc<Health>,
    block: [[f32; 2]; BLOCK],
    at: usize,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.at == 0 {
            self.health.was_fed.store(true, Ordering::Relaxed);
            self.mixer.lock().unwrap_or_else(PoisonError::into_inner).fill(&mut self.block);
        }
        let value = self.block.as_flattened()[self.at];
        self.at = (self.at + 1) % (2 * BLOCK);
        Some(value)
    }
}

impl rodio::Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> rodio::ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> rodio::SampleRate {
        const { NonZero::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<std::time::Duration> {
        None
    }
}
