//! `fastloop why`: why an event ran or did not, and what last changed a value.

use crate::game_options::GameOptions;
use crate::outcome::{Outcome, status, tell};
use crate::trace::{report_fault, run_to};
use fastloop_compiler::EventId;
use fastloop_debugger::{Cause, Debugger, StepReport, Watch};
use fastloop_program::Value;
use fastloop_session::{Loaded, Problem};
use fastloop_syntax::{DiagnosticCode, FileId};
use std::path::{Path, PathBuf};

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
    #[arg(long, value_name = "[FILE:]L", group = "about", value_parser = read_line)]
    line: Option<(Option<PathBuf>, u32)>,
    /// Ask about this value, as it is after that frame
    #[arg(long, value_name = "EXPR", group = "about", allow_hyphen_values = true)]
    value: Option<String>,
    /// Read the value from the instance with this id [default: the first]
    #[arg(long, value_name = "N", conflicts_with = "line")]
    id: Option<i32>,
}

fn read_line(text: &str) -> Result<(Option<PathBuf>, u32), &'static str> {
    let (file, line) = text.rsplit_once(':').map_or((None, text), |(file, line)| (Some(file.into()), line));
    let line = line.trim().parse().ok().filter(|&line| line > 0);
    line.map(|line| (file, line)).ok_or("write a line's number, such as 12 or movement.sheet:12")
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut debugger = run_to(&arguments.game, Some(arguments.frame))?;
    let lines = match &arguments.line {
        Some((file, line)) => about_event(&mut debugger, file.as_deref(), *line)?,
        None => {
            let watch = Watch { expression: arguments.value.clone().unwrap_or_default(), id: arguments.id };
            about_value(&mut debugger, &watch)?
        }
    };
    tell(lines.join("\n"))?;
    report_fault(&debugger)?;
    status(true)
}

/// By its path from here, or by the end of its path.
fn find_file(loaded: &Loaded, wanted: &Path) -> Result<FileId, Problem> {
    let paths = || loaded.compiled.sources.files.iter_enumerated().map(|(id, file)| (&file.path, id));
    let real = wanted.canonicalize().ok();
    let exact = paths().find(|(path, _)| real.is_some() && path.canonicalize().ok() == real);
    let alike: Vec<_> =
        exact.map_or_else(|| paths().filter(|(path, _)| path.ends_with(wanted)).collect(), |one| vec![one]);
    if let [(_, file)] = alike[..] {
        return Ok(file);
    }
    let fault = if alike.is_empty() { "is not one" } else { "could be more than one" };
    let names: Vec<_> = paths().take(20).map(|(path, _)| path.display().to_string()).collect();
    Err(Problem::new(
        DiagnosticCode::NothingFound,
        format!("{} {fault} of this game's sheets", wanted.display()),
        format!("They are {}.", names.join(", ")),
    ))
}

/// Any line of an event will do, from its title to its last action.
fn find_event(loaded: &Loaded, file: FileId, line: u32) -> Result<EventId, Problem> {
    let (sources, outline) = (&loaded.compiled.sources, &loaded.compiled.outline);
    let extents = outline.events.iter().zip(0..).filter_map(|(event, id)| {
        let [first, last] = [event.conditions.start, event.actions.end - 1].map(|clause| outline.clause(clause).span);
        let top = event.title.iter().find(|title| title.file == file).unwrap_or(&first);
        (first.file == file)
            .then(|| (id, sources.line_number(*top), sources.line_number(first), sources.line_number(last)))
    });
    let distance = |top: u32, last: u32| line.abs_diff(line.clamp(top, last.max(top)));
    let help = match extents.min_by_key(|&(_, top, _, last)| distance(top, last)) {
        Some((event, top, _, last)) if distance(top, last) == 0 => return Ok(event),
        Some((_, _, first, _)) => format!("The nearest starts on line {first}."),
        None => "That sheet has no events of its own.".to_owned(),
    };
    let included = sources
        .files
        .get(1)
        .map(|other| format!(" For an included sheet, write --line {}:{line}", other.path.display()));
    let message = format!("there is no event at {}:{line}", sources.file(file).path.display());
    Err(Problem::new(
        DiagnosticCode::NothingFound,
        message,
        help + &included.filter(|_| file == FileId::MAIN).unwrap_or_default(),
    ))
}

fn details(report: &StepReport, indent: &str) -> impl Iterator<Item = String> {
    let details = [("in", report.stack_text()), ("read", report.reads_text())];
    details.into_iter().filter(|(_, text)| !text.is_empty()).map(move |(what, text)| format!("{indent}{what} {text}"))
}

fn about_event(debugger: &mut Debugger, file: Option<&Path>, line: u32) -> Result<Vec<String>, Problem> {
    let loaded = debugger.loaded().clone();
    let event = find_event(&loaded, file.map_or(Ok(FileId::MAIN), |file| find_file(&loaded, file))?, line)?;
    let why = debugger.why(event);
    let place = loaded.locate(loaded.compiled.outline.event(event).conditions.start);
    let mut lines = vec![format!("{place}: the event {}", why.headline)];
    for reason in &why.reasons {
        let indent = "    ".repeat(reason.depth + 1);
        let place = reason.clause.map_or(String::new(), |clause| loaded.locate(clause) + ": ");
        lines.push(format!("{indent}{place}{}", reason.text));
        let indent = indent + "    ";
        lines.extend(reason.report.iter().flat_map(|report| details(report, &indent)));
    }
    Ok(lines)
}

fn about_value(debugger: &mut Debugger, watch: &Watch) -> Result<Vec<String>, Problem> {
    let loaded = debugger.loaded().clone();
    let write = loaded.typed("--value", &watch.expression, |_, _| debugger.last_write(watch))?;
    if let (Some(id), Ok(None)) = (watch.id, debugger.value(watch)) {
        let message = format!("after frame {}, no instance of that object has the id {id}", debugger.moment().frame);
        return Err(Problem::new(
            DiagnosticCode::NoSuchInstance,
            message,
            "`fastloop trace` shows the ids that each step picked.",
        ));
    }
    let (frame, new) = (write.moment.frame, write.new.as_ref().map_or("nothing".to_owned(), Value::literal));
    let change = match &write.old {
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
        Cause::LevelStart => vec![format!("after frame {frame}, {change}, as a level started")],
        Cause::Time => vec![format!("on frame {frame}, {change}, by no action: it goes with the frame or the input")],
        Cause::Start => vec![format!("{watch} has been {new} since the start: no action has changed it")],
    };
    lines.extend(write.report.iter().flat_map(|report| details(report, "    ")));
    Ok(lines)
}
