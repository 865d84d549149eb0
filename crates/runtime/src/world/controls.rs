//! What the players hold, and whom the game ignores.

use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use fastloop_program::{Control, ControlState, Controls, Players, Point, Program};

/// What the players do on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    pub held: Controls,
    /// On the screen.
    pub pointer: Point,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ControlStates {
    /// Without the controls that are ignored, which are in `unheeded`.
    pub input: Input,
    pub unheeded: Controls,
    pub held_before: Controls,
    pub ignored: Players,
}

impl ControlStates {
    pub fn read(&mut self, input: Input) {
        self.held_before = self.input.held;
        self.unheeded = input.held & self.ignored.controls();
        self.input = Input { held: input.held.without(self.unheeded), pointer: input.pointer };
    }

    /// What was held is then neither released nor pressed.
    pub fn ignore(&mut self, players: Players) {
        self.ignored = self.ignored.with(players);
        let theirs = self.ignored.controls();
        self.unheeded = self.unheeded | (self.input.held & theirs);
        self.input.held = self.input.held.without(theirs);
        self.held_before = self.held_before.without(theirs);
    }

    #[inline]
    pub fn is(&self, control: Control, state: ControlState) -> bool {
        let now = self.input.held.contains(control);
        let before = self.held_before.contains(control);
        match state {
            ControlState::Held => now,
            ControlState::Pressed => now && !before,
            ControlState::Released => before && !now,
        }
    }
}

impl Part for ControlStates {
    fn new(_: &Program) -> ControlStates {
        ControlStates::default()
    }

    fn bytes(&self) -> usize {
        0
    }

    fn encode(&self, lens: &Lens<'_>, out: &mut Writer<'_>) {
        let ControlStates { input, unheeded: _, held_before: _, ignored } = *self;
        for word in (input.held & lens.senses.control_edges).words() {
            out.number(word);
        }
        out.number(ignored.bits().into());
    }

    fn decode(&mut self, _: &Lens<'_>, from: &mut Reader<'_>) {
        self.input.held = Controls::from_words([from.number(), from.number()]);
        self.ignored = Players::from_bits(from.number() as u8);
    }
}
