//! Numbers. Wholes are worked out exactly and then cut to 32 bits.

use fastloop_program::{Binary, Unary, Value};
use std::cmp::Ordering;

/// What is no number, such as the root of a negative one, is 0.
pub fn decimal(number: f64) -> Value {
    Value::Decimal(if number.is_nan() { 0.0 } else { number })
}

pub fn unary(operation: Unary, operand: &Value) -> Value {
    let number = operand.number().expect("it is a number");
    let result = match operation {
        Unary::Negate => -number,
        Unary::Abs => number.abs(),
        Unary::Sign if number == 0.0 => 0.0,
        Unary::Sign => number.signum(),
    };
    if let Value::Whole(_) = operand { Value::Whole(result as i64 as i32) } else { decimal(result) }
}

pub fn binary(operation: Binary, left: &Value, right: &Value) -> Value {
    if let (&Value::Whole(a), &Value::Whole(b)) = (left, right) {
        return Value::Whole(of_wholes(operation, a.into(), b.into()) as i32);
    }
    let (Some(a), Some(b)) = (left.number(), right.number()) else {
        assert_eq!(operation, Binary::Add);
        return Value::Text(format!("{left}{right}"));
    };
    decimal(match operation {
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::Divide => divided(a, b),
        Binary::Modulo => a % b,
        Binary::Power if a == 0.0 && b < 0.0 => 0.0,
        Binary::Power => libm::pow(a, b),
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
    })
}

fn of_wholes(operation: Binary, a: i64, b: i64) -> i64 {
    match operation {
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::Divide => a.checked_div(b).unwrap_or(0),
        Binary::Modulo => a.checked_rem(b).unwrap_or(0),
        Binary::Power if b < 0 => divided(1.0, libm::pow(a as f64, -b as f64)) as i64,
        Binary::Power => (0..b).fold(1, |product: i64, _| product.wrapping_mul(a)),
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
    }
}

pub fn divided(a: f64, b: f64) -> f64 {
    if b == 0.0 { 0.0 } else { a / b }
}

/// Numbers by size, whatever their types, and texts by code point.
pub fn order(left: &Value, right: &Value) -> Ordering {
    match (left.number(), right.number()) {
        (Some(a), Some(b)) => a.partial_cmp(&b).expect("no value is NaN"),
        _ => left.to_string().chars().cmp(right.to_string().chars()),
    }
}

/// By way of the acute angle, so that every platform gives the same bits, and 0, a half and 1 are exact.
pub fn sine(degrees: f64) -> f64 {
    let degrees = degrees % 360.0;
    if degrees < 0.0 {
        0.0 - sine(-degrees)
    } else if degrees >= 180.0 {
        0.0 - sine(degrees - 180.0)
    } else if degrees > 90.0 {
        sine(180.0 - degrees)
    } else if degrees == 30.0 {
        0.5
    } else {
        libm::sin(degrees.to_radians())
    }
}

pub fn cosine(degrees: f64) -> f64 {
    sine(90.0 - (degrees % 360.0).abs())
}

/// From -180 to 180. A negative zero is a zero like any other.
pub fn angle_to(x: f64, y: f64) -> f64 {
    libm::atan2(y + 0.0, x + 0.0).to_degrees()
}
