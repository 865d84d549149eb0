//! Telling whether a clause in our wording has a given shape, such as `stop "A" against {obstacle}`.

use fastloop_syntax::{Name, Text, Token, TokenKind, tokens};

pub struct Shape(Vec<Element>);

enum Element {
    Word(&'static str),
    /// Any name in quotes.
    Name,
    /// Any tokens.
    Parameter,
}

#[derive(Debug, Default)]
pub struct Found<'a> {
    /// Without their quotes.
    pub names: Vec<String>,
    pub parameters: Vec<&'a str>,
}

impl Shape {
    /// From a heading as a sheet writes it.
    pub fn new(heading: &'static str) -> Shape {
        let mut elements = Vec::new();
        let mut is_in_braces = false;
        for token in tokens(Text::lone(heading)) {
            match token.text.str {
                "{" => is_in_braces = true,
                "}" => {
                    is_in_braces = false;
                    elements.push(Element::Parameter);
                }
                _ if is_in_braces => {}
                _ if token.kind == TokenKind::Quoted => elements.push(Element::Name),
                word => elements.push(Element::Word(word)),
            }
        }
        Shape(elements)
    }

    pub fn fit<'a>(&self, clause: &'a str) -> Option<Found<'a>> {
        self.fit_tokens(&Vec::from_iter(tokens(Text::lone(clause))), clause)
    }

    /// The tokens are of `clause`. A parameter ends at the first word outside brackets that can follow it.
    pub fn fit_tokens<'a>(&self, mut tokens: &[Token<'_>], clause: &'a str) -> Option<Found<'a>> {
        let mut found = Found::default();
        for (at, element) in self.0.iter().enumerate() {
            let first = tokens.first()?;
            let length = match element {
                Element::Word(word) if first.is(word) => 1,
                Element::Name if first.kind == TokenKind::Quoted => {
                    found.names.push(Name::read(first.text).text);
                    1
                }
                Element::Parameter => {
                    let length = match self.0.get(at + 1) {
                        Some(Element::Word(next)) => outside_brackets(tokens, next)?,
                        _ => tokens.len(),
                    };
                    let last = tokens[..length].last()?;
                    found.parameters.push(&clause[first.span().range().start..last.span().range().end]);
                    length
                }
                _ => return None,
            };
            tokens = &tokens[length..];
        }
        tokens.is_empty().then_some(found)
    }
}

fn outside_brackets(tokens: &[Token<'_>], word: &str) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth == 0 && token.is(word)
    })
}
