//! Native code against the interpreter and the oracle, on generated sheets. The seed chooses when each is compiled.

use fastloop_native::{Pace, Tally, accelerate_at};
use fastloop_runtime::{Game, Input, Progress, Until, World};
use fastloop_testkit::{
    Case, Oracle, PLENTY_OF_WORK, Run, for_each_game, for_each_long_game, for_each_small_game, for_each_wild_game, same,
};
use std::sync::Arc;

const FRAMES: usize = 8;

/// The same case with a game of its own, which is only ever interpreted.
fn interpreted(case: &Case) -> Case {
    let mut loaded = case.loaded.clone();
    loaded.game = Game::new(loaded.game.program().clone());
    Case { seed: case.seed, loaded, inputs: case.inputs.clone() }
}

/// The first compile comes anywhere, even in the middle of a frame. For most seeds that is in the second run, when all
/// has been noted. For the rest it is in the first, so that native code often leaves and is compiled again.
fn compiled(case: &Case, limit: u64) -> (Case, Arc<Tally>) {
    let never = Pace {
        warm_up: 0,
        noted_steps: u64::MAX,
        patience: u64::MAX,
        patience_for_each: 0,
        patience_for_entries: 0,
        least_heat: 2,
        long_turn: if case.seed.is_multiple_of(2) { 0 } else { Pace::USUAL.long_turn },
        is_in_background: false,
    };
    let counted = interpreted(case);
    let counts = accelerate_at(&counted.loaded.game, never);
    Run::free(&counted, limit);
    let share = |percent: u64| counts.noted_steps() * percent / 100;
    let pace = match case.seed % 5 {
        0 => Pace {
            warm_up: share(case.seed % 7),
            noted_steps: share(5 + case.seed % 11 * 8),
            patience: share(100),
            ..never
        },
        _ => Pace { noted_steps: share(100 + case.seed % 97), ..never },
    };
    let case = interpreted(case);
    let tally = accelerate_at(&case.loaded.game, pace);
    (case, tally)
}

fn run_in_slices(world: &mut World, input: Input, work: u64) {
    world.begin_unmarked_frame(input);
    while world.resume(Until::work(work)) == Ok(Progress::GaveWay) {
        // A clone has nothing but what native code has handed back.
        *world = world.clone();
    }
}

/// For each game, the percentage of its work that native code did once it was compiled.
#[derive(Default)]
struct Share(Vec<u64>);

impl Share {
    fn note(&mut self, run: &Run, interpreted: u64) {
        let all = run.frames.iter().map(World::work_done).sum::<u64>().max(1);
        self.0.push(100 * all.saturating_sub(interpreted) / all);
    }

    fn require(&self, percent: u64) {
        let mean = self.0.iter().sum::<u64>() / self.0.len() as u64;
        println!("in {} games, native code did {mean}% of the work on average", self.0.len());
        assert!(mean >= percent, "native code did too little for the test to show anything");
    }
}

/// Gives the native case, with its code made.
fn agree(case: &Case, limit: u64, share: &mut Share) -> Result<Case, String> {
    let plain = interpreted(case);
    let right = Run::free(&plain, limit);
    let (native, tally) = compiled(case, limit);
    for _ in 0..2 {
        right.compare(&Run::free(&native, limit)).map_err(|fault| format!("while it is compiled: {fault}"))?;
    }

    let before = tally.interpreted_work();
    right.compare(&Run::free(&native, limit)).map_err(|fault| format!("once it is compiled: {fault}"))?;
    share.note(&right, tally.interpreted_work() - before);

    let slice = 140 + case.seed % 13 * right.most_work() / 40;
    let sliced = Run::of(&native, limit, |world, input| run_in_slices(world, input, slice));
    right.compare(&sliced).map_err(|fault| format!("in slices of {slice}: {fault}"))?;
    for limit in right.telling_limits(case.seed).into_iter().skip(1 + case.seed as usize % 3).take(1) {
        Run::free(&plain, limit)
            .compare(&Run::free(&native, limit))
            .map_err(|fault| format!("with a limit of {limit}: {fault}"))?;
    }
    Ok(native)
}

fn agree_with_oracle(case: &Case, share: &mut Share) -> Result<(), String> {
    let native = agree(case, PLENTY_OF_WORK, share)?;
    let mut world = native.world();
    let mut oracle = Oracle::new(&native.loaded, case.seed);
    for (&input, frame) in case.inputs.iter().zip(1..) {
        same("the outcome", Ok(()), world.run_frame(input))?;
        oracle.run_frame(input);
        oracle.check(&world).map_err(|fault| format!("after frame {frame}, {fault}"))?;
    }
    Ok(())
}

#[test]
fn small_games_agree_with_the_interpreter_and_the_oracle() {
    let mut share = Share::default();
    for_each_small_game(30, 4, |case| agree_with_oracle(case, &mut share));
    share.require(50);
}

#[test]
fn ordinary_games_agree_with_the_interpreter_and_the_oracle() {
    let mut share = Share::default();
    for_each_game(6, FRAMES, |case| agree_with_oracle(case, &mut share));
    share.require(40);
}

#[test]
fn games_with_the_largest_and_smallest_numbers_meet_the_same_limits() {
    let mut share = Share::default();
    for_each_wild_game(5, FRAMES, |case| agree(case, 100_000, &mut share).map(|_| ()));
    share.require(30);
}

#[test]
fn long_frames_go_back_into_native_code() {
    let mut share = Share::default();
    for_each_long_game(2, 3, |case| agree(case, PLENTY_OF_WORK, &mut share).map(|_| ()));
    share.require(30);
}
