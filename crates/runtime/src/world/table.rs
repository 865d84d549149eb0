//! One object's instances, as typed columns in order of creation.

use super::{RAN_OUT, replace_text};
use crate::arithmetic::a_number;
use crate::collision::PlaceIndex;
use fastloop_program::{Column, ColumnIndex, Object, ObjectId, Point, Type, Value};

/// The same on every platform, so that the memory limit is too.
const TEXT_CELL_BYTES: usize = 24;
/// A table with room for more rows than this gives it back once it is mostly empty.
const MOST_SPARE_ROWS: u32 = 1 << 16;
/// Runs of living rows are moved whole if they are so long on average.
const SHORTEST_RUN: usize = 12;

/// Valid until the end of the frame, when destroyed instances go and rows close up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Instance {
    pub object: ObjectId,
    pub row: u32,
}

/// All columns of a type share one allocation, `stride` rows apart, so a clone is three copies.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(crate) rows: u32,
    pub(crate) destroyed: u32,
    pub(crate) stride: u32,
    pub(crate) wholes: Vec<i32>,
    pub(crate) decimals: Vec<f64>,
    pub(crate) texts: Vec<String>,
    /// The first and the last row of each run of destroyed rows hold its length, and a living row holds 0,
    /// as do rows past the end. So a loop that creates and destroys never goes over its dead again.
    pub(crate) gaps: Vec<u32>,
    /// Whatever changes a position or a row's number must keep this true, or forget it.
    pub(crate) index: PlaceIndex,
}

impl Table {
    /// With a stride of 0, row 0 of any column is the one cell.
    pub(crate) fn nobody() -> Table {
        Table { wholes: vec![0], decimals: vec![0.0], texts: vec![String::new()], ..Table::default() }
    }

    /// Includes those destroyed during this frame.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.rows
    }

    #[inline]
    pub fn living(&self) -> u32 {
        self.rows - self.destroyed
    }

    #[inline]
    pub fn is_living(&self, row: u32) -> bool {
        self.destroyed == 0 || self.whole(Column::DESTROYED, row) == 0
    }

    #[inline]
    pub fn living_rows(&self) -> impl Iterator<Item = u32> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let row = next + self.gap_at(next);
            next = row + 1;
            if row < self.rows { Some(row) } else { None }
        })
    }

    /// Appends [`Table::living_rows`].
    pub(crate) fn list_living(&self, list: &mut Vec<u32>) {
        if self.destroyed > self.living() {
            return list.extend(self.living_rows());
        }
        // With few gaps to leap, a pass with no branch is quicker.
        let start = list.len();
        list.resize(start + self.rows as usize, 0);
        let count = list_zeros(self.whole_column(Column::DESTROYED), &mut list[start..]);
        list.truncate(start + count);
    }

    #[inline]
    fn gap_at(&self, row: u32) -> u32 {
        self.gaps.get(row as usize).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn cell(&self, column: ColumnIndex, row: u32) -> usize {
        column.index() * self.stride as usize + row as usize
    }

    #[inline]
    pub fn whole_column(&self, column: Column) -> &[i32] {
        debug_assert_eq!(column.kind, Type::Whole);
        if self.rows == 0 { &[] } else { &self.wholes[self.cell(column.index, 0)..][..self.rows as usize] }
    }

    #[inline]
    pub fn whole(&self, column: Column, row: u32) -> i32 {
        debug_assert_eq!(column.kind, Type::Whole);
        self.wholes[self.cell(column.index, row)]
    }

    #[inline]
    pub fn decimal(&self, column: Column, row: u32) -> f64 {
        debug_assert_eq!(column.kind, Type::Decimal);
        self.decimals[self.cell(column.index, row)]
    }

    pub fn text(&self, column: Column, row: u32) -> &str {
        debug_assert_eq!(column.kind, Type::Text);
        &self.texts[self.cell(column.index, row)]
    }

    #[inline]
    pub fn position(&self, row: u32) -> Point {
        Point::new(self.whole(Column::X, row), self.whole(Column::Y, row))
    }

    pub fn value(&self, column: Column, row: u32) -> Value {
        match column.kind {
            Type::Whole => Value::Whole(self.whole(column, row)),
            Type::Decimal => Value::Decimal(self.decimal(column, row)),
            Type::Text => Value::Text(self.text(column, row).to_owned()),
        }
    }

    #[inline]
    pub fn is_position(column: ColumnIndex) -> bool {
        column <= Column::Y.index
    }

    #[inline(always)]
    pub(crate) fn set_whole(&mut self, column: ColumnIndex, row: u32, value: i32) {
        let cell = self.cell(column, row);
        self.wholes[cell] = value;
        if Table::is_position(column) && self.index.is_built() {
            self.index.follow(row, self.position(row));
        }
    }

    #[inline]
    pub(crate) fn set_decimal(&mut self, column: Column, row: u32, value: f64) {
        let cell = self.cell(column.index, row);
        self.decimals[cell] = a_number(value);
    }

    pub(crate) fn set_text(&mut self, column: ColumnIndex, row: u32, value: &str) {
        let cell = self.cell(column, row);
        replace_text(&mut self.texts[cell], value);
    }

    pub(crate) fn set(&mut self, column: Column, row: u32, value: &Value) {
        assert_eq!(column.kind, value.kind(), "a column holds one type");
        match value {
            Value::Whole(value) => self.set_whole(column.index, row, *value),
            Value::Decimal(value) => self.set_decimal(column, row, *value),
            Value::Text(value) => self.set_text(column.index, row, value),
        }
    }

    /// Adds a row with the object's starting values.
    #[inline]
    pub(crate) fn push(&mut self, object: &Object) -> u32 {
        if self.rows == self.stride {
            self.set_stride(object, self.stride + self.stride / 2 + 1);
        }
        let row = self.rows as usize;
        let stride = self.stride as usize;
        for (column, &start) in object.start_wholes.iter().enumerate() {
            self.wholes[column * stride + row] = start;
        }
        for (column, &start) in object.start_decimals.iter().enumerate() {
            self.decimals[column * stride + row] = start;
        }
        for (column, start) in object.start_texts.iter().enumerate() {
            replace_text(&mut self.texts[column * stride + row], start);
        }
        self.rows += 1;
        row as u32
    }

    #[cold]
    fn set_stride(&mut self, object: &Object, stride: u32) {
        assert!(stride >= self.rows.max(1), "the rows must fit");
        let spacing = Respacing { rows: self.rows as usize, old: self.stride as usize, new: stride as usize };
        spacing.apply(&mut self.wholes, object.start_wholes.len());
        spacing.apply(&mut self.decimals, object.start_decimals.len());
        spacing.apply(&mut self.texts, object.start_texts.len());
        self.stride = stride;
    }

    /// Gives whether it was living.
    #[inline]
    pub(crate) fn destroy(&mut self, row: u32) -> bool {
        if !self.is_living(row) {
            return false;
        }
        self.set_whole(Column::DESTROYED.index, row, 1);
        self.destroyed += 1;
        self.index.remove(row);
        if self.gaps.len() <= row as usize {
            self.gaps.resize(self.rows as usize, 0);
        }
        let before = if row > 0 { self.gap_at(row - 1) } else { 0 };
        let after = self.gap_at(row + 1);
        self.gaps[(row - before) as usize] = before + 1 + after;
        self.gaps[(row + after) as usize] = before + 1 + after;
        true
    }

    /// A frame passes for a timer of instances that cannot be frozen.
    pub(crate) fn count_down(&mut self, timer: Column) {
        let rows = self.rows as usize;
        let [left, ran_out] = [timer, timer.ran_out()].map(|column| self.cell(column.index, 0));
        let (earlier, later) = self.wholes.split_at_mut(ran_out);
        for (left, ran_out) in earlier[left..][..rows].iter_mut().zip(&mut later[..rows]) {
            *ran_out = if *left == 1 { RAN_OUT } else { 0 };
            *left -= i32::from(*left > 0);
        }
    }

    /// The rows then hold anything, but none is destroyed.
    pub(crate) fn set_rows(&mut self, object: &Object, rows: u32) {
        self.keep_first(object, rows.min(self.rows));
        while self.rows < rows {
            self.push(object);
        }
    }

    /// Whatever the dropped rows held is no longer counted against the limit, so it is let go.
    fn keep_first(&mut self, object: &Object, rows: u32) {
        if rows < self.rows {
            for column in self.texts.chunks_mut(self.stride as usize) {
                for text in &mut column[rows as usize..self.rows as usize] {
                    replace_text(text, "");
                }
            }
        }
        self.rows = rows;
        self.destroyed = 0;
        self.gaps.clear();
        self.index.forget();
        if self.stride > MOST_SPARE_ROWS.max(rows.saturating_mul(4)) {
            self.set_stride(object, MOST_SPARE_ROWS.max(2 * rows));
        }
    }

    /// Removes the destroyed instances and keeps the order of the rest.
    pub(crate) fn sweep(&mut self, object: &Object, survivors: &mut Vec<u32>) {
        let destroyed = self.whole_column(Column::DESTROYED);
        let Some(first) = destroyed.iter().position(|&gone| gone != 0) else { return };
        if self.list_runs(first, survivors) {
            self.close_up_runs(first, survivors.as_chunks().0);
        } else {
            self.close_up_rows(first, survivors);
        }
        self.keep_first(object, self.living());
    }

    /// Lists the start and the end of each run of living rows after `row`. Gives false if they are too short to move whole.
    fn list_runs(&self, mut row: usize, runs: &mut Vec<u32>) -> bool {
        let destroyed = self.whole_column(Column::DESTROYED);
        let most = (destroyed.len() - row) / SHORTEST_RUN;
        runs.clear();
        while row < destroyed.len() && runs.len() / 2 < most {
            let start = row + self.gap_at(row as u32) as usize;
            assert!(start > row, "a run of destroyed rows knows its length");
            row =
                destroyed[start..].iter().position(|&gone| gone != 0).map_or(destroyed.len(), |living| start + living);
            runs.extend([start as u32, row as u32]);
        }
        row == destroyed.len()
    }

    fn close_up_runs(&mut self, first: usize, runs: &[[u32; 2]]) {
        let stride = self.stride as usize;
        for column in self.wholes.chunks_mut(stride) {
            move_runs(column, first, runs);
        }
        for column in self.decimals.chunks_mut(stride) {
            move_runs(column, first, runs);
        }
        for column in self.texts.chunks_mut(stride) {
            let survivors = runs.iter().flat_map(|&[start, end]| start - first as u32..end - first as u32);
            close_up_texts(&mut column[first..self.rows as usize], survivors);
        }
    }

    fn close_up_rows(&mut self, first: usize, survivors: &mut Vec<u32>) {
        let moving = first..self.rows as usize;
        survivors.resize(moving.len(), 0);
        let count = list_zeros(&self.whole_column(Column::DESTROYED)[first..], survivors);
        debug_assert_eq!(first + count, self.living() as usize);
        let survivors = &survivors[..count];
        let stride = self.stride as usize;
        let flags = self.cell(Column::DESTROYED.index, 0);
        self.wholes[flags..][moving.clone()].fill(0);
        for column in self.wholes.chunks_mut(stride) {
            close_up(&mut column[moving.clone()], survivors, |whole| whole as u64);
        }
        for column in self.decimals.chunks_mut(stride) {
            close_up(&mut column[moving.clone()], survivors, f64::to_bits);
        }
        for column in self.texts.chunks_mut(stride) {
            close_up_texts(&mut column[moving.clone()], survivors.iter().copied());
        }
    }

    /// The used part of each column.
    pub(crate) fn columns<'a, T>(&self, cells: &'a [T]) -> impl Iterator<Item = &'a [T]> + use<'a, T> {
        let rows = self.rows as usize;
        let cells = if rows == 0 { &[] } else { cells };
        cells.chunks(self.stride.max(1) as usize).map(move |column| &column[..rows])
    }

    /// What one more instance of the object adds to [`Table::bytes`].
    #[inline]
    pub(crate) fn bytes_of_new(object: &Object) -> usize {
        let cells = cell_bytes(object.start_wholes.len(), object.start_decimals.len(), object.start_texts.len());
        cells + object.start_texts.iter().map(String::len).sum::<usize>()
    }

    pub(crate) fn bytes(&self) -> usize {
        if self.rows == 0 {
            return 0;
        }
        let stride = self.stride as usize;
        let row = cell_bytes(self.wholes.len() / stride, self.decimals.len() / stride, self.texts.len() / stride);
        self.rows as usize * row + self.columns(&self.texts).flatten().map(String::len).sum::<usize>()
    }
}

/// With the half again that a growing table keeps spare.
#[inline]
fn cell_bytes(wholes: usize, decimals: usize, texts: usize) -> usize {
    (wholes * size_of::<i32>() + decimals * size_of::<f64>() + texts * TEXT_CELL_BYTES) * 3 / 2
}

impl PartialEq for Table {
    fn eq(&self, other: &Table) -> bool {
        self.columns(&self.wholes).eq(other.columns(&other.wholes))
            && self.columns(&self.decimals).eq(other.columns(&other.decimals))
            && self.columns(&self.texts).eq(other.columns(&other.texts))
    }
}

/// A change of stride.
struct Respacing {
    rows: usize,
    old: usize,
    new: usize,
}

impl Respacing {
    fn apply<T: Default + Clone>(&self, cells: &mut Vec<T>, columns: usize) {
        let mut moved = vec![T::default(); columns * self.new];
        for (new, old) in moved.chunks_mut(self.new).zip(cells.chunks_mut(self.old.max(1))) {
            new[..self.rows].swap_with_slice(&mut old[..self.rows]);
        }
        *cells = moved;
    }
}

/// Writes the place of each 0 among the cells, and gives how many there are.
fn list_zeros(cells: &[i32], places: &mut [u32]) -> usize {
    let mut count = 0;
    for (place, &cell) in (0..).zip(cells) {
        places[count] = place;
        count += usize::from(cell == 0);
    }
    count
}

/// Most columns hold one value throughout, and those need no moving.
fn close_up<T: Copy>(cells: &mut [T], survivors: &[u32], bits: impl Fn(T) -> u64) {
    let first = bits(cells[0]);
    // A fold with no early way out, so that each stretch is compared many cells at a time.
    let differs = |stretch: &[T]| stretch.iter().fold(false, |differs, &cell| differs | (bits(cell) != first));
    if cells.chunks(256).any(differs) {
        for (to, &from) in survivors.iter().enumerate() {
            cells[to] = cells[from as usize];
        }
    }
}

fn move_runs<T: Copy>(cells: &mut [T], mut to: usize, runs: &[[u32; 2]]) {
    for &[start, end] in runs {
        cells.copy_within(start as usize..end as usize, to);
        to += (end - start) as usize;
    }
}

/// They are swapped, so that a later instance reuses the room of a destroyed one's text.
fn close_up_texts(texts: &mut [String], survivors: impl Iterator<Item = u32>) {
    if texts.iter().any(|text| !text.is_empty()) {
        for (to, from) in survivors.enumerate() {
            texts.swap(to, from as usize);
        }
    }
}
