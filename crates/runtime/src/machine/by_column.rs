//! Running a kernel an instruction at a time over whole stretches of a column, in loops simple
//! enough for the compiler to vectorise. The results are those of running it instance by instance.

use super::Context;
use super::by_instance::is_always_also;
use super::lanes::{Batch, LANES, Lanes, Sources, compare, keep_passing, zip_into};
use super::selection::Rows;
use crate::collision::BackdropTest;
use crate::world::is_same_text;
use crate::{Game, Instance, Limit, Table, World, arithmetic};
use fastloop_program::built_ins::Operand;
use fastloop_program::{
    Binary, BuiltIn, Kernel, KernelId, KernelKind, ObjectId, Op, Point, Register, SubjectId, Type, Unary, event_ops,
};

/// Below this many instances of each object, setting up a batch costs more than it saves.
const FEWEST: usize = 6;

#[derive(Default)]
pub(super) struct Buffers {
    wholes: Lanes<i32>,
    decimals: Lanes<f64>,
    rows: Vec<u32>,
    passed: Vec<i32>,
    kept: Vec<u32>,
}

/// Takes the choice out of the loop: each listed case gets a loop of its own.
macro_rules! unswitched {
    ($chosen:ident in $($case:path),+ => $run:expr) => {
        match $chosen {
            $($case => {
                let $chosen = $case;
                $run
            })+
            _ => $run,
        }
    };
}

#[inline]
pub(super) fn is_worth_columns(kernel: &Kernel, instances: usize, objects: usize) -> bool {
    kernel.runs_in_columns && instances >= FEWEST.max(2 * objects)
}

impl World {
    /// The order of instances must not matter: no randomness, and no instance reads another that the
    /// clause may change. Every other subject is then the same instance, or one fixed instance.
    #[inline]
    pub(super) fn suits_columns(&self, game: &Game, kernel: &Kernel, count: usize) -> bool {
        let members = game.members(kernel.subjects[0]);
        is_worth_columns(kernel, count, members.len()) && self.has_fixed_partners(game, kernel)
    }

    #[inline]
    pub(super) fn has_fixed_partners(&self, game: &Game, kernel: &Kernel) -> bool {
        if !kernel.attachments.is_empty() {
            return false;
        }
        let members = game.members(kernel.subjects[0]);

        let is_fixed = |other: SubjectId| {
            if other == game.program().own_subject() {
                // Only an action could change `self` on the way.
                return kernel.kind != KernelKind::Act
                    || self.own().is_none_or(|own| !game.is_member(own.object, kernel.subjects[0]));
            }
            !members.iter().any(|&object| game.is_member(object, other)) && self.selected_count(game, other) <= 1
        };
        let mut others = kernel.subjects[1..].iter().copied();
        match kernel.kind {
            KernelKind::Act | KernelKind::Filter | KernelKind::PickLowest { .. } => {
                others.all(|other| is_always_also(game, kernel, other) || is_fixed(other))
            }
            KernelKind::Combine => others.all(|other| is_fixed(other) && self.only_selected(game, other).is_some()),
            KernelKind::Meet { .. } | KernelKind::Link { .. } => false,
        }
    }

    pub(super) fn run_in_columns(&mut self, context: &Context<'_>, id: KernelId) -> Result<bool, Limit> {
        let Context { game, code, .. } = *context;
        let kernel = &code.kernels[id];
        let mut buffers = self.scratch.machine.by_column.take().unwrap_or_default();
        let lasting = code.lasting_registers;
        buffers.wholes.prepare(lasting.whole, kernel.body.len().min((code.registers.whole - lasting.whole) as usize));
        buffers
            .decimals
            .prepare(lasting.decimal, kernel.body.len().min((code.registers.decimal - lasting.decimal) as usize));
        buffers.passed.resize(LANES, 0);
        // The same for every member, unless it is the instance itself.
        for &subject in &kernel.subjects[1..] {
            self.cursors[subject] = self.first_selected(game, subject);
        }
        let mut holds = false;
        for &object in game.members(kernel.subjects[0]) {
            holds |= self.run_member(context, id, object, &mut buffers)?;
        }
        self.scratch.machine.by_column = Some(buffers);
        Ok(holds)
    }

    #[inline]
    pub(super) fn forget_places_if_moved(&mut self, kernel: &Kernel, object: ObjectId) {
        let moves = |op: &Op| matches!(*op, Op::StoreWhole { column, .. } if Table::is_position(column));
        if kernel.kind == KernelKind::Act && kernel.body.iter().any(moves) {
            self.state.instances.tables[object].index.forget();
            self.ledger.forget_searches(object);
        }
    }

    fn run_member(
        &mut self,
        context: &Context<'_>,
        id: KernelId,
        object: ObjectId,
        buffers: &mut Buffers,
    ) -> Result<bool, Limit> {
        let kernel = &context.code.kernels[id];
        if self.rows(object).len() > 0 {
            self.forget_places_if_moved(kernel, object);
        }
        if let Some(holds) = self.run_member_natively(context, id, object)? {
            return Ok(holds);
        }
        for &subject in &kernel.subjects {
            if context.game.is_member(object, subject) {
                self.cursors[subject] = Instance { object, row: 0 };
            }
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
            Rows::Living(table) => table.list_living(&mut listed),
        }
        for rows in listed.chunks(LANES) {
            self.run_batch(context, &kernel.body, object, Batch::Listed(rows), buffers)?;
        }
        buffers.rows = listed;
        if kernel.kind == KernelKind::Act {
            return Ok(true);
        }
        let table = self.table(object);
        if table.destroyed > 0 {
            buffers.kept.retain(|&row| table.is_living(row));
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
        let Buffers { wholes, decimals, passed, kept, rows: _ } = buffers;
        let count = batch.count();
        let passed = &mut passed[..count];
        for op in body {
            let registers = &self.state.registers;
            let table = &self.state.instances.tables[object];
            let whole_sources = Sources { registers: &registers.wholes.raw, table: &table.wholes, count };
            let decimal_sources = Sources { registers: &registers.decimals.raw, table: &table.decimals, count };
            let varies = |subject: SubjectId| context.game.is_member(object, subject);
            macro_rules! map {
                ($lanes:ident, $sources:ident: $to:ident = $a:ident, $b:ident => $value:expr) => {
                    $lanes.map($sources, $to.raw(), [$a.raw(), $b.raw()], |$a, $b| $value)
                };
                ($lanes:ident, $sources:ident: $to:ident = $a:ident => $value:expr) => {
                    $lanes.map($sources, $to.raw(), [$a.raw(); 2], |$a, _| $value)
                };
            }
            match *op {
                Op::LoadWhole { to, subject, column } if varies(subject) => {
                    wholes.load(to.raw(), &table.wholes, table.cell(column, 0), batch);
                }
                Op::LoadDecimal { to, subject, column } if varies(subject) => {
                    decimals.load(to.raw(), &table.decimals, table.cell(column, 0), batch);
                }
                Op::LoadEdge { to, subject, edge } if varies(subject) => {
                    for (lane, value) in wholes.output(to.raw(), count).iter_mut().enumerate() {
                        *value = self.edge(context.game, Instance { object, row: batch.row(lane) }, edge);
                    }
                    self.meter.charge(0)?;
                }
                Op::SetWhole { to, .. } | Op::LoadWhole { to, .. } | Op::LoadEdge { to, .. } => {
                    self.run_body(context, std::slice::from_ref(op))?;
                    wholes.output(to.raw(), count).fill(self.state.registers.wholes[to]);
                }
                Op::SetDecimal { to, .. } | Op::LoadDecimal { to, .. } => {
                    self.run_body(context, std::slice::from_ref(op))?;
                    decimals.output(to.raw(), count).fill(self.state.registers.decimals[to]);
                }

                Op::CopyWhole { to, from } => map!(wholes, whole_sources: to = from => from),
                Op::CopyDecimal { to, from } => map!(decimals, decimal_sources: to = from => from),
                Op::AddConstant { to, a, plus } => map!(wholes, whole_sources: to = a => a.wrapping_add(plus)),
                Op::Add { to, a, b, plus } => {
                    map!(wholes, whole_sources: to = a, b => a.wrapping_add(b).wrapping_add(plus))
                }
                Op::DivideBy { to, a, divisor } => map!(wholes, whole_sources: to = a => divisor.quotient(a)),
                Op::ModuloBy { to, a, divisor } => map!(wholes, whole_sources: to = a => divisor.remainder(a)),
                Op::Whole { operation, to, a, b } => unswitched!(
                    operation in Binary::Subtract, Binary::Multiply, Binary::Min, Binary::Max =>
                    map!(wholes, whole_sources: to = a, b => arithmetic::whole(operation, a, b))
                ),
                Op::Decimal { operation, to, a, b } => unswitched!(
                    operation in Binary::Add, Binary::Subtract, Binary::Multiply, Binary::Divide, Binary::Min, Binary::Max =>
                    map!(decimals, decimal_sources: to = a, b => arithmetic::decimal(operation, a, b))
                ),
                Op::WholeUnary { operation, to, a } => unswitched!(
                    operation in Unary::Negate, Unary::Abs =>
                    map!(wholes, whole_sources: to = a => arithmetic::whole_unary(operation, a))
                ),
                Op::DecimalUnary { operation, to, a } => unswitched!(
                    operation in Unary::Negate, Unary::Abs =>
                    map!(decimals, decimal_sources: to = a => arithmetic::decimal_unary(operation, a))
                ),
                Op::ToDecimal { to, from } => {
                    let [a, b] = wholes.read(whole_sources, [from.raw(); 2]);
                    zip_into(decimals.output(to.raw(), count), a, b, |a, _| a.into());
                }
                Op::Truncate { to, from } => {
                    let [a, b] = decimals.read(decimal_sources, [from.raw(); 2]);
                    zip_into(wholes.output(to.raw(), count), a, b, |a, _| a as i32);
                }

                Op::StoreWhole { from, column, .. } => {
                    let table = &mut self.state.instances.tables[object];

                    let start = table.cell(column, 0);
                    wholes.store(from.raw(), &self.state.registers.wholes.raw, &mut table.wholes, start, batch);
                }
                Op::StoreDecimal { from, column, .. } => {
                    let table = &mut self.state.instances.tables[object];
                    let start = table.cell(column, 0);
                    decimals.store(from.raw(), &self.state.registers.decimals.raw, &mut table.decimals, start, batch);
                }

                Op::UnlessWithin { a, range, .. } => {
                    keep_passing(wholes.read(whole_sources, [a.raw(); 2])[0], batch, kept, |value| {
                        range.contains(value)
                    });
                }
                Op::UnlessWhole { outcomes, a, b, .. } => {
                    compare(outcomes, wholes.read(whole_sources, [a.raw(), b.raw()]), passed);
                    keep_passing(passed, batch, kept, |passed| passed != 0);
                }
                Op::UnlessDecimal { outcomes, a, b, .. } => {
                    compare(outcomes, decimals.read(decimal_sources, [a.raw(), b.raw()]), passed);
                    keep_passing(passed, batch, kept, |passed| passed != 0);
                }
                Op::UnlessOnBackdrop { standing, negated, terrain, offset, .. } => {
                    // Copied, as the lanes may be a view of the table that the test borrows.
                    let mut offsets = [Point::ZERO; LANES];
                    let [across, down] = wholes.read(whole_sources, [offset.x.raw(), offset.y.raw()]);
                    zip_into(&mut offsets, across, down, Point::new);
                    let test = BackdropTest { terrain, standing };
                    let offsets = &mut offsets[..count];
                    self.are_on_backdrop(context.game, object, |lane| batch.row(lane), offsets, test, passed)?;
                    keep_passing(passed, batch, kept, |passed| (passed != 0) != negated);
                }

                Op::UnlessColumnIs { subject, column, text, negated, .. } if varies(subject) => {
                    for (lane, passed) in passed.iter_mut().enumerate() {
                        let own = self.text_cell(Instance { object, row: batch.row(lane) }, column);
                        *passed = is_same_text(own, &context.code.texts[text]).into();
                    }
                    keep_passing(passed, batch, kept, |passed| (passed != 0) != negated);
                }
                Op::UnlessColumnIs { .. } | Op::UnlessTextIs { .. } => {
                    passed.fill(self.run_body(context, std::slice::from_ref(op))?.into());
                    keep_passing(passed, batch, kept, |passed| passed != 0);
                }
                Op::BuiltIn { call, to } => {
                    let built_in = &context.code.built_ins[call];
                    for lane in 0..count {
                        self.set_operands(built_in, object, lane, wholes, decimals);
                        self.call_built_in(context.game, built_in, to)?;
                        let registers = &self.state.registers;
                        if to.kind == Type::Whole {
                            wholes.output(to.index, count)[lane] = registers.wholes[to.whole()];
                        } else {
                            decimals.output(to.index, count)[lane] = registers.decimals[to.decimal()];
                        }
                    }
                }

                Op::SetText { .. }
                | Op::CopyText { .. }
                | Op::Join { .. }
                | Op::LoadText { .. }
                | Op::StoreText { .. }
                | Op::UnlessText { .. } => unreachable!("`suits_columns` keeps these out"),
                event_ops!() => unreachable!("no kernel holds this"),
            }
        }
        Ok(())
    }

    /// Puts one lane of each of the built-in's operands in that operand's register.
    #[inline]
    fn set_operands(
        &mut self,
        built_in: &BuiltIn,
        object: ObjectId,
        lane: usize,
        wholes: &Lanes<i32>,
        decimals: &Lanes<f64>,
    ) {
        let (registers, table) = (&mut self.state.registers, &self.state.instances.tables[object]);
        for operand in built_in.operands() {
            let register: Register = match operand {
                Operand::Whole(register) => register.into(),
                Operand::Decimal(register) => register.into(),
                Operand::Any(register) => register,
                _ => continue,
            };
            if register.kind == Type::Whole {
                if let Some(value) = wholes.at(register.index, &table.wholes, lane) {
                    registers.wholes[register.whole()] = value;
                }
            } else if let Some(value) = decimals.at(register.index, &table.decimals, lane) {
                registers.decimals[register.decimal()] = value;
            }
        }
    }
}
