//! The language's arithmetic, which never fails and gives the same bits on every platform.

use fastloop_program::{Binary, Unary};
use std::sync::LazyLock;

#[inline(always)]
pub(crate) fn whole(operation: Binary, a: i32, b: i32) -> i32 {
    operation.of_wholes(a, b)
}

#[inline(always)]
pub fn decimal(operation: Binary, a: f64, b: f64) -> f64 {
    operation.of_decimals(a, b, remainder, libm::pow)
}

/// The same bits as `libm::fmod`, and far sooner for a whole divisor.
#[inline]
fn remainder(a: f64, b: f64) -> f64 {
    const EXACT: f64 = (1u64 << 52) as f64;
    let (size, divisor) = (a.abs(), b.abs());
    if size < divisor {
        return a;
    }
    if !(size < EXACT && divisor >= 1.0 && divisor == divisor as i64 as f64) {
        return libm::fmod(a, b);
    }
    // Every step is exact but the division, which can only come out one too high.
    let rest = size - (size / divisor) as i64 as f64 * divisor;
    if rest < 0.0 { rest + divisor } else { rest }.copysign(a)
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
    remainder(degrees, 360.0)
}

pub fn angle_difference(from: f64, to: f64) -> f64 {
    let turn = within_a_turn(to - from);
    if turn > 180.0 {
        turn - 360.0
    } else if turn <= -180.0 {
        turn + 360.0
    } else {
        turn + 0.0
    }
}

/// In degrees.
pub fn direction(y: f64, x: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0, which would otherwise be half a turn away.
    libm::atan2(y + 0.0, x + 0.0).to_degrees()
}

pub fn distance(across: f64, down: f64) -> f64 {
    libm::hypot(across, down)
}

/// Exact wherever the answer is 0, a half or 1, so that `sin(180)` moves nothing.
pub fn sine(degrees: f64) -> f64 {
    let turn = within_a_turn(degrees);
    let is_second_half = turn.abs() >= 180.0;
    let half_turn = if is_second_half { turn.abs() - 180.0 } else { turn.abs() };
    let sign = if is_second_half { -turn.signum() } else { turn.signum() };
    let acute = if half_turn > 90.0 { 180.0 - half_turn } else { half_turn };
    let whole = acute as u8;
    let size = if f64::from(whole) == acute { WHOLE_SINES[usize::from(whole)] } else { libm::sin(acute.to_radians()) };
    a_number(sign * size + 0.0)
}

/// Most angles are whole degrees.
static WHOLE_SINES: LazyLock<[f64; 91]> = LazyLock::new(|| {
    std::array::from_fn(|degrees| if degrees == 30 { 0.5 } else { libm::sin((degrees as f64).to_radians()) })
});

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_remainder_has_the_bits_of_the_slow_one() {
        let mut state = 1;
        for divisor in [1.0, -1.0, 3.0, 360.0, -360.0, 1_000_003.0, 4e15, 0.37, 2.5, 0.0, f64::INFINITY] {
            for round in 0..2_000 {
                let multiple = f64::from(random_within(&mut state, [-1 << (round % 30), 1 << (round % 30)])) * divisor;
                for a in [multiple, multiple.next_up(), multiple.next_down(), multiple * 1.618, multiple * 4e6 + 0.5] {
                    let [quick, slow] = [remainder(a, divisor), libm::fmod(a, divisor)].map(a_number);
                    assert_eq!(quick.to_bits(), slow.to_bits(), "{a} mod {divisor}");
                }
            }
        }
    }
}
