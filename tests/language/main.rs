//! The language, the machine and the headless commands, as a user meets them.

mod allocations;
mod cases;
mod commands;
mod docs;
mod edits;
mod formatting;
mod generated;
mod limits;
mod listening;
mod mistakes;
mod renaming;
mod untidy;
mod view;
mod warnings;
mod work;

use fastloop_host::InMemory;
use fastloop_program::LevelId;
use fastloop_runtime::World;
use fastloop_session::{Loaded, Problem};
use fastloop_testkit::random_inputs;
use std::path::{Path, PathBuf};

fn load(sheet: &str) -> Result<Loaded, Problem> {
    Loaded::open(Path::new("game.sheet"), &InMemory::default().with("game.sheet", sheet))
}

/// The world after so many frames of the seed's random inputs.
fn played(sheet: &str, seed: u64, frames: usize) -> World {
    let mut world = World::new(load(sheet).unwrap_or_else(|problem| panic!("{problem}")).game, LevelId::FIRST, seed);
    random_inputs(seed, frames).into_iter().for_each(|input| world.run_frame(input).unwrap());
    world
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files under a folder of the project that have this extension. There is at least one.
fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(in_project(folder))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let found: Vec<_> = all.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    assert!(!found.is_empty(), "no .{extension} in {folder}");
    found
}

fn fastloop() -> assert_cmd::Command {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_fastloop"))
}
