//! The language's arithmetic, which never fails and gives the same bits on every platform.

use fastloop_program::{Binary, Unary};

#[inline(always)]
pub(crate) fn whole(operation: Binary, a: i32, b: i32) -> i32 {
    operation.of_wholes(a, b)
}

#[inline(always)]
pub fn decimal(operation: Binary, a: f64, b: f64) -> f64 {
    operation.of_decimals(a, b, libm::fmod, libm::pow)
}

/// Whether [`decimal`] needs a library function for it.
#[inline(always)]
pub(crate) fn calls_out(operation: Binary) -> bool {
    matches!(operation, Binary::Modulo | Binary::Power)
}

#[inline(always)]
pub(crate) fn a_number(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value }
}

#[inline(always)]
pub(crate) fn whole_unary(operation: Unary, a: i32) -> i32 {
    match operation {
        Unary::Negate => a.wrapping_neg(),
        Unary::Abs => a.wrapping_abs(),
        Unary::Sign => a.signum(),
    }
}

#[inline(always)]
pub(crate) fn decimal_unary(operation: Unary, a: f64) -> f64 {
    match operation {
        Unary::Negate => -a,
        Unary::Abs => a.abs(),
        Unary::Sign => f64::from(i8::from(a > 0.0) - i8::from(a < 0.0)),
    }
}

#[inline]
fn within_a_turn(degrees: f64) -> f64 {
    if degrees.abs() < 360.0 { degrees } else { libm::fmod(degrees, 360.0) }
}

/// Exact wherever the answer is 0, a half or 1, so that `sin(180)` moves nothing.
pub fn sine(degrees: f64) -> f64 {
    let turn = within_a_turn(degrees);
    let is_second_half = turn.abs() >= 180.0;
    let half_turn = if is_second_half { turn.abs() - 180.0 } else { turn.abs() };
    let sign = if is_second_half { -turn.signum() } else { turn.signum() };
    let acute = if half_turn > 90.0 { 180.0 - half_turn } else { half_turn };
    a_number(sign * if acute == 30.0 { 0.5 } else { libm::sin(acute.to_radians()) } + 0.0)
}

pub fn cosine(degrees: f64) -> f64 {
    sine(90.0 - within_a_turn(degrees).abs())
}

/// A whole number from 0 to `bound` - 1, by SplitMix64. Replays depend on these exact numbers.
pub(crate) fn random_below(state: &mut u64, bound: i32) -> i32 {
    if bound < 1 {
        return 0;
    }
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mut bits = *state;
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((u128::from(bits ^ bits >> 31) * bound as u128) >> 64) as i32
}

/// A whole number between the two, which are included and may come in either order.
pub(crate) fn random_within(state: &mut u64, [a, b]: [i32; 2]) -> i32 {
    let low = a.min(b);
    let high = a.max(b);
    if let Ok(count) = i32::try_from(i64::from(high) - i64::from(low) + 1) {
        return low + random_below(state, count);
    }
    // At least half of all whole numbers are in so wide a range.
    loop {
        let number = random_below(state, 1 << 16) << 16 | random_below(state, 1 << 16);
        if (low..=high).contains(&number) {
            return number;
        }
    }
}
