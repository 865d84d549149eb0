//! Where the run has got to: its level, its view, its dice and its music.

use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use fastloop_program::{LevelId, Point, Program, SoundId};

const FULL_VOLUME: u8 = 100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    pub level: LevelId,
    pub frames_run: u64,
    pub view: Point,
    pub random: u64,
    pub music: Music,
    pub change: Option<Change>,
    pub ended: bool,
}

/// What happens at the end of the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    Level(LevelId),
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
            view: Point::ZERO,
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
        out.point(if lens.senses.view || lens.senses.pointer { view } else { Point::ZERO });
        out.number(music.looping.map_or(0, |sound| sound.index() as u64 + 1));
        out.number((FULL_VOLUME - music.volume).into());
    }

    fn decode(&mut self, _: &Lens<'_>, from: &mut Reader<'_>) {
        self.level = LevelId::new(from.number() as usize);
        self.ended = from.flag();
        self.random = from.number();
        self.view = from.point();
        self.music.looping = (from.number() as usize).checked_sub(1).map(SoundId::new);
        self.music.volume = FULL_VOLUME - from.number() as u8;
        self.change = None;
    }
}
