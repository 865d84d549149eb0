//! Setting words in TrueType and OpenType fonts: their size, and the place of each glyph.

use super::Words;
use super::face::Face;
use super::shaping::{self, Shaped};
use super::stencil::Stencil;
use fastloop_program::Sides;

/// Of words that are fitted to their box.
const SIZES: std::ops::RangeInclusive<i32> = 8..=1000;

/// All is measured from the top left of the words' box.
pub(super) struct Setting {
    size: i32,
    glyphs: Vec<Placed>,
    /// Around all its ink.
    pub bounds: Sides,
}

struct Placed {
    face: usize,
    glyph: u32,
    bounds: Sides,
}

/// The first font decides these, in pixels.
struct Heights {
    ascent: i64,
    line: i64,
    /// From one line to the next.
    step: i64,
}

impl Heights {
    fn of(face: &Face, size: i32) -> Heights {
        let ascent = face.pixels(face.ascent, size);
        let line = (ascent + face.pixels(face.descent, size)).max(1);
        Heights { ascent, line, step: line + face.pixels(face.line_gap, size).max(0) }
    }

    fn of_lines(&self, count: usize) -> i64 {
        self.line + self.step * (count as i64 - 1)
    }
}

impl Setting {
    pub fn new(faces: &mut [&mut Face], words: Words<'_>) -> Setting {
        let wrap = words.lettering.size.map(|size| (size, words.size.width.into()));
        let of_paragraph = |text: &str| shaping::lines(faces, &text.replace(char::is_control, " "), wrap);
        let lines: Vec<_> = words.text.lines().flat_map(of_paragraph).collect();
        let size = words.lettering.size.unwrap_or_else(|| fitting_size(faces, &lines, words));
        let heights = Heights::of(faces[0], size);
        let mut baseline = words.top_of(heights.of_lines(lines.len())) + heights.ascent;
        let mut glyphs = Vec::new();
        for line in &lines {
            let mut pen = words.left_of(shaping::width(faces, line, size));
            for &Shaped { face, glyph, advance, right, up, .. } in line {
                let (x, y) = (pen + faces[face].pixels(right, size), baseline - faces[face].pixels(up, size));
                let own = faces[face].glyph(glyph, size).bounds.sides();
                let bounds =
                    Sides { left: x + own.left, top: y + own.top, right: x + own.right, bottom: y + own.bottom };
                if !bounds.is_empty() {
                    glyphs.push(Placed { face, glyph, bounds });
                }
                pen += faces[face].pixels(advance, size);
            }
            baseline += heights.step;
        }
        let bounds = glyphs.iter().map(|placed| placed.bounds).reduce(Sides::union).unwrap_or_default();
        Setting { size, glyphs, bounds }
    }

    pub fn draw(&self, faces: &mut [&mut Face], stencil: &mut Stencil) {
        for &Placed { face, glyph, bounds } in &self.glyphs {
            if !bounds.intersection(stencil.area).is_empty() {
                stencil.cover(bounds, &faces[face].glyph(glyph, self.size).coverage);
            }
        }
    }
}

/// The largest at which the longest line and all the lines fit, or else the smallest.
fn fitting_size(faces: &[&mut Face], lines: &[Vec<Shaped>], words: Words<'_>) -> i32 {
    let fits = |&size: &i32| {
        Heights::of(faces[0], size).of_lines(lines.len()) <= words.size.height.into()
            && lines.iter().all(|line| shaping::width(faces, line, size) <= words.size.width.into())
    };
    let sizes = Vec::from_iter(SIZES);
    sizes[sizes.partition_point(fits).saturating_sub(1)]
}
