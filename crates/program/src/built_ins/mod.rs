//! The phrases that need no instruction of their own: the contract between the vocabulary and the machine.
//!
//! Each is declared once, in `table.rs`. The compiler can build one only with operands of the right kinds, and
//! the runtime matches them all, so neither can forget or misread one.

pub mod operands;
#[cfg(doctest)]
mod refused;
mod table;

pub use operands::{Form, InRegisters, Kind, Operand, Operands, Translate};
pub use table::{Command, DecimalFunction, Predicate, TextFunction, WholeFunction};

use crate::{Senses, Type};
use serde::{Deserialize, Serialize};

/// By what it gives. `F` says whether its operands are still terms, or registers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum BuiltIn<F: Form = InRegisters> {
    Whole(WholeFunction<F>),
    Decimal(DecimalFunction<F>),
    Text(TextFunction<F>),
    /// It gives 1 if it holds, and 0 if not.
    Test(Predicate<F>),
    Action(Command<F>),
}

macro_rules! for_any {
    ($built_in:expr, $inner:ident => $body:expr) => {
        match $built_in {
            BuiltIn::Whole($inner) => $body,
            BuiltIn::Decimal($inner) => $body,
            BuiltIn::Text($inner) => $body,
            BuiltIn::Test($inner) => $body,
            BuiltIn::Action($inner) => $body,
        }
    };
}

impl<F: Form> BuiltIn<F> {
    /// `None` for an action.
    pub fn result(&self) -> Option<Type> {
        match self {
            BuiltIn::Whole(_) | BuiltIn::Test(_) => Some(Type::Whole),
            BuiltIn::Decimal(_) => Some(Type::Decimal),
            BuiltIn::Text(_) => Some(Type::Text),
            BuiltIn::Action(_) => None,
        }
    }

    /// Its name in the table, for tests and messages.
    pub fn name(&self) -> &'static str {
        for_any!(self, inner => inner.name())
    }

    pub fn senses(&self) -> Senses {
        for_any!(self, inner => inner.senses())
    }

    /// What every call costs, in eighths of a unit of work. One that goes through a text, a list or a mask
    /// charges for their length as it runs.
    pub fn cost(&self) -> u32 {
        for_any!(self, inner => inner.cost())
    }

    /// In the order in which they are worked out.
    pub fn operands(&self) -> Operands<F> {
        for_any!(self, inner => inner.operands())
    }

    /// The same call with its operands in another form, taken in order.
    pub fn translate<To: Form>(self, translator: &mut impl Translate<F, To>) -> BuiltIn<To> {
        for_any!(self, inner => inner.translate(translator).into())
    }
}

impl BuiltIn {
    /// Whether it gives a number from numbers, reads no instance, charges nothing and changes nothing.
    pub fn is_arithmetic(&self) -> bool {
        use {DecimalFunction::*, WholeFunction::*};
        match self {
            BuiltIn::Whole(WholeIf { left, .. }) | BuiltIn::Decimal(DecimalIf { left, .. }) => left.kind != Type::Text,
            BuiltIn::Whole(function) => matches!(
                function,
                Round { .. }
                    | Floor { .. }
                    | Ceil { .. }
                    | WholeApproach { .. }
                    | BitAnd { .. }
                    | BitOr { .. }
                    | BitXor { .. }
                    | Milliseconds {}
                    | LevelWidth {}
                    | LevelHeight {}
                    | ViewX {}
                    | ViewY {}
                    | MouseX {}
                    | MouseY {}
                    | WholeItem { .. }
                    | WholeCell { .. }
                    | ItemCount { .. }
            ),
            BuiltIn::Decimal(function) => matches!(
                function,
                Sqrt { .. }
                    | Sin { .. }
                    | Cos { .. }
                    | Tan { .. }
                    | Atan2 { .. }
                    | Distance { .. }
                    | Asin { .. }
                    | Acos { .. }
                    | Exp { .. }
                    | Ln { .. }
                    | Log10 { .. }
                    | AngleDifference { .. }
                    | Lerp { .. }
                    | Ease { .. }
                    | DecimalApproach { .. }
                    | DecimalItem { .. }
                    | DecimalCell { .. }
            ),
            BuiltIn::Text(_) | BuiltIn::Test(_) | BuiltIn::Action(_) => false,
        }
    }

    /// The name of every built-in.
    pub fn names() -> impl Iterator<Item = &'static str> {
        type R = InRegisters;
        let tables = [
            WholeFunction::<R>::NAMES,
            DecimalFunction::<R>::NAMES,
            TextFunction::<R>::NAMES,
            Predicate::<R>::NAMES,
            Command::<R>::NAMES,
        ];
        tables.into_iter().flatten().copied()
    }

    pub fn names_giving_text() -> impl Iterator<Item = &'static str> {
        TextFunction::<InRegisters>::NAMES.iter().copied()
    }
}

/// Makes one enum, and its part of [`BuiltIn`], from rows that each give operands, senses and cost.
#[macro_export]
macro_rules! declare_table {
    (
        $(#[$table_doc:meta])* $table:ident in $wrapper:ident;
        $($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty),* } senses $senses:expr, cost $cost:expr;)+
    ) => {
        $(#[$table_doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(bound = "")]
        pub enum $table<F: Form = InRegisters> {
            $($(#[$doc])* $name { $($field: <$kind as Kind>::In<F>),* },)+
        }

        impl<F: Form> From<$table<F>> for BuiltIn<F> {
            fn from(inner: $table<F>) -> BuiltIn<F> {
                BuiltIn::$wrapper(inner)
            }
        }

        impl<F: Form> $table<F> {
            pub(super) const NAMES: &'static [&'static str] = &[$(stringify!($name)),+];

            pub(super) fn name(&self) -> &'static str {
                match self {
                    $($table::$name { .. } => stringify!($name),)+
                }
            }

            #[allow(unused_variables, reason = "a row's senses may depend on its operands, but few do")]
            pub(super) fn senses(&self) -> Senses {
                match *self {
                    $($table::$name { $($field),* } => $senses,)+
                }
            }

            pub(super) fn cost(&self) -> u32 {
                match self {
                    $($table::$name { .. } => $cost,)+
                }
            }

            pub(super) fn operands(&self) -> Operands<F> {
                match *self {
                    $($table::$name { $($field),* } => Operands::new([$(<$kind as Kind>::operand::<F>($field)),*]),)+
                }
            }

            pub(super) fn translate<To: Form>(self, translator: &mut impl Translate<F, To>) -> $table<To> {
                match self {
                    $($table::$name { $($field),* } => {
                        $table::$name { $($field: <$kind as Kind>::translate($field, translator)),* }
                    })+
                }
            }
        }
    };
}
