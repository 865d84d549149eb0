//! `fastloop why`: why an event ran or did not, and what last changed a value.

use crate::game_options::GameOptions;
use crate::outcome::{Outcome, status, tell};
use crate::place::LineOption;
use crate::trace::{report_fault, run_session_to};
use fastloop_compiler::EventId;
use fastloop_debugger::{Cause, Debugger, OwnCause, StepReport, Watch, Write};
use fastloop_program::Value;
use fastloop_runtime::Scope;
use fastloop_session::{Loaded, Problem};
use fastloop_syntax::{DiagnosticCode, quote};

/// Say why an event ran or did not, or which action last changed a value
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("about").required(true))]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    /// Which frame, counted from 1 at the start of the run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frame: u64,
    /// Ask about the event at this line of the game's sheet, or of an included one
    #[arg(long, value_name = "[FILE:]L", group = "about")]
    line: Option<LineOption>,
    /// Ask about this value, as it is after that frame
    #[arg(long, value_name = "EXPR", group = "about", allow_hyphen_values = true)]
    value: Option<String>,
    /// Ask about the instance with this id [default: the first for a value, all for a line]
    #[arg(long, value_name = "N")]
    id: Option<i32>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let session = arguments.game.open()?;
    let event = arguments.line.as_ref().map(|line| line.event(&session.loaded)).transpose()?;
    let mut debugger = run_session_to(&session, Some(arguments.frame))?;
    let lines = match event {
        Some(event) => about_event(&debugger, event, arguments.id)?,
        None => {
            let watch = Watch { expression: arguments.value.clone().unwrap_or_default(), id: arguments.id };
            about_value(&mut debugger, &watch)?
        }
    };
    tell(lines.join("\n"))?;
    report_fault(&debugger)?;
    status(true)
}

fn add_details(lines: &mut Vec<String>, report: Option<&StepReport>, indent: &str) {
    let Some(report) = report else { return };
    for (what, text) in [("in", report.stack_text()), ("read", report.reads_text())] {
        if !text.is_empty() {
            lines.push(format!("{indent}{what} {text}"));
        }
    }
}

pub fn about_event(debugger: &Debugger, event: EventId, id: Option<i32>) -> Result<Vec<String>, Problem> {
    let loaded = debugger.loaded();
    let why = match id {
        None => debugger.why(event),
        Some(id) => debugger.why_for(event, id).ok_or_else(|| {
            let message = format!(
                "on frame {}, no instance with the id {id} can be this event's `self`",
                debugger.moment().frame
            );
            let help = "An event has a `self` in a `for each` group, and in a phrase that names an object.";
            Problem::new(DiagnosticCode::NoSuchInstance, message, help)
        })?,
    };
    let place = loaded.locate(loaded.compiled.outline.event(event).conditions.start);
    let mut lines = vec![format!("{place}: the event {}", why.headline)];
    for reason in &why.reasons {
        let indent = "    ".repeat(reason.depth + 1);
        let place = reason.clause.map_or(String::new(), |clause| loaded.locate(clause) + ": ");
        lines.push(format!("{indent}{place}{}", reason.text));
        add_details(&mut lines, reason.report.as_ref(), &(indent + "    "));
    }
    Ok(lines)
}

fn about_value(debugger: &mut Debugger, watch: &Watch) -> Result<Vec<String>, Problem> {
    let loaded = debugger.loaded().clone();
    let value = loaded.typed("--value", &watch.expression, |_, _| debugger.value(watch))?;
    let write = loaded.typed("--value", &watch.expression, |_, _| debugger.last_write(watch))?;
    if let (Some(id), None) = (watch.id, value) {
        let message = format!("after frame {}, no instance of that object has the id {id}", debugger.moment().frame);
        let help = match write.cause {
            Cause::Own(OwnCause::ClearUp) => format!("It was destroyed on frame {}.", write.moment.frame),
            _ => "`fastloop trace` shows the ids that each step picked.".to_owned(),
        };
        return Err(Problem::new(DiagnosticCode::NoSuchInstance, message, help));
    }
    let mut lines = describe(&loaded, watch, &write);
    if watch.id.is_none() {
        let probe = loaded.typed("--value", &watch.expression, |loaded, text| loaded.watch(text, None))?;
        if write.cause == Cause::Start && debugger.world_after(0).evaluate(&probe, Scope::Fresh).ok() != write.new {
            lines.push("    That is of the first instance that is left. An earlier one has been destroyed.".to_owned());
        }
        let world = debugger.world();
        for subject in probe.subjects().iter().map(|&subject| &world.program().subjects[subject]) {
            if subject.members.iter().all(|&object| world.table(object).rows() == 0) {
                lines.push(format!("    There is no {} now, so its values read as 0 or \"\".", quote(&subject.name)));
            }
        }
    }
    if let Some(repeated) = &write.repeated {
        lines.extend(describe(&loaded, watch, repeated));
    }
    Ok(lines)
}

fn describe(loaded: &Loaded, watch: &Watch, write: &Write) -> Vec<String> {
    let frame = write.moment.frame;
    let new = write.new.as_ref().map_or("nothing".to_owned(), Value::literal);
    let change = match &write.old {
        Some(_) if write.old == write.new => format!("{watch} was set to {new}, which it held already"),
        Some(old) => format!("{watch} changed from {} to {new}", old.literal()),
        None => format!("{watch} began as {new}"),
    };
    let mut lines = match &write.cause {
        &Cause::Action(clause) => {
            vec![
                format!("{}: on frame {frame}, {change}", loaded.locate(clause)),
                format!("    by `{}`", loaded.words(clause)),
            ]
        }
        Cause::Setting(line) => vec![format!("after frame {frame}, {change}"), format!("    by the replay's `{line}`")],
        Cause::Own(own) => vec![format!("on frame {frame}, {change}"), format!("    by {own}")],
        Cause::LevelStart => vec![format!("after frame {frame}, {change}, as a level started")],
        Cause::NewGame(action) => {
            let place = action.map_or(String::new(), |clause| loaded.locate(clause) + ": ");
            vec![format!("{place}after frame {frame}, {change}"), "    by `restart game`".to_owned()]
        }
        Cause::Time => vec![format!("on frame {frame}, {change}, by no action: it goes with the frame or the input")],
        Cause::Start => vec![format!("{watch} has been {new} since the start: no action has changed it")],
    };
    add_details(&mut lines, write.report.as_ref(), "    ");
    lines
}
