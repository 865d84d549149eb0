//! Colouring one line, which needs none of the game's names but its own phrases.

use crate::words::{DeclarationParts, bare_runs, code_tokens, form_of, span_of};
use fastloop_compiler::vocabulary::{OwnPhrases, built_in, phrases, recognise};
use fastloop_syntax::{
    ArgumentKind, Arguments, Declaration, Element, Heading, HeadingPart, LineKind, Pattern, Role, SlotKind, Span, Text,
    Token, TokenKind, checked_tokens, parse_line, tokens,
};
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Highlight {
    ConditionMark,
    ActionMark,
    /// A word of a phrase or a declaration.
    Keyword,
    /// `NEGATE:`
    Negation,
    /// The name of a thing, level, group, loop or function.
    Name,
    /// A global, a value or a parameter.
    Value,
    BuiltIn,
    Control,
    Number,
    Text,
    /// With the colour, as `0xrrggbb`.
    Colour(u32),
    Operator,
    /// A `|row|`, or the character that a `key` or `ink` line explains.
    Row,
    Comment,
}

type Pieces = Vec<(Range<usize>, Highlight)>;

/// The pieces of a whole line, in order and never overlapping. What none covers is plain.
pub fn highlight(line: &str, own: &OwnPhrases) -> Pieces {
    let text = Text::lone(line);
    let parsed = parse_line(text, &mut Vec::new());
    let mut pieces = Vec::new();
    match parsed.kind {
        LineKind::Blank => {}
        LineKind::Row(_) => pieces.push((parsed.code.range(), Highlight::Row)),
        LineKind::Clause(found) => {
            let mark = if found.role == Role::Condition { Highlight::ConditionMark } else { Highlight::ActionMark };
            pieces.push((found.marker.range(), mark));
            pieces.extend(clause(found.role, text.part(found.text), own));
        }
        LineKind::Declaration(ref found)
            if let Declaration::Phrase(found) = &**found
                && !found.parts.is_empty() =>
        {
            pieces = heading(text.part(parsed.code), found)
        }
        _ => pieces = declaration(text.part(parsed.code)),
    }
    pieces.extend(parsed.comment.map(|comment| (comment.range(), Highlight::Comment)));
    pieces
}

/// The words of a condition or an action, without its mark.
pub fn highlight_clause(role: Role, words: &str, own: &OwnPhrases) -> Pieces {
    clause(role, Text::lone(words), own)
}

/// A text that is one expression, such as a form's field or a watch.
pub fn highlight_expression(expression: &str) -> Pieces {
    let text = Text::lone(expression);
    let found = code_tokens(text);
    let mut kinds: Vec<_> = found.iter().map(by_kind).collect();
    mark_expression(text, &found, &mut kinds);
    pieces(&found, kinds)
}

fn by_kind(token: &Token<'_>) -> Highlight {
    match token.kind {
        TokenKind::Word => Highlight::Keyword,
        TokenKind::Number => Highlight::Number,
        TokenKind::Quoted => Highlight::Name,
        TokenKind::Backticked => Highlight::Value,
        TokenKind::Colour => Highlight::Colour(u32::from_str_radix(&token.text.str[1..], 16).unwrap_or(0)),
        TokenKind::Comment => Highlight::Comment,
        TokenKind::Unclosed => Highlight::Text,
        _ => Highlight::Operator,
    }
}

/// The words of one name are one piece.
fn pieces(tokens: &[Token<'_>], kinds: Vec<Highlight>) -> Pieces {
    let mut pieces: Pieces = Vec::new();
    for (token, kind) in tokens.iter().zip(kinds) {
        let joins = matches!(kind, Highlight::Value | Highlight::BuiltIn | Highlight::Control | Highlight::Negation);
        match pieces.last_mut() {
            Some((range, last)) if joins && *last == kind => range.end = token.span().range().end,
            _ => pieces.push((token.span().range(), kind)),
        }
    }
    pieces
}

fn clause(role: Role, text: Text<'_>, own: &OwnPhrases) -> Pieces {
    let found = code_tokens(text);
    let mut kinds: Vec<_> = found.iter().map(by_kind).collect();
    let is_a_phrase = checked_tokens(text).is_ok()
        && (mark_own_phrase(role, text, &found, &mut kinds, own) || mark_phrase(role, text, &found, &mut kinds, true));
    if !is_a_phrase {
        mark_expression(text, &found, &mut kinds);
        for (at, token) in found.iter().enumerate() {
            let leads = at == 0 || matches!(kinds[at - 1], Highlight::Keyword | Highlight::Name | Highlight::Number);
            if token.kind == TokenKind::Quoted {
                kinds[at] = Highlight::Name;
            } else if leads && kinds[at] == Highlight::Value && KEYWORDS.contains(&token.text.str.to_lowercase()) {
                kinds[at] = Highlight::Keyword;
            }
        }
    }
    pieces(&found, kinds)
}

/// For a clause that is not yet any phrase.
static KEYWORDS: LazyLock<FxHashSet<String>> = LazyLock::new(|| {
    let patterns = [Role::Condition, Role::Action].into_iter().flat_map(phrases).map(|phrase| phrase.pattern());
    let words = patterns.flat_map(|pattern| &pattern.elements).filter_map(|element| match element {
        Element::Word(spellings) => Some(&*spellings[0]),
        _ => None,
    });
    words.chain(["negate"]).map(str::to_lowercase).collect()
});

/// Gives whether the tokens are one of the sheet's own phrases.
fn mark_own_phrase(role: Role, text: Text<'_>, all: &[Token<'_>], kinds: &mut [Highlight], own: &OwnPhrases) -> bool {
    let Some(found) = own.readings(role, text, all).into_iter().next() else { return false };
    if let Some(negation) = found.negation {
        kinds[within(all, negation)].fill(Highlight::Negation);
    }
    mark_arguments(&own.get(found.phrase).pattern, &found.arguments, text, all, kinds);
    true
}

fn within(all: &[Token<'_>], span: Span) -> Range<usize> {
    all.partition_point(|token| token.span().start < span.start)
        ..all.partition_point(|token| token.span().end <= span.end)
}

/// Gives whether the tokens are a built-in phrase.
fn mark_phrase(role: Role, text: Text<'_>, all: &[Token<'_>], kinds: &mut [Highlight], is_outer: bool) -> bool {
    let Ok(found) = recognise(role, text, all, text.span, false) else { return false };

    kinds[..all.len() - found.tokens.len()].fill(Highlight::Negation);
    mark_arguments(found.phrase.pattern(), &found.arguments, text, all, kinds);
    for argument in found.arguments.iter().flatten() {
        if is_outer && let ArgumentKind::Tokens(_) = argument.kind {
            let inner = within(all, argument.span);
            mark_phrase(role, text, &all[inner.clone()], &mut kinds[inner], false);
        }
    }
    true
}

fn mark_arguments(
    pattern: &Pattern,
    arguments: &Arguments,
    text: Text<'_>,
    all: &[Token<'_>],
    kinds: &mut [Highlight],
) {
    let within = |span| within(all, span);
    for (argument, slot) in arguments.iter().zip(&pattern.slots) {
        let Some(argument) = argument else { continue };
        let (part, marks) = (&all[within(argument.span)], &mut kinds[within(argument.span)]);
        match &argument.kind {
            ArgumentKind::Name(name) if slot.kind != SlotKind::Quoted => kinds[within(name.span)].fill(Highlight::Name),
            ArgumentKind::Name(name) => kinds[within(name.span)].fill(Highlight::Text),
            ArgumentKind::Controls(_) => marks.fill(Highlight::Control),

            ArgumentKind::Expr(_) if slot.kind == SlotKind::Loop && part.len() <= 3 => {
                mark_expression(text, part, marks);
                for mark in marks.iter_mut().filter(|mark| **mark == Highlight::Text) {
                    *mark = Highlight::Name;
                }
            }
            ArgumentKind::Expr(_) | ArgumentKind::Exprs(_) | ArgumentKind::Names(_) => {
                mark_expression(text, part, marks)
            }
            _ => {}
        }
    }
}

fn mark_expression(text: Text<'_>, all: &[Token<'_>], kinds: &mut [Highlight]) {
    // The places of the first arguments that are text, where a value's would be its object.
    let mut texts = Vec::new();
    for run in bare_runs(all) {
        let has_brackets = all.get(run.end).is_some_and(|next| next.is("(") || next.is("of"))
            || run.start > 0 && all[run.start - 1].kind == TokenKind::Quoted;
        let phrase = built_in(text.part(span_of(&all[run.clone()])).str);
        let is_built_in = phrase.is_some_and(|phrase| phrase.pattern().slots.is_empty() != has_brackets);
        let first_slot = phrase.and_then(|phrase| phrase.pattern().slots.first());
        if first_slot.is_some_and(|slot| slot.kind == SlotKind::Text) {
            texts.push(run.end + 1);
        }
        let is_self = run.len() == 1 && all[run.start].is("self");
        kinds[run].fill(if is_self {
            Highlight::Name
        } else if is_built_in {
            Highlight::BuiltIn
        } else {
            Highlight::Value
        });
    }
    let is_name = |kind: Option<&Highlight>| matches!(kind, Some(Highlight::Value | Highlight::BuiltIn));
    for at in (0..all.len()).filter(|&at| all[at].kind == TokenKind::Quoted) {
        let is_argument = at >= 2 && all[at - 1].is("(") && is_name(kinds.get(at - 2));
        let is_owner =
            is_argument && !texts.contains(&at) || at > 0 && all[at - 1].is("of") || is_name(kinds.get(at + 1));
        kinds[at] = if is_owner { Highlight::Name } else { Highlight::Text };
    }
}

fn heading(code: Text<'_>, heading: &Heading) -> Pieces {
    let all = code_tokens(code);
    let mut kinds: Vec<_> = all.iter().map(by_kind).collect();
    for part in &heading.parts {
        if let HeadingPart::Parameter(name) = part {
            kinds[within(&all, name.span)].fill(Highlight::Value);
        }
    }
    pieces(&all, kinds)
}

fn declaration(code: Text<'_>) -> Pieces {
    let Some(parts) = DeclarationParts::read(code).filter(|parts| form_of(&parts.keyword).is_some()) else {
        return Vec::new();
    };
    let rest: Vec<_> = tokens(parts.rest).collect();
    let names_from = parts.names_from(&rest);
    let names_nothing =
        ["title", "include", "image", "text", "map", "picture", "control"].iter().any(|word| parts.keyword.is(word));
    let kind = |(at, token): (usize, &Token<'_>)| match token.kind {
        TokenKind::Word if at >= names_from => Highlight::Value,
        TokenKind::Quoted if at >= names_from || names_nothing => Highlight::Text,
        _ => by_kind(token),
    };
    let mut found = vec![(parts.keyword.span().range(), Highlight::Keyword)];
    found.extend(parts.character.map(|character| (character.span.range(), Highlight::Row)));
    found.extend(pieces(&rest, rest.iter().enumerate().map(kind).collect()));
    found
}
