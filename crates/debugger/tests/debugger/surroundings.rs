//! Stepping through a sheet's own phrases, and looking at `self`, locals and waits.

use crate::{clause, start};
use fastloop_debugger::{Breakpoint, Debugger, Direction, Moment, Place, Step, Timeline, TraceEntry, TraceFilter};
use fastloop_host::InMemory;
use fastloop_program::Value;
use fastloop_runtime::Input;
use fastloop_session::Loaded;
use std::path::Path;

const THINGS: &str = r#"
global total
object "Ball" 2 x 2
    value size
end object
level "L"
    place "Ball" at 0, 0 with size = 1
    place "Ball" at 9, 0 with size = 5
    place "Ball" at 19, 0 with size = 7
end level
"#;

const PHRASES: &str = r#"
condition "Ball" is over {least}
+ size > least
end condition

action grow "Ball" by {amount}
+ amount > 0
    - add amount to size
end action
"#;

const USES: &str = r#"
+ "Ball" is over 2
    - grow "Ball" by 3
    - add 1 to total
"#;

const TURNS: &str = r#"
group "Rolling" for each "Ball"
+ frame = 1
    - let twice = size * 2
    - let unread = "text"
    ++ always
        -- let twice = twice + 1
        -- log twice
    ++ always
        -- wait id frames
        -- add twice to total
end group
+ frame = 1
+ size("Ball") = 7
    - freeze "Ball"
"#;

fn own_id(debugger: &Debugger) -> Option<i32> {
    debugger.own().map(|own| debugger.world().id(own))
}

fn go(debugger: &mut Debugger, step: Step, direction: Direction) -> String {
    debugger.step(step, direction, Input::default());
    let words = debugger.clause().map_or("the end", |clause| debugger.loaded().words(clause));
    own_id(debugger).map_or(words.to_owned(), |id| format!("{words} for {id}"))
}

/// From the start, it goes through those places, and back through the same.
#[track_caller]
fn check_both_ways(debugger: &mut Debugger, step: Step, places: &[&str]) {
    for place in places.iter().chain(&["the end"]) {
        assert_eq!(go(debugger, step, Direction::Forward), *place);
    }
    for place in places.iter().rev() {
        assert_eq!(go(debugger, step, Direction::Back), *place);
    }
}

fn locals(debugger: &Debugger) -> Vec<String> {
    debugger.locals().iter().map(|local| format!("{} = {}", local.name, local.value.literal())).collect()
}

fn stop_at(debugger: &mut Debugger, words: &str, id: Option<i32>) {
    debugger.set_breakpoints(vec![Breakpoint { id, ..Breakpoint::new(Place::Clause(clause(debugger, words))) }]);
}

const OVER: [&str; 3] = [r#""Ball" is over 2"#, r#"grow "Ball" by 3"#, "add 1 to total"];
const INTO: [&str; 10] = [
    OVER[0],
    "size > least for 1",
    "size > least for 2",
    "size > least for 3",
    OVER[1],
    "amount > 0 for 2",
    "add amount to size for 2",
    "amount > 0 for 3",
    "add amount to size for 3",
    OVER[2],
];

#[test]
fn steps_go_over_into_and_out_of_a_phrase_both_ways() {
    let sheet = [THINGS, PHRASES, USES].concat();
    check_both_ways(&mut start(&sheet), Step::Over, &OVER);
    let debugger = &mut start(&sheet);
    check_both_ways(debugger, Step::Clause, &INTO);
    for (direction, place) in [(Direction::Forward, OVER[1]), (Direction::Back, OVER[0])] {
        debugger.go_to(Moment { frame: 1, step: 2 });
        assert_eq!(locals(debugger), ["least = 2"]);
        assert!(debugger.locals()[0].is_parameter);
        assert_eq!(go(debugger, Step::Out, direction), place);
        assert_eq!(locals(debugger), [""; 0]);
    }
}

#[test]
fn steps_can_pass_over_an_included_sheet_unless_they_start_in_it() {
    let files = InMemory::default()
        .with("game.sheet", format!("include \"balls.sheet\"{USES}"))
        .with("balls.sheet", [THINGS, PHRASES].concat());
    let loaded = Loaded::open(Path::new("game.sheet"), &files).unwrap();
    let debugger = &mut Debugger::new(loaded, Timeline::default(), None);
    debugger.pass_over_included_sheets(true);
    check_both_ways(debugger, Step::Clause, &OVER);
    debugger.go_to(Moment { frame: 1, step: 1 });
    assert_eq!(go(debugger, Step::Clause, Direction::Forward), INTO[2]);

    debugger.pass_over_included_sheets(false);
    debugger.go_to(Moment::START);
    check_both_ways(debugger, Step::Clause, &INTO);
}

#[test]
fn the_locals_are_those_that_the_present_clause_can_name() {
    let debugger = &mut start(&[THINGS, TURNS].concat());
    for (words, id, right) in [
        ("let twice = size", 2, &[][..]),
        ("let twice = twice", 2, &["twice = 10", "unread = \"text\""]),
        ("log twice", 2, &["unread = \"text\"", "twice = 11"]),
        ("wait id", 3, &["twice = 14", "unread = \"text\""]),
        ("add twice", 2, &["twice = 10"]),
    ] {
        stop_at(debugger, words, Some(id));
        assert!((0..4).any(|_| debugger.play_frame(Input::default()).is_some()), "{words}");
        assert_eq!(locals(debugger), right, "{words}");
        assert_eq!(own_id(debugger), Some(id));
    }
}

#[test]
fn what_is_waiting_is_listed_oldest_first_and_comes_back_on_rewinding() {
    let debugger = &mut start(&[THINGS, TURNS].concat());
    let waiting = |debugger: &Debugger| -> Vec<_> {
        assert!(debugger.waiting().all(|it| it.clause == clause(debugger, "wait id")));
        debugger.waiting().map(|it| (it.own.unwrap().id, it.frames_left, it.is_held, it.locals)).collect()
    };
    let twice = |value| vec![("twice".to_owned(), Value::Whole(value))];
    for _ in 0..5 {
        debugger.play_frame(Input::default());
    }
    assert_eq!(waiting(debugger), [(3, 3, true, twice(14))]);
    debugger.go_to(Moment::after(1));
    assert_eq!(waiting(debugger), [(1, 0, false, twice(2)), (2, 1, false, twice(10)), (3, 3, true, twice(14))]);
}

#[test]
fn a_breakpoint_for_one_instance_stops_only_when_that_is_self_or_is_selected() {
    let sheet = [THINGS, PHRASES, USES].concat();
    let stops = |words, id| {
        let debugger = &mut start(&sheet);
        stop_at(debugger, words, id);
        let forward: Vec<_> = std::iter::from_fn(|| Some(debugger.play_frame(Input::default())?.moment.step)).collect();
        let mut back: Vec<_> = std::iter::from_fn(|| Some(debugger.run_back()?.moment.step)).collect();
        back.reverse();
        assert_eq!(forward, back);
        forward
    };
    assert_eq!(stops("add amount", None), [6, 8]);
    assert_eq!(stops("add amount", Some(3)), [8]);
    assert_eq!(stops("add amount", Some(1)), [0; 0]);
    assert_eq!(stops("add 1 to total", Some(2)), [9]);
    assert_eq!(stops("add 1 to total", Some(1)), [0; 0]);
}

#[test]
fn a_let_is_traced_as_its_new_value_on_each_turn() {
    let mut debugger = start(&[THINGS, TURNS].concat());
    debugger.play_frame(Input::default());
    let mut shown = Vec::new();
    let mut keep = |entry| {
        if let TraceEntry::Step(report) = entry
            && debugger.loaded().words(report.clause).starts_with("let twice")
        {
            shown.push(format!("{} / {}", report.reads_text(), report.changes_text()));
        }
        true
    };
    debugger.trace(1, &TraceFilter::default(), &mut keep).unwrap();
    assert_eq!(
        shown[..4],
        ["size(self) = 1 / twice: 2", "twice = 2 / twice: 3", "size(self) = 5 / twice: 10", "twice = 10 / twice: 11"]
    );
}

#[test]
fn watching_a_value_does_not_disturb_what_an_action_is_given() {
    let mut debugger = start(&[THINGS, PHRASES, &USES.replace("by 3", r#"by size("Ball") + 1"#)].concat());
    debugger.play_frame(Input::default());
    let filter = TraceFilter { value: Some(r#"size("Ball") * 100 + total * 7"#.into()), ..TraceFilter::default() };
    let mut changes = Vec::new();
    let mut keep = |entry| {
        if let TraceEntry::Step(report) = entry
            && debugger.loaded().words(report.clause).starts_with("add amount")
        {
            changes.push(report.changes_text());
        }
        true
    };
    debugger.trace(1, &filter, &mut keep).unwrap();
    assert_eq!(changes, ["size(self): 5 → 11", "size(self): 7 → 15"]);
}
