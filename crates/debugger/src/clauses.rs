//! What the debugger needs to know of each clause, worked out once for a program.

use fastloop_compiler::meaning::{Action, Condition, Lowered, Meaning, Reach, Repeat, TermKind, Test};
use fastloop_compiler::{EventId, Outline};
use fastloop_program::{ClauseId, SubjectId};
use fastloop_runtime::Probe;
use fastloop_session::Loaded;
use fastloop_syntax::{Role, Text, quote};
use std::sync::OnceLock;

pub(crate) struct Clauses {
    pub loaded: Loaded,
    is_action: Vec<bool>,
    starts_event: Vec<bool>,
    readers: Vec<OnceLock<Vec<Reader>>>,
}

/// One value that a clause reads or writes.
pub(crate) struct Reader {
    pub label: String,
    pub subject: Option<SubjectId>,
    pub probe: Probe,
    pub is_read: bool,
    pub is_written: bool,
}

impl Clauses {
    pub fn new(loaded: Loaded) -> Clauses {
        let outline = &loaded.compiled.outline;
        let mut starts_event = vec![false; outline.clauses.len()];
        (0..outline.events.len() as EventId).for_each(|event| starts_event[loaded.first_step(event) as usize] = true);
        Clauses {
            is_action: outline.clauses.iter().map(|clause| clause.role == Role::Action).collect(),
            readers: outline.clauses.iter().map(|_| OnceLock::new()).collect(),
            starts_event,
            loaded,
        }
    }

    pub fn outline(&self) -> &Outline {
        &self.loaded.compiled.outline
    }

    pub fn is_action(&self, clause: ClauseId) -> bool {
        self.is_action[clause as usize]
    }

    pub fn starts_event(&self, clause: ClauseId) -> bool {
        self.starts_event[clause as usize]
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

    /// Which instances it reads, for an action as for a test.
    pub fn reach(&self, clause: ClauseId) -> Reach {
        let lowered = self.lowered(clause);
        match (self.test(clause), &lowered.meaning) {
            (Some(Condition::Test { reach, .. }), _) => *reach,
            (Some(Condition::Meet { .. }), _) => Reach::Combinations,
            (_, Meaning::Action(Action::Create { .. })) => lowered.reads().next().map_or(Reach::Once, Reach::Each),
            _ => lowered.subjects()[0].map_or(Reach::Once, Reach::Each),
        }
    }

    /// The subjects whose selection it uses or changes, each once.
    pub fn subjects(&self, clause: ClauseId) -> Vec<SubjectId> {
        let lowered = self.lowered(clause);
        let created = match lowered.meaning {
            Meaning::Action(Action::Create { object, .. }) => Some(object),
            _ => None,
        };
        let mut subjects = Vec::new();
        for subject in created.into_iter().chain(lowered.names()) {
            if !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        subjects
    }

    pub fn readers(&self, clause: ClauseId) -> &[Reader] {
        self.readers[clause as usize].get_or_init(|| {
            let reads_target = reads_its_target(self.lowered(clause));
            let named = self.loaded.compiled.readings(clause).into_iter().map(|reading| Reader {
                label: reading.label,
                subject: reading.subject,
                probe: Probe::new(reading.probe.code, reading.probe.result),
                is_read: !reading.written || reads_target,
                is_written: reading.written,
            });
            let mut readers: Vec<_> = named.collect();
            for position in self.positions_read(clause) {
                if readers.iter().all(|reader| reader.label != position.label) {
                    readers.push(position);
                }
            }
            readers
        })
    }

    /// A test of overlap names no value, but it is where things stand that decides it.
    fn positions_read(&self, clause: ClauseId) -> impl Iterator<Item = Reader> {
        let is_overlap = matches!(
            self.test(clause),
            Some(Condition::Meet { .. } | Condition::Test { test: Test::OnBackdrop { .. }, .. })
        );
        let subjects = self.lowered(clause).subjects().into_iter().flatten().filter(move |_| is_overlap);
        subjects.flat_map(|subject| [(subject, 'X'), (subject, 'Y')]).filter_map(|(subject, axis)| {
            let label = format!("{axis} position({})", quote(&self.loaded.program().subjects[subject as usize].name));
            let probe = self.loaded.watch(Text::lone(&label), None).ok()?;
            Some(Reader { label, subject: Some(subject), probe, is_read: true, is_written: false })
        })
    }
}

fn reads_its_target(lowered: &Lowered) -> bool {
    let Meaning::Action(Action::Set(pairs)) = &lowered.meaning else { return false };
    pairs.iter().any(|&(target, _)| {
        lowered.terms.iter().enumerate().any(|(at, term)| match (&term.kind, &lowered.terms[target].kind) {
            (TermKind::Binary(_, operand, _) | TermKind::As(_, operand), _) => *operand == target,
            (TermKind::Variable(one), TermKind::Variable(other)) => at != target && one == other,
            (TermKind::Field(a, one), TermKind::Field(b, other)) => at != target && (a, one) == (b, other),
            _ => false,
        })
    })
}
