//! The grid of cells over a level, and which of them hold no pixel of an obstacle.

use super::MOST_MAPS;
use crate::collision::{Asking, OBSTACLES};
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Column, LevelId, ObjectId, PlacedBackdrop, Point, Rect, Sides, Size, limits};
use std::ops::Range;

/// Cells are numbered row by row, with a closed ring round the level so that each open one has eight neighbours.
pub(super) type Cell = u32;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Grid {
    pub side: i64,
    columns: i64,
    rows: i64,
}

/// The cells that the level's backdrops leave open. It is only a cache.
#[derive(Default)]
pub(crate) struct Floors(Vec<Floor>);

struct Floor {
    grid: Grid,
    is_open: Vec<bool>,
    work: u64,
}

impl Floors {
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Grid {
    pub fn new(level: Size, side: i32) -> Result<Grid, Limit> {
        let side = i64::from(side.max(1));
        let [columns, rows] = [level.width, level.height].map(|length| (i64::from(length) + side - 1) / side);
        if columns * rows > limits::PATH_CELLS as i64 {
            return Err(Limit::Cells);
        }
        Ok(Grid { side, columns: columns.max(1), rows: rows.max(1) })
    }

    pub fn stride(self) -> i32 {
        self.columns as i32 + 2
    }

    fn cell(self, column: i64, row: i64) -> Cell {
        ((row + 1) * (self.columns + 2) + column + 1) as Cell
    }

    pub fn nearest(self, pixel: Point) -> Cell {
        let along = |at: i32, count: i64| (i64::from(at) / self.side).clamp(0, count - 1);
        self.cell(along(pixel.x, self.columns), along(pixel.y, self.rows))
    }

    pub fn area_of(self, cell: Cell) -> Sides {
        let (column, row) = (i64::from(cell) % (self.columns + 2) - 1, i64::from(cell) / (self.columns + 2) - 1);
        let (left, top) = (column * self.side, row * self.side);
        Sides { left, top, right: left + self.side, bottom: top + self.side }
    }

    pub fn middle(self, cell: Cell) -> Point {
        let area = self.area_of(cell);
        Point::new((area.left + self.side / 2) as i32, (area.top + self.side / 2) as i32)
    }

    pub fn whole_area(self) -> Sides {
        Sides { left: 0, top: 0, right: self.columns * self.side, bottom: self.rows * self.side }
    }

    /// For each row of cells that the area reaches into, those of them. It lies within the whole area.
    pub fn cells_under(self, area: Sides) -> impl Iterator<Item = Range<usize>> {
        let (first, last) = (area.left / self.side, (area.right - 1) / self.side);
        let rows = area.top / self.side..=(area.bottom - 1) / self.side;
        rows.map(move |row| self.cell(first, row) as usize..self.cell(last, row) as usize + 1)
    }

    /// `runs` gives the solid runs in some columns of one row of the box, and is `None` if all of it is solid.
    fn close(self, bounds: Rect, runs: Option<Runs<'_>>, is_open: &mut [bool]) {
        let own = bounds.sides();
        let inside = own.intersection(self.whole_area());
        if inside.is_empty() {
            return;
        }
        let mut close = |area: Sides| self.cells_under(area).for_each(|cells| is_open[cells].fill(false));
        let Some(runs) = runs else { return close(inside) };
        for y in inside.top..inside.bottom {
            let columns = (inside.left - own.left) as i32..(inside.right - own.left) as i32;
            runs((y - own.top) as i32, columns, &mut |run, _| {
                let [left, right] = [run.start, run.end].map(|x| own.left + i64::from(x));
                close(Sides { left, top: y, right, bottom: y + 1 });
            });
        }
    }

    /// `row_work` is `None` for a box that is all solid.
    fn closing_work(self, bounds: Rect, row_work: Option<impl Fn(usize) -> usize>) -> u64 {
        let inside = bounds.sides().intersection(self.whole_area());
        if inside.is_empty() {
            return 2;
        }
        let (width, height) = (inside.right - inside.left, inside.bottom - inside.top);
        let filling = 6 + (width / self.side / 64) as u64;
        match row_work {
            Some(row_work) => height as u64 * (filling + 4 * row_work(width as usize) as u64),
            None => (2 + height / self.side) as u64 * filling,
        }
    }
}

type Runs<'a> = &'a dyn Fn(i32, Range<i32>, &mut dyn FnMut(Range<i32>, u32));

/// Other instances of an object that asks are no obstacles either, or a crowd would block its own way.
pub(super) fn objects_in_the_way(game: &Game, asking: &Asking) -> impl Iterator<Item = ObjectId> {
    let solid = game.solid_objects(OBSTACLES).iter().copied();
    solid.filter(|&object| asking.instances().iter().all(|asker| asker.object != object))
}

fn obstacles(game: &Game, level: LevelId) -> impl Iterator<Item = &PlacedBackdrop> {
    let program = game.program();
    let placed = program.levels[level].backdrops.iter();
    placed.filter(|placed| OBSTACLES.includes(placed.backdrop, &program.backdrops[placed.backdrop]))
}

impl Floor {
    fn work(game: &Game, level: LevelId, grid: Grid) -> u64 {
        let mut work = game.program().levels[level].backdrops.len() as u64 + (grid.columns * grid.rows) as u64 / 16;
        for placed in obstacles(game, level) {
            let look = &game.program().backdrops[placed.backdrop].look;
            let row_work = (!look.is_box()).then_some(|pixels| look.row_work(pixels));
            work = work.saturating_add(grid.closing_work(placed.rect(), row_work));
        }
        work
    }

    fn new(game: &Game, level: LevelId, grid: Grid, work: u64) -> Floor {
        let mut is_open = vec![false; ((grid.columns + 2) * (grid.rows + 2)) as usize];
        for cells in grid.cells_under(grid.whole_area()) {
            is_open[cells].fill(true);
        }
        for placed in obstacles(game, level) {
            let look = &game.program().backdrops[placed.backdrop].look;
            let runs: Runs<'_> = &|y, columns, run| look.solid_runs(placed.size, y, columns, run);
            grid.close(placed.rect(), (!look.is_box()).then_some(runs), &mut is_open);
        }
        Floor { grid, is_open, work }
    }
}

impl World {
    pub(super) fn lay_floor(&mut self, game: &Game, grid: Grid, is_open: &mut Vec<bool>) -> Result<(), Limit> {
        let level = self.level();
        let floors = &mut self.scratch.caches.floors.0;
        let cached = floors.iter().position(|floor| floor.grid == grid);
        let work = cached.map_or_else(|| Floor::work(game, level, grid), |at| floors[at].work);
        if !self.ledger.ways.floors.contains(&grid.side) {
            if self.ledger.ways.floors.len() == MOST_MAPS {
                self.ledger.ways.floors.clear();
            }
            self.ledger.ways.floors.push(grid.side);
            self.ledger.pay_for(0, work, &mut self.meter)?;
        }
        let at = cached.unwrap_or_else(|| {
            if floors.len() == 2 * MOST_MAPS {
                floors.retain(|floor| self.ledger.ways.floors.contains(&floor.grid.side));
            }
            floors.push(Floor::new(game, level, grid, work));
            floors.len() - 1
        });
        is_open.clone_from(&floors[at].is_open);
        self.meter.charge(is_open.len() / 64)
    }

    pub(super) fn close_under_solids(
        &mut self,
        game: &Game,
        grid: Grid,
        asking: &Asking,
        is_open: &mut [bool],
    ) -> Result<(), Limit> {
        for object in objects_in_the_way(game, asking) {
            for instance in (0..self.table(object).rows()).map(|row| Instance { object, row }) {
                self.meter.charge(8)?;
                if !self.is_living(instance) || self.whole(instance, Column::SOLID) == 0 {
                    continue;
                }
                let figure = self.mask_in(game, instance);
                let is_box = figure.look.is_box() && !figure.pose.is_turned();
                let row_work = (!is_box).then_some(|pixels| figure.row_work(pixels));
                self.meter.charge_each(1, grid.closing_work(figure.bounds, row_work))?;
                let runs: Runs<'_> = &|y, columns, run| figure.solid_runs(y, columns, run);
                grid.close(figure.bounds, (!is_box).then_some(runs), is_open);
            }
        }
        Ok(())
    }
}
