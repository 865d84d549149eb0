//! Effects and music.

use super::Section;
use super::slots::Slots;
use crate::meaning::Meaning;
use crate::meaning::WholeTerm;
use crate::resolve::Resolved;
use fastloop_program::SoundId;
use fastloop_program::built_ins::{Command, WholeFunction};

pub(super) fn actions(section: &mut Section) {
    section.category("Sound");
    section.add(
        &["play sound|sample {quoted:sound.wav} [at volume {number:VOLUME}]"],
        "Plays a WAV, Ogg, MP3 or FLAC file once, over whatever else is playing. A volume is from 0 to 100.",
        |s| {
            let volume = if s.has(1) { s.whole(1)? } else { WholeTerm::of(s.constant(100), s.resolver) };
            let sound = file(s);
            s.built_in_action(Command::PlaySound { sound, volume })
        },
    );
    section.add(
        &["play music {quoted:music.ogg}"],
        "Loops that file in place of any other music, through changes of level. If it is looping already, nothing happens.",
        |s| play_music(s, true),
    );
    section.add(
        &["play music {quoted:music.ogg} once"],
        "Plays that file to its end, in place of any other music.",
        |s| play_music(s, false),
    );
    section.add(&["stop music"], "Stops the music.", |s| s.built_in_action(Command::StopMusic {}));
    section.add(&["stop all sounds"], "Stops every effect, and the music.", |s| {
        s.built_in_action(Command::StopAllSounds {})
    });
}

pub(super) fn expressions(section: &mut Section) {
    section.category("Sound");
    section.add_settable(&["music volume", "the music volume"], "From 0 to 100. It starts at 100. Can be set.", |s| {
        s.built_in_expression(WholeFunction::MusicVolume {})
    });
}

fn play_music(s: &mut Slots<'_, '_>, looping: bool) -> Resolved<Meaning> {
    let sound = file(s);
    s.built_in_action(Command::PlayMusic { sound, looping })
}

/// The file is loaded once every clause has been read.
fn file(s: &mut Slots<'_, '_>) -> SoundId {
    let written = s.name(0).clone();
    let sounds = &mut s.resolver.symbols.to_mut().sounds;
    sounds.push(written);
    SoundId::new(sounds.len() - 1)
}
