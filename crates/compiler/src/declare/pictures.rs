//! Reading PNG and Aseprite files, each once, and keeping count of the memory that pictures take.

use super::{Declarer, checked_size};
use crate::assets;
use fastloop_program::limits::{MEMORY_BYTES, PICTURE_SIDE};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, Span, Xy};
use indexmap::IndexMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

const FILE_BYTES: u64 = 256 << 20;
const ASEPRITE_MAGIC: [u8; 2] = [0xe0, 0xa5];

/// Rows of `0xaarrggbb`.
#[derive(Clone)]
pub(super) struct Pixels {
    pub size: (i32, i32),
    pub cells: Arc<[u32]>,
}

pub(super) struct PictureFile {
    /// Never empty. A PNG has one.
    pub frames: Vec<Pixels>,
    /// In milliseconds, for each frame of an Aseprite file.
    pub durations: Vec<u32>,
    pub tags: Vec<asefile::Tag>,
}

#[derive(Default)]
pub(super) struct Pictures {
    files: IndexMap<PathBuf, Result<Rc<PictureFile>, Diagnostic>>,
    bytes: usize,
}

impl Pixels {
    pub fn from_fn(size: (i32, i32), pixel: impl Fn(i32, i32) -> u32) -> Pixels {
        Pixels { size, cells: (0..size.0 * size.1).map(|at| pixel(at % size.0, at / size.0)).collect() }
    }

    fn from_rgba(size: (i32, i32), bytes: &[u8]) -> Pixels {
        // What colour an unseen pixel has depends on how the file was saved, and must not matter.
        let cell = |&[r, g, b, a]: &[u8; 4]| if a == 0 { 0 } else { u32::from_be_bytes([a, r, g, b]) };
        Pixels { size, cells: bytes.as_chunks().0.iter().map(cell).collect() }
    }

    pub fn at(&self, x: i32, y: i32) -> u32 {
        self.cells[(y * self.size.0 + x) as usize]
    }

    pub fn part(&self, (left, top): (i32, i32), size: (i32, i32)) -> Pixels {
        if size == self.size { self.clone() } else { Pixels::from_fn(size, |x, y| self.at(left + x, top + y)) }
    }
}

impl PictureFile {
    pub fn is_aseprite(&self) -> bool {
        !self.durations.is_empty()
    }
}

impl Pictures {
    /// Call before making so many pictures of that size.
    pub fn reserve(&mut self, size: (i32, i32), count: usize, span: Span) -> Result<(), Diagnostic> {
        const EACH_PICTURE: usize = 128;
        let bytes = self.bytes + (size.0 as usize * size.1 as usize * 4 + EACH_PICTURE) * count;
        if bytes > MEMORY_BYTES / 2 {
            let error = Diagnostic::error(
                DiagnosticCode::PastLimit,
                span,
                "with this, the game's pictures are past the limit of 512 MiB",
            );
            return Err(
                error.help("Use smaller images or fewer frames. A pixel takes 4 bytes, whatever the file's size.")
            );
        }
        self.bytes = bytes;
        Ok(())
    }

    fn decode(&mut self, path: &Path, bytes: &[u8], span: Span) -> Result<PictureFile, Diagnostic> {
        let is_named_aseprite =
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ase") || end.eq_ignore_ascii_case("aseprite"));
        if is_named_aseprite || bytes.get(4..6) == Some(&ASEPRITE_MAGIC) {
            return self.decode_aseprite(path, bytes, span);
        }
        let reader = || image::ImageReader::with_format(std::io::Cursor::new(bytes), image::ImageFormat::Png);
        let damaged = |error: image::ImageError| {
            let reason = match image::guess_format(bytes) {
                Ok(format) if format != image::ImageFormat::Png => format!("it is {}", format.to_mime_type()),
                _ => error.to_string(),
            };
            Diagnostic::error(
                DiagnosticCode::InvalidPicture,
                span,
                format!("{} cannot be read as a PNG image: {reason}", path.display()),
            )
            .help("Open it in a paint program and save it again as PNG.")
        };
        let (x, y) = reader().into_dimensions().map_err(damaged)?;
        let size = checked_size(Xy { x: x as i32, y: y as i32, span }, PICTURE_SIDE, "a picture")?;
        self.reserve(size, 1, span)?;
        let pixels = Pixels::from_rgba(size, &reader().decode().map_err(damaged)?.into_rgba8());
        Ok(PictureFile { frames: vec![pixels], durations: Vec::new(), tags: Vec::new() })
    }

    fn decode_aseprite(&mut self, path: &Path, bytes: &[u8], span: Span) -> Result<PictureFile, Diagnostic> {
        let damaged = |reason: String| {
            Diagnostic::error(
                DiagnosticCode::InvalidPicture,
                span,
                format!("{} cannot be read as an Aseprite file: {reason}", path.display()),
            )
            .help("Save it again from Aseprite, or export a sprite sheet as PNG and use `animation … from`.")
        };
        // The header has the number of frames, the width and the height after the magic number.
        let [ASEPRITE_MAGIC, frames @ ([(1..), _] | [_, (1..)]), width, height, ..] =
            *bytes.get(4..).unwrap_or_default().as_chunks().0
        else {
            return Err(damaged("it does not start like one".into()));
        };
        let [frames, x, y] = [frames, width, height].map(u16::from_le_bytes);
        let size = checked_size(Xy { x: x.into(), y: y.into(), span }, PICTURE_SIDE, "a picture")?;
        self.reserve(size, frames.into(), span)?;
        let read = || {
            let file = asefile::AsepriteFile::read(bytes).map_err(|error| error.to_string())?;
            let tags: Vec<_> = (0..file.num_tags()).map(|id| file.tag(id).clone()).collect();
            if let Some(tag) =
                tags.iter().find(|tag| tag.from_frame() > tag.to_frame() || tag.to_frame() >= frames.into())
            {
                return Err(format!("the tag \"{}\" covers frames that are not there", tag.name()));
            }
            let all = || (0..file.num_frames()).map(|at| file.frame(at));
            Ok(PictureFile {
                frames: all().map(|frame| Pixels::from_rgba(size, &frame.image())).collect(),
                durations: all().map(|frame| frame.duration().max(1)).collect(),
                tags,
            })
        };
        assets::without_panicking(read).unwrap_or_else(|| Err("it is damaged".into())).map_err(damaged)
    }
}

impl Declarer<'_> {
    pub(super) fn picture_named(&mut self, written: &Name) -> Result<Rc<PictureFile>, Diagnostic> {
        self.picture_file(&assets::locate(written, self.sources, self.files), written.span)
    }

    /// An error points at `span`.
    pub(super) fn picture_file(&mut self, path: &Path, span: Span) -> Result<Rc<PictureFile>, Diagnostic> {
        let identity = self.files.identity(path);
        if !self.pictures.files.contains_key(&identity) {
            let file = assets::read(path, FILE_BYTES, span, self.files, &mut self.declared.assets)
                .and_then(|bytes| self.pictures.decode(path, &bytes, span));
            self.pictures.files.insert(identity.clone(), file.map(Rc::new));
        }
        self.pictures.files[&identity].clone().map_err(|error| Diagnostic { span, ..error })
    }
}
