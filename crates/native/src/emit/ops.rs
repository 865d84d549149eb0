//! Which way each instruction is written.

use super::Emitter;
use super::knowledge::{Field, Known};
use crate::raw::Service;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use fastloop_program::{Address, Column, Control, ControlState, Controls, GroupId, Op, Type, register};
use fastloop_runtime::native::LAYOUT;

impl Emitter<'_, '_> {
    pub(super) fn instruction(&mut self, op: &Op) {
        match *op {
            Op::SetWhole { to, value } => self.set(to, Known::whole(value)),
            Op::SetDecimal { to, value } => self.set(to, Known::constant(value.to_bits())),
            Op::CopyWhole { to, from } => self.copy(to.into(), from.into()),
            Op::CopyDecimal { to, from } => self.copy(to.into(), from.into()),
            Op::AddConstant { .. }
            | Op::Add { .. }
            | Op::DivideBy { .. }
            | Op::ModuloBy { .. }
            | Op::Whole { .. }
            | Op::Decimal { .. }
            | Op::WholeUnary { .. }
            | Op::DecimalUnary { .. }
            | Op::ToDecimal { .. }
            | Op::Truncate { .. } => self.arithmetic(op),
            Op::UnlessWithin { a, range, target } => match self.peek(a).bits() {
                Some(bits) if self.kernel.is_none() => self.go_to_if(!range.contains(bits as i32), target),
                _ => {
                    let a = self.get(a);
                    let holds = self.is_within(a, range);
                    self.go_to_unless(holds, target);
                }
            },
            Op::UnlessWhole { outcomes, a, b, target } => {
                let holds = self.comparison(outcomes, a.into(), b.into());
                self.go_to_unless(holds, target);
            }
            Op::UnlessDecimal { outcomes, a, b, target } => {
                let holds = self.comparison(outcomes, a.into(), b.into());
                self.go_to_unless(holds, target);
            }
            Op::UnlessTextIs { a, text, negated, target } => {
                let address = self.text_in_register(a);
                let is_so = self.is_text(address, text);
                self.go_to_unless_flag(is_so, negated, target);
            }
            Op::UnlessColumnIs { subject, column, text, negated, target } => {
                let address = self.text_in_column(subject, column);
                let is_so = self.is_text(address, text);
                self.go_to_unless_flag(is_so, negated, target);
            }

            Op::LoadWhole { to, subject, column } => {
                self.load_column(to.into(), subject, Column { kind: Type::Whole, index: column })
            }
            Op::LoadDecimal { to, subject, column } => {
                self.load_column(to.into(), subject, Column { kind: Type::Decimal, index: column })
            }
            Op::StoreWhole { from, subject, column } => {
                let value = self.get(from);
                self.store_column(op, value, subject, Column { kind: Type::Whole, index: column });
            }
            Op::StoreDecimal { from, subject, column } => {
                let value = self.get(from);
                self.store_column(op, value, subject, Column { kind: Type::Decimal, index: column });
            }
            Op::UnlessColumnWithin { subject, column, range, target } => {
                let binding = self.cursor(subject);
                let value = self.column(binding, Column { kind: Type::Whole, index: column });
                let holds = self.is_within(value, range);
                self.go_to_unless(holds, target);
            }
            Op::LoadEdge { to, subject, edge } => self.load_edge(op, to, subject, edge),
            Op::UnlessOnBackdrop { .. } => self.test_backdrop(op),
            Op::BuiltIn { call, to } => self.built_in(op, call, to),

            Op::UnlessControl { control, state, negated, target } => {
                let is_so = self.control(control, state);
                self.go_to_unless_flag(is_so, negated, target);
            }
            Op::SkipUnlessPressed { control, target } => {
                let is_pressed = self.control(control, ControlState::Pressed);
                self.go_to_unless(is_pressed, target);
            }
            Op::UnlessActive { group, negated, target } => {
                let is_active = self.is_active(group);
                self.go_to_unless_flag(is_active, negated, target);
            }
            Op::SkipIfInactive { group, target, .. } => {
                let is_active = self.is_active(group);
                self.go_to_unless(is_active, target);
            }
            Op::SkipUnlessFirstFrame { target } => {
                let frame = self.get(register::FRAME);
                let is_first = self.compare(IntCC::Equal, frame, 1);
                self.go_to_unless(is_first, target);
            }

            Op::Bind { subject, kernel, .. } => self.bind(op, subject, kernel),
            Op::BindFirst { subject } => self.bind_first(subject),
            Op::RunKernel { kernel, failed } => {
                self.glance(kernel, failed);
                self.run_kernel(op, kernel);
            }
            Op::BeginCreating { object } => {
                let table = self.table(object);
                let rows = self.load(I32, table, LAYOUT.table.rows);
                self.set(register::FIRST_NEW_ROW, rows);
            }
            Op::Enter => self.enter_children(),
            Op::Leave => self.leave_children(),
            Op::Undo => {
                let mark = self.save(Field::Mark);
                self.undo_to(mark);
            }

            Op::Jump { target } => self.jump(target),
            Op::Charge { work } => self.charge(work as usize),
            Op::ClearRan { depth } | Op::SetRan { depth } | Op::JumpIfRan { depth, .. } if depth >= 64 => {
                self.leave(self.at.into())
            }
            Op::ClearRan { depth } => self.change_ran(!(1 << depth), 0),
            Op::SetRan { depth } => self.change_ran(u64::MAX, 1 << depth),
            Op::JumpIfRan { depth, target } => match self.peek(Field::Ran).bits() {
                Some(ran) => self.go_to_if(ran >> depth & 1 != 0, target),
                None => {
                    let ran = self.get(Field::Ran);
                    let bit = self.ins().band_imm_u(ran, 1 << depth);
                    self.go_to_unless_flag(bit, true, target);
                }
            },

            Op::StartLoop { id, passes, has_self, target } => self.start_loop(id, passes, has_self, target),
            Op::NextPass { index, work, target } => {
                self.charge(work as usize);
                self.count_pass(index, Address::from_raw(self.at + 1));
                self.go_to(target);
            }
            Op::Call { function, arguments, has_self, target } => {
                self.call_function(function, arguments, has_self, target)
            }
            Op::BeginRepeat { passes } => self.begin_repeat(passes),
            Op::EndRepeat => self.end_repeat(),
            Op::Break { target, .. } => self.break_to(target),
            Op::UnlessResultWanted { target } => self.claim_result(target),
            Op::ReturnEarly { turn, call, .. } => self.return_early(turn, call),

            Op::BeginForEach { subject } => self.begin_for_each(subject),
            Op::StartLoopOver { id, subject, is_over_self: false, has_self, target } => {
                self.start_loop_over(id, subject, has_self, target)
            }
            Op::NextTurn { index, work, target } => self.next_turn(index, work, target),
            Op::BeginTurns { subject, among, alone, end, .. } => self.begin_turns(subject, among, alone, end),
            Op::NextSelf { end, returned, .. } => self.next_self(end, returned),
            Op::SkipIfSelfGone { target, .. } => self.skip_if_self_gone(target),
            Op::EndTurn { next } => self.go_to_unless_field(Field::IsTakingTurns, true, next),

            Op::BeginUse { kernel } => self.begin_use(op, kernel),
            Op::CallPhrase { .. } => self.call_phrase(op),
            Op::Hold => self.set(Field::HasResult, Known::constant(1)),
            Op::EndUse { kernel, negated, failed } => self.end_use(op, kernel, negated, failed),

            Op::SetText { .. }
            | Op::CopyText { .. }
            | Op::Join { .. }
            | Op::LoadText { .. }
            | Op::StoreText { .. }
            | Op::UnlessText { .. }
            | Op::Pin { .. }
            | Op::SelectCreated { .. }
            | Op::KeepBlock { .. }
            | Op::Unite { .. }
            | Op::Wait { .. }
            | Op::NextWait
            | Op::UnlessNew { .. }
            | Op::NextUse { .. } => self.hand_over(op),
            Op::StartLoopNamed { .. } | Op::StartLoopOver { is_over_self: true, .. } => self.leave(self.at.into()),
            Op::Return { .. } | Op::Halt => unreachable!("a walk ends before this"),
            Op::Before { .. } | Op::Bound | Op::After { .. } | Op::Ran { .. } => {
                unreachable!("the lean listing has no markers")
            }
        }
    }

    /// Has the interpreter run the instruction, and goes on as that says.
    pub(super) fn hand_over(&mut self, op: &Op) {
        if let Some(limits) = &mut self.kernel {
            limits.is_impossible = true;
            return;
        }
        let next = self.interpret(op);
        self.note_call();
        self.apply_effects(op);
        self.known.unchecked_work = 0;
        let mut targets = Vec::new();
        { *op }.retarget(|target| targets.push(*target));
        targets.dedup();
        targets.retain(|target| target.raw() != self.at + 1);
        for target in targets {
            let is_other = self.compare(IntCC::NotEqual, next, target.raw().into());
            self.go_to_unless(is_other, target);
        }
        self.leave_unless_following(next);
    }

    /// Gives the address of the next instruction.
    pub(super) fn interpret(&mut self, op: &Op) -> Value {
        self.write_unwritten();
        self.write_work();
        let next = match *op {
            Op::BuiltIn { call, to } => {
                let place = self.constant(I64, i64::from(call.raw()) << 32 | i64::from(self.at));
                let to = self.constant(I64, (to.kind as i64) << 32 | i64::from(to.index));
                self.call_with(Service::BuiltIn, [place, to])
            }
            Op::SetText { .. }
            | Op::CopyText { .. }
            | Op::Join { .. }
            | Op::LoadText { .. }
            | Op::StoreText { .. }
            | Op::UnlessText { .. }
            | Op::Pin { .. }
            | Op::SelectCreated { .. } => self.call(Service::PlainInstruction, self.at.into()),
            Op::Bind { .. } | Op::RunKernel { .. } => self.call(Service::Kernel, self.at.into()),
            _ => self.call(Service::Instruction, self.at.into()),
        };
        self.read_work();
        next
    }

    pub(super) fn leave_unless_following(&mut self, next: Value) {
        let follows = self.compare(IntCC::Equal, next, (self.at + 1).into());
        let elsewhere = self.cold_block();
        self.go_on_if(follows, elsewhere);
        self.aside(elsewhere, |emitter| emitter.leave_with(next));
    }

    pub(super) fn go_to_if(&mut self, is_so: bool, target: Address) {
        if is_so {
            self.go_to(target);
        }
    }

    /// It goes on if the flag is not 0, or with `negated` if it is.
    pub(super) fn go_to_unless_flag(&mut self, flag: Value, negated: bool, target: Address) {
        let holds = self.compare(if negated { IntCC::Equal } else { IntCC::NotEqual }, flag, 0);
        self.go_to_unless(holds, target);
    }

    pub(super) fn go_to_unless_field(&mut self, field: Field, negated: bool, target: Address) {
        match self.peek(field).bits() {
            Some(bits) => self.go_to_if((bits != 0) == negated, target),
            None => {
                let flag = self.get(field);
                self.go_to_unless_flag(flag, negated, target);
            }
        }
    }

    fn change_ran(&mut self, kept: u64, added: u64) {
        let ran = match self.peek(Field::Ran).bits() {
            Some(ran) => Known::constant(ran & kept | added),
            None => {
                let ran = self.get(Field::Ran);
                let ran = self.ins().band_imm_u(ran, kept as i64);
                self.ins().bor_imm_u(ran, added as i64).into()
            }
        };
        self.set(Field::Ran, ran);
    }

    fn is_active(&mut self, group: GroupId) -> Value {
        let groups = self.items_of(LAYOUT.active_groups);
        self.load(I8, groups, group.index())
    }

    /// It is not 0 if the control is in that state.
    fn control(&mut self, control: Control, state: ControlState) -> Value {
        let words = Controls::from_iter([control]).words();
        let word = usize::from(words[0] == 0);
        let mut held = |offset: usize| self.load(I64, self.world, offset + 8 * word);
        let bits = match state {
            ControlState::Held => held(LAYOUT.held),
            ControlState::Pressed | ControlState::Released => {
                let (now, before) = (held(LAYOUT.held), held(LAYOUT.held_before));
                let (on, off) = if state == ControlState::Pressed { (now, before) } else { (before, now) };
                let off = self.ins().bnot(off);
                self.ins().band(on, off)
            }
        };
        self.ins().band_imm_u(bits, words[word] as i64)
    }
}
