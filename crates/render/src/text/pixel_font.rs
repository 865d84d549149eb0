//! The pixel font, which has Latin, Greek and Cyrillic letters in four sizes.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7, iso_8859_9, iso_8859_15};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};
use fastloop_program::Size;
use std::ops::Range;

/// One size of letter, in each of the alphabets.
#[derive(Clone, Copy)]
pub(super) struct PixelFont([&'static MonoFont<'static>; 6]);

macro_rules! face {
    ($font:ident) => {
        PixelFont([
            &iso_8859_1::$font,
            &iso_8859_2::$font,
            &iso_8859_5::$font,
            &iso_8859_7::$font,
            &iso_8859_9::$font,
            &iso_8859_15::$font,
        ])
    };
}

pub(super) const USUAL: PixelFont = face!(FONT_6X10);
/// Of two that reach the same height, the later is used.
const FACES: [PixelFont; 4] = [face!(FONT_5X8), USUAL, face!(FONT_7X13_BOLD), face!(FONT_9X15_BOLD)];

impl PixelFont {
    pub fn glyph_size(self) -> Size {
        Size::new(self.0[0].character_size.width as i32, self.0[0].character_size.height as i32)
    }

    pub fn has(self, character: char) -> bool {
        character == '?' || self.0.into_iter().any(|font| is_in(font, character))
    }

    /// The font that has this character, and where in its image. One that none has is a question mark.
    fn glyph(self, character: char) -> (&'static MonoFont<'static>, Point) {
        let font = self.0.into_iter().find(|font| is_in(font, character)).unwrap_or(self.0[0]);
        let Size { width, height } = self.glyph_size();
        let index = font.glyph_mapping.index(character) as i32;
        let per_row = font.image.size().width as i32 / width;
        (font, Point::new(index % per_row * width, index / per_row * height))
    }

    /// From the letter's own top left, with each of its dots `scale` pixels square.
    pub fn draw(self, character: char, scale: i64, mut paint: impl FnMut(Range<i64>, i64)) {
        let (font, origin) = self.glyph(character);
        let size = self.glyph_size();
        for row in 0..size.height {
            for column in 0..size.width {
                if font.image.pixel(origin + Point::new(column, row)) != Some(BinaryColor::On) {
                    continue;
                }
                let left = i64::from(column) * scale;
                let top = i64::from(row) * scale;
                for y in top..top + scale {
                    paint(left..left + scale, y);
                }
            }
        }
    }
}

fn is_in(font: &MonoFont<'_>, character: char) -> bool {
    font.glyph_mapping.index(character) != font.glyph_mapping.index('?')
}

/// The face and the whole scale that come nearest to that height without passing it, or else the smallest.
pub(super) fn of_height(height: i32) -> (PixelFont, i32) {
    let mut best = (FACES[0], 1);
    let mut tallest = 0;
    for face in FACES {
        let scale = height / face.glyph_size().height;
        let reached = scale * face.glyph_size().height;
        if scale >= 1 && reached >= tallest {
            best = (face, scale);
            tallest = reached;
        }
    }
    best
}
