//! What a clause means once its names are resolved: the few forms that every phrase is lowered to.

use crate::VariableId;
use fastloop_program::{
    Binary, Clock, Column, Control, ControlState, Edge, GroupId, Layer, ObjectId, Outcomes, Senses, SubjectId, Type,
    Unary, Value,
};
use fastloop_syntax::Span;

/// An index into the terms of the same clause.
pub type TermId = usize;

#[derive(Clone, Debug)]
pub struct Lowered {
    pub meaning: Meaning,
    /// All parts of the clause's expressions, in the order written, each after its operands.
    pub terms: Vec<Term>,
}

#[derive(Clone, Debug)]
pub enum Meaning {
    Condition(Condition),
    Action(Action),
    Expression(TermId),
}

#[derive(Clone, Debug)]
pub struct Term {
    pub kind: TermKind,
    /// Settled by type inference.
    pub value_type: Type,
    pub span: Span,
    /// The sheet names this built-in at `span`. A term that a phrase makes for itself only borrows the phrase's span.
    pub is_built_in: bool,
}

#[derive(Clone, Debug)]
pub enum TermKind {
    Literal(Value),
    /// A global or a parameter.
    Variable(VariableId),
    Field(SubjectId, Field),
    /// `frame`, and how much of it matters here.
    Frame(Clock),
    RepeatIndex,
    LoopIndex(u32),
    Unary(Unary, TermId),
    Binary(Binary, TermId, TermId),
    /// The operand must be of this kind, and is converted to it.
    As(Wanted, TermId),
    Native(Native),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Value(VariableId),
    Column(Column),
    Edge(Edge),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// A decimal is truncated.
    Whole,
    Decimal,
    /// Either, as it comes.
    Number,
    Text,
}

/// A call of one of the functions in the runtime's `natives.rs`.
#[derive(Clone, Debug)]
pub struct Native {
    pub name: &'static str,
    pub inputs: Vec<Input>,
    /// `None` for an action. A test gives a whole: 1 or 0.
    pub result: Option<Type>,
    /// What it reads of the world that a search of inputs could otherwise ignore.
    pub senses: Senses,
}

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Term(TermId),
    /// The instance being visited.
    Instance(SubjectId),
    /// The subject's id, for a function that reads or changes its selection as a whole.
    Selection(SubjectId),
    Constant(u32),
    /// The id of a memory of collisions, this clause's own.
    Memory,
}

#[derive(Clone, Debug)]
pub enum Condition {
    Test {
        test: Test,
        reach: Reach,
        negated: bool,
    },
    /// A term that picks from a selection as a whole, and gives whether there was anything to pick.
    Pick(TermId),
    PickLowest {
        subject: SubjectId,
        key: TermId,
    },
    Meet {
        first: SubjectId,
        other: SubjectId,
        offset: Option<[TermId; 2]>,
        meeting: Meeting,
    },
    Trigger(Trigger),
    Repeat(Repeat),
    Else,
    Or {
        logical: bool,
    },
    Once,
    OnGroupActivation,
    OnlyWhenNew,
}

#[derive(Clone, Debug)]
pub enum Test {
    Always,
    Compare(TermId, Outcomes, TermId),
    /// A whole term that is not 0.
    Truth(TermId),
    OnBackdrop {
        subject: SubjectId,
        layer: Layer,
        standing: bool,
        offset: Option<[TermId; 2]>,
    },
    Control(Control, ControlState),
    GroupActive(GroupId),
}

/// Which instances a test is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Every combination of those that it reads, narrowing them all.
    Combinations,
    /// Each of this subject's, narrowing only it. Others are read as in an action.
    Each(SubjectId),
    /// Once, reading each subject's first.
    Once,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meeting {
    Overlap,
    NoOverlap,
    Collide,
    Each { overlapping: bool, selected_only: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trigger {
    StartOfLevel,
    Press(Control),
    Loop(u32),
    Each(u32, SubjectId),
    Call(u32),
}

#[derive(Clone, Debug)]
pub enum Repeat {
    Times(TermId),
    ForEach(SubjectId),
    While(Box<Condition>),
}

#[derive(Clone, Debug)]
pub enum Action {
    /// Targets with their new values. All are worked out before any is set, and all belong to one subject.
    Set(Vec<(TermId, TermId)>),
    /// A native term, run for each instance of the subject, or once.
    Do {
        subject: Option<SubjectId>,
        term: TermId,
    },
    /// `term` makes one instance.
    Create {
        object: ObjectId,
        term: TermId,
    },
    Destroy {
        subject: SubjectId,
        term: TermId,
    },
    Switch {
        group: GroupId,
        on: bool,
        term: TermId,
    },
    StartLoop {
        name: LoopName,
        passes: TermId,
    },
    StopLoop(u32),
    StartLoopOver {
        id: u32,
        subject: SubjectId,
    },
    Call {
        function: u32,
        arguments: Vec<TermId>,
    },
    Break,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub enum LoopName {
    Known(u32),
    /// A text worked out as the game runs.
    Computed(TermId),
}

impl Wanted {
    pub fn exactly(kind: Type) -> Wanted {
        [Wanted::Whole, Wanted::Decimal, Wanted::Text][kind as usize]
    }
}

impl Native {
    pub fn new(name: &'static str, inputs: impl Into<Vec<Input>>) -> Native {
        Native { name, inputs: inputs.into(), result: None, senses: Senses::default() }
    }

    pub fn gives(self, result: Type) -> Native {
        Native { result: Some(result), ..self }
    }

    pub fn senses(self, senses: Senses) -> Native {
        Native { senses, ..self }
    }
}

impl Condition {
    /// Whether it depends on what happened when it was last reached.
    pub fn remembers(&self, terms: &[Term]) -> bool {
        let has_memory = |term: &Term| matches!(&term.kind, TermKind::Native(native) if native.inputs.iter().any(|input| matches!(input, Input::Memory)));
        match self {
            Condition::Once | Condition::OnGroupActivation | Condition::OnlyWhenNew => true,
            Condition::Meet { meeting, .. } => *meeting == Meeting::Collide,
            _ => terms.iter().any(has_memory),
        }
    }
}

impl Term {
    /// The subjects whose instance this term itself reads.
    pub fn instances(&self) -> impl Iterator<Item = SubjectId> {
        let field = if let TermKind::Field(subject, _) = self.kind { Some(subject) } else { None };
        field.into_iter().chain(
            self.inputs().filter_map(|input| if let Input::Instance(subject) = input { Some(subject) } else { None }),
        )
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        (if let TermKind::Native(native) = &self.kind { &native.inputs[..] } else { &[] }).iter().copied()
    }
}

impl Lowered {
    /// The subjects whose instances its expressions read, in the order written, perhaps more than once.
    pub fn reads(&self) -> impl Iterator<Item = SubjectId> {
        self.terms.iter().flat_map(Term::instances)
    }

    /// The subjects that it names, in the sense that fixes or narrows their selection.
    pub fn names(&self) -> impl Iterator<Item = SubjectId> {
        let selections = self
            .terms
            .iter()
            .flat_map(Term::inputs)
            .filter_map(|input| if let Input::Selection(subject) = input { Some(subject) } else { None });
        self.subjects().into_iter().flatten().chain(self.reads()).chain(selections)
    }

    /// What the clause is about: the subject that it changes or narrows, and one that it meets.
    pub fn subjects(&self) -> [Option<SubjectId>; 2] {
        let mut condition = match &self.meaning {
            Meaning::Condition(condition) => condition,
            Meaning::Action(Action::Set(pairs)) => return [self.terms[pairs[0].0].instances().next(), None],
            Meaning::Action(Action::Do { subject, .. }) => return [*subject, None],
            Meaning::Action(Action::Destroy { subject, .. } | Action::StartLoopOver { subject, .. }) => {
                return [Some(*subject), None];
            }
            Meaning::Action(_) | Meaning::Expression(_) => return [None, None],
        };
        if let Condition::Repeat(Repeat::While(inner)) = condition {
            condition = inner;
        }
        match *condition {
            Condition::Meet { first, meeting: Meeting::Each { selected_only: false, .. }, .. } => [Some(first), None],
            Condition::Meet { first, other, .. } => [Some(first), Some(other)],
            Condition::Test { reach: Reach::Each(subject), .. }
            | Condition::PickLowest { subject, .. }
            | Condition::Repeat(Repeat::ForEach(subject)) => [Some(subject), None],
            _ => [None, None],
        }
    }
}
