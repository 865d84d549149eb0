//! Asking for effects and music. The world only remembers which music loops, and how loud it is.

use crate::natives::{Call, Native};
use crate::world::OUTPUT_BYTES;
use crate::{Limit, Output, World};

/// What should be heard at this moment, for a player that has jumped here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Music {
    /// An index into the program's sounds.
    pub looping: Option<u32>,
    /// From 0 to 100.
    pub volume: u8,
}

pub(crate) fn named(name: &str) -> Option<Native> {
    Some(match name {
        "play sound" => |call| ask(call, Output::Sound { sound: call.constant(0), volume: volume(call.whole(1)) }),
        "play music" => |call| {
            let (sound, looping, music) = (call.constant(0), call.constant(1) != 0, call.world.music());
            if looping && music.looping == Some(sound) {
                return Ok(());
            }
            call.world.set_music(Music { looping: looping.then_some(sound), ..music });
            ask(call, Output::Music { sound, looping })
        },
        "stop music" => stop_music,
        "stop all sounds" => |call| ask(call, Output::StopEffects).and_then(|()| stop_music(call)),
        "set music volume" => |call| {
            let volume = volume(call.whole(0));
            call.world.set_music(Music { volume, ..call.world.music() });
            ask(call, Output::MusicVolume(volume))
        },
        "music volume" => |call| call.give(call.world.music().volume),
        _ => return None,
    })
}

fn volume(asked: i32) -> u8 {
    asked.clamp(0, 100) as u8
}

fn stop_music(call: &mut Call<'_>) -> Result<(), Limit> {
    call.world.set_music(Music { looping: None, ..call.world.music() });
    ask(call, Output::StopMusic)
}

fn ask(call: &mut Call<'_>, output: Output) -> Result<(), Limit> {
    call.world.charge(200)?;
    call.world.reserve(OUTPUT_BYTES)?;
    call.world.outputs.push(output);
    Ok(())
}

impl World {
    pub fn music(&self) -> Music {
        // Kept so that two zeros are silence at full volume.
        let [piece, lowered] =
            self.program().music_registers.map_or([0; 2], |at| [0, 1].map(|next| self.wholes[at as usize + next]));
        Music { looping: (piece as u32).checked_sub(1), volume: volume(100 - lowered) }
    }

    pub(crate) fn set_music(&mut self, music: Music) {
        if let Some(at) = self.program().music_registers {
            self.wholes[at as usize] = music.looping.map_or(0, |sound| sound as i32 + 1);
            self.wholes[at as usize + 1] = 100 - i32::from(music.volume);
        }
    }
}
