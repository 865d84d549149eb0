//! Overlap and collision between instances, and what each form of it leaves selected.

use crate::broad_phase::{Body, Grid, Then};
use crate::game::Context;
use crate::world::PAIR_BYTES;
use crate::{Game, Instance, Limit, Rect, World, kernel};
use fastloop_program::{Column, Kernel, Meeting, Op, SubjectId, limits};

/// Up to this many selected instances, looking at each is quicker than asking their table.
const FEW_TO_SCAN: usize = 16;

#[derive(Default)]
pub(crate) struct Buffers {
    grid: Grid,
    firsts: Vec<Body>,
    seconds: Vec<Body>,
    first_met: Vec<bool>,
    second_met: Vec<bool>,
    pairs: Vec<(Instance, Instance)>,
}

impl World {
    pub(crate) fn meet(
        &mut self,
        context: &Context<'_>,
        kernel: &Kernel,
        outer: &mut kernel::Buffers,
        other: SubjectId,
        offset: [u32; 2],
        meeting: Meeting,
    ) -> Result<bool, Limit> {
        let (game, first) = (context.game, kernel.subjects[0]);
        let mut buffers = std::mem::take(&mut self.scratch.meeting);
        let Buffers { grid, firsts, seconds, first_met, second_met, pairs } = &mut buffers;
        firsts.clear();
        seconds.clear();
        let offset_of = |world: &World| (world.wholes[offset[0] as usize], world.wholes[offset[1] as usize]);
        if kernel.body.iter().all(|op| matches!(op, Op::SetWhole { .. })) {
            self.run_body(context, &kernel.body)?;
            // A first that is far from the only second matters just to the forms that keep those with no partner.
            let near = match meeting {
                Meeting::Overlap
                | Meeting::Collide { .. }
                | Meeting::Each { overlapping: true, selected_only: true } => {
                    self.only_selected(game, other).map(|second| self.bounds_in(game, second))
                }
                _ => None,
            };
            self.gather(game, first, true, offset_of(self), near, firsts)?;
        } else {
            self.run_paired(context, kernel, outer, |world, _, instance| {
                firsts.push(Body { bounds: world.bounds_in(game, instance).moved(offset_of(world)), instance });
            })?;
            firsts.sort_unstable_by_key(|body| body.instance);
        }
        if !firsts.is_empty() {
            let selected_only = !matches!(meeting, Meeting::Each { selected_only: false, .. });
            self.gather(game, other, selected_only, (0, 0), (firsts.len() == 1).then(|| firsts[0].bounds), seconds)?;
        }

        let kept = &mut outer.kept;
        if let Meeting::Collide { memory } = meeting {
            self.list_pairs(game, grid, firsts, seconds, pairs)?;
            self.keep_new_pairs(memory, pairs, kept)?;
        } else {
            self.find_partners(game, grid, firsts, seconds, first_met, second_met)?;
            let wanted = !matches!(meeting, Meeting::Each { overlapping: false, .. });
            kept.extend(
                firsts.iter().zip(&*first_met).filter(|(_, met)| **met == wanted).map(|(body, _)| body.instance),
            );
        }
        if meeting == Meeting::Overlap && !kept.is_empty() {
            // Each first stopped at one partner. The other seconds now look among the firsts that met any.
            kept.extend(seconds.iter().zip(&*second_met).filter(|(_, met)| **met).map(|(body, _)| body.instance));
            retain_where(firsts, first_met, true);
            retain_where(seconds, second_met, false);
            self.find_partners(game, grid, seconds, firsts, second_met, first_met)?;
            kept.extend(seconds.iter().zip(&*second_met).filter(|(_, met)| **met).map(|(body, _)| body.instance));
        }
        let holds = match meeting {
            Meeting::NoOverlap => !firsts.is_empty() && kept.is_empty(),
            _ if kept.is_empty() => false,
            Meeting::Each { .. } => self.narrow(game, &[first], kept).map(|()| true)?,
            Meeting::Overlap | Meeting::Collide { .. } => self.narrow(game, &[first, other], kept).map(|()| true)?,
        };
        self.scratch.meeting = buffers;
        Ok(holds)
    }

    /// Appends the subject's living instances, object by object; with `near`, those that miss it may be left out.
    fn gather(
        &mut self,
        game: &Game,
        subject: SubjectId,
        selected_only: bool,
        offset: (i32, i32),
        near: Option<Rect>,
        bodies: &mut Vec<Body>,
    ) -> Result<(), Limit> {
        for &object in game.members(subject) {
            let rows = if selected_only { self.rows(object) } else { self.all_rows(object) };
            let (count, table, outline) = (rows.len(), self.table(object), game.outlines[object as usize]);
            if let Some(near) = near.filter(|_| count > FEW_TO_SCAN && count > table.rows as usize / 16) {
                let area = near.moved((offset.0.wrapping_neg(), offset.1.wrapping_neg()));
                self.any_near(game, object, Some(area), |world, instance| {
                    if !selected_only || world.rows(object).contains(instance.row) {
                        bodies.push(Body { bounds: world.bounds_in(game, instance).moved(offset), instance });
                    }
                    Ok(false)
                })?;
                continue;
            }
            let (xs, ys) = (table.whole_column(Column::X), table.whole_column(Column::Y));
            let (dx, dy) = (offset.0.wrapping_sub(outline.hot_spot.0), offset.1.wrapping_sub(outline.hot_spot.1));
            let at_origin = Rect { left: dx, top: dy, width: outline.size.0, height: outline.size.1 };
            rows.visit(usize::MAX, |row| {
                let bounds = match outline.is_posed {
                    false => at_origin.moved((xs[row as usize], ys[row as usize])),
                    true => self.posed_bounds(Instance { object, row }).moved(offset),
                };
                if near.is_none_or(|near| near.meets(bounds)) && table.is_living(row) {
                    bodies.push(Body { bounds, instance: Instance { object, row } });
                }
            });
            self.charge(count)?;
        }
        Ok(())
    }

    /// Visits the pairs of different instances that share a solid pixel, by their indices.
    fn overlapping_pairs(
        &self,
        game: &Game,
        grid: &mut Grid,
        [queries, targets]: [&[Body]; 2],
        work_left: &mut i64,
        mut visit: impl FnMut(usize, usize) -> Result<Then, Limit>,
    ) -> Result<(), Limit> {
        let is_fixed = |bodies: &[Body]| game.outlines[bodies[0].instance.object as usize].fixed_to_screen;
        for (query_start, queries) in by_object(queries) {
            for (target_start, targets) in
                by_object(targets).filter(|(_, targets)| is_fixed(targets) == is_fixed(queries))
            {
                grid.search(queries, targets, work_left, |query, target, work_left| {
                    let (a, b, mut work) = (queries[query], targets[target], 0);
                    let is_posed = |body: Body| game.outlines[body.instance.object as usize].is_posed;
                    let meets = a.instance != b.instance
                        && if is_posed(a) || is_posed(b) {
                            self.posed_bodies_meet(game, a, b, &mut work)
                        } else {
                            self.solid(game, a.instance, a.bounds)
                                .meets(&self.solid(game, b.instance, b.bounds), &mut work)
                        };
                    *work_left -= work as i64;
                    match meets {
                        _ if *work_left < 0 => Err(Limit::Work),
                        true => visit(query_start + query, target_start + target),
                        false => Ok(Then::NextTarget),
                    }
                })?;
            }
        }
        Ok(())
    }

    /// Marks each query that overlaps any target, and the first target that it finds. Stopping there
    /// keeps a heap of instances from costing its number squared.
    fn find_partners(
        &mut self,
        game: &Game,
        grid: &mut Grid,
        queries: &[Body],
        targets: &[Body],
        query_met: &mut Vec<bool>,
        target_met: &mut Vec<bool>,
    ) -> Result<(), Limit> {
        for (marks, count) in [(&mut *query_met, queries.len()), (&mut *target_met, targets.len())] {
            marks.clear();
            marks.resize(count, false);
        }
        let mut work_left = self.work_left;
        let found = self.overlapping_pairs(game, grid, [queries, targets], &mut work_left, |query, target| {
            (query_met[query], target_met[target]) = (true, true);
            Ok(Then::NextQuery)
        });
        self.work_left = work_left;
        found
    }

    fn list_pairs(
        &mut self,
        game: &Game,
        grid: &mut Grid,
        firsts: &[Body],
        seconds: &[Body],
        pairs: &mut Vec<(Instance, Instance)>,
    ) -> Result<(), Limit> {
        pairs.clear();
        let mut work_left = self.work_left;
        let found = self.overlapping_pairs(game, grid, [firsts, seconds], &mut work_left, |first, second| {
            pairs.push((firsts[first].instance, seconds[second].instance));
            if pairs.len() > limits::MEMORY_BYTES / PAIR_BYTES { Err(Limit::Memory) } else { Ok(Then::NextTarget) }
        });
        self.work_left = work_left;
        found
    }

    fn keep_new_pairs(
        &mut self,
        memory: u32,
        pairs: &[(Instance, Instance)],
        kept: &mut Vec<Instance>,
    ) -> Result<(), Limit> {
        self.charge(4 * pairs.len())?;
        self.reserve(pairs.len() * PAIR_BYTES)?;
        let (frame, known_before) = (self.frame(), self.state.collisions[memory as usize].len());
        for &(first, second) in pairs {
            let (a, b) = (self.whole(first, Column::ID), self.whole(second, Column::ID));
            if self.state.collisions[memory as usize].insert_full((a.min(b), a.max(b)), frame).0 >= known_before {
                kept.extend([first, second]);
            }
        }
        Ok(())
    }
}

/// The stretches of bodies of one object, each with its start.
fn by_object(bodies: &[Body]) -> impl Iterator<Item = (usize, &[Body])> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (object, rest) = (bodies.get(start)?.instance.object, &bodies[start..]);
        let stretch = &rest[..rest.partition_point(|body| body.instance.object == object)];
        start += stretch.len();
        Some((start - stretch.len(), stretch))
    })
}

fn retain_where(bodies: &mut Vec<Body>, marks: &[bool], wanted: bool) {
    let mut marks = marks.iter();
    bodies.retain(|_| marks.next() == Some(&wanted));
}
