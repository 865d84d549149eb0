//! What `set`, `add`, `subtract` and `toggle` come to, for each kind of target.

use super::slots::{Slots, action};
use crate::meaning::{Action, Input, Meaning, Native, TermId, TermKind, Wanted};
use crate::resolve::Resolved;
use fastloop_program::{Binary, Type, Unary};

#[derive(Clone, Copy)]
pub(super) enum Change {
    Set(TermId),
    Add(TermId),
    Subtract(TermId),
    Toggle,
}

pub(super) fn change(s: &mut Slots<'_, '_>, target: TermId, change: Change) -> Resolved<Meaning> {
    let read = if let TermKind::Native(native) = &s.resolver.terms[target].kind { Some(native.clone()) } else { None };
    match read {
        Some(read) if read.name == "item" => change_item(s, read, change),
        Some(read) if read.name == "music volume" => {
            let volume = new_value(s, target, change);
            let inputs = [Input::Term(s.convert(volume, Wanted::Whole))];
            s.resolver.needs(|needs| needs.music = true);
            s.native_action(Native::new("set music volume", inputs))
        }
        _ => {
            s.resolver.check_settable(target)?;
            action(Action::Set(vec![(target, new_value(s, target, change))]))
        }
    }
}

fn new_value(s: &mut Slots<'_, '_>, target: TermId, change: Change) -> TermId {
    match change {
        Change::Set(value) => value,
        Change::Add(amount) => s.binary(Binary::Add, target, amount),
        Change::Subtract(amount) => s.binary(Binary::Subtract, target, amount),
        Change::Toggle => {
            let sign = s.term(TermKind::Unary(Unary::Sign, target));
            let (is_on, one) = (s.term(TermKind::Unary(Unary::Abs, sign)), s.constant(1));
            s.binary(Binary::Subtract, one, is_on)
        }
    }
}

/// The runtime changes the item where it is, so that its place is worked out only once.
fn change_item(s: &mut Slots<'_, '_>, read: Native, change: Change) -> Resolved<Meaning> {
    let (name, value) = match change {
        Change::Set(value) => ("set item", value),
        Change::Add(amount) => ("add to item", amount),
        Change::Subtract(amount) => ("add to item", s.term(TermKind::Unary(Unary::Negate, amount))),
        Change::Toggle => ("toggle item", s.constant(1)),
    };
    let mut inputs = read.inputs;
    inputs.push(Input::Term(s.convert(value, Wanted::exactly(read.result.unwrap_or(Type::Whole)))));
    s.native_action(Native::new(name, inputs))
}
