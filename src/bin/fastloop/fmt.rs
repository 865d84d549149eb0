//! `fastloop fmt`: sheets and replays in one layout and spelling.

use crate::outcome::{Failure, Outcome, say, status, tell};
use fastloop_analysis::format_path;
use fastloop_host::{Disk, ReadError, write_atomically};
use fastloop_session::Problem;
use fastloop_syntax::DiagnosticCode;
use std::path::{Path, PathBuf};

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
    let (mut changed, mut unchanged, mut failed) = (0, 0, 0);
    for found in arguments.paths.iter().flat_map(|path| files_in(path)) {
        match found.and_then(|path| format(&path, arguments.check)) {
            Ok(true) => changed += 1,
            Ok(false) => unchanged += 1,
            Err(failure) => {
                failure.report();
                failed += 1;
            }
        }
    }
    if changed + unchanged + failed == 0 {
        say(Problem::new(
            DiagnosticCode::NothingFound,
            "no .sheet or .replay file was found",
            "Name one, or a folder that holds some.",
        ));
    }
    tell(format_args!("{changed} {}, {unchanged} unchanged", if arguments.check { "to format" } else { "formatted" }))?;
    status(failed == 0 && changed + unchanged > 0 && !(arguments.check && changed > 0))
}

/// Gives whether its text differs.
fn format(path: &Path, only_check: bool) -> Result<bool, Failure> {
    let Some(text) = format_path(path, &Disk).map_err(Problem::from)? else { return Ok(false) };
    if !only_check {
        write_atomically(path, text.as_bytes()).map_err(|error| Problem::cannot_write(path, error))?;
    }
    tell(format_args!("{} {}", if only_check { "would format" } else { "formatted" }, path.display()))?;
    Ok(true)
}

/// In order of name, passing over what is hidden.
fn files_in(path: &Path) -> impl Iterator<Item = Result<PathBuf, Failure>> {
    let is_ours = |path: &Path| {
        path.extension().is_some_and(|found| ["sheet", "replay"].iter().any(|ours| found.eq_ignore_ascii_case(ours)))
    };
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let shown =
        entries.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."));
    shown.filter_map(move |entry| {
        let problem = match entry {
            Ok(entry) if entry.path().is_dir() => return None,
            Ok(entry) if is_ours(entry.path()) => return Some(Ok(entry.into_path())),
            Ok(entry) if entry.depth() > 0 => return None,
            Ok(_) => Problem::new(
                DiagnosticCode::WrongKindOfFile,
                format!("{} is not a .sheet or a .replay", path.display()),
                "To turn other text into a sheet, use `fastloop import`.",
            ),
            Err(error) => {
                let failed = error.path().unwrap_or(path).to_owned();
                ReadError::new(&failed, 0, &error.into()).into()
            }
        };
        Some(Err(problem.into()))
    })
}
