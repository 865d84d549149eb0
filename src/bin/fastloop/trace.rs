//! `fastloop trace`: every step of one frame.

use crate::game_options::GameOptions;
use crate::outcome::{Outcome, say, status};
use crate::place::LineOption;
use crate::why::about_event;
use fastloop_compiler::Thing;
use fastloop_debugger::{
    Change, Debugger, Identity, Outcome as StepOutcome, OwnChanges, StackEntry, StepReport, TraceEntry, TraceFilter,
};
use fastloop_program::Value;
use fastloop_session::{Loaded, Problem, Session};
use fastloop_syntax::{Diagnostic, Severity, Span, quote};
use serde_json::json;
use std::io::{self, BufWriter, Write};

/// Print every condition and action of one frame, with what it read, picked and changed
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    /// Which frame, counted from 1 at the start of the run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frame: u64,
    /// Only the event at this line of the game's sheet, or of an included one. May be repeated
    #[arg(long, value_name = "[FILE:]L")]
    line: Vec<LineOption>,
    /// Only what reads or changes this value
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    value: Option<String>,
    /// Only what the instance with this id has a part in
    #[arg(long, value_name = "N")]
    id: Option<i32>,
    /// Print a JSON array, with one step on each line
    #[arg(long)]
    json: bool,
}

/// Stands after that frame, or after the replay's last. A fault on the very frame asked for can still
/// be looked into, so it is left to the caller.
pub fn run_session_to(session: &Session, frame: Option<u64>) -> Result<Debugger, Problem> {
    let (debugger, failures) = Debugger::run(session, frame);
    for failure in failures {
        say(Diagnostic { severity: Severity::Warning, ..failure }.render(&session.replay.sources));
    }
    let last = debugger.moment().frame;
    if frame.is_some_and(|frame| last < frame)
        && let Some(fault) = debugger.fault()
    {
        let help = format!("{} The game ends there, but you can ask about that frame with --frame {last}.", fault.help);
        return Err(Problem::at(fault.help(help), &debugger.loaded().compiled.sources));
    }
    Ok(debugger)
}

pub fn report_fault(debugger: &Debugger) -> Result<(), Problem> {
    match debugger.fault() {
        Some(fault) => Err(Problem::at(fault, &debugger.loaded().compiled.sources)),
        None => Ok(()),
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    let session = arguments.game.open()?;
    let loaded = &session.loaded;
    let events = arguments.line.iter().map(|line| line.event(loaded)).collect::<Result<_, _>>()?;
    let filter = TraceFilter { events, value: arguments.value.clone(), id: arguments.id, lists_all: arguments.json };
    let debugger = run_session_to(&session, Some(arguments.frame))?;

    let out = BufWriter::new(io::stdout().lock());
    let mut printer = Printer { out, loaded, frame: arguments.frame, entries: 0, stack: Vec::new(), own: None };
    let mut written = Ok(());
    loaded.typed("--value", arguments.value.as_deref().unwrap_or_default(), |_, _| {
        debugger.trace(arguments.frame, &filter, &mut |entry| {
            written = if arguments.json { printer.json(&entry) } else { printer.text(entry) };
            printer.entries += 1;
            written.is_ok()
        })
    })?;
    written?;
    let is_filtered = !filter.events.is_empty() || filter.value.is_some() || filter.id.is_some();
    match (arguments.json, printer.entries) {
        (true, 0) => writeln!(printer.out, "[]")?,
        (true, _) => writeln!(printer.out, "\n]")?,
        (false, 0) if is_filtered => say_why_nothing_fits(&debugger, &filter, arguments.frame)?,
        (false, 0) => say(format_args!("Nothing ran on frame {}.", arguments.frame)),
        (false, _) => {}
    }
    printer.out.flush()?;
    report_fault(&debugger)?;
    status(true)
}

fn say_why_nothing_fits(debugger: &Debugger, filter: &TraceFilter, frame: u64) -> Result<(), Problem> {
    say(format_args!("Nothing on frame {frame} fits what was asked for."));
    if let Some(id) = filter.id {
        let before = debugger.world_after(frame - 1);
        let was_there = before.program().objects.indices().any(|object| before.find(object.into(), id).is_some());
        if !was_there && debugger.instance(id).is_none() {
            say(format_args!(
                "No instance has the id {id} on that frame. Without --id, each step lists those that it picked."
            ));
            return Ok(());
        }
    }
    for &event in &filter.events {
        let own = filter.id.filter(|&id| debugger.why_for(event, id).is_some());
        say(about_event(debugger, event, own)?.join("\n"));
    }
    Ok(())
}

struct Printer<'a, W> {
    out: W,
    loaded: &'a Loaded,
    frame: u64,
    entries: u64,
    /// That of the last step printed.
    stack: Vec<StackEntry>,
    /// The `self` of the step before.
    own: Option<Identity>,
}

fn indent(depth: usize) -> String {
    "    ".repeat(depth)
}

fn joined(parts: &[impl ToString]) -> String {
    parts.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

pub fn plain(value: &Value) -> serde_json::Value {
    match value {
        Value::Whole(whole) => json!(whole),
        Value::Decimal(decimal) => json!(decimal),
        Value::Text(text) => json!(text),
    }
}

fn changes_as_json(changes: &[Change]) -> Vec<serde_json::Value> {
    let mut all = Vec::new();
    for change in changes {
        for (id, old, new) in &change.values {
            all.push(json!({ "name": change.label, "id": id, "old": old.as_ref().map(plain), "new": plain(new) }));
        }
    }
    all
}

impl<W: Write> Printer<'_, W> {
    fn text(&mut self, entry: TraceEntry) -> io::Result<()> {
        match entry {
            TraceEntry::Step(report) => self.step_as_text(report),
            TraceEntry::Own(own) => {
                let place = self.loaded.compiled.sources.locate(self.declaration(&own));
                writeln!(self.out, "{place}  {}", self.words(&own))?;
                writeln!(self.out, "    changed {}", joined(&own.changes))
            }
        }
    }

    fn declaration(&self, own: &OwnChanges) -> Span {
        let mut things = self.loaded.compiled.symbols.things.iter();
        let (name, _) =
            things.find(|&(_, thing)| thing == Thing::Subject(own.object.into())).expect("each object is declared");
        name.span
    }

    fn words(&self, own: &OwnChanges) -> String {
        format!("{}, by {}", quote(&self.loaded.program().objects[own.object].name), own.words())
    }

    fn step_as_text(&mut self, report: StepReport) -> io::Result<()> {
        let unchanged = report.stack.iter().zip(&self.stack).take_while(|(now, before)| now == before).count();
        for (depth, entry) in report.stack.iter().enumerate().skip(unchanged) {
            writeln!(self.out, "{}> {entry}", indent(depth))?;
        }
        let compiled = &self.loaded.compiled;
        let line = compiled.sources.text(compiled.outline.clause(report.clause).span).str;
        let verdict = match report.outcome {
            StepOutcome::True => "  [true]",
            StepOutcome::False => "  [false]",
            StepOutcome::Done => "",
            StepOutcome::Interrupted => "  [stopped by a limit]",
        };
        let indent = indent(report.stack.len());
        if let Some(own) = report.own.as_ref().filter(|_| report.own != self.own) {
            writeln!(self.out, "{indent}> self is {own}")?;
        }
        writeln!(self.out, "{indent}{}  {line}{verdict}", self.loaded.locate(report.clause))?;
        for (what, text) in
            [("read", report.reads_text()), ("picked", joined(&report.picked)), ("changed", report.changes_text())]
        {
            if !text.is_empty() {
                writeln!(self.out, "{indent}    {what} {text}")?;
            }
        }
        self.own = report.own;
        self.stack = report.stack;
        Ok(())
    }

    fn json(&mut self, entry: &TraceEntry) -> io::Result<()> {
        let object = match entry {
            TraceEntry::Step(report) => self.step_as_json(report),
            TraceEntry::Own(own) => self.own_as_json(own),
        };
        write!(self.out, "{}\n{object}", if self.entries == 0 { '[' } else { ',' })
    }

    /// With all the keys of a step, so that a script can treat them alike.
    fn own_as_json(&self, own: &OwnChanges) -> serde_json::Value {
        let sources = &self.loaded.compiled.sources;
        let span = self.declaration(own);
        json!({
            "frame": self.frame,
            "step": own.steps_before,
            "path": sources.file(span.file).path.to_string_lossy(),
            "line": sources.line_number(span),
            "kind": "automatic",
            "text": self.words(own),
            "result": null,
            "stack": [],
            "read": [],
            "held": null,
            "picked": [],
            "changed": changes_as_json(&own.changes),
        })
    }

    fn step_as_json(&self, report: &StepReport) -> serde_json::Value {
        let sources = &self.loaded.compiled.sources;
        let clause = self.loaded.compiled.outline.clause(report.clause);
        let stack =
            report.stack.iter().map(|entry| json!({ "name": entry.name, "pass": entry.pass, "passes": entry.passes }));
        let mut read = Vec::new();
        for each in &report.reads {
            for (id, value) in &each.values {
                read.push(json!({ "name": each.label, "id": id, "value": plain(value) }));
            }
        }
        let picked = report.picked.iter().map(|picked| json!({ "name": picked.name, "ids": picked.ids }));
        let is_condition = clause.condition().is_some();
        json!({
            "frame": report.moment.frame,
            "step": report.moment.step,
            "path": sources.file(clause.span.file).path.to_string_lossy(),
            "line": sources.line_number(clause.span),
            "kind": if is_condition { "condition" } else { "action" },
            "text": self.loaded.words(report.clause),
            "result": is_condition.then_some(report.outcome == StepOutcome::True),
            "stack": stack.collect::<Vec<_>>(),
            "read": read,
            "held": report.held.map(|held| held.iter().map(|control| control.to_string()).collect::<Vec<_>>()),
            "picked": picked.collect::<Vec<_>>(),
            "changed": changes_as_json(&report.changes),
        })
    }
}
