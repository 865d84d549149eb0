//! One font file, ready to shape words and to draw glyphs.
//!
//! Hinting and filling are done in fixed point, so a glyph has the same pixels on every platform.

use fastloop_program::{Point, Rect};
use rustc_hash::FxHashMap;
use skrifa::charmap::MappingIndex;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::outline::{DrawSettings, Engine, GlyphStyles, HintingInstance, HintingOptions, SmoothMode};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::sync::Arc;
use zeno::{Command, Mask, Vector};

/// No real glyph reaches so many ems from its origin.
const FARTHEST_EMS: i32 = 8;
const KEPT_BYTES: usize = 16 << 20;

pub(super) struct Face {
    pub bytes: Arc<[u8]>,
    pub shaper: harfrust::Font,
    charmap: MappingIndex,
    engine: Engine,
    units_per_em: i64,
    /// In the font's units, and both above 0 in any usual font.
    pub ascent: i32,
    pub descent: i32,
    pub line_gap: i32,
    /// By size. `None` where the font's hints are at fault.
    hinters: FxHashMap<i32, Option<HintingInstance>>,
    glyphs: FxHashMap<(u32, i32), Glyph>,
    glyph_bytes: usize,
}

#[derive(Default)]
pub(super) struct Glyph {
    /// From its origin on the baseline.
    pub bounds: Rect,
    /// How much of each pixel it covers, row by row.
    pub coverage: Vec<u8>,
}

impl Face {
    /// `None` for a file that is no font.
    pub fn new(bytes: &Arc<[u8]>) -> Option<Face> {
        let font = FontRef::from_index(bytes, 0).ok()?;
        let metrics = font.metrics(Size::unscaled(), LocationRef::default());
        let outlines = font.outline_glyphs();
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(bytes.clone());
        Some(Face {
            bytes: bytes.clone(),
            shaper: harfrust::Font::new(harfrust::font::Blob::from(shared), 0)?,
            charmap: MappingIndex::new(&font),
            engine: if outlines.prefer_interpreter() {
                Engine::Interpreter
            } else {
                Engine::Auto(Some(GlyphStyles::new(&outlines)))
            },
            units_per_em: metrics.units_per_em.max(1).into(),
            ascent: metrics.ascent as i32,
            descent: -metrics.descent as i32,
            line_gap: metrics.leading as i32,
            hinters: FxHashMap::default(),
            glyphs: FxHashMap::default(),
            glyph_bytes: 0,
        })
    }

    pub fn has(&self, character: char) -> bool {
        self.charmap.charmap(&parsed(&self.bytes)).map(character).is_some()
    }

    /// The whole pixels nearest to so many of the font's units.
    pub fn pixels(&self, units: i32, size: i32) -> i64 {
        (2 * i64::from(units) * i64::from(size) + self.units_per_em).div_euclid(2 * self.units_per_em)
    }

    pub fn glyph(&mut self, id: u32, size: i32) -> &Glyph {
        if !self.glyphs.contains_key(&(id, size)) {
            if self.glyph_bytes > KEPT_BYTES {
                self.glyphs.clear();
                self.glyph_bytes = 0;
            }
            let glyph = self.outline(id, size).and_then(|outline| filled(&outline, size)).unwrap_or_default();
            self.glyph_bytes += size_of::<Glyph>() + glyph.coverage.len();
            self.glyphs.insert((id, size), glyph);
        }
        &self.glyphs[&(id, size)]
    }

    fn outline(&mut self, id: u32, size: i32) -> Option<Vec<PathElement>> {
        let outlines = parsed(&self.bytes).outline_glyphs();
        let glyph = outlines.get(GlyphId::new(id))?;
        let em = Size::new(size as f32);
        let mut plain = Vec::new();
        glyph.draw(DrawSettings::unhinted(em, LocationRef::default()), &mut plain).ok()?;
        // A font that was drawn in pixels is left as it is, at the sizes that it was drawn for.
        let is_on_grid = |at: f32| (at - at.round()).abs() <= 1.0 / 32.0;
        if plain.iter().flat_map(points).all(|point| is_on_grid(point.x) && is_on_grid(point.y)) {
            return Some(plain);
        }
        let hinter = self.hinters.entry(size).or_insert_with(|| {
            let options = HintingOptions { engine: self.engine.clone(), target: SmoothMode::Light.into() };
            HintingInstance::new(&outlines, em, LocationRef::default(), options).ok()
        });
        let mut hinted = Vec::new();
        let is_hinted =
            hinter.as_ref().is_some_and(|hinter| glyph.draw(DrawSettings::hinted(hinter, false), &mut hinted).is_ok());
        Some(if is_hinted { hinted } else { plain })
    }
}

fn parsed(bytes: &[u8]) -> FontRef<'_> {
    FontRef::from_index(bytes, 0).expect("a face's file has been read once")
}

/// With Y growing downward.
fn points(element: &PathElement) -> Vec<Vector> {
    let at = |x: f32, y: f32| Vector::new(x, -y);
    match *element {
        PathElement::MoveTo { x, y } | PathElement::LineTo { x, y } => vec![at(x, y)],
        PathElement::QuadTo { cx0, cy0, x, y } => vec![at(cx0, cy0), at(x, y)],
        PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => vec![at(cx0, cy0), at(cx1, cy1), at(x, y)],
        PathElement::Close => Vec::new(),
    }
}

/// `None` if it is empty, or absurdly large.
fn filled(outline: &[PathElement], size: i32) -> Option<Glyph> {
    let farthest = (FARTHEST_EMS * size) as f32;
    let mut path = Vec::new();
    for element in outline {
        let points = points(element);
        if !points.iter().all(|point| point.x.abs() <= farthest && point.y.abs() <= farthest) {
            return None;
        }
        path.push(match points[..] {
            [to] if matches!(element, PathElement::MoveTo { .. }) => Command::MoveTo(to),
            [to] => Command::LineTo(to),
            [control, to] => Command::QuadTo(control, to),
            [first, second, to] => Command::CurveTo(first, second, to),
            _ => Command::Close,
        });
    }
    let (coverage, placement) = Mask::new(&path[..]).render();
    let size = fastloop_program::Size::new(placement.width as i32, placement.height as i32);
    (!coverage.is_empty())
        .then(|| Glyph { bounds: Rect::new(Point::new(placement.left, placement.top), size), coverage })
}
