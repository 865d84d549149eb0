//! What code can read of the world beyond its values. The search merges states that differ only in what is never read.

use crate::{Control, Controls};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Senses {
    pub clock: Clock,
    pub ids: bool,
    pub randomness: bool,
    pub pointer: bool,
    /// Where the view has scrolled to.
    pub view: bool,
    /// Which animation and cel an instance shows.
    pub animations: bool,
    /// The colours of backdrops, which go with the clock where they are animated.
    pub backdrop_colours: bool,
    /// What is playing, and how loud each channel is.
    pub sounds: bool,
    /// Every control that is tested at all.
    pub controls: Controls,
    /// Those whose presses or releases are tested.
    pub control_edges: Controls,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clock {
    Unread,
    /// Only `frame` modulo this is told apart.
    Period(u64),
    Exact,
}

impl Senses {
    pub const NOTHING: Senses = Senses {
        clock: Clock::Unread,
        ids: false,
        randomness: false,
        pointer: false,
        view: false,
        animations: false,
        backdrop_colours: false,
        sounds: false,
        controls: Controls::NONE,
        control_edges: Controls::NONE,
    };
    pub const RANDOMNESS: Senses = Senses { randomness: true, ..Senses::NOTHING };
    pub const POINTER: Senses = Senses { pointer: true, ..Senses::NOTHING };
    pub const VIEW: Senses = Senses { view: true, ..Senses::NOTHING };
    pub const ANIMATIONS: Senses = Senses { animations: true, ..Senses::NOTHING };
    pub const SOUNDS: Senses = Senses { sounds: true, ..Senses::NOTHING };
    pub const ALL_COLOURS: Senses = Senses { backdrop_colours: true, ..Senses::ANIMATIONS };

    pub const fn of_clock(clock: Clock) -> Senses {
        Senses { clock, ..Senses::NOTHING }
    }

    pub fn of_press(control: Control) -> Senses {
        let controls = Controls::from_iter([control]);
        Senses { controls, control_edges: controls, ..Senses::NOTHING }
    }

    pub fn union(self, other: Senses) -> Senses {
        Senses {
            clock: self.clock.union(other.clock),
            ids: self.ids || other.ids,
            randomness: self.randomness || other.randomness,
            pointer: self.pointer || other.pointer,
            view: self.view || other.view,
            animations: self.animations || other.animations,
            backdrop_colours: self.backdrop_colours || other.backdrop_colours,
            sounds: self.sounds || other.sounds,
            controls: self.controls | other.controls,
            control_edges: self.control_edges | other.control_edges,
        }
    }
}

impl Clock {
    pub fn union(self, other: Clock) -> Clock {
        match (self, other) {
            (Clock::Unread, clock) | (clock, Clock::Unread) => clock,
            (Clock::Period(a), Clock::Period(b)) => match (a / common_divisor(a, b)).checked_mul(b) {
                Some(period) => Clock::Period(period),
                None => Clock::Exact,
            },
            (Clock::Exact, _) | (_, Clock::Exact) => Clock::Exact,
        }
    }

    /// For something that comes round again after so many thousandths of a frame.
    pub fn repeating_after(thousandths: u64) -> Clock {
        assert!(thousandths > 0, "a period has some length");
        Clock::Period(thousandths / common_divisor(thousandths, 1000))
    }

    /// What `every N ms` tells apart.
    pub fn every_ms(milliseconds: u64, rate: u64) -> Clock {
        Clock::repeating_after(milliseconds * rate)
    }
}

fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
