//! Going through a routine's instructions in order: jumps, the places where ways meet, and loops.

use super::cells::type_of;
use super::knowledge::{Cell, Field, Knowledge, Known, Unwritten};
use super::{Emitter, FunctionKey};
use crate::profile::REACHED;
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, Value};
use fastloop_program::{Address, SubjectId, register};
use std::collections::{BTreeMap, BTreeSet};

/// A function is cut at the next good place after so many instructions, and at any clause after twice as many.
pub(super) const LONG_FUNCTION: usize = 2_500;
/// How many of a loop's wholes, and of its decimals, stay in the processor's registers.
const MOST_CARRIED: usize = 7;

/// A jump forward. Its block is still empty.
pub(super) struct Edge {
    block: Block,
    known: Knowledge,
}

/// One writing of a run of instructions.
pub(super) struct Walk {
    /// Tells it from the other writings of the same instructions.
    pub path: u64,
    pub start: u32,
    end: u32,
    ahead: BTreeMap<u32, Vec<Edge>>,
}

pub(super) struct OpenLoop {
    /// Its walk's path, and its start.
    key: (u64, u32),
    end: u32,
    head: Block,
    assumed: Knowledge,
    /// The parameters of its head.
    carried: Vec<Cell>,
    read: Vec<Cell>,
    /// It has no loop inside it, and calls nothing.
    is_tight: bool,
}

#[derive(Default)]
pub(super) struct LoopLessons {
    changed: BTreeSet<Cell>,

    carried: Vec<Cell>,
    /// Now, or else at every length of the trail.
    rebound: BTreeSet<(bool, SubjectId)>,
    loses_own: bool,
    loses_own_object: bool,
    loses_own_life: bool,
}

impl Emitter<'_, '_> {
    /// Writes the instructions from `start` to before `end`, and gives the jumps that go on from there.
    fn walk(&mut self, start: u32, end: u32, step: u64) -> BTreeMap<u32, Vec<Edge>> {
        let outer = self.walks.last().map_or(0, |walk| walk.path);
        let path = (outer.rotate_left(23) ^ step).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.walks.push(Walk { path, start, end, ahead: BTreeMap::new() });
        self.at = start;
        loop {
            let at = self.at;
            if self.is_live && (at >= end || self.walk_mut().ahead.contains_key(&at)) {
                self.jump_ahead(at);
            }
            if !self.is_live {
                let Some(next) = self.walk_mut().ahead.first_entry().filter(|next| *next.key() < end) else { break };
                let (at, edges) = next.remove_entry();
                self.at = at;
                self.close_loops(path, at);
                self.join(edges);
            }
            self.close_loops(path, self.at);
            self.instruction_or_exit();
            self.at += 1;
        }
        self.close_loops(path, u32::MAX);
        self.walks.pop().expect("it was pushed above").ahead
    }

    fn walk_mut(&mut self) -> &mut Walk {
        self.walks.last_mut().expect("instructions are written within a walk")
    }

    /// For a whole routine. It is live afterwards if anything comes to the end.
    pub(super) fn walk_to_end(&mut self, start: u32, end: u32, step: u64) {
        let mut ahead = self.walk(start, end, step);
        if let Some(edges) = ahead.remove(&end) {
            self.join(edges);
        }
        assert!(ahead.is_empty(), "no jump leaves its routine");
        self.at = end;
    }

    /// For a second writing of some of the present routine.
    pub(super) fn walk_apart(&mut self, start: u32, end: u32) {
        let at = self.at;
        for (target, edges) in self.walk(start, end, at.into()) {
            self.walk_mut().ahead.entry(target).or_default().extend(edges);
        }
        self.at = at;
    }

    fn instruction_or_exit(&mut self) {
        let at = self.at;
        if self.routines.starts_clause(at) {
            self.known.unwritten = Unwritten::default();
        }
        if !self.notes.has(at, REACHED) {
            return self.leave(at.into());
        }
        if self.routines.starts_clause(at) && self.walks.len() == 1 {
            let is_good_place =
                self.known.scopes.is_empty() && self.loops.is_empty() && self.walk_mut().ahead.is_empty();
            if self.size > if is_good_place { LONG_FUNCTION } else { 2 * LONG_FUNCTION } {
                self.unit.function(FunctionKey::entry(at));
                return self.leave(at.into());
            }
        }
        if let Some(end) = self.routines.end_of_loop(at) {
            self.open_loop(end);
        }
        self.size += 1;
        self.following = &self.code.lean.ops[at as usize + 1..];
        self.instruction(&self.code.lean.ops[at as usize]);
    }

    fn jump_ahead(&mut self, target: u32) {
        let block = self.builder.create_block();
        self.ins().jump(block, &[]);
        self.add_edge(block, target);
        self.is_live = false;
    }

    fn add_edge(&mut self, block: Block, target: u32) {
        let known = Knowledge { unwritten: Unwritten::default(), ..self.known.clone() };
        self.walk_mut().ahead.entry(target).or_default().push(Edge { block, known });
    }

    fn is_cold(&self, target: u32) -> bool {
        !self.notes.has(target, REACHED) && self.walks.last().is_some_and(|walk| target < walk.end)
    }

    /// No jump lands where a part of an expression is in use.
    pub(super) fn go_to(&mut self, target: Address) {
        let target = target.raw();
        self.known.unwritten = Unwritten::default();
        if target <= self.at {
            self.jump_back(target);
        } else if self.is_cold(target) {
            self.leave(target.into());
        } else {
            self.jump_ahead(target);
        }
    }

    pub(super) fn go_to_unless(&mut self, holds: Value, target: Address) {
        if let Some(limits) = &mut self.kernel {
            debug_assert!(limits.verdict.is_none(), "a kernel has one test");
            limits.verdict = Some(holds);
            return;
        }
        let otherwise = if self.is_cold(target.raw()) { self.cold_block() } else { self.builder.create_block() };
        let following = if self.is_cold(self.at + 1) { self.cold_block() } else { self.builder.create_block() };
        self.ins().brif(holds, following, &[], otherwise, &[]);
        if target.raw() > self.at && !self.is_cold(target.raw()) {
            self.add_edge(otherwise, target.raw());
        } else {
            let known = self.known.clone();
            self.builder.switch_to_block(otherwise);
            self.go_to(target);
            self.known = known;
        }
        self.builder.switch_to_block(following);
        self.is_live = true;
    }

    fn join(&mut self, mut edges: Vec<Edge>) {
        self.is_live = true;
        if let [_] = edges[..] {
            let Edge { block, known } = edges.remove(0);
            self.builder.switch_to_block(block);
            self.known = known;
            return;
        }
        let mut shared = edges[0].known.clone();
        for edge in &edges[1..] {
            shared.keep_shared(&edge.known);
        }
        // These are soon read, so they are worth a register.
        let mut passed = vec![Field::HasResult.into(), Field::Ran.into(), register::BLOCK_HELD.into()];
        passed.extend(self.loops.last().iter().flat_map(|open| &open.carried));
        passed.sort_unstable();
        passed.dedup();
        let is_at_hand = |known: Known| known.value.is_some() || known.bits().is_some();
        passed.retain(|&cell| !is_at_hand(shared.of(cell)) && edges.iter().all(|edge| is_at_hand(edge.known.of(cell))));

        let joined = self.builder.create_block();
        for &cell in &passed {
            let value = self.builder.append_block_param(joined, type_of(cell));
            shared.cells.insert(cell, Known { value: Some(value), ..shared.of(cell) });
        }
        for Edge { block, known } in edges {
            self.builder.switch_to_block(block);
            let arguments = Vec::from_iter(
                passed.iter().map(|&cell| BlockArg::Value(self.value_of(known.of(cell), type_of(cell)))),
            );
            self.ins().jump(joined, &arguments);
        }
        self.builder.switch_to_block(joined);
        self.known = shared;
    }

    fn open_loop(&mut self, end: u32) {
        let key = (self.walk_mut().path, self.at);
        if let Some(outer) = self.loops.last_mut() {
            outer.is_tight = false;
        }
        let lessons = self.lessons.loops.entry(key).or_default();
        let is_constant = |cell: &Cell| self.known.of(*cell).bits().is_some() && !lessons.changed.contains(cell);
        let carried = Vec::from_iter(lessons.carried.iter().copied().filter(|cell| !is_constant(cell)));
        let arguments = self.carry(&carried);

        let (known, lessons) = (&mut self.known, &self.lessons.loops[&key]);
        known.cells.retain(|cell, known| {
            known.kept = known.kept.filter(|_| !lessons.changed.contains(cell));
            // A value that the loop does not carry would only take a register from those that it does.
            known.value = None;
            known.kept.is_some()
        });
        known.only.retain(|&(trail, subject), _| !lessons.rebound.contains(&(trail.is_none(), subject)));
        known.own = known.own.filter(|_| !lessons.loses_own);
        known.own_object = known.own_object.filter(|_| !lessons.loses_own_object);
        known.own_lives &= !lessons.loses_own_life;
        known.columns.clear();
        known.unwritten = Unwritten::default();

        let head = self.builder.create_block();
        self.ins().jump(head, &arguments);
        let assumed = self.known.clone();
        for &cell in &carried {
            let value = self.builder.append_block_param(head, type_of(cell));
            self.known.cells.insert(cell, Known { value: Some(value), ..self.known.of(cell) });
        }
        self.builder.switch_to_block(head);
        self.loops.push(OpenLoop { key, end, head, assumed, carried, read: Vec::new(), is_tight: true });
        self.check_work(0);
    }

    fn carry(&mut self, cells: &[Cell]) -> Vec<BlockArg> {
        cells.iter().map(|&cell| BlockArg::Value(self.get(cell))).collect()
    }

    fn jump_back(&mut self, target: u32) {
        let key = (self.walk_mut().path, target);
        let Some(open) = self.loops.iter().rfind(|open| open.key == key) else { return self.leave(target.into()) };
        let (assumed, known) = (&open.assumed, &self.known);
        assert_eq!(assumed.scopes.len(), known.scopes.len(), "a pass ends inside what it began in");
        let lessons = self.lessons.loops.get_mut(&key).expect("an open loop has lessons");
        let mut is_new = false;
        for (&cell, before) in &assumed.cells {
            is_new |= before.kept != known.of(cell).kept && lessons.changed.insert(cell);
        }
        for (key @ &(trail, subject), before) in &assumed.only {
            is_new |= known.only.get(key) != Some(before) && lessons.rebound.insert((trail.is_none(), subject));
        }
        for (is_lost, lesson) in [
            (assumed.own.is_some() && assumed.own != known.own, &mut lessons.loses_own),
            (assumed.own_object.is_some() && assumed.own_object != known.own_object, &mut lessons.loses_own_object),
            (assumed.own_lives && !known.own_lives, &mut lessons.loses_own_life),
        ] {
            is_new |= is_lost;
            *lesson |= is_lost;
        }
        self.lessons.are_new |= is_new;
        let (head, carried) = (open.head, open.carried.clone());
        let arguments = self.carry(&carried);
        self.ins().jump(head, &arguments);
        self.is_live = false;
    }

    fn close_loops(&mut self, path: u64, at: u32) {
        while let Some(open) = self.loops.pop_if(|open| open.key.0 == path && open.end < at) {
            let lessons = self.lessons.loops.get_mut(&open.key).expect("an open loop has lessons");
            if !open.is_tight {
                continue;
            }
            for cell in open.read {
                let alike = lessons.carried.iter().filter(|&&other| type_of(other) == type_of(cell)).count();
                if alike < MOST_CARRIED && !lessons.carried.contains(&cell) {
                    lessons.carried.push(cell);
                    self.lessons.are_new = true;
                }
            }
        }
    }

    /// Only what a pass reads before it writes is worth carrying into it.
    pub(super) fn note_read(&mut self, cell: Cell) {
        let is_at_hand = self.peek(cell).value.is_some() || self.peek(cell).bits().is_some();
        if let Some(open) = self.loops.last_mut()
            && !is_at_hand
            && cell.is_register()
            && !open.read.contains(&cell)
        {
            open.read.push(cell);
        }
    }

    /// One that is made on the usual way, and so takes all the processor's registers.
    pub(super) fn note_call(&mut self) {
        self.known.forget_values();
        if let Some(open) = self.loops.last_mut() {
            open.is_tight = false;
        }
    }
}
