//! Levels: where things start, placed one by one or drawn in rows.

use super::appearance::property_named;
use super::blocks::{Blocks, Body, Item, cells};
use super::layers::Layer;
use super::{Declarer, Starts, checked_size};
use crate::resolve::value_of;
use crate::{Symbol, Thing};
use fastloop_program::ids_from_0;
use fastloop_program::limits::{INSTANCES, LEVEL_SIDE, MEMORY_BYTES, PLACED_BACKDROPS};
use fastloop_program::{BackdropId, Column, Level, ObjectId, PlacedBackdrop, PlacedInstance, Point, Size, Value};
use fastloop_syntax::{Block, Declaration, Diagnostic, DiagnosticCode, LevelLine, Name, Span, Variable, Xy};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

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
    pub level: Level,
    /// The one that things are now put in.
    pub layer: Layer,
    /// What each declared backdrop has become in a layer.
    layered: FxHashMap<(BackdropId, i32), BackdropId>,
    /// By the stamp that gives them, and its layer.
    settings: IndexMap<(Span, usize, i32), Starts>,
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

    pub fn put_backdrop(&mut self, backdrop: BackdropId, at: Point, size: Size, span: Span) -> Result<(), Diagnostic> {
        if self.level.backdrops.len() == PLACED_BACKDROPS {
            return Err(too_many("placed backdrops", "One backdrop placed with a `size` can stand for many.", span));
        }
        self.level.backdrops.push(PlacedBackdrop { backdrop, x: at.x, y: at.y, size });
        Ok(())
    }
}

fn too_many(what: &str, help: &str, span: Span) -> Diagnostic {
    Diagnostic::error(DiagnosticCode::PastLimit, span, format!("this level is past the limit of 1 million {what}"))
        .help(help)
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
        let layers = self.layers(body);
        let with_parallax = layers.values().map(|layer| layer.plane).filter(|plane| plane.has_parallax());
        draft.level.parallaxes = with_parallax.map(|plane| (plane.layer, plane.parallax)).collect();
        draft.level.parallaxes.sort_unstable_by_key(|entry| entry.0);
        draft.layer = layers.get(&0).copied().unwrap_or_default();
        let mut stated_size = None;
        for declaration in body.declarations() {
            if let Declaration::Size(size) = declaration {
                stated_size = Some(checked_size(*size, LEVEL_SIDE, "a level")?);
            }
        }
        let mut repeats = Vec::new();
        let mut drawn_size: Option<Size> = None;
        let mut rows = 0i32;
        let mut filled_sizes = Vec::new();
        let mut unknown = indexmap::IndexSet::new();
        let mut items = body.items.iter().peekable();
        while let Some(item) = items.next() {
            match *item {
                Item::Declaration(Declaration::InLevel(LevelLine::Layer(line)), _) => {
                    draft.layer = layers[&line.number]
                }
                Item::Declaration(Declaration::InLevel(LevelLine::Tiles(name)), _) => {
                    let mut rows = Vec::new();
                    while let Some(&Item::Row(row)) = items.next_if(|item| matches!(item, Item::Row(_))) {
                        rows.push(row);
                    }
                    filled_sizes.extend(self.place_tiles(draft, name, &rows, stated_size)?);
                }
                Item::Declaration(Declaration::InLevel(LevelLine::Picture(line)), _) => {
                    let repeat = self.place_picture(draft, line);
                    repeats.extend(self.report.take(repeat).flatten());
                }
                Item::Declaration(Declaration::Place { thing, at, size, values }, line) => {
                    let stamp = self.stamp(thing, *size, values, line);
                    if let Some(stamp) = self.report.take(stamp) {
                        self.put(draft, &stamp, Point::new(at.x, at.y), line)?;
                    }
                }
                Item::Declaration(Declaration::Map(path), _) => filled_sizes.extend(self.put_map(draft, path)),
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
        let filled = filled_sizes
            .into_iter()
            .chain(drawn_size)
            .reduce(|a, b| Size::new(a.width.max(b.width), a.height.max(b.height)));
        draft.level.size = stated_size.or(filled).unwrap_or(self.declared.program.screen);
        for repeat in repeats {
            self.spread(draft, repeat);
        }
        Ok(())
    }

    /// A map has layers of its own.
    fn put_map(&mut self, draft: &mut Draft, path: &Name) -> Option<Size> {
        let layer = std::mem::take(&mut draft.layer);
        let (instances, backdrops) = (draft.level.instances.len(), draft.level.backdrops.len());
        let size = self.place_map(draft, path).map(Some).or_else(|error| match error.code {
            DiagnosticCode::UnreadableFile => self.report.forgive(error).map(|()| None),
            _ => Err(error),
        });
        draft.level.mapped.push([instances..draft.level.instances.len(), backdrops..draft.level.backdrops.len()]);
        draft.layer = layer;
        self.report.take(size).flatten()
    }

    pub(super) fn put(&mut self, draft: &mut Draft, stamp: &Stamp, at: Point, span: Span) -> Result<(), Diagnostic> {
        let at = at + stamp.offset;
        let layer = draft.layer;
        match stamp.thing {
            Thing::Subject(_) if draft.level.instances.len() == INSTANCES => {
                Err(too_many("instances", "Make fixed scenery of backdrops.", span))
            }
            Thing::Subject(subject) => {
                let object = self.declared.symbols.object(subject);
                let of_layer = self.layer_settings(object, layer);
                let has_settings = !stamp.starts.is_empty() || !stamp.columns.is_empty() || !of_layer.is_empty();
                let settings = has_settings.then(|| {
                    let entry = draft.settings.entry((stamp.line, stamp.serial, layer.plane.layer));
                    let index = entry.index() as u32;
                    entry.or_insert_with(|| {
                        draft.level.settings.push([&of_layer[..], &stamp.columns[..]].concat());
                        stamp.starts.clone()
                    });
                    index
                });
                draft.level.instances.push(PlacedInstance { object, x: at.x, y: at.y, settings });
                Ok(())
            }
            Thing::Backdrop(mut backdrop) => {
                if layer != Layer::default() {
                    let known = draft.layered.entry((backdrop, layer.plane.layer));
                    backdrop = *known.or_insert_with(|| self.backdrop_in(backdrop, layer));
                }
                let size = stamp.size.unwrap_or(self.declared.program.backdrops[backdrop].look.size());
                draft.put_backdrop(backdrop, at, size, span)
            }
        }
    }
}
