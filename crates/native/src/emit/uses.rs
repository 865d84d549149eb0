//! Uses of a sheet's own phrases. One with a single turn is just a call.

use super::Emitter;
use super::knowledge::{Binding, Field, Known};
use super::nesting::Start;
use crate::profile::{MANY, NONE, UNUSUAL};
use crate::raw::Service;
use fastloop_program::{Address, KernelId, KernelKind, Op};
use fastloop_runtime::Nesting;
use fastloop_runtime::native::{Stage, inside_use};

impl Emitter<'_, '_> {
    fn is_on_only_turn(&self) -> bool {
        self.peek(Field::Stage).bits() == Some(Stage::OnlyTurnTaken as u64)
    }

    /// Also writes the `NextUse` that follows, where there is just one turn.
    pub(super) fn begin_use(&mut self, op: &Op, id: KernelId) {
        let kernel = &self.code.kernels[id];
        let lead = kernel.subjects.first().copied();
        let others = kernel.subjects.get(1..).unwrap_or_default();
        // Whether another subject stands for the same instance must not depend on which member that is.
        let members = lead.map_or(&[][..], |lead| self.game.members(lead));
        let count_in = |other| members.iter().filter(|&&object| self.game.is_member(object, other)).count();
        let is_plain = others.iter().all(|&other| count_in(other) == 0 || count_in(other) == members.len());
        if !is_plain || !kernel.attachments.is_empty() || self.notes.has(self.at, NONE | MANY | UNUSUAL) {
            return self.hand_over(op);
        }
        let are_same = Vec::from_iter(others.iter().map(|&other| count_in(other) > 0));
        let work = (kernel.start_work + kernel.turn_work) as usize;
        self.afford(work);
        if let Some(lead) = lead {
            let binding = self.require_only(lead);
            self.set_cursor(lead, binding);
            for (&other, is_same) in others.iter().zip(are_same) {
                let partner = if is_same { binding } else { self.first_selected(other) };
                self.set_cursor(other, partner);
            }
        }
        self.spend(work);
        self.set(Field::Stage, Known::constant(Stage::OnlyTurnTaken as u64));
        self.at += 1;
        debug_assert!(matches!(self.code.lean.ops[self.at as usize], Op::NextUse { .. }));
    }

    pub(super) fn jump(&mut self, target: Address) {
        match self.code.lean.ops[target.index()] {
            Op::NextUse { end, .. } if self.is_on_only_turn() => self.go_to_if(end.raw() != self.at + 1, end),
            _ => self.go_to(target),
        }
    }

    pub(super) fn call_phrase(&mut self, op: &Op) {
        let Op::CallPhrase { kernel, phrase, site, arguments, target, .. } = *op else {
            unreachable!("it is such a call")
        };
        let nesting = Nesting::Phrase(phrase);
        self.afford(self.work_of_start(nesting));
        self.expect_afresh();
        let lead = self.code.kernels[kernel].subjects.first().copied();
        let binding = lead.map(|lead| match self.cursor(lead) {
            binding if lead == self.program.own_subject() => binding,
            binding => Binding { object: binding.object.or(self.object_of(lead)), ..binding },
        });
        let lives = match binding {
            None => Known::constant(0),
            Some(_) if self.is_on_only_turn() => Known::constant(1),
            Some(binding) => self.is_living(binding).into(),
        };
        let uses = self.uses_inside(site);
        let is_written_out = self.is_worth_writing_out(target);
        self.push(Start::of_call(nesting));
        self.pass(nesting, &self.code.argument_lists[arguments]);
        self.start_afresh();
        if self.routines.is_uniting(self.at) {
            self.call(Service::SetUnionAside, 0);
            self.known.forget(Field::UnitedFrom);
        }
        self.become_own(binding, lives);
        self.set(Field::Uses, uses);
        self.set(Field::IsTakingTurns, Known::constant(0));
        self.run_routine(target, is_written_out);
    }

    /// As [`inside_use`].
    fn uses_inside(&mut self, site: u32) -> Known {
        if let Some(uses) = self.peek(Field::Uses).bits() {
            return Known::constant(inside_use(uses, site));
        }
        let uses = self.get(Field::Uses);
        self.inside_use(uses, site).into()
    }

    pub(super) fn end_use(&mut self, op: &Op, kernel: KernelId, negated: bool, failed: Address) {
        if !self.is_on_only_turn() {
            self.hand_over(op);
        } else if self.code.kernels[kernel].kind != KernelKind::Act {
            self.go_to_unless_field(Field::HasHeld, negated, failed);
        }
    }
}
