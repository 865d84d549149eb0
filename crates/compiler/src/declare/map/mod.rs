//! Maps made in Tiled: their layers, and how their classes meet the sheet's names.

mod load;
mod objects;
mod tiles;

use super::levels::{Draft, Stamp};
use super::{Declarer, checked_size};
use crate::{Thing, assets};
use fastloop_program::limits::{INSTANCES, LEVEL_SIDE, PLACED_BACKDROPS};
use fastloop_program::{BackdropId, BackdropKind, ObjectId, Plane, name_key};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, Span, Xy, nearest};
use indexmap::IndexSet;
use tiled::{LayerTileData, LayerType, PropertyValue, TileLayer};

const MOST_WARNINGS: usize = 50;

/// What a class or a name in the map stands for.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Kind(BackdropKind),
    Backdrop(BackdropId),
    Object(ObjectId),
}

/// What a layer says of its contents, with what the groups around it say.
#[derive(Clone)]
struct Style {
    name: String,
    class: Option<Class>,
    offset: (f64, f64),
    opacity: f64,
    parallax: (f64, f64),
    /// Alpha, red, green and blue, each to multiply by over 255.
    tint: [u32; 4],
    layer: Option<i32>,
    is_hidden: bool,
}

/// Places one map in one level.
struct Mapper<'m, 'd> {
    declarer: &'m mut Declarer<'d>,
    draft: &'m mut Draft,
    map: &'m tiled::Map,
    /// The path in the sheet, which all messages point at.
    span: Span,
    size: (i32, i32),
    /// What is added to every position, so that no tile lies left of or above 0, 0.
    shift: (i32, i32),
    warnings: IndexSet<(String, String)>,
}

impl Declarer<'_> {
    /// Gives the map's size in pixels.
    pub(super) fn place_map(&mut self, draft: &mut Draft, written: &Name) -> Result<(i32, i32), Diagnostic> {
        let (path, span) = (assets::locate(written, self.sources, self.files), written.span);
        let (map, unused) = load::load(&path, span, self.files, &mut self.declared.assets)?;
        if map.orientation != tiled::Orientation::Orthogonal {
            let error = Diagnostic::error(
                DiagnosticCode::InvalidMap,
                span,
                format!("{} is {}, and only orthogonal maps can be used", path.display(), map.orientation),
            );
            return Err(error.help("In Tiled, choose Map, Map Properties, and set Orientation to Orthogonal."));
        }
        let mut mapper =
            Mapper { declarer: self, draft, map: &map, span, size: (0, 0), shift: (0, 0), warnings: IndexSet::new() };
        unused.into_iter().for_each(|what| {
            mapper.warn(what, "Set it back to its default in Tiled, so that the map looks the same there.")
        });
        let outcome = mapper.place_all().map(|()| mapper.size);
        for (what, help) in mapper.warnings {
            self.report.warning(
                DiagnosticCode::UnusedPartOfFile,
                span,
                format!("{}: {what} is not used", written.text),
                help,
            );
        }
        outcome
    }
}

impl Style {
    fn plane(&self) -> Plane {
        let opacity = if self.is_hidden { 0 } else { (self.opacity.clamp(0.0, 1.0) * 100.0).round() as i32 };
        Plane { layer: self.layer.unwrap_or(0), opacity, parallax: self.parallax }
    }
}

/// The number that was typed, and not its nearest 32-bit float.
fn exact(number: f32) -> f64 {
    if number.is_finite() { number.to_string().parse().unwrap_or(0.0) } else { 0.0 }
}

/// Each cell that has a tile, by its row and column, in that order.
fn cells(layer: &TileLayer<'_>) -> Vec<((i32, i32), LayerTileData)> {
    let grid = |width: u32, height: u32| (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)));
    // One more than can be placed, so that the limit is what the user hears of.
    let most = PLACED_BACKDROPS + INSTANCES + 1;
    let mut cells: Vec<_> = match layer {
        TileLayer::Finite(layer) => grid(layer.width(), layer.height())
            .filter_map(|(x, y)| Some(((y, x), *layer.get_tile_data(x, y)?)))
            .take(most)
            .collect(),
        TileLayer::Infinite(layer) => {
            let (width, height) = (tiled::ChunkData::WIDTH, tiled::ChunkData::HEIGHT);
            let in_chunks = layer.chunk_data().flat_map(|((column, row), chunk)| {
                let corner = (column * width as i32, row * height as i32);
                grid(width, height)
                    .filter_map(move |(x, y)| Some(((corner.1 + y, corner.0 + x), *chunk.get_tile_data(x, y)?)))
            });
            in_chunks.take(most).collect()
        }
    };
    cells.sort_unstable_by_key(|cell| cell.0);
    cells
}

impl<'m> Mapper<'m, '_> {
    fn place_all(&mut self) -> Result<(), Diagnostic> {
        let (map, mut layers) = (self.map, Vec::new());
        let whole_map = Style {
            name: String::new(),
            class: None,
            offset: (0.0, 0.0),
            opacity: 1.0,
            parallax: (1.0, 1.0),
            tint: [255; 4],
            layer: None,
            is_hidden: false,
        };
        self.flatten(map.layers().collect(), &whole_map, &mut layers);
        self.measure(&layers)?;
        self.warn_of_properties(&map.properties, "the map", &[]);
        let background =
            map.background_color.map(|colour| u32::from_be_bytes([0, colour.red, colour.green, colour.blue]));
        if let Some(colour) = background.filter(|&colour| colour != self.declarer.declared.program.background) {
            self.warn("the background colour".into(), format!("Put this line in the sheet: background #{colour:06x}"));
        }
        let last_with_instances = layers.iter().rposition(|(layer, _)| {
            let mut objects = layer.as_object_layer().into_iter().flat_map(|objects| objects.objects());
            objects.any(|object| matches!(self.class_of_object(&object), Some(Class::Object(_))))
        });
        for (index, (layer, mut style)) in layers.into_iter().enumerate() {
            style.layer = style.layer.or(last_with_instances.filter(|&last| index > last).map(|_| 1));
            match layer.layer_type() {
                LayerType::Tiles(tiles) => self.place_tiles(cells(&tiles), &style)?,
                LayerType::Image(image) => self.place_image(&image, &style)?,
                LayerType::Objects(objects) => {
                    objects.objects().try_for_each(|object| self.place_object(&object, &style))?
                }
                LayerType::Group(_) => {}
            }
        }
        Ok(())
    }

    fn flatten(&mut self, layers: Vec<tiled::Layer<'m>>, outer: &Style, flat: &mut Vec<(tiled::Layer<'m>, Style)>) {
        for layer in layers {
            let place = format!("the layer \"{}\"", layer.name);
            self.warn_of_properties(&layer.properties, &place, &["layer"]);
            let own_layer = layer.properties.iter().find_map(|(name, value)| match value {
                PropertyValue::IntValue(number) if name_key(name) == "layer" => Some(*number),
                _ => None,
            });
            let class = match layer.user_type.as_deref() {
                Some(class) if !class.is_empty() => self.known_class(class, &place),
                _ => self.class(&layer.name),
            };
            let tint = layer.tint_color.map_or([255; 4], |tint| [tint.alpha, tint.red, tint.green, tint.blue]);
            let style = Style {
                name: layer.name.clone(),
                class: class.filter(|class| !matches!(class, Class::Object(_))).or(outer.class),
                offset: (outer.offset.0 + exact(layer.offset_x), outer.offset.1 + exact(layer.offset_y)),
                opacity: outer.opacity * exact(layer.opacity),
                parallax: (outer.parallax.0 * exact(layer.parallax_x), outer.parallax.1 * exact(layer.parallax_y)),
                tint: std::array::from_fn(|at| outer.tint[at] * u32::from(tint[at]) / 255),
                layer: own_layer.or(outer.layer),
                is_hidden: outer.is_hidden || !layer.visible,
            };
            match layer.as_group_layer() {
                Some(group) => self.flatten(group.layers().collect(), &style, flat),
                None => flat.push((layer, style)),
            }
        }
    }

    fn measure(&mut self, layers: &[(tiled::Layer<'m>, Style)]) -> Result<(), Diagnostic> {
        let map = self.map;
        let (mut first, mut end) = ([0i64; 2], [map.width, map.height].map(i64::from));
        let unbounded = layers.iter().filter_map(|(layer, _)| layer.as_tile_layer()).filter(|_| map.infinite());
        for ((row, column), _) in unbounded.flat_map(|layer| cells(&layer)) {
            for (axis, at) in [column, row].map(i64::from).into_iter().enumerate() {
                (first[axis], end[axis]) = (first[axis].min(at), end[axis].max(at + 1));
            }
        }
        let pixels = |cells: i64, side: u32| cells.saturating_mul(side.into()).min(i32::MAX.into()) as i32;
        let (x, y) = (pixels(end[0] - first[0], map.tile_width), pixels(end[1] - first[1], map.tile_height));
        self.size = checked_size(Xy { x, y, span: self.span }, LEVEL_SIDE, "this map")?;
        self.shift = (pixels(-first[0], map.tile_width), pixels(-first[1], map.tile_height));
        Ok(())
    }

    fn class(&self, name: &str) -> Option<Class> {
        let symbols = &self.declarer.declared.symbols;
        Some(match (symbols.things.get(name), name_key(name).as_str()) {
            (_, "obstacle" | "obstacles") => Class::Kind(BackdropKind::Obstacle),
            (Some(Thing::Backdrop(backdrop)), _) => Class::Backdrop(backdrop),
            (Some(Thing::Subject(object)), _) if !symbols.is_family(object) => Class::Object(object),
            (_, "platform" | "platforms") => Class::Kind(BackdropKind::Platform),
            (_, "ladder" | "ladders") => Class::Kind(BackdropKind::Ladder),
            (_, "scenery" | "background" | "foreground") => Class::Kind(BackdropKind::Scenery),
            _ => return None,
        })
    }

    /// Warns of a class that stands for nothing.
    fn known_class(&mut self, name: &str, owner: &str) -> Option<Class> {
        let class = self.class(name);
        if class.is_none() && !name.is_empty() {
            self.warn(format!("the class \"{name}\" of {owner}"), self.help_for_class(name));
        }
        class
    }

    fn help_for_class(&self, name: &str) -> String {
        let names = self.declarer.declared.symbols.things.names().chain(["obstacle", "platform", "ladder", "scenery"]);
        match (self.warnings.len() < MOST_WARNINGS).then(|| nearest(name, names)).flatten() {
            Some(near) if name_key(near) != name_key(name) => format!("Did you mean the class \"{near}\"?"),
            _ => "In Tiled, set its Class to the name of an object or a backdrop, or to obstacle, platform, ladder or scenery.".into(),
        }
    }

    fn warn(&mut self, what: String, help: impl Into<String>) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.insert((what, help.into()));
        }
    }

    fn warn_of_properties(&mut self, properties: &tiled::Properties, owner: &str, known_wholes: &[&str]) {
        let is_known = |(name, value): &(&String, &PropertyValue)| {
            matches!(value, PropertyValue::IntValue(_)) && known_wholes.contains(&name_key(name).as_str())
        };
        let unused: std::collections::BTreeSet<_> =
            properties.iter().filter(|each| !is_known(each)).map(|each| each.0).collect();
        for name in unused {
            self.warn(format!("the property `{name}` of {owner}"), "Only what becomes an instance holds values.");
        }
    }

    /// A point of a layer, in the level.
    fn in_level(&self, style: &Style, (x, y): (f64, f64)) -> (i32, i32) {
        let whole = |at: f64, shift: i32| ((at + 0.5).floor() as i32).saturating_add(shift);
        (whole(x + style.offset.0, self.shift.0), whole(y + style.offset.1, self.shift.1))
    }

    fn put_backdrop(
        &mut self,
        backdrop: BackdropId,
        at: (i32, i32),
        size: Option<(i32, i32)>,
    ) -> Result<(), Diagnostic> {
        let size = size.map(|(x, y)| checked_size(Xy { x, y, span: self.span }, LEVEL_SIDE, "a shape in this map"));
        let stamp = Stamp { size: size.transpose()?, ..Stamp::new(Thing::Backdrop(backdrop), self.span) };
        self.declarer.put(self.draft, &stamp, at, self.span)
    }
}
