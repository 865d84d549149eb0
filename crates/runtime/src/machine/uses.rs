//! Using a sheet's own condition or action: its body runs once for each instance, with that one as `self`.

use super::turns::{Own, Tour, TourKind};
use crate::{Game, Instance, Limit, Nesting, World};
use fastloop_program::{Address, Kernel, KernelKind, PhraseId, Register};

/// One step of SplitMix64, which gives different values for different `uses` at any one site.
fn inside(uses: u64, site: u32) -> u64 {
    let mut mixed = uses.wrapping_add(u64::from(site + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

impl World {
    /// With no subjects, it has one turn.
    pub(super) fn begin_use(&mut self, game: &Game, kernel: &Kernel) -> Result<(), Limit> {
        self.meter.charge(kernel.start_work as usize)?;
        let mut bindings = std::mem::take(&mut self.flow.turns);
        let first = bindings.len();
        let turns = if kernel.subjects.is_empty() { Ok(1) } else { self.list_turns(game, kernel, &mut bindings) };
        self.flow.turns = bindings;
        let kind = TourKind::Use {
            turns: turns? as u32,
            step: self.flow.steps.saturating_sub(1),
            first_held: self.flow.held.len(),
        };
        self.flow.tours.push(Tour { first, next: first, taken: 0, kind });
        Ok(())
    }

    /// Binds the kernel's subjects for the next turn, and gives whether there is one.
    pub(super) fn next_use(&mut self, kernel: &Kernel) -> bool {
        let tour = self.flow.tours.last_mut().expect("the compiler puts each turn inside a start");
        let TourKind::Use { turns, .. } = tour.kind else { unreachable!("a group's turns end within their routine") };
        if tour.taken == turns {
            return false;
        }
        for (&subject, &instance) in kernel.subjects.iter().zip(&self.flow.turns[tour.next..]) {
            self.cursors[subject] = instance;
        }
        tour.next += kernel.subjects.len();
        tour.taken += 1;
        self.meter.spend(kernel.turn_work as usize);
        true
    }

    pub(super) fn call_phrase(
        &mut self,
        game: &Game,
        phrase: PhraseId,
        site: u32,
        arguments: &[Register],
        return_to: Address,
    ) -> Result<(), Limit> {
        let tour = self.flow.tours.last().expect("a phrase is called on a turn of its use");
        let width = (tour.next - tour.first) / tour.taken as usize;
        let instance = if width == 0 { None } else { Some(self.flow.turns[tour.next - width]) };
        let began_alive = instance.is_some_and(|instance| self.is_living(instance));
        let own = Own { instance, began_alive, uses: inside(self.flow.own.uses, site), ..Own::default() };
        self.enter_function(Nesting::Phrase(phrase), &game.program().phrases[phrase], arguments, return_to)?;
        self.meter.spend(self.selections.start_afresh());
        self.selections.set_union_aside();
        self.set_own(game, own);
        Ok(())
    }

    /// The body of a condition has held, on the present turn of its use.
    pub(super) fn note_held(&mut self) {
        let tour = self.flow.tours.last().expect("a phrase is called on a turn of its use");
        self.flow.held.push(tour.taken - 1);
    }

    /// Narrows the selection. If it is a condition and is false, gives the step at which it began.
    pub(super) fn end_use(&mut self, game: &Game, kernel: &Kernel, negated: bool) -> Result<Option<u64>, Limit> {
        let tour = self.flow.tours.pop().expect("the compiler pairs each end with a start");
        let TourKind::Use { turns, step, first_held } = tour.kind else {
            unreachable!("a group's turns end within their routine")
        };
        let holds = if kernel.kind == KernelKind::Act {
            true
        } else if kernel.subjects.is_empty() {
            (self.flow.held.len() > first_held) != negated
        } else {
            let mut kept: Vec<Instance> = std::mem::take(&mut self.scratch.machine.instances);
            kept.clear();
            let mut held = self.flow.held[first_held..].iter().peekable();
            for turn in 0..turns {
                if held.next_if_eq(&&turn).is_some() != negated {
                    kept.push(self.flow.turns[tour.first + turn as usize * kernel.subjects.len()]);
                }
            }
            let holds = self.narrow_to_some(game, &kernel.subjects[..1], &mut kept);
            self.scratch.machine.instances = kept;
            holds?
        };
        self.flow.held.truncate(first_held);
        self.flow.turns.truncate(tour.first);
        Ok(if holds { None } else { Some(step) })
    }
}
