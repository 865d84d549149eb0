//! Picture files: PNG, JPEG, GIF, BMP, WebP and Aseprite's. A file's first bytes say which it is, whatever its name.

use crate::Size;
use crate::cache::Fingerprint;
use crate::loader::Asset;
use crate::pixels::Room;
use crate::refusal::Flaw;
use crate::{Omission, Pixels, aseprite};
use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use std::io::Cursor;
use std::ops::RangeInclusive;

const SAVE_AS_PNG: &str = "Open it in a paint program and save it as PNG.";
/// Browsers show a frame that claims to last 10 ms or less for this long, and files count on that.
const UNSTATED_MILLISECONDS: u32 = 100;

pub struct Picture {
    /// Never empty, and all of one size.
    pub frames: Vec<Pixels>,
    /// In milliseconds, for each frame. A file that is only ever a still picture has none.
    pub durations: Vec<u32>,
    pub tags: Vec<Tag>,
    pub omissions: Vec<Omission>,
    pub(crate) fingerprint: Fingerprint,
}

/// A named stretch of an Aseprite file's frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub name: String,
    /// Never empty, and within the file's frames.
    pub frames: RangeInclusive<usize>,
    pub direction: Direction,
    /// `None` is for ever.
    pub repeats: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Reverse,
    PingPong,
    PingPongReverse,
}

impl Picture {
    pub fn size(&self) -> Size {
        self.frames[0].size
    }

    pub fn is_timed(&self) -> bool {
        !self.durations.is_empty()
    }

    /// Stands for the file's content in the recipe of [`crate::Loader::drawn`].
    pub fn fingerprint(&self) -> u128 {
        self.fingerprint
    }

    fn of_frames(frames: Vec<Pixels>, durations: Vec<u32>, fingerprint: Fingerprint) -> Picture {
        Picture { frames, durations, tags: Vec::new(), omissions: Vec::new(), fingerprint }
    }
}

impl Asset for Picture {
    const FILE_BYTES: u64 = 256 << 20;
    const VERB: &str = "shown";

    fn decode(bytes: Vec<u8>, fingerprint: Fingerprint, room: Room) -> Result<Picture, Flaw> {
        let format = match image::guess_format(&bytes) {
            // Each of these two starts with a length, which may look like another format's mark.
            Ok(ImageFormat::Jpeg) => ImageFormat::Jpeg,
            _ if aseprite::is_one(&bytes) => return aseprite::decode(&bytes, fingerprint, room),
            Ok(format) => format,
            Err(_) if bytes.is_empty() => return Err(Flaw::unusable("the file is empty", "Copy or save it again.")),
            Err(_) => {
                return Err(Flaw::unusable("it is not a PNG, JPEG, GIF, BMP, WebP or Aseprite file", SAVE_AS_PNG));
            }
        };
        let file = File { bytes: &bytes, format, fingerprint, room };
        match format {
            ImageFormat::Png => file.png(),
            ImageFormat::Gif => file.animation(GifDecoder::new(Cursor::new(&bytes)).map_err(|error| file.flaw(error))?),
            ImageFormat::WebP => {
                let decoder = WebPDecoder::new(Cursor::new(&bytes)).map_err(|error| file.flaw(error))?;
                if decoder.has_animation() { file.animation(decoder) } else { file.still() }
            }
            ImageFormat::Jpeg => file.jpeg(),
            ImageFormat::Bmp => file.still(),
            _ => Err(Flaw::unusable(format!("{} images are not read", name_of(format)), SAVE_AS_PNG)),
        }
    }

    fn bytes(&self, _: usize) -> usize {
        self.frames.len() * size_of_val(&*self.frames[0].cells)
    }
}

fn name_of(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}

#[derive(Clone, Copy)]
struct File<'a> {
    bytes: &'a [u8],
    format: ImageFormat,
    fingerprint: Fingerprint,
    room: Room,
}

impl File<'_> {
    fn flaw(self, error: ImageError) -> Flaw {
        let format = name_of(self.format);
        match error {
            ImageError::Limits(_) => Flaw::too_large("unpacked, it is past the limit of 512 MiB", "Make it smaller."),
            ImageError::Unsupported(_) => {
                Flaw::unusable(format!("this kind of {format} is not read ({error})"), SAVE_AS_PNG)
            }
            _ => Flaw::unusable(
                format!("this {format} file is damaged or cut short ({error})"),
                "Copy it again, or save it again from a paint program.",
            ),
        }
    }

    /// The decoder paints what is missing grey and says nothing. A whole file has a mark after its last scan.
    fn jpeg(self) -> Result<Picture, Flaw> {
        const START_OF_SCAN: [u8; 2] = [0xff, 0xda];
        let mut picture = self.still()?;
        let is_mark = |pair: &&[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7 | 0xff);
        if self.bytes.windows(2).rfind(is_mark) == Some(&START_OF_SCAN[..]) {
            picture.omissions.push(Omission {
                what: "the end of this JPEG is missing, so that part of the picture".into(),
                help: "It was cut short. Copy it again, or save it again from a paint program.",
            });
        }
        Ok(picture)
    }

    fn png(self) -> Result<Picture, Flaw> {
        let mut picture = self.still()?;
        if PngDecoder::new(Cursor::new(self.bytes)).and_then(|decoder| decoder.is_apng()).unwrap_or(false) {
            picture.omissions.push(Omission {
                what: "the animation in this PNG".into(),
                help: "Save it as an animated WebP or GIF, or as a strip of frames side by side.",
            });
        }
        Ok(picture)
    }

    fn still(mut self) -> Result<Picture, Flaw> {
        let reader = ImageReader::with_format(Cursor::new(self.bytes), self.format);
        let mut decoder = reader.into_decoder().map_err(|error| self.flaw(error))?;
        self.room.take(size_of_image(decoder.dimensions())?, 1)?;
        let orientation = decoder.orientation();
        let mut image = DynamicImage::from_decoder(decoder).map_err(|error| self.flaw(error))?;
        // A camera stores a photograph as its sensor saw it, with a note of which way is up.
        if let (ImageFormat::Jpeg, Ok(orientation)) = (self.format, orientation) {
            image.apply_orientation(orientation);
        }
        Ok(Picture::of_frames(vec![pixels_of(&image.into_rgba8())?], Vec::new(), self.fingerprint))
    }

    fn animation<'d>(mut self, decoder: impl ImageDecoder + AnimationDecoder<'d>) -> Result<Picture, Flaw> {
        let size = size_of_image(decoder.dimensions())?;
        // The decoder makes its canvas before it gives the first frame.
        self.room.clone().take(size, 1)?;
        let mut frames = Vec::new();
        let mut durations = Vec::new();
        for frame in decoder.into_frames() {
            let frame = frame.map_err(|error| self.flaw(error))?;
            self.room.take(size, 1)?;
            let milliseconds = std::time::Duration::from(frame.delay()).as_millis() as u32;
            durations.push(if milliseconds > 10 { milliseconds } else { UNSTATED_MILLISECONDS });
            frames.push(pixels_of(frame.buffer())?);
        }
        match frames.len() {
            0 => return Err(Flaw::unusable("it has no frames", SAVE_AS_PNG)),
            1 => durations.clear(),
            _ => {}
        }
        Ok(Picture::of_frames(frames, durations, self.fingerprint))
    }
}

fn size_of_image((width, height): (u32, u32)) -> Result<Size, Flaw> {
    match (i32::try_from(width), i32::try_from(height)) {
        (Ok(width @ 1..), Ok(height @ 1..)) => Ok(Size { width, height }),
        _ => Err(Flaw::unusable(format!("it says that it is {width} x {height} pixels"), SAVE_AS_PNG)),
    }
}

fn pixels_of(image: &image::RgbaImage) -> Result<Pixels, Flaw> {
    Ok(Pixels::from_rgba(size_of_image(image.dimensions())?, image.as_raw().as_chunks().0))
}
