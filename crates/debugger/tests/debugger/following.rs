//! Summaries and why for one instance of a `for each` group.

use crate::{after, clause};
use fastloop_debugger::{Debugger, Direction, Outcome, Step};
use fastloop_runtime::Input;

const GUARDS: &str = r#"object "Guard" 4 x 4
    value alert = 0
end object
level "Yard"
    place "Guard" at 0, 0
    place "Guard" at 10, 0
    place "Guard" at 20, 0
end level
condition "Guard" is posted
+ X position = 10
end condition
group "Guarding" for each "Guard"
+ self is posted
    - set alert to 9
+ alert > 0
    - subtract 1 from alert
    - start fastloop("chase") 2 times
+ on loop "chase"
    - add 1 to Y position
end group
"#;

/// Who the clause is shown for, how often its event ran, and how it last came out.
fn seen(debugger: &Debugger, chosen: &[i32], start: &str) -> (i32, u64, Option<Outcome>) {
    let summary = debugger.summary_for(chosen);
    let clause = clause(debugger, start);
    let outline = &debugger.loaded().compiled.outline;
    let event = outline.clause(clause).event;
    let own = &summary.followed[&outline.event(event).home].own;
    let last = summary.clauses[clause].last.as_ref();
    assert!(last.is_none_or(|last| last.own.as_ref() == Some(own)));
    (own.id, summary.runs[event], last.map(|last| last.outcome))
}

#[test]
fn a_summary_is_of_the_chosen_instance_or_else_the_first() {
    let debugger = &after(GUARDS, "wait 1");
    for start in ["self is posted", "alert > 0", "X position = 10"] {
        assert_eq!(seen(debugger, &[], start), (1, 0, Some(Outcome::False)));
        assert_eq!(seen(debugger, &[77, 2, 3], start), (2, 1, Some(Outcome::True)));
        assert_eq!(seen(debugger, &[3], start), (3, 0, Some(Outcome::False)));
    }
    assert_eq!(seen(debugger, &[2], "add 1 to Y"), (2, 2, Some(Outcome::Done)));
    assert_eq!(seen(debugger, &[3], "add 1 to Y"), (3, 0, None));
}

#[test]
fn the_instances_counts_add_up_to_the_whole() {
    let debugger = &after(GUARDS, "wait 1");
    let parts = [1, 2, 3].map(|id| debugger.summary_for(&[id]));
    for (clause, whole) in debugger.summary().clauses.iter_enumerated() {
        let counts = parts.iter().map(|part| &part.clauses[clause]);
        let sums = counts.fold((0, 0), |sums, one| (sums.0 + one.reached, sums.1 + one.failed));
        assert_eq!(sums, (whole.reached, whole.failed), "{}", debugger.loaded().words(clause));
    }
}

#[test]
fn a_step_shows_the_instance_whose_turn_it_is() {
    let debugger = &mut after(GUARDS, "wait 1");
    while debugger.own().map(|own| debugger.world().id(own)) != Some(3) {
        debugger.step(Step::Clause, Direction::Forward, Input::default());
    }
    assert_eq!(seen(debugger, &[2], "subtract 1"), (3, 0, None));
    debugger.step(Step::Clause, Direction::Forward, Input::default());
    assert_eq!(seen(debugger, &[2], "subtract 1"), (3, 0, None));
}

#[test]
fn why_is_about_one_instance() {
    let debugger = &after(GUARDS, "wait 1");
    let event = debugger.loaded().compiled.outline.clause(clause(debugger, "add 1 to Y")).event;
    assert_eq!(debugger.why_for(event, 2).unwrap().runs, 2);
    let why = debugger.why_for(event, 3).unwrap();
    assert_eq!(why.headline, "did not run on frame 1 for \"Guard\" id 3");
    let cause = why.reasons.last().unwrap();
    assert_eq!((&*cause.text, cause.report.as_ref().unwrap().own.clone()), ("`alert > 0` was false", why.own.clone()));
    assert_eq!(debugger.why_for(event, 4), None);
}
