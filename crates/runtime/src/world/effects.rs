//! The effects that are playing. They go by frames and by the length of their files, and never by what is heard.

use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use crate::World;
use fastloop_program::limits::CHANNELS;
use fastloop_program::{Program, SoundId};

const FULL_VOLUME: u8 = 100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effects {
    /// At most one for each channel, and one for each sound that is on none.
    pub playing: Vec<Effect>,
    pub volumes: [u8; CHANNELS as usize],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub sound: SoundId,
    /// From 1.
    pub channel: Option<u8>,
    /// With this one. `None` while it loops.
    pub frames_left: Option<u64>,
}

impl Effects {
    pub fn begin_frame(&mut self) {
        self.playing.retain_mut(|effect| {
            effect.frames_left = effect.frames_left.map(|frames| frames - 1);
            effect.frames_left != Some(0)
        });
    }

    pub fn start(&mut self, new: Effect) {
        self.playing.retain(|old| old.channel != new.channel || old.channel.is_none() && old.sound != new.sound);
        self.playing.push(new);
    }

    /// For an edited program, in which sounds are known by their paths.
    pub fn carried_over(&self, old: &Program, new: &Program) -> Effects {
        let carried = |effect: &Effect| {
            let sound = new.sounds.position(|each| each.path == old.sounds[effect.sound].path)?;
            Some(Effect { sound, ..*effect })
        };
        Effects { playing: self.playing.iter().filter_map(carried).collect(), volumes: self.volumes }
    }
}

impl World {
    /// The oldest first.
    pub fn effects(&self) -> &[Effect] {
        &self.state.effects.playing
    }

    /// From 0 to 100, for a channel from 1.
    pub fn channel_volume(&self, channel: u8) -> u8 {
        self.state.effects.volumes[usize::from(channel - 1)]
    }
}

impl Part for Effects {
    fn new(_: &Program) -> Effects {
        Effects { playing: Vec::new(), volumes: [FULL_VOLUME; _] }
    }

    /// There are never more than the program has sounds and channels.
    fn bytes(&self) -> usize {
        0
    }

    fn encode(&self, lens: &Lens<'_>, out: &mut Writer<'_>) {
        if !lens.senses.sounds {
            return;
        }
        for volume in self.volumes {
            out.number((FULL_VOLUME - volume).into());
        }
        out.number(self.playing.len() as u64);
        for &Effect { sound, channel, frames_left } in &self.playing {
            out.number(sound.raw().into());
            out.number(channel.unwrap_or(0).into());
            out.number(frames_left.unwrap_or(0));
        }
    }

    fn decode(&mut self, lens: &Lens<'_>, from: &mut Reader<'_>) {
        self.playing.clear();
        if !lens.senses.sounds {
            return;
        }
        for volume in &mut self.volumes {
            *volume = FULL_VOLUME - from.number() as u8;
        }
        for _ in 0..from.number() {
            self.playing.push(Effect {
                sound: SoundId::new(from.number() as usize),
                channel: Some(from.number() as u8).filter(|&channel| channel != 0),
                frames_left: Some(from.number()).filter(|&frames| frames != 0),
            });
        }
    }
}
