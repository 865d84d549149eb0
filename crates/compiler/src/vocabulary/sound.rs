//! Effects and music.

use super::Section;
use super::slots::Slots;
use crate::meaning::Input::{self, Constant, Term};
use crate::meaning::{Meaning, Native};
use crate::resolve::Resolved;
use fastloop_program::Type;

pub(super) fn actions(section: &mut Section) {
    section.category("Sound");
    section.add(
        &["play sound|sample {quoted:sound.wav} [at volume {number:VOLUME}]"],
        "Plays a WAV, Ogg, MP3 or FLAC file once, over whatever else is playing. A volume is from 0 to 100.",
        |s| {
            let volume = if s.has(1) { s.whole(1)? } else { s.constant(100) };
            let inputs = [file(s), Term(volume)];
            s.native_action(Native::new("play sound", inputs))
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
    section.add(&["stop music"], "Stops the music.", |s| s.native_action(Native::new("stop music", [])));
    section.add(&["stop all sounds"], "Stops every effect, and the music.", |s| {
        s.native_action(Native::new("stop all sounds", []))
    });
}

pub(super) fn expressions(section: &mut Section) {
    section.category("Sound");
    section.add_settable(&["music volume", "the music volume"], "From 0 to 100. It starts at 100. Can be set.", |s| {
        s.native_expression(Native::new("music volume", []).gives(Type::Whole))
    });
}

fn play_music(s: &mut Slots<'_, '_>, looping: bool) -> Resolved<Meaning> {
    let inputs = [file(s), Constant(looping.into())];
    s.resolver.needs(|needs| needs.music = true);
    s.native_action(Native::new("play music", inputs))
}

/// The file is loaded once every clause has been read.
fn file(s: &mut Slots<'_, '_>) -> Input {
    let written = s.name(0).clone();
    let sounds = &mut s.resolver.symbols.to_mut().sounds;
    sounds.push(written);
    Constant(sounds.len() as u32 - 1)
}
