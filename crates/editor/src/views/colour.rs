//! Choosing a colour: from ready ones, by its code, or by eye.

use crate::theme::{self, TIGHT};
use egui::color_picker::{Alpha, color_picker_color32};
use egui::{Button, Popup, PopupCloseBehavior, Stroke, TextEdit, Ui, vec2};

const SWATCH: f32 = 18.0;
const READY: [(&str, u32); 12] = [
    ("White", 0xffffff),
    ("Grey", 0x868e96),
    ("Black", 0x000000),
    ("Red", 0xf03e3e),
    ("Orange", 0xfd7e14),
    ("Yellow", 0xffd43b),
    ("Green", 0x40c057),
    ("Sky blue", 0x74c0fc),
    ("Blue", 0x1c63d1),
    ("Purple", 0x9775fa),
    ("Pink", 0xf783ac),
    ("Brown", 0x8b5a2b),
];

fn swatch(ui: &Ui, colour: u32, width: f32) -> Button<'static> {
    let edge = Stroke::new(1.0, theme::colours(ui).line);
    Button::new("").fill(theme::rgb(colour)).stroke(edge).min_size(vec2(width, SWATCH))
}

/// Returns the new colour, as `0xrrggbb`, once it is changed.
pub fn colour_button(ui: &mut Ui, name: &str, colour: u32) -> Option<u32> {
    let button = ui.add(swatch(ui, colour, 40.0)).accessible_name(name);
    let popup = Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| choose(ui, colour))?.inner.filter(|&new| new != colour)
}

fn choose(ui: &mut Ui, colour: u32) -> Option<u32> {
    let mut new = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = TIGHT;
        for (name, ready) in READY {
            if ui.add(swatch(ui, ready, SWATCH)).accessible_name(name).on_hover_text(name).clicked() {
                new = Some(ready);
            }
        }
    });
    ui.spacing_mut().slider_width = READY.len() as f32 * (SWATCH + TIGHT) - TIGHT;
    let mut by_eye = theme::rgb(colour);
    if color_picker_color32(ui, &mut by_eye, Alpha::Opaque) {
        new = Some(u32::from_be_bytes([0, by_eye.r(), by_eye.g(), by_eye.b()]));
    }
    code(ui, colour).or(new)
}

/// What is typed counts as soon as it has six digits.
fn code(ui: &mut Ui, colour: u32) -> Option<u32> {
    let id = ui.make_persistent_id("colour code");
    let is_typing = ui.memory(|memory| memory.has_focus(id));
    let half_typed = ui.data(|data| data.get_temp::<String>(id)).filter(|_| is_typing);
    let mut typed = half_typed.unwrap_or_else(|| format!("#{colour:06x}"));
    let field = ui.add(TextEdit::singleline(&mut typed).id(id).desired_width(80.0)).accessible_name("Colour code");
    if field.gained_focus() {
        crate::dialogs::select_all(ui, id, &typed);
    }
    let digits = typed.trim().trim_start_matches('#');
    let is_whole = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let new = u32::from_str_radix(digits, 16).ok().filter(|_| is_whole && field.changed());
    ui.data_mut(|data| data.insert_temp(id, typed));
    new
}
