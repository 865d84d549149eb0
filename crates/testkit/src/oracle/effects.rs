//! Effects and channels, as a record of all that was ever started.

use super::Oracle;
use fastloop_program::SoundId;
use fastloop_runtime::Output;

pub struct Started {
    pub sound: SoundId,
    pub channel: Option<i32>,
    frame: u64,
    /// `None` loops.
    times: Option<u32>,
}

fn is_channel(number: i32) -> bool {
    (1..=32).contains(&number)
}

impl Oracle<'_> {
    /// Those that have not had their time. Each has at least the frame that started it.
    pub(super) fn playing(&self) -> impl Iterator<Item = &Started> {
        self.started.iter().filter(|started| {
            let frames = self.frames_run - started.frame;
            let length = |times| u64::from(self.program.sounds[started.sound].milliseconds) * u64::from(times);
            frames == 0 || started.times.is_none_or(|times| frames * 1000 < length(times) * self.program.rate as u64)
        })
    }

    pub(super) fn play_sound(&mut self, sound: SoundId, volume: i32) {
        self.started.push(Started { sound, channel: None, frame: self.frames_run, times: Some(1) });
        self.outputs.push(Output::Sound { sound, volume: volume.clamp(0, 100) as u8 });
    }

    pub(super) fn play_on_channel(&mut self, sound: SoundId, channel: i32, times: Option<i32>) {
        let loops_already = self.playing().any(|it| (it.sound, it.channel, it.times) == (sound, Some(channel), None));
        if !is_channel(channel) || times.map_or(loops_already, |times| times < 1) {
            return;
        }
        let times = times.map(|times| times as u32);
        self.started.retain(|started| started.channel != Some(channel));
        self.started.push(Started { sound, channel: Some(channel), frame: self.frames_run, times });
        self.outputs.push(Output::OnChannel { channel: channel as u8, sound, times });
    }

    pub(super) fn stop_channel(&mut self, channel: i32) {
        if is_channel(channel) {
            self.started.retain(|started| started.channel != Some(channel));
            self.outputs.push(Output::StopChannel(channel as u8));
        }
    }

    pub(super) fn stop_sound(&mut self, sound: SoundId) {
        self.started.retain(|started| started.sound != sound);
        self.outputs.push(Output::StopSound(sound));
    }

    pub(super) fn channel_volume(&self, channel: i32) -> i32 {
        if is_channel(channel) { self.channel_volumes.get(&channel).copied().unwrap_or(100) } else { 0 }
    }

    pub(super) fn set_channel_volume(&mut self, channel: i32, volume: i32) {
        if is_channel(channel) {
            self.channel_volumes.insert(channel, volume.clamp(0, 100));
            self.outputs.push(Output::ChannelVolume { channel: channel as u8, volume: volume.clamp(0, 100) as u8 });
        }
    }
}
