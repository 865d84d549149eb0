use crate::window::{SHEET_PATH, WALKER, Window};
use egui::{Key, Modifiers};

#[test]
fn f9_stops_inside_a_loop_where_its_condition_holds_and_runs_back_to_it() {
    let mut window = Window::after(WALKER, "hold right for 10");
    window.select("add 1 to X position");
    window.press(Key::F9);
    window.click("Breakpoints (1)");
    window.type_into("Condition of breakpoint 1", "X position(\"Player\") mod 10 = 4");
    window.press_with(Modifiers::SHIFT, Key::F5);
    assert_eq!((window.x(), window.moment().frame), (24, 9));
    window.press_with(Modifiers::SHIFT, Key::F5);
    assert_eq!(window.x(), 14);
    window.press(Key::F5);
    window.wait_for("Stopped at a breakpoint");
    assert_eq!(window.x(), 24);
}

#[test]
fn a_condition_that_does_not_compile_says_so() {
    let mut window = Window::after(WALKER, "wait 1");
    window.click("Breakpoint on event 1");
    window.click("Breakpoints (1)");
    window.type_into("Condition of breakpoint 1", "jumsp = 1");
    window.expect("It cannot stop");
    window.click("Remove breakpoint 1");
    assert_eq!(window.debugger().breakpoints(), []);
}

#[test]
fn a_change_of_a_value_stops_the_game() {
    let mut window = Window::running(WALKER);
    window.click("Inspect Globals");
    window.click("Stop when jumps changes");
    window.click("Game picture");
    window.hold(Key::ShiftRight, 2);
    assert_eq!(window.present(), "add 1 to jumps");
}

#[test]
fn watches_breakpoints_and_the_layout_outlast_a_restart() {
    let mut window = Window::after(WALKER, "wait 1");
    window.click("Breakpoint on event 2");
    window.click("Watches");
    window.type_into("New watch", "jumps + 7");
    window.click("Add watch");
    window.host.put(SHEET_PATH, format!("+ never\n- do nothing\n{WALKER}"));

    let mut again = Window::open(window.host.clone(), SHEET_PATH);
    again.expect("jumps + 7 = 7");
    again.hold(Key::ArrowRight, 2);
    assert_eq!(again.present(), "on loop \"walk\"");
}
