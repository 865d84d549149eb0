//! A plane of many small pictures, kept as square textures. A change redraws only those that it touches, and a view that
//! is zoomed out draws fewer pixels.

use super::camera::{Camera, cells_under, clipped, pixels_of, points_in};
use super::textures::{colour_of, options};
use crate::views::pictures::WHOLE_TEXTURE;
use egui::{Color32, ColorImage, Painter, TextureHandle};
use fastloop_program::{Look, Paint, Point, Rect as Area, Sides, Size};
use rustc_hash::FxHashMap;

/// In pixels of a texture.
const SIDE: i32 = 256;
/// Past this many, those out of view are dropped.
const MOST_KEPT: usize = 96;
/// A texture's pixel is at least this many points wide in the window.
const LEAST_PIXEL: f32 = 0.7;

#[derive(Default)]
pub struct Chunks {
    /// Pixels of the level to a pixel of a texture.
    step: i32,
    /// `None` for one that shows nothing.
    textures: FxHashMap<Point, Option<TextureHandle>>,
    /// Around all that has changed since it was painted.
    changed: Option<Sides>,
}

/// One that is being drawn.
pub struct Chunk {
    /// In pixels of the level.
    pub area: Area,
    step: i32,
    /// Empty until something is laid on it.
    pixels: Vec<Color32>,
}

impl Chunks {
    pub fn forget(&mut self, area: Area) {
        self.changed = Some(self.changed.map_or(area.sides(), |changed| changed.union(area.sides())));
    }

    /// `extent` is around all that there is. `draw` fills a chunk that is in view and not kept.
    pub fn paint(
        &mut self,
        painter: &Painter,
        camera: Camera,
        extent: Area,
        tint: Color32,
        mut draw: impl FnMut(&mut Chunk),
    ) {
        let step = ((LEAST_PIXEL / camera.zoom).ceil() as u32).clamp(1, 1 << 14).next_power_of_two() as i32;
        if std::mem::replace(&mut self.step, step) != step {
            self.textures.clear();
        }
        let side = Size::new(SIDE * step, SIDE * step);
        let area_of = |place: Point| pixels_of(Area::pixel(place), side);
        if let Some(changed) = self.changed.take() {
            self.textures.retain(|&place, _| area_of(place).sides().intersection(changed).is_empty());
        }
        let shown = clipped(camera.area(painter.clip_rect()), extent);
        if shown.size().area() == 0 {
            return;
        }
        if self.textures.len() > MOST_KEPT {
            self.textures.retain(|&place, _| area_of(place).meets(shown));
        }
        for place in points_in(cells_under(shown, side)) {
            let texture = self.textures.entry(place).or_insert_with(|| {
                let mut chunk = Chunk { area: area_of(place), step, pixels: Vec::new() };
                draw(&mut chunk);
                let image = (!chunk.pixels.is_empty()).then(|| ColorImage::new([SIDE as usize; 2], chunk.pixels))?;
                Some(painter.ctx().load_texture("chunk", image, options(false)))
            });
            if let Some(texture) = texture {
                painter.image(texture.id(), camera.rect(area_of(place)), WHOLE_TEXTURE, tint);
            }
        }
    }
}

impl Chunk {
    /// Over what is there. In an area of another size, a shape is stretched and cells are repeated.
    pub fn lay(&mut self, look: &Look, area: Area) {
        let step = self.step;
        // Each of its pixels shows the level's in its middle. This is the first of those, from the area's top left.
        let first = self.area.corner() + Point::new(step / 2, step / 2) - area.corner();
        let within = |first: i32, length: i32| {
            let steps = |pixels: i32| (pixels.saturating_sub(first).saturating_add(step - 1) / step).clamp(0, SIDE);
            steps(0)..steps(length)
        };
        let (columns, rows) = (within(first.x, area.width), within(first.y, area.height));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        self.pixels.resize((SIDE * SIDE) as usize, Color32::TRANSPARENT);
        let is_own_size = area.size() == look.size();
        let stretched = |at: i32, own: i32, length: i32| (i64::from(at) * i64::from(own) / i64::from(length)) as i32;
        for row in rows {
            let y = first.y + row * step;
            for column in columns.clone() {
                let x = first.x + column * step;
                let pixel = match look.paint {
                    _ if is_own_size => look.pixel(x, y),
                    Paint::Cells { .. } => look.pixel(x % look.width, y % look.height),
                    Paint::Shape { .. } => {
                        look.pixel(stretched(x, look.width, area.width), stretched(y, look.height, area.height))
                    }
                };
                let under = &mut self.pixels[(row * SIDE + column) as usize];
                match pixel >> 24 {
                    0 => {}
                    255 => *under = colour_of(pixel),
                    _ => *under = under.blend(colour_of(pixel)),
                }
            }
        }
    }
}
