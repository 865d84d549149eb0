//! Shortest ways round obstacles, through a grid of square cells.
//!
//! A search spreads from the goal, so all that chase one goal share it. What a frame has searched is in its ledger,
//! which is part of the world: the work charged is the work done, and no cache can change it.

mod floor;
mod moving;
mod pool;
mod search;

pub(crate) use floor::Floors;

use crate::collision::{Asking, OBSTACLES};
use crate::{Game, Limit, World};
use fastloop_program::{Column, Point};
use floor::{Cell, Grid};
use pool::Pool;
use rustc_hash::FxHashMap;
use search::{STRAIGHT, Search};

/// Past either, the frame's searches start again.
const MOST_MAPS: usize = 8;
const MOST_BYTES: usize = 40 << 20;

#[derive(Clone, Default)]
pub(crate) struct Ways {
    maps: Pool<Map>,
    searches: Pool<Search>,
    /// The place in `searches` of each map's search from a goal.
    by_goal: FxHashMap<(usize, Cell), usize>,
    /// The sides of the cells whose floors the frame has paid for.
    floors: Vec<i64>,
    /// Scratch, to compare with the maps' own.
    solids: Vec<i32>,
}

#[derive(Clone, Default)]
struct Map {
    grid: Grid,
    is_open: Vec<bool>,
    /// All that decided where its solid instances are.
    solids: Vec<i32>,
}

/// One question about a way.
#[derive(Clone, Copy)]
pub(crate) struct Errand {
    pub goal: Point,
    pub cell_side: i32,
    pub asking: Asking,
}

impl Ways {
    #[inline]
    pub fn clear(&mut self) {
        if !self.maps.is_empty() || !self.searches.is_empty() {
            self.forget_searches();
        }
        self.floors.clear();
    }

    fn forget_searches(&mut self) {
        self.maps.clear();
        self.searches.clear();
        self.by_goal.clear();
    }

    pub fn bytes(&self) -> usize {
        let maps = self.maps.iter().map(|map| map.is_open.len() + size_of_val(&*map.solids)).sum::<usize>();
        let largest = self.maps.iter().map(|map| map.is_open.len()).max().unwrap_or(0);
        maps + self.searches.len() * Search::most_bytes(largest)
    }
}

impl World {
    /// In pixels, or -1 if there is none.
    pub(crate) fn path_length(&mut self, game: &Game, from: Point, errand: &Errand) -> Result<f64, Limit> {
        let (map, search) = self.search_for(game, errand)?;
        let Ways { maps, searches, .. } = &mut self.ledger.ways;
        let grid = maps[map].grid;
        let length = searches[search].length_from(grid.nearest(from), &maps[map], &mut self.meter)?;
        self.scratch.hindrances.has_no_way |= length.is_none();
        Ok(length.map_or(-1.0, |length| f64::from(length) * grid.side as f64 / f64::from(STRAIGHT)))
    }

    /// The pixel to head for: the middle of the next cell, or else the goal.
    pub(crate) fn next_waypoint(&mut self, game: &Game, from: Point, errand: &Errand) -> Result<Point, Limit> {
        let (map, search) = self.search_for(game, errand)?;
        let Ways { maps, searches, .. } = &mut self.ledger.ways;
        let grid = maps[map].grid;
        let next = searches[search].next_from(grid.nearest(from), &maps[map], &mut self.meter)?;
        self.scratch.hindrances.has_no_way |= next.is_none() && grid.nearest(from) != grid.nearest(errand.goal);
        Ok(next.map_or(errand.goal, |next| grid.middle(next)))
    }

    /// Gives the places of its map and its search.
    fn search_for(&mut self, game: &Game, errand: &Errand) -> Result<(usize, usize), Limit> {
        if self.ledger.ways.maps.len() > MOST_MAPS || self.ledger.ways.bytes() > MOST_BYTES {
            self.ledger.ways.forget_searches();
        }
        let map = self.map_for(game, errand)?;
        let Ways { maps, searches, by_goal, .. } = &mut self.ledger.ways;
        let goal = maps[map].grid.nearest(errand.goal);
        if let Some(&search) = by_goal.get(&(map, goal)) {
            return Ok((map, search));
        }
        self.meter.charge(32 + maps[map].is_open.len() / 16)?;
        by_goal.insert((map, goal), searches.len());
        searches.add().start(goal, maps[map].is_open.len());
        Ok((map, searches.len() - 1))
    }

    fn map_for(&mut self, game: &Game, errand: &Errand) -> Result<usize, Limit> {
        let grid = Grid::new(game.program().levels[self.level()].size, errand.cell_side)?;
        let mut solids = std::mem::take(&mut self.ledger.ways.solids);
        self.describe_solids(game, &errand.asking, &mut solids);
        self.meter.charge((2 + solids.len() / 32) * (1 + self.ledger.ways.maps.len()))?;
        let known = self.ledger.ways.maps.iter().position(|map| map.grid == grid && map.solids == solids);
        let place = known.unwrap_or(self.ledger.ways.maps.len());
        if known.is_none() {
            let mut map = self.ledger.ways.maps.take_spare();
            map.grid = grid;
            map.solids.clone_from(&solids);
            self.lay_floor(game, grid, &mut map.is_open)?;
            self.close_under_solids(game, grid, &errand.asking, &mut map.is_open)?;
            *self.ledger.ways.maps.add() = map;
        }
        solids.clear();
        self.ledger.ways.solids = solids;
        Ok(place)
    }

    /// Two moments with the same numbers have the same solid pixels in the way.
    fn describe_solids(&mut self, game: &Game, asking: &Asking, numbers: &mut Vec<i32>) {
        self.meter.spend(game.solid_objects(OBSTACLES).len() * 4);
        for object in floor::objects_in_the_way(game, asking) {
            let table = self.table(object);
            numbers.extend([object.raw() as i32, table.rows() as i32]);
            for column in [Column::X, Column::Y, Column::DESTROYED, Column::X_FLIP, Column::Y_FLIP, Column::SOLID] {
                numbers.extend_from_slice(table.whole_column(column));
            }
            if game.silhouettes[object].is_posed {
                // An object that is solid has an animation's columns, used or not.
                for column in [Column::ANIMATION, Column::ANIMATION_TICKS] {
                    numbers.extend_from_slice(table.whole_column(column));
                }
                let properties = game.program().objects[object].abilities.widths().decimal as usize;
                let bits = table.columns(&table.decimals).take(properties).flatten().map(|number| number.to_bits());
                numbers.extend(bits.flat_map(|bits| [bits as i32, (bits >> 32) as i32]));
                self.meter.spend(properties * table.rows() as usize / 2);
            }
        }
    }
}
