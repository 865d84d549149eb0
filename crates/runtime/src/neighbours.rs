//! Finding the instances of one object near a box, for events that ask about one instance at a time.
//!
//! A few such questions are answered by looking at every instance. Once they keep coming, the table
//! gets a grid, which follows single moves and is dropped when many instances move at once.

use crate::{Game, Instance, Limit, Rect, World};
use fastloop_program::{Column, ObjectId};

const FEWEST_ROWS: u32 = 48;
const SCANS_BEFORE_BUILDING: u32 = 4;
const END: u32 = u32::MAX;

/// A hashed grid of positions, as doubly linked lists through the rows. It is only a cache.
#[derive(Debug, Default)]
pub(crate) struct Index {
    is_built: bool,
    scans: u32,
    cell_shifts: (u32, u32),
    heads: Vec<u32>,
    /// For the rows entered so far. Later ones are entered at the next question.
    links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    list: u32,
    previous: u32,
    next: u32,
}

impl Clone for Index {
    fn clone(&self) -> Index {
        Index::default()
    }
}

impl Index {
    #[inline]
    pub fn is_built(&self) -> bool {
        self.is_built
    }

    #[inline]
    pub fn forget(&mut self) {
        (self.is_built, self.scans) = (false, 0);
    }

    fn start(&mut self, rows: u32, size: (i32, i32)) {
        let shift = |side: i32| (side.max(8) as u32 * 2).next_power_of_two().ilog2();
        (self.is_built, self.cell_shifts) = (true, (shift(size.0), shift(size.1)));
        self.heads.clear();
        self.heads.resize((rows as usize * 2).next_power_of_two(), END);
        self.links.clear();
    }

    fn list(&self, column: i32, row: i32) -> u32 {
        crate::broad_phase::cell_hash(column, row) >> (32 - self.heads.len().ilog2())
    }

    fn link(&mut self, row: u32, (x, y): (i32, i32)) -> Link {
        let list = self.list(x >> self.cell_shifts.0, y >> self.cell_shifts.1);
        let next = std::mem::replace(&mut self.heads[list as usize], row);
        self.links.get_mut(next as usize).into_iter().for_each(|link| link.previous = row);
        Link { list, previous: END, next }
    }

    pub fn follow(&mut self, row: u32, position: (i32, i32)) {
        let Some(&Link { list, previous, next }) = self.links.get(row as usize) else { return };
        *self.links.get_mut(previous as usize).map_or(&mut self.heads[list as usize], |link| &mut link.next) = next;
        self.links.get_mut(next as usize).into_iter().for_each(|link| link.previous = previous);
        self.links[row as usize] = self.link(row, position);
    }
}

impl World {
    /// Whether `holds` for a living instance of the object. Those whose box is not in `area` may be left out.
    pub(crate) fn any_near(
        &mut self,
        game: &Game,
        object: ObjectId,
        area: Option<Rect>,
        mut holds: impl FnMut(&mut World, Instance) -> Result<bool, Limit>,
    ) -> Result<bool, Limit> {
        let mut rows = std::mem::take(&mut self.scratch.near_rows);
        rows.clear();
        let work = match area.filter(|_| !game.outlines[object as usize].is_posed) {
            Some(area) => self.rows_meeting(game, object, area, &mut rows),
            None => {
                rows.extend(0..self.table(object).rows);
                1 + rows.len()
            }
        };
        self.charge(work)?;
        let mut found = false;
        for instance in rows.iter().map(|&row| Instance { object, row }) {
            found = self.is_living(instance) && holds(self, instance)?;
            if found {
                break;
            }
        }
        self.scratch.near_rows = rows;
        Ok(found)
    }

    /// Appends, in rising order, the rows whose box meets `area`, destroyed or not. Gives the work done.
    /// The object's box must be the same size for all its instances.
    fn rows_meeting(&mut self, game: &Game, object: ObjectId, area: Rect, rows: &mut Vec<u32>) -> usize {
        let outline = &game.outlines[object as usize];
        // The positions at which an instance meets the area, as a first one and a count along each axis.
        let first = |edge: i32, size: i32, hot_spot: i32| edge.wrapping_sub(size - 1).wrapping_add(hot_spot);
        let (left, top) =
            (first(area.left, outline.size.0, outline.hot_spot.0), first(area.top, outline.size.1, outline.hot_spot.1));
        let count = |length: i32, size: i32| (length + size - 1).max(1) as u32;
        let (across, down) = (count(area.width, outline.size.0), count(area.height, outline.size.1));
        let is_near = |x: i32, y: i32| ((x.wrapping_sub(left) as u32) < across) & ((y.wrapping_sub(top) as u32) < down);

        let table = &mut self.tables[object as usize];
        let mut index = std::mem::take(&mut table.index);
        let (xs, ys) = (table.whole_column(Column::X), table.whole_column(Column::Y));
        index.scans += 1;
        if table.rows >= FEWEST_ROWS
            && index.scans > SCANS_BEFORE_BUILDING
            && (!index.is_built || xs.len() > index.heads.len())
        {
            index.start(table.rows, outline.size);
        }
        let (x_shift, y_shift) = index.cell_shifts;
        let cells =
            |first: i32, count: u32, shift: u32| Some(first >> shift..=first.checked_add_unsigned(count - 1)? >> shift);
        let is_quicker = index.is_built
            && (u64::from(across >> x_shift) + 2) * (u64::from(down >> y_shift) + 2) < xs.len() as u64 / 4;
        let (start, mut work) = (rows.len(), 0);
        if let Some((columns, cell_rows)) =
            cells(left, across, x_shift).zip(cells(top, down, y_shift)).filter(|_| is_quicker)
        {
            for row in index.links.len()..xs.len() {
                let link = index.link(row as u32, (xs[row], ys[row]));
                index.links.push(link);
            }
            for (column, cell_row) in
                cell_rows.flat_map(|cell_row| columns.clone().map(move |column| (column, cell_row)))
            {
                let mut row = index.heads[index.list(column, cell_row) as usize];
                while let Some(link) = index.links.get(row as usize) {
                    let (x, y) = (xs[row as usize], ys[row as usize]);
                    if is_near(x, y) && (x >> x_shift, y >> y_shift) == (column, cell_row) {
                        rows.push(row);
                    }
                    (row, work) = (link.next, work + 1);
                }
            }
            rows[start..].sort_unstable();
        } else {
            const STRETCH: usize = 32;
            for (at, (xs, ys)) in xs.chunks(STRETCH).zip(ys.chunks(STRETCH)).enumerate() {
                if xs.iter().zip(ys).fold(false, |any, (&x, &y)| any | is_near(x, y)) {
                    rows.extend(
                        (at * STRETCH..)
                            .zip(xs.iter().zip(ys))
                            .filter(|(_, (x, y))| is_near(**x, **y))
                            .map(|(row, _)| row as u32),
                    );
                }
            }
            work = xs.len() / 4 + rows.len() - start;
        }
        table.index = index;
        1 + work
    }

    /// Sets one coordinate, and keeps the table's grid true.
    pub(crate) fn move_to(&mut self, instance: Instance, column: u32, value: i32) {
        let table = &mut self.tables[instance.object as usize];
        let cell = table.cell(column, instance.row);
        table.wholes[cell] = value;
        if table.index.is_built {
            let position = (table.whole(Column::X, instance.row), table.whole(Column::Y, instance.row));
            table.index.follow(instance.row, position);
        }
    }
}
