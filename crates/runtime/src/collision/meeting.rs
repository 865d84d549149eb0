//! Overlap and collision between instances, and what each form of it leaves selected.

use super::Body;
use super::broad_phase::{BroadPhase, Then};
use crate::machine::Rows;
use crate::world::{PAIR_BYTES, Pair};
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Column, Meeting, MemoryId, NEIGHBOURING, ObjectId, Point, Rect, SubjectId, limits};
use std::ops::Range;

/// Up to this many selected instances, looking at each is quicker than asking their table.
const FEW_TO_SCAN: usize = 16;

#[derive(Default)]
pub(crate) struct Buffers {
    broad_phase: BroadPhase,
    /// The caller fills this, unless [`World::gather_firsts`] does.
    pub firsts: Side,
    seconds: Side,
    pairs: Vec<(Instance, Instance)>,
    kept: Vec<Instance>,
}

/// The bodies on one side of a test.
#[derive(Default)]
pub(crate) struct Side {
    pub bodies: Vec<Body>,
    has_met: Vec<bool>,
    /// The stretches of bodies that are alike in size, which is what a grid needs.
    batches: Vec<Range<usize>>,
}

/// Which of a subject's living instances to gather, and where.
#[derive(Clone, Copy)]
struct Gathering {
    selected_only: bool,
    offset: Point,
    /// Those that miss this may be left out.
    near: Option<Rect>,
}

/// Whether it is fixed to the screen, and its width and height to within a factor of four.
#[inline]
fn size_class(game: &Game, body: &Body) -> (bool, u32, u32) {
    let class = |side: i32| (side.max(4) as u32).ilog2() / 2;
    (game.silhouettes[body.instance.object].fixed_to_screen, class(body.bounds.width), class(body.bounds.height))
}

impl Side {
    /// Gives the work done. There are few batches however many objects a family has, so that each can be
    /// tested against each.
    fn arrange(&mut self, game: &Game, subject: SubjectId) -> usize {
        let bodies = &mut self.bodies;
        self.has_met.clear();
        self.has_met.resize(bodies.len(), false);
        self.batches.clear();
        if bodies.len() <= 1 || matches!(game.members(subject), &[only] if !game.silhouettes[only].is_posed) {
            self.batches.push(0..bodies.len());
            return 0;
        }
        let mut work = bodies.len() / 2;
        if !bodies.is_sorted_by_key(|body| size_class(game, body)) {
            bodies.sort_unstable_by_key(|body| (size_class(game, body), body.instance));
            work += bodies.len() * bodies.len().ilog2() as usize / 2;
        }
        let mut start = 0;
        while start < bodies.len() {
            let class = size_class(game, &bodies[start]);
            let end = start + bodies[start..].partition_point(|body| size_class(game, body) == class);
            self.batches.push(start..end);
            start = end;
        }
        work
    }

    fn those_that_met(&self, wanted: bool) -> impl Iterator<Item = Instance> {
        self.bodies.iter().zip(&self.has_met).filter(move |(_, met)| **met == wanted).map(|(body, _)| body.instance)
    }

    fn keep_those_that_met(&mut self, wanted: bool) {
        let mut has_met = self.has_met.iter();
        self.bodies.retain(|_| has_met.next() == Some(&wanted));
    }
}

impl World {
    /// Gathers the first side's selected instances, all at one offset.
    pub(crate) fn gather_firsts(
        &mut self,
        game: &Game,
        [first, other]: [SubjectId; 2],
        offset: Point,
        meeting: Meeting,
        firsts: &mut Vec<Body>,
    ) -> Result<(), Limit> {
        // A first that is far from the only second matters just to the forms that keep those with no partner.
        let needs_a_partner = match meeting {
            Meeting::Overlap | Meeting::Collide { .. } => true,
            Meeting::Each { overlapping, selected_only } => overlapping && selected_only,
            Meeting::NoOverlap => false,
        };
        let mut near = None;
        if needs_a_partner
            && self.scratch.collision.evidence.is_none()
            && let Some(second) = self.only_selected(game, other)
        {
            near = Some(self.measure(game, second));
        }
        self.gather(game, first, Gathering { selected_only: true, offset, near }, firsts)
    }

    /// Tests the bodies in `buffers.firsts` against `other`, narrows the selection, and gives whether it holds.
    pub(crate) fn meet(
        &mut self,
        game: &Game,
        [first, other]: [SubjectId; 2],
        meeting: Meeting,
        buffers: &mut Buffers,
    ) -> Result<bool, Limit> {
        let Buffers { broad_phase, firsts, seconds, pairs, kept } = buffers;
        if firsts.bodies.is_empty() {
            return Ok(false);
        }
        let selected_only = !matches!(meeting, Meeting::Each { selected_only: false, .. });
        let near = if let [only] = firsts.bodies[..] { Some(only.bounds) } else { None };
        seconds.bodies.clear();
        self.gather(game, other, Gathering { selected_only, offset: Point::ZERO, near }, &mut seconds.bodies)?;
        self.note_meeting_evidence(game, &firsts.bodies, &seconds.bodies)?;
        if seconds.bodies.is_empty() && !matches!(meeting, Meeting::Each { overlapping: false, .. }) {
            return Ok(meeting == Meeting::NoOverlap);
        }
        self.meter.charge(firsts.arrange(game, first) + seconds.arrange(game, other))?;
        kept.clear();
        // `self` is apart from every name, so it is never among those that a name keeps.
        let [keeps_first, keeps_second] = [first, other].map(|subject| subject != game.program().own_subject());
        match meeting {
            Meeting::NoOverlap => {
                self.find_partners(game, broad_phase, firsts, seconds)?;
                Ok(!firsts.has_met.contains(&true))
            }
            Meeting::Each { overlapping, .. } => {
                self.find_partners(game, broad_phase, firsts, seconds)?;
                kept.extend(firsts.those_that_met(overlapping));
                self.narrow_to_some(game, &[first], kept)
            }
            Meeting::Overlap => {
                self.find_partners(game, broad_phase, firsts, seconds)?;
                if !firsts.has_met.contains(&true) {
                    return Ok(false);
                }
                if keeps_first {
                    kept.extend(firsts.those_that_met(true));
                }
                if !keeps_second {
                    self.narrow_to_some(game, &[first], kept)?;
                    return Ok(true);
                }
                // Each first stopped at one partner. The other seconds now look among the firsts that met any.
                kept.extend(seconds.those_that_met(true));
                firsts.keep_those_that_met(true);
                seconds.keep_those_that_met(false);
                self.meter.charge(firsts.arrange(game, first) + seconds.arrange(game, other))?;
                self.find_partners(game, broad_phase, seconds, firsts)?;
                kept.extend(seconds.those_that_met(true));
                self.narrow_to_some(game, &[first, other], kept)
            }
            Meeting::Collide { memory } => {
                self.list_pairs(game, broad_phase, firsts, seconds, pairs)?;
                self.keep_new_pairs(game, memory, pairs)?;
                kept.extend(pairs.iter().filter(|_| keeps_first).map(|&(first, _)| first));
                kept.extend(pairs.iter().filter(|_| keeps_second).map(|&(_, second)| second));
                self.narrow_to_some(game, &[first, other], kept)
            }
        }
    }

    /// Tells `visit` of each selected first, with the selected others that it is next to. Those may come more than once.
    pub(crate) fn visit_neighbours(
        &mut self,
        game: &Game,
        [first, other]: [SubjectId; 2],
        buffers: &mut Buffers,
        mut visit: impl FnMut(Instance, &[(Instance, Instance)]),
    ) -> Result<(), Limit> {
        let Buffers { broad_phase, firsts, seconds, pairs, kept: visited } = buffers;
        let at = |offset| Gathering { selected_only: true, offset, near: None };
        firsts.bodies.clear();
        seconds.bodies.clear();
        for offset in NEIGHBOURING {
            self.gather(game, first, at(offset), &mut firsts.bodies)?;
        }
        visited.clear();
        visited.extend(firsts.bodies[..firsts.bodies.len() / NEIGHBOURING.len()].iter().map(|body| body.instance));
        self.gather(game, other, at(Point::ZERO), &mut seconds.bodies)?;
        self.meter.charge(firsts.arrange(game, first) + seconds.arrange(game, other))?;
        self.list_pairs(game, broad_phase, firsts, seconds, pairs)?;
        self.meter.charge(visited.len() + pairs.len() * (pairs.len() + 1).ilog2() as usize / 2)?;
        pairs.sort_unstable();
        for &instance in visited.iter() {
            let from_its_first = &pairs[pairs.partition_point(|pair| pair.0 < instance)..];
            visit(instance, &from_its_first[..from_its_first.partition_point(|pair| pair.0 == instance)]);
        }
        Ok(())
    }

    fn gather(&mut self, game: &Game, subject: SubjectId, how: Gathering, bodies: &mut Vec<Body>) -> Result<(), Limit> {
        if subject == game.program().own_subject() {
            if let Some(own) = self.only_selected(game, subject) {
                bodies.push(self.body(game, own, how.offset));
            }
            return self.meter.charge(1);
        }
        for &object in game.members(subject) {
            let count = if how.selected_only { self.rows(object).len() } else { self.table(object).living() as usize };
            let is_worth_a_search = count > FEW_TO_SCAN && count > self.table(object).living() as usize / 16;
            match how.near {
                Some(near) if is_worth_a_search && !game.silhouettes[object].is_posed => {
                    self.gather_near(game, object, how, near, bodies)?;
                }
                _ if count > 0 => {
                    self.meter.charge(count.div_ceil(2))?;
                    self.gather_each(game, object, how, bodies);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn gather_near(
        &mut self,
        game: &Game,
        object: ObjectId,
        how: Gathering,
        near: Rect,
        bodies: &mut Vec<Body>,
    ) -> Result<(), Limit> {
        self.any_near(game, object, Some(near.moved(-how.offset)), |world, instance| {
            if !how.selected_only || world.rows(object).contains(instance.row) {
                bodies.push(world.body(game, instance, how.offset));
            }
            Ok(false)
        })?;
        Ok(())
    }

    fn gather_each(&mut self, game: &Game, object: ObjectId, how: Gathering, bodies: &mut Vec<Body>) {
        let silhouette = game.silhouettes[object];
        let table = self.table(object);
        let xs = table.whole_column(Column::X);
        let ys = table.whole_column(Column::Y);
        let at_origin = Rect::new(how.offset - silhouette.hot_spot, silhouette.size);
        let near = if silhouette.is_posed { None } else { how.near };
        let start = bodies.len();
        let rows = if how.selected_only { self.rows(object) } else { self.all_rows(object) };
        let body = |row: u32, x: i32, y: i32| Body {
            bounds: at_origin.moved(Point::new(x, y)),
            instance: Instance { object, row },
        };
        match rows {
            Rows::Range(rows) if near.is_none() && table.destroyed == 0 => {
                let places = xs[rows.start as usize..].iter().zip(&ys[rows.start as usize..]);
                bodies.extend(rows.zip(places).map(|(row, (&x, &y))| body(row, x, y)));
            }
            rows => rows.visit(usize::MAX, |row| {
                let body = body(row, xs[row as usize], ys[row as usize]);
                if near.is_none_or(|near| near.meets(body.bounds)) && table.is_living(row) {
                    bodies.push(body);
                }
            }),
        }
        if silhouette.is_posed {
            for body in &mut bodies[start..] {
                *body = self.body(game, body.instance, how.offset);
            }
        }
    }

    /// Visits the pairs of different instances that share a solid pixel, by their indices.
    fn visit_overlapping_pairs(
        &mut self,
        game: &Game,
        broad_phase: &mut BroadPhase,
        queries: (&[Body], &[Range<usize>]),
        targets: (&[Body], &[Range<usize>]),
        mut visit: impl FnMut(usize, usize) -> Result<Then, Limit>,
    ) -> Result<(), Limit> {
        let is_fixed =
            |bodies: &[Body]| bodies.first().map(|body| game.silhouettes[body.instance.object].fixed_to_screen);
        for query_batch in queries.1 {
            let queries = &queries.0[query_batch.clone()];
            for target_batch in targets.1 {
                let targets = &targets.0[target_batch.clone()];
                if is_fixed(queries) != is_fixed(targets) {
                    continue;
                }
                broad_phase.search(self, queries, targets, |world, query, target| {
                    if world.bodies_meet(game, queries[query], targets[target])? {
                        visit(query_batch.start + query, target_batch.start + target)
                    } else {
                        Ok(Then::NextTarget)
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
        broad_phase: &mut BroadPhase,
        queries: &mut Side,
        targets: &mut Side,
    ) -> Result<(), Limit> {
        let asking = (&queries.bodies[..], &queries.batches[..]);
        self.visit_overlapping_pairs(game, broad_phase, asking, (&targets.bodies, &targets.batches), |query, target| {
            queries.has_met[query] = true;
            targets.has_met[target] = true;
            Ok(Then::NextQuery)
        })
    }

    fn list_pairs(
        &mut self,
        game: &Game,
        broad_phase: &mut BroadPhase,
        firsts: &Side,
        seconds: &Side,
        pairs: &mut Vec<(Instance, Instance)>,
    ) -> Result<(), Limit> {
        pairs.clear();
        let asking = (&firsts.bodies[..], &firsts.batches[..]);
        self.visit_overlapping_pairs(game, broad_phase, asking, (&seconds.bodies, &seconds.batches), |first, second| {
            pairs.push((firsts.bodies[first].instance, seconds.bodies[second].instance));
            if pairs.len() > limits::MEMORY_BYTES / PAIR_BYTES { Err(Limit::Memory) } else { Ok(Then::NextTarget) }
        })
    }

    fn keep_new_pairs(
        &mut self,
        game: &Game,
        memory: MemoryId,
        pairs: &mut Vec<(Instance, Instance)>,
    ) -> Result<(), Limit> {
        self.meter.charge(4 * pairs.len())?;
        let known = self.state.collisions.known(memory);
        let (owner, touching) = (self.owner_of_collisions(game, memory), pairs.len());
        pairs.retain(|&(first, second)| {
            let pair = Pair::of(self.id(first), self.id(second), owner);
            self.state.collisions.note(memory, pair) >= known
        });
        self.scratch.hindrances.was_touching |= pairs.len() < touching;
        self.reserve(pairs.len() * PAIR_BYTES)
    }
}
