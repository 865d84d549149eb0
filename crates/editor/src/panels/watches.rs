//! Expressions to keep an eye on.

use super::{scrolling, small_button, value_buttons};
use crate::command::{Commands, RunCommand};
use crate::run::Run;
use crate::theme;
use egui::{Key, TextEdit, Ui};
use fastloop_debugger::Watch;

pub fn show(ui: &mut Ui, run: &Run, typed: &mut String, out: &mut Commands) {
    ui.horizontal(|ui| {
        let field = TextEdit::singleline(typed).hint_text("An expression, such as count(\"Coin\") * 10");
        let field = ui.add(field.desired_width(ui.available_width() - 100.0)).accessible_name("New watch");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if (ui.button("Add watch").clicked() || is_entered) && !typed.trim().is_empty() {
            let watch = Watch::new(std::mem::take(typed).trim());
            if !run.watches.contains(&watch) {
                out.push(RunCommand::ToggleWatch(watch).into());
            }
        }
    });
    scrolling(ui, |ui| {
        for (watch, value) in run.watches.iter().zip(&run.sight.values) {
            let name = watch.to_string();
            ui.horizontal_wrapped(|ui| {
                if small_button(ui, "×", &format!("Stop watching {name}")).clicked() {
                    out.push(RunCommand::ToggleWatch(watch.clone()).into());
                }
                value_buttons(ui, run, watch, &name, out);
                match value {
                    Ok(Some(value)) => ui.label(format!("{name} = {}", crate::words::shortened(&value.literal()))),
                    Ok(None) => ui.weak(format!("{name} has no instance now")),
                    Err(error) => {
                        ui.colored_label(theme::colours(ui).bad, format!("⚠ {name}: {}. {}", error.message, error.help))
                    }
                };
            });
        }
        ui.weak("Numbers are plotted on the timeline, and Game → Save as test expects these values.");
    });
}
