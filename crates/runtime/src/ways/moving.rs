//! Moving an instance along a way, so that its box keeps to the open cells.

use super::floor::Cell;
use super::{Errand, Map, Ways};
use crate::built_ins::Spot;
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Point, Rect, Sides, Size};

const LEG_WORK: usize = 40;

impl Map {
    /// Whether a box can go straight from one place to the other. The cells at the `ends` count as open.
    fn is_clear(&self, from: Sides, to: Sides, ends: [Cell; 2]) -> bool {
        let swept = from.union(to);
        let mut cells = self.grid.cells_under(swept).flatten();
        swept.intersection(self.grid.whole_area()) == swept
            && cells.all(|cell| self.is_open[cell] || ends.contains(&(cell as Cell)))
    }

    /// Where a box with its middle in `cell` heads for, and whether it goes on from there.
    fn waypoint(&self, bounds: Rect, cell: Cell, next: Option<Cell>, goal: Point) -> (Point, bool) {
        // A box that is larger than a cell could never be clear of its neighbours.
        let size = Size::new(bounds.width.min(self.grid.side as i32), bounds.height.min(self.grid.side as i32));
        let half = Point::new(size.width / 2, size.height / 2);
        let around = |middle: Point| Rect::new(middle - half, size).sides();
        let here = around(bounds.middle());
        match next {
            Some(next) if self.is_clear(here, self.grid.area_of(next), [cell, next]) => (self.grid.middle(next), true),
            Some(_) => (self.grid.middle(cell), true),
            None if self.is_clear(here, around(goal), [cell, cell]) => (goal, false),
            None => {
                let area = self.grid.area_of(cell);
                let x = around(goal).left.clamp(area.left, area.right - i64::from(size.width));
                let y = around(goal).top.clamp(area.top, area.bottom - i64::from(size.height));
                (Point::new(x as i32, y as i32) + half, false)
            }
        }
    }
}

impl World {
    pub(crate) fn move_around(
        &mut self,
        game: &Game,
        instance: Instance,
        pixels: f64,
        errand: &Errand,
    ) -> Result<(), Limit> {
        let (map, search) = self.search_for(game, errand)?;
        let mut left = pixels;
        while left > 0.0 {
            self.meter.charge(LEG_WORK)?;
            let bounds = self.measure(game, instance);
            let Ways { maps, searches, .. } = &mut self.ledger.ways;
            let (map, search) = (&maps[map], &mut searches[search]);
            let cell = map.grid.nearest(bounds.middle());
            let next = search.next_from(cell, map, &mut self.meter)?;
            if next.is_none() && cell != map.grid.nearest(errand.goal) {
                self.scratch.hindrances.has_no_way = true;
                break;
            }
            let (middle, goes_on) = map.waypoint(bounds, cell, next, errand.goal);
            let Point { x, y } = self.position(instance) + middle - bounds.middle();
            left -= self.move_toward(instance, Spot { x: x.into(), y: y.into() }, left);
            if !goes_on {
                break;
            }
        }
        Ok(())
    }
}
