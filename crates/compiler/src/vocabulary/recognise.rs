//! Finding the phrase that a clause is, which needs none of the game's names.

use super::{Phrase, phrases, repair};
use crate::resolve_control;
use fastloop_program::Control;
use fastloop_syntax::{
    ArgumentKind, Arguments, Comparison, Diagnostic, DiagnosticCode, Element, Pattern, Role, SlotKind, Span, Text,
    Token, TokenKind, checked_tokens, decimal_comma, nearest, parse_tokens,
};

pub(super) const NEGATIONS: [&str; 2] = ["negate", "not"];

pub struct Recognised<'t> {
    pub phrase: &'static Phrase,
    pub arguments: Arguments,
    /// The `NEGATE:` before it.
    pub negation: Option<Span>,
    /// Those after the negation, which the phrase was matched against.
    pub tokens: &'t [Token<'t>],
}

/// `tokens` lie within `line` and have passed [`checked_tokens`]. An error about the clause as a whole
/// points at `span`, and names the nearest phrase if `suggest` is set.
pub fn recognise<'t>(
    role: Role,
    line: Text<'_>,
    tokens: &'t [Token<'t>],
    span: Span,
    suggest: bool,
) -> Result<Recognised<'t>, Diagnostic> {
    let (negation, tokens) = if role == Role::Condition { split_negation(tokens) } else { (None, tokens) };
    let mut first_error = None;
    for phrase in phrases(role) {
        for outcome in phrase.patterns.iter().filter_map(|pattern| pattern.read(line, tokens)) {
            match outcome {
                Ok(arguments) => return Ok(Recognised { phrase, arguments, negation, tokens }),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
    }
    let error = first_error.unwrap_or_else(|| unrecognised(role, line, tokens, span, suggest));
    if suggest
        && error.code != DiagnosticCode::DecimalComma
        && let Some(mend) = repair::suggestion(role, line, tokens)
    {
        return Err(error.help(mend));
    }
    Err(error)
}

/// The `NEGATE:` at the start of a condition, and the tokens after it.
pub(super) fn split_negation<'a, 't>(tokens: &'a [Token<'t>]) -> (Option<Span>, &'a [Token<'t>]) {
    let negates = |word: &Token<'_>| NEGATIONS.iter().any(|negation| word.is(negation));
    match tokens {
        [word, colon, rest @ ..] if negates(word) && colon.is(":") => (Some(word.span().to(colon.span())), rest),
        [word, rest @ ..] if negates(word) => (Some(word.span()), rest),
        _ => (None, tokens),
    }
}

/// Whether the tokens are some phrase, with no negation before it.
pub(super) fn is_phrase(role: Role, line: Text<'_>, tokens: &[Token<'_>]) -> bool {
    phrases(role).iter().flat_map(Phrase::patterns).any(|pattern| matches!(pattern.read(line, tokens), Some(Ok(_))))
}

fn unrecognised(role: Role, line: Text<'_>, tokens: &[Token<'_>], span: Span, suggest: bool) -> Diagnostic {
    let (what, other_role, mark) = match role {
        Role::Condition => ("condition", Role::Action, "an action. Start its line with -"),
        Role::Action => ("action", Role::Condition, "a condition. Start its line with +"),
    };
    let error = |help: String| {
        Diagnostic::error(DiagnosticCode::UnknownPhrase, span, format!("this is not a known {what}")).help(help)
    };
    if tokens.is_empty() {
        let example = if role == Role::Condition { "+ always" } else { "- do nothing" };
        return Diagnostic::error(DiagnosticCode::MissingPhrase, span, format!("the {what} is missing"))
            .help(format!("Write one after the mark, as in `{example}`."));
    }
    if !suggest {
        return error("The reference lists them all.".into());
    }
    let fits_without_comma = (1..tokens.len().min(40)).any(|at| {
        tokens[at].is(",")
            && at + 1 < tokens.len()
            && is_phrase(role, line, &[&tokens[..at], &tokens[at + 2..]].concat())
    });
    let comparison = tokens.iter().position(|token| Comparison::read(token).is_some());
    match decimal_comma(tokens) {
        Some(comma) if fits_without_comma || comparison.is_some() => comma,
        _ if is_phrase(other_role, line, tokens) => error(format!("It is {mark}.")),
        _ => error(match nearest_phrase(role, tokens) {
            Some(phrase) => format!("Did you mean: {}", phrase.usage()),
            None if role == Role::Condition && parse_tokens(line, tokens).is_ok() => {
                "Compare it with something, as in `… = 1` or `… > 0`.".into()
            }
            None => format!(
                "The reference lists every {what}, such as `{}`.",
                if role == Role::Condition { "score > 10" } else { "add 1 to score" }
            ),
        }),
    }
}

/// The phrase with the most of its keywords in the line, allowing for slips.
fn nearest_phrase(role: Role, tokens: &[Token<'_>]) -> Option<&'static Phrase> {
    let words: Vec<_> = tokens.iter().filter(|token| token.kind == TokenKind::Word).take(40).collect();
    let starts_with_name = tokens[0].kind == TokenKind::Quoted;
    let score = |pattern: &Pattern| {
        let mut score = 0;
        let mut optional_until = 0;
        for (at, element) in pattern.elements.iter().enumerate() {
            match element {
                Element::Optional(length) => optional_until = at + length + 1,
                Element::Word(spellings) if spellings[0].starts_with(char::is_alphabetic) => {
                    // Such words as `from` stand in many phrases, and so point to none.
                    let is_telling =
                        spellings[0].len() > 2 && !fastloop_syntax::RESERVED_WORDS.contains(&&*spellings[0]);
                    let weight = if is_telling { 4 + i32::from(at == 0) } else { 1 };
                    let is_spelt = |word: &&Token<'_>| spellings.iter().any(|spelling| word.is(spelling));
                    let is_misspelt = |word: &&Token<'_>| {
                        word.text.str.len() > 2
                            && nearest(word.text.str, spellings.iter().map(|spelling| &**spelling)).is_some()
                    };
                    if words.iter().any(is_spelt) {
                        score += weight;
                    } else if weight > 1 && words.iter().any(is_misspelt) {
                        score += 3;
                    } else if at >= optional_until {
                        score -= 2;
                    }
                }
                Element::Slot(slot) if at == 0 && pattern.slots[*slot].kind == SlotKind::Object => {
                    score += if starts_with_name { 1 } else { 0 }
                }
                _ => {}
            }
        }
        score
    };
    let scored =
        phrases(role).iter().rev().filter_map(|phrase| Some((phrase.patterns.iter().map(score).max()?, phrase)));
    scored.max_by_key(|&(score, _)| score).filter(|&(score, _)| score > 1).map(|(_, phrase)| phrase)
}

/// Reads a text that is one control, such as `player 2 left`.
pub fn lone_control(text: Text<'_>) -> Result<Control, Diagnostic> {
    let arguments = Pattern::new("{control}").read(text, &checked_tokens(text)?).transpose()?;
    match arguments.and_then(|mut arguments| arguments.pop()?).map(|argument| argument.kind) {
        Some(ArgumentKind::Controls(controls)) => resolve_control(&controls[0]),
        _ => Err(Diagnostic::error(DiagnosticCode::UnknownControl, text.span, "this is not a control")
            .help("Write one such as `left`, `fire 1` or `player 2 up`.")),
    }
}
