//! The frames on which the game stands still, for a pause or a fade, and the fade into a new level.

use super::codec::{Reader, Writer};
use super::state::{Lens, Part, State};
use crate::{Game, Limit, World};
use fastloop_program::{Control, ControlState, Fade, LevelId, Program};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Interlude {
    pub standstill: Option<Standstill>,
    /// The frames that the fade into this level still has. It is only for show.
    pub arriving: u32,
}

/// Why the next frame will run no event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standstill {
    Paused {
        until: Control,
    },
    /// `frames_left` is at least 1.
    FadingOut {
        to: LevelId,
        /// After `restart game`.
        is_new_game: bool,
        frames_left: u32,
    },
}

/// A colour over the whole screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Veil {
    pub colour: u32,
    pub opacity: u8,
}

impl Veil {
    fn of(fade: Fade, frames: u32) -> Veil {
        Veil { colour: fade.colour, opacity: (255 * frames.min(fade.frames) / fade.frames.max(1)) as u8 }
    }
}

impl World {
    pub fn standstill(&self) -> Option<Standstill> {
        self.state.interlude.standstill
    }

    /// Those of the fade in and of the fade out, which can meet in a short level.
    pub fn veils(&self) -> [Veil; 2] {
        let fades = self.program().levels[self.level()].fades;
        let gone = match self.standstill() {
            Some(Standstill::FadingOut { frames_left, .. }) => (fades.leaving.frames + 1).saturating_sub(frames_left),
            _ => 0,
        };
        [Veil::of(fades.arriving, self.state.interlude.arriving), Veil::of(fades.leaving, gone)]
    }

    /// Gives whether the next level has started, and need not wait for a fade.
    pub(crate) fn leave_for(&mut self, game: &Game, to: LevelId, is_new_game: bool) -> Result<bool, Limit> {
        let frames_left = game.program().levels[self.level()].fades.leaving.frames;
        if frames_left > 0 {
            self.state.interlude.standstill = Some(Standstill::FadingOut { to, is_new_game, frames_left });
        } else {
            self.arrive_in(game, to, is_new_game)?;
        }
        Ok(frames_left == 0)
    }

    fn arrive_in(&mut self, game: &Game, level: LevelId, is_new_game: bool) -> Result<(), Limit> {
        if is_new_game {
            self.forget_all_but_saves(game.program())?;
        }
        self.state.interlude =
            Interlude { standstill: None, arriving: game.program().levels[level].fades.arriving.frames };
        self.start_level(game, level)
    }

    fn forget_all_but_saves(&mut self, program: &Program) -> Result<(), Limit> {
        for global in program.globals.iter().filter(|global| global.starts_again()) {
            self.set_register(global.register, &global.start);
        }
        for (id, list) in program.lists.iter_enumerated().filter(|(_, list)| !list.saved) {
            self.set_item_count(id, 0)?;
            self.set_items(id, 0, &list.first_items())?;
        }
        Ok(())
    }

    /// All that a frame of the standstill does. Gives whether a level has started.
    pub(crate) fn stand_still(&mut self, game: &Game, standstill: Standstill) -> Result<bool, Limit> {
        let State { controls, interlude, .. } = &mut self.state;
        match standstill {
            // A player who is ignored could otherwise never go on.
            Standstill::Paused { until } => {
                if controls.is(until, ControlState::Pressed) || controls.unheeded.contains(until) {
                    interlude.standstill = None;
                }
            }
            Standstill::FadingOut { to, is_new_game, frames_left: 1 } => {
                return self.arrive_in(game, to, is_new_game).map(|()| true);
            }
            Standstill::FadingOut { to, is_new_game, frames_left } => {
                interlude.standstill = Some(Standstill::FadingOut { to, is_new_game, frames_left: frames_left - 1 })
            }
        }
        Ok(false)
    }
}

impl Part for Interlude {
    fn new(_: &Program) -> Interlude {
        Interlude::default()
    }

    fn bytes(&self) -> usize {
        0
    }

    fn encode(&self, _: &Lens<'_>, out: &mut Writer<'_>) {
        let Interlude { standstill, arriving: _ } = *self;
        match standstill {
            None => out.number(0),
            Some(Standstill::Paused { until }) => {
                out.number(1);
                out.number(Control::all().take_while(|&control| control != until).count() as u64);
            }
            Some(Standstill::FadingOut { to, is_new_game, frames_left }) => {
                out.number(2);
                out.number(to.raw().into());
                out.flag(is_new_game);
                out.number(frames_left.into());
            }
        }
    }

    fn decode(&mut self, _: &Lens<'_>, from: &mut Reader<'_>) {
        self.arriving = 0;
        self.standstill = match from.number() {
            0 => None,
            1 => Control::all().nth(from.number() as usize).map(|until| Standstill::Paused { until }),
            _ => Some(Standstill::FadingOut {
                to: LevelId::new(from.number() as usize),
                is_new_game: from.flag(),
                frames_left: from.number() as u32,
            }),
        };
    }
}
