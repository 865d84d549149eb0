//! A flat program for the machine, with the tables that its instructions point into.

use crate::WaitId;
use crate::{
    Address, ArgumentListId, BuiltIn, BuiltInId, ClauseId, DecimalRegister, IndexVec, KernelId, LoopId, MemoryId,
    ObjectId, ObjectListId, Op, PerType, Senses, SubjectId, TextId, TextRegister, Type, WholeRegister,
};
use crate::{Attachment, Link};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A register of any type.
///
/// Globals, loop indices, parameters and what conditions remember come first. The registers after
/// them hold the parts of an expression, and mean nothing between two clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Register {
    pub kind: Type,
    pub index: u32,
}

macro_rules! typed_registers {
    ($($typed:ident, $kind:ident, $method:ident;)+) => {$(
        impl From<$typed> for Register {
            fn from(register: $typed) -> Register {
                Register { kind: Type::$kind, index: register.raw() }
            }
        }

        impl Register {
            /// It must be of this type.
            #[inline]
            pub fn $method(self) -> $typed {
                debug_assert_eq!(self.kind, Type::$kind, "a register is used as another type");
                $typed::from_raw_unchecked(self.index)
            }
        }
    )+};
}

typed_registers! {
    WholeRegister, Whole, whole;
    DecimalRegister, Decimal, decimal;
    TextRegister, Text, text;
}

/// Whole registers with a fixed meaning.
pub mod register {
    use crate::WholeRegister;

    pub const ZERO: WholeRegister = WholeRegister::from_raw_unchecked(0);
    pub const FRAME: WholeRegister = WholeRegister::from_raw_unchecked(1);
    /// Laid out like a loop's: the number of passes follows it.
    pub const REPEAT_INDEX: WholeRegister = WholeRegister::from_raw_unchecked(2);
    /// Whether any block of the present `OR` has held.
    pub const BLOCK_HELD: WholeRegister = WholeRegister::from_raw_unchecked(4);
    /// The first row that the present `create` makes.
    pub const FIRST_NEW_ROW: WholeRegister = WholeRegister::from_raw_unchecked(5);
    pub const FIXED_COUNT: u32 = 6;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Code {
    /// With markers around each clause, for a watch to count and to stop at.
    pub marked: Listing,
    /// The same instructions without the markers. Both do the same work.
    pub lean: Listing,
    pub kernels: IndexVec<KernelId, Kernel>,
    pub built_ins: IndexVec<BuiltInId, BuiltIn>,
    pub texts: IndexVec<TextId, String>,
    pub object_lists: IndexVec<ObjectListId, Vec<ObjectId>>,
    pub argument_lists: IndexVec<ArgumentListId, Vec<Register>>,
    /// How many registers outlast a clause, and how many there are in all.
    pub lasting_registers: PerType<u32>,
    pub registers: PerType<u32>,
    pub clause_count: u32,
    pub senses: Senses,
}

/// No code, which therefore senses nothing.
impl Default for Code {
    fn default() -> Code {
        Code {
            marked: Listing::default(),
            lean: Listing::default(),
            kernels: IndexVec::new(),
            built_ins: IndexVec::new(),
            texts: IndexVec::new(),
            object_lists: IndexVec::new(),
            argument_lists: IndexVec::new(),
            lasting_registers: PerType::default(),
            registers: PerType::default(),
            clause_count: 0,
            senses: Senses::NOTHING,
        }
    }
}

/// A frame starts at the first instruction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub ops: Vec<Op>,
    /// Where each loop's `on loop` events start, for a loop whose name is worked out as the game runs.
    pub loop_entries: IndexVec<LoopId, Address>,
    /// Where the rest of each waiting event starts.
    pub wait_entries: IndexVec<WaitId, Address>,
    /// Each clause with its first instruction, in the order of the instructions.
    pub clause_starts: Vec<(Address, ClauseId)>,
}

impl Listing {
    pub fn clause_at(&self, address: Address) -> Option<ClauseId> {
        let after = self.clause_starts.partition_point(|&(start, _)| start <= address);
        Some(self.clause_starts[after.checked_sub(1)?].1)
    }
}

/// Those of one clause, which are few.
pub type Subjects = SmallVec<[SubjectId; 4]>;

/// One clause's instructions, to be run for many instances.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kernel {
    pub kind: KernelKind,
    /// The clause's own subject, then the others that it reads.
    pub subjects: Subjects,
    /// An instance of an action reads its partners by these, where it has any.
    pub attachments: Vec<Attachment>,
    /// Straight code. In a kernel that tests, the last instruction is the test, and its target is past the end.
    pub body: Vec<Op>,
    /// Its body gives the same results when each instruction is run for all instances before the next.
    pub runs_in_columns: bool,
    /// The work of starting it, and of each run of its body.
    pub start_work: u32,
    pub turn_work: u32,
}

impl Kernel {
    /// Among many instances, starting is paid for by their turns.
    #[inline]
    pub fn start_work_among(&self, instances: usize) -> usize {
        (self.start_work as usize).saturating_sub(instances / 3)
    }

    /// Of a turn that is not run in columns, with finding its instances. The shortest bodies add nothing to that.
    #[inline]
    pub fn work_of_lone_turn(&self) -> usize {
        self.turn_work as usize + self.subjects.len() - usize::from(self.body.len() <= 2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum KernelKind {
    /// Runs for each selected instance of the first subject, paired with the others.
    Act,
    /// Keeps the instances of the first subject that pass, paired with the others.
    Filter,
    /// Keeps the instances of all the subjects that take part in a combination that passes.
    Combine,
    /// Keeps the instance for which the body leaves the lowest number in that register.
    PickLowest { key: DecimalRegister },
    /// Tests the first subject, at the offset that the body leaves, against `other`.
    Meet { other: SubjectId, offset: Offset, meeting: Meeting },
    /// Keeps both of each pair that is linked so, or else each of the first subject that is in no such pair.
    Link { other: SubjectId, link: Link, negated: bool },
}

/// Which instances take a turn at the events of a `for each` group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Among {
    /// All that are neither destroyed nor frozen.
    All,
    /// The starter's `self` if it is one of them, and otherwise all.
    Loop,
    /// The starter's `self` if it is one of them, and otherwise those selected, frozen or not.
    Call,
}

/// Where a test of overlap finds how far to move the instance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offset {
    pub x: WholeRegister,
    pub y: WholeRegister,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Meeting {
    /// Narrows both sides to those that overlap.
    Overlap,
    /// The same, for the pairs that this memory does not hold.
    Collide { memory: MemoryId },
    /// Holds if no pair overlaps, and narrows nothing.
    NoOverlap,
    /// Narrows the first side to those that overlap something, or to those that do not.
    Each { overlapping: bool, selected_only: bool },
}
