//! Reading the files that a sheet names, with errors at the line that names them.

use crate::{Files, ReadError, relative_to};
use fastloop_syntax::{Diagnostic, Name, Sources, Span};
use std::path::{Path, PathBuf};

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
        Diagnostic::error(span, failure.message).help(failure.help)
    })
}
