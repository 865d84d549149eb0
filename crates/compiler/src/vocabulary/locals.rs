//! Locals, results and waiting.

use super::Section;
use super::slots::{Slots, action};
use crate::meaning::{Action, Passing, TermId, TermKind};
use crate::resolve::Resolved;
use crate::{Home, VariableKind};
use fastloop_program::FunctionId;
use fastloop_syntax::{Diagnostic, DiagnosticCode};

pub(super) fn actions(section: &mut Section) {
    section.category("Locals and results");
    section.add(
        &["let {names:NAME} = call {function} [with {values}]"],
        "Calls, and keeps what was returned in a new local: 0 or \"\" if nothing was.",
        |s| {
            let (function, arguments) = (s.function(1), s.values(2)?);
            let kept = Passing { from: result(s, function), to: new_local(s)? };
            action(Action::Call { function, arguments, kept: Some(kept) })
        },
    );
    section.add(
        &["let {names:NAME} = {value}"],
        "Makes a local: one value that lasts for the rest of this event and its children.",
        |s| {
            // Even a wrong value makes the local, so that its uses draw no errors of their own.
            let (value, local) = (s.value(1), new_local(s));
            action(Action::Set(vec![(local?, value?)]))
        },
    );
    section.add(
        &["return [{value}]"],
        "Ends the call at once, perhaps with a result. Where a call or an action runs for several instances, it ends this one's turn.",
        |s| match (s.resolver.function, s.resolver.home) {
            (Some(function), _) if s.has(0) => {
                let from = s.value(0)?;
                action(Action::Return(Some(Passing { from, to: result(s, function) })))
            }
            (None, Home::Phrase(_)) if s.has(0) => Err(s.error(
                DiagnosticCode::MisplacedReturn,
                0,
                "an action has no result",
                "Write `return` alone. For a result, use an `on call` event, and: let NAME = call \"Function\"",
            )),
            (Some(_), _) | (None, Home::Phrase(_)) => action(Action::Return(None)),
            (None, _) => Err(Diagnostic::error(DiagnosticCode::MisplacedReturn, s.span, "`return` stands outside a call").help(
                "It ends an `on call` event or an action of your own. To leave a repeat, write `break`; to end a fastloop, `stop fastloop`.",
            )),
        },
    );

    section.category("Waiting");
    section.add(
        &["wait {number} frames|frame"],
        "Puts off the rest of this event, children included, for that many frames. Other events go on meanwhile.",
        |s| action(Action::Wait { frames: s.whole(0)?.id() }),
    );
    section.add(&["wait {number} ms"], "The same in milliseconds, rounded up to whole frames.", |s| {
        action(Action::Wait { frames: super::time::frames_of(s, 0)?.id() })
    });
}

fn result(s: &mut Slots<'_, '_>, function: FunctionId) -> TermId {
    let result = s.resolver.symbols.to_mut().result_of(function);
    s.term(TermKind::Variable(result))
}

fn new_local(s: &mut Slots<'_, '_>) -> Resolved<TermId> {
    let [name] = s.names(0) else {
        return Err(s.error(DiagnosticCode::NotAName, 0, "`let` makes one local", "Give each a `let` of its own."));
    };
    let local = s.resolver.symbols.to_mut().add_variable(name, VariableKind::Local, fastloop_program::Type::Whole);
    s.resolver.declare_local(name, local).map_err(|error| {
        error.help(format!("To change it, write: set {} to …", fastloop_syntax::spell_name(&name.text)))
    })?;
    Ok(s.resolver.term(TermKind::Variable(local), name.span))
}
