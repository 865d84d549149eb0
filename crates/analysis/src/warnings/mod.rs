//! What runs, but rarely means what was meant.

mod census;
mod numbers;
mod selection;
mod unreachable;
mod unused;

use fastloop_compiler::meaning::{Action, Lowered, Meaning};
use fastloop_compiler::{Clause, Compiled};
use fastloop_program::SubjectId;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Span, quote};

/// The warnings that the compiler does not give itself, in the order of the files and their lines.
pub fn warnings(compiled: &Compiled) -> Vec<Diagnostic> {
    let mut warner = Warner { compiled, found: Vec::new() };
    unused::check(&mut warner);
    selection::check(&mut warner);
    numbers::check(&mut warner);
    unreachable::check(&mut warner);
    warner.found.sort_by_key(|warning| warning.span);
    warner.found.dedup();
    warner.found
}

struct Warner<'a> {
    compiled: &'a Compiled,
    found: Vec<Diagnostic>,
}

impl<'a> Warner<'a> {
    fn warn(&mut self, code: DiagnosticCode, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.found.push(Diagnostic::warning(code, span, message).help(help));
    }

    fn text(&self, span: Span) -> &'a str {
        self.compiled.sources.text(span).str
    }

    fn line(&self, span: Span) -> u32 {
        self.compiled.sources.line_number(span)
    }

    /// In its quotes.
    fn subject(&self, subject: SubjectId) -> String {
        quote(&self.compiled.symbols.subject(subject).name)
    }
}

/// The clauses that have no error.
fn sound_clauses(compiled: &Compiled) -> impl Iterator<Item = (&Clause, &Lowered)> {
    compiled.outline.clauses.iter().filter_map(|clause| Some((clause, clause.lowered.as_ref()?)))
}

/// The object or family whose instances an action changes.
fn changed_by(lowered: &Lowered) -> Option<SubjectId> {
    match lowered.meaning {
        Meaning::Action(Action::StartLoopOver { .. }) => None,
        Meaning::Action(_) => lowered.subjects()[0],
        _ => None,
    }
}
