//! A thing's look: a shape, drawn rows or an image, and its animations.

use super::blocks::{Blocks, Body, Item, cells};
use super::frames::{Lines, misplaced, near_place};
use super::{Declarer, checked_size};
use crate::artwork::{Artwork, Clip, Still, Zoom};
use crate::symbols::declared_twice;
use fastloop_assets::{Pixels, Size};
use fastloop_program::limits::{MEMORY_BYTES, PICTURE_SIDE};
use fastloop_program::{Animation, Appearance, Cel, Look, Paint, Point, Rect, Shape, name_key};
use fastloop_syntax::{self as syntax, Declaration, Diagnostic, DiagnosticCode, Name, Span, Xy};
use indexmap::{IndexMap, IndexSet};

/// Keeps the exact arithmetic of a stretched polygon within 128 bits.
const FARTHEST_CORNER: u32 = 1_000_000;
const MOST_CORNERS: usize = 1000;

enum Picture<'a> {
    /// A box, or the first frame of its animations if it has no size.
    Unsaid,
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
    scale: (Zoom, Span),
    hot_spot: Option<Xy>,
    /// By the keys of their names.
    animations: IndexMap<String, Lines<'a>>,
}

impl Declarer<'_, '_> {
    /// `bodies` are the thing's block and those that extend it.
    pub(super) fn look(&mut self, bodies: &[&Body<'_>], default_colour: u32) -> (Look, Appearance, Option<Artwork>) {
        match self.dress(bodies, default_colour) {
            Ok((artwork, animations)) => {
                return (artwork.look.clone(), Appearance { animations, ..Appearance::default() }, Some(artwork));
            }
            // A line of it could not be read, which has been said and may be the cause.
            Err(_) if bodies.iter().any(|body| body.broken) => {}
            Err(error) => self.report.diagnostics.push(error),
        }
        self.declared.symbols.has_unread_pictures = true;
        let look = Look { width: 1, height: 1, paint: Paint::Shape { shape: Shape::Box, colour: default_colour } };
        (look, Appearance::default(), None)
    }

    pub(super) fn keep_artwork(&mut self, thing: &Name, artwork: Option<Artwork>) {
        self.declared.symbols.artworks.extend(artwork.map(|artwork| (name_key(&thing.text), artwork.into())));
    }

    fn dress(&mut self, bodies: &[&Body<'_>], default_colour: u32) -> Result<(Artwork, Vec<Animation>), Diagnostic> {
        let name = bodies[0].name;
        let mut draft = Draft {
            picture: Picture::Unsaid,
            size: None,
            colour: None,
            inks: IndexMap::new(),
            scale: (Zoom::Times(1), name.span),
            hot_spot: None,
            animations: IndexMap::new(),
        };
        for body in bodies {
            self.amend(&mut draft, body)?;
        }
        let (zoom, scale_span) = draft.scale;
        if zoom.percent() < 1 {
            let message = if zoom == Zoom::Percent(zoom.percent()) { "1% or more" } else { "1 or more" };
            return Err(Diagnostic::error(
                DiagnosticCode::OutOfRange,
                scale_span,
                format!("a scale must be {message}"),
            )
            .help("`scale 2` makes each character 2 x 2 pixels."));
        }
        let mut clips = match draft.picture {
            Picture::Image(path) => self.clips_of_image(path)?,
            _ => IndexMap::new(),
        };
        for (key, lines) in &draft.animations {
            clips.insert(key.clone(), self.clip(lines, &draft.inks)?);
        }
        let mut clips: Vec<_> = clips.into_values().collect();
        // A thing with no size of its own has that of its first frame.
        let first = clips.first().filter(|_| draft.size.is_none()).map(|clip| &clip.stills[0]);
        let (look, picture) = match (first, &draft.picture) {
            (Some(first), Picture::Unsaid) => {
                draft.hot_spot = draft.hot_spot.or(first.marks.hot_spot);
                (self.zoomed(first, zoom, scale_span)?, None)
            }
            (Some(first), Picture::Shape(_)) => {
                let Size { width, height } = self.zoomed(first, zoom, scale_span)?.size();
                draft.size = Some(Xy { x: width, y: height, span: name.span });
                self.draw(&draft, name, default_colour)?
            }
            _ => self.draw(&draft, name, default_colour)?,
        };
        let animations = clips.iter_mut().map(|clip| self.place_clip(clip, &look, &draft)).collect::<Result<_, _>>()?;
        let hot_spot = draft.hot_spot.map_or(Point::ZERO, |spot| Point::new(spot.x, spot.y));
        Ok((Artwork { look, picture, clips, zoom, hot_spot, mask: None }, animations))
    }

    /// A frame's own hot spot lies on the thing's. Any other frame is centred on `look`, and stands on its bottom edge.
    fn place_clip(&mut self, clip: &mut Clip, look: &Look, draft: &Draft<'_>) -> Result<Animation, Diagnostic> {
        let (zoom, scale_span) = draft.scale;
        let ends = self.ends_of_frames(&clip.name, clip.stills.iter().map(Still::duration))?;
        let mut cels = Vec::new();
        for still in &mut clip.stills {
            let own = self.zoomed(still, zoom, scale_span)?;
            let offset = match still.marks.hot_spot {
                Some(spot) => {
                    near_place(draft.hot_spot.unwrap_or_default(), "a hot spot")? - Point::new(spot.x, spot.y)
                }
                None => standing_on(look, &own),
            };
            still.place = Rect::new(offset, own.size());
            if let Some(mask) = &still.marks.mask {
                still.mask = self.mask(mask, &own, zoom)?;
            }
            cels.push(Cel { look: own, offset });
        }
        Ok(self.named_animation(&clip.name, cels, ends, clip.looping))
    }

    fn amend<'a>(&mut self, draft: &mut Draft<'a>, body: &Body<'a>) -> Result<(), Diagnostic> {
        let mut picture = None;
        // The animation that rows now belong to.
        let mut drawn_animation = None;
        let mut latest_animation = None;
        let mut animations = IndexSet::new();
        for item in &body.items {
            let (new, span) = match (*item, &mut picture) {
                (Item::Declaration(Declaration::Animation(line), _), _) => {
                    if !animations.insert(name_key(&line.name.text)) {
                        return Err(declared_twice(&line.name));
                    }
                    let lines = Lines { head: line, rows: Vec::new(), frames: Vec::new() };
                    let (index, _) = draft.animations.insert_full(name_key(&line.name.text), lines);
                    drawn_animation = line.file.is_none().then_some(index);
                    latest_animation = Some(index);
                    continue;
                }
                (Item::Declaration(Declaration::Frame(frame), span), _) => {
                    let help = "Put a line such as this above it: animation \"Run\"";
                    let index = latest_animation.ok_or_else(|| misplaced(span, "this frame has no animation", help))?;
                    draft.animations[index].frames.push((frame, span));
                    drawn_animation = drawn_animation.filter(|_| frame.file.is_none());
                    continue;
                }
                (Item::Row(row), _) if let Some(index) = drawn_animation => {
                    draft.animations[index].rows.push(row);
                    continue;
                }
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
                        Declaration::Scale(times) => draft.scale = (Zoom::Times(times), span),
                        Declaration::ScalePercent(percent) => draft.scale = (Zoom::Percent(percent), span),
                        Declaration::HotSpot(spot) => draft.hot_spot = Some(spot),
                        _ => {}
                    }
                    continue;
                }
            };
            if picture.replace(new).is_some() {
                let error = Diagnostic::error(
                    DiagnosticCode::ConflictingLook,
                    span,
                    format!("\"{}\" has a look already", body.name.text),
                );
                return Err(error.help("A thing has one shape, one set of rows or one image. Remove the other."));
            }
        }
        match (picture, &draft.picture) {
            (None, _) => {}
            (Some(shape @ Picture::Shape(_)), Picture::Shape(_) | Picture::Unsaid) => draft.picture = shape,
            (Some(shape @ Picture::Shape(_)), _) => {
                let (old, _) = self.draw(draft, body.name, 0)?;
                draft.picture = shape;
                draft.size = Some(Xy { x: old.width, y: old.height, span: body.name.span });
            }
            (Some(pixels), _) => {
                draft.picture = pixels;
                draft.size = None;
            }
        }
        draft.size = body.size.or(draft.size);
        Ok(())
    }

    /// With its rows or its image, if it has such.
    fn draw(&mut self, draft: &Draft<'_>, name: &Name, colour: u32) -> Result<(Look, Option<Still>), Diagnostic> {
        let mut still = match &draft.picture {
            Picture::Unsaid => return Ok((shaped(&syntax::Shape::Box, draft, name, colour)?, None)),
            Picture::Shape(shape) => return Ok((shaped(shape, draft, name, colour)?, None)),
            Picture::Rows(rows) => Still::new(self.inked(rows, &draft.inks)?, None, 0.0),
            Picture::Image(path) => self.still_of_file(path, None, None, Size::new(16, 16))?,
        };
        let look = self.zoomed(&still, draft.scale.0, draft.scale.1)?;
        let size = look.size();
        still.place = Rect::new(Point::ZERO, size);
        if let Some(stated) = draft.size
            && !still.is_unread()
            && Size::new(stated.x, stated.y) != size
        {
            let error = Diagnostic::error(
                DiagnosticCode::WrongSize,
                stated.span,
                format!("the picture of \"{}\" is {} x {}, not this size", name.text, size.width, size.height),
            );
            return Err(error.help("Leave the size out, as the picture gives it. `scale 2` makes a picture larger."));
        }
        Ok((look, Some(still)))
    }

    pub(super) fn inked(&mut self, rows: &[Span], inks: &IndexMap<char, u32>) -> Result<Pixels, Diagnostic> {
        let (columns, widest) =
            rows.iter().map(|&row| (self.sources.text(row).str.chars().count(), row)).max().unwrap_or_default();
        let span = if columns > rows.len() { widest } else { rows[rows.len().min(PICTURE_SIDE as usize + 1) - 1] };
        let stated = Xy { x: columns as i32, y: rows.len() as i32, span };
        let size = checked_size(stated, PICTURE_SIDE, "a picture")?;
        self.reserve(size, 1, span)?;
        let mut picture = vec![0; columns * rows.len()];
        for (line, &row) in picture.chunks_mut(columns).zip(rows) {
            for (cell, drawn) in line.iter_mut().zip(cells(self.sources.text(row))) {
                let Some((character, span)) = drawn else { continue };
                let Some(ink) = inks.get(&character) else {
                    let error =
                        Diagnostic::error(DiagnosticCode::MissingInk, span, format!("`{character}` has no ink"));
                    return Err(error.help(format!("Give it a colour with: ink {character} #ffffff")));
                };
                *cell = 0xff00_0000 | ink;
            }
        }
        Ok(Pixels { size, cells: picture.into() })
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
                    DiagnosticCode::PastLimit,
                    span.unwrap_or_default(),
                    message,
                    "Make the largest objects smaller, or make them boxes.",
                );
            }
        }
    }
}

/// Where the top left of `look` is when it is centred on `base` and stands on its bottom edge.
pub(super) fn standing_on(base: &Look, look: &Look) -> Point {
    Point::new((base.width - look.width) / 2, base.height - look.height)
}

fn shaped(shape: &syntax::Shape, draft: &Draft<'_>, name: &Name, default_colour: u32) -> Result<Look, Diagnostic> {
    let size = draft.size.ok_or_else(|| {
        Diagnostic::error(DiagnosticCode::MissingSize, name.span, format!("\"{}\" has no size", name.text))
            .help(format!("Put one after its name, as in: \"{}\" 16 x 16", name.text))
    })?;
    let Size { width, height } = checked_size(size, PICTURE_SIDE, "an object or a backdrop")?;
    let shape = match shape {
        syntax::Shape::Box => Shape::Box,
        syntax::Shape::Circle => Shape::Circle,
        syntax::Shape::SlopeUp => {
            Shape::Polygon(vec![Point::new(0, height), Point::new(width, 0), Point::new(width, height)])
        }
        syntax::Shape::SlopeDown => Shape::Polygon(vec![Point::new(width, height), Point::ZERO, Point::new(0, height)]),
        syntax::Shape::Polygon(corners) => Shape::Polygon(polygon(corners)?),
    };
    Ok(Look { width, height, paint: Paint::Shape { shape, colour: draft.colour.unwrap_or(default_colour) } })
}

pub(super) fn polygon(corners: &[Xy]) -> Result<Vec<Point>, Diagnostic> {
    if let Some(extra) = corners.get(MOST_CORNERS) {
        return Err(Diagnostic::error(
            DiagnosticCode::PastLimit,
            extra.span,
            "this polygon is past the limit of 1,000 corners",
        )
        .help("Use fewer, or use an image."));
    }
    if let Some(far) =
        corners.iter().find(|corner| corner.x.unsigned_abs().max(corner.y.unsigned_abs()) > FARTHEST_CORNER)
    {
        return Err(Diagnostic::error(
            DiagnosticCode::PastLimit,
            far.span,
            "this corner is past the limit of 1 million pixels",
        )
        .help("Corners count from the top left of the box."));
    }
    Ok(corners.iter().map(|corner| Point::new(corner.x, corner.y)).collect())
}
