//! Textures of files and of frames, kept for as long as they are looked at, and sounds that are tried out.

use super::pictures::{Pictures, WHOLE_TEXTURE, fitted};
use crate::theme;
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, Vec2, vec2};
use fastloop_assets::Pixels;
use fastloop_devices::Devices;
use fastloop_document::Project;
use fastloop_document::assets::{read_picture, read_sound};
use fastloop_host::Entry;
use fastloop_program::Size;
use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const THUMBNAIL_SIDE: i32 = 128;
/// So many passes after it was last looked at, a texture goes.
const KEPT_PASSES: u64 = 120;
/// No more of a pass is begun on decoding thumbnails.
const DECODING_TIME: Duration = Duration::from_millis(6);
const SAMPLE_WORDS: &str = "Game over! Score 1234567890";
const SAMPLE_SIZE: i32 = 32;
const LARGEST_FONT: u64 = 64 << 20;
const CHEQUER_SIDE: f32 = 8.0;

/// A file's first frame.
pub struct FilePicture {
    pub texture: TextureHandle,
    pub pixels: Pixels,
    pub frames: usize,
}

type Version = (PathBuf, Option<Entry>);

/// A picture, or why it cannot be read.
type Decoded = Result<Arc<FilePicture>, String>;

#[derive(Default)]
pub struct Previews {
    files: Recent<PathBuf, (Option<Entry>, Decoded)>,
    thumbnails: Recent<PathBuf, (Option<Entry>, Option<TextureHandle>)>,
    fonts: Recent<PathBuf, (Option<Entry>, Option<TextureHandle>)>,
    /// By the address of their cells, which they keep from being used again.
    frames: Recent<usize, (Pixels, TextureHandle)>,
    /// The pass in which a thumbnail was last decoded, and when that pass began to.
    decoding: (u64, Duration),
    chequer: Option<TextureHandle>,
    devices: Devices,
    /// The sound that is being tried out, and whether its buttons have been shown on this pass.
    heard: Option<(PathBuf, bool)>,
}

struct Recent<K, V> {
    entries: HashMap<K, (V, u64)>,
    swept: u64,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Recent { entries: HashMap::new(), swept: 0 }
    }
}

impl<K: Eq + Hash, V> Recent<K, V> {
    fn get(&mut self, ui: &Ui, key: &K) -> Option<&V> {
        let pass = ui.ctx().cumulative_pass_nr();
        if std::mem::replace(&mut self.swept, pass) != pass {
            self.entries.retain(|_, (_, used)| *used + KEPT_PASSES >= pass);
        }
        let (value, used) = self.entries.get_mut(key)?;
        *used = pass;
        Some(value)
    }

    fn put(&mut self, ui: &Ui, key: K, value: V) {
        self.entries.insert(key, (value, ui.ctx().cumulative_pass_nr()));
    }
}

pub fn extent(size: Size) -> Vec2 {
    vec2(size.width as f32, size.height as f32)
}

pub fn colour_of(pixel: u32) -> Color32 {
    let [alpha, red, green, blue] = pixel.to_be_bytes();
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// Made smaller if a side is past `longest`, or past what can be drawn.
pub fn texture_of(ui: &Ui, pixels: &Pixels, longest: i32) -> TextureHandle {
    let longest = longest.min(ui.input(|input| input.max_texture_side) as i32);
    let Size { width, height } = pixels.size;
    let step = (width.max(height) + longest - 1) / longest;
    let (columns, rows) = ((width / step).max(1), (height / step).max(1));
    let colours = (0..rows).flat_map(|y| (0..columns).map(move |x| colour_of(pixels.at(x * step, y * step))));
    let image = ColorImage::new([columns as usize, rows as usize], colours.collect());
    let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
    ui.ctx().load_texture("picture", image, options)
}

/// Small pictures grow by a whole number, so that their pixels stay even.
pub fn fitted_evenly(size: Vec2, room: Rect) -> Rect {
    match (room.size() / size).min_elem() {
        zoom if zoom >= 2.0 => Rect::from_center_size(room.center(), size * zoom.floor()),
        _ => fitted(size, room),
    }
}

fn version_of(project: &Project, path: &Path) -> Version {
    (path.to_owned(), project.files_at(path).entry(path))
}

impl Pictures {
    /// Or else why it cannot be shown.
    pub fn try_file(&mut self, ui: &Ui, project: &Project, path: &Path) -> Result<Arc<FilePicture>, String> {
        let (path, entry) = version_of(project, path);
        if let Some((_, known)) = self.previews.files.get(ui, &path).filter(|known| known.0 == entry) {
            return known.clone();
        }
        let picture = read_picture(project, &path).map(|picture| {
            let pixels = picture.frames[0].clone();
            Arc::new(FilePicture { texture: texture_of(ui, &pixels, i32::MAX), pixels, frames: picture.frames.len() })
        });
        self.previews.files.put(ui, path, (entry, picture.clone()));
        picture
    }

    pub fn of_file(&mut self, ui: &Ui, project: &Project, path: &Path) -> Option<Arc<FilePicture>> {
        self.try_file(ui, project, path).ok()
    }

    pub fn of_pixels(&mut self, ui: &Ui, pixels: &Pixels) -> TextureHandle {
        let address = pixels.cells.as_ptr().addr();
        if let Some((_, texture)) = self.previews.frames.get(ui, &address) {
            return texture.clone();
        }
        let texture = texture_of(ui, pixels, i32::MAX);
        self.previews.frames.put(ui, address, (pixels.clone(), texture.clone()));
        texture
    }

    /// Draws nothing until it has been decoded, which may be some passes later.
    pub fn paint_thumbnail(&mut self, ui: &Ui, project: &Project, path: &Path, room: Rect) {
        let (path, entry) = version_of(project, path);
        let previews = &mut self.previews;
        if previews.thumbnails.get(ui, &path).is_none_or(|known| known.0 != entry) {
            let (pass, now) = (ui.ctx().cumulative_pass_nr(), project.host().now());
            if previews.decoding.0 != pass {
                previews.decoding = (pass, now);
            } else if now > previews.decoding.1 + DECODING_TIME {
                return ui.ctx().request_repaint();
            }
            let texture = read_picture(project, &path).ok().map(|it| texture_of(ui, &it.frames[0], THUMBNAIL_SIDE));
            previews.thumbnails.put(ui, path.clone(), (entry, texture));
        }
        if let Some((_, Some(texture))) = previews.thumbnails.get(ui, &path) {
            ui.painter().image(
                texture.id(),
                fitted_evenly(texture.resolution_vec2(), room),
                WHOLE_TEXTURE,
                Color32::WHITE,
            );
        }
    }

    /// Some words in the font of that file, no taller than `height`.
    pub fn show_font(&mut self, ui: &mut Ui, project: &Project, path: &Path, height: f32) {
        let (path, entry) = version_of(project, path);
        if self.previews.fonts.get(ui, &path).is_none_or(|known| known.0 != entry) {
            let file = project.files_at(&path).read(&path, LARGEST_FONT).unwrap_or_default();
            let sample = fastloop_render::sample(&file.into(), SAMPLE_WORDS, SAMPLE_SIZE);
            let cells = sample.bytes().chunks(4).map(|pixel| u32::from(pixel[0]) << 24 | 0xff_ffff).collect();
            let pixels = Pixels { size: Size::new(sample.width, sample.height), cells };
            let texture = (pixels.size.area() > 0).then(|| texture_of(ui, &pixels, i32::MAX));
            self.previews.fonts.put(ui, path.clone(), (entry, texture));
        }
        let Some((_, Some(texture))) = self.previews.fonts.get(ui, &path) else {
            ui.colored_label(theme::colours(ui).bad, "✗ It is no TTF or OTF font.");
            return;
        };
        let size = texture.resolution_vec2();
        let (_, rect) = ui.allocate_space(size * (vec2(ui.available_width(), height) / size).min_elem().min(1.0));
        ui.painter().image(texture.id(), rect, WHOLE_TEXTURE, theme::colours(ui).text);
    }

    /// What shows through the clear parts of a picture.
    pub fn paint_chequer(&mut self, ui: &Ui, painter: &egui::Painter, rect: Rect) {
        let texture = self.previews.chequer.get_or_insert_with(|| {
            let [light, dark] = [Color32::WHITE, Color32::from_gray(218)];
            let image = ColorImage::new([2, 2], vec![light, dark, dark, light]);
            ui.ctx().load_texture("chequer", image, TextureOptions::NEAREST_REPEAT)
        });
        let repeats = Rect::from_min_size(egui::Pos2::ZERO, rect.size() / (2.0 * CHEQUER_SIDE));
        let shade = if ui.visuals().dark_mode { theme::rgb(0x565c68) } else { Color32::WHITE };
        painter.image(texture.id(), rect, repeats, shade);
    }

    /// A button that plays the sound for as long as it shows. Gives why it cannot be heard.
    pub fn listen(&mut self, ui: &mut Ui, project: &Project, path: &Path) -> Result<(), String> {
        let previews = &mut self.previews;
        let plays = crate::icons::labelled(ui, crate::icons::PLAY, "Listen").clicked();
        let stops = ui.button("Stop").clicked();
        if let Some((heard, is_shown)) = &mut previews.heard {
            *is_shown |= heard == path && !stops;
        }
        if plays {
            previews.devices.try_out(&read_sound(project, path)?.bytes)?;
            previews.heard = Some((path.to_owned(), true));
        }
        Ok(())
    }

    pub fn end_pass(&mut self) {
        if self.previews.heard.take_if(|(_, is_shown)| !std::mem::take(is_shown)).is_some() {
            self.previews.devices.stop();
        }
    }
}
