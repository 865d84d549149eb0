use crate::window::{WALKER, Window};
use egui::Key;
use fastloop_debugger::Moment;
use fastloop_program::Control;

#[test]
fn the_ruler_scrubs() {
    let mut window = Window::after(WALKER, "hold right for 100");
    window.drag(window.frame_in("Ruler", 90), window.frame_in("Ruler", 4));
    assert_eq!((window.moment(), window.x()), (Moment::after(4), 12));
}

#[test]
fn a_drag_on_a_lane_changes_the_inputs_and_can_be_undone() {
    let mut window = Window::after(WALKER, "wait 100");
    window.drag(window.frame_in("Lane of right", 10), window.frame_in("Lane of right", 19));
    assert_eq!((window.lane(Control::RIGHT), window.x()), (vec![(10, 20)], 30));
    window.click_at(window.frame_in("Lane of right", 12));
    assert_eq!((window.lane(Control::RIGHT), window.x()), (vec![(10, 12), (13, 20)], 27));
    window.click("Undo inputs");
    assert_eq!((window.moment(), window.x()), (Moment::after(100), 30));
}

#[test]
fn playing_in_the_past_starts_a_new_future() {
    let mut window = Window::after(WALKER, "wait 80\nhold right for 20");
    window.click_at(window.frame_in("Ruler", 5));
    window.click("Run");
    window.expect("Replaying");
    window.hold(Key::ShiftLeft, 1);
    assert!(!window.debugger().is_in_the_past());
    assert_eq!((window.lane(Control::RIGHT).len(), window.lane(Control::FIRE_1).len()), (0, 1));
}

#[test]
fn a_value_changed_in_the_inspector_is_kept_when_going_back() {
    let mut window = Window::after(WALKER, "wait 5\nhold right for 5");
    window.click("Inspect Globals");
    window.click_at(window.frame_in("Ruler", 3));
    window.click_at(window.pixel(4.0, 24.0));
    window.type_into("Value of speed", "7");
    window.press(Key::Enter);
    window.click_at(window.frame_in("Ruler", 0));
    window.click_at(window.frame_in("Ruler", 10));
    assert_eq!(window.x(), 35);
}
