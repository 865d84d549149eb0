//! Laying out words in pixel fonts, which have Latin, Greek and Cyrillic letters.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7, iso_8859_9, iso_8859_15};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};
use fastloop_program::{Align, Lettering, Sides, Size};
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
    fn glyph_size(self) -> Size {
        Size::new(self.0[0].character_size.width as i32, self.0[0].character_size.height as i32)
    }

    /// The font that has this character, and where in its image. One that none has is a question mark.
    fn glyph(self, character: char) -> (&'static MonoFont<'static>, Point) {
        let has_it = |font: &&MonoFont<'_>| font.glyph_mapping.index(character) != font.glyph_mapping.index('?');
        let font = self.0.into_iter().find(has_it).unwrap_or(self.0[0]);
        let Size { width, height } = self.glyph_size();
        let index = font.glyph_mapping.index(character) as i32;
        let per_row = font.image.size().width as i32 / width;
        (font, Point::new(index % per_row * width, index / per_row * height))
    }

    /// From the letter's own top left, with each of its dots `scale` pixels square.
    fn draw(self, character: char, scale: i64, mut paint: impl FnMut(Range<i64>, i64)) {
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

/// A text in a box of that size, which it may run past.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    pub text: &'a str,
    pub lettering: Lettering,
    pub size: Size,
}

/// Calls `paint` with each stretch of ink that may lie in `showing`. All is measured from the top left of the box.
pub(crate) fn draw(Words { text, lettering, size }: Words<'_>, showing: Sides, mut paint: impl FnMut(Range<i64>, i64)) {
    let (face, scale) = match lettering.size {
        Some(height) => face_of_height(height),
        None => (USUAL, fitting_scale(text, size)),
    };
    assert!(scale >= 1, "a letter has some size");
    let scale = i64::from(scale);
    let advance = i64::from(face.glyph_size().width) * scale;
    let line_height = i64::from(face.glyph_size().height) * scale;
    // Words that were fitted to their box are never wrapped.
    let longest = if lettering.size.is_some() { (i64::from(size.width) / advance).max(1) as usize } else { usize::MAX };
    let lines = || text.lines().flat_map(|line| wrapped(line, longest));
    let first_top = (i64::from(size.height) - line_height * lines().count() as i64) / 2;
    for (line, top) in lines().zip((first_top..showing.bottom).step_by(line_height as usize)) {
        if top + line_height <= showing.top {
            continue;
        }
        let spare = i64::from(size.width) - advance * line.chars().count() as i64;
        let first_left = match lettering.align {
            Align::Left => 0,
            Align::Centre => spare / 2,
            Align::Right => spare,
        };
        for (character, left) in line.chars().zip((first_left..showing.right).step_by(advance as usize)) {
            if left + advance > showing.left {
                face.draw(character, scale, |run, y| paint(left + run.start..left + run.end, top + y));
            }
        }
    }
}

/// The largest at which the longest line and all the lines fit, or 1.
fn fitting_scale(text: &str, size: Size) -> i32 {
    let glyph = USUAL.glyph_size();
    let lines = text.lines().count().max(1) as i32;
    let letters = text.lines().map(|line| line.chars().count()).max().unwrap_or(0).max(1) as i32;
    (size.height / (lines * glyph.height)).min(size.width / (letters * glyph.width)).max(1)
}

/// The face and the whole scale that come nearest to that height without passing it, or else the smallest.
fn face_of_height(height: i32) -> (Face, i32) {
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
