//! A world put away, sharing the columns that have not changed with the snapshot before it.

use crate::{Table, World};
use std::sync::Arc;

#[derive(Clone)]
pub struct Snapshot {
    /// With no tables.
    rest: World,
    tables: Vec<StoredTable>,
}

#[derive(Clone)]
struct StoredTable {
    rows: u32,
    destroyed: u32,
    wholes: Vec<Arc<[i32]>>,
    decimals: Vec<Arc<[f64]>>,
    texts: Vec<Arc<[String]>>,
}

impl World {
    pub fn snapshot(&self, previous: Option<&Snapshot>) -> Snapshot {
        let objects = self.tables.len() - 1;
        let store = |(at, table): (usize, &Table)| {
            let before = previous.and_then(|previous| previous.tables.get(at));
            StoredTable {
                rows: table.rows,
                destroyed: table.destroyed,
                wholes: share(table, &table.wholes, before.map(|before| &before.wholes), |a, b| a == b),
                decimals: share(table, &table.decimals, before.map(|before| &before.decimals), |a, b| {
                    a.iter().map(|a| a.to_bits()).eq(b.iter().map(|b| b.to_bits()))
                }),
                texts: share(table, &table.texts, before.map(|before| &before.texts), |a, b| a == b),
            }
        };
        Snapshot {
            rest: self.with_tables(Vec::new()),
            tables: self.tables[..objects].iter().enumerate().map(store).collect(),
        }
    }

    fn with_tables(&self, tables: Vec<Table>) -> World {
        World {
            game: self.game.clone(),
            wholes: self.wholes.clone(),
            decimals: self.decimals.clone(),
            texts: self.texts.clone(),
            tables,
            state: self.state.clone(),
            flow: self.flow.clone(),
            selections: self.selections.clone(),
            cursors: self.cursors.clone(),
            outputs: self.outputs.clone(),
            scratch: Default::default(),
            ..*self
        }
    }
}

fn share<T: Clone>(
    table: &Table,
    cells: &[T],
    before: Option<&Vec<Arc<[T]>>>,
    same: impl Fn(&[T], &[T]) -> bool,
) -> Vec<Arc<[T]>> {
    let columns = cells.chunks(table.stride.max(1) as usize).map(|column| &column[..table.rows as usize]);
    let keep = |(at, column): (usize, &[T])| match before.and_then(|before| before.get(at)) {
        Some(old) if same(old, column) => old.clone(),
        _ => column.into(),
    };
    columns.enumerate().filter(|(_, column)| !column.is_empty()).map(keep).collect()
}

impl Snapshot {
    pub fn restore(&self) -> World {
        fn joined<T: Clone>(columns: &[Arc<[T]>]) -> Vec<T> {
            let mut cells = Vec::with_capacity(columns.iter().map(|column| column.len()).sum());
            columns.iter().for_each(|column| cells.extend_from_slice(column));
            cells
        }
        let table = |stored: &StoredTable| Table {
            rows: stored.rows,
            destroyed: stored.destroyed,
            stride: stored.rows,
            wholes: joined(&stored.wholes),
            decimals: joined(&stored.decimals),
            texts: joined(&stored.texts),
            ..Table::default()
        };
        self.rest.with_tables(self.tables.iter().map(table).chain([Table::nobody()]).collect())
    }

    /// About how much memory it takes beyond what it shares with `previous`.
    pub fn bytes(&self, previous: Option<&Snapshot>) -> usize {
        fn own<T>(columns: &[Arc<[T]>], before: Option<&Vec<Arc<[T]>>>, heap: impl Fn(&[T]) -> usize) -> usize {
            const ALLOCATION: usize = 32;
            let is_shared =
                |at: usize| before.and_then(|before| before.get(at)).is_some_and(|old| Arc::ptr_eq(old, &columns[at]));
            let unshared = (0..columns.len()).filter(|&at| !is_shared(at));
            size_of_val(columns)
                + unshared.map(|at| ALLOCATION + size_of_val(&*columns[at]) + heap(&columns[at])).sum::<usize>()
        }
        let table = |(at, table): (usize, &StoredTable)| {
            let before = previous.and_then(|previous| previous.tables.get(at));
            size_of::<StoredTable>()
                + own(&table.wholes, before.map(|before| &before.wholes), |_| 0)
                + own(&table.decimals, before.map(|before| &before.decimals), |_| 0)
                + own(&table.texts, before.map(|before| &before.texts), |texts| texts.iter().map(String::len).sum())
        };
        self.rest.bytes() + self.tables.iter().enumerate().map(table).sum::<usize>()
    }
}
