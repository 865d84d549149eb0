//! Which objects can have several instances at once, and which share instances with which.

use fastloop_compiler::meaning::{Action, BuiltIn, Condition, Lowered, Meaning, TermKind, Test, Trigger};
use fastloop_compiler::{Compiled, EventId, Home};
use fastloop_program::built_ins::WholeFunction;
use fastloop_program::{IndexVec, Outcomes, SubjectId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

const SEVERAL: u32 = 2;

pub struct Census {
    /// For each subject; none for a family.
    families: IndexVec<SubjectId, Vec<SubjectId>>,
    /// For each subject, the most that there can be at once, counted no further than is needed. It is 0 for `self`.
    most: IndexVec<SubjectId, u32>,
}

/// How often an event's actions can add to the instances of a level.
#[derive(Clone, Copy, PartialEq)]
enum Runs {
    Once,
    /// Only while this subject has none.
    ToReplace(SubjectId),
    Often,
}

impl Census {
    pub fn take(game: &Compiled) -> Census {
        let subjects = &game.symbols.subjects;
        let mut census =
            Census { families: vec![Vec::new(); subjects.len()].into(), most: vec![0; subjects.len()].into() };
        for (family, subject) in game.symbols.named_subjects().skip(game.symbols.object_count as usize) {
            for &member in &subject.members {
                census.families[SubjectId::from(member)].push(family);
            }
        }
        census.count_placed(game);
        census.count_created(game);
        census
    }

    pub fn has_several(&self, subject: SubjectId) -> bool {
        self.most[subject] >= SEVERAL
    }

    pub fn has_any(&self, subject: SubjectId) -> bool {
        self.most[subject] > 0
    }

    /// The subject itself, then the families that it is in.
    pub fn with_families(&self, subject: SubjectId) -> impl Iterator<Item = SubjectId> {
        std::iter::once(subject).chain(self.families[subject].iter().copied())
    }

    fn count_placed(&mut self, game: &Compiled) {
        let Some(program) = &game.program else { return };
        for level in &program.levels {
            let mut objects = FxHashMap::<_, u32>::default();
            for instance in &level.instances {
                *objects.entry(instance.object).or_default() += 1;
            }
            let mut subjects = FxHashMap::<_, u32>::default();
            for (object, count) in objects {
                for subject in self.with_families(object.into()) {
                    *subjects.entry(subject).or_default() += count;
                }
            }
            for (subject, count) in subjects {
                self.most[subject] = self.most[subject].max(count);
            }
        }
    }

    fn count_created(&mut self, game: &Compiled) {
        let mut known_runs = runs_of_calls(game);
        for clause in &game.outline.clauses {
            let (Some(lowered), Some(&Action::Create { object, .. })) = (&clause.lowered, clause.action()) else {
                continue;
            };
            let object = SubjectId::from(object);
            // One is created for each instance of the first subject that the position reads.
            let is_one_for_each = lowered.reads().next().is_some_and(|source| self.has_several(source));
            let event = game.outline.event(clause.event);
            let is_in_turns = matches!(event.home, Home::Phrase(_))
                || event.own.is_some_and(|own| self.has_several(game.symbols.named(own)));
            let added = match how_often(game, clause.event, &mut known_runs) {
                _ if is_one_for_each => SEVERAL,
                Runs::Once if is_in_turns => SEVERAL,
                Runs::Once => 1,
                Runs::ToReplace(subject) if subject == object => u32::from(self.most[object] == 0),
                Runs::ToReplace(_) | Runs::Often => SEVERAL,
            };
            for subject in Vec::from_iter(self.with_families(object)) {
                self.most[subject] = self.most[subject].saturating_add(added);
            }
        }
    }
}

/// For each `on call` event whose function is called seldom. A call from within another call is taken to be frequent.
fn runs_of_calls(game: &Compiled) -> FxHashMap<EventId, Runs> {
    let mut of_callers = FxHashMap::default();
    let mut of_functions = FxHashMap::default();
    for clause in &game.outline.clauses {
        let Some(&Action::Call { function, .. }) = clause.action() else { continue };
        let is_in_turns = game.outline.event(clause.event).home != Home::Game;
        let runs = if is_in_turns { Runs::Often } else { how_often(game, clause.event, &mut of_callers) };
        let together = match (of_functions.get(&function), runs) {
            (None, _) | (Some(Runs::Once), Runs::ToReplace(_)) => runs,
            (Some(&earlier @ Runs::ToReplace(_)), _) if runs == earlier || runs == Runs::Once => earlier,
            (Some(_), _) => Runs::Often,
        };
        of_functions.insert(function, together);
    }
    let mut known = FxHashMap::default();
    for &root in &game.outline.roots {
        if let Some(Trigger::Call(function)) = game.outline.event(root).trigger
            && let Some(&runs) = of_functions.get(&function)
            && runs != Runs::Often
        {
            known.insert(root, after_conditions(game, root, runs));
        }
    }
    known
}

fn how_often(game: &Compiled, event: EventId, known: &mut FxHashMap<EventId, Runs>) -> Runs {
    if let Some(&runs) = known.get(&event) {
        return runs;
    }
    let outer = match game.outline.event(event).parent {
        Some(parent) => how_often(game, parent, known),
        None => Runs::Often,
    };
    let runs = after_conditions(game, event, outer);
    known.insert(event, runs);
    runs
}

fn after_conditions(game: &Compiled, event: EventId, mut runs: Runs) -> Runs {
    for (id, condition) in game.outline.conditions(event) {
        if matches!(condition, Condition::Trigger(Trigger::StartOfLevel) | Condition::Once) {
            runs = Runs::Once;
        } else if matches!(condition, Condition::Repeat(_)) {
            runs = Runs::Often;
        } else if runs != Runs::Once
            && let Some(subject) = game.outline.clause(id).lowered.as_ref().and_then(tests_for_none)
        {
            runs = Runs::ToReplace(subject);
        }
    }
    runs
}

/// The A of `count("A") = 0`.
fn tests_for_none(lowered: &Lowered) -> Option<SubjectId> {
    let Meaning::Condition(Condition::Test {
        test: Test::Compare(left, Outcomes::EQUAL, right), negated: false, ..
    }) = lowered.meaning
    else {
        return None;
    };
    match (&lowered.terms[left].kind, &lowered.terms[right].kind) {
        (&TermKind::BuiltIn(BuiltIn::Whole(WholeFunction::Count { subject })), TermKind::Literal(Value::Whole(0))) => {
            Some(subject)
        }
        _ => None,
    }
}

/// A set of subjects, in which a family and its member find each other.
#[derive(Default)]
pub struct Kin {
    named: FxHashSet<SubjectId>,
    with_their_families: FxHashSet<SubjectId>,
}

impl Kin {
    pub fn insert(&mut self, subject: SubjectId, census: &Census) {
        if self.named.insert(subject) {
            self.with_their_families.extend(census.with_families(subject));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.named.is_empty()
    }

    pub fn meets(&self, subject: SubjectId, census: &Census) -> bool {
        if self.is_empty() {
            return false;
        }
        self.with_their_families.contains(&subject)
            || census.with_families(subject).any(|each| self.named.contains(&each))
    }
}
