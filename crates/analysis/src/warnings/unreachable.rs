//! Events whose own conditions keep them from ever running. `never` is left alone, as it says so itself.

use super::Warner;
use fastloop_compiler::EventId;
use fastloop_compiler::meaning::{Condition, Lowered, Term, TermKind, Test};
use fastloop_program::{Outcomes, Type, Unary, name_key};
use fastloop_syntax::{DiagnosticCode, Span};
use rustc_hash::FxHashMap;

pub(super) fn check(warner: &mut Warner<'_>) {
    let outline = &warner.compiled.outline;
    for (id, event) in (0..).zip(&outline.events) {
        let always = |clause| {
            matches!(
                outline.clause(clause).condition(),
                Some(Condition::Test { test: Test::Always, negated: false, .. })
            )
        };
        if outline.starts_with_else(id)
            && event.previous.is_some_and(|before| outline.event(before).conditions.clone().all(always))
        {
            warner.warn(
                DiagnosticCode::NeverRuns,
                outline.clause(event.conditions.start).text,
                "this event can never run, because the one before it always does",
                "Give that event a condition, or remove this `else`.",
            );
        }
        if !outline.conditions(id).any(|(_, condition)| matches!(condition, Condition::Or { .. })) {
            check_contradictions(warner, id);
        }
    }
}

/// The numbers from one to the other, both included.
#[derive(Clone, Copy)]
struct Interval(f64, f64);

fn check_contradictions(warner: &mut Warner<'_>, event: EventId) {
    let outline = &warner.compiled.outline;
    // By what is tested: what it can still be, and the condition that said so last.
    let mut known: FxHashMap<String, (Interval, Span)> = FxHashMap::default();
    for clause in outline.event(event).conditions.clone().map(|id| outline.clause(id)) {
        let (Some(lowered), Some(Condition::Test { test, negated, .. })) = (&clause.lowered, clause.condition()) else {
            // A repeat's actions, or a pick, may change what the later conditions see.
            if !matches!(clause.condition(), Some(Condition::Meet { .. })) {
                known = FxHashMap::default();
            }
            continue;
        };
        let Some((tested, allowed)) = demand(warner, lowered, test, *negated) else { continue };
        let earlier = known.get(&tested).copied();
        let left = earlier.map_or(allowed, |(before, _)| Interval(before.0.max(allowed.0), before.1.min(allowed.1)));
        if left.0 <= left.1 {
            known.insert(tested, (left, clause.text));
            continue;
        }
        let (reason, help) = match earlier.filter(|_| allowed.0 <= allowed.1) {
            Some((_, other)) => (
                format!("this cannot hold together with `{}`", warner.text(other)),
                "All of an event's conditions must hold. If either is enough, put `+ OR` between them. If these are two events, give the first an action.",
            ),
            None => (
                "what this reads can never be that number".to_owned(),
                "Compare it with a number that it can be. Frames count from 1, and a value holds fractions only if it is given a decimal.",
            ),
        };
        return warner.warn(
            DiagnosticCode::NeverRuns,
            clause.text,
            format!("this event can never run, because {reason}"),
            help,
        );
    }
}

/// What a test is about, and what that must be for it to hold.
fn demand(warner: &Warner<'_>, lowered: &Lowered, test: &Test, negated: bool) -> Option<(String, Interval)> {
    let truth = f64::from(u8::from(!negated));
    let (tested, outcomes, number) = match *test {
        Test::Control(..) | Test::GroupActive(_) | Test::OnBackdrop { offset: None, .. } => {
            return Some((format!("{test:?}"), Interval(truth, truth)));
        }
        Test::Compare(left, outcomes, right) => (&lowered.terms[left], outcomes, number(&lowered.terms, right)?),
        _ => return None,
    };
    let lowest = match tested.kind {
        TermKind::Frame(_) => 1.0,
        TermKind::Variable(_) | TermKind::Field(..) => f64::NEG_INFINITY,
        _ => return None,
    };
    let (at_most, at_least, below, above) = match tested.value_type {
        Type::Whole => (number.floor(), number.ceil(), number.ceil() - 1.0, number.floor() + 1.0),
        _ => (number, number, number.next_down(), number.next_up()),
    };
    let (low, high) = match if negated { outcomes.negated() } else { outcomes } {
        Outcomes::EQUAL => (at_least, at_most),
        Outcomes::LESS => (f64::NEG_INFINITY, below),
        Outcomes::AT_MOST => (f64::NEG_INFINITY, at_most),
        Outcomes::GREATER => (above, f64::INFINITY),
        Outcomes::AT_LEAST => (at_least, f64::INFINITY),
        _ => return None,
    };
    Some((name_key(warner.text(tested.span)), Interval(low.max(lowest), high)))
}

fn number(terms: &[Term], term: usize) -> Option<f64> {
    match &terms[term].kind {
        TermKind::Literal(value) => value.number(),
        TermKind::Unary(Unary::Negate, inner) => number(terms, *inner).map(|number| -number),
        _ => None,
    }
}
