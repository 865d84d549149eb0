//! Reading a sheet and the sheets that it includes into one list of lines.

use crate::Report;
use crate::parser::Parser;
use fastloop_host::{Files, ReadError, read_text, relative_to};
use fastloop_program::limits::SHEET_BYTES;
use fastloop_syntax::{Declaration, Diagnostic, DiagnosticCode, Line, LineKind, MAX_NESTING, Name, Sources};
use indexmap::IndexMap;
use std::path::{Path, PathBuf};

// `syntax` refuses a text that is too long, and cannot see the limit that the machine has.
const _: () = assert!(fastloop_syntax::MAX_TEXT_BYTES == fastloop_program::limits::TEXT_BYTES);

struct Loader<'a> {
    files: &'a dyn Files,
    parser: &'a mut Parser,
    report: &'a mut Report,
    sources: Sources,
    lines: Vec<Line>,
    /// Each file seen, and whether it is still being read.
    seen: IndexMap<PathBuf, bool>,
}

pub(crate) fn load(
    path: &Path,
    files: &dyn Files,
    parser: &mut Parser,
    report: &mut Report,
) -> Result<(Sources, Vec<Line>), ReadError> {
    let mut loader =
        Loader { files, parser, report, sources: Sources::default(), lines: Vec::new(), seen: IndexMap::new() };
    loader.read(path, 0)?;
    Ok((loader.sources, loader.lines))
}

impl Loader<'_> {
    fn read(&mut self, path: &Path, depth: usize) -> Result<(), ReadError> {
        let file = self.sources.add(path, read_text(self.files, path, SHEET_BYTES)?);
        let (entry, _) = self.seen.insert_full(self.files.identity(path), true);
        let source = self.sources.files[file].clone();
        self.lines.reserve(source.line_count());
        for text in source.lines(file) {
            let line = self.parser.line(text, self.report);
            let included = match &line.kind {
                LineKind::Declaration(declaration) if let Declaration::Include(name) = &**declaration => {
                    Some(name.clone())
                }
                _ => None,
            };
            self.lines.push(line);
            if let Some(name) = included {
                let outcome = self.include(path, &name, depth + 1);
                self.report.take(outcome);
            }
        }
        self.seen[entry] = false;
        Ok(())
    }

    fn include(&mut self, from: &Path, name: &Name, depth: usize) -> Result<(), Diagnostic> {
        let path = relative_to(from, &name.text, self.files);
        let error = |code, message: &str, help: &str| Diagnostic::error(code, name.span, message).help(help);
        match self.seen.get(&self.files.identity(&path)) {
            Some(true) => Err(error(
                DiagnosticCode::IncludeCycle,
                "this include makes a cycle: that file leads back to this one",
                "Remove one of the include lines.",
            )),
            Some(false) => Ok(()),
            None if depth > MAX_NESTING => Err(error(
                DiagnosticCode::PastLimit,
                "includes are nested past the limit of 100",
                "Include the files from one sheet, not each from the next.",
            )),
            None => self
                .read(&path, depth)
                .map_err(|failure| error(DiagnosticCode::UnreadableFile, &failure.message, failure.help)),
        }
    }
}
