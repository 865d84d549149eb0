//! Errors and warnings: what is wrong, where, and the fix.

use crate::{DiagnosticCode, Sources, Span};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// How much of a very long line is shown on each side of the fault, in bytes.
const SHOWN_AROUND: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub code: DiagnosticCode,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    /// The fix, in plain words. May be empty.
    pub help: String,
}

impl Diagnostic {
    pub fn error(code: DiagnosticCode, span: Span, message: impl Into<String>) -> Self {
        Diagnostic { code, severity: Severity::Error, span, message: message.into(), help: String::new() }
    }

    pub fn warning(code: DiagnosticCode, span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Diagnostic { help: help.into(), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The message for a terminal, with `path:line:column` and the line itself.
    pub fn render(&self, sources: &Sources) -> String {
        let file = sources.file(self.span.file);
        let (line, column) = file.position(self.span.start);
        let whole = file.line_range(line);
        let start = (self.span.start as usize).clamp(whole.start, whole.end);
        let shown_start = file.text.ceil_char_boundary(start.saturating_sub(SHOWN_AROUND).max(whole.start));
        let shown_end = file.text.floor_char_boundary((start + SHOWN_AROUND).min(whole.end));
        let marked = start - shown_start..(self.span.end as usize).clamp(start, shown_end) - shown_start;

        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let origin = annotate_snippets::Origin::path(file.path.display().to_string())
            .line(line as usize)
            .char_column(column as usize);
        let snippet = Snippet::source(&file.text[shown_start..shown_end])
            .line_start(line as usize)
            .annotation(AnnotationKind::Primary.span(marked));
        let title = level.primary_title(&self.message);
        let mut group = if shown_start == whole.start {
            title.element(snippet.path(file.path.display().to_string()))
        } else {
            title.element(origin).element(snippet)
        };
        if !self.help.is_empty() {
            group = group.element(Level::HELP.message(&self.help));
        }
        Renderer::plain().render(&[group])
    }
}
