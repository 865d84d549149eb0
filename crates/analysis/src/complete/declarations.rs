//! What may follow the start of a line that is no clause.

use super::CompletionKind;
use super::offers::{Offer, Scope, keywords, names};
use fastloop_compiler::Thing;
use fastloop_program::KEY_NAMES;
use fastloop_syntax::{FORMS, Form, SlotKind, Text, Token, TokenKind, tokens};
use std::ops::Range;

const BLOCKS: [&str; 7] = ["object", "family", "backdrop", "level", "group", "condition", "action"];

pub fn after(scope: &Scope<'_>, before: &[Token<'_>]) -> Vec<Offer> {
    let symbols = &scope.game.symbols;
    let placeable = || scope.things(|thing| !matches!(thing, Thing::Subject(subject) if symbols.is_family(subject)));
    match before {
        [] => FORMS.iter().flat_map(lines_of).collect(),
        [first] if first.is("end") => keywords(BLOCKS),
        [first] if first.is("place") => placeable(),
        [first, _] if first.is("key") => placeable(),
        [first] if first.is("control") => scope.for_slot(SlotKind::Control),
        [first, .., last] if first.is("control") && last.is("key") => names(KEY_NAMES.into_iter(), "A key."),
        [first, _] if first.is("extend") => scope.subjects(|subject| !symbols.is_family(subject)),
        [first, _] if first.is("in") => scope.subjects(|subject| symbols.is_family(subject)),
        [first, _] if first.is("group") => keywords(["for each", "inactive", "in level"]),
        [first, .., last] if first.is("group") && last.is("each") => scope.subjects(|_| true),
        [first, _, _, each, _] if first.is("group") && each.is("each") => keywords(["inactive", "in level"]),
        [first, .., last] if first.is("group") && last.is("level") => scope.for_slot(SlotKind::Level),
        [.., last] if last.is("with") || last.is(",") && before.iter().any(|token| token.is("with")) => {
            scope.settings(before)
        }
        [first, .., last]
            if !first.is("control")
                && before.iter().any(|token| token.is("="))
                && last.kind == TokenKind::Symbol
                && !last.is(")") =>
        {
            scope.constants()
        }
        _ => Vec::new(),
    }
}

fn lines_of(form: &Form) -> Vec<Offer> {
    let offer = |line: String| Offer::new(CompletionKind::Declaration, line, "");
    match form.keyword {
        "end" => BLOCKS.iter().map(|block| offer(format!("end {block}"))).collect(),
        keyword @ ("global" | "constant" | "value") => {
            let line = format!("{keyword} name = 0");
            let (name, number) = (keyword.len() + 1, line.len() - 1);
            vec![offer(line).with_placeholders([name..name + "name".len(), number..number + 1])]
        }
        _ => form.examples.iter().map(|&line| offer(line.to_owned()).with_placeholders(literals_in(line))).collect(),
    }
}

fn literals_in(line: &str) -> impl Iterator<Item = Range<usize>> {
    let is_literal =
        |token: &Token<'_>| matches!(token.kind, TokenKind::Quoted | TokenKind::Number | TokenKind::Colour);
    tokens(Text::lone(line)).filter(is_literal).map(|token| token.span().range())
}
