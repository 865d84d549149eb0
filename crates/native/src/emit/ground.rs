//! An instance's box, and its tests against backdrops, which are one look at a chart.

use super::Emitter;
use super::knowledge::Binding;
use crate::profile::UNUSUAL;
use crate::raw;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, Value};
use fastloop_program::{Column, Edge, Flips, ObjectId, Op, Point, SubjectId, Terrain, WholeRegister};
use fastloop_runtime::native::{BackdropTest, Chart, LAYOUT};

/// An instruction that has met more objects than this is left to the interpreter.
const MOST_CASES: usize = 4;
const MOST_SOLID_OBJECTS: usize = 8;

impl<'a> Emitter<'_, 'a> {
    /// Gives the whole that `quick` works out, or goes to the block that it is given for the interpreter to do so. `quick`
    /// has learnt and charged nothing before it last goes there.
    pub(super) fn quick_or_slow(
        &mut self,
        op: &Op,
        quick: impl FnOnce(&mut Self, Block) -> Value,
        answer: impl FnOnce(&mut Self, Value) -> Value,
    ) -> Value {
        let slow = self.cold_block();
        let before = self.known.clone();
        let value = quick(self, slow);
        if let Some(limits) = &self.kernel {
            let declined = limits.declined;

            self.aside(slow, |emitter| {
                emitter.ins().jump(declined, &[]);
                emitter.is_live = false;
            });
            return value;
        }
        if !self.notes.has(self.at, UNUSUAL) {
            self.aside(slow, |emitter| emitter.leave(u64::from(emitter.at) | raw::UNUSUAL));
            return value;
        }
        let joined = self.builder.create_block();
        let result = self.builder.append_block_param(joined, I32);
        self.ins().jump(joined, &[BlockArg::Value(value)]);
        let after = std::mem::replace(&mut self.known, before);
        self.builder.switch_to_block(slow);
        let next = self.interpret(op);
        let value = answer(self, next);
        self.ins().jump(joined, &[BlockArg::Value(value)]);
        self.builder.switch_to_block(joined);
        self.known = after;
        result
    }

    /// For an instruction that writes a whole, and has been interpreted.
    pub(super) fn whole_written(&mut self, next: Value, to: WholeRegister) -> Value {
        self.leave_unless_following(next);
        self.forget_register(to.into());
        self.get(to)
    }

    /// The objects that the instance may be, of those that `suits`.
    pub(super) fn cases(&self, binding: Binding, suits: impl Fn(ObjectId) -> bool) -> Vec<ObjectId> {
        let mut objects = match binding.object {
            Some(object) => vec![object],
            None => self.program.objects.indices().filter(|&object| self.notes.may_have_met(self.at, object)).collect(),
        };
        objects.retain(|&object| object != self.game.nobody() && suits(object));
        objects.truncate(MOST_CASES);
        objects
    }

    /// Gives what `write` does for the instance's object, while that is not posed.
    pub(super) fn by_object(
        &mut self,
        binding: Binding,
        cases: &[ObjectId],
        slow: Block,
        mut write: impl FnMut(&mut Self, ObjectId) -> Value,
    ) -> Value {
        if let Some(object) = binding.object {
            self.require_upright(binding, object, slow);
            return write(self, object);
        }
        self.note_declining();
        let joined = self.builder.create_block();
        let result = self.builder.append_block_param(joined, I32);
        for &object in cases {
            let (is_it, other) = (self.is_among(binding, &[object]), self.builder.create_block());
            self.go_on_if(is_it, other);
            self.require_upright(binding, object, slow);
            let value = write(self, object);
            self.ins().jump(joined, &[BlockArg::Value(value)]);
            self.builder.switch_to_block(other);
        }
        self.ins().jump(slow, &[]);
        self.builder.switch_to_block(joined);
        result
    }

    pub(super) fn can_be_plain(&self, object: ObjectId) -> bool {
        let silhouette = self.game.silhouette(object);
        !silhouette.is_posed || silhouette.is_posed_only_by_turning
    }

    fn require_upright(&mut self, binding: Binding, object: ObjectId, slow: Block) {
        if !self.game.silhouette(object).is_posed {
            return;
        }
        self.note_declining();
        // -0 is upright too, and is left to the interpreter.
        let mut differing = self.constant(I64, 0);
        for (column, upright) in
            [(Column::ANGLE, 0.0), (Column::SCALE, 1.0), (Column::X_SCALE, 1.0), (Column::Y_SCALE, 1.0)]
        {
            let address = self.cell_address(binding, column);
            let (bits, upright) = (self.load(I64, address, 0), self.constant(I64, f64::to_bits(upright) as i64));
            let difference = self.ins().bxor(bits, upright);
            differing = self.ins().bor(differing, difference);
        }
        let is_upright = self.compare(IntCC::Equal, differing, 0);
        self.go_on_if(is_upright, slow);
    }

    pub(super) fn load_edge(&mut self, op: &Op, to: WholeRegister, subject: SubjectId, edge: Edge) {
        let binding = self.cursor(subject);
        let cases = self.cases(binding, |object| self.can_be_plain(object));
        if cases.is_empty() {
            return self.hand_over(op);
        }
        let quick = |emitter: &mut Self, slow| {
            emitter.by_object(binding, &cases, slow, |emitter, object| {
                let silhouette = emitter.game.silhouette(object);
                let (size, hot_spot) = (silhouette.size, silhouette.hot_spot);
                let (column, plus) = match edge {
                    Edge::Width => return emitter.constant(I32, size.width.into()),
                    Edge::Height => return emitter.constant(I32, size.height.into()),
                    Edge::Left => (Column::X, hot_spot.x.wrapping_neg()),
                    Edge::Top => (Column::Y, hot_spot.y.wrapping_neg()),
                    Edge::Right => (Column::X, size.width.wrapping_sub(hot_spot.x)),
                    Edge::Bottom => (Column::Y, size.height.wrapping_sub(hot_spot.y)),
                };
                let position = emitter.peek_column(binding, column);
                emitter.plus(position, plus.into())
            })
        };
        let value = self.quick_or_slow(op, quick, |emitter, next| emitter.whole_written(next, to));
        self.set(to, value);
    }

    /// Gives 1 or 0.
    fn look_at(&mut self, chart: Chart<'_>, words: Value, [x, y]: [Value; 2], shift: Point) -> Value {
        let x = self.plus(x, shift.x.wrapping_sub(chart.corner.x).into());
        let y = self.plus(y, shift.y.wrapping_sub(chart.corner.y).into());
        let last_x = self.constant(I32, i64::from(chart.words_in_row) * 64 - 1);
        let last_y = self.constant(I32, i64::from(chart.height) - 1);
        let (x, y) = (self.ins().umin(x, last_x), self.ins().umin(y, last_y));
        let column = self.ins().ushr_imm_u(x, 5);
        let row = self.ins().imul_imm_u(y, 2 * i64::from(chart.words_in_row));
        let index = self.ins().iadd(row, column);
        // Half a word at a time, so that the shift needs no mask.
        let address = self.item_at(words, index, 4);
        let bits = self.load(I32, address, 0);
        let bits = self.ins().ushr(bits, x);
        self.ins().band_imm_u(bits, 1)
    }

    fn address_of(&mut self, chart: Option<Chart<'_>>) -> Value {
        self.constant(I64, chart.map_or(0, |chart| chart.words.as_ptr().expose_provenance() as i64))
    }

    /// One for each way of flipping it, with that across as the lower bit.
    fn charts(&self, object: ObjectId, test: BackdropTest) -> Vec<Option<Chart<'a>>> {
        let ways = if self.game.silhouette(object).is_box { 1 } else { 4 };
        let game = self.game;
        (0..ways)
            .map(|way| game.footprint_chart(self.unit.level, object, Flips { x: way & 1 != 0, y: way & 2 != 0 }, test))
            .collect()
    }

    /// Empty if the test is left to the interpreter.
    pub(super) fn charted_cases(&self, binding: Binding, test: BackdropTest) -> Vec<ObjectId> {
        if self.game.solid_objects(test.terrain).len() > MOST_SOLID_OBJECTS {
            return Vec::new();
        }
        self.cases(binding, |object| self.can_be_plain(object) && self.charts(object, test).iter().any(Option::is_some))
    }

    /// The most that a test on a chart is charged.
    pub(super) fn work_of_test(&self, terrain: Terrain) -> usize {
        1 + self.game.solid_objects(terrain).len()
    }

    /// Gives 1 or 0, with no regard to solid instances, and charges nothing.
    pub(super) fn is_on_chart(
        &mut self,
        binding: Binding,
        cases: &[ObjectId],
        offset: [Value; 2],
        test: BackdropTest,
        slow: Block,
    ) -> Value {
        self.by_object(binding, cases, slow, |emitter, object| {
            let charts = emitter.charts(object, test);
            let mut words = emitter.address_of(charts[0]);
            if let [_, across, down, both] = charts[..] {
                let [x_flip, y_flip] =
                    [Column::X_FLIP, Column::Y_FLIP].map(|column| emitter.peek_column(binding, column));
                let [across, down, both] = [across, down, both].map(|chart| emitter.address_of(chart));
                let (upper, lower) =
                    (emitter.ins().select(x_flip, across, words), emitter.ins().select(x_flip, both, down));
                words = emitter.ins().select(y_flip, lower, upper);
                emitter.note_declining();
                emitter.go_on_if(words, slow);
            }
            let [x, y] = [Column::X, Column::Y].map(|column| emitter.peek_column(binding, column));
            let place = [emitter.ins().iadd(x, offset[0]), emitter.ins().iadd(y, offset[1])];
            let chart = charts.into_iter().flatten().next().expect("each case has a chart");
            emitter.look_at(chart, words, place, -emitter.game.silhouette(object).hot_spot)
        })
    }

    /// After a look at a chart that gave `bit`. Where that is 0, no instance may be there to count as the terrain.
    pub(super) fn pay_for_test(&mut self, bit: Value, terrain: Terrain, slow: Block) {
        let solids = self.game.solid_objects(terrain);
        if solids.is_empty() {
            return self.spend(1);
        }
        self.note_declining();
        let (searching, paid) = (self.builder.create_block(), self.builder.create_block());
        self.ins().brif(bit, paid, &[], searching, &[]);
        self.builder.switch_to_block(searching);
        for &object in solids {
            let table = self.table(object);
            let rows = self.load(I32, table, LAYOUT.table.rows);
            let has_none = self.compare(IntCC::Equal, rows, 0);
            self.go_on_if(has_none, slow);
        }
        self.spend(solids.len());
        self.ins().jump(paid, &[]);
        self.builder.switch_to_block(paid);
        self.spend(1);
    }

    pub(super) fn test_backdrop(&mut self, op: &Op) {
        let Op::UnlessOnBackdrop { standing, negated, subject, terrain, offset, target } = *op else {
            unreachable!("it is such a test")
        };
        let (binding, test) = (self.cursor(subject), BackdropTest { terrain, standing });
        let cases = self.charted_cases(binding, test);
        if cases.is_empty() {
            return self.hand_over(op);
        }
        self.afford(self.work_of_test(terrain));
        let offset = [self.get(offset.x), self.get(offset.y)];
        let quick = |emitter: &mut Self, slow| {
            let bit = emitter.is_on_chart(binding, &cases, offset, test, slow);
            emitter.pay_for_test(bit, terrain, slow);
            bit
        };
        let bit = self.quick_or_slow(op, quick, |emitter, next| {
            let [follows, jumps] =
                [emitter.at + 1, target.raw()].map(|address| emitter.compare(IntCC::Equal, next, address.into()));
            let (is_expected, elsewhere) = (emitter.ins().bor(follows, jumps), emitter.cold_block());
            emitter.go_on_if(is_expected, elsewhere);
            emitter.aside(elsewhere, |emitter| emitter.leave_with(next));
            emitter.ins().uextend(I32, if negated { jumps } else { follows })
        });
        self.go_to_unless_flag(bit, negated, target);
    }

    /// `None` if it has no chart.
    pub(super) fn backdrop_at(
        &mut self,
        op: &Op,
        to: WholeRegister,
        terrain: Terrain,
        place: [WholeRegister; 2],
    ) -> Option<Value> {
        let chart = self.game.ground_chart(self.unit.level, terrain)?;
        if self.game.solid_objects(terrain).len() > MOST_SOLID_OBJECTS {
            return None;
        }
        self.afford(self.work_of_test(terrain));
        let place = place.map(|register| self.get(register));
        let quick = |emitter: &mut Self, slow| {
            let words = emitter.address_of(Some(chart));
            let bit = emitter.look_at(chart, words, place, Point::ZERO);
            emitter.pay_for_test(bit, terrain, slow);
            bit
        };
        Some(self.quick_or_slow(op, quick, |emitter, next| emitter.whole_written(next, to)))
    }
}
