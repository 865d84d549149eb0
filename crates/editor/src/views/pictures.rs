//! Small pictures of objects and backdrops.

use crate::theme::{self, SMALL_TEXT};
use egui::{Align2, Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2, vec2};
use fastloop_program::{Look, Object, ObjectId, Paint, Program, name_key};
use std::collections::HashMap;
use std::sync::Arc;

/// A larger look is sampled down to this many pixels a side.
const LARGEST: i32 = 64;
pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

#[derive(Default)]
pub struct Pictures {
    program: Option<Arc<Program>>,
    textures: HashMap<String, Option<TextureHandle>>,
    pub(super) previews: super::previews::Previews,
}

/// Its box is never drawn.
fn is_only_words(object: &Object) -> bool {
    object.is_text && matches!(object.picture().paint, Paint::Shape { .. })
}

/// What an object or a backdrop shows at the start.
fn picture_of<'a>(program: &'a Program, name: &str) -> Option<&'a Look> {
    let key = name_key(name);
    let object = program.objects.iter().find(|object| name_key(&object.name) == key);
    let backdrop = || program.backdrops.iter().find(|backdrop| name_key(&backdrop.name) == key);
    match object {
        Some(object) if is_only_words(object) => None,
        Some(object) => Some(object.picture()),
        None => Some(backdrop()?.picture()),
    }
}

pub fn image_of(look: &Look) -> ColorImage {
    let step = ((look.width.max(look.height) + LARGEST - 1) / LARGEST).max(1);
    let (width, height) = ((look.width + step - 1) / step, (look.height + step - 1) / step);
    let mut pixels = vec![Color32::TRANSPARENT; (width * height) as usize];
    for y in 0..height {
        look.solid_runs(look.size(), y * step, 0..look.width, |run, colour| {
            let [alpha, red, green, blue] = colour.to_be_bytes();
            let row = &mut pixels[(y * width) as usize..][..width as usize];
            row[(run.start / step) as usize..((run.end + step - 1) / step) as usize]
                .fill(Color32::from_rgba_unmultiplied(red, green, blue, alpha));
        });
    }
    ColorImage::new([width as usize, height as usize], pixels)
}

/// The largest rectangle of that shape in the middle of `room`, and never too thin to see.
pub fn fitted(size: egui::Vec2, room: Rect) -> Rect {
    Rect::from_center_size(room.center(), (size * (room.size() / size).min_elem()).max(vec2(2.0, 2.0)))
}

impl Pictures {
    pub fn follow(&mut self, program: Option<&Arc<Program>>) {
        if self.program.as_ref().map(Arc::as_ptr) != program.map(Arc::as_ptr) {
            self.program = program.cloned();
            self.textures.clear();
        }
    }

    pub fn has(&self, object: ObjectId) -> bool {
        self.program.as_ref().and_then(|program| program.objects.get(object)).is_some_and(|it| !is_only_words(it))
    }

    /// A full-width button with the thing's picture and name.
    pub fn list_item(&mut self, ui: &mut Ui, name: &str, is_selected: bool, side: f32) -> egui::Response {
        let gap = egui::AtomExt::atom_size("", vec2(side - 4.0, 1.0));
        let button = egui::Button::selectable(is_selected, (gap, name)).right_text("").truncate();
        let response = ui.add(button.min_size(vec2(ui.available_width(), side + 2.0))).accessible_name(name);
        if ui.is_rect_visible(response.rect) {
            let centre = response.rect.left_center() + vec2(side / 2.0 + 3.0, 0.0);
            self.paint(ui, name, Rect::from_center_size(centre, vec2(side - 3.0, side - 3.0)));
        }
        response
    }

    /// A thing with no picture, such as a family or a score, shows its first letter.
    pub fn paint(&mut self, ui: &Ui, name: &str, room: Rect) {
        let texture = self.textures.entry(name.to_owned()).or_insert_with(|| {
            let look = picture_of(self.program.as_ref()?, name)?;
            Some(ui.ctx().load_texture(name, image_of(look), TextureOptions::NEAREST))
        });
        let colours = theme::colours(ui);
        ui.painter().rect_filled(room, 3, colours.control);
        if let Some(texture) = texture {
            ui.painter().image(
                texture.id(),
                fitted(texture.resolution_vec2(), room.shrink(1.5)),
                WHOLE_TEXTURE,
                Color32::WHITE,
            );
        } else {
            let letter: String = name.chars().take(1).collect();
            ui.painter().text(room.center(), Align2::CENTER_CENTER, letter, theme::bold(ui, SMALL_TEXT), colours.text);
        }
    }
}
