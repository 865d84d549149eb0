//! Levels: where things start, placed one by one or drawn in rows.

use super::appearance::property_named;
use super::blocks::{Blocks, Body, Item, cells};
use super::{Declarer, Starts, checked_size, starting_value};
use crate::resolve::value_of;
use crate::{Symbol, Thing};
use fastloop_program::limits::{INSTANCES, LEVEL_SIDE, MEMORY_BYTES, PLACED_BACKDROPS};
use fastloop_program::{Column, Level, ObjectId, PlacedBackdrop, PlacedInstance, Value};
use fastloop_syntax::{Block, Declaration, Diagnostic, DiagnosticCode, Name, Span, Variable, Xy};
use indexmap::IndexMap;

/// What a `place` or a `key` line, or a part of a map, puts down.
pub(super) struct Stamp {
    pub thing: Thing,
    /// For a `key`, from the cell's top left to the thing's position.
    pub offset: (i32, i32),
    pub size: Option<(i32, i32)>,
    pub starts: Starts,
    /// What it puts in the built-in columns.
    pub columns: Vec<(Column, Value)>,
    pub line: Span,
    /// Tells apart the stamps of one line.
    pub serial: usize,
}

impl Stamp {
    pub fn new(thing: Thing, line: Span) -> Stamp {
        Stamp { thing, offset: (0, 0), size: None, starts: Vec::new(), columns: Vec::new(), line, serial: 0 }
    }
}

/// The `grid` and `key` lines of a level, or those outside any. A key with an error has no stamps.
#[derive(Default)]
struct Legend {
    grid: Option<(i32, i32)>,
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
        for (id, body) in (0..).zip(blocks.bodies.iter().filter(|body| body.block == Block::Level)) {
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
                    legend.grid = self.report.take(checked_size(*cell, LEVEL_SIDE, "a grid's cell")).or(Some((1, 1)));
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
                        Stamp {
                            offset: (offset.x.wrapping_add(hot_spot.0), offset.y.wrapping_add(hot_spot.1)),
                            ..stamp
                        }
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
            (Thing::Subject(object), ..) => {
                for value in values {
                    self.add_setting(&mut stamp, object, &value.name, starting_value(value))?;
                }
            }
        }
        Ok(stamp)
    }

    /// From the top left of the thing's picture to its position.
    pub(super) fn position_in_picture(&self, thing: Thing) -> (i32, i32) {
        let Thing::Subject(object) = thing else { return (0, 0) };
        let object = &self.declared.program.objects[object as usize];
        let (hot_spot, corner) = (object.hot_spot, object.appearance.corner);
        (hot_spot.0.wrapping_sub(corner.0), hot_spot.1.wrapping_sub(corner.1))
    }

    /// A declared value hides a built-in property of its name.
    pub(super) fn add_setting(
        &mut self,
        stamp: &mut Stamp,
        object: ObjectId,
        name: &Name,
        value: Value,
    ) -> Result<(), Diagnostic> {
        let is_declared = self.declared.symbols.subject(object).values.get(&name.text).is_some();
        match property_named(&name.text).filter(|_| !is_declared) {
            Some(column) => stamp.columns.push(self.property_setting(object, column, name, value)?),
            None => {
                // A map's property is not a place in the sheet that names the value.
                let mentions = self.report.mentions.len();
                let variable = value_of(&self.declared.symbols, object, name, self.report)?;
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
        let (mut stated_size, mut drawn_size, mut rows) = (None, None, 0i32);
        let mut map_sizes = Vec::new();
        let mut unknown = indexmap::IndexSet::new();
        for item in &body.items {
            match *item {
                Item::Declaration(Declaration::Size(size), _) => {
                    stated_size = Some(checked_size(*size, LEVEL_SIDE, "a level")?)
                }
                Item::Declaration(Declaration::Place { thing, at, size, values }, line) => {
                    let stamp = self.stamp(thing, *size, values, line);
                    self.report.take(stamp).iter().try_for_each(|stamp| self.put(draft, stamp, (at.x, at.y), line))?;
                }
                Item::Declaration(Declaration::Map(path), _) => {
                    let size = self.place_map(draft, path);
                    map_sizes.extend(self.report.take(size));
                }
                Item::Declaration(..) => {}
                Item::Row(span) => {
                    let Some(cell) = legend.grid.or(defaults.grid).or(body.broken.then_some((1, 1))) else {
                        return Err(Diagnostic::error(DiagnosticCode::MissingGrid, span, "these rows have no grid")
                            .help("Give the size of a cell, as in: grid 16 x 16"));
                    };
                    let row = self.sources.text(span);
                    let width = (row.str.chars().count() as i32)
                        .saturating_mul(cell.0)
                        .max(drawn_size.map_or(1, |(width, _)| width));
                    rows += 1;
                    drawn_size = Some(checked_size(
                        Xy { x: width, y: rows.saturating_mul(cell.1), span },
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
                        stamps.iter().try_for_each(|stamp| {
                            self.put(draft, stamp, (column * cell.0, (rows - 1) * cell.1), span)
                        })?;
                    }
                }
            }
        }
        let filled = map_sizes.into_iter().chain(drawn_size).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        draft.level.size = stated_size.or(filled).unwrap_or(self.declared.program.screen);
        Ok(())
    }

    pub(super) fn put(&self, draft: &mut Draft, stamp: &Stamp, at: (i32, i32), span: Span) -> Result<(), Diagnostic> {
        let (x, y) = (at.0.wrapping_add(stamp.offset.0), at.1.wrapping_add(stamp.offset.1));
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
            Thing::Subject(object) => {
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
                let look = &self.declared.program.backdrops[backdrop as usize].look;
                draft.level.backdrops.push(PlacedBackdrop {
                    backdrop,
                    x,
                    y,
                    size: stamp.size.unwrap_or((look.width, look.height)),
                });
            }
        }
        Ok(())
    }
}
