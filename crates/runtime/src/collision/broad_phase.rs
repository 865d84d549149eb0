//! Finding which boxes of two lists meet, without testing every pair.

use super::Body;
use super::grid::{END, Grid};
use crate::{Limit, World};
use fastloop_program::ObjectId;

/// Up to this many bodies on either side, testing every pair is quicker than a grid.
const FEW: usize = 8;
const MOST_GRIDS: usize = 8;
const BATCH: usize = u64::BITS as usize;

/// What to do after a pair.
#[derive(PartialEq)]
pub(super) enum Then {
    NextTarget,
    NextQuery,
}

#[derive(Default)]
pub(super) struct BroadPhase {
    /// By the objects of the first query and the first target that each last had. The latest used is the last.
    grids: Vec<([ObjectId; 2], Grid)>,
}

impl BroadPhase {
    /// Visits the pairs, by their indices, whose boxes meet; perhaps twice. It is quickest where the bodies
    /// of a list are alike in size.
    #[inline]
    pub fn search(
        &mut self,
        world: &mut World,
        queries: &[Body],
        targets: &[Body],
        mut visit: impl FnMut(&mut World, usize, usize) -> Result<Then, Limit>,
    ) -> Result<(), Limit> {
        if queries.len().min(targets.len()) <= FEW {
            return test_all(world, queries, targets, visit);
        }
        self.bring_forward([queries[0].instance.object, targets[0].instance.object]);
        let grid = &mut self.grids.last_mut().expect("it has just been put there").1;
        grid.follow(queries, targets);
        world.meter.charge((grid.entry_count() + queries.len()) / 2)?;
        for (first, queries) in (0..).step_by(BATCH).zip(queries.chunks(BATCH)) {
            search_batch(world, grid, queries, targets, |world, query, target| visit(world, first + query, target))?;
        }
        Ok(())
    }

    /// Puts last the grid that is likeliest to hold these targets already.
    fn bring_forward(&mut self, objects: [ObjectId; 2]) {
        match self.grids.iter().position(|(had, _)| *had == objects) {
            Some(place) => self.grids[place..].rotate_left(1),
            None if self.grids.len() < MOST_GRIDS => self.grids.push((objects, Grid::default())),
            None => {
                self.grids[0].0 = objects;
                self.grids.rotate_left(1);
            }
        }
    }
}

/// In each round, every query that has more to look at looks at one more target. Which those are is kept as bits, so that
/// there is no branch to guess for each.
#[inline(always)]
fn search_batch(
    world: &mut World,
    grid: &Grid,
    queries: &[Body],
    targets: &[Body],
    mut visit: impl FnMut(&mut World, usize, usize) -> Result<Then, Limit>,
) -> Result<(), Limit> {
    let mut entries = [END; BATCH];
    let mut waiting = 0_u64;
    for (entry, body) in entries.iter_mut().zip(queries).rev() {
        *entry = grid.first_entry(body.bounds);
        waiting = 2 * waiting + u64::from(*entry != END);
    }
    while waiting != 0 {
        world.meter.charge(waiting.count_ones().div_ceil(2) as usize)?;
        for query in ones(std::mem::take(&mut waiting)) {
            let (target, next) = (Grid::target_of(entries[query]), grid.after(entries[query]));
            if queries[query].bounds.meets(targets[target].bounds) {
                let then = visit(world, query, target)?;
                world.meter.charge(1)?;
                if then == Then::NextQuery {
                    continue;
                }
            }
            entries[query] = next;
            waiting |= u64::from(next != END) << query;
        }
    }
    Ok(())
}

/// The places of the bits that are set.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(lowest as usize)
    })
}

#[inline(always)]
fn test_all(
    world: &mut World,
    queries: &[Body],
    targets: &[Body],
    mut visit: impl FnMut(&mut World, usize, usize) -> Result<Then, Limit>,
) -> Result<(), Limit> {
    for (query, body) in queries.iter().enumerate() {
        let mut tested = 0;
        for (target, other) in targets.iter().enumerate() {
            tested += 1;
            if body.bounds.meets(other.bounds) {
                let then = visit(world, query, target)?;
                world.meter.charge(1)?;
                if then == Then::NextQuery {
                    break;
                }
            }
        }
        world.meter.charge(usize::div_ceil(tested, 3))?;
    }
    Ok(())
}
