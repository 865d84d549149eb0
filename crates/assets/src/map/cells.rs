//! A tile layer's cells, in each of Tiled's layer formats.

use super::MOST_CELLS;
use super::part::{Part, too_many_cells};
use crate::refusal::Flaw;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use serde_json::Value;
use std::io::Read;

/// A tile's number among all of a map's tilesets, with its flips in the top bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gid(pub(super) u32);

/// Tiled swaps the axes first, and mirrors after.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub across: bool,
    pub down: bool,
    pub diagonal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
    pub gid: Gid,
}

impl Gid {
    /// 0 is no tile. The fourth bit from the top turns only hexagons.
    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    pub fn flips(self) -> Flips {
        Flips { across: self.0 & 1 << 31 != 0, down: self.0 & 1 << 30 != 0, diagonal: self.0 & 1 << 29 != 0 }
    }
}

/// Those that have a tile, row by row. `counted` is how many cells the map's layers have had so far.
pub(super) fn read(layer: Part<'_>, counted: &mut u64) -> Result<Vec<Cell>, Flaw> {
    let data = match layer {
        Part::Xml(_) => layer.child("data"),
        Part::Json(_) => Some(layer),
    };
    let Some(data) = data else { return Ok(Vec::new()) };
    let chunks = data.children("chunk", "chunks");
    let left: i32 = layer.whole("x")?.unwrap_or(0);
    let top: i32 = layer.whole("y")?.unwrap_or(0);
    let mut cells = Vec::new();
    let mut add = |frame: Part<'_>, holder: Part<'_>, left: i32, top: i32| {
        let width = frame.length("width")?;
        let wanted = width as u64 * frame.length("height")? as u64;
        if is_blank(holder) {
            return Ok(());
        }
        *counted += wanted;
        if *counted > MOST_CELLS {
            return Err(too_many_cells());
        }
        let wanted = wanted as usize;
        let Some(gids) = gids(data, holder, wanted)?.take_if(|gids| gids.len() == wanted) else {
            let name = layer.owned_text("name");
            return Err(holder.flaw(format!("the layer \"{name}\" is damaged: it should hold {wanted} cells")));
        };
        for (at, gid) in (0..).zip(gids) {
            if gid.number() != 0 {
                cells.push(Cell { column: left.saturating_add(at % width), row: top.saturating_add(at / width), gid });
            }
        }
        Ok(())
    };
    if chunks.is_empty() {
        add(layer, data, left, top)?;
    }
    for &chunk in &chunks {
        let column = left.saturating_add(chunk.whole("x")?.unwrap_or(0));
        add(chunk, chunk, column, top.saturating_add(chunk.whole("y")?.unwrap_or(0)))?;
    }
    if chunks.len() > 1 {
        cells.sort_by_key(|cell| (cell.row, cell.column));
    }
    cells.shrink_to_fit();
    Ok(cells)
}

/// As is a layer of an infinite map on which nothing has been drawn.
fn is_blank(holder: Part<'_>) -> bool {
    match holder {
        Part::Xml(node) => {
            node.children().all(|child| !child.is_element() && child.text().is_none_or(|text| text.trim().is_empty()))
        }
        Part::Json(_) => !holder.has("data"),
    }
}

/// `data` says how they are written, and `holder` has them. `None` if they are damaged.
fn gids(data: Part<'_>, holder: Part<'_>, wanted: usize) -> Result<Option<Vec<Gid>>, Flaw> {
    let unknown = |what: &str| {
        let help = "In Tiled's Map Properties, choose another Tile Layer Format.";
        Flaw::unusable(format!("a layer is written as \"{what}\", which Tiled does not write"), help)
    };
    let compression = data.text("compression");
    if let Some(other) = compression
        && !["zlib", "gzip", "zstd"].contains(&other)
    {
        return Err(unknown(other));
    }
    Ok(match (holder, data.text("encoding")) {
        (Part::Json(value), _) => match &value["data"] {
            // Some programs write a flipped tile as a negative number.
            Value::Array(numbers) => numbers.iter().map(|number| Some(Gid(number.as_i64()? as u32))).collect(),
            Value::String(text) => unpack(text, compression, wanted),
            _ => None,
        },
        (Part::Xml(_), Some("base64")) => unpack(&holder.content(), compression, wanted),
        (Part::Xml(_), Some("csv")) => {
            let text = holder.content();
            let numbers = text.trim().trim_end_matches(',').split(',').take(wanted + 1);
            numbers.map(|number| number.trim_ascii().parse().ok().map(Gid)).collect()
        }
        (Part::Xml(_), None) => {
            let mut gids = Vec::new();
            for tile in holder.children("tile", "") {
                gids.push(Gid(tile.whole("gid")?.unwrap_or(0)));
            }
            Some(gids)
        }
        (Part::Xml(_), Some(other)) => return Err(unknown(other)),
    })
}

pub(super) fn from_base64(text: &str) -> Option<Vec<u8>> {
    let lenient = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let joined: String = text.split_ascii_whitespace().collect();
    GeneralPurpose::new(&base64::alphabet::STANDARD, lenient).decode(joined).ok()
}

/// Stops unpacking soon after `wanted`.
fn unpack(text: &str, compression: Option<&str>, wanted: usize) -> Option<Vec<Gid>> {
    let packed = from_base64(text)?;
    let unpacked: Box<dyn Read> = match compression {
        Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        Some(_) => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).ok()?),
        None => Box::new(&packed[..]),
    };
    let mut bytes = Vec::new();
    unpacked.take(4 * wanted as u64 + 4).read_to_end(&mut bytes).ok()?;
    Some(bytes.as_chunks().0.iter().map(|&gid| Gid(u32::from_le_bytes(gid))).collect())
}
