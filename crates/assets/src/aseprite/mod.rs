//! An Aseprite file's frames, put together as Aseprite exports them.

mod blend;
mod file;

use crate::cache::Fingerprint;
use crate::pixels::Room;
use crate::refusal::Flaw;
use crate::{Omission, Picture, Pixels};
use crate::{Point, Size};
use blend::Mode;
use file::{Cel, Content, File, Layer, Rgba, damaged};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::io::Read;
use std::rc::Rc;

const EXPORT_IT: &str = "Export a sprite sheet from Aseprite as PNG, and use `animation … from`.";
/// Linked cels let a small file ask for any amount of drawing. This is counted in pixels and bytes.
const MOST_WORK: u64 = 1 << 30;
const CLEAR: Rgba = [0; 4];

pub(crate) fn is_one(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&file::MAGIC.to_le_bytes())
}

pub(crate) fn decode(bytes: &[u8], fingerprint: Fingerprint, mut room: Room) -> Result<Picture, Flaw> {
    let file = file::read(bytes)?;
    room.take(file.size, file.frames.len())?;
    let last = file.frames.len() - 1;
    let tags = file.tags.clone();
    for tag in &tags {
        if tag.frames.is_empty() || *tag.frames.end() > last {
            return Err(damaged(&format!("the tag \"{}\" covers frames that are not there", tag.name)));
        }
    }

    let mut painter = Painter { file: &file, palette: [CLEAR; 256], tiles: FxHashMap::default(), work: 0 };
    let mut frames = Vec::new();
    for frame in &file.frames {
        for &(index, colour) in &frame.palette {
            painter.palette[usize::from(index)] = colour;
        }
        let canvas = painter.compose(&painter.stack(&frame.cels))?;
        frames.push(Pixels::from_rgba(file.size, &canvas));
    }
    let durations = file.frames.iter().map(|frame| frame.milliseconds.max(1).into()).collect();
    Ok(Picture { frames, durations, tags, omissions: omissions(&file), fingerprint })
}

fn omissions(file: &File<'_>) -> Vec<Omission> {
    let mut omissions = Vec::new();
    let (wide, high) = file.pixel_ratio;
    if wide != high && wide.min(high) > 0 {
        omissions.push(Omission {
            what: format!("the pixel aspect ratio {wide}:{high}"),
            help: "Pixels are square, as Aseprite exports them. Stretch an instance with `X scale` or `Y scale`.",
        });
    }
    for layer in &file.layers {
        if layer.is_exported && Mode::numbered(layer.blend_mode).is_none() {
            omissions
                .push(Omission { what: format!("the blend mode of the layer \"{}\"", layer.name), help: EXPORT_IT });
        }
    }
    omissions
}

/// What is laid on a canvas, from the bottom up.
type Stack<'a> = Vec<Sheet<'a>>;

struct Sheet<'a> {
    layer: usize,
    content: Laid<'a>,
}

enum Laid<'a> {
    Cel(Cel<'a>),
    Group(Stack<'a>),
}

struct Painter<'a> {
    file: &'a File<'a>,
    palette: [Rgba; 256],
    /// The tilesets that have been unpacked.
    tiles: FxHashMap<u32, Rc<[u8]>>,
    work: u64,
}

impl<'a> Painter<'a> {
    fn stack(&self, cels: &FxHashMap<usize, Cel<'a>>) -> Stack<'a> {
        let layers = &self.file.layers;
        let mut shown: Vec<_> = cels.iter().filter(|&(&layer, _)| layers[layer].is_exported).collect();
        shown.sort_unstable_by_key(|&(&layer, _)| layer);
        let mut whole = Stack::new();
        for (&layer, &cel) in shown {
            let mut groups = Vec::new();
            if self.file.composes_groups {
                groups.extend(std::iter::successors(layers[layer].parent, |&group| layers[group].parent));
            }
            insert(&mut whole, &groups, Sheet { layer, content: Laid::Cel(cel) });
        }
        whole
    }

    fn compose(&mut self, stack: &Stack<'a>) -> Result<Vec<Rgba>, Flaw> {
        let Size { width, height } = self.file.size;
        self.charge(width as u64 * height as u64)?;
        let mut canvas = vec![CLEAR; width as usize * height as usize];
        let mut order: Vec<_> = stack.iter().collect();
        order.sort_by_key(|sheet| {
            let z_index = if let Laid::Cel(cel) = sheet.content { cel.z_index } else { 0 };
            (sheet.layer as i64 + i64::from(z_index), z_index)
        });
        for sheet in order {
            let layer = &self.file.layers[sheet.layer];
            let mode = Mode::numbered(layer.blend_mode).unwrap_or(Mode::Normal);
            match &sheet.content {
                Laid::Cel(_) if layer.is_group => {}
                Laid::Cel(cel) => self.paint(&mut canvas, cel, layer, mode)?,
                Laid::Group(inner) => {
                    for (under, over) in canvas.iter_mut().zip(self.compose(inner)?) {
                        *under = mode.blend(*under, over, layer.opacity);
                    }
                }
            }
        }
        Ok(canvas)
    }

    fn paint(&mut self, canvas: &mut [Rgba], cel: &Cel<'a>, layer: &Layer, mode: Mode) -> Result<(), Flaw> {
        let image = self.image(cel, layer)?;
        let opacity = blend::times(cel.opacity.into(), layer.opacity.into()) as u8;
        let size = self.file.size;
        let within =
            |start: i32, length: i64, room: i32| start.max(0)..(i64::from(start) + length).min(room.into()) as i32;
        let columns = within(cel.corner.x, i64::from(cel.size.width) * i64::from(image.cell().width), size.width);
        let rows = within(cel.corner.y, i64::from(cel.size.height) * i64::from(image.cell().height), size.height);
        self.charge(columns.len() as u64 * rows.len() as u64)?;
        let depth = self.file.depth as usize;
        for y in rows {
            for x in columns.clone() {
                let Some(stored) = image.at(Point { x: x - cel.corner.x, y: y - cel.corner.y }, depth) else {
                    continue;
                };
                let colour = match *stored {
                    [index] if index == self.file.clear_index && !layer.is_background => continue,
                    [index] => self.palette[usize::from(index)],
                    [grey, alpha] => [grey, grey, grey, alpha],
                    _ => stored.try_into().expect("a pixel has one, two or four bytes"),
                };
                let under = &mut canvas[(y * size.width + x) as usize];
                *under = mode.blend(*under, colour, opacity);
            }
        }
        Ok(())
    }

    fn image(&mut self, cel: &Cel<'a>, layer: &Layer) -> Result<Image<'a>, Flaw> {
        let area = cel.size.width as u64 * cel.size.height as u64;
        let length = area * self.file.depth as u64;
        let width = cel.size.width as usize;
        match cel.content {
            Content::Raw(bytes) if (bytes.len() as u64) < length => Err(damaged("a cel is cut short")),
            Content::Raw(bytes) => Ok(Image::Plain { width, bytes: bytes.into() }),
            Content::Packed(packed) => Ok(Image::Plain { width, bytes: self.unpack(packed, length)?.into() }),
            Content::Tiles { bytes_each, masks, packed } => {
                let entries = self.unpack(packed, area * bytes_each as u64)?;
                let (tile, tiles) = self.tileset(layer)?;
                Ok(Image::Tiled { width, entries, bytes_each, masks, tile, tiles })
            }
        }
    }

    fn tileset(&mut self, layer: &Layer) -> Result<(Size, Rc<[u8]>), Flaw> {
        let file = self.file;
        let found = layer.tileset.and_then(|id| file.tilesets.get_key_value(&id));
        let (&id, tileset) = found.ok_or_else(|| damaged("a tile map has no tileset"))?;
        if !self.tiles.contains_key(&id) {
            let elsewhere =
                || Flaw::unusable(format!("the tiles of \"{}\" are in another file", layer.name), EXPORT_IT);
            let each = tileset.tile.width as u64 * tileset.tile.height as u64 * file.depth as u64;
            let tiles =
                self.unpack(tileset.packed.ok_or_else(elsewhere)?, each.saturating_mul(tileset.count.into()))?;
            self.tiles.insert(id, tiles.into());
        }
        Ok((tileset.tile, self.tiles[&id].clone()))
    }

    fn unpack(&mut self, packed: &[u8], length: u64) -> Result<Vec<u8>, Flaw> {
        self.charge(length)?;
        let mut bytes = Vec::new();
        match flate2::bufread::ZlibDecoder::new(packed).take(length).read_to_end(&mut bytes) {
            Ok(count) if count as u64 == length => Ok(bytes),
            _ => Err(damaged("its pixels cannot be unpacked")),
        }
    }

    fn charge(&mut self, work: u64) -> Result<(), Flaw> {
        self.work = self.work.saturating_add(work);
        if self.work > MOST_WORK {
            return Err(Flaw::too_large(
                "the layers of all its frames are past the limit of 1 GiB",
                "Flatten its layers, or split it into several files.",
            ));
        }
        Ok(())
    }
}

/// `groups` are those around the sheet, innermost first. Sheets come from the bottom up.
fn insert<'a>(stack: &mut Stack<'a>, groups: &[usize], sheet: Sheet<'a>) {
    let Some((&outermost, inner)) = groups.split_last() else { return stack.push(sheet) };
    match stack.last_mut() {
        Some(Sheet { layer, content: Laid::Group(group) }) if *layer == outermost => insert(group, inner, sheet),
        _ => {
            let mut group = Stack::new();
            insert(&mut group, inner, sheet);
            stack.push(Sheet { layer: outermost, content: Laid::Group(group) });
        }
    }
}

/// A cel's content, unpacked. `width` is in pixels, or in tiles.
enum Image<'a> {
    Plain { width: usize, bytes: Cow<'a, [u8]> },
    Tiled { width: usize, entries: Vec<u8>, bytes_each: usize, masks: file::TileMasks, tile: Size, tiles: Rc<[u8]> },
}

impl Image<'_> {
    fn cell(&self) -> Size {
        match self {
            Image::Plain { .. } => Size { width: 1, height: 1 },
            Image::Tiled { tile, .. } => *tile,
        }
    }

    /// The bytes of one pixel inside it. `None` where a tile map has no tile.
    fn at(&self, Point { x, y }: Point, depth: usize) -> Option<&[u8]> {
        let (x, y) = (x as usize, y as usize);
        match self {
            Image::Plain { width, bytes } => Some(&bytes[(y * width + x) * depth..][..depth]),
            Image::Tiled { width, entries, bytes_each, masks, tile, tiles } => {
                let (across, down) = (tile.width as usize, tile.height as usize);
                let mut entry = [0; 4];
                entry[..*bytes_each]
                    .copy_from_slice(&entries[(y / down * width + x / across) * bytes_each..][..*bytes_each]);
                let entry = u32::from_le_bytes(entry);
                let mut x = if entry & masks.across != 0 { across - 1 - x % across } else { x % across };
                let mut y = if entry & masks.down != 0 { down - 1 - y % down } else { y % down };
                if entry & masks.diagonal != 0 {
                    std::mem::swap(&mut x, &mut y);
                }
                if x >= across || y >= down {
                    return None;
                }
                let first = ((entry & masks.id) as usize).checked_mul(across * down * depth)?;
                tiles.get(first..)?.get((y * across + x) * depth..)?.get(..depth)
            }
        }
    }
}
