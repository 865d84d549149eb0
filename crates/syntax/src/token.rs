//! A clause as a flat list of tokens, which phrases are matched against.

use crate::grammar::{self, Rule, covered};
use crate::{Diagnostic, DiagnosticCode, Name, Span, Text};

pub const MAX_TOKENS: usize = 1000;
/// For anything between quotes, as it reads without them.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
/// For brackets, children, groups and includes alike.
pub const MAX_NESTING: usize = 100;
/// A batch tries for all of its tokens even past the line's end, which only a long line repays.
const LONG_LINE_BYTES: usize = 4096;
/// The words that part a phrase, which a bare name therefore cannot hold.
pub const RESERVED_WORDS: [&str; 11] = ["to", "from", "times", "of", "mod", "and", "or", "is", "at", "by", "with"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    Quoted,
    Backticked,
    Colour,
    Symbol,
    Comment,
    /// A quote or backtick with no partner, and the rest of the line.
    Unclosed,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: Text<'a>,
}

impl Token<'_> {
    /// Whether this is that keyword or symbol, in any letter case.
    pub fn is(&self, spelling: &str) -> bool {
        self.text.str.eq_ignore_ascii_case(spelling)
    }

    pub fn span(&self) -> Span {
        self.text.span
    }

    fn is_too_long(&self) -> bool {
        self.kind == TokenKind::Quoted
            && self.text.str.len() > MAX_TEXT_BYTES
            && Name::read(self.text).text.len() > MAX_TEXT_BYTES
    }

    pub fn is_reserved(&self) -> bool {
        self.kind == TokenKind::Word && RESERVED_WORDS.iter().any(|word| self.is(word))
    }
}

/// The tokens of one line or part of it, the comment included.
pub fn tokens(text: Text<'_>) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let batch = rest.trim();
        if batch.str.is_empty() {
            return None;
        }
        let rule = if batch.str.len() > LONG_LINE_BYTES { Rule::some_tokens } else { Rule::all_tokens };
        let found: Vec<_> = grammar::parse(rule, batch)
            .ok()?
            .map(|pair| {
                let kind = match pair.as_rule() {
                    Rule::word => TokenKind::Word,
                    Rule::number => TokenKind::Number,
                    Rule::quoted => TokenKind::Quoted,
                    Rule::backticked => TokenKind::Backticked,
                    Rule::colour => TokenKind::Colour,
                    Rule::comment => TokenKind::Comment,
                    Rule::unclosed => TokenKind::Unclosed,
                    _ => TokenKind::Symbol,
                };
                Token { kind, text: covered(batch, &pair) }
            })
            .collect();
        rest = batch.after(found.last()?.span());
        Some(found)
    })
    .flatten()
}

/// The tokens before any comment, once they are known to be within the limits and to have every
/// quote and bracket closed.
pub fn checked_tokens(text: Text<'_>) -> Result<Vec<Token<'_>>, Diagnostic> {
    let found: Vec<_> = tokens(text).filter(|token| token.kind != TokenKind::Comment).take(MAX_TOKENS + 1).collect();
    let mut open = Vec::new();
    for (index, token) in found.iter().enumerate() {
        let fault = |code, message: &str, help: &str| Err(Diagnostic::error(code, token.span(), message).help(help));
        if index == MAX_TOKENS {
            return fault(
                DiagnosticCode::PastLimit,
                "this line is past the limit of 1,000 tokens",
                "Work out a part of it in an action of its own, and keep that in a value.",
            );
        } else if token.kind == TokenKind::Unclosed && token.text.str.starts_with('`') {
            return fault(
                DiagnosticCode::Unclosed,
                "this backtick is never closed",
                "Put another ` at the end of the name.",
            );
        } else if token.kind == TokenKind::Unclosed {
            return fault(
                DiagnosticCode::Unclosed,
                "this quote is never closed",
                "Put another \" at the end of the name or text.",
            );
        } else if token.is_too_long() {
            return Err(text_too_long(token.span()));
        } else if token.is("(") {
            open.push(token.span());
            if open.len() > MAX_NESTING {
                return fault(
                    DiagnosticCode::PastLimit,
                    "brackets are nested past the limit of 100",
                    "Work out the inner part in an action of its own, and keep that in a value.",
                );
            }
        } else if token.is(")") && open.pop().is_none() {
            return fault(
                DiagnosticCode::UnopenedBracket,
                "this bracket closes nothing",
                "Remove it, or put a ( where it should open.",
            );
        }
    }
    match open.pop() {
        Some(span) => Err(Diagnostic::error(DiagnosticCode::Unclosed, span, "this bracket is never closed")
            .help("Put a ) where it should end.")),
        None => Ok(found),
    }
}

pub fn text_too_long(span: Span) -> Diagnostic {
    Diagnostic::error(DiagnosticCode::PastLimit, span, "this text is past the limit of 1 MiB for one text value")
        .help("Make it shorter.")
}
