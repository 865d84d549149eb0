//! How new a state looks to a quick search: the rarest thing about it decides.

use crate::stop::{Ran, Stop};
use crate::{Exploration, Reason};
use fastloop_program::{Ability, IndexVec, LevelId, ObjectId, Point, Register, Size};
use fastloop_runtime::{Forgotten, Input, Instance, World};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::hash::BuildHasher;

/// Positions within a square of this side count as one place.
const SMALL_CELL: i32 = 8;
const LARGE_CELL: i32 = 16;
/// More than this is a crowd. That is always doing something new, so only a few of it are looked at.
const MOST_INSTANCES: u32 = 8;
/// With so few at the start, an object may be a key or a door, whose going makes old places new.
const SCARCE: u32 = 1;
/// Within so many pixels, a lift or an enemy may be worth waiting for.
const NEAR: u32 = 64;
/// How long each input is held, to see what it moves.
const TRIAL_FRAMES: usize = 20;

/// Something that is true of a state. A global goes by its place in the guide.
#[derive(Hash)]
enum Feature {
    Count { level: LevelId, object: ObjectId, count: u32 },
    RoughNumber { global: usize, number: i32 },
    Number { global: usize, number: i32 },
    Place { actor: Actor, cell: Point },
    Heading { actor: Actor, cell: Point, across: Ordering, down: Ordering },
    Encounter { actor: Actor, cell: Point, other: ObjectId, other_cell: Point },
}

/// A steered object at one stage of the game: the level, and which of the scarce objects are left.
#[derive(Clone, Copy, Hash)]
struct Actor {
    object: ObjectId,
    /// In a crowd, a place is new to one even if another has been there.
    row: Option<u32>,
    stage: u64,
}

impl Feature {
    /// A fine detail is often new, so it has to be rarer to count for as much.
    fn weight(&self) -> u32 {
        match self {
            Feature::Count { .. } | Feature::RoughNumber { .. } | Feature::Place { .. } => 1,
            Feature::Encounter { .. } => 2,
            Feature::Heading { .. } => 3,
            Feature::Number { .. } => 4,
        }
    }
}

/// All that is kept of a [`Feature`].
pub(crate) struct Sighting {
    hash: u64,
    weight: u32,
}

pub(crate) type Features = Vec<Sighting>;

/// What a quick search pays attention to.
pub(crate) struct Guide {
    steered: Vec<Steered>,
    /// The other objects that are there at the start. Those that come later are mostly sparks and shots.
    others: Vec<ObjectId>,
    scarce: Vec<ObjectId>,
    /// Those that can matter to the goal. A camera's or a score would make old places look new.
    globals: Vec<Register>,
}

struct Steered {
    object: ObjectId,
    /// The rows to follow when it is a crowd: those that the controls move.
    leaders: Vec<u32>,
}

/// Small numbers as they are, and larger ones by their size, so that a counter cannot be new for ever.
fn roughly(number: i32) -> i32 {
    if number.unsigned_abs() <= 16 { number } else { number.signum() * (16 + number.unsigned_abs().ilog2() as i32) }
}

/// All that is far outside the level is one place, so that falling for ever does not look like discovery.
fn cell(position: Point, side: i32, level: Size) -> Point {
    let along = |at: i32, length: i32| at.clamp(-length, 2 * length).div_euclid(side);
    Point::new(along(position.x, level.width), along(position.y, level.height))
}

/// Where the instances of each object are once that input has been held for a while.
fn trial(start: &World, input: Input, stop: Stop<'_>) -> Result<IndexVec<ObjectId, Vec<Point>>, Reason> {
    let mut world = start.clone();
    for _ in 0..TRIAL_FRAMES {
        if stop.run_frame(&mut world, input)? != Ran::Whole {
            break;
        }
    }
    let places = |object| instances(&world, object).map(|instance| world.position(instance)).collect();
    Ok(start.program().objects.indices().map(places).collect())
}

/// For each object, the rows that end up elsewhere when one control is held than when none is.
fn moved_by_controls(
    start: &World,
    inputs: &[Input],
    stop: Stop<'_>,
) -> Result<IndexVec<ObjectId, BTreeSet<u32>>, Reason> {
    assert!(inputs[0].held.is_empty(), "the first input holds nothing");
    let idle = trial(start, inputs[0], stop)?;
    let mut moved: IndexVec<ObjectId, _> = idle.iter().map(|_| BTreeSet::new()).collect();
    for &input in inputs.iter().filter(|input| input.held.iter().count() == 1) {
        for (object, places) in trial(start, input, stop)?.iter_enumerated() {
            let rows = 0..places.len().max(idle[object].len());
            moved[object].extend(rows.filter(|&row| places.get(row) != idle[object].get(row)).map(|row| row as u32));
        }
    }
    Ok(moved)
}

fn instances(world: &World, object: ObjectId) -> impl Iterator<Item = Instance> {
    (0..world.table(object).rows()).map(move |row| Instance { object, row })
}

impl Steered {
    /// Of too many, it takes some from all along the list.
    fn new(object: ObjectId, moved: &BTreeSet<u32>) -> Steered {
        let leaders = match moved.len() {
            0 => (0..MOST_INSTANCES).collect(),
            count => moved.iter().copied().step_by(count.div_ceil(MOST_INSTANCES as usize)).collect(),
        };
        Steered { object, leaders }
    }
}

impl Guide {
    pub fn new(exploration: &Exploration, forgotten: &Forgotten, stop: Stop<'_>) -> Result<Guide, Reason> {
        let Exploration { start, inputs, question, .. } = exploration;
        let all = start.program().objects.indices();
        let present = Vec::from_iter(all.clone().filter(|&object| start.table(object).rows() > 0));
        let moved = moved_by_controls(start, inputs, stop)?;
        let mut steered = match question.follow {
            Some(object) => vec![object],
            None => present.iter().copied().filter(|&object| !moved[object].is_empty()).collect(),
        };
        // On a title screen nothing moves yet.
        if steered.is_empty() {
            steered = all.collect();
        }
        let others = Vec::from_iter(present.into_iter().filter(|object| steered.binary_search(object).is_err()));
        let scarce = others.iter().copied().filter(|&object| start.table(object).rows() <= SCARCE).collect();
        let steered = steered.into_iter().map(|object| Steered::new(object, &moved[object])).collect();
        let registers = start.program().globals.iter().map(|global| global.register);
        let globals = registers.filter(|&register| !forgotten.has_register(register)).collect();
        Ok(Guide { steered, others, scarce, globals })
    }

    /// The steered instances, each with its row if it is one of a crowd.
    fn actors(&self, world: &World) -> Vec<(Instance, Option<u32>)> {
        let mut actors = Vec::new();
        for &Steered { object, ref leaders } in &self.steered {
            let rows = world.table(object).rows();
            if rows <= MOST_INSTANCES {
                actors.extend(instances(world, object).map(|instance| (instance, None)));
            } else {
                let present = leaders.iter().filter(|&&row| row < rows);
                actors.extend(present.map(|&row| (Instance { object, row }, Some(row))));
            }
        }
        actors
    }

    /// The positions of the object's instances that are near. Of a crowd only the nearest counts, and only if it may
    /// carry or block: coins and sparks would make every place new many times over.
    fn met(world: &World, object: ObjectId, here: Point) -> Vec<Point> {
        let distance = |there: &Point| here.x.abs_diff(there.x).max(here.y.abs_diff(there.y));
        let near = instances(world, object).map(|other| world.position(other)).filter(|there| distance(there) <= NEAR);
        if world.table(object).rows() <= MOST_INSTANCES {
            near.collect()
        } else if world.program().objects[object].abilities.has(Ability::Solid) {
            Vec::from_iter(near.min_by_key(distance))
        } else {
            Vec::new()
        }
    }

    pub fn note_positions(&self, world: &World, positions: &mut Vec<Point>) {
        positions.clear();
        positions.extend(self.actors(world).into_iter().map(|(instance, _)| world.position(instance)));
    }

    /// `before` holds the positions of one frame earlier.
    pub fn features(&self, world: &World, before: &[Point]) -> Features {
        let program = world.program();
        let level = world.level();
        let mut features = Features::new();
        let mut note = |feature: Feature| {
            features.push(Sighting { hash: FxBuildHasher.hash_one(&feature), weight: feature.weight() })
        };
        for object in program.objects.indices() {
            note(Feature::Count { level, object, count: world.table(object).rows() });
        }
        for (global, &register) in self.globals.iter().enumerate() {
            let number = world.register(register).number().unwrap_or(0.0) as i32;
            note(Feature::RoughNumber { global, number: roughly(number) });
            note(Feature::Number { global, number });
        }
        let size = program.levels[level].size;
        let stage = self.stage(world);
        for (at, (instance, row)) in self.actors(world).into_iter().enumerate() {
            let actor = Actor { object: instance.object, row, stage };
            let here = world.position(instance);
            let old = before.get(at).copied().unwrap_or(here);
            let large_cell = cell(here, LARGE_CELL, size);
            note(Feature::Place { actor, cell: large_cell });
            note(Feature::Heading {
                actor,
                cell: cell(here, SMALL_CELL, size),
                across: here.x.cmp(&old.x),
                down: here.y.cmp(&old.y),
            });
            for &other in &self.others {
                for there in Guide::met(world, other, here) {
                    let other_cell = cell(there, LARGE_CELL, size);
                    note(Feature::Encounter { actor, cell: large_cell, other, other_cell });
                }
            }
        }
        features
    }

    fn stage(&self, world: &World) -> u64 {
        let mut stage = u64::from(world.level().raw());
        for &object in &self.scarce {
            stage = FxBuildHasher.hash_one((stage, world.table(object).rows() > 0));
        }
        stage
    }
}

/// How often each feature has been seen, by its weight.
#[derive(Default)]
pub(crate) struct Sightings(FxHashMap<u64, u32>);

impl Sightings {
    /// Counts them, and gives a rank: the lower, the newer.
    pub fn rank(&mut self, features: &Features) -> u32 {
        let mut rarest = u32::MAX;
        for sighting in features {
            let count = self.0.entry(sighting.hash).or_default();
            *count = count.saturating_add(sighting.weight);
            rarest = rarest.min(*count);
        }
        rarest
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
