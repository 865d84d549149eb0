//! `fastloop trace`: every step of one frame.

use crate::game_options::GameOptions;
use crate::outcome::{Outcome, say, status};
use fastloop_debugger::{Debugger, Outcome as StepOutcome, StepReport};
use fastloop_program::Value;
use fastloop_session::{Loaded, Problem};
use fastloop_syntax::{Diagnostic, Severity};
use serde_json::json;
use std::io::{self, BufWriter, Write};

/// How many instances of an object a line of text lists. JSON lists them all.
const MOST_INSTANCES: usize = 8;

/// Print every condition and action of one frame, with what it read, picked and changed
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    /// Which frame, counted from 1 at the start of the run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frame: u64,
    /// Print a JSON array, with one step on each line
    #[arg(long)]
    json: bool,
}

/// Stands after that frame, or after the replay's last. A fault on the very frame asked for can still
/// be looked into, so it is left to the caller.
pub fn run_to(game: &GameOptions, frame: Option<u64>) -> Result<Debugger, Problem> {
    let session = game.open()?;
    let (debugger, failures) = Debugger::run(&session, frame);
    for failure in failures {
        say(Diagnostic { severity: Severity::Warning, ..failure }.render(&session.replay.sources));
    }
    if frame.is_some_and(|frame| debugger.moment().frame < frame) {
        report_fault(&debugger)?;
    }
    Ok(debugger)
}

pub fn report_fault(debugger: &Debugger) -> Result<(), Problem> {
    debugger.fault().map_or(Ok(()), |fault| Err(Problem::at(fault, &debugger.loaded().compiled.sources)))
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut debugger = run_to(&arguments.game, Some(arguments.frame))?;
    let (loaded, mut out) = (debugger.loaded().clone(), BufWriter::new(io::stdout().lock()));
    let (mut written, mut steps, mut stack) = (Ok(()), 0, Vec::new());
    let most_instances = if arguments.json { usize::MAX } else { MOST_INSTANCES };
    debugger.trace(arguments.frame, most_instances, &mut |report| {
        written = if arguments.json {
            write!(out, "{}\n{}", if steps == 0 { '[' } else { ',' }, as_json(&loaded, &report))
        } else {
            write_step(&mut out, &loaded, &report, &stack)
        };
        (steps, stack) = (steps + 1, report.stack);
        written.is_ok()
    });
    written?;
    match (arguments.json, steps) {
        (true, 0) => writeln!(out, "[]")?,
        (true, _) => writeln!(out, "\n]")?,
        (false, 0) => say(format_args!("Nothing ran on frame {}.", arguments.frame)),
        (false, _) => {}
    }
    out.flush()?;
    report_fault(&debugger)?;
    status(true)
}

fn write_step(
    out: &mut impl Write,
    loaded: &Loaded,
    report: &StepReport,
    last_stack: &[fastloop_debugger::StackEntry],
) -> io::Result<()> {
    let indent = |depth: usize| "    ".repeat(depth);
    let unchanged = report.stack.iter().zip(last_stack).take_while(|(now, before)| now == before).count();
    for (depth, entry) in report.stack.iter().enumerate().skip(unchanged) {
        writeln!(out, "{}> {entry}", indent(depth))?;
    }
    let line = loaded.compiled.sources.text(loaded.compiled.outline.clause(report.clause).span).str;
    let verdict = match report.outcome {
        StepOutcome::True => "  [true]",
        StepOutcome::False => "  [false]",
        StepOutcome::Done => "",
    };
    let indent = indent(report.stack.len());
    writeln!(out, "{indent}{}  {line}{verdict}", loaded.locate(report.clause))?;
    let picked = report.picked.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
    let details = [("read", report.reads_text()), ("picked", picked), ("changed", report.changes_text())];
    details
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .try_for_each(|(what, text)| writeln!(out, "{indent}    {what} {text}"))
}

fn as_json(loaded: &Loaded, report: &StepReport) -> serde_json::Value {
    let plain = |value: &Value| match value {
        Value::Whole(whole) => json!(whole),
        Value::Decimal(decimal) => json!(decimal),
        Value::Text(text) => json!(text),
    };
    let (sources, span) = (&loaded.compiled.sources, loaded.compiled.outline.clause(report.clause).span);
    let stack =
        report.stack.iter().map(|entry| json!({ "name": entry.name, "pass": entry.pass, "passes": entry.passes }));
    let read = report.reads.iter().flat_map(|read| {
        read.values.iter().map(|(id, value)| json!({ "name": read.label, "id": id, "value": plain(value) }))
    });
    let changed = report.changes.iter().flat_map(|change| {
        let each = change.values.iter();
        each.map(|(id, old, new)| json!({ "name": change.label, "id": id, "old": plain(old), "new": plain(new) }))
    });
    let picked = report.picked.iter().map(|picked| json!({ "name": picked.name, "ids": picked.ids }));
    let is_condition = report.outcome != StepOutcome::Done;
    json!({
        "frame": report.moment.frame,
        "step": report.moment.step,
        "path": sources.file(span.file).path.to_string_lossy(),
        "line": sources.line_number(span),
        "kind": if is_condition { "condition" } else { "action" },
        "text": loaded.words(report.clause),
        "result": is_condition.then_some(report.outcome == StepOutcome::True),
        "stack": stack.collect::<Vec<_>>(),
        "read": read.collect::<Vec<_>>(),
        "held": report.held.map(|held| held.iter().map(|control| control.to_string()).collect::<Vec<_>>()),
        "picked": picked.collect::<Vec<_>>(),
        "changed": changed.collect::<Vec<_>>(),
    })
}
