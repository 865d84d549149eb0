//! Code for whole runs of events: a routine, and the turns that instances take at a `for each` group.

use super::Routine;
use super::assembler::Label;
use super::events::Writer;
use super::work;
use crate::meaning::Trigger;
use crate::{EventId, Home};
use fastloop_program::{Among, ClauseId, FunctionId, GroupId, Op};
use std::collections::BTreeMap;

/// Where a `return` goes.
#[derive(Clone, Copy)]
pub(super) struct Exits {
    pub turn: Label,
    pub call: Label,
}

impl Writer<'_> {
    /// Writes each routine that has been named, and those that they name in turn.
    pub fn routines(&mut self, by_trigger: &BTreeMap<Trigger, Vec<EventId>>) {
        let mut written = 0;
        while let Some((&routine, &entry)) = self.emitter.routines.get_index(written) {
            written += 1;
            self.place(entry);
            self.pass_work = 1;
            let call = self.label();
            self.exits = Some(Exits { turn: call, call });
            match routine {
                Routine::Triggered(trigger) => {
                    self.triggered(trigger, entry, call, by_trigger.get(&trigger).map_or(&[], Vec::as_slice))
                }
                Routine::Body(phrase) => {
                    self.in_one_turn(&self.outline.bodies[phrase], call);
                    self.place(call);
                    self.op(Op::Return { work: self.pass_work + 2 });
                }
                Routine::Rest(wait) => {
                    self.rest(self.waits[wait]);
                    self.op(Op::Return { work: self.pass_work + 1 });
                }
            }
        }
    }

    /// A loop's events lie one after another and end in one count-test-jump.
    fn triggered(&mut self, trigger: Trigger, entry: Label, end: Label, events: &[EventId]) {
        match trigger {
            Trigger::Loop(id) => {
                self.roots(events);
                self.op(Op::NextPass {
                    index: self.emitter.layout.loop_index(id),
                    work: self.pass_work,
                    target: entry,
                });
                self.op(Op::Return { work: 2 });
            }
            Trigger::Each(id, subject) => {
                self.op(Op::NextTurn { index: self.emitter.layout.loop_index(id), work: 1, target: end });
                self.roots(events);
                self.op(Op::Charge { work: self.pass_work });
                self.op(Op::Jump { target: entry });
                self.place(end);
                self.op(Op::Return { work: 2 + work::breadth(subject, self.emitter.symbols) / 2 });
            }
            Trigger::Call(function) => {
                self.roots(events);
                self.place(end);
                self.hand_over_result(function);
                self.op(Op::Return { work: self.pass_work + 1 });
            }
            Trigger::StartOfLevel | Trigger::Press(_) | Trigger::EndOfFrame => {
                unreachable!("the frame runs these itself")
            }
        }
    }

    /// Going back restores the result of any outer call of the same function.
    fn hand_over_result(&mut self, function: FunctionId) {
        if let Some(&result) = self.emitter.symbols.results.get(&function) {
            let result = self.emitter.layout.register(result);
            self.emitter.copy(result, Some(self.emitter.layout.handover(result.kind)));
        }
    }

    /// The events, behind an instruction that may jump past them all.
    pub fn roots_unless(&mut self, events: &[EventId], skip: impl FnOnce(Label) -> Op) {
        let end = self.label();
        self.op(skip(end));
        self.roots(events);
        self.place(end);
    }

    /// Events at the top depth that have one trigger, or none.
    pub fn roots(&mut self, events: &[EventId]) {
        let outline = self.outline;
        for run in events.chunk_by(|&a, &b| outline.event(a).home == outline.event(b).home) {
            match outline.event(run[0]).home {
                Home::Game => {
                    for (at, &event) in run.iter().enumerate() {
                        self.root(event, run.get(at + 1).copied());
                    }
                }
                Home::Each(group) => self.turns(group, run),
                Home::Phrase(_) => unreachable!("a body is a routine of its own"),
            }
        }
    }

    fn turns(&mut self, group: GroupId, events: &[EventId]) {
        let event = self.outline.event(events[0]);
        let first = event.conditions.start;
        let owner = self.emitter.symbols.named(self.emitter.symbols.group_selves[&group]);
        let among = match event.trigger {
            Some(Trigger::Loop(_) | Trigger::Each(..)) => Among::Loop,
            Some(Trigger::Call(_)) => Among::Call,
            Some(Trigger::StartOfLevel | Trigger::Press(_) | Trigger::EndOfFrame) | None => Among::All,
        };
        let [next, alone, turn_end, end] = [(); 4].map(|()| self.label());
        self.emitter.assembler.start_clause(first);
        self.skip_if_inactive(group, first, end);
        self.op(Op::BeginTurns { subject: self.emitter.plain(owner), among, first, alone, end });
        self.place(next);
        self.op(Op::NextSelf {
            first,
            end,
            returned: self.exits.filter(|_| among == Among::Call).map_or(end, |exits| exits.call),
        });
        self.place(alone);

        let outer_work = std::mem::replace(&mut self.pass_work, 2);
        let outer_exits = self.exits;
        self.exits = outer_exits.map(|exits| Exits { turn: turn_end, ..exits });
        self.in_one_turn(events, turn_end);
        self.exits = outer_exits;
        self.place(turn_end);
        self.op(Op::Charge { work: self.pass_work });
        self.pass_work = outer_work + 1;
        self.op(Op::EndTurn { next });
        self.place(end);
    }

    /// Events that run for one `self`, if there is one, for as long as it lives.
    fn in_one_turn(&mut self, events: &[EventId], end: Label) {
        let mut may_be_gone = false;
        for (at, &id) in events.iter().enumerate() {
            let event = self.outline.event(id);
            if may_be_gone {
                self.op(Op::SkipIfSelfGone { event: event.conditions.start, target: end });
            }
            self.root(id, events.get(at + 1).copied());
            may_be_gone = event.own.is_some_and(|own| self.may_create_or_destroy(own));
        }
    }

    pub fn skip_if_inactive(&mut self, group: GroupId, event: ClauseId, target: Label) {
        if self.can_be_off[group] {
            self.op(Op::SkipIfInactive { group, event, target });
        }
    }
}
