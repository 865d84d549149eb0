//! Events that read as if they were about each instance, and are about the first, or about them all.

use super::Warner;
use super::selection::Walk;
use fastloop_compiler::meaning::{Action, Condition, Lowered, Reach, Repeat, Test, Trigger};
use fastloop_compiler::{Clause, Event, Home};
use fastloop_program::{FunctionId, SubjectId};
use fastloop_syntax::{DiagnosticCode, Span, quote};
use rustc_hash::FxHashMap;

/// Of the names that one event narrows, and of the calls of one function. It keeps the time linear.
const MOST_FOLLOWED: usize = 16;

/// What one event's conditions have done so far. Its children see it too.
#[derive(Default)]
struct Scope {
    /// Each with whether that picks out instances. A test of the values of an only instance does not.
    narrowed: Vec<(SubjectId, bool)>,
    /// What it repeats for each instance of, where there can be several.
    toured: Option<SubjectId>,
    /// What it compares a value of, where there can be several.
    compared: Option<SubjectId>,
    /// Its `only one action` or `run this event once`, and whether that comes into play on each pass of a repeat.
    remembering: Option<(Span, bool)>,
    /// A test of two objects that can each have several.
    pairing: Option<(Span, [SubjectId; 2])>,
}

/// An action on a family, or a call, with what had been narrowed by then.
struct Site {
    span: Span,
    narrowed: Vec<(SubjectId, bool)>,
}

#[derive(Default)]
pub struct Traps {
    scopes: Vec<Scope>,
    trigger: Option<Trigger>,
    remembers_apart: bool,
    calls: FxHashMap<FunctionId, Vec<Site>>,
    family_actions: Vec<(FunctionId, SubjectId, Site)>,
    /// Each call that is given a value of the first of several, with the trigger of its event.
    calls_with_first: Vec<(Span, SubjectId, Option<Trigger>)>,
}

impl Traps {
    /// Events come in sheet order, each before its clauses.
    pub fn enter(&mut self, event: &Event) {
        if event.depth == 0 {
            self.trigger = event.trigger;
            self.remembers_apart = event.home != Home::Game;
        }
        self.scopes.truncate(event.depth);
        self.scopes.push(Scope::default());
    }

    pub fn clause(&mut self, warner: &mut Warner<'_>, walk: &Walk<'_>, clause: &Clause, lowered: &Lowered) {
        if let Some(condition) = clause.condition() {
            self.condition(walk, clause, lowered, condition);
        } else if let Some(action) = clause.action() {
            self.check_memory(warner, lowered);
            self.check_pairing(warner, walk, clause, lowered, action);
            self.check_family(warner, walk, clause, lowered);
            if let &Action::Call { function, .. } = action {
                self.call(walk, clause, lowered, function);
            }
        }
    }

    fn condition(&mut self, walk: &Walk<'_>, clause: &Clause, lowered: &Lowered, condition: &Condition) {
        let is_toured = self.scopes.iter().any(|scope| scope.toured.is_some());
        let scope = self.scopes.last_mut().expect("an event is entered before its clauses");
        match *condition {
            Condition::Repeat(Repeat::ForEach(subject)) | Condition::Trigger(Trigger::Each(_, subject))
                if walk.census.has_several(subject) =>
            {
                scope.toured = Some(subject);
            }
            Condition::OnlyWhenNew if !self.remembers_apart => scope.remembering = Some((clause.text, true)),
            Condition::Once if !self.remembers_apart => scope.remembering = Some((clause.text, is_toured)),
            Condition::Test { test: Test::Compare(..), reach, .. } => {
                let mut several = lowered.reads().filter(|&subject| walk.may_be_several(subject));
                let Some(one) = several.next() else { return self.note_narrowed(walk, lowered, condition) };
                scope.compared = Some(one);
                let is_apart = |&other: &SubjectId| {
                    !walk.census.with_families(one).any(|it| it == other)
                        && !walk.census.with_families(other).any(|it| it == one)
                };
                if let (Reach::Combinations, Some(other)) = (reach, several.find(is_apart)) {
                    scope.pairing = Some((clause.text, [one, other]));
                }
            }
            _ => {}
        }
        self.note_narrowed(walk, lowered, condition);
    }

    fn note_narrowed(&mut self, walk: &Walk<'_>, lowered: &Lowered, condition: &Condition) {
        let scope = self.scopes.last_mut().expect("an event is entered before its clauses");
        for subject in lowered.subjects().into_iter().flatten().chain(lowered.reads()) {
            let entry = (subject, walk.census.has_several(subject) || matches!(condition, Condition::Meet { .. }));
            if scope.narrowed.len() < MOST_FOLLOWED && !scope.narrowed.contains(&entry) {
                scope.narrowed.push(entry);
            }
        }
    }

    fn site(&self, clause: &Clause) -> Site {
        Site { span: clause.text, narrowed: self.scopes.iter().flat_map(|scope| &scope.narrowed).copied().collect() }
    }

    fn check_memory(&mut self, warner: &mut Warner<'_>, action: &Lowered) {
        let toured = self.scopes.iter().find_map(|scope| scope.toured);
        let scope = self.scopes.last_mut().expect("an event is entered before its clauses");
        let Some((span, is_on_each_pass)) = scope.remembering else { return };
        let changed = scope.compared.filter(|&subject| action.subjects()[0] == Some(subject));
        let Some(subject) = toured.filter(|_| is_on_each_pass).or(changed) else { return };
        scope.remembering = None;
        let name = warner.subject(subject);
        warner.warn(
            DiagnosticCode::OnceForAll,
            span,
            format!("this remembers for the whole event and not for each {name}, so after the first, others are missed"),
            format!("Put the event between `group \"Each\" for each {name}` and `end group`, and write `self` for {name}. It then remembers for each one."),
        );
    }

    fn check_pairing(
        &self,
        warner: &mut Warner<'_>,
        walk: &Walk<'_>,
        clause: &Clause,
        lowered: &Lowered,
        action: &Action,
    ) {
        let Some((test, pair)) = self.scopes.iter().find_map(|scope| scope.pairing) else { return };
        let leader = if let Action::Create { .. } = action { lowered.reads().next() } else { lowered.subjects()[0] };
        let Some(leader) = leader.filter(|leader| pair.contains(leader)) else { return };
        let other = if leader == pair[0] { pair[1] } else { pair[0] };
        if !lowered.reads().any(|read| read == other) || !pair.iter().all(|&subject| walk.may_be_several(subject)) {
            return;
        }
        let (leader, other) = (warner.subject(leader), warner.subject(other));
        warner.warn(
            DiagnosticCode::PairedByOrder,
            clause.text,
            format!(
                "this pairs each {leader} with a {other} in order of creation, and not with the one that it matched"
            ),
            format!(
                "Put `+ for each {leader}` above `{}`. For one thing that follows another, there is also `attach`.",
                warner.text(test)
            ),
        );
    }

    fn check_family(&mut self, warner: &mut Warner<'_>, walk: &Walk<'_>, clause: &Clause, lowered: &Lowered) {
        let symbols = &warner.game.symbols;
        let Some(family) = lowered.subjects()[0].filter(|&it| symbols.is_family(it) && !symbols.is_self(it)) else {
            return;
        };
        let site = self.site(clause);
        if !warn_of_family(warner, walk, family, &site, None)
            && let Some(Trigger::Call(function)) = self.trigger
        {
            self.family_actions.push((function, family, site));
        }
    }

    fn call(&mut self, walk: &Walk<'_>, clause: &Clause, lowered: &Lowered, function: FunctionId) {
        if let Some(subject) = lowered.reads().find(|&subject| walk.may_be_several(subject)) {
            self.calls_with_first.push((clause.text, subject, self.trigger));
        }
        if self.scopes.iter().any(|scope| !scope.narrowed.is_empty())
            && self.calls.get(&function).is_none_or(|calls| calls.len() < MOST_FOLLOWED)
        {
            let site = self.site(clause);
            self.calls.entry(function).or_default().push(site);
        }
    }

    /// What can be told only once every call has been seen.
    pub fn report(&self, warner: &mut Warner<'_>, walk: &Walk<'_>) {
        for (function, family, site) in &self.family_actions {
            for call in self.calls.get(function).into_iter().flatten() {
                if warn_of_family(warner, walk, *family, site, Some(call)) {
                    break;
                }
            }
        }
        for &(span, subject, trigger) in &self.calls_with_first {
            if walk.may_start_with_several(trigger) {
                let name = warner.subject(subject);
                warner.warn(
                    DiagnosticCode::CalledOnce,
                    span,
                    format!("this calls just once, with the values of the first {name}, however many are selected"),
                    format!("To call for each of them, put `+ for each {name}` as this event's last condition."),
                );
            }
        }
    }
}

/// If one member has been narrowed and another has not. Gives whether it warned.
fn warn_of_family(
    warner: &mut Warner<'_>,
    walk: &Walk<'_>,
    family: SubjectId,
    action: &Site,
    call: Option<&Site>,
) -> bool {
    let symbols = &warner.game.symbols;
    let narrowed = || action.narrowed.iter().chain(call.iter().flat_map(|call| &call.narrowed)).copied();
    let is_member = |subject: SubjectId| subject != family && walk.census.with_families(subject).any(|it| it == family);
    let Some((picked, _)) = narrowed().find(|&(subject, picks)| picks && is_member(subject)) else { return false };
    let is_narrowed = |member| walk.census.with_families(member).any(|it| narrowed().any(|(subject, _)| subject == it));
    let members = symbols.subject(family).members.iter().map(|&member| SubjectId::from(member));
    let Some(missed) =
        members.take(4 * MOST_FOLLOWED).find(|&member| walk.census.has_any(member) && !is_narrowed(member))
    else {
        return false;
    };
    let [family, picked, missed] = [family, picked, missed].map(|subject| quote(&symbols.subject(subject).name));
    let who = call.map_or("the event".to_owned(), |call| format!("the call on line {}", warner.line(call.span)));
    warner.warn(
        DiagnosticCode::WholeFamily,
        action.span,
        format!("{who} picks only among {picked}, so this changes every {missed} too"),
        match call {
            None => format!("Name {picked} here, or test {family} in the conditions."),
            Some(_) => format!("Test {family} in the caller's conditions. Or make this an `action` of your own for {family}, and use it on {picked}."),
        },
    );
    true
}
