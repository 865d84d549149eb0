//! Declarations in their proper spelling. It works on tokens, so it knows no declaration by name.

use super::expressions::as_written;
use super::single_spaced;
use crate::words::{DeclarationParts, form_of, span_of};
use fastloop_syntax::{Block, Heading, HeadingPart, Name, Pattern, Text, Token, TokenKind, quote, tokens};

/// `code` is a declaration with no error.
pub fn declaration(code: Text<'_>) -> Option<String> {
    let parts = DeclarationParts::read(code)?;
    let mut line = form_of(&parts.keyword)?.keyword.to_owned();
    if let Some(character) = parts.character {
        line += " ";
        line += character.str;
    }
    let all: Vec<_> = tokens(parts.rest).collect();
    let names_from = parts.names_from(&all);
    let mut is_polygon = false;
    let (mut at, mut joins_on) = (0, false);
    while let Some(token) = all.get(at) {
        let name_length = all[at..].iter().take_while(|word| at >= names_from && word.kind == TokenKind::Word).count();
        let piece = match name_length {
            0 if at >= names_from && token.is("×") => "*".to_owned(),
            0 => spelt(token, at > 0 && all[at - 1].kind == TokenKind::Number),
            length => single_spaced(code.part(span_of(&all[at..at + length])).str),
        };
        if !joins_on && piece != "," && piece != ")" && piece != "%" {
            line.push(' ');
        }
        line += &piece;
        if token.kind == TokenKind::Word {
            is_polygon = token.is("polygon") && at < names_from;
        }
        let is_a_sign = piece == "-" && (at <= names_from || !ends_an_operand(&all[at - 1]));
        joins_on = is_a_sign || piece == "(" || piece == "," && is_polygon;
        at += name_length.max(1);
    }
    Some(line)
}

/// Its words keep their letter case, which is how its uses are then written.
pub fn heading(code: Text<'_>, heading: &Heading) -> String {
    let mut slots = heading.parts.iter().filter_map(|part| match part {
        HeadingPart::Word(_) => None,
        HeadingPart::Owner(name) => Some(quote(&name.text)),
        HeadingPart::Parameter(name) => Some(format!("{{{}}}", as_written(code, name))),
    });
    let words = Pattern::of_heading(heading).write(|_, _| slots.next());
    format!("{} {words}", Block::of_phrase(heading.role).keyword())
}

fn ends_an_operand(token: &Token<'_>) -> bool {
    token.is(")") || token.kind != TokenKind::Symbol && !token.is("mod") && !token.is("pow")
}

fn spelt(token: &Token<'_>, follows_a_number: bool) -> String {
    let lower = token.text.str.to_ascii_lowercase();
    match (token.kind, lower.as_str()) {
        (TokenKind::Quoted, _) => quote(&Name::read(token.text).text),
        (TokenKind::Backticked, _) => token.text.str.to_owned(),
        (_, "×") => "x".into(),
        (_, "–" | "—" | "−") => "-".into(),
        (_, "color") => "colour".into(),
        (_, "center") => "centre".into(),
        // The `x16` of `16x16` is one word.
        (TokenKind::Word, word)
            if follows_a_number && word.starts_with('x') && word[1..].starts_with(|c: char| c.is_ascii_digit()) =>
        {
            format!("x {}", &word[1..])
        }
        _ => lower,
    }
}
