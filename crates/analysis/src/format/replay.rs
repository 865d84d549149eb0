//! A replay in its proper spelling, with nothing indented.

use super::expressions::Speller;
use super::page::Page;
use crate::words::span_of;
use fastloop_session::replay::patterns;
use fastloop_syntax::{Role, Text, Token, TokenKind, checked_tokens, tokens};
use rustc_hash::FxHashMap;

/// A recording is the same few lines over and over, so so many of them are remembered.
const MOST_REMEMBERED: usize = 1 << 16;

pub fn format(text: &str, speller: &Speller<'_>) -> String {
    let mut page = Page::like(text);
    let mut remembered: FxHashMap<&str, Option<String>> = FxHashMap::default();
    for whole in Text::lone(text).lines() {
        let (code, comment) = split_off_comment(whole.trim());
        if code.str.is_empty() {
            match comment {
                Some(_) => page.line(0, "", comment),
                None => page.blank(),
            }
            continue;
        }
        if remembered.len() == MOST_REMEMBERED {
            remembered.clear();
        }
        match remembered.entry(code.str).or_insert_with(|| stable_step(speller, code)) {
            Some(written) => page.line(0, written, comment),
            None => page.untouched(whole),
        }
    }
    page.finish()
}

fn split_off_comment(line: Text<'_>) -> (Text<'_>, Option<Text<'_>>) {
    if line.str.contains("//")
        && let Some(comment) = tokens(line).find(|token| token.kind == TokenKind::Comment)
    {
        return (line.slice(0..line.str.len() - comment.text.str.len()).trim(), Some(comment.text));
    }
    (line, None)
}

/// `None` if it cannot be read, or if its proper spelling would read as something else.
fn stable_step(speller: &Speller<'_>, code: Text<'_>) -> Option<String> {
    let new = step(speller, code)?;
    if new == code.str || step(speller, Text::lone(&new))? == new { Some(new) } else { None }
}

fn step(speller: &Speller<'_>, code: Text<'_>) -> Option<String> {
    let all = checked_tokens(code).ok()?;
    let (pattern, arguments) = patterns().find_map(|pattern| Some((pattern, pattern.read(code, &all)?)))?;
    let conditions = |joined: &[Token<'_>]| {
        let mut written = Vec::new();
        for condition in joined.split(|token| token.is("and")) {
            if condition.is_empty() {
                return None;
            }
            written.push(speller.clause(Role::Condition, code.part(span_of(condition)))?);
        }
        Some(written.join(" and "))
    };
    speller.filled(pattern, &arguments.ok()?, code, &all, &conditions)
}
