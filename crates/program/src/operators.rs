//! The operators that instructions carry, in the forms that are quickest to apply.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Min,
    Max,
}

/// The machine and the compiler's constants both work by these, so that they cannot differ.
impl Binary {
    #[inline(always)]
    pub fn of_wholes(self, a: i32, b: i32) -> i32 {
        match self {
            Binary::Add => a.wrapping_add(b),
            Binary::Subtract => a.wrapping_sub(b),
            Binary::Multiply => a.wrapping_mul(b),
            Binary::Divide | Binary::Modulo if b == 0 => 0,
            Binary::Divide => a.wrapping_div(b),
            Binary::Modulo => a.wrapping_rem(b),
            // A negative power is 1 divided by the positive one, which only 1 and -1 survive.
            Binary::Power if b < 0 && a.unsigned_abs() != 1 => 0,
            Binary::Power => a.wrapping_pow(b.unsigned_abs()),
            Binary::Min => a.min(b),
            Binary::Max => a.max(b),
        }
    }

    /// Never gives a NaN, whose bits differ between platforms and which no comparison can order.
    /// `fmod` and `pow` are those of `libm`.
    #[inline(always)]
    pub fn of_decimals(self, a: f64, b: f64, fmod: impl Fn(f64, f64) -> f64, pow: impl Fn(f64, f64) -> f64) -> f64 {
        let value = match self {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            Binary::Divide if b == 0.0 => 0.0,
            Binary::Divide => a / b,
            Binary::Modulo => fmod(a, b),
            Binary::Power if a == 0.0 && b < 0.0 => 0.0,
            Binary::Power => pow(a, b),
            Binary::Min if b < a => b,
            Binary::Max if b > a => b,
            Binary::Min | Binary::Max => a,
        };
        if value.is_nan() { 0.0 } else { value }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unary {
    Negate,
    Abs,
    Sign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edge {
    Width,
    Height,
    Left,
    Top,
    Right,
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ControlState {
    Held,
    Pressed,
    Released,
}

/// Which of less, equal and greater make a comparison true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcomes(u8);

impl Outcomes {
    pub const LESS: Outcomes = Outcomes(0b001);
    pub const EQUAL: Outcomes = Outcomes(0b010);
    pub const GREATER: Outcomes = Outcomes(0b100);
    pub const AT_MOST: Outcomes = Outcomes(0b011);
    pub const UNEQUAL: Outcomes = Outcomes(0b101);
    pub const AT_LEAST: Outcomes = Outcomes(0b110);

    #[inline]
    pub fn holds<T: PartialOrd + ?Sized>(self, a: &T, b: &T) -> bool {
        self.0 >> (u8::from(a >= b) + u8::from(a > b)) & 1 != 0
    }

    #[inline]
    pub fn holds_for_texts(self, a: &str, b: &str) -> bool {
        // An empty text points at nothing, and some processors take ten times as long to read none of that.
        let order = if a.is_empty() || b.is_empty() { a.len().cmp(&b.len()) } else { a.cmp(b) };
        self.holds(&order, &std::cmp::Ordering::Equal)
    }

    pub fn negated(self) -> Outcomes {
        Outcomes(self.0 ^ 0b111)
    }

    /// For the same comparison with its sides swapped.
    pub fn mirrored(self) -> Outcomes {
        Outcomes(self.0 & 0b010 | self.0 >> 2 | (self.0 & 1) << 2)
    }
}

/// The whole numbers from `low` on, going round past the highest. Every comparison with a constant
/// is such a range, so that one subtraction and one branch test any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WrappingRange {
    low: i32,
    reach: u32,
}

impl WrappingRange {
    pub const fn only(value: i32) -> WrappingRange {
        WrappingRange { low: value, reach: 0 }
    }

    /// The numbers that compare so with `constant`; `None` if there are none.
    pub fn comparing(outcomes: Outcomes, constant: i32) -> Option<WrappingRange> {
        let (low, high) = match outcomes {
            Outcomes::LESS => (i32::MIN, constant.checked_sub(1)?),
            Outcomes::AT_MOST => (i32::MIN, constant),
            Outcomes::GREATER => (constant.checked_add(1)?, i32::MAX),
            Outcomes::AT_LEAST => (constant, i32::MAX),
            Outcomes::UNEQUAL => (constant.wrapping_add(1), constant.wrapping_sub(1)),
            _ => (constant, constant),
        };
        Some(WrappingRange { low, reach: high.wrapping_sub(low) as u32 })
    }

    pub fn low(self) -> i32 {
        self.low
    }

    /// How far past `low` the highest is.
    pub fn reach(self) -> u32 {
        self.reach
    }

    #[inline]
    pub fn contains(self, value: i32) -> bool {
        value.wrapping_sub(self.low) as u32 <= self.reach
    }
}

/// A constant above 1, with the reciprocal that turns dividing by it into a multiplication.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Divisor {
    value: i32,
    reciprocal: u32,
}

impl Divisor {
    pub fn new(value: i32) -> Option<Divisor> {
        if value <= 1 {
            return None;
        }
        let divisor = value as u64;
        Some(Divisor { value, reciprocal: (1u64 << Divisor::shift(value)).div_ceil(divisor) as u32 })
    }

    pub fn value(self) -> i32 {
        self.value
    }

    /// Exact for magnitudes up to 2^31: the rounding error stays below one part in the divisor.
    #[inline]
    fn shift(value: i32) -> u32 {
        32 + ((value as u32).wrapping_sub(1) | 1).ilog2()
    }

    #[inline]
    pub fn quotient(self, of: i32) -> i32 {
        let magnitude =
            ((u64::from(of.unsigned_abs()) * u64::from(self.reciprocal)) >> Divisor::shift(self.value)) as i32;
        if of < 0 { -magnitude } else { magnitude }
    }

    #[inline]
    pub fn remainder(self, of: i32) -> i32 {
        of.wrapping_sub(self.quotient(of).wrapping_mul(self.value))
    }
}
