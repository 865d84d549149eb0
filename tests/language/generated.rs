//! Properties of the machine, on generated sheets that mix every feature.

use fastloop_program::BuiltIn;
use fastloop_runtime::Progress;
use fastloop_testkit::{Oracle, expect, for_each_game, same};
use std::collections::BTreeMap;

const FRAMES: usize = 8;

#[test]
fn the_machine_agrees_with_a_literal_reading_of_the_rules_on_every_built_in() {
    let mut frames_using: BTreeMap<_, _> = BuiltIn::names().map(|name| (name, 0)).collect();
    for_each_game(200, FRAMES, |case| {
        let mut world = case.world();
        let mut oracle = Oracle::new(&case.loaded, case.seed);
        for (&input, frame) in case.inputs.iter().zip(1..) {
            same("the outcome", Ok(()), world.run_frame(input))?;
            let mut used = oracle.run_frame(input).built_ins;
            oracle.check(&world).map_err(|fault| format!("after frame {frame}, {fault}"))?;
            if frame == FRAMES && case.seed.is_multiple_of(4) {
                used.extend(oracle.check_watches(&case.loaded, &mut world)?);
            }
            for name in used {
                *frames_using.get_mut(name).unwrap() += 1;
            }
        }
        Ok(())
    });
    frames_using.retain(|_, frames| *frames < 3);
    assert!(frames_using.is_empty(), "the generated sheets hardly run these: {frames_using:?}");
}

#[test]
fn running_free_stepping_and_resuming_a_clone_give_the_same_world() {
    let mut clones = 0;
    for_each_game(40, FRAMES, |case| {
        let mut free = case.world();
        let mut stepped = case.world();
        for &input in &case.inputs {
            free.run_frame(input).unwrap();
            stepped.begin_frame(input);
            let mut step = 0u32;
            while stepped.step().unwrap() == Progress::Stopped {
                step += 1;
                // Every step of a short frame, and a scattering of a long one's.
                if step < 100 || step.is_multiple_of(61) {
                    let mut clone = stepped.clone();
                    clone.finish_frame().unwrap();
                    expect(clone == free, || format!("a clone made at step {step} ends differently"))?;
                    same(format_args!("the work of a clone made at step {step}"), free.work_done(), clone.work_done())?;
                    clones += 1;
                }
            }
            expect(stepped == free, || "stepping ends differently".into())?;
        }
        Ok(())
    });
    assert!(clones > 4_000, "the generated sheets do too little");
}

#[test]
fn a_snapshot_restores_the_world_and_shares_what_did_not_change() {
    let mut savings = 0;
    for_each_game(60, FRAMES, |case| {
        let mut world = case.world();
        let mut previous = world.snapshot(None);
        for &input in &case.inputs {
            let mut restored = previous.restore();
            world.run_frame(input).unwrap();
            restored.run_frame(input).unwrap();
            expect(restored == world, || "a restored world goes on differently".into())?;
            previous = world.snapshot(Some(&previous));
        }
        if world.instances().next().is_some() {
            let again = world.snapshot(Some(&previous));
            expect(again.bytes(Some(&previous)) < again.bytes(None), || "nothing is shared".into())?;
            savings += 1;
        }
        Ok(())
    });
    assert!(savings > 30);
}
