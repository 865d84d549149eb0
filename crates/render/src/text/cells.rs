//! Laying out letters that are all of one size: those of the pixel font, and those cut from a picture.

use super::Words;
use super::pixel_font::{self, PixelFont, USUAL};
use fastloop_program::{Look, Sides, Size};
use std::ops::Range;

const WHITE: u32 = 0xffff_ffff;

#[derive(Clone, Copy)]
enum Letters<'a> {
    Pixel(PixelFont),
    Pictures(&'a [(char, Look)]),
}

/// All is measured from the top left of the words' box.
pub(super) struct Cells<'a> {
    words: Words<'a>,
    letters: Letters<'a>,
    scale: i64,
    advance: i64,
    line_height: i64,
}

impl<'a> Cells<'a> {
    pub fn of_pixel_font(words: Words<'a>) -> Cells<'a> {
        let (font, scale) = match words.lettering.size {
            Some(height) => pixel_font::of_height(height),
            None => (USUAL, fitting_scale(words.text, words.size)),
        };
        Cells::new(words, Letters::Pixel(font), font.glyph_size(), scale)
    }

    pub fn of_pictures(words: Words<'a>, cell: Size, letters: &'a [(char, Look)]) -> Cells<'a> {
        let scale = words.lettering.size.map_or(1, |height| (height / cell.height).max(1));
        Cells::new(words, Letters::Pictures(letters), cell, scale)
    }

    fn new(words: Words<'a>, letters: Letters<'a>, cell: Size, scale: i32) -> Cells<'a> {
        assert!(scale >= 1, "a letter has some size");
        let scale = i64::from(scale);
        Cells {
            words,
            letters,
            scale,
            advance: i64::from(cell.width) * scale,
            line_height: i64::from(cell.height) * scale,
        }
    }

    fn lines(&self) -> impl Iterator<Item = &'a str> {
        let Words { text, lettering, size } = self.words;
        // Words with no size of their own are never wrapped.
        let longest =
            if lettering.size.is_some() { (i64::from(size.width) / self.advance).max(1) as usize } else { usize::MAX };
        text.lines().flat_map(move |line| wrapped(line, longest))
    }

    pub fn bounds(&self) -> Sides {
        let height = self.line_height * self.lines().count() as i64;
        let width = self.advance * self.lines().map(|line| line.chars().count()).max().unwrap_or(0) as i64;
        let (left, top) = (self.words.left_of(width), self.words.top_of(height));
        Sides { left, top, right: left + width, bottom: top + height }
    }

    /// Calls `paint` with each stretch of one colour that may lie in `showing`. The pixel font is white.
    pub fn draw(&self, showing: Sides, mut paint: impl FnMut(Range<i64>, i64, u32)) {
        let Cells { advance, line_height, .. } = *self;
        let first_top = self.words.top_of(line_height * self.lines().count() as i64);
        for (line, top) in self.lines().zip((first_top..showing.bottom).step_by(line_height as usize)) {
            if top + line_height <= showing.top {
                continue;
            }
            let first_left = self.words.left_of(advance * line.chars().count() as i64);
            for (character, left) in line.chars().zip((first_left..showing.right).step_by(advance as usize)) {
                if left + advance > showing.left {
                    self.draw_letter(character, |run, y, colour| {
                        paint(left + run.start..left + run.end, top + y, colour)
                    });
                }
            }
        }
    }

    fn draw_letter(&self, character: char, mut paint: impl FnMut(Range<i64>, i64, u32)) {
        let scale = self.scale;
        match self.letters {
            Letters::Pixel(font) => font.draw(character, scale, |run, y| paint(run, y, WHITE)),
            Letters::Pictures(letters) => {
                let Some(look) = picture_of(letters, character) else { return };
                for y in 0..self.line_height {
                    look.solid_runs(look.size(), (y / scale) as i32, 0..look.width, |run, colour| {
                        paint(i64::from(run.start) * scale..i64::from(run.end) * scale, y, colour)
                    });
                }
            }
        }
    }
}

pub(super) fn picture_of(letters: &[(char, Look)], character: char) -> Option<&Look> {
    letters.binary_search_by_key(&character, |letter| letter.0).ok().map(|at| &letters[at].1)
}

/// The largest at which the longest line and all the lines fit, or 1.
fn fitting_scale(text: &str, size: Size) -> i32 {
    let glyph = USUAL.glyph_size();
    let lines = text.lines().count().max(1) as i32;
    let letters = text.lines().map(|line| line.chars().count()).max().unwrap_or(0).max(1) as i32;
    (size.height / (lines * glyph.height)).min(size.width / (letters * glyph.width)).max(1)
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
