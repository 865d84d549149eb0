//! Every command with its key, found by typing.

use super::{Surroundings, main_field, matches, pressed, steer};
use crate::command::Command;
use crate::verbs::VERBS;
use egui::{Button, Key, ScrollArea, Ui};

const TALLEST_LIST: f32 = 360.0;

#[derive(Default)]
pub struct Palette {
    search: String,
    chosen: usize,
}

impl Palette {
    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        if main_field(ui, &mut self.search, "Command", "Type a command").changed() {
            self.chosen = 0;
        }
        let mut found: Vec<_> = VERBS.iter().filter(|(_, name, _)| matches(&self.search, name)).collect();
        found.sort_by_key(|(_, name, _)| !name.to_lowercase().starts_with(&self.search.to_lowercase()));
        let moved = steer(ui, &mut self.chosen, found.len());
        let mut picked = if pressed(ui, Key::Enter) { found.get(self.chosen).map(|entry| entry.0) } else { None };
        let height = TALLEST_LIST.min(ui.ctx().content_rect().height() * 0.6);
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, &&(verb, name, _)) in found.iter().enumerate() {
                let button = Button::selectable(index == self.chosen, name).shortcut_text(verb.keys(ui));
                let button = ui.add(button.min_size([ui.available_width(), 0.0].into())).accessible_name(name);
                if moved && index == self.chosen {
                    button.scroll_to_me(None);
                }
                if button.clicked() {
                    picked = Some(verb);
                }
            }
            if found.is_empty() {
                ui.weak("No command has those words.");
            }
        });
        around.commands.extend(picked.map(Command::Do));
        picked.is_none()
    }
}
