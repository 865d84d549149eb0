mod assumptions;
mod enumeration;
mod forgetting;
mod limits;
mod nested_sheets;
mod quick;
mod rooms;
mod scratch_sheets;
mod soundness;

use fastloop_explore::{Answer, Exploration, Goal, Monitor, Question, Report, Start};
use fastloop_host::{Desktop, Files, InMemory};
use fastloop_runtime::World;
use fastloop_session::{Loaded, Options, Session};
use std::path::Path;

/// A game at the moment that a search is to start from.
struct Paused {
    loaded: Loaded,
    world: World,
    seed: u64,
}

impl Paused {
    fn open(path: &Path, options: &Options, files: &dyn Files) -> Paused {
        let session = Session::open(path, options, files).unwrap();
        Paused { world: session.start(), seed: session.seed, loaded: session.loaded }
    }

    fn ask(&self, question: Question) -> Exploration {
        Exploration::new(&self.loaded, Start { world: self.world.clone(), seed: self.seed }, question, "goal").unwrap()
    }
}

fn start_with(sheet: &str, options: &Options) -> Paused {
    Paused::open(Path::new("game.sheet"), options, &InMemory::default().with("game.sheet", sheet))
}

fn start(sheet: &str) -> Paused {
    start_with(sheet, &Options::default())
}

fn reach(conditions: &str) -> Question {
    Question::new(Goal::Reach(conditions.into()))
}

fn report(game: &Paused, question: Question) -> Report {
    game.ask(question).run(&Desktop, &Monitor::default())
}

fn answer(game: &Paused, question: Question) -> Answer {
    report(game, question).answer
}

fn length(answer: &Answer) -> Option<usize> {
    if let Answer::Found(inputs) = answer { Some(inputs.len()) } else { None }
}
