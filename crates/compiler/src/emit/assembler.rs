//! Instructions whose jumps go to labels, and the two listings that are made of them.

use fastloop_program::{Address, ClauseId, IndexVec, Listing, LoopId, Op, WaitId};

/// Stands in an instruction for an address, until the listing is assembled.
pub(super) type Label = Address;

/// The routines that the machine finds by itself, with no jump to say where.
#[derive(Default)]
pub(super) struct Entries {
    pub loops: IndexVec<LoopId, Label>,
    pub waits: IndexVec<WaitId, Label>,
}

#[derive(Default)]
pub(super) struct Assembler {
    pub ops: Vec<Op>,
    /// For each label, the instruction that it stands before.
    labels: IndexVec<Label, u32>,
    clause_starts: Vec<(u32, ClauseId)>,
}

impl Assembler {
    pub fn op(&mut self, op: Op) {
        self.ops.push(op);
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(u32::MAX)
    }

    pub fn place(&mut self, label: Label) {
        debug_assert_eq!(self.labels[label], u32::MAX, "a label is placed once");
        self.labels[label] = self.ops.len() as u32;
    }

    pub fn start_clause(&mut self, clause: ClauseId) {
        self.clause_starts.push((self.ops.len() as u32, clause));
    }

    pub fn assemble(&self, with_markers: bool, entries: &Entries, first_temporary: u32) -> Listing {
        let mut ops: Vec<Op> = Vec::with_capacity(self.ops.len());
        let mut moved_to = Vec::with_capacity(self.ops.len() + 1);
        let mut previous = &Op::Halt;
        for op in &self.ops {
            moved_to.push(Address::new(ops.len()));
            // The markers keep this within a clause, and no jump lands inside an expression.
            if let Some(both) = fused(previous, op, first_temporary) {
                ops.pop();
                ops.push(both);
            } else if with_markers || !op.is_marker() {
                ops.push(*op);
            }
            previous = op;
        }
        moved_to.push(Address::new(ops.len()));
        let address = |label: Label| moved_to[self.labels[label] as usize];
        for op in &mut ops {
            op.retarget(|target| *target = address(*target));
        }
        Listing {
            ops,
            loop_entries: entries.loops.iter().map(|&label| address(label)).collect(),
            wait_entries: entries.waits.iter().map(|&label| address(label)).collect(),
            clause_starts: self
                .clause_starts
                .iter()
                .map(|&(start, clause)| (moved_to[start as usize], clause))
                .collect(),
        }
    }
}

/// Comparing an instance's value with a number is the commonest condition, so it is one instruction. A
/// temporary is written once and read once, so the value is needed nowhere else.
fn fused(first: &Op, second: &Op, first_temporary: u32) -> Option<Op> {
    match (*first, *second) {
        (Op::LoadWhole { to, subject, column }, Op::UnlessWithin { a, range, target })
            if a == to && to.raw() >= first_temporary =>
        {
            Some(Op::UnlessColumnWithin { subject, column, range, target })
        }
        _ => None,
    }
}
