//! A map's own file, and its layers.

use super::part::{Part, read_file};
use super::tileset::TilesetUse;
use super::{Cell, FILE_BYTES, Image, NO_TINT, Properties, Spot, WrittenObject, cells, properties};
use crate::Size;
use crate::cache::Fingerprint;
use crate::loader::Asset;
use crate::pixels::Room;
use crate::refusal::Flaw;

const DEEPEST_GROUP: usize = 100;

/// It is orthogonal.
pub struct Map {
    pub columns: i32,
    pub rows: i32,
    pub cell: Size,
    pub is_infinite: bool,
    pub render_order: RenderOrder,
    pub background: Option<u32>,
    pub parallax_origin: Spot,
    pub properties: Properties,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    pub(super) tilesets: Vec<TilesetUse>,
    /// The paths that its objects name, each once.
    pub(super) templates: Vec<String>,
    cell_count: usize,
}

/// The order in which a layer's tiles are drawn, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RenderOrder {
    pub leftwards: bool,
    pub upwards: bool,
}

pub struct Layer {
    pub name: String,
    pub class: String,
    pub offset: Spot,
    pub opacity: f64,
    pub parallax: (f64, f64),
    /// `0xaarrggbb`, to multiply by.
    pub tint: u32,
    pub is_visible: bool,
    /// `None` is the normal one.
    pub blend_mode: Option<String>,
    pub properties: Properties,
    pub content: Content,
}

pub enum Content {
    /// Those that have a tile, row by row.
    Tiles(Vec<Cell>),
    Objects {
        objects: Vec<WrittenObject>,
        is_drawn_by_y: bool,
    },
    Image {
        image: Option<Image>,
        repeats_across: bool,
        repeats_down: bool,
    },
    Group(Vec<Layer>),
    /// Of a kind that a later Tiled may have.
    Unknown,
}

impl Asset for Map {
    const FILE_BYTES: u64 = FILE_BYTES;
    const VERB: &str = "read";

    fn decode(bytes: Vec<u8>, _: Fingerprint, _: Room) -> Result<Map, Flaw> {
        read_file(&bytes, read_map)
    }

    fn bytes(&self, file_length: usize) -> usize {
        2 * file_length + self.cell_count * size_of::<Cell>()
    }
}

fn read_map(map: Part<'_>) -> Result<Map, Flaw> {
    map.expect("map")?;
    let orientation = map.text("orientation").unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        return Err(Flaw::unusable(
            format!("it is {orientation}, and only orthogonal maps can be used"),
            "Draw the level in an orthogonal map. For scenery alone, use Tiled's File, Export As Image.",
        ));
    }
    let mut reader = Reader::default();
    let layers = reader.layers(map, 0)?;
    let order = map.text("renderorder").unwrap_or("right-down");
    Ok(Map {
        columns: map.length("width")?,
        rows: map.length("height")?,
        cell: Size { width: map.length("tilewidth")?, height: map.length("tileheight")? },
        is_infinite: map.flag("infinite")?.unwrap_or(false),
        render_order: RenderOrder { leftwards: order.starts_with("left"), upwards: order.ends_with("up") },
        background: map.colour("backgroundcolor")?,
        parallax_origin: Spot::read(map, "parallaxoriginx", "parallaxoriginy")?,
        properties: properties::of(map)?,
        layers,
        tilesets: map.children("tileset", "tilesets").into_iter().map(TilesetUse::read).collect::<Result<_, _>>()?,
        templates: reader.templates.into_iter().collect(),
        cell_count: reader.filled_cells,
    })
}

#[derive(Default)]
struct Reader {
    cells: u64,
    filled_cells: usize,
    templates: indexmap::IndexSet<String>,
}

impl Reader {
    fn layers(&mut self, owner: Part<'_>, depth: usize) -> Result<Vec<Layer>, Flaw> {
        if depth > DEEPEST_GROUP {
            return Err(Flaw::too_large("its groups are nested past the limit of 100", "Ungroup some layers."));
        }
        let is_layer = |part: &Part<'_>| part.kind().ends_with("layer") || part.kind().ends_with("group");
        let parts = match owner {
            Part::Xml(node) => node.children().map(Part::Xml).filter(is_layer).collect(),
            Part::Json(_) => owner.children("", "layers"),
        };
        parts.into_iter().map(|part| self.layer(part, depth)).collect()
    }

    fn layer(&mut self, layer: Part<'_>, depth: usize) -> Result<Layer, Flaw> {
        let content = self.content(layer, depth)?;
        // Before layers had offsets, an image layer had a position.
        let offset = if matches!(content, Content::Image { .. }) && !layer.has("offsetx") && !layer.has("offsety") {
            Spot::read(layer, "x", "y")?
        } else {
            Spot::read(layer, "offsetx", "offsety")?
        };
        Ok(Layer {
            name: layer.owned_text("name"),
            class: layer.owned_text("class"),
            offset,
            opacity: layer.number("opacity")?.unwrap_or(1.0),
            parallax: (layer.number("parallaxx")?.unwrap_or(1.0), layer.number("parallaxy")?.unwrap_or(1.0)),
            tint: layer.colour("tintcolor")?.unwrap_or(NO_TINT),
            is_visible: layer.flag("visible")?.unwrap_or(true),
            blend_mode: match layer.text("mode") {
                None | Some("normal") => None,
                Some(mode) => Some(mode.to_owned()),
            },
            properties: properties::of(layer)?,
            content,
        })
    }

    fn content(&mut self, layer: Part<'_>, depth: usize) -> Result<Content, Flaw> {
        Ok(match layer.kind() {
            "layer" | "tilelayer" => {
                let cells = cells::read(layer, &mut self.cells)?;
                self.filled_cells += cells.len();
                Content::Tiles(cells)
            }
            "objectgroup" => {
                let objects = WrittenObject::all_in(layer)?;
                self.templates.extend(objects.iter().filter_map(|object| object.template.clone()));
                Content::Objects { objects, is_drawn_by_y: layer.text("draworder") != Some("index") }
            }
            "imagelayer" => Content::Image {
                image: Image::of(layer)?,
                repeats_across: layer.flag("repeatx")?.unwrap_or(false),
                repeats_down: layer.flag("repeaty")?.unwrap_or(false),
            },
            "group" => Content::Group(self.layers(layer, depth + 1)?),
            _ => Content::Unknown,
        })
    }
}
