//! The menus, the buttons that run and step, and the lines that say where the game stands.

use super::small_button;
use crate::command::{self, Command, DEBUG_COMMANDS, GAME_COMMANDS, Named};
use crate::run::{Notice, Run};
use crate::{Library, theme};
use egui::{Button, Frame, Margin, Panel, RichText, Ui, vec2};
use fastloop_debugger::{Direction, Step};

const SPEEDS: [(f64, &str); 5] =
    [(1.0, "Full speed"), (0.5, "Half speed"), (0.25, "Quarter speed"), (0.1, "1/10 speed"), (0.02, "1/50 speed")];
/// A deeper stack shows only its innermost entries.
const MOST_STACK_ENTRIES: usize = 6;

fn shortcut_text(ui: &Ui, named: &Named) -> String {
    named.shortcut.map(|shortcut| ui.format_shortcut(&shortcut)).unwrap_or_default()
}

fn menu_items(ui: &mut Ui, items: &[Named], out: &mut Vec<Command>) {
    for named in items {
        if ui.add(Button::new(named.name).shortcut_text(shortcut_text(ui, named))).accessible_name(named.name).clicked()
        {
            out.push(named.command.clone());
        }
    }
}

pub fn menus(ui: &mut Ui, run: Option<&Run>, library: &Library, carry_on: &mut bool, out: &mut Vec<Command>) {
    ui.menu_button("Game", |ui| {
        menu_items(ui, &GAME_COMMANDS, out);
        ui.separator();
        if let Some(run) = run.filter(|run| run.program().levels.len() > 1) {
            ui.menu_button("Start in level", |ui| {
                let levels = run.program().levels.iter().zip(0..).filter(|(level, _)| ui.button(&level.name).clicked());
                out.extend(levels.map(|(_, id)| Command::StartLevel(id, None)));
            });
        }
        ui.checkbox(carry_on, "Carry on after an edit").on_hover_text(
            "Keeps the present values and goes on, instead of playing the same inputs again. \
             Such a run cannot be saved as a test.",
        );
    });
    ui.menu_button("Debug", |ui| menu_items(ui, &DEBUG_COMMANDS, out));
    ui.menu_button("Examples", |ui| {
        for sheet in &library.examples {
            let name = sheet.parent().and_then(|folder| folder.file_name()).unwrap_or_default();
            if ui.button(name.to_string_lossy()).clicked() {
                out.push(Command::OpenExample(sheet.clone()));
            }
        }
    });
}

/// Its name and its key come from the table of commands.
fn command_button(ui: &mut Ui, button: Button<'_>, command: Command, out: &mut Vec<Command>) {
    let Some(named) = command::all_named().find(|named| named.command == command) else { return };
    let tip = format!("{} ({})", named.name, shortcut_text(ui, named));
    let mut response = ui.add(button).on_hover_text(tip);
    if command != Command::RunOrPause {
        response = response.accessible_name(named.name);
    }
    out.extend(response.clicked().then_some(command));
}

pub fn transport(ui: &mut Ui, run: &Run, out: &mut Vec<Command>) {
    let main = theme::main_button(ui, if run.is_running { "Pause" } else { "Run" });
    command_button(ui, main.min_size(vec2(64.0, 0.0)), Command::RunOrPause, out);
    command_button(ui, Button::new("↺ Restart"), Command::Restart, out);
    let speed = SPEEDS.iter().find(|speed| speed.0 == run.speed).map_or("", |speed| speed.1);
    let speeds = egui::ComboBox::from_id_salt("speed").selected_text(speed).show_ui(ui, |ui| {
        let chosen = SPEEDS.iter().filter(|(speed, name)| ui.selectable_label(*speed == run.speed, *name).clicked());
        out.extend(chosen.map(|speed| Command::Speed(speed.0)));
    });
    speeds.response.accessible_name("Speed");
    ui.add_space(theme::GAP);
    ui.weak("Step");
    for (step, name) in [(Step::Frame, "Frame"), (Step::Event, "Event"), (Step::Clause, "Line"), (Step::Out, "Out")] {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            command_button(ui, Button::new("◀"), Command::Step(step, Direction::Back), out);
            command_button(ui, Button::new(format!("{name} ▶")), Command::Step(step, Direction::Forward), out);
        });
        ui.add_space(theme::GAP);
    }
}

/// Under the sheet: the stack, a wait, and the latest news.
pub fn status(ui: &mut Ui, run: Option<&Run>, notice: Option<&Notice>, has_errors: bool, out: &mut Vec<Command>) {
    let colours = theme::colours(ui);
    let bar = |name: &'static str, fill| {
        Panel::bottom(name).frame(Frame::NONE.fill(fill).inner_margin(Margin::symmetric(theme::GAP as i8, 2)))
    };
    if let Some(run) = run {
        if let Some(text) = run.busy_text() {
            bar("wait", colours.card_shaded).show(ui, |ui| {
                ui.horizontal(|ui| {
                    out.extend(ui.button("Stop here").clicked().then_some(Command::StopWaiting));
                    ui.label(text);
                })
            });
        } else if run.moment().is_mid_frame() {
            bar("stack", colours.present).show(ui, |ui| ui.horizontal_wrapped(|ui| stack(ui, run, out)));
        }
        if has_errors {
            let text = RichText::new("⚠ The sheet has errors. The last version without any is still running.");
            bar("errors", colours.card_shaded).show(ui, |ui| ui.label(text.color(colours.warning)));
        }
    }
    if let Some(Notice { text, is_bad }) = notice {
        bar("notice", colours.card_shaded).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                out.extend(small_button(ui, "×", "Dismiss").clicked().then_some(Command::Dismiss));
                let text = if *is_bad { RichText::new(format!("⚠ {text}")).color(colours.bad) } else { text.into() };
                egui::ScrollArea::vertical().max_height(120.0).show(ui, |ui| ui.add(egui::Label::new(text).wrap()));
            })
        });
    }
}

fn stack(ui: &mut Ui, run: &Run, out: &mut Vec<Command>) {
    let (now, stack) = (run.moment(), &run.sight.stack);
    ui.label(theme::strong(ui, format!("Frame {}, step {}", now.frame, now.step + 1)));
    let left_out = stack.len().saturating_sub(MOST_STACK_ENTRIES);
    if left_out > 0 {
        ui.label(format!("→ {left_out} more"));
    }
    for entry in &stack[left_out..] {
        ui.label("→");
        if ui.link(entry.to_string()).on_hover_text("Show the line that started it").clicked() {
            out.push(Command::Reveal(entry.clause));
        }
    }
}
