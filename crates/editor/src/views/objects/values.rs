//! The game's globals, or a thing's values, with what each starts as.

use crate::views::fields::{self, Desk, Line, form, small_button};
use egui::Ui;
use fastloop_compiler::{Symbol, Thing};
use fastloop_document::gestures::deleting::Deletion;
use fastloop_document::gestures::design::{Owner, variable_of};
use fastloop_program::name_key;
use fastloop_syntax::{Declaration, Variable, spell_name};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    let design = desk.design;
    let symbols = &design.compiled().symbols;
    let names = match owner {
        Owner::Thing(name) if let Some(Thing::Subject(id)) = symbols.things.get(name) => &symbols.subject(id).values,
        _ => &symbols.globals,
    };
    let start = |variable: &Variable| variable.literal.as_ref().map_or("0", |(_, span)| design.slice(*span));
    let own: Vec<_> = design.lines(owner).filter_map(|(spot, it)| Some((spot, variable_of(it)?))).collect();
    form(ui, "values", |ui| {
        for &(spot, variable) in &own {
            let name = &variable.name.text;
            fields::row(ui, name, |ui| {
                let line = Line { name: &format!("Start of {name}"), old: start(variable), hint: "", width: 64.0 };
                desk.text(ui, line, |typed| design.set_start(variable, typed));
                desk.more(ui, name, names.get(name).map(Symbol::Variable));
                if small_button(ui, "×", &format!("Remove {name}")) {
                    let deletion = Deletion { change: design.remove([spot]), lines: vec![spot], instances: 0 };
                    desk.delete(name, names.get(name).map(Symbol::Variable), deletion);
                }
            });
        }
    });
    let what = if *owner == Owner::Game { "global" } else { "value" };
    if ui.button(format!("+ New {what}")).clicked() {
        let owner = owner.clone();
        desk.ask_for_name(&format!("New {what}"), move |design, name| design.add_value(&owner, name));
    }
    for (_, declaration) in design.lines(owner) {
        let Declaration::InFamily(family) = declaration else { continue };
        let is_own = |it: &&Variable| own.iter().any(|(_, own)| name_key(&own.name.text) == name_key(&it.name.text));
        let inherited = design.lines(&Owner::Thing(family.text.clone())).filter_map(|(_, it)| variable_of(it));
        let inherited: Vec<_> = inherited.filter(|it| !is_own(it)).collect();
        if inherited.is_empty() {
            continue;
        }
        let rows = |ui: &mut Ui| {
            for variable in inherited {
                let name = &variable.name.text;
                let line = Line { name: &format!("Start of {name}"), old: start(variable), hint: "", width: 64.0 };
                let own_line = |typed: &str| {
                    let line = format!("value {} = {}", spell_name(name), design.start(typed));
                    design.add_line(owner, &|it| variable_of(it).is_some(), &line)
                };
                fields::row(ui, name, |ui| desk.text(ui, line, own_line));
            }
        };
        ui.collapsing(format!("From {}", family.text), |ui| form(ui, &family.text, rows));
    }
}
