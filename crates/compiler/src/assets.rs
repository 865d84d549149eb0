//! What the loader says of a file, as a diagnostic at the line that names the file.

use crate::Report;
use fastloop_assets::{Cause, Loader, Omission, Refusal};
use fastloop_host::relative_to;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, Sources, Span};
use std::path::PathBuf;

/// The file that a quoted path in a sheet means.
pub(crate) fn locate(written: &Name, sources: &Sources, loader: &Loader<'_>) -> PathBuf {
    relative_to(&sources.file(written.span.file).path, &written.text, loader.files())
}

/// `unusable` is the code for a file that is there, but is damaged or of the wrong kind.
pub(crate) fn refused(refusal: Refusal, unusable: DiagnosticCode, span: Span) -> Diagnostic {
    let code = match refusal.cause {
        Cause::Unreadable => DiagnosticCode::UnreadableFile,
        Cause::Unusable => unusable,
        Cause::TooLarge | Cause::NoRoom => DiagnosticCode::PastLimit,
    };
    Diagnostic::error(code, span, refusal.message).help(refusal.help)
}

impl Report {
    /// Gives the error back, unless the game is to go on without a file that cannot be read.
    pub fn forgive(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        match &mut self.forgiven {
            Some(forgiven) if error.code != DiagnosticCode::PastLimit => forgiven.push(error),
            _ => return Err(error),
        }
        Ok(())
    }
}

/// `what` is a part of the file that `written` names.
pub(crate) fn warn_unused(report: &mut Report, written: &Name, what: &str, help: impl Into<String>) {
    let message = format!("{}: {what} is not used", written.text);
    report.warning(DiagnosticCode::UnusedPartOfFile, written.span, message, help);
}

pub(crate) fn warn_of_omissions(report: &mut Report, written: &Name, omissions: &[Omission]) {
    for omission in omissions {
        warn_unused(report, written, &omission.what, omission.help);
    }
}
