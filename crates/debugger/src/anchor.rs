//! Knowing a clause again after the sheet has been edited.

use fastloop_program::ClauseId;
use fastloop_session::Loaded;
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffOp};
use std::time::{Duration, Instant};

/// Past this the diff settles for a rougher answer.
const MOST_DIFF_TIME: Duration = Duration::from_millis(50);

/// A clause in a form to store, which survives edits made while the editor is closed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    /// The sheet's file name, without its folder.
    pub file: String,
    pub line: u32,
    pub words: String,
}

/// Where each clause of one program went in the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClauseMap(Vec<Option<ClauseId>>);

impl ClauseMap {
    pub fn new(old: &Loaded, new: &Loaded) -> ClauseMap {
        fn lines(loaded: &Loaded) -> Vec<&str> {
            let compiled = &loaded.compiled;
            compiled.outline.clauses.iter().map(|clause| compiled.sources.text(clause.span).str).collect()
        }
        let (old, new) = (lines(old), lines(new));
        let mut map = vec![None; old.len()];
        let deadline = Some(Instant::now() + MOST_DIFF_TIME);
        for change in similar::capture_diff_slices_deadline(Algorithm::Patience, &old, &new, deadline) {
            if let DiffOp::Equal { .. } | DiffOp::Replace { .. } = change {
                change.old_range().zip(change.new_range()).for_each(|(from, to)| map[from] = Some(to as ClauseId));
            }
        }
        ClauseMap(map)
    }

    /// `None` if it was deleted. A line that was changed where it stands is still the same clause.
    pub fn get(&self, old: ClauseId) -> Option<ClauseId> {
        *self.0.get(old as usize)?
    }
}

impl Anchor {
    pub fn of(loaded: &Loaded, clause: ClauseId) -> Anchor {
        let (sources, span) = (&loaded.compiled.sources, loaded.compiled.outline.clause(clause).span);
        let file = sources.file(span.file).path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Anchor { file, line: sources.line_number(span), words: loaded.words(clause).to_owned() }
    }

    /// The nearest clause with the same words in that file, or else the one on that line.
    pub fn find(&self, loaded: &Loaded) -> Option<ClauseId> {
        let all =
            (0..loaded.compiled.outline.clauses.len() as ClauseId).map(|clause| (clause, Anchor::of(loaded, clause)));
        all.filter(|(_, each)| each.file == self.file && (each.words == self.words || each.line == self.line))
            .min_by_key(|(_, each)| (each.words != self.words, each.line.abs_diff(self.line)))
            .map(|(clause, _)| clause)
    }
}
