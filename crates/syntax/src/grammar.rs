//! The pest grammar, and the one way to run it.

use crate::Text;
use pest::Parser;
use pest::iterators::{Pair, Pairs};

#[derive(pest_derive::Parser)]
#[grammar = "grammar.pest"]
struct Grammar;

/// On failure, gives the offset in `text` at which the rule gave up.
pub(crate) fn parse(rule: Rule, text: Text<'_>) -> Result<Pairs<'_, Rule>, usize> {
    Grammar::parse(rule, text.str).map_err(|error| match error.location {
        pest::error::InputLocation::Pos(at) | pest::error::InputLocation::Span((at, _)) => at,
    })
}

/// The part of `text` that `pair` covers.
pub(crate) fn covered<'a>(text: Text<'a>, pair: &Pair<'_, Rule>) -> Text<'a> {
    text.slice(pair.as_span().start()..pair.as_span().end())
}
