//! Drawing words in a pixel font, which has Latin, Greek and Cyrillic letters.

use crate::Picture;
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7, iso_8859_9, iso_8859_15};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};

const GLYPH: (i32, i32) = (6, 10);
const FONTS: [&MonoFont<'_>; 6] = [
    &iso_8859_1::FONT_6X10,
    &iso_8859_2::FONT_6X10,
    &iso_8859_5::FONT_6X10,
    &iso_8859_7::FONT_6X10,
    &iso_8859_9::FONT_6X10,
    &iso_8859_15::FONT_6X10,
];

/// Draws one line from the left of a box, as large as fits it, and halfway down.
pub(crate) fn draw(text: &str, corner: (i64, i64), size: (i32, i32), colour: u32, picture: &mut Picture) {
    let letters = text.chars().take(size.0 as usize).count().max(1) as i32;
    let scale = i64::from((size.1 / GLYPH.1).min(size.0 / (letters * GLYPH.0)).max(1));
    let top = corner.1 + (i64::from(size.1) - i64::from(GLYPH.1) * scale) / 2;
    let (advance, width) = (i64::from(GLYPH.0) * scale, i64::from(picture.width));
    for (character, left) in
        text.chars().zip((corner.0..width).step_by(advance as usize)).filter(|(_, left)| left + advance > 0)
    {
        let (font, origin) = glyph(character);
        for (x, y) in (0..GLYPH.1).flat_map(|y| (0..GLYPH.0).map(move |x| (x, y))) {
            if font.image.pixel(origin + Point::new(x, y)) == Some(BinaryColor::On) {
                let (x, y) = (left + i64::from(x) * scale, top + i64::from(y) * scale);
                (y..y + scale).for_each(|y| picture.paint(x..x + scale, y, colour));
            }
        }
    }
}

/// The font that has this character, and where in its image. One that none has is a question mark.
fn glyph(character: char) -> (&'static MonoFont<'static>, Point) {
    let has_it = |font: &&MonoFont<'_>| font.glyph_mapping.index(character) != font.glyph_mapping.index('?');
    let font = FONTS.into_iter().find(has_it).unwrap_or(FONTS[0]);
    let (index, per_row) = (font.glyph_mapping.index(character) as i32, font.image.size().width as i32 / GLYPH.0);
    (font, Point::new(index % per_row * GLYPH.0, index / per_row * GLYPH.1))
}
