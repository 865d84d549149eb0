//! Temporary registers as wide as a batch of instances.

use fastloop_program::Outcomes;

/// Instances in one batch: few enough for every part of an expression to stay in the nearest cache.
pub(super) const LANES: usize = 512;
/// Lasting registers are spread out over these when they are read: one for each operand.
const SPARE_REGISTERS: usize = 2;

/// The temporary registers of one type.
#[derive(Default)]
pub(super) struct Lanes<T> {
    first_temporary: u32,
    /// The spare registers, and then one for each temporary.
    cells: Vec<T>,
    /// For a temporary that is just a stretch of a column, where that starts: it needs no copy.
    views: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
pub(super) enum Batch<'a> {
    Rows { first: u32, count: usize },
    Listed(&'a [u32]),
}

/// What a batch's instructions read besides their lanes.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a, T> {
    pub registers: &'a [T],
    pub table: &'a [T],
    pub count: usize,
}

impl Batch<'_> {
    pub fn count(self) -> usize {
        match self {
            Batch::Rows { count, .. } => count,
            Batch::Listed(rows) => rows.len(),
        }
    }

    #[inline]
    pub fn row(self, lane: usize) -> u32 {
        match self {
            Batch::Rows { first, .. } => first + lane as u32,
            Batch::Listed(rows) => rows[lane],
        }
    }
}

impl<T: Copy + Default> Lanes<T> {
    pub fn prepare(&mut self, first_temporary: u32, temporaries: usize) {
        self.first_temporary = first_temporary;
        // Even with no temporaries, it needs the spare registers.
        if self.views.len() < temporaries || self.cells.is_empty() {
            self.views.resize(temporaries, None);
            self.cells.resize((SPARE_REGISTERS + temporaries) * LANES, T::default());
        }
    }

    /// `None` for a lasting register.
    #[inline]
    fn temporary(&self, register: u32) -> Option<usize> {
        Some(register.checked_sub(self.first_temporary)? as usize)
    }

    /// Where a temporary's own lanes start, now that it is about to be written.
    fn claim(&mut self, to: u32) -> usize {
        let temporary = self.temporary(to).expect("a kernel writes only temporaries");
        self.views[temporary] = None;
        (SPARE_REGISTERS + temporary) * LANES
    }

    /// `None` for a lasting register, which is the same for all lanes.
    #[inline]
    pub fn at(&self, register: u32, table: &[T], lane: usize) -> Option<T> {
        let temporary = self.temporary(register)?;
        Some(match self.views[temporary] {
            Some(start) => table[start + lane],
            None => self.cells[(SPARE_REGISTERS + temporary) * LANES + lane],
        })
    }

    pub fn output(&mut self, to: u32, count: usize) -> &mut [T] {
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
        let spare_for = |register: u32| usize::from(register != operands[0]) * LANES;
        for (at, register) in operands.into_iter().enumerate() {
            if self.temporary(register).is_none() && (at == 0 || register != operands[0]) {
                self.cells[spare_for(register)..][..sources.count].fill(sources.registers[register as usize]);
            }
        }
        let temporaries = operands.map(|register| self.temporary(register));
        let (earlier, later) = self.cells.split_at_mut(output_at);
        let read = |at: usize| {
            let lanes = match temporaries[at] {
                None => &earlier[spare_for(operands[at])..],
                Some(temporary) => match self.views[temporary] {
                    Some(start) => &sources.table[start..],
                    None => &earlier[(SPARE_REGISTERS + temporary) * LANES..],
                },
            };
            &lanes[..sources.count]
        };
        ([read(0), read(1)], later)
    }

    pub fn read<'a>(&'a mut self, sources: Sources<'a, T>, operands: [u32; 2]) -> [&'a [T]; 2] {
        self.split(sources, operands, self.cells.len()).0
    }

    #[inline(always)]
    pub fn map(&mut self, sources: Sources<'_, T>, to: u32, operands: [u32; 2], work_out: impl Fn(T, T) -> T) {
        let output_at = self.claim(to);
        let ([a, b], output) = self.split(sources, operands, output_at);
        zip_into(output, a, b, work_out);
    }

    pub fn load(&mut self, to: u32, table: &[T], column_start: usize, batch: Batch<'_>) {
        match batch {
            Batch::Rows { first, .. } => {
                self.views[(to - self.first_temporary) as usize] = Some(column_start + first as usize);
            }
            Batch::Listed(rows) => {
                for (lane, &row) in self.output(to, rows.len()).iter_mut().zip(rows) {
                    *lane = table[column_start + row as usize];
                }
            }
        }
    }

    pub fn store(&mut self, from: u32, registers: &[T], table: &mut [T], column_start: usize, batch: Batch<'_>) {
        let count = batch.count();
        if let Some(temporary) = self.temporary(from)
            && let Some(start) = self.views[temporary]
        {
            return table.copy_within(start..start + count, column_start + batch.row(0) as usize);
        }
        let [lanes, _] = self.read(Sources { registers, table: &[], count }, [from; 2]);
        match batch {
            Batch::Rows { first, .. } => table[column_start + first as usize..][..count].copy_from_slice(lanes),
            Batch::Listed(rows) => {
                for (&row, &lane) in rows.iter().zip(lanes) {
                    table[column_start + row as usize] = lane;
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn zip_into<T: Copy, U>(output: &mut [U], a: &[T], b: &[T], work_out: impl Fn(T, T) -> U) {
    for (lane, (&a, &b)) in output.iter_mut().zip(a.iter().zip(b)) {
        *lane = work_out(a, b);
    }
}

pub(super) fn compare<T: Copy + PartialOrd>(outcomes: Outcomes, [a, b]: [&[T]; 2], passed: &mut [i32]) {
    match outcomes {
        Outcomes::LESS => zip_into(passed, a, b, |a, b| (a < b).into()),
        Outcomes::AT_MOST => zip_into(passed, a, b, |a, b| (a <= b).into()),
        Outcomes::GREATER => zip_into(passed, a, b, |a, b| (a > b).into()),
        Outcomes::AT_LEAST => zip_into(passed, a, b, |a, b| (a >= b).into()),
        Outcomes::EQUAL => zip_into(passed, a, b, |a, b| (a == b).into()),
        Outcomes::UNEQUAL => zip_into(passed, a, b, |a, b| (a != b).into()),
        _ => unreachable!("there are six comparisons"),
    }
}

/// Appends the rows whose lane passes. Most stretches hold none, and one wide test skips those.
#[inline(always)]
pub(super) fn keep_passing(lanes: &[i32], batch: Batch<'_>, kept: &mut Vec<u32>, passes: impl Fn(i32) -> bool) {
    const STRETCH: usize = 16;
    // Every row is written, and the count moves on only past those that pass, so there is no branch to guess.
    let mut keep = |stretch: &[i32], first_lane: usize| {
        let mut rows = [0; STRETCH];
        let mut count = 0;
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
