//! What two states must share to count as one.
//!
//! Two things cannot matter: a value that nothing leading to the goal reads (`needs`), and one that every frame writes
//! before it reads it (`overwritten`). Both are found from the code, and whatever is in doubt is kept.

mod accesses;
mod cells;
mod flow;
mod needs;
mod overwritten;

use crate::Exploration;
use cells::Cell;
use fastloop_program::{Clock, Register, Senses, register};
use fastloop_runtime::{Forgotten, World};
use flow::Flow;
use needs::Needs;
use xxhash_rust::xxh3::xxh3_128;

#[derive(Clone, Debug, PartialEq)]
pub struct Likeness {
    pub senses: Senses,
    pub forgotten: Forgotten,
}

impl Likeness {
    /// It tells apart all that any code can read.
    pub(crate) fn exact(senses: Senses) -> Likeness {
        Likeness { senses, forgotten: Forgotten::default() }
    }

    /// `bytes` is room to work in.
    pub(crate) fn hash(&self, world: &World, bytes: &mut Vec<u8>) -> u128 {
        bytes.clear();
        world.encode_without(&self.senses, &self.forgotten, bytes);
        xxh3_128(bytes)
    }
}

impl Exploration {
    /// It takes time in step with the length of the sheet.
    pub fn likeness(&self) -> Likeness {
        if !self.question.forgets {
            return Likeness::exact(self.senses);
        }
        let program = self.start.program();
        let flow = Flow::new(&self.loaded, self.goal.code(), &self.start);
        let needs = Needs::find(&flow, self.question.follow);
        let overwritten = overwritten::find(&flow, &needs);
        let matters = |cell: Cell| needs.has_cell(cell) && !overwritten.contains(&cell);

        let mut forgotten = Forgotten::default();
        let memories = program.once_registers.iter().chain(&program.streak_registers).map(|&it| Register::from(it));
        for register in program.globals.iter().map(|global| global.register).chain(memories) {
            if !matters(Cell::Register(register)) {
                forgotten.add_register(register);
            }
        }
        for (id, object) in program.objects.iter_enumerated() {
            for column in cells::columns(object) {
                if !matters(Cell::of_column(program, id, column)) {
                    forgotten.add_column(id, column);
                }
            }
        }
        for list in program.lists.indices() {
            if !matters(Cell::List(list)) {
                forgotten.add_list(list);
            }
        }

        let mut senses = self.senses;
        senses.randomness &= matters(Cell::Dice);
        senses.view &= matters(Cell::View);
        senses.sounds &= matters(Cell::Effects);
        senses.pointer &= matters(Cell::View);
        if !matters(Cell::Register(register::FRAME.into())) {
            senses.clock = Clock::Unread;
            senses.backdrop_colours = false;
        }
        Likeness { senses, forgotten }
    }
}
