//! What a `font` line names: font files, or the cells of a picture.

use super::{Declarer, checked_size};
use crate::assets;
use fastloop_assets::Pixels;
use fastloop_program::limits::{ALL_FONT_BYTES, PICTURE_SIDE};
use fastloop_program::{Font, FontId, Look, Point, Size, Typeface, TypefaceId};
use fastloop_syntax::{Diagnostic, DiagnosticCode, FontName, PictureFont, Span, Style};
use std::collections::BTreeMap;
use std::sync::Arc;

const MOST_FONTS_IN_A_LINE: usize = 16;

impl Declarer<'_, '_> {
    /// `None` is the pixel font.
    pub(super) fn typeface(&mut self, line: &Style, span: Span) -> Result<Option<TypefaceId>, Diagnostic> {
        let typeface = match line {
            Style::Font(names) if names.len() > MOST_FONTS_IN_A_LINE => {
                let error =
                    Diagnostic::error(DiagnosticCode::PastLimit, span, "this line is past the limit of 16 fonts");
                return Err(error.help("Name only those that the words need."));
            }
            Style::Font(names) if !names.is_empty() => {
                Typeface::Fonts(names.iter().map(|name| self.font(name, span)).collect::<Result<_, _>>()?)
            }
            Style::PictureFont(font) => match self.picture_if_readable(&font.file)? {
                Some(picture) => self.picture_font(font, &picture.frames[0])?,
                None => return Ok(None),
            },
            _ => return Ok(None),
        };
        Ok(Some(self.declared.program.typefaces.push(typeface)))
    }

    fn font(&mut self, name: &FontName, span: Span) -> Result<FontId, Diagnostic> {
        let (name, bytes) = match name {
            FontName::Sans => ("sans", fastloop_assets::SANS.clone()),
            FontName::SansBold => ("sans bold", fastloop_assets::SANS_BOLD.clone()),
            FontName::File(written) => {
                let path = assets::locate(written, self.sources, self.loader);
                match self.loader.font(&path) {
                    Ok(file) => (written.text.as_str(), file.bytes.clone()),
                    Err(refusal) => {
                        self.report.forgive(assets::refused(refusal, DiagnosticCode::InvalidFont, written.span))?;
                        return self.font(&FontName::Sans, span);
                    }
                }
            }
        };
        let fonts = &mut self.declared.program.fonts;
        if let Some(known) = fonts.position(|font| Arc::ptr_eq(&font.bytes, &bytes)) {
            return Ok(known);
        }
        if fonts.iter().map(|font| font.bytes.len()).sum::<usize>() + bytes.len() > ALL_FONT_BYTES {
            let message = "with this one, the fonts are past the limit of 256 MiB";
            return Err(Diagnostic::error(DiagnosticCode::PastLimit, span, message).help("Use fewer, or smaller ones."));
        }
        Ok(fonts.push(Font { name: name.to_owned(), bytes }))
    }

    fn picture_font(
        &mut self,
        PictureFont { file, letters, cell }: &PictureFont,
        pixels: &Pixels,
    ) -> Result<Typeface, Diagnostic> {
        let Size { width, height } = pixels.size;
        let count = letters.text.chars().count() as i32;
        let misfit = |message: String| {
            let help =
                "Give one letter for each cell, and the size of a cell, as in: letters \"0123456789\" cell 8 x 12";
            Diagnostic::error(DiagnosticCode::InvalidFont, letters.span, message).help(help)
        };
        let cell = match cell {
            Some(cell) => checked_size(*cell, PICTURE_SIDE, "a letter")?,
            None if count > 0 && width % count == 0 => Size::new(width / count, height),
            None => {
                return Err(misfit(format!(
                    "{} is {width} pixels wide, which does not part into {count} letters",
                    file.text
                )));
            }
        };
        let (columns, rows) = (width / cell.width, height / cell.height);
        if count > columns * rows {
            return Err(misfit(format!(
                "{} has {} such cells, which is too few for {count} letters",
                file.text,
                columns * rows
            )));
        }
        self.reserve(cell, count as usize, file.span)?;
        let mut looks = BTreeMap::new();
        for (letter, at) in letters.text.chars().zip(0..) {
            let corner = Point::new(at % columns * cell.width, at / columns * cell.height);
            // A letter that is given twice, as a space for each empty cell is, has its first cell.
            looks.entry(letter).or_insert_with(|| Look::of_pixels(cell, pixels.part(corner, cell).cells.to_vec()));
        }
        Ok(Typeface::Pictures { cell, letters: looks.into_iter().collect() })
    }
}
