//! The list of errors and warnings, each leading to its line.

use crate::command::{Command, Commands};
use crate::theme;
use crate::words::{self, counted, shortened};
use egui::text::{LayoutJob, TextFormat};
use egui::{Button, FontId, ScrollArea, Ui};
use fastloop_compiler::Compiled;
use fastloop_document::gestures::form::in_plain_words;
use fastloop_document::gestures::missing::Missing;
use fastloop_syntax::{Diagnostic, DiagnosticCode};

const MOST_LISTED: usize = 100;

pub fn mark(ui: &Ui, problem: &Diagnostic) -> (&'static str, egui::Color32) {
    let colours = theme::colours(ui);
    if problem.is_error() { ("✗", colours.bad) } else { ("⚠", colours.warning) }
}

pub fn sentence(problem: &Diagnostic) -> String {
    let [message, help] = [&problem.message, &problem.help].map(|text| in_plain_words(&shortened(text)));
    let mut letters = message.chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{first}{}. {help}", letters.as_str()).trim_end().to_owned()
}

/// Beside "Create it", how to type a declaration is beside the point, but a name that is nearly the same is not.
pub fn without_typed_fix(problem: &Diagnostic) -> Diagnostic {
    let is_typed_fix = ["Declare", "Put events"].iter().any(|start| problem.help.starts_with(start));
    problem.clone().help(if is_typed_fix { "" } else { &problem.help })
}

/// What the clause should say instead, for a problem whose help is just that.
pub fn better_words(problem: &Diagnostic) -> Option<&str> {
    let words = problem.help.strip_prefix("Use `")?.strip_suffix("`.")?;
    (problem.code == DiagnosticCode::StopsShort).then_some(words)
}

pub fn summary(problems: &[Diagnostic]) -> String {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    match (errors, problems.len() - errors) {
        (0, 0) => "✓ No problems".into(),
        (0, warnings) => format!("⚠ {}", counted(warnings, "warning")),
        (errors, _) => format!("✗ {}", counted(errors, "error")),
    }
}

pub fn show(ui: &mut Ui, compiled: &Compiled, problems: &[Diagnostic], commands: &mut Commands) {
    let colours = theme::colours(ui);
    ScrollArea::vertical().id_salt("problems").auto_shrink(false).show(ui, |ui| {
        if problems.is_empty() {
            ui.weak("Nothing is wrong with this game.");
        }
        let errors = problems.iter().filter(|it| it.is_error());
        let warnings = problems.iter().filter(|it| !it.is_error());
        let listed = Vec::from_iter(errors.chain(warnings).take(MOST_LISTED));
        let places = words::places(compiled, &Vec::from_iter(listed.iter().map(|problem| problem.span)));
        for (problem, place) in listed.into_iter().zip(places) {
            let mut job = LayoutJob::default();
            for (text, colour) in [mark(ui, problem), (&place, colours.accent), (&sentence(problem), colours.text)] {
                job.append(
                    &format!("{text}  "),
                    0.0,
                    TextFormat::simple(FontId::proportional(theme::BODY_TEXT), colour),
                );
            }
            ui.horizontal_top(|ui| {
                if let Some(missing) = Missing::of(problem, &compiled.sources)
                    && ui.button("Create it").on_hover_text(format!("Makes {}", missing.in_words())).clicked()
                {
                    commands.push(Command::Create(missing));
                }
                if ui.add(Button::new(job).frame_when_inactive(false).wrap()).clicked() {
                    commands.push(Command::Reveal(problem.span));
                }
            });
        }
        if problems.len() > MOST_LISTED {
            ui.weak(format!("and {} more", problems.len() - MOST_LISTED));
        }
    });
}
