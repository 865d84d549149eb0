//! What a frame asks of the world outside the game.

use crate::{Limit, World};
use fastloop_program::SoundId;
use std::sync::Arc;

/// What one output can cost at worst, with the room that a growing list keeps spare.
const OUTPUT_BYTES: usize = 96;
/// Whoever plays the game has to print it or to mix it, which takes far longer than asking.
const OUTPUT_WORK: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// Copies of the world share it, as one frame may log a gigabyte.
    Log(Arc<str>),
    /// An effect. A volume is from 0 to 100.
    Sound {
        sound: SoundId,
        volume: u8,
    },
    /// From its start, in place of any other music. It is not asked for while it is looping already.
    Music {
        sound: SoundId,
        looping: bool,
    },
    MusicVolume(u8),
    StopMusic,
    /// Those on channels too.
    StopEffects,
    /// In place of what is on that channel. With no `times`, it loops.
    OnChannel {
        channel: u8,
        sound: SoundId,
        times: Option<u32>,
    },
    ChannelVolume {
        channel: u8,
        volume: u8,
    },
    StopChannel(u8),
    StopSound(SoundId),
}

impl World {
    /// What the present or last frame has asked for.
    pub fn outputs(&self) -> &[Output] {
        &self.outputs
    }

    /// The lines that the present or last frame has logged.
    pub fn logged(&self) -> impl Iterator<Item = &str> {
        self.outputs.iter().filter_map(|output| if let Output::Log(line) = output { Some(&**line) } else { None })
    }

    pub(crate) fn ask(&mut self, output: Output) -> Result<(), Limit> {
        let text_bytes = if let Output::Log(line) = &output { line.len() } else { 0 };
        self.meter.charge(OUTPUT_WORK + text_bytes / 8)?;
        self.reserve(OUTPUT_BYTES + text_bytes)?;
        self.outputs.push(output);
        Ok(())
    }

    pub(super) fn output_bytes(&self) -> usize {
        self.logged().map(str::len).sum::<usize>() + self.outputs.len() * OUTPUT_BYTES
    }
}
