//! A level's backdrops in a spatial index.

use crate::Rect;
use fastloop_program::PlacedBackdrop;

/// Backdrops are sorted into classes by width and by height, and each class has a grid whose cells
/// are as large as its members. So each backdrop has one entry, whatever its size.
pub struct Stage {
    classes: Vec<Class>,
    /// Left, top, right and bottom of all the backdrops together.
    pub(crate) extent: [i64; 4],
}

struct Class {
    cell_shifts: (u32, u32),
    /// Cell row, cell column and backdrop, sorted.
    entries: Vec<(i32, i32, u32)>,
}

impl Stage {
    pub(crate) fn new(backdrops: &[PlacedBackdrop]) -> Stage {
        let mut stage = Stage { classes: Vec::new(), extent: [0; 4] };
        for (index, placed) in (0..).zip(backdrops) {
            let shift = |side: i32| (side.max(64) as u32).next_power_of_two().ilog2();
            let cell_shifts = (shift(placed.size.0), shift(placed.size.1));
            let class = stage.classes.iter().position(|class| class.cell_shifts == cell_shifts).unwrap_or_else(|| {
                stage.classes.push(Class { cell_shifts, entries: Vec::new() });
                stage.classes.len() - 1
            });
            stage.classes[class].entries.push((placed.y >> cell_shifts.1, placed.x >> cell_shifts.0, index));
            let (own, all) = (Rect::of(placed).sides(), stage.extent);
            stage.extent = if index == 0 {
                own
            } else {
                [all[0].min(own[0]), all[1].min(own[1]), all[2].max(own[2]), all[3].max(own[3])]
            };
        }
        stage.classes.iter_mut().for_each(|class| class.entries.sort_unstable());
        stage
    }

    /// Visits the index of every placed backdrop that reaches into `area`, and of a few near it, in no
    /// useful order.
    pub fn near(&self, area: Rect, mut visit: impl FnMut(u32)) {
        let [left, top, right, bottom] = area.sides();
        for Class { cell_shifts: (x_shift, y_shift), entries } in &self.classes {
            let (first, last) = (((left >> x_shift) - 1) as i32, ((right - 1) >> x_shift) as i32);
            let (mut row, last_row) = (((top >> y_shift) - 1) as i32, ((bottom - 1) >> y_shift) as i32);
            let mut rest = &entries[..];
            while row <= last_row {
                rest = &rest[rest.partition_point(|entry| (entry.0, entry.1) < (row, first))..];
                rest.iter().take_while(|entry| entry.0 == row && entry.1 <= last).for_each(|entry| visit(entry.2));
                row = rest.first().map_or(i32::MAX, |next| next.0.max(row + 1));
            }
        }
    }
}
