use crate::window::{WALKER, Window};
use fastloop_debugger::Moment;

fn exploring(sheet: &str) -> Window {
    let mut window = Window::after(sheet, "wait 2");
    window.click("Explore");
    window
}

/// With no count of jumps, the game has few states.
fn bounded() -> String {
    WALKER.replace("add 1 to jumps", "do nothing")
}

#[test]
fn a_quick_way_to_a_spot_opens_on_the_timeline_and_the_shortest_is_from_the_same_frame() {
    let mut window = exploring(&bounded());
    window.click_at(window.pixel(36.0, 24.0));
    window.click("Can the player get here?");
    window.wait_for("there may be a shorter way");
    assert_eq!(window.x(), 30);
    window.click("Find the shortest way");
    window.wait_for("found in 10 frames: there is no shorter way");
    window.click("Show it on the timeline");
    assert_eq!((window.moment(), window.x()), (Moment::after(12), 30));
}

#[test]
fn a_spot_behind_a_wall_is_proved_out_of_reach() {
    let mut window = exploring(&bounded());
    window.click_at(window.pixel(80.0, 24.0));
    window.click("Can the player get here?");
    window.wait_for("A quick search found no way");
    window.click("Try for a proof");
    window.wait_for("No, it can never get there");
    window.expect("The 15 positions reached are shaded");
}

#[test]
fn a_search_that_has_no_end_can_be_cancelled() {
    let mut window = exploring(WALKER);
    window.type_into("Condition that must never hold", "jumps < 0");
    window.click("Can this ever happen?");
    window.click("Cancel the search");
    window.wait_for("the search was interrupted");
}
