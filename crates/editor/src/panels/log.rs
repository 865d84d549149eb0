//! What the game's `log` actions have written.

use crate::command::{Commands, RunCommand};
use crate::run::Run;
use egui::{Label, ScrollArea, Ui};
use fastloop_debugger::Moment;

pub fn show(ui: &mut Ui, run: &Run, out: &mut Commands) {
    let lines = run.log.lines();
    if lines.is_empty() {
        ui.weak("What the action log writes comes here, as in: log \"jumped at \" + str(frame)");
        return;
    }
    if ui.button("Clear the log").clicked() {
        out.push(RunCommand::ClearLog.into());
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ui.spacing().interact_size.y;
    let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, height, lines.len(), |ui, shown| {
        for (frame, line) in lines.range(shown) {
            ui.horizontal(|ui| {
                if ui.link(format!("frame {frame}")).clicked() {
                    out.push(RunCommand::GoTo(Moment::after(*frame)).into());
                }
                ui.add(Label::new(line).truncate());
            });
        }
    });
}
