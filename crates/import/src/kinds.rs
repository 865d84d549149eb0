//! The kinds of condition that decide where an event starts and ends, as the vocabulary recognises them.

use fastloop_compiler::vocabulary::{Phrase, Recognised, recognise};
use fastloop_syntax::{ArgumentKind, Comparison, Role, Text, checked_tokens};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    /// It can only be the first of its event.
    Trigger,
    Or,
    Else,
    /// Events usually start with it, though they need not.
    Opener,
    /// `a = b`, which is how a legend is written too.
    Equality,
    Other,
}

/// One spelling of each such phrase.
const KNOWN: [(&str, ClauseKind); 5] = [
    ("OR", ClauseKind::Or),
    ("OR (logical)", ClauseKind::Or),
    ("else", ClauseKind::Else),
    ("always", ClauseKind::Opener),
    ("player presses up", ClauseKind::Opener),
];

static PHRASES: LazyLock<[(&Phrase, ClauseKind); KNOWN.len()]> = LazyLock::new(|| {
    KNOWN.map(|(spelling, kind)| {
        let text = Text::lone(spelling);
        let tokens = checked_tokens(text).expect("it is well formed");
        (recognise(Role::Condition, text, &tokens, text.span, false).expect("the vocabulary has it").phrase, kind)
    })
});

impl ClauseKind {
    pub fn of(found: &Recognised<'_>) -> ClauseKind {
        let mut arguments = found.arguments.iter().flatten();
        if arguments.any(|argument| matches!(argument.kind, ArgumentKind::Comparison(Comparison::Equal))) {
            return ClauseKind::Equality;
        }
        if found.negation.is_some() {
            return ClauseKind::Other;
        }
        if found.phrase.is_trigger() {
            return ClauseKind::Trigger;
        }
        let known = PHRASES.iter().find(|(phrase, _)| *phrase == found.phrase);
        known.map_or(ClauseKind::Other, |&(_, kind)| kind)
    }
}
