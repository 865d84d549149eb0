//! What the debugger needs to know of each clause, worked out when it is first asked.

use fastloop_compiler::meaning::{
    Action, AsTerms, BuiltIn, Condition, Lowered, Meaning, Repeat, TermId, TermKind, Test, enumerated,
};
use fastloop_compiler::{Outline, Reading, Storage};
use fastloop_program::built_ins::Command;
use fastloop_program::{ClauseId, Column, Control, IndexVec, SubjectId};
use fastloop_runtime::Probe;
use fastloop_session::Loaded;
use fastloop_syntax::Role;
use std::cell::OnceCell;
use std::collections::BTreeSet;

pub(crate) struct Clauses {
    pub loaded: Loaded,
    readers: IndexVec<ClauseId, OnceCell<Vec<Reader>>>,
}

/// One value that a clause reads or writes.
pub(crate) struct Reader {
    pub label: String,
    pub watch: Option<String>,
    pub subject: Option<SubjectId>,
    pub storage: Option<Storage>,
    pub probe: Probe,
    pub is_read: bool,
    pub is_written: bool,
    /// It is the local that a `let` makes.
    pub is_new: bool,
    /// Whether it is read from the subject's whole selection, and whether from the instance of each turn.
    pub is_of_selection: bool,
    pub is_of_turns: bool,
}

impl Clauses {
    pub fn new(loaded: Loaded) -> Clauses {
        Clauses { readers: loaded.compiled.outline.clauses.iter().map(|_| OnceCell::new()).collect(), loaded }
    }

    pub fn outline(&self) -> &Outline {
        &self.loaded.compiled.outline
    }

    pub fn all(&self) -> impl Iterator<Item = ClauseId> {
        self.outline().clauses.indices()
    }

    pub fn is_action(&self, clause: ClauseId) -> bool {
        self.outline().clause(clause).role == Role::Action
    }

    pub fn lowered(&self, clause: ClauseId) -> &Lowered {
        self.outline().clause(clause).lowered.as_ref().expect("a game that is loaded has no errors")
    }

    /// What a condition tests, looking through `while`.
    pub fn test(&self, clause: ClauseId) -> Option<&Condition> {
        match self.outline().clause(clause).condition()? {
            Condition::Repeat(Repeat::While(inner)) => Some(inner),
            condition => Some(condition),
        }
    }

    pub fn control_tested(&self, clause: ClauseId) -> Option<Control> {
        if let Condition::Test { test: Test::Control(control, _), .. } = self.test(clause)? {
            Some(*control)
        } else {
            None
        }
    }

    /// What the action asks for, if it surely asks for a change of level. A name that is worked out may be no level's.
    pub fn level_change(&self, clause: ClauseId) -> Option<Command<AsTerms>> {
        let &Action::Do { term, .. } = self.outline().clause(clause).action()? else { return None };
        let TermKind::BuiltIn(BuiltIn::Action(command)) = self.lowered(clause).terms[term].kind else { return None };
        let is_change = matches!(
            command,
            Command::RestartLevel {}
                | Command::RestartGame {}
                | Command::GoToLevel { .. }
                | Command::NextLevel {}
                | Command::EndGame {}
        );
        is_change.then_some(command)
    }

    pub fn restarts_game(&self, clause: ClauseId) -> bool {
        matches!(self.level_change(clause), Some(Command::RestartGame {}))
    }

    /// The subjects that stand for an instance on each of its turns.
    pub fn bound_subjects(&self, clause: ClauseId) -> impl Iterator<Item = SubjectId> {
        let lowered = self.lowered(clause);
        lowered.subjects()[0].into_iter().chain(lowered.reads())
    }

    /// The subjects whose selection it uses or changes, each once.
    pub fn subjects(&self, clause: ClauseId) -> Vec<SubjectId> {
        let lowered = self.lowered(clause);
        let mut subjects = Vec::new();
        if let Meaning::Action(Action::Create { object, .. }) = lowered.meaning {
            subjects.push(object.into());
        }
        for subject in lowered.names() {
            if !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        subjects
    }

    /// The subjects that its event and those above have named, up to and with it.
    pub fn subjects_so_far(&self, present: ClauseId) -> BTreeSet<SubjectId> {
        let mut subjects = BTreeSet::new();
        let mut next = Some(self.outline().clause(present).event);
        while let Some(event) = next {
            let event = self.outline().event(event);
            for clause in fastloop_program::ids_in(event.clauses()).filter(|&clause| clause <= present) {
                subjects.extend(self.subjects(clause));
            }
            next = event.parent;
        }
        subjects
    }

    /// What `self` is at the clause.
    pub fn own(&self, clause: ClauseId) -> Option<SubjectId> {
        self.outline().event(self.outline().clause(clause).event).own
    }

    /// Whether it is a sheet's own condition, which ends only after the steps of its body.
    pub fn has_body_to_test(&self, clause: ClauseId) -> bool {
        matches!(self.test(clause), Some(Condition::Own { .. }))
    }

    /// What a `set` writes to.
    pub fn targets(&self, clause: ClauseId) -> impl Iterator<Item = Storage> {
        let lowered = self.lowered(clause);
        let pairs = if let Meaning::Action(Action::Set(pairs)) = &lowered.meaning { &pairs[..] } else { &[] };
        pairs.iter().filter_map(|&(target, _)| self.loaded.compiled.storage(&lowered.terms[target]))
    }

    pub fn readers(&self, clause: ClauseId) -> &[Reader] {
        self.readers[clause].get_or_init(|| {
            let read_targets = self.read_targets(clause);
            let mut readers = Vec::new();
            for reading in self.loaded.compiled.readings(clause) {
                let is_read = !reading.written || read_targets.contains(&reading.storage);
                readers.push(Reader { is_read, ..Reader::new(reading) });
            }
            self.add_positions(clause, &mut readers);
            readers
        })
    }

    /// Those of its targets that it also reads.
    fn read_targets(&self, clause: ClauseId) -> Vec<Option<Storage>> {
        let lowered = self.lowered(clause);
        let Meaning::Action(Action::Set(pairs)) = &lowered.meaning else { return Vec::new() };
        let targets = pairs.iter().map(|&(target, _)| target).filter(|&target| is_also_read(lowered, target));
        targets.map(|target| self.loaded.compiled.storage(&lowered.terms[target])).collect()
    }

    /// A test of overlap names no value, but it is where things stand that decides it.
    fn add_positions(&self, clause: ClauseId, readers: &mut Vec<Reader>) {
        let is_of_selection = match self.test(clause) {
            Some(Condition::Meet { .. }) => true,
            Some(Condition::Test { test: Test::OnBackdrop { .. }, .. }) => false,
            _ => return,
        };
        for subject in self.lowered(clause).subjects().into_iter().flatten() {
            for column in [Column::X, Column::Y] {
                let reader = Reader::new(self.loaded.compiled.position_reading(subject, column));
                match readers.iter_mut().find(|known| known.storage == reader.storage) {
                    Some(known) => known.is_of_selection |= is_of_selection,
                    None => readers.push(Reader { is_of_selection, is_of_turns: !is_of_selection, ..reader }),
                }
            }
        }
    }
}

impl Reader {
    fn new(reading: Reading) -> Reader {
        Reader {
            label: reading.label,
            watch: reading.watch,
            subject: reading.subject,
            storage: reading.storage,
            probe: Probe::new(reading.probe.code, reading.probe.result),
            is_read: true,
            is_written: reading.written,
            is_new: reading.is_new,
            is_of_selection: false,
            is_of_turns: true,
        }
    }
}

/// As by `add` and `toggle`, or in `set n to n + 1`.
fn is_also_read(lowered: &Lowered, target: TermId) -> bool {
    enumerated(&lowered.terms).any(|(at, term)| match (&term.kind, &lowered.terms[target].kind) {
        (TermKind::Binary(_, operand, _) | TermKind::Unary(_, operand) | TermKind::As(_, operand), _) => {
            *operand == target
        }
        (TermKind::Variable(one), TermKind::Variable(other)) => at != target && one == other,
        (TermKind::Field(a, one), TermKind::Field(b, other)) => at != target && (a, one) == (b, other),
        _ => false,
    })
}
