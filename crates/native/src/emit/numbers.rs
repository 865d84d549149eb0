//! The language's arithmetic. `Binary::of_wholes` and `Binary::of_decimals` are what each must equal.

use super::Emitter;
use super::knowledge::{Cell, Known};
use crate::raw::{DecimalService, Service};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I32};
use cranelift_codegen::ir::{BlockArg, InstBuilder, InstructionData, Opcode, Value};
use fastloop_program::{Binary, DecimalRegister, Op, Outcomes, Register, Type, Unary, WrappingRange};

pub(super) fn conditions(outcomes: Outcomes) -> (IntCC, FloatCC) {
    match outcomes {
        Outcomes::LESS => (IntCC::SignedLessThan, FloatCC::LessThan),
        Outcomes::AT_MOST => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
        Outcomes::GREATER => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
        Outcomes::AT_LEAST => (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual),
        Outcomes::EQUAL => (IntCC::Equal, FloatCC::Equal),
        Outcomes::UNEQUAL => (IntCC::NotEqual, FloatCC::NotEqual),
        _ => unreachable!("there are six comparisons"),
    }
}

/// The one comparison with a constant that the range stands for.
pub(super) fn as_comparison(range: WrappingRange) -> (IntCC, i32) {
    let high = range.low().wrapping_add_unsigned(range.reach());
    match (range.low(), high) {
        (low, _) if range.reach() == 0 => (IntCC::Equal, low),
        (_, high) if range.reach() == u32::MAX - 1 => (IntCC::NotEqual, high.wrapping_add(1)),
        (i32::MIN, high) => (IntCC::SignedLessThanOrEqual, high),
        (low, i32::MAX) => (IntCC::SignedGreaterThanOrEqual, low),
        _ => unreachable!("a range comes from a comparison"),
    }
}

impl Emitter<'_, '_> {
    pub(super) fn copy(&mut self, to: Cell, from: Cell) {
        let known = self.read(from);
        self.set(to, known);
    }

    pub(super) fn arithmetic(&mut self, op: &Op) {
        let (to, value): (Cell, Value) = match *op {
            Op::AddConstant { to, a, plus } => {
                let a = self.get(a);
                (to.into(), self.plus(a, plus.into()))
            }
            Op::Add { to, a, b, plus } => {
                let (a, b) = (self.get(a), self.get(b));
                let b = self.plus(b, plus.into());
                (to.into(), self.ins().iadd(a, b))
            }
            Op::DivideBy { to, a, divisor } => {
                let a = self.get(a);
                (to.into(), self.ins().sdiv_imm_s(a, i64::from(divisor.value())))
            }
            Op::ModuloBy { to, a, divisor } => {
                let a = self.get(a);
                (to.into(), self.ins().srem_imm_s(a, i64::from(divisor.value())))
            }
            Op::Whole { operation, to, a, b } => {
                if let (Some(a), Some(b)) = (self.peek(a).bits(), self.peek(b).bits()) {
                    return self.set(to, Known::whole(operation.of_wholes(a as i32, b as i32)));
                }
                let (a, b) = (self.get(a), self.get(b));
                (to.into(), self.whole(operation, a, b))
            }
            Op::Decimal { operation, to, a, b } => (to.into(), self.decimal(operation, a, b)),
            Op::WholeUnary { operation, to, a } => {
                let a = self.get(a);
                (to.into(), self.whole_unary(operation, a))
            }
            Op::DecimalUnary { operation, to, a } => {
                let a = self.get(a);
                (to.into(), self.decimal_unary(operation, a))
            }
            Op::ToDecimal { to, from } if let Some(bits) = self.peek(from).bits() => {
                return self.set(to, Known::constant(f64::from(bits as i32).to_bits()));
            }
            Op::ToDecimal { to, from } => (to.into(), self.number(from.into())),
            Op::Truncate { to, from } => {
                let from = self.get(from);
                (to.into(), self.ins().fcvt_to_sint_sat(I32, from))
            }
            _ => unreachable!("this is no arithmetic"),
        };
        self.set(to, value);
    }

    pub(super) fn whole(&mut self, operation: Binary, a: Value, b: Value) -> Value {
        match operation {
            Binary::Add => self.ins().iadd(a, b),
            Binary::Subtract => self.ins().isub(a, b),
            Binary::Multiply => self.ins().imul(a, b),
            Binary::Min => self.ins().smin(a, b),
            Binary::Max => self.ins().smax(a, b),
            Binary::Divide | Binary::Modulo => {
                // Dividing by 0 or -1 could trap. For both, the quotient is the product and nothing remains.
                let one_more = self.plus(b, 1);
                let is_usual = self.compare(IntCC::UnsignedGreaterThan, one_more, 1);
                let one = self.constant(I32, 1);
                let divisor = self.ins().select(is_usual, b, one);
                if operation == Binary::Modulo {
                    return self.ins().srem(a, divisor);
                }
                let (quotient, product) = (self.ins().sdiv(a, divisor), self.ins().imul(a, b));
                self.ins().select(is_usual, quotient, product)
            }
            Binary::Power => {
                let power = self.call_with(Service::WholePower, [a, b]);
                self.ins().ireduce(I32, power)
            }
        }
    }

    fn whole_unary(&mut self, operation: Unary, a: Value) -> Value {
        match operation {
            Unary::Negate => self.ins().ineg(a),
            Unary::Abs => self.ins().iabs(a),
            Unary::Sign => {
                let [above, below] =
                    [IntCC::SignedGreaterThan, IntCC::SignedLessThan].map(|how| self.compare(how, a, 0));
                self.sign(above, below)
            }
        }
    }

    fn sign(&mut self, above: Value, below: Value) -> Value {
        let [above, below] = [above, below].map(|flag| self.ins().uextend(I32, flag));
        self.ins().isub(above, below)
    }

    fn decimal(&mut self, operation: Binary, a: DecimalRegister, b: DecimalRegister) -> Value {
        let is_ordinary = |register| self.peek(register).bits().is_some_and(|bits| f64::from_bits(bits).is_normal());
        // With an ordinary number on either side, the four operations never give a NaN.
        let (is_a_number, is_divisor) = (is_ordinary(a) || is_ordinary(b), is_ordinary(b));
        let (a, b) = (self.get(a), self.get(b));
        let is_a_number = is_a_number
            || match operation {
                Binary::Add => self.is_finite(a) || self.is_finite(b) || self.is_square(a) && self.is_square(b),
                Binary::Subtract => self.is_finite(a) || self.is_finite(b),
                Binary::Multiply => a == b || self.is_finite(a) && self.is_finite(b),
                _ => false,
            };
        let value = match operation {
            Binary::Add => self.ins().fadd(a, b),
            Binary::Subtract => self.ins().fsub(a, b),
            Binary::Multiply => self.ins().fmul(a, b),
            Binary::Divide if is_divisor => self.ins().fdiv(a, b),
            Binary::Divide => {
                let (quotient, size, zero) = (self.ins().fdiv(a, b), self.ins().fabs(b), self.constant(F64, 0));
                let can_divide = self.ins().fcmp(FloatCC::GreaterThan, size, zero);
                self.zero_unless(can_divide, quotient)
            }
            Binary::Modulo => return self.call_decimal(DecimalService::Modulo, a, b),
            Binary::Power => return self.call_decimal(DecimalService::Power, a, b),
            Binary::Min | Binary::Max => {
                let (low, high) = if operation == Binary::Min { (b, a) } else { (a, b) };
                let is_second = self.ins().fcmp(FloatCC::LessThan, low, high);
                return self.ins().select(is_second, b, a);
            }
        };
        if is_a_number { value } else { self.a_number(value) }
    }

    fn made_by(&self, value: Value) -> Option<InstructionData> {
        let flow = &self.builder.func.dfg;
        flow.value_def(value).inst().map(|instruction| flow.insts[instruction])
    }

    fn is_finite(&self, value: Value) -> bool {
        match self.made_by(value) {
            Some(InstructionData::UnaryIeee64 { imm, .. }) => f64::from_bits(imm.bits()).is_finite(),
            other => other.is_some_and(|data| data.opcode() == Opcode::FcvtFromSint),
        }
    }

    fn is_square(&self, value: Value) -> bool {
        matches!(self.made_by(value), Some(InstructionData::Binary { opcode: Opcode::Fmul, args: [a, b] }) if a == b)
    }

    pub(super) fn root(&mut self, of: Value) -> Value {
        let is_never_negative = matches!(
            self.made_by(of),
            Some(InstructionData::Binary { opcode: Opcode::Fadd, args: [a, b] }) if self.is_square(a) && self.is_square(b)
        );
        let root = self.ins().sqrt(of);
        if is_never_negative { root } else { self.a_number(root) }
    }

    pub(super) fn a_number(&mut self, value: Value) -> Value {
        let is_a_number = self.ins().fcmp(FloatCC::Ordered, value, value);
        self.zero_unless(is_a_number, value)
    }

    /// As a branch that is hardly ever taken, so that nothing waits for the test.
    fn zero_unless(&mut self, holds: Value, value: Value) -> Value {
        let (rare, joined) = (self.cold_block(), self.builder.create_block());
        let result = self.builder.append_block_param(joined, F64);
        self.ins().brif(holds, joined, &[BlockArg::Value(value)], rare, &[]);
        self.builder.switch_to_block(rare);
        let zero = self.constant(F64, 0);
        self.ins().jump(joined, &[BlockArg::Value(zero)]);
        self.builder.switch_to_block(joined);
        result
    }

    fn decimal_unary(&mut self, operation: Unary, a: Value) -> Value {
        match operation {
            Unary::Negate => self.ins().fneg(a),
            Unary::Abs => self.ins().fabs(a),
            Unary::Sign => {
                let zero = self.constant(F64, 0);
                let [above, below] = [FloatCC::GreaterThan, FloatCC::LessThan].map(|how| self.ins().fcmp(how, a, zero));
                let sign = self.sign(above, below);
                self.ins().fcvt_from_sint(F64, sign)
            }
        }
    }

    /// A whole or a decimal, as a decimal.
    pub(super) fn number(&mut self, register: Register) -> Value {
        let value = self.get(register);
        if register.kind == Type::Whole { self.ins().fcvt_from_sint(F64, value) } else { value }
    }

    pub(super) fn comparison(&mut self, outcomes: Outcomes, a: Register, b: Register) -> Value {
        let (of_wholes, of_decimals) = conditions(outcomes);
        if a.kind == Type::Whole && b.kind == Type::Whole {
            let (a, b) = (self.get(a), self.get(b));
            self.ins().icmp(of_wholes, a, b)
        } else {
            let (a, b) = (self.number(a), self.number(b));
            self.ins().fcmp(of_decimals, a, b)
        }
    }

    pub(super) fn is_within(&mut self, value: Value, range: WrappingRange) -> Value {
        let (how, constant) = as_comparison(range);
        self.compare(how, value, constant.into())
    }
}
