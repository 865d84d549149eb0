//! What the game's `log` actions have written.

use crate::command::Command;
use crate::run::Run;
use egui::{Label, ScrollArea, Ui};
use fastloop_debugger::Moment;

/// A row shows no more of a line than this.
const MOST_CHARACTERS: usize = 400;

pub fn show(ui: &mut Ui, run: &Run, out: &mut Vec<Command>) {
    if run.log.is_empty() {
        ui.weak("What the action log writes comes here, as in: log \"jumped at \" + str(frame)");
        return;
    }
    out.extend(ui.button("Clear the log").clicked().then_some(Command::ClearLog));
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ui.spacing().interact_size.y;
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show_rows(
        ui,
        height,
        run.log.len(),
        |ui, shown| {
            for (frame, line) in run.log.range(shown) {
                ui.horizontal(|ui| {
                    out.extend(
                        ui.link(format!("frame {frame}")).clicked().then_some(Command::GoTo(Moment::after(*frame))),
                    );
                    ui.add(Label::new(line.chars().take(MOST_CHARACTERS).collect::<String>()).truncate());
                });
            }
        },
    );
}
