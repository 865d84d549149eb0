//! Something to read from a world again and again, and the actions after which it may read differently.

use crate::Watch;
use crate::clauses::Clauses;
use fastloop_compiler::Storage;
use fastloop_compiler::meaning::{Action, BuiltIn, Meaning, TermKind};
use fastloop_program::built_ins::{Command, WholeFunction};
use fastloop_program::{ClauseId, Column, Control, GroupId, ObjectId, Program, SubjectId, Value};
use fastloop_runtime::{Instance, Probe, Scope, World};
use fastloop_session::Loaded;
use fastloop_syntax::{Diagnostic, Text, parse_expression};

/// A watch compiled for one program.
#[derive(Clone)]
pub(crate) struct Gauge {
    probe: Probe,
    pub id: Option<i32>,
    /// The values that it names.
    sources: Vec<Storage>,
    /// It also reads something that the machine works out, such as an edge, a count or a list's item.
    pub has_other_sources: bool,
    /// It is one value and nothing more.
    pub is_plain: bool,
    /// Those whose instances it counts.
    pub counted: Vec<SubjectId>,
}

/// What a search for a change looks at.
#[derive(Clone)]
pub(crate) enum Measure {
    Value(Gauge),
    IsIgnored(Control),
    IsSwitchedOff(GroupId),
}

impl Gauge {
    pub fn new(loaded: &Loaded, watch: &Watch) -> Result<Gauge, Diagnostic> {
        let expression = parse_expression(Text::lone(&watch.expression))?;
        let code = loaded.compiled.expression_probe(&expression, None)?;
        let lowered = loaded.compiled.understand_expression(&expression)?.lowered;
        let mut sources = Vec::new();
        let mut counted = Vec::new();
        let mut has_other_sources = false;
        for term in &lowered.terms {
            if let TermKind::BuiltIn(BuiltIn::Whole(WholeFunction::Count { subject })) = term.kind {
                counted.push(subject);
            }
            counted.extend(term.selection());
            let is_arithmetic = matches!(
                term.kind,
                TermKind::Literal(_) | TermKind::Unary(..) | TermKind::Binary(..) | TermKind::As(..)
            );
            match loaded.compiled.storage(term) {
                Some(storage) => sources.push(storage),
                None => has_other_sources |= !is_arithmetic,
            }
        }
        let is_plain = lowered.terms.len() == 1 && sources.len() == 1;
        Ok(Gauge {
            probe: Probe::new(code.code, code.result),
            id: watch.id,
            sources,
            has_other_sources,
            is_plain,
            counted,
        })
    }

    /// Those whose instances it reads, in the order written.
    pub fn subjects(&self) -> &[SubjectId] {
        self.probe.subjects()
    }

    pub fn reads_instances(&self) -> bool {
        !self.subjects().is_empty() || !self.counted.is_empty()
    }

    /// If it is one value that each instance has.
    pub fn column(&self) -> Option<(SubjectId, Column)> {
        match self.sources[..] {
            [Storage::Column(subject, column)] if self.is_plain => Some((subject, column)),
            _ => None,
        }
    }

    /// The one with its id.
    pub fn instance(&self, world: &World) -> Option<Instance> {
        world.find(*self.subjects().first()?, self.id?)
    }

    /// `None` if its instance does not exist, or it passes a limit.
    #[inline]
    pub fn read(&self, world: &mut World) -> Option<Value> {
        // A search may read it after each of millions of actions, and setting up a probe takes longer than they do.
        if let (Some((subject, column)), Some(id)) = (self.column(), self.id) {
            let instance = world.find(subject, id)?;
            let value = Some(world.table(instance.object).value(column, instance.row));
            debug_assert_eq!(value, self.evaluate(world));
            return value;
        }
        self.evaluate(world)
    }

    fn evaluate(&self, world: &mut World) -> Option<Value> {
        let scope = match (self.subjects().first(), self.id) {
            (Some(&subject), Some(id)) => Scope::Only(subject, world.find(subject, id)?),
            _ => Scope::Fresh,
        };
        world.evaluate(&self.probe, scope).ok()
    }

    /// Whether an instance of the object could be one that it reads.
    pub fn may_read(&self, object: ObjectId, program: &Program) -> bool {
        let mut subjects = self.subjects().iter().chain(&self.counted);
        subjects.any(|&subject| program.subjects[subject].members.contains(&object))
    }

    pub fn names(&self, storage: Storage, program: &Program) -> bool {
        self.sources.iter().any(|source| source.overlaps(storage, program))
    }

    /// Where the clause sets this very value, if it does.
    pub fn target_in(&self, clauses: &Clauses, clause: ClauseId) -> Option<Storage> {
        if !self.is_plain {
            return None;
        }
        clauses.targets(clause).find(|&target| self.names(target, clauses.loaded.program()))
    }

    /// It may say so of an action that never does, which costs only time.
    pub fn may_be_changed_by(&self, clauses: &Clauses, clause: ClauseId) -> bool {
        let Meaning::Action(action) = &clauses.lowered(clause).meaning else { return false };
        let program = clauses.loaded.program();
        match action {
            Action::Set(_) => clauses.targets(clause).any(|target| {
                self.names(target, program) || self.has_other_sources && matches!(target, Storage::Column(..))
            }),
            &Action::Create { object, .. } => self.has_other_sources || self.may_read(object, program),
            &Action::Destroy { subject, .. } | &Action::Do { subject: Some(subject), .. } => {
                let members = &clauses.loaded.compiled.symbols.subject(subject).members;
                self.has_other_sources || members.iter().any(|&member| self.may_read(member, program))
            }
            Action::Do { subject: None, .. } => self.has_other_sources,
            Action::Switch { .. }
            | Action::StartLoop { .. }
            | Action::StopLoop(_)
            | Action::StartLoopOver { .. }
            | Action::Call { .. }
            | Action::Own(_)
            | Action::Return(_)
            | Action::Wait { .. }
            | Action::Break
            | Action::Nothing => false,
        }
    }
}

impl Measure {
    /// What the two that are no value read while they hold.
    pub const HOLDS: Option<Value> = Some(Value::Whole(1));

    pub fn gauge(&self) -> Option<&Gauge> {
        if let Measure::Value(gauge) = self { Some(gauge) } else { None }
    }

    #[inline]
    pub fn read(&self, world: &mut World) -> Option<Value> {
        let holds = match *self {
            Measure::Value(ref gauge) => return gauge.read(world),
            Measure::IsIgnored(control) => world.ignored_players().controls().contains(control),
            Measure::IsSwitchedOff(group) => !world.is_switched_on(group),
        };
        Some(Value::Whole(holds.into()))
    }

    pub fn may_be_changed_by(&self, clauses: &Clauses, clause: ClauseId) -> bool {
        let lowered = clauses.lowered(clause);
        match *self {
            Measure::Value(ref gauge) => gauge.may_be_changed_by(clauses, clause),
            Measure::IsIgnored(_) => lowered.terms.iter().any(|term| {
                matches!(
                    term.kind,
                    TermKind::BuiltIn(BuiltIn::Action(Command::IgnoreControl { .. } | Command::RestoreControl { .. }))
                )
            }),
            Measure::IsSwitchedOff(own) => {
                matches!(lowered.meaning, Meaning::Action(Action::Switch { group, .. }) if group == own)
            }
        }
    }
}
