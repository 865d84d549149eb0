//! Changing any number of a level's things, cells and tiles in one step.

use super::Change;
use super::cells::Cell;
use super::design::{Design, Spot};
use super::level::{Key, Level};
use super::page::Plan;
use fastloop_compiler::tiles::Grid;
use fastloop_program::{Point, Size, name_key};
use fastloop_syntax::{Declaration, LevelLine, Variable, Xy, quote, spell_name};
use indexmap::IndexMap;
use std::collections::BTreeSet;

/// A `place` or a `picture` line.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// A thing's name, or a picture's path.
    pub name: String,
    /// For a picture: whether it repeats across, and down.
    pub repeats: Option<[bool; 2]>,
    pub at: Point,
    pub size: Option<Size>,
    pub layer: i32,
    /// Each name and literal as it is written, by the name's key.
    values: IndexMap<String, (String, String)>,
}

#[derive(Default)]
pub struct Rework {
    /// One whose layer is another moves there.
    pub rewritten: Vec<(Spot, Item)>,
    pub removed: Vec<Spot>,
    /// They are drawn over the rest of their layers, unless `adds_behind`.
    pub added: Vec<Item>,
    pub adds_behind: bool,
    /// Of the rows that keys explain. A later one replaces an earlier one.
    pub cells: Vec<(Cell, char)>,
    pub tiles: Vec<Retiling>,
    pub size: Option<Size>,
}

/// New rows for a `tiles` line.
pub struct Retiling {
    /// Its place among [`Level::tiles`]. `None` if the layer has no such line yet.
    pub index: Option<usize>,
    pub layer: i32,
    pub tileset: String,
    pub grid: Grid,
    /// Those that have changed.
    pub rows: BTreeSet<usize>,
}

impl Item {
    pub fn thing(name: &str, at: Point, layer: i32) -> Item {
        Item { name: name.to_owned(), repeats: None, at, size: None, layer, values: IndexMap::new() }
    }

    fn with(mut self, design: &Design, values: &[Variable]) -> Item {
        for value in values {
            let written = value.literal.as_ref().map_or("0", |(_, span)| design.slice(*span));
            self.values.insert(name_key(&value.name.text), (design.slice(value.name.span).into(), written.into()));
        }
        self
    }

    /// As it is written.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.values.get(&name_key(name)).map(|(_, written)| written.as_str())
    }

    /// With nothing, the instance starts as its object does.
    pub fn set_value(&mut self, name: &str, written: Option<String>) {
        match written {
            Some(written) => self.values.entry(name_key(name)).or_insert((spell_name(name), String::new())).1 = written,
            None => _ = self.values.shift_remove(&name_key(name)),
        }
    }

    /// To three decimal places. `usual` needs no writing.
    pub fn set_number(&mut self, name: &str, number: f32, usual: f32) {
        let number = (number * 1000.0).round() / 1000.0 + 0.0;
        self.set_value(name, (number != usual).then(|| number.to_string()));
    }

    pub fn code(&self) -> String {
        let keyword = if self.repeats.is_some() { "picture" } else { "place" };
        let mut code = format!("{keyword} {} at {}, {}", quote(&self.name), self.at.x, self.at.y);
        if let Some(Size { width, height }) = self.size {
            code += &format!(" size {width} x {height}");
        }
        for (repeats, words) in self.repeats.into_iter().flatten().zip([" repeat across", " repeat down"]) {
            code += if repeats { words } else { "" };
        }
        for (index, (name, value)) in self.values.values().enumerate() {
            code += &format!("{} {name} = {value}", if index == 0 { " with" } else { "," });
        }
        code
    }
}

impl Level<'_> {
    /// `None` if that line is of another kind.
    pub fn item(&self, spot: Spot) -> Option<Item> {
        let item = |name: &str, at: &Xy, size: &Option<Xy>| Item {
            size: size.map(|size| Size::new(size.x, size.y)),
            ..Item::thing(name, Point::new(at.x, at.y), self.layer_at(spot.line))
        };
        match self.design.declaration(spot)? {
            Declaration::Place { thing, at, size, values } => {
                Some(item(&thing.text, at, size).with(self.design, values))
            }
            Declaration::InLevel(LevelLine::Picture(line)) => {
                Some(Item { repeats: Some(line.repeats), ..item(&line.file.text, &line.at, &line.size) })
            }
            _ => None,
        }
    }

    /// The line that places what a key paints.
    pub fn lifted(&self, key: &Key<'_>, at: Point, layer: i32) -> Item {
        Item::thing(key.thing, at, layer).with(self.design, key.values)
    }

    pub fn rework(&self, rework: &Rework) -> Change {
        let mut plan = self.design.page(self.body.head.file).plan();
        // Rows come first, so that no line that is added at their end parts them from those above.
        let (old, new): (Vec<_>, Vec<_>) = rework.tiles.iter().partition(|retiling| retiling.index.is_some());
        for retiling in old.into_iter().chain(new) {
            self.retile(&mut plan, retiling);
        }
        let mut added = Vec::new();
        for (spot, item) in &rework.rewritten {
            if item.layer != self.layer_at(spot.line) {
                plan.remove(spot.line);
                added.push(item);
            } else if self.item(*spot).as_ref() != Some(item) {
                plan.replace(self.design.code(*spot), item.code());
            }
        }
        rework.removed.iter().for_each(|spot| plan.remove(spot.line));
        for item in added.into_iter().chain(&rework.added) {
            let section = self.section(item.layer);
            let first = section.head.map_or(section.lines.start, |head| head.line + 1);
            let line = if rework.adds_behind { first } else { section.lines.end };
            plan.insert(line, [self.indented(section, &item.code())]);
        }
        let size = rework.size.map(|size| self.set_size(size));
        let cells = Vec::from_iter(IndexMap::<Cell, char>::from_iter(rework.cells.iter().copied()));
        size.into_iter().chain([self.rows.paint(&cells, (0, 0)), plan.finish()]).collect()
    }

    fn retile(&self, plan: &mut Plan<'_>, Retiling { index, layer, tileset, grid, rows }: &Retiling) {
        let symbols = &self.design.compiled().symbols;
        let count =
            symbols.tileset_names.get(tileset).map_or(1, |id| symbols.tilesets[id].across * symbols.tilesets[id].down);
        let written = |row: usize| grid.write_row(row, count.to_string().len());
        let height =
            (0..grid.size().height as usize).rfind(|&row| !grid.row(row).is_empty()).map_or(0, |last| last + 1);
        let Some(tiles) = index.map(|index| &self.tiles[index]) else {
            if height > 0 {
                let section = self.section(*layer);
                let lines = [format!("tiles {}", quote(tileset))].into_iter();
                let lines = lines.chain((0..height).map(|row| format!("|{}|", written(row))));
                plan.insert(section.lines.end, lines.map(|line| self.indented(section, &line)));
            }
            return;
        };
        for &row in rows.range(..tiles.rows.len()) {
            plan.replace(tiles.rows[row].1, written(row));
        }
        let last = tiles.rows.last().map_or(tiles.head.line, |row| row.0);
        let indent = self.design.page(tiles.head.file).indent(last);
        plan.insert(last + 1, (tiles.rows.len()..height).map(|row| format!("{indent}|{}|", written(row))));
    }
}
