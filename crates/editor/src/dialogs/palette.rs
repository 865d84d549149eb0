//! Every command with its key, found by typing.

use super::{Surroundings, main_field, matches, pressed, steer};
use crate::Request;
use crate::workbench::command::{Command, VERBS};
use egui::{Button, Key, ScrollArea, Ui};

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
        let own = VERBS.iter().map(|&(verb, name, keys)| (name, keys, Command::Do(verb)));
        let hosts = around.host_commands.iter().map(|it| (it.name, it.shortcut, Command::Host(Request::Host(it.id))));
        let mut found: Vec<_> = own.chain(hosts).filter(|(name, ..)| matches(&self.search, name)).collect();
        found.sort_by_key(|(name, ..)| !name.to_lowercase().starts_with(&self.search.to_lowercase()));
        let moved = steer(ui, &mut self.chosen, found.len());
        let mut picked = (!found.is_empty() && pressed(ui, Key::Enter)).then_some(self.chosen);
        ScrollArea::vertical().min_scrolled_height(360.0).max_height(360.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, (name, keys, _)) in found.iter().enumerate() {
                let keys = keys.map(|keys| ui.ctx().format_shortcut(&keys)).unwrap_or_default();
                let button = Button::selectable(index == self.chosen, *name).shortcut_text(keys);
                let button = ui.add(button.min_size([ui.available_width(), 0.0].into())).accessible_name(*name);
                if moved && index == self.chosen {
                    button.scroll_to_me(None);
                }
                picked = picked.or(button.clicked().then_some(index));
            }
            if found.is_empty() {
                ui.weak("No command has those words.");
            }
        });
        around.commands.extend(picked.map(|index| found.swap_remove(index).2));
        picked.is_none()
    }
}
