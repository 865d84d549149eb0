//! Maps made in Tiled: their layers, placed in a level one after another.

mod classes;
mod instances;
mod objects;
mod shapes;
mod style;
mod tiles;

use super::levels::{Draft, Stamp};
use super::{Declarer, checked_size};
use crate::{Symbol, Thing, assets};
use classes::Class;
use fastloop_assets::map::{Content, Layer, LinkedMap, Properties, Property, Spot};
use fastloop_assets::{Pixels, Point, Refusal, Size};
use fastloop_program::limits::LEVEL_SIDE;
use fastloop_program::{Appearance, Backdrop, BackdropId, BackdropKind, Look, Paint, name_key};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, Span, Xy};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use style::Style;

const MOST_WARNINGS: usize = 50;

/// Places one map in one level.
struct Mapper<'m, 'd, 'l> {
    declarer: &'m mut Declarer<'d, 'l>,
    draft: &'m mut Draft,
    linked: &'m LinkedMap,
    /// The path in the sheet, which all messages point at.
    span: Span,
    size: Size,
    /// What is added to every position, so that no tile lies left of or above 0, 0.
    shift: Point,
    /// The backdrop that was made for each tile as it is shown.
    tile_backdrops: FxHashMap<tiles::Showing, BackdropId>,
    /// Each part that is not used, with the help for it.
    warnings: IndexMap<String, String>,
    has_more_warnings: bool,
    /// What the map names of the sheet's.
    named: IndexSet<Symbol>,
    /// The invisible objects that it has been suggested should take their size from the map.
    suggested: IndexSet<Thing>,
}

impl Declarer<'_, '_> {
    /// Gives the map's size in pixels.
    pub(super) fn place_map(&mut self, draft: &mut Draft, written: &Name) -> Result<Size, Diagnostic> {
        let path = assets::locate(written, self.sources, self.loader);
        let linked = LinkedMap::open(self.loader, &path);
        let linked = linked.map_err(|refusal| assets::refused(refusal, DiagnosticCode::InvalidMap, written.span))?;
        let mut mapper = Mapper {
            declarer: self,
            draft,
            linked: &linked,
            span: written.span,
            size: Size::default(),
            shift: Point::default(),
            tile_backdrops: FxHashMap::default(),
            warnings: IndexMap::new(),
            has_more_warnings: false,
            named: IndexSet::new(),
            suggested: IndexSet::new(),
        };
        let outcome = mapper.place_all();
        let Mapper { size, warnings, has_more_warnings, named, .. } = mapper;
        for (what, help) in warnings {
            assets::warn_unused(self.report, written, &what, help);
        }
        if has_more_warnings {
            assets::warn_unused(
                self.report,
                written,
                "more of it",
                "See to the 50 parts above, and the next are named.",
            );
        }
        for symbol in named {
            self.report.mentions.push((written.span, symbol));
        }
        outcome.map(|()| size)
    }
}

impl<'m> Mapper<'m, '_, '_> {
    fn place_all(&mut self) -> Result<(), Diagnostic> {
        let mut layers = Vec::new();
        self.flatten(&self.linked.map.layers, &Style::PLAIN, &mut layers);
        self.measure(&layers)?;
        self.warn_of_map_settings();
        let last_with_instances = layers.iter().rposition(|(layer, _)| self.holds_instances(layer));
        for (index, (layer, mut style)) in layers.into_iter().enumerate() {
            style.is_in_front = last_with_instances.is_some_and(|last| index > last);
            match &layer.content {
                Content::Tiles(cells) => self.place_tiles(cells, &style)?,
                Content::Objects { objects, is_drawn_by_y } => self.place_objects(objects, *is_drawn_by_y, &style)?,
                Content::Image { image: Some(image), repeats_across, repeats_down } => {
                    self.place_image(image, [*repeats_across, *repeats_down], &style)?
                }
                Content::Image { image: None, .. } => {}
                Content::Unknown => self.warn(style.describe(), "Only tile, object, image and group layers are read."),
                Content::Group(_) => unreachable!("groups were flattened"),
            }
        }
        Ok(())
    }

    fn flatten(&mut self, layers: &'m [Layer], outer: &Style<'m>, flat: &mut Vec<(&'m Layer, Style<'m>)>) {
        for layer in layers {
            let style = self.style_of(layer, outer);
            match &layer.content {
                Content::Group(inner) => self.flatten(inner, &style, flat),
                _ => flat.push((layer, style)),
            }
        }
    }

    fn holds_instances(&self, layer: &Layer) -> bool {
        let Content::Objects { objects, .. } = &layer.content else { return false };
        objects.iter().any(|object| matches!(self.class_of_object(&self.linked.object(object)), Some(Class::Object(_))))
    }

    fn measure(&mut self, layers: &[(&Layer, Style<'_>)]) -> Result<(), Diagnostic> {
        let map = &self.linked.map;
        let mut first = Point::default();
        let mut last = Point { x: map.columns - 1, y: map.rows - 1 };
        for (layer, _) in layers {
            if map.is_infinite
                && let Content::Tiles(cells) = &layer.content
            {
                for cell in cells {
                    first = Point { x: first.x.min(cell.column), y: first.y.min(cell.row) };
                    last = Point { x: last.x.max(cell.column), y: last.y.max(cell.row) };
                }
            }
        }
        let pixels =
            |first: i32, last: i32, side: i32| last.saturating_sub(first).saturating_add(1).saturating_mul(side);
        let x = pixels(first.x, last.x, map.cell.width);
        let y = pixels(first.y, last.y, map.cell.height);
        self.size = checked_size(Xy { x, y, span: self.span }, LEVEL_SIDE, "this map")?;
        self.shift = Point { x: -first.x * map.cell.width, y: -first.y * map.cell.height };
        Ok(())
    }

    fn warn_of_map_settings(&mut self) {
        let linked = self.linked;
        let map = &linked.map;
        self.warn_of_properties(&map.properties, "the map");
        if let Some(colour) = map.background.map(|colour| colour & 0xff_ffff)
            && colour != self.declarer.declared.program.background
        {
            self.warn("the background colour".into(), format!("Put this line in the sheet: background #{colour:06x}"));
        }
        if map.parallax_origin != Spot::default() {
            let help = "Parallax counts from the view's top left. Set it back to 0, 0, and give the layers offsets.";
            self.warn("the parallax origin".into(), help);
        }
        if let Some(refusal) = &linked.project_refusal {
            self.warn("its Tiled project".into(), format!("{}. {}", refusal.message, refusal.help));
        }
    }

    fn warn(&mut self, what: String, help: impl Into<String>) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.entry(what).or_insert_with(|| help.into());
        } else if !self.warnings.contains_key(&what) {
            self.has_more_warnings = true;
        }
    }

    fn warn_of_property(&mut self, name: &str, value: &Property, owner: &str) {
        if *value != Property::Unset {
            self.warn(format!("the property `{name}` of {owner}"), "Only what becomes an instance holds values.");
        }
    }

    fn warn_of_properties(&mut self, properties: &Properties, owner: &str) {
        for (name, value) in properties {
            self.warn_of_property(name, value, owner);
        }
    }

    fn refused(&self, refusal: Refusal) -> Diagnostic {
        assets::refused(refusal, DiagnosticCode::InvalidMap, self.span)
    }

    /// A point of a layer, in the level.
    fn in_level(&self, style: &Style<'_>, spot: Spot) -> Point {
        let whole = (spot + style.offset).rounded();
        Point { x: whole.x.saturating_add(self.shift.x), y: whole.y.saturating_add(self.shift.y) }
    }

    fn add_backdrop(&mut self, backdrop: Backdrop) -> BackdropId {
        self.declarer.declared.program.backdrops.push(backdrop)
    }

    /// One that the sheet does not declare.
    fn new_backdrop(&self, name: String, look: Look, class: Class, style: &Style<'_>) -> Backdrop {
        let plane = style.plane();
        let kind = if plane.has_parallax() { BackdropKind::Scenery } else { self.kind_of(class) };
        let counts_as = if let Class::Backdrop(declared) = class { Some(declared) } else { None };
        Backdrop { name, look, kind, appearance: Appearance::default(), plane, counts_as }
    }

    fn put_backdrop(&mut self, backdrop: BackdropId, at: Point, size: Option<Size>) -> Result<(), Diagnostic> {
        let mut stamp = Stamp::new(Thing::Backdrop(backdrop), self.span);
        if let Some(size) = size {
            stamp.size = Some(self.checked(size)?);
        }
        self.put(&stamp, at)
    }

    fn put(&mut self, stamp: &Stamp, at: Point) -> Result<(), Diagnostic> {
        self.declarer.put(self.draft, stamp, at, self.span)
    }

    fn checked(&self, size: Size) -> Result<Size, Diagnostic> {
        checked_size(
            Xy { x: size.width, y: size.height, span: self.span },
            LEVEL_SIDE,
            "a shape or a picture in this map",
        )
    }
}

fn look_of(Pixels { size, cells }: Pixels) -> Look {
    Look { width: size.width, height: size.height, paint: Paint::Cells { columns: size.width, scale: 1, cells } }
}

fn is_layer_property(name: &str) -> bool {
    name_key(name) == "layer"
}
