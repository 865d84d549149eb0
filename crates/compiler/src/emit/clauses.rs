//! Code for one condition or one action.

use super::assembler::Label;
use super::terms::constant;
use super::work::{self, EIGHTHS};
use super::{Emitter, Routine};
use crate::VariableId;
use crate::meaning::{
    self, Action, Condition, Field, LoopName, Lowered, Meaning, Passing, Reach, Term, TermId, TermKind, Test, Trigger,
    Use,
};
use fastloop_program::Link;
use fastloop_program::{
    Address, ArgumentListId, Binary, Column, ControlState, FunctionId, Kernel, KernelKind, Mark, Meeting, Offset, Op,
    Outcomes, Register, SubjectId, Subjects, Type, Unary, Value, WholeRegister, WrappingRange, number_ops, register,
};
use smallvec::SmallVec;

/// Where a false test in a kernel jumps to.
const PAST_THE_END: Address = Address::from_raw_unchecked(u32::MAX);

const MOST_LEADS: usize = 3;
/// Comparing with a longer text is charged by its length.
const LONGEST_PLAIN_TEXT: usize = 32;

/// A value that is worked out, and waits to be put in an instance.
struct Store {
    subject: SubjectId,
    column: Column,
    from: Register,
}

impl Emitter<'_> {
    /// `lead`, then the other subjects that the clause reads.
    fn subjects(&self, lowered: &Lowered, lead: Option<SubjectId>) -> Subjects {
        let mut subjects = Subjects::new();
        for subject in lead.into_iter().chain(lowered.reads()) {
            let subject = self.plain(subject);
            if !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        subjects
    }

    /// Begins a clause that runs once, for each subject's first selected instance.
    pub(super) fn bind_firsts(&mut self, lowered: &Lowered) {
        let subjects = self.subjects(lowered, None);
        self.bind_firsts_of(lowered, &subjects);
    }

    fn bind_firsts_of(&mut self, lowered: &Lowered, subjects: &[SubjectId]) {
        for &subject in subjects {
            // `self` is always bound.
            if subject != self.symbols.own_subject() {
                self.op(Op::BindFirst { subject });
            }
        }
        self.begin_turn(lowered, subjects);
    }

    /// An ordinary clause is paid for with its event. One with slow parts pays for them here, only if it gets this far.
    fn begin_turn(&mut self, lowered: &Lowered, subjects: &[SubjectId]) {
        let members = subjects.iter().map(|&subject| work::breadth(subject, self.symbols)).sum::<u32>();
        let binding = work::MEMBER_EIGHTHS * members;
        let slow = work::slow_terms(&lowered.terms, self.symbols) + work::edges(&lowered.terms);
        let using =
            if matches!(lowered.meaning, Meaning::Condition(Condition::Own { .. }) | Meaning::Action(Action::Own(_))) {
                work::USE_WORK
            } else {
                0
            };
        let work = (lowered.terms.len() as u32 % EIGHTHS + binding + slow) / EIGHTHS + using;
        if work > 0 {
            self.op(Op::Charge { work });
        }
        if !subjects.is_empty() {
            self.op(Op::Bound);
        }
    }

    fn add_kernel(&mut self, lowered: &Lowered, kind: KernelKind, subjects: Subjects, body: Vec<Op>) {
        let met =
            if let KernelKind::Meet { other, .. } | KernelKind::Link { other, .. } = kind { Some(other) } else { None };
        let start_work = work::kernel_start(&subjects, met, self.symbols);
        let turn_work = 1 + (body.len() as u32 + work::slow_terms(&lowered.terms, self.symbols)) / EIGHTHS;
        let attachments = if subjects.len() > 1 { lowered.attachments.clone() } else { Vec::new() };
        let has_column_form = |op: &Op| match *op {
            Op::BuiltIn { call, .. } => self.code.built_ins[call].is_arithmetic(),
            _ => matches!(op, number_ops!() | Op::UnlessTextIs { .. } | Op::UnlessColumnIs { .. }),
        };
        let runs_in_columns = matches!(kind, KernelKind::Act | KernelKind::Filter | KernelKind::Combine)
            && body.iter().all(has_column_form);
        self.code.kernels.push(Kernel { kind, subjects, attachments, body, runs_in_columns, start_work, turn_work });
    }

    /// Writes `body` in line, for when each subject is one instance, and as a kernel for when not.
    fn for_instances(
        &mut self,
        lowered: &Lowered,
        kind: KernelKind,
        subjects: Subjects,
        failed: Option<Label>,
        body: impl FnOnce(&mut Self),
    ) {
        if subjects.is_empty() || kind == KernelKind::Act && subjects[0] == self.symbols.own_subject() {
            self.bind_firsts_of(lowered, &subjects);
            return body(self);
        }
        // Even where one of each is selected, they need not be partners.
        if subjects.len() > 1 && !lowered.attachments.is_empty() {
            let done = self.assembler.label();
            self.kernel_only(lowered, subjects[0], done, |emitter| {
                body(emitter);
                kind
            });
            return self.assembler.place(done);
        }
        // A combination is led by its first subject that is not one instance, so each of those has a kernel.
        // But a family beside two of its members means the one that is read first, so there the order must stay.
        let is_any_order = subjects.len() <= 2 || subjects.iter().all(|&it| work::breadth(it, self.symbols) == 0);
        let leads = if kind == KernelKind::Combine && is_any_order { subjects.len().min(MOST_LEADS) } else { 1 };
        let first_kernel = self.code.kernels.next_idx();
        let done = self.assembler.label();
        for (at, &subject) in subjects.iter().enumerate() {
            let kernel = first_kernel + at.min(leads - 1);
            self.op(Op::Bind { subject, kernel, done, failed: failed.unwrap_or(done) });
        }
        self.begin_turn(lowered, &subjects);
        let start = self.assembler.ops.len();
        body(self);
        let mut body = self.assembler.ops[start..].to_vec();
        for op in &mut body {
            op.retarget(|target| *target = PAST_THE_END);
        }
        for lead in 0..leads {
            let mut subjects = subjects.clone();
            subjects[..=lead].rotate_right(1);
            let body = if lead + 1 == leads { std::mem::take(&mut body) } else { body.clone() };
            self.add_kernel(lowered, kind, subjects, body);
        }
        self.assembler.place(done);
    }

    /// Writes `body` as a kernel alone. It gives the kind, which names the registers that it fills.
    fn kernel_only(
        &mut self,
        lowered: &Lowered,
        lead: SubjectId,
        failed: Label,
        body: impl FnOnce(&mut Self) -> KernelKind,
    ) {
        let start = self.assembler.ops.len();
        let kind = body(self);
        let body = self.assembler.ops.split_off(start);
        self.op(Op::RunKernel { kernel: self.code.kernels.next_idx(), failed });
        self.add_kernel(lowered, kind, self.subjects(lowered, Some(lead)), body);
    }

    /// Triggers, repeats, `else` and `OR` are the event's business, and give no code here.
    pub(super) fn condition(&mut self, lowered: &Lowered, condition: &Condition, failed: Label) {
        let terms = &lowered.terms;
        match *condition {
            Condition::Test { ref test, reach: Reach::Once, negated } => {
                self.bind_firsts(lowered);
                self.test(terms, test, negated, failed);
            }
            Condition::Test { ref test, reach, negated } => {
                let lead = if let Reach::Each(subject) = reach { Some(subject) } else { None };
                let subjects = self.subjects(lowered, lead);
                let kind = if lead.is_none() && subjects.len() > 1 { KernelKind::Combine } else { KernelKind::Filter };
                self.for_instances(lowered, kind, subjects, Some(failed), |emitter| {
                    emitter.test(terms, test, negated, failed)
                });
            }
            Condition::Pick(term) => {
                self.begin_turn(lowered, &[]);
                self.test(terms, &Test::Truth(term), false, failed);
            }
            Condition::PickLowest { subject, key } => self.kernel_only(lowered, subject, failed, |emitter| {
                KernelKind::PickLowest { key: emitter.value(terms, key).decimal() }
            }),
            Condition::Meet { first, other, offset, meeting } => self.kernel_only(lowered, first, failed, |emitter| {
                emitter.meeting(terms, emitter.plain(other), offset, meeting)
            }),
            Condition::Own { ref used, negated } => self.use_phrase(lowered, used, negated, Some(failed)),
            Condition::Once | Condition::OnGroupActivation | Condition::OnlyWhenNew if self.place.remembers_apart => {
                let mark = self.memories.marks.push(if let Condition::OnlyWhenNew = condition {
                    Mark::Streak
                } else {
                    Mark::Level
                });
                if let (Condition::OnGroupActivation, Some(group)) = (condition, self.place.group) {
                    self.memories.activation_marks.push((group, mark));
                }
                self.op(Op::UnlessNew { mark, target: failed });
            }
            Condition::Once | Condition::OnGroupActivation => {
                let reached = self.memory_register();
                self.memories.once.push(reached);
                if let (Condition::OnGroupActivation, Some(group)) = (condition, self.place.group) {
                    self.memories.activations.push((group, reached));
                }
                self.op(Op::UnlessWithin { a: reached, range: WrappingRange::only(0), target: failed });
                self.op(Op::SetWhole { to: reached, value: 1 });
            }
            Condition::OnlyWhenNew => {
                let streak = self.memory_register();
                self.memories.streaks.push(streak);
                let before = self.copy(streak.into(), None).whole();
                self.op(Op::AddConstant { to: streak, a: register::FRAME, plus: 1 });
                self.op(Op::UnlessWhole { outcomes: Outcomes::LESS, a: before, b: register::FRAME, target: failed });
            }
            Condition::Trigger(_) | Condition::Repeat(_) | Condition::Else | Condition::Or { .. } => {}
        }
    }

    /// `failed` is for a condition.
    fn use_phrase(&mut self, lowered: &Lowered, used: &Use, negated: bool, failed: Option<Label>) {
        let [next, end, done] = [(); 3].map(|()| self.assembler.label());
        let kernel = self.code.kernels.next_idx();
        let kind = if failed.is_some() { KernelKind::Filter } else { KernelKind::Act };
        let subjects = if used.subject.is_some() { self.subjects(lowered, used.subject) } else { Subjects::new() };
        self.add_kernel(lowered, kind, subjects.clone(), Vec::new());
        self.op(Op::BeginUse { kernel });
        self.assembler.place(next);
        self.op(Op::NextUse { kernel, end });
        if subjects.is_empty() {
            self.bind_firsts(lowered)
        } else {
            self.begin_turn(lowered, &subjects)
        }
        let parameters: Vec<_> = self.symbols.phrases.get(used.phrase).parameters.iter().map(|(_, id)| id).collect();
        let arguments = self.arguments(&lowered.terms, &parameters, &used.arguments);
        let target = self.entry(Routine::Body(used.phrase));
        self.op(Op::CallPhrase {
            kernel,
            phrase: used.phrase,
            site: self.place.clause.raw(),
            is_test: failed.is_some(),
            arguments,
            target,
        });
        self.op(Op::Jump { target: next });
        self.assembler.place(end);
        self.op(Op::EndUse { kernel, negated, failed: failed.unwrap_or(done) });
        self.assembler.place(done);
    }

    fn meeting(
        &mut self,
        terms: &[Term],
        other: SubjectId,
        offset: Option<[TermId; 2]>,
        meeting: meaning::Meeting,
    ) -> KernelKind {
        let meeting = match meeting {
            meaning::Meeting::Overlap => Meeting::Overlap,
            meaning::Meeting::NoOverlap => Meeting::NoOverlap,
            meaning::Meeting::Collide => Meeting::Collide { memory: self.collision_memory() },
            meaning::Meeting::Each { overlapping, selected_only } => Meeting::Each { overlapping, selected_only },
            meaning::Meeting::Linked { link: Link::Attached, negated } => {
                return KernelKind::Link { other, link: Link::Attached, negated };
            }
            meaning::Meeting::Linked { link: Link::Neighbour, negated } => {
                return KernelKind::Link { other, link: Link::Neighbour, negated };
            }
            meaning::Meeting::Linked { link: Link::Sight { within, askers }, negated } => {
                let within = within.map(|term| self.value(terms, term).decimal());
                return KernelKind::Link { other, link: Link::Sight { within, askers }, negated };
            }
        };
        KernelKind::Meet { other, offset: self.offset(terms, offset), meeting }
    }

    fn memory_register(&mut self) -> WholeRegister {
        let register = self.layout.first_memory + self.memories.registers;
        assert!(
            register.raw() < self.layout.lasting_registers.whole,
            "the layout counts each condition that remembers"
        );
        self.memories.registers += 1;
        register
    }

    fn offset(&mut self, terms: &[Term], offset: Option<[TermId; 2]>) -> Offset {
        match offset {
            Some([x, y]) => Offset { x: self.value(terms, x).whole(), y: self.value(terms, y).whole() },
            None => Offset { x: register::ZERO, y: register::ZERO },
        }
    }

    fn test(&mut self, terms: &[Term], test: &Test, negated: bool, target: Label) {
        let wanted = |outcomes: Outcomes| if negated { outcomes.negated() } else { outcomes };
        let op = match *test {
            Test::Always if negated => Op::Jump { target },
            Test::Always => return,
            Test::Compare(a, outcomes, b) => self.comparison(terms, a, wanted(outcomes), b, target),
            Test::Truth(term) => {
                let a = self.value(terms, term).whole();
                Op::UnlessWhole { outcomes: wanted(Outcomes::UNEQUAL), a, b: register::ZERO, target }
            }
            Test::OnBackdrop { subject, terrain, standing, offset } => {
                let offset = self.offset(terms, offset);
                Op::UnlessOnBackdrop { standing, negated, subject: self.plain(subject), terrain, offset, target }
            }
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
            if kind == Type::Whole
                && let Some(fixed) = constant(terms, fixed)
                && let Some(range) = WrappingRange::comparing(outcomes, fixed)
            {
                return Op::UnlessWithin { a: self.value(terms, varying).whole(), range, target };
            }
            if matches!(outcomes, Outcomes::EQUAL | Outcomes::UNEQUAL)
                && let TermKind::Literal(Value::Text(text)) = &terms[fixed].kind
                && text.len() <= LONGEST_PLAIN_TEXT
            {
                let (text, negated) = (self.code.texts.push(text.clone()), outcomes == Outcomes::UNEQUAL);
                if let TermKind::Field(subject, Field::Value(variable)) = terms[varying].kind {
                    let (subject, column) = (self.plain(subject), self.layout.column(variable).index);
                    return Op::UnlessColumnIs { subject, column, text, negated, target };
                }
                return Op::UnlessTextIs { a: self.value(terms, varying).text(), text, negated, target };
            }
        }
        let a = self.value_as(terms, a, kind, None);
        let b = self.value_as(terms, b, kind, None);
        match kind {
            Type::Whole => Op::UnlessWhole { outcomes, a: a.whole(), b: b.whole(), target },
            Type::Decimal => Op::UnlessDecimal { outcomes, a: a.decimal(), b: b.decimal(), target },
            Type::Text => Op::UnlessText { outcomes, a: a.text(), b: b.text(), target },
        }
    }

    /// `wait`, and where `break` and `return` go, are the event's business.
    pub(super) fn action(&mut self, lowered: &Lowered, action: &Action) {
        let terms = &lowered.terms;
        let has_self = self.place.has_self;
        match *action {
            Action::Set(ref pairs) => self.act(lowered, |emitter| emitter.set(terms, pairs)),
            Action::Do { term, .. } | Action::Destroy { term, .. } | Action::Switch { term, .. } => {
                self.act(lowered, |emitter| _ = emitter.value(terms, term));
            }
            Action::Create { object, term } => {
                self.op(Op::BeginCreating { object });
                let subjects = self.subjects(lowered, None);
                self.for_instances(lowered, KernelKind::Act, subjects, None, |emitter| _ = emitter.value(terms, term));
                self.op(Op::SelectCreated { object });
            }
            Action::StartLoop { name, passes } => {
                self.bind_firsts(lowered);
                let op = match name {
                    LoopName::Known(id) => Op::StartLoop {
                        id,
                        passes: self.value(terms, passes).whole(),
                        has_self,
                        target: self.routine(Trigger::Loop(id)),
                    },
                    LoopName::Computed(name) => Op::StartLoopNamed {
                        name: self.value(terms, name.id()).text(),
                        passes: self.value(terms, passes).whole(),
                        has_self,
                    },
                };
                self.op(op);
            }
            Action::StopLoop(id) => self.op(Op::SetWhole { to: self.layout.loop_index(id) + 1, value: 0 }),
            Action::StartLoopOver { id, subject, named } => {
                let target = self.routine(Trigger::Each(id, named));
                self.begin_turn(lowered, &[]);
                self.op(Op::StartLoopOver {
                    id,
                    subject: self.plain(named),
                    is_over_self: subject != named,
                    has_self,
                    target,
                });
            }
            Action::Call { function, ref arguments, kept } => {
                self.bind_firsts(lowered);
                self.call(terms, function, arguments, kept);
            }
            Action::Own(ref used) => self.use_phrase(lowered, used, false, None),
            Action::Return(Some(Passing { to, from })) => {
                self.bind_firsts(lowered);
                let from = self.value_as(terms, from, terms[to].value_type, None);
                let unwanted = self.assembler.label();
                self.op(Op::UnlessResultWanted { target: unwanted });
                self.copy(from, Some(self.register_of(&terms[to])));
                self.assembler.place(unwanted);
            }
            Action::Break | Action::Return(None) | Action::Wait { .. } | Action::Nothing => {}
        }
    }

    /// For each instance of the action's subject, or once if it has none.
    fn act(&mut self, lowered: &Lowered, body: impl FnOnce(&mut Self)) {
        match lowered.subjects()[0] {
            Some(subject) => {
                self.for_instances(lowered, KernelKind::Act, self.subjects(lowered, Some(subject)), None, body)
            }
            None => {
                self.bind_firsts(lowered);
                body(self);
            }
        }
    }

    /// Every value is worked out before any instance's is set.
    fn set(&mut self, terms: &[Term], pairs: &[(TermId, TermId)]) {
        let mut stores = SmallVec::<[Store; 2]>::new();
        for &(target, value) in pairs {
            let kind = terms[target].value_type;
            let (subject, column) = match terms[target].kind {
                TermKind::Variable(variable) => {
                    let to = self.layout.register(variable);
                    let from = self.value_as(terms, value, kind, Some(to));
                    if from != to {
                        self.copy(from, Some(to));
                    }
                    continue;
                }
                TermKind::Field(subject, Field::Value(variable)) => (subject, self.layout.column(variable)),
                TermKind::Field(subject, Field::Column(column)) => (subject, column),
                _ => unreachable!("lowering lets only these be set"),
            };
            let mut from = self.value_as(terms, value, kind, None);
            if column == Column::X_FLIP || column == Column::Y_FLIP {
                from = self.zero_or_one(from.whole()).into();
            } else if self.may_be_a_column_stored(&stores) {
                from = self.copy(from, None);
            }
            stores.push(Store { subject: self.plain(subject), column, from });
        }
        for Store { subject, column: Column { kind, index: column }, from } in stores {
            self.op(match kind {
                Type::Whole => Op::StoreWhole { from: from.whole(), subject, column },
                Type::Decimal => Op::StoreDecimal { from: from.decimal(), subject, column },
                Type::Text => Op::StoreText { from: from.text(), subject, column },
            });
        }
    }

    /// Over many instances a load is only a view of its column, which an earlier store would change.
    fn may_be_a_column_stored(&self, stores: &[Store]) -> bool {
        match self.assembler.ops.last() {
            Some(Op::LoadWhole { column, .. } | Op::LoadDecimal { column, .. }) => {
                stores.iter().any(|store| store.column.index == *column)
            }
            _ => false,
        }
    }

    fn zero_or_one(&mut self, a: WholeRegister) -> WholeRegister {
        let sign = self.temporary(Type::Whole).whole();
        let to = self.temporary(Type::Whole).whole();
        self.op(Op::WholeUnary { operation: Unary::Sign, to: sign, a });
        self.op(Op::Whole { operation: Binary::Multiply, to, a: sign, b: sign });
        to
    }

    fn register_of(&self, variable: &Term) -> Register {
        let TermKind::Variable(variable) = variable.kind else { unreachable!("a result goes to a variable") };
        self.layout.register(variable)
    }

    fn call(&mut self, terms: &[Term], function: FunctionId, arguments: &[TermId], kept: Option<Passing>) {
        let arguments =
            self.arguments(terms, self.symbols.parameters[function].as_deref().unwrap_or_default(), arguments);
        let target = self.routine(Trigger::Call(function));
        self.op(Op::Call { function, arguments, has_self: self.place.has_self, target });
        if let Some(Passing { to, from }) = kept {
            let (to, from) = (self.register_of(&terms[to]), self.layout.handover(terms[from].value_type));
            if to.kind == from.kind {
                self.copy(from, Some(to));
            } else {
                self.op(Op::ToDecimal { to: to.decimal(), from: from.whole() });
            }
        }
    }

    fn arguments(&mut self, terms: &[Term], parameters: &[VariableId], arguments: &[TermId]) -> ArgumentListId {
        let mut registers = Vec::new();
        for (at, &argument) in arguments.iter().enumerate() {
            let kind = match parameters.get(at) {
                Some(&parameter) => self.layout.register(parameter).kind,
                None => terms[argument].value_type,
            };
            let register = self.value_as(terms, argument, kind, None);
            // An argument may be a parameter, which the call is about to replace.
            let is_lasting = register.index < self.layout.lasting_registers[kind];
            registers.push(if is_lasting { self.copy(register, None) } else { register });
        }
        self.code.argument_lists.push(registers)
    }
}
