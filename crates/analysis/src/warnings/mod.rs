//! What runs, but rarely means what was meant.
//!
//! These are found after every edit. Most of the time goes in fetching each clause from memory, so all the
//! checks share one walk, and none makes a string until it has something to say.

mod census;
mod instances;
mod letters;
mod movements;
mod numbers;
mod routines;
mod selection;
mod texts;
mod turns;
mod unreachable;
mod unused;

use fastloop_compiler::Compiled;
use fastloop_program::SubjectId;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Span, quote};
use rustc_hash::FxHashSet;
use std::cell::OnceCell;

/// The warnings that the compiler does not give itself, in the order of the files and their lines.
pub fn find(game: &Compiled) -> Vec<Diagnostic> {
    let mut warner = Warner { game, found: Vec::new(), marked_letters: OnceCell::new() };
    let mut selection = selection::Walk::new(game);
    let mut instances = instances::Traps::default();
    let mut texts = texts::States::default();
    let mut turns = turns::Turns::default();
    let mut contradictions = unreachable::Contradictions::default();
    let mut routines = routines::Halves::default();
    let mut usage = unused::Usage::new(game);
    let mut movements = movements::Movements::of(game);
    for (id, event) in game.outline.events.iter_enumerated() {
        selection.enter(id);
        instances.enter(event);
        turns.enter(game, &selection.census, id, event);
        unreachable::check_else(&mut warner, id);
        contradictions.check(&mut warner, event);
        for clause in &game.outline.clauses[event.clauses()] {
            selection.clause(&mut warner, clause);
            if let Some(lowered) = &clause.lowered {
                numbers::check(&mut warner, clause, lowered);
                letters::check_clause(&mut warner, clause, lowered);
                instances.clause(&mut warner, &selection, clause, lowered);
                texts.note(game, clause, lowered);
                turns.clause(&mut warner, clause, lowered);
                movements.note(game, clause, lowered);
                routines.note(game, clause, lowered);
                usage.note(game, clause, lowered);
            }
        }
    }
    letters::check_declarations(&mut warner);
    instances.report(&mut warner, &selection);
    movements.report(&mut warner, &selection.census);
    selection.report(&mut warner);
    if let Some(doubtful) = unused::Doubtful::find(game) {
        texts.report(&mut warner, &doubtful);
        routines.report(&mut warner, &doubtful);
        usage.report(&mut warner, &doubtful);
    }
    warner.found.sort_by_key(|warning| warning.span);
    warner.found.dedup();
    warner.found
}

struct Warner<'a> {
    game: &'a Compiled,
    found: Vec<Diagnostic>,
    /// Those in the comments that an import has left.
    marked_letters: OnceCell<FxHashSet<char>>,
}

impl<'a> Warner<'a> {
    fn warn(&mut self, code: DiagnosticCode, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.found.push(Diagnostic::warning(code, span, message).help(help));
    }

    fn text(&self, span: Span) -> &'a str {
        self.game.sources.text(span).str
    }

    fn line(&self, span: Span) -> u32 {
        self.game.sources.line_number(span)
    }

    /// As a sheet writes it.
    fn subject(&self, subject: SubjectId) -> String {
        if self.game.symbols.is_self(subject) {
            "self".to_owned()
        } else {
            quote(&self.game.symbols.subject(subject).name)
        }
    }
}
