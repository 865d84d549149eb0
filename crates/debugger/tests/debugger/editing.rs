//! Changing the inputs, the values and the sheet of a run.

use crate::{WALKER, after, clause, load, right, session, value, x};
use fastloop_debugger::{Moment, Place, Watch};
use fastloop_host::Deadline;
use fastloop_program::Control;

#[test]
fn playing_from_the_past_starts_a_new_future() {
    let debugger = &mut after(WALKER, "wait 9\nset steps to 5\nwait 1");
    debugger.go_to(Moment::after(2));
    debugger.play_frame(right());
    assert_eq!((debugger.timeline().frames(), debugger.timeline().settings().count(), x(debugger)), (3, 0, "3".into()));
    debugger.set_future(1, &[right(); 3]);
    assert!(debugger.work(Deadline::NEVER));
    assert_eq!((debugger.moment(), x(debugger)), (Moment::after(4), "9".into()));
}

#[test]
fn editing_a_lane_replays_to_the_same_frame() {
    let debugger = &mut after(WALKER, "hold right for 3");
    debugger.set_control(Control::RIGHT, 2..3, false);
    debugger.set_control(Control::RIGHT, 6..8, true);
    while !debugger.work_one_slice() {}
    assert_eq!((debugger.moment(), x(debugger)), (Moment::after(3), "6".into()));
    assert_eq!(debugger.timeline().lane(Control::RIGHT, 0..99), [1..2, 3..4, 6..8]);
}

#[test]
fn a_changed_value_survives_going_back_and_is_saved_in_a_test_that_passes() {
    let debugger = &mut after(WALKER, "hold right for 1");
    let speed = Watch::of(debugger.world(), debugger.instance(1).unwrap(), "speed");
    ["2", "1"].into_iter().for_each(|literal| debugger.set_value(&speed, literal).unwrap());
    assert!(debugger.set_value(&speed, "\"fast\"").is_err());
    debugger.play_frame(right());
    debugger.go_to(Moment::START);
    debugger.go_to(Moment::after(2));
    assert_eq!(x(debugger), "4");
    let test = debugger.as_test("game.sheet", &[Watch::new("steps"), speed]).unwrap();
    let lines = [
        "play \"game.sheet\"",
        "",
        "hold right for 1",
        "set speed(\"Box\") to 1 for id 1",
        "hold right for 1",
        "expect steps = 200",
        "expect id(\"Box\") = 1 and speed(\"Box\") = 1",
    ];
    assert_eq!(test.lines().collect::<Vec<_>>(), lines);
    assert_eq!(&session(WALKER, &test).test().unwrap(), debugger.world());
}

#[test]
fn an_edited_sheet_replays_in_slices_and_keeps_its_breakpoints() {
    let debugger = &mut after(WALKER, "set steps to 1\nhold right for 3");
    let anchor = fastloop_debugger::Anchor::of(debugger.loaded(), clause(debugger, "add amount"));
    ["add 100", "add amount"]
        .into_iter()
        .for_each(|start| debugger.toggle_breakpoint(Place::Clause(clause(debugger, start))));
    debugger.reload(load(&format!("global other\n+ always\n- add 1 to other\n{}", WALKER.replace("100", "20"))));
    assert!(!debugger.work_one_slice());
    assert!(debugger.work(Deadline::NEVER));
    assert_eq!((debugger.moment(), value(debugger, "steps")), (Moment::after(3), "61".into()));
    let places: Vec<_> = debugger.breakpoints().iter().map(|breakpoint| breakpoint.place.clone()).collect();
    assert_eq!(places, ["add 20", "add amount"].map(|start| Place::Clause(clause(debugger, start))));
    assert_eq!(anchor.find(debugger.loaded()), Some(clause(debugger, "add amount")));
}

#[test]
fn carrying_on_moves_values_by_name_and_cannot_be_saved() {
    let debugger = &mut after(WALKER, "hold right for 2");
    let edited = WALKER.replace("value speed = 3", "value new = 7\nvalue speed = 1").replace("100", "0.5");
    debugger.carry_on(load(&edited));
    debugger.play_frame(right());
    assert_eq!([x(debugger), value(debugger, "steps"), value(debugger, "new(\"Box\")")], ["9", "200.5", "7"]);
    debugger.go_to(Moment::START);
    assert_eq!((debugger.moment(), x(debugger)), (Moment::after(2), "6".into()));
    assert!(debugger.as_test("game.sheet", &[]).is_err());
    debugger.restart(None, 0);
    assert_eq!((debugger.moment(), debugger.can_be_saved()), (Moment::START, true));
}
