//! The lines that would be left without a thing if it were deleted.

use crate::Workspace;
use crate::reach::Reach;
use fastloop_compiler::{Compiled, Symbol};
use fastloop_syntax::{Declaration, FileId, LineKind, SourceFile, Sources, Span, parse_line};
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::Arc;

/// One line that names something.
#[derive(Clone, Debug)]
pub struct Use {
    pub source: Arc<SourceFile>,
    /// `None` in a replay or in another game's sheet.
    pub file: Option<FileId>,
    /// The first place on the line where it is named.
    pub range: Range<usize>,
    /// Counted from 1.
    pub line: u32,
    pub kind: UseKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UseKind {
    /// Its own first line, an `extend` of it, or any other declaration that names it.
    Declaration,
    /// A `place` or `key` line.
    Placement,
    /// A `map` line, whose map places it.
    Map,
    /// A condition or an action.
    Event,
    /// A line of a replay.
    Test,
    /// A line of another game that shares it.
    OtherGame,
}

impl Use {
    /// The line, without its indentation.
    pub fn words(&self) -> &str {
        self.source.text[self.source.line_range(self.line)].trim()
    }

    fn new(sources: &Sources, span: Span, file: Option<FileId>, kind: UseKind) -> Use {
        let source = sources.files[span.file].clone();
        Use { line: source.line_number(span.start), source, file, range: span.range(), kind }
    }
}

pub fn find(workspace: &Workspace<'_>, game: &Arc<Compiled>, symbol: Symbol) -> Vec<Use> {
    let reach = Reach::of(workspace, game, symbol);
    let mut uses = Vec::new();
    let mut listed_sheets = FxHashSet::default();
    for (index, reached) in reach.games.iter().enumerate() {
        let sources = &reached.game.sources;
        let is_new = Vec::from_iter(reached.identities.iter().map(|identity| listed_sheets.insert(identity)));
        for span in reached.spans().into_iter().filter(|span| is_new[span.file.index()]) {
            uses.push(if index == 0 {
                Use::new(sources, span, Some(span.file), kind_of_line(game, span))
            } else {
                Use::new(sources, span, None, UseKind::OtherGame)
            });
        }
        for test in &reached.tests {
            for span in reached.spans_among(&test.mentions) {
                uses.push(Use::new(&test.sources, span, None, UseKind::Test));
            }
        }
    }
    uses.dedup_by(|next, first| Arc::ptr_eq(&next.source, &first.source) && next.line == first.line);
    uses
}

fn kind_of_line(game: &Compiled, span: Span) -> UseKind {
    let source = game.sources.file(span.file);
    let line = game.sources.whole(span.file).slice(source.line_range(source.line_number(span.start)));
    match parse_line(line, &mut Vec::new()).kind {
        LineKind::Clause(_) => UseKind::Event,
        LineKind::Declaration(declaration) => match *declaration {
            Declaration::Place { .. } | Declaration::Key { .. } | Declaration::InLevel(_) => UseKind::Placement,
            Declaration::Map(_) => UseKind::Map,
            _ => UseKind::Declaration,
        },
        LineKind::Blank | LineKind::Row(_) | LineKind::Unknown => UseKind::Declaration,
    }
}
