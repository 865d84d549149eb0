//! Lists and grids of values. Clones of a world share each one until it changes.

use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use crate::{Limit, World};
use fastloop_program::{IndexVec, ListId, Program, Value};
use triomphe::Arc;

/// The same on every platform, so that the work of a sort is too.
pub(crate) const ITEM_BYTES: usize = 24;

/// Before each change, the standard `Arc` would take a lock on the bus to see whether they are shared. This one only looks.
pub type SharedItems = Arc<Vec<Value>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lists(IndexVec<ListId, SharedItems>);

/// What a value holds beyond [`ITEM_BYTES`].
pub(crate) fn item_bytes(value: &Value) -> usize {
    if let Value::Text(text) = value { text.len() } else { 0 }
}

impl Lists {
    #[inline]
    pub fn items(&self, list: ListId) -> &[Value] {
        &self.0[list]
    }

    /// `None` while a clone of the world shares them.
    #[inline]
    pub fn unshared_items(&mut self, list: ListId) -> Option<&mut Vec<Value>> {
        Arc::get_mut(&mut self.0[list])
    }

    #[inline]
    pub fn items_mut(&mut self, list: ListId) -> &mut Vec<Value> {
        Arc::make_mut(&mut self.0[list])
    }
}

impl World {
    /// While it is held, the list is that very one for as long as nothing changes it.
    pub fn shared_list(&self, list: ListId) -> SharedItems {
        self.state.lists.0[list].clone()
    }

    /// For a list, and not a grid. Any new items are 0 or "".
    pub fn set_item_count(&mut self, list: ListId, count: usize) -> Result<(), Limit> {
        self.reserve(count.saturating_sub(self.list(list).len()) * ITEM_BYTES)?;
        let zero = Value::zero(self.program().lists[list].kind);
        self.state.lists.items_mut(list).resize(count, zero);
        Ok(())
    }

    /// From the place `first` on. They have the list's type, and a list grows to hold them.
    pub fn set_items(&mut self, list: ListId, first: usize, items: &[Value]) -> Result<(), Limit> {
        self.set_item_count(list, self.list(list).len().max(first + items.len()))?;
        self.reserve(items.iter().map(item_bytes).sum())?;
        self.state.lists.items_mut(list)[first..][..items.len()].clone_from_slice(items);
        Ok(())
    }
}

impl Part for Lists {
    fn new(program: &Program) -> Lists {
        Lists(program.lists.iter().map(|list| Arc::new(list.first_items())).collect())
    }

    fn bytes(&self) -> usize {
        let mut bytes = 0;
        for items in &self.0 {
            bytes += items.len() * ITEM_BYTES;
            if let Some(Value::Text(_)) = items.first() {
                bytes += items.iter().map(item_bytes).sum::<usize>();
            }
        }
        bytes
    }

    fn encode(&self, lens: &Lens<'_>, out: &mut Writer<'_>) {
        for (id, items) in self.0.iter_enumerated() {
            if lens.forgotten.has_list(id) {
                continue;
            }
            out.number(items.len() as u64);
            for item in items.iter() {
                out.value(item);
            }
        }
    }

    fn decode(&mut self, lens: &Lens<'_>, from: &mut Reader<'_>) {
        for (id, list) in lens.program.lists.iter_enumerated() {
            let items = self.items_mut(id);
            items.clear();
            for _ in 0..from.number() {
                items.push(from.value(list.kind));
            }
        }
    }
}
