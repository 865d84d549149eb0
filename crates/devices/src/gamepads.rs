//! What gamepads do, as the players' controls.

use fastloop_program::{Control, Controls};

/// How far a stick must lean, from 0 to 1. Diagonals lean 0.7 each way.
const STICK_THRESHOLD: f32 = 0.5;

/// The four face buttons are named by where they stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    West,
    North,
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Pressed(Button),
    Released(Button),
    /// The left stick, from -1 (left) to 1.
    StickX(f32),
    /// From -1 (down) to 1.
    StickY(f32),
    Unplugged,
}

/// The first gamepad to be used is player 1's, the next player 2's, and so on.
#[derive(Default)]
pub struct Gamepads {
    seats: [Option<Pad>; Control::PLAYERS as usize],
    /// Held at any time since the last frame, so that even the briefest tap counts.
    tapped: Controls,
}

#[derive(Default)]
struct Pad {
    id: usize,
    buttons: Vec<Button>,
    stick: (f32, f32),
}

impl Gamepads {
    /// `id` tells one gamepad from another.
    pub fn feed(&mut self, id: usize, event: PadEvent) {
        let before = self.held();
        let is_meant = match event {
            PadEvent::Pressed(_) => true,
            PadEvent::StickX(lean) | PadEvent::StickY(lean) => lean.abs() > STICK_THRESHOLD,
            PadEvent::Released(_) | PadEvent::Unplugged => false,
        };
        let own = self.seats.iter().position(|seat| seat.as_ref().is_some_and(|pad| pad.id == id));
        let free = if is_meant { self.seats.iter().position(Option::is_none) } else { None };
        let Some(seat) = own.or(free) else { return };
        let pad = self.seats[seat].get_or_insert_with(|| Pad { id, ..Pad::default() });
        match event {
            PadEvent::Pressed(button) => pad.buttons.push(button),
            PadEvent::Released(button) => pad.buttons.retain(|&held| held != button),
            PadEvent::StickX(lean) => pad.stick.0 = lean,
            PadEvent::StickY(lean) => pad.stick.1 = lean,
            PadEvent::Unplugged => self.seats[seat] = None,
        }
        self.tapped = self.tapped | self.held().without(before);
    }

    /// Call once for each frame.
    pub fn take(&mut self) -> Controls {
        self.held() | std::mem::take(&mut self.tapped)
    }

    fn held(&self) -> Controls {
        let mut held = Controls::NONE;
        for (seat, player) in self.seats.iter().zip(1..) {
            let Some(pad) = seat else { continue };
            for control in pad.held() {
                held.set(control.of_player(player).expect("each seat is a player's"), true);
            }
        }
        held
    }
}

impl Pad {
    fn held(&self) -> impl Iterator<Item = Control> {
        let (x, y) = self.stick;
        let leans = [(y, Control::UP), (-y, Control::DOWN), (-x, Control::LEFT), (x, Control::RIGHT)];
        let by_stick = leans.into_iter().filter(|&(lean, _)| lean > STICK_THRESHOLD).map(|(_, control)| control);
        by_stick.chain(self.buttons.iter().map(|button| match button {
            Button::Up => Control::UP,
            Button::Down => Control::DOWN,
            Button::Left => Control::LEFT,
            Button::Right => Control::RIGHT,
            Button::South => Control::FIRE_1,
            Button::East => Control::FIRE_2,
            Button::West => Control::FIRE_3,
            Button::North | Button::Start => Control::FIRE_4,
        }))
    }
}
