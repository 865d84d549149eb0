//! Carrying text that is in no file, such as a watch, over a rename.
//!
//! It goes by the two versions of the game alone, so it also follows an undo, and a rename in another editor.

use super::Edit;
use super::wording::{are_worded_alike, edited, reworded};
use crate::names::{all, name_of};
use fastloop_compiler::{Compiled, Symbol, Understood};
use fastloop_program::ClauseId;
use fastloop_syntax::{Span, Text, checked_tokens, parse_expression, quote, spell_name};

/// Two versions of a game, which may differ by a name.
#[derive(Clone, Copy)]
pub struct Renamed<'a> {
    pub old: &'a Compiled,
    pub new: &'a Compiled,
}

type Parts = Vec<(Span, Understood)>;

impl Renamed<'_> {
    /// The same in the new names, if only those make sense of it.
    pub fn expression(self, text: &str) -> Option<String> {
        self.carry(text, |game, words| {
            Some(vec![(words.span, game.understand_expression(&parse_expression(words).ok()?).ok()?)])
        })
    }

    /// Likewise for conditions that are joined by `and`. `inside` is a clause of the old game.
    pub fn conditions(self, text: &str, inside: Option<ClauseId>) -> Option<String> {
        if self.old.outline.clauses.len() != self.new.outline.clauses.len() || text.trim().is_empty() {
            return None;
        }
        self.carry(text, |game, words| {
            let parts = game.understand_conditions(words, &checked_tokens(words).ok()?, inside);
            parts.into_iter().map(|(span, understood)| Some((span, understood.ok()?))).collect()
        })
    }

    fn carry(self, text: &str, read: impl Fn(&Compiled, Text<'_>) -> Option<Parts>) -> Option<String> {
        let words = Text::lone(text);
        if read(self.new, words).is_some() {
            return None;
        }
        let parts = read(self.old, words)?;
        if !self.declare_the_same() {
            return None;
        }
        let mut edits = Vec::new();
        for (span, Understood { lowered, mentions }) in parts {
            let mut names =
                Vec::from_iter(mentions.into_iter().filter_map(|(span, symbol)| self.respell(span, symbol)));
            names.sort_by_key(|edit| edit.range.start);
            names.dedup();
            if let Some(used) = lowered.used() {
                let [old, new] = [self.old, self.new].map(|game| &game.symbols.phrases.get(used.phrase).heading);
                if !are_worded_alike(old, new) {
                    names = vec![reworded(self.old, used.phrase, words.part(span), new, &names)?];
                }
            }
            edits.extend(names);
        }
        let carried = edited(words, words.span, &edits);
        read(self.new, Text::lone(&carried))?;
        Some(carried)
    }

    /// Whether each symbol and phrase of the one is in the other, under whatever name.
    fn declare_the_same(self) -> bool {
        let [old, new] = [self.old, self.new].map(|game| all(&game.symbols).into_iter().map(|(_, symbol)| symbol));
        old.eq(new) && self.old.symbols.phrases.len() == self.new.symbols.phrases.len()
    }

    fn respell(self, span: Span, symbol: Symbol) -> Option<Edit> {
        let new = &name_of(&self.new.symbols, symbol)?.text;
        if name_of(&self.old.symbols, symbol)?.text == *new {
            return None;
        }
        let text = if matches!(symbol, Symbol::Variable(_)) { spell_name(new) } else { quote(new) };
        Some(Edit { range: span.range(), text })
    }
}
