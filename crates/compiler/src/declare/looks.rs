//! A thing's look: a shape, drawn rows or an image.

use super::blocks::{Blocks, Body, Item, cells};
use super::{Declarer, checked_size};
use crate::{ReadError, relative_to};
use fastloop_program::limits::{MEMORY_BYTES, PICTURE_SIDE};
use fastloop_program::{Look, Paint, Shape};
use fastloop_syntax::{self as syntax, Declaration, Diagnostic, Name, Span, Xy};
use indexmap::IndexMap;

const IMAGE_BYTES: u64 = 256 << 20;
/// Keeps the exact arithmetic of a stretched polygon within 128 bits.
const FARTHEST_CORNER: u32 = 1_000_000;
const MOST_CORNERS: usize = 1000;

enum Picture<'a> {
    Shape(&'a syntax::Shape),
    Rows(Vec<Span>),
    Image(&'a Name),
}

/// What the blocks of one thing say so far.
struct Draft<'a> {
    picture: Picture<'a>,
    size: Option<Xy>,
    colour: Option<u32>,
    inks: IndexMap<char, u32>,
    scale: (i32, Span),
}

impl Declarer<'_> {
    /// `bodies` are the thing's block and those that extend it.
    pub(super) fn look(&mut self, bodies: &[&Body<'_>], default_colour: u32) -> Look {
        let name = bodies[0].name;
        let mut draft = Draft {
            picture: Picture::Shape(&syntax::Shape::Box),
            size: None,
            colour: None,
            inks: IndexMap::new(),
            scale: (1, name.span),
        };
        let look = bodies
            .iter()
            .try_for_each(|body| self.amend(&mut draft, body))
            .and_then(|()| self.draw(&draft, name, default_colour));
        let look = if bodies.iter().any(|body| body.broken) { look.ok() } else { self.report.take(look) };
        look.unwrap_or(Look { width: 1, height: 1, paint: Paint::Shape { shape: Shape::Box, colour: default_colour } })
    }

    fn amend<'a>(&mut self, draft: &mut Draft<'a>, body: &Body<'a>) -> Result<(), Diagnostic> {
        let mut picture = None;
        for item in &body.items {
            let (new, span) = match (*item, &mut picture) {
                (Item::Row(row), Some(Picture::Rows(rows))) => {
                    rows.push(row);
                    continue;
                }
                (Item::Row(row), _) => (Picture::Rows(vec![row]), row),
                (Item::Declaration(Declaration::Shape(shape), span), _) => (Picture::Shape(shape), span),
                (Item::Declaration(Declaration::Image(path), span), _) => (Picture::Image(path), span),
                (Item::Declaration(other, span), _) => {
                    match *other {
                        Declaration::Colour(colour) => draft.colour = Some(colour),
                        Declaration::Ink(character, colour) => _ = draft.inks.insert(character, colour),
                        Declaration::Scale(scale) => draft.scale = (scale, span),
                        _ => {}
                    }
                    continue;
                }
            };
            if picture.replace(new).is_some() {
                let error = Diagnostic::error(span, format!("\"{}\" has a look already", body.name.text));
                return Err(error.help("A thing has one shape, one set of rows or one image. Remove the other."));
            }
        }
        match (picture, &draft.picture) {
            (None, _) => {}
            (Some(shape @ Picture::Shape(_)), Picture::Shape(_)) => draft.picture = shape,
            (Some(shape @ Picture::Shape(_)), _) => {
                let old = self.draw(draft, body.name, 0)?;
                (draft.picture, draft.size) = (shape, Some(Xy { x: old.width, y: old.height, span: body.name.span }));
            }
            (Some(pixels), _) => (draft.picture, draft.size) = (pixels, None),
        }
        draft.size = body.size.or(draft.size);
        Ok(())
    }

    fn draw(&mut self, draft: &Draft<'_>, name: &Name, default_colour: u32) -> Result<Look, Diagnostic> {
        let (scale, scale_span) = draft.scale;
        if scale < 1 {
            return Err(Diagnostic::error(scale_span, "a scale must be 1 or more")
                .help("`scale 2` makes each character 2 x 2 pixels."));
        }
        let ((columns, rows), cells) = match &draft.picture {
            Picture::Shape(shape) => return shaped(shape, draft, name, default_colour),
            Picture::Rows(rows) => self.inked(rows, draft)?,
            Picture::Image(path) => self.image(path)?,
        };
        let span = if scale > 1 { scale_span } else { name.span };
        let size = checked_size(
            Xy { x: columns.saturating_mul(scale), y: rows.saturating_mul(scale), span },
            PICTURE_SIDE,
            "a picture",
        )?;
        if let Some(stated) = draft.size.filter(|stated| (stated.x, stated.y) != size) {
            let error = Diagnostic::error(
                stated.span,
                format!("the picture of \"{}\" is {} x {}, not this size", name.text, size.0, size.1),
            );
            return Err(error.help("Leave the size out, as the picture gives it. `scale 2` makes a picture larger."));
        }
        Ok(Look { width: size.0, height: size.1, paint: Paint::Cells { columns, scale, cells: cells.into() } })
    }

    fn inked(&self, rows: &[Span], draft: &Draft<'_>) -> Result<((i32, i32), Vec<u32>), Diagnostic> {
        let (columns, widest) =
            rows.iter().map(|&row| (self.sources.text(row).str.chars().count(), row)).max().unwrap_or_default();
        let span = if columns > rows.len() { widest } else { rows[rows.len().min(PICTURE_SIDE as usize + 1) - 1] };
        let size = checked_size(Xy { x: columns as i32, y: rows.len() as i32, span }, PICTURE_SIDE, "a picture")?;
        let mut picture = vec![0; columns * rows.len()];
        for (line, &row) in picture.chunks_mut(columns).zip(rows) {
            for (cell, (character, span)) in
                line.iter_mut().zip(cells(self.sources.text(row))).filter_map(|(cell, drawn)| Some((cell, drawn?)))
            {
                let missing = || {
                    Diagnostic::error(span, format!("`{character}` has no ink"))
                        .help(format!("Give it a colour with: ink {character} #ffffff"))
                };
                *cell = 0xff00_0000 | draft.inks.get(&character).ok_or_else(missing)?;
            }
        }
        Ok((size, picture))
    }

    fn image(&mut self, written: &Name) -> Result<((i32, i32), Vec<u32>), Diagnostic> {
        let path = relative_to(&self.sources.file(written.span.file).path, &written.text, self.files);
        self.declared.assets.push(path.clone());
        let bytes = self.files.read(&path, IMAGE_BYTES).map_err(|error| {
            let failure = ReadError::new(&path, IMAGE_BYTES, &error);
            Diagnostic::error(written.span, failure.message).help(failure.help)
        })?;
        let reader = || image::ImageReader::with_format(std::io::Cursor::new(&bytes), image::ImageFormat::Png);
        let damaged = |error: image::ImageError| {
            Diagnostic::error(written.span, format!("{} cannot be read as a PNG image: {error}", path.display()))
                .help("Open it in a paint program and save it again as PNG.")
        };
        let (x, y) = reader().into_dimensions().map_err(damaged)?;
        let size = checked_size(Xy { x: x as i32, y: y as i32, span: written.span }, PICTURE_SIDE, "a picture")?;
        let pixels = reader().decode().map_err(damaged)?.into_rgba8();
        Ok((size, pixels.pixels().map(|&image::Rgba([r, g, b, a])| u32::from_be_bytes([a, r, g, b])).collect()))
    }

    /// Masks are built only when a test needs them, so their memory is checked here, all at once.
    pub(super) fn check_picture_memory(&mut self, blocks: &Blocks<'_>) {
        let mut bytes = 0;
        for object in self.declared.program.objects.iter().filter(|object| !object.look.is_box()) {
            let four_flips = 4 * (object.look.width as usize).div_ceil(64) * 8 * object.look.height as usize;
            bytes += four_flips;
            if bytes > MEMORY_BYTES / 2 {
                let span = blocks.bodies.iter().find(|body| body.name.text == object.name).map(|body| body.name.span);
                let message = "with this object, the masks take the game past the memory limit of 1 GiB";
                return self.report.error(
                    span.unwrap_or_default(),
                    message,
                    "Make the largest objects smaller, or make them boxes.",
                );
            }
        }
    }
}

fn shaped(shape: &syntax::Shape, draft: &Draft<'_>, name: &Name, default_colour: u32) -> Result<Look, Diagnostic> {
    let size = draft.size.ok_or_else(|| {
        Diagnostic::error(name.span, format!("\"{}\" has no size", name.text))
            .help(format!("Put one after its name, as in: \"{}\" 16 x 16", name.text))
    })?;
    let (width, height) = checked_size(size, PICTURE_SIDE, "an object or a backdrop")?;
    let shape = match shape {
        syntax::Shape::Box => Shape::Box,
        syntax::Shape::Circle => Shape::Circle,
        syntax::Shape::SlopeUp => Shape::Polygon(vec![(0, height), (width, 0), (width, height)]),
        syntax::Shape::SlopeDown => Shape::Polygon(vec![(width, height), (0, 0), (0, height)]),
        syntax::Shape::Polygon(corners) => {
            if let Some(extra) = corners.get(MOST_CORNERS) {
                return Err(Diagnostic::error(extra.span, "this polygon is past the limit of 1,000 corners")
                    .help("Use fewer, or use an image."));
            }
            if let Some(far) =
                corners.iter().find(|corner| corner.x.unsigned_abs().max(corner.y.unsigned_abs()) > FARTHEST_CORNER)
            {
                return Err(Diagnostic::error(far.span, "this corner is past the limit of 1 million pixels")
                    .help("Corners count from the top left of the box."));
            }
            Shape::Polygon(corners.iter().map(|corner| (corner.x, corner.y)).collect())
        }
    };
    Ok(Look { width, height, paint: Paint::Shape { shape, colour: draft.colour.unwrap_or(default_colour) } })
}
