//! `fastloop test`: every replay found, with its checks.

use crate::game_options::WorkLimit;
use crate::outcome::{Outcome, say, status, tell};
use fastloop_host::Disk;
use fastloop_session::{Options, Problem, Session};
use fastloop_syntax::DiagnosticCode;
use std::path::{Path, PathBuf};

/// Run each .replay found, and check its `expect` and `never` lines
#[derive(clap::Args)]
pub struct Arguments {
    /// Replays, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    limit: WorkLimit,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let options = Options { work_limit: arguments.limit.work_limit, ..Options::default() };
    let (mut passed, mut failed) = (0, 0);
    for found in arguments.paths.iter().flat_map(|path| replays(path)) {
        let (path, outcome) = match found {
            Ok(path) => (path.clone(), Session::open(&path, &options, &Disk).and_then(|session| session.test())),
            Err((path, problem)) => (path, Err(problem)),
        };
        tell(format_args!(
            "{} {}",
            if outcome.is_ok() { "ok    " } else { "FAILED" },
            path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
        ))?;
        match outcome {
            Ok(_) => passed += 1,
            Err(problem) => {
                say(format_args!("{problem}\n"));
                failed += 1;
            }
        }
    }
    if passed + failed == 0 {
        say(Problem::new(
            DiagnosticCode::NothingFound,
            "no .replay file was found",
            "Name a replay, or a folder that holds some. `fastloop play --record` makes one.",
        ));
    }
    tell(format_args!("{passed} passed, {failed} failed"))?;
    status(passed > 0 && failed == 0)
}

/// In order of name, passing over hidden folders.
fn replays(path: &Path) -> impl Iterator<Item = Result<PathBuf, (PathBuf, Problem)>> {
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
    walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(move |entry| !is_hidden(entry)).filter_map(
        |entry| match entry {
            Ok(entry) if entry.path().is_dir() => None,
            Ok(entry) if Session::is_replay(entry.path()) => Some(Ok(entry.into_path())),
            Ok(entry) => (entry.depth() == 0).then(|| {
                let problem = Problem::new(
                    DiagnosticCode::WrongKindOfFile,
                    format!("{} is not a .replay", entry.path().display()),
                    "Name a replay, or the folder that holds the game's replays.",
                );
                Err((entry.into_path(), problem))
            }),
            Err(error) => {
                let failed = error.path().unwrap_or(path).to_owned();
                let problem = fastloop_host::ReadError::new(
                    &failed,
                    0,
                    &error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into()),
                );
                Some(Err((failed, problem.into())))
            }
        },
    )
}
