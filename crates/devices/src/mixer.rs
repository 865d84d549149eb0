//! What a game's frames ask to be heard, as samples. It needs no device and no clock.

use fastloop_assets::sound::{Playback, Sample};
use fastloop_program::SoundId;
use fastloop_runtime::{Output, World};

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
        let file = |sound: SoundId| &world.program().sounds[sound].bytes;
        // Twice at the very same moment would only be louder.
        let mut effects: Vec<(SoundId, u8)> = Vec::new();
        let mut music = None;
        for output in world.outputs() {
            match *output {
                Output::Sound { sound, volume } => match effects.iter().position(|effect| effect.0 == sound) {
                    Some(at) => effects[at].1 = effects[at].1.max(volume),
                    None => effects.push((sound, volume)),
                },
                Output::StopEffects => {
                    self.effects.clear();
                    effects.clear();
                }
                Output::Music { sound, looping } => {
                    self.music = None;
                    music = Some((sound, looping));
                }
                Output::StopMusic => {
                    self.music = None;
                    music = None;
                }
                Output::MusicVolume(_) | Output::Log(_) => {}
            }
        }
        for (sound, volume) in effects {
            self.effects.extend(Playback::start(file(sound), false).map(|playback| Voice { playback, volume }));
        }
        self.effects.drain(..self.effects.len().saturating_sub(MOST_EFFECTS));

        // After a rewind or an edit, what loops here may not be what loops in the game.
        let wanted = world.music();
        let looping = self.music.as_mut().filter(|voice| voice.playback.is_looping());
        match (wanted.looping, looping) {
            (Some(sound), Some(voice)) => {
                if !voice.playback.adopt(file(sound)) {
                    music = Some((sound, true));
                }
            }
            (Some(sound), None) => music = Some((sound, true)),
            (None, Some(_)) => self.music = None,
            (None, None) => {}
        }
        if let Some((sound, looping)) = music {
            self.music =
                Playback::start(file(sound), looping).map(|playback| Voice { playback, volume: wanted.volume });
        }
        if let Some(voice) = &mut self.music {
            voice.volume = wanted.volume;
        }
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
        if self.is_paused {
            return;
        }
        self.effects.retain_mut(|voice| voice.add_to(block));
        self.music.take_if(|voice| !voice.add_to(block));
        for value in block.as_flattened_mut() {
            *value = value.clamp(-1.0, 1.0);
        }
    }
}

struct Voice {
    playback: Playback,
    /// From 0 to 100.
    volume: u8,
}

impl Voice {
    /// Gives whether there is more to come.
    fn add_to(&mut self, block: &mut [Sample]) -> bool {
        let gain = f32::from(self.volume) / 100.0;
        for mixed in block {
            let Some([left, right]) = self.playback.next() else { return false };
            mixed[0] += left * gain;
            mixed[1] += right * gain;
        }
        true
    }
}
