//! `is attached to` and `can see`, and what they leave selected.

use crate::collision::Asking;
use crate::world::FINDING_WORK;
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Link, Point, SubjectId};

#[derive(Default)]
pub(super) struct Buffers {
    pub firsts: Vec<First>,
    /// In order of id.
    others: Vec<Instance>,
    middles: Vec<Point>,
    is_linked: Vec<bool>,
}

/// With what its turn of the clause has worked out.
pub(super) struct First {
    instance: Instance,
    within: f64,
    asking: Asking,
    is_linked: bool,
}

impl World {
    pub(super) fn first_of_link(&self, instance: Instance, link: Link) -> First {
        let (within, asking) = match link {
            Link::Attached => (None, Asking::default()),
            Link::Sight { within, askers } => (within, self.asking(askers)),
        };
        let within = within.map_or(f64::INFINITY, |register| self.state.registers.decimals[register]);
        First { instance, within, asking, is_linked: false }
    }

    /// Gives whether the condition holds.
    pub(super) fn keep_linked(
        &mut self,
        game: &Game,
        [first, other]: [SubjectId; 2],
        link: Link,
        negated: bool,
        buffers: &mut Buffers,
        kept: &mut Vec<Instance>,
    ) -> Result<bool, Limit> {
        buffers.others.clear();
        let ordering = self.list_selected(game, other, usize::MAX, &mut buffers.others);
        self.meter.charge(ordering + buffers.others.len())?;
        buffers.others.retain(|&instance| self.is_living(instance));
        buffers.is_linked.clear();
        buffers.is_linked.resize(buffers.others.len(), false);
        match link {
            Link::Attached => self.find_attached(buffers)?,
            Link::Sight { .. } => self.find_seen(game, negated, buffers)?,
        }
        kept.extend(buffers.firsts.iter().filter(|it| it.is_linked != negated).map(|it| it.instance));
        if negated {
            return self.narrow_to_some(game, &[first], kept);
        }
        kept.extend(buffers.others.iter().zip(&buffers.is_linked).filter(|it| *it.1).map(|it| *it.0));
        self.narrow_to_some(game, &[first, other], kept)
    }

    fn find_attached(&mut self, buffers: &mut Buffers) -> Result<(), Limit> {
        let search_work = if buffers.others.len() > 1 { FINDING_WORK } else { 0 };
        self.meter.charge(buffers.firsts.len() * search_work)?;
        for first in &mut buffers.firsts {
            let owner = self.id_attached_to(first.instance);
            if let Ok(at) = buffers.others.binary_search_by_key(&owner, |&other| self.id(other)) {
                first.is_linked = true;
                buffers.is_linked[at] = true;
            }
        }
        Ok(())
    }

    /// With `firsts_only`, it does not matter which of the others are seen.
    fn find_seen(&mut self, game: &Game, firsts_only: bool, buffers: &mut Buffers) -> Result<(), Limit> {
        let Buffers { firsts, others, middles, is_linked } = buffers;
        middles.clear();
        middles.extend(others.iter().map(|&other| self.measure(game, other).middle()));
        for first in firsts {
            self.meter.charge(1 + others.len())?;
            let eye = self.measure(game, first.instance).middle();
            let is_fixed = game.silhouettes[first.instance.object].fixed_to_screen;
            for (at, &other) in others.iter().enumerate() {
                let [across, down] =
                    [(eye.x, middles[at].x), (eye.y, middles[at].y)].map(|(a, b)| f64::from(b) - f64::from(a));
                if first.is_linked && (firsts_only || is_linked[at])
                    || other == first.instance
                    || (across * across + down * down).sqrt() > first.within
                    || is_fixed != game.silhouettes[other.object].fixed_to_screen
                {
                    continue;
                }
                let asking = first.asking.with(first.instance).with(other);
                if is_fixed || self.is_line_clear(game, eye, middles[at], &asking)? {
                    first.is_linked = true;
                    is_linked[at] = true;
                }
            }
        }
        Ok(())
    }
}
