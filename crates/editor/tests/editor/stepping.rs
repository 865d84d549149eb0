use crate::window::{WALKER, Window};
use egui::{Key, Modifiers};
use fastloop_debugger::Moment;
use fastloop_program::Control;

#[test]
fn buttons_step_into_a_loop_and_back_out() {
    let mut window = Window::after(WALKER, "wait 2");
    window.click("Hold right");
    for _ in 0..3 {
        window.click("Step an event");
    }
    window.expect("walk, pass 2 of 3");
    assert_eq!((window.present(), window.x()), ("on loop \"walk\"", 1));
    for _ in 0..2 {
        window.click("Step a condition or action");
    }
    assert_eq!(window.present(), "add 1 to X position(\"Player\")");
    window.click("Step out of this loop or call");
    assert_eq!((window.moment(), window.x()), (Moment::after(3), 3));
    window.click("Step back a condition or action");
    assert_eq!(window.x(), 2);
    window.click("Step back a frame");
    assert_eq!((window.moment(), window.x()), (Moment::after(2), 0));
}

#[test]
fn each_key_steps_forward_and_with_shift_back() {
    let mut window = Window::after(WALKER, "hold right for 2");
    for key in [Key::F6, Key::F10, Key::F11] {
        window.press(key);
        assert!(window.moment() > Moment::after(2));
        window.press_with(Modifiers::SHIFT, key);
        assert_eq!(window.moment(), Moment::after(2));
    }
}

#[test]
fn a_latched_control_is_held_until_it_is_let_go() {
    let mut window = Window::after(WALKER, "wait 2");
    window.click("Hold fire 1");
    for _ in 0..3 {
        window.click("Step a frame");
    }
    window.click("Hold fire 1");
    window.click("Step a frame");
    assert_eq!(window.lane(Control::FIRE_1), [(3, 6)]);
    window.click("Log (1)");
    window.expect("jump 1");
    window.click("frame 3");
    assert_eq!(window.moment(), Moment::after(3));
}

#[test]
fn slow_motion_runs_fewer_frames() {
    let mut window = Window::running(WALKER);
    window.click("Speed");
    window.click("Quarter speed");
    let before = window.moment().frame;
    window.harness.run_steps(40);
    assert_eq!(window.moment().frame - before, 10);
}

#[test]
fn a_limit_pauses_the_game_at_its_line() {
    let mut window = Window::running("+ frame = 20\n- call \"f\"\n+ on call \"f\"\n- call \"f\"\n");
    window.wait_for("event 2 (game.sheet:4): on frame 20, loops and calls are nested past the limit");
    window.expect("Paused");
}

#[test]
fn an_inspected_instance_is_not_taken_for_another_in_the_next_level() {
    let things = "object \"Hero\" 4 x 4\nvalue hp\nend object\nobject \"Start\" 4 x 4\nend object\nobject \"Coin\" 4 x 4\nend object\n";
    let level =
        |name, other| format!("level \"{name}\"\nplace \"Hero\" at 0, 0\nplace \"{other}\" at 9, 9\nend level\n");
    let events = "+ player presses fire 1\n- next level\n";
    let mut window = Window::after(&[things, &level("A", "Start"), &level("B", "Coin"), events].concat(), "wait 2");
    window.click("Inspect Start");
    assert!(!window.shows("Value of hp"));
    window.click_all(&["Hold fire 1", "Step a frame", "Step a frame"]);
    assert!(window.shows("Inspect Coin") && window.shows("Value of hp"));
}

#[test]
fn a_game_that_has_ended_says_so_and_can_be_played_again() {
    let mut window = Window::running("+ player presses up\n- next level");
    window.hold(Key::ArrowUp, 2);
    window.expect("The game has ended");
    window.click("Play again");
    assert!(!window.debugger().world().has_ended());
}
