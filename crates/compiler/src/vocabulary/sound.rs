//! Effects and music.

use super::Section;
use super::slots::{Slots, test};
use crate::meaning::{Meaning, Reach, Test, WholeTerm};
use crate::resolve::Resolved;
use fastloop_program::SoundId;
use fastloop_program::built_ins::{Command, Predicate, WholeFunction};
use fastloop_syntax::DiagnosticCode;
use std::borrow::Cow;

pub(super) fn conditions(section: &mut Section) {
    section.category("Sound");
    section.add(
        &["sound|sample {quoted:sound.wav} is playing"],
        "That effect was started, on a channel or not, and has neither had its time nor been stopped.",
        |s| {
            if let Cow::Borrowed(_) = s.resolver.symbols {
                let help = "Ask `channel 1 is playing` or `any sound is playing`.";
                return Err(s.error(DiagnosticCode::NotInProbe, 0, "only a sheet can name a sound's file", help));
            }
            let sound = file(s);
            s.built_in_test(Predicate::SoundIsPlaying { sound })
        },
    );
    section.add(&["any sound is playing"], "Some effect is playing. Music does not count.", |s| {
        s.built_in_test(Predicate::AnySoundIsPlaying {})
    });
    section.add(&["channel {number} is playing"], "An effect is playing on that channel.", |s| {
        let channel = s.whole(0)?;
        test(Test::Truth(s.built_in(Predicate::ChannelIsPlaying { channel })), Reach::Combinations)
    });
}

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
        &["play sound|sample {quoted:sound.wav} [{number:COUNT} times|time] on channel {number}"],
        "Plays it in place of whatever is on that channel, from 1 to 32.",
        |s| {
            let times = if s.has(1) { s.whole(1)? } else { WholeTerm::of(s.constant(1), s.resolver) };
            let command = Command::PlayOnChannel { times, channel: s.whole(2)?, sound: file(s) };
            s.built_in_action(command)
        },
    );
    section.add(
        &["loop sound|sample {quoted:sound.wav} on channel {number}"],
        "Plays it there over and over, through changes of level. If it is looping there already, nothing happens.",
        |s| {
            let command = Command::LoopOnChannel { channel: s.whole(1)?, sound: file(s) };
            s.built_in_action(command)
        },
    );
    section.add(&["stop channel {number}"], "Stops what is on that channel.", |s| {
        let channel = s.whole(0)?;
        s.built_in_action(Command::StopChannel { channel })
    });
    section.add(&["stop sound|sample {quoted:sound.wav}"], "Stops that effect, on a channel or not.", |s| {
        let sound = file(s);
        s.built_in_action(Command::StopSound { sound })
    });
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
    section.add(&["stop all sounds"], "Stops every effect and channel, and the music.", |s| {
        s.built_in_action(Command::StopAllSounds {})
    });
}

pub(super) fn expressions(section: &mut Section) {
    section.category("Sound");
    section.add_settable(&["music volume", "the music volume"], "From 0 to 100. It starts at 100. Can be set.", |s| {
        s.built_in_expression(WholeFunction::MusicVolume {})
    });
    section.add_settable(&["channel volume({number})"], "From 0 to 100. Each starts at 100. Can be set.", |s| {
        let channel = s.whole(0)?;
        s.built_in_expression(WholeFunction::ChannelVolume { channel })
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
