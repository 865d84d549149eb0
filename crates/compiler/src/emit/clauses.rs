//! Code for one condition or one action.

use super::Emitter;
use super::assembler::Label;
use super::terms::constant;
use crate::meaning::{self, Action, Condition, LoopName, Lowered, Reach, Term, TermId, TermKind, Test, Trigger};
use fastloop_program::{
    Binary, Column, ControlState, GroupId, Kernel, KernelKind, Meeting, Op, Outcomes, Register, SubjectId, Type, Unary,
    WrappingRange, register,
};

impl Emitter<'_> {
    /// `lead`, then the other subjects that the clause reads.
    fn subjects(&self, lowered: &Lowered, lead: Option<SubjectId>) -> Vec<SubjectId> {
        let unique: indexmap::IndexSet<_> =
            lead.into_iter().chain(lowered.reads()).map(|subject| self.plain(subject)).collect();
        unique.into_iter().collect()
    }

    pub(super) fn bind_firsts(&mut self, lowered: &Lowered) {
        self.subjects(lowered, None).into_iter().for_each(|subject| self.op(Op::BindFirst { subject }));
    }

    /// Writes `body` in line, for when each subject is one instance, and as a kernel for when not.
    fn for_instances(
        &mut self,
        kind: KernelKind,
        subjects: Vec<SubjectId>,
        failed: Option<Label>,
        body: impl FnOnce(&mut Self),
    ) {
        if subjects.is_empty() {
            return body(self);
        }
        let (kernel, done) = (self.code.kernels.len() as u32, self.assembler.label());
        subjects
            .iter()
            .for_each(|&subject| self.op(Op::Bind { subject, kernel, done, failed: failed.unwrap_or(done) }));
        let start = self.assembler.ops.len();
        body(self);
        let mut body = self.assembler.ops[start..].to_vec();
        body.iter_mut().for_each(|op| op.retarget(|target| *target = u32::MAX));
        self.code.kernels.push(Kernel { kind, subjects, body });
        self.assembler.place(done);
    }

    /// Writes `body` as a kernel alone. It gives the kind, which names the registers that it fills.
    fn kernel_only(&mut self, subjects: Vec<SubjectId>, failed: Label, body: impl FnOnce(&mut Self) -> KernelKind) {
        let start = self.assembler.ops.len();
        let kind = body(self);
        let body = self.assembler.ops.split_off(start);
        self.op(Op::RunKernel { kernel: self.code.kernels.len() as u32, failed });
        self.code.kernels.push(Kernel { kind, subjects, body });
    }

    /// Triggers, repeats, `else` and `OR` are the event's business, and give no code here.
    pub(super) fn condition(
        &mut self,
        lowered: &Lowered,
        condition: &Condition,
        group: Option<GroupId>,
        failed: Label,
    ) {
        let terms = &lowered.terms;
        match *condition {
            Condition::Test { ref test, reach, negated } => {
                let (kind, subjects) = match reach {
                    Reach::Combinations => (KernelKind::Combine, self.subjects(lowered, None)),
                    Reach::Each(subject) => (KernelKind::Filter, self.subjects(lowered, Some(subject))),
                    Reach::Once => {
                        self.bind_firsts(lowered);
                        (KernelKind::Filter, Vec::new())
                    }
                };
                let kind = if subjects.len() == 1 { KernelKind::Filter } else { kind };
                self.for_instances(kind, subjects, Some(failed), |emitter| emitter.test(terms, test, negated, failed));
            }
            Condition::Pick(term) => self.test(terms, &Test::Truth(term), false, failed),
            Condition::PickLowest { subject, key } => {
                self.kernel_only(self.subjects(lowered, Some(subject)), failed, |emitter| KernelKind::PickLowest {
                    key: emitter.value(terms, key).index,
                })
            }
            Condition::Meet { first, other, offset, meeting } => {
                self.kernel_only(self.subjects(lowered, Some(first)), failed, |emitter| {
                    let meeting = match meeting {
                        meaning::Meeting::Overlap => Meeting::Overlap,
                        meaning::Meeting::NoOverlap => Meeting::NoOverlap,
                        meaning::Meeting::Collide => Meeting::Collide { memory: emitter.collision_memory() },
                        meaning::Meeting::Each { overlapping, selected_only } => {
                            Meeting::Each { overlapping, selected_only }
                        }
                    };
                    KernelKind::Meet { other: emitter.plain(other), offset: emitter.offset(terms, offset), meeting }
                })
            }
            Condition::Once | Condition::OnGroupActivation => {
                let reached = self.memory_register();
                self.memories.once.push(reached);
                self.memories.activations.extend(
                    group.filter(|_| matches!(condition, Condition::OnGroupActivation)).map(|group| (group, reached)),
                );
                self.op(Op::UnlessWithin { a: reached, range: WrappingRange::only(0), target: failed });
                self.op(Op::SetWhole { to: reached, value: 1 });
            }
            Condition::OnlyWhenNew => {
                let streak = self.memory_register();
                self.memories.streaks.push(streak);
                let before = self.copy(Type::Whole, streak, None);
                self.op(Op::AddConstant { to: streak, a: register::FRAME, plus: 1 });
                self.op(Op::UnlessWhole { outcomes: Outcomes::LESS, a: before, b: register::FRAME, target: failed });
            }
            Condition::Trigger(_) | Condition::Repeat(_) | Condition::Else | Condition::Or { .. } => {}
        }
    }

    fn memory_register(&mut self) -> u32 {
        self.memories.registers += 1;
        self.layout.first_memory + self.memories.registers - 1
    }

    fn offset(&mut self, terms: &[Term], offset: Option<[TermId; 2]>) -> [u32; 2] {
        offset.map_or([register::ZERO; 2], |offset| offset.map(|term| self.value(terms, term).index))
    }

    fn test(&mut self, terms: &[Term], test: &Test, negated: bool, target: Label) {
        let wanted = |outcomes: Outcomes| if negated { outcomes.negated() } else { outcomes };
        let op = match *test {
            Test::Always if negated => Op::Jump { target },
            Test::Always => return,
            Test::Compare(a, outcomes, b) => self.comparison(terms, a, wanted(outcomes), b, target),
            Test::Truth(term) => Op::UnlessWhole {
                outcomes: wanted(Outcomes::UNEQUAL),
                a: self.value(terms, term).index,
                b: register::ZERO,
                target,
            },
            Test::OnBackdrop { subject, layer, standing, offset } => Op::UnlessOnBackdrop {
                standing,
                negated,
                subject: self.plain(subject),
                layer,
                offset: self.offset(terms, offset),
                target,
            },
            Test::Control(control, state) => {
                self.code.senses.controls.set(control, true);
                if state != ControlState::Held {
                    self.code.senses.control_edges.set(control, true);
                }
                Op::UnlessControl { control, state, negated, target }
            }
            Test::GroupActive(group) => Op::UnlessActive { group, negated, target },
        };
        self.op(op);
    }

    fn comparison(&mut self, terms: &[Term], a: TermId, outcomes: Outcomes, b: TermId, target: Label) -> Op {
        let kind = terms[a].value_type.max(terms[b].value_type);
        for (varying, outcomes, fixed) in [(a, outcomes, b), (b, outcomes.mirrored(), a)] {
            if let Some(range) = constant(terms, fixed)
                .filter(|_| kind == Type::Whole)
                .and_then(|fixed| WrappingRange::comparing(outcomes, fixed))
            {
                return Op::UnlessWithin { a: self.value(terms, varying).index, range, target };
            }
        }
        let (a, b) = (self.value_as(terms, a, kind, None), self.value_as(terms, b, kind, None));
        match kind {
            Type::Whole => Op::UnlessWhole { outcomes, a, b, target },
            Type::Decimal => Op::UnlessDecimal { outcomes, a, b, target },
            Type::Text => Op::UnlessText { outcomes, a, b, target },
        }
    }

    /// `break_to` is the end of the innermost repeat.
    pub(super) fn action(&mut self, lowered: &Lowered, action: &Action, break_to: Option<Label>) {
        let terms = &lowered.terms;
        match *action {
            Action::Set(ref pairs) => self.act(lowered, |emitter| emitter.set(terms, pairs)),
            Action::Do { term, .. } | Action::Destroy { term, .. } | Action::Switch { term, .. } => {
                self.act(lowered, |emitter| _ = emitter.value(terms, term))
            }
            Action::Create { object, term } => {
                let first_new = self.temporary(Type::Whole);
                self.op(Op::CountRows { to: first_new, object });
                self.for_instances(KernelKind::Act, self.subjects(lowered, None), None, |emitter| {
                    _ = emitter.value(terms, term)
                });
                self.op(Op::SelectFrom { from: first_new, object });
            }
            Action::StartLoop { name, passes } => self.act(lowered, |emitter| {
                let op = match name {
                    LoopName::Known(id) => Op::StartLoop {
                        id,
                        passes: emitter.value(terms, passes).index,
                        target: emitter.routine(Trigger::Loop(id)),
                    },
                    LoopName::Computed(name) => Op::StartLoopNamed {
                        name: emitter.value(terms, name).index,
                        passes: emitter.value(terms, passes).index,
                    },
                };
                emitter.op(op);
            }),
            Action::StopLoop(id) => self.op(Op::SetWhole { to: self.layout.loop_index(id) + 1, value: 0 }),
            Action::StartLoopOver { id, subject } => {
                let target = self.routine(Trigger::Each(id, subject));
                self.op(Op::StartLoopOver { id, subject: self.plain(subject), target });
            }
            Action::Call { function, ref arguments } => {
                self.act(lowered, |emitter| emitter.call(terms, function, arguments))
            }
            Action::Break => break_to.into_iter().for_each(|target| self.op(Op::Jump { target })),
            Action::Nothing => {}
        }
    }

    /// For each instance of the action's subject, or once if it has none.
    fn act(&mut self, lowered: &Lowered, body: impl FnOnce(&mut Self)) {
        match lowered.subjects()[0] {
            Some(subject) => self.for_instances(KernelKind::Act, self.subjects(lowered, Some(subject)), None, body),
            None => {
                self.bind_firsts(lowered);
                body(self);
            }
        }
    }

    fn set(&mut self, terms: &[Term], pairs: &[(TermId, TermId)]) {
        let mut stores = Vec::new();
        for &(target, value) in pairs {
            let kind = terms[target].value_type;
            match terms[target].kind {
                TermKind::Variable(variable) => {
                    let to = self.layout.register(variable).index;
                    let from = self.value_as(terms, value, kind, Some(to));
                    if from != to {
                        self.copy(kind, from, Some(to));
                    }
                }
                TermKind::Field(subject, field) if let Some(column) = self.column(field) => {
                    let mut from = self.value_as(terms, value, kind, None);
                    if column == Column::X_FLIP || column == Column::Y_FLIP {
                        from = self.zero_or_one(from);
                    } else if !stores.is_empty() && self.may_be_a_column_stored(&stores) {
                        from = self.copy(kind, from, None);
                    }
                    stores.push((self.plain(subject), column, from));
                }
                _ => unreachable!("lowering lets only these be set"),
            }
        }
        for (subject, Column { kind, index: column }, from) in stores {
            self.op(match kind {
                Type::Whole => Op::StoreWhole { from, subject, column },
                Type::Decimal => Op::StoreDecimal { from, subject, column },
                Type::Text => Op::StoreText { from, subject, column },
            });
        }
    }

    /// Over many instances a load is only a view of its column, which an earlier store would change.
    fn may_be_a_column_stored(&self, stores: &[(SubjectId, Column, u32)]) -> bool {
        match self.assembler.ops.last() {
            Some(Op::LoadWhole { column, .. } | Op::LoadDecimal { column, .. }) => {
                stores.iter().any(|store| store.1.index == *column)
            }
            _ => false,
        }
    }

    fn zero_or_one(&mut self, a: u32) -> u32 {
        let (sign, to) = (self.temporary(Type::Whole), self.temporary(Type::Whole));
        self.op(Op::WholeUnary { operation: Unary::Sign, to: sign, a });
        self.op(Op::Whole { operation: Binary::Multiply, to, a: sign, b: sign });
        to
    }

    fn call(&mut self, terms: &[Term], function: u32, arguments: &[TermId]) {
        let parameters = self.symbols.parameters[function as usize].as_deref().unwrap_or_default();
        let mut registers = Vec::new();
        for (at, &argument) in arguments.iter().enumerate() {
            let kind = parameters
                .get(at)
                .map_or(terms[argument].value_type, |&parameter| self.layout.register(parameter).kind);
            let index = self.value_as(terms, argument, kind, None);
            // An argument may be a parameter, which the call is about to replace.
            let is_lasting = index < self.layout.lasting_registers[kind as usize];
            registers.push(Register { kind, index: if is_lasting { self.copy(kind, index, None) } else { index } });
        }
        let target = self.routine(Trigger::Call(function));
        self.op(Op::Call { function, arguments: self.code.argument_lists.len() as u32, target });
        self.code.argument_lists.push(registers);
    }
}
