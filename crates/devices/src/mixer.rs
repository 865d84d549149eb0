//! What a game's frames ask to be heard, as samples. It needs no device and no clock.

use crate::decode::{Decoded, Sample, decode};
use fastloop_runtime::{Output, World};
use std::sync::Arc;

pub const SAMPLE_RATE: u32 = 44_100;
/// One more than this cuts off the oldest.
const MOST_EFFECTS: usize = 32;

#[derive(Default)]
pub struct Mixer {
    effects: Vec<Voice>,
    music: Option<Voice>,
    is_paused: bool,
}

impl Mixer {
    /// Call after each frame.
    pub fn follow(&mut self, world: &World) {
        let file = |sound: u32| &world.program().sounds[sound as usize].bytes;
        // Twice at the very same moment would only be louder.
        let mut effects: Vec<(u32, u8)> = Vec::new();
        let mut music = None;
        for output in world.outputs() {
            match *output {
                Output::Sound { sound, volume } => match effects.iter().position(|effect| effect.0 == sound) {
                    Some(at) => effects[at].1 = effects[at].1.max(volume),
                    None => effects.push((sound, volume)),
                },
                Output::StopEffects => (self.effects, effects) = (Vec::new(), Vec::new()),
                Output::Music { sound, looping } => (self.music, music) = (None, Some((sound, looping))),
                Output::StopMusic => (self.music, music) = (None, None),
                Output::MusicVolume(_) | Output::Log(_) => {}
            }
        }
        self.effects.extend(effects.into_iter().filter_map(|(sound, volume)| Voice::new(file(sound), volume, false)));
        self.effects.drain(..self.effects.len().saturating_sub(MOST_EFFECTS));

        // After a rewind or an edit, what loops here may not be what loops in the game.
        let wanted = world.music();
        match (wanted.looping, &mut self.music) {
            (Some(sound), Some(voice)) if voice.loops_file(file(sound)) => voice.file = file(sound).clone(),
            (Some(sound), _) => music = Some((sound, true)),
            (None, playing) => _ = playing.take_if(|voice| voice.is_looping),
        }
        if let Some((sound, looping)) = music {
            self.music = Voice::new(file(sound), wanted.volume, looping);
        }
        self.music.iter_mut().for_each(|voice| voice.volume = wanted.volume);
        self.is_paused = false;
    }

    /// Ends the effects, and holds the music until the next frame.
    pub fn pause(&mut self) {
        self.effects.clear();
        self.is_paused = true;
    }

    /// Gives the next samples, as left and right.
    pub fn fill(&mut self, block: &mut [Sample]) {
        block.fill([0.0; 2]);
        if !self.is_paused {
            self.effects.retain_mut(|voice| voice.add_to(block));
            self.music.take_if(|voice| !voice.add_to(block));
            block.as_flattened_mut().iter_mut().for_each(|value| *value = value.clamp(-1.0, 1.0));
        }
    }
}

/// One sound as it plays, brought to the mixer's rate.
struct Voice {
    file: Arc<[u8]>,
    decoded: Decoded,
    volume: u8,
    is_looping: bool,
    /// The file's samples on either side of the present moment. `None` is past its end.
    between: [Option<Sample>; 2],
    /// How far it is from the one to the other, out of [`SAMPLE_RATE`].
    progress: u64,
}

impl Voice {
    fn new(file: &Arc<[u8]>, volume: u8, is_looping: bool) -> Option<Voice> {
        let decoded = decode(file.clone())?;
        let mut voice = Voice { file: file.clone(), decoded, volume, is_looping, between: [None; 2], progress: 0 };
        voice.between = [voice.next_of_file(), voice.next_of_file()];
        Some(voice)
    }

    fn loops_file(&self, file: &Arc<[u8]>) -> bool {
        self.is_looping && (Arc::ptr_eq(&self.file, file) || self.file == *file)
    }

    fn next_of_file(&mut self) -> Option<Sample> {
        self.decoded.samples.next().or_else(|| {
            self.decoded = self.is_looping.then(|| decode(self.file.clone()))??;
            self.decoded.samples.next()
        })
    }

    /// Gives whether there is more to come.
    fn add_to(&mut self, block: &mut [Sample]) -> bool {
        let gain = f32::from(self.volume) / 100.0;
        for mixed in block {
            let [Some(from), to] = self.between else { return false };
            let (to, share) = (to.unwrap_or_default(), self.progress as f32 / SAMPLE_RATE as f32);
            (0..2).for_each(|side| mixed[side] += (from[side] + (to[side] - from[side]) * share) * gain);
            self.progress += u64::from(self.decoded.rate);
            while self.progress >= SAMPLE_RATE.into() {
                self.progress -= u64::from(SAMPLE_RATE);
                self.between = [self.between[1], self.next_of_file()];
            }
        }
        true
    }
}
