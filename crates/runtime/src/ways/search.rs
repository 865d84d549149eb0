//! Dijkstra's search from one goal, which goes only as far as it has been asked to.
//!
//! With just two lengths of step, a plain queue for each stays in order, so it needs no heap.

use super::Map;
use super::floor::Cell;
use crate::Limit;
use crate::world::Meter;
use std::collections::VecDeque;

pub(super) const STRAIGHT: u32 = 1000;
const DIAGONAL: u32 = 1414;
const UNREACHED: u32 = u32::MAX;
const CELL_WORK: usize = 6;

#[derive(Clone, Default)]
pub(super) struct Search {
    goal: Cell,
    /// Of the shortest way found so far from each cell. A closed cell has one too, but none leads through it.
    lengths: Vec<u32>,
    /// The cells reached by a straight step and by a diagonal one, each after its length.
    queues: [VecDeque<(u32, Cell)>; 2],
}

impl Map {
    /// Each neighbour with the length of the step to it, in the order that settles a tie. No step cuts a closed corner.
    #[inline(always)]
    fn visit_neighbours(&self, cell: Cell, mut visit: impl FnMut(Cell, u32)) {
        let straight = [1, self.grid.stride(), -1, -self.grid.stride()];
        let is_open = straight.map(|step| self.is_open[cell.wrapping_add_signed(step) as usize]);
        for step in straight {
            visit(cell.wrapping_add_signed(step), STRAIGHT);
        }
        for (one, other) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            if is_open[one] && is_open[other] {
                visit(cell.wrapping_add_signed(straight[one] + straight[other]), DIAGONAL);
            }
        }
    }
}

impl Search {
    pub fn most_bytes(cells: usize) -> usize {
        256 + cells * 8
    }

    pub fn start(&mut self, goal: Cell, cells: usize) {
        self.goal = goal;
        self.lengths.clear();
        self.lengths.resize(cells, UNREACHED);
        self.lengths[goal as usize] = 0;
        self.queues.iter_mut().for_each(VecDeque::clear);
        self.queues[0].push_back((0, goal));
    }

    /// In thousandths of a cell.
    pub fn length_from(&mut self, start: Cell, map: &Map, meter: &mut Meter) -> Result<Option<u32>, Limit> {
        let Search { lengths, queues, .. } = self;
        loop {
            let fronts = [0, 1].map(|at| queues[at].front().map_or(UNREACHED, |front| front.0));
            let nearer = usize::from(fronts[1] < fronts[0]);
            if fronts[nearer] >= lengths[start as usize] {
                return Ok(Some(lengths[start as usize]).filter(|&length| length != UNREACHED));
            }
            let (length, cell) = queues[nearer].pop_front().expect("it has a front");
            meter.charge(CELL_WORK)?;
            if length > lengths[cell as usize] {
                continue;
            }
            map.visit_neighbours(cell, |next, step| {
                if length + step < lengths[next as usize] {
                    lengths[next as usize] = length + step;
                    if map.is_open[next as usize] {
                        queues[usize::from(step == DIAGONAL)].push_back((length + step, next));
                    }
                }
            });
        }
    }

    /// `None` at the goal, and where there is no way.
    pub fn next_from(&mut self, start: Cell, map: &Map, meter: &mut Meter) -> Result<Option<Cell>, Limit> {
        let Some(length) = self.length_from(start, map, meter)? else { return Ok(None) };
        let mut first = None;
        map.visit_neighbours(start, |next, step| {
            let is_passable = map.is_open[next as usize] || next == self.goal;
            if is_passable && length.checked_sub(step) == Some(self.lengths[next as usize]) {
                first = first.or(Some(next));
            }
        });
        Ok(first)
    }
}
