//! The textures of what a level shows, kept from one compile to the next.

use super::camera::vec_of;
use egui::{
    Color32, ColorImage, Context, TextureFilter, TextureHandle, TextureId, TextureOptions, TextureWrapMode, Vec2,
};
use fastloop_compiler::tiles::{Cutting, Face, Tileset};
use fastloop_program::{Column, Look, ObjectId, Paint, Point, Rect as Area, Size, Tint, Value};
use fastloop_render::{Picture, Renderer};
use fastloop_runtime::World;
use rustc_hash::FxHashMap;

/// A larger picture is sampled down.
const LONGEST_SIDE: i32 = 2048;
const LONGEST_SHAPE: i32 = 256;
/// How far past its box an instance's words are drawn.
pub const OVERHANG: i32 = 32;

#[derive(Default)]
pub struct Textures(FxHashMap<Key, Entry>);

#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// By the address of its cells, and whether it repeats.
    Cells(usize, Tint, bool),
    Shape(String, Size, Tint),
    Tile((Option<u128>, Cutting, Size), Face),
    Words(ObjectId, String),
}

struct Entry {
    texture: TextureHandle,
    /// So that no other cells come to their address.
    _look: Option<Look>,
    is_used: bool,
}

/// From `0xaarrggbb`.
#[inline]
pub fn colour_of(pixel: u32) -> Color32 {
    let [alpha, red, green, blue] = pixel.to_be_bytes();
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn options(repeats: bool) -> TextureOptions {
    let wrap_mode = if repeats { TextureWrapMode::Repeat } else { TextureWrapMode::ClampToEdge };
    TextureOptions { minification: TextureFilter::Linear, wrap_mode, ..TextureOptions::NEAREST }
}

/// Of the look at that size.
fn image_of(look: &Look, size: Size, tint: Tint) -> ColorImage {
    let step = (size.longer_side() - 1) / LONGEST_SIDE + 1;
    let steps = |pixels: i32| ((pixels + step - 1) / step) as usize;
    let mut image = ColorImage::filled([steps(size.width), steps(size.height)], Color32::TRANSPARENT);
    for (y, row) in (0..).zip(image.pixels_mut().chunks_mut(steps(size.width))) {
        look.solid_runs(size, y * step, 0..size.width, |run, pixel| {
            row[steps(run.start)..steps(run.end)].fill(colour_of(tint.apply(pixel)));
        });
    }
    image
}

impl Textures {
    fn get(&mut self, context: &Context, key: Key, make: impl FnOnce() -> (ColorImage, Option<Look>)) -> TextureId {
        let repeats = matches!(key, Key::Cells(_, _, true));
        let entry = self.0.entry(key).or_insert_with(|| {
            let (image, _look) = make();
            Entry { texture: context.load_texture("level", image, options(repeats)), _look, is_used: true }
        });
        entry.is_used = true;
        entry.texture.id()
    }

    /// At a `size`, as for a backdrop, a shape is stretched and cells are repeated.
    pub fn of_look(&mut self, context: &Context, look: &Look, size: Option<Size>, tint: Tint) -> TextureId {
        match &look.paint {
            Paint::Cells { cells, scale, .. } => {
                self.get(context, Key::Cells(cells.as_ptr().addr(), tint, size.is_some()), || {
                    let mut plain = Look { width: look.width / scale, height: look.height / scale, ..look.clone() };
                    if let Paint::Cells { scale, .. } = &mut plain.paint {
                        *scale = 1;
                    }
                    (image_of(&plain, plain.size(), tint), Some(plain))
                })
            }
            Paint::Shape { .. } => {
                let longest = if look.is_box() { 1 } else { LONGEST_SHAPE };
                let wanted = vec_of(size.unwrap_or(look.size())).min(Vec2::splat(longest as f32));
                let size = Size::new(wanted.x as i32, wanted.y as i32);
                self.get(context, Key::Shape(format!("{look:?}"), size, tint), || (image_of(look, size, tint), None))
            }
        }
    }

    pub fn of_tile(&mut self, context: &Context, tileset: &Tileset, face: Face) -> TextureId {
        let image = || (image_of(&tileset.picture_of(face), tileset.size, Tint::None), None);
        self.get(context, Key::Tile(tileset.fingerprint(), face), image)
    }

    /// An upright instance with those words, as the game draws it, and [`OVERHANG`] around it. `None` if the world has none.
    pub fn of_words(
        &mut self,
        context: &Context,
        studio: &mut Studio,
        object: ObjectId,
        words: &str,
    ) -> Option<TextureId> {
        let Studio { world, renderer } = studio;
        let instance = fastloop_runtime::Instance { object, row: world.table(object).living_rows().next()? };
        let size = world.program().objects[object].picture().size();
        if size.longer_side() + 2 * OVERHANG > LONGEST_SIDE {
            return None;
        }
        let image = || {
            let own = &world.program().objects[object];
            let mut plain = vec![(Column::TEXT, Value::Text(words.to_owned()))];
            plain.extend([Column::X_FLIP, Column::Y_FLIP].map(|column| (column, Value::Whole(0))));
            for (column, start) in own.abilities.columns() {
                let is_whole = column.kind == fastloop_program::Type::Whole;
                plain.push((column, if is_whole { Value::Whole(start) } else { Value::Decimal(start.into()) }));
            }
            let id = world.id(instance);
            for (column, value) in plain {
                // Past the memory limit, it is shown with the words that it has.
                _ = world.set_column(object.into(), column, Some(id), &value);
            }
            let corner = world.picture(instance).bounds.corner() - Point::new(OVERHANG, OVERHANG);
            let area = Area::new(corner, Size::new(size.width + 2 * OVERHANG, size.height + 2 * OVERHANG));
            // The renderer's pictures are opaque. How much of the white shows through gives each pixel's opacity.
            let [on_black, on_white] = [0, 0xff_ffff].map(|background| {
                let mut picture = Picture::default();
                renderer.draw_alone(world, instance, area, background, &mut picture);
                picture.pixels
            });
            let pixel = |([red, green, blue, _], white): ([u8; 4], [u8; 4])| {
                Color32::from_rgba_premultiplied(red, green, blue, 255 - white[0].saturating_sub(red))
            };
            let pixels = on_black.into_iter().zip(on_white).map(pixel).collect();
            (ColorImage::new([area.width as usize, area.height as usize], pixels), None)
        };
        Some(self.get(context, Key::Words(object, words.to_owned()), image))
    }

    /// Call it before a scene asks for its own.
    pub fn begin_scene(&mut self) {
        self.0.retain(|key, entry| std::mem::take(&mut entry.is_used) && !matches!(key, Key::Words(..)));
    }
}

/// Where instances sit for their pictures.
pub struct Studio {
    pub world: World,
    pub renderer: Renderer,
}
