//! Asking for music. The world only remembers which piece loops, and how loud it is.

use super::Call;
use crate::{Limit, Output};
use fastloop_program::SoundId;

pub(super) fn volume(asked: i32) -> u8 {
    asked.clamp(0, 100) as u8
}

impl Call<'_> {
    pub(super) fn play_music(&mut self, sound: SoundId, looping: bool) -> Result<(), Limit> {
        let music = &mut self.world.state.scene.music;
        if looping && music.looping == Some(sound) {
            return Ok(());
        }
        music.looping = if looping { Some(sound) } else { None };
        self.world.ask(Output::Music { sound, looping })
    }

    pub(super) fn stop_music(&mut self) -> Result<(), Limit> {
        self.world.state.scene.music.looping = None;
        self.world.ask(Output::StopMusic)
    }

    pub(super) fn set_music_volume(&mut self, asked: i32) -> Result<(), Limit> {
        self.world.state.scene.music.volume = volume(asked);
        self.world.ask(Output::MusicVolume(volume(asked)))
    }
}
