//! What is worked out about the whole listing before any of it is compiled.

use crate::emit::changes_tables;
use crate::profile::{Notes, REACHED};
use fastloop_program::{Address, Code, Op};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// A routine is written out in its caller if it comes to no more than so many instructions, or so many with one caller.
const SMALL: usize = 160;
const SMALL_FOR_ONE_CALLER: usize = 900;
/// What a call adds to its caller, in instructions.
const CALL_SIZE: usize = 8;
const DEEPEST_MEASURED: usize = 10;

#[derive(Default)]
struct Routine {
    /// The address of its `Return`, or of the `Halt`.
    end: u32,
    /// These count only what has been reached.
    own_size: usize,
    callees: Vec<usize>,
    callers: Vec<usize>,
    /// With what is written out in it.
    size: Option<usize>,
    changes_tables: bool,
}

pub(crate) struct Routines {
    all: Vec<Routine>,
    /// The start of each loop that has gone round, with its last jump back.
    loops: FxHashMap<u32, u32>,
    /// The start of each long turn, with its `EndTurn`.
    long_turns: FxHashMap<u32, u32>,
    starts_clause: Vec<bool>,
    is_uniting: Vec<bool>,
}

fn routine_started_by(op: &Op) -> Option<Address> {
    match *op {
        Op::Call { target, .. }
        | Op::CallPhrase { target, .. }
        | Op::StartLoop { target, .. }
        | Op::StartLoopOver { target, .. } => Some(target),
        _ => None,
    }
}

impl Routines {
    pub fn new(code: &Code, notes: &Notes, long_turn: usize) -> Routines {
        let ops = &code.lean.ops;
        let mut routines = Routines {
            all: Vec::new(),
            loops: FxHashMap::default(),
            long_turns: FxHashMap::default(),
            starts_clause: vec![false; ops.len() + 1],
            is_uniting: Vec::new(),
        };
        for (start, _) in &code.lean.clause_starts {
            routines.starts_clause[start.index()] = true;
        }
        let mut is_uniting = false;
        for (at, op) in (0..).zip(ops) {
            match op {
                Op::Return { .. } | Op::Halt => routines.all.push(Routine { end: at, ..Routine::default() }),
                Op::KeepBlock { .. } => is_uniting = true,
                Op::Unite { .. } => is_uniting = false,
                _ => {}
            }
            routines.is_uniting.push(is_uniting);
        }
        for (at, op) in (0..).zip(ops).filter(|&(at, _)| notes.has(at, REACHED)) {
            routines.add(code, at, op);
        }
        routines.spread_table_changes();
        for routine in 0..routines.all.len() {
            routines.measure(routine, 0);
        }
        for (at, op) in (0..).zip(ops) {
            if let Op::EndTurn { next } = *op
                && notes.has(next.raw(), REACHED)
                && routines.is_long_turn(ops, notes, next.raw() + 1..at, long_turn)
            {
                routines.long_turns.insert(next.raw() + 1, at);
            }
        }
        routines
    }

    fn is_long_turn(&self, ops: &[Op], notes: &Notes, turn: Range<u32>, long_turn: usize) -> bool {
        let mut size = 0;
        let mut waiting = Vec::new();
        for at in turn.filter(|&at| notes.has(at, REACHED)) {
            let op = &ops[at as usize];
            if matches!(op, Op::ReturnEarly { .. } | Op::UnlessResultWanted { .. }) {
                // It needs the count of turns, which the function around it keeps.
                return false;
            }
            size += 1;
            waiting.extend(routine_started_by(op).map(|target| self.around(target.raw())));
        }
        let mut counted = FxHashSet::default();
        while size < long_turn
            && let Some(routine) = waiting.pop()
        {
            if counted.insert(routine) {
                size += self.all[routine].own_size;
                waiting.extend(&self.all[routine].callees);
            }
        }
        size >= long_turn
    }

    fn add(&mut self, code: &Code, at: u32, op: &Op) {
        let routine = self.around(at);
        self.all[routine].own_size += 1;
        self.all[routine].changes_tables |= changes_tables(code, op);
        if let Some(target) = routine_started_by(op) {
            let callee = self.around(target.raw());
            self.all[routine].callees.push(callee);
            self.all[callee].callers.push(routine);
        }
        if let Op::Jump { target } | Op::NextPass { target, .. } | Op::EndTurn { next: target } = *op
            && target.raw() <= at
        {
            self.loops.insert(target.raw(), at);
        }
    }

    fn spread_table_changes(&mut self) {
        let mut waiting = Vec::from_iter((0..self.all.len()).filter(|&routine| self.all[routine].changes_tables));
        while let Some(routine) = waiting.pop() {
            for caller in self.all[routine].callers.clone() {
                if !std::mem::replace(&mut self.all[caller].changes_tables, true) {
                    waiting.push(caller);
                }
            }
        }
    }

    fn measure(&mut self, routine: usize, depth: usize) {
        if self.all[routine].size.is_some() || depth > DEEPEST_MEASURED {
            return;
        }
        // So one that calls itself is not small there.
        self.all[routine].size = Some(usize::MAX);
        let mut size = self.all[routine].own_size;
        for callee in self.all[routine].callees.clone() {
            self.measure(callee, depth + 1);
            size += CALL_SIZE + self.size_in_line(callee).unwrap_or(0);
        }
        self.all[routine].size = Some(size);
    }

    fn size_in_line(&self, routine: usize) -> Option<usize> {
        let Routine { size, callers, .. } = &self.all[routine];
        size.filter(|&size| size <= if callers.len() == 1 { SMALL_FOR_ONE_CALLER } else { SMALL })
    }

    fn around(&self, at: u32) -> usize {
        self.all.partition_point(|routine| routine.end < at)
    }

    pub fn end_of(&self, at: u32) -> u32 {
        self.all[self.around(at)].end
    }

    pub fn is_small(&self, start: u32) -> bool {
        self.size_in_line(self.around(start)).is_some()
    }

    /// Whether its native code may create or destroy an instance.
    pub fn changes_tables(&self, start: u32) -> bool {
        self.all[self.around(start)].changes_tables
    }

    pub fn end_of_loop(&self, start: u32) -> Option<u32> {
        self.loops.get(&start).copied()
    }

    /// The interpreter can enter such a turn too. So what is new to one instance does not cost the others their native code.
    pub fn end_of_long_turn(&self, start: u32) -> Option<u32> {
        self.long_turns.get(&start).copied()
    }

    pub fn has_long_turns(&self) -> bool {
        !self.long_turns.is_empty()
    }

    pub fn starts_clause(&self, at: u32) -> bool {
        self.starts_clause[at as usize]
    }

    /// Whether an earlier block of the `OR` there may have left instances in the union.
    pub fn is_uniting(&self, at: u32) -> bool {
        self.is_uniting[at as usize]
    }
}
