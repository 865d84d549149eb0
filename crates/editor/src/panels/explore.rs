//! Asking whether a spot can be reached, or a condition can ever hold.

use super::scrolling;
use crate::command::{Commands, RunCommand};
use crate::run::{Quest, Run};
use crate::theme;
use egui::{Button, TextEdit, Ui};
use fastloop_explore::{Answer, Goal};
use fastloop_program::Point;

const PROVE: &str = "Try for a proof";

#[derive(Default)]
pub struct ExplorePanel {
    forbidden: String,
}

impl ExplorePanel {
    pub fn show(&mut self, ui: &mut Ui, run: &Run, out: &mut Commands) {
        scrolling(ui, |ui| {
            let who = run.followed().map(|instance| &run.program().objects[instance.object].name);
            ui.horizontal_wrapped(|ui| {
                let ask = ui.add_enabled(run.spot.and(who).is_some(), Button::new("Can the player get here?"));
                if ask.clicked() {
                    out.push(RunCommand::Explore(None).into());
                }
                match run.spot.zip(who) {
                    Some((Point { x, y }, who)) => ui.label(format!("{who} to {x}, {y}")),
                    None => ui.weak("First click a spot in the picture."),
                };
            });
            ui.horizontal(|ui| {
                let ask = ui.add_enabled(!self.forbidden.trim().is_empty(), Button::new("Can this ever happen?"));
                if ask.clicked() {
                    out.push(RunCommand::Explore(Some(Goal::Never(self.forbidden.clone()))).into());
                }
                let example = format!("\"{}\" overlapping backdrop", who.map_or("Player", |name| name));
                let field = TextEdit::singleline(&mut self.forbidden).hint_text(example).desired_width(f32::INFINITY);
                ui.add(field).accessible_name("Condition that must never hold");
            });
            ui.separator();
            match &run.quest {
                Some(quest) => progress(ui, quest, out),
                None => {
                    ui.weak("A quick search starts at the present frame. You can then ask for a proof.");
                }
            }
        });
    }
}

fn offer_full_search(ui: &mut Ui, label: &str, out: &mut Commands) {
    if ui
        .button(label)
        .on_hover_text("Tries every sequence of presses, from the same frame. It can take long.")
        .clicked()
    {
        out.push(RunCommand::ExploreInFull.into());
    }
}

fn progress(ui: &mut Ui, quest: &Quest, out: &mut Commands) {
    let is_quick = quest.running.exploration.question.quick;
    let Some(report) = quest.running.report() else {
        let progress = quest.running.monitor.progress();
        ui.horizontal_wrapped(|ui| {
            if ui.button("Cancel the search").clicked() {
                out.push(RunCommand::CancelSearch.into());
            }
            if is_quick {
                offer_full_search(ui, PROVE, out);
            }
            let doing = if is_quick { "Searching quickly" } else { "Trying every way" };
            ui.label(format!("{doing}: {} frames deep, {} states", progress.depth, progress.states));
        });
        return;
    };
    let verdict = match (&report.answer, &quest.goal) {
        (Answer::Found(_), Goal::Reach(_)) => "Yes, it can get there.",
        (Answer::Found(_), Goal::Never(_)) => "Yes, it can happen.",
        (Answer::Impossible, Goal::Reach(_)) => "No, it can never get there.",
        (Answer::Impossible, Goal::Never(_)) => "No, it can never happen.",
        (Answer::Undecided(_), _) if is_quick => "A quick search found no way.",
        (Answer::Undecided(_), _) => "Not decided.",
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::strong(ui, verdict));
        let is_found = matches!(report.answer, Answer::Found(_));
        if is_found && ui.button("Show it on the timeline").clicked() {
            out.push(RunCommand::OpenFoundWay.into());
        }
        if is_quick {
            offer_full_search(ui, if is_found { "Find the shortest way" } else { PROVE }, out);
        }
        if ui.button("Clear the shading").clicked() {
            out.push(RunCommand::ForgetSearch.into());
        }
    });
    ui.label(report.to_string());
    let caveat = if report.answer == Answer::Impossible { "" } else { " Others may be within reach too." };
    ui.weak(format!("The {} positions reached are shaded in the picture.{caveat}", quest.shade.places));
}
