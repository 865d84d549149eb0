//! Events whose own conditions keep them from ever running. `never` is left alone, as it says so itself.

use super::Warner;
use fastloop_compiler::meaning::{Condition, Field, Lowered, Term, TermId, TermKind, Test};
use fastloop_compiler::{Event, EventId, VariableId};
use fastloop_program::{Control, ControlState, GroupId, Outcomes, SubjectId, Terrain, Type, Unary, ids_in};
use fastloop_syntax::{DiagnosticCode, Span};

/// Of the different things that one event tests. It keeps the time linear.
const MOST_REMEMBERED: usize = 64;

pub fn check_else(warner: &mut Warner<'_>, id: EventId) {
    let outline = &warner.game.outline;
    let event = outline.event(id);
    let Some(before) = event.previous else { return };
    let always_holds = |clause| {
        matches!(outline.clause(clause).condition(), Some(Condition::Test { test: Test::Always, negated: false, .. }))
    };
    if outline.starts_with_else(id) && ids_in(outline.event(before).conditions.clone()).all(always_holds) {
        warner.warn(
            DiagnosticCode::NeverRuns,
            outline.clause(event.conditions.start).text,
            "this event can never run, because the one before it always does",
            "Give that event a condition, or remove this `else`.",
        );
    }
}

/// Something that cannot change between two conditions of one event.
#[derive(Clone, Copy, PartialEq)]
enum Tested {
    Control(Control, ControlState),
    Group(GroupId),
    OnBackdrop { subject: SubjectId, terrain: Terrain, standing: bool },
    Frame,
    Variable(VariableId),
    Field(SubjectId, Field),
}

/// The numbers from one to the other, both included. A truth is 1 or 0.
#[derive(Clone, Copy)]
struct Interval {
    low: f64,
    high: f64,
}

impl Interval {
    fn is_empty(self) -> bool {
        self.low > self.high
    }

    fn within(self, other: Interval) -> Interval {
        Interval { low: self.low.max(other.low), high: self.high.min(other.high) }
    }
}

struct Demand {
    tested: Tested,
    /// What it can still be.
    allowed: Interval,
    /// The condition that narrowed it last.
    span: Span,
}

/// Kept from one event to the next only for its memory.
#[derive(Default)]
pub struct Contradictions {
    demands: Vec<Demand>,
}

impl Contradictions {
    pub fn check(&mut self, warner: &mut Warner<'_>, event: &Event) {
        let outline = &warner.game.outline;
        let conditions = outline.clauses[event.conditions.clone()].iter();
        if conditions.clone().any(|clause| matches!(clause.condition(), Some(Condition::Or { .. }))) {
            return;
        }
        self.demands.clear();
        for clause in conditions {
            match (&clause.lowered, clause.condition()) {
                (Some(lowered), Some(Condition::Test { test, negated, .. })) => {
                    let Some((tested, allowed)) = demand_of(lowered, test, *negated) else { continue };
                    if !self.add(warner, Demand { tested, allowed, span: clause.text }) {
                        return;
                    }
                }
                (_, Some(Condition::Meet { .. })) => {}
                // A repeat's actions, or a pick, may change what the later conditions see.
                _ => self.demands.clear(),
            }
        }
    }

    /// Gives whether it can be met, and warns if not.
    fn add(&mut self, warner: &mut Warner<'_>, demand: Demand) -> bool {
        if demand.allowed.is_empty() {
            warner.warn(
                DiagnosticCode::NeverRuns,
                demand.span,
                "this event can never run, because what this reads can never be that number",
                "Compare it with a number that it can be. Frames count from 1, and a value holds fractions only if it is given a decimal.",
            );
            return false;
        }
        let Some(earlier) = self.demands.iter_mut().find(|earlier| earlier.tested == demand.tested) else {
            if self.demands.len() < MOST_REMEMBERED {
                self.demands.push(demand);
            }
            return true;
        };
        let allowed = earlier.allowed.within(demand.allowed);
        if allowed.is_empty() {
            warner.warn(
                DiagnosticCode::NeverRuns,
                demand.span,
                format!("this event can never run, because this cannot hold together with `{}`", warner.text(earlier.span)),
                "All of an event's conditions must hold. If either is enough, put `+ OR` between them. If these are two events, give the first an action.",
            );
            return false;
        }
        *earlier = Demand { allowed, ..demand };
        true
    }
}

/// What a test is about, and what that must be for it to hold.
fn demand_of(lowered: &Lowered, test: &Test, negated: bool) -> Option<(Tested, Interval)> {
    let tested = match *test {
        Test::Control(control, state) => Tested::Control(control, state),
        Test::GroupActive(group) => Tested::Group(group),
        Test::OnBackdrop { subject, terrain, standing, offset: None } => {
            Tested::OnBackdrop { subject, terrain, standing }
        }
        Test::Compare(left, outcomes, right) => {
            let outcomes = if negated { outcomes.negated() } else { outcomes };
            return demand_of_comparison(&lowered.terms[left], outcomes, plain_number(&lowered.terms, right)?);
        }
        Test::Always | Test::Truth(_) | Test::OnBackdrop { .. } => return None,
    };
    let truth = if negated { 0.0 } else { 1.0 };
    Some((tested, Interval { low: truth, high: truth }))
}

fn demand_of_comparison(term: &Term, outcomes: Outcomes, number: f64) -> Option<(Tested, Interval)> {
    let (tested, lowest) = match term.kind {
        TermKind::Frame(_) => (Tested::Frame, 1.0),
        TermKind::Variable(variable) => (Tested::Variable(variable), f64::NEG_INFINITY),
        TermKind::Field(subject, field) => (Tested::Field(subject, field), f64::NEG_INFINITY),
        _ => return None,
    };
    let is_whole = term.value_type == Type::Whole;
    let at_most = if is_whole { number.floor() } else { number };
    let at_least = if is_whole { number.ceil() } else { number };
    let (low, high) = match outcomes {
        Outcomes::EQUAL => (at_least, at_most),
        Outcomes::AT_MOST => (lowest, at_most),
        Outcomes::AT_LEAST => (at_least, f64::INFINITY),
        Outcomes::LESS => (lowest, if is_whole { at_least - 1.0 } else { number.next_down() }),
        Outcomes::GREATER => (if is_whole { at_most + 1.0 } else { number.next_up() }, f64::INFINITY),
        _ => return None,
    };
    Some((tested, Interval { low: low.max(lowest), high }))
}

fn plain_number(terms: &[Term], term: TermId) -> Option<f64> {
    match &terms[term].kind {
        TermKind::Literal(value) => value.number(),
        TermKind::Unary(Unary::Negate, inner) => plain_number(terms, *inner).map(|number| -number),
        _ => None,
    }
}
