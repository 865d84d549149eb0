//! WAV, Ogg, MP3 and FLAC files as samples.
//!
//! The desktop and the web player both play through this module, so they cannot differ. It is built into the web
//! player by itself, and so uses nothing else of this crate.

mod check;
mod decoder;
mod playback;
mod source;

pub use check::{Ending, Playable, Unplayable, check};
pub use decoder::Decoder;
pub use playback::{Playback, SAMPLE_RATE};

/// Left and right, from -1 to 1.
pub type Sample = [f32; 2];
