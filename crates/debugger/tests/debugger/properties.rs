//! Debugging, stepping and rewinding never change a run, tried on generated games.

use crate::played::{Played, start};
use fastloop_compiler::EventId;
use fastloop_debugger::{Breakpoint, Debugger, Direction, Moment, Place, Step, Watch};
use fastloop_runtime::{Input, World};
use fastloop_testkit::{Case, PLENTY_OF_WORK, Run, for_each_game, for_each_long_game, for_each_wild_game, same};

const FRAMES: usize = 5;

fn only(world: &World) -> Run {
    Run { frames: vec![world.clone()] }
}

fn check_rewinding(case: &Case) -> Result<(), String> {
    for limit in Run::free(case, PLENTY_OF_WORK).telling_limits(case.seed) {
        let right = Run::free(case, limit);
        let compare =
            |way: &str, frames| right.compare(&Run { frames }).map_err(|it| format!("{way} under {limit}, {it}"));
        let mut debugger = start(case, limit);
        let mut played = Vec::new();
        for &input in &case.inputs[..right.frames.len()] {
            debugger.play_frame(input);
            played.push(debugger.world().clone());
        }
        compare("played", played)?;

        let mut rewound = Vec::new();
        let mut from_within = Vec::new();
        for frame in (1..=right.frames.len() as u64).rev() {
            rewound.insert(0, debugger.world().clone());
            debugger.go_to(Moment { frame, step: case.seed % 20 });
            debugger.go_to(Moment::after(frame));
            from_within.insert(0, debugger.world().clone());
            debugger.go_to(Moment::after(frame - 1));
        }
        compare("rewound", rewound)?;
        compare("resumed from within a frame", from_within)?;
    }
    Ok(())
}

#[test]
fn a_rewound_frame_has_the_same_world_work_and_fault() {
    for_each_game(40, FRAMES, check_rewinding);
    for_each_wild_game(15, FRAMES, check_rewinding);
    for_each_long_game(2, FRAMES, check_rewinding);
}

fn look_around(debugger: &mut Debugger) {
    let now = debugger.moment();
    _ = (
        debugger.report(now),
        debugger.picked(),
        debugger.why(EventId::new(0)),
        debugger.last_write(&Watch::new("g1")),
    );
    _ = debugger.value(&Watch::new(r#"hp("F") + selected count("G")"#));
    let history = debugger.history().clone();
    fastloop_debugger::Job::new(async move { history.overlap(now).await }).finish();
}

#[test]
fn breakpoints_and_questions_change_neither_the_world_nor_the_work_nor_a_fault() {
    let mut all_stops = 0;
    for_each_game(30, FRAMES, |case| {
        let limit = Run::free(case, PLENTY_OF_WORK).telling_limits(case.seed)[case.seed as usize % 2];
        let right = Run::free(case, limit);
        let mut debugger = start(case, limit);
        let condition = r#"v("A") > 1 and NEGATE: "F" overlapping backdrop"#;
        let guarded = |clause| Breakpoint { condition: condition.into(), ..Breakpoint::new(Place::Clause(clause)) };
        let clauses = case.loaded.compiled.outline.clauses.indices().skip(case.seed as usize % 23).step_by(23);
        debugger
            .set_breakpoints(clauses.map(guarded).chain([Breakpoint::new(Place::Change(Watch::new("g0")))]).collect());
        let mut frames = Vec::new();
        for &input in &case.inputs[..right.frames.len()] {
            let mut stops = 0;
            while debugger.play_frame(input).is_some() && debugger.world().is_mid_frame() {
                stops += 1;
                if stops < 3 {
                    look_around(&mut debugger);
                }
            }
            all_stops += stops;
            frames.push(debugger.world().clone());
        }
        right.compare(&Run { frames })
    });
    assert!(all_stops > 200, "{all_stops}");
}

fn check_stepping(case: &Case) -> Result<(), String> {
    let mut debugger = Played::new(case, PLENTY_OF_WORK).debugger;
    let step = [Step::Clause, Step::Event, Step::Frame][case.seed as usize % 3];
    debugger.go_to(Moment::after(case.seed % 4));
    let mut visited = Vec::new();
    for &input in case.inputs.iter().cycle().take(if step == Step::Frame { 6 } else { 60 }) {
        visited.push((debugger.moment(), only(debugger.world())));
        debugger.step(step, Direction::Forward, input);
    }
    for (moment, right) in visited.into_iter().rev() {
        debugger.step(step, Direction::Back, Input::default());
        same("the moment", moment, debugger.moment())?;
        right.compare(&only(debugger.world())).map_err(|fault| format!("back at {moment:?}, {fault}"))?;
    }
    Ok(())
}

#[test]
fn steps_forward_and_as_many_back_restore_the_world_and_the_work() {
    for_each_game(24, FRAMES, check_stepping);
    for_each_long_game(1, FRAMES, check_stepping);
}

#[test]
fn any_frame_comes_back_however_thin_the_history() {
    let mut debugger = crate::start("global n\n+ repeat 40000 times\n- set n to (n * 3 + frame) mod 9973");
    debugger.limit_history(8000);
    let mut worlds = vec![only(debugger.world())];
    for _ in 0..120 {
        debugger.play_frame(Input::default());
        worlds.push(only(debugger.world()));
        assert!(debugger.history_bytes() <= 8000);
    }
    assert!(debugger.history_bytes() > 0);
    for frame in [119, 3, 77, 78, 0, 120, 41] {
        debugger.go_to(Moment::after(frame));
        worlds[frame as usize].compare(&only(debugger.world())).unwrap();
    }
}
