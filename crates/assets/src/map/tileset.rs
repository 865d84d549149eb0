//! Tilesets: one image cut into tiles, or a collection with an image for each.

use super::part::{Part, read_file};
use super::{FILE_BYTES, Object, Properties, Spot, WrittenObject, cells, properties};
use crate::cache::Fingerprint;
use crate::loader::Asset;
use crate::pixels::Room;
use crate::refusal::Flaw;
use crate::{Point, Size};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_128;

/// How many tiles it has, and in how many columns, follows from its image as that is now. What the file says of that is
/// often missing or out of date, and Tiled does not go by it either.
pub struct Tileset {
    pub name: String,
    /// Where each tile is drawn, from where it would be.
    pub offset: Spot,
    /// The point of a tile object that is its position, as parts of its width and height.
    pub anchor: Spot,
    /// Whether a tile in a tile layer is stretched to the map's cell.
    pub fills_cell: bool,
    /// Whether a stretched tile keeps its proportions.
    pub keeps_proportions: bool,
    pub(super) tile_size: Size,
    pub(super) margin: i32,
    pub(super) spacing: i32,
    pub(super) image: Option<Image>,
    /// Those that something is said of.
    pub(super) tiles: FxHashMap<u32, Tile>,
}

#[derive(Default)]
pub struct Tile {
    pub class: String,
    pub properties: Properties,
    /// The id of each frame's tile, with its milliseconds.
    pub animation: Vec<(u32, u32)>,
    collision: Vec<WrittenObject>,
    pub(super) image: Option<Image>,
    /// The part of its own image that it shows, if not all.
    pub(super) part: Option<(Point, Size)>,
}

pub struct Image {
    pub(super) source: ImageSource,
    /// The colour that counts as see-through, as `0xrrggbb`.
    pub(super) clear: Option<u32>,
}

pub(super) enum ImageSource {
    File(String),
    Embedded(Vec<u8>, Fingerprint),
}

/// A tileset as a map or a template lists it.
pub(super) struct TilesetUse {
    pub first_gid: u32,
    pub source: TilesetSource,
}

pub(super) enum TilesetSource {
    File(String),
    Embedded(Arc<Tileset>),
}

impl Asset for Tileset {
    const FILE_BYTES: u64 = FILE_BYTES;
    const VERB: &str = "read";

    fn decode(bytes: Vec<u8>, _: Fingerprint, _: Room) -> Result<Tileset, Flaw> {
        read_file(&bytes, |tileset| {
            tileset.expect("tileset")?;
            Tileset::read(tileset)
        })
    }

    fn bytes(&self, file_length: usize) -> usize {
        4 * file_length
    }
}

impl TilesetUse {
    pub fn read(tileset: Part<'_>) -> Result<TilesetUse, Flaw> {
        let source = match tileset.text("source") {
            Some(path) => TilesetSource::File(path.to_owned()),
            None => TilesetSource::Embedded(Arc::new(Tileset::read(tileset)?)),
        };
        Ok(TilesetUse { first_gid: tileset.whole("firstgid")?.unwrap_or(1), source })
    }
}

impl Tileset {
    fn read(tileset: Part<'_>) -> Result<Tileset, Flaw> {
        let (x, y) = match tileset.text("objectalignment").unwrap_or("") {
            "topleft" => (0.0, 0.0),
            "top" => (0.5, 0.0),
            "topright" => (1.0, 0.0),
            "left" => (0.0, 0.5),
            "center" => (0.5, 0.5),
            "right" => (1.0, 0.5),
            "bottom" => (0.5, 1.0),
            "bottomright" => (1.0, 1.0),
            _ => (0.0, 1.0),
        };
        Ok(Tileset {
            name: tileset.owned_text("name"),
            offset: tileset.child("tileoffset").map_or(Ok(Spot::default()), |offset| Spot::read(offset, "x", "y"))?,
            anchor: Spot { x, y },
            fills_cell: tileset.text("tilerendersize") == Some("grid"),
            keeps_proportions: tileset.text("fillmode") == Some("preserve-aspect-fit"),
            tile_size: Size { width: tileset.length("tilewidth")?, height: tileset.length("tileheight")? },
            margin: tileset.length("margin")?,
            spacing: tileset.length("spacing")?,
            image: Image::of(tileset)?,
            tiles: read_tiles(tileset)?,
        })
    }

    pub fn tile(&self, id: u32) -> Option<&Tile> {
        self.tiles.get(&id)
    }

    /// The top left of a tile in the tileset's image, which has that size. `None` if the tile lies outside it.
    pub(super) fn corner_of(&self, id: u32, image: Size) -> Option<Point> {
        let (margin, spacing) = (i64::from(self.margin), i64::from(self.spacing));
        let fitting = |room: i32, side: i32| {
            if side == 0 { 0 } else { ((i64::from(room) - margin + spacing) / (i64::from(side) + spacing)).max(0) }
        };
        let columns = fitting(image.width, self.tile_size.width);
        let id = i64::from(id);
        if id >= columns * fitting(image.height, self.tile_size.height) {
            return None;
        }
        let start = |cell: i64, side: i32| (margin + cell * (i64::from(side) + spacing)) as i32;
        Some(Point { x: start(id % columns, self.tile_size.width), y: start(id / columns, self.tile_size.height) })
    }
}

fn read_tiles(tileset: Part<'_>) -> Result<FxHashMap<u32, Tile>, Flaw> {
    let mut tiles = FxHashMap::default();
    for tile in tileset.children("tile", "tiles") {
        tiles.insert(tile.whole("id")?.unwrap_or(0), Tile::read(tile)?);
    }
    // Before Tiled 1.2, JSON had the tiles by their ids, and their properties apart from them.
    if let Part::Json(value) = tileset {
        let by_id = |key: &str| {
            value[key].as_object().into_iter().flatten().filter_map(|(id, tile)| Some((id.parse().ok()?, tile)))
        };
        for (id, tile) in by_id("tiles") {
            tiles.insert(id, Tile::read(Part::Json(tile))?);
        }
        for (id, named) in by_id("tileproperties") {
            tiles.entry(id).or_default().properties = properties::by_name(named);
        }
    }
    Ok(tiles)
}

impl Tile {
    fn read(tile: Part<'_>) -> Result<Tile, Flaw> {
        let mut animation = Vec::new();
        for frame in tile.child("animation").unwrap_or(tile).children("frame", "animation") {
            animation.push((frame.whole("tileid")?.unwrap_or(0), frame.whole("duration")?.unwrap_or(0)));
        }
        let corner = Point { x: tile.length("x")?, y: tile.length("y")? };
        let size = Size { width: tile.length("width")?, height: tile.length("height")? };
        Ok(Tile {
            class: tile.class().unwrap_or_default(),
            properties: properties::of(tile)?,
            animation,
            collision: tile.child("objectgroup").map_or(Ok(Vec::new()), WrittenObject::all_in)?,
            image: Image::of(tile)?,
            part: if size.width > 0 && size.height > 0 { Some((corner, size)) } else { None },
        })
    }

    /// Its collision shapes, measured from its top left.
    pub fn collision(&self) -> impl Iterator<Item = Object<'_>> {
        self.collision.iter().map(|shape| shape.with(None, None))
    }
}

impl Image {
    /// That of a tileset, a tile or an image layer.
    pub(super) fn of(owner: Part<'_>) -> Result<Option<Image>, Flaw> {
        let (image, path, clear) = match (owner, owner.child("image")) {
            (Part::Xml(_), None) => return Ok(None),
            (Part::Xml(_), Some(image)) => (image, "source", "trans"),
            (Part::Json(_), _) => (owner, "image", "transparentcolor"),
        };
        let source = match (image.text(path), image.child("data")) {
            (Some(path), _) => ImageSource::File(path.to_owned()),
            (None, Some(data)) => {
                let bytes = cells::from_base64(&data.content()).ok_or_else(|| data.flaw("an image is damaged"))?;
                let fingerprint = xxh3_128(&bytes);
                ImageSource::Embedded(bytes, fingerprint)
            }
            (None, None) => return Ok(None),
        };
        Ok(Some(Image { source, clear: image.colour(clear)?.map(|colour| colour & 0xff_ffff) }))
    }
}
