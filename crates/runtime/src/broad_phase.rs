//! Finding which boxes of two lists meet, without testing every pair.

use crate::{Instance, Limit, Rect};

/// Up to this many bodies on either side, testing every pair is quicker than building a grid.
const FEW: usize = 8;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub bounds: Rect,
    pub instance: Instance,
}

/// What to do after a pair.
#[derive(PartialEq)]
pub(crate) enum Then {
    NextTarget,
    NextQuery,
}

/// A hashed grid of linked lists. A target is entered in every cell where the top left of a query
/// that meets it can be, so each query looks in one cell.
#[derive(Default)]
pub(crate) struct Grid {
    heads: Vec<u32>,
    /// A target, and the next entry of the same list.
    entries: Vec<(u32, u32)>,
}

impl Grid {
    /// Visits the pairs, by their indices, whose boxes meet; perhaps twice. Each pair tested takes one
    /// from `work_left`. It is quickest where the bodies of a list are alike in size.
    #[inline]
    pub fn search(
        &mut self,
        queries: &[Body],
        targets: &[Body],
        work_left: &mut i64,
        mut visit: impl FnMut(usize, usize, &mut i64) -> Result<Then, Limit>,
    ) -> Result<(), Limit> {
        if queries.len().min(targets.len()) <= FEW {
            for (query, body) in queries.iter().enumerate() {
                test(query, body.bounds, targets, 0..targets.len(), work_left, &mut visit)?;
            }
            return Ok(());
        }
        let largest = |bodies: &[Body]| {
            bodies.iter().fold((1, 1), |(w, h), body| (body.bounds.width.max(w), body.bounds.height.max(h)))
        };
        let (query_size, target_size) = (largest(queries), largest(targets));
        let shift = |a: i32, b: i32| ((a + b) as u32).next_power_of_two().ilog2();
        let (x_shift, y_shift) = (shift(query_size.0, target_size.0), shift(query_size.1, target_size.1));
        let list_bits = (targets.len() * 8).next_power_of_two().ilog2();
        let list = |column: i64, row: i64| (cell_hash(column as i32, row as i32) >> (32 - list_bits)) as usize;
        self.heads.clear();
        self.heads.resize(1 << list_bits, END);
        self.entries.clear();
        for (target, body) in (0..).zip(targets) {
            let [left, top, right, bottom] = body.bounds.sides();
            for row in (top - i64::from(query_size.1) + 1) >> y_shift..((bottom - 1) >> y_shift) + 1 {
                for column in (left - i64::from(query_size.0) + 1) >> x_shift..((right - 1) >> x_shift) + 1 {
                    let next = std::mem::replace(&mut self.heads[list(column, row)], self.entries.len() as u32);
                    self.entries.push((target, next));
                }
            }
        }
        for (query, body) in queries.iter().enumerate() {
            let mut next =
                self.heads[list(i64::from(body.bounds.left) >> x_shift, i64::from(body.bounds.top) >> y_shift)];
            if next != END {
                let candidates = std::iter::from_fn(|| {
                    let entry = self.entries.get(next as usize)?;
                    next = entry.1;
                    Some(entry.0 as usize)
                });
                test(query, body.bounds, targets, candidates, work_left, &mut visit)?;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn test(
    query: usize,
    bounds: Rect,
    targets: &[Body],
    candidates: impl Iterator<Item = usize>,
    work_left: &mut i64,
    visit: &mut impl FnMut(usize, usize, &mut i64) -> Result<Then, Limit>,
) -> Result<(), Limit> {
    for target in candidates {
        *work_left -= 1;
        if bounds.meets(targets[target].bounds) && visit(query, target, work_left)? == Then::NextQuery {
            break;
        }
    }
    if *work_left < 0 { Err(Limit::Work) } else { Ok(()) }
}

/// Its high bits choose a grid cell's list.
#[inline]
pub(crate) fn cell_hash(column: i32, row: i32) -> u32 {
    (column as u32).wrapping_mul(0x9e37_79b1).wrapping_add((row as u32).wrapping_mul(0x85eb_ca6b))
}
