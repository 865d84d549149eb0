//! A question made ready to answer, and the replay of a way that was found.

use crate::question::DEFAULT_CONTROLS;
use crate::search::Search;
use crate::{Assumptions, Goal, MOST_CONTROLS, Monitor, Question, Report};
use fastloop_host::Host;
use fastloop_program::{Control, Controls, Point, Senses};
use fastloop_runtime::{Input, Instance, Probe, World};
use fastloop_session::replay::Recording;
use fastloop_session::{Loaded, Problem};
use fastloop_syntax::DiagnosticCode;

/// The moment that a search goes on from.
#[derive(Clone)]
pub struct Start {
    /// Between two frames.
    pub world: World,
    /// What its run began with.
    pub seed: u64,
}

#[derive(Clone)]
pub struct Exploration {
    pub question: Question,
    pub(crate) loaded: Loaded,
    pub(crate) start: World,
    pub(crate) goal: Probe,
    /// Those of the game and of the goal.
    pub(crate) senses: Senses,
    pub(crate) controls: Controls,
    /// Every combination of the controls, those with fewer held first.
    pub(crate) inputs: Vec<Input>,
    pub(crate) assumed: Assumptions,
}

impl Exploration {
    /// It runs no frame, so it is quick for any game. An error in the goal calls it `origin`.
    pub fn new(loaded: &Loaded, start: Start, question: Question, origin: &str) -> Result<Exploration, Problem> {
        let goal = loaded.typed(origin, question.goal.conditions(), |loaded, text| loaded.check(text, None))?.probe;
        if let Some(fault) = start.world.fault() {
            return Err(loaded.problem(fault, &start.world));
        }
        assert!(!start.world.is_mid_frame(), "a search starts between two frames");
        let senses = loaded.program().code.senses.union(goal.senses());
        let controls = controls_to_try(&question, &senses)?;
        let inputs = inputs_to_try(&question, controls, &start.world);
        let assumed = Assumptions::of(&start, &senses);
        Ok(Exploration {
            question,
            loaded: loaded.clone(),
            start: start.world,
            goal,
            senses,
            controls,
            inputs,
            assumed,
        })
    }

    /// The same question from the same start, for a search that skips nothing.
    pub fn in_full(&self) -> Exploration {
        let question = Question { quick: false, ..self.question.clone() };
        Exploration { inputs: inputs_to_try(&question, self.controls, &self.start), question, ..self.clone() }
    }

    /// Returns when it has an answer, meets a limit or is cancelled.
    pub fn run(&self, host: &dyn Host, monitor: &Monitor) -> Report {
        let mut search = std::pin::pin!(Search::new(self, host, monitor).run());
        loop {
            if let Some(report) = crate::background::slice(search.as_mut()) {
                return report;
            }
        }
    }

    /// The frame that the inputs found will follow.
    pub fn start_frame(&self) -> u64 {
        self.start.frames_run()
    }

    /// `recording`, which leads up to the start, and then the inputs found, with the goal as its check.
    pub fn replay(&self, mut recording: Recording, inputs: &[Input]) -> String {
        let conditions = Vec::from_iter(self.question.goal.conditions().lines().map(str::trim)).join(" ");
        if let Goal::Never(_) = self.question.goal {
            recording.line(&format!("never {conditions}"));
        }
        for &input in inputs {
            recording.frame(input);
        }
        if let Goal::Reach(_) = self.question.goal {
            recording.line(&format!("expect {conditions}"));
        }
        recording.finish()
    }

    pub(crate) fn most_frames(&self) -> u32 {
        match self.question.frames {
            Some(frames) => u32::try_from(frames).unwrap_or(u32::MAX),
            None => u32::MAX,
        }
    }

    /// The top left of each of the followed object's instances, in the level where the search began.
    pub(crate) fn places(&self, world: &World) -> Vec<Point> {
        let Some(object) = self.question.follow.filter(|_| world.level() == self.start.level()) else {
            return Vec::new();
        };
        (0..world.table(object).rows()).map(|row| world.bounds(Instance { object, row }).corner()).collect()
    }

    /// Across plus down, for the nearest of those places.
    pub(crate) fn distance_from_spot(&self, places: &[Point]) -> Option<u64> {
        let spot = self.question.towards?;
        places.iter().map(|place| u64::from(place.x.abs_diff(spot.x)) + u64::from(place.y.abs_diff(spot.y))).min()
    }
}

/// One that nothing reads is left out even if it is named, as it would only double the work.
fn controls_to_try(question: &Question, senses: &Senses) -> Result<Controls, Problem> {
    let controls = match question.controls {
        Some(chosen) => chosen & senses.controls,
        None => senses.controls.iter().take(DEFAULT_CONTROLS).collect(),
    };
    let count = controls.iter().count();
    if count > MOST_CONTROLS {
        return Err(Problem::new(
            DiagnosticCode::PastLimit,
            format!("{count} controls are past the limit of {MOST_CONTROLS} for one search"),
            "Choose those that matter. Each one doubles the work.",
        ));
    }
    Ok(controls)
}

fn inputs_to_try(question: &Question, controls: Controls, start: &World) -> Vec<Input> {
    let mut inputs = combinations(controls, start.input().pointer);
    if question.quick {
        inputs.retain(|input| !holds_opposites(input.held));
    }
    inputs
}

/// Those with fewer held come first, so that a way that is found presses no more than it must.
fn combinations(controls: Controls, pointer: Point) -> Vec<Input> {
    let mut inputs = vec![Input { held: Controls::NONE, pointer }];
    for control in controls.iter() {
        for at in 0..inputs.len() {
            let mut input = inputs[at];
            input.held.set(control, true);
            inputs.push(input);
        }
    }
    inputs.sort_by_cached_key(|input| input.held.iter().count());
    inputs
}

fn holds_opposites(held: Controls) -> bool {
    let both = |one, other| held.contains(one) && held.contains(other);
    both(Control::LEFT, Control::RIGHT) || both(Control::UP, Control::DOWN)
}
