//! Reading and changing lists and grids. A place outside reads as 0 or "", and changing it does nothing.

use super::Call;
use crate::Limit;
use crate::arithmetic::{a_number, random_below};
use crate::world::{ITEM_BYTES, is_same_text, item_bytes, replace_text};
use fastloop_program::{ListId, Register, TextRegister, Type, Value, WholeRegister, limits};
use std::cmp::Ordering;

const ONE_TYPE: &str = "the compiler converts a value to its list's type";

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub list: ListId,
    pub at: usize,
}

impl Call<'_> {
    /// `None` if it is outside.
    #[inline]
    pub(super) fn item(&self, list: ListId, place: WholeRegister) -> Option<Place> {
        let at = usize::try_from(self.whole(place)).ok()?;
        if at < self.world.list(list).len() { Some(Place { list, at }) } else { None }
    }

    #[inline]
    pub(super) fn cell(&self, grid: ListId, x: WholeRegister, y: WholeRegister) -> Option<Place> {
        let size = self.game.program().lists[grid].grid.expect("only a grid has cells");
        let cell = self.point(x, y);
        let is_inside = (0..size.width).contains(&cell.x) && (0..size.height).contains(&cell.y);
        if is_inside { Some(Place { list: grid, at: (cell.y * size.width + cell.x) as usize }) } else { None }
    }

    #[inline]
    pub(super) fn whole_item(&self, place: Option<Place>) -> i32 {
        let Some(Place { list, at }) = place else { return 0 };
        let Value::Whole(value) = self.world.list(list)[at] else { unreachable!("{ONE_TYPE}") };
        value
    }

    #[inline]
    pub(super) fn decimal_item(&self, place: Option<Place>) -> f64 {
        let Some(Place { list, at }) = place else { return 0.0 };
        let Value::Decimal(value) = self.world.list(list)[at] else { unreachable!("{ONE_TYPE}") };
        value
    }

    pub(super) fn text_item(&mut self, place: Option<Place>, to: TextRegister) -> Result<(), Limit> {
        self.world.write_text(to, |world, out| {
            if let Some(Place { list, at }) = place {
                let Value::Text(text) = &world.list(list)[at] else { unreachable!("{ONE_TYPE}") };
                out.push_str(text);
            }
        })
    }

    fn bytes_of(&self, value: Register) -> usize {
        if value.kind == Type::Text { self.text(value.text()).len() } else { 0 }
    }

    pub(super) fn item_index(&mut self, list: ListId, value: Register) -> Result<i32, Limit> {
        let items = self.world.list(list);
        let found = if value.kind == Type::Text {
            let wanted = self.text(value.text());
            items.iter().position(|item| matches!(item, Value::Text(text) if is_same_text(text, wanted)))
        } else {
            let wanted = self.world.register(value).number();
            items.iter().position(|item| item.number() == wanted)
        };
        let compared = found.map_or(items.len(), |at| at + 1);
        self.world.meter.charge_each(compared as u64, 1 + self.bytes_of(value) as u64 / 64)?;
        Ok(found.map_or(-1, |at| at as i32))
    }

    fn pay_for_bytes(&mut self, bytes: usize) -> Result<(), Limit> {
        self.world.reserve(bytes)?;
        self.world.meter.charge(bytes / 64)
    }

    pub(super) fn set_item(&mut self, place: Option<Place>, value: Register) -> Result<(), Limit> {
        let Some(Place { list, at }) = place else { return Ok(()) };
        self.pay_for_bytes(self.bytes_of(value))?;
        let registers = &self.world.state.registers;
        match &mut self.world.state.lists.items_mut(list)[at] {
            Value::Whole(item) => *item = registers.wholes[value.whole()],
            Value::Decimal(item) => *item = registers.decimals[value.decimal()],
            Value::Text(item) => replace_text(item, &registers.texts[value.text()]),
        }
        Ok(())
    }

    pub(super) fn add_to_item(&mut self, place: Option<Place>, amount: Register) -> Result<(), Limit> {
        let Some(Place { list, at }) = place else { return Ok(()) };
        if item_bytes(&self.world.list(list)[at]) + self.bytes_of(amount) > limits::TEXT_BYTES {
            return Err(Limit::Text);
        }
        self.pay_for_bytes(self.bytes_of(amount))?;
        let registers = &self.world.state.registers;
        match &mut self.world.state.lists.items_mut(list)[at] {
            Value::Whole(item) => *item = item.wrapping_add(registers.wholes[amount.whole()]),
            Value::Decimal(item) => *item = a_number(*item + registers.decimals[amount.decimal()]),
            Value::Text(item) => item.push_str(&registers.texts[amount.text()]),
        }
        Ok(())
    }

    pub(super) fn toggle_item(&mut self, place: Option<Place>) {
        let Some(Place { list, at }) = place else { return };
        match &mut self.world.state.lists.items_mut(list)[at] {
            Value::Whole(item) => *item = i32::from(*item == 0),
            Value::Decimal(item) => *item = f64::from(*item == 0.0),
            Value::Text(_) => unreachable!("the compiler refuses to toggle text"),
        }
    }

    pub(super) fn insert(&mut self, Place { list, at }: Place, value: Register) -> Result<(), Limit> {
        let count = self.world.list(list).len();
        if at > count {
            return Ok(());
        }
        if count >= limits::ITEMS {
            return Err(Limit::Items);
        }
        self.pay_for_bytes(2 * ITEM_BYTES + self.bytes_of(value))?;
        // A text is allocated here, and freed when it is removed.
        self.world.meter.charge((count - at) / 4 + if value.kind == Type::Text { 2 } else { 0 })?;
        let value = self.world.register(value);
        self.world.state.lists.items_mut(list).insert(at, value);
        Ok(())
    }

    pub(super) fn remove_item(&mut self, place: Option<Place>) -> Result<(), Limit> {
        let Some(Place { list, at }) = place else { return Ok(()) };
        self.world.meter.charge((self.world.list(list).len() - at) / 4)?;
        self.world.state.lists.items_mut(list).remove(at);
        Ok(())
    }

    pub(super) fn clear_list(&mut self, list: ListId) -> Result<(), Limit> {
        self.world.meter.charge(self.world.list(list).len() / 4)?;
        self.world.state.lists.items_mut(list).clear();
        Ok(())
    }

    pub(super) fn sort_list(&mut self, list: ListId) -> Result<(), Limit> {
        let items = self.world.list(list);
        let size = items.len() + items.iter().map(item_bytes).sum::<usize>() / 32;
        self.world.meter.charge_each(size as u64, (items.len() + 1).ilog2().into())?;
        // Nothing can tell equal items apart, and this sort needs no room of its own.
        self.world.state.lists.items_mut(list).sort_unstable_by(order);
        Ok(())
    }

    pub(super) fn shuffle_list(&mut self, list: ListId) -> Result<(), Limit> {
        self.world.meter.charge(self.world.list(list).len())?;
        let state = &mut self.world.state;
        let items = state.lists.items_mut(list);
        for last in (1..items.len()).rev() {
            items.swap(last, random_below(&mut state.scene.random, last as i32 + 1) as usize);
        }
        Ok(())
    }

    pub(super) fn fill_grid(&mut self, grid: ListId, value: Register) -> Result<(), Limit> {
        let count = self.world.list(grid).len();
        self.pay_for_bytes(self.bytes_of(value).saturating_mul(count).min(limits::MEMORY_BYTES + 1))?;
        self.world.meter.charge(count)?;
        let registers = &self.world.state.registers;
        for cell in self.world.state.lists.items_mut(grid) {
            match cell {
                Value::Whole(cell) => *cell = registers.wholes[value.whole()],
                Value::Decimal(cell) => *cell = registers.decimals[value.decimal()],
                Value::Text(cell) => replace_text(cell, &registers.texts[value.text()]),
            }
        }
        Ok(())
    }
}

fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Whole(a), Value::Whole(b)) => a.cmp(b),
        (Value::Decimal(a), Value::Decimal(b)) => a.total_cmp(b),
        (Value::Text(a), Value::Text(b)) => a.cmp(b),
        _ => unreachable!("{ONE_TYPE}"),
    }
}
