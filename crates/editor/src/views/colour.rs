//! Choosing a colour: from ready ones, by its code, or by eye.

use crate::theme::{self, TIGHT};
use egui::ecolor::HsvaGamma;
use egui::{Button, Color32, Mesh, Popup, PopupCloseBehavior, Stroke, TextEdit, Ui, Vec2, vec2};

const SWATCH: f32 = 18.0;
const SHADES_HEIGHT: f32 = 140.0;
/// A gradient is drawn in so many steps each way.
const STEPS: u32 = 24;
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
    let by_eye = by_eye(ui, colour);
    code(ui, colour).or(by_eye).or(new)
}

fn by_eye(ui: &mut Ui, colour: u32) -> Option<u32> {
    let code_of = |shade: HsvaGamma| {
        let [red, green, blue, _] = Color32::from(shade).to_array();
        u32::from_be_bytes([0, red, green, blue])
    };
    // A grey has no hue, so the last one is kept.
    let id = ui.make_persistent_id("shade");
    let kept = ui.data(|data| data.get_temp(id)).filter(|&shade| code_of(shade) == colour);
    let old = kept.unwrap_or_else(|| HsvaGamma::from(theme::rgb(colour)));
    let width = READY.len() as f32 * (SWATCH + TIGHT) - TIGHT;
    let shade_at = |at: Vec2| HsvaGamma { s: at.x, v: 1.0 - at.y, ..old };
    let shade = gradient(ui, "Shade", vec2(width, SHADES_HEIGHT), vec2(old.s, 1.0 - old.v), shade_at).map(shade_at);
    let hue_at = |at: Vec2| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 };
    let hue = gradient(ui, "Hue", vec2(width, SWATCH), vec2(old.h, 0.5), hue_at);
    let new = shade.or(hue.map(|at| HsvaGamma { h: at.x, ..old }))?;
    ui.data_mut(|data| data.insert_temp(id, new));
    Some(code_of(new))
}

/// Places in it go from 0 to 1. Gives the one that is pressed.
fn gradient(ui: &mut Ui, name: &str, size: Vec2, marked: Vec2, colour_at: impl Fn(Vec2) -> HsvaGamma) -> Option<Vec2> {
    let response = super::surface(ui, size, name);
    let corner = response.rect.min;
    let mut mesh = Mesh::default();
    for y in 0..=STEPS {
        for x in 0..=STEPS {
            let (at, index) = (vec2(x as f32, y as f32) / STEPS as f32, y * (STEPS + 1) + x);
            mesh.colored_vertex(corner + at * size, colour_at(at).into());
            if x > 0 && y > 0 {
                mesh.add_triangle(index, index - 1, index - STEPS - 1);
                mesh.add_triangle(index - 1, index - STEPS - 1, index - STEPS - 2);
            }
        }
    }
    ui.painter().add(mesh);
    for (radius, ink) in [(5.0, Color32::WHITE), (6.5, Color32::BLACK)] {
        ui.painter().circle_stroke(corner + marked * size, radius, Stroke::new(1.5, ink));
    }
    Some(((response.interact_pointer_pos()? - corner) / size).clamp(Vec2::ZERO, Vec2::splat(1.0)))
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
