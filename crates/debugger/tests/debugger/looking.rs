//! Summaries, why, pixels and samples.

use crate::{WALKER, after, clause, right};
use fastloop_debugger::{Cause, Debugger, Job, Moment, Overlap, Samples, Watch};
use fastloop_host::Deadline;
use fastloop_program::{Control, Point, Rect, Value};

fn overlap_at(debugger: &Debugger, moment: Moment) -> Option<Overlap> {
    let history = debugger.history().clone();
    Job::new(async move { history.overlap(moment).await }).finish()
}

fn why(debugger: &mut Debugger, start: &str) -> Vec<String> {
    let event = debugger.loaded().compiled.outline.clause(clause(debugger, start)).event;
    debugger.why(event).reasons.iter().map(|reason| " ".repeat(reason.depth) + &reason.text).collect()
}

#[test]
fn a_summary_has_the_counts_and_the_last_values() {
    let debugger = &mut after(WALKER, "hold right for 4");
    let summary = debugger.summary();
    assert_eq!(summary.runs.raw, [1, 1, 1]);
    let test = &summary.clauses[clause(debugger, "NEGATE")];
    assert_eq!((test.reached, test.failed), (3, 2));
    let add = summary.clauses[clause(debugger, "add amount")].last.as_ref().unwrap();
    assert_eq!(add.changes_text(), r#"X position("Box"): 9 → 10"#);
    assert_eq!(add.reads_text(), r#"amount = 1; X position("Box") = 9"#);
    let overlap = overlap_at(debugger, test.last.as_ref().unwrap().moment).unwrap();
    assert_eq!(overlap.tested, [Rect { left: 11, top: 0, width: 4, height: 4 }]);
    assert_eq!(overlap.pixels, [Point::new(14, 2), Point::new(14, 3)]);
    assert_eq!(overlap_at(debugger, add.moment), None);
}

#[test]
fn why_follows_a_call_that_nothing_made_to_its_cause() {
    let expected = [
        r#"nothing called "shift""#,
        r#" `call "shift" with 1` did not run"#,
        r#"  nothing started the loop "move""#,
        r#"   `start fastloop("move") speed("Box") times` did not run"#,
        "    `repeat while joystick right` was false",
    ];
    assert_eq!(why(&mut after(WALKER, "wait 1"), "on call"), expected);
    let stalled = &mut after(WALKER, "set speed(\"Box\") to 0\nhold right for 1");
    assert!(why(stalled, "on loop")[1].ends_with("ran, but gave it no passes"));
}

#[test]
fn why_names_the_group_the_parent_or_the_trigger() {
    let sheet = r#"
        + frame = 2
            - deactivate group "Outer"
        + else
            - log 1
            ++ always
                -- log 2
        group "Outer"
        group "Inner"
        + always
            - log 3
        end group
        end group
        + start of level
            - log 4
        + player presses up
            - log 5
    "#;
    let debugger = &mut after(sheet, "hold up for 2");
    assert_eq!(
        why(debugger, "log 2"),
        ["its parent event did not run", " `else` was false, as an event before it ran"]
    );
    let inactive = r#"the group "Outer" around it was inactive"#;
    assert_eq!(why(debugger, "log 3"), [inactive, r#" `deactivate group "Outer"` ran on this frame"#]);
    assert_eq!(why(debugger, "log 4"), ["it runs on a level's first frame, and this is its frame 2"]);
    assert_eq!(why(debugger, "log 5"), ["up did not go down on this frame: it was held already"]);
    debugger.go_to(Moment { frame: 1, step: 0 });
    assert_eq!(why(debugger, "log 3"), ["its turn has not come yet"]);
}

#[test]
fn why_knows_that_the_debugger_stands_among_the_conditions() {
    let debugger = &mut after("+ frame = 1\n+ frame > 0\n- log 1", "wait 1");
    debugger.go_to(Moment { frame: 1, step: 1 });
    assert_eq!(why(debugger, "log 1"), ["its conditions are being tested, and none has been false so far"]);
}

#[test]
fn why_shows_the_pass_on_which_an_event_ran() {
    let debugger = &mut after(WALKER, "hold right for 4");
    let report = debugger.why(1.into()).reasons.pop().unwrap().report.unwrap();
    assert_eq!(report.stack_text(), "move, pass 1 of 3");
}

#[test]
fn a_value_is_followed_back_through_what_each_action_read() {
    let debugger = &mut after(WALKER, "set X position(\"Box\") to 8\nwait 2\nhold right for 1\nwait 20000");
    let mut watch = Watch::new(r#"X position("Box")"#);
    for old in [9, 8] {
        let write = debugger.last_write(&watch).unwrap();
        assert_eq!((write.moment.frame, &write.old), (3, &Some(Value::Whole(old))));
        debugger.go_to(write.moment);
        watch = write.report.unwrap().reads[1].watches().next().unwrap().0;
    }
    assert_eq!(debugger.last_write(&watch).unwrap().cause, Cause::Setting(r#"set X position("Box") to 8"#.into()));
    assert_eq!(debugger.last_write(&Watch::new("steps")).unwrap().cause, Cause::Start);
}

#[test]
fn samples_keep_up_with_play_and_with_edits() {
    let (debugger, mut samples) = (&mut after(WALKER, "hold right for 2"), Samples::default());
    let watches = Watch::position(debugger.world(), debugger.instance(1).unwrap());
    let mut xs = |debugger: &Debugger, frames| {
        while !samples.update(debugger, &watches, frames..=9, Deadline::NEVER) {}
        samples.trail().map(|(_, at)| at.x).collect::<Vec<_>>()
    };
    assert_eq!(xs(debugger, 0), [0, 3, 6]);
    debugger.play_frame(right());
    assert_eq!(xs(debugger, 1), [3, 6, 9]);
    debugger.set_control(Control::RIGHT, 2..3, false);
    assert_eq!(xs(debugger, 1), [3, 3, 6]);
    debugger.reload(crate::load(&format!(
        "global first\n{}",
        WALKER.replace("value speed = 3", "value pad\nvalue speed = 1")
    )));
    assert_eq!(xs(debugger, 0), [0, 1, 1, 2]);
}

#[test]
fn a_report_lists_only_the_instances_that_an_action_read() {
    let sheet = r#"
        global n
        object "A" 1 x 1
        end object
        object "B" 1 x 1
        end object
        level "L"
            place "A" at 0, 0
            place "A" at 0, 0
            place "B" at 10, 0
            place "B" at 20, 0
            place "B" at 30, 0
        end level
        + always
            - set n to X position("B")
            - set Y position("A") to X position("B")
    "#;
    let debugger = &mut after(sheet, "wait 1");
    let reads = [1, 2].map(|step| debugger.report(Moment { frame: 1, step }).unwrap().reads_text());
    assert_eq!(reads, [r#"X position("B") = 10"#, r#"X position("B") = 10, 20"#]);
    let write = debugger.last_write(&Watch { expression: r#"Y position("A")"#.into(), id: Some(2) }).unwrap();
    assert_eq!(write.report.unwrap().reads[0].values, [(Some(4), Value::Whole(20))]);
}

#[test]
fn a_deep_stack_is_told_by_its_ends() {
    let sheet = "global n\n+ always\n- call \"f\"\n+ on call \"f\"\n+ n < 50\n- add 1 to n\n- call \"f\"";
    let debugger = &mut after(sheet, "wait 1");
    let report = debugger.last_write(&Watch::new("n")).unwrap().report.unwrap();
    let end = [r#"call "f""#; 4].join(" > ");
    assert_eq!(report.stack_text(), format!("{end} > 42 more > {end}"));
}
