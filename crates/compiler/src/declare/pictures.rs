//! The pictures that a sheet names, and the memory that pictures take.

use super::{Declarer, checked_size};
use crate::artwork::{Cut, Still, Zoom};
use crate::assets;
use fastloop_assets::{Picture, Pixels, Size};
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Look, Paint, Point};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, Span, Xy};
use std::sync::Arc;

pub(super) const USUAL_SPEED: f64 = 10.0;

/// A chequer in the place of a file that cannot be read.
pub(super) fn stand_in(file: &Name, frame: Option<usize>, part: Option<(Point, Size)>, size: Size) -> Still {
    let pixels = Pixels::from_fn(size, |x, y| if (x / 4 + y / 4) % 2 == 0 { 0xffff_00ff } else { 0xff20_2020 });
    Still::new(pixels, Some(Cut { file: file.clone(), frame, part, content: None }), 1.0 / USUAL_SPEED)
}

impl Declarer<'_, '_> {
    pub(super) fn picture_named(&mut self, written: &Name) -> Result<Arc<Picture>, Diagnostic> {
        let sheet = &self.sources.file(written.span.file).path;
        let picture = self.loader.picture(sheet, &written.text);
        let picture =
            picture.map_err(|refusal| assets::refused(refusal, DiagnosticCode::InvalidPicture, written.span))?;
        assets::warn_of_omissions(self.report, written, &picture.omissions);
        Ok(picture)
    }

    /// `None` if it cannot be read, and the game goes on without it.
    pub(super) fn picture_if_readable(&mut self, written: &Name) -> Result<Option<Arc<Picture>>, Diagnostic> {
        self.picture_named(written).map(Some).or_else(|error| self.report.forgive(error).map(|()| None))
    }

    /// `part` lies within the file's picture.
    pub(super) fn cut(
        &mut self,
        written: &Name,
        file: &Picture,
        frame: usize,
        part: Option<(Point, Size)>,
    ) -> Result<Still, Diagnostic> {
        // A still holds the name of its file, and a line may make thousands.
        self.reserve(Size::new((size_of::<Still>() + written.text.len()) as i32 / 4, 1), 1, written.span)?;
        let part = part.filter(|&(_, size)| size != file.size());
        let pixels = match part {
            None => file.frames[frame].clone(),
            Some((corner, size)) => {
                let recipe = (file.fingerprint(), frame, corner, size);
                let pixels = self.loader.drawn(recipe, size, || file.frames[frame].part(corner, size));
                pixels.map_err(|refusal| assets::refused(refusal, DiagnosticCode::PastLimit, written.span))?
            }
        };
        let seconds = file.durations.get(frame).map_or(1.0 / USUAL_SPEED, |&time| f64::from(time) / 1000.0);
        let frame = (file.frames.len() > 1).then_some(frame);
        Ok(Still::new(
            pixels,
            Some(Cut { file: written.clone(), frame, part, content: Some(file.fingerprint()) }),
            seconds,
        ))
    }

    /// `number` counts from 1. `guess` is its size if the file cannot be read.
    pub(super) fn still_of_file(
        &mut self,
        written: &Name,
        number: Option<(i32, Span)>,
        part: Option<(Xy, Xy)>,
        guess: Size,
    ) -> Result<Still, Diagnostic> {
        let misfit =
            |span, message: String, help| Diagnostic::error(DiagnosticCode::InvalidFrames, span, message).help(help);
        let area = match part {
            Some((size, at)) => Some((Point::new(at.x, at.y), checked_size(size, PICTURE_SIDE, "a frame")?)),
            None => None,
        };
        let frame = number.map(|(number, _)| (number as usize).wrapping_sub(1));
        let Some(file) = self.picture_if_readable(written)? else {
            let size = area.map_or(guess, |(_, size)| size);
            self.reserve(size, 1, written.span)?;
            return Ok(stand_in(written, frame, area, size));
        };
        if let Some((frame, (_, span))) = frame.zip(number)
            && frame >= file.frames.len()
        {
            let message = format!("that file has only the frames 1 to {}", file.frames.len());
            return Err(misfit(span, message, "To cut a frame out of a sprite sheet, write: part 16 x 16 at 32, 0"));
        }
        let Size { width, height } = file.size();
        if let Some((size, at)) = part
            && (at.x < 0 || at.y < 0 || at.x > width - size.x || at.y > height - size.y)
        {
            let message = format!("this part does not lie within the picture, which is {width} x {height}");
            return Err(misfit(
                size.span.to(at.span),
                message,
                "Its place counts from the picture's top left, from 0.",
            ));
        }
        self.cut(written, &file, frame.unwrap_or(0), area)
    }

    /// An error points at `span`.
    pub(super) fn zoomed(&mut self, still: &Still, zoom: Zoom, span: Span) -> Result<Look, Diagnostic> {
        let pixels = &still.pixels;
        let percent = match zoom {
            Zoom::Times(times) => return scaled(pixels.clone(), times, span),
            Zoom::Percent(percent) => percent,
        };
        if percent % 100 == 0 {
            return scaled(pixels.clone(), percent / 100, span);
        }
        let Size { width, height } = zoom.applied_to(pixels.size);
        let size = checked_size(Xy { x: width, y: height, span }, PICTURE_SIDE, "a picture")?;
        let origin = still.cut.as_ref().and_then(|cut| Some((cut.content?, cut.frame, cut.part)));
        let cells: &[u32] = if origin.is_some() { &[] } else { &pixels.cells };
        let resized = self.loader.drawn((origin, cells, pixels.size, size), size, || pixels.resized(size));
        scaled(resized.map_err(|refusal| assets::refused(refusal, DiagnosticCode::PastLimit, span))?, 1, span)
    }

    /// Call before making so many pictures of that size.
    pub(super) fn reserve(&mut self, size: Size, count: usize, span: Span) -> Result<(), Diagnostic> {
        self.loader.reserve(size, count).map_err(|refusal| assets::refused(refusal, DiagnosticCode::PastLimit, span))
    }
}

/// An error points at `span`.
fn scaled(Pixels { size, cells }: Pixels, scale: i32, span: Span) -> Result<Look, Diagnostic> {
    let stated = Xy { x: size.width.saturating_mul(scale), y: size.height.saturating_mul(scale), span };
    let Size { width, height } = checked_size(stated, PICTURE_SIDE, "a picture")?;
    Ok(Look { width, height, paint: Paint::Cells { columns: size.width, scale, cells } })
}
