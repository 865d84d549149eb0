//! A world put away, sharing the columns that have not changed with the snapshot before it.

use super::is_same_text;
use crate::{Table, World};
use std::sync::Arc;

/// What the allocator keeps beside each column.
const ALLOCATION_BYTES: usize = 32;

#[derive(Clone)]
pub struct Snapshot {
    /// With no tables.
    rest: World,
    tables: Vec<StoredTable>,
}

#[derive(Clone, Default)]
struct StoredTable {
    rows: u32,
    destroyed: u32,
    gaps: Vec<u32>,
    wholes: Vec<Arc<[i32]>>,
    decimals: Vec<Arc<[f64]>>,
    texts: Vec<Arc<[String]>>,
}

impl World {
    pub fn snapshot(&self, previous: Option<&Snapshot>) -> Snapshot {
        let mut rest = self.clone();
        let mut tables = std::mem::take(&mut rest.state.instances.tables);
        tables.truncate(self.program().objects.len());
        let nothing = StoredTable::default();
        let mut stored = Vec::with_capacity(tables.len());
        for (at, table) in tables.iter().enumerate() {
            stored.push(StoredTable::new(table, previous.map_or(&nothing, |previous| &previous.tables[at])));
        }
        Snapshot { rest, tables: stored }
    }
}

impl Snapshot {
    pub fn restore(&self) -> World {
        let mut world = self.rest.clone();
        world.state.instances.tables = self.tables.iter().map(StoredTable::restore).chain([Table::nobody()]).collect();
        world
    }

    /// About how much memory it takes beyond what it shares with `previous`.
    pub fn bytes(&self, previous: Option<&Snapshot>) -> usize {
        let nothing = StoredTable::default();
        let mut bytes = self.rest.bytes() + self.rest.ledger.bytes();
        for (at, table) in self.tables.iter().enumerate() {
            bytes += table.bytes(previous.map_or(&nothing, |previous| &previous.tables[at]));
        }
        bytes
    }
}

impl StoredTable {
    fn new(table: &Table, before: &StoredTable) -> StoredTable {
        let same_bits = |a: &[f64], b: &[f64]| a.iter().map(|a| a.to_bits()).eq(b.iter().map(|b| b.to_bits()));
        StoredTable {
            rows: table.rows,
            destroyed: table.destroyed,
            gaps: table.gaps.clone(),
            wholes: share(table.columns(&table.wholes), &before.wholes, |a, b| a == b),
            decimals: share(table.columns(&table.decimals), &before.decimals, same_bits),
            texts: share(table.columns(&table.texts), &before.texts, same_texts),
        }
    }

    fn restore(&self) -> Table {
        Table {
            rows: self.rows,
            destroyed: self.destroyed,
            stride: self.rows,
            wholes: self.wholes.concat(),
            decimals: self.decimals.concat(),
            texts: self.texts.concat(),
            gaps: self.gaps.clone(),
            index: Default::default(),
        }
    }

    fn bytes(&self, before: &StoredTable) -> usize {
        size_of::<StoredTable>()
            + unshared_bytes(&self.wholes, &before.wholes, |_| 0)
            + unshared_bytes(&self.decimals, &before.decimals, |_| 0)
            + unshared_bytes(&self.texts, &before.texts, String::len)
    }
}

fn share<'a, T: Clone + 'a>(
    columns: impl Iterator<Item = &'a [T]>,
    before: &[Arc<[T]>],
    is_same: impl Fn(&[T], &[T]) -> bool,
) -> Vec<Arc<[T]>> {
    let keep = |(at, column): (usize, &[T])| match before.get(at) {
        Some(old) if is_same(old, column) => old.clone(),
        _ => column.into(),
    };
    columns.enumerate().map(keep).collect()
}

fn same_texts(a: &[String], b: &[String]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same_text(a, b))
}

fn unshared_bytes<T>(columns: &[Arc<[T]>], before: &[Arc<[T]>], held_by: impl Fn(&T) -> usize) -> usize {
    let mut bytes = size_of_val(columns);
    for (at, column) in columns.iter().enumerate() {
        if !before.get(at).is_some_and(|old| Arc::ptr_eq(old, column)) {
            bytes += ALLOCATION_BYTES + size_of_val(&**column) + column.iter().map(&held_by).sum::<usize>();
        }
    }
    bytes
}
