//! Which keys work each player's directions and fire buttons.

use crate::keyboard::control_of;
use crate::views::fields::{Desk, form, row};
use egui::{Button, Event, Key, Ui, vec2};
use fastloop_program::{Control, KEY_NAMES, Program};

const KEYS_WIDTH: f32 = 420.0;

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, program: &Program, player: &mut u8) {
    ui.horizontal(|ui| {
        for each in 0..Control::PLAYERS {
            ui.selectable_value(player, each, format!("Player {}", each + 1));
        }
    });
    form(ui, "controls", |ui| {
        for control in Control::all().filter(|control| control.player() == Some(*player + 1)) {
            let bound = program.bindings.iter().filter(|binding| binding.0 == control);
            let keys: Vec<_> = bound.flat_map(|binding| binding.1.iter()).filter_map(Control::key_name).collect();
            if let Some(keys) = row(ui, &control.to_string(), |ui| change_keys(ui, control, &keys)) {
                desk.edit(desk.design.bind(control, &keys));
            }
        }
    });
}

fn change_keys(ui: &mut Ui, control: Control, keys: &[&'static str]) -> Option<Vec<&'static str>> {
    let mut new = keys.to_vec();
    for (index, &key) in keys.iter().enumerate() {
        let menu = ui.menu_button(key, |ui| {
            if let Some(other) = choose_key(ui, keys) {
                new[index] = other;
            }
            ui.separator();
            if ui.button(if keys.len() > 1 { "Remove this key" } else { "Use its usual key" }).clicked() {
                new.remove(index);
            }
        });
        menu.response.accessible_name(format!("{key} for {control}"));
    }
    let add = ui.menu_button("+", |ui| new.extend(choose_key(ui, keys)));
    add.response.accessible_name(format!("Add a key for {control}")).on_hover_text("Add a key");
    (new != keys).then_some(new)
}

/// Escape still closes the menu, and whoever works the buttons by keyboard keeps Tab, Space and Enter for that.
fn pressed_key(ui: &Ui) -> Option<&'static str> {
    if ui.memory(|memory| memory.focused().is_some()) {
        return None;
    }
    ui.input(|input| {
        input.events.iter().find_map(|event| match *event {
            Event::Key { key, physical_key, pressed: true, .. } if key != Key::Escape => {
                control_of(physical_key.unwrap_or(key))?.key_name()
            }
            _ => None,
        })
    })
}

fn choose_key(ui: &mut Ui, taken: &[&str]) -> Option<&'static str> {
    ui.set_width(KEYS_WIDTH);
    let mut chosen = pressed_key(ui).filter(|key| !taken.contains(key));
    if chosen.is_some() {
        ui.close();
    }
    ui.scope(|ui| {
        ui.reset_style();
        ui.weak("Press a key, or click one.");
        ui.horizontal_wrapped(|ui| {
            for key in KEY_NAMES {
                let button = ui.add_enabled(!taken.contains(&key), Button::new(key).min_size(vec2(30.0, 0.0)));
                if button.accessible_name(format!("Key {key}")).clicked() {
                    chosen = Some(key);
                }
            }
        });
    });
    chosen
}
