//! Every replay of the project passes in native code, with the same world and the same work after each frame.

use fastloop_host::Disk;
use fastloop_native::{Pace, accelerate_at};
use fastloop_runtime::{Game, World};
use fastloop_session::{Options, Session};
use std::collections::BTreeSet;
use std::path::Path;
use walkdir::WalkDir;

/// Unoptimised, Cranelift takes seconds over a game that includes a movement sheet. `FASTLOOP_REPLAYS=all` tries them all.
const USUAL_STEP: usize = 40;

/// Gives the world after each frame.
fn passed(session: &Session) -> Vec<World> {
    let (mut world, mut playback, mut frames) = (session.start(), session.playback(true), Vec::new());
    while let Some(input) = playback.next_checked_input(&mut world).unwrap() {
        world.run_frame(input).unwrap();
        frames.push(world.clone());
    }
    frames
}

#[test]
fn each_passes_both_ways() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = ["tests/cases", "sheets", "examples", "templates"]
        .into_iter()
        .flat_map(|folder| WalkDir::new(project.join(folder)).sort_by_file_name());
    let replays = files.map(|entry| entry.unwrap().into_path()).filter(|path| Session::is_replay(path));
    let step = if std::env::var_os("FASTLOOP_REPLAYS").is_some() { 1 } else { USUAL_STEP };
    let mut shares = Vec::new();
    for replay in replays.step_by(step) {
        println!("{}", replay.display());
        let mut session = Session::open(&replay, &Options::default(), &Disk).unwrap();
        let program = session.loaded.game.program().clone();
        session.loaded.game = Game::new(program.clone());
        let never =
            Pace { warm_up: 0, noted_steps: u64::MAX, patience: u64::MAX, is_in_background: false, ..Pace::USUAL };
        let right = passed(&session);
        session.loaded.game = Game::new(program.clone());
        let counts = accelerate_at(&session.loaded.game, never);
        passed(&session);
        let work: u64 = right.iter().map(World::work_done).sum();

        // The first run is noted, and compiled towards its end.
        session.loaded.game = Game::new(program);
        // Each level is noted by itself, so a game with several takes more runs.
        let levels = BTreeSet::from_iter(right.iter().map(World::level)).len().max(1) as u64;
        let tally = accelerate_at(
            &session.loaded.game,
            Pace {
                noted_steps: counts.noted_steps() / levels,
                patience: counts.noted_steps() / 2,
                patience_for_each: 0,
                ..never
            },
        );
        // What native code refuses in one run is compiled for the next.
        for _ in 0..levels + 3 {
            passed(&session);
        }
        let before = tally.interpreted_work();
        let found = passed(&session);
        assert_eq!(right.len(), found.len());
        for (frame, (right, found)) in (1..).zip(right.iter().zip(&found)) {
            assert!(right == found && right.work_done() == found.work_done(), "frame {frame} differs");
        }
        shares.push(100 * work.saturating_sub(tally.interpreted_work() - before) / work.max(1));
    }
    let mean = shares.iter().sum::<u64>() / shares.len() as u64;
    println!("in {} replays, native code did {mean}% of the work on average", shares.len());
    assert!(mean >= 50, "native code did too little for the test to show anything");
}
