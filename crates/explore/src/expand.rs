//! Trying every input on some states. This is the part that runs on all cores.

use crate::novelty::{Features, Guide};
use crate::stop::{Ran, Stop};
use crate::{Exploration, Likeness, MOST_CONTROLS, Reason};
use fastloop_program::Point;
use fastloop_runtime::{Limit, Scope, World};
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;

/// A quick search holds each input for these numbers of frames, in rising order.
const QUICK_HOLDS: [u8; 2] = [4, 12];

fastloop_program::index_vec::define_index_type! {
    /// In the order in which the states were first reached.
    pub(crate) struct StateId = u32;
    DEFAULT = StateId::START;
}

impl StateId {
    pub const START: StateId = StateId::from_raw_unchecked(0);
}

/// A place among [`Exploration::inputs`].
type Choice = u16;
const _: () = assert!(MOST_CONTROLS <= Choice::BITS as usize);

/// How a state was first reached: from which, by holding which input for how long.
#[derive(Clone, Copy, Default)]
pub(crate) struct Move {
    pub from: StateId,
    pub choice: Choice,
    pub frames: u8,
}

/// A state whose inputs have not been tried yet. They are ordered by `id`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct State {
    pub id: StateId,
    pub depth: u32,
    pub last_choice: Choice,
    /// With what is forgotten too, so that every way tried is one that the game really takes.
    pub bytes: Box<[u8]>,
}

/// A state that no earlier batch had come to.
pub(crate) struct Candidate {
    pub hash: u128,
    pub reached_by: Move,
    pub depth: u32,
    pub bytes: Box<[u8]>,
    pub places: Vec<Point>,
    pub features: Features,
}

#[derive(Default)]
pub(crate) struct Expansion {
    pub candidates: Vec<Candidate>,
    pub found: Option<Move>,
    pub fault: Option<Limit>,
    /// The first move whose last frame passed a limit. The goal's own test may pass one too, which is no such move.
    pub stopping: Option<Move>,
    /// The first whose last frame was given up for its length.
    pub given_up: Option<Move>,
    pub frames_tried: u64,
    pub cut_short: Option<Reason>,
}

/// The hashes of all states so far. It is many small sets, so that growing never needs much at once.
pub(crate) struct Seen(Vec<FxHashSet<u128>>);

impl Seen {
    pub fn new() -> Seen {
        Seen(vec![FxHashSet::default(); 256])
    }

    pub fn insert(&mut self, hash: u128) -> bool {
        self.0[(hash >> 120) as usize].insert(hash)
    }

    fn contains(&self, hash: u128) -> bool {
        self.0[(hash >> 120) as usize].contains(&hash)
    }
}

/// One worker, for the length of one batch.
pub(crate) struct Expander<'a> {
    exploration: &'a Exploration,
    likeness: &'a Likeness,
    guide: Option<&'a Guide>,
    seen: &'a Seen,
    stop: Stop<'a>,
    world: &'a mut World,
    expansion: Expansion,
    /// The states that the present task has come to.
    reached: FxHashSet<u128>,
    /// Those that follow the present state by one frame, in a quick search.
    openings: FxHashSet<u128>,
    /// Room in which to encode the world.
    bytes: Vec<u8>,
    /// Where the steered instances were one frame earlier.
    before: Vec<Point>,
}

impl<'a> Expander<'a> {
    pub fn new(
        exploration: &'a Exploration,
        likeness: &'a Likeness,
        guide: Option<&'a Guide>,
        seen: &'a Seen,
        stop: Stop<'a>,
        world: &'a mut World,
    ) -> Expander<'a> {
        Expander {
            exploration,
            likeness,
            guide,
            seen,
            stop,
            world,
            expansion: Expansion::default(),
            reached: FxHashSet::default(),
            openings: FxHashSet::default(),
            bytes: Vec::new(),
            before: Vec::new(),
        }
    }

    /// The result depends only on `states` and on what has been seen, whichever worker is given them.
    pub fn expand(&mut self, states: &[State]) -> Expansion {
        self.reached.clear();
        for state in states {
            if self.try_each_input(state).is_break() {
                break;
            }
        }
        std::mem::take(&mut self.expansion)
    }

    fn try_each_input(&mut self, state: &State) -> ControlFlow<()> {
        self.openings.clear();
        // Going on with the same input comes first, which makes for replays of few lines.
        self.hold(state, state.last_choice)?;
        let last = (self.exploration.inputs.len() - 1) as Choice;
        for choice in 0..=last {
            if choice != state.last_choice {
                self.hold(state, choice)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Breaks when the task is over, as the goal is met or the search must stop.
    fn hold(&mut self, state: &State, choice: Choice) -> ControlFlow<()> {
        let Exploration { question, goal, senses, inputs, .. } = self.exploration;
        let holds: &[u8] = if question.quick { &QUICK_HOLDS } else { &[1] };
        let frames_left = self.exploration.most_frames() - state.depth;
        debug_assert!(frames_left > 0, "a state at the deepest does not wait");
        let longest = u32::from(holds[holds.len() - 1]).min(frames_left) as u8;
        self.world.decode(senses, &state.bytes);
        for frames in 1..=longest {
            let is_kept = holds.contains(&frames) || frames == longest;
            if is_kept && let Some(guide) = self.guide {
                guide.note_positions(self.world, &mut self.before);
            }
            let ran = match self.stop.run_frame(self.world, inputs[usize::from(choice)]) {
                Ok(ran) => ran,
                Err(reason) => {
                    self.expansion.cut_short = Some(reason);
                    return ControlFlow::Break(());
                }
            };
            self.expansion.frames_tried += 1;
            let reached_by = Move { from: state.id, choice, frames };
            match ran {
                Ran::Whole => {}
                Ran::Past(limit) => {
                    self.expansion.stopping.get_or_insert(reached_by);
                    self.expansion.fault.get_or_insert(limit);
                    break;
                }
                Ran::GivenUp => {
                    self.expansion.given_up.get_or_insert(reached_by);
                    self.expansion.fault.get_or_insert(Limit::Work);
                    if self.stop.has_met_endless_frame {
                        break;
                    }
                    // The batch is run again, once it is known whether this frame has an end.
                    return ControlFlow::Break(());
                }
            }
            // The goal is tested before states are merged, as it may read this frame's controls and the bytes need
            // not hold those.
            match self.world.holds(goal, Scope::Fresh) {
                Ok(true) => {
                    self.expansion.found = Some(reached_by);
                    return ControlFlow::Break(());
                }
                Ok(false) => {}
                Err(limit) => {
                    self.expansion.fault.get_or_insert(limit);
                    break;
                }
            }
            if is_kept {
                self.offer(reached_by, state.depth + u32::from(frames));
            } else if frames == 1 {
                // An input that starts just as another did, such as up with no ladder near, is not held on.
                let opening = self.likeness.hash(self.world, &mut self.bytes);
                if !self.openings.insert(opening) {
                    break;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Makes the world a candidate, if it is new.
    fn offer(&mut self, reached_by: Move, depth: u32) {
        let hash = self.likeness.hash(self.world, &mut self.bytes);
        if !self.reached.insert(hash) || self.seen.contains(hash) {
            return;
        }
        let features = match self.guide {
            Some(guide) => guide.features(self.world, &self.before),
            None => Features::new(),
        };
        self.bytes.clear();
        self.world.encode(&self.exploration.senses, &mut self.bytes);
        self.expansion.candidates.push(Candidate {
            hash,
            reached_by,
            depth,
            bytes: self.bytes[..].into(),
            places: self.exploration.places(self.world),
            features,
        });
    }
}
