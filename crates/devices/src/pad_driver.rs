//! The system's gamepads as [`PadEvent`]s.

use crate::{Button, Gamepads, PadEvent};
use gilrs::{Axis, EventType};

pub struct PadDriver(gilrs::Gilrs);

impl PadDriver {
    pub fn open() -> Result<PadDriver, String> {
        gilrs::Gilrs::new().map(PadDriver).map_err(|error| format!("Gamepads cannot be read ({error})."))
    }

    pub fn poll(&mut self, gamepads: &mut Gamepads) {
        while let Some(gilrs::Event { id, event, .. }) = self.0.next_event() {
            if let Some(event) = translate(event) {
                gamepads.feed(id.into(), event);
            }
        }
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    match event {
        EventType::ButtonPressed(pressed, _) => button(pressed).map(PadEvent::Pressed),
        EventType::ButtonReleased(released, _) => button(released).map(PadEvent::Released),
        EventType::AxisChanged(Axis::LeftStickX, lean, _) => Some(PadEvent::StickX(lean)),
        EventType::AxisChanged(Axis::LeftStickY, lean, _) => Some(PadEvent::StickY(lean)),
        EventType::Disconnected => Some(PadEvent::Unplugged),
        _ => None,
    }
}

/// By default gilrs reports a direction pad as buttons, also where the device has axes for it.
fn button(button: gilrs::Button) -> Option<Button> {
    Some(match button {
        gilrs::Button::DPadUp => Button::Up,
        gilrs::Button::DPadDown => Button::Down,
        gilrs::Button::DPadLeft => Button::Left,
        gilrs::Button::DPadRight => Button::Right,
        gilrs::Button::South => Button::South,
        gilrs::Button::East => Button::East,
        gilrs::Button::West => Button::West,
        gilrs::Button::North => Button::North,
        gilrs::Button::Start => Button::Start,
        _ => return None,
    })
}
