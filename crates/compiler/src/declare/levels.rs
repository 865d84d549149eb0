//! Levels: where things start, placed one by one or drawn in rows.

use super::appearance::property_named;
use super::blocks::{Blocks, Body, Item, cells};
use super::{Declarer, Starts, checked_size};
use crate::resolve::value_of;
use crate::{Symbol, Thing};
use fastloop_program::ids_from_0;
use fastloop_program::limits::{INSTANCES, LEVEL_SIDE, MEMORY_BYTES, PLACED_BACKDROPS};
use fastloop_program::{Column, Level, ObjectId, PlacedBackdrop, PlacedInstance, Point, Size, Value};
use fastloop_syntax::{Block, Declaration, Diagnostic, DiagnosticCode, Name, Span, Variable, Xy};
use indexmap::IndexMap;

/// What a `place` or a `key` line, or a part of a map, puts down.
pub(super) struct Stamp {
    pub thing: Thing,
    /// For a `key`, from the cell's top left to the thing's position.
    pub offset: Point,
    pub size: Option<Size>,
    pub starts: Starts,
    /// What it puts in the built-in columns.
    pub columns: Vec<(Column, Value)>,
    pub line: Span,
    /// Tells apart the stamps of one line.
    pub serial: usize,
}

impl Stamp {
    pub fn new(thing: Thing, line: Span) -> Stamp {
        Stamp { thing, offset: Point::ZERO, size: None, starts: Vec::new(), columns: Vec::new(), line, serial: 0 }
    }
}

/// The `grid` and `key` lines of a level, or those outside any. A key with an error has no stamps.
#[derive(Default)]
struct Legend {
    grid: Option<Size>,
    keys: IndexMap<char, Vec<Stamp>>,
}

#[derive(Default)]
pub(super) struct Draft {
    level: Level,
    /// By the stamp that gives them.
    settings: IndexMap<(Span, usize), Starts>,
    serials: usize,
}

impl Draft {
    pub fn instance_count(&self) -> usize {
        self.level.instances.len()
    }

    pub fn next_serial(&mut self) -> usize {
        self.serials += 1;
        self.serials
    }
}

impl Declarer<'_, '_> {
    pub(super) fn levels(&mut self, blocks: &Blocks<'_>) {
        let defaults =
            self.legend(blocks.settings.iter().map(|&(declaration, span)| Item::Declaration(declaration, span)));
        let mut placed_bytes = 0;
        for (id, body) in ids_from_0().zip(blocks.bodies.iter().filter(|body| body.block == Block::Level)) {
            let outcome = self.declared.symbols.levels.declare(body.name, id);
            self.report.take(outcome);
            self.report.mentions.push((body.name.span, Symbol::Level(id)));
            let mut draft = Draft::default();
            if placed_bytes <= MEMORY_BYTES / 2 {
                let outcome = self.fill(&mut draft, body, &defaults);
                self.report.take(outcome);
                placed_bytes += size_of_val(&*draft.level.instances) + size_of_val(&*draft.level.backdrops);
                if placed_bytes > MEMORY_BYTES / 2 {
                    self.report.error(
                        DiagnosticCode::PastLimit,
                        body.name.span,
                        "with this level, the game is past the memory limit of 1 GiB",
                        "Place fewer things, or stretch backdrops with `size`.",
                    );
                }
            }
            self.declared.program.levels.push(Level { name: body.name.text.clone(), ..draft.level });
            self.declared.level_settings.push(draft.settings.into_values().collect());
        }
    }

    fn legend<'a>(&mut self, items: impl Iterator<Item = Item<'a>>) -> Legend {
        let mut legend = Legend::default();
        for item in items {
            match item {
                Item::Declaration(Declaration::Grid(cell), _) => {
                    legend.grid =
                        self.report.take(checked_size(*cell, LEVEL_SIDE, "a grid's cell")).or(Some(Size::new(1, 1)));
                }
                Item::Declaration(Declaration::Key { character: '.', .. }, line) => {
                    self.report.error(
                        DiagnosticCode::InvalidKey,
                        line,
                        "`.` always means an empty cell",
                        "Choose another character for this key.",
                    );
                }
                Item::Declaration(Declaration::Key { character, thing, offset, values }, line) => {
                    let stamp = self.stamp(thing, None, values, line).map(|stamp| {
                        let offset = offset.unwrap_or_default();
                        let hot_spot = self.position_in_picture(stamp.thing);
                        Stamp { offset: Point::new(offset.x, offset.y) + hot_spot, ..stamp }
                    });
                    legend.keys.entry(*character).or_default().extend(self.report.take(stamp));
                }
                _ => {}
            }
        }
        legend
    }

    fn stamp(&mut self, name: &Name, size: Option<Xy>, values: &[Variable], line: Span) -> Result<Stamp, Diagnostic> {
        let thing = self.declared.symbols.thing(name, self.report)?;
        let mut stamp = Stamp::new(thing, line);
        let refuse = |span: Span, message: &str, help: &str| {
            Err(Diagnostic::error(DiagnosticCode::WrongKind, span, format!("\"{}\" {message}", name.text)).help(help))
        };
        match (thing, size, values.first()) {
            (Thing::Subject(family), ..) if self.declared.symbols.is_family(family) => {
                return refuse(name.span, "is a family, which cannot be placed", "Place one of its members.");
            }
            (Thing::Subject(_), Some(size), _) => {
                return refuse(
                    size.span,
                    "is an object, so it has one size",
                    "Only a backdrop can be placed with a size. Change the size in the object's first line.",
                );
            }
            (Thing::Backdrop(_), _, Some(value)) => {
                return refuse(
                    value.name.span,
                    "is a backdrop, which holds no values",
                    "Remove the `with` part, or make it an object.",
                );
            }
            (Thing::Backdrop(_), size, _) => {
                stamp.size = size.map(|size| checked_size(size, LEVEL_SIDE, "a stretched backdrop")).transpose()?
            }
            (Thing::Subject(subject), ..) => {
                let object = self.declared.symbols.object(subject);
                for value in values {
                    let start = self.starting_value(value);
                    self.add_setting(&mut stamp, object, &value.name, start)?;
                }
            }
        }
        Ok(stamp)
    }

    /// From the top left of the thing's picture to its position.
    pub(super) fn position_in_picture(&self, thing: Thing) -> Point {
        let Thing::Subject(subject) = thing else { return Point::ZERO };
        let object = &self.declared.program.objects[self.declared.symbols.object(subject)];
        object.hot_spot - object.appearance.corner
    }

    /// A declared value hides a built-in property of its name.
    pub(super) fn add_setting(
        &mut self,
        stamp: &mut Stamp,
        object: ObjectId,
        name: &Name,
        value: Value,
    ) -> Result<(), Diagnostic> {
        let is_declared = self.declared.symbols.subject(object.into()).values.get(&name.text).is_some();
        match property_named(&name.text).filter(|_| !is_declared) {
            Some(column) => stamp.columns.push(self.property_setting(object, column, name, value)?),
            None => {
                // A map's property is not a place in the sheet that names the value.
                let mentions = self.report.mentions.len();
                let variable = value_of(&self.declared.symbols, object.into(), name, self.report)?;
                self.report.mentions.truncate(mentions + usize::from(stamp.serial == 0));
                self.admit(variable, &value, name.span);
                stamp.starts.push((variable, value));
            }
        }
        Ok(())
    }

    /// Stops at a limit; other errors are reported on the way.
    fn fill(&mut self, draft: &mut Draft, body: &Body<'_>, defaults: &Legend) -> Result<(), Diagnostic> {
        let legend = self.legend(body.items.iter().copied());
        let mut stated_size = None;
        let mut drawn_size: Option<Size> = None;
        let mut rows = 0i32;
        let mut map_sizes = Vec::new();
        let mut unknown = indexmap::IndexSet::new();
        for item in &body.items {
            match *item {
                Item::Declaration(Declaration::Size(size), _) => {
                    stated_size = Some(checked_size(*size, LEVEL_SIDE, "a level")?)
                }
                Item::Declaration(Declaration::Place { thing, at, size, values }, line) => {
                    let stamp = self.stamp(thing, *size, values, line);
                    if let Some(stamp) = self.report.take(stamp) {
                        self.put(draft, &stamp, Point::new(at.x, at.y), line)?;
                    }
                }
                Item::Declaration(Declaration::Map(path), _) => {
                    let size = self.place_map(draft, path);
                    map_sizes.extend(self.report.take(size));
                }
                Item::Declaration(..) => {}
                Item::Row(span) => {
                    let Some(cell) = legend.grid.or(defaults.grid).or(body.broken.then_some(Size::new(1, 1))) else {
                        return Err(Diagnostic::error(DiagnosticCode::MissingGrid, span, "these rows have no grid")
                            .help("Give the size of a cell, as in: grid 16 x 16"));
                    };
                    let row = self.sources.text(span);
                    let width = (row.str.chars().count() as i32)
                        .saturating_mul(cell.width)
                        .max(drawn_size.map_or(1, |size| size.width));
                    rows += 1;
                    drawn_size = Some(checked_size(
                        Xy { x: width, y: rows.saturating_mul(cell.height), span },
                        LEVEL_SIDE,
                        "a level",
                    )?);
                    for (column, (character, span)) in
                        (0..).zip(cells(row)).filter_map(|(column, drawn)| Some((column, drawn?)))
                    {
                        let Some(stamps) = legend.keys.get(&character).or_else(|| defaults.keys.get(&character)) else {
                            if unknown.insert(character) && !body.broken {
                                self.report.error(
                                    DiagnosticCode::MissingKey,
                                    span,
                                    format!("`{character}` has no key"),
                                    format!("Say what it places with: key {character} \"Name\""),
                                );
                            }
                            continue;
                        };
                        for stamp in stamps {
                            self.put(draft, stamp, Point::new(column * cell.width, (rows - 1) * cell.height), span)?;
                        }
                    }
                }
            }
        }
        let filled = map_sizes
            .into_iter()
            .chain(drawn_size)
            .reduce(|a, b| Size::new(a.width.max(b.width), a.height.max(b.height)));
        draft.level.size = stated_size.or(filled).unwrap_or(self.declared.program.screen);
        Ok(())
    }

    pub(super) fn put(&self, draft: &mut Draft, stamp: &Stamp, at: Point, span: Span) -> Result<(), Diagnostic> {
        let Point { x, y } = at + stamp.offset;
        let too_many = |what: &str, help: &str| {
            Err(Diagnostic::error(
                DiagnosticCode::PastLimit,
                span,
                format!("this level is past the limit of 1 million {what}"),
            )
            .help(help))
        };
        match stamp.thing {
            Thing::Subject(_) if draft.level.instances.len() == INSTANCES => {
                return too_many("instances", "Make fixed scenery of backdrops.");
            }
            Thing::Backdrop(_) if draft.level.backdrops.len() == PLACED_BACKDROPS => {
                return too_many("placed backdrops", "One backdrop placed with a `size` can stand for many.");
            }
            Thing::Subject(subject) => {
                let object = self.declared.symbols.object(subject);
                let settings = (!stamp.starts.is_empty() || !stamp.columns.is_empty()).then(|| {
                    let entry = draft.settings.entry((stamp.line, stamp.serial));
                    let index = entry.index() as u32;
                    entry.or_insert_with(|| {
                        draft.level.settings.push(stamp.columns.clone());
                        stamp.starts.clone()
                    });
                    index
                });
                draft.level.instances.push(PlacedInstance { object, x, y, settings });
            }
            Thing::Backdrop(backdrop) => {
                let look = &self.declared.program.backdrops[backdrop].look;
                draft.level.backdrops.push(PlacedBackdrop { backdrop, x, y, size: stamp.size.unwrap_or(look.size()) });
            }
        }
        Ok(())
    }
}
