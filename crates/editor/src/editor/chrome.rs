//! The menus and the tabs.

use super::Editor;
use crate::command::{Command, FileCommand, Leaving, RunCommand};
use crate::icons::{self, Icon};
use crate::panels::bars;
use crate::settings::{ThemeChoice, View};
use crate::theme::{self, TIGHT};
use crate::verbs::{VERBS, Verb, menu_items};
use crate::views::{problems, sheet};
use crate::words;
use egui::{Align, Button, Layout, RichText, ScrollArea, Stroke, Ui};
use fastloop_document::Origin;
use fastloop_document::gestures::ready_made::is_ready_made;
use fastloop_syntax::FileId;

/// Of the words that say what Undo will undo, in bytes.
const LONGEST_STEP: usize = 44;

const MOST_READY_TABS: usize = 2;

const TABS: &[(View, Icon, &str)] = &[
    (View::Events, icons::EVENTS, "Events"),
    (View::Grid, icons::GRID, "Grid"),
    (View::Objects, icons::OBJECT, "Objects"),
    (View::Levels, icons::TERRAIN, "Levels"),
    (View::Assets, icons::PICTURE, "Assets"),
    (View::Game, icons::SLIDERS, "Game"),
    (View::Text, icons::TEXT, "Text"),
];

impl Editor {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        let width = ui.available_width().max(if self.shows_debugger() { 1200.0 } else { 660.0 });
        ScrollArea::horizontal().show(ui, |ui| {
            ui.set_width(width);
            egui::MenuBar::new().ui(ui, |ui| {
                ui.menu_button("File", |ui| self.file_menu(ui));
                ui.menu_button("Edit", |ui| self.edit_menu(ui));
                ui.menu_button("Debug", |ui| self.debug_menu(ui));
                let testing = [Verb::RunTests, Verb::SaveTest, Verb::OpenReplay];
                ui.menu_button("Test", |ui| menu_items(ui, testing, &mut self.commands));
                let help = [Verb::Manual, Verb::FirstGame, Verb::Gallery, Verb::Palette];
                ui.menu_button("Help", |ui| menu_items(ui, help, &mut self.commands));
                ui.reset_style();
                if let Some(run) = &self.run {
                    ui.add_space(theme::WIDE);
                    bars::transport(ui, run, run.is_running && self.shows_game(), &mut self.commands);
                    if self.shows_debugger() {
                        bars::steps(ui, &mut self.commands);
                    }
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let beside = icons::tool(ui, icons::SIDE_PANEL, Verb::GameBeside.name(), self.shows_game());
                    if beside.on_hover_text(Verb::GameBeside.keys(ui)).clicked() {
                        self.commands.push(Command::Do(Verb::GameBeside));
                    }
                    self.problems_button(ui);
                });
            })
        });
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        menu_items(ui, [Verb::New, Verb::Gallery, Verb::Open], &mut self.commands);
        ui.add_enabled_ui(!self.settings.recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| {
                for path in &self.settings.recent {
                    let button = Button::new(path.display().to_string()).wrap_mode(egui::TextWrapMode::Extend);
                    if ui.add(button).clicked() {
                        self.commands.push(Command::open(Origin::Disk(path.clone())));
                    }
                }
            });
        });
        ui.separator();
        menu_items(ui, [Verb::Save, Verb::SaveAs, Verb::Export], &mut self.commands);
        if self.site.is_some() {
            menu_items(ui, [Verb::DownloadZip, Verb::Share], &mut self.commands);
        } else {
            ui.separator();
            let keys = ui.ctx().format_shortcut(&egui::KeyboardShortcut::new(egui::Modifiers::COMMAND, egui::Key::Q));
            if ui.add(Button::new("Quit").shortcut_text(keys)).accessible_name("Quit").clicked() {
                self.commands.push(FileCommand::Leave(Leaving::Close).into());
            }
        }
    }

    fn edit_menu(&mut self, ui: &mut Ui) {
        let commands = &mut self.commands;
        for (verb, step) in [Verb::Undo, Verb::Redo].into_iter().zip(self.project.next_steps()) {
            let words = step.as_deref().unwrap_or_default();
            let end = words.floor_char_boundary(LONGEST_STEP);
            let label = format!("{} {}{}", verb.name(), &words[..end], if end < words.len() { "…" } else { "" });
            let button = Button::new(label).shortcut_text(verb.keys(ui)).wrap_mode(egui::TextWrapMode::Extend);
            if ui.add_enabled(step.is_some(), button).accessible_name(verb.name()).clicked() {
                commands.push(Command::Do(verb));
            }
        }
        ui.separator();
        ui.add_enabled_ui(self.settings.view == View::Events, |ui| {
            ui.menu_button("Selection", |ui| sheet::menu(ui, &self.views.sheet, commands));
        });
        menu_items(ui, [Verb::Find, Verb::Rename, Verb::Palette], commands);
        ui.separator();
        ui.menu_button("Theme", |ui| {
            for choice in [ThemeChoice::Light, ThemeChoice::Dark, ThemeChoice::System] {
                Verb::Theme(choice).menu_item(ui, choice != self.settings.theme, commands);
            }
        });
    }

    fn debug_menu(&mut self, ui: &mut Ui) {
        let verbs = VERBS.iter().map(|entry| entry.0).filter(|verb| matches!(verb, Verb::Debug(_)));
        menu_items(ui, verbs, &mut self.commands);
        ui.separator();
        if let Some(run) = &self.run
            && run.program().levels.len() > 1
        {
            ui.menu_button("Start in level", |ui| {
                for (id, level) in run.program().levels.iter_enumerated() {
                    if ui.button(words::shortened(&level.name)).clicked() {
                        self.commands.push(RunCommand::StartLevel(id, None).into());
                    }
                }
            });
        }
        ui.checkbox(&mut self.layout.steps_into_included, "Step into included sheets").on_hover_text(
            "Without it, a step passes over the events of a movement or any other included sheet. \
             A breakpoint there still stops.",
        );
        ui.checkbox(&mut self.layout.carry_on, "Carry on after an edit").on_hover_text(
            "Keeps the present values and goes on, instead of playing the same inputs again. \
             Such a run cannot be saved as a test.",
        );
    }

    pub(super) fn tabs(&mut self, ui: &mut Ui) {
        theme::tool_row(ui, 400.0, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for &(view, icon, name) in TABS {
                self.view_tab(ui, view, icon, name);
            }
        });
        let shows_a_file = matches!(self.settings.view, View::Events | View::Grid | View::Text);
        if shows_a_file && self.project.compiled().sources.files.len() > 1 {
            let rows = ScrollArea::vertical().id_salt("files").max_height(2.5 * ui.spacing().interact_size.y);
            rows.show(ui, |ui| ui.horizontal_wrapped(|ui| self.file_tabs(ui)));
        }
    }

    fn view_tab(&mut self, ui: &mut Ui, view: View, icon: Icon, name: &str) {
        let colours = theme::colours(ui);
        let is_open = self.settings.view == view;
        let text = theme::strong(ui, name).color(if is_open { colours.text } else { colours.weak });
        let icon = icon.atom_in(if is_open { colours.accent } else { colours.weak });
        let tab = ui.add(Button::new((icon, text)).frame_when_inactive(false)).on_hover_text(Verb::Show(view).hint(ui));
        if is_open {
            ui.painter().hline(tab.rect.x_range(), tab.rect.bottom() + TIGHT - 1.0, Stroke::new(2.5, colours.accent));
        }
        if tab.clicked() {
            self.commands.push(Command::Do(Verb::Show(view)));
        }
    }

    fn problems_button(&mut self, ui: &mut Ui) {
        let worst = self.project.problems().iter().min_by_key(|problem| problem.severity);
        let colour = worst.map_or(theme::colours(ui).weak, |problem| problems::mark(ui, problem).1);
        let text = RichText::new(problems::summary(self.project.problems())).color(colour);
        let button = ui.add(Button::selectable(self.settings.show_problems, text));
        if button.on_hover_text(Verb::Problems.hint(ui)).clicked() {
            self.commands.push(Command::Do(Verb::Problems));
        }
    }

    /// Of several ready sheets, only the open one has a tab. The rest are in a menu.
    fn file_tabs(&mut self, ui: &mut Ui) {
        let game = self.project.compiled().clone();
        let mut ready = Vec::from_iter(game.sources.files.indices().filter(|&file| is_ready_made(&game, file)));
        if ready.len() <= MOST_READY_TABS {
            ready.clear();
        }
        for file in game.sources.files.indices() {
            if file == self.views.file || !ready.contains(&file) {
                self.file_tab(ui, file);
            }
        }
        if !ready.is_empty() {
            ui.menu_button("Ready sheets ▾", |ui| {
                ScrollArea::vertical().show(ui, |ui| ready.iter().for_each(|&file| self.file_tab(ui, file)));
            });
        }
    }

    fn file_tab(&mut self, ui: &mut Ui, file: FileId) {
        let path = &self.project.compiled().sources.file(file).path;
        let mark = if self.project.is_unsaved(file) { " •" } else { "" };
        let tab = ui.selectable_label(self.views.file == file, format!("{}{mark}", words::file_name(path)));
        if tab.on_hover_text(path.display().to_string()).clicked() {
            self.commands.push(Command::ShowFile(file));
        }
    }
}
