//! What each gesture does to the text. Nothing here draws, and each edit touches only the lines that it must.

pub mod canvas;
pub mod cells;
pub mod cutting;
pub mod deleting;
pub mod design;
pub mod events;
pub mod form;
pub mod game;
pub mod layers;
pub mod level;
pub mod looks;
pub mod luggage;
pub mod missing;
pub mod movements;
pub mod number;
mod page;
pub mod ready_made;
pub mod rework;
pub mod rows;
pub mod sprite;
pub mod tilesets;

pub use page::{Page, Plan};

use fastloop_compiler::Symbol;
use fastloop_program::PhraseId;
use fastloop_syntax::{FileId, Span};
use std::ops::Range;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub file: FileId,
    pub range: Range<usize>,
    pub text: String,
}

/// One gesture's edits, which do not overlap and are all in terms of the text before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    pub edits: Vec<Edit>,
    pub new_files: Vec<(PathBuf, String)>,
    pub rewrites: Vec<Rewrite>,
    /// Pictures, sounds and the like.
    pub files: Vec<crate::assets::NewFile>,
    /// What it gives another name everywhere.
    pub renames: Option<Named>,
    /// The line to select afterwards, from 0.
    pub focus: Option<usize>,
    /// Whether that means the clause on the line, and not its row.
    pub focus_is_clause: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Named {
    Symbol(Symbol),
    Phrase(PhraseId),
}

/// A new text for a file that is no sheet of the game, such as one of its tests.
#[derive(Clone, Debug, PartialEq)]
pub struct Rewrite {
    pub path: PathBuf,
    /// As it was read.
    pub old: String,
    pub new: String,
}

impl Edit {
    pub fn at(span: Span, text: impl Into<String>) -> Edit {
        Edit { file: span.file, range: span.range(), text: text.into() }
    }
}

impl From<Edit> for Change {
    fn from(edit: Edit) -> Change {
        Change { edits: vec![edit], ..Change::default() }
    }
}

/// Several changes as one. Of two insertions at one place, the earlier stays above.
impl FromIterator<Change> for Change {
    fn from_iter<I: IntoIterator<Item = Change>>(changes: I) -> Change {
        let mut all = Change::default();
        for change in changes {
            all.edits.extend(change.edits.into_iter().filter(|edit| !edit.range.is_empty() || !edit.text.is_empty()));
            all.new_files.extend(change.new_files);
            all.rewrites.extend(change.rewrites);
            all.files.extend(change.files);
        }
        all
    }
}

/// The file's first line end, which new lines copy.
pub fn line_end(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}
