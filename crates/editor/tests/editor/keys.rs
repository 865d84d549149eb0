use crate::window::{WALKER, Window, key_event};
use egui::{Key, Modifiers};
use fastloop_program::Control;

#[test]
fn the_game_has_the_keys_from_the_start_and_names_them() {
    let mut window = Window::running(WALKER);
    window.expect("Right arrow");
    window.expect("Shift (fire 1)");
    window.hold(Key::ArrowRight, 5);
    assert_eq!(window.x(), 15);
}

#[test]
fn keys_typed_elsewhere_do_not_reach_the_game() {
    let mut window = Window::running(WALKER);
    window.click("Watches");
    window.click("New watch");
    window.hold(Key::ArrowRight, 5);
    assert_eq!(window.x(), 0);
    window.expect("Click the picture to give the game your keys");
    window.click("Game picture");
    window.hold(Key::ArrowRight, 2);
    assert_eq!(window.x(), 6);
}

#[test]
fn the_shift_of_a_shortcut_is_not_recorded() {
    let mut window = Window::running(WALKER);
    window.hold(Key::ShiftLeft, 2);
    let jump = window.lane(Control::FIRE_1);
    assert_eq!(jump.len(), 1);
    window.set_key(Key::ShiftLeft, true);
    window.harness.run_steps(4);
    window.harness.input_mut().events.push(key_event(Key::F6, true, Modifiers::SHIFT));
    window.settle();
    assert!(window.debugger().is_in_the_past());
    (0..3).for_each(|_| window.press(Key::F6));
    assert_eq!(window.lane(Control::FIRE_1), jump);
}

#[test]
fn f5_in_the_middle_of_a_jump_pauses_and_keeps_the_jump() {
    let mut window = Window::running(WALKER);
    window.set_key(Key::ShiftLeft, true);
    window.harness.run_steps(4);
    window.press_with(Modifiers::SHIFT, Key::F5);
    window.expect("Paused");
    assert!(!window.debugger().is_in_the_past());
    assert_eq!(window.lane(Control::FIRE_1).len(), 1);
}

#[test]
fn a_paused_editor_asks_for_no_more_pictures() {
    let mut window = Window::running(WALKER);
    window.press(Key::F5);
    window.harness.run_steps(100);
    let delays = window.harness.output().viewport_output.values().map(|viewport| viewport.repaint_delay);
    assert_eq!(delays.min(), Some(std::time::Duration::MAX));
}
