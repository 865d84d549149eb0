//! The instructions of the game and of the goal as one list of steps, and where each can lead.

use super::accesses::{Accesses, Lister};
use super::cells::{self, Cell, Cells};
use fastloop_program::{Address, Among, Code, Column, KernelKind, Op, Program, SubjectId, Type, Value};
use fastloop_runtime::World;
use fastloop_session::Loaded;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

pub(super) struct Flow<'a> {
    pub program: &'a Program,
    pub steps: Vec<Step<'a>>,
    /// The frame's own events are the first.
    pub routines: Vec<Routine>,
    /// The routine that is the goal's conditions.
    pub goal: usize,
}

pub(super) struct Step<'a> {
    /// Its targets are places among the steps.
    pub op: Op,
    pub code: &'a Code,
    pub routine: usize,
    pub accesses: Accesses,
    own: Option<SubjectId>,
    /// The steps of its own routine that can come next, and the routines that it can run before those.
    pub next: Vec<usize>,
    pub callees: Vec<usize>,
    pub is_reachable: bool,
}

/// It is entered at its first step, and left at its last.
pub(super) struct Routine {
    pub steps: Range<usize>,
    pub callers: Vec<usize>,
}

impl Step<'_> {
    /// The targets within its routine.
    pub fn jumps(&self) -> Vec<usize> {
        let mut targets = Vec::new();
        if called(self.op).is_none() {
            { self.op }.retarget(|target| targets.push(target.index()));
        }
        targets
    }

    /// Whether it starts an action for each selected instance.
    pub fn binds_for_action(&self) -> bool {
        matches!(self.op, Op::Bind { kernel, .. } if self.code.kernels[kernel].kind == KernelKind::Act)
    }
}

fn called(op: Op) -> Option<Address> {
    match op {
        Op::StartLoop { target, .. }
        | Op::StartLoopOver { target, .. }
        | Op::Call { target, .. }
        | Op::CallPhrase { target, .. } => Some(target),
        _ => None,
    }
}

impl<'a> Flow<'a> {
    pub fn new(loaded: &Loaded, goal: &'a Code, start: &'a World) -> Flow<'a> {
        let program = start.program();
        let mut flow = Flow { program, steps: Vec::new(), routines: Vec::new(), goal: 0 };
        flow.append(loaded, &program.code);
        flow.goal = flow.routines.len();
        flow.append(loaded, goal);
        flow.link_calls();
        flow.link_steps(start);
        flow.mark_reachable();
        flow
    }

    fn append(&mut self, loaded: &Loaded, code: &'a Code) {
        let outline = &loaded.compiled.outline;
        let first = self.steps.len();
        let mut routine_start = first;
        let last_halt = code.lean.ops.iter().rposition(|op| *op == Op::Halt);
        for (at, &(mut op)) in code.lean.ops.iter().enumerate() {
            op.retarget(|target| *target += first);
            let clause = code.lean.clause_at(Address::new(at));
            let own = clause.and_then(|clause| outline.event(outline.clause(clause).event).own);
            let lister = Lister { program: self.program, code, step: first + at, own, found: Accesses::default() };
            self.steps.push(Step {
                op,
                code,
                routine: self.routines.len(),
                accesses: lister.list(op),
                own,
                next: Vec::new(),
                callees: Vec::new(),
                is_reachable: false,
            });
            if matches!(op, Op::Return { .. }) || Some(at) == last_halt {
                self.routines.push(Routine { steps: routine_start..self.steps.len(), callers: Vec::new() });
                routine_start = self.steps.len();
            }
        }
        assert_eq!(routine_start, self.steps.len(), "a listing ends with a routine");
    }

    fn link_calls(&mut self) {
        let listing = &self.program.code.lean;
        for at in 0..self.steps.len() {
            let entries = match self.steps[at].op {
                Op::StartLoopNamed { .. } => listing.loop_entries.raw.clone(),
                Op::NextWait => listing.wait_entries.raw.clone(),
                op => Vec::from_iter(called(op)),
            };
            for entry in entries {
                let callee = self.steps[entry.index()].routine;
                assert_eq!(self.routines[callee].steps.start, entry.index(), "a routine is entered at its start");
                self.steps[at].callees.push(callee);
                self.routines[callee].callers.push(at);
            }
        }
    }

    fn link_steps(&mut self, start: &World) {
        let mut settings = Settings::new(self, start);
        let mut is_alone = false;
        for at in 0..self.steps.len() {
            let step = &self.steps[at];
            if let Op::BeginTurns { subject, among, .. } = step.op {
                is_alone = among == Among::Call && self.is_called_only_by(step.routine, subject);
            }
            self.steps[at].next = match step.op {
                Op::Return { .. } | Op::Halt => Vec::new(),
                Op::Jump { .. } | Op::Break { .. } | Op::ReturnEarly { .. } => step.jumps(),
                // Its kernel does what the steps that follow do.
                Op::Bind { .. } if step.binds_for_action() => vec![at + 1],
                Op::Bind { failed, .. } => vec![at + 1, failed.index()],
                Op::BeginTurns { alone, .. } if is_alone => vec![alone.index()],
                Op::EndTurn { .. } if is_alone => vec![at + 1],
                Op::UnlessColumnWithin { range, target, .. }
                    if settings
                        .values(step.accesses.reads[0].cells)
                        .is_some_and(|values| !values.iter().any(|&value| range.contains(value))) =>
                {
                    vec![target.index()]
                }
                _ => [vec![at + 1], step.jumps()].concat(),
            };
        }
    }

    /// Whether every caller hands on a `self` that is one of the subject's.
    fn is_called_only_by(&self, routine: usize, subject: SubjectId) -> bool {
        let members = |subject: SubjectId| &self.program.subjects[subject].members;
        let is_within = |own| members(own).iter().all(|object| members(subject).binary_search(object).is_ok());
        let mut callers = self.routines[routine].callers.iter().map(|&caller| &self.steps[caller]);
        callers.all(|caller| matches!(caller.op, Op::Call { has_self: true, .. }) && caller.own.is_some_and(is_within))
    }

    fn mark_reachable(&mut self) {
        let mut waiting = vec![0, self.routines[self.goal].steps.start];
        while let Some(at) = waiting.pop() {
            let step = &mut self.steps[at];
            if !std::mem::replace(&mut step.is_reachable, true) {
                waiting.extend(&step.next);
                waiting.extend(step.callees.iter().map(|&callee| self.routines[callee].steps.start));
            }
        }
    }

    pub fn reachable(&self) -> impl Iterator<Item = (usize, &Step<'a>)> {
        self.steps.iter().enumerate().filter(|(_, step)| step.is_reachable)
    }
}

/// The whole values that no event writes, such as those that switch a movement's features on.
struct Settings<'a> {
    start: &'a World,
    written: FxHashSet<Cell>,
    /// What any level gives any instance in each column.
    placed: FxHashMap<Column, FxHashSet<i32>>,
    known: FxHashMap<Cells, Option<FxHashSet<i32>>>,
}

impl<'a> Settings<'a> {
    fn new(flow: &Flow<'_>, start: &'a World) -> Settings<'a> {
        let writes = flow.steps.iter().flat_map(|step| &step.accesses.writes);
        let named: FxHashSet<Cells> = writes.map(|access| access.cells).collect();
        let written = named.into_iter().flat_map(|cells| cells.list(flow.program)).collect();
        let mut placed: FxHashMap<Column, FxHashSet<i32>> = FxHashMap::default();
        for (column, value) in flow.program.levels.iter().flat_map(|level| &level.settings).flatten() {
            if let Value::Whole(value) = *value {
                placed.entry(*column).or_default().insert(value);
            }
        }
        Settings { start, written, placed, known: FxHashMap::default() }
    }

    /// All that a read of these cells can ever give. `None` if they can change.
    fn values(&mut self, cells: Cells) -> Option<&FxHashSet<i32>> {
        if !self.known.contains_key(&cells) {
            self.known.insert(cells, self.gather(cells));
        }
        self.known[&cells].as_ref()
    }

    fn gather(&self, cells: Cells) -> Option<FxHashSet<i32>> {
        let Cells::OfMembers(subject, column) = cells else { return None };
        debug_assert_eq!(column.kind, Type::Whole);
        let program = self.start.program();
        // With no instance selected, every value is 0.
        let mut values = FxHashSet::from_iter([0]);
        values.extend(self.placed.get(&column).into_iter().flatten());
        for &id in &program.subjects[subject].members {
            let object = &program.objects[id];
            if !cells::is_plain(object, column) || self.written.contains(&Cell::Column(id, column)) {
                return None;
            }
            values.insert(object.start_wholes[column.index.index()]);
            values.extend(self.start.table(id).whole_column(column));
        }
        Some(values)
    }
}
