//! Code for events: their blocks, repeats, `else` chains and children.

use super::Emitter;
use super::assembler::Label;
use super::volatility::{Objects, volatile_objects};
use crate::meaning::{Action, Condition, Lowered, Repeat, Trigger};
use crate::{EventId, Outline};
use fastloop_program::{ClauseId, GroupStart, ObjectId, Op, Program, SubjectId, Type, WrappingRange, register};
use std::collections::{BTreeMap, BTreeSet};

/// Work is charged at the end of each pass, for this much of each of its events. An event that is
/// longer pays for the rest as it goes, so one that stops at its first condition costs little.
const PREPAID_WORK: u32 = 4;
const WORK_PER_CHARGE: u32 = 8;

pub(super) struct Writer<'a> {
    pub emitter: Emitter<'a>,
    outline: &'a Outline,
    /// For each group, whether it or one around it is ever off.
    can_be_off: Vec<bool>,
    volatile_by_root: BTreeMap<EventId, Objects>,
    volatile: Objects,
    /// The subjects whose selection is already fixed at this point of the event.
    pinned: Vec<SubjectId>,
    /// For each repeat that this point is inside, its next pass and its end.
    repeats: Vec<(Label, Label)>,
    /// The work of one pass of the present routine, and of the present event since it last paid.
    pass_work: u32,
    prepaid: u32,
    unpaid: u32,
}

impl<'a> Writer<'a> {
    pub fn new(emitter: Emitter<'a>, outline: &'a Outline, program: &Program) -> Self {
        let mut can_be_off: Vec<_> = program.groups.iter().map(|group| group.starts != GroupStart::Active).collect();
        for action in outline.clauses.iter().filter_map(|clause| clause.action()) {
            if let Action::Switch { group, on: false, .. } = action {
                can_be_off[*group as usize] = true;
            }
        }
        for (at, group) in program.groups.iter().enumerate() {
            can_be_off[at] |= group.parent.is_some_and(|parent| can_be_off[parent as usize]);
        }
        let volatile_by_root = volatile_objects(outline, emitter.symbols);
        let (pinned, repeats) = (Vec::new(), Vec::new());
        Writer {
            emitter,
            outline,
            can_be_off,
            volatile_by_root,
            volatile: Objects::default(),
            pinned,
            repeats,
            pass_work: 0,
            prepaid: 0,
            unpaid: 0,
        }
    }

    fn op(&mut self, op: Op) {
        self.emitter.op(op);
    }

    fn label(&mut self) -> Label {
        self.emitter.assembler.label()
    }

    fn place(&mut self, label: Label) {
        self.emitter.assembler.place(label);
    }

    /// The events of a loop or a function. A loop's lie one after another and end in one count-test-jump.
    pub fn routine(&mut self, trigger: Trigger, entry: Label, events: &[EventId]) {
        self.place(entry);
        self.pass_work = 1;
        let end = self.label();
        if let Trigger::Each(id, _) = trigger {
            self.op(Op::NextTurn { index: self.emitter.layout.loop_index(id), work: 1, target: end });
        }
        self.roots(events);
        let work = self.pass_work;
        match trigger {
            Trigger::Loop(id) => {
                self.op(Op::NextPass { index: self.emitter.layout.loop_index(id), work, target: entry })
            }
            Trigger::Each(..) => {
                [Op::Charge { work }, Op::Jump { target: entry }].into_iter().for_each(|op| self.op(op))
            }
            _ => {}
        }
        self.place(end);
        self.op(Op::Return { work: if matches!(trigger, Trigger::Call(_)) { work + 1 } else { 2 } });
    }

    pub fn roots(&mut self, events: &[EventId]) {
        for (at, &event) in events.iter().enumerate() {
            self.volatile = self.volatile_by_root.get(&event).copied().unwrap_or_default();
            (self.prepaid, self.unpaid) = (0, 0);
            self.event(event, events.get(at + 1).copied());
            self.pass_work += self.prepaid + self.unpaid / 2;
        }
    }

    fn lowered(&self, clause: ClauseId) -> &'a Lowered {
        self.outline.clause(clause).lowered.as_ref().expect("only a game with no errors is written")
    }

    fn event(&mut self, id: EventId, next: Option<EventId>) {
        let (outline, event) = (self.outline, self.outline.event(id));
        let (depth, has_else) = (event.depth as u8, next.is_some_and(|next| outline.starts_with_else(next)));
        let (end, skipped) = (self.label(), self.label());
        let (outer_pins, outer_repeats, outer_unpaid) = (self.pinned.len(), self.repeats.len(), self.unpaid);
        if has_else && !outline.starts_with_else(id) {
            self.op(Op::ClearRan { depth });
        }
        if let Some(group) = event.group.filter(|&group| event.depth == 0 && self.can_be_off[group as usize]) {
            self.op(Op::UnlessActive { group, negated: false, target: skipped });
        }
        self.conditions(id, end);
        if has_else {
            self.op(Op::SetRan { depth });
        }
        for clause in event.actions.clone() {
            let break_to = self.repeats.last().map(|repeat| repeat.1);
            self.clause(clause, |writer, lowered| {
                outline
                    .clause(clause)
                    .action()
                    .into_iter()
                    .for_each(|action| writer.emitter.action(lowered, action, break_to))
            });
        }
        let children_select = event.children.iter().any(|&child| self.selects(outline.clauses_under(child)));
        if children_select {
            self.op(Op::Enter);
        }
        for (at, &child) in event.children.iter().enumerate() {
            self.event(child, event.children.get(at + 1).copied());
        }
        if children_select {
            self.op(Op::Leave);
        }
        for (next_pass, done) in self.repeats.split_off(outer_repeats).into_iter().rev() {
            self.op(Op::Jump { target: next_pass });
            self.place(done);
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

    /// Whether any of these clauses may change a selection.
    fn selects(&self, mut clauses: std::ops::Range<ClauseId>) -> bool {
        clauses.any(|clause| {
            self.lowered(clause).names().next().is_some()
                || matches!(self.outline.clause(clause).action(), Some(Action::Create { .. }))
        })
    }

    fn conditions(&mut self, id: EventId, end: Label) {
        let all: Vec<_> = self.outline.conditions(id).collect();
        // `only one action` asks whether all the others held, so it is tested last wherever it stands.
        let (last, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|(_, condition)| matches!(condition, Condition::OnlyWhenNew));
        let outer_repeats = self.repeats.len();
        let run = |writer: &mut Self, conditions: &[(ClauseId, &Condition)]| {
            for &(clause, condition) in conditions {
                let failed = writer.repeats[outer_repeats..].last().map_or(end, |repeat| repeat.0);
                writer.condition(clause, condition, failed);
            }
        };
        match others
            .iter()
            .find_map(|(_, condition)| if let Condition::Or { logical } = condition { Some(*logical) } else { None })
        {
            Some(logical) => {
                let (head, blocks) =
                    others.split_at(usize::from(matches!(others[0].1, Condition::Trigger(_) | Condition::Else)));
                run(self, head);
                self.blocks(blocks, logical, end);
            }
            None => run(self, &others),
        }
        run(self, &last);
    }

    fn blocks(&mut self, conditions: &[(ClauseId, &Condition)], logical: bool, failed: Label) {
        let all_named = self.objects_named(conditions);
        conditions.iter().for_each(|&(clause, _)| self.pin(self.lowered(clause)));
        self.op(Op::SetWhole { to: register::BLOCK_HELD, value: 0 });
        if all_named.is_some() {
            self.op(Op::Enter);
        }
        for block in conditions.split(|(_, condition)| matches!(condition, Condition::Or { .. })) {
            let next_block = self.label();
            block.iter().for_each(|&(clause, condition)| self.condition(clause, condition, next_block));
            self.op(Op::SetWhole { to: register::BLOCK_HELD, value: 1 });
            let named = self.objects_named(block);
            named.into_iter().for_each(|objects| self.op(Op::KeepBlock { objects }));
            self.place(next_block);
            named.into_iter().for_each(|_| self.op(Op::Undo));
        }
        all_named.into_iter().for_each(|_| self.op(Op::Leave));
        self.op(Op::UnlessWithin { a: register::BLOCK_HELD, range: WrappingRange::only(1), target: failed });
        all_named.into_iter().for_each(|objects| self.op(Op::Unite { objects, logical }));
    }

    /// An index into the code's object lists; `None` if the conditions name no subject.
    fn objects_named(&mut self, conditions: &[(ClauseId, &Condition)]) -> Option<u32> {
        let subjects = conditions.iter().flat_map(|&(clause, _)| self.lowered(clause).names());
        let objects: BTreeSet<ObjectId> =
            subjects.flat_map(|subject| self.emitter.symbols.subject(subject).members.iter().copied()).collect();
        let lists = &mut self.emitter.code.object_lists;
        (!objects.is_empty()).then(|| {
            lists.push(objects.into_iter().collect());
            lists.len() as u32 - 1
        })
    }

    fn condition(&mut self, clause: ClauseId, condition: &Condition, failed: Label) {
        let event = self.outline.event(self.outline.clause(clause).event);
        match condition {
            Condition::Else => {
                self.clause(clause, |writer, _| writer.op(Op::JumpIfRan { depth: event.depth as u8, target: failed }))
            }
            Condition::Repeat(Repeat::While(inner)) => {
                self.emitter.assembler.start_clause(clause);
                self.emitter.free_temporaries();
                let passes = self.emitter.temporary(Type::Whole);
                self.op(Op::SetWhole { to: passes, value: i32::MAX });
                self.op(Op::BeginRepeat { passes });
                let done = self.begin_passes();
                self.clause(clause, |writer, lowered| writer.emitter.condition(lowered, inner, event.group, done));
            }
            Condition::Repeat(repeat) => self.clause(clause, |writer, lowered| {
                let begin = match *repeat {
                    Repeat::Times(passes) => {
                        writer.emitter.bind_firsts(lowered);
                        Op::BeginRepeat { passes: writer.emitter.value(&lowered.terms, passes).index }
                    }
                    Repeat::ForEach(subject) => Op::BeginForEach { subject: writer.emitter.plain(subject) },
                    Repeat::While(_) => unreachable!("it is written above"),
                };
                writer.op(begin);
                writer.begin_passes();
            }),
            _ => {
                self.clause(clause, |writer, lowered| writer.emitter.condition(lowered, condition, event.group, failed))
            }
        }
    }

    /// Gives the label past the last pass.
    fn begin_passes(&mut self) -> Label {
        let (next_pass, done) = (self.label(), self.label());
        self.place(next_pass);
        self.op(Op::NextTurn { index: register::REPEAT_INDEX, work: PREPAID_WORK, target: done });
        self.repeats.push((next_pass, done));
        (self.prepaid, self.unpaid) = (PREPAID_WORK, 0);
        done
    }

    /// Writes what every clause has around its own code.
    fn clause(&mut self, clause: ClauseId, body: impl FnOnce(&mut Self, &'a Lowered)) {
        let lowered = self.lowered(clause);
        self.emitter.assembler.start_clause(clause);
        self.op(Op::Before { clause });
        let is_trigger = matches!(self.outline.clause(clause).condition(), Some(Condition::Trigger(_)));
        self.pay(u32::from(!is_trigger) + lowered.terms.len() as u32 / 8);
        self.pin(lowered);
        self.emitter.free_temporaries();
        let leaves = matches!(self.outline.clause(clause).action(), Some(Action::Break));
        if leaves {
            self.op(Op::After { clause });
        }
        body(self, lowered);
        if !leaves {
            self.op(Op::After { clause });
        }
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
        for subject in lowered.names() {
            let is_volatile =
                || self.emitter.symbols.subject(subject).members.iter().any(|&object| self.volatile.may_hold(object));
            if self.volatile != Objects::default() && !self.pinned.contains(&subject) && is_volatile() {
                self.pinned.push(subject);
                self.op(Op::Pin { subject });
            }
        }
    }
}
