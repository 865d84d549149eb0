//! Expressions in their proper spelling, with the brackets that they were written with.

use super::single_spaced;
use fastloop_compiler::vocabulary::{Phrase, built_in};
use fastloop_compiler::{Compiled, Symbols, Thing, VariableKind, property_named};
use fastloop_program::name_key;
use fastloop_syntax::{Expr, ExprKind, Name, Operator, SlotKind, Span, Text, quote};
use rustc_hash::FxHashSet;
use std::cell::LazyCell;
use std::sync::Arc;

/// Gives every game that the file is run in, or none if they are not known.
type FindGames<'a> = &'a dyn Fn() -> Vec<Arc<Compiled>>;

/// Knows the game's names, since a declared name shadows a built-in or another spelling.
pub struct Speller<'a> {
    /// The names that the file itself knows. They decide only what cannot change a meaning, such as letter case.
    pub(super) symbols: &'a Symbols,
    /// The keys of the declared names that can stand bare.
    bare_names: FxHashSet<String>,
    /// Looked for only once a spelling is to change, which in a formatted file it never is.
    pub(super) games: LazyCell<Vec<Arc<Compiled>>, FindGames<'a>>,
}

impl<'a> Speller<'a> {
    pub fn new(symbols: &'a Symbols, find_games: FindGames<'a>) -> Self {
        let bare = symbols.variables.iter().filter(|variable| variable.kind != VariableKind::Result);
        let has_self = symbols.subjects.last().is_some_and(|last| last.self_of.is_some());
        let bare = bare.filter(|variable| has_self || variable.kind != VariableKind::Value);
        let bare_names = bare.map(|variable| name_key(&variable.name.text)).collect();
        Speller { symbols, bare_names, games: LazyCell::new(find_games) }
    }

    /// `expression` lies within `line`.
    pub fn expression(&self, line: Text<'_>, expression: &Expr) -> String {
        let inner = |inner: &Expr| self.expression(line, inner);
        match &expression.kind {
            ExprKind::Text(text) => quote(&text.text),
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
        let can_be_bare = phrase.pattern().slots.is_empty() || property_named(&key).is_some();
        can_be_bare && key == name_key(phrase.name()) && !self.bare_names.contains(&key)
    }

    fn call(&self, line: Text<'_>, name: &Name, arguments: &[Expr]) -> String {
        // Only a call of this shape can be an object's value.
        let owner = match arguments {
            [Expr { kind: ExprKind::Text(name) | ExprKind::Name(name), .. }] => Some(name.text.as_str()),
            _ => None,
        };
        let is_a_value = owner.is_some_and(|owner| has_value(self.symbols, owner, &name.text));
        let phrase = if is_a_value { None } else { built_in(&name.text) };
        let written = match phrase {
            Some(phrase) if self.may_respell(name, phrase, owner) => phrase.name().to_owned(),
            _ => as_written(line, name),
        };
        let names_a_thing = is_a_value || phrase.is_some_and(takes_an_object);
        let argument = |(at, argument): (usize, &Expr)| match &argument.kind {
            ExprKind::Name(thing) if thing.is_self() => "self".to_owned(),
            ExprKind::Name(thing) if at == 0 && names_a_thing => quote(&single_spaced(&thing.text)),
            // It may be a thing's name, which no spelling of a built-in may touch.
            ExprKind::Name(name) if phrase.is_none() => as_written(line, name),
            _ => self.expression(line, argument),
        };
        format!("{written}({})", Vec::from_iter(arguments.iter().enumerate().map(argument)).join(", "))
    }

    /// Whether both spellings mean the built-in in every game. A sheet that includes this one can give `owner`
    /// a value of either name.
    fn may_respell(&self, written: &Name, phrase: &Phrase, owner: Option<&str>) -> bool {
        if owner.is_some_and(|owner| owner.eq_ignore_ascii_case("self")) {
            // It may be any object, with a value of either name.
            return written.text.eq_ignore_ascii_case(phrase.name());
        }
        let is_a_property = phrase.pattern().slots.len() == 1 && takes_an_object(phrase);
        let Some(owner) = owner else { return !is_a_property };
        if is_a_property && self.symbols.things.get(owner).is_none() || has_value(self.symbols, owner, phrase.name()) {
            return false;
        }
        if name_key(&written.text) == name_key(phrase.name()) {
            return true;
        }
        let shadows = |game: &Arc<Compiled>| {
            has_value(&game.symbols, owner, &written.text) || has_value(&game.symbols, owner, phrase.name())
        };
        !self.games.is_empty() && !self.games.iter().any(shadows)
    }
}

fn has_value(symbols: &Symbols, owner: &str, name: &str) -> bool {
    match symbols.things.get(owner) {
        Some(Thing::Subject(subject)) => symbols.subject(subject).values.get(name).is_some(),
        Some(Thing::Backdrop(_)) | None => false,
    }
}

fn takes_an_object(phrase: &Phrase) -> bool {
    phrase.pattern().slots.first().is_some_and(|slot| slot.kind == SlotKind::Object)
}

pub fn as_written(line: Text<'_>, name: &Name) -> String {
    let written = line.part(name.span).str;
    if written.starts_with('`') { written.to_owned() } else { single_spaced(written) }
}
