//! The kinds of operand that a built-in can have, and the forms that they take on the way to the machine.

use crate::{
    AnimationNameId, Clock, Column, DecimalRegister, GroupId, LevelId, ListId, MemoryId, ObjectId, Players, Register,
    SoundId, SubjectId, Terrain, TextRegister, WholeRegister,
};
use crate::{Askers, Axis, Control, Curve, Outcomes};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;

const MOST_OPERANDS: usize = 6;

pub trait Plain: Copy + Debug + PartialEq + Serialize + DeserializeOwned {}

impl<T: Copy + Debug + PartialEq + Serialize + DeserializeOwned> Plain for T {}

/// What stands for each kind of operand that compiling changes.
pub trait Form: Copy + Debug + PartialEq {
    type Whole: Plain;
    type Decimal: Plain;
    type Text: Plain;
    /// A value of any type.
    type Any: Plain;
    type Memory: Plain;
    type Sound: Plain;
    type Timer: Plain;
}

/// As the machine runs them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InRegisters;

impl Form for InRegisters {
    type Whole = WholeRegister;
    type Decimal = DecimalRegister;
    type Text = TextRegister;
    type Any = Register;
    type Memory = MemoryId;
    type Sound = SoundId;
    type Timer = Column;
}

pub trait Translate<From: Form, To: Form> {
    fn whole(&mut self, operand: From::Whole) -> To::Whole;
    fn decimal(&mut self, operand: From::Decimal) -> To::Decimal;
    fn text(&mut self, operand: From::Text) -> To::Text;
    fn any(&mut self, operand: From::Any) -> To::Any;
    fn memory(&mut self, operand: From::Memory) -> To::Memory;
    fn sound(&mut self, operand: From::Sound) -> To::Sound;
    fn timer(&mut self, operand: From::Timer) -> To::Timer;
    fn instance(&mut self, subject: SubjectId) -> SubjectId;
    fn selection(&mut self, subject: SubjectId) -> SubjectId;
}

/// One operand of any built-in, for code that treats them all alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand<F: Form> {
    Whole(F::Whole),
    Decimal(F::Decimal),
    Text(F::Text),
    Any(F::Any),
    Memory(F::Memory),
    Sound(F::Sound),
    Timer(F::Timer),
    Instance(SubjectId),
    Selection(SubjectId),
    /// Something that the sheet names or spells out, such as a group or a colour.
    Fixed,
}

pub struct Operands<F: Form> {
    all: [Operand<F>; MOST_OPERANDS],
    next: usize,
    count: usize,
}

impl<F: Form> Operands<F> {
    pub fn new<const COUNT: usize>(operands: [Operand<F>; COUNT]) -> Self {
        const { assert!(COUNT <= MOST_OPERANDS) };
        debug_assert!(
            !operands.iter().skip(1).any(|operand| matches!(operand, Operand::Instance(_) | Operand::Selection(_))),
            "an instance or a selection is a built-in's first operand"
        );
        let mut all = [Operand::Fixed; MOST_OPERANDS];
        all[..COUNT].copy_from_slice(&operands);
        Operands { all, next: 0, count: COUNT }
    }
}

impl<F: Form> Iterator for Operands<F> {
    type Item = Operand<F>;

    fn next(&mut self) -> Option<Operand<F>> {
        let operand = *self.all[..self.count].get(self.next)?;
        self.next += 1;
        Some(operand)
    }
}

/// What the table can write after an operand's name.
pub trait Kind {
    type In<F: Form>: Plain;

    fn operand<F: Form>(value: Self::In<F>) -> Operand<F>;

    fn translate<F: Form, To: Form>(value: Self::In<F>, translator: &mut impl Translate<F, To>) -> Self::In<To>;
}

macro_rules! changing_kinds {
    ($($(#[$doc:meta])* $kind:ident is $held:ty, by $method:ident;)+) => {$(
        $(#[$doc])*
        pub enum $kind {}

        impl Kind for $kind {
            type In<F: Form> = $held;

            fn operand<F: Form>(value: Self::In<F>) -> Operand<F> {
                Operand::$kind(value)
            }

            fn translate<F: Form, To: Form>(value: Self::In<F>, translator: &mut impl Translate<F, To>) -> Self::In<To> {
                translator.$method(value)
            }
        }
    )+};
}

changing_kinds! {
    Whole is F::Whole, by whole;
    Decimal is F::Decimal, by decimal;
    Text is F::Text, by text;
    Any is F::Any, by any;
    /// The clause's own memory of collisions.
    Memory is F::Memory, by memory;
    Sound is F::Sound, by sound;
    /// A timer, or any other of an instance's declared values.
    Timer is F::Timer, by timer;
    /// The instance that a subject stands for on this turn of the clause.
    Instance is SubjectId, by instance;
    /// A subject's selection as a whole.
    Selection is SubjectId, by selection;
}

macro_rules! fixed_kinds {
    ($($kind:ty),+) => {$(
        impl Kind for $kind {
            type In<F: Form> = $kind;

            fn operand<F: Form>(_: $kind) -> Operand<F> {
                Operand::Fixed
            }

            fn translate<F: Form, To: Form>(value: $kind, _: &mut impl Translate<F, To>) -> $kind {
                value
            }
        }
    )+};
}

/// `0xrrggbb`.
pub type Colour = u32;

fixed_kinds!(AnimationNameId, Clock, Column, GroupId, LevelId, ListId, ObjectId, Players, SubjectId, Terrain);
fixed_kinds!(crate::PointId);
fixed_kinds!(bool, Colour, Option<Colour>, Askers, Axis, Control, Curve, Outcomes);
