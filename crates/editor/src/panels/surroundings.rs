//! The inspector's pages for what is no instance and no global: `self`, locals, the call stack, and what is waiting.

use super::line_link;
use crate::command::{Commands, Inspected, RunCommand};
use crate::run::Run;
use crate::theme;
use crate::words::shortened;
use egui::Ui;
use fastloop_program::Value;

const MOST_LISTED: usize = 100;

/// A link to the instance that the present clause runs for, if there is one.
pub fn self_link(ui: &mut Ui, run: &Run, out: &mut Commands) {
    let Some(own) = run.sight.own else { return };
    let id = run.world().id(own);
    let link = ui.link(format!("self is {} {id}", shortened(&run.program().objects[own.object].name)));
    if link.on_hover_text("Inspect it").clicked() {
        out.push(RunCommand::Inspect(Inspected::Instance(id)).into());
    }
}

fn local(ui: &mut Ui, name: &str, value: &Value) {
    ui.colored_label(theme::colours(ui).keyword, format!("{} = {}", shortened(name), shortened(&value.literal())));
}

/// On one line, above whatever else is inspected.
pub fn locals(ui: &mut Ui, run: &Run) {
    if run.sight.locals.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.weak("Locals");
        for each in run.sight.locals.iter().take(MOST_LISTED) {
            local(ui, &each.name, &each.value);
        }
    });
    ui.separator();
}

pub fn step(ui: &mut Ui, run: &Run, out: &mut Commands) {
    let Some(clause) = run.debugger.clause() else {
        ui.weak(
            "Step into a frame with F10 or F11 to see its self, its locals, and the loops and calls that it is in.",
        );
        return;
    };
    self_link(ui, run, out);
    ui.weak("Call stack, the innermost first");
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("▶ {}", shortened(run.debugger.loaded().words(clause))));
        line_link(ui, run, clause, out);
    });
    for entry in run.sight.stack.iter().rev().take(MOST_LISTED) {
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("in {}", shortened(&entry.to_string())));
            line_link(ui, run, entry.clause, out);
        });
    }
    more(ui, run.sight.stack.len());
}

pub fn waiting(ui: &mut Ui, run: &Run, out: &mut Commands) {
    let count = run.world().waiting().count();
    if count == 0 {
        ui.weak("No event is waiting. The action “wait” puts off the rest of its event for some frames.");
    }
    for waiting in run.debugger.waiting().take(MOST_LISTED) {
        ui.horizontal_wrapped(|ui| {
            ui.label(match (waiting.is_held, waiting.frames_left + i32::from(!run.moment().is_mid_frame())) {
                (true, _) => "Held, as it is frozen:".to_owned(),
                (false, 0) => "On this frame:".to_owned(),
                (false, 1) => "On the next frame:".to_owned(),
                (false, frames) => format!("In {frames} frames:"),
            });
            ui.weak(format!("after {}", shortened(run.debugger.loaded().words(waiting.clause))));
            line_link(ui, run, waiting.clause, out);
            if let Some(own) = &waiting.own {
                ui.label(format!("for {} {}", shortened(&own.object), own.id));
            }
            for (name, value) in waiting.locals.iter().take(MOST_LISTED) {
                local(ui, name, value);
            }
        });
    }
    more(ui, count);
}

fn more(ui: &mut Ui, count: usize) {
    if count > MOST_LISTED {
        ui.weak(format!("And {} more.", count - MOST_LISTED));
    }
}
