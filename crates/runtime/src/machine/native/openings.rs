//! Giving the interpreter the loops and calls that native code was inside.

use super::Stage;
use crate::machine::flow::{Count, Entry, Outer};
use crate::machine::selection::Checkpoint;
use crate::machine::turns::{Own, Tour};
use crate::machine::uses::Using;
use crate::{Game, Instance, Nesting, World};
use fastloop_program::{Address, ObjectId, SubjectId, Type, WholeRegister};

/// Something begun and not yet ended. Each number that it keeps is a `T`, which [`World::reopen`] turns into bits.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening<T> {
    pub kind: OpeningKind<T>,
    pub saved: Saved<T>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OpeningKind<T> {
    /// An `Enter`, which puts back only the mark.
    Children,
    Entry {
        nesting: Nesting,
        return_to: Address,
        /// The index register, and what it and the one after it held.
        counter: WholeRegister,
        outer_count: [T; 2],
        passes: T,
        /// A subject, and the place of its next instance among the turns.
        visiting: Option<(SubjectId, T)>,
        /// What the parameters and locals held, but for texts.
        variables: Vec<T>,
    },
    Tour {
        next: T,
        taken: T,
        returned: T,
        passes_over_frozen: bool,
    },
}

/// The machine as it stood before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Saved<T> {
    pub trail: T,
    pub mark: T,
    pub fresh_from: T,
    pub united_from: T,
    pub turns: T,
    /// The cursor of `self`.
    pub own: T,
    pub uses: T,
    pub is_starters: T,
    pub began_alive: T,
    pub is_taking_turns: T,
    /// Its low 64 bits.
    pub ran: T,
    pub repeat_index: T,
    pub block_held: T,
    pub has_result: T,
    pub stage: T,
}

impl Instance {
    /// As it lies in memory.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.row) << 32 | u64::from(self.object.raw())
    }

    fn from_bits(bits: u64) -> Instance {
        Instance { object: ObjectId::from_raw(bits as u32), row: (bits >> 32) as u32 }
    }
}

impl World {
    /// Call it for the outermost first. The registers and the selection are already as they are inside.
    pub fn reopen<T: Copy>(&mut self, game: &Game, opening: &Opening<T>, bits: impl Fn(T) -> u64) {
        let saved = &opening.saved;
        let number = |saved: T| bits(saved) as u32;
        let flag = |saved: T| bits(saved) as u8 != 0;
        let checkpoint = Checkpoint {
            trail: number(saved.trail),
            mark: number(saved.mark),
            outer_marks: self.selections.outer_marks.len() as u32,
            fresh_from: number(saved.fresh_from),
            united_from: [number(saved.united_from), (bits(saved.united_from) >> 32) as u32],
        };
        let instance = Instance::from_bits(bits(saved.own));
        let own = Own {
            instance: if instance.object == game.nobody() { None } else { Some(instance) },
            is_starters: flag(saved.is_starters),
            began_alive: flag(saved.began_alive),
            is_taking_turns: flag(saved.is_taking_turns),
            uses: bits(saved.uses),
        };
        match opening.kind {
            OpeningKind::Children => self.selections.outer_marks.push(checkpoint.mark),
            OpeningKind::Tour { next, taken, returned, passes_over_frozen } => self.flow.tours.push(Tour {
                first: number(saved.turns) as usize,
                next: number(next) as usize,
                taken: number(taken),
                returned: number(returned),
                outer: own,
                checkpoint,
                passes_over_frozen,
            }),
            OpeningKind::Entry { nesting, return_to, counter, outer_count, passes, visiting, ref variables } => {
                let stages = [Stage::NoTurn, Stage::BeforeOnlyTurn, Stage::OnlyTurnTaken, Stage::Several];
                self.flow.stack.push(Entry {
                    nesting,
                    return_to,
                    counter,
                    outer_count: Count { index: number(outer_count[0]) as i32, passes: number(outer_count[1]) as i32 },
                    passes: number(passes) as i32,
                    visiting: visiting.map(|(subject, next)| (subject, number(next))),
                    first_turn: number(saved.turns),
                    checkpoint,
                    outer: Outer {
                        ran: self.flow.ran >> 64 << 64 | u128::from(bits(saved.ran)),
                        repeat_index: number(saved.repeat_index) as i32,
                        own,
                        block_held: number(saved.block_held) as i32,
                        has_result: flag(saved.has_result),
                        using: Using { stage: stages[bits(saved.stage) as u8 as usize], step: 0 },
                    },
                });
                self.flow.depth += usize::from(nesting != Nesting::Repeat);
                let numbers =
                    nesting.variables(game.program()).into_iter().flatten().filter(|it| it.kind != Type::Text);
                for (register, &outer) in numbers.zip(variables) {
                    if register.kind == Type::Whole {
                        self.flow.outer_wholes.push(number(outer) as i32);
                    } else {
                        self.flow.outer_decimals.push(f64::from_bits(bits(outer)));
                    }
                }
            }
        }
    }
}
