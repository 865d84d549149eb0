//! Properties of the machine, on generated sheets that mix every feature.

use crate::load;
use crate::oracle::Oracle;
use fastloop_runtime::{Progress, World};
use fastloop_testkit::{random_inputs, random_sheet};
use std::ops::Range;

const FRAMES: usize = 6;

/// `FASTLOOP_SHEETS` asks for a longer hunt.
fn seeds(usual: u64) -> Range<u64> {
    0..std::env::var("FASTLOOP_SHEETS").map_or(usual, |count| count.parse().unwrap())
}

fn start(seed: u64) -> (fastloop_session::Loaded, World) {
    let loaded = load(&random_sheet(seed)).unwrap_or_else(|problem| panic!("seed {seed}\n{problem}"));
    let world = World::new(loaded.game.clone(), 0, seed);
    (loaded, world)
}

#[test]
fn the_machine_agrees_with_a_literal_reading_of_the_rules() {
    for seed in seeds(300) {
        let (loaded, mut world) = start(seed);
        let mut oracle = Oracle::new(&loaded, seed);
        for (frame, input) in random_inputs(seed, FRAMES).into_iter().enumerate() {
            world.run_frame(input).unwrap();
            oracle.run_frame(input.held);
            assert!(oracle.agrees_with(&world), "seed {seed}, frame {}\n{}", frame + 1, random_sheet(seed));
        }
    }
}

#[test]
fn running_free_stepping_and_resuming_a_clone_give_the_same_world() {
    let mut steps = 0;
    for seed in seeds(100) {
        let (_, mut free) = start(seed);
        let mut stepped = free.clone();
        for input in random_inputs(seed, FRAMES) {
            free.run_frame(input).unwrap();
            stepped.begin_frame(input);
            let mut step = 0u32;
            while stepped.step().unwrap() == Progress::Stopped {
                step += 1;
                // Every step of a short frame, and a scattering of a long one's.
                if step < 100 || step.is_multiple_of(61) {
                    let mut clone = stepped.clone();
                    clone.finish_frame().unwrap();
                    assert!(clone == free, "seed {seed}, step {step}");
                }
            }
            assert!(stepped == free, "seed {seed}");
            steps += step;
        }
    }
    assert!(steps > 10_000, "the generated sheets do too little");
}

#[test]
fn a_snapshot_restores_the_world_and_shares_what_did_not_change() {
    for seed in seeds(40) {
        let (_, mut world) = start(seed);
        let mut previous = world.snapshot(None);
        for input in random_inputs(seed, FRAMES) {
            let mut restored = previous.restore();
            world.run_frame(input).unwrap();
            restored.run_frame(input).unwrap();
            assert!(restored == world, "seed {seed}");
            previous = world.snapshot(Some(&previous));
        }
        let again = world.snapshot(Some(&previous));
        assert!(world.instances().next().is_none() || again.bytes(Some(&previous)) < again.bytes(None));
    }
}

#[test]
fn a_decoded_world_goes_on_as_the_one_that_was_encoded() {
    for seed in seeds(100) {
        let (loaded, mut world) = start(seed);
        let (senses, mut decoded) = (loaded.program().code.senses, world.clone());
        let bytes_of = |world: &World| {
            let mut bytes = Vec::new();
            world.encode(&senses, &mut bytes);
            bytes
        };
        for input in random_inputs(seed, 2 * FRAMES) {
            decoded.decode(&senses, &bytes_of(&decoded));
            world.run_frame(input).unwrap();
            decoded.run_frame(input).unwrap();
            assert_eq!(bytes_of(&decoded), bytes_of(&world), "seed {seed}");
            let globals = |world: &World| {
                loaded.program().globals.iter().map(|global| world.register(global.register)).collect::<Vec<_>>()
            };
            assert_eq!(globals(&decoded), globals(&world), "seed {seed}");
        }
    }
}
