//! Going through instances one at a time: `for each`, loops over instances, and the turns of a group.

use super::knowledge::{Binding, Cell, Field, Kept, Known};
use super::nesting::Start;
use super::{Emitter, FunctionKey};
use crate::profile::{MANY, ONE};
use crate::raw::Service;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, Value};
use fastloop_program::{Ability, Address, Among, Column, LoopId, Op, SubjectId, WholeRegister, register};
use fastloop_runtime::Nesting;
use fastloop_runtime::native::{FROZEN, LAYOUT, OpeningKind};

impl Emitter<'_, '_> {
    /// Gives where they start among the turns, and what the service does.
    fn list_turns(&mut self) -> (Kept, Value) {
        let first = self.save(Field::Turns);
        let count = self.call_spending(Service::ListTurns, self.at.into());
        self.leave_if_stopped(count);
        self.known.forget(Field::Turns);
        (first, self.ins().ireduce(I32, count))
    }

    fn select_none(&mut self, subject: SubjectId) {
        self.call(Service::SelectNone, subject.raw().into());
        self.forget_selections(self.game.members(subject));
        self.hold();
    }

    pub(super) fn begin_for_each(&mut self, subject: SubjectId) {
        if subject == self.program.own_subject() {
            return self.leave(self.at.into());
        }
        let (first, count) = self.list_turns();
        let visiting = Some((subject, first));
        self.push(Start {
            nesting: Nesting::Repeat,
            counter: register::REPEAT_INDEX,
            index: -1,
            passes: count.into(),
            visiting,
        });
        self.select_none(subject);
    }

    pub(super) fn start_loop_over(&mut self, id: LoopId, subject: SubjectId, has_self: bool, target: Address) {
        // Its routine takes each turn from the scope, so it cannot be a function of its own.
        if !self.can_write_out(target) || subject == self.program.own_subject() {
            return self.leave(self.at.into());
        }
        self.expect_afresh();
        let (first, count) = self.list_turns();
        let (nesting, counter) = (Nesting::Loop(id), self.program.loops[id].index_register);
        self.push(Start { nesting, counter, index: -1, passes: count.into(), visiting: Some((subject, first)) });
        self.start_afresh();
        self.pass(nesting, &[]);
        self.hand_on_self(has_self);
        self.select_none(subject);
        self.run_routine(target, true);
    }

    /// Finds the next instance of the list that is alive, and maybe not frozen, or else goes to `none_left`.
    fn next_instance(
        &mut self,
        subject: SubjectId,
        next: Cell,
        end: Kept,
        passes_over_frozen: bool,
        none_left: Block,
    ) -> Binding {
        let (start, end) = (self.get(next), self.value_of(end.into(), I32));
        self.known.forget(next);
        let looking = self.builder.create_block();
        let place = self.builder.append_block_param(looking, I32);
        self.ins().jump(looking, &[BlockArg::Value(start)]);
        self.builder.switch_to_block(looking);
        let has_more = self.ins().icmp(IntCC::UnsignedLessThan, place, end);
        self.go_on_if(has_more, none_left);
        let turns = self.load(I64, self.world, LAYOUT.turns + self.unit.vec.items);
        let address = self.item_at(turns, place, 8);
        let cursor = self.load(I64, address, 0);
        let binding = self.binding(self.object_of(subject), cursor);
        let (following, passed_over) = (self.plus(place, 1), self.cold_block());
        let is_living = self.is_living(binding);
        self.go_on_if(is_living, passed_over);
        let mut freezable = self.game.members(subject).to_vec();
        freezable.retain(|&object| self.program.objects[object].abilities.has(Ability::Freezing));
        if passes_over_frozen && !freezable.is_empty() {
            let (can_freeze, running) = (self.is_among(binding, &freezable), self.builder.create_block());
            self.go_on_if(can_freeze, running);
            let frost = self.peek_column(binding, Column::FROZEN);
            let is_frozen = self.compare(IntCC::Equal, frost, FROZEN.into());
            self.ins().brif(is_frozen, passed_over, &[], running, &[]);
            self.builder.switch_to_block(running);
        }
        self.aside(passed_over, |emitter| {
            emitter.ins().jump(looking, &[BlockArg::Value(following)]);
            emitter.is_live = false;
        });
        self.write_cell(next, following.into());
        binding
    }

    pub(super) fn next_turn(&mut self, index: WholeRegister, work: u32, done: Address) {
        let Some(scope) = self.known.scopes.last().cloned() else { return self.leave(self.at.into()) };
        let OpeningKind::Entry { visiting, .. } = scope.opening.kind else {
            unreachable!("the compiler puts each turn inside a start")
        };
        let Some(((subject, end, latest), (_, Kept::Slot(next)))) = scope.turns.zip(visiting) else {
            self.charge(work as usize);
            self.undo_to(scope.opening.saved.trail);
            return self.count_pass(index, done);
        };
        let members = self.game.members(subject);
        self.afford(work as usize + members.len() / 2);
        self.spend(work as usize);
        // The trail then ends in what `select_none` left.
        let mark = self.save(Field::Mark);
        self.undo_to(mark);
        let none_left = self.builder.create_block();
        let binding = self.next_instance(subject, Cell::Slot(next), end, false, none_left);
        self.aside(none_left, |emitter| emitter.go_to(done));
        self.spend(members.len() / 2);

        let selection = match binding.object {
            Some(object) => self.selection(object),
            None => {
                let (selections, before) = (self.items_of(LAYOUT.selections), self.get(Cell::Slot(latest)));
                let (selection, zero) =
                    (self.item_at(selections, before, LAYOUT.selection_bytes), self.constant(I32, 0));
                self.store(zero, selection, 4);
                self.store(zero, selection, 8);
                let object = self.ins().ireduce(I32, binding.cursor);
                self.set(Cell::Slot(latest), object);
                self.item_at(selections, object, LAYOUT.selection_bytes)
            }
        };
        let row = self.ins().ushr_imm_u(binding.cursor, 32);
        let row = self.ins().ireduce(I32, row);
        let after = self.plus(row, 1);
        self.store(row, selection, 4);
        self.store(after, selection, 8);
        self.learn_only(subject, binding);
        self.count_pass(index, done);
    }

    pub(super) fn begin_turns(&mut self, subject: SubjectId, among: Among, alone: Address, end: Address) {
        let is_member = self.known.own_object.map(|object| self.game.is_member(object, subject));
        let is_starters =
            if among == Among::All { Some(false) } else { self.peek(Field::IsStarters).bits().map(|bits| bits != 0) };
        match (is_starters, is_member) {
            (Some(true), Some(true)) => return self.take_turn_alone(subject, among, alone, end),
            (Some(false), _) | (_, Some(false)) => {}
            _ => {
                let (own, is_starters) = (self.own(), self.get(Field::IsStarters));
                let is_member = self.is_among(own, self.game.members(subject));
                let is_alone = self.ins().band(is_member, is_starters);
                let (is_for_all, for_one) = (self.compare(IntCC::Equal, is_alone, 0), self.builder.create_block());
                self.go_on_if(is_for_all, for_one);
                self.aside(for_one, |emitter| {
                    if emitter.notes.has(emitter.at, ONE) {
                        emitter.take_turn_alone(subject, among, alone, end);
                    } else {
                        emitter.leave(emitter.at.into());
                    }
                });
            }
        }
        if !self.notes.has(self.at, MANY) {
            return self.leave(self.at.into());
        }
        let saved = self.save_all();
        let (first, _) = self.list_turns();
        let last = self.save(Field::Turns);
        let [next, taken, returned] = [first, Kept::Constant(0), Kept::Constant(0)].map(|start| {
            let slot = self.new_slot();
            self.set(Cell::Slot(slot), start);
            Kept::Slot(slot)
        });
        self.open(
            OpeningKind::Tour { next, taken, returned, passes_over_frozen: among != Among::Call },
            saved,
            Some((subject, last, 0)),
        );
    }

    fn take_turn_alone(&mut self, subject: SubjectId, among: Among, alone: Address, end: Address) {
        if let Some(object) = self.object_of(subject) {
            self.known.own_object = Some(object);
            self.known.own = self.known.own.map(|own| Binding { object: Some(object), ..own });
        }
        // A start has just handed on `self`, so this is so already.
        self.known.cells.insert(Field::IsTakingTurns.into(), Known::constant(0));
        let own = self.own();
        let lives = if self.known.own_lives { Known::constant(1) } else { self.is_living(own).into() };
        self.set(Field::BeganAlive, lives);
        if among != Among::Call {
            self.go_to_unless_field(Field::BeganAlive, false, end);
            self.known.own_lives = true;
            self.known.cells.insert(Field::BeganAlive.into(), Known::constant(1));
        }
        self.walk_apart(alone.raw(), end.raw());
    }

    pub(super) fn next_self(&mut self, end: Address, all_returned: Address) {
        let Some(scope) = self.known.scopes.last().cloned() else { return self.leave(self.at.into()) };
        let (
            OpeningKind::Tour {
                next: Kept::Slot(next),
                taken: Kept::Slot(taken),
                returned: Kept::Slot(returned),
                passes_over_frozen,
            },
            Some((subject, last, _)),
        ) = (&scope.opening.kind, scope.turns)
        else {
            unreachable!("the compiler puts each turn inside a start")
        };
        let [next, taken, returned] = [next, taken, returned].map(|&slot| Cell::Slot(slot));
        self.restore_checkpoint(&scope.opening.saved);
        let none_left = self.builder.create_block();
        let binding = self.next_instance(subject, next, last, *passes_over_frozen, none_left);
        self.aside(none_left, |emitter| {
            emitter.close();
            emitter.set(Field::Turns, scope.opening.saved.turns);
            emitter.restore_own(&scope);
            if all_returned != end {
                let (taken, returned) = (emitter.get(taken), emitter.get(returned));
                let (none, some_ran_on) =
                    (emitter.compare(IntCC::Equal, returned, 0), emitter.ins().icmp(IntCC::NotEqual, returned, taken));
                let goes_on = emitter.ins().bor(none, some_ran_on);
                emitter.go_to_unless(goes_on, all_returned);
            }
            emitter.go_to(end);
        });
        self.count_up(taken);
        self.become_own(Some(binding), Known::constant(1));
        self.set(Field::Uses, Known::constant(0));
        self.set(Field::IsTakingTurns, Known::constant(1));
        if let Some(end_of_turn) = self.routines.end_of_long_turn(self.at + 1) {
            self.call_natively(FunctionKey::entry(self.at + 1), end_of_turn);
            self.go_to(Address::from_raw(end_of_turn));
        }
    }

    /// Takes for granted what `NextSelf` has just done. The starter's `self` alone comes to the same instruction another way.
    pub(super) fn require_start_of_turn(&mut self) {
        let Op::BeginTurns { subject, .. } = self.code.lean.ops[self.at as usize - 2] else {
            unreachable!("the compiler puts each turn inside a start")
        };
        let is_taking_turns = self.get(Field::IsTakingTurns);
        self.leave_unless(is_taking_turns, 0);
        for (field, bits) in
            [(Field::IsTakingTurns, 1), (Field::BeganAlive, 1), (Field::IsStarters, 0), (Field::Uses, 0)]
        {
            self.known.cells.insert(field.into(), Known::constant(bits));
        }
        self.known.own_object = self.object_of(subject);
        self.known.own_lives = true;
        self.own();
    }

    /// `lives` is a constant or a flag.
    pub(super) fn become_own(&mut self, binding: Option<Binding>, lives: Known) {
        let nobody = self.game.nobody();
        if binding.is_none() || binding != self.known.own {
            self.set(Field::Own, binding.map_or(Known::constant(nobody.raw().into()), |binding| binding.cursor.into()));
        }
        self.known.own = binding;
        self.known.own_object = binding.map_or(Some(nobody), |binding| binding.object);
        self.known.own_lives = lives.bits() == Some(1);
        self.set(Field::IsStarters, Known::constant(0));
        self.set(Field::BeganAlive, lives);
    }

    pub(super) fn skip_if_self_gone(&mut self, target: Address) {
        if self.known.own_lives {
            return;
        }
        let (own, began_alive) = (self.own(), self.get(Field::BeganAlive));
        let (lives, was_gone) = (self.is_living(own), self.compare(IntCC::Equal, began_alive, 0));
        let goes_on = self.ins().bor(lives, was_gone);
        self.go_to_unless(goes_on, target);
        self.known.own_lives = self.known.of(Field::BeganAlive).bits() == Some(1);
    }
}
