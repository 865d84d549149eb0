//! `fastloop check`: every error and warning at once.

use crate::outcome::{Outcome, counted, say, status, tell};
use fastloop_analysis::{Findings, Workspace};
use fastloop_host::{Disk, Files};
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
    /// Several of the games may share a file, and what would be printed twice is left out.
    seen: HashSet<(PathBuf, u32, String)>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let workspace = Workspace::new(&Disk);
    let mut report = Report { json: arguments.json.then(Vec::new), ..Report::default() };
    for game in &arguments.games {
        let path = Session::sheet_path(game, &Disk);
        match crate::import::refuse_packed(&path).and_then(|()| workspace.check(&path)) {
            Ok(found) => {
                for findings in found {
                    report.add(findings);
                }
            }
            Err(problem) => report.add_unreadable(&path, &problem),
        }
    }
    let Report { errors, warnings, json, .. } = report;
    match json {
        Some(found) => {
            tell(format_args!("{:#}", json!({ "errors": errors, "warnings": warnings, "diagnostics": found })))?
        }
        None => tell(format_args!("{}, {}", counted(errors, "error"), counted(warnings, "warning")))?,
    }
    status(errors == 0)
}

impl Report {
    fn add(&mut self, Findings { mut diagnostics, sources }: Findings) {
        let files = Vec::from_iter(sources.files.iter().map(|file| Disk.identity(&file.path)));
        diagnostics.retain(|found| {
            self.seen.insert((files[found.span.file.index()].clone(), found.span.start, found.message.clone()))
        });
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        self.errors += errors;
        self.warnings += diagnostics.len() - errors;
        if let Some(json) = &mut self.json {
            json.extend(diagnostics.iter().map(|diagnostic| as_json(diagnostic, &sources)));
        } else if let Some(problem) = Problem::all(diagnostics, &sources) {
            say(format_args!("{problem}\n"));
        }
    }

    fn add_unreadable(&mut self, path: &Path, problem: &Problem) {
        self.errors += 1;
        match &mut self.json {
            Some(json) => json.push(json!({
                "severity": "error", "code": problem.code().name(), "path": path.to_string_lossy(),
                "line": null, "column": null, "end_line": null, "end_column": null,
                "message": problem.message(), "help": problem.help(),
            })),
            None => say(format_args!("{problem}\n")),
        }
    }
}

fn as_json(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let file = sources.file(diagnostic.span.file);
    let (line, column) = file.position(diagnostic.span.start);
    let (end_line, end_column) = file.position(diagnostic.span.end);
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "code": diagnostic.code.name(), "path": file.path.to_string_lossy(),
        "line": line, "column": column, "end_line": end_line, "end_column": end_column,
        "message": diagnostic.message, "help": diagnostic.help,
    })
}
