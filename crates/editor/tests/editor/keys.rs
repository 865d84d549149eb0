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
fn a_hint_names_a_key_as_the_keyboard_does() {
    let mut window =
        Window::running(&format!("control fire 1 = key \"W\"\n{WALKER}\n+ player presses key \"Q\"\n- do nothing"));
    window.expect("W (fire 1)");
    fastloop_editor::KeyCaps::learn(&window.harness.ctx, Key::Q, 'a');
    let modifiers = Modifiers::NONE;
    window.send(egui::Event::Key { key: Key::Z, physical_key: Some(Key::W), pressed: true, repeat: false, modifiers });
    window.expect("Z (fire 1)");
    assert!(window.shows(" A ") && !window.shows(" Q "));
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
    for _ in 0..3 {
        window.press(Key::F6);
    }
    assert_eq!(window.lane(Control::FIRE_1), jump);
}

#[test]
fn a_later_shortcut_leaves_a_press_of_shift_that_stopped_the_game() {
    let sheet = "+ player presses fire 1\n    - call \"again\"\n\n+ on call \"again\"\n    - call \"again\"\n";
    let mut window = Window::running(sheet);
    window.hold(Key::ShiftLeft, 2);
    let press = window.lane(Control::FIRE_1);
    assert_eq!(press.len(), 1);
    window.press_with(Modifiers::SHIFT, Key::F11);
    assert_eq!(window.lane(Control::FIRE_1), press);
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

#[test]
fn x_counts_while_ctrl_is_held_and_elsewhere_cuts() {
    let sheet = format!("{WALKER}+ player presses key \"X\"\n+ player presses fire 2\n- do nothing\n");
    let mut window = Window::running(&sheet);
    window.set_key(Key::ControlLeft, true);
    window.command(Key::X);
    assert_eq!(window.lane(Control::key("X").unwrap()).len(), 1);
    assert_eq!(window.text(), sheet);
    window.select("add 1 to jumps");
    window.command(Key::X);
    assert_eq!(window.text(), sheet.replace("    - add 1 to jumps\n", ""));
}

#[test]
fn a_fault_in_the_run_leaves_the_typist_in_the_text() {
    let sheet = "+ always\n    - call \"f\"\n+ on call \"f\"\n    - log 1\n";
    let mut window = Window::running(sheet);
    window.type_at_end("- call \"f\"");
    window.wait_for("nested past the limit");
    window.press(Key::Backspace);
    window.press(Key::Backspace);
    assert_eq!(window.text(), format!("{sheet}- call \""));
}

#[test]
fn a_game_that_starts_as_its_last_error_is_mended_leaves_the_keys_with_the_typist() {
    let mut window = Window::running("+ always\n- log");
    window.type_at_end(" 1");
    window.expect("Running");
    window.write("2");
    assert_eq!(window.text(), "+ always\n- log 12");
}
