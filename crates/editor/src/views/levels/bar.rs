//! The bars over a level: which level, the tools, and its maps from Tiled.

use super::tools::TOOLS;
use super::{LevelsView, Work};
use crate::command::Command;
use crate::dialogs::Question;
use crate::icons;
use crate::theme;
use crate::views::fields::Desk;
use egui::{Button, ComboBox, Ui};
use fastloop_compiler::Symbol;
use fastloop_document::assets::FileKind;
use fastloop_document::gestures::design::{Design, Owner};
use fastloop_document::gestures::level::Level;
use fastloop_syntax::{Block, Declaration, quote};
use std::path::Path;

const ZOOM_STEP: f32 = 1.5;

impl LevelsView {
    pub(super) fn bar(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, level: Option<&Level<'_>>) {
        let design = desk.design;
        let name = if let Owner::Level(name) = &self.chosen { name.clone() } else { String::new() };
        let list = ComboBox::from_id_salt("level").width(130.0).truncate().selected_text(&name).show_ui(ui, |ui| {
            for (number, body) in (1..).zip(design.declared(Block::Level)) {
                let entry = Button::selectable(self.chosen == body.owner(), &body.name).right_text(format!("{number}"));
                if ui.add(entry).accessible_name(&body.name).clicked() {
                    self.chosen = body.owner();
                }
            }
        });
        list.response.accessible_name("Level").on_hover_text("The game starts in the first");
        if icons::button(ui, icons::PLUS, "New level").clicked() {
            desk.ask_for_name("New level", |design, name| design.declare(Block::Level, name));
        }
        let Some(level) = level else { return };
        let menu = ui.menu_button("…", |ui| level_options(ui, desk, level));
        menu.response.accessible_name("Level options").on_hover_text("Rename, duplicate, reorder or delete this level");
        ui.separator();
        ui.spacing_mut().item_spacing.x = 2.0;
        for entry in TOOLS {
            let button = icons::tool(ui, entry.icon, entry.name, self.tool == entry.tool);
            if button.on_hover_text(format!("Key: {}", entry.key.name())).clicked() {
                self.take_tool(entry.tool);
            }
        }
        ui.separator();
        let switches = [
            (icons::MAGNET, "Snap to the grid", &mut self.is_free),
            (icons::GRID, "Show the grid", &mut self.hides_grid),
            (icons::SCREEN, "Show the screen", &mut self.hides_screen),
        ];
        for (icon, name, is_off) in switches {
            *is_off ^= icons::tool(ui, icon, name, !*is_off).clicked();
        }
        ui.separator();
        for (icon, name, factor) in
            [(icons::ZOOM_OUT, "Zoom out", 1.0 / ZOOM_STEP), (icons::ZOOM_IN, "Zoom in", ZOOM_STEP)]
        {
            if icons::button(ui, icon, name).clicked() {
                self.zooming = Some(factor);
            }
        }
        if icons::button(ui, icons::FIT, "Fit").on_hover_text("Show the whole level").clicked() {
            self.camera = None;
        }
    }
}

fn level_options(ui: &mut Ui, desk: &mut Desk<'_>, level: &Level<'_>) {
    let design = desk.design;
    let (owner, name) = (level.body.owner(), &level.body.name);
    let symbol = design.compiled().symbols.levels.get(name).map(Symbol::Level);
    if let Some(symbol) = symbol
        && ui.button("Rename level").clicked()
    {
        desk.rename(symbol);
    }
    if ui.button("Duplicate level").clicked() {
        desk.edit(level.duplicate());
    }
    let all = Vec::from_iter(design.declared(Block::Level));
    let place = all.iter().position(|other| other.head == level.body.head).expect("it is one of the levels");
    let mut offer = |ui: &mut Ui, words: String, other: usize| {
        let other =
            all.get(other).filter(|other| other.head.file == level.body.head.file && other.head != level.body.head);
        if ui.add_enabled(other.is_some(), Button::new(words)).clicked()
            && let Some(change) = other.and_then(|other| level.move_past(other))
        {
            desk.edit(change);
        }
    };
    offer(ui, "Move earlier".into(), place.wrapping_sub(1));
    offer(ui, "Move later".into(), place + 1);
    if all.len() > 2 {
        ui.menu_button("Move to", |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                for (index, other) in all.iter().enumerate().filter(|&(index, _)| index != place) {
                    offer(ui, format!("{} {}", if index < place { "Before" } else { "After" }, other.name), index);
                }
            });
        });
    }
    if let Some(symbol) = symbol {
        desk.uses(ui, symbol);
    }
    ui.separator();
    if ui.button("Use a Tiled map…").clicked() {
        let owner = owner.clone();
        desk.choose_file("Choose a Tiled map", FileKind::Map, move |design: &Design, path: &str| {
            design.set_line(&owner, &|it| matches!(it, Declaration::Map(_)), &format!("map {}", quote(path)))
        });
    }
    if ui.button("Delete level").clicked() {
        desk.delete(name, symbol, design.delete(&owner));
    }
}

pub fn maps(ui: &mut Ui, work: &mut Work<'_, '_>) {
    for &(spot, path) in &work.level.maps {
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::strong(ui, "Made in Tiled"));
            let about =
                "Change its tiles and things there, and they show here once you save. You can add more on top here.";
            ui.weak(crate::words::shortened(&path.text).to_string()).on_hover_text(about);
            if icons::labelled(ui, icons::LINK, "Open in Tiled").on_hover_text(about).clicked() {
                let path = work.desk.project.locate(spot.file, &path.text);
                open_in_tiled(work.desk, &path);
            }
            if icons::button(ui, icons::CROSS, "Stop using this map").clicked() {
                work.desk.edit(work.desk.design.remove([spot]));
            }
        });
    }
}

fn open_in_tiled(desk: &mut Desk<'_>, path: &Path) {
    let host = desk.project.host();
    let why = if !desk.project.is_on_disk() || host.files().entry(path).is_none() {
        "The map is not yet a file of your own. Save the game first.".to_owned()
    } else if let Err(error) = host.hand_over("Tiled", path) {
        format!(
            "Tiled could not be started: {error}. It is free, from mapeditor.org. Open this file in it:\n{}",
            path.display()
        )
    } else {
        return;
    };
    desk.commands.push(Command::ask(Question::message("The map was not opened", why)));
}
