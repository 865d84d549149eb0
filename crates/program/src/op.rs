//! The machine's instructions: typed, three-address, with immediates and compare-and-branch.

use crate::{
    Address, ArgumentListId, Binary, BuiltInId, ClauseId, ColumnIndex, Control, ControlState,
    DecimalRegister as Decimal, Divisor, Edge, FunctionId, GroupId, KernelId, LoopId, ObjectId, ObjectListId, Offset,
    Outcomes, Register, SubjectId, Terrain, TextId, TextRegister as Text, Unary, WholeRegister as Whole, WrappingRange,
};
use crate::{Among, MarkId, PhraseId, WaitId};
use serde::{Deserialize, Serialize};

/// An instruction called `Unless…` is a test, and jumps to `target` when it is false.
///
/// Each belongs to one of the groups below, by which the interpreters match them with no wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Op {
    // Working out numbers.
    SetWhole { to: Whole, value: i32 },
    SetDecimal { to: Decimal, value: f64 },
    CopyWhole { to: Whole, from: Whole },
    CopyDecimal { to: Decimal, from: Decimal },
    AddConstant { to: Whole, a: Whole, plus: i32 },
    Add { to: Whole, a: Whole, b: Whole, plus: i32 },
    DivideBy { to: Whole, a: Whole, divisor: Divisor },
    ModuloBy { to: Whole, a: Whole, divisor: Divisor },
    Whole { operation: Binary, to: Whole, a: Whole, b: Whole },
    Decimal { operation: Binary, to: Decimal, a: Decimal, b: Decimal },
    WholeUnary { operation: Unary, to: Whole, a: Whole },
    DecimalUnary { operation: Unary, to: Decimal, a: Decimal },
    ToDecimal { to: Decimal, from: Whole },
    Truncate { to: Whole, from: Decimal },
    LoadWhole { to: Whole, subject: SubjectId, column: ColumnIndex },
    LoadDecimal { to: Decimal, subject: SubjectId, column: ColumnIndex },
    LoadEdge { to: Whole, subject: SubjectId, edge: Edge },
    StoreWhole { from: Whole, subject: SubjectId, column: ColumnIndex },
    StoreDecimal { from: Decimal, subject: SubjectId, column: ColumnIndex },
    UnlessWithin { a: Whole, range: WrappingRange, target: Address },
    UnlessWhole { outcomes: Outcomes, a: Whole, b: Whole, target: Address },
    UnlessDecimal { outcomes: Outcomes, a: Decimal, b: Decimal, target: Address },
    UnlessOnBackdrop { standing: bool, negated: bool, subject: SubjectId, terrain: Terrain, offset: Offset, target: Address },

    // Texts and built-ins.
    SetText { to: Text, text: TextId },
    CopyText { to: Text, from: Text },
    /// `to` may be `a`, which then grows where it is.
    Join { to: Text, a: Text, b: Text },
    LoadText { to: Text, subject: SubjectId, column: ColumnIndex },
    StoreText { from: Text, subject: SubjectId, column: ColumnIndex },
    UnlessText { outcomes: Outcomes, a: Text, b: Text, target: Address },
    /// Compare with one of the sheet's own short texts, and copy neither side.
    UnlessTextIs { a: Text, text: TextId, negated: bool, target: Address },
    UnlessColumnIs { subject: SubjectId, column: ColumnIndex, text: TextId, negated: bool, target: Address },
    /// An action writes nothing to `to`.
    BuiltIn { call: BuiltInId, to: Register },

    // Tests that are never in a kernel.
    /// A `LoadWhole` and an `UnlessWithin` in one.
    UnlessColumnWithin { subject: SubjectId, column: ColumnIndex, range: WrappingRange, target: Address },
    UnlessControl { control: Control, state: ControlState, negated: bool, target: Address },
    UnlessActive { group: GroupId, negated: bool, target: Address },

    // Selection.
    /// If the subject is one living instance, goes on to the clause's own copy of the kernel's body,
    /// as there is nothing to narrow. Otherwise runs the kernel, and jumps.
    Bind { subject: SubjectId, kernel: KernelId, done: Address, failed: Address },
    /// Makes the subject stand for its first selected instance.
    BindFirst { subject: SubjectId },
    RunKernel { kernel: KernelId, failed: Address },
    /// Fixes which instances are selected, before any are created or destroyed.
    Pin { subject: SubjectId },
    /// Notes how many rows the object has, so that `SelectCreated` can select the later ones.
    BeginCreating { object: ObjectId },
    SelectCreated { object: ObjectId },
    /// Makes the present selection the one that `Undo` goes back to, until `Leave`.
    Enter,
    Undo,
    Leave,
    /// Adds the selections of these objects to the union of an `OR`.
    KeepBlock { objects: ObjectListId },
    Unite { objects: ObjectListId, logical: bool },

    // Flow.
    Jump { target: Address },
    Charge { work: u32 },
    ClearRan { depth: u8 },
    SetRan { depth: u8 },
    JumpIfRan { depth: u8, target: Address },
    /// Passes over the event whose first clause is `event`.
    SkipIfInactive { group: GroupId, event: ClauseId, target: Address },
    /// Passes over the `start of level` events.
    SkipUnlessFirstFrame { target: Address },
    /// Passes over the events that this press triggers.
    SkipUnlessPressed { control: Control, target: Address },
    /// Passes over the clauses from after this one up to `end`.
    Break { clause: ClauseId, end: ClauseId, target: Address },
    /// With `has_self`, the starter has a `self` to hand on.
    StartLoop { id: LoopId, passes: Whole, has_self: bool, target: Address },
    StartLoopNamed { name: Text, passes: Whole, has_self: bool },
    /// Ends a fastloop's pass: counts, tests and jumps back.
    NextPass { index: Whole, work: u32, target: Address },
    StartLoopOver { id: LoopId, subject: SubjectId, is_over_self: bool, has_self: bool, target: Address },
    Call { function: FunctionId, arguments: ArgumentListId, has_self: bool, target: Address },
    Return { work: u32 },
    BeginRepeat { passes: Whole },
    BeginForEach { subject: SubjectId },
    /// Starts the next pass of a repeat, or of a loop over instances, or else jumps.
    NextTurn { index: Whole, work: u32, target: Address },
    EndRepeat,
    /// Jumps if the call has its result already, or this is not its first instance's turn.
    UnlessResultWanted { target: Address },
    /// Leaves any repeats, and goes on with the next instance's turn if the call has turns, or else ends it.
    ReturnEarly { clause: ClauseId, turn: Address, call: Address },
    /// Puts by the selection and the locals, for `NextWait` to take up.
    Wait { wait: WaitId, frames: Whole },
    /// Runs the rest of the oldest event whose wait is over and comes back here, or else goes on.
    NextWait,
    Halt,

    // Turns: the events of a `for each` group, whose first clause is `first`.
    /// Goes on to `NextSelf`, or to `alone` if they are for the starter's `self`.
    BeginTurns { subject: SubjectId, among: Among, first: ClauseId, alone: Address, end: Address },
    /// After the last turn it goes to `end`, or to `returned` if each one ended in a `return`.
    NextSelf { first: ClauseId, end: Address, returned: Address },
    /// Passes over the rest of the turn, from the event whose first clause is `event`.
    SkipIfSelfGone { event: ClauseId, target: Address },
    EndTurn { next: Address },
    /// Makes the mark for this `self` and this use, and jumps if it was there already.
    UnlessNew { mark: MarkId, target: Address },

    // Uses of a sheet's own phrases. The kernel has no body, and says only which instances are bound.
    BeginUse { kernel: KernelId },
    NextUse { kernel: KernelId, end: Address },
    /// `site` tells this use from all others.
    CallPhrase { kernel: KernelId, phrase: PhraseId, site: u32, is_test: bool, arguments: ArgumentListId, target: Address },
    /// The body of a condition has held.
    Hold,
    EndUse { kernel: KernelId, negated: bool, failed: Address },

    // Markers, only in the marked listing.
    Before { clause: ClauseId, is_test: bool },
    /// Each subject of the clause now stands for one instance, or for none.
    Bound,
    /// The condition held, or the action is done.
    After { clause: ClauseId },
    /// The conditions of an event, which are these clauses, have held.
    Ran { first: ClauseId, end: ClauseId },
}

// The inner loop's speed goes by how many instructions fit in the cache.
const _: () = assert!(size_of::<Op>() <= 24);

/// The instructions on numbers, which can run over a whole column at once.
#[macro_export]
#[rustfmt::skip]
macro_rules! number_ops {
    () => {
        Op::SetWhole { .. } | Op::SetDecimal { .. } | Op::CopyWhole { .. } | Op::CopyDecimal { .. }
        | Op::AddConstant { .. } | Op::Add { .. } | Op::DivideBy { .. } | Op::ModuloBy { .. } | Op::Whole { .. }
        | Op::Decimal { .. } | Op::WholeUnary { .. } | Op::DecimalUnary { .. } | Op::ToDecimal { .. }
        | Op::Truncate { .. } | Op::LoadWhole { .. } | Op::LoadDecimal { .. } | Op::LoadEdge { .. }
        | Op::StoreWhole { .. } | Op::StoreDecimal { .. } | Op::UnlessWithin { .. } | Op::UnlessWhole { .. }
        | Op::UnlessDecimal { .. } | Op::UnlessOnBackdrop { .. }
    };
}

/// The other instructions that a kernel may hold, which run for one instance at a time.
#[macro_export]
#[rustfmt::skip]
macro_rules! text_and_built_in_ops {
    () => {
        Op::SetText { .. } | Op::CopyText { .. } | Op::Join { .. } | Op::LoadText { .. } | Op::StoreText { .. }
        | Op::UnlessText { .. } | Op::UnlessTextIs { .. } | Op::UnlessColumnIs { .. } | Op::BuiltIn { .. }
    };
}

/// The instructions around a clause's own, which no kernel holds.
#[macro_export]
#[rustfmt::skip]
macro_rules! event_ops {
    () => {
        Op::UnlessColumnWithin { .. } | Op::UnlessControl { .. } | Op::UnlessActive { .. } | Op::Bind { .. }
        | Op::BindFirst { .. } | Op::RunKernel { .. } | Op::Pin { .. } | Op::BeginCreating { .. }
        | Op::SelectCreated { .. } | Op::Enter | Op::Undo | Op::Leave | Op::KeepBlock { .. } | Op::Unite { .. }
        | Op::Jump { .. } | Op::Charge { .. } | Op::ClearRan { .. } | Op::SetRan { .. } | Op::JumpIfRan { .. }
        | Op::SkipIfInactive { .. } | Op::SkipUnlessFirstFrame { .. } | Op::SkipUnlessPressed { .. }
        | Op::Break { .. } | Op::StartLoop { .. } | Op::StartLoopNamed { .. } | Op::NextPass { .. }
        | Op::StartLoopOver { .. } | Op::Call { .. } | Op::Return { .. } | Op::BeginRepeat { .. }
        | Op::BeginForEach { .. } | Op::NextTurn { .. } | Op::EndRepeat | Op::Halt
            | Op::UnlessResultWanted { .. } | Op::ReturnEarly { .. } | Op::Wait { .. } | Op::NextWait
            | Op::BeginTurns { .. } | Op::NextSelf { .. } | Op::SkipIfSelfGone { .. } | Op::EndTurn { .. }
            | Op::UnlessNew { .. } | Op::BeginUse { .. } | Op::NextUse { .. } | Op::CallPhrase { .. } | Op::Hold
            | Op::EndUse { .. } | Op::Before { .. } | Op::Bound
        | Op::After { .. } | Op::Ran { .. }
    };
}

impl Op {
    #[inline]
    pub fn is_marker(&self) -> bool {
        matches!(self, Op::Before { .. } | Op::Bound | Op::After { .. } | Op::Ran { .. })
    }

    /// Visits each jump target.
    #[inline]
    #[rustfmt::skip]
    pub fn retarget(&mut self, mut visit: impl FnMut(&mut Address)) {
        use Op::*;
        match self {
            Bind { done: one, failed: other, .. } | ReturnEarly { turn: one, call: other, .. }
            | BeginTurns { alone: one, end: other, .. } | NextSelf { end: one, returned: other, .. } => {
                visit(one);
                visit(other);
            }
            RunKernel { failed: target, .. } | UnlessWithin { target, .. } | UnlessColumnWithin { target, .. }
            | UnlessWhole { target, .. } | UnlessDecimal { target, .. } | UnlessText { target, .. }
            | UnlessTextIs { target, .. } | UnlessColumnIs { target, .. }
            | UnlessOnBackdrop { target, .. } | UnlessControl { target, .. } | UnlessActive { target, .. }
            | Jump { target } | JumpIfRan { target, .. } | SkipIfInactive { target, .. }
            | SkipUnlessFirstFrame { target } | SkipUnlessPressed { target, .. } | Break { target, .. }
            | StartLoop { target, .. } | NextPass { target, .. } | StartLoopOver { target, .. } | Call { target, .. }
            | NextTurn { target, .. }
            | UnlessResultWanted { target } | SkipIfSelfGone { target, .. } | EndTurn { next: target }
            | UnlessNew { target, .. } | NextUse { end: target, .. } | CallPhrase { target, .. }
            | EndUse { failed: target, .. } => visit(target),

            SetWhole { .. } | SetDecimal { .. } | CopyWhole { .. } | CopyDecimal { .. } | AddConstant { .. }
            | Add { .. } | DivideBy { .. } | ModuloBy { .. } | Whole { .. } | Decimal { .. } | WholeUnary { .. }
            | DecimalUnary { .. } | ToDecimal { .. } | Truncate { .. } | LoadWhole { .. } | LoadDecimal { .. }
            | LoadEdge { .. } | StoreWhole { .. } | StoreDecimal { .. } | SetText { .. } | CopyText { .. }
            | Join { .. } | LoadText { .. } | StoreText { .. } | BuiltIn { .. } | BindFirst { .. } | Pin { .. }
            | BeginCreating { .. } | SelectCreated { .. } | Enter | Undo | Leave | KeepBlock { .. } | Unite { .. }
            | Charge { .. } | ClearRan { .. } | SetRan { .. } | StartLoopNamed { .. } | Return { .. }
            | BeginRepeat { .. } | BeginForEach { .. } | EndRepeat | Wait { .. } | NextWait | BeginUse { .. } | Hold
            | Halt | Before { .. } | Bound | After { .. }
            | Ran { .. } => {}
        }
    }
}
