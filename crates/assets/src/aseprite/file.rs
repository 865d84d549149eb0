//! The parts of an Aseprite file that decide how it looks, as its published file specification lays them out.
//!
//! The best-kept crate, `aseprite-loader` 0.4.2, cannot serve even as a parser of chunks. It refuses a palette of over
//! 256 colours and one that changes in part on a later frame, it swaps a tile's two flips, and a damaged file can make
//! it panic or recurse without limit.

use crate::refusal::Flaw;
use crate::{Direction, Tag};
use crate::{Point, Size};
use rustc_hash::FxHashMap;

pub(super) const MAGIC: u16 = 0xa5e0;
const FRAME_MAGIC: u16 = 0xf1fa;
const HEADER_BYTES: usize = 128;
const DEEPEST_GROUP: usize = 100;

const OLD_PALETTE: u16 = 0x0004;
const OLD_SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

pub(super) type Rgba = [u8; 4];

pub(super) struct File<'a> {
    pub size: Size,
    pub depth: Depth,
    /// Whether a group is put together first, and then laid on with its own opacity and blend mode.
    pub composes_groups: bool,
    pub clear_index: u8,
    pub pixel_ratio: (u8, u8),
    /// From the bottom up, each group before what is in it.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub tilesets: FxHashMap<u32, Tileset<'a>>,
}

/// The number is the bytes of a pixel.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Indexed = 1,
    Grey = 2,
    Colour = 4,
}

pub(super) struct Layer {
    pub name: String,
    pub parent: Option<usize>,
    /// It is visible, as are the groups around it, and it is not only there to trace from.
    pub is_exported: bool,
    pub is_background: bool,
    pub is_group: bool,
    pub tileset: Option<u32>,
    pub blend_mode: u16,
    pub opacity: u8,
}

#[derive(Default)]
pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    /// By layer.
    pub cels: FxHashMap<usize, Cel<'a>>,
    /// The entries that change from this frame on.
    pub palette: Vec<(u8, Rgba)>,
}

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub corner: Point,
    pub opacity: u8,
    /// How many layers it is moved up by.
    pub z_index: i16,
    /// In pixels, or in tiles.
    pub size: Size,
    pub content: Content<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Raw(&'a [u8]),
    Packed(&'a [u8]),
    Tiles { bytes_each: usize, masks: TileMasks, packed: &'a [u8] },
}

/// Which bits of a tile map's entry say what.
#[derive(Clone, Copy)]
pub(super) struct TileMasks {
    pub id: u32,
    pub across: u32,
    pub down: u32,
    pub diagonal: u32,
}

pub(super) struct Tileset<'a> {
    pub count: u32,
    pub tile: Size,
    /// The tiles one below the other. `None` if they are kept in another file.
    pub packed: Option<&'a [u8]>,
}

pub(super) fn damaged(how: &str) -> Flaw {
    Flaw::unusable(format!("this Aseprite file is damaged: {how}"), "Copy it again, or save it again from Aseprite.")
}

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], Flaw> {
        self.0.split_off(..count).ok_or_else(|| damaged("a part of it is cut short"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Flaw> {
        Ok(self.take(N)?.try_into().expect("so many were taken"))
    }

    fn byte(&mut self) -> Result<u8, Flaw> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16, Flaw> {
        self.array().map(u16::from_le_bytes)
    }

    fn short(&mut self) -> Result<i16, Flaw> {
        self.array().map(i16::from_le_bytes)
    }

    fn long(&mut self) -> Result<u32, Flaw> {
        self.array().map(u32::from_le_bytes)
    }

    fn size(&mut self) -> Result<Size, Flaw> {
        Ok(Size { width: self.word()?.into(), height: self.word()?.into() })
    }

    fn text(&mut self) -> Result<String, Flaw> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// A frame or a chunk, whose length counts its own four bytes.
    fn block(&mut self) -> Result<Bytes<'a>, Flaw> {
        let length = self.long()?.saturating_sub(4);
        self.take(length as usize).map(Bytes)
    }
}

struct Reader<'a> {
    file: File<'a>,
    has_layer_opacity: bool,
    /// A file that has a palette of the new kind has the old kind too, only for old programs.
    has_new_palette: bool,
    /// The groups that the next layer may be in, outermost first.
    open_groups: Vec<usize>,
}

pub(super) fn read(bytes: &[u8]) -> Result<File<'_>, Flaw> {
    let mut rest = Bytes(bytes);
    let mut header = Bytes(rest.take(HEADER_BYTES)?);
    header.take(6)?;
    let frame_count = header.word()?;
    let size = header.size()?;
    let depth = match header.word()? {
        8 => Depth::Indexed,
        16 => Depth::Grey,
        32 => Depth::Colour,
        _ => return Err(damaged("its colour mode is none that Aseprite has")),
    };
    let flags = header.long()?;
    let usual_milliseconds = header.word()?;
    header.take(8)?;
    let clear_index = header.byte()?;
    header.take(5)?;
    let pixel_ratio = (header.byte()?, header.byte()?);
    if frame_count == 0 || size.width == 0 || size.height == 0 {
        return Err(damaged("it has no frames, or no size"));
    }

    let file = File {
        size,
        depth,
        composes_groups: flags & 2 != 0,
        clear_index,
        pixel_ratio,
        layers: Vec::new(),
        frames: Vec::new(),
        tags: Vec::new(),
        tilesets: FxHashMap::default(),
    };
    let mut reader =
        Reader { file, has_layer_opacity: flags & 1 != 0, has_new_palette: false, open_groups: Vec::new() };
    for _ in 0..frame_count {
        let mut frame = reader.frame(rest.block()?)?;
        if frame.milliseconds == 0 {
            frame.milliseconds = usual_milliseconds;
        }
        reader.file.frames.push(frame);
    }
    Ok(reader.file)
}

impl<'a> Reader<'a> {
    fn frame(&mut self, mut bytes: Bytes<'a>) -> Result<Frame<'a>, Flaw> {
        if bytes.word()? != FRAME_MAGIC {
            return Err(damaged("a frame does not start like one"));
        }
        let old_count = bytes.word()?;
        let mut frame = Frame { milliseconds: bytes.word()?, ..Frame::default() };
        bytes.take(2)?;
        let count = match bytes.long()? {
            0 => old_count.into(),
            count => count,
        };
        for _ in 0..count {
            let mut chunk = bytes.block()?;
            match chunk.word()? {
                LAYER => self.layer(chunk)?,
                CEL => self.cel(chunk, &mut frame)?,
                TAGS => self.tags(chunk)?,
                TILESET => self.tileset(chunk)?,
                PALETTE => {
                    self.has_new_palette = true;
                    palette(chunk, &mut frame)?;
                }
                OLD_PALETTE if !self.has_new_palette => old_palette(chunk, &mut frame, |part| part)?,
                OLD_SIX_BIT_PALETTE if !self.has_new_palette => {
                    old_palette(chunk, &mut frame, |part| part << 2 | part >> 4)?
                }
                // Slices, notes and the colour profile do not change the pixels that Aseprite exports.
                _ => {}
            }
        }
        Ok(frame)
    }

    fn layer(&mut self, mut chunk: Bytes<'a>) -> Result<(), Flaw> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let flags = chunk.word()?;
        let kind = chunk.word()?;
        let depth = usize::from(chunk.word()?);
        chunk.take(4)?;
        let blend_mode = chunk.word()?;
        let opacity = chunk.byte()?;
        chunk.take(3)?;
        let name = chunk.text()?;
        let tileset = if kind == 2 { Some(chunk.long()?) } else { None };

        self.open_groups.truncate(depth);
        let layers = &mut self.file.layers;
        let parent = self.open_groups.last().copied();
        let is_group = kind == 1;
        if is_group {
            self.open_groups.push(layers.len());
        }
        if self.open_groups.len() > DEEPEST_GROUP {
            return Err(Flaw::too_large("its groups are nested past the limit of 100", "Flatten some of them."));
        }
        let is_background = flags & BACKGROUND != 0;
        layers.push(Layer {
            name,
            parent,
            is_exported: flags & (VISIBLE | REFERENCE) == VISIBLE && parent.is_none_or(|at| layers[at].is_exported),
            is_background,
            is_group,
            tileset,
            blend_mode: if is_background { 0 } else { blend_mode },
            opacity: if self.has_layer_opacity && !is_background { opacity } else { 255 },
        });
        Ok(())
    }

    fn cel(&mut self, mut chunk: Bytes<'a>, frame: &mut Frame<'a>) -> Result<(), Flaw> {
        let layer = usize::from(chunk.word()?);
        let corner = Point { x: chunk.short()?.into(), y: chunk.short()?.into() };
        let opacity = chunk.byte()?;
        let kind = chunk.word()?;
        let z_index = chunk.short()?;
        chunk.take(5)?;
        if layer >= self.file.layers.len() {
            return Err(damaged("a cel is in a layer that is not there"));
        }
        let (size, content) = match kind {
            0 => (chunk.size()?, Content::Raw(chunk.0)),
            1 => {
                let earlier = self.file.frames.get(usize::from(chunk.word()?));
                // Aseprite passes over a link that leads nowhere.
                let Some(linked) = earlier.and_then(|frame| frame.cels.get(&layer)) else { return Ok(()) };
                (linked.size, linked.content)
            }
            2 => (chunk.size()?, Content::Packed(chunk.0)),
            3 => (chunk.size()?, tiles(chunk)?),
            _ => return Err(Flaw::unusable("it has a kind of cel that Aseprite 1.3 has not", super::EXPORT_IT)),
        };
        frame.cels.insert(layer, Cel { corner, opacity, z_index, size, content });
        Ok(())
    }

    fn tags(&mut self, mut chunk: Bytes<'a>) -> Result<(), Flaw> {
        let count = chunk.word()?;
        chunk.take(8)?;
        for _ in 0..count {
            let frames = usize::from(chunk.word()?)..=usize::from(chunk.word()?);
            let direction = match chunk.byte()? {
                1 => Direction::Reverse,
                2 => Direction::PingPong,
                3 => Direction::PingPongReverse,
                _ => Direction::Forward,
            };
            let repeats = match chunk.word()? {
                0 => None,
                repeats => Some(repeats),
            };
            chunk.take(10)?;
            self.file.tags.push(Tag { name: chunk.text()?, frames, direction, repeats });
        }
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Bytes<'a>) -> Result<(), Flaw> {
        const NAMES_A_FILE: u32 = 1;
        const HOLDS_TILES: u32 = 2;
        let id = chunk.long()?;
        let flags = chunk.long()?;
        let count = chunk.long()?;
        let tile = chunk.size()?;
        chunk.take(16)?;
        chunk.text()?;
        if flags & NAMES_A_FILE != 0 {
            chunk.take(8)?;
        }
        let mut packed = None;
        if flags & HOLDS_TILES != 0 {
            let length = chunk.long()?;
            packed = Some(chunk.take(length as usize)?);
        }
        if tile.width == 0 || tile.height == 0 {
            return Err(damaged("a tileset's tiles have no size"));
        }
        self.file.tilesets.insert(id, Tileset { count, tile, packed });
        Ok(())
    }
}

fn tiles(mut chunk: Bytes<'_>) -> Result<Content<'_>, Flaw> {
    let bits @ (8 | 16 | 32) = chunk.word()? else { return Err(damaged("a tile map's entries have an odd length")) };
    let masks = TileMasks { id: chunk.long()?, across: chunk.long()?, down: chunk.long()?, diagonal: chunk.long()? };
    chunk.take(10)?;
    Ok(Content::Tiles { bytes_each: usize::from(bits / 8), masks, packed: chunk.0 })
}

fn palette(mut chunk: Bytes<'_>, frame: &mut Frame<'_>) -> Result<(), Flaw> {
    const HAS_NAME: u16 = 1;
    chunk.take(4)?;
    let changed = chunk.long()?..=chunk.long()?;
    chunk.take(8)?;
    // A pixel can name only the first 256.
    for index in changed.map_while(|index| u8::try_from(index).ok()) {
        let flags = chunk.word()?;
        frame.palette.push((index, chunk.array()?));
        if flags & HAS_NAME != 0 {
            chunk.text()?;
        }
    }
    Ok(())
}

fn old_palette(mut chunk: Bytes<'_>, frame: &mut Frame<'_>, widen: fn(u8) -> u8) -> Result<(), Flaw> {
    let mut index = 0u8;
    for _ in 0..chunk.word()? {
        index = index.wrapping_add(chunk.byte()?);
        // A count of 0 means all 256.
        for _ in 0..=chunk.byte()?.wrapping_sub(1) {
            let [red, green, blue] = chunk.array()?.map(widen);
            frame.palette.push((index, [red, green, blue, 255]));
            index = index.wrapping_add(1);
        }
    }
    Ok(())
}
