//! The list of breakpoints, with their conditions.

use super::{line_link, scrolling, small_button};
use crate::command::{Commands, RunCommand};
use crate::run::Run;
use crate::theme;
use egui::{Label, TextEdit, Ui};
use fastloop_debugger::{Breakpoint, Place};

const CONDITION_WIDTH: f32 = 190.0;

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
