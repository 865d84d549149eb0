//! The list of breakpoints, with their conditions.

use super::{line_link, scrolling, small_button};
use crate::command::{Commands, RunCommand};
use crate::run::Run;
use crate::theme;
use egui::{ComboBox, Label, TextEdit, Ui};
use fastloop_debugger::{Breakpoint, Place};

const CONDITION_WIDTH: f32 = 150.0;
const INSTANCE_WIDTH: f32 = 96.0;
const MOST_INSTANCES: usize = 200;

pub fn show(ui: &mut Ui, run: &Run, out: &mut Commands) {
    scrolling(ui, |ui| {
        for (index, breakpoint) in run.debugger.breakpoints().iter().enumerate() {
            ui.push_id(index, |ui| ui.horizontal(|ui| line(ui, run, index, breakpoint, out)));
            if let Some(error) = run.debugger.breakpoint_error(index) {
                ui.colored_label(
                    theme::colours(ui).bad,
                    format!("⚠ It cannot stop: {}. {}", error.message, error.help),
                );
            }
        }
        ui.weak(
            "Select an event, a condition or an action and press F9. To stop when a value changes, click ○ beside it.",
        );
    });
}

fn line(ui: &mut Ui, run: &Run, index: usize, breakpoint: &Breakpoint, out: &mut Commands) {
    let mut edited = breakpoint.clone();
    let number = index + 1;
    let is_removed = small_button(ui, "×", &format!("Remove breakpoint {number}")).clicked();
    ui.checkbox(&mut edited.enabled, "").accessible_name(format!("Use breakpoint {number}"));
    let field = TextEdit::singleline(&mut edited.condition).hint_text("Only if…").desired_width(CONDITION_WIDTH);
    ui.add(field).accessible_name(format!("Condition of breakpoint {number}"));
    let words = match &breakpoint.place {
        &Place::Clause(clause) => {
            instance_chooser(ui, run, &mut edited.id, number);
            line_link(ui, run, clause, out);
            crate::words::shortened(run.debugger.loaded().words(clause)).into_owned()
        }
        Place::Change(watch) => format!("{watch} changes"),
    };
    ui.add(Label::new(words).truncate());
    if is_removed {
        out.push(RunCommand::ToggleBreakpoint(edited.place).into());
    } else if edited != *breakpoint {
        out.push(RunCommand::ChangeBreakpoint(index, edited).into());
    }
}

fn instance_chooser(ui: &mut Ui, run: &Run, chosen: &mut Option<i32>, number: usize) {
    let name = |id: Option<i32>| match id.map(|id| (id, run.debugger.instance(id))) {
        None => "Any instance".to_owned(),
        Some((id, Some(instance))) => {
            format!("{} {id}", crate::words::shortened(&run.program().objects[instance.object].name))
        }
        Some((id, None)) => format!("id {id}"),
    };
    let list = ComboBox::from_id_salt("instance")
        .width(INSTANCE_WIDTH)
        .truncate()
        .selected_text(name(*chosen))
        .show_ui(ui, |ui| {
            // The inspected one comes first, so that any can be chosen by clicking it in the picture.
            let inspected = run.inspected_instance();
            let others = run.world().instances().filter(|&instance| Some(instance) != inspected).take(MOST_INSTANCES);
            for id in std::iter::once(None)
                .chain(inspected.into_iter().chain(others).map(|instance| Some(run.world().id(instance))))
            {
                ui.selectable_value(chosen, id, name(id));
            }
        });
    list.response.accessible_name(format!("Instance of breakpoint {number}"));
}
