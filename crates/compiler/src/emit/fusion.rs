//! Joining two instructions of one clause into one, which saves a dispatch and a register's round trip.

use fastloop_program::Op;

/// A temporary is written once and read once, so the first's result is needed nowhere else.
pub(super) fn fused(first: Op, second: Op, is_temporary: impl Fn(u32) -> bool) -> Option<Op> {
    match (first, second) {
        (Op::LoadWhole { to, subject, column }, Op::UnlessWithin { a, range, target })
            if a == to && is_temporary(to) =>
        {
            Some(Op::UnlessColumnWithin { subject, column, range, target })
        }
        (Op::Add { to: sum, a, b, plus: 0 }, Op::ModuloBy { to, a: dividend, divisor })
            if dividend == sum && is_temporary(sum) =>
        {
            Some(Op::SumModulo { to, a, b, divisor })
        }
        (Op::ModuloBy { to: remainder, a, divisor }, Op::Add { to, a: total, b, plus })
            if total == to && b == remainder && is_temporary(remainder) =>
        {
            Some(Op::AddRemainder { to, a, plus, divisor })
        }
        _ => None,
    }
}
