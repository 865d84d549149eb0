//! The page of one object, backdrop or family.

use super::{ObjectsView, values};
use crate::theme;
use crate::views::fields::{Desk, Line, section, small_button};
use egui::{Align, Layout, Ui};
use fastloop_compiler::{Symbol, Thing};
use fastloop_document::Library;
use fastloop_document::gestures::design::{Kind, Owner};
use fastloop_document::gestures::movements::Movement;
use fastloop_syntax::{Block, Declaration, quote};

impl ObjectsView {
    pub(super) fn thing_page(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, library: &Library) {
        let design = desk.design;
        let owner = &self.chosen.clone();
        let body = design.bodies_of(owner)[0];
        let symbols = &design.compiled().symbols;
        let thing = symbols.things.get(&body.name);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Delete").clicked() {
                    desk.delete(&body.name, thing.map(Symbol::Thing), design.delete(owner));
                }
                if let Some(symbol) = thing.map(Symbol::Thing) {
                    desk.uses(ui, symbol);
                    if ui.button("Rename").clicked() {
                        desk.rename(symbol);
                    }
                }
                let name = egui::Label::new(theme::heading(ui, &body.name)).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
            });
        });
        if body.block != Block::Family {
            self.look(ui, desk, body);
        }
        match (body.block, thing) {
            (Block::Backdrop, _) => return backdrop_kind(ui, desk, owner),
            (Block::Family, Some(Thing::Subject(id))) => {
                let members = symbols.subject(id).members.iter().map(|&member| &*symbols.subject(member.into()).name);
                section(ui, "Members");
                ui.label(members.collect::<Vec<_>>().join(", "));
                ui.weak("An object joins on its own page, under Movement and families.");
            }
            _ => {
                switches(ui, desk, owner);
                self.families(ui, desk, owner, library);
            }
        }
        section(ui, "Values");
        values::show(ui, desk, owner);
    }

    fn families(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner, library: &Library) {
        let design = desk.design;
        let things = &design.compiled().symbols.things;
        let is_joining = |declaration: &Declaration| matches!(declaration, Declaration::InFamily(_));
        let joined: Vec<_> = (design.lines(owner))
            .filter_map(|(spot, it)| if let Declaration::InFamily(name) = it { Some((spot, &name.text)) } else { None })
            .collect();
        let is_in =
            |family: &str| things.get(family).is_some_and(|it| joined.iter().any(|own| things.get(own.1) == Some(it)));
        section(ui, "Movement and families");
        for &(spot, family) in &joined {
            ui.horizontal(|ui| {
                ui.label(family);
                if small_button(ui, "×", &format!("Leave {family}")) {
                    desk.edit(design.remove([spot]));
                }
            });
        }
        ui.horizontal(|ui| {
            ui.menu_button("+ Movement", |ui| {
                for movement in self.movements.get_or_insert_with(|| Movement::all(library)) {
                    let button = ui.add_enabled(!is_in(&movement.family), egui::Button::new(&movement.family));
                    let is_chosen = button.on_hover_text(&movement.about).clicked();
                    if is_chosen {
                        desk.edit(design.give_movement(desk.project, owner, movement));
                    }
                }
            });
            let others: Vec<_> = design.declared(Block::Family).filter(|family| !is_in(&family.name)).collect();
            let list = |ui: &mut Ui| {
                for family in &others {
                    let line = format!("in family {}", quote(&family.name));
                    if ui.button(&family.name).clicked() {
                        desk.edit(design.add_line(owner, &is_joining, &line));
                    }
                }
            };
            ui.add_enabled_ui(!others.is_empty(), |ui| ui.menu_button("+ Family", list));
        });
    }
}

fn switches(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    use Declaration::*;
    let design = desk.design;
    let is_text = |it: &Declaration| matches!(it, Text(_));
    let switches: [(&str, &str, &str, Kind<'_>); 5] = [
        ("Solid", "solid", "Others meet it as they meet a backdrop", &|it| matches!(it, Solid(_))),
        ("Invisible", "invisible", "It is not drawn, but it still overlaps", &|it| matches!(it, Invisible)),
        ("Fixed to screen", "fixed to screen", "It stays put as the view scrolls", &|it| matches!(it, FixedToScreen)),
        ("Size from map", "size from map", "It is as large as the shape that places it in a map", &|it| {
            matches!(it, SizeFromMap)
        }),
        ("Shows text", "text \"Text\"", "It is drawn as words, such as a score", &is_text),
    ];
    ui.add_space(theme::GAP);
    ui.horizontal_wrapped(|ui| {
        for (name, line, help, kind) in switches {
            let mut is_on = design.last(owner, kind).is_some();
            if ui.checkbox(&mut is_on, name).on_hover_text(help).changed() {
                desk.edit(if is_on { design.set_line(owner, kind, line) } else { design.remove_lines(owner, kind) });
            }
        }
    });
    if let Some(Text(words)) = design.last(owner, &is_text) {
        let line = Line { name: "Starting text", old: &words.text, hint: "Its words at the start", width: 260.0 };
        desk.text(ui, line, |typed| design.set_line(owner, &is_text, &format!("text {}", quote(typed))));
    }
}

fn backdrop_kind(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    use Declaration::*;
    let is_kind = |declaration: &Declaration| matches!(declaration, Obstacle | Platform | Ladder | Scenery);
    let present = desk.design.last(owner, &is_kind).unwrap_or(&Obstacle);
    section(ui, "Kind");
    for (kind, line, name) in [
        (Obstacle, "obstacle", "Obstacle: a floor or a wall"),
        (Platform, "platform", "Platform: stood on, and jumped through from below"),
        (Ladder, "ladder", "Ladder: climbed"),
        (Scenery, "scenery", "Scenery: only looked at"),
    ] {
        if ui.radio(*present == kind, name).clicked() {
            desk.edit(desk.design.set_line(owner, &is_kind, line));
        }
    }
}
