//! The pictures that a sheet names, and the memory that pictures take.

use super::{Declarer, checked_size};
use crate::assets;
use fastloop_assets::{Picture, Pixels, Size};
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Look, Paint};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, Span, Xy};
use std::sync::Arc;

impl Declarer<'_, '_> {
    pub(super) fn picture_named(&mut self, written: &Name) -> Result<Arc<Picture>, Diagnostic> {
        let sheet = &self.sources.file(written.span.file).path;
        let picture = self.loader.picture(sheet, &written.text);
        let picture =
            picture.map_err(|refusal| assets::refused(refusal, DiagnosticCode::InvalidPicture, written.span))?;
        assets::warn_of_omissions(self.report, written, &picture.omissions);
        Ok(picture)
    }

    /// Call before making so many pictures of that size.
    pub(super) fn reserve(&mut self, size: Size, count: usize, span: Span) -> Result<(), Diagnostic> {
        self.loader.reserve(size, count).map_err(|refusal| assets::refused(refusal, DiagnosticCode::PastLimit, span))
    }
}

/// An error points at `span`.
pub(super) fn scaled(Pixels { size, cells }: Pixels, scale: i32, span: Span) -> Result<Look, Diagnostic> {
    let stated = Xy { x: size.width.saturating_mul(scale), y: size.height.saturating_mul(scale), span };
    let Size { width, height } = checked_size(stated, PICTURE_SIDE, "a picture")?;
    Ok(Look { width, height, paint: Paint::Cells { columns: size.width, scale, cells } })
}
