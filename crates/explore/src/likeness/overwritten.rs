//! The globals and values that no frame reads before it has written them.
//!
//! A frame that leaves one alone, as for a frozen instance, hands it on to a frame that will not read it either. The goal
//! counts as reading first, since it is still tested when the game has ended and no event runs.

use super::accesses::{Access, Through};
use super::cells::{self, Cell, Cells};
use super::flow::Flow;
use super::needs::Needs;
use fastloop_program::{ObjectId, Op};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// Cells are followed through the code 64 at a time. Once that has taken so many steps, the rest are kept.
const MOST_STEPS: usize = 20_000_000;

/// With a bit for each cell: for whom it has surely been written on this frame.
#[derive(Clone, Copy, Default, PartialEq)]
struct Written {
    /// Every instance. A global has only this.
    all: u64,
    own: u64,
    /// Those selected. A condition that narrows can also fail, so what is learnt under it ends with its event.
    selected: u64,
}

impl Written {
    const EVERYTHING: Written = Written { all: u64::MAX, own: u64::MAX, selected: u64::MAX };

    fn on_both_ways(self, other: Written) -> Written {
        Written { all: self.all & other.all, own: self.own & other.own, selected: self.selected & other.selected }
    }

    fn seen(self, through: Through) -> u64 {
        match through {
            Through::Own => self.all | self.own,
            Through::Selection(_) => self.all | self.selected,
            Through::Anything => self.all,
        }
    }
}

/// For whom a step's write replaces what was there.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Nobody,
    Global,
    Own,
    Selected,
    Everybody,
}

pub(super) fn find(flow: &Flow<'_>, needs: &Needs) -> FxHashSet<Cell> {
    let reaches = reaches(flow);
    let mut lists: FxHashMap<Cells, Vec<Cell>> = FxHashMap::default();
    for (_, step) in flow.reachable() {
        for access in step.accesses.reads.iter().chain(&step.accesses.writes) {
            lists.entry(access.cells).or_insert_with(|| access.cells.list(flow.program));
        }
    }
    let candidates = candidates(flow, needs, &reaches, &lists);
    let unsettled = unsettled(flow);
    let length = flow.steps.len() + lists.values().map(Vec::len).sum::<usize>();
    let mut overwritten = FxHashSet::default();
    for batch in candidates.chunks(64).take(1 + MOST_STEPS / length) {
        let bits: FxHashMap<Cell, u64> = batch.iter().zip(0..).map(|(&cell, bit)| (cell, 1 << bit)).collect();
        let mask = |cells: &[Cell]| cells.iter().filter_map(|cell| bits.get(cell)).fold(0, |mask, bit| mask | bit);
        let is_settled = |cell: &Cell| matches!(cell, Cell::Column(object, _) if !unsettled.contains(object));
        let pass = Pass {
            flow,
            reaches: &reaches,
            masks: lists.iter().map(|(&cells, list)| (cells, mask(list))).collect(),
            settled: mask(&Vec::from_iter(batch.iter().copied().filter(is_settled))),
        };
        let read_first = pass.read_first(needs);
        overwritten.extend(batch.iter().filter(|cell| bits[*cell] & read_first == 0));
    }
    overwritten
}

fn reaches(flow: &Flow<'_>) -> Vec<Reach> {
    let mut reaches = Vec::with_capacity(flow.steps.len());
    // The steps before these are in a clause that runs for each instance of `lead`, and under some condition.
    let (mut clause_end, mut condition_end) = (0, 0);
    let mut lead = None;
    for (at, step) in flow.steps.iter().enumerate() {
        if let Op::Bind { kernel, done, .. } = step.op {
            clause_end = done.index();
            lead = step.binds_for_action().then(|| Through::Selection(step.code.kernels[kernel].subjects[0]));
        }
        if !step.binds_for_action() {
            condition_end = step.jumps().into_iter().fold(condition_end, usize::max);
        }
        let through = step.accesses.writes.first().filter(|_| step.accesses.replaces).map(|write| write.through);
        reaches.push(match through {
            Some(Through::Anything) if at >= clause_end => Reach::Global,
            Some(Through::Own) if at >= clause_end => Reach::Own,
            Some(Through::Selection(_)) if at < clause_end && through == lead => {
                if step.routine == 0 && at >= condition_end { Reach::Everybody } else { Reach::Selected }
            }
            _ => Reach::Nobody,
        });
    }
    reaches
}

/// The needed globals and plain values that some step replaces, in the order of the code.
fn candidates(flow: &Flow<'_>, needs: &Needs, reaches: &[Reach], lists: &FxHashMap<Cells, Vec<Cell>>) -> Vec<Cell> {
    let globals: FxHashSet<_> = flow.program.globals.iter().map(|global| global.register).collect();
    let is_plain = |cell: Cell| match cell {
        Cell::Register(register) => globals.contains(&register),
        Cell::Column(object, column) => cells::is_plain(&flow.program.objects[object], column),
        _ => false,
    };
    let mut named = FxHashSet::default();
    let mut known = FxHashSet::default();
    let mut candidates = Vec::new();
    for (at, step) in flow.reachable() {
        if reaches[at] != Reach::Nobody && named.insert(step.accesses.writes[0].cells) {
            let written = lists[&step.accesses.writes[0].cells].iter().copied();
            candidates.extend(written.filter(|&cell| needs.has_cell(cell) && is_plain(cell) && known.insert(cell)));
        }
    }
    candidates
}

/// The objects of which an event may read an instance that was not selected earlier in that event.
fn unsettled(flow: &Flow<'_>) -> FxHashSet<ObjectId> {
    let program = flow.program;
    if program.code.kernels.iter().any(|kernel| !kernel.attachments.is_empty()) {
        return program.objects.indices().collect();
    }
    let subjects: FxHashSet<_> = flow.reachable().filter_map(|(_, step)| step.accesses.unsettles).collect();
    subjects.into_iter().flat_map(|subject| &program.subjects[subject].members).copied().collect()
}

/// One batch of cells.
struct Pass<'a> {
    flow: &'a Flow<'a>,
    reaches: &'a [Reach],
    masks: FxHashMap<Cells, u64>,
    settled: u64,
}

impl Pass<'_> {
    /// The cells that a needed step may read as the frame before left them.
    fn read_first(&self, needs: &Needs) -> u64 {
        let before = self.written_before_each_step();
        let mut read_first = 0;
        for (at, step) in self.flow.reachable().filter(|&(at, _)| needs.has_step(at)) {
            for &Access { cells, through } in &step.accesses.reads {
                read_first |= self.masks[&cells] & !before[at].seen(through);
            }
        }
        read_first
    }

    fn written_before_each_step(&self) -> Vec<Written> {
        let Flow { steps, routines, goal, .. } = self.flow;
        let mut before = vec![Written::EVERYTHING; steps.len()];
        before[0] = Written::default();
        before[routines[*goal].steps.start] = Written::default();
        let mut waiting: VecDeque<usize> = self.flow.reachable().map(|(at, _)| at).collect();
        let mut is_waiting = vec![true; steps.len()];
        while let Some(at) = waiting.pop_front() {
            is_waiting[at] = false;
            let step = &steps[at];
            let (handed_on, after) = (self.handed_on(at, before[at]), self.after(at, &before));
            let entries = step.callees.iter().map(|&callee| (routines[callee].steps.start, handed_on));
            for (next, written) in step.next.iter().map(|&next| (next, after)).chain(entries) {
                let known = before[next].on_both_ways(written);
                if std::mem::replace(&mut before[next], known) == known {
                    continue;
                }
                let routine = &routines[steps[next].routine];
                let callers = if next + 1 == routine.steps.end { &routine.callers[..] } else { &[] };
                for &changed in callers.iter().chain([&next]) {
                    if !std::mem::replace(&mut is_waiting[changed], true) {
                        waiting.push_back(changed);
                    }
                }
            }
        }
        before
    }

    /// What holds at the start of the routine that the step runs.
    fn handed_on(&self, at: usize, written: Written) -> Written {
        let step = &self.flow.steps[at];
        let afresh = Written { all: written.all, own: 0, selected: 0 };
        match step.op {
            Op::Call { has_self: true, .. } => written,
            Op::Call { has_self: false, .. } => Written { own: 0, ..written },
            Op::StartLoop { has_self: true, .. } => Written { own: written.own, ..afresh },
            Op::CallPhrase { .. } => Written { own: self.written_for_user(at, written), ..afresh },
            _ => afresh,
        }
    }

    /// For the instance that is `self` in the phrase that this step calls.
    fn written_for_user(&self, call: usize, written: Written) -> u64 {
        let steps = &self.flow.steps[..call];
        let kernel = steps.iter().rev().find_map(|step| match step.op {
            Op::NextUse { kernel, .. } => Some(&step.code.kernels[kernel]),
            _ => None,
        });
        match kernel.expect("a phrase is called on a turn of its use").subjects.first() {
            Some(&subject) if subject == self.flow.program.own_subject() => written.own,
            Some(_) => written.selected,
            None => 0,
        }
    }

    fn after(&self, at: usize, before: &[Written]) -> Written {
        let step = &self.flow.steps[at];
        let mut written = before[at];
        let mask = || self.masks[&step.accesses.writes[0].cells];
        match self.reaches[at] {
            Reach::Nobody => {}
            Reach::Global => written.all |= mask(),
            Reach::Own => written.own |= mask(),
            Reach::Selected => written.selected |= mask() & self.settled,
            Reach::Everybody => written.all |= mask() & self.settled,
        }
        match step.op {
            Op::NextSelf { .. } => written.own = 0,
            // A loop or a phrase may run no times, but a call runs once.
            Op::Call { has_self, .. } => {
                let at_return = before[self.flow.routines[step.callees[0]].steps.end - 1];
                written.all |= at_return.all;
                written.own |= if has_self { at_return.own } else { 0 };
            }
            _ => {}
        }
        written
    }
}
