//! Actions and tests that reach other instances than it seems.

use super::Warner;
use super::census::{Census, Kin};
use fastloop_compiler::meaning::{
    Action, AsTerms, BuiltIn, Condition, Field, LoopName, Lowered, Meeting, Repeat, TermKind, Test, Trigger,
};
use fastloop_compiler::{Clause, Compiled, EventId};
use fastloop_program::built_ins::Predicate;
use fastloop_program::{Column, FunctionId, LoopId, Outcomes, SubjectId};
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
    /// Since its latest `create`.
    has_waited: bool,
}

/// What all the events of one loop or function do.
#[derive(Default)]
struct Body {
    /// Without narrowing them to one instance first.
    changes: Kin,
    calls: Vec<FunctionId>,
}

/// A loop's count that reads one of several instances.
struct Count {
    looped: LoopId,
    subject: SubjectId,
    span: Span,
}

/// A `NEGATE: subject overlapping other` that is followed by an action on the subject.
struct Negation {
    span: Span,
    subject: SubjectId,
    other: SubjectId,
    /// Of the event that it is in.
    trigger: Option<Trigger>,
}

pub struct Walk<'a> {
    game: &'a Compiled,
    pub census: Census,
    /// The present event's, after its parents'.
    scopes: Vec<Scope>,
    trigger: Option<Trigger>,
    bodies: FxHashMap<Trigger, Body>,
    counts: Vec<Count>,
    negations: Vec<Negation>,
    /// Functions that some event calls without having narrowed anything to one instance.
    called_with_all: FxHashSet<FunctionId>,
}

impl<'a> Walk<'a> {
    pub fn new(game: &'a Compiled) -> Walk<'a> {
        Walk {
            game,
            census: Census::take(game),
            scopes: Vec::new(),
            trigger: None,
            bodies: FxHashMap::default(),
            counts: Vec::new(),
            negations: Vec::new(),
            called_with_all: FxHashSet::default(),
        }
    }

    /// Events come in sheet order, each before its clauses.
    pub fn enter(&mut self, id: EventId) {
        let event = self.game.outline.event(id);
        if event.depth == 0 {
            self.trigger = event.trigger;
        }
        self.scopes.truncate(event.depth);
        self.scopes.push(Scope { blocks: self.blocks(id), ..Scope::default() });
    }

    pub fn clause(&mut self, warner: &mut Warner<'_>, clause: &Clause) {
        match (&clause.lowered, clause.condition(), clause.action()) {
            (Some(lowered), Some(condition), _) => self.condition(warner, clause, lowered, condition),
            (Some(lowered), _, Some(action)) => self.action(warner, clause, lowered, action),
            _ => {
                // A clause with an error might have done anything to the selection.
                for scope in &mut self.scopes {
                    scope.latest = FxHashMap::default();
                }
            }
        }
    }

    /// What can be told only once every loop and function has been seen.
    pub fn report(mut self, warner: &mut Warner<'_>) {
        for count in &self.counts {
            self.report_count(warner, count);
        }
        self.negations.sort_by_key(|negation| negation.span);
        self.negations.dedup_by_key(|negation| negation.span);
        for negation in &self.negations {
            self.report_negation(warner, negation);
        }
    }

    fn blocks(&self, event: EventId) -> Vec<Kin> {
        let outline = &self.game.outline;
        let is_or = |condition: &Condition| matches!(condition, Condition::Or { logical: false });
        if !outline.conditions(event).any(|(_, condition)| is_or(condition)) {
            return Vec::new();
        }
        let mut blocks = Vec::new();
        let mut block = Kin::default();
        for clause in &outline.clauses[outline.event(event).conditions.clone()] {
            let Some(lowered) = &clause.lowered else { return Vec::new() };
            for subject in lowered.names().filter(|&subject| !self.game.symbols.is_self(subject)) {
                block.insert(subject, &self.census);
            }
            if clause.condition().is_some_and(is_or) {
                blocks.push(std::mem::take(&mut block));
            }
        }
        blocks.push(block);
        blocks.truncate(MOST_FOLLOWED);
        blocks
    }

    fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("an event is entered before its clauses")
    }

    fn note(&mut self, subject: SubjectId, latest: Latest) {
        self.scope().latest.insert(subject, latest);
    }

    fn latest(&self, subject: SubjectId) -> Option<Latest> {
        let mut telling = self.scopes.iter().rev().filter(|scope| !scope.latest.is_empty());
        telling.find_map(|scope| self.census.with_families(subject).find_map(|each| scope.latest.get(&each).copied()))
    }

    /// Whether the present clause may find several of them selected, as far as its own event can tell.
    pub fn may_be_several(&self, subject: SubjectId) -> bool {
        self.census.has_several(subject)
            && !self.is_single(subject)
            && !matches!(self.latest(subject), Some(Latest::Created(_)))
    }

    /// Whether an event with that trigger can start with several instances of anything selected.
    pub fn may_start_with_several(&self, trigger: Option<Trigger>) -> bool {
        !matches!(trigger, Some(Trigger::Call(function)) if !self.called_with_all.contains(&function))
    }

    fn is_single(&self, subject: SubjectId) -> bool {
        self.scopes.iter().any(|scope| scope.single.meets(subject, &self.census))
    }

    fn condition(&mut self, warner: &mut Warner<'_>, clause: &Clause, lowered: &Lowered, condition: &Condition) {
        if let Some(Predicate::PickAll { subject }) = pick_of(lowered, condition) {
            return self.note(subject, Latest::PickedAfresh);
        }
        if let Some((subject, destroyed_at)) = self.tests_destroyed(lowered, condition) {
            let (name, line) = (warner.subject(subject), warner.line(destroyed_at));
            let others = if self.game.symbols.is_self(subject) {
                String::new()
            } else {
                format!(" To test the others, put `pick all {name}` first.")
            };
            warner.warn(
                DiagnosticCode::TestsDestroyed,
                clause.text,
                format!("this tests {name}, which its parent has destroyed, and a destroyed instance passes no test"),
                format!("Move the `destroy` on line {line} into a last child that says `always`.{others}"),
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

    /// The first subject that the condition tests although it has been destroyed, and where that was.
    fn tests_destroyed(&self, lowered: &Lowered, condition: &Condition) -> Option<(SubjectId, Span)> {
        // Only a parent's actions come before a condition.
        if self.scopes.len() == 1 {
            return None;
        }
        let met = match *condition {
            Condition::Meet { other, meeting: Meeting::Overlap | Meeting::Collide, .. } => Some(other),
            _ => None,
        };
        for subject in lowered.subjects()[0].into_iter().chain(lowered.reads()).chain(met) {
            if let Some(Latest::Destroyed(span)) = self.latest(subject) {
                return Some((subject, span));
            }
        }
        None
    }

    fn action(&mut self, warner: &mut Warner<'_>, clause: &Clause, lowered: &Lowered, action: &Action) {
        if !matches!(action, Action::StartLoopOver { .. })
            && let [Some(changed), _] = lowered.subjects()
        {
            self.change(warner, clause, changed);
        }
        for read in lowered.reads().filter(|&read| lowered.subjects()[0] != Some(read)) {
            self.warn_if_emptied(warner, clause, read, "reads 0 or \"\" from it");
        }
        match *action {
            Action::Create { object, .. } => {
                self.scope().has_waited = false;
                self.note(object.into(), Latest::Created(clause.text));
            }
            Action::Wait { .. } => self.scope().has_waited = true,
            Action::Destroy { subject, .. } => self.destroy(warner, clause, subject),
            Action::StartLoop { name: LoopName::Known(looped), passes } => {
                if let Some(subject) = lowered.reads().find(|&subject| self.census.has_several(subject)) {
                    self.counts.push(Count { looped, subject, span: lowered.terms[passes].span });
                }
            }
            Action::Call { function, .. } => self.call(function),
            _ => {}
        }
    }

    fn destroy(&mut self, warner: &mut Warner<'_>, clause: &Clause, subject: SubjectId) {
        if !self.scope().has_waited
            && let Some(&Latest::Created(span)) = self.scope().latest.get(&subject)
        {
            let (name, line) = (warner.subject(subject), warner.line(span));
            warner.warn(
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

    fn call(&mut self, function: FunctionId) {
        let is_passed_on = matches!(self.trigger, Some(Trigger::Call(_)));
        if is_passed_on || self.scopes.iter().any(|scope| !scope.single.is_empty()) {
            return;
        }
        self.called_with_all.insert(function);
        if let Some(trigger) = self.trigger {
            self.bodies.entry(trigger).or_default().calls.push(function);
        }
    }

    fn change(&mut self, warner: &mut Warner<'_>, clause: &Clause, subject: SubjectId) {
        let latest = self.latest(subject);
        match latest {
            Some(Latest::Created(_)) => return,
            Some(Latest::NotNarrowed(span, other)) => {
                self.negations.push(Negation { span, subject, other, trigger: self.trigger });
            }
            _ => {}
        }
        if let Some(trigger) = self.trigger
            && !self.is_single(subject)
        {
            self.bodies.entry(trigger).or_default().changes.insert(subject, &self.census);
        }
        self.warn_if_emptied(warner, clause, subject, "changes no instance");
    }

    fn warn_if_emptied(&self, warner: &mut Warner<'_>, clause: &Clause, subject: SubjectId, outcome: &str) {
        let is_split = |scope: &Scope| {
            let naming = scope.blocks.iter().filter(|block| block.meets(subject, &self.census)).count();
            (1..scope.blocks.len()).contains(&naming)
        };
        if self.scopes.iter().any(is_split)
            && !matches!(self.latest(subject), Some(Latest::PickedAfresh | Latest::Created(_)))
        {
            let name = warner.subject(subject);
            warner.warn(
                DiagnosticCode::EmptiedByOr,
                clause.text,
                format!("only some blocks of the `OR` name {name}, so when just the others hold, this {outcome}"),
                format!("Write `OR (logical)` to keep {name} selected then, or make the blocks separate events."),
            );
        }
    }

    fn report_count(&self, warner: &mut Warner<'_>, count: &Count) {
        let Some(body) = self.bodies.get(&Trigger::Loop(count.looped)) else { return };
        let called = body.calls.iter().take(MOST_FOLLOWED).filter_map(|&id| self.bodies.get(&Trigger::Call(id)));
        if !std::iter::once(body).chain(called).any(|body| body.changes.meets(count.subject, &self.census)) {
            return;
        }
        let name = warner.subject(count.subject);
        let looped = quote(&self.game.symbols.loops.name(count.looped).text);
        warner.warn(
            DiagnosticCode::SharedLoopCount,
            count.span,
            format!("there can be several of {name}, and the loop changes them all by the first one's count"),
            format!(
                "Give each its own count: put this event and the loop's between `group {looped} for each {name}` and `end group`, and write `self` for {name} there."
            ),
        );
    }

    fn report_negation(&self, warner: &mut Warner<'_>, negation: &Negation) {
        if !self.may_start_with_several(negation.trigger) {
            return;
        }
        let (name, other) = (warner.subject(negation.subject), warner.subject(negation.other));
        warner.warn(
            DiagnosticCode::NegatedOverlap,
            negation.span,
            format!("this holds only when no {name} at all overlaps {other}, and then the actions change every one"),
            format!("To act on each one that does not overlap, write: {name} is clear of {other}"),
        );
    }
}

fn pick_of(lowered: &Lowered, condition: &Condition) -> Option<Predicate<AsTerms>> {
    let condition = if let Condition::Repeat(Repeat::While(inner)) = condition { inner } else { condition };
    let Condition::Pick(term) = *condition else { return None };
    if let TermKind::BuiltIn(BuiltIn::Test(pick)) = lowered.terms[term].kind { Some(pick) } else { None }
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
        _ => match pick_of(lowered, condition) {
            Some(Predicate::PickAtRandom { subject }) => Some(subject),
            _ => None,
        },
    }
}
