//! A replay in its proper spelling, with nothing indented.

use super::Page;
use super::expressions::Speller;
use crate::words::span_of;
use fastloop_compiler::Symbols;
use fastloop_session::replay::patterns;
use fastloop_syntax::{Role, Text, Token, TokenKind, checked_tokens, tokens};
use rustc_hash::FxHashMap;

/// A recording is the same few lines over and over, so so many of them are remembered.
const MOST_REMEMBERED: usize = 1 << 16;

/// `symbols` are those of the game that it plays, or the default ones if that is not known.
pub fn format_replay(text: &str, symbols: &Symbols) -> String {
    let (speller, mut page) = (Speller::new(symbols), Page::like(text));
    let mut remembered: FxHashMap<&str, Option<String>> = FxHashMap::default();
    for whole in Text::lone(text).lines() {
        let line = whole.trim();
        let comment = line.str.contains("//").then(|| tokens(line).find(|token| token.kind == TokenKind::Comment));
        let comment = comment.flatten().map(|comment| comment.text);
        let code = line.slice(0..line.str.len() - comment.map_or(0, |comment| comment.str.len())).trim();
        if remembered.len() == MOST_REMEMBERED {
            remembered.clear();
        }
        match remembered.entry(code.str).or_insert_with(|| stable_step(&speller, code)) {
            _ if line.str.is_empty() => page.blank(),
            _ if code.str.is_empty() => page.line(0, "", comment),
            Some(written) => page.line(0, written, comment),
            None => page.untouched(whole),
        }
    }
    page.text
}

fn stable_step(speller: &Speller<'_>, code: Text<'_>) -> Option<String> {
    step(speller, code).filter(|new| new == code.str || step(speller, Text::lone(new)).as_ref() == Some(new))
}

fn step(speller: &Speller<'_>, code: Text<'_>) -> Option<String> {
    let all = checked_tokens(code).ok()?;
    let (pattern, arguments) = patterns().find_map(|pattern| Some((pattern, pattern.read(code, &all)?)))?;
    let condition =
        |part: &[Token<'_>]| part.first().and_then(|_| speller.clause(Role::Condition, code.part(span_of(part))));
    let conditions = |part: &[Token<'_>]| {
        Some(part.split(|token| token.is("and")).map(condition).collect::<Option<Vec<_>>>()?.join(" and "))
    };
    speller.filled(pattern, &arguments.ok()?, code, &all, &conditions)
}
