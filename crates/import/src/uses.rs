//! The names that a clause in our own wording needs to have declared.

use crate::shapes::Found;
use fastloop_compiler::vocabulary::{Phrase, Recognised, built_in, built_ins, recognise};
use fastloop_program::Type;
use fastloop_syntax::{ArgumentKind, Expr, ExprKind, Name, Role, Slot, SlotKind, Text, parse_expression};
use std::sync::LazyLock;

/// A value that the library declares.
pub const MOVEMENT_SPEED: &str = "movement speed";

#[derive(Clone, Debug, PartialEq)]
pub enum Use {
    Object(String),
    Value { object: String, name: String, is_text: bool },
    Animation { object: String, name: String, once: bool },
    Global { name: String, is_text: bool },
    Group(String),
    Level(String),
}

impl Use {
    pub fn name(&self) -> &str {
        match self {
            Use::Object(name) | Use::Group(name) | Use::Level(name) => name,
            Use::Value { name, .. } | Use::Animation { name, .. } | Use::Global { name, .. } => name,
        }
    }
}

/// `found` was recognised in `text`. `None` if it holds a condition that the vocabulary lacks.
pub fn uses(found: &Recognised<'_>, text: Text<'_>) -> Option<Vec<Use>> {
    let arguments = || {
        found
            .arguments
            .iter()
            .zip(&found.phrase.pattern().slots)
            .filter_map(|(argument, slot)| Some((argument.as_ref()?, slot.kind)))
    };
    // Where a clause sets or compares two things and one is text, so is the other.
    let is_text = arguments().any(|(argument, slot)| {
        slot == SlotKind::Value && matches!(&argument.kind, ArgumentKind::Expr(value) if gives_text(value))
    });
    let mut all = Vec::new();
    let mut quoted = None;
    for (argument, slot) in arguments() {
        match (&argument.kind, slot) {
            (ArgumentKind::Name(name), SlotKind::Object | SlotKind::Thing) => all.push(Use::Object(name.text.clone())),
            (ArgumentKind::Name(name), SlotKind::Group) => all.push(Use::Group(name.text.clone())),
            (ArgumentKind::Name(name), SlotKind::Level) => all.push(Use::Level(name.text.clone())),
            (ArgumentKind::Name(name), _) => quoted = Some(name.text.clone()),
            (ArgumentKind::Expr(value), _) => walk(value, is_text, &mut all),
            (ArgumentKind::Exprs(values), _) => {
                for value in values {
                    walk(value, false, &mut all);
                }
            }
            (ArgumentKind::Tokens(range), _) if !found.tokens[range.start].is("while") => {
                let inner =
                    recognise(Role::Condition, text, &found.tokens[range.clone()], argument.span, false).ok()?;
                all.extend(uses(&inner, text)?);
            }
            _ => {}
        }
    }
    if let (Some(name), [Use::Object(object)]) = (quoted, &all[..])
        && found.tokens.iter().take(2).any(|token| token.is("animation"))
    {
        let once = found.tokens.last().is_some_and(|token| token.is("finished"));
        all.push(Use::Animation { object: object.clone(), name, once });
    }
    Some(all)
}

/// The same for one of the library's phrases. `None` if a parameter is no expression.
pub fn uses_of_phrase(found: &Found<'_>) -> Option<Vec<Use>> {
    let mut all = Vec::from_iter(found.names.iter().cloned().map(Use::Object));
    for parameter in &found.parameters {
        walk(&parse_expression(Text::lone(parameter)).ok()?, false, &mut all);
    }
    Some(all)
}

fn gives_text(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Text(_) => true,
        ExprKind::Call(name, _) | ExprKind::Name(name) => {
            is_a_string(name) || meant_built_in(name).is_some_and(is_of_text)
        }
        ExprKind::Bracketed(inner) | ExprKind::Binary(_, inner, _) => gives_text(inner),
        _ => false,
    }
}

/// Only lowering a built-in tells its type, so each is tried once in a small game.
fn is_of_text(built_in: &Phrase) -> bool {
    static OF_TEXT: LazyLock<Vec<&Phrase>> = LazyLock::new(|| {
        let game = crate::sheet::compiled("object \"A\"\nink o #000000\nanimation \"A\"\n|o|\nend object")
            .expect("it is small");
        let filler = |_, slot: &Slot| Some(if slot.kind == SlotKind::Number { "1" } else { "\"A\"" }.to_owned());
        let gives_text = |phrase: &&Phrase| {
            let written = phrase.pattern().write(filler);
            let probe = parse_expression(Text::lone(&written)).and_then(|call| game.expression_probe(&call, None));
            probe.is_ok_and(|probe| probe.result.kind == Type::Text)
        };
        built_ins().filter(gives_text).collect()
    });
    OF_TEXT.contains(&built_in)
}

/// What an alterable or global string is called here.
fn is_a_string(name: &Name) -> bool {
    name.text.trim_start_matches("global ").strip_prefix("string ").is_some_and(|letter| letter.len() == 1)
}

/// A name in backticks is a declared one, whatever is built in.
fn meant_built_in(name: &Name) -> Option<&'static Phrase> {
    let has_backticks = name.span.range().len() == name.text.len() + 2;
    if has_backticks { None } else { built_in(&name.text) }
}

fn walk(value: &Expr, is_text: bool, all: &mut Vec<Use>) {
    match &value.kind {
        ExprKind::Name(name) if meant_built_in(name).is_none_or(|phrase| !phrase.pattern().slots.is_empty()) => {
            all.push(Use::Global { name: name.text.clone(), is_text: is_text || is_a_string(name) });
        }
        ExprKind::Call(name, arguments) => {
            let first_slot =
                meant_built_in(name).and_then(|phrase| phrase.pattern().slots.first()).map(|slot| slot.kind);
            match (first_slot, &arguments[..]) {
                (Some(SlotKind::Object) | None, [Expr { kind: ExprKind::Text(object), .. }]) => {
                    all.push(Use::Object(object.text.clone()));
                    if name.text == "animation frame" {
                        all.push(Use::Animation { object: object.text.clone(), name: "Stopped".into(), once: false });
                    } else if first_slot.is_none() && name.text != MOVEMENT_SPEED {
                        let is_text = is_text || is_a_string(name);
                        all.push(Use::Value { object: object.text.clone(), name: name.text.clone(), is_text });
                    }
                }
                _ => {
                    for argument in arguments {
                        walk(argument, false, all);
                    }
                }
            }
        }
        ExprKind::Negative(inner) | ExprKind::Bracketed(inner) => walk(inner, is_text, all),
        ExprKind::Binary(_, left, right) => {
            walk(left, is_text, all);
            walk(right, is_text, all);
        }
        _ => {}
    }
}
