//! Placing, moving and painting things in a level.

use super::cells::{Cell, EMPTY, Rows, free_character};
use super::design::{Body, Design, Owner, Spot};
use super::{Change, Edit};
use fastloop_program::{Point, Size, name_key};
use fastloop_syntax::{Declaration, Span, Variable, Xy, quote, spell_name};
use indexmap::IndexMap;

const FIRST_GRID: Size = Size::new(16, 16);

pub struct Level<'a> {
    design: &'a Design,
    pub body: &'a Body,
    pub rows: Rows<'a>,
    grid: Option<Size>,
    /// What each character puts down.
    keys: IndexMap<char, Vec<Key<'a>>>,
}

#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub thing: &'a str,
    offset: Point,
    values: &'a [Variable],
}

/// A `place` line.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub spot: Spot,
    pub thing: &'a str,
    pub at: Xy,
    pub size: Option<Xy>,
    pub values: &'a [Variable],
}

impl<'a> Level<'a> {
    pub fn of(design: &'a Design, body: &'a Body) -> Level<'a> {
        let mut grid = None;
        let mut keys = IndexMap::new();
        for owner in [Owner::Game, body.owner()] {
            let mut own: IndexMap<char, Vec<Key<'_>>> = IndexMap::new();
            for (_, declaration) in design.lines(&owner) {
                match declaration {
                    Declaration::Grid(cell) => grid = Some(Size::new(cell.x.max(1), cell.y.max(1))),
                    Declaration::Key { character, thing, offset, values } => {
                        let offset = offset.map_or(Point::ZERO, |offset| Point::new(offset.x, offset.y));
                        let key = Key { thing: &thing.text, offset, values };
                        own.entry(*character).or_default().push(key);
                    }
                    _ => {}
                }
            }
            keys.extend(own);
        }
        Level { design, body, rows: Rows::of(design, body), grid, keys }
    }

    pub fn grid(&self) -> Size {
        self.grid.unwrap_or(FIRST_GRID)
    }

    pub fn painted_at(&self, cell: Cell) -> &[Key<'a>] {
        self.rows.at(cell).and_then(|character| self.keys.get(&character)).map_or(&[], Vec::as_slice)
    }

    pub fn placed(&self) -> impl DoubleEndedIterator<Item = Placed<'a>> + use<'a> {
        self.design.lines(&self.body.owner()).filter_map(|(spot, declaration)| match declaration {
            Declaration::Place { thing, at, size, values } => {
                Some(Placed { spot, thing: &thing.text, at: *at, size: *size, values })
            }
            _ => None,
        })
    }

    /// As the level's last line, so that it is drawn over the rest.
    pub fn place(&self, thing: &str, Point { x, y }: Point, size: Option<Size>) -> Change {
        let size = size.map_or(String::new(), |Size { width, height }| format!(" size {width} x {height}"));
        let mut plan = self.design.page(self.body.head.file).plan();
        let line = self.design.indented(self.body, &format!("place {} at {x}, {y}{size}", quote(thing)));
        plan.insert(self.body.inside.end, [line]);
        plan.finish()
    }

    /// With no thing it rubs out. A level's first rows cover all of `level_size`, since they give it its size.
    pub fn paint(&self, thing: Option<&str>, cells: impl Iterator<Item = Cell>, level_size: Size) -> Change {
        let is_its = |keys: &[Key<'_>], name| matches!(keys, [only] if only.values.is_empty() && name_key(only.thing) == name_key(name));
        let known = match thing {
            Some(name) => self.keys.iter().find(|(_, keys)| is_its(keys, name)).map(|(&known, _)| known),
            None => Some(EMPTY),
        };
        let character = known.unwrap_or_else(|| {
            let letters = thing.unwrap_or_default().chars().filter(|letter| letter.is_alphanumeric());
            free_character(letters, |character| self.keys.contains_key(&character))
        });
        let cover = |length: i32, cell: i32| (length.max(1) as usize).div_ceil(cell as usize);
        let first_size = (cover(level_size.width, self.grid().width), cover(level_size.height, self.grid().height));
        let painting = self.rows.paint(&cells.map(|cell| (cell, character)).collect::<Vec<_>>(), first_size);
        if painting.edits.is_empty() {
            return painting;
        }
        let mut plan = self.design.page(self.body.head.file).plan();
        let above_rows = self.rows.spots().next().map_or(self.body.inside.end, |spot| spot.line);
        let mut add = |line: String| plan.insert(above_rows, [self.design.indented(self.body, &line)]);
        if self.grid.is_none() {
            add(format!("grid {} x {}", FIRST_GRID.width, FIRST_GRID.height));
        }
        if let (Some(name), None) = (thing, known) {
            add(format!("key {character} {}", quote(name)));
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

    /// Turns a painted cell into `place` lines. `hot_spot` gives each thing's.
    pub fn lift(&self, cell: Cell, hot_spot: impl Fn(&str) -> Point) -> Change {
        let corner = Point::new(cell.0 as i32 * self.grid().width, cell.1 as i32 * self.grid().height);
        let mut plan = self.design.page(self.body.head.file).plan();
        for key in self.painted_at(cell) {
            let Point { x, y } = corner + key.offset + hot_spot(key.thing);
            let line = format!("place {} at {x}, {y}{}", quote(key.thing), with(settings(self.design, key.values)));
            plan.insert(self.body.inside.end, [self.design.indented(self.body, &line)]);
        }
        [self.rows.paint(&[(cell, EMPTY)], (0, 0)), plan.finish()].into_iter().collect()
    }

    pub fn move_cell(&self, from: Cell, to: Cell) -> Change {
        match self.rows.at(from) {
            Some(character) if from != to => self.rows.paint(&[(from, EMPTY), (to, character)], (0, 0)),
            _ => Change::default(),
        }
    }
}

impl Placed<'_> {
    pub fn position(&self) -> Point {
        Point::new(self.at.x, self.at.y)
    }

    pub fn move_to(&self, Point { x, y }: Point) -> Change {
        Edit::at(self.at.span, format!("{x}, {y}")).into()
    }

    pub fn resize(&self, Size { width, height }: Size) -> Change {
        let end = self.size.unwrap_or(self.at).span.end;
        Edit::at(Span { start: self.at.span.end, end, ..self.at.span }, format!(" size {width} x {height}")).into()
    }

    /// With nothing typed, the instance starts as its object does.
    pub fn set_value(&self, design: &Design, name: &str, typed: &str) -> Change {
        let mut values = settings(design, self.values);
        if typed.trim().is_empty() {
            values.shift_remove(&name_key(name));
        } else {
            values.entry(name_key(name)).or_insert((spell_name(name), String::new())).1 = design.start(typed);
        }
        let start = self.size.unwrap_or(self.at).span.end;
        Edit::at(Span { start, ..design.code(self.spot) }, with(values)).into()
    }
}

/// Each name and literal as it is written, by the name's key.
type Settings = IndexMap<String, (String, String)>;

fn settings(design: &Design, values: &[Variable]) -> Settings {
    let written = |value: &Variable| value.literal.as_ref().map_or("0", |(_, span)| design.slice(*span)).to_owned();
    values.iter().map(|it| (name_key(&it.name.text), (design.slice(it.name.span).to_owned(), written(it)))).collect()
}

fn with(settings: Settings) -> String {
    let settings: Vec<_> = settings.values().map(|(name, value)| format!("{name} = {value}")).collect();
    if settings.is_empty() { String::new() } else { format!(" with {}", settings.join(", ")) }
}
