//! What to say of a name that means nothing where it stands.

use super::Resolver;
use crate::vocabulary::{self, Phrase};
use crate::{Home, Report, Symbols, VariableKind};
use fastloop_program::{Control, KEY_NAMES, SubjectId};
use fastloop_syntax::{ControlName, Diagnostic, DiagnosticCode, Name, SlotKind, nearest, spell_name};

impl Resolver<'_> {
    pub(super) fn unknown_name(&self, name: &Name, built_in: Option<&Phrase>) -> Diagnostic {
        let (symbols, written) = (&self.symbols, spell_name(&name.text));
        let error = |code, message: String, help: String| Diagnostic::error(code, name.span, message).help(help);
        let unknown = format!("nothing is called `{}`", name.text);
        if !self.report.can_suggest() {
            return error(DiagnosticCode::UnknownName, unknown, "Declare it, or check its spelling.".into());
        }
        let key = fastloop_program::name_key(&name.text);
        if key == "true" || key == "false" {
            return error(DiagnosticCode::UnknownName, unknown, "Write 1 for true and 0 for false.".into());
        }
        if let Some((word @ ("if" | "when"), _)) = key.split_once(' ') {
            return error(
                DiagnosticCode::UnknownName,
                unknown,
                format!("Leave out `{word}`: the + says that this is a condition."),
            );
        }
        if name.is_self() {
            return super::scope::misplaced_self(name);
        }
        let is_local = |kind| matches!(kind, VariableKind::Local | VariableKind::Parameter);
        let mut locals = symbols.variables.iter().rev().filter(|variable| is_local(variable.kind));
        if let Some(local) = locals
            .find(|local| local.name.span.file == name.span.file && fastloop_program::name_key(&local.name.text) == key)
        {
            let (what, reach) = match local.kind {
                VariableKind::Local => {
                    ("local", "for the rest of the event with its `let`, and in that event's children")
                }
                _ => ("parameter", "within the `on call` event or the phrase that names it"),
            };
            let help = format!(
                "It lasts only {reach}. To keep it longer, declare `global {written}`, or `value {written}` in an object."
            );
            return error(DiagnosticCode::OutOfReach, format!("the {what} `{}` is out of reach here", name.text), help);
        }
        if let Home::Phrase(phrase) = self.home
            && symbols.phrases.get(phrase).words().any(|word| fastloop_program::name_key(word) == key)
        {
            let help = format!("To make it a parameter, write {{{}}} in the heading.", name.text);
            return error(DiagnosticCode::UnknownName, unknown, help);
        }
        if let Some(owner) = symbols.subjects.iter().find(|subject| subject.values.get(&name.text).is_some()) {
            if let Some(own) = self.own {
                let own = &symbols.subject(own).name;
                let help = format!(
                    "For that of \"{}\", write {written}(\"{}\"). Or declare it in \"{own}\" with: value {written}",
                    owner.name, owner.name
                );
                return error(
                    DiagnosticCode::UnknownValue,
                    format!("\"{own}\" has no value called `{}`", name.text),
                    help,
                );
            }
            return error(
                DiagnosticCode::MissingOwner,
                format!("`{}` is a value of an object, which must be named", name.text),
                format!("Write {written}(\"{}\").", owner.name),
            );
        }
        if let Some(phrase) = built_in {
            return error(
                DiagnosticCode::WrongArgumentCount,
                format!("`{}` needs brackets after it", name.text),
                format!("Write it like this: {}", phrase.usage()),
            );
        }
        if symbols.things.get(&name.text).is_some() {
            return error(
                DiagnosticCode::WrongKind,
                format!("\"{}\" is a thing, not a value", name.text),
                format!("Name one of its values, as in X position(\"{}\").", name.text),
            );
        }
        let can_be_bare = |phrase: &&Phrase| {
            phrase.pattern().slots.is_empty() || self.own.is_some() && super::property_named(phrase.name()).is_some()
        };
        let bare_built_ins = vocabulary::built_ins().filter(can_be_bare).map(Phrase::name);
        let values = symbols.subjects.iter().flat_map(|subject| subject.values.names());
        match nearest(
            &name.text,
            self.locals
                .iter()
                .flat_map(|locals| locals.names())
                .chain(symbols.globals.names())
                .chain(bare_built_ins.map(|name| name as &str))
                .chain(values),
        ) {
            Some(near) => error(DiagnosticCode::UnknownName, unknown, format!("Did you mean `{near}`?")),
            None if let Some(own) = self.own => {
                let own = &symbols.subject(own).name;
                error(
                    DiagnosticCode::UnknownName,
                    unknown,
                    format!("Declare it in \"{own}\" with `value {written}`, or make a local with: let {written} = …"),
                )
            }
            None => error(
                DiagnosticCode::UnknownName,
                unknown,
                format!("Declare it with: global {written}. If it is text, put it in double quotes."),
            ),
        }
    }

    pub(super) fn unknown_function(&self, name: &Name) -> Diagnostic {
        let names = vocabulary::built_ins().map(Phrase::name);
        let near = if self.report.can_suggest() { nearest(&name.text, names) } else { None };
        let help = if self.symbols.globals.get(&name.text).is_some() {
            "It is a global, so it takes no brackets. To multiply, write *.".to_owned()
        } else if self.symbols.functions.get(&name.text).is_some() {
            format!(
                "Call it in an action of its own, and keep the result: let answer = call {}",
                fastloop_syntax::quote(&name.text)
            )
        } else if let Some(near) = near.and_then(vocabulary::built_in) {
            format!("Did you mean {}?", near.usage())
        } else {
            format!(
                "The reference lists every function. One of your own is an `on call` event that returns a value: let answer = call {} with …",
                fastloop_syntax::quote(&name.text)
            )
        };
        let message = format!("there is no function called `{}`", name.text);
        Diagnostic::error(DiagnosticCode::UnknownFunction, name.span, message).help(help)
    }
}

pub(super) fn value(symbols: &Symbols, subject: SubjectId, name: &Name, report: &Report) -> Diagnostic {
    let owner = symbols.subject(subject);
    let properties = vocabulary::built_ins()
        .filter(|phrase| phrase.pattern().slots.first().is_some_and(|slot| slot.kind == SlotKind::Object));
    let kind = if symbols.is_family(subject) { "family" } else { "object" };
    let declare = format!("it in the {kind} \"{}\" with: value {}", owner.name, spell_name(&name.text));
    let names = owner.values.names().chain(properties.map(|phrase| phrase.name() as &str));
    let near = if report.can_suggest() { nearest(&name.text, names) } else { None };
    let mut members = owner.members.iter().map(|&member| symbols.subject(member.into()));
    let member_with_it = members.find(|member| report.can_suggest() && member.values.get(&name.text).is_some());
    let help = match near {
        _ if ["colour", "color"].iter().any(|word| name.text.eq_ignore_ascii_case(word)) => {
            format!("To paint it, give the colour as #rrggbb: set colour(\"{}\") to #ff0000", owner.name)
        }
        _ if symbols.globals.get(&name.text).is_some() => {
            format!("`{}` is a global, which is written with no object after it.", name.text)
        }
        Some(near)
            if near.eq_ignore_ascii_case(&name.text)
                && let Some(member) = member_with_it =>
        {
            format!(
                "\"{}\" declares its own `{near}`, which hides the built-in one. Give that value another name, or declare {declare}",
                member.name
            )
        }
        Some(near) if near.contains(' ') && !name.text.contains(' ') => {
            format!("Did you mean `{near}`? If not, declare {declare}")
        }
        Some(near) => format!("Did you mean `{near}`?"),
        None => format!("Declare {declare}"),
    };
    Diagnostic::error(
        DiagnosticCode::UnknownValue,
        name.span,
        format!("\"{}\" has no value called `{}`", owner.name, name.text),
    )
    .help(help)
}

pub(super) fn control(ControlName { name, is_key, .. }: &ControlName) -> Diagnostic {
    let bare = name.text.trim_matches(['"', '“', '”']);
    let help = if *is_key {
        match nearest(bare, KEY_NAMES) {
            Some(key) => format!("Did you mean \"{key}\"?"),
            None => format!("The keys are letters, digits, F1 to F12, {}.", KEY_NAMES[48..].join(", ")),
        }
    } else if Control::key(bare).is_some() {
        format!("A key is written like this: key \"{bare}\"")
    } else if let Some(near) = nearest(bare, Control::names()) {
        format!("Did you mean `{near}`?")
    } else {
        "The controls are up, down, left, right, fire 1 to fire 4, left mouse, right mouse, and keys such as key \"Z\"."
            .to_owned()
    };
    let what = if *is_key { "key" } else { "control" };
    let message = format!("there is no {what} called `{}`", name.text);
    Diagnostic::error(DiagnosticCode::UnknownControl, name.span, message).help(help)
}
