//! Actions and tests that reach other instances than it seems.

use super::census::{Census, Kin};
use super::{Warner, changed_by};
use fastloop_compiler::meaning::{
    Action, Condition, Field, Input, LoopName, Lowered, Meeting, Repeat, TermKind, Test, Trigger,
};
use fastloop_compiler::{Clause, EventId};
use fastloop_program::{Column, Outcomes, SubjectId};
use fastloop_syntax::{DiagnosticCode, Span, quote};
use rustc_hash::{FxHashMap, FxHashSet};

/// Of the functions that one loop calls, and of the blocks of one `OR`. It keeps the time linear.
const MOST_FOLLOWED: usize = 64;

/// The latest thing to happen to a subject's selection.
#[derive(Clone, Copy)]
enum Latest {
    Created(Span),
    Destroyed(Span),
    PickedAfresh,
    /// By `NEGATE: "A" overlapping "B"`, with the B.
    NotNarrowed(Span, SubjectId),
}

/// What one event has done so far. Its children see it too.
#[derive(Default)]
struct Scope {
    latest: FxHashMap<SubjectId, Latest>,
    /// Those narrowed to one instance.
    single: Kin,
    /// For an event with a plain `OR`: what each block names.
    blocks: Vec<Kin>,
}

/// What all the events of one loop or function do.
#[derive(Default)]
struct Body {
    /// Without narrowing them to one instance first.
    changes: Kin,
    calls: Vec<u32>,
}

struct Walk<'w, 'a> {
    warner: &'w mut Warner<'a>,
    census: Census,
    /// The present event's, after its parents'.
    scopes: Vec<Scope>,
    trigger: Option<Trigger>,
    bodies: FxHashMap<Trigger, Body>,
    /// Each loop's count that reads one of several instances.
    counts: Vec<(u32, SubjectId, Span)>,
    /// Each `NEGATE` that is followed by an action, with its A, its B, and the function that it is in.
    negations: Vec<(Span, SubjectId, SubjectId, Option<Trigger>)>,
    /// Functions that some event calls without having narrowed anything to one instance.
    called_with_all: FxHashSet<Trigger>,
}

pub(super) fn check(warner: &mut Warner<'_>) {
    let outline = &warner.compiled.outline;
    let mut walk = Walk {
        census: Census::take(warner.compiled),
        warner,
        scopes: Vec::new(),
        trigger: None,
        bodies: FxHashMap::default(),
        counts: Vec::new(),
        negations: Vec::new(),
        called_with_all: FxHashSet::default(),
    };
    for (id, event) in (0..).zip(&outline.events) {
        if event.depth == 0 {
            walk.trigger = event.trigger;
        }
        walk.scopes.truncate(event.depth);
        walk.scopes.push(Scope { blocks: walk.blocks(id), ..Scope::default() });
        for clause in event.clauses().map(|clause| outline.clause(clause)) {
            match (&clause.lowered, clause.condition(), clause.action()) {
                (Some(lowered), Some(condition), _) => walk.condition(clause, lowered, condition),
                (Some(lowered), _, Some(action)) => walk.action(clause, lowered, action),
                // It might have done anything to the selection.
                _ => walk.scopes.iter_mut().for_each(|scope| scope.latest = FxHashMap::default()),
            }
        }
    }
    walk.report_counts();
    walk.report_negations();
}

impl Walk<'_, '_> {
    fn blocks(&self, event: EventId) -> Vec<Kin> {
        let outline = &self.warner.compiled.outline;
        let is_or = |condition: &Condition| matches!(condition, Condition::Or { logical: false });
        if !outline.conditions(event).any(|(_, condition)| is_or(condition)) {
            return Vec::new();
        }
        let mut blocks = vec![Kin::default()];
        for clause in outline.event(event).conditions.clone().map(|id| outline.clause(id)) {
            let (Some(lowered), Some(block)) = (&clause.lowered, blocks.last_mut()) else { return Vec::new() };
            lowered.names().for_each(|subject| block.insert(subject, &self.census));
            if clause.condition().is_some_and(is_or) {
                blocks.push(Kin::default());
            }
        }
        blocks.truncate(MOST_FOLLOWED);
        blocks
    }

    fn note(&mut self, subject: SubjectId, latest: Latest) {
        self.scopes.last_mut().into_iter().for_each(|scope| _ = scope.latest.insert(subject, latest));
    }

    fn latest(&self, subject: SubjectId) -> Option<Latest> {
        let of = |scope: &Scope| self.census.with_families(subject).find_map(|each| scope.latest.get(&each).copied());
        self.scopes.iter().rev().find_map(of)
    }

    fn is_single(&self, subject: SubjectId) -> bool {
        self.scopes.iter().any(|scope| scope.single.meets(subject, &self.census))
    }

    fn condition(&mut self, clause: &Clause, lowered: &Lowered, condition: &Condition) {
        if let Some(subject) = picked_by("pick all", lowered) {
            return self.note(subject, Latest::PickedAfresh);
        }
        let destroyed = lowered.subjects()[0].into_iter().chain(lowered.reads()).chain(match *condition {
            Condition::Meet { other, meeting: Meeting::Overlap | Meeting::Collide, .. } => Some(other),
            _ => None,
        });
        let where_destroyed = |subject| match self.latest(subject) {
            Some(Latest::Destroyed(span)) => Some((subject, span)),
            _ => None,
        };
        if let Some((subject, span)) = { destroyed }.find_map(where_destroyed) {
            let (name, line) = (self.warner.subject(subject), self.warner.line(span));
            self.warner.warn(
                DiagnosticCode::TestsDestroyed,
                clause.text,
                format!("this tests {name}, which its parent has destroyed, and a destroyed instance passes no test"),
                format!(
                    "Move the `destroy` on line {line} into a last child that says `always`. To test the others, put `pick all {name}` first."
                ),
            );
        }
        if let Condition::Meet { first, other, meeting: Meeting::NoOverlap, .. } = *condition
            && self.census.has_several(first)
            && !self.is_single(first)
        {
            self.note(first, Latest::NotNarrowed(clause.text, other));
        }
        if let (Some(subject), Some(scope)) = (narrowed_to_one(lowered, condition), self.scopes.last_mut()) {
            scope.single.insert(subject, &self.census);
        }
    }

    fn action(&mut self, clause: &Clause, lowered: &Lowered, action: &Action) {
        if let Some(subject) = changed_by(lowered) {
            self.change(clause, subject);
        }
        match *action {
            Action::Create { object, .. } => self.note(object, Latest::Created(clause.text)),
            Action::Destroy { subject, .. } => {
                if let Some(&Latest::Created(span)) = self.scopes.last().and_then(|scope| scope.latest.get(&subject)) {
                    let (name, line) = (self.warner.subject(subject), self.warner.line(span));
                    self.warner.warn(
                        DiagnosticCode::DestroysOnlyNew,
                        clause.text,
                        format!("this destroys only the new {name}, as just that is selected after `create`"),
                        format!(
                            "To destroy the old one, move this above the `create` on line {line}. A destroyed instance can still be read."
                        ),
                    );
                }
                self.note(subject, Latest::Destroyed(clause.text));
            }
            Action::StartLoop { name: LoopName::Known(id), passes } => {
                let read = lowered.reads().find(|&subject| self.census.has_several(subject));
                self.counts.extend(read.map(|subject| (id, subject, lowered.terms[passes].span)));
            }
            Action::Call { function, .. } => {
                let is_passed_on = matches!(self.trigger, Some(Trigger::Call(_)));
                if !is_passed_on && self.scopes.iter().all(|scope| scope.single.is_empty()) {
                    self.called_with_all.insert(Trigger::Call(function));
                    self.trigger
                        .into_iter()
                        .for_each(|trigger| self.bodies.entry(trigger).or_default().calls.push(function));
                }
            }
            _ => {}
        }
    }

    fn change(&mut self, clause: &Clause, subject: SubjectId) {
        let latest = self.latest(subject);
        match latest {
            Some(Latest::Created(_)) => return,
            Some(Latest::NotNarrowed(span, other)) => self.negations.push((span, subject, other, self.trigger)),
            _ => {}
        }
        if let Some(trigger) = self.trigger.filter(|_| !self.is_single(subject)) {
            self.bodies.entry(trigger).or_default().changes.insert(subject, &self.census);
        }
        let is_split = |scope: &Scope| {
            let naming = scope.blocks.iter().filter(|block| block.meets(subject, &self.census)).count();
            (1..scope.blocks.len()).contains(&naming)
        };
        if !matches!(latest, Some(Latest::PickedAfresh)) && self.scopes.iter().any(is_split) {
            let name = self.warner.subject(subject);
            self.warner.warn(
                DiagnosticCode::EmptiedByOr,
                clause.text,
                format!(
                    "only some blocks of the `OR` name {name}, so when just the others hold, this changes no instance"
                ),
                format!("Write `OR (logical)` to keep {name} selected then, or make the blocks separate events."),
            );
        }
    }

    fn report_counts(&mut self) {
        for &(id, subject, span) in &self.counts {
            let Some(body) = self.bodies.get(&Trigger::Loop(id)) else { continue };
            let called = body.calls.iter().take(MOST_FOLLOWED).filter_map(|&id| self.bodies.get(&Trigger::Call(id)));
            if std::iter::once(body).chain(called).any(|body| body.changes.meets(subject, &self.census)) {
                let (name, count) = (self.warner.subject(subject), self.warner.text(span));
                let looped = quote(&self.warner.compiled.symbols.loops.name(id).text);
                self.warner.warn(
                    DiagnosticCode::SharedLoopCount,
                    span,
                    format!("there can be several of {name}, and the loop changes them all by the first one's count"),
                    format!(
                        "Give each its own count: put `+ for each {name}` and `+ repeat {count} times` above `- call {looped}`, and change `on loop` to `on call`."
                    ),
                );
            }
        }
    }

    fn report_negations(&mut self) {
        self.negations.sort_by_key(|negation| negation.0);
        self.negations.dedup_by_key(|negation| negation.0);
        for &(span, subject, other, trigger) in &self.negations {
            if trigger
                .is_some_and(|trigger| matches!(trigger, Trigger::Call(_)) && !self.called_with_all.contains(&trigger))
            {
                continue;
            }
            let (name, other) = (self.warner.subject(subject), self.warner.subject(other));
            self.warner.warn(
                DiagnosticCode::NegatedOverlap,
                span,
                format!(
                    "this holds only when no {name} at all overlaps {other}, and then the actions change every one"
                ),
                format!("To act on each one that does not overlap, write: {name} is clear of {other}"),
            );
        }
    }
}

fn picked_by(native_name: &str, lowered: &Lowered) -> Option<SubjectId> {
    lowered.terms.iter().find_map(|term| match &term.kind {
        TermKind::Native(native) if native.name == native_name => {
            if let [Input::Selection(subject)] = native.inputs[..] { Some(subject) } else { None }
        }
        _ => None,
    })
}

fn narrowed_to_one(lowered: &Lowered, condition: &Condition) -> Option<SubjectId> {
    match *condition {
        Condition::Repeat(Repeat::ForEach(subject))
        | Condition::Trigger(Trigger::Each(_, subject))
        | Condition::PickLowest { subject, .. } => Some(subject),
        Condition::Test { test: Test::Compare(left, Outcomes::EQUAL, right), negated: false, .. } => {
            [left, right].into_iter().find_map(|side| match lowered.terms[side].kind {
                TermKind::Field(subject, Field::Column(Column::ID)) => Some(subject),
                _ => None,
            })
        }
        _ => picked_by("pick at random", lowered),
    }
}
