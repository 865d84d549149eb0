//! The first line of a sheet's own condition or action.

use super::why_not_bare;
use crate::{Comparison, Diagnostic, DiagnosticCode, Name, Role, Span, Text, Token, TokenKind, checked_tokens};

#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub role: Role,
    /// Empty if it cannot be read.
    pub parts: Vec<HeadingPart>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum HeadingPart {
    /// Also a number, a comma or an apostrophe.
    Word(Name),
    /// The quoted name.
    Owner(Name),
    /// The name between the braces.
    Parameter(Name),
}

impl HeadingPart {
    pub fn name(&self) -> &Name {
        let (HeadingPart::Word(name) | HeadingPart::Owner(name) | HeadingPart::Parameter(name)) = self;
        name
    }

    pub(crate) fn name_mut(&mut self) -> &mut Name {
        let (HeadingPart::Word(name) | HeadingPart::Owner(name) | HeadingPart::Parameter(name)) = self;
        name
    }
}

fn malformed(span: Span, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(DiagnosticCode::MalformedHeading, span, message).help(help)
}

impl Heading {
    pub fn owner(&self) -> Option<&Name> {
        self.parts.iter().find_map(|part| if let HeadingPart::Owner(name) = part { Some(name) } else { None })
    }

    pub fn parameters(&self) -> impl Iterator<Item = &Name> {
        self.parts.iter().filter_map(|part| if let HeadingPart::Parameter(name) = part { Some(name) } else { None })
    }

    pub(crate) fn read(role: Role, text: Text<'_>) -> Result<Heading, Diagnostic> {
        let tokens = checked_tokens(text)?;
        let mut heading = Heading { role, parts: Vec::new(), span: text.span };
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            let (part, length) = if rest[0].is("{") { parameter(text, rest)? } else { (plain_part(&rest[0])?, 1) };
            heading.check_next(&part)?;
            heading.parts.push(part);
            rest = &rest[length..];
        }
        if !heading
            .parts
            .iter()
            .any(|part| matches!(part, HeadingPart::Word(word) if word.text.starts_with(char::is_alphabetic)))
        {
            let help = "Say what it tests or does, as in: condition \"Player\" is falling";
            return Err(malformed(text.span, "this heading has no word of its own", help));
        }
        Ok(heading)
    }

    fn check_next(&self, part: &HeadingPart) -> Result<(), Diagnostic> {
        let span = part.name().span;
        match (self.parts.last(), part) {
            (_, HeadingPart::Owner(_)) if self.owner().is_some() => {
                let help = "It stands for `self`. For another instance, pass a value such as its id: {other}";
                Err(malformed(span, "a heading has at most one quoted name", help))
            }
            (Some(HeadingPart::Parameter(_)), HeadingPart::Parameter(_)) => Err(malformed(
                span,
                "nothing parts these two parameters",
                "Put a word between them, as in: {speed} toward {angle}",
            )),
            (None, HeadingPart::Word(word))
                if ["not", "negate", "while", "repeat"].iter().any(|it| word.text.eq_ignore_ascii_case(it)) =>
            {
                let message = format!("a heading cannot start with `{}`", word.text);
                Err(malformed(span, message, "That word means something before any condition. Start with another."))
            }
            _ => Ok(()),
        }
    }
}

fn plain_part(token: &Token<'_>) -> Result<HeadingPart, Diagnostic> {
    let refuse = |help: &str| Err(malformed(token.span(), format!("a heading cannot hold `{}`", token.text.str), help));
    match token.kind {
        TokenKind::Quoted => Ok(HeadingPart::Owner(Name::read(token.text))),
        _ if token.is("and") => refuse("It joins conditions in a replay's `expect`. Use another word, such as `with`."),
        _ if token.is("self") => {
            refuse("Write the object's or the family's name in quotes. In the body, that is `self`.")
        }
        _ if Comparison::read(token).is_some() => refuse("Say it in words, as in: is faster than {speed}"),
        TokenKind::Word | TokenKind::Number => Ok(HeadingPart::Word(Name::read(token.text))),
        TokenKind::Symbol if token.is(",") || token.is("'") => Ok(HeadingPart::Word(Name::read(token.text))),
        _ => refuse("It is made of words, one quoted name, and parameters such as {speed}."),
    }
}

/// `tokens` start with `{`. Also gives how many of them it takes.
fn parameter(text: Text<'_>, tokens: &[Token<'_>]) -> Result<(HeadingPart, usize), Diagnostic> {
    let Some(close) = tokens.iter().position(|token| token.is("}")) else {
        return Err(malformed(tokens[0].span(), "this brace is never closed", "Put a } after the parameter's name."));
    };
    let inside = &tokens[1..close];
    let (Some(first), Some(last)) = (inside.first(), inside.last()) else {
        return Err(malformed(
            tokens[0].span().to(tokens[close].span()),
            "this parameter has no name",
            "Give it one, as in {speed}.",
        ));
    };
    let written = text.part(first.span().to(last.span()));
    let is_backticked = inside.len() == 1 && first.kind == TokenKind::Backticked;
    if !is_backticked && let Some(reason) = why_not_bare(written.str) {
        let error = Diagnostic::error(
            DiagnosticCode::NeedsBackticks,
            written.span,
            format!("this name needs backticks, because {reason}"),
        );
        return Err(error.help(format!("Write `{}` with the backticks, here and wherever it is used.", written.str)));
    }
    Ok((HeadingPart::Parameter(Name::read(written)), close + 1))
}
