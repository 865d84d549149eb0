//! The search itself. Batches of states are expanded in parallel and merged in order, so the number of
//! threads changes nothing but the time taken.

use crate::background::lock;
use crate::expand::{Candidate, Expansion, Move, Seen, State};
use crate::frontier::Frontier;
use crate::novelty::Guide;
use crate::{Answer, Goal, MOST_CONTROLS, Monitor, Progress, Question, Reason, Report};
use fastloop_debugger::{Debugger, Timeline};
use fastloop_program::{Control, Controls, Senses};
use fastloop_runtime::{Input, Limit, Probe, Scope, World};
use fastloop_session::Problem;
use fastloop_syntax::DiagnosticCode;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::Mutex;
use std::time::Instant;

const DEFAULT_CONTROLS: usize = 8;
/// How many inputs are tried between two merges, breadth first and in a quick search, and in one task.
const BATCH: usize = 1 << 15;
const QUICK_BATCH: usize = 1 << 9;
const TASK: usize = 1 << 7;
/// A hash in a set that has just grown, and a move in a list that has.
const STATE_BYTES: u64 = 40 + 2 * size_of::<Move>() as u64;
const PLACE_BYTES: u64 = 48;

/// A question about a run, ready to be answered.
pub struct Exploration {
    pub question: Question,
    pub(crate) start: World,
    pub(crate) goal: Probe,
    pub(crate) senses: Senses,
    /// Every combination of the controls, those with fewer held first.
    pub(crate) inputs: Vec<Input>,
    /// Only a quick search has one.
    pub(crate) guide: Option<Guide>,
    controls: Controls,
    /// What led to the start.
    timeline: Timeline,
}

#[derive(Default)]
struct Tally {
    /// By state.
    moves: Vec<Move>,
    frontier: Frontier,
    places: FxHashSet<(i32, i32)>,
    new_places: Vec<(i32, i32)>,
    fault: Option<Limit>,
    /// Whether a state was left untried for being as deep as the search may go.
    is_capped: bool,
    progress: Progress,
}

impl Exploration {
    /// It starts after the debugger's present frame. An error in the goal calls it `origin`.
    pub fn new(debugger: &Debugger, question: Question, origin: &str) -> Result<Exploration, Problem> {
        let (loaded, start) = (debugger.loaded(), debugger.world_after(debugger.moment().frame));
        let goal = loaded.typed(origin, question.goal.conditions(), |loaded, text| loaded.check(text, None))?.probe;
        if let Some(fault) = start.fault() {
            return Err(loaded.problem(fault, &start));
        }
        let senses = loaded.program().code.senses.union(goal.senses());
        let controls: Vec<_> = match question.controls {
            Some(chosen) => (chosen & senses.controls).iter().collect(),
            None => senses.controls.iter().take(DEFAULT_CONTROLS).collect(),
        };
        if controls.len() > MOST_CONTROLS {
            let message = format!("{} controls are past the limit of {MOST_CONTROLS} for one search", controls.len());
            return Err(Problem::new(
                DiagnosticCode::PastLimit,
                message,
                "Choose those that matter. Each one doubles the work.",
            ));
        }
        let mut combinations: Vec<u32> = (0..1 << controls.len()).collect();
        combinations.sort_by_key(|combination| combination.count_ones());
        let input = |combination: u32| Input {
            held: controls
                .iter()
                .enumerate()
                .filter(|(at, _)| combination >> at & 1 != 0)
                .map(|(_, &each)| each)
                .collect(),
            pointer: start.input().pointer,
        };
        let is_contrary = |input: &Input| {
            let opposites = [[Control::LEFT, Control::RIGHT], [Control::UP, Control::DOWN]];
            opposites.iter().any(|pair| pair.iter().all(|&control| input.held.contains(control)))
        };
        let inputs: Vec<_> =
            combinations.into_iter().map(input).filter(|it| !(question.quick && is_contrary(it))).collect();
        let guide = question.quick.then(|| Guide::new(&start, &inputs, question.follow));
        let (controls, timeline) = (controls.into_iter().collect(), debugger.timeline().clone());
        Ok(Exploration { question, start, goal, senses, inputs, guide, controls, timeline })
    }

    /// The frame that the inputs found will follow.
    pub fn start_frame(&self) -> u64 {
        self.start.frames_run()
    }

    pub(crate) fn most_frames(&self) -> u32 {
        self.question.frames.map_or(u32::MAX, |frames| frames.try_into().unwrap_or(u32::MAX))
    }

    /// Uses the threads of the rayon pool that it is called in.
    pub fn run(&self, monitor: &Monitor) -> Report {
        let (started, mut tally) = (Instant::now(), Tally::default());
        let answer = self.search(&mut tally, monitor, started);
        self.publish(&mut tally, monitor, started);
        Report { answer, progress: tally.progress, controls: self.controls, quick: self.question.quick }
    }

    fn search(&self, tally: &mut Tally, monitor: &Monitor, started: Instant) -> Answer {
        let (question, mut seen, mut bytes) = (&self.question, Seen::new(), Vec::new());
        self.start.encode(&self.senses, &mut bytes);
        let (hash, place, features) = (xxhash_rust::xxh3::xxh3_128(&bytes), self.place(&self.start), Vec::new());
        let first = Candidate { hash, reached_by: Move::default(), depth: 0, bytes: bytes.into(), place, features };
        self.admit(first, &mut seen, tally);
        if matches!(question.goal, Goal::Reach(_)) && self.start.clone().holds(&self.goal, Scope::Fresh) == Ok(true) {
            return Answer::Found(Vec::new());
        }

        let must_stop = || monitor.is_cancelled() || started.elapsed() >= question.time;
        let stopped = || Answer::Undecided(if monitor.is_cancelled() { Reason::Cancelled } else { Reason::Time });
        // A world keeps caches of the level, so each is used again and again.
        let worlds = Mutex::new(Vec::new());
        let (batch_size, task_size) = if question.quick { (QUICK_BATCH, TASK / 8) } else { (BATCH, TASK) };
        // A sixteenth of the memory is for the states that one batch leads to.
        let room = question.memory / 16;
        loop {
            let batch = tally.frontier.take(batch_size / self.inputs.len(), room / 2 / self.inputs.len() as u64);
            let Some(deepest) = batch.iter().map(|state| state.depth).max() else { return self.conclude(tally) };
            tally.progress.depth = tally.progress.depth.max(deepest.into());
            self.publish(tally, monitor, started);
            let needed = room.max(batch[0].bytes.len() as u64 * self.inputs.len() as u64);
            if tally.progress.bytes + needed > question.memory || tally.moves.len() > (u32::MAX / 2) as usize {
                return Answer::Undecided(Reason::Memory);
            }
            if must_stop() {
                return stopped();
            }
            let expand = |states: &[State]| {
                let mut world = lock(&worlds).pop().unwrap_or_else(|| self.start.clone());
                let expansion = self.expand(states, &seen, &mut world, &must_stop);
                lock(&worlds).push(world);
                expansion
            };
            let expansions: Vec<Expansion> =
                batch.par_chunks((task_size / self.inputs.len()).max(1)).map(expand).collect();
            tally.progress.frames_tried += expansions.iter().map(|each| each.frames_tried).sum::<u64>();
            for expansion in expansions {
                if expansion.is_cut_short {
                    return stopped();
                }
                tally.fault = tally.fault.or(expansion.fault);
                expansion.candidates.into_iter().for_each(|candidate| self.admit(candidate, &mut seen, tally));
                if let Some(last) = expansion.found {
                    return Answer::Found(self.way_to(last, &tally.moves));
                }
            }
        }
    }

    fn admit(&self, candidate: Candidate, seen: &mut Seen, tally: &mut Tally) {
        let Candidate { hash, reached_by, depth, bytes, place, features } = candidate;
        if !seen.insert(hash) {
            return;
        }
        let state = State { id: tally.moves.len() as u32, depth, last_choice: reached_by.choice, bytes };
        tally.moves.push(reached_by);
        tally.new_places.extend(place.filter(|&place| tally.places.insert(place)));
        if depth < self.most_frames() {
            tally.frontier.push(state, &features);
        } else {
            tally.is_capped = true;
        }
    }

    fn publish(&self, tally: &mut Tally, monitor: &Monitor, started: Instant) {
        let states = tally.moves.len() as u64;
        let bytes = states * STATE_BYTES + tally.places.len() as u64 * PLACE_BYTES + tally.frontier.bytes();
        tally.progress = Progress { states, bytes, elapsed: started.elapsed(), ..tally.progress };
        monitor.publish(tally.progress, &mut tally.new_places);
    }

    /// No state is left to try. That is a proof only if nothing was left out.
    fn conclude(&self, tally: &mut Tally) -> Answer {
        tally.progress.depth = if tally.is_capped { self.most_frames().into() } else { tally.progress.depth + 1 };
        let untried: Controls =
            self.senses.controls.iter().filter(|&control| !self.controls.contains(control)).collect();
        let reasons = [
            tally.is_capped.then_some(Reason::Frames),
            tally.fault.map(Reason::Fault),
            self.senses.pointer.then_some(Reason::Pointer),
            (self.question.controls.is_none() && !untried.is_empty()).then_some(Reason::UntriedControls(untried)),
            self.question.quick.then_some(Reason::Quick),
        ];
        reasons.into_iter().flatten().next().map_or(Answer::Impossible, Answer::Undecided)
    }

    fn way_to(&self, last: Move, moves: &[Move]) -> Vec<Input> {
        let back = std::iter::successors(Some(last), |each| (each.from > 0).then(|| moves[each.from as usize]));
        let held = |each: Move| std::iter::repeat_n(self.inputs[usize::from(each.choice)], each.frames.into());
        let mut inputs: Vec<_> = back.flat_map(held).collect();
        inputs.reverse();
        inputs
    }

    /// A replay from the start of the run through the inputs found, with the goal as its check. `game` is
    /// the sheet's path from the replay's folder.
    pub fn replay(&self, game: &str, inputs: &[Input]) -> String {
        let mut recording = self.timeline.recording(game, self.start_frame());
        let conditions = self.question.goal.conditions().lines().map(str::trim).collect::<Vec<_>>().join(" ");
        if let Goal::Never(_) = self.question.goal {
            recording.line(&format!("never {conditions}"));
        }
        inputs.iter().for_each(|&input| recording.frame(input));
        if let Goal::Reach(_) = self.question.goal {
            recording.line(&format!("expect {conditions}"));
        }
        recording.finish()
    }
}
