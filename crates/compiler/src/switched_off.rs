//! Finding the comments that read as clauses, which is how a clause is switched off.

use crate::Symbols;
use crate::parser::{OwnParser, Parser};
use crate::vocabulary::Fits;
use fastloop_syntax::{Clause, Line, LineKind, Sources, Span, parse_line};

/// It goes by a clause's words alone, whatever they name. They are mostly remembered from when it was on.
pub(crate) fn find(
    sources: &Sources,
    lines: &[Line],
    symbols: &Symbols,
    parser: &mut Parser,
    own_parser: &mut OwnParser,
) -> Vec<Clause> {
    let mut found = Vec::new();
    for line in lines {
        let (LineKind::Blank, Some(comment)) = (&line.kind, line.comment) else { continue };
        let body = sources.text(Span { start: comment.start + "//".len() as u32, ..comment });
        if !body.str.trim_start().starts_with(['+', '-']) {
            continue;
        }
        let inner = parse_line(body, &mut Vec::new());
        let LineKind::Clause(clause) = inner.kind else { continue };
        let words = body.part(clause.text);
        if own_parser.clause(&symbols.phrases, clause.role, words).is_some_and(Fits::has_a_reading)
            || parser.clause(clause.role, body.part(inner.code), words, false).is_ok()
        {
            found.push(clause);
        }
    }
    found.sort_by_key(|clause| clause.marker);
    found
}
