use fastloop_devices::PadEvent::{Pressed, Released, StickX, StickY, Unplugged};
use fastloop_devices::{Button, Gamepads, PadEvent};
use fastloop_host::InMemory;
use fastloop_program::Value;
use fastloop_runtime::Input;

fn frame(pads: &mut Gamepads, events: &[(usize, PadEvent)]) -> String {
    events.iter().for_each(|&(id, event)| pads.feed(id, event));
    pads.take().to_string()
}

#[test]
fn buttons_and_the_stick_hold_controls() {
    let pads = &mut Gamepads::default();
    assert_eq!(frame(pads, &[(0, Pressed(Button::South)), (0, StickX(0.7)), (0, StickY(0.7))]), "up, right, fire 1");
    assert_eq!(frame(pads, &[]), "up, right, fire 1");
    assert_eq!(frame(pads, &[(0, StickX(0.2)), (0, StickY(-1.0)), (0, Pressed(Button::Left))]), "down, left, fire 1");
    assert_eq!(frame(pads, &[(0, Unplugged)]), "");
}

#[test]
fn a_tap_between_two_frames_counts_once() {
    let pads = &mut Gamepads::default();
    assert_eq!(frame(pads, &[(0, Pressed(Button::East)), (0, Released(Button::East))]), "fire 2");
    assert_eq!(frame(pads, &[]), "");
}

#[test]
fn players_are_seated_in_the_order_that_they_join() {
    let pads = &mut Gamepads::default();
    let drift = (3, StickX(0.1));
    assert_eq!(frame(pads, &[drift, (9, Pressed(Button::Up)), (3, Pressed(Button::West))]), "up, player 2 fire 3");
    assert_eq!(frame(pads, &[(9, Unplugged)]), "player 2 fire 3");
    let crowd: Vec<_> = (10..15).map(|id| (id, Pressed(Button::Start))).collect();
    assert_eq!(frame(pads, &crowd), "fire 4, player 2 fire 3, player 3 fire 4, player 4 fire 4");
}

#[test]
fn a_gamepad_plays_a_game() {
    let sheet = "global n\n+ repeat while joystick right\n- add 1 to n\n+ player presses fire 1\n- add 100 to n";
    let (mut world, mut pads) = (crate::session(InMemory::default(), sheet, "").start(), Gamepads::default());
    for event in [StickX(1.0), Pressed(Button::South), StickY(0.1), StickX(0.0)] {
        pads.feed(0, event);
        world.run_frame(Input { held: pads.take(), ..Input::default() }).unwrap();
    }
    assert_eq!(world.register(world.program().globals[0].register), Value::Whole(103));
}
