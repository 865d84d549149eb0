//! What went wrong, kept in its parts until it is shown.

use fastloop_host::ReadError;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Severity, Sources, Span};
use std::fmt;
use std::path::Path;

/// So many are enough to act on, and a file that is no sheet at all has one on every line.
const MOST_DIAGNOSTICS_SHOWN: usize = 1000;

/// One or more errors or warnings. It displays as the command line prints it.
///
/// The accessors speak of the first, which is the one to mend first.
#[derive(Clone)]
pub struct Problem {
    /// Never empty.
    diagnostics: Vec<Diagnostic>,
    /// What the spans point into. `None` for trouble that has no line, whose span means nothing.
    sources: Option<Sources>,
}

/// Where a problem is, counted from 1 and in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place<'a> {
    pub path: &'a Path,
    pub line: u32,
    pub column: u32,
}

impl Problem {
    /// An error that has no line to point at.
    pub fn new(code: DiagnosticCode, message: impl fmt::Display, help: impl fmt::Display) -> Problem {
        let diagnostic = Diagnostic::error(code, Span::default(), message.to_string()).help(help.to_string());
        Problem { diagnostics: vec![diagnostic], sources: None }
    }

    /// What a diagnostic says, for a text that is not worth showing.
    pub fn without_place(diagnostic: Diagnostic) -> Problem {
        Problem { diagnostics: vec![diagnostic], sources: None }
    }

    pub fn at(diagnostic: Diagnostic, sources: &Sources) -> Problem {
        Problem { diagnostics: vec![diagnostic], sources: Some(sources.clone()) }
    }

    /// `None` if there are no diagnostics, and so no problem.
    pub fn all(diagnostics: impl IntoIterator<Item = Diagnostic>, sources: &Sources) -> Option<Problem> {
        let diagnostics = Vec::from_iter(diagnostics);
        if diagnostics.is_empty() {
            return None;
        }
        Some(Problem { diagnostics, sources: Some(sources.clone()) })
    }

    pub fn cannot_write(path: &Path, cause: impl fmt::Display) -> Problem {
        let help = if cfg!(windows) {
            "Close it, if it is open or running. Check that its folder exists, and that you may write there."
        } else {
            "Check that its folder exists, and that you may write there."
        };
        Problem::new(DiagnosticCode::UnwritableFile, format!("{} cannot be written: {cause}", path.display()), help)
    }

    /// The same, for a caller that carries on.
    pub fn into_warning(mut self) -> Problem {
        for diagnostic in &mut self.diagnostics {
            diagnostic.severity = Severity::Warning;
        }
        self
    }

    pub fn code(&self) -> DiagnosticCode {
        self.first().code
    }

    pub fn severity(&self) -> Severity {
        self.first().severity
    }

    /// In lower case and with no full stop, as it follows `error:`.
    pub fn message(&self) -> &str {
        &self.first().message
    }

    /// The fix, in whole sentences. May be empty.
    pub fn help(&self) -> &str {
        &self.first().help
    }

    pub fn place(&self) -> Option<Place<'_>> {
        let (span, sources) = self.span()?;
        let file = sources.file(span.file);
        let (line, column) = file.position(span.start);
        Some(Place { path: &file.path, line, column })
    }

    pub fn span(&self) -> Option<(Span, &Sources)> {
        Some((self.first().span, self.sources.as_ref()?))
    }

    /// All of them. Their spans mean something only if there is a [`Self::span`].
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// For a status bar or a dialog: `game.sheet:12: the message. The help.`
    pub fn summary(&self) -> String {
        let mut summary = match self.place() {
            Some(Place { path, line, .. }) => {
                format!("{}:{line}: {}.", path.file_name().unwrap_or_default().display(), self.message())
            }
            None => format!("{}.", self.message()),
        };
        if !self.help().is_empty() {
            summary += " ";
            summary += self.help();
        }
        if self.diagnostics.len() > 1 {
            summary += &format!(" (And {} more.)", self.diagnostics.len() - 1);
        }
        summary
    }

    fn first(&self) -> &Diagnostic {
        &self.diagnostics[0]
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(sources) = &self.sources else {
            let level = if self.first().is_error() { "error" } else { "warning" };
            return write!(out, "{level}: {}\n  = help: {}", self.message(), self.help());
        };
        out.write_str(&self.first().render(sources))?;
        for diagnostic in self.diagnostics.iter().take(MOST_DIAGNOSTICS_SHOWN).skip(1) {
            write!(out, "\n\n{}", diagnostic.render(sources))?;
        }
        if self.diagnostics.len() > MOST_DIAGNOSTICS_SHOWN {
            write!(out, "\n\n… and {} more.", self.diagnostics.len() - MOST_DIAGNOSTICS_SHOWN)?;
        }
        Ok(())
    }
}

/// Not derived, or an `unwrap` would print every file of the game.
impl fmt::Debug for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Problem").field(&self.to_string()).finish()
    }
}

impl std::error::Error for Problem {}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Problem {
        Problem::new(DiagnosticCode::UnreadableFile, error.message, error.help)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::panic::{RefUnwindSafe, UnwindSafe};

    // The library's `Error` holds a problem, and promises these.
    const _: () = {
        const fn promised<T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
        promised::<Problem>();
    };

    fn on_second_line(count: usize) -> Option<Problem> {
        let mut sources = Sources::default();
        let file = sources.add("games/pong.sheet", "// é\n  oops\n".to_owned());
        let error = Diagnostic::error(DiagnosticCode::UnknownName, Span { file, start: 8, end: 12 }, "this is wrong")
            .help("Mend it.");
        Problem::all(vec![error; count], &sources)
    }

    #[test]
    fn trouble_with_no_line_has_no_place() {
        let problem = Problem::new(DiagnosticCode::UnreadableFile, "it broke", "Mend it.");
        assert_eq!(problem.to_string(), "error: it broke\n  = help: Mend it.");
        assert_eq!(problem.summary(), "it broke. Mend it.");
        assert_eq!(problem.place(), None);
    }

    #[test]
    fn the_parts_are_kept_until_they_are_shown() {
        let problem = on_second_line(2).unwrap();
        assert_eq!(problem.place(), Some(Place { path: Path::new("games/pong.sheet"), line: 2, column: 3 }));
        assert_eq!(problem.summary(), "pong.sheet:2: this is wrong. Mend it. (And 1 more.)");
        assert_eq!(
            problem.into_warning().to_string().matches("warning: this is wrong\n --> games/pong.sheet:2:3").count(),
            2
        );
        assert!(on_second_line(0).is_none());
    }

    #[test]
    fn only_so_many_are_printed() {
        let printed = on_second_line(1003).unwrap().to_string();
        assert_eq!(printed.matches("error: ").count(), 1000);
        assert!(printed.ends_with("\n\n… and 3 more."), "{printed}");
    }
}
