//! The machine's instructions: typed, three-address, with immediates and compare-and-branch.

use crate::{ClauseId, Control, GroupId, Layer, ObjectId, SubjectId};
use serde::{Deserialize, Serialize};

/// `to`, `from`, `a` and `b` are registers of the type that the name implies. An instruction called
/// `Unless…` is a test, and jumps to `target` when it is false.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Op {
    // Working out values. These are the instructions that a kernel may hold, along with tests.
    SetWhole { to: u32, value: i32 },
    SetDecimal { to: u32, value: f64 },
    SetText { to: u32, text: u32 },
    CopyWhole { to: u32, from: u32 },
    CopyDecimal { to: u32, from: u32 },
    CopyText { to: u32, from: u32 },
    AddConstant { to: u32, a: u32, plus: i32 },
    Add { to: u32, a: u32, b: u32, plus: i32 },
    DivideBy { to: u32, a: u32, divisor: Divisor },
    ModuloBy { to: u32, a: u32, divisor: Divisor },
    Whole { operation: Binary, to: u32, a: u32, b: u32 },
    Decimal { operation: Binary, to: u32, a: u32, b: u32 },
    WholeUnary { operation: Unary, to: u32, a: u32 },
    DecimalUnary { operation: Unary, to: u32, a: u32 },
    ToDecimal { to: u32, from: u32 },
    Truncate { to: u32, from: u32 },
    Join { to: u32, a: u32, b: u32 },
    LoadWhole { to: u32, subject: SubjectId, column: u32 },
    LoadDecimal { to: u32, subject: SubjectId, column: u32 },
    LoadText { to: u32, subject: SubjectId, column: u32 },
    LoadEdge { to: u32, subject: SubjectId, edge: Edge },
    StoreWhole { from: u32, subject: SubjectId, column: u32 },
    StoreDecimal { from: u32, subject: SubjectId, column: u32 },
    StoreText { from: u32, subject: SubjectId, column: u32 },
    Native { call: u32 },

    // Tests.
    UnlessWithin { a: u32, range: WrappingRange, target: u32 },
    UnlessWhole { outcomes: Outcomes, a: u32, b: u32, target: u32 },
    UnlessDecimal { outcomes: Outcomes, a: u32, b: u32, target: u32 },
    UnlessText { outcomes: Outcomes, a: u32, b: u32, target: u32 },
    UnlessOnBackdrop { standing: bool, negated: bool, subject: SubjectId, layer: Layer, offset: [u32; 2], target: u32 },
    UnlessControl { control: Control, state: ControlState, negated: bool, target: u32 },
    UnlessActive { group: GroupId, negated: bool, target: u32 },

    // Two of the above in one. A kernel holds the two.
    SumModulo { to: u32, a: u32, b: u32, divisor: Divisor },
    /// Adds `a mod divisor + plus` to what `to` holds.
    AddRemainder { to: u32, a: u32, plus: i32, divisor: Divisor },
    UnlessColumnWithin { subject: SubjectId, column: u32, range: WrappingRange, target: u32 },

    // Selection.
    /// If the subject is one living instance, goes on to the clause's own copy of the kernel's body,
    /// as there is nothing to narrow. Otherwise runs the kernel, and jumps.
    Bind { subject: SubjectId, kernel: u32, done: u32, failed: u32 },
    /// Makes the subject stand for its first selected instance.
    BindFirst { subject: SubjectId },
    RunKernel { kernel: u32, failed: u32 },
    /// Fixes which instances are selected, before any are created or destroyed.
    Pin { subject: SubjectId },
    /// `to` gets the number of the object's rows, which `SelectFrom` takes after a `create`.
    CountRows { to: u32, object: ObjectId },
    SelectFrom { from: u32, object: ObjectId },
    /// Makes the present selection the one that `Undo` goes back to, until `Leave`.
    Enter,
    Undo,
    Leave,
    /// Adds the selections of these objects to the union of an `OR`.
    KeepBlock { objects: u32 },
    Unite { objects: u32, logical: bool },

    // Flow.
    Jump { target: u32 },
    Charge { work: u32 },
    ClearRan { depth: u8 },
    SetRan { depth: u8 },
    JumpIfRan { depth: u8, target: u32 },
    StartLoop { id: u32, passes: u32, target: u32 },
    StartLoopNamed { name: u32, passes: u32 },
    /// Ends a fastloop's pass: counts, tests and jumps back.
    NextPass { index: u32, work: u32, target: u32 },
    StartLoopOver { id: u32, subject: SubjectId, target: u32 },
    Call { function: u32, arguments: u32, target: u32 },
    Return { work: u32 },
    BeginRepeat { passes: u32 },
    BeginForEach { subject: SubjectId },
    /// Starts the next pass of a repeat, or of a loop over instances, or else jumps.
    NextTurn { index: u32, work: u32, target: u32 },
    EndRepeat,
    Halt,

    // Markers, only in the marked listing.
    Before { clause: ClauseId },
    /// The condition held, or the action is done.
    After { clause: ClauseId },
}

impl Op {
    /// Visits each jump target.
    pub fn retarget(&mut self, mut visit: impl FnMut(&mut u32)) {
        use Op::*;
        match self {
            Bind { done, failed, .. } => [done, failed].into_iter().for_each(visit),
            RunKernel { failed: target, .. }
            | UnlessWithin { target, .. }
            | UnlessColumnWithin { target, .. }
            | UnlessWhole { target, .. }
            | UnlessDecimal { target, .. }
            | UnlessText { target, .. }
            | UnlessOnBackdrop { target, .. }
            | UnlessControl { target, .. }
            | UnlessActive { target, .. }
            | Jump { target }
            | JumpIfRan { target, .. }
            | StartLoop { target, .. }
            | NextPass { target, .. }
            | StartLoopOver { target, .. }
            | Call { target, .. }
            | NextTurn { target, .. } => visit(target),
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unary {
    Negate,
    Abs,
    Sign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edge {
    Width,
    Height,
    Left,
    Top,
    Right,
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ControlState {
    Held,
    Pressed,
    Released,
}

/// Which of less, equal and greater make a comparison true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcomes(u8);

impl Outcomes {
    pub const LESS: Outcomes = Outcomes(0b001);
    pub const EQUAL: Outcomes = Outcomes(0b010);
    pub const GREATER: Outcomes = Outcomes(0b100);
    pub const AT_MOST: Outcomes = Outcomes(0b011);
    pub const UNEQUAL: Outcomes = Outcomes(0b101);
    pub const AT_LEAST: Outcomes = Outcomes(0b110);

    #[inline]
    pub fn holds<T: PartialOrd + ?Sized>(self, a: &T, b: &T) -> bool {
        self.0 >> (u8::from(a >= b) + u8::from(a > b)) & 1 != 0
    }

    pub fn negated(self) -> Outcomes {
        Outcomes(self.0 ^ 0b111)
    }

    /// For the same comparison with its sides swapped.
    pub fn mirrored(self) -> Outcomes {
        Outcomes(self.0 & 0b010 | self.0 >> 2 | (self.0 & 1) << 2)
    }
}

/// The whole numbers from `low` on, going round past the highest. Every comparison with a constant
/// is such a range, so that one subtraction and one branch test any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WrappingRange {
    low: i32,
    reach: u32,
}

impl WrappingRange {
    pub const fn only(value: i32) -> WrappingRange {
        WrappingRange { low: value, reach: 0 }
    }

    /// The numbers that compare so with `constant`; `None` if there are none.
    pub fn comparing(outcomes: Outcomes, constant: i32) -> Option<WrappingRange> {
        let (low, high) = match outcomes {
            Outcomes::LESS => (i32::MIN, constant.checked_sub(1)?),
            Outcomes::AT_MOST => (i32::MIN, constant),
            Outcomes::GREATER => (constant.checked_add(1)?, i32::MAX),
            Outcomes::AT_LEAST => (constant, i32::MAX),
            Outcomes::UNEQUAL => (constant.wrapping_add(1), constant.wrapping_sub(1)),
            _ => (constant, constant),
        };
        Some(WrappingRange { low, reach: high.wrapping_sub(low) as u32 })
    }

    #[inline]
    pub fn contains(self, value: i32) -> bool {
        value.wrapping_sub(self.low) as u32 <= self.reach
    }
}

/// A constant above 1, with the reciprocal that turns dividing by it into a multiplication.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Divisor {
    value: i32,
    reciprocal: u32,
}

impl Divisor {
    pub fn new(value: i32) -> Option<Divisor> {
        let divisor = u64::try_from(value).ok().filter(|&divisor| divisor > 1)?;
        Some(Divisor { value, reciprocal: (1u64 << Divisor::shift(value)).div_ceil(divisor) as u32 })
    }

    /// Exact for magnitudes up to 2^31: the rounding error stays below one part in the divisor.
    #[inline]
    fn shift(value: i32) -> u32 {
        32 + ((value as u32).wrapping_sub(1) | 1).ilog2()
    }

    #[inline]
    pub fn quotient(self, of: i32) -> i32 {
        let magnitude =
            ((u64::from(of.unsigned_abs()) * u64::from(self.reciprocal)) >> Divisor::shift(self.value)) as i32;
        if of < 0 { -magnitude } else { magnitude }
    }

    #[inline]
    pub fn remainder(self, of: i32) -> i32 {
        of.wrapping_sub(self.quotient(of).wrapping_mul(self.value))
    }
}
