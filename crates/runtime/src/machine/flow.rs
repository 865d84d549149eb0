//! Loops, calls and repeats. Their stack is plain data, so that a world can stop and be cloned
//! anywhere inside them.

use super::selection::Checkpoint;
use super::turns::{Own, Tour};
use super::uses::{Stage, Use, Using};
use crate::{Fault, Game, Instance, Limit, World};
use fastloop_program::{
    Address, ClauseId, FunctionId, IndexSlice, LoopId, Register, SubjectId, TextRegister, Type, WholeRegister, limits,
    register, write_name_key,
};
use fastloop_program::{Function, PhraseId, Program, WaitId};

/// The room of a longer parameter is given back after its call.
const LARGEST_SPARE_TEXT: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Flow {
    pub(super) position: Position,
    /// Which listing the addresses here are in.
    pub(super) is_marked: bool,
    pub(super) steps: u64,
    /// A bit for each depth of event: whether any event of its `else` chain has run.
    pub(super) ran: u128,
    pub(super) stack: Vec<Entry>,
    /// How many entries are loops and calls.
    pub(super) depth: usize,
    pub(super) own: Own,
    /// The present call has its result, or the body of the present condition has held.
    pub(super) has_result: bool,
    pub(super) using: Using,
    /// The body that has just ended had held.
    pub(super) has_held: bool,
    /// The instances that the running loops over instances and tours visit, the innermost's last.
    pub(super) turns: Vec<Instance>,
    pub(super) tours: Vec<Tour>,
    /// Those that have several turns.
    pub(super) uses: Vec<Use>,
    /// The turns on which the bodies of the conditions in use have held.
    pub(super) held: Vec<u32>,
    /// The first waiting event that this frame has not looked at, and how many it has taken up.
    pub(super) next_wait: usize,
    pub(super) waits_over: usize,
    /// The parameters and locals of the loops and calls that are waiting for an inner one.
    pub(super) outer_wholes: Vec<i32>,
    pub(super) outer_decimals: Vec<f64>,
    outer_texts: Vec<String>,
    /// What the world was inside when it met a limit.
    callers_at_fault: Vec<Caller>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Position {
    #[default]
    BetweenFrames,
    /// The controls are read, and nothing else is done.
    Start,
    Running(Address),
    /// Stopped at that clause's marker.
    Before(Address, ClauseId),
    Faulted(Fault),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    Loop(LoopId),
    Call(FunctionId),
    /// The body of a sheet's own condition or action.
    Phrase(PhraseId),
    /// The rest of an event that has waited.
    Wait(WaitId),
    Repeat,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    pub nesting: Nesting,
    pub return_to: Address,
    /// The index register, and what it and the one after it held.
    pub counter: WholeRegister,
    pub outer_count: Count,
    pub passes: i32,
    /// For a loop over instances: its subject, and its next instance in `turns`.
    pub visiting: Option<(SubjectId, u32)>,
    pub first_turn: u32,
    pub checkpoint: Checkpoint,
    /// A repeat has none of these to put back.
    pub outer: Outer,
}

/// What the events around a loop or a call go on with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outer {
    pub ran: u128,
    /// No repeat reaches into a loop or a call, so `repeat index` is 0 there.
    pub repeat_index: i32,
    pub own: Own,
    /// Whether a block of the `OR` around it has held.
    pub block_held: i32,
    pub has_result: bool,
    pub using: Using,
}

/// What a loop's two registers hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Count {
    pub index: i32,
    pub passes: i32,
}

/// One loop, call or repeat that the world is inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caller {
    pub nesting: Nesting,
    /// The clause that started it.
    pub clause: ClauseId,
    /// From 1; 0 for anything but a loop, or before a repeat's first pass.
    pub pass: u32,
    /// `None` if it runs until stopped.
    pub passes: Option<u32>,
}

impl Nesting {
    /// Its parameters and its locals, in the order in which they are put by.
    #[inline]
    pub fn variables(self, program: &Program) -> [&[Register]; 2] {
        match self {
            Nesting::Loop(id) => [&[], &program.loops[id].locals],
            Nesting::Call(id) => [&program.functions[id].parameters, &program.functions[id].locals],
            Nesting::Phrase(id) => [&program.phrases[id].parameters, &program.phrases[id].locals],
            Nesting::Wait(_) | Nesting::Repeat => [&[], &[]],
        }
    }
}

impl Flow {
    #[inline]
    pub fn fault(&self) -> Option<Fault> {
        if let Position::Faulted(fault) = self.position { Some(fault) } else { None }
    }

    /// Without the stack, which is small, and which native code keeps for itself.
    pub fn bytes(&self) -> usize {
        let texts = self.outer_texts.iter().map(String::len).sum::<usize>();
        2 * size_of_val(&*self.turns) + texts
    }

    /// Leaves no trace of how the frame was run.
    pub(super) fn end_frame(&mut self) {
        debug_assert!(
            self.stack.is_empty() && self.turns.is_empty() && self.tours.is_empty(),
            "every loop ends within its frame"
        );
        self.position = Position::BetweenFrames;
        self.is_marked = false;
        self.steps = 0;
        self.ran = 0;
        self.using = Using { stage: Stage::NoTurn, step: 0 };
        self.has_held = false;
        self.next_wait = 0;
        self.waits_over = 0;
    }
}

impl World {
    /// The loops, calls and repeats that the world is inside, the outermost first.
    pub fn callers(&self) -> Vec<Caller> {
        if self.fault().is_some() {
            return self.flow.callers_at_fault.clone();
        }
        let code = &self.program().code;
        let listing = if self.flow.is_marked { &code.marked } else { &code.lean };
        // Where loops share a register, each outer one's index is kept by the next one in.
        let mut kept_indices = rustc_hash::FxHashMap::default();
        let mut callers = Vec::with_capacity(self.flow.stack.len());
        for entry in self.flow.stack.iter().rev() {
            let kept = kept_indices.insert(entry.counter, entry.outer_count.index);
            kept_indices.insert(register::REPEAT_INDEX, entry.outer.repeat_index);
            let index = kept.unwrap_or(self.state.registers.wholes[entry.counter]);
            callers.push(Caller {
                nesting: entry.nesting,
                clause: match entry.nesting {
                    Nesting::Wait(wait) => self.program().waits[wait].clause,
                    _ => listing.clause_at(entry.return_to - 1).expect("a clause starts each loop"),
                },
                pass: if matches!(entry.nesting, Nesting::Loop(_) | Nesting::Repeat) {
                    index.wrapping_add(1) as u32
                } else {
                    0
                },
                passes: if (0..i32::MAX).contains(&entry.passes) { Some(entry.passes as u32) } else { None },
            });
        }
        callers.reverse();
        callers
    }

    /// How many loops and calls the world is inside.
    pub fn call_depth(&self) -> usize {
        self.flow.depth
    }

    /// The world then runs no further, and is the same however the frame was being run.
    pub(crate) fn stop_at_fault(&mut self, fault: Fault) {
        self.forget_flow(Flow {
            position: Position::Faulted(fault),
            callers_at_fault: self.callers(),
            ..Flow::default()
        });
        self.selections.reset();
    }

    pub(crate) fn forget_flow(&mut self, new: Flow) {
        self.set_own(&self.game.clone(), new.own);
        self.flow = new;
    }

    /// How deep it stands, to [go back to](World::unwind_to) after a probe has met a limit.
    pub(super) fn flow_depths(&self) -> [usize; 5] {
        [
            self.flow.stack.len(),
            self.flow.tours.len(),
            self.flow.uses.len(),
            self.flow.turns.len(),
            self.flow.held.len(),
        ]
    }

    pub(super) fn unwind_to(&mut self, game: &Game, [stack, tours, uses, turns, held]: [usize; 5]) {
        while self.flow.stack.len() > stack {
            self.pop_nesting(game);
        }
        self.flow.tours.truncate(tours);
        self.flow.uses.truncate(uses);
        self.flow.turns.truncate(turns);
        self.flow.held.truncate(held);
    }

    pub(super) fn leave_repeats(&mut self, game: &Game) {
        while self.flow.stack.last().is_some_and(|entry| entry.nesting == Nesting::Repeat) {
            self.pop_nesting(game);
        }
    }

    /// Gives whether the present call is still without its result, which it is then taken to have.
    pub(super) fn claim_result(&mut self) -> bool {
        self.is_first_turn() && !std::mem::replace(&mut self.flow.has_result, true)
    }

    #[inline]
    fn swap_count(&mut self, counter: WholeRegister, count: Count) -> Count {
        let registers = &mut self.state.registers.wholes.raw[counter.index()..][..2];
        let old = Count { index: registers[0], passes: registers[1] };
        registers.copy_from_slice(&[count.index, count.passes]);
        old
    }

    #[inline(always)]
    fn push_entry(&mut self, nesting: Nesting, counter: WholeRegister, count: Count, return_to: Address) {
        let outer = Outer {
            ran: self.flow.ran,
            repeat_index: self.state.registers.wholes[register::REPEAT_INDEX],
            own: self.flow.own,
            block_held: self.state.registers.wholes[register::BLOCK_HELD],
            has_result: self.flow.has_result,
            using: self.flow.using,
        };
        let outer_count = self.swap_count(counter, count);
        if nesting != Nesting::Repeat {
            self.state.registers.wholes[register::REPEAT_INDEX] = 0;
            self.flow.has_result = false;
        }
        self.flow.stack.push(Entry {
            nesting,
            return_to,
            counter,
            outer_count,
            passes: count.passes,
            visiting: None,
            first_turn: self.flow.turns.len() as u32,
            checkpoint: self.selections.checkpoint(),
            outer,
        });
    }

    #[inline]
    fn deepen(&mut self) -> Result<(), Limit> {
        if self.flow.depth == limits::CALL_DEPTH {
            return Err(Limit::Nesting);
        }
        self.flow.depth += 1;
        Ok(())
    }

    /// Gives the instruction to go back to.
    #[inline]
    pub(super) fn pop_nesting(&mut self, game: &Game) -> Address {
        let entry = self.flow.stack.pop().expect("the compiler pairs each end with a start");
        self.swap_count(entry.counter, entry.outer_count);
        self.flow.turns.truncate(entry.first_turn as usize);
        self.selections.restore(entry.checkpoint);
        if entry.nesting == Nesting::Repeat {
            return entry.return_to;
        }
        let [parameters, locals] = entry.nesting.variables(game.program());
        for &register in locals.iter().rev() {
            self.restore_variable(register);
        }
        for &register in parameters.iter().rev() {
            self.restore_variable(register);
        }
        self.flow.depth -= 1;
        self.flow.ran = entry.outer.ran;
        self.flow.has_held = self.flow.has_result;
        self.flow.has_result = entry.outer.has_result;
        self.flow.using = entry.outer.using;
        self.state.registers.wholes[register::REPEAT_INDEX] = entry.outer.repeat_index;
        self.state.registers.wholes[register::BLOCK_HELD] = entry.outer.block_held;
        self.set_own(game, entry.outer.own);
        entry.return_to
    }

    /// For a loop or a call, whose events may run for the starter's `self`.
    #[inline]
    fn hand_on_self(&mut self, has_self: bool) {
        self.flow.own = Own { instance: self.flow.own.instance, is_starters: has_self, ..Own::default() };
    }

    /// Puts them by for the loop or call that is waiting, and leaves each at 0 or "".
    #[inline(always)]
    fn set_aside(&mut self, variables: &[Register]) {
        for variable in variables {
            let registers = &mut self.state.registers;
            match variable.kind {
                Type::Whole => self.flow.outer_wholes.push(std::mem::take(&mut registers.wholes[variable.whole()])),
                Type::Decimal => {
                    self.flow.outer_decimals.push(std::mem::take(&mut registers.decimals[variable.decimal()]))
                }
                Type::Text => self.set_text_aside(variable.text()),
            }
        }
        self.meter.spend(variables.len() / 2);
    }

    #[inline]
    pub(super) fn set_text_aside(&mut self, variable: TextRegister) {
        let empty = self.scratch.machine.spare_texts.pop().unwrap_or_default();
        self.flow.outer_texts.push(std::mem::replace(&mut self.state.registers.texts[variable], empty));
    }

    /// Gives its length.
    #[inline]
    pub(super) fn pass_text(&mut self, parameter: TextRegister, argument: TextRegister) -> usize {
        let texts = &mut self.state.registers.texts;
        let mut text = std::mem::take(&mut texts[parameter]);
        text.push_str(&texts[argument]);
        texts[parameter] = text;
        texts[parameter].len()
    }

    #[inline]
    pub(super) fn restore_variable(&mut self, parameter: Register) {
        const KEPT: &str = "a call keeps each parameter that it replaces";
        let registers = &mut self.state.registers;
        match parameter.kind {
            Type::Whole => registers.wholes[parameter.whole()] = self.flow.outer_wholes.pop().expect(KEPT),
            Type::Decimal => registers.decimals[parameter.decimal()] = self.flow.outer_decimals.pop().expect(KEPT),
            Type::Text => {
                let outer = self.flow.outer_texts.pop().expect(KEPT);
                let mut used = std::mem::replace(&mut registers.texts[parameter.text()], outer);
                if used.capacity() <= LARGEST_SPARE_TEXT {
                    used.clear();
                    self.scratch.machine.spare_texts.push(used);
                }
            }
        }
    }

    /// Gives whether there is a first pass. -1 passes, compared without its sign, is as good as endless.
    pub(super) fn start_loop(
        &mut self,
        game: &Game,
        id: LoopId,
        passes: i32,
        has_self: bool,
        return_to: Address,
    ) -> Result<bool, Limit> {
        if passes < 1 && passes != -1 {
            return Ok(false);
        }
        self.deepen()?;
        self.push_entry(
            Nesting::Loop(id),
            game.program().loops[id].index_register,
            Count { index: 0, passes },
            return_to,
        );
        self.enter_loop(game, id, has_self);
        Ok(true)
    }

    #[inline]
    fn enter_loop(&mut self, game: &Game, id: LoopId, has_self: bool) {
        self.meter.spend(self.selections.start_afresh());
        self.set_aside(&game.program().loops[id].locals);
        self.hand_on_self(has_self);
    }

    pub(crate) fn loop_named(&mut self, game: &Game, name: TextRegister) -> Result<Option<LoopId>, Limit> {
        self.make_name_key(name)?;
        Ok(game.loops_by_name.get(&self.scratch.machine.name_key).copied())
    }

    /// It is left in the scratch's `name_key`.
    pub(crate) fn make_name_key(&mut self, name: TextRegister) -> Result<(), Limit> {
        let name = &self.state.registers.texts[name];
        self.meter.charge(5 + if name.is_ascii() { name.len() / 3 } else { name.len() * 3 })?;
        write_name_key(name, &mut self.scratch.machine.name_key);
        Ok(())
    }

    pub(super) fn start_loop_over(
        &mut self,
        game: &Game,
        id: LoopId,
        subject: SubjectId,
        is_over_self: bool,
        has_self: bool,
        return_to: Address,
    ) -> Result<(), Limit> {
        self.deepen()?;
        let listed = if is_over_self { game.program().own_subject() } else { subject };
        let counter = game.program().loops[id].index_register;
        self.visit_selected(game, Nesting::Loop(id), counter, [listed, subject], return_to)?;
        self.enter_loop(game, id, has_self);
        Ok(())
    }

    pub(super) fn begin_for_each(&mut self, game: &Game, subject: SubjectId, following: Address) -> Result<(), Limit> {
        self.visit_selected(game, Nesting::Repeat, register::REPEAT_INDEX, [subject; 2], following)
    }

    /// The turns are those of `subject`, and each is then the only one selected of `narrowed`.
    fn visit_selected(
        &mut self,
        game: &Game,
        nesting: Nesting,
        counter: WholeRegister,
        [subject, narrowed]: [SubjectId; 2],
        return_to: Address,
    ) -> Result<(), Limit> {
        let first_turn = self.flow.turns.len() as u32;
        let count = self.list_visits(game, subject)?;
        self.push_entry(nesting, counter, Count { index: -1, passes: count as i32 }, return_to);
        let entry = self.flow.stack.last_mut().expect("it was just pushed");
        entry.first_turn = first_turn;
        entry.visiting = Some((narrowed, first_turn));
        Ok(())
    }

    /// Adds the selected instances to the flow's turns, and gives how many they are.
    pub(super) fn list_visits(&mut self, game: &Game, subject: SubjectId) -> Result<usize, Limit> {
        let count = self.selected_count(game, subject);
        self.reserve(2 * count * size_of::<Instance>())?;
        self.meter.charge(count)?;
        let mut turns = std::mem::take(&mut self.flow.turns);
        self.meter.spend(self.list_selected(game, subject, usize::MAX, &mut turns));
        self.flow.turns = turns;
        Ok(count)
    }

    pub(super) fn begin_repeat(&mut self, passes: i32, following: Address) {
        self.push_entry(Nesting::Repeat, register::REPEAT_INDEX, Count { index: -1, passes: passes.max(0) }, following);
    }

    /// Goes back to the selection as it stood, and gives whether there is another pass.
    #[inline]
    pub(super) fn next_turn(&mut self, game: &Game, counter: WholeRegister) -> bool {
        let entry = self.flow.stack.last_mut().expect("the compiler puts each turn inside a start");
        self.selections.next_pass(entry.checkpoint, entry.nesting != Nesting::Repeat);
        if let Some((subject, next)) = &mut entry.visiting {
            let tables = &self.state.instances.tables;
            let waiting = &self.flow.turns[*next as usize..];
            let Some(skipped) = waiting.iter().position(|each| tables[each.object].is_living(each.row)) else {
                return false;
            };
            *next += skipped as u32 + 1;
            let members = game.members(*subject);
            self.meter.spend(members.len() / 2);
            self.selections.select_only(members, waiting[skipped]);
            self.selections.hold();
        }
        count_pass(&mut self.state.registers.wholes, counter)
    }

    pub(super) fn call(
        &mut self,
        game: &Game,
        function: FunctionId,
        arguments: &[Register],
        has_self: bool,
        return_to: Address,
    ) -> Result<(), Limit> {
        self.enter_function(Nesting::Call(function), &game.program().functions[function], arguments, return_to)?;
        self.hand_on_self(has_self);
        Ok(())
    }

    /// No argument is a variable, so none is lost by setting the variables aside.
    #[inline(always)]
    pub(super) fn enter_function(
        &mut self,
        nesting: Nesting,
        function: &Function,
        arguments: &[Register],
        return_to: Address,
    ) -> Result<(), Limit> {
        self.deepen()?;
        self.push_entry(nesting, register::REPEAT_INDEX, Count { index: 0, passes: 0 }, return_to);
        self.selections.hold();
        self.set_aside(&function.parameters);
        self.set_aside(&function.locals);
        let mut text_bytes = 0;
        for (&parameter, &argument) in function.parameters.iter().zip(arguments) {
            let registers = &mut self.state.registers;
            match parameter.kind {
                Type::Whole => registers.wholes[parameter.whole()] = registers.wholes[argument.whole()],
                Type::Decimal => registers.decimals[parameter.decimal()] = registers.decimals[argument.decimal()],
                Type::Text => text_bytes += self.pass_text(parameter.text(), argument.text()),
            }
        }
        // A text was paid for when the argument was worked out.
        if text_bytes > 0 { self.reserve(text_bytes) } else { Ok(()) }
    }

    pub(super) fn enter_wait(&mut self, wait: WaitId, return_to: Address) -> Result<(), Limit> {
        self.deepen()?;
        self.push_entry(Nesting::Wait(wait), register::REPEAT_INDEX, Count { index: 0, passes: 0 }, return_to);
        Ok(())
    }
}

/// Counts a pass, and gives whether there is another.
#[inline(always)]
pub(super) fn count_pass(wholes: &mut IndexSlice<WholeRegister, [i32]>, counter: WholeRegister) -> bool {
    let passes = wholes.raw[counter.index() + 1];
    let next = wholes[counter].wrapping_add(1);
    let has_another = (next as u32) < passes as u32;
    if has_another {
        wholes[counter] = next;
    }
    has_another
}
