//! The buttons that run and step, and the lines that say where the game stands.

use super::{small_button, surroundings};
use crate::command::{Command, Commands, RunCommand};
use crate::notice::Notice;
use crate::run::Run;
use crate::verbs::{DebugVerb, Verb};
use crate::{icons, theme, words};
use egui::{Button, Color32, Frame, Margin, Panel, RichText, Ui, vec2};
use fastloop_debugger::{Direction, Step};

const SPEEDS: [(f64, &str); 5] =
    [(1.0, "Full speed"), (0.5, "Half speed"), (0.25, "Quarter speed"), (0.1, "1/10 speed"), (0.02, "1/50 speed")];
/// A deeper stack shows only its innermost entries.
const MOST_STACK_ENTRIES: usize = 6;

fn verb_button(ui: &mut Ui, button: Button<'_>, verb: DebugVerb, out: &mut Commands) {
    let hint = Verb::from(verb).hint(ui);
    let mut response = ui.add(button).on_hover_text(hint);
    if verb != DebugVerb::RunOrPause {
        response = response.accessible_name(Verb::from(verb).name());
    }
    if response.clicked() {
        out.push(Command::Do(verb.into()));
    }
}

pub fn transport(ui: &mut Ui, run: &Run, is_playing: bool, out: &mut Commands) {
    let colours = theme::colours(ui);
    let (icon, words) = if is_playing { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Run") };
    let main = Button::new((icon.atom_in(colours.on_accent), theme::strong(ui, words).color(colours.on_accent)));
    verb_button(ui, main.fill(colours.accent).min_size(vec2(80.0, 0.0)), DebugVerb::RunOrPause, out);
    verb_button(ui, Button::new((icons::RESTART.atom(), "Restart")), DebugVerb::Restart, out);
    let speed = SPEEDS.iter().find(|speed| speed.0 == run.speed).map_or("", |speed| speed.1);
    let speeds = egui::ComboBox::from_id_salt("speed").selected_text(speed).show_ui(ui, |ui| {
        for (speed, name) in SPEEDS {
            if ui.selectable_label(speed == run.speed, name).clicked() {
                out.push(RunCommand::Speed(speed).into());
            }
        }
    });
    speeds.response.accessible_name("Speed");
}

pub fn steps(ui: &mut Ui, out: &mut Commands) {
    ui.add_space(theme::GAP);
    ui.weak("Step");
    for (step, name) in [
        (Step::Frame, "Frame"),
        (Step::Event, "Event"),
        (Step::Clause, "Line"),
        (Step::Over, "Over"),
        (Step::Out, "Out"),
    ] {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            verb_button(ui, Button::new("◀"), DebugVerb::Step(step, Direction::Back), out);
            verb_button(ui, Button::new(format!("{name} ▶")), DebugVerb::Step(step, Direction::Forward), out);
        });
    }
}

fn bar(name: &'static str, fill: Color32) -> Panel {
    Panel::bottom(name).frame(Frame::NONE.fill(fill).inner_margin(Margin::symmetric(theme::GAP as i8, 2)))
}

/// What is taking long, and a button that gives it up.
pub fn wait(ui: &mut Ui, button: &str, text: &str, out: &mut Commands) {
    bar("wait", theme::colours(ui).card_shaded).show(ui, |ui| {
        ui.horizontal(|ui| {
            if ui.button(button).clicked() {
                out.push(RunCommand::StopWaiting.into());
            }
            ui.label(text);
        })
    });
}

/// Under the sheet: the stack, a wait, and the latest news.
pub fn status(ui: &mut Ui, run: Option<&Run>, notice: Option<&Notice>, has_errors: bool, out: &mut Commands) {
    let colours = theme::colours(ui);

    if let Some(run) = run {
        if let Some(text) = run.busy_text() {
            wait(ui, "Stop here", &text, out);
        } else if run.moment().is_mid_frame() {
            bar("stack", colours.present).show(ui, |ui| ui.horizontal_wrapped(|ui| stack(ui, run, out)));
        }
        if has_errors {
            let text = RichText::new("⚠ The sheet has errors. The last version without any is still running.");
            bar("errors", colours.card_shaded).show(ui, |ui| ui.label(text.color(colours.warning)));
        }
    }
    if let Some(Notice { text, is_bad, folder }) = notice {
        bar("notice", colours.card_shaded).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                if small_button(ui, "×", "Dismiss").clicked() {
                    out.push(Command::Dismiss);
                }
                if let Some(folder) = folder
                    && ui.small_button("Show the folder").clicked()
                {
                    out.push(Command::ShowFolder(folder.clone()));
                }
                let text = words::shortened(text);
                let text = if *is_bad { RichText::new(format!("⚠ {text}")).color(colours.bad) } else { text.into() };
                egui::ScrollArea::vertical().max_height(120.0).show(ui, |ui| ui.add(egui::Label::new(text).wrap()));
            })
        });
    }
}

fn stack(ui: &mut Ui, run: &Run, out: &mut Commands) {
    let now = run.moment();
    let stack = &run.sight.stack;
    ui.label(theme::strong(ui, format!("Frame {}, step {}", now.frame, now.step + 1)));
    let left_out = stack.len().saturating_sub(MOST_STACK_ENTRIES);
    if left_out > 0 {
        ui.label(format!("→ {left_out} more"));
    }
    for entry in &stack[left_out..] {
        ui.label("→");
        if ui.link(entry.to_string()).on_hover_text("Show the line that started it").clicked() {
            out.push(RunCommand::Reveal(entry.clause).into());
        }
    }
    if run.sight.own.is_some() {
        ui.label("·");
        surroundings::self_link(ui, run, out);
    }
}
