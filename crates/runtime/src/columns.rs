//! Running a kernel an instruction at a time over whole stretches of a column, in loops simple
//! enough for the compiler to vectorise. The results are those of running it instance by instance.

use crate::footprints::Test;
use crate::game::{Context, Outline};
use crate::kernel::instance_work;
use crate::selection::Rows;
use crate::{Game, Instance, Limit, World, arithmetic};
use fastloop_program::{Binary, Column, Edge, Kernel, KernelKind, ObjectId, Op, Outcomes, Type, Unary};

/// Instances in one batch: few enough for every part of an expression to stay in the nearest cache.
const LANES: usize = 512;
/// Below this many instances, setting up a batch costs more than it saves.
const FEWEST: usize = 6;

#[derive(Default)]
pub(crate) struct Buffers {
    wholes: Lanes<i32>,
    decimals: Lanes<f64>,
    rows: Vec<u32>,
    passed: Vec<i32>,
    kept: Vec<u32>,
}

/// The temporary registers of one type, each as wide as a batch.
#[derive(Default)]
struct Lanes<T> {
    first_temporary: u32,
    /// Two for lasting registers, spread out when they are read, and then one for each temporary.
    cells: Vec<T>,
    /// For a temporary that is just a stretch of a column, where that starts: it needs no copy.
    views: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
enum Batch<'a> {
    Rows { first: u32, count: usize },
    Listed(&'a [u32]),
}

/// What a batch's instructions read besides their lanes.
#[derive(Clone, Copy)]
struct Sources<'a, T> {
    registers: &'a [T],
    table: &'a [T],
    count: usize,
}

impl Batch<'_> {
    fn count(self) -> usize {
        match self {
            Batch::Rows { count, .. } => count,
            Batch::Listed(rows) => rows.len(),
        }
    }

    #[inline]
    fn row(self, lane: usize) -> u32 {
        match self {
            Batch::Rows { first, .. } => first + lane as u32,
            Batch::Listed(rows) => rows[lane],
        }
    }
}

impl<T: Copy + Default> Lanes<T> {
    fn prepare(&mut self, context: &Context<'_>, kind: Type, temporaries: usize) {
        self.first_temporary = context.code.lasting_registers[kind as usize];
        let temporaries = temporaries.min((context.code.registers[kind as usize] - self.first_temporary) as usize);
        if self.views.len() < temporaries {
            self.views.resize(temporaries, None);
            self.cells.resize((temporaries + 2) * LANES, T::default());
        }
    }

    /// Where a temporary's own lanes start, now that it is about to be written.
    fn claim(&mut self, to: u32) -> usize {
        let temporary = (to - self.first_temporary) as usize;
        self.views[temporary] = None;
        (temporary + 2) * LANES
    }

    fn output(&mut self, to: u32, count: usize) -> &mut [T] {
        let start = self.claim(to);
        &mut self.cells[start..start + count]
    }

    /// The lanes of two operands, and all lanes from `output_at` on. The compiler gives each result a
    /// higher register than its operands.
    fn split<'a>(
        &'a mut self,
        sources: Sources<'a, T>,
        operands: [u32; 2],
        output_at: usize,
    ) -> ([&'a [T]; 2], &'a mut [T]) {
        for (spare, register) in operands.into_iter().enumerate() {
            if register < self.first_temporary && (spare == 0 || register != operands[0]) {
                self.cells[spare * LANES..][..sources.count].fill(sources.registers[register as usize]);
            }
        }
        let (earlier, later) = self.cells.split_at_mut(output_at);
        let read = |register: u32| {
            let lanes = match register
                .checked_sub(self.first_temporary)
                .map(|temporary| (temporary as usize, self.views[temporary as usize]))
            {
                None => &earlier[usize::from(register != operands[0]) * LANES..],
                Some((_, Some(start))) => &sources.table[start..],
                Some((temporary, None)) => &earlier[(temporary + 2) * LANES..],
            };
            &lanes[..sources.count]
        };
        ([read(operands[0]), read(operands[1])], later)
    }

    fn read<'a>(&'a mut self, sources: Sources<'a, T>, operands: [u32; 2]) -> [&'a [T]; 2] {
        self.split(sources, operands, self.cells.len()).0
    }

    #[inline(always)]
    fn map(&mut self, sources: Sources<'_, T>, to: u32, operands: [u32; 2], work_out: impl Fn(T, T) -> T) {
        let output_at = self.claim(to);
        let ([a, b], output) = self.split(sources, operands, output_at);
        zip_into(output, a, b, work_out);
    }

    fn load(&mut self, to: u32, table: &[T], column_start: usize, batch: Batch<'_>) {
        match batch {
            Batch::Rows { first, .. } => {
                self.views[(to - self.first_temporary) as usize] = Some(column_start + first as usize)
            }
            Batch::Listed(rows) => {
                self.output(to, rows.len())
                    .iter_mut()
                    .zip(rows)
                    .for_each(|(lane, &row)| *lane = table[column_start + row as usize]);
            }
        }
    }

    fn store(&mut self, from: u32, registers: &[T], table: &mut [T], column_start: usize, batch: Batch<'_>) {
        let count = batch.count();
        let view = from.checked_sub(self.first_temporary).and_then(|temporary| self.views[temporary as usize]);
        if let Some(start) = view {
            return table.copy_within(start..start + count, column_start + batch.row(0) as usize);
        }
        let [lanes, _] = self.read(Sources { registers, table: &[], count }, [from; 2]);
        match batch {
            Batch::Rows { first, .. } => table[column_start + first as usize..][..count].copy_from_slice(lanes),
            Batch::Listed(rows) => {
                rows.iter().zip(lanes).for_each(|(&row, &lane)| table[column_start + row as usize] = lane)
            }
        }
    }
}

#[inline(always)]
fn zip_into<T: Copy, U>(output: &mut [U], a: &[T], b: &[T], work_out: impl Fn(T, T) -> U) {
    output.iter_mut().zip(a.iter().zip(b)).for_each(|(lane, (&a, &b))| *lane = work_out(a, b));
}

/// Takes the choice out of the loop: each listed case gets a loop of its own.
macro_rules! unswitched {
    ($chosen:ident in $($case:path),+ => $run:expr) => {
        match $chosen {
            $($case => { let $chosen = $case; $run })+
            #[allow(unreachable_patterns)]
            _ => $run,
        }
    };
}

fn compare<T: Copy + PartialOrd>(outcomes: Outcomes, [a, b]: [&[T]; 2], passed: &mut [i32]) {
    match outcomes {
        Outcomes::LESS => zip_into(passed, a, b, |a, b| (a < b).into()),
        Outcomes::AT_MOST => zip_into(passed, a, b, |a, b| (a <= b).into()),
        Outcomes::GREATER => zip_into(passed, a, b, |a, b| (a > b).into()),
        Outcomes::AT_LEAST => zip_into(passed, a, b, |a, b| (a >= b).into()),
        Outcomes::EQUAL => zip_into(passed, a, b, |a, b| (a == b).into()),
        _ => zip_into(passed, a, b, |a, b| (a != b).into()),
    }
}

/// Appends the rows whose lane passes. Most stretches hold none, and one wide test skips those.
#[inline(always)]
fn keep_passing(lanes: &[i32], batch: Batch<'_>, kept: &mut Vec<u32>, passes: impl Fn(i32) -> bool) {
    const STRETCH: usize = 16;
    let mut keep = |stretch: &[i32], first_lane: usize| {
        let (mut rows, mut count) = ([0; STRETCH], 0);
        for (lane, &value) in stretch.iter().enumerate() {
            rows[count % STRETCH] = batch.row(first_lane + lane);
            count += usize::from(passes(value));
        }
        kept.extend_from_slice(&rows[..count]);
    };
    let (stretches, rest) = lanes.as_chunks::<STRETCH>();
    for (at, stretch) in stretches.iter().enumerate() {
        if stretch.iter().fold(false, |any, &value| any | passes(value)) {
            keep(stretch, at * STRETCH);
        }
    }
    keep(rest, lanes.len() - rest.len());
}

impl World {
    /// `None` if the kernel has to run one instance at a time.
    #[inline]
    pub(crate) fn run_in_columns(&mut self, context: &Context<'_>, kernel: &Kernel) -> Result<Option<bool>, Limit> {
        let count = self.selected_count(context.game, kernel.subjects[0]);
        if count < FEWEST || !self.suits_columns(context, kernel) {
            return Ok(None);
        }
        self.charge(count * instance_work(kernel))?;
        let mut buffers = std::mem::take(&mut self.scratch.lanes);
        buffers.wholes.prepare(context, Type::Whole, kernel.body.len());
        buffers.decimals.prepare(context, Type::Decimal, kernel.body.len());
        buffers.passed.resize(LANES, 0);
        let mut holds = false;
        for &object in context.game.members(kernel.subjects[0]) {
            holds |= self.run_member(context, kernel, object, &mut buffers)?;
        }
        self.scratch.lanes = buffers;
        Ok(Some(holds))
    }

    /// The order of instances must not matter: no randomness, and no instance reads another that the
    /// clause may change. Every other subject is then the same instance, or one fixed instance.
    fn suits_columns(&self, context: &Context<'_>, kernel: &Kernel) -> bool {
        let game = context.game;
        let (lead, others) = (kernel.subjects[0], &kernel.subjects[1..]);
        let is_plain = |op: &Op| {
            use Op::*;
            !matches!(
                op,
                Native { .. }
                    | SetText { .. }
                    | CopyText { .. }
                    | Join { .. }
                    | LoadText { .. }
                    | StoreText { .. }
                    | UnlessText { .. }
            )
        };
        let is_same = |&other: &u32| game.members(lead).iter().all(|&object| game.is_member(object, other));
        let is_fixed = |&other: &u32| {
            !game.members(lead).iter().any(|&object| game.is_member(object, other))
                && self.selected_count(game, other) <= 1
        };
        let others_suit = match kernel.kind {
            KernelKind::Act | KernelKind::Filter => others.iter().all(|other| is_same(other) || is_fixed(other)),
            KernelKind::Combine => {
                others.iter().all(|other| is_fixed(other) && self.only_selected(game, *other).is_some())
            }
            KernelKind::PickLowest { .. } | KernelKind::Meet { .. } => false,
        };
        others_suit && kernel.body.iter().all(is_plain)
    }

    fn run_member(
        &mut self,
        context: &Context<'_>,
        kernel: &Kernel,
        object: ObjectId,
        buffers: &mut Buffers,
    ) -> Result<bool, Limit> {
        for &subject in &kernel.subjects {
            self.cursors[subject as usize] = match context.game.is_member(object, subject) {
                true => Instance { object, row: 0 },
                false => self.first_selected(context.game, subject)?,
            };
        }
        let mut listed = std::mem::take(&mut buffers.rows);
        listed.clear();
        buffers.kept.clear();
        match self.rows(object) {
            Rows::Range(rows) => {
                for first in rows.clone().step_by(LANES) {
                    let count = LANES.min((rows.end - first) as usize);
                    self.run_batch(context, &kernel.body, object, Batch::Rows { first, count }, buffers)?;
                }
            }
            Rows::List(rows) => listed.extend_from_slice(rows),
            living => living.visit(usize::MAX, |row| listed.push(row)),
        }
        for rows in listed.chunks(LANES) {
            self.run_batch(context, &kernel.body, object, Batch::Listed(rows), buffers)?;
        }
        buffers.rows = listed;
        if kernel.kind == KernelKind::Act {
            return Ok(true);
        }
        if self.table(object).destroyed > 0 {
            buffers.kept.retain(|&row| self.table(object).is_living(row));
        }
        self.narrow_rows(object, buffers.kept.iter().copied())?;
        Ok(!buffers.kept.is_empty())
    }

    fn run_batch(
        &mut self,
        context: &Context<'_>,
        body: &[Op],
        object: ObjectId,
        batch: Batch<'_>,
        buffers: &mut Buffers,
    ) -> Result<(), Limit> {
        let Buffers { wholes, decimals, passed, kept, .. } = buffers;
        let count = batch.count();
        let passed = &mut passed[..count];
        for op in body {
            let table = &self.tables[object as usize];
            let whole_sources = Sources { registers: &self.wholes, table: &table.wholes, count };
            let decimal_sources = Sources { registers: &self.decimals, table: &table.decimals, count };
            let varies = |subject: u32| self.cursors[subject as usize].object == object;
            match *op {
                Op::LoadWhole { to, subject, column } if varies(subject) => {
                    wholes.load(to, &table.wholes, table.cell(column, 0), batch)
                }
                Op::LoadDecimal { to, subject, column } if varies(subject) => {
                    decimals.load(to, &table.decimals, table.cell(column, 0), batch);
                }
                Op::LoadEdge { to, subject, edge } if varies(subject) => {
                    self.load_edges(context, subject, edge, batch, wholes.output(to, count))
                }
                Op::SetWhole { to, .. } | Op::LoadWhole { to, .. } | Op::LoadEdge { to, .. } => {
                    self.run_body(context, std::slice::from_ref(op))?;
                    wholes.output(to, count).fill(self.wholes[to as usize]);
                }
                Op::SetDecimal { to, .. } | Op::LoadDecimal { to, .. } => {
                    self.run_body(context, std::slice::from_ref(op))?;
                    decimals.output(to, count).fill(self.decimals[to as usize]);
                }
                Op::CopyWhole { to, from } => wholes.map(whole_sources, to, [from; 2], |a, _| a),
                Op::CopyDecimal { to, from } => decimals.map(decimal_sources, to, [from; 2], |a, _| a),
                Op::AddConstant { to, a, plus } => wholes.map(whole_sources, to, [a; 2], |a, _| a.wrapping_add(plus)),
                Op::Add { to, a, b, plus } => {
                    wholes.map(whole_sources, to, [a, b], |a, b| a.wrapping_add(b).wrapping_add(plus))
                }
                Op::DivideBy { to, a, divisor } => wholes.map(whole_sources, to, [a; 2], |a, _| divisor.quotient(a)),
                Op::ModuloBy { to, a, divisor } => wholes.map(whole_sources, to, [a; 2], |a, _| divisor.remainder(a)),
                Op::Whole { operation, to, a, b } => unswitched!(
                    operation in Binary::Subtract, Binary::Multiply, Binary::Min, Binary::Max
                    => wholes.map(whole_sources, to, [a, b], |a, b| arithmetic::whole(operation, a, b))
                ),
                Op::Decimal { operation, to, a, b } => unswitched!(
                    operation in Binary::Add, Binary::Subtract, Binary::Multiply, Binary::Divide, Binary::Min, Binary::Max
                    => decimals.map(decimal_sources, to, [a, b], |a, b| arithmetic::decimal(operation, a, b))
                ),
                Op::WholeUnary { operation, to, a } => unswitched!(
                    operation in Unary::Negate, Unary::Abs
                    => wholes.map(whole_sources, to, [a; 2], |a, _| arithmetic::whole_unary(operation, a))
                ),
                Op::DecimalUnary { operation, to, a } => unswitched!(
                    operation in Unary::Negate, Unary::Abs
                    => decimals.map(decimal_sources, to, [a; 2], |a, _| arithmetic::decimal_unary(operation, a))
                ),
                Op::ToDecimal { to, from } => {
                    let [a, b] = wholes.read(whole_sources, [from; 2]);
                    zip_into(decimals.output(to, count), a, b, |a, _| a.into());
                }
                Op::Truncate { to, from } => {
                    let [a, b] = decimals.read(decimal_sources, [from; 2]);
                    zip_into(wholes.output(to, count), a, b, |a, _| a as i32);
                }
                Op::StoreWhole { from, column, .. } => {
                    let start = table.cell(column, 0);
                    if column <= Column::Y.index {
                        self.tables[object as usize].index.forget();
                    }
                    wholes.store(from, &self.wholes, &mut self.tables[object as usize].wholes, start, batch);
                }
                Op::StoreDecimal { from, column, .. } => {
                    let start = table.cell(column, 0);
                    decimals.store(from, &self.decimals, &mut self.tables[object as usize].decimals, start, batch);
                }
                Op::UnlessWithin { a, range, .. } => {
                    keep_passing(wholes.read(whole_sources, [a; 2])[0], batch, kept, |value| range.contains(value));
                }
                Op::UnlessWhole { outcomes, a, b, .. } => {
                    compare(outcomes, wholes.read(whole_sources, [a, b]), passed);
                    keep_passing(passed, batch, kept, |passed| passed != 0);
                }
                Op::UnlessDecimal { outcomes, a, b, .. } => {
                    compare(outcomes, decimals.read(decimal_sources, [a, b]), passed);
                    keep_passing(passed, batch, kept, |passed| passed != 0);
                }
                Op::UnlessOnBackdrop { standing, negated, layer, offset, .. } => {
                    let mut offsets = [(0, 0); LANES];
                    let [across, down] = wholes.read(whole_sources, offset);
                    zip_into(&mut offsets, across, down, |dx, dy| (dx, dy));
                    let test = Test { layer, standing };
                    self.test_backdrops(context.game, object, batch, &offsets[..count], test, passed)?;
                    keep_passing(passed, batch, kept, |passed| (passed != 0) != negated);
                }
                _ => unreachable!("`suits_columns` lets no other instruction through"),
            }
        }
        Ok(())
    }

    fn test_backdrops(
        &mut self,
        game: &Game,
        object: ObjectId,
        batch: Batch<'_>,
        offsets: &[(i32, i32)],
        test: Test,
        passed: &mut [i32],
    ) -> Result<(), Limit> {
        let Outline { is_box, hot_spot, .. } = game.outlines[object as usize];
        let first = Instance { object, row: batch.row(0) };
        let are_alike = game.solid_objects.is_empty()
            && (is_box
                || (1..batch.count())
                    .all(|lane| self.flips(Instance { object, row: batch.row(lane) }) == self.flips(first)));
        let lanes = passed.iter_mut().zip(offsets).enumerate();
        if are_alike && let Some((mut footprint, xs, ys)) = self.footprint(game, first, test) {
            for (lane, (passed, offset)) in lanes {
                let row = batch.row(lane) as usize;
                let left = xs[row].wrapping_sub(hot_spot.0).wrapping_add(offset.0);
                *passed = footprint.holds_at(left, ys[row].wrapping_sub(hot_spot.1).wrapping_add(offset.1)).into();
            }
            return self.charge_with_ground(offsets.len());
        }
        for (lane, (passed, &offset)) in lanes {
            let instance = Instance { object, row: batch.row(lane) };
            *passed = self.is_on_backdrop(game, instance, offset, test.layer, test.standing)?.into();
        }
        Ok(())
    }

    fn load_edges(&mut self, context: &Context<'_>, subject: u32, edge: Edge, batch: Batch<'_>, lanes: &mut [i32]) {
        for (lane, value) in lanes.iter_mut().enumerate() {
            self.cursors[subject as usize].row = batch.row(lane);
            *value = self.edge(context, subject, edge);
        }
    }
}
