//! A thing's values, with what each starts as.

use crate::views::fields::{Desk, Line, small_button};
use egui::{Align, CollapsingHeader, Label, Layout, RichText, Ui, vec2};
use fastloop_analysis::Analysis;
use fastloop_compiler::{Symbol, Thing};
use fastloop_document::gestures::deleting::Deletion;
use fastloop_document::gestures::design::{Design, Owner, variable_of};
use fastloop_document::gestures::ready_made::{Setting, Standing, standing};
use fastloop_program::name_key;
use fastloop_syntax::{Declaration, Name, Variable, spell_name};

const NAME_WIDTH: f32 = 128.0;

/// With its help under it, where that has the panel's whole width.
fn row(ui: &mut Ui, caption: &str, help: &str, fields: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(
            vec2(NAME_WIDTH, ui.available_height()),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(NAME_WIDTH);
                ui.add(Label::new(caption).truncate());
            },
        );
        fields(ui);
    });
    if !help.is_empty() {
        ui.add(Label::new(RichText::new(crate::words::shortened(help)).weak().small()).wrap());
        // It is then nearer to its own field than to the next.
        ui.add_space(ui.spacing().item_spacing.y);
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    let design = desk.design;
    let symbols = &design.compiled().symbols;
    let Owner::Thing(thing) = owner else { return };
    let Some(Thing::Subject(id)) = symbols.things.get(thing) else { return };
    let names = &symbols.subject(id).values;
    let start = |variable: &Variable| variable.literal.as_ref().map_or("0", |(_, span)| design.slice(*span));
    let help = |name: &str| names.get(name).map_or("", |id| Analysis::of(design.compiled()).help_of(id));
    let own: Vec<_> = design.lines(owner).filter_map(|(spot, it)| Some((spot, variable_of(it)?))).collect();
    let is_inner = |name: &str| names.get(name).is_some_and(|id| standing(design.compiled(), id) == Standing::Inner);
    let mut families = Vec::new();
    for family in families_of(design, owner) {
        let declared = design.lines(&Owner::Thing(family.text.clone())).filter_map(|(_, it)| variable_of(it));
        families.push((family, Vec::from_iter(declared.filter(|it| !is_inner(&it.name.text)))));
    }
    let is_same = |a: &Variable, b: &Variable| name_key(&a.name.text) == name_key(&b.name.text);
    for &(spot, variable) in &own {
        // One that is tuned keeps its place among its family's.
        if families.iter().any(|(_, inherited)| inherited.iter().any(|it| is_same(it, variable))) {
            continue;
        }
        let name = &variable.name.text;
        let is_timer = matches!(design.declaration(spot), Some(Declaration::Timer(_)));
        row(ui, &if is_timer { format!("{name} (timer)") } else { name.clone() }, help(name), |ui| {
            let line = Line { name: &format!("Start of {name}"), old: start(variable), hint: "", width: 64.0 };
            desk.text(ui, line, |typed| design.set_start(variable, typed));
            desk.more(ui, name, names.get(name).map(Symbol::Variable));
            if small_button(ui, "×", &format!("Remove {name}")) {
                let deletion = Deletion { change: design.remove([spot]), lines: vec![spot], instances: 0 };
                desk.delete(name, names.get(name).map(Symbol::Variable), deletion);
            }
        });
    }
    ui.horizontal(|ui| {
        let kinds =
            [("value", "A number or a text that each instance has"), ("timer", "It counts down by 1 each frame, to 0")];
        for (keyword, help) in kinds {
            if ui.button(format!("+ New {keyword}")).on_hover_text(help).clicked() {
                let owner = owner.clone();
                desk.ask_for_name(&format!("New {keyword}"), move |design, name| {
                    design.add_variable(&owner, keyword, name)
                });
            }
        }
    });
    for (family, inherited) in families {
        if inherited.is_empty() {
            continue;
        }
        let shared = shared_start(&Vec::from_iter(inherited.iter().map(|it| it.name.text.as_str())));
        let tuned = |usual: &Variable| own.iter().copied().find(|(_, own)| is_same(own, usual));
        let is_any_tuned = inherited.iter().any(|usual| tuned(usual).is_some());
        CollapsingHeader::new(format!("From {}", family.text)).default_open(is_any_tuned).show(ui, |ui| {
            for usual in inherited {
                let (name, tuned) = (&usual.name.text, tuned(usual));
                let old = start(tuned.map_or(usual, |(_, own)| own));
                let line = Line { name: &format!("Start of {name}"), old, hint: "", width: 64.0 };
                let change = |typed: &str| match tuned {
                    Some((_, own)) => design.set_start(own, typed),
                    None => {
                        let line = format!("value {} = {}", spell_name(name), design.start(typed));
                        design.add_line(owner, &|it| variable_of(it).is_some(), &line)
                    }
                };
                row(ui, &name[shared..], help(name), |ui| {
                    let usual_start = usual.literal.as_ref().map(|(_, span)| design.slice(*span));
                    match Setting::of(help(name), usual_start) {
                        Setting::ToRead if tuned.is_none() => _ = ui.weak("for events to read"),
                        Setting::Switch if old == "0" || old == "1" => {
                            let mut is_on = old == "1";
                            let tick = ui.checkbox(&mut is_on, if old == "1" { "1, on" } else { "0, off" });
                            if tick.accessible_name(line.name).changed() {
                                desk.edit(change(if is_on { "1" } else { "0" }));
                            }
                        }
                        _ => desk.text(ui, line, change),
                    }
                    if let Some((spot, _)) = tuned
                        && small_button(ui, "×", &format!("Use the usual {name}"))
                    {
                        desk.edit(design.remove([spot]));
                    }
                });
            }
        });
    }
}

/// The bytes of the whole words that all start with, such as `top down `. A movement's heading has said those.
fn shared_start(names: &[&str]) -> usize {
    let [first, _, ..] = names else { return 0 };
    let mut ends = first.rmatch_indices(' ').map(|(space, _)| space + 1);
    ends.find(|&end| names.iter().all(|name| name.starts_with(&first[..end]))).unwrap_or(0)
}

/// Those that its lines name, and then those that they are in.
fn families_of<'a>(design: &'a Design, owner: &Owner) -> Vec<&'a Name> {
    let mut families: Vec<&Name> = Vec::new();
    let mut next = Some(owner.clone());
    let mut followed = 0;
    while let Some(owner) = next {
        for (_, declaration) in design.lines(&owner) {
            if let Declaration::InFamily(family) = declaration
                && families.iter().all(|known| name_key(&known.text) != name_key(&family.text))
            {
                families.push(family);
            }
        }
        next = families.get(followed).map(|family| Owner::Thing(family.text.clone()));
        followed += 1;
    }
    families
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_that_all_share_are_left_out() {
        assert_eq!(shared_start(&["top down speed", "top down steer X"]), "top down ".len());
        assert_eq!(shared_start(&["jump speed", "jumps left"]), 0);
        assert_eq!(shared_start(&["hit points"]), 0);
    }
}
