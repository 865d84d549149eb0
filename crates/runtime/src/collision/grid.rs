//! A hashed grid of linked lists, which is kept from frame to frame.
//!
//! A target is entered in every cell where the top left of a query that meets it can be, so each query looks in one
//! cell. Only the targets that have changed cells are entered again. Every list stays in falling order, so the grid is
//! just what a new one would be, and the work of a search does not depend on what came before.

use super::Body;
use fastloop_program::{Rect, Size};

pub(super) const END: u32 = u32::MAX;
/// Each target has room for so many entries, which are numbered on from so many times its own number.
const ENTRIES_OF_EACH: u32 = 4;
/// So that few queries find another cell's targets in their list.
const LISTS_FOR_EACH: usize = 12;

#[derive(Default)]
pub(super) struct Grid {
    /// A cell's sides and the number of lists, as powers of two.
    x_shift: u32,
    y_shift: u32,
    list_bits: u32,
    /// The cells of each target.
    spans: Vec<Span>,
    heads: Vec<u32>,
    /// For each entry, the next of its list.
    links: Vec<u32>,
    entry_count: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct Span {
    column: i32,
    row: i32,
    columns: u32,
    rows: u32,
}

fn largest(bodies: &[Body]) -> Size {
    let mut largest = Size::new(1, 1);
    for body in bodies {
        largest = Size::new(largest.width.max(body.bounds.width), largest.height.max(body.bounds.height));
    }
    largest
}

/// Its high bits choose a grid cell's list.
#[inline]
pub(super) fn cell_hash(column: i32, row: i32) -> u32 {
    (column as u32).wrapping_mul(0x9e37_79b1).wrapping_add((row as u32).wrapping_mul(0x85eb_ca6b))
}

impl Grid {
    pub fn entry_count(&self) -> usize {
        self.entry_count
    }

    #[inline]
    pub fn first_entry(&self, query: Rect) -> u32 {
        self.heads[self.list(query.left >> self.x_shift, query.top >> self.y_shift)]
    }

    #[inline]
    pub fn after(&self, entry: u32) -> u32 {
        self.links[entry as usize]
    }

    #[inline]
    pub fn target_of(entry: u32) -> usize {
        (entry / ENTRIES_OF_EACH) as usize
    }

    #[inline]
    fn list(&self, column: i32, row: i32) -> usize {
        (cell_hash(column, row) >> (32 - self.list_bits)) as usize
    }

    #[inline]
    fn span(&self, query: Size, target: Rect) -> Span {
        let sides = target.sides();
        let column = (sides.left - i64::from(query.width) + 1) >> self.x_shift;
        let row = (sides.top - i64::from(query.height) + 1) >> self.y_shift;
        let columns = (((sides.right - 1) >> self.x_shift) + 1 - column) as u32;
        let rows = (((sides.bottom - 1) >> self.y_shift) + 1 - row) as u32;
        debug_assert!(columns <= 2 && rows <= 2, "a cell is as large as a target and a query together");
        Span { column: column as i32, row: row as i32, columns, rows }
    }

    /// Visits each entry of a target, in rising order, with its list.
    #[inline]
    fn visit_entries(&mut self, target: u32, span: Span, mut visit: impl FnMut(&mut Grid, u32, usize)) {
        for down in 0..span.rows {
            for across in 0..span.columns {
                let list = self.list(span.column + across as i32, span.row + down as i32);
                visit(self, target * ENTRIES_OF_EACH + 2 * down + across, list);
            }
        }
    }

    /// Makes it the grid of these targets.
    pub fn follow(&mut self, queries: &[Body], targets: &[Body]) {
        let (query, target) = (largest(queries), largest(targets));
        let x_shift = ((query.width + target.width) as u32).next_power_of_two().ilog2();
        let y_shift = ((query.height + target.height) as u32).next_power_of_two().ilog2();
        let is_alike = (x_shift, y_shift, targets.len()) == (self.x_shift, self.y_shift, self.spans.len());
        if is_alike && self.mend(query, targets) {
            return;
        }
        self.x_shift = x_shift;
        self.y_shift = y_shift;
        self.list_bits = (targets.len() * LISTS_FOR_EACH).next_power_of_two().ilog2();
        self.heads.clear();
        self.heads.resize(1 << self.list_bits, END);
        self.links.resize(targets.len() * ENTRIES_OF_EACH as usize, END);
        self.spans.clear();
        self.entry_count = 0;
        for (target, body) in (0..).zip(targets) {
            let span = self.span(query, body.bounds);
            self.spans.push(span);
            self.visit_entries(target, span, |grid, entry, list| {
                grid.links[entry as usize] = std::mem::replace(&mut grid.heads[list], entry);
                grid.entry_count += 1;
            });
        }
    }

    /// Gives false, having spoilt the grid, once it would be quicker to make a new one.
    fn mend(&mut self, query: Size, targets: &[Body]) -> bool {
        let mut steps = 0;
        for (target, body) in (0..).zip(targets) {
            let (old, new) = (self.spans[target as usize], self.span(query, body.bounds));
            if old == new {
                continue;
            }
            self.spans[target as usize] = new;
            self.visit_entries(target, old, |grid, entry, list| {
                let after = grid.after(entry);
                *grid.link_to(entry, list, &mut steps) = after;
                grid.entry_count -= 1;
            });
            self.visit_entries(target, new, |grid, entry, list| {
                grid.links[entry as usize] = std::mem::replace(grid.link_to(entry, list, &mut steps), entry);
                grid.entry_count += 1;
            });
            if steps > 2 * targets.len() {
                return false;
            }
        }
        true
    }

    /// The link that leads to the entry, or that would.
    fn link_to(&mut self, entry: u32, list: usize, steps: &mut usize) -> &mut u32 {
        let (mut before, mut next) = (None, self.heads[list]);
        *steps += 1;
        while next != END && next > entry {
            before = Some(next);
            next = self.after(next);
            *steps += 1;
        }
        match before {
            Some(before) => &mut self.links[before as usize],
            None => &mut self.heads[list],
        }
    }
}
