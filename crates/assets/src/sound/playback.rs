//! One sound as it plays, at the rate at which all sounds are mixed.

use super::{Decoder, Sample};
use std::sync::Arc;

pub const SAMPLE_RATE: u32 = 44_100;

pub struct Playback {
    file: Arc<[u8]>,
    decoder: Decoder,
    is_looping: bool,
    /// The file's samples on either side of the present moment. `None` is past its end.
    before: Option<Sample>,
    after: Option<Sample>,
    /// How far it is from the one to the other, out of [`SAMPLE_RATE`].
    progress: u32,
}

impl Playback {
    /// `None` for a file that [`check`](super::check) refuses.
    pub fn start(file: &Arc<[u8]>, is_looping: bool) -> Option<Playback> {
        let decoder = Decoder::open(file).ok()?;
        let mut playback = Playback { file: file.clone(), decoder, is_looping, before: None, after: None, progress: 0 };
        playback.before = playback.next_of_file();
        playback.after = playback.next_of_file();
        Some(playback)
    }

    pub fn is_looping(&self) -> bool {
        self.is_looping
    }

    /// Whether it plays that content. If so, it goes on with that copy, so that asking again is quick.
    pub fn adopt(&mut self, file: &Arc<[u8]>) -> bool {
        let is_same = Arc::ptr_eq(&self.file, file) || self.file == *file;
        if is_same {
            self.file = file.clone();
        }
        is_same
    }

    fn next_of_file(&mut self) -> Option<Sample> {
        let next = self.decoder.next();
        if next.is_some() || !self.is_looping {
            return next;
        }
        self.decoder = Decoder::open(&self.file).ok()?;
        self.decoder.next()
    }
}

impl Iterator for Playback {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        let from = self.before?;
        let to = self.after.unwrap_or_default();
        let share = self.progress as f32 / SAMPLE_RATE as f32;
        self.progress += self.decoder.rate();
        while self.progress >= SAMPLE_RATE {
            self.progress -= SAMPLE_RATE;
            self.before = self.after;
            self.after = self.next_of_file();
        }
        Some([0, 1].map(|side| from[side] + (to[side] - from[side]) * share))
    }
}
