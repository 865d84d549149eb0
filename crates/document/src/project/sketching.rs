//! Showing an edit of a large game before it has been compiled.

use super::Project;
use fastloop_compiler::{Compiled, Sketch};
use fastloop_program::Program;
use fastloop_session::LineMap;
use fastloop_syntax::{Diagnostic, SourceFile, Sources, Span};
use std::sync::Arc;

/// With fewer lines, a whole compile takes little longer than a sketch.
const MANY_LINES: usize = 5000;

pub(super) struct Sketched {
    pub version: u64,
    pub game: Arc<Compiled>,
    /// Those that the text had before, so that no row loses its message and gets it back.
    pub problems: Vec<Diagnostic>,
    pub scenery: Option<Arc<Program>>,
}

impl Project {
    /// Makes [`Self::compiled`] of the present text in the quickest way, which for a large game is a sketch.
    /// [`Self::compile_behind`] then starts on the rest.
    pub fn sketch(&mut self) {
        let version = self.version_to_check();
        if version == self.sketched.as_ref().map_or(self.checked.version, |sketched| sketched.version) {
            return;
        }
        if self.is_small() || self.sheet_texts().flat_map(str::lines).nth(MANY_LINES).is_none() {
            return self.settle();
        }
        let sketch = self.sketcher.sketch(&self.store.documents[0].path, &self.store);
        let Sketch { game, scenery } = sketch.expect("the game's own sheet is a document, which can always be read");
        let problems = carried(self.problems(), &self.compiled().sources, &game.sources);
        // While an event has an error, the views keep to the last version that had none.
        let scenery = scenery.filter(|_| self.checked.compiled.program.is_some()).map(Arc::new);
        let old = self.sketched.replace(Sketched { version, game: game.into(), problems, scenery });
        self.open_sheets();
        self.free_later(old);
    }
}

/// Each problem goes with its line, unless the words that it points at have changed.
fn carried(problems: &[Diagnostic], old: &Sources, new: &Sources) -> Vec<Diagnostic> {
    let mut carried = Vec::new();
    for in_one_file in problems.chunk_by(|a, b| a.span.file == b.span.file) {
        let before = old.file(in_one_file[0].span.file);
        let Some(file) = new.files.position(|file| file.path == before.path) else { continue };
        let after = new.file(file);
        let lines = LineMap::new(before, after);
        for problem in in_one_file {
            if let Some([start, end]) = new_place(problem.span, before, after, &lines) {
                carried.push(Diagnostic { span: Span { file, start, end }, ..problem.clone() });
            }
        }
    }
    carried.sort_by_key(|problem| problem.span);
    carried
}

fn new_place(span: Span, before: &SourceFile, after: &SourceFile, lines: &LineMap) -> Option<[u32; 2]> {
    let number = before.line_number(span.start);
    let new_number = lines.get(number as usize - 1).filter(|&line| line < after.line_count())? as u32 + 1;
    let (from, to) = (before.line_range(number), after.line_range(new_number));
    let (old, new) = (&before.text[from.clone()], &after.text[to.clone()]);
    if new.trim_start().starts_with("//") != old.trim_start().starts_with("//") {
        return None;
    }
    let front = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let pairs = old.bytes().rev().zip(new.bytes().rev()).take(old.len().min(new.len()) - front);
    let back = pairs.take_while(|(a, b)| a == b).count();
    let moved = |offset: u32| {
        let column = (offset as usize).saturating_sub(from.start).min(old.len());
        if column >= old.len() - back {
            Some(new.len() - (old.len() - column))
        } else {
            (column <= front).then_some(column)
        }
    };
    let (start, end) = (moved(span.start)?, moved(span.end)?);
    new.get(start..end)?;
    Some([start, end].map(|column| (to.start + column) as u32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastloop_syntax::{DiagnosticCode, FileId};

    /// What a problem at `words` points at afterwards.
    fn follows(old: &str, words: &str, new: &str) -> Option<String> {
        let [before, after] = [old, new].map(|text| {
            let mut sources = Sources::default();
            sources.add("game.sheet", text.to_owned());
            sources
        });
        let start = old.find(words).unwrap() as u32;
        let span = Span { file: FileId::MAIN, start, end: start + words.len() as u32 };
        let moved = carried(&[Diagnostic::error(DiagnosticCode::UnknownName, span, "")], &before, &after);
        Some(after.text(moved.first()?.span).str.to_owned())
    }

    #[test]
    fn a_problem_keeps_to_its_words() {
        let old = "+ always\n- add 1 to café\n";
        for new in ["// A title\n+ always\n- add 1 to café\n", "+ always\n    - add 100 to café\n"] {
            assert_eq!(follows(old, "café", new).as_deref(), Some("café"));
        }
        assert_eq!(follows(old, "add 1 to", "+ always\n- add 25 to café\n").as_deref(), Some("add 25 to"));
        for new in ["+ always\n", "+ always\n// - add 1 to café\n", "+ always\n- do nothing\n", ""] {
            assert_eq!(follows(old, "café", new), None, "{new}");
        }
    }
}
