//! Reading the files that a sheet names, with errors at the line that names them.

use fastloop_host::{Files, ReadError, relative_to};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, Sources, Span};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Once;

/// The file that a quoted path in a sheet means.
pub(crate) fn locate(written: &Name, sources: &Sources, files: &dyn Files) -> PathBuf {
    relative_to(&sources.file(written.span.file).path, &written.text, files)
}

/// Notes the path in `assets` whether or not it can be read, so that an editor watches for it.
pub(crate) fn read(
    path: &Path,
    limit: u64,
    span: Span,
    files: &dyn Files,
    assets: &mut Vec<PathBuf>,
) -> Result<Vec<u8>, Diagnostic> {
    assets.push(path.to_owned());
    files.read(path, limit).map_err(|error| {
        let failure = ReadError::new(path, limit, &error);
        Diagnostic::error(DiagnosticCode::UnreadableFile, span, failure.message).help(failure.help)
    })
}

/// Some readers of file formats panic on a damaged file. Gives `None` then, and prints nothing.
pub(crate) fn without_panicking<T>(read: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static IS_READING: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |report| {
            if !IS_READING.get() {
                usual(report);
            }
        }));
    });
    IS_READING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_READING.set(false);
    outcome.ok()
}
