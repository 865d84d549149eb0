//! The commonest test of overlap: one instance against a few others, whose boxes are all clear of it.

use super::neighbours::Reach;
use crate::{Game, Instance, World};
use fastloop_program::{Binary, Column, Kernel, KernelKind, Meeting, ObjectId, Offset, Op, Point};

/// Of each object. With more, its instances are found by their places.
pub const MOST_ROWS_GLANCED_AT: u32 = 48;
const MOST_OBJECTS: usize = 4;

/// A clause that one look at the boxes can settle, if its subject has one instance selected and that is not posed.
pub struct Glance<'a> {
    /// All their rows are looked at, selected or not.
    pub others: &'a [ObjectId],
    pub offset: Offset,
    /// If no box meets the instance's. Nothing is then narrowed.
    pub holds: bool,
    pub work: usize,
}

impl Game {
    #[inline]
    pub fn glance(&self, kernel: &Kernel) -> Option<Glance<'_>> {
        let KernelKind::Meet { other, offset, meeting } = kernel.kind else { return None };
        let others = self.members(other);
        // Its offset is worked out again if some box does meet.
        let leaves_no_trace = |op: &Op| match op {
            Op::Decimal { operation, .. } => !matches!(operation, Binary::Modulo | Binary::Power),
            _ => matches!(
                op,
                Op::SetWhole { .. }
                    | Op::SetDecimal { .. }
                    | Op::AddConstant { .. }
                    | Op::Add { .. }
                    | Op::Whole { .. }
                    | Op::WholeUnary { .. }
                    | Op::DecimalUnary { .. }
                    | Op::ToDecimal { .. }
                    | Op::Truncate { .. }
                    | Op::LoadWhole { .. }
                    | Op::LoadDecimal { .. }
            ),
        };
        let suits = kernel.subjects.len() == 1
            && (1..=MOST_OBJECTS).contains(&others.len())
            && others.iter().all(|&object| !self.silhouettes[object].is_posed)
            && kernel.body.iter().all(leaves_no_trace);
        let holds = matches!(meeting, Meeting::NoOverlap | Meeting::Each { overlapping: false, .. });
        let work = (kernel.start_work + kernel.turn_work) as usize + 2 * others.len();
        if suits { Some(Glance { others, offset, holds, work }) } else { None }
    }
}

impl World {
    /// Whether it is sure that the instance, so far from where it stands, overlaps no other instance of those objects.
    #[inline]
    pub(crate) fn is_apart(&self, game: &Game, instance: Instance, offset: Point, others: &[ObjectId]) -> bool {
        if self.is_posed(game, instance) || self.scratch.collision.evidence.is_some() {
            return false;
        }
        let area = self.upright_bounds(game, instance).moved(offset);
        others.iter().all(|&object| {
            let (table, silhouette) = (self.table(object), &game.silhouettes[object]);
            if table.rows > MOST_ROWS_GLANCED_AT {
                return false;
            }
            let reach = Reach::new(area, silhouette.size, silhouette.hot_spot);
            let mut places = (0..).zip(table.whole_column(Column::X).iter().zip(table.whole_column(Column::Y)));
            !places.any(|(row, (&x, &y))| reach.contains(x, y) && Instance { object, row } != instance)
        })
    }
}
