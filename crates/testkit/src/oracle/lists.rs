//! Lists and grids. Reading outside one gives 0 or "", and writing there does nothing.

use super::values::converted;
use super::{Oracle, arithmetic};
use fastloop_program::{Binary, List, ListId, Value};

pub fn first_items(list: &List) -> Vec<Value> {
    match list.grid {
        Some(size) => vec![list.start[0].clone(); (size.width * size.height) as usize],
        None => list.start.clone(),
    }
}

/// An item or a cell.
#[derive(Clone, Copy)]
pub struct Slot {
    list: ListId,
    /// `None` if it is outside.
    index: Option<usize>,
}

impl Oracle<'_> {
    fn items(&mut self, list: ListId) -> &mut Vec<Value> {
        &mut self.lists[list]
    }

    pub(super) fn item(&self, list: ListId, place: i32) -> Slot {
        let is_inside = (0..self.lists[list].len() as i32).contains(&place);
        Slot { list, index: is_inside.then_some(place as usize) }
    }

    pub(super) fn cell(&self, list: ListId, x: i32, y: i32) -> Slot {
        let size = self.program.lists[list].grid.expect("it is a grid");
        let is_inside = (0..size.width).contains(&x) && (0..size.height).contains(&y);
        Slot { list, index: is_inside.then(|| (y * size.width + x) as usize) }
    }

    pub(super) fn get(&self, slot: Slot) -> Value {
        match slot.index {
            Some(index) => self.lists[slot.list][index].clone(),
            None => Value::zero(self.program.lists[slot.list].kind),
        }
    }

    pub(super) fn set(&mut self, slot: Slot, value: Value) {
        if let Some(index) = slot.index {
            self.items(slot.list)[index] = converted(value, self.program.lists[slot.list].kind);
        }
    }

    pub(super) fn add(&mut self, slot: Slot, amount: &Value) {
        self.set(slot, arithmetic::binary(Binary::Add, &self.get(slot), amount));
    }

    pub(super) fn toggle(&mut self, slot: Slot) {
        self.set(slot, Value::Whole((self.get(slot).number() == Some(0.0)).into()));
    }

    pub(super) fn remove(&mut self, slot: Slot) {
        if let Some(index) = slot.index {
            self.items(slot.list).remove(index);
        }
    }

    pub(super) fn insert(&mut self, list: ListId, place: i32, value: Value) {
        if (0..=self.items(list).len() as i32).contains(&place) {
            self.lists[list].insert(place as usize, converted(value, self.program.lists[list].kind));
        }
    }

    pub(super) fn fill(&mut self, grid: ListId, value: Value) {
        self.lists[grid].fill(converted(value, self.program.lists[grid].kind));
    }

    pub(super) fn index_of(&mut self, list: ListId, value: &Value) -> i32 {
        self.items(list).iter().position(|item| arithmetic::order(item, value).is_eq()).map_or(-1, |at| at as i32)
    }

    /// Fisher and Yates, from the end.
    pub(super) fn shuffle(&mut self, list: ListId) {
        for last in (1..self.items(list).len()).rev() {
            let other = self.random_below(last as i64 + 1) as usize;
            self.items(list).swap(last, other);
        }
    }
}
