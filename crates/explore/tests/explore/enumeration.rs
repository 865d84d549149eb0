//! The search against trying every sequence with no merging, on generated sheets.

use crate::{length, reach, start};
use fastloop_explore::{Answer, Goal, Monitor, Question};
use fastloop_host::{Desktop, InMemory};
use fastloop_program::{Controls, Point};
use fastloop_runtime::{Input, Scope, World};
use fastloop_session::replay::Recording;
use fastloop_session::{Options, Session};
use fastloop_syntax::Text;
use fastloop_testkit::{CONTROLS, Staffed, random_inputs, random_sheet};
use std::collections::BTreeMap;
use std::path::Path;

const DEPTH: usize = 4;
const DIGEST: &str = r#"g0 + 41 * g1 + 1681 * g2 + 7 * count("F") + 131 * count("G")"#;

/// Visits the world after every sequence of up to [`DEPTH`] inputs.
fn enumerate(world: &World, inputs: &[Input], depth: usize, visit: &mut impl FnMut(&mut World, usize)) {
    for &input in inputs {
        let mut next = world.clone();
        next.run_frame(input).unwrap();
        visit(&mut next, depth);
        if depth < DEPTH {
            enumerate(&next, inputs, depth + 1, visit);
        }
    }
}

fn test_replay(sheet: &str, replay: &str) -> Result<World, String> {
    let files = InMemory::default().with("game.sheet", sheet).with("found.replay", replay);
    Session::open(Path::new("found.replay"), &Options::default(), &files)
        .unwrap()
        .test()
        .map_err(|problem| problem.to_string())
}

#[test]
fn the_answer_and_the_shortest_length_agree_and_each_replay_does_what_it_claims() {
    let (mut deep_finds, mut needing_input) = (0, 0);
    for seed in 0..20 {
        let sheet = random_sheet(seed);
        let mut game = start(&sheet);
        let mut lead_up = Recording::new("game.sheet", None, 0);
        for input in random_inputs(seed, seed as usize % 3) {
            game.world.run_frame(input).unwrap();
            lead_up.frame(input);
        }
        let pair = [CONTROLS[seed as usize % 3], CONTROLS[(seed as usize + 1) % 3]];
        let held =
            [&pair[..0], &pair[..1], &pair[1..], &pair[..]].map(|held| held.iter().copied().collect::<Controls>());
        let digest = game.loaded.watch(Text::lone(DIGEST), None).unwrap();
        let mut soonest = BTreeMap::new();
        enumerate(&game.world, &held.map(|held| Input { held, pointer: Point::ZERO }), 1, &mut |world, depth| {
            let known = soonest.entry(world.evaluate(&digest, Scope::Fresh).unwrap().to_string()).or_insert(depth);
            *known = depth.min(*known);
        });
        let mut cases: Vec<_> = soonest.into_iter().map(|(value, depth)| (Some(depth), value)).collect();
        cases.sort();
        for (shortest, value) in cases.into_iter().rev().take(3).chain([(None, "123456789".to_owned())]) {
            let goal = Goal::Never(format!("{DIGEST} = {value}"));
            let question = Question { controls: Some(held[3]), frames: Some(DEPTH as u64), ..Question::new(goal) };
            let exploration = game.ask(question.clone());
            let answer = exploration.run(&Desktop, &Monitor::default()).answer;
            assert_eq!(length(&answer), shortest, "seed {seed}, value {value}");
            let Answer::Found(inputs) = answer else { continue };
            deep_finds += usize::from(inputs.len() == DEPTH);
            needing_input += usize::from(inputs.iter().any(|input| !input.held.is_empty()));
            let failure = test_replay(&sheet, &exploration.replay(lead_up.clone(), &inputs)).unwrap_err();
            let frame = seed as usize % 3 + inputs.len();
            assert!(failure.contains(&format!("after frame {frame}, this must never hold")), "{failure}");

            let question = Question { goal: Goal::Reach(question.goal.conditions().into()), ..question };
            let exploration = game.ask(question);
            let Answer::Found(inputs) = exploration.run(&Desktop, &Monitor::default()).answer else {
                panic!("seed {seed}")
            };
            let replay = exploration.replay(lead_up.clone(), &inputs);
            assert!(replay.lines().last().unwrap().starts_with("expect "));
            test_replay(&sheet, &replay).unwrap();
        }
    }
    assert!(deep_finds >= 5 && needing_input >= 5, "{deep_finds} deep finds, {needing_input} that need input");
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let game = start(
        "global a\nglobal b\n+ repeat while joystick left\n- set a to (a * 3 + 1) mod 101\n\
         + repeat while joystick right\n- set b to (b * 5 + a) mod 103\n+ player presses fire 1\n- set a to b",
    );
    for quick in [false, true] {
        let exploration = game.ask(Question { quick, ..reach("a = 77 and b = 20") });
        let [one, two, five] = [1, 2, 5].map(|threads| {
            let report = exploration.run(&Staffed(threads), &Monitor::default());
            (report.answer, report.progress.states, report.progress.frames_tried)
        });
        assert!(length(&one.0).is_some() && one.1 > 100, "{one:?}");
        assert_eq!([&one, &one], [&two, &five]);
    }
}
