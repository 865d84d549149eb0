//! Small readings of lines and tokens that several parts of this crate share.

use fastloop_compiler::Compiled;
use fastloop_syntax::{FORMS, FileId, Form, MAX_TOKENS, Span, Text, Token, TokenKind, tokens};
use std::ops::Range;

/// The line that holds `offset`, without its end.
pub fn line_at(compiled: &Compiled, file: FileId, offset: usize) -> Option<Text<'_>> {
    let source = compiled.sources.files.get(file)?;
    let (before, after) = source.text.split_at_checked(offset)?;
    let start = before.rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let end = offset + after.find(['\n', '\r']).unwrap_or(after.len());
    Some(compiled.sources.whole(file).slice(start..end))
}

/// A cursor at either end of a span is on it.
pub fn touches(span: Span, offset: usize) -> bool {
    (span.start as usize..=span.end as usize).contains(&offset)
}

/// No more than a line may hold, and without the comment.
pub fn code_tokens(text: Text<'_>) -> Vec<Token<'_>> {
    tokens(text).filter(|token| token.kind != TokenKind::Comment).take(MAX_TOKENS).collect()
}

/// `tokens` are not empty.
pub fn span_of(tokens: &[Token<'_>]) -> Span {
    tokens[0].span().to(tokens[tokens.len() - 1].span())
}

pub fn is_bare_word(token: &Token<'_>) -> bool {
    token.kind == TokenKind::Word && !token.is_reserved()
}

/// The stretches of `tokens` that could each be one bare name.
pub fn bare_runs(tokens: &[Token<'_>]) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in (0..tokens.len()).filter(|&at| is_bare_word(&tokens[at])) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

pub fn form_of(keyword: &Token<'_>) -> Option<&'static Form> {
    FORMS.iter().find(|form| keyword.is(form.keyword) || form.keyword == "colour" && keyword.is("color"))
}

/// A declaration in its parts. After `key` and `ink` comes any one character, which is no token.
pub struct DeclarationParts<'a> {
    pub keyword: Token<'a>,
    pub character: Option<Text<'a>>,
    pub rest: Text<'a>,
}

impl<'a> DeclarationParts<'a> {
    pub fn read(line: Text<'a>) -> Option<Self> {
        let keyword = tokens(line).next().filter(|token| token.kind == TokenKind::Word)?;
        let rest = line.after(keyword.span());
        let first = rest.trim().str.chars().next().filter(|_| keyword.is("key") || keyword.is("ink"));
        let character = first.map(|first| rest.trim().slice(0..first.len_utf8()));
        Some(DeclarationParts { keyword, character, rest: character.map_or(rest, |found| rest.after(found.span)) })
    }

    /// Where the names of values begin among the tokens of [`Self::rest`].
    pub fn names_from(&self, rest: &[Token<'_>]) -> usize {
        if ["global", "value", "timer"].iter().any(|word| self.keyword.is(word)) {
            0
        } else if self.keyword.is("saved") {
            1
        } else {
            rest.iter().position(|token| token.is("with")).map_or(rest.len(), |at| at + 1)
        }
    }
}
