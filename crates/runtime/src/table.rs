//! One object's instances, as typed columns in order of creation.

use crate::neighbours::Index;
use fastloop_program::{Column, Object, ObjectId, Type, Value};
use std::ops::Range;

/// Valid until the end of the frame, when destroyed instances go and rows close up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// Whatever changes a position or a row's number must keep this true, or forget it.
    pub(crate) index: Index,
}

impl Table {
    /// With a stride of 0, row 0 of any column is the one cell.
    pub(crate) fn nobody() -> Table {
        Table { wholes: vec![0], decimals: vec![0.0], texts: vec![String::new()], ..Table::default() }
    }

    /// Includes those destroyed during this frame.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    pub fn living(&self) -> u32 {
        self.rows - self.destroyed
    }

    #[inline]
    pub(crate) fn cell(&self, column: u32, row: u32) -> usize {
        column as usize * self.stride as usize + row as usize
    }

    #[inline]
    fn cells(&self, column: u32) -> Range<usize> {
        self.cell(column, 0)..self.cell(column, self.rows)
    }

    #[inline]
    pub fn whole_column(&self, column: Column) -> &[i32] {
        &self.wholes[self.cells(column.index)]
    }

    #[inline]
    pub fn whole(&self, column: Column, row: u32) -> i32 {
        self.wholes[self.cell(column.index, row)]
    }

    #[inline]
    pub(crate) fn whole_mut(&mut self, column: Column, row: u32) -> &mut i32 {
        if column.index <= Column::Y.index {
            self.index.forget();
        }
        let cell = self.cell(column.index, row);
        &mut self.wholes[cell]
    }

    pub fn text(&self, column: Column, row: u32) -> &str {
        &self.texts[self.cell(column.index, row)]
    }

    #[inline]
    pub fn is_living(&self, row: u32) -> bool {
        self.destroyed == 0 || self.whole(Column::DESTROYED, row) == 0
    }

    pub fn value(&self, column: Column, row: u32) -> Value {
        let cell = self.cell(column.index, row);
        match column.kind {
            Type::Whole => Value::Whole(self.wholes[cell]),
            Type::Decimal => Value::Decimal(self.decimals[cell]),
            Type::Text => Value::Text(self.texts[cell].clone()),
        }
    }

    /// `value` has the column's type.
    pub(crate) fn set(&mut self, column: Column, row: u32, value: &Value) {
        self.index.forget();
        let cell = self.cell(column.index, row);
        match value {
            Value::Whole(value) => self.wholes[cell] = *value,
            Value::Decimal(value) => self.decimals[cell] = *value,
            Value::Text(value) => self.texts[cell].clone_from(value),
        }
    }

    /// How many bytes [`Table::push`] is about to ask for.
    pub(crate) fn bytes_for_push(&self, object: &Object) -> usize {
        let row = size_of_val(&*object.start_wholes)
            + size_of_val(&*object.start_decimals)
            + size_of_val(&*object.start_texts);
        let columns = if self.rows == self.stride { row * self.next_stride() as usize } else { 0 };
        columns + object.start_texts.iter().map(String::len).sum::<usize>()
    }

    fn next_stride(&self) -> u32 {
        self.stride + self.stride / 2 + 1
    }

    pub(crate) fn push(&mut self, object: &Object) -> u32 {
        if self.rows == self.stride {
            let (old, new) = (self.stride as usize, self.next_stride() as usize);
            widen(&mut self.wholes, object.start_wholes.len(), old, new);
            widen(&mut self.decimals, object.start_decimals.len(), old, new);
            widen(&mut self.texts, object.start_texts.len(), old, new);
            self.stride = new as u32;
        }
        let (row, stride) = (self.rows as usize, self.stride as usize);
        fill_row(&mut self.wholes, &object.start_wholes, row, stride);
        fill_row(&mut self.decimals, &object.start_decimals, row, stride);
        fill_row(&mut self.texts, &object.start_texts, row, stride);
        self.rows += 1;
        row as u32
    }

    /// The rows then hold anything.
    pub(crate) fn set_rows(&mut self, object: &Object, rows: u32) {
        (self.rows, self.destroyed) = (rows.min(self.stride), 0);
        self.index.forget();
        while self.rows < rows {
            self.push(object);
        }
    }

    pub(crate) fn clear(&mut self) {
        (self.rows, self.destroyed) = (0, 0);
        self.index.forget();
    }

    /// Removes the destroyed instances and keeps the order of the rest.
    pub(crate) fn sweep(&mut self, survivors: &mut Vec<u32>) {
        let destroyed = self.whole_column(Column::DESTROYED);
        let first = destroyed.iter().position(|&gone| gone != 0).unwrap_or(0);
        survivors.resize(destroyed.len() - first, 0);
        let mut count = 0;
        for (row, &gone) in (0..).zip(&destroyed[first..]) {
            survivors[count] = row;
            count += usize::from(gone == 0);
        }
        let (survivors, moving, stride) = (&survivors[..count], first..self.rows as usize, self.stride as usize);
        for column in self.wholes.chunks_mut(stride) {
            close_up(&mut column[moving.clone()], survivors, |whole| whole as u64);
        }
        for column in self.decimals.chunks_mut(stride) {
            close_up(&mut column[moving.clone()], survivors, f64::to_bits);
        }
        for column in self.texts.chunks_mut(stride).map(|column| &mut column[moving.clone()]) {
            if column.iter().any(|text| !text.is_empty()) {
                // Swapped, so that a later instance reuses the room of a destroyed one's text.
                survivors.iter().enumerate().for_each(|(to, &from)| column.swap(to, from as usize));
            }
        }
        (self.rows, self.destroyed) = (self.living(), 0);
        self.index.forget();
    }

    pub(crate) fn bytes(&self) -> usize {
        let cells = size_of_val(&*self.wholes) + size_of_val(&*self.decimals) + size_of_val(&*self.texts);
        cells + self.texts.iter().map(String::capacity).sum::<usize>()
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Table) -> bool {
        fn used<'a, T>(table: &Table, cells: &'a [T]) -> impl Iterator<Item = &'a [T]> {
            let rows = table.rows as usize;
            cells
                .chunks(table.stride.max(1) as usize)
                .map(move |column| &column[..rows])
                .filter(|used| !used.is_empty())
        }
        used(self, &self.wholes).eq(used(other, &other.wholes))
            && used(self, &self.decimals).eq(used(other, &other.decimals))
            && used(self, &self.texts).eq(used(other, &other.texts))
    }
}

fn widen<T: Default + Clone>(cells: &mut Vec<T>, columns: usize, old_stride: usize, new_stride: usize) {
    let mut wider = vec![T::default(); columns * new_stride];
    for (column, old) in wider.chunks_mut(new_stride).zip(cells.chunks_mut(old_stride.max(1))) {
        column[..old_stride].swap_with_slice(old);
    }
    *cells = wider;
}

fn fill_row<T: Clone>(cells: &mut [T], start: &[T], row: usize, stride: usize) {
    for (column, value) in start.iter().enumerate() {
        cells[column * stride + row].clone_from(value);
    }
}

/// Most columns hold one value throughout, and those need no moving.
fn close_up<T: Copy>(cells: &mut [T], survivors: &[u32], bits: impl Fn(T) -> u64) {
    let first = bits(cells[0]);
    if cells.chunks(256).any(|stretch| stretch.iter().fold(false, |differs, &cell| differs | (bits(cell) != first))) {
        survivors.iter().enumerate().for_each(|(to, &from)| cells[to] = cells[from as usize]);
    }
}
