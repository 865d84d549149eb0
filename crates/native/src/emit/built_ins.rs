//! The built-ins that are worth writing in line. The interpreter is called for the rest.

use super::Emitter;
use super::lists::Place;
use crate::raw::DecimalService;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use fastloop_program::built_ins::{DecimalFunction, Predicate, WholeFunction};
use fastloop_program::{BuiltIn, BuiltInId, DecimalRegister, Op, Register, Type, WholeRegister};
use fastloop_runtime::native::{BackdropTest, Items, LAYOUT};
use std::mem::offset_of;

/// Added to a number's size, it rounds a half up and nothing less.
const JUST_UNDER_A_HALF: f64 = 0.499_999_999_999_999_94;

/// Whether it reads no instance, charges nothing and cannot fail, so that even a kernel can call it.
fn is_light(built_in: &BuiltIn) -> bool {
    built_in.is_arithmetic() || matches!(built_in, BuiltIn::Whole(WholeFunction::RandomRange { .. }))
}

impl Emitter<'_, '_> {
    pub(super) fn built_in(&mut self, op: &Op, call: BuiltInId, to: Register) {
        let built_in = &self.code.built_ins[call];
        let value = match *built_in {
            BuiltIn::Whole(function) => self.whole_function(function),
            BuiltIn::Decimal(function) => self.decimal_function(function, to.decimal()),
            BuiltIn::Test(predicate) => self.predicate(op, predicate, to.whole()),
            BuiltIn::Action(command) if self.change_item(op, command) => return,
            BuiltIn::Action(_) | BuiltIn::Text(_) => None,
        };
        match (value, &mut self.kernel) {
            (Some(value), _) => self.set(to, value),
            (None, Some(limits)) if is_light(built_in) => {
                limits.has_effects |= built_in.senses().randomness;
                self.interpret(op);
                self.forget_register(to.into());
                let value = self.get(to);
                self.set(to, value);
            }
            (None, _) => self.hand_over(op),
        }
    }

    fn whole_function(&mut self, function: WholeFunction) -> Option<Value> {
        use WholeFunction::*;
        let level = &self.program.levels[self.unit.level];
        Some(match function {
            Round { of } | Floor { of } | Ceil { of } => {
                let of = self.get(of);
                let rounded = match function {
                    Floor { .. } => self.ins().floor(of),
                    Ceil { .. } => self.ins().ceil(of),
                    _ => {
                        let half = self.ins().f64const(JUST_UNDER_A_HALF);
                        let half = self.ins().fcopysign(half, of);
                        self.ins().fadd(of, half)
                    }
                };
                self.ins().fcvt_to_sint_sat(I32, rounded)
            }
            Random { below } => {
                let below = self.get(below);
                self.random_below(below)
            }
            RandomRange { low, high } => {
                let [a, b] = [self.peek(low).bits()? as i32, self.peek(high).bits()? as i32];
                let count = self.constant(I32, i32::try_from(u64::from(a.abs_diff(b)) + 1).ok()?.into());
                let number = self.random_below(count);
                self.plus(number, a.min(b).into())
            }
            WholeApproach { from, goal, step } if [from, goal, step].iter().all(|it| it.kind == Type::Whole) => {
                let [from, goal, step] = [from, goal, step].map(|register| {
                    let value = self.get(register);
                    self.ins().sextend(I64, value)
                });
                let step = self.ins().iabs(step);
                let (least, most) = (self.ins().isub(from, step), self.ins().iadd(from, step));
                let nearer = self.ins().smax(goal, least);
                let nearer = self.ins().smin(nearer, most);
                self.ins().ireduce(I32, nearer)
            }
            WholeIf { left, outcomes, right, then, otherwise } if left.kind != Type::Text => {
                let holds = self.comparison(outcomes, left, right);
                let (then, otherwise) = (self.get(then), self.get(otherwise));
                self.ins().select(holds, then, otherwise)
            }
            BitAnd { a, b } | BitOr { a, b } | BitXor { a, b } => {
                let (a, b) = (self.get(a), self.get(b));
                match function {
                    BitAnd { .. } => self.ins().band(a, b),
                    BitOr { .. } => self.ins().bor(a, b),
                    _ => self.ins().bxor(a, b),
                }
            }
            LevelWidth {} => self.constant(I32, level.size.width.into()),
            LevelHeight {} => self.constant(I32, level.size.height.into()),
            Count { subject } if !self.program.subjects[subject].is_self && self.game.members(subject).len() <= 4 => {
                let mut count = self.constant(I32, 0);
                for &object in self.game.members(subject) {
                    let table = self.table(object);
                    let [rows, destroyed] =
                        [LAYOUT.table.rows, LAYOUT.table.destroyed].map(|offset| self.load(I32, table, offset));
                    let living = self.ins().isub(rows, destroyed);
                    count = self.ins().iadd(count, living);
                }
                count
            }
            WholeItem { list, place } => self.item(Place::Item(list, place)),
            WholeCell { grid, x, y } => self.item(Place::Cell(grid, x, y)),
            ItemCount { list } if self.program.lists[list].kind != Type::Text => {
                self.of_list(list, offset_of!(Items, count))
            }
            _ => return None,
        })
    }

    fn decimal_function(&mut self, function: DecimalFunction, to: DecimalRegister) -> Option<Value> {
        use DecimalFunction::*;
        Some(match function {
            Sqrt { of } => {
                let of = self.get(of);
                self.root(of)
            }
            Sin { degrees } | Cos { degrees } => {
                let degrees = self.get(degrees);
                let service =
                    if matches!(function, Sin { .. }) { DecimalService::Sine } else { DecimalService::Cosine };
                self.call_decimal(service, degrees, degrees)
            }
            Atan2 { y: a, x: b } | AngleDifference { from: a, to: b } => {
                let (a, b) = (self.get(a), self.get(b));
                let service = if matches!(function, Atan2 { .. }) {
                    DecimalService::Direction
                } else {
                    DecimalService::AngleDifference
                };
                let degrees = self.call_decimal(service, a, b);
                self.a_number(degrees)
            }
            Distance { x1, y1, x2, y2 } => {
                let [x1, y1, x2, y2] = [x1, y1, x2, y2].map(|register| self.get(register));
                let (across, down) = (self.ins().fsub(x2, x1), self.ins().fsub(y2, y1));
                match self.bound_of(to) {
                    Some(bound) => self.distance_beside(bound, across, down),
                    None => self.distance(across, down),
                }
            }
            Lerp { from, to, share } => {
                let operands = [from, to, share].map(|register| self.get(register));
                self.lerp(operands)
            }
            DecimalApproach { from, goal, step } => {
                let operands = [from, goal, step].map(|register| self.number(register));
                self.approach(operands)
            }
            DecimalIf { left, outcomes, right, then, otherwise } if left.kind != Type::Text => {
                let holds = self.comparison(outcomes, left, right);
                let (then, otherwise) = (self.number(then), self.number(otherwise));
                self.ins().select(holds, then, otherwise)
            }
            DecimalItem { list, place } => self.item(Place::Item(list, place)),
            DecimalCell { grid, x, y } => self.item(Place::Cell(grid, x, y)),
            _ => return None,
        })
    }

    fn predicate(&mut self, op: &Op, predicate: Predicate, to: WholeRegister) -> Option<Value> {
        match predicate {
            Predicate::IsA { instance, object } => {
                let binding = self.cursor(instance);
                let is_one = self.is_among(binding, &[object]);
                Some(self.ins().uextend(I32, is_one))
            }
            Predicate::BackdropAt { terrain, x, y } => self.backdrop_at(op, to, terrain, [x, y]),
            // It is false, for the work of one test, unless the instance would overlap the terrain.
            Predicate::RunsInto { instance, terrain, dx, dy, x, y } if self.kernel.is_none() => {
                let (binding, test) = (self.cursor(instance), BackdropTest::overlapping(terrain));
                let cases = self.charted_cases(binding, test);
                if cases.is_empty() {
                    return None;
                }
                self.afford(self.work_of_test(terrain));
                let [dx, dy, x, y] = [dx, dy, x, y].map(|register| self.get(register));
                let offset = [self.ins().iadd(x, dx), self.ins().iadd(y, dy)];
                let quick = |emitter: &mut Self, slow| {
                    let bit = emitter.is_on_chart(binding, &cases, offset, test, slow);
                    let is_clear = emitter.compare(IntCC::Equal, bit, 0);
                    emitter.go_on_if(is_clear, slow);
                    emitter.pay_for_test(bit, terrain, slow);
                    bit
                };
                Some(self.quick_or_slow(op, quick, |emitter, next| emitter.whole_written(next, to)))
            }
            _ => None,
        }
    }
}
