//! Shortest ways round obstacles, found afresh for each question.

use super::arithmetic::angle_to;
use super::log::Writer;
use super::pixels::{Bounds, Pixel};
use super::rays::OBSTACLES;
use super::{At, Oracle};
use std::collections::{BTreeMap, BTreeSet};

/// A column and a row.
type Cell = (i32, i32);

/// In the order that settles a tie.
const STEPS: [Cell; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

pub struct Way {
    side: i32,
    /// How many columns and rows there are.
    counts: Cell,
    open: BTreeSet<Cell>,
    goal: Pixel,
    /// From each cell that has a way, in thousandths of a cell.
    lengths: BTreeMap<Cell, i32>,
}

impl Way {
    fn cell_of(&self, (x, y): Pixel) -> Cell {
        ((x / self.side).clamp(0, self.counts.0 - 1), (y / self.side).clamp(0, self.counts.1 - 1))
    }

    fn area(&self, (column, row): Cell) -> Bounds {
        let (left, top) = (column * self.side, row * self.side);
        Bounds { left, top, right: left + self.side, bottom: top + self.side }
    }

    fn middle(&self, cell: Cell) -> Pixel {
        (self.area(cell).left + self.side / 2, self.area(cell).top + self.side / 2)
    }

    /// The neighbour through which the way is shortest as far as is known, and the length of that way.
    fn best_step(&self, (column, row): Cell) -> Option<(Cell, i32)> {
        let by = |(dx, dy): Cell| {
            let next = (column + dx, row + dy);
            let is_diagonal = dx != 0 && dy != 0;
            let cuts_corner =
                is_diagonal && !(self.open.contains(&(next.0, row)) && self.open.contains(&(column, next.1)));
            let is_allowed = !cuts_corner && (self.open.contains(&next) || next == self.cell_of(self.goal));
            Some((next, self.lengths.get(&next).filter(|_| is_allowed)? + if is_diagonal { 1414 } else { 1000 }))
        };
        STEPS.into_iter().filter_map(by).min_by_key(|step| step.1)
    }

    fn next(&self, cell: Cell) -> Option<Cell> {
        self.best_step(cell).map(|step| step.0).filter(|_| cell != self.cell_of(self.goal))
    }

    pub fn length(&self, from: Pixel) -> f64 {
        self.lengths.get(&self.cell_of(from)).map_or(-1.0, |&length| f64::from(length) * f64::from(self.side) / 1000.0)
    }

    pub fn direction(&self, from: Pixel) -> f64 {
        let to = self.next(self.cell_of(from)).map_or(self.goal, |next| self.middle(next));
        let degrees = angle_to((to.0 - from.0).into(), (to.1 - from.1).into());
        if degrees < 0.0 { degrees + 360.0 } else { degrees }
    }

    fn is_clear(&self, a: Bounds, b: Bounds, ends: [Cell; 2]) -> bool {
        let swept = Bounds {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        };
        let mut cells = swept.pixels().map(|(x, y)| (x.div_euclid(self.side), y.div_euclid(self.side)));
        cells.all(|cell| self.open.contains(&cell) || ends.contains(&cell))
    }
}

impl Oracle<'_> {
    pub(super) fn way(&self, goal: Pixel, side: i32, askers: &[At]) -> Way {
        let asks = |at: At| askers.iter().any(|&asker| self.instance(asker).object == self.instance(at).object);
        let ground = self.ground_without(OBSTACLES, asks);
        let (level, side) = (self.declared_level().size, side.max(1));
        let counts = ((level.width + side - 1) / side, (level.height + side - 1) / side);
        let mut way = Way { side, counts, open: BTreeSet::new(), goal, lengths: BTreeMap::new() };
        let cells: Vec<Cell> = Bounds { left: 0, top: 0, right: counts.0, bottom: counts.1 }.pixels().collect();
        way.open = cells.iter().copied().filter(|&cell| !way.area(cell).pixels().any(|it| ground.has(it))).collect();
        way.lengths.insert(way.cell_of(goal), 0);
        loop {
            let before = way.lengths.clone();
            for &cell in &cells {
                if let Some((_, length)) = way.best_step(cell).filter(|_| cell != way.cell_of(goal)) {
                    way.lengths.insert(cell, length);
                }
            }
            if way.lengths == before {
                return way;
            }
        }
    }

    /// However many legs it takes, that is one change to each value.
    pub(super) fn move_around(&mut self, by: Writer, at: At, pixels: f64, way: &Way) {
        let first = self.log.writes.len();
        self.move_leg_by_leg(by, at, pixels, way);
        for write in self.log.writes.split_off(first) {
            match self.log.writes[first..].iter_mut().find(|earlier| earlier.place == write.place) {
                Some(earlier) => earlier.new = write.new,
                None => self.log.writes.push(write),
            }
        }
    }

    fn move_leg_by_leg(&mut self, by: Writer, at: At, mut pixels: f64, way: &Way) {
        while pixels > 0.0 && way.length(self.middle(at)) >= 0.0 {
            let (middle, bounds) = (self.middle(at), self.mask(at).bounds);
            let (width, height) =
                ((bounds.right - bounds.left).min(way.side), (bounds.bottom - bounds.top).min(way.side));
            let around = |(x, y): Pixel| {
                let (left, top) = (x - width / 2, y - height / 2);
                Bounds { left, top, right: left + width, bottom: top + height }
            };
            let cell = way.cell_of(middle);
            let area = way.area(cell);
            let target = match way.next(cell) {
                Some(next) if way.is_clear(around(middle), way.area(next), [cell, next]) => way.middle(next),
                Some(_) => way.middle(cell),
                None if way.is_clear(around(middle), around(way.goal), [cell, cell]) => way.goal,
                None => (
                    way.goal.0.clamp(area.left + width / 2, area.right - width + width / 2),
                    way.goal.1.clamp(area.top + height / 2, area.bottom - height + height / 2),
                ),
            };
            let (x, y) = self.position(at);
            pixels -=
                self.move_toward(by, at, ((x + target.0 - middle.0).into(), (y + target.1 - middle.1).into()), pixels);
            if way.next(cell).is_none() {
                return;
            }
        }
    }
}
