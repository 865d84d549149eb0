//! Code for expressions.

use super::Emitter;
use crate::meaning::{Field, Input, Native, Term, TermId, TermKind};
use fastloop_program::{Binary, Column, Divisor, NativeCall, Op, Operand, Register, SubjectId, Type, Value, register};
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
        (term, plus) = (rest, plus.wrapping_add(amount));
    }
}

impl Emitter<'_> {
    /// Gives the register that then holds the term, which may be a variable's own.
    pub(super) fn value(&mut self, terms: &[Term], term: TermId) -> Register {
        let kind = terms[term].value_type;
        Register { kind, index: self.value_as(terms, term, kind, None) }
    }

    /// The same, converted to `kind`. The last instruction writes to `into` if it can.
    pub(super) fn value_as(&mut self, terms: &[Term], term: TermId, kind: Type, into: Option<u32>) -> u32 {
        match (terms[term].value_type, kind) {
            (Type::Whole, Type::Decimal) => match constant(terms, term) {
                Some(value) => self.result(kind, into, |to| Op::SetDecimal { to, value: value.into() }),
                None => {
                    let from = self.whole(terms, term, None);
                    self.result(kind, into, |to| Op::ToDecimal { to, from })
                }
            },
            (Type::Decimal, Type::Whole) => {
                let from = self.unconverted(terms, term, None);
                self.result(kind, into, |to| Op::Truncate { to, from })
            }
            (Type::Whole, _) => self.whole(terms, term, into),
            // A text is built in its own register, as it may be made of the one that it replaces.
            _ => self.unconverted(terms, term, into.filter(|_| kind != Type::Text)),
        }
    }

    fn result(&mut self, kind: Type, into: Option<u32>, op: impl FnOnce(u32) -> Op) -> u32 {
        let to = into.unwrap_or_else(|| self.temporary(kind));
        self.op(op(to));
        to
    }

    pub(super) fn copy(&mut self, kind: Type, from: u32, into: Option<u32>) -> u32 {
        self.result(kind, into, |to| match kind {
            Type::Whole => Op::CopyWhole { to, from },
            Type::Decimal => Op::CopyDecimal { to, from },
            Type::Text => Op::CopyText { to, from },
        })
    }

    fn whole(&mut self, terms: &[Term], term: TermId, into: Option<u32>) -> u32 {
        let (term, plus) = split_constant(terms, term);
        match (constant(terms, term).map(|value| value.wrapping_add(plus)), &terms[term].kind) {
            (Some(0), _) if into.is_none() => register::ZERO,
            (Some(value), _) => self.result(Type::Whole, into, |to| Op::SetWhole { to, value }),
            (None, &TermKind::Binary(Binary::Add, a, b)) => {
                let ((a, a_plus), (b, b_plus)) = (split_constant(terms, a), split_constant(terms, b));
                let (a, b, plus) = (
                    with_stack_for(1, || self.whole(terms, a, None)),
                    self.whole(terms, b, None),
                    plus.wrapping_add(a_plus).wrapping_add(b_plus),
                );
                self.result(Type::Whole, into, |to| Op::Add { to, a, b, plus })
            }
            (None, _) if plus == 0 => self.unconverted(terms, term, into),
            (None, _) => {
                let a = self.unconverted(terms, term, None);
                self.result(Type::Whole, into, |to| Op::AddConstant { to, a, plus })
            }
        }
    }

    fn unconverted(&mut self, terms: &[Term], term: TermId, into: Option<u32>) -> u32 {
        with_stack_for(1, || self.own_kind(terms, term, into))
    }

    fn own_kind(&mut self, terms: &[Term], term: TermId, into: Option<u32>) -> u32 {
        let kind = terms[term].value_type;
        match &terms[term].kind {
            TermKind::Literal(value) => self.literal(value, into),
            TermKind::Variable(variable) => self.layout.register(*variable).index,
            TermKind::Frame(clock) => {
                self.code.senses.clock = self.code.senses.clock.union(*clock);
                register::FRAME
            }
            TermKind::RepeatIndex => register::REPEAT_INDEX,
            TermKind::LoopIndex(id) => self.layout.loop_index(*id),
            &TermKind::Field(subject, field) => self.load(self.plain(subject), field, into),
            TermKind::As(_, inner) => self.value_as(terms, *inner, kind, into),
            &TermKind::Unary(operation, a) => {
                let a = self.value_as(terms, a, kind, None);
                self.result(kind, into, |to| {
                    if kind == Type::Whole {
                        Op::WholeUnary { operation, to, a }
                    } else {
                        Op::DecimalUnary { operation, to, a }
                    }
                })
            }
            &TermKind::Binary(operation, a, b) => self.binary(terms, kind, operation, [a, b], into),
            TermKind::Native(native) => self.native(terms, native, into),
        }
    }

    fn literal(&mut self, value: &Value, into: Option<u32>) -> u32 {
        match *value {
            Value::Whole(value) => self.result(Type::Whole, into, |to| Op::SetWhole { to, value }),
            Value::Decimal(value) => self.result(Type::Decimal, into, |to| Op::SetDecimal { to, value }),
            Value::Text(ref value) => {
                let text = self.code.texts.len() as u32;
                self.code.texts.push(value.clone());
                self.result(Type::Text, into, |to| Op::SetText { to, text })
            }
        }
    }

    fn binary(&mut self, terms: &[Term], kind: Type, operation: Binary, [a, b]: [TermId; 2], into: Option<u32>) -> u32 {
        let a = self.value_as(terms, a, kind, None);
        match (kind, operation, constant(terms, b).and_then(Divisor::new)) {
            (Type::Whole, Binary::Divide, Some(divisor)) => {
                self.result(kind, into, |to| Op::DivideBy { to, a, divisor })
            }
            (Type::Whole, Binary::Modulo, Some(divisor)) => {
                self.result(kind, into, |to| Op::ModuloBy { to, a, divisor })
            }
            _ => {
                let b = self.value_as(terms, b, kind, None);
                self.result(kind, into, |to| match kind {
                    Type::Whole => Op::Whole { operation, to, a, b },
                    Type::Decimal => Op::Decimal { operation, to, a, b },
                    Type::Text => Op::Join { to, a, b },
                })
            }
        }
    }

    /// `None` for what is worked out and not stored.
    pub(super) fn column(&self, field: Field) -> Option<Column> {
        match field {
            Field::Value(variable) => Some(self.layout.column(variable)),
            Field::Column(column) => Some(column),
            Field::Edge(_) => None,
        }
    }

    fn load(&mut self, subject: SubjectId, field: Field, into: Option<u32>) -> u32 {
        self.code.senses.ids |= field == Field::Column(Column::ID);
        let Column { kind, index: column } = self.column(field).unwrap_or(Column::X);
        self.result(kind, into, |to| match (field, kind) {
            (Field::Edge(edge), _) => Op::LoadEdge { to, subject, edge },
            (_, Type::Whole) => Op::LoadWhole { to, subject, column },
            (_, Type::Decimal) => Op::LoadDecimal { to, subject, column },
            (_, Type::Text) => Op::LoadText { to, subject, column },
        })
    }

    fn native(&mut self, terms: &[Term], native: &Native, into: Option<u32>) -> u32 {
        let operand = |input: &Input| match *input {
            Input::Term(term) => Operand::Register(self.value(terms, term)),
            Input::Instance(subject) => Operand::Instance(self.plain(subject)),
            Input::Selection(number) | Input::Constant(number) => Operand::Constant(number),
            Input::Memory => Operand::Constant(self.collision_memory()),
        };
        let operands = native.inputs.iter().map(operand).collect();
        let result = native.result.map(|kind| Register { kind, index: into.unwrap_or_else(|| self.temporary(kind)) });
        self.code.senses = self.code.senses.union(native.senses);
        self.op(Op::Native { call: self.code.natives.len() as u32 });
        self.code.natives.push(NativeCall { name: native.name.to_owned(), operands, result });
        result.map_or(register::ZERO, |result| result.index)
    }

    pub(super) fn collision_memory(&mut self) -> u32 {
        self.memories.collisions += 1;
        self.memories.collisions - 1
    }
}
