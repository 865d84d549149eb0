//! Finding which boxes of two lists meet, without testing every pair.

use super::Body;
use crate::{Limit, World};
use fastloop_program::Size;

/// Up to this many bodies on either side, testing every pair is quicker than building a grid.
const FEW: usize = 8;
const END: u32 = u32::MAX;

/// What to do after a pair.
#[derive(PartialEq)]
pub(super) enum Then {
    NextTarget,
    NextQuery,
}

/// A hashed grid of linked lists. A target is entered in every cell where the top left of a query
/// that meets it can be, so each query looks in one cell.
#[derive(Default)]
pub(super) struct Grid {
    heads: Vec<u32>,
    entries: Vec<Entry>,
    x_shift: u32,
    y_shift: u32,
    list_bits: u32,
}

struct Entry {
    target: u32,
    next: u32,
}

impl Grid {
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
            for (query, body) in queries.iter().enumerate() {
                test(world, (query, body), targets, 0..targets.len(), &mut visit)?;
            }
            return Ok(());
        }
        self.fill(largest(queries), targets);
        world.meter.charge(self.entries.len() + queries.len() / 2)?;
        for (query, body) in queries.iter().enumerate() {
            let list =
                self.list(i64::from(body.bounds.left) >> self.x_shift, i64::from(body.bounds.top) >> self.y_shift);
            let mut next = self.heads[list];
            if next != END {
                let candidates = std::iter::from_fn(|| {
                    let entry = self.entries.get(next as usize)?;
                    next = entry.next;
                    Some(entry.target as usize)
                });
                test(world, (query, body), targets, candidates, &mut visit)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn list(&self, column: i64, row: i64) -> usize {
        (cell_hash(column as i32, row as i32) >> (32 - self.list_bits)) as usize
    }

    fn fill(&mut self, query_size: Size, targets: &[Body]) {
        // Cells this large give each target at most four entries.
        let target_size = largest(targets);
        self.x_shift = ((query_size.width + target_size.width) as u32).next_power_of_two().ilog2();
        self.y_shift = ((query_size.height + target_size.height) as u32).next_power_of_two().ilog2();
        self.list_bits = (targets.len() * 8).next_power_of_two().ilog2();
        self.heads.clear();
        self.heads.resize(1 << self.list_bits, END);
        self.entries.clear();
        for (target, body) in (0..).zip(targets) {
            let sides = body.bounds.sides();
            let left = sides.left - i64::from(query_size.width) + 1;
            let top = sides.top - i64::from(query_size.height) + 1;
            for row in top >> self.y_shift..((sides.bottom - 1) >> self.y_shift) + 1 {
                for column in left >> self.x_shift..((sides.right - 1) >> self.x_shift) + 1 {
                    let list = self.list(column, row);
                    self.entries.push(Entry { target, next: self.heads[list] });
                    self.heads[list] = self.entries.len() as u32 - 1;
                }
            }
        }
    }
}

fn largest(bodies: &[Body]) -> Size {
    let mut largest = Size::new(1, 1);
    for body in bodies {
        largest = Size::new(largest.width.max(body.bounds.width), largest.height.max(body.bounds.height));
    }
    largest
}

#[inline(always)]
fn test(
    world: &mut World,
    (query, body): (usize, &Body),
    targets: &[Body],
    candidates: impl Iterator<Item = usize>,
    visit: &mut impl FnMut(&mut World, usize, usize) -> Result<Then, Limit>,
) -> Result<(), Limit> {
    let mut tested = 0;
    for target in candidates {
        tested += 1;
        if body.bounds.meets(targets[target].bounds) {
            let then = visit(world, query, target)?;
            world.meter.charge(0)?;
            if then == Then::NextQuery {
                break;
            }
        }
    }
    world.meter.charge(tested)
}

/// Its high bits choose a grid cell's list.
#[inline]
pub(super) fn cell_hash(column: i32, row: i32) -> u32 {
    (column as u32).wrapping_mul(0x9e37_79b1).wrapping_add((row as u32).wrapping_mul(0x85eb_ca6b))
}
