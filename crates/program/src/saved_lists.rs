//! How a saved list or grid is stored, on a disk and in a browser alike.
//!
//! It is one text: a grid's width or else 0, and then each item, each followed by a comma. A backslash goes before a
//! comma or a backslash in an item.

use crate::{List, Type, Value, limits, name_key};

impl List {
    /// No global has a backtick in its name.
    pub fn saved_name(&self) -> String {
        format!("`list` {}", name_key(&self.name))
    }

    pub fn first_items(&self) -> Vec<Value> {
        match self.grid {
            Some(size) => vec![self.start[0].clone(); size.area()],
            None => self.start.clone(),
        }
    }

    pub fn to_saved(&self, items: &[Value]) -> String {
        let mut text = format!("{},", self.grid.map_or(0, |size| size.width));
        for item in items {
            match item {
                Value::Text(item) => text += &item.replace('\\', "\\\\").replace(',', "\\,"),
                number => text += &number.to_string(),
            }
            text.push(',');
        }
        text
    }

    /// No line can write an endless number, so the largest stands for it, and does not cost the whole list.
    fn saved_item(&self, text: &str) -> Option<Value> {
        match text.parse::<f64>() {
            Ok(number) if self.kind == Type::Decimal && !number.is_nan() => {
                Some(Value::Decimal(number.clamp(f64::MIN, f64::MAX)))
            }
            _ => Value::from_saved(text, self.kind),
        }
    }

    /// A grid that has changed its size keeps the cells that it still has. `None` if what was saved no longer fits.
    pub fn items_from_saved(&self, text: &str) -> Option<Vec<Value>> {
        let (width, rest) = text.split_once(',')?;
        let mut items = Vec::new();
        let mut item = String::new();
        let mut letters = rest.chars();
        while let Some(letter) = letters.next() {
            match letter {
                ',' => items.push(self.saved_item(&std::mem::take(&mut item))?),
                '\\' => item.push(letters.next()?),
                _ => item.push(letter),
            }
        }
        match (self.grid, width.parse::<usize>().ok()?) {
            (None, 0) if items.len() <= limits::ITEMS => Some(items),
            (Some(size), old_width @ 1..) => {
                let mut cells = self.first_items();
                for (row, old_row) in cells.chunks_mut(size.width as usize).zip(items.chunks(old_width)) {
                    let shared = row.len().min(old_row.len());
                    row[..shared].clone_from_slice(&old_row[..shared]);
                }
                Some(cells)
            }
            _ => None,
        }
    }
}
