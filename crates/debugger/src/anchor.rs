//! Knowing a clause again after the sheet has been edited.

use fastloop_program::ClauseId;
use fastloop_session::Loaded;
use serde::{Deserialize, Serialize};

/// A clause in a form to store, which survives edits made while the editor is closed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    /// The sheet's file name, without its folder.
    pub file: String,
    pub line: u32,
    pub words: String,
}

impl Anchor {
    pub fn of(loaded: &Loaded, clause: ClauseId) -> Anchor {
        let sources = &loaded.compiled.sources;
        let span = loaded.compiled.outline.clause(clause).span;
        let file = sources.file(span.file).path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Anchor { file, line: sources.line_number(span), words: loaded.words(clause).to_owned() }
    }

    /// The nearest clause with the same words in that file, or else the one on that line.
    pub fn find(&self, loaded: &Loaded) -> Option<ClauseId> {
        let all = loaded.compiled.outline.clauses.indices().map(|clause| (clause, Anchor::of(loaded, clause)));
        all.filter(|(_, each)| each.file == self.file && (each.words == self.words || each.line == self.line))
            .min_by_key(|(_, each)| (each.words != self.words, each.line.abs_diff(self.line)))
            .map(|(clause, _)| clause)
    }
}
