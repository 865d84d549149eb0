//! Matching a clause's tokens against a [`Pattern`].
//!
//! Keywords part the line first, and only then is each part read as an expression. That is what lets
//! a name be several bare words.

use crate::expression::{compared, parse_tokens};
use crate::pattern::BACKDROP_SPELLINGS;
use crate::{
    Diagnostic, DiagnosticCode, Element, Expr, ExprKind, Name, Pattern, Slot, SlotKind, Span, Text, Token, TokenKind,
};
use std::ops::Range;

/// The words that slots look for by themselves, beside the spellings of `backdrop`.
pub(crate) const OWN_WORDS: &[&str] = &["a", "any", "platform", "ladder", "player", "key", "mouse", "self"];

/// One entry for each slot of the pattern; `None` where an optional part was left out.
pub type Arguments = Vec<Option<Argument>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub kind: ArgumentKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ArgumentKind {
    Name(Name),
    Names(Vec<Name>),
    Scenery(Scenery),
    Expr(Expr),
    Exprs(Vec<Expr>),
    Count(u64),
    Colour(u32),
    Controls(Vec<ControlName>),
    Comparison(Comparison),
    Choice(usize),
    /// A range of the tokens that were matched.
    Tokens(Range<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scenery {
    Obstacle,
    Platform,
    Ladder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub fn read(token: &Token<'_>) -> Option<Comparison> {
        Some(match token.text.str {
            "=" | "==" => Comparison::Equal,
            "<>" | "!=" | "≠" => Comparison::Unequal,
            "<" => Comparison::Less,
            "<=" | "≤" => Comparison::AtMost,
            ">" => Comparison::Greater,
            ">=" | "≥" => Comparison::AtLeast,
            _ => return None,
        })
    }

    pub fn symbol(self) -> &'static str {
        ["=", "<>", "<", "<=", ">", ">="][self as usize]
    }
}

/// Something shaped like a control. Whether there is such a control is for the compiler to say.
#[derive(Clone, Debug, PartialEq)]
pub struct ControlName {
    pub player: Option<u64>,
    /// Such as `left`, `fire 1` or `left mouse`, or a key's name.
    pub name: Name,
    pub is_key: bool,
}

impl Pattern {
    /// `None` if the keywords do not fit; an error if they do but what stands between them cannot be
    /// read. `tokens` lie within `line` and have passed [`crate::checked_tokens`].
    pub fn read(&self, line: Text<'_>, tokens: &[Token<'_>]) -> Option<Result<Arguments, Diagnostic>> {
        let mut parts = Vec::new();
        if !self.fits(0, tokens, 0, &mut parts) {
            return None;
        }
        let mut arguments = vec![None; self.slots.len()];
        for (slot, range) in parts {
            let part = &tokens[range.clone()];
            match argument(&self.slots[slot], line, part, range) {
                Ok(kind) => arguments[slot] = Some(Argument { kind, span: span_of(part) }),
                Err(diagnostic) => return Some(Err(diagnostic)),
            }
        }
        Some(Ok(arguments))
    }

    fn fits(&self, element: usize, tokens: &[Token<'_>], at: usize, parts: &mut Vec<(usize, Range<usize>)>) -> bool {
        match self.elements.get(element) {
            None => at == tokens.len(),
            Some(Element::Optional(length)) => {
                self.fits(element + 1, tokens, at, parts) || self.fits(element + 1 + length, tokens, at, parts)
            }
            Some(Element::Word(spellings)) => spellings.iter().any(|spelling| {
                spelt(spelling, &tokens[at..]).is_some_and(|length| self.fits(element + 1, tokens, at + length, parts))
            }),
            Some(&Element::Slot(slot)) => {
                let in_brackets = at > 0 && tokens[at - 1].is("(");
                any_length(&self.slots[slot], &tokens[at..], in_brackets, &mut |length| {
                    parts.push((slot, at..at + length));
                    let fits = self.fits(element + 1, tokens, at + length, parts);
                    if !fits {
                        parts.pop();
                    }
                    fits
                })
            }
        }
    }
}

/// How many tokens `spelling` takes, if they start with it.
fn spelt(spelling: &str, tokens: &[Token<'_>]) -> Option<usize> {
    let first = tokens.first()?;
    if !spelling.is_ascii() {
        // Only a sheet's own phrase has such a word, and never two in one spelling.
        return if spelling.to_lowercase() == first.text.str.to_lowercase() { Some(1) } else { None };
    }
    if !spelling.as_bytes()[0].eq_ignore_ascii_case(&first.text.str.as_bytes()[0]) {
        return None;
    }
    spelling.split(' ').try_fold(0, |at, word| tokens.get(at)?.is(word).then_some(at + 1))
}

fn span_of(tokens: &[Token<'_>]) -> Span {
    tokens[0].span().to(tokens[tokens.len() - 1].span())
}

/// Offers `accept` each number of tokens that could fill the slot, until it takes one.
fn any_length(slot: &Slot, tokens: &[Token<'_>], in_brackets: bool, accept: &mut dyn FnMut(usize) -> bool) -> bool {
    use SlotKind::*;
    let Some(first) = tokens.first() else { return false };
    let quoted = match tokens {
        [open, name, close, ..] if open.is("(") && name.kind == TokenKind::Quoted && close.is(")") => Some(3),
        _ => (first.kind == TokenKind::Quoted).then_some(1),
    };
    match slot.kind {
        Object if in_brackets && first.kind == TokenKind::Word => {
            accept(tokens.iter().take_while(|token| token.kind == TokenKind::Word).count())
        }
        Object | Thing if first.is("self") => accept(1),
        Object | Group | Level | Function | LoopName | Quoted => quoted.is_some_and(accept),
        Thing => {
            let kinds = BACKDROP_SPELLINGS.iter().chain(&["platform", "ladder", "a platform", "a ladder"]);
            kinds.filter_map(|spelling| spelt(spelling, tokens)).chain(quoted).any(accept)
        }
        Loop if first.is("(") => outer_tokens(tokens).next().is_some_and(|(_, end)| end > 2 && accept(end)),
        Loop => quoted.is_some_and(accept),
        Number | Text | Value | Target | Values | Names => {
            let is_list = matches!(slot.kind, Values | Names);
            outer_tokens(tokens)
                .take_while(|(token, _)| {
                    let parts_a_phrase = token.is_reserved() && !token.is("mod") && !token.is("of");
                    !(parts_a_phrase || token.is(",") && !is_list || crate::Comparison::read(token).is_some())
                })
                .any(|(_, end)| accept(end))
        }
        Count => first.text.str.bytes().all(|byte| byte.is_ascii_digit()) && accept(1),
        Colour => first.kind == TokenKind::Colour && accept(1),
        Comparison => crate::Comparison::read(first).is_some() && accept(1),
        Choice => slot.label.split('|').filter_map(|choice| spelt(choice, tokens)).any(accept),
        Control => control_length(tokens).is_some_and(accept),
        Controls => {
            let mut end = 0;
            while let Some(length) = control_length(&tokens[end..]) {
                end += length;
                if !tokens.get(end).is_some_and(|token| token.is(",")) {
                    return accept(end);
                }
                end += 1;
            }
            false
        }
        Condition | Settings => outer_tokens(tokens).any(|(_, end)| accept(end)),
    }
}

/// The tokens outside brackets, each with the index past it. A bracketed part counts as its `(`.
fn outer_tokens<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = (&'a Token<'a>, usize)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let first = tokens.get(at).filter(|token| !token.is(")"))?;
        let mut depth = 0;
        loop {
            let token = tokens.get(at)?;
            at += 1;
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            if depth == 0 {
                return Some((first, at));
            }
        }
    })
}

/// The parts between the commas that stand outside brackets.
fn comma_parts<'a>(tokens: &'a [Token<'a>]) -> Result<Vec<&'a [Token<'a>]>, Diagnostic> {
    let ends = outer_tokens(tokens).filter(|(token, _)| token.is(",")).map(|(_, end)| end - 1).chain([tokens.len()]);
    let mut start = 0;
    ends.map(|end| {
        let part = &tokens[std::mem::replace(&mut start, end + 1)..end];
        let comma = tokens[end.min(tokens.len() - 1)].span();
        (!part.is_empty()).then_some(part).ok_or_else(|| {
            Diagnostic::error(DiagnosticCode::MalformedExpression, comma, "this comma has nothing on one side")
                .help("Remove it, or add what is missing.")
        })
    })
    .collect()
}

/// A text that is expressions parted by commas.
pub fn parse_expressions(text: Text<'_>) -> Result<Vec<Expr>, Diagnostic> {
    let tokens = crate::checked_tokens(text)?;
    if tokens.is_empty() {
        return crate::parse_expression(text).map(|only| vec![only]);
    }
    comma_parts(&tokens)?.iter().map(|part| parse_tokens(text, part)).collect()
}

/// As a comparison of the name with the value.
fn setting(line: Text<'_>, tokens: &[Token<'_>]) -> Result<Expr, Diagnostic> {
    if let Some(sign @ 1..) = tokens.iter().position(|token| token.is("="))
        && sign + 1 < tokens.len()
        && let name @ Expr { kind: ExprKind::Name(_), .. } = parse_tokens(line, &tokens[..sign])?
    {
        return Ok(compared(name, Comparison::Equal, parse_tokens(line, &tokens[sign + 1..])?));
    }
    Err(Diagnostic::error(
        DiagnosticCode::NotAName,
        span_of(tokens),
        "this should be a value's name, = and what it starts as",
    )
    .help("Write it like this: with speed = 2, life = 30. A decimal has a point, as in 1.5"))
}

fn player_prefix(tokens: &[Token<'_>]) -> usize {
    if matches!(tokens, [player, number, ..] if player.is("player") && number.kind == TokenKind::Number) {
        2
    } else {
        0
    }
}

fn control_length(tokens: &[Token<'_>]) -> Option<usize> {
    let prefix = player_prefix(tokens);
    let length = match &tokens[prefix..] {
        [key, name, ..] if key.is("key") && name.kind == TokenKind::Quoted => 2,
        [any, key, ..] if any.is("any") && key.is("key") => 2,
        [word, next, ..] if word.kind == TokenKind::Word && (next.is("mouse") || next.kind == TokenKind::Number) => 2,
        [word, ..] if matches!(word.kind, TokenKind::Word | TokenKind::Quoted) => 1,
        _ => return None,
    };
    Some(prefix + length)
}

fn control_name(line: Text<'_>, tokens: &[Token<'_>]) -> ControlName {
    let (prefix, rest) = tokens.split_at(player_prefix(tokens));
    let player = prefix.get(1).map(|number| number.text.str.parse().unwrap_or(0));
    let is_key = rest.len() == 2 && rest[1].kind == TokenKind::Quoted;
    let whole = line.part(span_of(rest));
    let name = if is_key { Name::read(rest[1].text) } else { Name { text: whole.str.to_owned(), span: whole.span } };
    ControlName { player, name, is_key }
}

fn argument(slot: &Slot, line: Text<'_>, part: &[Token<'_>], range: Range<usize>) -> Result<ArgumentKind, Diagnostic> {
    use SlotKind::*;
    let first = &part[0];
    let inner = if first.is("(") && part.len() > 2 { &part[1..part.len() - 1] } else { part };
    let name = |tokens: &[Token<'_>]| Name::read(line.part(span_of(tokens)));
    Ok(match slot.kind {
        Thing if first.kind == TokenKind::Word && !first.is("self") => {
            ArgumentKind::Scenery(match &part[part.len() - 1] {
                last if last.is("platform") => Scenery::Platform,
                last if last.is("ladder") => Scenery::Ladder,
                _ => Scenery::Obstacle,
            })
        }
        Object | Thing | Group | Level | Function | LoopName | Quoted => ArgumentKind::Name(name(inner)),
        Loop => ArgumentKind::Expr(parse_tokens(line, inner)?),
        Number | Text | Value | Target => ArgumentKind::Expr(parse_tokens(line, part)?),
        Values => ArgumentKind::Exprs(
            comma_parts(part)?.iter().map(|each| parse_tokens(line, each)).collect::<Result<_, _>>()?,
        ),
        Names => {
            let new_name = |tokens: &&[Token<'_>]| match parse_tokens(line, tokens)? {
                Expr { kind: ExprKind::Name(name), .. } => Ok(name),
                Expr { span, .. } => Err(Diagnostic::error(DiagnosticCode::NotAName, span, "this is not a name")
                    .help("Name each value with bare words, as in `with damage, push`.")),
            };
            ArgumentKind::Names(comma_parts(part)?.iter().map(new_name).collect::<Result<_, _>>()?)
        }
        Settings => {
            ArgumentKind::Exprs(comma_parts(part)?.iter().map(|each| setting(line, each)).collect::<Result<_, _>>()?)
        }
        Count => ArgumentKind::Count(first.text.str.parse().map_err(|_| {
            Diagnostic::error(DiagnosticCode::NumberTooLarge, first.span(), "this number is too large")
                .help("Use a smaller one.")
        })?),
        Colour => ArgumentKind::Colour(u32::from_str_radix(&first.text.str[1..], 16).unwrap_or(0)),
        Control | Controls => {
            ArgumentKind::Controls(part.split(|token| token.is(",")).map(|each| control_name(line, each)).collect())
        }
        Comparison => ArgumentKind::Comparison(crate::Comparison::read(first).unwrap_or(crate::Comparison::Equal)),
        Choice => ArgumentKind::Choice(
            slot.label.split('|').position(|choice| spelt(choice, part) == Some(part.len())).unwrap_or(0),
        ),
        Condition => ArgumentKind::Tokens(range),
    })
}
