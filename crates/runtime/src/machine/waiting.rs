//! Putting off the rest of an event, and taking it up again.

use super::turns::Own;
use crate::world::{Owner, Waiting};
use crate::{Game, Instance, Limit, World};
use fastloop_program::{Address, Column, ObjectId, WaitId, limits};

/// Its lists are allocated here, and freed when it is over.
const WAIT_WORK: usize = 24;

impl World {
    pub(super) fn put_off(&mut self, game: &Game, wait: WaitId, frames: i32) -> Result<(), Limit> {
        if self.state.waits.0.len() - self.flow.waits_over >= limits::WAITS {
            return Err(Limit::Waits);
        }
        let declared = &game.program().waits[wait];
        let own = self.own().filter(|_| declared.owner.is_some());
        let mut picked = Vec::new();
        for object in self.selections.named_objects() {
            let mut ids = Vec::with_capacity(self.rows(object).len());
            self.rows(object).visit(usize::MAX, |row| ids.push(self.id(Instance { object, row })));
            self.meter.charge(WAIT_WORK / 2 + ids.len())?;
            picked.push((object, ids));
        }
        let waiting = Waiting {
            wait,
            frames_left: frames.max(1),
            values: declared.kept.iter().map(|&(_, register)| self.register(register)).collect(),
            owner: Owner { id: own.map_or(0, |own| self.id(own)), uses: self.flow.own.uses },
            object: own.map_or(ObjectId::default(), |own| own.object),
            picked,
        };
        self.meter.charge(WAIT_WORK + waiting.bytes() / 64)?;
        self.reserve(waiting.bytes())?;
        self.state.waits.0.push(waiting);
        Ok(())
    }

    /// Enters the next event whose wait is over, if there is one.
    pub(super) fn take_up_next(&mut self, game: &Game, return_to: Address) -> Result<Option<WaitId>, Limit> {
        while let Some(waiting) = self.state.waits.0.get(self.flow.next_wait) {
            self.flow.next_wait += 1;
            self.meter.spend(1);
            if waiting.frames_left != 0 {
                continue;
            }
            let own = waiting.own(self);
            if own.is_none_or(|own| self.is_living(own) && !self.is_frozen(own)) {
                return self.take_up(game, self.flow.next_wait - 1, own, return_to).map(Some);
            }
        }
        Ok(None)
    }

    fn take_up(&mut self, game: &Game, at: usize, own: Option<Instance>, return_to: Address) -> Result<WaitId, Limit> {
        let waiting = &mut self.state.waits.0[at];
        waiting.frames_left = Waiting::OVER;
        let Waiting { wait, owner, .. } = *waiting;
        let values = std::mem::take(&mut waiting.values);
        let picked = std::mem::take(&mut waiting.picked);
        self.flow.waits_over += 1;

        self.enter_wait(wait, return_to)?;
        self.set_own(game, Own { instance: own, began_alive: true, uses: owner.uses, ..Own::default() });
        for ((_, register), value) in game.program().waits[wait].kept.iter().zip(&values) {
            self.set_register(*register, value);
        }
        for (object, ids) in picked {
            self.meter.charge(2 * ids.len())?;
            let table = &self.state.instances.tables[object];
            let rows = ids.iter().filter_map(|id| table.whole_column(Column::ID).binary_search(id).ok());
            self.selections.select_rows(object, rows.map(|row| row as u32).filter(|&row| table.is_living(row)));
        }
        self.selections.hold();
        Ok(wait)
    }

    /// While the destroyed instances are still in their tables.
    pub(super) fn age_waits_and_marks(&mut self, game: &Game) {
        if self.state.waits.0.is_empty() && self.state.marks.is_empty() {
            return;
        }
        let mut gone = std::mem::take(&mut self.scratch.machine.gone_ids);
        gone.clear();
        for table in self.state.instances.tables.iter().filter(|table| table.destroyed > 0) {
            gone.extend((0..table.rows).filter(|&row| !table.is_living(row)).map(|row| table.whole(Column::ID, row)));
        }
        gone.sort_unstable();

        let mut waits = std::mem::take(&mut self.state.waits.0);
        waits.retain_mut(|waiting| {
            let own = waiting.own(self);
            if waiting.frames_left > 0 && own.is_none_or(|own| !self.is_frozen(own)) {
                waiting.frames_left -= 1;
            }
            // The search's states have no ids of the dead, and must do the same work.
            for (_, ids) in waiting.picked.iter_mut().filter(|(object, _)| self.table(*object).destroyed > 0) {
                ids.retain(|id| gone.binary_search(id).is_err());
            }
            waiting.frames_left != Waiting::OVER && own.is_none_or(|own| self.is_living(own))
        });
        self.state.waits.0 = waits;
        self.state.marks.end_frame(game.program(), &gone);
        self.scratch.machine.gone_ids = gone;
    }
}
