//! Children, repeats, fastloops and calls. Each keeps in the function's own slots what the interpreter would push.

use super::cells::type_of;
use super::joins::LONG_FUNCTION;
use super::knowledge::{Cell, Field, Kept, Known};
use super::{DEEPEST_IN_LINE, Emitter, FunctionKey};
use crate::profile::UNUSUAL;
use crate::raw::{self, Service};
use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_module::Module;
use fastloop_program::{
    Address, ArgumentListId, FunctionId, LoopId, ObjectId, Op, Register, SubjectId, Type, WholeRegister, register,
};
use fastloop_runtime::Nesting;
use fastloop_runtime::native::{LAYOUT, Opening, OpeningKind, Saved};
use std::rc::Rc;

pub(super) struct Scope {
    pub id: u32,
    pub opening: Opening<Kept>,
    outer_own_object: Option<ObjectId>,
    /// For turns: their subject, where their list ends, and a slot for the object of the latest.
    pub turns: Option<(SubjectId, Kept, u32)>,
}

impl Scope {
    pub fn nesting(&self) -> Option<Nesting> {
        if let OpeningKind::Entry { nesting, .. } = self.opening.kind { Some(nesting) } else { None }
    }

    /// Whether a `return` looks past it.
    fn is_inside_event(&self) -> bool {
        self.opening.kind == OpeningKind::Children || self.nesting() == Some(Nesting::Repeat)
    }
}

/// A repeat, a loop or a call that is about to start.
pub(super) struct Start {
    pub nesting: Nesting,
    pub counter: WholeRegister,
    pub index: i32,
    pub passes: Known,
    /// A subject, and where its instances start among the turns.
    pub visiting: Option<(SubjectId, Kept)>,
}

impl Start {
    pub fn of_call(nesting: Nesting) -> Start {
        Start { nesting, counter: register::REPEAT_INDEX, index: 0, passes: Known::constant(0), visiting: None }
    }
}

impl Emitter<'_, '_> {
    pub(super) fn open(&mut self, kind: OpeningKind<Kept>, saved: Saved<Kept>, turns: Option<(SubjectId, Kept, u32)>) {
        // No two slots have one number, so that will do to tell scopes apart.
        let id = self.new_slot();
        let scope = Scope { id, opening: Opening { kind, saved }, outer_own_object: self.known.own_object, turns };
        self.known.scopes.push(Rc::new(scope));
    }

    fn save_checkpoint(&mut self) -> Saved<Kept> {
        Saved {
            trail: self.save(Field::Trail),
            mark: self.save(Field::Mark),
            fresh_from: self.save(Field::FreshFrom),
            united_from: self.save(Field::UnitedFrom),
            turns: self.save(Field::Turns),
            repeat_index: self.save(register::REPEAT_INDEX),
            ..Saved::default()
        }
    }

    pub(super) fn save_all(&mut self) -> Saved<Kept> {
        self.lessons.are_new |= !std::mem::replace(&mut self.lessons.has_calls, true);
        Saved {
            own: self.save(Field::Own),
            uses: self.save(Field::Uses),
            is_starters: self.save(Field::IsStarters),
            began_alive: self.save(Field::BeganAlive),
            is_taking_turns: self.save(Field::IsTakingTurns),
            ran: self.save(Field::Ran),
            block_held: self.save(register::BLOCK_HELD),
            has_result: self.save(Field::HasResult),
            stage: self.save(Field::Stage),
            ..self.save_checkpoint()
        }
    }

    pub(super) fn restore_checkpoint(&mut self, saved: &Saved<Kept>) {
        self.undo_to(saved.trail);
        self.set(Field::Mark, saved.mark);
        self.set(Field::FreshFrom, saved.fresh_from);
        self.set(Field::UnitedFrom, saved.united_from);
    }

    pub(super) fn restore_own(&mut self, scope: &Scope) {
        let saved = &scope.opening.saved;
        if self.known.of(Field::Own).kept != Some(saved.own) {
            self.known.forget_own_state();
            self.known.own_object = scope.outer_own_object;
            self.set(Field::Own, saved.own);
        }
        self.set(Field::Uses, saved.uses);
        self.set(Field::IsStarters, saved.is_starters);
        self.set(Field::BeganAlive, saved.began_alive);
        self.set(Field::IsTakingTurns, saved.is_taking_turns);
    }

    /// Takes the innermost scope off, and changes nothing in the world.
    pub(super) fn close(&mut self) -> Rc<Scope> {
        self.known.scopes.pop().expect("the compiler pairs each end with a start")
    }

    /// Nothing can be undone to those lengths of the trail any more.
    fn forget_closed_trails(&mut self) {
        let mut lengths = vec![None, self.known.of(Field::Trail).kept, self.known.of(Field::Mark).kept];
        lengths.extend(
            self.known
                .scopes
                .iter()
                .flat_map(|scope| [Some(scope.opening.saved.trail), Some(scope.opening.saved.mark)]),
        );
        self.known.only.retain(|(trail, _), _| lengths.contains(trail));
    }

    pub(super) fn hold(&mut self) {
        let trail = self.save(Field::Trail);
        self.set(Field::Mark, trail);
    }

    pub(super) fn enter_children(&mut self) {
        let mark = self.save(Field::Mark);
        self.open(OpeningKind::Children, Saved { mark, trail: mark, ..Saved::default() }, None);
        self.hold();
    }

    pub(super) fn leave_children(&mut self) {
        if self.known.scopes.is_empty() {
            return self.leave(self.at.into());
        }
        let scope = self.close();
        assert_eq!(scope.opening.kind, OpeningKind::Children, "the compiler pairs each `Leave` with an `Enter`");
        self.set(Field::Mark, scope.opening.saved.mark);
        self.forget_closed_trails();
    }

    /// Call it before the instruction changes anything, and [`Emitter::start_afresh`] later.
    pub(super) fn expect_afresh(&mut self) {
        let trail = self.save(Field::Trail);
        if self.known.of(Field::FreshFrom).kept != Some(trail) && !self.notes.has(self.at, UNUSUAL) {
            let [length, fresh_from] = [Field::Trail, Field::FreshFrom].map(|field| self.get(field));
            let is_afresh = self.ins().icmp(IntCC::Equal, length, fresh_from);
            self.leave_unless(is_afresh, raw::UNUSUAL);
            self.known.cells.insert(Field::FreshFrom.into(), trail.into());
        }
    }

    pub(super) fn start_afresh(&mut self) {
        if self.known.of(Field::Trail).is_surely(self.known.of(Field::FreshFrom)) {
            return self.hold();
        }
        self.call_spending(Service::StartAfresh, 0);
        self.known.forget(Field::Trail);
        self.known.only.retain(|(trail, _), binding| trail.is_some() || binding.is_single);
        let trail = self.save(Field::Trail);
        self.known.cells.insert(Field::Mark.into(), trail.into());
        self.known.cells.insert(Field::FreshFrom.into(), trail.into());
    }

    /// As the interpreter's `push_entry`, with the variables put by but not yet cleared.
    pub(super) fn push(&mut self, start: Start) {
        let Start { nesting, counter, index, passes, visiting } = start;
        let mut saved = if nesting == Nesting::Repeat { self.save_checkpoint() } else { self.save_all() };
        let outer_count = [self.save(counter), self.save(counter + 1)];
        let variables = self.variables(nesting).into_iter().map(|cell| self.save(cell)).collect();
        let passes = Known { kept: Some(self.keep(passes, I32)), ..passes };
        self.set(counter, Known::whole(index));
        self.set(counter + 1, passes);
        if nesting != Nesting::Repeat {
            self.set(register::REPEAT_INDEX, Known::constant(0));
            self.set(Field::HasResult, Known::constant(0));
        }
        let mut turns = None;
        let visiting = visiting.map(|(subject, first)| {
            let (next, latest) = (self.new_slot(), self.new_slot());
            self.set(Cell::Slot(next), first);
            self.set(
                Cell::Slot(latest),
                Known::constant(self.game.members(subject).first().map_or(0, |object| object.raw().into())),
            );
            turns = Some((subject, std::mem::replace(&mut saved.turns, first), latest));
            (subject, Kept::Slot(next))
        });
        let return_to = Address::from_raw(self.at + 1);
        let passes = passes.kept.expect("it has been put by");
        self.open(
            OpeningKind::Entry { nesting, return_to, counter, outer_count, passes, visiting, variables },
            saved,
            turns,
        );
    }

    /// Those that are numbers.
    fn variables(&self, nesting: Nesting) -> Vec<Cell> {
        let variables = nesting.variables(self.program).into_iter().flatten();
        variables.filter(|variable| variable.kind != Type::Text).map(|&variable| variable.into()).collect()
    }

    fn has_texts(&self, nesting: Nesting) -> bool {
        nesting.variables(self.program).into_iter().flatten().any(|variable| variable.kind == Type::Text)
    }

    /// The work of putting by its variables.
    pub(super) fn work_of_start(&self, nesting: Nesting) -> usize {
        nesting.variables(self.program).iter().map(|variables| variables.len() / 2).sum()
    }

    pub(super) fn pass(&mut self, nesting: Nesting, arguments: &[Register]) {
        let [parameters, locals] = nesting.variables(self.program);
        for (at, &variable) in parameters.iter().chain(locals).enumerate().filter(|(_, it)| it.kind != Type::Text) {
            let value = match arguments.get(at).filter(|_| at < parameters.len()) {
                Some(&argument) => self.read(argument),
                None => Known::constant(0),
            };
            self.set(variable, value);
        }
        self.spend(self.work_of_start(nesting));
        if self.has_texts(nesting) {
            let answer = self.call_spending(Service::PassTexts, self.at.into());
            self.leave_if_stopped(answer);
        }
        self.known.unwritten = Default::default();
    }

    /// As the interpreter's `pop_nesting`.
    fn pop(&mut self) {
        let scope = self.close();
        let OpeningKind::Entry { nesting, return_to, counter, outer_count, ref variables, .. } = scope.opening.kind
        else {
            unreachable!("the compiler pairs each end with a start")
        };
        let saved = &scope.opening.saved;
        self.set(counter, outer_count[0]);
        self.set(counter + 1, outer_count[1]);
        self.set(Field::Turns, saved.turns);
        self.restore_checkpoint(saved);
        if nesting != Nesting::Repeat {
            for (cell, &outer) in self.variables(nesting).into_iter().zip(variables) {
                self.set(cell, outer);
            }
            if self.has_texts(nesting) {
                self.call(Service::RestoreTexts, (return_to.raw() - 1).into());
            }
            if matches!(nesting, Nesting::Phrase(_)) {
                self.copy(Field::HasHeld.into(), Field::HasResult.into());
            }
            self.set(Field::Ran, saved.ran);
            self.set(Field::HasResult, saved.has_result);
            self.set(Field::Stage, saved.stage);
            self.set(register::REPEAT_INDEX, saved.repeat_index);
            self.set(register::BLOCK_HELD, saved.block_held);
            self.restore_own(&scope);
        }
        self.forget_closed_trails();
    }

    fn depth(&self) -> usize {
        self.known
            .scopes
            .iter()
            .filter(|scope| scope.nesting().is_some_and(|nesting| nesting != Nesting::Repeat))
            .count()
    }

    /// Call it before the routine's scope is opened.
    pub(super) fn can_write_out(&self, target: Address) -> bool {
        self.depth() + 1 < DEEPEST_IN_LINE
            && self.size < 2 * LONG_FUNCTION
            && self.walks.iter().all(|walk| walk.start != target.raw())
    }

    /// Runs the routine whose scope has just been opened, and comes back.
    pub(super) fn run_routine(&mut self, target: Address, is_written_out: bool) {
        let (at, end) = (self.at, self.routines.end_of(target.raw()));
        if is_written_out {
            self.walk_to_end(target.raw(), end, at.into());
        } else {
            self.call_routine(target, end);
        }
        if self.is_live {
            let Op::Return { work } = self.code.lean.ops[end as usize] else {
                unreachable!("a routine ends by going back")
            };
            self.at = end;
            self.charge(work as usize);
            self.pop();
        }
        self.at = at;
    }

    fn call_routine(&mut self, target: Address, end: u32) {
        let key = FunctionKey {
            start: target.raw(),
            is_called: true,
            own_object: self.known.own_object,
            own_lives: self.known.own_lives,
            is_starters: self.known.of(Field::IsStarters).bits().expect("each start sets it") != 0,
        };
        self.call_natively(key, end);
    }

    /// Goes on if that function gets as far as `end`.
    pub(super) fn call_natively(&mut self, key: FunctionKey, end: u32) {
        let id = self.unit.function(key);
        let function = self.unit.module.declare_func_in_func(id, self.builder.func);
        let outer_depth = self.load(I32, self.world, LAYOUT.depth);
        let depth = self.plus(outer_depth, self.depth() as i64);
        self.store(depth, self.world, LAYOUT.depth);
        self.write_work();
        let context = self.context;
        let call = self.ins().call(function, &[context]);
        let exit = self.builder.inst_results(call)[0];
        self.read_work();
        self.store(outer_depth, self.world, LAYOUT.depth);

        self.note_call();
        self.known.unchecked_work = i32::MAX.into();
        // What it starts, it ends. So it has changed only what a routine's own events can.
        self.known.cells.retain(|&cell, _| !cell.is_register() || cell == register::REPEAT_INDEX.into());
        for field in
            [Field::Trail, Field::Mark, Field::Ran, Field::HasResult, Field::HasHeld, Field::Stage, Field::BeganAlive]
        {
            self.known.forget(field);
        }
        self.known.only.retain(|(trail, _), _| trail.is_some());
        if self.routines.changes_tables(key.start) {
            self.forget_tables(None);
        }
        let (has_ended, elsewhere) = (self.compare(IntCC::Equal, exit, end.into()), self.cold_block());
        self.go_on_if(has_ended, elsewhere);
        self.aside(elsewhere, |emitter| emitter.leave_with(exit));
    }

    pub(super) fn hand_on_self(&mut self, has_self: bool) {
        self.set(Field::IsStarters, Known::constant(has_self.into()));
        for field in [Field::BeganAlive, Field::IsTakingTurns, Field::Uses] {
            self.set(field, Known::constant(0));
        }
    }

    pub(super) fn is_worth_writing_out(&self, target: Address) -> bool {
        self.routines.is_small(target.raw()) && self.can_write_out(target)
    }

    pub(super) fn start_loop(&mut self, id: LoopId, passes: WholeRegister, has_self: bool, target: Address) {
        let (nesting, following) = (Nesting::Loop(id), Address::from_raw(self.at + 1));
        self.afford(self.work_of_start(nesting));
        self.expect_afresh();
        let passes = self.read(passes);
        match passes.bits().map(|bits| bits as i32) {
            Some(..=-2 | 0) => return,
            Some(_) => {}
            None => {
                let count = self.value_of(passes, I32);
                let (some, endless) =
                    (self.compare(IntCC::SignedGreaterThan, count, 0), self.compare(IntCC::Equal, count, -1));
                let has_a_pass = self.ins().bor(some, endless);
                self.go_to_unless(has_a_pass, following);
            }
        }
        let is_written_out = self.is_worth_writing_out(target);
        self.push(Start { nesting, counter: self.program.loops[id].index_register, index: 0, passes, visiting: None });
        self.start_afresh();
        self.pass(nesting, &[]);
        self.hand_on_self(has_self);
        self.run_routine(target, is_written_out);
    }

    /// Goes on if there is another pass.
    pub(super) fn count_pass(&mut self, index: WholeRegister, done: Address) {
        let (latest, passes) = (self.get(index), self.get(index + 1));
        let next = self.plus(latest, 1);
        let has_another = self.ins().icmp(IntCC::UnsignedLessThan, next, passes);
        self.go_to_unless(has_another, done);
        self.set(index, next);
    }

    pub(super) fn call_function(
        &mut self,
        function: FunctionId,
        arguments: ArgumentListId,
        has_self: bool,
        target: Address,
    ) {
        let nesting = Nesting::Call(function);
        self.afford(self.work_of_start(nesting));
        let is_written_out = self.is_worth_writing_out(target);
        self.push(Start::of_call(nesting));
        self.hold();
        self.pass(nesting, &self.code.argument_lists[arguments]);
        self.hand_on_self(has_self);
        self.run_routine(target, is_written_out);
    }

    pub(super) fn begin_repeat(&mut self, passes: WholeRegister) {
        let passes = match self.peek(passes).bits() {
            Some(bits) => Known::whole((bits as i32).max(0)),
            None => {
                let (passes, zero) = (self.get(passes), self.constant(I32, 0));
                self.ins().smax(passes, zero).into()
            }
        };
        self.push(Start {
            nesting: Nesting::Repeat,
            counter: register::REPEAT_INDEX,
            index: -1,
            passes,
            visiting: None,
        });
    }

    pub(super) fn end_repeat(&mut self) {
        if self.known.scopes.is_empty() { self.leave(self.at.into()) } else { self.pop() }
    }

    /// Whatever it jumps to puts the mark back.
    fn close_children(&mut self) {
        while self.known.scopes.pop_if(|scope| scope.opening.kind == OpeningKind::Children).is_some() {}
    }

    pub(super) fn break_to(&mut self, target: Address) {
        self.close_children();
        self.go_to(target);
    }

    /// The slots that count the turns taken and those that have returned, if the present events are a group's turns. It
    /// has left, and gives `None`, if only the interpreter knows.
    fn present_tour(&mut self) -> Option<Option<[Cell; 2]>> {
        let around = self.known.scopes.iter().rfind(|scope| !scope.is_inside_event());
        match around.map(|scope| &scope.opening.kind) {
            Some(&OpeningKind::Tour { taken: Kept::Slot(taken), returned: Kept::Slot(returned), .. }) => {
                Some(Some([Cell::Slot(taken), Cell::Slot(returned)]))
            }
            None if !self.is_called => {
                self.leave(self.at.into());
                None
            }
            _ => Some(None),
        }
    }

    pub(super) fn claim_result(&mut self, unwanted: Address) {
        let Some(tour) = self.present_tour() else { return };
        if let Some([taken, _]) = tour {
            let taken = self.get(taken);
            let is_first = self.compare(IntCC::Equal, taken, 1);
            self.go_to_unless(is_first, unwanted);
        }
        self.go_to_unless_field(Field::HasResult, true, unwanted);
        if self.is_live {
            self.set(Field::HasResult, Known::constant(1));
        }
    }

    pub(super) fn return_early(&mut self, turn: Address, call: Address) {
        let Some(tour) = self.present_tour() else { return };
        self.close_children();
        while self.known.scopes.last().is_some_and(|scope| scope.is_inside_event()) {
            self.pop();
            self.close_children();
        }
        let Some([_, returned]) = tour else { return self.go_to(call) };
        self.count_up(returned);
        self.go_to(turn);
    }

    pub(super) fn count_up(&mut self, cell: Cell) {
        debug_assert_eq!(type_of(cell), I32);
        let count = self.get(cell);
        let count = self.plus(count, 1);
        self.set(cell, count);
    }
}
