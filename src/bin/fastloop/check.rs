//! `fastloop check`: every error and warning at once.

use crate::outcome::{Outcome, say, status, tell};
use fastloop_analysis::{Findings, check};
use fastloop_host::{Disk, Files, ReadError};
use fastloop_session::{Problem, Session};
use fastloop_syntax::{Diagnostic, Sources};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Report a game's errors and warnings
#[derive(clap::Args)]
pub struct Arguments {
    /// A .sheet, a .replay, or a folder that holds game.sheet
    #[arg(value_name = "GAME", required = true)]
    games: Vec<PathBuf>,
    /// Write them to standard output as one JSON object, for tools
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Report {
    errors: usize,
    warnings: usize,
    /// `None` if messages are printed as they are found.
    json: Option<Vec<Value>>,
    /// Several of the games may share a file.
    seen: HashSet<(PathBuf, u32, String)>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut report = Report { json: arguments.json.then(Vec::new), ..Report::default() };
    for path in arguments.games.iter().map(|game| Session::sheet_path(game, &Disk)) {
        match check(&path, &Disk) {
            Ok(found) => found.into_iter().for_each(|findings| report.add(findings)),
            Err(error) => report.add_unreadable(&path, &error),
        }
    }
    let Report { errors, warnings, json, .. } = report;
    let count = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    match json {
        Some(found) => {
            tell(format_args!("{:#}", json!({ "errors": errors, "warnings": warnings, "diagnostics": found })))?
        }
        None => tell(format_args!("{}, {}", count(errors, "error"), count(warnings, "warning")))?,
    }
    status(errors == 0)
}

impl Report {
    fn add(&mut self, Findings { mut diagnostics, sources }: Findings) {
        let files: Vec<_> = sources.files.iter().map(|file| Disk.identity(&file.path)).collect();
        diagnostics.retain(|found| {
            self.seen.insert((files[found.span.file.index()].clone(), found.span.start, found.message.clone()))
        });
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        self.errors += errors;
        self.warnings += diagnostics.len() - errors;
        match &mut self.json {
            Some(json) => json.extend(diagnostics.iter().map(|diagnostic| as_json(diagnostic, &sources))),
            None => {
                if let Some(problem) = Problem::all(diagnostics, &sources) {
                    say(format_args!("{problem}\n"));
                }
            }
        }
    }

    fn add_unreadable(&mut self, path: &Path, error: &ReadError) {
        self.errors += 1;
        match &mut self.json {
            Some(json) => json.push(json!({
                "severity": "error", "path": path.to_string_lossy(),
                "line": null, "column": null, "end_line": null, "end_column": null,
                "message": error.message, "help": error.help,
            })),
            None => say(format_args!("{error}\n")),
        }
    }
}

fn as_json(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let file = sources.file(diagnostic.span.file);
    let [(line, column), (end_line, end_column)] =
        [diagnostic.span.start, diagnostic.span.end].map(|at| file.position(at));
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" }, "path": file.path.to_string_lossy(),
        "line": line, "column": column, "end_line": end_line, "end_column": end_column,
        "message": diagnostic.message, "help": diagnostic.help,
    })
}
