//! Expressions in their proper spelling, with the brackets that they were written with.

use super::single_spaced;
use fastloop_compiler::vocabulary::{Phrase, built_in};
use fastloop_compiler::{Symbols, Thing, VariableKind};
use fastloop_program::name_key;
use fastloop_syntax::{Expr, ExprKind, Name, Operator, SlotKind, Span, Text, quote};
use rustc_hash::FxHashSet;

/// Knows the game's names, since a declared name shadows a built-in or another spelling.
pub struct Speller<'a> {
    symbols: &'a Symbols,
    /// The keys of globals and parameters.
    bare_names: FxHashSet<String>,
}

impl<'a> Speller<'a> {
    pub fn new(symbols: &'a Symbols) -> Self {
        let bare = symbols.variables.iter().filter(|variable| variable.kind != VariableKind::Value);
        Speller { symbols, bare_names: bare.map(|variable| name_key(&variable.name.text)).collect() }
    }

    /// `expression` lies within `line`.
    pub fn expression(&self, line: Text<'_>, expression: &Expr) -> String {
        let inner = |inner: &Expr| self.expression(line, inner);
        match &expression.kind {
            ExprKind::Text(text) => quote(text),
            ExprKind::Name(name) => match built_in(&name.text) {
                Some(phrase) if self.is_bare_built_in(phrase, name) => phrase.name().to_owned(),
                _ => as_written(line, name),
            },
            ExprKind::Call(name, arguments) => self.call(line, name, arguments),
            ExprKind::Negative(operand) => format!("-{}", inner(operand)),
            ExprKind::Bracketed(inside) => format!("({})", inner(inside)),
            ExprKind::Binary(operator, left, right) => {
                let between = line.part(Span { start: left.span.end, end: right.span.start, ..left.span }).trim();
                let symbol = match operator {
                    Operator::Subtract => "-".to_owned(),
                    Operator::Multiply => "*".to_owned(),
                    _ => between.str.to_lowercase(),
                };
                format!("{} {symbol} {}", inner(left), inner(right))
            }
            _ => {
                line.part(expression.span).str.trim_start_matches(|c: char| !c.is_ascii_digit() && c != '.').to_owned()
            }
        }
    }

    /// Only letter case is changed here, as a file that includes this one may declare the name.
    fn is_bare_built_in(&self, phrase: &Phrase, name: &Name) -> bool {
        let key = name_key(&name.text);
        phrase.pattern().slots.is_empty() && key == name_key(phrase.name()) && !self.bare_names.contains(&key)
    }

    fn call(&self, line: Text<'_>, name: &Name, arguments: &[Expr]) -> String {
        let owner = match arguments {
            [Expr { kind: ExprKind::Text(text) | ExprKind::Name(Name { text, .. }), .. }] => {
                self.symbols.things.get(text)
            }
            _ => None,
        };
        let has_value = |name: &str| matches!(owner, Some(Thing::Subject(subject)) if self.symbols.subject(subject).values.get(name).is_some());
        let phrase = built_in(&name.text).filter(|_| !has_value(&name.text));
        let slots = phrase.map_or(&[][..], |phrase| &phrase.pattern().slots);
        // An object that is declared in some other file may have a value of either name.
        let may_be_shadowed = owner.is_none() && matches!(slots, [only] if only.kind == SlotKind::Object);
        let written = match phrase {
            Some(phrase) if !has_value(phrase.name()) && !may_be_shadowed => phrase.name().to_owned(),
            _ => as_written(line, name),
        };
        let names_a_thing = has_value(&name.text) || slots.first().is_some_and(|slot| slot.kind == SlotKind::Object);
        let argument = |(at, argument): (usize, &Expr)| match &argument.kind {
            ExprKind::Name(thing) if at == 0 && names_a_thing => quote(&single_spaced(&thing.text)),
            // It may be a thing's name, which no spelling of a built-in may touch.
            ExprKind::Name(name) if phrase.is_none() => as_written(line, name),
            _ => self.expression(line, argument),
        };
        format!("{written}({})", arguments.iter().enumerate().map(argument).collect::<Vec<_>>().join(", "))
    }
}

pub fn as_written(line: Text<'_>, name: &Name) -> String {
    let written = line.part(name.span).str;
    if written.starts_with('`') { written.to_owned() } else { single_spaced(written) }
}
