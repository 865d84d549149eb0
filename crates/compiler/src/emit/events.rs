//! Code for events: their blocks, repeats, `else` chains and children.

use super::assembler::Label;
use super::turns::Exits;
use super::volatility::{Objects, Volatility};
use super::work::{self, EIGHTHS};
use super::{Emitter, Place, Routine};
use crate::meaning::{Action, Condition, Lowered, Repeat, TermId};
use crate::{EventId, Home, Outline};
use fastloop_program::{
    ClauseId, GroupId, GroupStart, IndexVec, ObjectListId, Op, Program, SubjectId, Type, WaitId, WrappingRange, ids_in,
    register,
};
use fastloop_syntax::Role;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Work is charged at the end of each pass, for this much of each of its events. An event that is
/// longer pays for the rest as it goes, so one that stops at its first condition costs little.
const PREPAID_WORK: u32 = 4;
const WORK_PER_CHARGE: u32 = 8;

pub(super) struct Writer<'a> {
    pub emitter: Emitter<'a>,
    pub outline: &'a Outline,
    /// The clause of each wait that has been written.
    pub waits: IndexVec<WaitId, ClauseId>,
    pub exits: Option<Exits>,
    /// Whether it or one around it is ever off.
    pub can_be_off: IndexVec<GroupId, bool>,
    volatility: Volatility,
    /// What the present event at the top depth may create or destroy.
    volatile: Objects,
    /// The subjects whose selection is already fixed at this point of the event.
    pinned: Vec<SubjectId>,
    /// Those that this point is inside, the innermost last.
    repeats: Vec<OpenRepeat>,
    /// By the subjects whose members they hold.
    object_lists: FxHashMap<Vec<SubjectId>, ObjectListId>,
    /// The work of one pass of the present routine, and of the present event since it last paid.
    pub pass_work: u32,
    prepaid: u32,
    unpaid: u32,
}

#[derive(Clone, Copy)]
struct OpenRepeat {
    event: EventId,
    next_pass: Label,
    done: Label,
}

fn groups_that_can_be_off(outline: &Outline, program: &Program) -> IndexVec<GroupId, bool> {
    let mut can_be_off: IndexVec<GroupId, bool> =
        program.groups.iter().map(|group| group.starts != GroupStart::Active).collect();
    for clause in &outline.clauses {
        if let Some(&Action::Switch { group, on: false, .. }) = clause.action() {
            can_be_off[group] = true;
        }
    }
    for (id, group) in program.groups.iter_enumerated() {
        if let Some(parent) = group.parent {
            can_be_off[id] |= can_be_off[parent];
        }
    }
    can_be_off
}

impl<'a> Writer<'a> {
    pub fn new(emitter: Emitter<'a>, outline: &'a Outline, program: &Program) -> Self {
        let volatility = Volatility::new(outline, emitter.symbols);
        Writer {
            volatility,
            can_be_off: groups_that_can_be_off(outline, program),
            ..Writer::of_probe(emitter, outline)
        }
    }

    /// For the bodies of conditions alone, which are in no group and have no actions.
    pub fn of_probe(emitter: Emitter<'a>, outline: &'a Outline) -> Self {
        Writer {
            volatility: Volatility::default(),
            emitter,
            outline,
            waits: IndexVec::new(),
            exits: None,
            can_be_off: IndexVec::new(),
            volatile: Objects::NONE,
            pinned: Vec::new(),
            repeats: Vec::new(),
            object_lists: FxHashMap::default(),
            pass_work: 0,
            prepaid: 0,
            unpaid: 0,
        }
    }

    pub fn op(&mut self, op: Op) {
        self.emitter.op(op);
    }

    pub fn label(&mut self) -> Label {
        self.emitter.assembler.label()
    }

    pub fn place(&mut self, label: Label) {
        self.emitter.assembler.place(label);
    }

    pub fn root(&mut self, event: EventId, next: Option<EventId>) {
        self.volatile = self.volatility.of_event(self.outline, event);
        self.prepaid = 0;
        self.unpaid = 0;
        self.event(event, next);
        // Even an event that is only a trigger takes time under a debugger.
        self.pass_work += self.prepaid.max(1) + self.unpaid / 2;
    }

    /// What follows a `wait` in its event. The waiting has fixed the selection of all that was named before it.
    pub fn rest(&mut self, wait: ClauseId) {
        let event = self.outline.clause(wait).event;
        self.volatile = Objects::ALL;
        self.prepaid = 0;
        self.unpaid = 0;
        self.emitter.assembler.start_clause(wait);
        self.actions_and_children(event, wait + 1);
        self.pinned.clear();
        self.pass_work += self.prepaid + self.unpaid / 2;
    }

    /// Of the event at the top depth that was written last.
    pub fn may_create_or_destroy(&self, subject: SubjectId) -> bool {
        self.volatile != Objects::NONE && self.volatile.may_share(self.volatility.members(subject))
    }

    fn lowered(&self, clause: ClauseId) -> &'a Lowered {
        self.outline.clause(clause).lowered.as_ref().expect("only a game with no errors is written")
    }

    fn event(&mut self, id: EventId, next: Option<EventId>) {
        let event = self.outline.event(id);
        let depth = event.depth as u8;
        let has_else = next.is_some_and(|next| self.outline.starts_with_else(next));
        let end = self.label();
        let skipped = self.label();
        let outer_pins = self.pinned.len();
        let outer_repeats = self.repeats.len();
        let outer_unpaid = self.unpaid;
        if has_else && !self.outline.starts_with_else(id) {
            self.op(Op::ClearRan { depth });
        }
        if let Some(group) = event.group
            && event.depth == 0
        {
            self.skip_if_inactive(group, event.conditions.start, skipped);
        }
        self.conditions(id, end);
        self.op(Op::Ran { first: event.conditions.start, end: event.conditions.end });
        if has_else {
            self.op(Op::SetRan { depth });
        }
        if let Home::Phrase(phrase) = event.home
            && self.emitter.symbols.phrases.get(phrase).role() == Role::Condition
        {
            self.op(Op::Hold);
        }
        self.actions_and_children(id, event.actions.start);
        while self.repeats.len() > outer_repeats
            && let Some(repeat) = self.repeats.pop()
        {
            self.op(Op::Jump { target: repeat.next_pass });
            self.place(repeat.done);
            self.op(Op::EndRepeat);
        }
        self.place(end);
        if self.selects(event.clauses()) {
            self.op(Op::Undo);
        }
        self.place(skipped);
        self.pinned.truncate(outer_pins);
        // A child that failed early has paid for nothing, so its siblings must.
        self.unpaid = self.unpaid.max(outer_unpaid + u32::from(event.depth > 0));
    }

    /// Those after a `wait` are left for a routine of their own.
    fn actions_and_children(&mut self, id: EventId, from: ClauseId) {
        let event = self.outline.event(id);
        for clause in ids_in(from..event.actions.end) {
            if let Some(&Action::Wait { frames }) = self.outline.clause(clause).action() {
                return self.wait(clause, frames);
            }
            self.action(clause);
        }
        self.children(&event.children);
    }

    fn wait(&mut self, clause: ClauseId, frames: TermId) {
        let wait = self.waits.push(clause);
        self.emitter.entry(Routine::Rest(wait));
        self.clause(clause, |writer, lowered| {
            writer.emitter.bind_firsts(lowered);
            let frames = writer.emitter.value(&lowered.terms, frames).whole();
            writer.op(Op::Wait { wait, frames });
        });
    }

    fn children(&mut self, children: &[EventId]) {
        let any_selects = children.iter().any(|&child| self.selects(self.outline.clauses_under(child)));
        if any_selects {
            self.op(Op::Enter);
        }
        for (at, &child) in children.iter().enumerate() {
            self.event(child, children.get(at + 1).copied());
        }
        if any_selects {
            self.op(Op::Leave);
        }
    }

    /// Whether any of these clauses may change a selection.
    fn selects(&self, clauses: Range<ClauseId>) -> bool {
        ids_in(clauses).any(|clause| {
            self.lowered(clause).names().any(|subject| !self.emitter.symbols.is_self(subject))
                || matches!(self.outline.clause(clause).action(), Some(Action::Create { .. }))
        })
    }

    fn action(&mut self, clause: ClauseId) {
        let action = self.outline.clause(clause).action().expect("only a game with no errors is written");
        self.clause(clause, |writer, lowered| writer.emitter.action(lowered, action));
        if let (Action::Break, Some(repeat)) = (action, self.repeats.last()) {
            self.op(Op::Break { clause, end: self.outline.clauses_under(repeat.event).end, target: repeat.done });
        }
        if let Action::Return(_) = action {
            let Exits { turn, call } = self.exits.expect("`return` stands in a routine");
            self.op(Op::ReturnEarly { clause, turn, call });
        }
    }

    fn conditions(&mut self, id: EventId, end: Label) {
        let [deciding, last] = self.outline.test_order(id);
        let outer_repeats = self.repeats.len();
        // After a repeat, a false condition only ends the pass.
        let failed = |writer: &Self| writer.repeats[outer_repeats..].last().map_or(end, |repeat| repeat.next_pass);
        let or = self.outline.conditions(id).find(|(_, condition)| matches!(condition, Condition::Or { .. }));
        if let Some((_, &Condition::Or { logical })) = or {
            let mut blocks: Vec<_> = deciding.collect();
            if let (clause, head @ (Condition::Trigger(_) | Condition::Else)) = blocks[0] {
                self.condition(clause, head, end);
                blocks.remove(0);
            }
            self.blocks(&blocks, logical, end);
        } else {
            for (clause, condition) in deciding {
                self.condition(clause, condition, failed(self));
            }
        }
        for (clause, condition) in last {
            self.condition(clause, condition, failed(self));
        }
    }

    fn blocks(&mut self, conditions: &[(ClauseId, &Condition)], logical: bool, failed: Label) {
        let all_named = self.objects_named(conditions);
        for &(clause, _) in conditions {
            self.pin(self.lowered(clause));
        }
        self.op(Op::SetWhole { to: register::BLOCK_HELD, value: 0 });
        if all_named.is_some() {
            self.op(Op::Enter);
        }
        for block in conditions.split(|(_, condition)| matches!(condition, Condition::Or { .. })) {
            self.block(block);
        }
        if all_named.is_some() {
            self.op(Op::Leave);
        }
        self.op(Op::UnlessWithin { a: register::BLOCK_HELD, range: WrappingRange::only(1), target: failed });
        if let Some(objects) = all_named {
            self.op(Op::Unite { objects, logical });
        }
    }

    fn block(&mut self, conditions: &[(ClauseId, &Condition)]) {
        let outer_unpaid = self.unpaid;
        let next_block = self.label();
        for &(clause, condition) in conditions {
            self.condition(clause, condition, next_block);
        }
        self.op(Op::SetWhole { to: register::BLOCK_HELD, value: 1 });
        let named = self.objects_named(conditions);
        if let Some(objects) = named {
            self.op(Op::KeepBlock { objects });
        }
        self.place(next_block);
        if named.is_some() {
            self.op(Op::Undo);
        }
        // As with children: one that failed early has paid for nothing.
        if conditions.len() > 1 {
            self.unpaid = self.unpaid.max(outer_unpaid + 1);
        }
    }

    /// `None` if the conditions name no object.
    fn objects_named(&mut self, conditions: &[(ClauseId, &Condition)]) -> Option<ObjectListId> {
        let mut subjects: Vec<_> = conditions.iter().flat_map(|&(clause, _)| self.lowered(clause).names()).collect();
        let symbols = self.emitter.symbols;
        subjects.retain(|&subject| !symbols.is_self(subject) && !symbols.subject(subject).members.is_empty());
        if subjects.is_empty() {
            return None;
        }
        subjects.sort_unstable();
        subjects.dedup();
        let list = self.object_lists.entry(subjects).or_insert_with_key(|subjects| {
            let mut objects: Vec<_> = subjects
                .iter()
                .flat_map(|&subject| self.emitter.symbols.subject(subject).members.iter().copied())
                .collect();
            objects.sort_unstable();
            objects.dedup();
            self.emitter.code.object_lists.push(objects)
        });
        Some(*list)
    }

    fn condition(&mut self, clause: ClauseId, condition: &Condition, failed: Label) {
        let id = self.outline.clause(clause).event;
        let event = self.outline.event(id);
        match *condition {
            Condition::Else => {
                self.clause(clause, |writer, _| writer.op(Op::JumpIfRan { depth: event.depth as u8, target: failed }))
            }
            Condition::Repeat(Repeat::While(ref inner)) => {
                self.emitter.assembler.start_clause(clause);
                self.emitter.free_temporaries();
                let passes = self.emitter.temporary(Type::Whole).whole();
                self.op(Op::SetWhole { to: passes, value: i32::MAX });
                self.op(Op::BeginRepeat { passes });
                let done = self.begin_passes(id);
                self.clause(clause, |writer, lowered| writer.emitter.condition(lowered, inner, done));
            }
            Condition::Repeat(Repeat::Times(passes)) => self.clause(clause, |writer, lowered| {
                writer.emitter.bind_firsts(lowered);
                let passes = writer.emitter.value(&lowered.terms, passes).whole();
                writer.op(Op::BeginRepeat { passes });
                writer.begin_passes(id);
            }),
            Condition::Repeat(Repeat::ForEach(subject)) => self.clause(clause, |writer, _| {
                let work = work::breadth(subject, writer.emitter.symbols) / 2;
                if work > 0 {
                    writer.op(Op::Charge { work });
                }
                writer.op(Op::BeginForEach { subject: writer.emitter.plain(subject) });
                writer.begin_passes(id);
            }),
            _ => self.clause(clause, |writer, lowered| writer.emitter.condition(lowered, condition, failed)),
        }
    }

    /// Gives the label past the last pass.
    fn begin_passes(&mut self, event: EventId) -> Label {
        let repeat = OpenRepeat { event, next_pass: self.label(), done: self.label() };
        self.place(repeat.next_pass);
        self.op(Op::NextTurn { index: register::REPEAT_INDEX, work: PREPAID_WORK, target: repeat.done });
        self.repeats.push(repeat);
        self.prepaid = PREPAID_WORK;
        self.unpaid = 0;
        repeat.done
    }

    /// Writes what every clause has around its own code.
    fn clause(&mut self, clause: ClauseId, body: impl FnOnce(&mut Self, &'a Lowered)) {
        let declared = self.outline.clause(clause);
        let lowered = self.lowered(clause);
        self.emitter.place = Place::of(clause, self.outline.event(declared.event));
        self.emitter.assembler.start_clause(clause);
        self.op(Op::Before { clause, is_test: declared.role == Role::Condition });
        let is_trigger = matches!(declared.condition(), Some(Condition::Trigger(_)));
        self.pay(u32::from(!is_trigger) + lowered.terms.len() as u32 / EIGHTHS);
        self.pin(lowered);
        self.emitter.free_temporaries();
        body(self, lowered);
        self.op(Op::After { clause });
    }

    fn pay(&mut self, work: u32) {
        let prepaid = work.min(PREPAID_WORK - self.prepaid);
        self.prepaid += prepaid;
        self.unpaid += work - prepaid;
        if self.unpaid >= WORK_PER_CHARGE {
            let work = std::mem::take(&mut self.unpaid);
            self.op(Op::Charge { work });
        }
    }

    fn pin(&mut self, lowered: &Lowered) {
        if self.volatile == Objects::NONE {
            return;
        }
        for subject in lowered.names() {
            if !self.emitter.symbols.is_self(subject)
                && self.may_create_or_destroy(subject)
                && !self.pinned.contains(&subject)
            {
                self.pinned.push(subject);
                self.op(Op::Pin { subject });
            }
        }
    }
}
