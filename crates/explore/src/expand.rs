//! Trying every input on some states. This is the part that runs on all cores.

use crate::Exploration;
use crate::novelty::Features;
use fastloop_runtime::{Instance, Limit, Scope, World};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_128;

/// A quick search holds each input for these numbers of frames.
const QUICK_HOLDS: [u8; 2] = [4, 12];

/// How a state was first reached: from which, by holding which input for how long.
#[derive(Clone, Copy, Default)]
pub(crate) struct Move {
    pub from: u32,
    pub choice: u16,
    pub frames: u8,
}

/// A state whose inputs have not been tried yet.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct State {
    pub id: u32,
    pub depth: u32,
    pub last_choice: u16,
    pub bytes: Box<[u8]>,
}

pub(crate) struct Candidate {
    pub hash: u128,
    pub reached_by: Move,
    pub depth: u32,
    pub bytes: Box<[u8]>,
    pub place: Option<(i32, i32)>,
    pub features: Features,
}

#[derive(Default)]
pub(crate) struct Expansion {
    pub candidates: Vec<Candidate>,
    pub found: Option<Move>,
    pub fault: Option<Limit>,
    pub frames_tried: u64,
    pub is_cut_short: bool,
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

impl Exploration {
    pub(crate) fn place(&self, world: &World) -> Option<(i32, i32)> {
        let object = self.question.follow.filter(|&object| world.table(object).rows() > 0)?;
        let bounds = world.bounds(Instance { object, row: 0 });
        (world.level() == self.start.level()).then_some((bounds.left, bounds.top))
    }

    /// The result depends only on `states` and `seen`, whichever world and thread it is given.
    pub(crate) fn expand(
        &self,
        states: &[State],
        seen: &Seen,
        world: &mut World,
        must_stop: &dyn Fn() -> bool,
    ) -> Expansion {
        let holds: &[u8] = if self.question.quick { &QUICK_HOLDS } else { &[1] };
        let (mut expansion, mut fresh) = (Expansion::default(), FxHashSet::default());
        let (mut bytes, mut before) = (Vec::new(), Vec::new());
        let mut work = 0;
        for state in states {
            let (frames_left, mut openings) = (self.most_frames() - state.depth, FxHashSet::default());
            let longest = u32::from(holds[holds.len() - 1]).min(frames_left) as u8;
            // Going on with the same input comes first, which makes for replays of few lines.
            let others =
                (0..self.inputs.len()).map(|choice| choice as u16).filter(|&choice| choice != state.last_choice);
            for choice in [state.last_choice].into_iter().chain(others) {
                world.decode(&self.senses, &state.bytes);
                for frames in 1..=longest {
                    let is_kept = holds.contains(&frames) || frames == longest;
                    if let Some(guide) = self.guide.as_ref().filter(|_| is_kept) {
                        guide.note_positions(world, &mut before);
                    }
                    expansion.frames_tried += 1;
                    let ran = world.run_frame(self.inputs[usize::from(choice)]).map_err(|fault| fault.limit);
                    work += 100 + world.work_done() + state.bytes.len() as u64;
                    if work > 20_000 {
                        work = 0;
                        if must_stop() {
                            return Expansion { is_cut_short: true, ..expansion };
                        }
                    }
                    let reached_by = Move { from: state.id, choice, frames };
                    // The goal may read this frame's controls, which the bytes need not hold.
                    match ran.and_then(|()| world.holds(&self.goal, Scope::Fresh)) {
                        Ok(true) => return Expansion { found: Some(reached_by), ..expansion },
                        Ok(false) if is_kept || frames == 1 => {}
                        Ok(false) => continue,
                        Err(limit) => {
                            expansion.fault.get_or_insert(limit);
                            break;
                        }
                    }
                    bytes.clear();
                    world.encode(&self.senses, &mut bytes);
                    let hash = xxh3_128(&bytes);
                    if !is_kept {
                        // An input that starts just as another did, such as up with no ladder near, is not held on.
                        if openings.insert(hash) {
                            continue;
                        }
                        break;
                    }
                    if fresh.insert(hash) && !seen.contains(hash) {
                        let features = self.guide.as_ref().map(|guide| guide.features(world, &before));
                        expansion.candidates.push(Candidate {
                            hash,
                            reached_by,
                            depth: state.depth + u32::from(frames),
                            bytes: bytes[..].into(),
                            place: self.place(world),
                            features: features.unwrap_or_default(),
                        });
                    }
                }
            }
        }
        expansion
    }
}
