//! Finding the instances of one object near a box, for events that ask about one instance at a time.
//!
//! A few such searches look at every instance. Once they keep coming, the table gets a grid, which follows
//! single moves and is dropped when many instances move at once. The grid may outlast a frame, but each
//! frame is charged as if it began with none.

use super::grid::cell_hash;
use crate::{Game, Instance, Limit, Table, World};
use fastloop_program::{Column, ObjectId, Point, Rect, Size};
use std::ops::RangeInclusive;

const FEWEST_ROWS: u32 = 48;
const SCANS_BEFORE_BUILDING: u8 = 4;
const END: u32 = u32::MAX;

/// A hashed grid of the living instances' positions, as doubly linked lists through the rows. It is only a cache.
#[derive(Debug, Default)]
pub(crate) struct PlaceIndex {
    pub(crate) is_built: bool,
    scans: u8,
    shifts: Shifts,
    heads: Vec<u32>,
    /// For the rows entered so far. Later ones are entered at the next search.
    links: Vec<Link>,
}

/// A cell's sides, as powers of two.
#[derive(Clone, Copy, Debug, Default)]
struct Shifts {
    x: u32,
    y: u32,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    /// `END` for a row that is in no list.
    list: u32,
    previous: u32,
    next: u32,
}

const UNLINKED: Link = Link { list: END, previous: END, next: END };

/// The positions at which an instance meets some area: a first one and a count along each axis, which may wrap.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    first: Point,
    across: u32,
    down: u32,
}

struct Cells {
    columns: RangeInclusive<i32>,
    rows: RangeInclusive<i32>,
}

impl Clone for PlaceIndex {
    fn clone(&self) -> PlaceIndex {
        PlaceIndex::default()
    }
}

impl Shifts {
    fn for_size(size: Size) -> Shifts {
        let shift = |side: i32| (side.max(8) as u32 * 2).next_power_of_two().ilog2();
        Shifts { x: shift(size.width), y: shift(size.height) }
    }

    fn cell(self, position: Point) -> Point {
        Point::new(position.x >> self.x, position.y >> self.y)
    }
}

impl Reach {
    #[inline]
    pub fn new(area: Rect, size: Size, hot_spot: Point) -> Reach {
        Reach {
            first: area.corner() - Point::new(size.width - 1, size.height - 1) + hot_spot,
            across: (area.width + size.width - 1).max(1) as u32,
            down: (area.height + size.height - 1).max(1) as u32,
        }
    }

    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        ((x.wrapping_sub(self.first.x) as u32) < self.across) & ((y.wrapping_sub(self.first.y) as u32) < self.down)
    }

    /// `None` if it wraps, or if looking at each of so many instances is quicker.
    fn cells(self, shifts: Shifts, instances: u32) -> Option<Cells> {
        let most_cells = (u64::from(self.across >> shifts.x) + 2) * (u64::from(self.down >> shifts.y) + 2);
        if instances < FEWEST_ROWS || most_cells >= u64::from(instances / 4) {
            return None;
        }
        let last = Point::new(
            self.first.x.checked_add_unsigned(self.across - 1)?,
            self.first.y.checked_add_unsigned(self.down - 1)?,
        );
        let first = shifts.cell(self.first);
        let last = shifts.cell(last);
        Some(Cells { columns: first.x..=last.x, rows: first.y..=last.y })
    }
}

impl PlaceIndex {
    #[inline]
    pub fn is_built(&self) -> bool {
        self.is_built
    }

    #[inline]
    pub fn forget(&mut self) {
        self.is_built = false;
        self.scans = 0;
    }

    fn list(&self, cell: Point) -> u32 {
        cell_hash(cell.x, cell.y) >> (32 - self.heads.len().ilog2())
    }

    fn link(&mut self, row: u32, position: Point) {
        let list = self.list(self.shifts.cell(position));
        let next = std::mem::replace(&mut self.heads[list as usize], row);
        if next != END {
            self.links[next as usize].previous = row;
        }
        self.links[row as usize] = Link { list, previous: END, next };
    }

    /// Gives whether the row was in a list.
    #[inline]
    pub fn remove(&mut self, row: u32) -> bool {
        let link = match self.links.get_mut(row as usize) {
            Some(link) if self.is_built && link.list != END => std::mem::replace(link, UNLINKED),
            _ => return false,
        };
        match link.previous {
            END => self.heads[link.list as usize] = link.next,
            previous => self.links[previous as usize].next = link.next,
        }
        if link.next != END {
            self.links[link.next as usize].previous = link.previous;
        }
        true
    }

    pub fn follow(&mut self, row: u32, position: Point) {
        if self.remove(row) {
            self.link(row, position);
        }
    }

    fn catch_up(&mut self, table: &Table, shifts: Shifts) {
        if !self.is_built || table.rows as usize > self.heads.len() {
            self.is_built = true;
            self.shifts = shifts;
            self.heads.clear();
            self.heads.resize((table.rows as usize * 2).next_power_of_two(), END);
            self.links.clear();
        }
        for row in self.links.len() as u32..table.rows {
            self.links.push(UNLINKED);
            if table.is_living(row) {
                self.link(row, table.position(row));
            }
        }
    }

    /// Gives the work done, which does not count the other cells that happen to share a list.
    fn search(&self, table: &Table, reach: Reach, cells: Cells, found: &mut Vec<u32>) -> usize {
        let mut work = 0;
        for y in cells.rows {
            for x in cells.columns.clone() {
                let cell = Point::new(x, y);
                let mut row = self.heads[self.list(cell) as usize];
                work += 1;
                while row != END {
                    let position = table.position(row);
                    if self.shifts.cell(position) == cell {
                        work += 1;
                        if reach.contains(position.x, position.y) {
                            found.push(row);
                        }
                    }
                    row = self.links[row as usize].next;
                }
            }
        }
        found.sort_unstable();
        work
    }
}

fn scan(table: &Table, reach: Reach, found: &mut Vec<u32>) {
    const STRETCH: usize = 32;
    let xs = table.whole_column(Column::X);
    let ys = table.whole_column(Column::Y);
    if table.destroyed > table.living() {
        found.extend(table.living_rows().filter(|&row| reach.contains(xs[row as usize], ys[row as usize])));
        return;
    }
    for (start, (xs, ys)) in (0..).step_by(STRETCH).zip(xs.chunks(STRETCH).zip(ys.chunks(STRETCH))) {
        // Most stretches hold none, and a fold with no early way out tests many at a time.
        if !xs.iter().zip(ys).fold(false, |any, (&x, &y)| any | reach.contains(x, y)) {
            continue;
        }
        for (row, (&x, &y)) in (start..).zip(xs.iter().zip(ys)) {
            if reach.contains(x, y) && table.is_living(row) {
                found.push(row);
            }
        }
    }
}

impl World {
    /// Whether `holds` for a living instance of the object. Those whose box is not in `area` may be left out.
    pub(super) fn any_near(
        &mut self,
        game: &Game,
        object: ObjectId,
        area: Option<Rect>,
        mut holds: impl FnMut(&mut World, Instance) -> Result<bool, Limit>,
    ) -> Result<bool, Limit> {
        if self.table(object).living() == 0 {
            self.meter.spend(1);
            return Ok(false);
        }
        let mut rows = std::mem::take(&mut self.scratch.collision.near_rows);
        rows.clear();
        match area {
            Some(area) if !game.silhouettes[object].is_posed => self.find_rows_meeting(game, object, area, &mut rows),
            _ => rows.extend(self.table(object).living_rows()),
        }
        self.meter.charge(2 + rows.len())?;
        let mut is_found = false;
        for &row in &rows {
            is_found = holds(self, Instance { object, row })?;
            self.meter.charge(0)?;
            if is_found {
                break;
            }
        }
        self.scratch.collision.near_rows = rows;
        Ok(is_found)
    }

    /// Lists, in rising order, the living rows whose box meets `area`. All the object's boxes are one size.
    fn find_rows_meeting(&mut self, game: &Game, object: ObjectId, area: Rect, found: &mut Vec<u32>) {
        let silhouette = &game.silhouettes[object];
        let reach = Reach::new(area, silhouette.size, silhouette.hot_spot);
        let shifts = Shifts::for_size(silhouette.size);
        let table = &mut self.state.instances.tables[object];
        let scan_work = table.living() as usize / 4;
        let Some(cells) = reach.cells(shifts, table.living()) else {
            self.meter.spend(scan_work);
            return scan(table, reach, found);
        };
        let searches = self.ledger.count_search(object);
        let is_charged_as_scan = searches < SCANS_BEFORE_BUILDING;
        if is_charged_as_scan && table.index.scans < SCANS_BEFORE_BUILDING {
            table.index.scans += 1;
            self.meter.spend(scan_work);
            return scan(table, reach, found);
        }
        let mut index = std::mem::take(&mut table.index);
        index.catch_up(table, shifts);
        let search_work = index.search(table, reach, cells, found);
        table.index = index;
        if searches == SCANS_BEFORE_BUILDING {
            self.meter.spend(table.living() as usize + table.destroyed as usize / 4);
        }
        self.meter.spend(if is_charged_as_scan { scan_work } else { search_work });
    }
}
