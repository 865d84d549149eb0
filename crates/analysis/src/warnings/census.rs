//! Which objects can have several instances at once, and which share instances with which.

use super::sound_clauses;
use fastloop_compiler::meaning::{Action, Condition, Input, Lowered, Meaning, TermKind, Test, Trigger};
use fastloop_compiler::{Compiled, EventId};
use fastloop_program::{Outcomes, SubjectId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Census {
    /// For each subject; none for a family.
    families: Vec<Vec<SubjectId>>,
    /// For each subject, the most that there can be at once, counted no further than is needed.
    most: Vec<u32>,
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
    pub fn take(compiled: &Compiled) -> Census {
        let subjects = &compiled.symbols.subjects;
        let mut census = Census { families: vec![Vec::new(); subjects.len()], most: vec![0; subjects.len()] };
        for (family, subject) in (0..).zip(subjects).skip(compiled.symbols.object_count as usize) {
            subject.members.iter().for_each(|&member| census.families[member as usize].push(family));
        }
        census.count_placed(compiled);
        census.count_created(compiled);
        census
    }

    pub fn has_several(&self, subject: SubjectId) -> bool {
        self.most[subject as usize] > 1
    }

    /// The subject itself, then the families that it is in.
    pub fn with_families(&self, subject: SubjectId) -> impl Iterator<Item = SubjectId> {
        std::iter::once(subject).chain(self.families[subject as usize].iter().copied())
    }

    fn count_placed(&mut self, compiled: &Compiled) {
        for level in compiled.program.iter().flat_map(|program| &program.levels) {
            let (mut objects, mut subjects) = (FxHashMap::<_, u32>::default(), FxHashMap::<_, u32>::default());
            level.instances.iter().for_each(|instance| *objects.entry(instance.object).or_default() += 1);
            for (object, count) in objects {
                self.with_families(object).for_each(|subject| *subjects.entry(subject).or_default() += count);
            }
            for (subject, count) in subjects {
                self.most[subject as usize] = self.most[subject as usize].max(count);
            }
        }
    }

    fn count_created(&mut self, compiled: &Compiled) {
        let mut runs: Vec<Runs> = Vec::new();
        for (id, event) in (0..).zip(&compiled.outline.events) {
            runs.push(how_often(compiled, id, event.parent.map_or(Runs::Often, |parent| runs[parent as usize])));
        }
        for (clause, lowered) in sound_clauses(compiled) {
            let Some(&Action::Create { object, .. }) = clause.action() else { continue };
            let added = match runs[clause.event as usize] {
                _ if lowered.reads().next().is_some_and(|source| self.has_several(source)) => 2,
                Runs::Once => 1,
                Runs::ToReplace(subject) if subject == object => u32::from(self.most[object as usize] == 0),
                _ => 2,
            };
            for subject in self.with_families(object).collect::<Vec<_>>() {
                self.most[subject as usize] = self.most[subject as usize].saturating_add(added);
            }
        }
    }
}

fn how_often(compiled: &Compiled, event: EventId, parent: Runs) -> Runs {
    let mut runs = parent;
    for (id, condition) in compiled.outline.conditions(event) {
        runs = match condition {
            Condition::Trigger(Trigger::StartOfLevel) | Condition::Once => Runs::Once,
            Condition::Repeat(_) => Runs::Often,
            _ => compiled.outline.clause(id).lowered.as_ref().and_then(tests_for_none).map_or(runs, Runs::ToReplace),
        };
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
        (TermKind::Native(native), TermKind::Literal(Value::Whole(0))) if native.name == "count" => {
            if let [Input::Constant(subject)] = native.inputs[..] { Some(subject) } else { None }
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
        self.with_their_families.contains(&subject)
            || census.with_families(subject).any(|each| self.named.contains(&each))
    }
}
