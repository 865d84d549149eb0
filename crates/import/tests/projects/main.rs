//! Fusion projects, made by the test kit's writer, imported and played.

mod events;
mod movements;
mod numbers;
mod objects;
mod reading;

use fastloop_analysis::Analysis;
use fastloop_compiler::compile;
use fastloop_import::{GAME_SHEET, Game, import_project};
use fastloop_session::{Options, Problem, Session};
use fastloop_testkit::mfa::{Parameter, Project, Step, step};
use std::path::Path;

/// It compiles with no warning.
#[track_caller]
fn imported(project: &Project) -> Game {
    let game = import_project(&project.bytes()).unwrap();
    let compiled = compile(Path::new(GAME_SHEET), &game.in_memory()).unwrap();
    let mut problems = Analysis::of(&compiled).diagnostics();
    // The replays read what the events do not.
    problems.retain(|problem| !problem.message.contains("never read, so changing"));
    if let Some(problems) = Problem::all(problems, &compiled.sources) {
        panic!("{problems}\n{}", game.sheet);
    }
    game
}

/// It loses nothing of play, and passes those lines of a replay.
#[track_caller]
fn plays(project: &Project, replay: &str) -> Game {
    let game = imported(project);
    assert!(game.losses().iter().all(|loss| loss.affects.name() == "looks"), "{}", game.sheet);
    passes(&game, replay);
    game
}

#[track_caller]
fn passes(game: &Game, replay: &str) {
    let files = game.in_memory().with("try.replay", format!("play \"{GAME_SHEET}\"\n{replay}"));
    if let Err(problem) =
        Session::open(Path::new("try.replay"), &Options::default(), &files).and_then(|session| session.test())
    {
        panic!("{problem}\n{}", game.sheet);
    }
}

fn always() -> Step {
    step(-1, -1, [])
}

fn at_start() -> Step {
    step(-3, -1, [])
}

fn on_key(key: char) -> Step {
    step(-6, -1, [Parameter::Short(14, key as i16)])
}

fn collides(one: u16, other: u16) -> Step {
    step(2, -14, [Parameter::Object(other)]).of(one)
}

fn set_global(index: i16, tokens: &str) -> Step {
    step(-1, 3, [Parameter::Short(49, index), Parameter::number(tokens)])
}

/// Adds 1 to that global.
fn count_in(index: i16) -> Step {
    step(-1, 5, [Parameter::Short(49, index), Parameter::number("1")])
}

/// One of an active's actions that has no parameter.
fn act(object: u16, number: i16) -> Step {
    step(2, number, []).of(object)
}
