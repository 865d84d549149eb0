//! Where the run has got to: its level, its view, its dice and its music.

use super::View;
use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use fastloop_program::{LevelId, Program, SoundId};

const FULL_VOLUME: u8 = 100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    pub level: LevelId,
    pub frames_run: u64,
    pub view: View,
    pub random: u64,
    pub music: Music,
    pub change: Option<Change>,
    pub ended: bool,
}

/// What happens at the end of the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    Level(LevelId),
    RestartGame,
    EndGame,
}

/// What should be heard at this moment, for a player that has jumped here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Music {
    pub looping: Option<SoundId>,
    /// From 0 to 100.
    pub volume: u8,
}

impl Part for Scene {
    fn new(_: &Program) -> Scene {
        Scene {
            level: LevelId::FIRST,
            frames_run: 0,
            view: View::START,
            random: 0,
            music: Music { looping: None, volume: FULL_VOLUME },
            change: None,
            ended: false,
        }
    }

    fn bytes(&self) -> usize {
        0
    }

    fn encode(&self, lens: &Lens<'_>, out: &mut Writer<'_>) {
        // Every field is named, so that a new one cannot be forgotten.
        let Scene { level, frames_run: _, view, random, music, change: _, ended } = *self;
        out.number(level.raw().into());
        out.flag(ended);
        out.number(if lens.senses.randomness { random } else { 0 });
        let View { corner, zoom, offset } = if lens.senses.view || lens.senses.pointer { view } else { View::START };
        out.point(corner);
        out.decimal(if zoom == 1.0 { 0.0 } else { zoom });
        out.point(offset);
        out.number(music.looping.map_or(0, |sound| sound.index() as u64 + 1));
        out.number((FULL_VOLUME - music.volume).into());
    }

    fn decode(&mut self, _: &Lens<'_>, from: &mut Reader<'_>) {
        self.level = LevelId::new(from.number() as usize);
        self.ended = from.flag();
        self.random = from.number();
        self.view = View { corner: from.point(), zoom: from.decimal(), offset: from.point() };
        if self.view.zoom == 0.0 {
            self.view.zoom = 1.0;
        }
        self.music.looping = (from.number() as usize).checked_sub(1).map(SoundId::new);
        self.music.volume = FULL_VOLUME - from.number() as u8;
        self.change = None;
    }
}
