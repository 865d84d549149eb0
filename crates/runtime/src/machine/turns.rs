//! `self`, and the turns that instances take at the events of a `for each` group.

use super::selection::Checkpoint;
use crate::world::{MARK_BYTES, Owner};
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Among, MarkId, MemoryId, SubjectId};

/// Who the present events run for. Each loop, call and use keeps the one outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Own {
    pub instance: Option<Instance>,
    /// The innermost loop or call was started with that `self`.
    pub is_starters: bool,
    /// It was not yet destroyed when its turn began.
    pub began_alive: bool,
    /// The innermost [`Tour`] is of the present events.
    pub is_taking_turns: bool,
    /// See [`Owner::uses`].
    pub uses: u64,
}

/// The turns that instances are taking at a group.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tour {
    /// Where its instances start in the flow's list, and where the next turn's is.
    pub first: usize,
    pub next: usize,
    pub taken: u32,
    /// How many turns have ended in a `return`.
    pub returned: u32,
    pub outer: Own,
    pub checkpoint: Checkpoint,
    pub passes_over_frozen: bool,
}

pub(super) enum FirstTurn {
    OfMany,
    Alone,
    None,
}

/// What comes after an instance's turn.
pub(super) enum NextSelf {
    Turn,
    End,
    /// Each turn ended in a `return`.
    Returned,
}

impl World {
    /// `self`. It means something only at a clause that has one.
    #[inline]
    pub fn own(&self) -> Option<Instance> {
        self.flow.own.instance
    }

    #[inline]
    pub(super) fn set_own(&mut self, game: &Game, own: Own) {
        self.flow.own = own;
        self.cursors[game.program().own_subject()] = own.instance.unwrap_or(Instance { object: game.nobody(), row: 0 });
    }

    pub(super) fn owner(&self) -> Owner {
        Owner { id: self.own().map_or(0, |own| self.id(own)), uses: self.flow.own.uses }
    }

    pub(crate) fn owner_of_collisions(&self, game: &Game, memory: MemoryId) -> Owner {
        if game.program().own_collision_memories.binary_search(&memory).is_ok() {
            self.owner()
        } else {
            Owner::default()
        }
    }

    /// Gives whether it is new.
    pub(super) fn make_mark(&mut self, game: &Game, mark: MarkId) -> Result<bool, Limit> {
        let is_new = self.state.marks.make(game.program(), mark, self.owner());
        self.meter.spend(3);
        if is_new {
            self.reserve(MARK_BYTES)?;
        }
        Ok(is_new)
    }

    /// The starter's `self`, if the group's events are for it alone.
    #[inline]
    pub fn alone_in(&self, game: &Game, subject: SubjectId, among: Among) -> Option<Instance> {
        let own = self.own()?;
        if among != Among::All && self.flow.own.is_starters && game.is_member(own.object, subject) {
            Some(own)
        } else {
            None
        }
    }

    #[inline]
    pub(super) fn begin_turns(&mut self, game: &Game, subject: SubjectId, among: Among) -> Result<FirstTurn, Limit> {
        if let Some(own) = self.alone_in(game, subject, among) {
            // A call is part of the event that makes it, which finishes even if it has destroyed `self`.
            self.flow.own.began_alive = self.is_living(own);
            return Ok(if self.flow.own.began_alive || among == Among::Call {
                FirstTurn::Alone
            } else {
                FirstTurn::None
            });
        }
        let first = self.flow.turns.len();
        self.list_tour(game, subject, among)?;
        self.flow.tours.push(Tour {
            first,
            next: first,
            taken: 0,
            returned: 0,
            outer: self.flow.own,
            checkpoint: self.selections.checkpoint(),
            passes_over_frozen: among != Among::Call,
        });
        Ok(FirstTurn::OfMany)
    }

    /// Adds those that take turns to the flow's list.
    #[inline(never)]
    pub(super) fn list_tour(&mut self, game: &Game, subject: SubjectId, among: Among) -> Result<(), Limit> {
        let checkpoint = self.selections.checkpoint();
        if among != Among::Call {
            self.meter.spend(self.selections.start_afresh());
        }
        let mut turns = std::mem::take(&mut self.flow.turns);
        let first = turns.len();
        let work = self.list_selected(game, subject, usize::MAX, &mut turns);
        let count = turns.len() - first;
        self.flow.turns = turns;
        self.selections.restore(checkpoint);
        self.meter.charge(2 + work + count + game.members(subject).len() / 2)?;
        self.reserve(2 * count * size_of::<Instance>())
    }

    /// Also gives how many frozen instances it passed over.
    #[inline]
    pub(super) fn next_self(&mut self, game: &Game) -> (NextSelf, u64) {
        let mut tour = self.flow.tours.pop().expect("the compiler puts each turn inside a start");
        let Tour { outer, checkpoint, passes_over_frozen, returned, .. } = tour;
        self.selections.restore(checkpoint);
        let mut frozen = 0;
        while let Some(&instance) = self.flow.turns.get(tour.next) {
            tour.next += 1;
            if !self.is_living(instance) {
                continue;
            }
            if passes_over_frozen && self.is_frozen(instance) {
                frozen += 1;
                continue;
            }
            tour.taken += 1;
            self.flow.tours.push(tour);
            self.set_own(
                game,
                Own { instance: Some(instance), began_alive: true, is_taking_turns: true, ..Own::default() },
            );
            return (NextSelf::Turn, frozen);
        }
        self.flow.turns.truncate(tour.first);
        self.set_own(game, outer);
        (if returned > 0 && returned == tour.taken { NextSelf::Returned } else { NextSelf::End }, frozen)
    }

    #[inline]
    pub(super) fn is_self_gone(&self) -> bool {
        self.flow.own.began_alive && self.own().is_some_and(|own| !self.is_living(own))
    }

    /// For a `return`. Gives whether it ends only this instance's turn.
    pub(super) fn end_turn_early(&mut self) -> bool {
        if self.flow.own.is_taking_turns
            && let Some(tour) = self.flow.tours.last_mut()
        {
            tour.returned += 1;
        }
        self.flow.own.is_taking_turns
    }

    pub(super) fn is_first_turn(&self) -> bool {
        !self.flow.own.is_taking_turns || self.flow.tours.last().is_some_and(|tour| tour.taken == 1)
    }
}
