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

    /// The marked listing and the lean one.
    pub fn assemble(mut self, entries: &Entries, first_temporary: u32) -> [Listing; 2] {
        let mut lean = Vec::with_capacity(self.ops.len());
        let mut moved_to = Vec::with_capacity(self.ops.len() + 1);
        // The marked listing closes up where it lies.
        let mut kept = 0;
        let mut previous = Op::Halt;
        for at in 0..self.ops.len() {
            let written = self.ops[at];
            moved_to.push([Address::new(kept), Address::new(lean.len())]);
            let mut op = written;
            // The markers keep this within a clause, and no jump lands inside an expression.
            if let Some(both) = fused(&previous, &written, first_temporary) {
                op = both;
                kept -= 1;
                lean.pop();
            }
            self.ops[kept] = op;
            kept += 1;
            if !op.is_marker() {
                lean.push(op);
            }
            previous = written;
        }
        moved_to.push([Address::new(kept), Address::new(lean.len())]);
        let mut marked = std::mem::take(&mut self.ops);
        marked.truncate(kept);
        [(marked, 0), (lean, 1)].map(|(ops, side)| self.listing(ops, entries, |at| moved_to[at as usize][side]))
    }

    /// `moved_to` gives the address of the instruction that was written at that place.
    fn listing(&self, mut ops: Vec<Op>, entries: &Entries, moved_to: impl Fn(u32) -> Address) -> Listing {
        let address = |label: Label| moved_to(self.labels[label]);
        for op in &mut ops {
            op.retarget(|target| *target = address(*target));
        }
        Listing {
            ops,
            loop_entries: entries.loops.iter().map(|&label| address(label)).collect(),
            wait_entries: entries.waits.iter().map(|&label| address(label)).collect(),
            clause_starts: self.clause_starts.iter().map(|&(start, clause)| (moved_to(start), clause)).collect(),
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
