//! An instance's words, in any kind of font and with any outline.

mod cells;
mod face;
mod pixel_font;
mod setting;
mod shaping;
mod stencil;

use crate::picture::{Brush, Corner, Picture};
use cells::Cells;
use face::Face;
use fastloop_program::{
    Align, AlignDown, FontId, IndexVec, Lettering, ObjectId, Point, Program, Rect, Sides, Size, Tint, Typeface,
    multiply_colours,
};
use rustc_hash::FxHashMap;
use setting::Setting;
use skrifa::{FontRef, MetadataProvider};
use std::ops::Range;
use std::sync::Arc;
use stencil::{Run, Stencil};

/// Any more are not drawn, except in the pixel font with no outline.
const MOST_CHARACTERS: usize = 10_000;
/// Of words that cover more pixels than this, only the part that shows is worked out.
const LARGEST_WHOLE: i64 = 1 << 19;
const KEPT_BYTES: usize = 32 << 20;

/// A text in a box of that size, which it may run past.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    pub text: &'a str,
    pub lettering: Lettering,
    pub size: Size,
}

impl Words<'_> {
    /// In the pixel font with no outline, which is so quick to draw that nothing is kept.
    fn is_plain(&self) -> bool {
        self.lettering.typeface.is_none() && self.lettering.outline.is_none()
    }

    /// The outline stays inside the box, so the letters have a smaller one, that far in.
    fn inside_outline(self) -> (Self, i64) {
        let inset = self.lettering.outline.map_or(0, |outline| outline.width);
        let end = self.text.char_indices().nth(MOST_CHARACTERS).map_or(self.text.len(), |(at, _)| at);
        let size = Size::new((self.size.width - 2 * inset).max(1), (self.size.height - 2 * inset).max(1));
        (Words { text: &self.text[..end], size, ..self }, inset.into())
    }

    /// Where a line of that width starts.
    fn left_of(&self, width: i64) -> i64 {
        let spare = i64::from(self.size.width) - width;
        match self.lettering.align {
            Align::Left => 0,
            Align::Centre => spare / 2,
            Align::Right => spare,
        }
    }

    /// Where lines of that height in all start.
    fn top_of(&self, height: i64) -> i64 {
        let spare = i64::from(self.size.height) - height;
        match self.lettering.align_down {
            AlignDown::Top => 0,
            AlignDown::Middle => spare / 2,
            AlignDown::Bottom => spare,
        }
    }
}

/// What the letters of one instance are coloured with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Pen {
    /// It multiplies the letters' own colours, which most fonts have as white.
    pub colour: u32,
    pub tint: Tint,
}

/// The words of one instance of that object.
#[derive(Clone, Copy)]
pub(crate) struct Writing<'a> {
    pub object: ObjectId,
    pub words: Words<'a>,
    pub pen: Pen,
}

/// Draws words, and keeps those that it has worked out.
#[derive(Default)]
pub(crate) struct Writer {
    /// `None` for a file that cannot be shaped.
    faces: IndexVec<FontId, Option<Face>>,
    written: FxHashMap<(ObjectId, Size), FxHashMap<String, Written>>,
    written_bytes: usize,
}

/// Measured from the top left of the box, less the outline's width.
struct Written {
    setting: Option<Setting>,
    /// Around the letters and their outline.
    bounds: Sides,
    /// The part that `runs` hold.
    part: Sides,
    runs: Vec<Run>,
}

impl Writer {
    /// A font that the last program had too is not read again.
    pub fn adopt(&mut self, program: &Program) {
        let mut old: Vec<_> = std::mem::take(self).faces.into_iter().flatten().collect();
        for font in &program.fonts {
            let known = old.iter().position(|face| Arc::ptr_eq(&face.bytes, &font.bytes));
            self.faces.push(known.map(|at| old.swap_remove(at)).or_else(|| Face::new(&font.bytes)));
        }
    }

    /// Calls `paint` with each stretch of one colour that may lie in `showing`. All is measured from the top left of
    /// the box.
    pub fn draw(
        &mut self,
        program: &Program,
        Writing { object, words, pen }: Writing<'_>,
        showing: Sides,
        mut paint: impl FnMut(Range<i64>, i64, u32),
    ) {
        let coloured = |pixel: u32| pen.tint.apply(multiply_colours(pixel, 0xff00_0000 | pen.colour));
        if words.is_plain() {
            let colour = coloured(u32::MAX);
            return Cells::of_pixel_font(words).draw(showing, |run, y, _| paint(run, y, colour));
        }
        let (words, inset) = words.inside_outline();
        for run in self.runs(program, object, words, moved(showing, -inset)) {
            let colour = match words.lettering.outline {
                Some(outline) => over(coloured(run.pixel), outline.colour, run.covered),
                None => coloured(run.pixel),
            };
            paint(run.columns.start + inset..run.columns.end + inset, run.y + inset, colour);
        }
    }

    /// Around all that [`Writer::draw`] can paint.
    pub fn bounds(&mut self, program: &Program, Writing { object, words, .. }: Writing<'_>) -> Sides {
        if words.is_plain() {
            return Cells::of_pixel_font(words).bounds();
        }
        let (words, inset) = words.inside_outline();
        // With nothing showing, the words are laid out and no more.
        self.runs(program, object, words, Sides::default());
        moved(self.written[&(object, words.size)][words.text].bounds, inset)
    }

    /// That part of the words, as rows of `0xaarrggbb`.
    pub fn pixels(&mut self, program: &Program, writing: Writing<'_>, part: Sides) -> Vec<u32> {
        let mut stencil = Stencil::new(part);
        self.draw(program, writing, part, |run, y, colour| stencil.fill(run, y, colour));
        stencil.into_pixels()
    }

    fn runs(&mut self, program: &Program, object: ObjectId, words: Words<'_>, showing: Sides) -> &[Run] {
        if self.written_bytes > KEPT_BYTES {
            self.written.clear();
            self.written_bytes = 0;
        }
        let width = words.lettering.outline.map_or(0, |outline| outline.width);
        let typeface = words.lettering.typeface.map(|id| &program.typefaces[id]);
        let cells = || match typeface {
            Some(Typeface::Pictures { cell, letters }) => Cells::of_pictures(words, *cell, letters),
            _ => Cells::of_pixel_font(words),
        };
        let known = self.written.entry((object, words.size)).or_default();
        if !known.contains_key(words.text) {
            let mut faces = faces_of(&mut self.faces, typeface);
            let setting = (!faces.is_empty()).then(|| Setting::new(&mut faces, words));
            let bounds = grown(setting.as_ref().map_or_else(|| cells().bounds(), |it| it.bounds), width.into());
            known.insert(words.text.to_owned(), Written { setting, bounds, part: Sides::default(), runs: Vec::new() });
            self.written_bytes += size_of::<Written>() + 64 * words.text.len();
        }
        let written = known.get_mut(words.text).expect("it has just been put there");
        let Sides { left, top, right, bottom } = written.bounds;
        if written.bounds.intersection(showing).is_empty() {
            return &[];
        }
        // Letters just outside what shows may have their outlines inside it.
        let is_small = (right - left).saturating_mul(bottom - top) <= LARGEST_WHOLE;
        let part = if is_small { written.bounds } else { written.bounds.intersection(grown(showing, width.into())) };
        if written.part != part {
            let mut stencil = Stencil::new(part);
            match &written.setting {
                Some(setting) => setting.draw(&mut faces_of(&mut self.faces, typeface), &mut stencil),
                None => cells().draw(part, |run, y, pixel| stencil.fill(run, y, pixel)),
            }
            written.part = part;
            written.runs = stencil.runs(width);
            self.written_bytes += size_of_val(&*written.runs);
        }
        &written.runs
    }
}

/// In the typeface's order. There are none unless it is of font files.
fn faces_of<'a>(faces: &'a mut IndexVec<FontId, Option<Face>>, typeface: Option<&Typeface>) -> Vec<&'a mut Face> {
    let Some(Typeface::Fonts(fonts)) = typeface else { return Vec::new() };
    let mut free: IndexVec<FontId, _> = faces.iter_mut().map(Option::as_mut).collect();
    fonts.iter().filter_map(|&font| free[font].take()).collect()
}

fn moved(sides: Sides, by: i64) -> Sides {
    Sides { left: sides.left + by, top: sides.top + by, right: sides.right + by, bottom: sides.bottom + by }
}

fn grown(sides: Sides, by: i64) -> Sides {
    Sides { left: sides.left - by, top: sides.top - by, right: sides.right + by, bottom: sides.bottom + by }
}

/// A letter's pixel on its outline, where the two together cover so much.
fn over(letter: u32, outline: u32, covered: u8) -> u32 {
    let (letter, outline) = (letter.to_be_bytes().map(u32::from), outline.to_be_bytes().map(u32::from));
    let (share, whole) = (letter[0], u32::from(covered));
    let mixed = |at: usize| ((letter[at] * share + outline[at] * (whole - share)) / whole) as u8;
    u32::from_be_bytes([covered, mixed(1), mixed(2), mixed(3)])
}

/// The characters of the text that cannot be drawn, in order and perhaps more than once.
pub fn missing_letters(program: &Program, lettering: &Lettering, text: &str) -> Vec<char> {
    let seen = text.chars().filter(|&it| !it.is_whitespace() && !it.is_control() && !shaping::is_unseen(it));
    match lettering.typeface.map(|id| &program.typefaces[id]) {
        None => seen.filter(|&it| !it.is_ascii() && !pixel_font::USUAL.has(it)).collect(),
        Some(Typeface::Pictures { letters, .. }) => {
            seen.filter(|&it| cells::picture_of(letters, it).is_none()).collect()
        }
        Some(Typeface::Fonts(fonts)) => {
            let files = fonts.iter().filter_map(|&font| FontRef::from_index(&program.fonts[font].bytes, 0).ok());
            let charmaps: Vec<_> = files.map(|file| file.charmap()).collect();
            seen.filter(|&it| charmaps.iter().all(|charmap| charmap.map(it).is_none())).collect()
        }
    }
}

/// A line in the font of that file, white on black, to show what it is like. It is empty for a file that is no font.
pub fn sample(file: &Arc<[u8]>, text: &str, size: i32) -> Picture {
    let mut picture = Picture::default();
    let Some(mut face) = Face::new(file) else { return picture };
    let lettering = Lettering { size: Some(size), ..Lettering::default() };
    let words = Words { text, lettering, size: Size::new(fastloop_program::limits::PICTURE_SIDE, 2 * size) };
    let setting = Setting::new(&mut [&mut face], words);
    let size = Size::new(setting.bounds.right.clamp(1, words.size.width.into()) as i32, words.size.height);
    let mut stencil = Stencil::new(Rect::new(Point::ZERO, size).sides());
    setting.draw(&mut [&mut face], &mut stencil);
    picture.reset(size, 0);
    for run in stencil.runs(0) {
        picture.paint(Corner { left: 0, top: 0 }, run.columns, run.y, Brush::normal(run.pixel));
    }
    picture
}
