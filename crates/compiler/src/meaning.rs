//! What a clause means once its names are resolved: the few forms that every phrase is lowered to.

use crate::VariableId;
use crate::resolve::Resolver;
use crate::vocabulary::Phrase;
use fastloop_program::built_ins::{Form, Operand};
use fastloop_program::{Attachment, Link};
use fastloop_program::{
    Binary, Clock, Column, Control, ControlState, Edge, FunctionId, GroupId, LoopId, ObjectId, Outcomes, PhraseId,
    SoundId, SubjectId, Terrain, Type, Unary, Value,
};
use fastloop_syntax::Span;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

fastloop_program::ids! {
    /// A place among the terms of the same clause.
    TermId,
}

impl Index<TermId> for [Term] {
    type Output = Term;

    #[inline]
    fn index(&self, id: TermId) -> &Term {
        &self[id.index()]
    }
}

impl Index<TermId> for Vec<Term> {
    type Output = Term;

    #[inline]
    fn index(&self, id: TermId) -> &Term {
        &self[id.index()]
    }
}

impl IndexMut<TermId> for Vec<Term> {
    fn index_mut(&mut self, id: TermId) -> &mut Term {
        &mut self[id.index()]
    }
}

/// Each term with its id.
pub fn enumerated(terms: &[Term]) -> impl DoubleEndedIterator<Item = (TermId, &Term)> {
    terms.iter().enumerate().map(|(at, term)| (TermId::new(at), term))
}

#[derive(Clone, Debug)]
pub struct Lowered {
    pub meaning: Meaning,
    /// All parts of the clause's expressions, in the order written, each after its operands.
    pub terms: Vec<Term>,
    /// For an action: the `is attached to` conditions before it that say whom each instance reads.
    pub attachments: Vec<Attachment>,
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
    pub built_in: Option<&'static Phrase>,
}

#[derive(Clone, Debug)]
pub enum TermKind {
    Literal(Value),
    /// Any but a value.
    Variable(VariableId),
    Field(SubjectId, Field),
    /// `frame`, and how much of it matters here.
    Frame(Clock),
    RepeatIndex,
    LoopIndex(LoopId),
    Unary(Unary, TermId),
    Binary(Binary, TermId, TermId),
    /// The operand must be of this kind, and is converted to it.
    As(Wanted, TermId),
    BuiltIn(BuiltIn),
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

pub type BuiltIn = fastloop_program::BuiltIn<AsTerms>;

/// The form of a built-in's operands until its code is written. A phrase can give only a term of the right type:
///
/// ```
/// # use fastloop_compiler::meaning::{BuiltIn, TextTerm};
/// # use fastloop_program::built_ins::WholeFunction;
/// fn length(text: TextTerm) -> BuiltIn { BuiltIn::Whole(WholeFunction::Length { text }) }
/// ```
/// ```compile_fail,E0308
/// # use fastloop_compiler::meaning::{BuiltIn, TermId};
/// # use fastloop_program::built_ins::WholeFunction;
/// fn length(text: TermId) -> BuiltIn { BuiltIn::Whole(WholeFunction::Length { text }) }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AsTerms;

impl Form for AsTerms {
    type Whole = WholeTerm;
    type Decimal = DecimalTerm;
    type Text = TextTerm;
    type Any = TermId;
    type Memory = OwnMemory;
    /// Until the sounds are loaded, the place of its mention among [`Symbols::sounds`](crate::Symbols::sounds).
    type Sound = SoundId;
    type Timer = VariableId;
}

/// The clause's own memory of collisions, which gets its id when the code is written.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnMemory;

macro_rules! typed_terms {
    ($($typed:ident is $wanted:ident;)+) => {$(
        /// A term of that type. Only converting one makes it, so no built-in can be given a wrong operand.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        pub struct $typed(TermId);

        impl $typed {
            pub(crate) fn of(term: TermId, resolver: &mut Resolver<'_>) -> $typed {
                $typed(resolver.term(TermKind::As(Wanted::$wanted, term), resolver.terms[term].span))
            }

            pub fn id(self) -> TermId {
                self.0
            }
        }
    )+};
}

typed_terms! {
    WholeTerm is Whole;
    DecimalTerm is Decimal;
    TextTerm is Text;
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
    Own {
        used: Use,
        negated: bool,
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

/// A use of one of the sheet's own conditions or actions.
#[derive(Clone, Debug)]
pub struct Use {
    pub phrase: PhraseId,
    /// What stands in the place of its quoted name.
    pub subject: Option<SubjectId>,
    pub arguments: Vec<TermId>,
}

#[derive(Clone, Debug)]
pub enum Test {
    Always,
    Compare(TermId, Outcomes, TermId),
    /// A whole term that is not 0.
    Truth(TermId),
    OnBackdrop {
        subject: SubjectId,
        terrain: Terrain,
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
    Each {
        overlapping: bool,
        selected_only: bool,
    },
    /// No overlap, but another tie. Negated, it keeps each first that has none.
    Linked {
        link: Link<TermId>,
        negated: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trigger {
    StartOfLevel,
    Press(Control),
    EndOfFrame,
    Loop(LoopId),
    Each(LoopId, SubjectId),
    Call(FunctionId),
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
    /// A built-in, run for each instance of the subject, or once.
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
    StopLoop(LoopId),
    StartLoopOver {
        id: LoopId,
        subject: SubjectId,
        /// What its `on each` events name. It is `subject`, or the object or family of `self`.
        named: SubjectId,
    },
    Call {
        function: FunctionId,
        arguments: Vec<TermId>,
        kept: Option<Passing>,
    },
    Own(Use),
    Return(Option<Passing>),
    Wait {
        frames: TermId,
    },
    Break,
    Nothing,
}

/// A result on its way: from what is returned to the function's result, or from that to a local.
#[derive(Clone, Copy, Debug)]
pub struct Passing {
    /// The term of a variable.
    pub to: TermId,
    pub from: TermId,
}

#[derive(Clone, Copy, Debug)]
pub enum LoopName {
    Known(LoopId),
    /// A text worked out as the game runs.
    Computed(TextTerm),
}

impl Wanted {
    pub fn exactly(kind: Type) -> Wanted {
        [Wanted::Whole, Wanted::Decimal, Wanted::Text][kind as usize]
    }
}

impl Condition {
    /// Whether it depends on what happened when it was last reached.
    pub fn remembers(&self, terms: &[Term]) -> bool {
        let has_memory = |term: &Term| term.operands().any(|operand| matches!(operand, Operand::Memory(_)));
        match self {
            Condition::Once | Condition::OnGroupActivation | Condition::OnlyWhenNew => true,
            Condition::Meet { meeting, .. } => *meeting == Meeting::Collide,
            _ => terms.iter().any(has_memory),
        }
    }
}

impl Term {
    /// The subject whose instance this term itself reads.
    #[inline]
    pub fn instance(&self) -> Option<SubjectId> {
        match self.kind {
            TermKind::Field(subject, _) => Some(subject),
            TermKind::BuiltIn(built_in) => visited_by(&built_in),
            _ => None,
        }
    }

    /// The subject whose selection this term reads or changes as a whole.
    #[inline]
    pub fn selection(&self) -> Option<SubjectId> {
        let TermKind::BuiltIn(built_in) = &self.kind else { return None };
        if let Some(Operand::Selection(subject)) = built_in.operands().next() { Some(subject) } else { None }
    }

    /// None, unless it is a built-in.
    pub fn operands(&self) -> impl Iterator<Item = Operand<AsTerms>> {
        let operands = if let TermKind::BuiltIn(built_in) = &self.kind { Some(built_in.operands()) } else { None };
        operands.into_iter().flatten()
    }
}

/// The subject for each of whose instances a built-in is called.
pub(crate) fn visited_by(built_in: &BuiltIn) -> Option<SubjectId> {
    if let Some(Operand::Instance(subject)) = built_in.operands().next() { Some(subject) } else { None }
}

impl Lowered {
    /// The subjects whose instances its expressions read, in the order written, perhaps more than once.
    pub fn reads(&self) -> impl Iterator<Item = SubjectId> {
        self.terms.iter().filter_map(Term::instance)
    }

    /// Its use of one of the sheet's own phrases, looking through `while`.
    pub fn used(&self) -> Option<&Use> {
        match &self.meaning {
            Meaning::Action(Action::Own(used)) | Meaning::Condition(Condition::Own { used, .. }) => Some(used),
            Meaning::Condition(Condition::Repeat(Repeat::While(inner)))
                if let Condition::Own { used, .. } = &**inner =>
            {
                Some(used)
            }
            _ => None,
        }
    }

    /// The subjects that it names, in the sense that fixes or narrows their selection.
    pub fn names(&self) -> impl Iterator<Item = SubjectId> {
        let selections = self.terms.iter().filter_map(Term::selection);
        self.subjects().into_iter().flatten().chain(self.reads()).chain(selections)
    }

    /// What the clause is about: the subject that it changes or narrows, and one that it meets.
    pub fn subjects(&self) -> [Option<SubjectId>; 2] {
        let mut condition = match &self.meaning {
            Meaning::Condition(condition) => condition,
            Meaning::Action(Action::Set(pairs)) => return [self.terms[pairs[0].0].instance(), None],
            Meaning::Action(Action::Do { subject, .. } | Action::Own(Use { subject, .. })) => return [*subject, None],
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
            Condition::Own { used: Use { subject, .. }, .. } => [subject, None],
            _ => [None, None],
        }
    }
}
