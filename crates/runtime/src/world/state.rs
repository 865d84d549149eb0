//! What lasts from frame to frame, as a list of parts.
//!
//! Each part is cloned, compared, measured and encoded in its own file, and nowhere else.

use super::codec::{Reader, Writer};
use super::collisions::Collisions;
use super::controls::ControlStates;
use super::decor::Decor;
use super::effects::Effects;
use super::groups::Groups;
use super::instances::{IdRanks, Instances};
use super::interlude::Interlude;
use super::lists::Lists;
use super::marks::Marks;
use super::own_clocks::OwnClocks;
use super::registers::Registers;
use super::scene::Scene;
use super::timer_events::TimerEvents;
use super::waits::Waits;
use crate::{Forgotten, World};
use fastloop_program::{Program, Senses};
use std::fmt::Debug;

pub(crate) trait Part: Clone + PartialEq + Debug {
    /// Before any level has started.
    fn new(program: &Program) -> Self;

    /// The memory that it holds. Equal parts give equal answers, so that a rewound run meets the same limit.
    fn bytes(&self) -> usize;

    /// Writes all that code with the lens's senses could tell, between two frames.
    fn encode(&self, lens: &Lens<'_>, out: &mut Writer<'_>);

    /// Reads what `encode` wrote, and sets the rest to anything that is valid.
    fn decode(&mut self, lens: &Lens<'_>, from: &mut Reader<'_>);
}

/// How a state is looked at while it is encoded.
pub(crate) struct Lens<'a> {
    pub program: &'a Program,
    pub senses: Senses,
    /// Empty for bytes that are to be decoded.
    pub forgotten: &'a Forgotten,
    pub ids: IdRanks,
}

macro_rules! state {
    ($($name:ident: $part:ty,)+) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct State {
            $(pub $name: $part,)+
        }

        impl Part for State {
            fn new(program: &Program) -> State {
                State { $($name: Part::new(program),)+ }
            }

            fn bytes(&self) -> usize {
                0 $(+ self.$name.bytes())+
            }

            fn encode(&self, lens: &Lens<'_>, out: &mut Writer<'_>) {
                $(self.$name.encode(lens, out);)+
            }

            fn decode(&mut self, lens: &Lens<'_>, from: &mut Reader<'_>) {
                $(self.$name.decode(lens, from);)+
            }
        }
    };
}

state! {
    scene: Scene,
    controls: ControlStates,
    groups: Groups,
    registers: Registers,
    lists: Lists,
    instances: Instances,
    collisions: Collisions,
    marks: Marks,
    waits: Waits,
    timer_events: TimerEvents,
    own_clocks: OwnClocks,
    interlude: Interlude,
    effects: Effects,
    decor: Decor,
}

impl World {
    /// Appends bytes that two worlds share only if no later frame, and no code with these senses run
    /// after one, can tell them apart. A test of the controls held on the frame just run can: make
    /// that before comparing bytes.
    pub fn encode(&self, senses: &Senses, out: &mut Vec<u8>) {
        self.encode_without(senses, &Forgotten::default(), out);
    }

    /// The same with some values left out. Such bytes can be compared, but not decoded.
    pub fn encode_without(&self, senses: &Senses, forgotten: &Forgotten, out: &mut Vec<u8>) {
        assert!(!self.is_mid_frame(), "only a world between two frames is encoded");
        let ids = self.state.instances.ranks();
        let lens = Lens { program: self.program(), senses: self.all_senses(senses), forgotten, ids };
        let mut writer = Writer::new(out);
        self.state.encode(&lens, &mut writer);
        writer.finish();
    }

    /// Makes this world, which is of the same game, behave as the one that was encoded with the same senses.
    pub fn decode(&mut self, senses: &Senses, bytes: &[u8]) {
        let senses = self.all_senses(senses);
        if self.is_mid_frame() || self.fault().is_some() {
            self.forget_flow(Default::default());
            self.selections.reset();
            self.state.registers.start_again(self.game.program());
        }
        let level = self.level();
        let lens =
            Lens { program: self.game.program(), senses, forgotten: &Forgotten::default(), ids: IdRanks::default() };
        self.state.decode(&lens, &mut Reader::new(bytes));
        if self.level() != level {
            self.scratch.caches.clear();
        }
    }

    fn all_senses(&self, senses: &Senses) -> Senses {
        if senses.backdrop_colours { senses.union(Senses::of_clock(self.game.backdrop_clock)) } else { *senses }
    }
}
