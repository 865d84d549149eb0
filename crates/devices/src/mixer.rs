//! What a game's frames ask to be heard, as samples. It needs no device and no clock.

use fastloop_assets::sound::{Playback, Sample};
use fastloop_program::SoundId;
use fastloop_program::limits::CHANNELS;
use fastloop_runtime::{Output, World};
use std::sync::Arc;

/// One more than this cuts off the oldest.
const MOST_EFFECTS: usize = 32;

#[derive(Default)]
pub struct Mixer {
    effects: Vec<Voice>,
    channels: [Track; CHANNELS as usize],
    music: Track,
    is_paused: bool,
}

/// The music, or a channel: it plays one thing at a time.
#[derive(Default)]
struct Track {
    voice: Option<Voice>,
    /// What this frame has asked for last, and how many times. With no number, it loops.
    asked: Option<(SoundId, Option<u32>)>,
}

impl Mixer {
    /// Call after each frame.
    pub fn follow(&mut self, world: &World) {
        // Twice at the very same moment would only be louder.
        let mut effects: Vec<(SoundId, u8)> = Vec::new();
        for output in world.outputs() {
            match *output {
                Output::Sound { sound, volume } => match effects.iter().position(|effect| effect.0 == sound) {
                    Some(at) => effects[at].1 = effects[at].1.max(volume),
                    None => effects.push((sound, volume)),
                },
                Output::StopEffects => {
                    self.effects.clear();
                    self.channels = Default::default();
                    effects.clear();
                }
                Output::StopSound(sound) => {
                    self.effects.retain(|voice| voice.sound != sound);
                    self.channels.iter_mut().for_each(|track| track.stop(sound));
                    effects.retain(|effect| effect.0 != sound);
                }
                Output::OnChannel { channel, sound, times } => *self.channel(channel) = Track::asked(sound, times),
                Output::StopChannel(channel) => *self.channel(channel) = Track::default(),
                Output::Music { sound, looping } => self.music = Track::asked(sound, (!looping).then_some(1)),
                Output::StopMusic => self.music = Track::default(),
                Output::MusicVolume(_) | Output::ChannelVolume { .. } | Output::Log(_) => {}
            }
        }
        for (sound, volume) in effects {
            self.effects.extend(Voice::start(world, sound, Some(1), volume));
        }
        self.effects.drain(..self.effects.len().saturating_sub(MOST_EFFECTS));

        self.music.follow(world, world.music().looping, world.music().volume);
        for (track, channel) in self.channels.iter_mut().zip(1..) {
            let mut effects = world.effects().iter();
            let looping = effects.find(|effect| effect.channel == Some(channel) && effect.frames_left.is_none());
            track.follow(world, looping.map(|effect| effect.sound), world.channel_volume(channel));
        }
        self.is_paused = false;
    }

    fn channel(&mut self, channel: u8) -> &mut Track {
        &mut self.channels[usize::from(channel - 1)]
    }

    /// Ends the effects, and holds the music and the channels' loops until the next frame.
    pub fn pause(&mut self) {
        self.effects.clear();
        for track in &mut self.channels {
            track.voice.take_if(|voice| !voice.playback.is_looping());
        }
        self.is_paused = true;
    }

    pub fn play_alone(&mut self, file: &Arc<[u8]>) {
        *self = Mixer::default();
        let voice =
            |playback| Voice { sound: SoundId::default(), file: file.clone(), playback, repeats: 0, volume: 100 };
        self.effects.extend(Playback::start(file, false).map(voice));
    }

    /// Gives the next samples, as left and right.
    pub fn fill(&mut self, block: &mut [Sample]) {
        block.fill([0.0; 2]);
        if self.is_paused {
            return;
        }
        self.effects.retain_mut(|voice| voice.add_to(block));
        for track in self.channels.iter_mut().chain([&mut self.music]) {
            track.voice.take_if(|voice| !voice.add_to(block));
        }
        for value in block.as_flattened_mut() {
            *value = value.clamp(-1.0, 1.0);
        }
    }
}

impl Track {
    fn asked(sound: SoundId, times: Option<u32>) -> Track {
        Track { voice: None, asked: Some((sound, times)) }
    }

    fn stop(&mut self, sound: SoundId) {
        self.voice.take_if(|voice| voice.sound == sound);
        self.asked.take_if(|asked| asked.0 == sound);
    }

    /// After a rewind or an edit, what loops here may not be what is `wanted` in the game.
    fn follow(&mut self, world: &World, wanted: Option<SoundId>, volume: u8) {
        let looping = self.voice.as_mut().filter(|voice| voice.playback.is_looping());
        match (wanted, looping) {
            (Some(sound), Some(voice)) => {
                voice.sound = sound;
                if !voice.playback.adopt(&world.program().sounds[sound].bytes) {
                    self.asked = Some((sound, None));
                }
            }
            (Some(sound), None) => self.asked = Some((sound, None)),
            (None, Some(_)) => self.voice = None,
            (None, None) => {}
        }
        if let Some((sound, times)) = self.asked.take() {
            self.voice = Voice::start(world, sound, times, volume);
        }
        if let Some(voice) = &mut self.voice {
            voice.volume = volume;
        }
    }
}

struct Voice {
    sound: SoundId,
    file: Arc<[u8]>,
    playback: Playback,
    /// How many more times it starts over.
    repeats: u32,
    /// From 0 to 100.
    volume: u8,
}

impl Voice {
    /// With no `times`, it loops.
    fn start(world: &World, sound: SoundId, times: Option<u32>, volume: u8) -> Option<Voice> {
        let file = world.program().sounds[sound].bytes.clone();
        let playback = Playback::start(&file, times.is_none())?;
        Some(Voice { sound, file, playback, repeats: times.map_or(0, |times| times - 1), volume })
    }

    fn start_over(&mut self) -> Option<Sample> {
        self.repeats = self.repeats.checked_sub(1)?;
        self.playback = Playback::start(&self.file, false)?;
        self.playback.next()
    }

    /// Gives whether there is more to come.
    fn add_to(&mut self, block: &mut [Sample]) -> bool {
        let gain = f32::from(self.volume) / 100.0;
        for mixed in block {
            let Some([left, right]) = self.playback.next().or_else(|| self.start_over()) else { return false };
            mixed[0] += left * gain;
            mixed[1] += right * gain;
        }
        true
    }
}
