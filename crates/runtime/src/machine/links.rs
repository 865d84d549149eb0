//! `is attached to`, `is next to` and `can see`, and what they leave selected.

use crate::collision::Asking;
use crate::world::FINDING_WORK;
use crate::{Game, Instance, Limit, OutOfRange, World};
use fastloop_program::{Askers, DecimalRegister, Point, SubjectId};

#[derive(Default)]
pub(super) struct Buffers {
    pub lookers: Vec<Looker>,
    instances: Vec<Instance>,
    middles: Vec<Point>,
    is_seen: Vec<bool>,
}

/// With what its turn of the clause has worked out.
pub(super) struct Looker {
    instance: Instance,
    within: f64,
    asking: Asking,
}

/// What a condition on pairs keeps, as it finds them.
pub(super) struct Keeper<'a> {
    sides: [SubjectId; 2],
    /// `self` is apart from every name, so it is never among those that a name keeps.
    keeps: [bool; 2],
    negated: bool,
    holds: bool,
    kept: &'a mut Vec<Instance>,
}

impl<'a> Keeper<'a> {
    pub fn new(game: &Game, sides: [SubjectId; 2], negated: bool, kept: &'a mut Vec<Instance>) -> Self {
        let [first, other] = sides.map(|subject| subject != game.program().own_subject());
        Keeper { sides, keeps: [first, other && !negated], negated, holds: false, kept }
    }

    #[inline]
    fn note_first(&mut self, instance: Instance, is_linked: bool) {
        if is_linked != self.negated {
            self.holds = true;
            self.kept.extend(Some(instance).filter(|_| self.keeps[0]));
        }
    }

    #[inline]
    fn note_other(&mut self, instance: Instance) {
        self.kept.extend(Some(instance).filter(|_| self.keeps[1]));
    }

    /// Gives whether the condition holds.
    fn narrow(self, world: &mut World, game: &Game) -> Result<bool, Limit> {
        world.narrow_to_some(game, &self.sides[..if self.negated { 1 } else { 2 }], self.kept)?;
        Ok(self.holds)
    }
}

impl World {
    pub(super) fn keep_attached(&mut self, game: &Game, mut keeper: Keeper<'_>) -> Result<bool, Limit> {
        let [first, other] = keeper.sides;
        let only_owner = self.only_selected(game, other).map(|owner| (owner, self.id(owner)));
        let mut firsts = std::mem::take(&mut self.scratch.machine.links.instances);
        firsts.clear();
        let ordering = self.list_selected(game, first, usize::MAX, &mut firsts);
        self.meter.charge(ordering + firsts.len() * if only_owner.is_some() { 1 } else { 2 * FINDING_WORK })?;
        let can_own = |owner: &Instance| {
            game.is_member(owner.object, other) && self.is_selected(*owner) && self.is_living(*owner)
        };
        for &instance in firsts.iter().filter(|&&instance| self.is_living(instance)) {
            let owner = match only_owner {
                Some((owner, id)) => Some(owner).filter(|_| self.id_attached_to(instance) == id),
                None => self.attached_to(instance).filter(can_own),
            };
            keeper.note_first(instance, owner.is_some());
            if let Some(owner) = owner {
                keeper.note_other(owner);
            }
        }
        self.scratch.machine.links.instances = firsts;
        keeper.narrow(self, game)
    }

    pub(super) fn keep_neighbours(&mut self, game: &Game, mut keeper: Keeper<'_>) -> Result<bool, Limit> {
        let mut buffers = self.scratch.collision.meeting.take().unwrap_or_default();
        let visited = self.visit_neighbours(game, keeper.sides, &mut buffers, |instance, pairs| {
            keeper.note_first(instance, !pairs.is_empty());
            for &(_, other) in pairs {
                keeper.note_other(other);
            }
        });
        self.scratch.collision.meeting = Some(buffers);
        visited?;
        keeper.narrow(self, game)
    }

    pub(super) fn looker(&self, instance: Instance, within: Option<DecimalRegister>, askers: Askers) -> Looker {
        let within = within.map_or(f64::INFINITY, |register| self.state.registers.decimals[register]);
        Looker { instance, within, asking: self.asking(askers).with(instance) }
    }

    pub(super) fn keep_seen(
        &mut self,
        game: &Game,
        mut keeper: Keeper<'_>,
        buffers: &mut Buffers,
    ) -> Result<bool, Limit> {
        let Buffers { lookers, instances: others, middles, is_seen } = buffers;
        others.clear();
        let ordering = self.list_selected(game, keeper.sides[1], usize::MAX, others);
        self.meter.charge(ordering + 2 * others.len())?;
        others.retain(|&instance| self.is_living(instance));
        middles.clear();
        middles.extend(others.iter().map(|&other| self.measure(game, other).middle()));
        // It need not be found out which are seen, unless they are kept.
        is_seen.clear();
        is_seen.resize(others.len(), !keeper.keeps[1]);
        for looker in lookers {
            self.meter.charge(4 + others.len())?;
            let eye = self.measure(game, looker.instance).middle();
            let is_fixed = game.silhouettes[looker.instance.object].fixed_to_screen;
            let mut sees_any = false;
            let mut hindrances = self.scratch.hindrances;
            for ((&other, &middle), is_seen) in others.iter().zip(&*middles).zip(&mut *is_seen) {
                let [across, down] = [(eye.x, middle.x), (eye.y, middle.y)].map(|(a, b)| f64::from(b) - f64::from(a));
                if sees_any && *is_seen
                    || other == looker.instance
                    || is_fixed != game.silhouettes[other.object].fixed_to_screen
                {
                    continue;
                }
                let distance = (across * across + down * down).sqrt();
                let is_in_range = distance <= looker.within;
                if !is_in_range {
                    if hindrances.out_of_range.is_none_or(|nearest| distance < nearest.distance) {
                        hindrances.out_of_range = Some(OutOfRange { distance, range: looker.within });
                    }
                } else if !is_fixed && !self.is_line_clear(game, eye, middle, &looker.asking.with(other))? {
                    hindrances.is_sight_blocked = true;
                } else {
                    sees_any = true;
                    if !std::mem::replace(is_seen, true) {
                        keeper.note_other(other);
                    }
                }
            }
            if !sees_any {
                self.scratch.hindrances = hindrances;
            }
            keeper.note_first(looker.instance, sees_any);
        }
        keeper.narrow(self, game)
    }
}
