//! Asking whether a spot can be reached, or a condition can ever hold.

use super::scrolling;
use crate::command::{Commands, RunCommand};
use crate::run::{Quest, Run};
use crate::theme;
use egui::{Button, TextEdit, Ui};
use fastloop_explore::{Answer, Goal};
use fastloop_program::Point;

#[derive(Default)]
pub struct ExplorePanel {
    forbidden: String,
    quick: bool,
}

impl ExplorePanel {
    pub fn show(&mut self, ui: &mut Ui, run: &Run, out: &mut Commands) {
        scrolling(ui, |ui| {
            let who = run.followed().map(|instance| &run.program().objects[instance.object].name);
            ui.horizontal_wrapped(|ui| {
                let ask = ui.add_enabled(run.spot.and(who).is_some(), Button::new("Can the player get here?"));
                if ask.clicked() {
                    out.push(RunCommand::Explore(None, self.quick).into());
                }
                match run.spot.zip(who) {
                    Some((Point { x, y }, who)) => ui.label(format!("{who} to {x}, {y}")),
                    None => ui.weak("First click a spot in the picture."),
                };
            });
            ui.horizontal(|ui| {
                let ask = ui.add_enabled(!self.forbidden.trim().is_empty(), Button::new("Can this ever happen?"));
                if ask.clicked() {
                    out.push(RunCommand::Explore(Some(Goal::Never(self.forbidden.clone())), self.quick).into());
                }
                let example = format!("\"{}\" overlapping backdrop", who.map_or("Player", |name| name));
                let field = TextEdit::singleline(&mut self.forbidden).hint_text(example).desired_width(f32::INFINITY);
                ui.add(field).accessible_name("Condition that must never hold");
            });
            ui.checkbox(&mut self.quick, "Quick search, for large levels: it may miss a way, and proves nothing");
            ui.separator();
            match &run.quest {
                Some(quest) => progress(ui, quest, out),
                None => {
                    ui.weak("A search starts at the present frame, and tries every sequence of presses.");
                }
            }
        });
    }
}

fn progress(ui: &mut Ui, quest: &Quest, out: &mut Commands) {
    let Some(report) = quest.running.report() else {
        let progress = quest.running.monitor.progress();
        ui.horizontal_wrapped(|ui| {
            if ui.button("Cancel the search").clicked() {
                out.push(RunCommand::CancelSearch.into());
            }
            ui.label(format!("Searching: {} frames deep, {} states", progress.depth, progress.states));
        });
        return;
    };
    let verdict = match (&report.answer, &quest.goal) {
        (Answer::Found(_), Goal::Reach(_)) => "Yes, it can get there.",
        (Answer::Found(_), Goal::Never(_)) => "Yes, it can happen.",
        (Answer::Impossible, Goal::Reach(_)) => "No, it can never get there.",
        (Answer::Impossible, Goal::Never(_)) => "No, it can never happen.",
        (Answer::Undecided(_), _) => "Not decided.",
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::strong(ui, verdict));
        if matches!(report.answer, Answer::Found(_)) && ui.button("Show it on the timeline").clicked() {
            out.push(RunCommand::OpenFoundWay.into());
        }
        if ui.button("Clear the shading").clicked() {
            out.push(RunCommand::ForgetSearch.into());
        }
    });
    ui.label(report.to_string());
    ui.weak(format!("The {} positions reached are shaded in the picture.", quest.shade.places));
}
