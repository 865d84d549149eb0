//! Refusing an edit that would make an error. A rename moves no line, so lines can be compared.

use fastloop_session::Problem;
use fastloop_syntax::{Diagnostic, DiagnosticCode, FileId, Sources, Span};
use rustc_hash::FxHashSet;

pub type Line = (FileId, u32);

/// The errors of one version of a game or a test.
pub struct Errors<'a> {
    sources: &'a Sources,
    all: Vec<&'a Diagnostic>,
    /// What a refusal advises.
    help: &'static str,
}

impl<'a> Errors<'a> {
    pub fn new(sources: &'a Sources, diagnostics: &'a [Diagnostic], help: &'static str) -> Errors<'a> {
        Errors { sources, all: diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).collect(), help }
    }

    pub fn line(&self, span: Span) -> Line {
        (span.file, self.sources.line_number(span))
    }

    pub fn refusal(&self, span: Span, message: impl Into<String>) -> Problem {
        Problem::at(Diagnostic::error(DiagnosticCode::RenameRefused, span, message).help(self.help), self.sources)
    }

    /// Gives the lines that had an error already. `cause` is as in "that name".
    pub fn require_no_more(&self, after: &Errors<'_>, cause: &str) -> Result<FxHashSet<Line>, Problem> {
        let faulty = FxHashSet::from_iter(self.all.iter().map(|error| self.line(error.span)));
        match after.all.iter().find(|error| !faulty.contains(&after.line(error.span))) {
            Some(error) => {
                Err(after.refusal(error.span, format!("{cause} would make an error here: {}", error.message)))
            }
            None => Ok(faulty),
        }
    }
}
