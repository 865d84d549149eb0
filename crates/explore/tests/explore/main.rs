mod enumeration;
mod limits;
mod rooms;
mod soundness;

use fastloop_debugger::{Debugger, Timeline};
use fastloop_explore::{Answer, Exploration, Goal, Monitor, Question};
use fastloop_host::InMemory;
use fastloop_session::Loaded;
use std::path::Path;

fn start(sheet: &str) -> Debugger {
    let loaded = Loaded::open(Path::new("game.sheet"), &InMemory::default().with("game.sheet", sheet)).unwrap();
    Debugger::new(loaded, Timeline::default(), None)
}

fn reach(conditions: &str) -> Question {
    Question::new(Goal::Reach(conditions.into()))
}

fn answer(debugger: &Debugger, question: Question) -> Answer {
    Exploration::new(debugger, question, "goal").unwrap().run(&Monitor::default()).answer
}

fn length(answer: &Answer) -> Option<usize> {
    if let Answer::Found(inputs) = answer { Some(inputs.len()) } else { None }
}
