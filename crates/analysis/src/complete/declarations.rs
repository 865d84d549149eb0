//! What may follow the start of a line that is no clause.

use super::CompletionKind;
use super::offers::{Offer, Scope, keywords, names};
use fastloop_compiler::Thing;
use fastloop_program::KEY_NAMES;
use fastloop_syntax::{FORMS, Form, SlotKind, Text, Token, TokenKind, tokens};
use std::ops::Range;

const BLOCKS: [&str; 8] = ["object", "family", "backdrop", "level", "tileset", "group", "condition", "action"];

pub fn after(scope: &Scope<'_>, before: &[Token<'_>]) -> Vec<Offer> {
    let symbols = &scope.game.symbols;
    let placeable = || scope.things(|thing| !matches!(thing, Thing::Subject(subject) if symbols.is_family(subject)));
    match before {
        [] => FORMS.iter().flat_map(lines_of).collect(),
        [first] if first.is("end") => keywords(BLOCKS),
        [first] if first.is("place") => placeable(),
        [first] if first.is("tiles") => names(symbols.tileset_names.names(), "A tileset."),
        [first, .., last] if first.is("tile") && last.is("as") => scope.things(|it| matches!(it, Thing::Backdrop(_))),
        [first, .., last] if first.is("tile") && last.is("mask") => {
            keywords(["box", "pixels", "slope up", "slope down", "circle", "polygon"])
        }
        [first, _] | [first, _, _, _] if first.is("tile") && before[before.len() - 1].kind == TokenKind::Number => {
            keywords(["obstacle", "platform", "ladder", "scenery", "counts as", "mask"])
        }
        [first, _] if first.is("piece") => keywords(["edges", "corners"]),
        [first, _, _, ..] if first.is("piece") => keywords(["top", "bottom", "left", "right"]),
        [first, .., last] if first.is("layer") && last.kind == TokenKind::Quoted => {
            keywords(["scenery", "parallax", "opacity"])
        }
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
