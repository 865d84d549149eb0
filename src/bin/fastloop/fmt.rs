//! `fastloop fmt`: sheets and replays in one layout and spelling.

use crate::outcome::{Failure, Outcome, say, status, tell};
use fastloop_analysis::Workspace;
use fastloop_host::{Disk, Files, ReadError};
use fastloop_session::Problem;
use fastloop_syntax::DiagnosticCode;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Rewrite the layout and spelling of sheets and replays, keeping every comment
#[derive(clap::Args)]
pub struct Arguments {
    /// Sheets, replays, or folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing: name the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let workspace = Workspace::new(&Disk).also_searching(arguments.paths.clone());
    let mut changed = 0;
    let mut unchanged = 0;
    let mut failed = 0;
    for found in arguments.paths.iter().flat_map(|path| files_in(path)) {
        match found.map_err(Failure::from).and_then(|path| format(&workspace, &path, arguments.check)) {
            Ok(true) => changed += 1,
            Ok(false) => unchanged += 1,
            Err(failure) => {
                failure.report();
                failed += 1;
            }
        }
    }
    if changed + unchanged + failed == 0 {
        let help = "Name one, or a folder that holds some.";
        say(Problem::new(DiagnosticCode::NothingFound, "no .sheet or .replay file was found", help));
    }
    tell(format_args!("{changed} {}, {unchanged} unchanged", if arguments.check { "to format" } else { "formatted" }))?;
    status(failed == 0 && changed + unchanged > 0 && !(arguments.check && changed > 0))
}

/// Gives whether its text differs.
fn format(workspace: &Workspace<'_>, path: &Path, only_check: bool) -> Result<bool, Failure> {
    let Some(text) = workspace.format(path)? else { return Ok(false) };
    if !only_check {
        Disk.write(path, text.as_bytes()).map_err(|error| Problem::cannot_write(path, error))?;
    }
    tell(format_args!("{} {}", if only_check { "would format" } else { "formatted" }, path.display()))?;
    Ok(true)
}

/// In order of name, passing over what is hidden.
fn files_in(top: &Path) -> Vec<Result<PathBuf, Problem>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut found = Vec::new();
    for entry in WalkDir::new(top).sort_by_file_name().into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.path().is_dir() => {}
            Ok(entry) if is_ours(entry.path()) => found.push(Ok(entry.into_path())),
            Ok(entry) if entry.depth() > 0 => {}
            Ok(_) => found.push(Err(Problem::new(
                DiagnosticCode::WrongKindOfFile,
                format!("{} is not a .sheet or a .replay", top.display()),
                "To turn other text into a sheet, use `fastloop import`.",
            ))),
            Err(error) => {
                let failed = error.path().unwrap_or(top).to_owned();
                found.push(Err(ReadError::new(&failed, 0, &error.into()).into()));
            }
        }
    }
    found
}

fn is_ours(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["sheet", "replay"].iter().any(|ours| found.eq_ignore_ascii_case(ours)))
}
