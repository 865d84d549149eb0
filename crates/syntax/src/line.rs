//! A sheet as a list of lines, each known to be a clause, a declaration, a row or nothing.

use crate::grammar::{self, Rule, covered};
use crate::{Declaration, Diagnostic, DiagnosticCode, Span, Text, TokenKind, declaration, tokens};

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// All of the line but its end.
    pub span: Span,
    /// The statement, without indentation or comment.
    pub code: Span,
    /// From `//` on.
    pub comment: Option<Span>,
    pub kind: LineKind,
    /// The line has an error, so `kind` is only a guess that keeps the lines around it readable.
    pub broken: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LineKind {
    /// Empty, or a comment alone.
    Blank,
    Clause(Clause),
    Declaration(Box<Declaration>),
    /// The characters between the bars.
    Row(Span),
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Condition,
    Action,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clause {
    pub role: Role,
    /// The number of marks, from 1. `None` where a word processor has made one long dash of them.
    pub depth: Option<usize>,
    pub marker: Span,
    /// What follows the marker, up to any comment.
    pub text: Span,
}

pub fn parse_line(whole: Text<'_>, diagnostics: &mut Vec<Diagnostic>) -> Line {
    if let Some(line) = parse_plain_line(whole) {
        return line;
    }
    let text = whole.trim();
    let errors_before = diagnostics.len();
    let (kind, comment) = match marker_of(text) {
        Some((role, marker)) => {
            let rest = text.after(marker.span);
            let comment = tokens(rest).find(|token| token.kind == TokenKind::Comment).map(|token| token.span());
            (clause(role, marker, before(rest, comment)), comment)
        }
        None => declaration_or_row(text, diagnostics),
    };
    Line {
        span: whole.span,
        code: before(text, comment).span,
        comment,
        kind,
        broken: diagnostics.len() > errors_before,
    }
}

/// The lines that are quicker to read than to look up: blank ones, comments, and rows and clauses with no comment.
pub fn parse_plain_line(whole: Text<'_>) -> Option<Line> {
    let text = whole.trim();
    let line = Line { span: whole.span, code: text.span, comment: None, kind: LineKind::Blank, broken: false };
    if text.str.is_empty() {
        return Some(line);
    }
    if text.str.starts_with("//") {
        return Some(Line { code: text.slice(0..0).span, comment: Some(text.span), ..line });
    }
    if text.str.len() > 1 && text.str.starts_with('|') && text.str.ends_with('|') && !text.str.contains("//") {
        return Some(Line { kind: LineKind::Row(text.slice(1..text.str.len() - 1).span), ..line });
    }
    let (role, marker) = marker_of(text)?;
    if text.str.as_bytes().contains(&b'/') && text.str.contains("//") {
        return None;
    }
    Some(Line { kind: clause(role, marker, text.after(marker.span).trim()), ..line })
}

fn marker_of(text: Text<'_>) -> Option<(Role, Text<'_>)> {
    const DASHES: [char; 4] = ['-', '–', '—', '−'];
    let (role, rest) = match text.str.chars().next()? {
        '+' => (Role::Condition, text.str.trim_start_matches('+')),
        '=' => (Role::Action, text.str.trim_start_matches('=')),
        first if DASHES.contains(&first) => (Role::Action, text.str.trim_start_matches(DASHES)),
        _ => return None,
    };
    Some((role, text.slice(0..text.str.len() - rest.len())))
}

fn clause(role: Role, marker: Text<'_>, words: Text<'_>) -> LineKind {
    let depth = marker.str.is_ascii().then_some(marker.str.len());
    LineKind::Clause(Clause { role, depth, marker: marker.span, text: words.span })
}

/// The part of `text` before its comment, trimmed.
fn before(text: Text<'_>, comment: Option<Span>) -> Text<'_> {
    match comment {
        Some(comment) => text.part(Span { end: comment.start, ..text.span }).trim(),
        None => text.trim(),
    }
}

/// Also gives the comment.
fn declaration_or_row(text: Text<'_>, diagnostics: &mut Vec<Diagnostic>) -> (LineKind, Option<Span>) {
    let Ok(mut pairs) = grammar::parse(Rule::line_start, text) else {
        diagnostics.push(unreadable(text));
        return (LineKind::Unknown, None);
    };
    let start = pairs.next().expect("the rule starts with a word or a row");
    let first = covered(text, &start);
    if start.as_rule() == Rule::row {
        let comment = pairs.find(|pair| pair.as_rule() == Rule::comment).map(|pair| covered(text, &pair).span);
        return (LineKind::Row(first.slice(1..first.str.len() - 1).span), comment);
    }
    let (declaration, comment) = declaration::parse(first, text.after(first.span), diagnostics);
    (declaration.map_or(LineKind::Unknown, |found| LineKind::Declaration(found.into())), comment)
}

fn unreadable(text: Text<'_>) -> Diagnostic {
    if text.str.starts_with('|') {
        Diagnostic::error(DiagnosticCode::Unclosed, text.span, "this row is never closed")
            .help("End it with another |.")
    } else if text.str.contains('\0') {
        Diagnostic::error(
            DiagnosticCode::NotText,
            text.span,
            "this line holds zero bytes, so the file is not plain UTF-8 text",
        )
        .help("Save it again with the encoding set to UTF-8.")
    } else {
        Diagnostic::error(
            DiagnosticCode::UnknownLine,
            text.span,
            "this line is not a condition, an action or a declaration",
        )
        .help("A condition starts with +, an action with -, and a comment with //.")
    }
}
