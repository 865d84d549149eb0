//! Stepping and breakpoints.

use crate::{WALKER, after, clause, right, session, start, value, x};
use fastloop_debugger::{Breakpoint, Debugger, Direction, Moment, Place, Step, Watch};

fn go(debugger: &mut Debugger, step: Step, direction: Direction) -> String {
    debugger.step(step, direction, right());
    place(debugger)
}

fn place(debugger: &Debugger) -> String {
    let words = debugger.clause().map_or("the end", |clause| debugger.loaded().words(clause));
    debugger.stack().iter().map(|entry| format!("{entry} > ")).collect::<String>() + words
}

#[test]
fn steps_go_into_over_and_out_of_loops_and_calls() {
    use Direction::{Back, Forward};
    let debugger = &mut start(WALKER);
    assert_eq!(go(debugger, Step::Clause, Forward), "repeat while joystick right");
    assert_eq!(go(debugger, Step::Event, Forward), r#"move, pass 1 of 3 > on loop "move""#);
    assert_eq!(go(debugger, Step::Event, Forward), r#"move, pass 1 of 3 > call "shift" > on call "shift" with amount"#);
    assert_eq!(go(debugger, Step::Out, Forward), r#"move, pass 2 of 3 > on loop "move""#);
    assert_eq!(x(debugger), "1");
    assert_eq!(go(debugger, Step::Over, Back), r#"move, pass 1 of 3 > call "shift" with 1"#);
    assert_eq!(go(debugger, Step::Out, Back), r#"start fastloop("move") speed("Box") times"#);
    assert_eq!(go(debugger, Step::Over, Forward), "add 100 to steps");
    assert_eq!(x(debugger), "3");
    assert_eq!(go(debugger, Step::Clause, Forward), "the end");
    for _ in 0..2 {
        go(debugger, Step::Frame, Back);
        assert_eq!(debugger.moment(), Moment::START);
    }
}

#[test]
fn a_breakpoint_with_a_condition_stops_both_ways() {
    let debugger = &mut start(WALKER);
    let condition = r#"amount = 1 and X position("Box") mod 4 = 0"#.into();
    debugger.set_breakpoints(vec![Breakpoint {
        condition,
        ..Breakpoint::new(Place::Clause(clause(debugger, "add amount")))
    }]);
    for expected in ["0", "4", "8"] {
        while debugger.play_frame(right()).is_none() {}
        assert_eq!(x(debugger), expected);
    }
    for expected in ["4", "0"] {
        debugger.run_back().unwrap();
        assert_eq!(x(debugger), expected);
    }
    assert_eq!((debugger.run_back(), debugger.moment()), (None, Moment::START));
}

#[test]
fn a_change_stops_at_the_action_that_makes_it() {
    let debugger = &mut after(WALKER, "wait 3\nhold right for 2\nwait 3");
    debugger.toggle_breakpoint(Place::Change(Watch::new("steps")));
    assert_eq!(debugger.run_back().unwrap().moment.frame, 5);
    debugger.go_to(Moment::START);
    for before in ["0", "100"] {
        while debugger.follow_frame(right()).is_none() {}
        assert_eq!((place(debugger), value(debugger, "steps")), ("add 100 to steps".into(), before.into()));
    }
    assert_eq!(debugger.timeline().frames(), 8);
}

#[test]
fn a_breakpoint_that_does_not_compile_says_why_and_never_stops() {
    let debugger = &mut start(WALKER);
    debugger.set_breakpoints(vec![Breakpoint {
        condition: "stepz = 0".into(),
        ..Breakpoint::new(Place::Clause(0.into()))
    }]);
    assert!(debugger.breakpoint_error(0).unwrap().help.contains("steps"));
    assert_eq!(debugger.play_frame(right()), None);
}

#[test]
fn a_failing_replay_opens_at_its_failure_with_the_rest_ahead() {
    let (debugger, failure) =
        Debugger::open(&session(WALKER, "play \"game.sheet\"\nnever steps = 200\nhold right for 9"));
    assert_eq!((debugger.moment(), debugger.timeline().frames()), (Moment::after(2), 9));
    assert!(failure.unwrap().message.contains("must never hold"));
}

#[test]
fn a_frame_that_meets_a_limit_can_be_stepped_back_into() {
    let debugger = &mut after("+ frame = 2\n- call \"f\"\n+ on call \"f\"\n- call \"f\"", "wait 5");
    assert!(debugger.fault().unwrap().message.contains("on frame 2"));
    assert_eq!((debugger.play_frame(right()), debugger.moment()), (None, Moment::after(2)));
    go(debugger, Step::Clause, Direction::Back);
    assert_eq!((debugger.fault(), debugger.stack().len()), (None, 1000));
}
