//! Expressions: operators part the line, and each part is a literal, a function or a value.

use super::reader::Reader;
use crate::phrases::{NUMBERS, TEXTS};
use crate::tokens::{self, Kind, Token, last_bracket, outer, written};
use fastloop_compiler::vocabulary::built_in;
use fastloop_syntax::{SlotKind, quote};

const DEEPEST_BRACKETS: usize = 24;

/// An expression in our spelling.
pub struct Expression {
    pub text: String,
    pub start: Start,
}

/// What an expression's first operand is, which is all that is known of its type before its names are declared.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Number,
    Text,
    Other,
}

impl Expression {
    pub fn unless_text(self) -> Option<String> {
        if self.start == Start::Text { None } else { Some(self.text) }
    }
}

impl Reader<'_> {
    pub fn expression(&mut self, tokens: &[Token]) -> Option<Expression> {
        self.nested(tokens, 0)
    }

    fn nested(&mut self, tokens: &[Token], depth: usize) -> Option<Expression> {
        self.spend(tokens.len())?;
        if depth > DEEPEST_BRACKETS {
            return None;
        }
        let mut text = String::new();
        let mut first_operand = None;
        let mut start = 0;
        let mut operators = Vec::new();
        let is_operator = |&at: &usize| tokens[at].is_any("+ - * / ^ % mod pow") && !self.is_hyphen(tokens, at);
        for at in Vec::from_iter(outer(tokens).filter(is_operator)) {
            let operator = match tokens[at].text.to_lowercase().as_str() {
                "%" => "mod".to_owned(),
                "pow" => "^".to_owned(),
                other => other.to_owned(),
            };
            match (at == start, operator.as_str()) {
                (true, "-") => text.push('-'),
                (true, "+") => {}
                (true, _) => return None,
                (false, _) => {
                    let operand = self.operand(&tokens[start..at], depth, false)?;
                    first_operand.get_or_insert(operand.start);
                    text += &format!("{} {operator} ", operand.text);
                    operators.push(operator);
                }
            }
            start = at + 1;
        }
        if operators.len() > 1 && operators.iter().any(|operator| operator == "mod" || operator == "^") {
            let message = "`mod` and `pow` have the usual precedence here, which is not Fusion's";
            self.guess("mod", message.into(), "Add brackets to say which part is worked out first.");
        }
        let last = self.operand(&tokens[start..], depth, start == 0)?;
        Some(Expression { text: text + &last.text, start: first_operand.unwrap_or(last.start) })
    }

    fn operand(&mut self, tokens: &[Token], depth: usize, is_alone: bool) -> Option<Expression> {
        if let [token] = tokens {
            if token.kind == Kind::Number || token.kind == Kind::SingleQuoted && is_number(&token.text) {
                return Some(Expression { text: token.text.clone(), start: Start::Number });
            }
            if token.kind == Kind::SingleQuoted
                && is_a_sum(&token.text)
                && let Some(sum) = self.attempt(|reader| reader.nested(&tokens::tokens(&token.text), depth + 1))
            {
                return Some(Expression { text: if is_alone { sum.text } else { format!("({})", sum.text) }, ..sum });
            }
            if token.is_quoted() && !self.holds_a_number(&token.text) {
                return Some(Expression { text: quote(&token.text), start: Start::Text });
            }
        }
        let text = match last_bracket(tokens) {
            Some(([], inside)) => format!("({})", self.nested(inside, depth + 1)?.text),
            Some((name, inside)) => self
                .attempt(|reader| reader.function(name, inside, depth + 1))
                .or_else(|| self.variable(tokens, false))?,
            None => self.variable(tokens, false)?,
        };
        Some(Expression { text, start: Start::Other })
    }

    /// Whether the token is a dash within a known name, such as `Bad-Guy`.
    fn is_hyphen(&self, tokens: &[Token], at: usize) -> bool {
        let names = &self.known.names;
        let is_name =
            |name: &str| names.object(name).is_some() || names.is_a_value(name) || names.global(name).is_some();
        let spans =
            |start: usize| (at + 2..=tokens.len().min(at + 5)).any(|end| is_name(&written(&tokens[start..end])));
        tokens[at].is("-") && !tokens[at].spaced && (at.saturating_sub(4)..at).any(spans)
    }

    /// Whether a name in quotes means a counter or a value, and is no text.
    fn holds_a_number(&self, name: &str) -> bool {
        let names = &self.known.names;
        names.has_value(name, "counter") || names.is_a_value(name) || names.global(name).is_some()
    }

    fn function(&mut self, name: &[Token], inside: &[Token], depth: usize) -> Option<String> {
        let theirs = written(name).to_lowercase();
        if self.known_object(inside).is_some_and(|object| self.known.names.has_value(&object, &theirs)) {
            return None;
        }
        let squeezed = theirs.replace(' ', "");
        let row = NUMBERS.iter().chain(TEXTS).find(|row| row.1.split('|').any(|spelling| spelling == squeezed));
        let ours = row.and_then(|row| row.2.split('(').next()).unwrap_or(&theirs);
        let mut arguments = Vec::new();
        let mut start = 0;
        for end in outer(inside).filter(|&at| inside[at].is(",")).chain([inside.len()]) {
            arguments.push(&inside[start..end]);
            start = end + 1;
        }
        if let ("flag", [object, [number]]) = (ours, &arguments[..]) {
            return Some(format!("flag{}({})", number.text.parse::<u8>().ok()?, quote(&self.object(object)?)));
        }
        let phrase = built_in(ours).filter(|phrase| phrase.pattern().slots.len() == arguments.len())?;
        let read = |(argument, slot): (&[Token], &fastloop_syntax::Slot)| match slot.kind {
            SlotKind::Object => None,
            SlotKind::Loop if let Some(name) = self.label(argument) => Some(quote(&name)),
            // A value of an object, under a name that is also a function's.
            SlotKind::Number => self.nested(argument, depth)?.unless_text(),
            _ => Some(self.nested(argument, depth)?.text),
        };
        let arguments: Option<Vec<_>> = arguments.into_iter().zip(&phrase.pattern().slots).map(read).collect();
        Some(format!("{}({})", phrase.name(), arguments?.join(", ")))
    }
}

/// People put an expression in single quotes too.
fn is_a_sum(text: &str) -> bool {
    text.contains(['+', '-', '*', '/'])
        && text.contains(|letter: char| letter == '(' || letter.is_ascii_digit())
        && !is_number(text)
}

fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && digits.parse::<f64>().is_ok()
        && !digits.ends_with('.')
}
