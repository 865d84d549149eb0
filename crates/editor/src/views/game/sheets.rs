//! The sheets that the game's own includes.

use crate::command::Command;
use crate::dialogs::Prompt;
use crate::icons;
use crate::settings::View;
use crate::verbs::Verb;
use crate::views::fields::Desk;
use egui::{Button, ScrollArea, Ui};
use fastloop_document::gestures::design::{Design, Owner};
use fastloop_document::gestures::movements::Movement;
use fastloop_document::{Library, Project};
use fastloop_host::relative_to;
use fastloop_syntax::{Declaration, FileId};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, library: &Library, movements: &mut Option<Vec<Movement>>) {
    let design = desk.design;
    let mut is_empty = true;
    for (spot, declaration) in design.lines(&Owner::Game).filter(|(spot, _)| spot.file == FileId::MAIN) {
        let Declaration::Include(written) = declaration else { continue };
        is_empty = false;
        ui.horizontal(|ui| {
            if ui.link(&written.text).on_hover_text("Show its events").clicked() {
                open(desk, &written.text);
            }
            if icons::button(ui, icons::CROSS, &format!("Stop including {}", written.text)).clicked() {
                desk.edit(design.remove([spot]));
            }
        });
    }
    if is_empty {
        ui.weak("More files of events, such as a ready movement or all that enemies do.");
    }
    ui.horizontal(|ui| {
        let sheet = ui.button("+ Sheet").on_hover_text("A new one, or one that is in the game's folder");
        if sheet.clicked() {
            let include = |project: &Project, name: &str| Design::new(project.compiled()).add_sheet(project, name);
            desk.commands.push(Command::ask(Prompt::new("Include a sheet", "", include)));
        }
        ui.menu_button("+ From the library", |ui| {
            ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                for movement in movements.get_or_insert_with(|| Movement::all(library)) {
                    let is_new = design.compiled().symbols.things.get(&movement.family).is_none();
                    if ui.add_enabled(is_new, Button::new(&movement.family)).on_hover_text(&movement.about).clicked() {
                        desk.edit(design.include_movement(desk.project, movement));
                    }
                }
            });
        });
    });
}

fn open(desk: &mut Desk<'_>, written: &str) {
    let files = desk.project.files();
    let wanted = files.identity(&relative_to(desk.project.path(), written, files));
    if let Some(file) = desk.design.compiled().sources.files.position(|sheet| files.identity(&sheet.path) == wanted) {
        desk.commands.extend([Command::ShowFile(file), Command::Do(Verb::Show(View::Events))]);
    }
}
