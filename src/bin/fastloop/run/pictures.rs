//! The screen as a PNG, and a whole run as a GIF.

use crate::outcome::say;
use crate::output::Destination;
use fastloop_program::Program;
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_render::{Picture, Renderer};
use fastloop_runtime::World;
use fastloop_session::Problem;
use fastloop_syntax::DiagnosticCode;
use image::ImageEncoder;
use std::ops::Range;

/// Browsers show a picture for a tenth of a second if it asks for less than two hundredths.
const SHORTEST_DELAY: u64 = 2;
const UNCHANGED: [u8; 4] = [0; 4];

/// The format never follows the name, as scripts rely on what they get.
pub fn warn_of_another_ending(file: Option<Destination<'_>>, ending: &str) {
    let Some(Destination { path, .. }) = file else { return };
    if path.extension().is_some_and(|given| !given.eq_ignore_ascii_case(ending)) {
        let (format, better) = (ending.to_uppercase(), path.with_extension(ending));
        say(format_args!(
            "warning: {} is written as a {format}, whatever its name. Call it {}.",
            path.display(),
            better.display()
        ));
    }
}

pub struct Camera {
    renderer: Renderer,
    scale: usize,
    size: (u16, u16),
}

impl Camera {
    pub fn new(program: &Program, scale: u8) -> Result<Camera, Problem> {
        let [width, height] = [program.screen.width, program.screen.height].map(|side| side * i32::from(scale));
        if width.max(height) > PICTURE_SIDE {
            return Err(Problem::new(
                DiagnosticCode::PastLimit,
                format!("a picture of {width} x {height} is past the limit of {PICTURE_SIDE} pixels a side"),
                "Choose a smaller --scale.",
            ));
        }
        Ok(Camera { renderer: Renderer::default(), scale: scale.into(), size: (width as u16, height as u16) })
    }

    pub fn save_screenshot(&mut self, world: &World, file: Destination<'_>) -> Result<(), Problem> {
        let picture = self.shoot(world);
        let mut png = Vec::new();
        let pixels = self.enlarge(&picture.pixels, picture.width as usize);
        image::codecs::png::PngEncoder::new(&mut png)
            .write_image(pixels.as_flattened(), self.size.0.into(), self.size.1.into(), image::ExtendedColorType::Rgba8)
            .map_err(|error| Problem::cannot_write(file.path, error))?;
        file.write(&png)
    }

    fn shoot(&mut self, world: &World) -> Picture {
        let mut picture = Picture::default();
        self.renderer.draw_screen(world, &mut picture);
        picture
    }

    fn enlarge<T: Copy>(&self, pixels: &[T], width: usize) -> Vec<T> {
        let rows = pixels.chunks(width).flat_map(|row| std::iter::repeat_n(row, self.scale));
        rows.flatten().flat_map(|&pixel| std::iter::repeat_n(pixel, self.scale)).collect()
    }
}

/// A GIF that plays at the game's own speed. Each of its pictures holds only what has changed.
pub struct Film<'a> {
    file: Destination<'a>,
    encoder: gif::Encoder<Vec<u8>>,
    rate: u64,
    shown: Picture,
    /// The last change and when it came. It is written once it is known how long it stays.
    pending: Option<(gif::Frame<'static>, u64)>,
}

impl<'a> Film<'a> {
    pub fn new(file: Destination<'a>, camera: &Camera, rate: i32) -> Result<Film<'a>, Problem> {
        let fail = |error| Problem::cannot_write(file.path, error);
        let mut encoder = gif::Encoder::new(Vec::new(), camera.size.0, camera.size.1, &[]).map_err(fail)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(fail)?;
        Ok(Film { file, encoder, rate: rate as u64, shown: Picture::default(), pending: None })
    }

    /// Call after each frame.
    pub fn add(&mut self, camera: &mut Camera, world: &World) -> Result<(), Problem> {
        let frames_a_picture = (self.rate * SHORTEST_DELAY).div_ceil(100);
        if (world.frames_run() - 1).is_multiple_of(frames_a_picture) { self.show(camera, world) } else { Ok(()) }
    }

    pub fn save(mut self, camera: &mut Camera, world: &World) -> Result<(), Problem> {
        self.show(camera, world)?;
        self.write_pending(self.hundredths(world.frames_run()))?;
        let bytes = self.encoder.into_inner().map_err(|error| Problem::cannot_write(self.file.path, error))?;
        self.file.write(&bytes)
    }

    fn hundredths(&self, frames: u64) -> u64 {
        frames * 100 / self.rate
    }

    fn show(&mut self, camera: &mut Camera, world: &World) -> Result<(), Problem> {
        let picture = camera.shoot(world);
        let Some((columns, rows)) = changed_area(&self.shown, &picture) else { return Ok(()) };
        let mut changes = Vec::with_capacity(columns.len() * rows.len());
        for y in rows.clone() {
            for at in columns.clone().map(|x| y * picture.width as usize + x) {
                let pixel = picture.pixels[at];
                changes.push(if self.shown.pixels.get(at) == Some(&pixel) { UNCHANGED } else { pixel });
            }
        }
        let small =
            gif::Frame::from_rgba_speed(columns.len() as u16, rows.len() as u16, changes.as_flattened_mut(), 10);
        let [left, top, width, height] =
            [columns.start, rows.start, columns.len(), rows.len()].map(|length| (length * camera.scale) as u16);
        let buffer = camera.enlarge(&small.buffer, columns.len()).into();
        let frame = gif::Frame { left, top, width, height, buffer, dispose: gif::DisposalMethod::Keep, ..small };

        let now = self.hundredths(world.frames_run().saturating_sub(1));
        self.write_pending(now)?;
        self.pending = Some((frame, now));
        self.shown = picture;
        Ok(())
    }

    fn write_pending(&mut self, now: u64) -> Result<(), Problem> {
        let Some((frame, since)) = self.pending.take() else { return Ok(()) };
        let delay = (now - since).clamp(SHORTEST_DELAY, u16::MAX.into()) as u16;
        self.encoder
            .write_frame(&gif::Frame { delay, ..frame })
            .map_err(|error| Problem::cannot_write(self.file.path, error))
    }
}

/// The columns and rows within which two pictures differ. Before the first picture, `old` is empty.
fn changed_area(old: &Picture, new: &Picture) -> Option<(Range<usize>, Range<usize>)> {
    let width = new.width as usize;
    if old.pixels.is_empty() {
        return Some((0..width, 0..new.height as usize));
    }
    let mut area: Option<(Range<usize>, Range<usize>)> = None;
    for (y, (old, new)) in old.pixels.chunks(width).zip(new.pixels.chunks(width)).enumerate() {
        if old == new {
            continue;
        }
        let differs = |x: &usize| old[*x] != new[*x];
        let (left, right) = ((0..width).find(differs)?, (0..width).rfind(differs)? + 1);
        area = Some(match area {
            Some((columns, rows)) => (columns.start.min(left)..columns.end.max(right), rows.start..y + 1),
            None => (left..right, y..y + 1),
        });
    }
    area
}
