//! A clause with its names and numbers blanked out.
//!
//! `add 12 to score` has the skeleton `add 00 to _____`. The grammar cannot tell two clauses of one skeleton apart,
//! so the skeleton is parsed once, and [`Argument::reread`] fills its tree with each clause's own names and numbers.

use crate::expression::number;
use crate::matching::OWN_WORDS;
use crate::pattern::BACKDROP_SPELLINGS;
use crate::{Argument, ArgumentKind, Element, Expr, ExprKind, Pattern, RESERVED_WORDS, Shift, SlotKind, Span, Text};

/// The words that a skeleton keeps, as a set of their hashes. A name that shares a keyword's hash is kept too, which
/// only makes its skeleton fit fewer clauses.
pub struct Keywords(Box<[bool; 1 << u16::BITS]>);

impl Keywords {
    /// Those of the grammar and the patterns, and `others`.
    pub fn new<'a>(patterns: impl IntoIterator<Item = &'a Pattern>, others: &[&'a str]) -> Keywords {
        let mut spellings = [others, &RESERVED_WORDS, BACKDROP_SPELLINGS, OWN_WORDS].concat();
        for pattern in patterns {
            for element in &pattern.elements {
                if let Element::Word(words) = element {
                    spellings.extend(words.iter().map(|word| &**word));
                }
            }
            spellings
                .extend(pattern.slots.iter().filter(|slot| slot.kind == SlotKind::Choice).map(|slot| &*slot.label));
        }
        Keywords::only(spellings)
    }

    /// Just the words of these spellings.
    pub fn only<'a>(spellings: impl IntoIterator<Item = &'a str>) -> Keywords {
        let mut keywords = Keywords(Box::new([false; _]));
        for word in spellings.into_iter().flat_map(|spelling| spelling.split([' ', '|'])) {
            keywords.0[usize::from(word.bytes().fold(0, hash_step))] = true;
        }
        keywords
    }

    /// Whether the text may hold one of them. A word with a letter beyond ASCII always may.
    pub fn may_be_in(&self, text: &str) -> bool {
        let is_keyword = |word: &str| self.0[usize::from(word.bytes().fold(0, hash_step))];
        // A number ends where a word begins.
        let is_in_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
        let mut words = text.split(|character| !is_in_word(character));
        !text.is_ascii() || words.any(|word| is_keyword(word.trim_start_matches(|first: char| first.is_ascii_digit())))
    }

    /// Turns a clause's text into its skeleton, which is UTF-8 text of the same length.
    pub fn blank_out(&self, text: &mut [u8]) {
        let is_in_word = |byte: u8| IS_IN_WORD[usize::from(byte)];
        let mut at = 0;
        while at < text.len() {
            let start = at;
            let mut hash = 0;
            while at < text.len() && is_in_word(text[at]) {
                hash = hash_step(hash, text[at]);
                at += 1;
            }
            let may_be_colour = start > 0 && text[start - 1] == b'#';
            let word = &mut text[start..at];
            at += 1;
            if word.is_empty() || may_be_colour {
                continue;
            }
            if word[0].is_ascii_digit() {
                // `3times` is a number and a keyword, and stays as it is.
                if word.iter().all(u8::is_ascii_digit) {
                    word.fill(b'0');
                }
            } else if !self.0[usize::from(hash)] {
                word.fill(b'_');
            }
        }
    }
}

const IS_IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

/// Ignores letter case.
fn hash_step(hash: u16, byte: u8) -> u16 {
    hash.wrapping_mul(31).wrapping_add(u16::from(byte | 0x20))
}

impl Argument {
    /// Makes this, which was read from a clause of the same skeleton, what would be read from `clause`. `shift` leads
    /// from that clause to this one. Gives `false` if reading it would fail, as a count is too large.
    #[must_use]
    pub fn reread(&mut self, clause: Text<'_>, shift: Shift) -> bool {
        shift.apply(&mut self.span);
        match &mut self.kind {
            ArgumentKind::Name(name) => name.reread(clause, shift),
            ArgumentKind::Names(names) => {
                for name in names {
                    name.reread(clause, shift);
                }
            }
            ArgumentKind::Expr(expression) => expression.reread(clause, shift),
            ArgumentKind::Exprs(expressions) => {
                for expression in expressions {
                    expression.reread(clause, shift);
                }
            }
            ArgumentKind::Count(count) => match clause.part(self.span).str.parse() {
                Ok(value) => *count = value,
                Err(_) => return false,
            },
            ArgumentKind::Controls(controls) => {
                let mut start = self.span.start;
                for control in controls {
                    control.name.reread(clause, shift);
                    if !control.is_key {
                        clause.part(control.name.span).str.clone_into(&mut control.name.text);
                    }
                    if let Some(player) = &mut control.player {
                        let before_name = clause.part(Span { start, end: control.name.span.start, ..self.span });
                        *player = number_in(before_name).parse().unwrap_or(0);
                    }
                    start = control.name.span.end;
                }
            }
            // The skeleton keeps all that these are read from.
            ArgumentKind::Scenery(_)
            | ArgumentKind::Colour(_)
            | ArgumentKind::Comparison(_)
            | ArgumentKind::Choice(_)
            | ArgumentKind::Tokens(_) => {}
        }
        true
    }
}

impl Expr {
    fn reread(&mut self, clause: Text<'_>, shift: Shift) {
        shift.apply(&mut self.span);
        match &mut self.kind {
            ExprKind::Whole(_) | ExprKind::Decimal(_) => self.kind = number(number_in(clause.part(self.span))),
            ExprKind::Text(name) | ExprKind::Name(name) => name.reread(clause, shift),
            ExprKind::Call(name, arguments) => {
                name.reread(clause, shift);
                for argument in arguments {
                    argument.reread(clause, shift);
                }
            }
            ExprKind::Negative(inner) | ExprKind::Bracketed(inner) => inner.reread(clause, shift),
            ExprKind::Binary(_, left, right) => {
                left.reread(clause, shift);
                right.reread(clause, shift);
            }
        }
    }
}

/// The one number in a text, without the sign or the words around it.
fn number_in(text: Text<'_>) -> &str {
    text.str.trim_matches(|character: char| !character.is_ascii_digit() && character != '.')
}
