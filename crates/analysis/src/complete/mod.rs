//! What could be typed next.
//!
//! Names and phrases are several words long, so each of the last few tokens is tried as the start of
//! what is being typed, and each completion says how much it replaces.

mod declarations;
mod offers;
mod phrases;

use crate::words::line_at;
use fastloop_compiler::{Compiled, EventId};
use fastloop_program::{SubjectId, name_key};
use fastloop_syntax::{FileId, LineKind, MAX_NESTING, Role, SlotKind, Text, Token, TokenKind, parse_line, tokens};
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

pub fn in_file(game: &Compiled, file: FileId, offset: usize) -> Vec<Completion> {
    let Some(line) = line_at(game, file, offset) else { return Vec::new() };
    let mut clauses = game.outline.clauses.iter();
    let inside = clauses.rfind(|clause| clause.span.file == file && clause.span.start as usize <= offset);
    let start = line.span.start as usize;
    let mut found = in_line(game, line.str, offset - start, inside.map(|clause| clause.event));
    for completion in &mut found {
        completion.replace = completion.replace.start + start..completion.replace.end + start;
    }
    found
}

pub fn in_line(game: &Compiled, line: &str, cursor: usize, inside: Option<EventId>) -> Vec<Completion> {
    let (text, scope) = (Text::lone(line), Scope { game, inside, own: None });
    match parse_line(text, &mut Vec::new()).kind {
        LineKind::Clause(clause) => {
            gather(text.after(clause.marker), cursor, |before| phrases::in_clause(&scope, clause.role, text, before))
        }
        LineKind::Row(_) => Vec::new(),
        _ => gather(text, cursor, |before| declarations::after(&scope, before)),
    }
}

pub fn in_slot(
    game: &Compiled,
    kind: SlotKind,
    field: &str,
    cursor: usize,
    inside: Option<EventId>,
    own: Option<SubjectId>,
) -> Vec<Completion> {
    let (text, scope) = (Text::lone(field), Scope { game, inside, own });
    gather(text, cursor, |before| match before {
        _ if kind == SlotKind::Condition => phrases::in_clause(&scope, Role::Condition, text, before),
        [] => scope.for_slot(kind),
        _ => phrases::in_expression(&scope, text, before),
    })
}

/// `offers` gives what may follow some tokens.
fn gather(text: Text<'_>, cursor: usize, offers: impl Fn(&[Token<'_>]) -> Vec<Offer>) -> Vec<Completion> {
    let origin = text.span.start as usize;
    let Some(typed_up_to) = cursor.checked_sub(origin).filter(|&length| text.str.is_char_boundary(length)) else {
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
        let written = &text.str[start - origin..typed_up_to];
        if all[from..].iter().rev().skip(1).any(|token| is_enclosed(&token)) || written.contains('(') {
            continue;
        }
        let typed = Typed {
            written,
            key: plain(written),
            is_quoted: all.get(from).is_some_and(|token| token.kind == TokenKind::Quoted) || written.starts_with('"'),
            is_within_a_token,
            is_one_token: from + 1 == all.len(),
        };
        for offer in offers(&all[..from]) {
            let completion = offer.at(start..end);
            let Some(rank) = typed.rank(&completion) else { continue };
            if seen.insert(name_key(&format!("{}{}", &text.str[..start - origin], completion.text))) {
                found.push((rank, completion));
            }
        }
    }
    // Where a name can come next, that is likelier than a longer phrase with the same start.
    let is_next_name = |it: &Completion| it.kind == CompletionKind::Name && it.replace.is_empty();
    found.sort_by_key(|(rank, completion)| (*rank, !is_next_name(completion)));
    found.into_iter().map(|(_, completion)| completion).collect()
}

/// What a completion would replace.
struct Typed<'a> {
    written: &'a str,
    /// See [`plain`].
    key: String,
    is_quoted: bool,
    is_within_a_token: bool,
    is_one_token: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    StartsSo,
    HasSuchAWord,
}

impl Typed<'_> {
    /// `None` if it does not fit, or would add nothing.
    fn rank(&self, completion: &Completion) -> Option<Rank> {
        let is_typed_up_to_a_slot = !self.written.is_empty()
            && completion.placeholders.first().is_some_and(|first| (2..=self.written.len() + 1).contains(&first.start))
            && completion.kind != CompletionKind::BuiltIn
            && !self.is_within_a_token;
        let is_typed_in_full = self.written.strip_suffix(' ') == Some(&completion.text);
        let is_a_quoted_name = completion.kind != CompletionKind::Phrase
            && completion.text.starts_with(['"', '('])
            && completion.text.contains('"');
        if is_typed_up_to_a_slot || is_typed_in_full || self.is_quoted && !is_a_quoted_name {
            return None;
        }
        let offered = plain(&completion.text);
        if offered.starts_with(&self.key) {
            Some(Rank::StartsSo)
        } else if self.is_one_token && self.is_within_a_token && offered.contains(&format!(" {}", self.key)) {
            Some(Rank::HasSuchAWord)
        } else {
            None
        }
    }
}

/// For comparing: without letter case, quotes or brackets, but with a space that ends it.
fn plain(text: &str) -> String {
    let key = name_key(&text.replace(['"', '“', '”', '`', '(', ')'], " "));
    if !key.is_empty() && text.ends_with([' ', '"', '”']) { key + " " } else { key }
}
