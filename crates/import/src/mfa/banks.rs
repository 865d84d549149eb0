//! Fonts, sounds and pictures. A picture stays packed until it is wanted.

use super::bytes::Bytes;
use super::{Colour, Project, Read};
use flate2::read::ZlibDecoder;
use image::RgbaImage;
use std::io::Read as _;

const RUNS: u8 = 1 | 2 | 4;
const ZLIB: u8 = 8;
const ALPHA_PLANE: u8 = 0x10;
const ALPHA_WITHIN: u8 = 0x80;
const NAMELESS: u32 = 0x20;

/// Only the description of one that was installed.
#[derive(Debug)]
pub struct Font {
    pub face: String,
    /// The em in pixels if it is negative, and else the line's height.
    pub height: i32,
    pub is_bold: bool,
}

#[derive(Debug)]
pub struct Sound<'a> {
    pub name: String,
    /// A whole file.
    pub data: &'a [u8],
}

#[derive(Debug)]
pub struct Picture<'a> {
    pub width: u16,
    pub height: u16,
    pub hot_spot: (i16, i16),
    pub action_point: (i16, i16),
    mode: u8,
    flags: u8,
    transparent: Colour,
    data: &'a [u8],
}

pub fn read<'a>(bytes: &mut Bytes<'a>, project: &mut Project<'a>) -> Read<()> {
    bytes.enter("the fonts");
    bytes.tag(b"ATNF")?;
    project.fonts.extend(bytes.list(font)?);
    bytes.enter("the sounds");
    bytes.tag(b"APMS")?;
    project.sounds = bytes.list(sound)?;
    bytes.tag(b"ASUM")?;
    project.music = bytes.list(sound)?;
    bytes.enter("the icons");
    palette(bytes)?;
    bytes.list(picture)?;
    bytes.enter("the pictures");
    project.palette = palette(bytes)?;
    project.pictures.extend(bytes.list(picture)?);
    Ok(())
}

fn font(bytes: &mut Bytes<'_>) -> Read<(u32, Font)> {
    let handle = bytes.u32()?;
    bytes.skip(12)?;
    let height = bytes.i32()?;
    bytes.skip(12)?;
    let is_bold = bytes.i32()? >= 600;
    bytes.skip(8)?;
    Ok((handle, Font { face: bytes.field(32)?, height, is_bold }))
}

fn sound<'a>(bytes: &mut Bytes<'a>) -> Read<Sound<'a>> {
    bytes.skip(12)?;
    let (size, flags, _, name_length) = (bytes.u32()?, bytes.u32()?, bytes.u32()?, bytes.u32()?);
    let mut whole = bytes.inner(size as usize)?;
    let is_nameless = flags & NAMELESS != 0 && whole.rest().starts_with(b"RIFF");
    let name = whole.field(if is_nameless { 0 } else { name_length as usize })?;
    Ok(Sound { name, data: whole.rest() })
}

fn palette(bytes: &mut Bytes<'_>) -> Read<Vec<Colour>> {
    bytes.tag(b"AGMI")?;
    bytes.skip(6)?;
    (0..bytes.u16()?).map(|_| bytes.colour()).collect()
}

fn picture<'a>(bytes: &mut Bytes<'a>) -> Read<(u32, Picture<'a>)> {
    let handle = bytes.u32()?;
    bytes.skip(8)?;
    let (size, width, height, mode, flags) = (bytes.u32()?, bytes.u16()?, bytes.u16()?, bytes.u8()?, bytes.u8()?);
    bytes.skip(2)?;
    let (hot_spot, action_point) = ((bytes.i16()?, bytes.i16()?), (bytes.i16()?, bytes.i16()?));
    let (transparent, data) = (bytes.colour()?, bytes.take(size as usize)?);
    Ok((handle, Picture { width, height, hot_spot, action_point, mode, flags, transparent, data }))
}

impl Picture<'_> {
    /// `None` if its data is damaged. The work is in proportion to its size, which the caller must bound.
    pub fn pixels(&self, palette: &[Colour]) -> Option<RgbaImage> {
        let (width, height) = (usize::from(self.width), usize::from(self.height));
        let pixel_size = match self.mode {
            3 => 1,
            6 | 7 => 2,
            4 => 3,
            8 => 4,
            _ => return None,
        };
        let row_size = (width + width * pixel_size % 2) * pixel_size;
        let alpha_row_size = width.next_multiple_of(4);
        let mut inflated = Vec::new();
        let mut data = self.data;
        if self.flags & ZLIB != 0 {
            // Runs can be up to twice as long as the pixels that they stand for.
            let most = (2 * row_size + alpha_row_size) * height + 1;
            ZlibDecoder::new(data.get(4..)?).take(most as u64).read_to_end(&mut inflated).ok()?;
            data = &inflated;
        }
        let unpacked;
        let (colours, alphas) = if self.flags & RUNS != 0 {
            unpacked = without_runs(&mut data, pixel_size, row_size * height)?;
            (&unpacked[..], data)
        } else {
            data.split_at_checked(row_size * height)?
        };
        let alphas = if self.flags & ALPHA_PLANE != 0 { Some(alphas.get(..alpha_row_size * height)?) } else { None };
        let mut rgba = Vec::with_capacity(width * height * 4);
        for y in 0..height {
            for (x, pixel) in colours[y * row_size..][..width * pixel_size].chunks_exact(pixel_size).enumerate() {
                let (colour, is_clear) = self.colour_of(pixel, palette);
                let alpha = match alphas {
                    Some(plane) => plane[y * alpha_row_size + x],
                    None if self.flags & ALPHA_WITHIN != 0 && pixel_size == 4 => pixel[3],
                    None if is_clear => 0,
                    None => 255,
                };
                rgba.extend_from_slice(&(colour << 8 | u32::from(alpha)).to_be_bytes());
            }
        }
        RgbaImage::from_raw(self.width.into(), self.height.into(), rgba)
    }

    /// And whether it is the transparent one.
    fn colour_of(&self, pixel: &[u8], palette: &[Colour]) -> (Colour, bool) {
        let (colour, compared_bits) = match *pixel {
            [index] => return (palette.get(usize::from(index)).copied().unwrap_or(0), index == 0),
            [low, high] => {
                let bits = u32::from(u16::from_le_bytes([low, high]));
                if self.mode == 7 {
                    ((bits & 0xf800) << 8 | (bits & 0x7e0) << 5 | (bits & 0x1f) << 3, 0xf8fcf8)
                } else {
                    ((bits & 0x7c00) << 9 | (bits & 0x3e0) << 6 | (bits & 0x1f) << 3, 0xf8f8f8)
                }
            }
            [blue, green, red, ..] => (u32::from_be_bytes([0, red, green, blue]), 0xffffff),
            [] => unreachable!("a pixel has a size"),
        };
        (colour, colour == self.transparent & compared_bits)
    }
}

/// Leaves `data` at what follows the runs.
fn without_runs(data: &mut &[u8], pixel_size: usize, size: usize) -> Option<Vec<u8>> {
    let mut pixels = Vec::new();
    while pixels.len() <= size {
        match data.split_off_first().copied().unwrap_or(0) {
            0 => break,
            count @ 129.. => pixels.extend_from_slice(data.split_off(..usize::from(count - 128) * pixel_size)?),
            count => pixels.extend(data.split_off(..pixel_size)?.repeat(count.into())),
        }
    }
    (pixels.len() >= size).then_some(pixels)
}
