//! Built-ins that are some lines of arithmetic. Each must give the interpreter's very bits.

use super::Emitter;
use crate::raw::DecimalService;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, MemFlagsData, Value};
use fastloop_program::{DecimalRegister, Op};
use fastloop_runtime::native::LAYOUT;

/// Between these sizes, and with sides no further apart than so many powers of two, `hypot` has no special case.
const SHORTEST_SIDE: f64 = 1e-100;
const LONGEST_SIDE: f64 = 1e100;
const MOST_DOUBLINGS: i64 = 60;
/// Squares that differ by more than this share are far apart beside any rounding, and so is their difference added to
/// a bound of at least this size.
const CLOSE_CALL: f64 = 1e-9;
const LEAST_BOUND: f64 = 1e-3;
/// Dekker's: it parts a decimal into halves whose products are exact.
const SPLITTER: f64 = ((1 << 27) + 1) as f64;
const GOLDEN_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

impl Emitter<'_, '_> {
    /// As `libm::hypot`: the root of two squares and of what rounding took from each, added from the smallest up.
    pub(super) fn distance(&mut self, across: Value, down: Value) -> Value {
        // Their bits are in the order of their sizes, and wholes are chosen between with no branch.
        let [a, b] = [across, down].map(|side| {
            let bits = self.ins().bitcast(I64, MemFlagsData::new(), side);
            self.ins().band_imm_u(bits, i64::MAX)
        });
        let (long, short) = (self.ins().umax(a, b), self.ins().umin(a, b));
        let (unusual, joined) = (self.cold_block(), self.builder.create_block());
        let distance = self.builder.append_block_param(joined, F64);
        let gap = self.ins().isub(long, short);
        for (how, bits, bound) in [
            (IntCC::UnsignedGreaterThan, short, SHORTEST_SIDE.to_bits() as i64),
            (IntCC::UnsignedLessThan, long, LONGEST_SIDE.to_bits() as i64),
            (IntCC::UnsignedLessThan, gap, MOST_DOUBLINGS << (f64::MANTISSA_DIGITS - 1)),
        ] {
            let is_usual = self.compare(how, bits, bound);
            self.go_on_if(is_usual, unusual);
        }
        let [[long_square, long_rest], [short_square, short_rest]] = [long, short].map(|bits| {
            let side = self.ins().bitcast(F64, MemFlagsData::new(), bits);
            self.exact_square(side)
        });
        let mut sum = short_rest;
        for part in [long_rest, short_square, long_square] {
            sum = self.ins().fadd(sum, part);
        }
        let root = self.ins().sqrt(sum);
        self.ins().jump(joined, &[BlockArg::Value(root)]);
        self.ask_for_distance(unusual, [across, down], joined);
        distance
    }

    /// What the register is about to be compared with, if nothing else will ever read it.
    pub(super) fn bound_of(&mut self, register: DecimalRegister) -> Option<Value> {
        let only_loads = |op: &&Op| {
            matches!(
                op,
                Op::SetWhole { .. }
                    | Op::SetDecimal { .. }
                    | Op::LoadWhole { .. }
                    | Op::LoadDecimal { .. }
                    | Op::ToDecimal { .. }
            )
        };
        let (loads, rest) = self.following.split_at(self.following.iter().take_while(only_loads).count());
        let &Op::UnlessDecimal { a, b, .. } = rest.first()? else { return None };
        if register.raw() < self.code.lasting_registers.decimal || (a == register) == (b == register) {
            return None;
        }
        // It does no harm that they are written again in their turn.
        for op in loads {
            self.instruction(op);
        }
        Some(self.get(if a == register { b } else { a }))
    }

    /// A number that is on the same side of the bound as the distance is. Only a close call needs the distance itself.
    pub(super) fn distance_beside(&mut self, bound: Value, across: Value, down: Value) -> Value {
        let [across_squared, down_squared, bound_squared] =
            [across, down, bound].map(|side| self.ins().fmul(side, side));
        let squared = self.ins().fadd(across_squared, down_squared);
        let excess = self.ins().fsub(squared, bound_squared);
        let [share, least] = [CLOSE_CALL, LEAST_BOUND].map(|number| self.ins().f64const(number));
        let (size, margin) = (self.ins().fabs(excess), self.ins().fmul(bound_squared, share));
        let (close, joined) = (self.cold_block(), self.builder.create_block());
        let result = self.builder.append_block_param(joined, F64);
        for (larger, smaller) in [(size, margin), (bound, least)] {
            let is_clear = self.ins().fcmp(FloatCC::GreaterThan, larger, smaller);
            self.go_on_if(is_clear, close);
        }
        let beside = self.ins().fadd(bound, excess);
        self.ins().jump(joined, &[BlockArg::Value(beside)]);
        self.ask_for_distance(close, [across, down], joined);
        result
    }

    /// Writes the `rare` way, by the interpreter's own function, and goes on at `joined`.
    fn ask_for_distance(&mut self, rare: Block, [across, down]: [Value; 2], joined: Block) {
        self.builder.switch_to_block(rare);
        let root = self.call_decimal_rarely(DecimalService::Distance, across, down);
        let root = self.a_number(root);
        self.ins().jump(joined, &[BlockArg::Value(root)]);
        self.builder.switch_to_block(joined);
    }

    /// The rounded square, and the rest.
    fn exact_square(&mut self, side: Value) -> [Value; 2] {
        let splitter = self.ins().f64const(SPLITTER);
        let spread = self.ins().fmul(side, splitter);
        let back = self.ins().fsub(side, spread);
        let high = self.ins().fadd(back, spread);
        let low = self.ins().fsub(side, high);
        let twice_high = self.ins().fadd(high, high);
        let [square, highs, mixed, lows] =
            [(side, side), (high, high), (twice_high, low), (low, low)].map(|(a, b)| self.ins().fmul(a, b));
        let mut rest = self.ins().fsub(highs, square);
        for part in [mixed, lows] {
            rest = self.ins().fadd(rest, part);
        }
        [square, rest]
    }

    pub(super) fn lerp(&mut self, [from, to, share]: [Value; 3]) -> Value {
        let (way, one) = (self.ins().fsub(to, from), self.ins().f64const(1.0));
        let part = self.ins().fmul(way, share);
        let (between, is_whole_way) = (self.ins().fadd(from, part), self.ins().fcmp(FloatCC::Equal, share, one));
        let value = self.ins().select(is_whole_way, to, between);
        self.a_number(value)
    }

    pub(super) fn approach(&mut self, [from, goal, step]: [Value; 3]) -> Value {
        let step = self.ins().fabs(step);
        let (least, most) = (self.ins().fsub(from, step), self.ins().fadd(from, step));
        let is_below = self.ins().fcmp(FloatCC::LessThan, goal, least);
        let raised = self.ins().select(is_below, least, goal);
        let is_above = self.ins().fcmp(FloatCC::LessThan, most, raised);
        self.ins().select(is_above, most, raised)
    }

    pub(super) fn random_below(&mut self, bound: Value) -> Value {
        if let Some(limits) = &mut self.kernel {
            limits.has_effects = true;
        }
        let (state, draws) =
            (self.load(I64, self.world, LAYOUT.random), self.compare(IntCC::SignedGreaterThan, bound, 0));
        let next = self.plus(state, GOLDEN_STEP as i64);
        let kept = self.ins().select(draws, next, state);
        self.store(kept, self.world, LAYOUT.random);
        let zero = self.constant(I32, 0);
        let bound = self.ins().smax(bound, zero);
        let (bits, bound) = (self.scrambled(next), self.widen(bound));
        let number = self.ins().umulhi(bits, bound);
        self.ins().ireduce(I32, number)
    }

    /// As `inside_use`.
    pub(super) fn inside_use(&mut self, uses: Value, site: u32) -> Value {
        let sum = self.plus(uses, u64::from(site + 1).wrapping_mul(GOLDEN_STEP) as i64);
        self.scrambled(sum)
    }

    /// The end of a step of SplitMix64.
    fn scrambled(&mut self, mut bits: Value) -> Value {
        for (shift, factor) in [(30, 0xbf58_476d_1ce4_e5b9_u64), (27, 0x94d0_49bb_1331_11eb), (31, 1)] {
            let (high, factor) = (self.ins().ushr_imm_u(bits, shift), self.constant(I64, factor as i64));
            bits = self.ins().bxor(bits, high);
            bits = self.ins().imul(bits, factor);
        }
        bits
    }
}
