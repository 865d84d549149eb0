//! The list of the game's tests, with how each went.

use super::scrolling;
use crate::command::{Command, Commands};
use crate::suite::{Outcome, Suite, Test};
use crate::verbs::Verb;
use crate::{icons, theme, words};
use egui::{Label, RichText, Ui};
use fastloop_document::Project;

pub fn show(ui: &mut Ui, suite: &Suite, project: &Project, out: &mut Commands) {
    let tests = suite.tests();
    let has_failed = |test: &&Test| matches!(test.outcome, Outcome::Failed(_));
    let passed = tests.iter().filter(|test| matches!(test.outcome, Outcome::Passed { .. })).count();
    let failed = tests.iter().filter(has_failed).count();
    ui.horizontal(|ui| {
        if suite.is_running() {
            if icons::labelled(ui, icons::CROSS, "Stop the tests").clicked() {
                out.push(Command::StopTests);
            }
        } else if icons::labelled(ui, icons::PLAY, "Run all").on_hover_text(Verb::RunTests.hint(ui)).clicked() {
            out.push(Command::Do(Verb::RunTests));
        }
        if icons::labelled(ui, icons::PLUS, "Save this run").on_hover_text(Verb::SaveTest.name()).clicked() {
            out.push(Command::Do(Verb::SaveTest));
        }
        if passed + failed > 0 {
            ui.label(theme::strong(ui, format!("{passed} passed, {failed} failed")));
        }
        if suite.is_out_of_date(project) {
            ui.colored_label(theme::colours(ui).warning, "before the last edit");
        }
    });
    scrolling(ui, |ui| {
        if tests.is_empty() {
            ui.weak("A test is a run that was saved, with the values that it must end on. This game has none yet.");
        }
        for test in tests.iter().filter(has_failed).chain(tests.iter().filter(|test| !has_failed(test))) {
            ui.horizontal_top(|ui| row(ui, test, out));
        }
    });
}

fn row(ui: &mut Ui, test: &Test, out: &mut Commands) {
    let colours = theme::colours(ui);
    let (mark, colour, news) = match &test.outcome {
        Outcome::NotRun => ("○", colours.weak, String::new()),
        Outcome::Waiting => ("…", colours.weak, String::new()),
        Outcome::Passed { frames } => ("✓", colours.good, words::counted(*frames as usize, "frame")),
        Outcome::Failed(why) => ("✗", colours.bad, words::shortened(why).into()),
    };
    ui.colored_label(colour, mark);
    if ui.link(&test.name).on_hover_text("Open it at its first failure, or else at its end").clicked() {
        out.push(Command::OpenTest(test.path.clone()));
    }
    let colour = if colour == colours.bad { colour } else { colours.weak };
    ui.add(Label::new(RichText::new(news).color(colour)).wrap());
}
