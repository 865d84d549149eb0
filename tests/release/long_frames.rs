//! Work may be charged more truly than a release charged it, but a frame that it finished within a second must still finish.

use crate::all_releases;
use fastloop_host::InMemory;
use fastloop_program::LevelId;
use fastloop_program::limits::WORK_PER_FRAME;
use fastloop_runtime::{Input, World};
use fastloop_session::Loaded;
use std::path::Path;

/// Only one in so many of the passes is run.
const SHARE: u64 = 2_000;

fn work_of_loop(declarations: &str, clauses: &str, passes: u64) -> u64 {
    let body = clauses.replace(" ; ", "\n");
    let sheet = format!("{declarations}+ frame = 2\n- start fastloop(\"k\") {passes} times\n+ on loop \"k\"\n{body}\n");
    let loaded = Loaded::open(Path::new("game.sheet"), &InMemory::default().with("game.sheet", sheet)).unwrap();
    let mut world = World::new(loaded.game, LevelId::FIRST, 0);
    world.run_frame(Input::default()).unwrap();
    world.run_frame(Input::default()).unwrap();
    world.work_done()
}

#[test]
fn loops_that_were_finished_within_a_second_are_within_the_work_limit() {
    let mut past_the_limit = Vec::new();
    for release in all_releases() {
        let read = |name| std::fs::read_to_string(release.join(name)).unwrap();
        let declarations = read("long-frames.sheet");
        for line in read("long-frames.tsv").lines() {
            let (passes, clauses) = line.split_once('\t').unwrap();
            let passes: u64 = passes.parse().unwrap();
            let tried = passes.div_ceil(SHARE);
            let added = work_of_loop(&declarations, clauses, 1 + tried) - work_of_loop(&declarations, clauses, 1);
            let work = added * passes / tried;
            if work > WORK_PER_FRAME {
                past_the_limit.push(format!("{work}: {clauses}"));
            }
        }
    }
    assert!(past_the_limit.is_empty(), "{}", past_the_limit.join("\n"));
}
