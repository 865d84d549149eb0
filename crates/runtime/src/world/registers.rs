//! Globals, loop indices, parameters, what conditions remember, and the parts of an expression.

use super::codec::{Reader, Writer};
use super::state::{Lens, Part};
use fastloop_program::{
    Clock, DecimalRegister, IndexVec, Outcomes, PerType, Program, Register, TextRegister, Type, Value, WholeRegister,
    register,
};

/// A text may keep this much room, or four times its length, for the next one that it holds.
const SPARE_TEXT_BYTES: usize = 64;

#[derive(Clone)]
pub(crate) struct Registers {
    pub wholes: IndexVec<WholeRegister, i32>,
    pub decimals: IndexVec<DecimalRegister, f64>,
    pub texts: IndexVec<TextRegister, String>,
    /// The rest mean nothing between two clauses, and probes write over them.
    lasting: PerType<u32>,
}

/// Unlike `==`, it is as quick for empty texts as for others. Every instance has one.
#[inline]
pub(crate) fn is_same_text(a: &str, b: &str) -> bool {
    a.len() == b.len() && Outcomes::EQUAL.holds_for_texts(a, b)
}

/// Reuses the old text's room, unless that is far more than the memory limit would count.
pub(crate) fn replace_text(text: &mut String, new: &str) {
    if text.capacity() > SPARE_TEXT_BYTES.max(4 * new.len()) {
        *text = String::new();
    }
    text.clear();
    text.push_str(new);
}

impl Registers {
    #[inline]
    pub fn frame(&self) -> i32 {
        self.wholes[register::FRAME]
    }

    #[inline]
    pub fn is_lasting(&self, text: TextRegister) -> bool {
        text.raw() < self.lasting.text
    }

    pub fn make_room_for(&mut self, counts: PerType<u32>) {
        self.wholes.resize(self.wholes.len().max(counts.whole as usize), 0);
        self.decimals.resize(self.decimals.len().max(counts.decimal as usize), 0.0);
        self.texts.resize(self.texts.len().max(counts.text as usize), String::new());
    }

    pub fn get(&self, register: Register) -> Value {
        match register.kind {
            Type::Whole => Value::Whole(self.wholes[register.whole()]),
            Type::Decimal => Value::Decimal(self.decimals[register.decimal()]),
            Type::Text => Value::Text(self.texts[register.text()].clone()),
        }
    }

    pub fn set(&mut self, register: Register, value: &Value) {
        assert_eq!(register.kind, value.kind(), "a register holds one type");
        match value {
            Value::Whole(value) => self.wholes[register.whole()] = *value,
            Value::Decimal(value) => self.decimals[register.decimal()] = *value,
            Value::Text(value) => replace_text(&mut self.texts[register.text()], value),
        }
    }

    pub fn start_level(&mut self, program: &Program) {
        self.wholes[register::FRAME] = 0;
        for &register in program.once_registers.iter().chain(&program.streak_registers) {
            self.wholes[register] = 0;
        }
    }

    /// So that no local is any part of a state.
    #[inline]
    pub fn forget_locals(&mut self, program: &Program) {
        for &register in &program.frame_locals {
            match register.kind {
                Type::Whole => self.wholes[register.whole()] = 0,
                Type::Decimal => self.decimals[register.decimal()] = 0.0,
                Type::Text => replace_text(&mut self.texts[register.text()], ""),
            }
        }
    }

    /// Whatever a frame that was cut short has left in them.
    pub fn start_again(&mut self, program: &Program) {
        self.wholes.raw.fill(0);
        self.decimals.raw.fill(0.0);
        self.texts.iter_mut().for_each(String::clear);
        for global in &program.globals {
            self.set(global.register, &global.start);
        }
    }

    fn lasting(&self) -> (&[i32], &[f64], &[String]) {
        (
            &self.wholes.raw[..self.lasting.whole as usize],
            &self.decimals.raw[..self.lasting.decimal as usize],
            &self.texts.raw[..self.lasting.text as usize],
        )
    }
}

impl PartialEq for Registers {
    fn eq(&self, other: &Registers) -> bool {
        self.lasting() == other.lasting()
    }
}

impl std::fmt::Debug for Registers {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Registers").field(&self.lasting()).finish()
    }
}

impl Part for Registers {
    fn new(program: &Program) -> Registers {
        let mut registers = Registers {
            wholes: IndexVec::new(),
            decimals: IndexVec::new(),
            texts: IndexVec::new(),
            lasting: program.code.lasting_registers,
        };
        registers.make_room_for(program.code.registers);
        registers.start_again(program);
        registers
    }

    fn bytes(&self) -> usize {
        let (wholes, decimals, texts) = self.lasting();
        size_of_val(wholes) + size_of_val(decimals) + size_of_val(texts) + texts.iter().map(String::len).sum::<usize>()
    }

    /// Between frames no loop or call is running, so their registers hold nothing.
    fn encode(&self, lens: &Lens<'_>, out: &mut Writer<'_>) {
        let frame = self.frame();
        out.whole(match lens.senses.clock {
            Clock::Exact => frame,
            // The first frame of a level is always told apart, by its `start of level` events.
            Clock::Period(period) if frame > 0 => ((frame as u64 - 1) % period) as i32 + 1,
            Clock::Period(_) | Clock::Unread => frame.min(1),
        });
        let is_kept = |register: Register| !lens.forgotten.has_register(register);
        for &once in &lens.program.once_registers {
            out.flag(is_kept(once.into()) && self.wholes[once] == 0);
        }
        for &streak in &lens.program.streak_registers {
            out.flag(is_kept(streak.into()) && self.wholes[streak] > frame);
        }
        for global in lens.program.globals.iter().filter(|global| !global.is_constant && is_kept(global.register)) {
            match global.register.kind {
                Type::Whole => out.whole(self.wholes[global.register.whole()]),
                Type::Decimal => out.decimal(self.decimals[global.register.decimal()]),
                Type::Text => out.text(&self.texts[global.register.text()]),
            }
        }
    }

    fn decode(&mut self, lens: &Lens<'_>, from: &mut Reader<'_>) {
        let frame = from.whole();
        self.wholes[register::FRAME] = frame;
        for &once in &lens.program.once_registers {
            self.wholes[once] = i32::from(!from.flag());
        }
        for &streak in &lens.program.streak_registers {
            self.wholes[streak] = if from.flag() { frame + 1 } else { 0 };
        }
        for global in lens.program.globals.iter().filter(|global| !global.is_constant) {
            match global.register.kind {
                Type::Whole => self.wholes[global.register.whole()] = from.whole(),
                Type::Decimal => self.decimals[global.register.decimal()] = from.decimal(),
                Type::Text => replace_text(&mut self.texts[global.register.text()], from.text()),
            }
        }
    }
}
