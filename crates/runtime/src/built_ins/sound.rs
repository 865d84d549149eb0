//! Asking for effects and music, and what the world remembers of them.

use super::Call;
use crate::{Effect, Limit, Output};
use fastloop_program::{SoundId, limits};

fn volume(asked: i32) -> u8 {
    asked.clamp(0, 100) as u8
}

/// `None` if there is no such channel.
fn channel(asked: i32) -> Option<u8> {
    u8::try_from(asked).ok().filter(|channel| (1..=limits::CHANNELS).contains(channel))
}

impl Call<'_> {
    /// With no `times`, it loops.
    fn start_effect(&mut self, sound: SoundId, channel: Option<u8>, times: Option<u32>) -> Result<(), Limit> {
        let program = self.game.program();
        let once = u64::from(program.sounds[sound].milliseconds) * program.rate as u64;
        let frames_left = times.map(|times| once.saturating_mul(times.into()).div_ceil(1000).max(1));
        self.pay_for_effects()?;
        self.world.state.effects.start(Effect { sound, channel, frames_left });
        Ok(())
    }

    fn pay_for_effects(&mut self) -> Result<(), Limit> {
        self.world.meter.charge(self.world.effects().len() / 4)
    }

    fn stop_effects(&mut self, is_stopped: impl Fn(&Effect) -> bool, output: Output) -> Result<(), Limit> {
        self.pay_for_effects()?;
        self.world.state.effects.playing.retain(|effect| !is_stopped(effect));
        self.world.ask(output)
    }

    pub(super) fn is_any_effect(&mut self, is_it: impl Fn(&Effect) -> bool) -> Result<bool, Limit> {
        self.pay_for_effects()?;
        Ok(self.world.effects().iter().any(is_it))
    }

    pub(super) fn play_sound(&mut self, sound: SoundId, asked: i32) -> Result<(), Limit> {
        self.start_effect(sound, None, Some(1))?;
        self.world.ask(Output::Sound { sound, volume: volume(asked) })
    }

    pub(super) fn play_on_channel(&mut self, sound: SoundId, asked: i32, times: i32) -> Result<(), Limit> {
        let (Some(channel), Ok(times @ 1..)) = (channel(asked), u32::try_from(times)) else { return Ok(()) };
        self.start_effect(sound, Some(channel), Some(times))?;
        self.world.ask(Output::OnChannel { channel, sound, times: Some(times) })
    }

    pub(super) fn loop_on_channel(&mut self, sound: SoundId, asked: i32) -> Result<(), Limit> {
        let Some(channel) = channel(asked) else { return Ok(()) };
        if self.is_any_effect(|&effect| effect == Effect { sound, channel: Some(channel), frames_left: None })? {
            return Ok(());
        }
        self.start_effect(sound, Some(channel), None)?;
        self.world.ask(Output::OnChannel { channel, sound, times: None })
    }

    pub(super) fn stop_channel(&mut self, asked: i32) -> Result<(), Limit> {
        let Some(channel) = channel(asked) else { return Ok(()) };
        self.stop_effects(|effect| effect.channel == Some(channel), Output::StopChannel(channel))
    }

    pub(super) fn stop_sound(&mut self, sound: SoundId) -> Result<(), Limit> {
        self.stop_effects(|effect| effect.sound == sound, Output::StopSound(sound))
    }

    pub(super) fn stop_all_sounds(&mut self) -> Result<(), Limit> {
        self.stop_effects(|_| true, Output::StopEffects)?;
        self.stop_music()
    }

    pub(super) fn channel_volume(&self, asked: i32) -> i32 {
        channel(asked).map_or(0, |channel| self.world.channel_volume(channel).into())
    }

    pub(super) fn set_channel_volume(&mut self, asked: i32, loudness: i32) -> Result<(), Limit> {
        let Some(channel) = channel(asked) else { return Ok(()) };
        self.world.state.effects.volumes[usize::from(channel - 1)] = volume(loudness);
        self.world.ask(Output::ChannelVolume { channel, volume: volume(loudness) })
    }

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
