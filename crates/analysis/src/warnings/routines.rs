//! A loop or a call with no event to run, an event that nothing runs, a loop that nothing stops, and a result that
//! nothing returns.

use super::Warner;
use super::unused::Doubtful;
use fastloop_compiler::meaning::{Action, Condition, LoopName, Lowered, TermId, TermKind, Trigger};
use fastloop_compiler::{Clause, Compiled, Symbols};
use fastloop_program::{FunctionId, LoopId, SubjectId, Unary, Value};
use fastloop_syntax::{DiagnosticCode, Name, Span, nearest, quote};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::mem::discriminant;

/// A search for the nearest name looks at every name, which is too slow to do for thousands of warnings.
const MOST_SUGGESTIONS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Routine {
    Loop(LoopId),
    Each(LoopId),
    Call(FunctionId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Starts,
    Answers,
}

struct Half {
    routine: Routine,
    side: Side,
    span: Span,
    /// What a loop for each instance goes over.
    subject: Option<SubjectId>,
}

#[derive(Default)]
pub struct Halves {
    all: Vec<Half>,
    /// Such a name may start any loop.
    has_computed_name: bool,
    /// The calls whose result is kept.
    keeping: Vec<(FunctionId, Span)>,
    returning: FxHashSet<FunctionId>,
    /// The loops that are started to run until they are stopped.
    unbounded: Vec<(LoopId, Span)>,
    stopped: FxHashSet<LoopId>,
}

impl Routine {
    fn name(self, symbols: &Symbols) -> &Name {
        match self {
            Routine::Loop(id) | Routine::Each(id) => symbols.loops.name(id),
            Routine::Call(id) => symbols.functions.name(id),
        }
    }
}

impl Side {
    fn other(self) -> Side {
        match self {
            Side::Starts => Side::Answers,
            Side::Answers => Side::Starts,
        }
    }
}

impl Halves {
    pub fn note(&mut self, game: &Compiled, clause: &Clause, lowered: &Lowered) {
        match clause.action() {
            Some(&Action::StartLoop { name: LoopName::Known(id), passes }) if is_minus_one(lowered, passes) => {
                self.unbounded.push((id, clause.text))
            }
            Some(&Action::StopLoop(id)) => {
                self.stopped.insert(id);
            }
            Some(&Action::Call { function, kept: Some(_), .. }) => self.keeping.push((function, clause.text)),
            Some(Action::Return(Some(_))) => {
                if let Some(Trigger::Call(function)) = game.outline.event(game.outline.root_of(clause.event)).trigger {
                    self.returning.insert(function);
                }
            }
            _ => {}
        }
        let mut add = |routine, side, subject| self.all.push(Half { routine, side, span: clause.text, subject });
        match clause.action() {
            Some(&Action::StartLoop { name: LoopName::Known(id), .. }) => add(Routine::Loop(id), Side::Starts, None),
            Some(Action::StartLoop { name: LoopName::Computed(_), .. }) => self.has_computed_name = true,
            Some(&Action::StartLoopOver { id, named, .. }) => add(Routine::Each(id), Side::Starts, Some(named)),
            Some(&Action::Call { function, .. }) => add(Routine::Call(function), Side::Starts, None),
            _ => {}
        }
        match clause.condition() {
            Some(&Condition::Trigger(Trigger::Loop(id))) => add(Routine::Loop(id), Side::Answers, None),
            Some(&Condition::Trigger(Trigger::Each(id, subject))) => {
                add(Routine::Each(id), Side::Answers, Some(subject))
            }
            Some(&Condition::Trigger(Trigger::Call(function))) => add(Routine::Call(function), Side::Answers, None),
            _ => {}
        }
    }

    pub fn report(&self, warner: &mut Warner<'_>, doubtful: &Doubtful) {
        let symbols = &warner.game.symbols;
        let present: IndexSet<_, FxBuildHasher> = self.all.iter().map(|half| (half.routine, half.side)).collect();
        // A line with an error may be the `stop fastloop`, or the `return`.
        let is_whole = warner.game.program.is_some();
        let endless = Vec::from_iter(self.unbounded.iter().filter(|(id, _)| is_whole && !self.stopped.contains(id)));
        let hanging = FxHashSet::from_iter(endless.iter().map(|(_, span)| span));
        let mut suggestions_left = MOST_SUGGESTIONS;
        for half in self.all.iter().filter(|half| !hanging.contains(&half.span)) {
            let name = half.routine.name(symbols);
            let may_be_started =
                self.has_computed_name && matches!((half.routine, half.side), (Routine::Loop(_), Side::Answers));
            if present.contains(&(half.routine, half.side.other())) || may_be_started || doubtful.holds(name) {
                continue;
            }
            let mut near = None;
            if suggestions_left > 0 {
                suggestions_left -= 1;
                let others = present.iter().filter(|(routine, side)| {
                    *side != half.side && discriminant(routine) == discriminant(&half.routine)
                });
                near = nearest(&name.text, others.map(|(routine, _)| routine.name(symbols).text.as_str()));
            }
            warn_of_lone_half(warner, half, near);
        }
        if !is_whole {
            return;
        }
        for &(id, span) in endless {
            let name = quote(&symbols.loops.name(id).text);
            warner.warn(
                DiagnosticCode::NeverStopped,
                span,
                format!("-1 times is for ever, and nothing stops the loop {name}, so this frame never ends"),
                format!("Give it a number of times, or give an event on that loop the action `stop fastloop({name})`."),
            );
        }
        for &(function, span) in &self.keeping {
            if present.contains(&(Routine::Call(function), Side::Answers)) && !self.returning.contains(&function) {
                let name = quote(&symbols.functions.name(function).text);
                warner.warn(
                    DiagnosticCode::NothingReturned,
                    span,
                    format!("{name} never returns a value, so this always keeps 0"),
                    format!("End its `on call {name}` event with an action such as `- return 1`."),
                );
            }
        }
    }
}

fn is_minus_one(lowered: &Lowered, term: TermId) -> bool {
    match lowered.terms[term].kind {
        TermKind::As(_, inner) => is_minus_one(lowered, inner),
        TermKind::Unary(Unary::Negate, one) => matches!(lowered.terms[one].kind, TermKind::Literal(Value::Whole(1))),
        TermKind::Literal(Value::Whole(whole)) => whole == -1,
        _ => false,
    }
}

fn warn_of_lone_half(warner: &mut Warner<'_>, half: &Half, near: Option<&str>) {
    let name = quote(&half.routine.name(&warner.game.symbols).text);
    let subject = half.subject.map(|subject| warner.subject(subject)).unwrap_or_default();
    let message = match (half.routine, half.side) {
        (Routine::Call(_), Side::Starts) => format!("no event answers the call {name}, so it does nothing"),
        (Routine::Call(_), Side::Answers) => format!("nothing calls {name}, so this event never runs"),
        (_, Side::Starts) => format!("no event runs on the loop {name}, so starting it does nothing"),
        (_, Side::Answers) => format!("nothing starts the loop {name}, so this event never runs"),
    };
    let (action, trigger) = match half.routine {
        Routine::Loop(_) => (format!("- start fastloop({name}) 1 times"), format!("+ on loop {name}")),
        Routine::Each(_) => {
            (format!("- start loop {name} for each {subject}"), format!("+ on each {subject} in loop {name}"))
        }
        Routine::Call(_) => (format!("- call {name}"), format!("+ on call {name}")),
    };
    let fix = match half.side {
        Side::Starts => format!("an event that starts with `{trigger}`"),
        Side::Answers => format!("an action such as `{action}`"),
    };
    let suggestion = near.map(|near| format!("Did you mean {}? ", quote(near))).unwrap_or_default();
    warner.warn(DiagnosticCode::UnmatchedRoutine, half.span, message, format!("{suggestion}It needs {fix}."));
}
