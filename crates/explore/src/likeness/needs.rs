//! The steps and cells that lead to the goal.
//!
//! A step is needed if it writes a cell that a needed step reads, calls a routine that does, or can jump over a needed
//! step. So two runs that agree on the needed cells come to the same needed steps, however the other jumps fall. A
//! selection needs no cell: the condition that narrows it can jump over all that uses it.

use super::cells::{BODY, Cell, Cells, LIFE};
use super::flow::Flow;
use fastloop_program::{ObjectId, Op, Register, register};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

pub(super) struct Needs {
    steps: Vec<bool>,
    cells: FxHashSet<Cell>,
}

#[derive(Clone, Copy)]
enum Need {
    Step(usize),
    /// A step whose work outlasts its routine, which must therefore be called.
    Effect(usize),
    Cells(Cells),
}

impl Needs {
    pub fn has_step(&self, step: usize) -> bool {
        self.steps[step]
    }

    pub fn has_cell(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    /// The places of `follow` are wanted too.
    pub fn find(flow: &Flow<'_>, follow: Option<ObjectId>) -> Needs {
        let mut needs = Needs { steps: vec![false; flow.steps.len()], cells: FxHashSet::default() };
        let mut waiting = first_needs(flow);
        waiting.extend(follow.map(|object| Need::Cells(Cells::One(Cell::Column(object, BODY)))));
        let mut sources = sources(flow);
        let mut jumps = Jumps::of(flow);
        let mut writers = Writers::of(flow);
        let mut is_called = vec![false; flow.routines.len()];
        let mut listed = FxHashSet::default();
        while let Some(need) = waiting.pop() {
            match need {
                Need::Step(at) | Need::Effect(at) if !flow.steps[at].is_reachable => {}
                Need::Step(at) => {
                    if !std::mem::replace(&mut needs.steps[at], true) {
                        waiting.append(&mut sources[at]);
                        jumps.take_over(at, &mut waiting);
                    }
                }
                Need::Effect(at) => {
                    waiting.push(Need::Step(at));
                    let routine = flow.steps[at].routine;
                    if !std::mem::replace(&mut is_called[routine], true) {
                        waiting.extend(flow.routines[routine].callers.iter().map(|&caller| Need::Effect(caller)));
                    }
                }
                Need::Cells(cells) => {
                    if listed.insert(cells) {
                        for cell in cells.list(flow.program) {
                            needs.cells.insert(cell);
                            writers.take(cell, &mut waiting);
                        }
                    }
                }
            }
        }
        needs
    }
}

fn first_needs(flow: &Flow<'_>) -> Vec<Need> {
    let mut needs = Vec::from_iter(flow.routines[flow.goal].steps.clone().map(Need::Step));
    needs.extend(flow.program.objects.indices().map(|object| Need::Cells(Cells::One(Cell::Column(object, LIFE)))));
    let may_recur = routines_that_may_recur(flow);
    for (at, step) in flow.reachable() {
        if step.accesses.always_matters || step.callees.iter().any(|&callee| may_recur[callee]) {
            needs.push(Need::Effect(at));
        }
    }
    needs
}

/// They are what is left once those that call nothing are taken away, again and again.
fn routines_that_may_recur(flow: &Flow<'_>) -> Vec<bool> {
    let mut calls = vec![0; flow.routines.len()];
    for step in &flow.steps {
        calls[step.routine] += step.callees.len();
    }
    let mut ending = Vec::from_iter((0..calls.len()).filter(|&routine| calls[routine] == 0));
    while let Some(routine) = ending.pop() {
        for &caller in &flow.routines[routine].callers {
            let outer = flow.steps[caller].routine;
            calls[outer] -= 1;
            if calls[outer] == 0 {
                ending.push(outer);
            }
        }
    }
    calls.into_iter().map(|left| left > 0).collect()
}

/// A register that serves one clause or one `OR` at a time, and so is no cell.
fn passing(flow: &Flow<'_>, cells: Cells) -> Option<Register> {
    let Cells::One(Cell::Register(register)) = cells else { return None };
    let is_temporary = register.index >= flow.program.code.lasting_registers[register.kind];
    (is_temporary || register == register::BLOCK_HELD.into()).then_some(register)
}

/// For each step, where all that it goes by comes from.
fn sources(flow: &Flow<'_>) -> Vec<Vec<Need>> {
    let mut holds = vec![Vec::new(); flow.routines.len()];
    for (at, step) in flow.steps.iter().enumerate().filter(|(_, step)| step.op == Op::Hold) {
        holds[step.routine].push(Need::Step(at));
    }
    let mut all = Vec::with_capacity(flow.steps.len());
    let mut setters: FxHashMap<Register, Vec<Need>> = FxHashMap::default();
    // For each depth of event, the steps of its `else` chain since the last `else`.
    let mut chains: FxHashMap<u8, Vec<Need>> = FxHashMap::default();
    let mut last_phrase = None;
    for (at, step) in flow.steps.iter().enumerate() {
        let here = Need::Step(at);
        let mut sources = Vec::new();
        for read in &step.accesses.reads {
            match passing(flow, read.cells) {
                Some(register) => sources.extend(setters.get(&register).into_iter().flatten()),
                None => sources.push(Need::Cells(read.cells)),
            }
        }
        for register in step.accesses.writes.iter().filter_map(|write| passing(flow, write.cells)) {
            let setters = setters.entry(register).or_default();
            if step.op != (Op::SetWhole { to: register::BLOCK_HELD, value: 1 }) {
                setters.clear();
            }
            setters.push(here);
        }
        match step.op {
            Op::ClearRan { depth } => _ = chains.insert(depth, vec![here]),
            Op::SetRan { depth } => chains.entry(depth).or_default().push(here),
            Op::JumpIfRan { depth, .. } => sources.extend(chains.insert(depth, vec![here]).unwrap_or_default()),
            Op::CallPhrase { .. } => {
                sources.extend(&holds[step.callees[0]]);
                last_phrase = Some(here);
            }
            Op::EndUse { .. } => sources.extend(last_phrase),
            _ => {}
        }
        all.push(sources);
    }
    all
}

/// The steps that write each cell. Each is given out once.
struct Writers {
    names: FxHashMap<Cell, Vec<Cells>>,
    steps: FxHashMap<Cells, Vec<Need>>,
}

impl Writers {
    fn of(flow: &Flow<'_>) -> Writers {
        let mut writers = Writers { names: FxHashMap::default(), steps: FxHashMap::default() };
        for (at, step) in flow.reachable() {
            for write in &step.accesses.writes {
                writers.steps.entry(write.cells).or_default().push(Need::Effect(at));
            }
        }
        for &cells in writers.steps.keys() {
            for cell in cells.list(flow.program) {
                writers.names.entry(cell).or_default().push(cells);
            }
        }
        writers
    }

    fn take(&mut self, cell: Cell, out: &mut Vec<Need>) {
        for cells in self.names.remove(&cell).unwrap_or_default() {
            out.extend(self.steps.remove(&cells).unwrap_or_default());
        }
    }
}

/// The jumps over each step, as a segment tree whose leaves are the steps.
struct Jumps(Vec<Vec<usize>>);

impl Jumps {
    fn of(flow: &Flow<'_>) -> Jumps {
        let mut jumps = Jumps(vec![Vec::new(); 2 * flow.steps.len()]);
        for (at, step) in flow.reachable() {
            for target in step.jumps() {
                jumps.add(at, if target > at { at + 1..target } else { target..at });
            }
        }
        jumps
    }

    fn add(&mut self, jump: usize, over: Range<usize>) {
        let leaves = self.0.len() / 2;
        let (mut low, mut high) = (leaves + over.start, leaves + over.end);
        while low < high {
            if low % 2 == 1 {
                self.0[low].push(jump);
            }
            if high % 2 == 1 {
                self.0[high - 1].push(jump);
            }
            low = low.div_ceil(2);
            high /= 2;
        }
    }

    fn take_over(&mut self, step: usize, out: &mut Vec<Need>) {
        let mut node = self.0.len() / 2 + step;
        while node > 0 {
            out.extend(self.0[node].drain(..).map(Need::Step));
            node /= 2;
        }
    }
}
