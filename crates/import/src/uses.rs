//! The names that a clause in our own wording needs to have declared.

use fastloop_compiler::vocabulary::{Phrase, built_in, recognise};
use fastloop_syntax::{ArgumentKind, Expr, ExprKind, Name, Role, SlotKind, Text, checked_tokens};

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

/// `None` if the vocabulary has no such phrase.
pub fn uses(role: Role, clause: &str) -> Option<Vec<Use>> {
    let text = Text::lone(clause);
    let tokens = checked_tokens(text).ok()?;
    let found = recognise(role, text, &tokens, text.span, false).ok()?;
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
    let (mut all, mut quoted) = (Vec::new(), None);
    for (argument, slot) in arguments() {
        match (&argument.kind, slot) {
            (ArgumentKind::Name(name), SlotKind::Object | SlotKind::Thing) => all.push(Use::Object(name.text.clone())),
            (ArgumentKind::Name(name), SlotKind::Group) => all.push(Use::Group(name.text.clone())),
            (ArgumentKind::Name(name), SlotKind::Level) => all.push(Use::Level(name.text.clone())),
            (ArgumentKind::Name(name), _) => quoted = Some(name.text.clone()),
            (ArgumentKind::Expr(value), _) => walk(value, is_text, &mut all),
            (ArgumentKind::Exprs(values), _) => values.iter().for_each(|value| walk(value, false, &mut all)),
            (ArgumentKind::Tokens(range), _) if !found.tokens[range.start].is("while") => {
                all.extend(uses(role, text.part(argument.span).str)?);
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

fn gives_text(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Text(_) => true,
        ExprKind::Call(name, _) => ["str", "text"].contains(&name.text.as_str()) || is_a_string(name),
        ExprKind::Name(name) => is_a_string(name),
        ExprKind::Bracketed(inner) | ExprKind::Binary(_, inner, _) => gives_text(inner),
        _ => false,
    }
}

/// What an alterable or global string is called here.
fn is_a_string(name: &Name) -> bool {
    name.text.trim_start_matches("global ").strip_prefix("string ").is_some_and(|letter| letter.len() == 1)
}

/// A name in backticks is a declared one, whatever is built in.
fn meant_built_in(name: &Name) -> Option<&'static Phrase> {
    built_in(&name.text).filter(|_| name.span.range().len() != name.text.len() + 2)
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
                    all.push(Use::Object(object.clone()));
                    if first_slot.is_none() {
                        let is_text = is_text || is_a_string(name);
                        all.push(Use::Value { object: object.clone(), name: name.text.clone(), is_text });
                    }
                }
                _ => arguments.iter().for_each(|argument| walk(argument, false, all)),
            }
        }
        ExprKind::Negative(inner) | ExprKind::Bracketed(inner) => walk(inner, is_text, all),
        ExprKind::Binary(_, left, right) => [left, right].into_iter().for_each(|side| walk(side, is_text, all)),
        _ => {}
    }
}
