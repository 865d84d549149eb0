//! How new a state looks to a quick search: the rarest thing about it decides.

use fastloop_program::{Column, ObjectId};
use fastloop_runtime::{Instance, World};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// Positions within a square of 8 pixels count as one place.
const CELL_SHIFT: u32 = 3;
/// A crowd is always doing something new, and is rarely what the player steers.
const MOST_INSTANCES: u32 = 4;

/// Things that are true of a state, each as a hash and a weight. A sighting of a heavy one counts for more.
pub(crate) type Features = Vec<(u64, u32)>;

fn steered(world: &World, follow: Option<ObjectId>) -> impl Iterator<Item = Instance> {
    let objects = (0..world.program().objects.len() as ObjectId).filter(move |&object| match follow {
        Some(followed) => object == followed,
        None => world.table(object).rows() <= MOST_INSTANCES,
    });
    objects
        .flat_map(|object| (0..world.table(object).rows().min(MOST_INSTANCES)).map(move |row| Instance { object, row }))
}

fn position(world: &World, instance: Instance) -> [i32; 2] {
    [Column::X, Column::Y].map(|column| world.whole(instance, column))
}

pub(crate) fn note_positions(world: &World, follow: Option<ObjectId>, positions: &mut Vec<[i32; 2]>) {
    positions.clear();
    positions.extend(steered(world, follow).map(|instance| position(world, instance)));
}

/// `before` holds the positions of one frame earlier.
pub(crate) fn features(world: &World, follow: Option<ObjectId>, before: &[[i32; 2]]) -> Features {
    let (program, level) = (world.program(), world.level());
    let counts = (0..program.objects.len() as ObjectId).map(|object| world.table(object).rows());
    let census = counts.fold(0, |hash, count| FxBuildHasher.hash_one((hash, count)));
    let mut features = vec![(FxBuildHasher.hash_one((0u8, level, census)), 1)];
    for (at, global) in program.globals.iter().enumerate() {
        let number = world.register(global.register).number().unwrap_or(0.0) as i32;
        features.push((FxBuildHasher.hash_one((1u8, at, number)), 2));
    }
    let (width, height) = program.levels[level as usize].size;
    for (at, instance) in steered(world, follow).enumerate() {
        let [x, y] = position(world, instance);
        let [old_x, old_y] = before.get(at).copied().unwrap_or([x, y]);
        // Falling for ever must not look like discovery.
        let cell = (x.clamp(-width, 2 * width) >> CELL_SHIFT, y.clamp(-height, 2 * height) >> CELL_SHIFT);
        let (place, heading) = ((level, instance.object, cell), (x.cmp(&old_x), y.cmp(&old_y)));
        features.extend([
            (FxBuildHasher.hash_one((2u8, place)), 1),
            (FxBuildHasher.hash_one((3u8, place, heading)), 2),
            (FxBuildHasher.hash_one((4u8, place, census)), 6),
        ]);
    }
    features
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
