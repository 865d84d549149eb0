//! The menus, the tabs, and the frame around whichever view is showing.

use super::Workbench;
use crate::theme::{self, GAP, TIGHT};
use crate::views::fields::Desk;
use crate::views::problems;
use crate::views::sheet::{self, Pass};
use crate::workbench::command::{Command, Leaving, Verb};
use crate::{Decorations, Origin, ThemeChoice, View};
use egui::{Align, Button, CentralPanel, Frame, Layout, Margin, Panel, RichText, ScrollArea, Stroke, Ui};

const TABS: &[(View, &str)] = &[
    (View::Events, "Events"),
    (View::Grid, "Grid"),
    (View::Objects, "Objects"),
    (View::Levels, "Levels"),
    (View::Text, "Text"),
];

impl Workbench {
    /// The File and Edit menus, for the host's menu bar.
    pub fn menus(&mut self, ui: &mut Ui) {
        let commands = &mut self.commands;
        ui.menu_button("File", |ui| {
            [Verb::New, Verb::Open].into_iter().for_each(|verb| verb.menu_item(ui, true, commands));
            ui.add_enabled_ui(!self.settings.recent.is_empty(), |ui| {
                ui.menu_button("Open recent", |ui| {
                    for path in &self.settings.recent {
                        if ui
                            .add(Button::new(path.display().to_string()).wrap_mode(egui::TextWrapMode::Extend))
                            .clicked()
                        {
                            commands.push(Command::Leave(Leaving::Open(Origin::Disk(path.clone()))));
                        }
                    }
                });
            });
            if !self.library.examples.is_empty() {
                ui.menu_button("Open example", |ui| {
                    for path in &self.library.examples {
                        let name = path.parent().and_then(|folder| folder.file_name()).unwrap_or(path.as_os_str());
                        if ui.button(name.display().to_string()).clicked() {
                            let origin = Origin::BuiltIn { path: path.clone(), files: self.library.files.clone() };
                            commands.push(Command::Leave(Leaving::Open(origin)));
                        }
                    }
                });
            }
            ui.separator();
            [Verb::Save, Verb::SaveAs].into_iter().for_each(|verb| verb.menu_item(ui, true, commands));
        });
        ui.menu_button("Edit", |ui| {
            Verb::Undo.menu_item(ui, self.project.can_undo(), commands);
            Verb::Redo.menu_item(ui, self.project.can_redo(), commands);
            ui.separator();
            ui.add_enabled_ui(self.settings.view == View::Events, |ui| {
                ui.menu_button("Selection", |ui| sheet::menu(ui, &self.views.sheet, commands));
            });
            [Verb::Find, Verb::Palette].into_iter().for_each(|verb| verb.menu_item(ui, true, commands));
            ui.separator();
            ui.menu_button("Theme", |ui| {
                for choice in [ThemeChoice::Light, ThemeChoice::Dark, ThemeChoice::System] {
                    Verb::Theme(choice).menu_item(ui, choice != self.settings.theme, commands);
                }
            });
        });
    }

    /// Fills `ui` with the tabs and the chosen view.
    pub fn show(&mut self, ui: &mut Ui, decorations: &Decorations) {
        if let Some(clause) = decorations.scroll_to.and_then(|id| self.compiled().outline.clauses.get(id as usize)) {
            let span = clause.span;
            self.views.file = span.file;
            self.show_view(View::Events);
            let line = self.views.sheet.sheet.page.line_at(span.start as usize);
            self.views.sheet.bring_into_view(line);
        }
        if self.settings.view != View::Text && !self.is_dragging() {
            self.show_view(self.settings.view);
        }
        let bar = Frame::new().fill(theme::colours(ui).panel).inner_margin(Margin::symmetric(GAP as i8, TIGHT as i8));
        Panel::top("tabs").frame(bar).show(ui, |ui| self.tabs(ui));
        if self.settings.show_problems {
            Panel::bottom("problems").frame(bar).resizable(true).default_size(110.0).show(ui, |ui| {
                problems::show(ui, self.project.compiled(), self.project.problems(), &mut self.commands);
            });
        }
        let (views, commands) = (&mut self.views, &mut self.commands);
        if matches!(self.settings.view, View::Events | View::Grid) {
            Panel::top("tools").frame(bar).show(ui, |ui| views.sheet.toolbar(ui, commands));
        }
        let (project, design, problems, pictures) =
            (&self.project, &views.design, self.project.problems(), &mut views.pictures);
        CentralPanel::no_frame().show(ui, |ui| match self.settings.view {
            View::Events => views.sheet.show(ui, &mut Pass { decorations, problems, pictures, commands }),
            View::Grid => views.sheet.show_grid(ui, &mut Pass { decorations, problems, pictures, commands }),
            View::Objects => views.objects.show(ui, &mut Desk { design, project, pictures, commands }, &self.library),
            View::Levels => views.levels.show(ui, &mut Desk { design, project, pictures, commands }),
            View::Text => views.text.show(ui, project, views.file, problems, commands),
        });
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let colours = theme::colours(ui);
        theme::tool_row(ui, 400.0, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for &(view, name) in TABS {
                let is_open = self.settings.view == view;
                let text = theme::strong(ui, name).color(if is_open { colours.text } else { colours.weak });
                let tab = ui.add(Button::new(text).frame_when_inactive(false)).on_hover_text(Verb::Show(view).hint(ui));
                if is_open {
                    ui.painter().hline(
                        tab.rect.x_range(),
                        tab.rect.bottom() + TIGHT - 1.0,
                        Stroke::new(2.5, colours.accent),
                    );
                }
                self.commands.extend(tab.clicked().then_some(Command::Do(Verb::Show(view))));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let worst = self.project.problems().iter().min_by_key(|problem| problem.severity);
                let colour = worst.map_or(colours.weak, |problem| problems::mark(ui, problem).1);
                let text = RichText::new(problems::summary(self.project.problems())).color(colour);
                let button = ui
                    .add(Button::selectable(self.settings.show_problems, text))
                    .on_hover_text(Verb::Problems.hint(ui));
                self.commands.extend(button.clicked().then_some(Command::Do(Verb::Problems)));
            });
        });
        if self.compiled().sources.files.len() > 1
            && matches!(self.settings.view, View::Events | View::Grid | View::Text)
        {
            ScrollArea::horizontal().id_salt("files").show(ui, |ui| ui.horizontal(|ui| self.file_tabs(ui)));
        }
    }

    fn file_tabs(&mut self, ui: &mut Ui) {
        for (file, source) in self.project.compiled().sources.files.iter_enumerated() {
            let name = source.path.file_name().unwrap_or_default().display();
            let text = format!("{name}{}", if self.project.is_unsaved(file) { " •" } else { "" });
            let tab =
                ui.selectable_label(self.views.file == file, text).on_hover_text(source.path.display().to_string());
            self.commands.extend(tab.clicked().then_some(Command::ShowFile(file)));
        }
    }
}
