//! Laying out words in pixel fonts, which have Latin, Greek and Cyrillic letters.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7, iso_8859_9, iso_8859_15};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};
use fastloop_program::{Align, Lettering};
use std::ops::Range;

/// One size of letter, in each of the alphabets.
#[derive(Clone, Copy)]
struct Face([&'static MonoFont<'static>; 6]);

macro_rules! face {
    ($font:ident) => {
        Face([
            &iso_8859_1::$font,
            &iso_8859_2::$font,
            &iso_8859_5::$font,
            &iso_8859_7::$font,
            &iso_8859_9::$font,
            &iso_8859_15::$font,
        ])
    };
}

const USUAL: Face = face!(FONT_6X10);
/// Of two that reach the same height, the later is used.
const FACES: [Face; 4] = [face!(FONT_5X8), USUAL, face!(FONT_7X13_BOLD), face!(FONT_9X15_BOLD)];

impl Face {
    fn glyph_size(self) -> (i32, i32) {
        (self.0[0].character_size.width as i32, self.0[0].character_size.height as i32)
    }

    /// The font that has this character, and where in its image. One that none has is a question mark.
    fn glyph(self, character: char) -> (&'static MonoFont<'static>, Point) {
        let has_it = |font: &&MonoFont<'_>| font.glyph_mapping.index(character) != font.glyph_mapping.index('?');
        let font = self.0.into_iter().find(has_it).unwrap_or(self.0[0]);
        let (width, height) = self.glyph_size();
        let index = font.glyph_mapping.index(character) as i32;
        let per_row = font.image.size().width as i32 / width;
        (font, Point::new(index % per_row * width, index / per_row * height))
    }
}

/// Calls `paint` with each stretch of ink that may lie in `showing`. All is measured from the top left
/// of a box of that `size`, which the words may run past.
pub(crate) fn draw(
    text: &str,
    lettering: Lettering,
    size: (i32, i32),
    showing: [Range<i64>; 2],
    mut paint: impl FnMut(Range<i64>, i64),
) {
    let (face, scale) = lettering.size.map_or_else(|| (USUAL, fitting_scale(text, size)), face_of_height);
    let glyph = face.glyph_size();
    let scale = i64::from(scale);
    let advance = i64::from(glyph.0) * scale;
    let line_height = i64::from(glyph.1) * scale;
    let longest = lettering.size.map_or(usize::MAX, |_| (i64::from(size.0) / advance).max(1) as usize);
    let lines = || text.lines().flat_map(|line| wrapped(line, longest));
    let first_top = (i64::from(size.1) - line_height * lines().count() as i64) / 2;
    let tops = (first_top..showing[1].end).step_by(line_height as usize);
    for (line, top) in lines().zip(tops).filter(|(_, top)| top + line_height > showing[1].start) {
        let spare = i64::from(size.0) - advance * line.chars().count() as i64;
        let first_left = match lettering.align {
            Align::Left => 0,
            Align::Centre => spare / 2,
            Align::Right => spare,
        };
        let lefts = (first_left..showing[0].end).step_by(advance as usize);
        for (character, left) in line.chars().zip(lefts).filter(|(_, left)| left + advance > showing[0].start) {
            let (font, origin) = face.glyph(character);
            for (x, y) in (0..glyph.1).flat_map(|y| (0..glyph.0).map(move |x| (x, y))) {
                if font.image.pixel(origin + Point::new(x, y)) == Some(BinaryColor::On) {
                    let (x, y) = (left + i64::from(x) * scale, top + i64::from(y) * scale);
                    for y in y..y + scale {
                        paint(x..x + scale, y);
                    }
                }
            }
        }
    }
}

fn fitting_scale(text: &str, size: (i32, i32)) -> i32 {
    let glyph = USUAL.glyph_size();
    let lines = text.lines().count().max(1) as i32;
    let letters = text.lines().map(|line| line.chars().count()).max().unwrap_or(0).max(1) as i32;
    (size.1 / (lines * glyph.1)).min(size.0 / (letters * glyph.0)).max(1)
}

/// The face and the whole scale that come nearest to that height without passing it.
fn face_of_height(height: i32) -> (Face, i32) {
    let scaled = FACES.into_iter().map(|face| (face, height / face.glyph_size().1));
    let (face, scale) = scaled.max_by_key(|(face, scale)| face.glyph_size().1 * scale).unwrap_or((USUAL, 1));
    if scale < 1 { (FACES[0], 1) } else { (face, scale) }
}

/// Parts a line at spaces, or within a word that is longer than a line.
fn wrapped(line: &str, longest: usize) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let line = rest.take()?;
        let Some((end, next)) = line.char_indices().nth(longest) else { return Some(line) };
        let end = match line[..end].rfind(' ') {
            Some(space @ 1..) if next != ' ' => space,
            _ => end,
        };
        let after = line[end..].trim_start_matches(' ');
        if !after.is_empty() {
            rest = Some(after);
        }
        Some(&line[..end])
    })
}
