//! A flat program for the machine, with the tables that its instructions point into.

use crate::{Controls, ObjectId, Op, SubjectId, Type};
use serde::{Deserialize, Serialize};

/// A condition or an action, numbered in sheet order.
pub type ClauseId = u32;

/// Globals, loop indices, parameters and what conditions remember come first. The registers after
/// them hold the parts of an expression, and mean nothing between two clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Register {
    pub kind: Type,
    pub index: u32,
}

/// Whole registers with a fixed meaning.
pub mod register {
    pub const ZERO: u32 = 0;
    pub const FRAME: u32 = 1;
    /// Laid out like a loop's: the number of passes follows it.
    pub const REPEAT_INDEX: u32 = 2;
    /// Whether any block of the present `OR` has held.
    pub const BLOCK_HELD: u32 = 4;
    pub const FIRST_FREE: u32 = 5;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Code {
    /// With a marker before and after each clause, for an observer to stop at.
    pub marked: Listing,
    /// The same instructions without the markers.
    pub lean: Listing,
    pub kernels: Vec<Kernel>,
    pub natives: Vec<NativeCall>,
    pub texts: Vec<String>,
    pub object_lists: Vec<Vec<ObjectId>>,
    pub argument_lists: Vec<Vec<Register>>,
    /// For each [`Type`]: how many registers outlast a clause, and how many there are in all.
    pub lasting_registers: [u32; 3],
    pub registers: [u32; 3],
    pub senses: Senses,
}

/// A frame starts at the first instruction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub ops: Vec<Op>,
    /// Where each loop's `on loop` events start, for a loop whose name is worked out as the game runs.
    pub loop_entries: Vec<u32>,
    /// Each clause with its first instruction, in the order of the instructions.
    pub clause_starts: Vec<(u32, ClauseId)>,
}

impl Listing {
    pub fn clause_at(&self, pc: u32) -> Option<ClauseId> {
        let after = self.clause_starts.partition_point(|&(start, _)| start <= pc);
        Some(self.clause_starts[after.checked_sub(1)?].1)
    }
}

/// One clause's instructions, to be run for many instances.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kernel {
    pub kind: KernelKind,
    /// The clause's own subject, then the others that it reads.
    pub subjects: Vec<SubjectId>,
    /// Straight code. In a kernel that tests, the last instruction is the test, and its target is past the end.
    pub body: Vec<Op>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum KernelKind {
    /// Runs for each selected instance of the first subject, paired with the others.
    Act,
    /// Keeps the instances of the first subject that pass, paired with the others.
    Filter,
    /// Keeps the instances of all the subjects that take part in a combination that passes.
    Combine,
    /// Keeps the instance for which the body leaves the lowest number in that decimal register.
    PickLowest { key: u32 },
    /// Tests the first subject, at the offset that the body leaves in two registers, against `other`.
    Meet { other: SubjectId, offset: [u32; 2], meeting: Meeting },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Meeting {
    /// Narrows both sides to those that overlap.
    Overlap,
    /// The same, for the pairs that this memory does not hold.
    Collide { memory: u32 },
    /// Holds if no pair overlaps, and narrows nothing.
    NoOverlap,
    /// Narrows the first side to those that overlap something, or to those that do not.
    Each { overlapping: bool, selected_only: bool },
}

/// A call of one of the runtime's functions, which it finds by name when the game is loaded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NativeCall {
    pub name: String,
    pub operands: Vec<Operand>,
    pub result: Option<Register>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Operand {
    Register(Register),
    /// The instance that this subject stands for at the moment.
    Instance(SubjectId),
    /// A number fixed by the compiler, such as a group's id or a colour.
    Constant(u32),
}

/// What some code can read of the world beyond its values. Two states that differ only in what is
/// never read behave alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Senses {
    pub clock: Clock,
    pub ids: bool,
    pub randomness: bool,
    pub pointer: bool,
    /// Where the view has scrolled to.
    pub view: bool,
    /// Which animation and frame an instance shows.
    pub animations: bool,
    /// Every control that is tested at all.
    pub controls: Controls,
    /// Those whose presses or releases are tested.
    pub control_edges: Controls,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Clock {
    #[default]
    Unread,
    /// Only `frame` modulo this is told apart.
    Period(u64),
    Exact,
}

impl Senses {
    pub fn union(self, other: Senses) -> Senses {
        Senses {
            clock: self.clock.union(other.clock),
            ids: self.ids || other.ids,
            randomness: self.randomness || other.randomness,
            pointer: self.pointer || other.pointer,
            view: self.view || other.view,
            animations: self.animations || other.animations,
            controls: self.controls | other.controls,
            control_edges: self.control_edges | other.control_edges,
        }
    }
}

impl Clock {
    pub fn union(self, other: Clock) -> Clock {
        match (self, other) {
            (Clock::Unread, clock) | (clock, Clock::Unread) => clock,
            (Clock::Period(a), Clock::Period(b)) => {
                (a / common_divisor(a, b)).checked_mul(b).map_or(Clock::Exact, Clock::Period)
            }
            _ => Clock::Exact,
        }
    }

    /// What `every N ms` tells apart.
    pub fn every_ms(milliseconds: u64, rate: u64) -> Clock {
        Clock::Period(milliseconds * rate / common_divisor(milliseconds * rate, 1000))
    }
}

fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
