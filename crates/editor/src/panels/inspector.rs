//! The values of an instance, the globals and the groups.

use super::{scrolling, surroundings, switch, value_buttons};
use crate::command::{Commands, Inspected, RunCommand};
use crate::run::Run;
use crate::{theme, words};
use egui::{Align, Button, DragValue, Frame, Label, Layout, Panel, ScrollArea, TextEdit, Ui};
use fastloop_debugger::Watch;
use fastloop_document::gestures::ready_made::{Standing, standing};
use fastloop_program::{Ability, Column, PROPERTIES, Value, name_key};
use fastloop_runtime::Instance;

const LIST_WIDTH: f32 = 140.0;
/// What a row takes besides its name.
const BUTTONS_WIDTH: f32 = 146.0;
const FIELD_WIDTH: f32 = 48.0;

struct Row {
    name: String,
    watch: Watch,
    value: Value,
    standing: Standing,
}

pub fn show(ui: &mut Ui, run: &Run, out: &mut Commands) {
    let frame = Frame::NONE.inner_margin(egui::Margin { right: theme::TIGHT as i8, ..Default::default() });
    Panel::left("things").frame(frame).resizable(false).exact_size(LIST_WIDTH).show(ui, |ui| list(ui, run, out));
    let margin = egui::Margin { left: theme::GAP as i8, ..Default::default() };
    Frame::NONE.inner_margin(margin).show(ui, |ui| {
        surroundings::locals(ui, run);
        scrolling(ui, |ui| match (run.inspected, run.inspected_instance()) {
            (_, Some(instance)) => {
                ties(ui, run, instance, out);
                by_standing(ui, run, instance_rows(run, instance), out);
            }
            (Inspected::Instance(id), None) => {
                ui.weak(format!("No instance has the id {id} at this moment."));
            }
            (Inspected::Globals, _) if run.program().globals.iter().all(|global| global.is_constant) => {
                ui.weak("This game has no globals.");
            }
            (Inspected::Globals, _) => by_standing(ui, run, global_rows(run), out),
            (Inspected::Groups, _) => groups(ui, run),
            (Inspected::Step, _) => surroundings::step(ui, run, out),
            (Inspected::Waiting, _) => surroundings::waiting(ui, run, out),
        })
    });
}

fn list(ui: &mut Ui, run: &Run, out: &mut Commands) {
    let world = run.world();
    let mut fixed =
        vec![(Inspected::Globals, "Globals"), (Inspected::Groups, "Groups"), (Inspected::Step, "Call stack")];
    if !run.program().waits.is_empty() {
        fixed.push((Inspected::Waiting, "Waiting"));
    }
    let count = fixed.len() + world.instances().count();
    let height = ui.spacing().interact_size.y;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().id_salt("list").auto_shrink(false).show_rows(ui, height, count, |ui, shown| {
        let entry = |instance: Instance| {
            let id = world.whole(instance, Column::ID);
            let name = &run.program().objects[instance.object].name;
            let is_alone = world.table(instance.object).living() == 1;
            (Inspected::Instance(id), if is_alone { name.clone() } else { format!("{name} {id}") })
        };
        let first = fixed.iter().skip(shown.start).map(|&(inspected, name)| (inspected, name.to_owned()));
        let entries = first.chain(world.instances().skip(shown.start.saturating_sub(fixed.len())).map(entry));
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            for (inspected, name) in entries.take(shown.len()) {
                let button = ui.add(Button::selectable(run.inspected == inspected, &name).truncate());
                if button.accessible_name(format!("Inspect {name}")).clicked() {
                    out.push(RunCommand::Inspect(inspected).into());
                }
            }
        });
    });
}

/// Whether it is frozen, and what it is attached to.
fn ties(ui: &mut Ui, run: &Run, instance: Instance, out: &mut Commands) {
    let world = run.world();
    let owner = world.attached_to(instance);
    if owner.is_none() && !world.is_frozen(instance) {
        return;
    }
    ui.horizontal(|ui| {
        if world.is_frozen(instance) {
            ui.colored_label(theme::colours(ui).warning, "Frozen");
        }
        if let Some(owner) = owner {
            ui.label("Attached to");
            if ui.link(format!("{} {}", run.program().objects[owner.object].name, world.id(owner))).clicked() {
                out.push(RunCommand::Inspect(Inspected::Instance(world.id(owner))).into());
            }
        }
    });
}

fn instance_rows(run: &Run, instance: Instance) -> Vec<Row> {
    let world = run.world();
    let object = &run.program().objects[instance.object];
    let game = &run.debugger.loaded().compiled;
    let declared = &game.symbols.subject(instance.object.into()).values;
    let standing_of = |name| declared.get(name).map_or(Standing::Own, |id| standing(game, id));
    let own = object.values.iter().map(|(name, column)| ((name.as_str(), *column), standing_of(name)));
    let flips = [("X flip", Column::X_FLIP), ("Y flip", Column::Y_FLIP)];
    let properties = PROPERTIES.into_iter().filter(|&(name, column)| {
        let is_hidden = object.values.iter().any(|(own, _)| name_key(own) == name_key(name));
        !is_hidden && Ability::of(column).is_some_and(|ability| object.abilities.has(ability))
    });
    let position = [("X position", Column::X), ("Y position", Column::Y)];
    let text = object.is_text.then_some(("text", Column::TEXT));
    let first = position.into_iter().chain(text).map(|column| (column, Standing::Own));
    let columns = first.chain(own).chain(flips.into_iter().chain(properties).map(|column| (column, Standing::Offered)));
    let row = |((name, column), standing): ((&str, Column), Standing)| {
        let mut watch = Watch::of(world, instance, name);
        let table = world.table(instance.object);
        // An only instance needs no id, and its watch then outlasts the level.
        if table.living() == 1 {
            watch.id = None;
        }
        Row { name: name.to_owned(), watch, value: table.value(column, instance.row), standing }
    };
    columns.map(row).collect()
}

fn global_rows(run: &Run) -> Vec<Row> {
    let game = &run.debugger.loaded().compiled;
    let row = |global: &fastloop_program::Global| Row {
        standing: game.symbols.globals.get(&global.name).map_or(Standing::Own, |id| standing(game, id)),
        name: global.name.clone(),
        watch: Watch::new(fastloop_syntax::spell_name(&global.name)),
        value: run.world().register(global.register),
    };
    run.program().globals.iter().filter(|global| !global.is_constant).map(row).collect()
}

/// The maker's own come first, and what the movements keep for themselves is folded away.
fn by_standing(ui: &mut Ui, run: &Run, mut all: Vec<Row>, out: &mut Commands) {
    all.sort_by_key(|row| row.standing);
    let (shown, inner) = all.split_at(all.partition_point(|row| row.standing < Standing::Inner));
    rows(ui, run, shown, out);
    if !inner.is_empty() {
        ui.collapsing("The workings of movements", |ui| rows(ui, run, inner, out));
    }
}

fn rows(ui: &mut Ui, run: &Run, rows: &[Row], out: &mut Commands) {
    let font = egui::FontId::proportional(theme::BODY_TEXT);
    let longest = rows.iter().map(|row| words::start_of(&row.name)).max_by_key(|name| name.len()).unwrap_or_default();
    let longest = ui.painter().layout_no_wrap(longest.into(), font, egui::Color32::PLACEHOLDER).size().x;
    let count = ((ui.available_width() / (BUTTONS_WIDTH + longest.max(80.0))) as usize).max(1);
    ui.spacing_mut().item_spacing = egui::vec2(theme::GAP, 3.0);
    ui.spacing_mut().button_padding.x = theme::TIGHT;
    ui.columns(count, |columns| {
        for (at, row) in rows.iter().enumerate() {
            columns[at % count].push_id(&row.watch, |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| line(ui, run, row, out)));
            });
        }
    });
}

/// From right to left.
fn line(ui: &mut Ui, run: &Run, Row { name, watch, value, .. }: &Row, out: &mut Commands) {
    if switch(ui, run.watches.contains(watch), ["◇", "◆"], &format!("Watch {name}")).clicked() {
        out.push(RunCommand::ToggleWatch(watch.clone()).into());
    }
    value_buttons(ui, run, watch, name, out);
    ui.spacing_mut().interact_size.x = FIELD_WIDTH;
    let mut edited = value.clone();
    let field = match &mut edited {
        Value::Whole(number) => ui.add(DragValue::new(number).speed(0.2).update_while_editing(false)),
        Value::Decimal(number) => {
            ui.add(DragValue::new(number).speed(0.02).max_decimals(3).update_while_editing(false))
        }
        Value::Text(text) if words::start_of(text) != text => {
            let label = Label::new(words::shortened(text)).truncate();
            ui.add_sized([FIELD_WIDTH * 1.5, ui.spacing().interact_size.y], label)
        }
        Value::Text(text) => ui.add(TextEdit::singleline(text).desired_width(FIELD_WIDTH * 1.5)),
    };
    if field.accessible_name(format!("Value of {name}")).changed() && edited != *value {
        out.push(RunCommand::SetValue(watch.clone(), edited.literal()).into());
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
}

fn groups(ui: &mut Ui, run: &Run) {
    let groups = &run.program().groups;
    let colours = theme::colours(ui);
    if groups.is_empty() {
        ui.weak("This game has no groups.");
    }
    for (id, group) in groups.iter_enumerated() {
        let depth = std::iter::successors(group.parent, |&parent| groups[parent].parent).count();
        let (state, colour) = match (run.world().is_active(id), run.world().is_switched_on(id)) {
            (true, _) => ("✓ active", colours.good),
            (false, true) => ("✗ inside an inactive group", colours.weak),
            (false, false) => ("✗ inactive", colours.bad),
        };
        ui.horizontal(|ui| {
            ui.add_space(depth as f32 * theme::WIDE);
            ui.label(&group.name);
            ui.colored_label(colour, state);
        });
    }
}
