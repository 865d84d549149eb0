//! A level as it is written: its layers, what is placed and painted in them, and its rows of tiles.

use super::Change;
use super::cells::{Cell, EMPTY, Rows, free_character};
use super::design::{Body, Design, INDENT, Owner, Spot};
use fastloop_program::{Point, Size, name_key};
use fastloop_syntax::{Declaration, LevelLine, LineKind, Name, Span, Variable, quote};
use indexmap::IndexMap;
use std::ops::Range;

const FIRST_GRID: Size = Size::new(16, 16);

pub struct Level<'a> {
    pub(super) design: &'a Design,
    pub body: &'a Body,
    /// Those that `key` lines explain.
    pub rows: Rows<'a>,
    pub tiles: Vec<TileRows<'a>>,
    pub stated_size: Option<Size>,
    pub maps: Vec<(Spot, &'a Name)>,
    /// In the order of the text. The first is what stands above any `layer` line.
    pub(super) sections: Vec<Section>,
    grid: Option<Size>,
    /// What each character puts down.
    keys: IndexMap<char, Vec<Key<'a>>>,
}

pub(super) struct Section {
    pub layer: i32,
    pub head: Option<Spot>,
    /// Without the empty lines and the comments at its end.
    pub lines: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub thing: &'a str,
    pub offset: Point,
    pub values: &'a [Variable],
}

/// A `tiles` line, and the rows under it.
pub struct TileRows<'a> {
    pub head: Spot,
    pub tileset: &'a str,
    pub layer: i32,
    /// Each row's line, and what stands between its bars.
    pub rows: Vec<(usize, Span)>,
}

impl<'a> Level<'a> {
    pub fn of(design: &'a Design, body: &'a Body) -> Level<'a> {
        let mut level = Level {
            design,
            body,
            rows: Rows::of(design, body),
            tiles: Vec::new(),
            stated_size: None,
            maps: Vec::new(),
            sections: vec![Section { layer: 0, head: None, lines: body.inside.start..body.inside.start }],
            grid: None,
            keys: IndexMap::new(),
        };
        level.read_legend(design.lines(&Owner::Game).map(|(_, declaration)| declaration));
        level.read_legend(body.spots().filter_map(|spot| design.declaration(spot)));
        level.read_sections();
        // Below a `tiles` line, new rows would be taken for its own.
        let end = level.sections[0].lines.end;
        level.rows.start_at(level.tiles.first().map_or(end, |tiles| tiles.head.line.min(end)));
        level
    }

    fn read_legend(&mut self, lines: impl Iterator<Item = &'a Declaration>) {
        let mut own: IndexMap<char, Vec<Key<'_>>> = IndexMap::new();
        for declaration in lines {
            match declaration {
                Declaration::Grid(cell) => self.grid = Some(Size::new(cell.x.max(1), cell.y.max(1))),
                Declaration::Key { character, thing, offset, values } => {
                    let offset = offset.map_or(Point::ZERO, |offset| Point::new(offset.x, offset.y));
                    own.entry(*character).or_default().push(Key { thing: &thing.text, offset, values });
                }
                _ => {}
            }
        }
        self.keys.extend(own);
    }

    fn read_sections(&mut self) {
        let design = self.design;
        let (mut layer, mut in_tiles) = (0, false);
        for spot in self.body.spots() {
            match (&design.page(spot.file).line(spot.line).kind, design.declaration(spot)) {
                (LineKind::Blank, _) => continue,
                (LineKind::Row(cells), _) if in_tiles && let Some(tiles) = self.tiles.last_mut() => {
                    tiles.rows.push((spot.line, *cells));
                }
                (_, Some(declaration)) => {
                    in_tiles = matches!(declaration, Declaration::InLevel(LevelLine::Tiles(_)));
                    match declaration {
                        Declaration::InLevel(LevelLine::Layer(line)) => {
                            layer = line.number;
                            self.sections.push(Section { layer, head: Some(spot), lines: spot.line..spot.line });
                        }
                        Declaration::InLevel(LevelLine::Tiles(name)) => {
                            self.tiles.push(TileRows { head: spot, tileset: &name.text, layer, rows: Vec::new() });
                        }
                        Declaration::Size(size) => self.stated_size = Some(Size::new(size.x.max(1), size.y.max(1))),
                        Declaration::Map(path) => self.maps.push((spot, path)),
                        _ => {}
                    }
                }
                _ => {}
            }
            self.sections.last_mut().expect("there is always the first").lines.end = spot.line + 1;
        }
    }

    pub fn grid(&self) -> Size {
        self.grid.unwrap_or(FIRST_GRID)
    }

    pub fn has_grid(&self) -> bool {
        self.grid.is_some()
    }

    pub fn keys_of(&self, character: char) -> &[Key<'a>] {
        self.keys.get(&character).map_or(&[], Vec::as_slice)
    }

    /// The number of the layer that a line of the level is in.
    pub fn layer_at(&self, line: usize) -> i32 {
        self.sections[self.sections.partition_point(|section| section.lines.start <= line).max(1) - 1].layer
    }

    /// Where new lines of that layer go. With no such layer, that is layer 0.
    pub(super) fn section(&self, layer: i32) -> &Section {
        let last_of = |layer| self.sections.iter().rfind(|section| section.layer == layer);
        last_of(layer).or_else(|| last_of(0)).expect("the first is of layer 0")
    }

    pub(super) fn indented(&self, section: &Section, code: &str) -> String {
        match section.head {
            Some(head) => format!("{}{INDENT}{code}", self.design.page(head.file).indent(head.line)),
            None => self.design.indented(self.body, code),
        }
    }

    /// `offset` is for a thing that has no key yet, and `grid` for a level that has none. A level's first rows cover all of
    /// `level_size`, if they are to give it its size.
    pub fn paint(
        &self,
        thing: &str,
        offset: Point,
        cells: impl Iterator<Item = Cell>,
        grid: Size,
        level_size: Size,
    ) -> Change {
        let is_its = |keys: &[Key<'_>]| matches!(keys, [only] if only.values.is_empty() && name_key(only.thing) == name_key(thing));
        let known = self.keys.iter().find(|(_, keys)| is_its(keys)).map(|(&known, _)| known);
        let character = known.unwrap_or_else(|| {
            let letters = thing.chars().filter(|letter| letter.is_alphanumeric());
            free_character(letters, |character| character == EMPTY || self.keys.contains_key(&character))
        });
        let cover = |length: i32, cell: i32| (length.max(1) as usize).div_ceil(cell as usize);
        let covering = (cover(level_size.width, grid.width), cover(level_size.height, grid.height));
        let first_size = if self.stated_size.is_some() { (0, 0) } else { covering };
        let painting = self.rows.paint(&cells.map(|cell| (cell, character)).collect::<Vec<_>>(), first_size);
        if painting.edits.is_empty() {
            return painting;
        }
        let mut plan = self.design.page(self.body.head.file).plan();
        let mut add = |line: String| plan.insert(self.rows.start(), [self.design.indented(self.body, &line)]);
        if self.grid.is_none() {
            add(format!("grid {} x {}", grid.width, grid.height));
        }
        if known.is_none() {
            let offset =
                if offset == Point::ZERO { String::new() } else { format!(" offset {}, {}", offset.x, offset.y) };
            add(format!("key {character} {}{offset}", quote(thing)));
        }
        [plan.finish(), painting].into_iter().collect()
    }

    /// Empties the cells that put down nothing but that thing. Also gives how many of it are painted.
    pub fn rub_out(&self, is_it: &dyn Fn(&str) -> bool) -> (Change, usize) {
        let count = |keys: &Vec<Key<'_>>| keys.iter().filter(|key| is_it(key.thing)).count();
        let counts: IndexMap<char, usize> = self.keys.iter().map(|(&it, keys)| (it, count(keys))).collect();
        let painted = self.rows.texts().flat_map(str::chars).filter_map(|character| counts.get(&character)).sum();
        let is_its_own = |character| self.keys.get(&character).is_some_and(|keys| keys.len() == counts[&character]);
        (self.rows.rub_out(is_its_own), painted)
    }

    pub fn set_size(&self, Size { width, height }: Size) -> Change {
        let is_size = |it: &Declaration| matches!(it, Declaration::Size(_));
        self.design.set_line(&self.body.owner(), &is_size, &format!("size {width} x {height}"))
    }

    pub fn set_grid(&self, Size { width, height }: Size) -> Change {
        let is_grid = |it: &Declaration| matches!(it, Declaration::Grid(_));
        self.design.set_line(&self.body.owner(), &is_grid, &format!("grid {width} x {height}"))
    }

    /// A copy directly below it, under a name of its own.
    pub fn duplicate(&self) -> Change {
        let page = self.design.page(self.body.head.file);
        let levels = &self.design.compiled().symbols.levels;
        let name = free_name(&self.body.name, |name| levels.get(name).is_some());
        let mut lines = vec![format!("{}level {}", page.indent(self.body.head.line), quote(&name))];
        lines.extend(self.body.inside.clone().map(|line| page.text(line).to_owned()));
        lines.push(format!("{}end level", page.indent(self.body.head.line)));
        let mut plan = page.plan();
        plan.insert_apart(self.design.lines_of_block(self.body).last().map_or(0, |last| last.line + 1), lines, 0);
        Change { focus: None, ..plan.finish() }
    }

    /// To the far side of another level. `None` if that is in another sheet, where its paths would mean other files.
    pub fn move_past(&self, other: &Body) -> Option<Change> {
        if other.head.file != self.body.head.file || other.head == self.body.head {
            return None;
        }
        let page = self.design.page(other.head.file);
        let lines = |body| Vec::from_iter(self.design.lines_of_block(body).map(|spot| spot.line));
        let (own, others) = (lines(self.body), lines(other));
        let place = if other.head < self.body.head { others[0] } else { others[others.len() - 1] + 1 };
        let mut plan = page.plan();
        own.iter().for_each(|&line| plan.remove(line));
        plan.close_gap(own[0]);
        plan.insert_apart(place, own.iter().map(|&line| page.text(line).to_owned()).collect(), 0);
        Some(Change { focus: None, ..plan.finish() })
    }
}

/// `wish` if it is free, and otherwise the same with the next number that is.
pub fn free_name(wish: &str, is_taken: impl Fn(&str) -> bool) -> String {
    if !is_taken(wish) {
        return wish.to_owned();
    }
    let numbered = wish.rsplit_once(' ').and_then(|(stem, number)| Some((stem, number.parse::<u32>().ok()?)));
    let (stem, number) = numbered.unwrap_or((wish, 1));
    (u64::from(number)..)
        .map(|number| format!("{stem} {}", number + 1))
        .find(|name| !is_taken(name))
        .unwrap_or_default()
}

/// A name for what is made of that file: `art/dark_hills.png` gives "Dark hills".
pub fn name_from_path(path: &str) -> String {
    let stem = std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy().replace(['_', '-'], " ");
    let mut letters = stem.trim().chars();
    letters.next().map_or("Picture".into(), |first| first.to_uppercase().chain(letters).collect())
}
