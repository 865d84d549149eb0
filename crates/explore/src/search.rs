//! The search itself. A batch of states is cut into tasks, which are expanded side by side and merged in order.
//! Neither cut depends on the number of workers, so that changes nothing but the time taken.

use crate::background::{give_way, lock};
use crate::expand::{Candidate, Expander, Expansion, Move, Seen, State, StateId};
use crate::frontier::Frontier;
use crate::novelty::{Features, Guide};
use crate::stop::{FIRST_PATIENCE, Ran, Stop};
use crate::{Answer, Exploration, Goal, Likeness, Monitor, Progress, Reason, Report, Stopping};
use fastloop_host::{Deadline, Host};
use fastloop_program::{IndexVec, Point};
use fastloop_runtime::{Input, Limit, Scope, World};
use rustc_hash::FxHashSet;
use std::sync::Mutex;
use std::time::Duration;

/// How many inputs are tried between two merges, and in one task.
struct Portions {
    batch: usize,
    task: usize,
}

const BREADTH_FIRST: Portions = Portions { batch: 1 << 15, task: 1 << 7 };
/// Small, as what one batch finds decides what is worth trying in the next, and a batch goes only one hold deeper.
const QUICK: Portions = Portions { batch: 1 << 7, task: 1 << 4 };

/// A hash in a set that has just grown, and a move in a list that has.
const STATE_BYTES: u64 = 40 + 2 * size_of::<Move>() as u64;
const PLACE_BYTES: u64 = 48;
/// It leaves ids to spare for all that one more batch can find.
const MOST_STATES: usize = (u32::MAX / 2) as usize;

pub(crate) struct Search<'a> {
    exploration: &'a Exploration,
    likeness: Likeness,
    host: &'a dyn Host,
    stop: Stop<'a>,
    started: Duration,
    portions: Portions,
    workers: usize,
    /// One for each worker, kept from batch to batch for its caches of the level.
    worlds: Vec<World>,
    seen: Seen,
    moves: IndexVec<StateId, Move>,
    frontier: Frontier,
    places: FxHashSet<Point>,
    unpublished_places: Vec<Point>,
    /// The first limit that some inputs made the game pass.
    fault: Option<Limit>,
    /// The first inputs whose last frame passed one. They stay when the search starts again.
    stopping: Option<Stopping>,
    /// Whether a state was left untried for being as deep as the search may go.
    is_capped: bool,
    progress: Progress,
}

impl<'a> Search<'a> {
    pub fn new(exploration: &'a Exploration, host: &'a dyn Host, monitor: &'a Monitor) -> Search<'a> {
        let deadline = Deadline::after(host, exploration.question.time);
        let patience = if exploration.start.work_limit() > 2 * FIRST_PATIENCE { FIRST_PATIENCE } else { u64::MAX };
        Search {
            exploration,
            host,
            stop: Stop { monitor, deadline, patience, has_met_endless_frame: false },
            started: host.now(),
            likeness: exploration.likeness(),
            portions: if exploration.question.quick { QUICK } else { BREADTH_FIRST },
            workers: host.workers(),
            worlds: Vec::new(),
            seen: Seen::new(),
            moves: IndexVec::new(),
            frontier: Frontier::default(),
            places: FxHashSet::default(),
            unpublished_places: Vec::new(),
            fault: None,
            stopping: None,
            is_capped: false,
            progress: Progress::default(),
        }
    }

    /// With one worker, it gives way after each task.
    pub async fn run(mut self) -> Report {
        let answer = self.answer().await.unwrap_or_else(Answer::Undecided);
        self.publish();
        let Exploration { question, controls, assumed, .. } = self.exploration;
        Report {
            answer,
            progress: self.progress,
            controls: *controls,
            quick: question.quick,
            assumed: assumed.clone(),
            skipped_long_frames: self.stop.has_met_endless_frame,
            stopping: self.stopping,
        }
    }

    async fn answer(&mut self) -> Result<Answer, Reason> {
        let Exploration { question, start, goal, .. } = self.exploration;
        self.admit_start();
        if matches!(question.goal, Goal::Reach(_)) && start.clone().holds(goal, Scope::Fresh) == Ok(true) {
            return Ok(Answer::Found(Vec::new()));
        }
        let guide = if question.quick {
            Some(Guide::new(self.exploration, &self.likeness.forgotten, self.stop)?)
        } else {
            None
        };
        let exact = Likeness::exact(self.exploration.senses);
        while let Some(batch) = self.next_batch()? {
            let mut expansions = self.expand(&batch, guide.as_ref()).await;
            while !self.stop.has_met_endless_frame
                && let Some(long) = expansions.iter().find_map(|expansion| expansion.given_up)
            {
                self.wait_for(long)?;
                expansions = self.expand(&batch, guide.as_ref()).await;
            }
            let found = self.merge(expansions)?;
            if self.fault.is_some() && !question.quick && self.likeness != exact {
                // A forgotten value may be what passed the limit, and a state that was merged away might have gone on.
                self.start_again(exact.clone());
            } else if let Some(last) = found {
                return Ok(Answer::Found(self.way_to(last)));
            }
        }
        self.progress.depth =
            if self.is_capped { self.exploration.most_frames().into() } else { self.progress.depth + 1 };
        self.require_nothing_left_out()?;
        Ok(Answer::Impossible)
    }

    /// Runs a frame that was given up to its end, or to the limit. Meeting that takes seconds, so it is done only once.
    fn wait_for(&mut self, long: Move) -> Result<(), Reason> {
        let (ran, work) = self.follow(long)?;
        if ran == Ran::Past(Limit::Work) {
            self.stop.has_met_endless_frame = true;
        } else {
            self.stop.patience = work.max(self.stop.patience).saturating_mul(2);
        }
        Ok(())
    }

    /// Plays the whole way to a move, and notes it if it is the first to stop the game. Gives how its last frame ran, and its work.
    fn follow(&mut self, last: Move) -> Result<(Ran, u64), Reason> {
        let (mut world, inputs) = (self.exploration.start.clone(), self.way_to(last));
        let mut ran = Ran::Whole;
        for &input in &inputs {
            if ran == Ran::Whole {
                ran = Stop { patience: u64::MAX, ..self.stop }.run_frame(&mut world, input)?;
            }
        }
        if let Some(fault) = world.fault() {
            self.stopping.get_or_insert(Stopping { inputs, problem: self.exploration.loaded.problem(fault, &world) });
        }
        Ok((ran, world.work_done()))
    }

    fn start_again(&mut self, likeness: Likeness) {
        self.likeness = likeness;
        self.seen = Seen::new();
        self.moves.clear();
        self.frontier = Frontier::default();
        self.fault = None;
        self.is_capped = false;
        self.progress.depth = 0;
        self.admit_start();
    }

    fn admit_start(&mut self) {
        let Exploration { start, senses, .. } = self.exploration;
        let mut bytes = Vec::new();
        start.encode(senses, &mut bytes);
        self.admit(Candidate {
            hash: self.likeness.hash(start, &mut Vec::new()),
            reached_by: Move::default(),
            depth: 0,
            bytes: bytes.into(),
            places: self.exploration.places(start),
            features: Features::new(),
        });
    }

    /// `None` when no state is left to try.
    fn next_batch(&mut self) -> Result<Option<Vec<State>>, Reason> {
        let memory = self.exploration.question.memory;
        let choices = self.exploration.inputs.len();
        // This much is kept for the states that the batch leads to, which may be twice the size of their parents.
        let room = memory / 16;
        let batch = self.frontier.take(self.portions.batch / choices, room / 2 / choices as u64);
        let Some(deepest) = batch.iter().map(|state| state.depth).max() else { return Ok(None) };
        self.progress.depth = self.progress.depth.max(deepest.into());
        self.publish();
        // A batch has at least one state, however large that is.
        let needed = room.max(batch[0].bytes.len() as u64 * choices as u64);
        if self.progress.bytes.saturating_add(needed) > memory || self.moves.len() > MOST_STATES {
            return Err(Reason::Memory);
        }
        self.stop.check()?;
        Ok(Some(batch))
    }

    /// One expansion for each task, in order.
    async fn expand(&mut self, batch: &[State], guide: Option<&Guide>) -> Vec<Expansion> {
        let tasks = batch.chunks((self.portions.task / self.exploration.inputs.len()).max(1));
        let mut expansions = Vec::from_iter(tasks.clone().map(|_| Expansion::default()));
        let workers = self.workers.min(tasks.len());
        if self.worlds.len() < workers {
            self.worlds.resize_with(workers, || self.exploration.start.clone());
        }
        if let [world] = &mut self.worlds[..workers] {
            let mut expander = Expander::new(self.exploration, &self.likeness, guide, &self.seen, self.stop, world);
            for (states, expansion) in tasks.zip(&mut expansions) {
                *expansion = expander.expand(states);
                give_way().await;
            }
            return expansions;
        }
        let waiting = Mutex::new(tasks.zip(&mut expansions));
        let next_task = || lock(&waiting).next();
        let mut jobs: Vec<Box<dyn FnOnce() + Send + '_>> = Vec::new();
        for world in &mut self.worlds[..workers] {
            let mut expander = Expander::new(self.exploration, &self.likeness, guide, &self.seen, self.stop, world);
            jobs.push(Box::new(move || {
                while let Some((states, expansion)) = next_task() {
                    *expansion = expander.expand(states);
                }
            }));
        }
        self.host.run_together(jobs);
        expansions
    }

    /// Gives the move that meets the goal, if one does.
    fn merge(&mut self, expansions: Vec<Expansion>) -> Result<Option<Move>, Reason> {
        self.progress.frames_tried += expansions.iter().map(|each| each.frames_tried).sum::<u64>();
        for expansion in expansions {
            if let (None, Some(last)) = (&self.stopping, expansion.stopping) {
                self.follow(last)?;
            }
            // What a later task found may not be what this one would have, so it is not taken.
            if let Some(reason) = expansion.cut_short {
                return Err(reason);
            }
            self.fault = self.fault.or(expansion.fault);
            for candidate in expansion.candidates {
                self.admit(candidate);
            }
            if expansion.found.is_some() {
                return Ok(expansion.found);
            }
        }
        Ok(None)
    }

    fn admit(&mut self, Candidate { hash, reached_by, depth, bytes, places, features }: Candidate) {
        // Two tasks of one batch may both have come to it.
        if !self.seen.insert(hash) {
            return;
        }
        let id = self.moves.push(reached_by);
        debug_assert!(id == StateId::START || reached_by.from < id, "a state is reached from an earlier one");
        let distance = self.exploration.distance_from_spot(&places);
        self.unpublished_places.extend(places.into_iter().filter(|&place| self.places.insert(place)));
        if depth < self.exploration.most_frames() {
            self.frontier.push(State { id, depth, last_choice: reached_by.choice, bytes }, &features, distance);
        } else {
            self.is_capped = true;
        }
    }

    fn publish(&mut self) {
        let states = self.moves.len() as u64;
        self.progress.states = states;
        self.progress.bytes = states * STATE_BYTES + self.places.len() as u64 * PLACE_BYTES + self.frontier.bytes();
        self.progress.elapsed = self.host.now().saturating_sub(self.started);
        self.stop.monitor.publish(self.progress, &mut self.unpublished_places);
    }

    /// Running out of states is a proof only if this passes.
    fn require_nothing_left_out(&self) -> Result<(), Reason> {
        let Exploration { question, senses, controls, .. } = self.exploration;
        if self.is_capped {
            return Err(Reason::Frames);
        }
        if let Some(limit) = self.fault {
            return Err(Reason::Fault(limit));
        }
        if senses.pointer {
            return Err(Reason::Pointer);
        }
        // Whoever names the controls asks only about those.
        let untried = senses.controls.without(*controls);
        if question.controls.is_none() && !untried.is_empty() {
            return Err(Reason::UntriedControls(untried));
        }
        if question.quick {
            return Err(Reason::Quick);
        }
        Ok(())
    }

    fn way_to(&self, last: Move) -> Vec<Input> {
        let mut backwards = Vec::new();
        let mut step = last;
        loop {
            let input = self.exploration.inputs[usize::from(step.choice)];
            backwards.extend(std::iter::repeat_n(input, step.frames.into()));
            if step.from == StateId::START {
                backwards.reverse();
                return backwards;
            }
            step = self.moves[step.from];
        }
    }
}
