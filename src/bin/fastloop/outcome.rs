//! How a command ends: its messages and its exit status.

use fastloop_session::Problem;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

pub type Outcome = Result<ExitCode, Failure>;

pub enum Failure {
    /// Something is wrong in a file, or a limit was passed: status 1.
    Found(Problem),
    /// Whoever was reading the output has had enough.
    PipeClosed,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        match self {
            Failure::Found(problem) => {
                say(&problem);
                #[cfg(windows)]
                crate::console::show_if_unread(&problem.summary());
                ExitCode::FAILURE
            }
            Failure::PipeClosed => ExitCode::SUCCESS,
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure::Found(problem)
    }
}

/// For errors in writing to standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::PipeClosed,
            _ => Problem::cannot_write(Path::new("the output"), error).into(),
        }
    }
}

/// Writes a line to standard error, and carries on if that is closed.
pub fn say(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// Writes a line of a result whose exit status still matters if nobody reads it.
pub fn tell(line: impl std::fmt::Display) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{line}").map_err(Failure::from) {
        Err(Failure::PipeClosed) => Ok(()),
        other => other,
    }
}

/// `1 error`, `2 errors`.
pub fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}

pub fn status(all_is_well: bool) -> Outcome {
    Ok(if all_is_well { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
