//! The game's globals, constants, lists and grids, with what each starts as.

use crate::icons;
use crate::views::fields::{self, Desk, Line, form, row};
use egui::{ComboBox, Label, RichText, Ui};
use fastloop_analysis::Analysis;
use fastloop_compiler::Symbol;
use fastloop_document::gestures::deleting::Deletion;
use fastloop_document::gestures::design::{Owner, Spot, variable_of};
use fastloop_document::gestures::game::{Collection, Keeping};
use fastloop_document::gestures::{Change, Edit};
use fastloop_program::Type;
use fastloop_syntax::{FileId, Variable};

const LARGEST_GRID_SIDE: i32 = 1000;
const KEEPINGS: [(Keeping, &str); 3] =
    [(Keeping::ForTheRun, "Changes in play"), (Keeping::Saved, "Saved between runs"), (Keeping::Constant, "Constant")];
const TYPES: [(Type, &str); 3] = [(Type::Whole, "Whole numbers"), (Type::Decimal, "Decimals"), (Type::Text, "Texts")];

fn choice<T: Copy + PartialEq>(ui: &mut Ui, name: &str, old: T, choices: &[(T, &str)]) -> Option<T> {
    let mut new = old;
    let shown = choices.iter().find(|choice| choice.0 == old).map_or("", |choice| choice.1);
    let list = ComboBox::from_id_salt(name).width(150.0).selected_text(shown).show_ui(ui, |ui| {
        for &(choice, words) in choices {
            ui.selectable_value(&mut new, choice, words);
        }
    });
    list.response.accessible_name(name);
    (new != old).then_some(new)
}

fn rename_or_remove(ui: &mut Ui, desk: &mut Desk<'_>, name: &str, symbol: Option<Symbol>, spot: Spot) {
    desk.more(ui, name, symbol);
    if icons::button(ui, icons::BIN, &format!("Remove {name}")).clicked() {
        desk.delete(name, symbol, Deletion { change: desk.design.remove([spot]), lines: vec![spot], instances: 0 });
    }
}

/// The game's own come first, and those of the sheets that it includes are folded away.
fn by_sheet<T>(ui: &mut Ui, lines: &[(Spot, T)], mut show: impl FnMut(&mut Ui, Spot, &T)) {
    let mut rows = |ui: &mut Ui, is_own: bool| {
        form(ui, if is_own { "own" } else { "included" }, |ui| {
            for (spot, line) in lines.iter().filter(|(spot, _)| (spot.file == FileId::MAIN) == is_own) {
                show(ui, *spot, line);
            }
        });
    };
    rows(ui, true);
    if lines.iter().any(|(spot, _)| spot.file != FileId::MAIN) {
        ui.collapsing("From included sheets", |ui| rows(ui, false));
    }
}

pub fn globals(ui: &mut Ui, desk: &mut Desk<'_>) {
    let lines = desk.design.lines(&Owner::Game);
    let globals = Vec::from_iter(lines.filter_map(|(spot, it)| Some((spot, (Keeping::of(it)?, variable_of(it)?)))));
    if globals.is_empty() {
        ui.weak("Numbers and texts that last from level to level, such as the score.");
    }
    by_sheet(ui, &globals, |ui, spot, &(keeping, variable)| {
        row(ui, &variable.name.text, |ui| global(ui, desk, spot, keeping, variable));
    });
    if ui.button("+ New global").clicked() {
        desk.ask_for_name("New global", |design, name| design.add_value(&Owner::Game, name));
    }
}

fn global(ui: &mut Ui, desk: &mut Desk<'_>, spot: Spot, keeping: Keeping, variable: &Variable) {
    let design = desk.design;
    let name = &variable.name.text;
    let id = design.compiled().symbols.globals.get(name);
    let old = variable.literal.as_ref().map_or("0", |(_, span)| design.slice(*span));
    let line = Line { name: &format!("Start of {name}"), old, hint: "", width: 90.0 };
    desk.text(ui, line, |typed| design.set_start(variable, typed));
    if let Some(keeping) = choice(ui, &format!("Kind of {name}"), keeping, &KEEPINGS) {
        desk.edit(design.set_keeping(spot, keeping));
    }
    rename_or_remove(ui, desk, name, id.map(Symbol::Variable), spot);
    let help = id.map_or("", |id| Analysis::of(design.compiled()).help_of(id));
    ui.add(Label::new(RichText::new(help).weak().small()).truncate());
}

pub fn lists(ui: &mut Ui, desk: &mut Desk<'_>) {
    let design = desk.design;
    let lists =
        Vec::from_iter(design.lines(&Owner::Game).filter_map(|(spot, it)| Some((spot, design.collection(it)?))));
    if lists.is_empty() {
        ui.weak("Many values under one name: in a row, or in columns and rows.");
    }
    by_sheet(ui, &lists, |ui, spot, list| row(ui, &list.name, |ui| collection(ui, desk, spot, list)));
    ui.horizontal(|ui| {
        for (heading, is_grid) in [("New list", false), ("New grid", true)] {
            if ui.button(format!("+ {heading}")).clicked() {
                desk.ask_for_name(heading, move |design, name| design.add_list(name, is_grid));
            }
        }
    });
}

fn collection(ui: &mut Ui, desk: &mut Desk<'_>, spot: Spot, list: &Collection) {
    let design = desk.design;
    let name = &list.name;
    let written = |new: Collection| Change::from(Edit::at(design.code(spot), new.code()));
    let with_items = |items: Vec<String>| written(Collection { items, ..list.clone() });
    let old = &list.items.join(", ");
    if let Some(size) = list.grid {
        let names = [&*format!("Columns of {name}"), "×", &*format!("Rows of {name}")];
        if let Some(size) = fields::pair(ui, names, size, 1..=LARGEST_GRID_SIDE) {
            desk.adjust(written(Collection { grid: Some(size), ..list.clone() }));
        }
        ui.weak("filled with");
        let line = Line { name: &format!("Start of {name}"), old, hint: "0", width: 70.0 };
        desk.text(ui, line, |typed| with_items(vec![design.start(typed)]));
    } else {
        let width = if list.items.is_empty() { 104.0 } else { 260.0 };
        let line = Line { name: &format!("Items of {name}"), old, hint: "3, 5, 8", width };
        desk.text(ui, line, |typed| with_items(design.items(typed)));
        if list.items.is_empty()
            && let Some(holds) = choice(ui, &format!("Kind of {name}"), list.holds, &TYPES)
        {
            desk.edit(written(Collection { holds, ..list.clone() }));
        }
    }
    let mut is_saved = list.is_saved;
    let saved = ui.checkbox(&mut is_saved, "Saved").on_hover_text("It is kept between runs");
    if saved.accessible_name(format!("Save {name}")).changed() {
        desk.edit(written(Collection { is_saved, ..list.clone() }));
    }
    let symbol = design.compiled().symbols.lists.get(name).map(|list| Symbol::List(list.id));
    rename_or_remove(ui, desk, name, symbol, spot);
}
