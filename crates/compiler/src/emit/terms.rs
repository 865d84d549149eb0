//! Code for expressions.

use super::Emitter;
use crate::VariableId;
use crate::meaning::{AsTerms, BuiltIn, DecimalTerm, Field, OwnMemory, Term, TermId, TermKind, TextTerm, WholeTerm};
use fastloop_program::built_ins::{InRegisters, Translate};
use fastloop_program::{
    Binary, Column, DecimalRegister, Divisor, MemoryId, Op, Register, Senses, SoundId, SubjectId, TextRegister, Type,
    Value, WholeRegister, register,
};
use fastloop_syntax::with_stack_for;

/// The whole number that a term is, if it is written as one.
pub(super) fn constant(terms: &[Term], term: TermId) -> Option<i32> {
    match terms[term].kind {
        TermKind::Literal(Value::Whole(value)) => Some(value),
        TermKind::As(_, inner) if terms[term].value_type == Type::Whole => constant(terms, inner),
        _ => None,
    }
}

/// A whole term as another plus a constant, which rides along in an instruction.
fn split_constant(terms: &[Term], mut term: TermId) -> (TermId, i32) {
    let mut plus = 0i32;
    loop {
        let (rest, amount) = match terms[term].kind {
            TermKind::As(_, inner) if terms[inner].value_type == Type::Whole => (inner, 0),
            TermKind::Binary(Binary::Add, a, b) if let Some(amount) = constant(terms, b) => (a, amount),
            TermKind::Binary(Binary::Add, a, b) if let Some(amount) = constant(terms, a) => (b, amount),
            TermKind::Binary(Binary::Subtract, a, b) if let Some(amount) = constant(terms, b) => {
                (a, amount.wrapping_neg())
            }
            _ => return (term, plus),
        };
        term = rest;
        plus = plus.wrapping_add(amount);
    }
}

impl Emitter<'_> {
    /// Gives the register that then holds the term, which may be a variable's own.
    pub(super) fn value(&mut self, terms: &[Term], term: TermId) -> Register {
        self.value_as(terms, term, terms[term].value_type, None)
    }

    /// The same, converted to `kind`. The last instruction writes to `into` if it can.
    pub(super) fn value_as(&mut self, terms: &[Term], term: TermId, kind: Type, into: Option<Register>) -> Register {
        match (terms[term].value_type, kind) {
            (Type::Whole, Type::Decimal) => match constant(terms, term) {
                Some(value) => self.result(kind, into, |to| Op::SetDecimal { to: to.decimal(), value: value.into() }),
                None => {
                    let from = self.whole(terms, term, None).whole();
                    self.result(kind, into, |to| Op::ToDecimal { to: to.decimal(), from })
                }
            },
            (Type::Decimal, Type::Whole) => {
                let from = self.unconverted(terms, term, None).decimal();
                self.result(kind, into, |to| Op::Truncate { to: to.whole(), from })
            }
            (Type::Whole, Type::Whole) => self.whole(terms, term, into),
            (Type::Decimal, Type::Decimal) => self.unconverted(terms, term, into),
            // A text is built in its own register, as it may be made of the one that it replaces.
            (Type::Text, Type::Text) => self.unconverted(terms, term, None),
            (Type::Text, _) | (_, Type::Text) => {
                unreachable!("text and numbers are never mixed in a game with no errors")
            }
        }
    }

    fn result(&mut self, kind: Type, into: Option<Register>, op: impl FnOnce(Register) -> Op) -> Register {
        let to = into.unwrap_or_else(|| self.temporary(kind));
        self.op(op(to));
        to
    }

    pub(super) fn copy(&mut self, from: Register, into: Option<Register>) -> Register {
        self.result(from.kind, into, |to| match from.kind {
            Type::Whole => Op::CopyWhole { to: to.whole(), from: from.whole() },
            Type::Decimal => Op::CopyDecimal { to: to.decimal(), from: from.decimal() },
            Type::Text => Op::CopyText { to: to.text(), from: from.text() },
        })
    }

    fn whole(&mut self, terms: &[Term], term: TermId, into: Option<Register>) -> Register {
        let (term, plus) = split_constant(terms, term);
        if let Some(value) = constant(terms, term) {
            let value = value.wrapping_add(plus);
            if value == 0 && into.is_none() {
                return register::ZERO.into();
            }
            return self.result(Type::Whole, into, |to| Op::SetWhole { to: to.whole(), value });
        }
        if let TermKind::Binary(Binary::Add, a, b) = terms[term].kind {
            let (a, a_plus) = split_constant(terms, a);
            let (b, b_plus) = split_constant(terms, b);
            let a = with_stack_for(1, || self.whole(terms, a, None)).whole();
            let b = self.whole(terms, b, None).whole();
            let plus = plus.wrapping_add(a_plus).wrapping_add(b_plus);
            return self.result(Type::Whole, into, |to| Op::Add { to: to.whole(), a, b, plus });
        }
        if plus == 0 {
            return self.unconverted(terms, term, into);
        }
        let a = self.unconverted(terms, term, None).whole();
        self.result(Type::Whole, into, |to| Op::AddConstant { to: to.whole(), a, plus })
    }

    fn unconverted(&mut self, terms: &[Term], term: TermId, into: Option<Register>) -> Register {
        let kind = terms[term].value_type;
        match terms[term].kind {
            TermKind::Literal(ref value) => self.literal(value, into),
            TermKind::Variable(variable) => self.layout.register(variable),
            TermKind::Frame(clock) => {
                self.sense(Senses::of_clock(clock));
                register::FRAME.into()
            }
            TermKind::RepeatIndex => register::REPEAT_INDEX.into(),
            TermKind::LoopIndex(id) => self.layout.loop_index(id).into(),
            TermKind::Field(subject, field) => self.load(self.plain(subject), field, into),
            TermKind::As(_, inner) => with_stack_for(1, || self.value_as(terms, inner, kind, into)),
            TermKind::Unary(operation, a) => {
                let a = with_stack_for(1, || self.value_as(terms, a, kind, None));
                self.result(kind, into, |to| match kind {
                    Type::Whole => Op::WholeUnary { operation, to: to.whole(), a: a.whole() },
                    Type::Decimal | Type::Text => Op::DecimalUnary { operation, to: to.decimal(), a: a.decimal() },
                })
            }
            TermKind::Binary(operation, a, b) => {
                with_stack_for(1, || self.binary(terms, kind, operation, [a, b], into))
            }
            TermKind::BuiltIn(built_in) => with_stack_for(1, || self.built_in(terms, built_in, into)),
        }
    }

    fn sense(&mut self, senses: Senses) {
        self.code.senses = self.code.senses.union(senses);
    }

    fn literal(&mut self, value: &Value, into: Option<Register>) -> Register {
        match *value {
            Value::Whole(value) => self.result(Type::Whole, into, |to| Op::SetWhole { to: to.whole(), value }),
            Value::Decimal(value) => self.result(Type::Decimal, into, |to| Op::SetDecimal { to: to.decimal(), value }),
            Value::Text(ref value) => {
                let text = self.code.texts.push(value.clone());
                self.result(Type::Text, into, |to| Op::SetText { to: to.text(), text })
            }
        }
    }

    fn binary(
        &mut self,
        terms: &[Term],
        kind: Type,
        operation: Binary,
        [a, b]: [TermId; 2],
        into: Option<Register>,
    ) -> Register {
        let a = self.value_as(terms, a, kind, None);
        if kind == Type::Whole
            && matches!(operation, Binary::Divide | Binary::Modulo)
            && let Some(divisor) = constant(terms, b).and_then(Divisor::new)
        {
            return self.result(kind, into, |to| match operation {
                Binary::Divide => Op::DivideBy { to: to.whole(), a: a.whole(), divisor },
                _ => Op::ModuloBy { to: to.whole(), a: a.whole(), divisor },
            });
        }
        let b = self.value_as(terms, b, kind, None);
        let can_grow = kind == Type::Text && a.index >= self.layout.lasting_registers.text;
        self.result(kind, if can_grow { Some(a) } else { into }, |to| match kind {
            Type::Whole => Op::Whole { operation, to: to.whole(), a: a.whole(), b: b.whole() },
            Type::Decimal => Op::Decimal { operation, to: to.decimal(), a: a.decimal(), b: b.decimal() },
            Type::Text => Op::Join { to: to.text(), a: a.text(), b: b.text() },
        })
    }

    fn load(&mut self, subject: SubjectId, field: Field, into: Option<Register>) -> Register {
        let column = match field {
            Field::Edge(edge) => {
                return self.result(Type::Whole, into, |to| Op::LoadEdge { to: to.whole(), subject, edge });
            }
            Field::Value(variable) => self.layout.column(variable),
            Field::Column(column) => column,
        };
        self.code.senses.ids |= column == Column::ID;
        let Column { kind, index: column } = column;
        self.result(kind, into, |to| match kind {
            Type::Whole => Op::LoadWhole { to: to.whole(), subject, column },
            Type::Decimal => Op::LoadDecimal { to: to.decimal(), subject, column },
            Type::Text => Op::LoadText { to: to.text(), subject, column },
        })
    }

    fn built_in(&mut self, terms: &[Term], built_in: BuiltIn, into: Option<Register>) -> Register {
        self.sense(built_in.senses());
        let in_registers = built_in.translate(&mut OperandWriter { emitter: self, terms });
        let call = self.code.built_ins.push(in_registers);
        match built_in.result() {
            Some(kind) => self.result(kind, into, |to| Op::BuiltIn { call, to }),
            None => self.result(Type::Whole, Some(register::ZERO.into()), |to| Op::BuiltIn { call, to }),
        }
    }

    pub(super) fn collision_memory(&mut self) -> MemoryId {
        let memory = MemoryId::from_raw(self.memories.collisions);
        self.memories.collisions += 1;
        if self.place.remembers_apart {
            self.memories.own_collisions.push(memory);
        }
        memory
    }
}

/// Writes the code for each operand of a built-in, and gives where the machine will find it.
struct OperandWriter<'w, 'a> {
    emitter: &'w mut Emitter<'a>,
    terms: &'w [Term],
}

impl Translate<AsTerms, InRegisters> for OperandWriter<'_, '_> {
    fn whole(&mut self, operand: WholeTerm) -> WholeRegister {
        self.any(operand.id()).whole()
    }

    fn decimal(&mut self, operand: DecimalTerm) -> DecimalRegister {
        self.any(operand.id()).decimal()
    }

    fn text(&mut self, operand: TextTerm) -> TextRegister {
        self.any(operand.id()).text()
    }

    fn any(&mut self, operand: TermId) -> Register {
        self.emitter.value(self.terms, operand)
    }

    fn memory(&mut self, _: OwnMemory) -> MemoryId {
        self.emitter.collision_memory()
    }

    fn sound(&mut self, operand: SoundId) -> SoundId {
        operand
    }

    fn timer(&mut self, operand: VariableId) -> Column {
        self.emitter.layout.column(operand)
    }

    fn instance(&mut self, subject: SubjectId) -> SubjectId {
        self.emitter.plain(subject)
    }

    fn selection(&mut self, subject: SubjectId) -> SubjectId {
        if self.emitter.symbols.is_self(subject) { self.emitter.plain(subject) } else { subject }
    }
}
