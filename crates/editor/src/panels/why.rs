//! Why an event ran or did not, and what last changed a value.

use super::scrolling;
use crate::command::{Commands, RunCommand};
use crate::decorations::Bridge;
use crate::run::{Answer, Run};
use crate::theme;
use crate::views::problems::{mark, sentence};
use crate::words::{event_numbers, file_name, owner_in, place, shortened};
use egui::text::LayoutJob;
use egui::{Button, FontId, Frame, TextFormat, Ui};
use fastloop_debugger::{Cause, Moment, Read, ReasonKind, StepReport, Watch, Why, Write};
use fastloop_document::Project;
use fastloop_program::{ClauseId, Value};
use fastloop_syntax::{Diagnostic, FileId};
use indexmap::IndexSet;

/// Those of the text. One may be the very reason why a condition is false.
#[derive(Clone, Copy)]
pub struct Warnings<'a> {
    pub project: &'a Project,
    pub bridge: Option<&'a Bridge>,
}

impl<'a> Warnings<'a> {
    /// Of a clause of the running game.
    fn of(self, clause: ClauseId) -> Option<&'a Diagnostic> {
        let text = self.project.compiled();
        let clause = self.bridge.filter(|bridge| bridge.is_for(text))?.clause_in_text(clause)?;
        self.project.problems().iter().find(|problem| problem.span == text.outline.clause(clause).text)
    }
}

pub fn show(ui: &mut Ui, run: &Run, warnings: Warnings<'_>, out: &mut Commands) {
    scrolling(ui, |ui| match &run.answer {
        Answer::None if run.is_busy() => {}
        Answer::None => {
            ui.weak("Select an event and press F1 to learn why it ran, or did not.");
            ui.weak("Click Why? beside a value in the inspector to find the action that last changed it.");
        }
        Answer::Event(why) => event(ui, run, why, warnings, out),
        Answer::Values(chain) => {
            for (at, (watch, write)) in chain.iter().enumerate().rev() {
                let fill = if at + 1 == chain.len() { theme::colours(ui).card_shaded } else { theme::colours(ui).card };
                Frame::NONE.fill(fill).corner_radius(theme::RADIUS).inner_margin(theme::GAP).show(ui, |ui| {
                    ui.take_available_width();
                    ui.push_id(at, |ui| value(ui, run, watch, write, out));
                    if let Some(repeated) = &write.repeated {
                        ui.separator();
                        ui.push_id((at, "repeated"), |ui| value(ui, run, watch, repeated, out));
                    }
                });
            }
        }
    });
}

/// Sets off the parts between backticks, which are the sheet's own words.
fn quoting(ui: &Ui, text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (at, part) in shortened(text).split('`').enumerate() {
        let colour = if at % 2 == 1 { theme::colours(ui).keyword } else { theme::colours(ui).text };
        let format = TextFormat::simple(FontId::proportional(theme::BODY_TEXT), colour);
        job.append(part, 0.0, TextFormat { valign: ui.text_valign(), ..format });
    }
    job
}

fn event(ui: &mut Ui, run: &Run, why: &Why, warnings: Warnings<'_>, out: &mut Commands) {
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::strong(ui, format!("This event {}", why.headline)));
        event_link(ui, run, run.debugger.loaded().first_step(why.event), out);
        if why.runs == 0 && ui.small_button("When did it last run?").clicked() {
            out.push(RunCommand::GoToLastRun(why.event).into());
        }
    });
    for reason in &why.reasons {
        ui.horizontal_top(|ui| {
            ui.add_space(reason.depth as f32 * theme::WIDE);
            ui.vertical(|ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.label(quoting(ui, &format!("{} {}", if reason.depth == 0 { "•" } else { "↳" }, reason.text)));
                    if let Some(clause) = reason.clause {
                        event_link(ui, run, clause, out);
                    }
                });
                if let (ReasonKind::False { .. }, Some(clause)) = (reason.kind, reason.clause)
                    && let Some(warning) = warnings.of(clause)
                {
                    let (sign, colour) = mark(ui, warning);
                    ui.colored_label(colour, format!("{sign} {}", sentence(warning)));
                }
                if let Some(report) = &reason.report {
                    reads(ui, run, report, out);
                }
            });
        });
    }
}

fn value(ui: &mut Ui, run: &Run, watch: &Watch, write: &Write, out: &mut Commands) {
    let literal = |value: &Option<Value>| value.as_ref().map_or("nothing".to_owned(), Value::literal);
    let new = literal(&write.new);
    let frame = write.moment.frame;
    let headline = match (&write.cause, &write.old) {
        (Cause::Start, _) => format!("{watch} has been {new} from the start"),
        (_, old) if *old == write.new => format!("{watch} was set to {new} on frame {frame}, which it held already"),
        (_, None) => format!("{watch} began as {new} on frame {frame}"),
        (_, old) => format!("{watch} went from {} to {new} on frame {frame}", literal(old)),
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::strong(ui, shortened(&headline)));
        go_button(ui, run, write.moment, out);
    });
    ui.horizontal_wrapped(|ui| match &write.cause {
        &Cause::Action(clause) => {
            let loaded = run.debugger.loaded();
            ui.colored_label(theme::colours(ui).keyword, shortened(loaded.words(clause)));
            event_link(ui, run, clause, out);
            let stack = write.report.as_ref().map(StepReport::stack_text).filter(|stack| !stack.is_empty());
            if let Some(stack) = stack {
                ui.weak(format!("in {stack}"));
            }
            if ui.small_button("Why did it run?").clicked() {
                let event = loaded.compiled.outline.clause(clause).event;
                out.push(RunCommand::GoTo(write.moment).into());
                out.push(RunCommand::WhyEvent(event).into());
            }
        }
        Cause::Setting(line) => {
            ui.label(format!("By the inspector or a replay: {line}"));
        }
        Cause::Own(own) => {
            ui.label(format!("By {own}."));
        }
        Cause::LevelStart => {
            ui.label("A level began, with its instances as they are placed.");
        }
        &Cause::NewGame(action) => {
            ui.label(quoting(ui, "`restart game` put it back."));
            if let Some(clause) = action {
                event_link(ui, run, clause, out);
            }
        }
        Cause::Time => {
            ui.label("No action did it. It follows the frame count, the input, or the pass of a loop.");
        }
        Cause::Start => {
            ui.label("No action has changed it.");
        }
    });
    if let Some(report) = &write.report {
        reads(ui, run, report, out);
    }
}

/// Named as the sheet numbers it.
fn event_link(ui: &mut Ui, run: &Run, clause: ClauseId, out: &mut Commands) {
    let compiled = &run.debugger.loaded().compiled;
    let span = compiled.outline.clause(clause).span;
    let number = event_numbers(compiled, &[span])[0].expect("a clause is in an event");
    let name = match span.file {
        FileId::MAIN => format!("event {number}"),
        file => format!("event {number} of {}", file_name(&compiled.sources.file(file).path)),
    };
    if ui.link(name).on_hover_text(place(&compiled.sources, span)).clicked() {
        out.push(RunCommand::Reveal(clause).into());
    }
}

fn go_button(ui: &mut Ui, run: &Run, moment: Moment, out: &mut Commands) {
    if run.moment() != moment && ui.small_button("Go to that moment").clicked() {
        out.push(RunCommand::GoTo(moment).into());
    }
}

/// A button for each value that a step read, to follow it further back.
fn reads(ui: &mut Ui, run: &Run, report: &StepReport, out: &mut Commands) {
    let is_absent = |read: &&Read| read.values.is_empty() && read.stood_in_for.is_none();
    let absent = IndexSet::<_>::from_iter(report.reads.iter().filter(is_absent).map(|read| owner_in(&read.label)));
    if !absent.is_empty() {
        ui.weak(shortened(&format!("It had no {} to read.", Vec::from_iter(absent).join(" or "))));
    }
    let reads = Vec::from_iter(report.reads.iter().filter(|read| !is_absent(read)).cloned());
    let report = &StepReport { reads, ..report.clone() };
    if report.reads.iter().all(|read| read.values.is_empty()) {
        let text = report.reads_text();
        if !text.is_empty() {
            ui.weak(shortened(&text));
        }
        return;
    }
    for hindrance in report.hindrance_texts() {
        ui.label(format!("↳ {hindrance}"));
    }
    ui.horizontal_wrapped(|ui| {
        ui.weak("It read");
        let unfollowable = report.reads.iter().filter(|read| read.values.is_empty() || read.watch.is_none());
        let unfollowable = Vec::from_iter(unfollowable.map(ToString::to_string));
        if !unfollowable.is_empty() {
            ui.weak(shortened(&unfollowable.join("; ")));
        }
        for read in &report.reads {
            for (watch, value) in read.watches() {
                // The id of an object's only instance would just be in the way.
                let instance = watch.id.and_then(|id| run.debugger.instance(id));
                let is_alone = instance.is_some_and(|it| run.debugger.world().table(it.object).rows() == 1);
                let name =
                    if is_alone && read.values.len() == 1 { watch.expression.clone() } else { watch.to_string() };
                let button = Button::new(format!("{name} = {}", shortened(&value.literal()))).small();
                if ui.add(button).on_hover_text("What last changed this?").clicked() {
                    out.push(RunCommand::Follow(report.moment, watch).into());
                }
            }
        }
    });
}
