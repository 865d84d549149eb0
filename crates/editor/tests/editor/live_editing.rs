use crate::window::{WALKER, Window};
use fastloop_debugger::Moment;

#[test]
fn an_edit_replays_the_same_inputs_to_the_same_frame() {
    let mut window = Window::after(WALKER, "hold right for 5");
    window.change_sheet(WALKER.replace("speed = 3", "speed = 4"));
    assert_eq!((window.moment(), window.x()), (Moment::after(5), 20));
}

#[test]
fn carrying_on_keeps_the_values() {
    let mut window = Window::after(WALKER, "hold right for 5");
    window.click("Debug");
    window.click("Carry on after an edit");
    window.change_sheet(WALKER.replace("add 1 to X", "add 2 to X"));
    assert_eq!(window.x(), 15);
    window.click("Hold right");
    window.click("Step a frame");
    assert_eq!(window.x(), 21);
}

#[test]
fn a_sheet_with_errors_leaves_the_last_good_one_running() {
    let mut window = Window::after(WALKER, "hold right for 5");
    window.change_sheet(format!("+ nonsense\n- do nothing\n{WALKER}"));
    window.expect("The last version without any is still running");
    window.click("Breakpoint on event 3");
    window.click("Hold right");
    window.click("Run");
    assert_eq!(window.present(), "on loop \"walk\"");
}

#[test]
fn a_game_that_opens_with_errors_starts_once_they_are_mended() {
    let mut window = Window::running("+ nonsense\n");
    window.expect("The game starts when its sheet has no errors");
    window.change_sheet(WALKER);
    window.expect("Running");
}
