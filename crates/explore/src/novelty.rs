//! How new a state looks to a quick search: the rarest thing about it decides.

use fastloop_program::{Column, ObjectId};
use fastloop_runtime::{Input, Instance, World};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// Positions within a square of 8 pixels count as one place.
const CELL_SHIFT: u32 = 3;
/// A crowd is always doing something new, and is rarely what the player steers or waits for.
const MOST_INSTANCES: u32 = 8;
/// With so few at the start, an object may be a key or a door, whose going makes old places new.
const SCARCE: u32 = 1;
/// Within so many pixels, a lift or an enemy may be worth waiting for.
const NEAR: u32 = 64;
/// How long each input is held, to see what it moves.
const TRIAL_FRAMES: usize = 20;

/// Things that are true of a state, each as a hash and a weight. A sighting of a heavy one counts for more.
pub(crate) type Features = Vec<(u64, u32)>;

/// What a quick search pays attention to.
pub(crate) struct Guide {
    steered: Vec<ObjectId>,
    /// The other objects that are there at the start. Those that come later are mostly sparks and shots.
    others: Vec<ObjectId>,
    scarce: Vec<ObjectId>,
}

fn few_of<'a>(world: &'a World, objects: &'a [ObjectId]) -> impl Iterator<Item = Instance> {
    let few = objects.iter().filter(|&&object| world.table(object).rows() <= MOST_INSTANCES);
    few.flat_map(|&object| (0..world.table(object).rows()).map(move |row| Instance { object, row }))
}

fn position(world: &World, instance: Instance) -> [i32; 2] {
    [Column::X, Column::Y].map(|column| world.whole(instance, column))
}

/// Small numbers as they are, and larger ones by their size, so that a counter cannot be new for ever.
fn roughly(number: i32) -> i32 {
    if number.unsigned_abs() <= 16 { number } else { number.signum() * (16 + number.unsigned_abs().ilog2() as i32) }
}

/// Those of `objects` that end up elsewhere when one control is held than when none is.
fn moved_by_controls(start: &World, inputs: &[Input], objects: &[ObjectId]) -> Vec<ObjectId> {
    let after = |&input: &Input| {
        let mut world = start.clone();
        _ = (0..TRIAL_FRAMES).try_for_each(|_| world.run_frame(input));
        world
    };
    let trials: Vec<_> = inputs.iter().filter(|input| input.held.iter().count() <= 1).map(after).collect();
    let places = |world, object| few_of(world, &[object]).map(|it| position(world, it)).collect::<Vec<_>>();
    let is_moved = |&object: &ObjectId| trials.iter().any(|world| places(world, object) != places(&trials[0], object));
    objects.iter().copied().filter(is_moved).collect()
}

impl Guide {
    pub fn new(start: &World, inputs: &[Input], follow: Option<ObjectId>) -> Guide {
        let all: Vec<_> = (0..start.program().objects.len() as ObjectId).collect();
        let present: Vec<_> = all.iter().copied().filter(|&object| start.table(object).rows() > 0).collect();
        let mut steered = follow.map_or_else(|| moved_by_controls(start, inputs, &present), |it| vec![it]);
        // On a title screen nothing moves yet.
        if steered.is_empty() {
            steered = all;
        }
        let others: Vec<_> = present.into_iter().filter(|object| !steered.contains(object)).collect();
        let scarce = others.iter().copied().filter(|&object| start.table(object).rows() <= SCARCE).collect();
        Guide { steered, others, scarce }
    }

    pub fn note_positions(&self, world: &World, positions: &mut Vec<[i32; 2]>) {
        positions.clear();
        positions.extend(few_of(world, &self.steered).map(|instance| position(world, instance)));
    }

    /// `before` holds the positions of one frame earlier.
    pub fn features(&self, world: &World, before: &[[i32; 2]]) -> Features {
        let (program, level) = (world.program(), world.level());
        let count = |object: ObjectId| world.table(object).rows();
        let stage =
            self.scarce.iter().fold(u64::from(level), |hash, &it| FxBuildHasher.hash_one((hash, count(it).min(1))));
        let mut features = Features::new();
        let mut note = |feature: &[i64], weight| features.push((FxBuildHasher.hash_one(feature), weight));
        for object in 0..program.objects.len() as ObjectId {
            note(&[0, level.into(), object.into(), count(object).into()], 1);
        }
        for (at, global) in (0..).zip(&program.globals) {
            let number = world.register(global.register).number().unwrap_or(0.0) as i32;
            note(&[1, at, roughly(number).into()], 1);
            note(&[2, at, number.into()], 4);
        }
        let (width, height) = program.levels[level as usize].size;
        // Falling for ever must not look like discovery.
        let cell = |[x, y]: [i32; 2], shift: u32| {
            i64::from(x.clamp(-width, 2 * width) >> shift) << 32 ^ i64::from(y.clamp(-height, 2 * height) >> shift)
        };
        for (at, instance) in few_of(world, &self.steered).enumerate() {
            let (here, who) = (position(world, instance), (stage ^ u64::from(instance.object)) as i64);
            let old = before.get(at).copied().unwrap_or(here);
            note(&[3, who, cell(here, CELL_SHIFT + 1)], 1);
            note(&[4, who, cell(here, CELL_SHIFT), here[0].cmp(&old[0]) as i64, here[1].cmp(&old[1]) as i64], 3);
            for other in few_of(world, &self.others) {
                let there = position(world, other);
                if here[0].abs_diff(there[0]).max(here[1].abs_diff(there[1])) <= NEAR {
                    note(&[5, who, cell(here, CELL_SHIFT + 1), other.object.into(), cell(there, CELL_SHIFT + 1)], 2);
                }
            }
        }
        features
    }
}

#[derive(Default)]
pub(crate) struct Sightings(FxHashMap<u64, u32>);

impl Sightings {
    /// Counts them, and gives a rank: the lower, the newer.
    pub fn rank(&mut self, features: &Features) -> u32 {
        let sight = |&(feature, weight): &(u64, u32)| {
            let count = self.0.entry(feature).or_default();
            *count = count.saturating_add(weight);
            *count
        };
        features.iter().map(sight).min().unwrap_or(0)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
