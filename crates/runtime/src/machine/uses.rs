//! Using a sheet's own condition or action: its body runs once for each instance, with that one as `self`.

use super::turns::Own;
use crate::{Game, Instance, Limit, Nesting, World};
use fastloop_program::{Address, Kernel, KernelKind, PhraseId, Register};

/// How far the present use has come. Most have one turn, and need no list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Stage {
    #[default]
    NoTurn,
    BeforeOnlyTurn,
    OnlyTurnTaken,
    /// It is the last of the flow's `uses`.
    Several,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Using {
    pub stage: Stage,
    /// The step at which it began.
    pub step: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Use {
    /// Where its instances start in the flow's `turns`.
    first: usize,
    turns: u32,
    taken: u32,
    /// The turns on which the body has held are in the flow's `held`, from here on.
    first_held: usize,
}

/// One step of SplitMix64, which gives different values for different `uses` at any one site.
pub fn inside_use(uses: u64, site: u32) -> u64 {
    let mut mixed = uses.wrapping_add(u64::from(site + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

impl World {
    /// With no subjects, it has one turn.
    #[inline]
    pub(super) fn begin_use(&mut self, game: &Game, kernel: &Kernel) -> Result<(), Limit> {
        self.meter.charge(kernel.start_work as usize)?;
        self.flow.using.step = self.flow.steps.saturating_sub(1);
        self.flow.using.stage = match kernel.subjects.first() {
            None => Stage::BeforeOnlyTurn,
            Some(&lead) => match self.only_selected(game, lead) {
                Some(instance) if kernel.attachments.is_empty() => {
                    self.bind_only_turn(game, kernel, instance);
                    Stage::BeforeOnlyTurn
                }
                None if self.selected_count(game, lead) == 0 => Stage::NoTurn,
                _ => {
                    self.begin_several_turns(game, kernel)?;
                    Stage::Several
                }
            },
        };
        Ok(())
    }

    #[inline(never)]
    fn begin_several_turns(&mut self, game: &Game, kernel: &Kernel) -> Result<(), Limit> {
        let mut bindings = std::mem::take(&mut self.flow.turns);
        let first = bindings.len();
        let turns = self.list_turns(game, kernel, &mut bindings);
        self.flow.turns = bindings;
        self.flow.uses.push(Use { first, turns: turns? as u32, taken: 0, first_held: self.flow.held.len() });
        Ok(())
    }

    /// Binds the kernel's subjects for the next turn, and gives whether there is one.
    #[inline]
    pub(super) fn next_use(&mut self, kernel: &Kernel) -> bool {
        match self.flow.using.stage {
            Stage::NoTurn | Stage::OnlyTurnTaken => return false,
            Stage::BeforeOnlyTurn => self.flow.using.stage = Stage::OnlyTurnTaken,
            Stage::Several => {
                let used = self.flow.uses.last_mut().expect("the compiler puts each turn inside a start");
                if used.taken > 0 && self.flow.has_held {
                    self.flow.held.push(used.taken - 1);
                }
                if used.taken == used.turns {
                    return false;
                }
                let bindings = &self.flow.turns[used.first + used.taken as usize * kernel.subjects.len()..];
                for (&subject, &instance) in kernel.subjects.iter().zip(bindings) {
                    self.cursors[subject] = instance;
                }
                used.taken += 1;
            }
        }
        self.meter.spend(kernel.turn_work as usize);
        true
    }

    #[inline]
    pub(super) fn call_phrase(
        &mut self,
        game: &Game,
        kernel: &Kernel,
        (phrase, site): (PhraseId, u32),
        arguments: &[Register],
        return_to: Address,
    ) -> Result<(), Limit> {
        let instance = kernel.subjects.first().map(|&lead| self.cursors[lead]);
        let began_alive = instance.is_some_and(|instance| self.is_living(instance));
        let own = Own { instance, began_alive, uses: inside_use(self.flow.own.uses, site), ..Own::default() };
        self.enter_function(Nesting::Phrase(phrase), &game.program().phrases[phrase], arguments, return_to)?;
        self.meter.spend(self.selections.start_afresh());
        self.selections.set_union_aside();
        self.set_own(game, own);
        Ok(())
    }

    /// Narrows the selection, and gives whether it holds. An action always does.
    #[inline]
    pub(super) fn end_use(&mut self, game: &Game, kernel: &Kernel, negated: bool) -> Result<bool, Limit> {
        let is_action = kernel.kind == KernelKind::Act;
        match self.flow.using.stage {
            Stage::NoTurn => Ok(is_action),
            Stage::OnlyTurnTaken => Ok(is_action || self.flow.has_held != negated),
            Stage::Several => self.end_several_turns(game, kernel, negated),
            Stage::BeforeOnlyTurn => unreachable!("a use ends after its turns"),
        }
    }

    #[inline(never)]
    fn end_several_turns(&mut self, game: &Game, kernel: &Kernel, negated: bool) -> Result<bool, Limit> {
        let used = self.flow.uses.pop().expect("the compiler pairs each end with a start");
        let mut holds = Ok(true);
        if kernel.kind != KernelKind::Act {
            let mut kept: Vec<Instance> = std::mem::take(&mut self.scratch.machine.instances);
            kept.clear();
            let mut held = self.flow.held[used.first_held..].iter().peekable();
            for turn in 0..used.turns {
                if held.next_if_eq(&&turn).is_some() != negated {
                    kept.push(self.flow.turns[used.first + turn as usize * kernel.subjects.len()]);
                }
            }
            holds = self.narrow_to_some(game, &kernel.subjects[..1], &mut kept);
            self.scratch.machine.instances = kept;
        }
        self.flow.held.truncate(used.first_held);
        self.flow.turns.truncate(used.first);
        holds
    }
}
