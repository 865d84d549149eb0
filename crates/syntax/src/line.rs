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

pub fn parse_sheet(text: Text<'_>, diagnostics: &mut Vec<Diagnostic>) -> Vec<Line> {
    text.lines().map(|line| parse_line(line, diagnostics)).collect()
}

pub fn parse_line(whole: Text<'_>, diagnostics: &mut Vec<Diagnostic>) -> Line {
    let text = whole.trim();
    let errors_before = diagnostics.len();
    let (kind, comment) = read(text, diagnostics);
    let code = comment.map_or(text, |comment| text.part(Span { end: comment.start, ..text.span }).trim());
    Line { span: whole.span, code: code.span, comment, kind, broken: diagnostics.len() > errors_before }
}

fn read(text: Text<'_>, diagnostics: &mut Vec<Diagnostic>) -> (LineKind, Option<Span>) {
    if text.str.is_empty() {
        return (LineKind::Blank, None);
    }
    let Some((start, mut after)) =
        grammar::parse(Rule::line_start, text).ok().and_then(|mut pairs| Some((pairs.next()?, pairs)))
    else {
        diagnostics.push(unreadable(text));
        return (LineKind::Unknown, None);
    };
    let first = covered(text, &start);
    let rest = text.after(first.span);
    match start.as_rule() {
        Rule::comment => (LineKind::Blank, Some(first.span)),
        Rule::row => {
            let comment = after.find(|pair| pair.as_rule() == Rule::comment).map(|pair| covered(text, &pair).span);
            (LineKind::Row(first.slice(1..first.str.len() - 1).span), comment)
        }
        Rule::word => {
            let (declaration, comment) = declaration::parse(first, rest, diagnostics);
            (declaration.map_or(LineKind::Unknown, |found| LineKind::Declaration(found.into())), comment)
        }
        marker => {
            let comment = comment_in(rest);
            let words = comment.map_or(rest, |comment| rest.part(Span { end: comment.start, ..rest.span }));
            let clause = Clause {
                role: if marker == Rule::condition_marker { Role::Condition } else { Role::Action },
                depth: first.str.is_ascii().then_some(first.str.len()),
                marker: first.span,
                text: words.trim().span,
            };
            (LineKind::Clause(clause), comment)
        }
    }
}

fn comment_in(text: Text<'_>) -> Option<Span> {
    if !text.str.contains("//") {
        return None;
    }
    tokens(text).find(|token| token.kind == TokenKind::Comment).map(|token| token.span())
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
