//! `create`, and the values that it gives the new instance.

use super::slots::{Slots, action};
use crate::Namespace;
use crate::declare::property_named;
use crate::meaning::{Action, Meaning, Wanted, WholeTerm};
use crate::resolve::{Resolved, value_of};
use fastloop_program::built_ins::Command;
use fastloop_program::{Ability, ObjectId};
use fastloop_syntax::{Diagnostic, DiagnosticCode};

pub(super) fn create(s: &mut Slots<'_, '_>) -> Resolved<Meaning> {
    let (object, position) = (s.object(0)?, s.position(1)?);
    create_with(s, object, position, 4)
}

pub(super) fn create_with(
    s: &mut Slots<'_, '_>,
    object: ObjectId,
    [x, y]: [WholeTerm; 2],
    settings_slot: usize,
) -> Resolved<Meaning> {
    let mut made = s.built_in(Command::Create { object, x, y });
    let mut given = Namespace::default();
    let mut settings = Vec::new();
    for (name, written) in s.settings(settings_slot) {
        if given.declare(name, ()).is_err() {
            let message = format!("`{}` is given a value twice", name.text);
            return Err(
                Diagnostic::error(DiagnosticCode::DeclaredTwice, name.span, message).help("Remove one of them.")
            );
        }
        settings.push((name, s.resolver.expression(written)?));
    }
    // The outermost is worked out first.
    for (name, value) in settings.into_iter().rev() {
        let is_declared = s.resolver.symbols.subject(object.into()).values.get(&name.text).is_some();
        let command = match property_named(&name.text) {
            Some(of) if !is_declared => {
                if let Some(ability) = Ability::of(of) {
                    s.require(object.into(), ability);
                }
                Command::StartProperty { value: s.convert(value, Wanted::exactly(of.kind)), of, object, made }
            }
            _ => {
                let of = value_of(&s.resolver.symbols, object.into(), name, s.resolver.report)?;
                Command::StartValue { value, of, object, made }
            }
        };
        made = s.built_in(command);
    }
    action(Action::Create { object, term: made })
}
