//! Instructions whose jumps go to labels, and the two listings that are made of them.

use super::fusion::fused;
use fastloop_program::{ClauseId, Listing, Op};

pub(super) type Label = u32;

#[derive(Default)]
pub(super) struct Assembler {
    pub ops: Vec<Op>,
    /// For each label, the instruction that it stands before.
    labels: Vec<u32>,
    clause_starts: Vec<(u32, ClauseId)>,
}

impl Assembler {
    pub fn op(&mut self, op: Op) {
        self.ops.push(op);
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.ops.len() as u32;
    }

    pub fn start_clause(&mut self, clause: ClauseId) {
        self.clause_starts.push((self.ops.len() as u32, clause));
    }

    pub fn assemble(&self, with_markers: bool, loop_entries: &[Label], first_temporary: u32) -> Listing {
        let mut ops = Vec::with_capacity(self.ops.len());
        let mut moved_to = Vec::with_capacity(self.ops.len() + 1);
        for (at, &op) in self.ops.iter().enumerate() {
            moved_to.push(ops.len() as u32);
            // The markers keep this within a clause, and no jump lands inside an expression.
            let pair = at.checked_sub(1).filter(|&before| ops.last() == Some(&self.ops[before]));
            match pair.and_then(|before| fused(self.ops[before], op, |register| register >= first_temporary)) {
                Some(both) => ops.last_mut().into_iter().for_each(|last| *last = both),
                None if with_markers || !matches!(op, Op::Before { .. } | Op::After { .. }) => ops.push(op),
                None => {}
            }
        }
        moved_to.push(ops.len() as u32);
        let address = |label: Label| moved_to[self.labels[label as usize] as usize];
        ops.iter_mut().for_each(|op| op.retarget(|target| *target = address(*target)));
        Listing {
            ops,
            loop_entries: loop_entries.iter().map(|&label| address(label)).collect(),
            clause_starts: self
                .clause_starts
                .iter()
                .map(|&(start, clause)| (moved_to[start as usize], clause))
                .collect(),
        }
    }
}
