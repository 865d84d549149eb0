//! What must hold for any sheet, tried on generated ones.

use crate::start;
use fastloop_debugger::{Breakpoint, Cause, Debugger, Direction, Moment, Outcome, Place, Step, StepReport, Watch};
use fastloop_runtime::{Input, World};
use fastloop_testkit::{random_inputs, random_sheet};

const FRAMES: usize = 5;

fn played(seed: u64) -> Debugger {
    let mut debugger = start(&random_sheet(seed));
    random_inputs(seed, FRAMES).into_iter().for_each(|input| _ = debugger.play_frame(input));
    debugger
}

fn trace(debugger: &mut Debugger, frame: u64) -> Vec<StepReport> {
    let mut reports = Vec::new();
    debugger.trace(frame, usize::MAX, &mut |report| {
        reports.push(report);
        true
    });
    reports
}

#[test]
fn debugging_never_changes_a_run() {
    for seed in 0..20 {
        let mut debugger = start(&random_sheet(seed));
        let mut plain = World::new(debugger.loaded().game.clone(), 0, 0);
        let clauses = debugger.loaded().compiled.outline.clauses.len() as u32;
        let guarded =
            |clause| Breakpoint { condition: r#"v("A") > 1"#.into(), ..Breakpoint::new(Place::Clause(clause)) };
        let on_change = Breakpoint::new(Place::Change(Watch::new("g0")));
        debugger.set_breakpoints((seed as u32..clauses).step_by(23).map(guarded).chain([on_change]).collect());
        for input in random_inputs(seed, FRAMES) {
            plain.run_frame(input).unwrap();
            let mut stops = 0;
            while debugger.play_frame(input).is_some() && debugger.moment().is_mid_frame() {
                stops += 1;
                if stops < 3 {
                    let now = debugger.moment();
                    _ = (debugger.report(now), debugger.overlap(now), debugger.picked(), debugger.why(0));
                    debugger.value(&Watch::new(r#"hp("F") + selected count("G")"#)).unwrap();
                }
            }
            assert_eq!(debugger.world(), &plain, "seed {seed}");
        }
    }
}

#[test]
fn steps_forward_and_as_many_back_restore_the_world() {
    for seed in 0..24 {
        let mut debugger = played(seed);
        let step = [Step::Clause, Step::Event, Step::Frame][seed as usize % 3];
        debugger.go_to(Moment::after(seed % 4));
        let mut visited = Vec::new();
        for input in random_inputs(seed + 1, if step == Step::Frame { 6 } else { 90 }) {
            visited.push((debugger.moment(), debugger.world().clone()));
            debugger.step(step, Direction::Forward, input);
        }
        for (moment, world) in visited.into_iter().rev() {
            debugger.step(step, Direction::Back, Input::default());
            assert_eq!((debugger.moment(), debugger.world()), (moment, &world), "seed {seed}");
        }
    }
}

#[test]
fn the_last_write_is_the_last_change_in_a_full_trace() {
    let mut found = 0;
    for seed in 0..30 {
        let mut debugger = played(seed);
        let steps: Vec<_> = (1..=FRAMES as u64).flat_map(|frame| trace(&mut debugger, frame)).collect();
        let level_start = FRAMES as u64 - debugger.world().frame() as u64;
        let of_instances = debugger.world().instances().take(3).map(|each| Watch::of(debugger.world(), each, "v"));
        let watches: Vec<_> = ["g0", "g1", "gd", "gt"].map(Watch::new).into_iter().chain(of_instances).collect();
        for watch in watches {
            let name = watch.expression.split('(').next();
            let in_reach = steps.iter().rev().filter(|step| watch.id.is_none() || step.moment.frame > level_start);
            let expected = in_reach.into_iter().find_map(|step| {
                let changes = step.changes.iter().filter(|change| change.label.split('(').next() == name);
                let (_, old, new) =
                    changes.flat_map(|change| &change.values).find(|each| each.0 == watch.id && each.1 != each.2)?;
                Some((step.moment, Cause::Action(step.clause), Some(old.clone()), Some(new.clone())))
            });
            let write = debugger.last_write(&watch).unwrap();
            found += usize::from(expected.is_some());
            // With no old value it was made so, not changed.
            let actual = write.old.is_some().then_some((write.moment, write.cause, write.old, write.new));
            assert_eq!(actual, expected, "seed {seed}, {watch}");
        }
    }
    assert!(found > 60, "{found}");
}

#[test]
fn a_summary_and_a_why_agree_with_a_full_trace() {
    for seed in 0..20 {
        let mut debugger = played(seed);
        let (steps, summary) = (trace(&mut debugger, FRAMES as u64), debugger.summary());
        for (summary, clause) in summary.clauses.iter().zip(0..) {
            let own: Vec<_> = steps.iter().filter(|step| step.clause == clause).collect();
            let failed = own.iter().filter(|step| step.outcome == Outcome::False).count();
            assert_eq!((summary.reached, summary.failed), (own.len() as u64, failed as u64), "seed {seed}");
            assert_eq!(summary.last.as_ref().map(|last| last.moment), own.last().map(|last| last.moment));
        }
        for (event, id) in debugger.loaded().compiled.outline.events.clone().iter().zip(0..).step_by(3) {
            let why = debugger.why(id);
            assert_eq!(why.runs, steps.iter().filter(|step| step.clause == event.actions.start).count() as u64);
            assert!(!why.reasons.is_empty(), "seed {seed}: {why:?}");
        }
    }
}

#[test]
fn any_frame_comes_back_however_thin_the_history() {
    let mut debugger = start("global n\n+ repeat 40000 times\n- set n to (n * 3 + frame) mod 9973");
    debugger.limit_history(8000);
    let mut worlds = vec![debugger.world().clone()];
    for _ in 0..120 {
        debugger.play_frame(Input::default());
        worlds.push(debugger.world().clone());
        assert!(debugger.history_bytes() <= 8000);
    }
    assert!(debugger.history_bytes() > 0);
    for frame in [119, 3, 77, 78, 0, 120, 41] {
        debugger.go_to(Moment::after(frame));
        assert_eq!(debugger.world(), &worlds[frame as usize]);
    }
}
