//! The questions that one compiled game can answer.

use crate::{Completion, Hover, Item, complete, hover, names, outline, rename, warnings};
use fastloop_compiler::{Compiled, EventId, Symbol, VariableId};
use fastloop_program::{PhraseId, SubjectId};
use fastloop_syntax::{Diagnostic, FileId, Name, SlotKind, Span};

/// A view of a game, which costs nothing to make.
#[derive(Clone, Copy)]
pub struct Analysis<'a> {
    game: &'a Compiled,
    own: Option<SubjectId>,
}

impl<'a> Analysis<'a> {
    pub fn of(game: &'a Compiled) -> Analysis<'a> {
        Analysis { game, own: None }
    }

    /// For completing a clause that has that `self`, and may be in no event yet.
    pub fn with_self(self, own: Option<SubjectId>) -> Analysis<'a> {
        Analysis { own, ..self }
    }

    /// All errors and warnings, in the order of the files and their lines.
    pub fn diagnostics(self) -> Vec<Diagnostic> {
        let mut all = self.game.diagnostics.clone();
        all.append(&mut warnings::find(self.game));
        all.sort_by_key(|diagnostic| diagnostic.span);
        all
    }

    /// The name under a cursor, with its quotes or backticks, and what it stands for.
    pub fn symbol_at(self, file: FileId, offset: usize) -> Option<(Span, Symbol)> {
        names::symbol_at(self.game, file, offset)
    }

    /// The heading of the sheet's own phrase that the clause under a cursor uses.
    pub fn heading_at(self, file: FileId, offset: usize) -> Option<Span> {
        let (_, phrase) = names::phrase_at(self.game, file, offset)?;
        Some(self.game.symbols.phrases.get(phrase).span())
    }

    /// The sheet's own phrase whose heading or use is under a cursor, with the words there.
    pub fn phrase_at(self, file: FileId, offset: usize) -> Option<(Span, PhraseId)> {
        let mut headings = self.game.symbols.phrases.iter().map(|(id, phrase)| (phrase.span(), id));
        let heading = headings.find(|&(span, _)| span.file == file && crate::words::touches(span, offset));
        heading.or_else(|| names::phrase_at(self.game, file, offset))
    }

    /// The name as it was first written.
    pub fn name_of(self, symbol: Symbol) -> Option<&'a Name> {
        names::name_of(&self.game.symbols, symbol)
    }

    /// Everything that has a name, kind by kind.
    pub fn names(self) -> Vec<(&'a Name, Symbol)> {
        names::all(&self.game.symbols)
    }

    /// The comment at the end of the line that declares it, or nothing.
    pub fn help_of(self, variable: VariableId) -> &'a str {
        hover::help_of(self.game, variable)
    }

    /// Such as "a level".
    pub fn kind_in_words(self, symbol: Symbol) -> &'static str {
        rename::kind_in_words(&self.game.symbols, symbol)
    }

    /// Where it is declared. For a loop or a function, that is its name in each event that it runs.
    pub fn definition(self, symbol: Symbol) -> Vec<Span> {
        names::definition(self.game, symbol)
    }

    /// Every place in the game's sheets that names it, its declaration included, in order.
    pub fn references(self, symbol: Symbol) -> Vec<Span> {
        names::references(self.game, symbol)
    }

    pub fn hover(self, file: FileId, offset: usize) -> Option<Hover> {
        hover::at(self.game, file, offset)
    }

    /// One file as a tree of its blocks, values and events.
    pub fn outline(self, file: FileId) -> Vec<Item> {
        outline::of_file(self.game, file)
    }

    /// What could be typed at a cursor in one of the game's files, best first. Ranges are in that file.
    pub fn complete(self, file: FileId, offset: usize) -> Vec<Completion> {
        complete::in_file(self.game, file, offset)
    }

    /// The same in a whole line, with its mark, that need not be in the game yet. Ranges are in `line`.
    /// `inside` is the event whose locals and `self` it may name.
    pub fn complete_line(self, line: &str, cursor: usize, inside: Option<EventId>) -> Vec<Completion> {
        complete::in_line(self.game, line, cursor, inside)
    }

    /// The same in a form's field that fills one slot. For a lone expression, such as a watch, the kind is
    /// [`SlotKind::Value`]. Ranges are in `field`.
    pub fn complete_slot(self, kind: SlotKind, field: &str, cursor: usize, inside: Option<EventId>) -> Vec<Completion> {
        complete::in_slot(self.game, kind, field, cursor, inside, self.own)
    }
}
