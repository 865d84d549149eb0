//! A clause as a phrase with its slots filled, ready to be lowered.

use super::recognise::NEGATIONS;
use super::{Phrase, phrases, recognise};
use crate::resolve::Resolved;
use fastloop_syntax::{ArgumentKind, Arguments, Diagnostic, DiagnosticCode, Keywords, Role, Shift, Span, Text, Token};
use std::sync::LazyLock;

/// Every word that [`ParsedClause::new`] looks for.
pub(crate) static KEYWORDS: LazyLock<Keywords> = LazyLock::new(|| {
    let all = phrases(Role::Condition).iter().chain(phrases(Role::Action));
    Keywords::new(all.flat_map(Phrase::patterns), &NEGATIONS)
});

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ParsedClause {
    pub phrase: &'static Phrase,
    pub arguments: Arguments,
    /// The `NEGATE:` before it.
    pub negation: Option<Span>,
    /// The condition that a `while` holds.
    pub inner: Option<Box<ParsedClause>>,
}

impl ParsedClause {
    /// Takes what [`recognise`] does.
    pub fn new(role: Role, line: Text<'_>, tokens: &[Token<'_>], span: Span, suggest: bool) -> Resolved<ParsedClause> {
        let found = recognise(role, line, tokens, span, suggest)?;
        let mut inner = None;
        for argument in found.arguments.iter().flatten() {
            let ArgumentKind::Tokens(range) = &argument.kind else { continue };
            let tokens = &found.tokens[range.clone()];
            let starts_with = |word| tokens.iter().take(3).any(|token| token.is(word));
            if starts_with("while") && !starts_with("repeat") {
                let message = "`while` cannot hold another `while`";
                return Err(Diagnostic::error(DiagnosticCode::InvalidWhile, argument.span, message)
                    .help("Put the second on a line of its own."));
            }
            inner = Some(Box::new(ParsedClause::new(Role::Condition, line, tokens, span, suggest)?));
        }
        Ok(ParsedClause { phrase: found.phrase, arguments: found.arguments, negation: found.negation, inner })
    }

    /// See [`fastloop_syntax::Argument::reread`]. Every part is shifted, even if one fails.
    #[must_use]
    pub fn reread(&mut self, words: Text<'_>, shift: Shift) -> bool {
        if let Some(negation) = &mut self.negation {
            shift.apply(negation);
        }
        let mut is_read = true;
        for argument in self.arguments.iter_mut().flatten() {
            is_read &= argument.reread(words, shift);
        }
        if let Some(inner) = &mut self.inner {
            is_read &= inner.reread(words, shift);
        }
        is_read
    }
}
