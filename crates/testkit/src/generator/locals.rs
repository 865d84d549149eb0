//! Locals, results and waits, and what a clause may name because of where it stands.

use super::{Generator, ROUTINES};
use fastloop_program::Type;

/// `v` hides a value of `self`, and `n`, `r` and `s` a parameter.
const NAMES: [(&str, Type); 7] = [
    ("k", Type::Whole),
    ("v", Type::Whole),
    ("n", Type::Whole),
    ("q", Type::Decimal),
    ("r", Type::Decimal),
    ("s", Type::Text),
    ("t", Type::Text),
];

/// Of each function.
pub(super) const RESULTS: [Type; ROUTINES] = [Type::Text, Type::Decimal, Type::Whole];

/// Without it, the result would be no text.
pub(super) const TEXT_RESULT: &str = "\n+ on call \"C0\" with n\n+ n mod 3 = 1\n    - return \"one\"";

#[derive(Clone, Default)]
pub(super) struct Scope {
    /// The object or family of `self`.
    pub own: Option<&'static str>,
    /// With parameters, the outermost first.
    pub locals: Vec<(&'static str, Type)>,
    /// Those from here on are the present event's, and cannot be made again.
    pub first_of_event: usize,
    pub result: Option<Type>,
    pub is_in_body: bool,
    pub has_waited: bool,
    /// The event runs only a few times a frame, so it may start anything.
    pub is_rationed: bool,
    pub first_usable_condition: usize,
}

impl Generator {
    /// One of that type, about once in so many times that there is one.
    pub(super) fn local_one_in(&mut self, chances: u32, kind: Type) -> Option<String> {
        let names: Vec<_> = self.scope.locals.iter().filter(|local| local.1 == kind).map(|local| local.0).collect();
        if names.is_empty() || !self.one_in(chances) { None } else { Some(self.any(&names).to_owned()) }
    }

    /// It stays small however often it is passed on.
    pub(super) fn value_of(&mut self, kind: Type) -> String {
        match kind {
            Type::Whole => format!("{} mod 40", self.whole(1)),
            Type::Decimal => format!("clamp({}, -50, 50)", self.decimal(1)),
            Type::Text if self.one_in(2) => self.word(),
            Type::Text => format!("left part({}, 12)", self.text(1)),
        }
    }

    /// `None` if the event has that one already.
    fn new_local(&mut self, kind: Type, value: &str) -> Option<String> {
        let names: Vec<_> = NAMES.into_iter().filter(|local| local.1 == kind).collect();
        let local = self.any(&names);
        if self.scope.locals[self.scope.first_of_event..].contains(&local) {
            return None;
        }
        self.scope.locals.push(local);
        Some(format!("let {} = {value}", local.0))
    }

    pub(super) fn action_on_locals(&mut self) -> Option<String> {
        let kind = self.any(&[Type::Whole, Type::Whole, Type::Decimal, Type::Text]);
        let value = self.value_of(kind);
        let local = self.local_one_in(1, kind);
        match (self.rng.u32(..7), local) {
            (0 | 1, _) if self.first_startable < ROUTINES => {
                let id = self.rng.usize(self.first_startable..ROUTINES);
                let call = format!("call \"C{id}\" with {}", self.value_of(Type::Whole));
                self.new_local(RESULTS[id], &call)
            }
            (2, Some(local)) => Some(format!("set {local} to {value}")),
            (3..=5, Some(local)) => Some(format!("log {local}")),
            _ => self.new_local(kind, &value),
        }
    }

    /// What shows the locals at the end of an event, after all that may have disturbed them.
    pub(super) fn log_of_locals(&mut self) -> Option<String> {
        let names: Vec<_> = self.scope.locals.iter().map(|local| local.0).collect();
        if names.is_empty() || !self.features.locals { None } else { Some(format!("log {}", self.any(&names))) }
    }

    pub(super) fn returning(&mut self) -> Option<String> {
        let result = self.scope.result;
        match result {
            _ if self.scope.has_waited => None,
            Some(kind) if !self.one_in(5) => Some(format!("return {}", self.value_of(kind))),
            Some(_) => Some("return".into()),
            None if self.scope.is_in_body && self.one_in(2) => Some("return".into()),
            None => None,
        }
    }

    pub(super) fn wait(&mut self) -> String {
        let frames = if self.one_in(3) { self.small() } else { self.rng.u32(1..3).to_string() };
        self.scope.has_waited = true;
        self.in_repeat = false;
        format!("wait {frames} frames")
    }
}
