//! What could be typed next.
//!
//! Names and phrases are several words long, so each of the last few tokens is tried as the start of
//! what is being typed, and each completion says how much it replaces.

mod declarations;
mod offers;
mod phrases;

use crate::words::line_at;
use fastloop_compiler::{Compiled, EventId};
use fastloop_program::name_key;
use fastloop_syntax::{FileId, LineKind, MAX_NESTING, SlotKind, Text, Token, TokenKind, parse_line, tokens};
use offers::{Offer, Scope};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// In tokens.
const LONGEST_TYPED: usize = 8;
/// A longer line is not being typed by hand. This also keeps its brackets within their limit.
const LONGEST_LINE: usize = 2 * MAX_NESTING;

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    /// What to show, which is also what to put in the place of `replace`.
    pub text: String,
    pub replace: Range<usize>,
    /// The parts of `text` that the user is to type over.
    pub placeholders: Vec<Range<usize>>,
    pub kind: CompletionKind,
    /// May be empty.
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Phrase,
    Declaration,
    Keyword,
    /// A thing, level, group, loop or function.
    Name,
    /// A global, a value or a parameter.
    Value,
    BuiltIn,
    Control,
}

/// At a cursor in one of the game's files, best first. Ranges are in that file.
pub fn complete(compiled: &Compiled, file: FileId, offset: usize) -> Vec<Completion> {
    let Some(line) = line_at(compiled, file, offset) else { return Vec::new() };
    let mut clauses = compiled.outline.clauses.iter();
    let inside = clauses.rfind(|clause| clause.span.file == file && clause.span.start as usize <= offset);
    let start = line.span.start as usize;
    let mut found = complete_line(compiled, line.str, offset - start, inside.map(|clause| clause.event));
    found.iter_mut().for_each(|each| each.replace = each.replace.start + start..each.replace.end + start);
    found
}

/// In a whole line, with its mark, that need not be in the game yet. Ranges are in `line`.
/// `inside` is the event whose parameters it may name.
pub fn complete_line(compiled: &Compiled, line: &str, cursor: usize, inside: Option<EventId>) -> Vec<Completion> {
    let (text, scope) = (Text::lone(line), Scope { compiled, inside });
    match parse_line(text, &mut Vec::new()).kind {
        LineKind::Clause(clause) => {
            gather(text.after(clause.marker), cursor, |before| phrases::in_clause(&scope, clause.role, text, before))
        }
        LineKind::Row(_) => Vec::new(),
        _ => gather(text, cursor, |before| declarations::after(&scope, before)),
    }
}

/// In a form's field that fills one slot. For a lone expression, such as a watch, the kind is
/// [`SlotKind::Value`]. Ranges are in `field`.
pub fn complete_slot(
    compiled: &Compiled,
    kind: SlotKind,
    field: &str,
    cursor: usize,
    inside: Option<EventId>,
) -> Vec<Completion> {
    let (text, scope) = (Text::lone(field), Scope { compiled, inside });
    gather(text, cursor, |before| match before {
        _ if kind == SlotKind::Condition => phrases::in_clause(&scope, fastloop_syntax::Role::Condition, text, before),
        [] => scope.for_slot(kind),
        _ => phrases::in_expression(&scope, text, before),
    })
}

/// `offers` gives what may follow some tokens.
fn gather(text: Text<'_>, cursor: usize, offers: impl Fn(&[Token<'_>]) -> Vec<Offer>) -> Vec<Completion> {
    let origin = text.span.start as usize;
    let Some(typed) = cursor.checked_sub(origin).filter(|&length| text.str.is_char_boundary(length)) else {
        return Vec::new();
    };
    let all: Vec<_> =
        tokens(text).take_while(|token| (token.span().start as usize) < cursor).take(LONGEST_LINE).collect();
    let last = all.last().filter(|last| last.span().end as usize >= cursor);
    let is_enclosed = |token: &&Token<'_>| matches!(token.kind, TokenKind::Quoted | TokenKind::Backticked);
    let is_finished = last.is_some_and(|last| last.is(")") || is_enclosed(&last) && last.span().end as usize == cursor);
    if is_finished || all.len() == LONGEST_LINE || last.is_some_and(|last| last.kind == TokenKind::Comment) {
        return Vec::new();
    }
    let is_within_a_token = last.is_some_and(|last| last.kind != TokenKind::Symbol);
    let end = last.filter(is_enclosed).map_or(cursor, |last| last.span().end as usize);

    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for from in all.len().saturating_sub(LONGEST_TYPED)..all.len() + usize::from(!is_within_a_token) {
        let start = all.get(from).map_or(cursor, |token| token.span().start as usize);
        let written = &text.str[start - origin..typed];
        if all[from..].iter().rev().skip(1).any(|token| is_enclosed(&token)) || written.contains('(') {
            continue;
        }
        let key = plain(written);
        let is_quoted = all.get(from).is_some_and(|token| token.kind == TokenKind::Quoted) || written.starts_with('"');
        for offer in offers(&all[..from]) {
            let completion = offer.at(start..end);
            let offered = plain(&completion.text);
            let is_typed_up_to_a_slot = !written.is_empty()
                && completion.placeholders.first().is_some_and(|first| (2..=written.len() + 1).contains(&first.start))
                && completion.kind != CompletionKind::BuiltIn
                && !is_within_a_token;
            let rank = match () {
                () if is_typed_up_to_a_slot => continue,
                () if written.strip_suffix(' ') == Some(&completion.text) => continue,
                () if is_quoted && (completion.kind == CompletionKind::Phrase || !completion.text.contains('"')) => {
                    continue;
                }
                () if is_quoted && !completion.text.starts_with(['"', '(']) => continue,
                () if offered.starts_with(&key) => 0,
                () if from + 1 == all.len() && is_within_a_token && offered.contains(&format!(" {key}")) => 1,
                () => continue,
            };
            if seen.insert(name_key(&format!("{}{}", &text.str[..start - origin], completion.text))) {
                found.push((rank, completion));
            }
        }
    }
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, completion)| completion).collect()
}

/// For comparing: without letter case, quotes or brackets, but with a space that ends it.
fn plain(text: &str) -> String {
    let key = name_key(&text.replace(['"', '“', '”', '`', '(', ')'], " "));
    if !key.is_empty() && text.ends_with([' ', '"', '”']) { key + " " } else { key }
}
