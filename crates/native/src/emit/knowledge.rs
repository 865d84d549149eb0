//! What the emitter knows of the world at one point of the code. Any of it but `unwritten` can be forgotten at no risk.

use super::nesting::Scope;
use cranelift_codegen::ir::Value;
use fastloop_program::{Column, ObjectId, Register, SubjectId, Type, WholeRegister};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Past so many, what is known of registers is dropped, as each branch copies it.
const MOST_CELLS: usize = 64;

/// One number in the world, or on the function's own stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Cell {
    Whole(u32),
    Decimal(u32),
    Field(Field),
    /// The address of that list's first number.
    Items(u32),
    /// It holds a whole.
    Slot(u32),
}

/// The machine's own numbers. `Trail` and `Turns` are the lengths of those lists, and `Own` is the cursor of `self`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Field {
    Trail,
    Mark,
    FreshFrom,
    UnitedFrom,
    Turns,
    Own,
    Uses,
    IsStarters,
    BeganAlive,
    IsTakingTurns,
    Ran,
    HasResult,
    HasHeld,
    Stage,
}

/// Where a number has been put by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kept {
    Constant(u64),
    Slot(u32),
}

impl Default for Kept {
    fn default() -> Kept {
        Kept::Constant(0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Known {
    /// It is that constant, or the same as is in that slot.
    pub kept: Option<Kept>,
    pub value: Option<Value>,
}

/// An instance, with the addresses of its first whole and its first decimal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Binding {
    pub object: Option<ObjectId>,
    pub cursor: Value,
    pub table: Value,
    pub wholes: Value,
    pub decimals: Value,
    /// The rows from one column to the next.
    pub stride: Value,
    /// It is the only row of its table.
    pub is_single: bool,
}

#[derive(Clone, Default)]
pub(super) struct Knowledge {
    pub cells: BTreeMap<Cell, Known>,
    pub unwritten: Unwritten,
    /// The subjects that have just one instance selected, which is alive. With no length of the trail, that is so now;
    /// with one, it is so whenever the trail is undone to there.
    pub only: BTreeMap<(Option<Kept>, SubjectId), Binding>,
    pub own: Option<Binding>,
    pub own_object: Option<ObjectId>,
    /// There is a `self`, and it is not destroyed.
    pub own_lives: bool,
    /// What was last read from or written to instances.
    pub columns: Vec<(Binding, Column, Value)>,
    pub scopes: Vec<Rc<Scope>>,
    /// The most work that may have been charged since it was last looked at.
    pub unchecked_work: i64,
}

/// What the present clause has not put in the world, and only the interpreter would need there.
#[derive(Clone, Default)]
pub(super) struct Unwritten {
    pub temporaries: Vec<(Cell, Known)>,
    pub cursors: Vec<(SubjectId, Binding)>,
}

impl From<Field> for Cell {
    fn from(field: Field) -> Cell {
        Cell::Field(field)
    }
}

impl From<Register> for Cell {
    fn from(register: Register) -> Cell {
        match register.kind {
            Type::Whole => Cell::Whole(register.index),
            Type::Decimal => Cell::Decimal(register.index),
            Type::Text => unreachable!("texts are left to the interpreter"),
        }
    }
}

impl From<WholeRegister> for Cell {
    fn from(register: WholeRegister) -> Cell {
        Cell::Whole(register.raw())
    }
}

impl From<fastloop_program::DecimalRegister> for Cell {
    fn from(register: fastloop_program::DecimalRegister) -> Cell {
        Cell::Decimal(register.raw())
    }
}

impl Cell {
    pub fn is_register(self) -> bool {
        matches!(self, Cell::Whole(_) | Cell::Decimal(_))
    }
}

impl From<Kept> for Known {
    fn from(kept: Kept) -> Known {
        Known { kept: Some(kept), value: None }
    }
}

impl From<Value> for Known {
    fn from(value: Value) -> Known {
        Known { kept: None, value: Some(value) }
    }
}

impl Known {
    pub fn constant(bits: u64) -> Known {
        Kept::Constant(bits).into()
    }

    pub fn whole(whole: i32) -> Known {
        Known::constant((whole as u32).into())
    }

    pub fn bits(self) -> Option<u64> {
        if let Some(Kept::Constant(bits)) = self.kept { Some(bits) } else { None }
    }

    pub fn is_surely(self, other: Known) -> bool {
        self.kept.is_some() && self.kept == other.kept || self.value.is_some() && self.value == other.value
    }

    fn shared_with(self, other: Known) -> Known {
        Known {
            kept: self.kept.filter(|_| self.kept == other.kept),
            value: self.value.filter(|_| self.value == other.value),
        }
    }
}

impl Knowledge {
    pub fn of(&self, cell: impl Into<Cell>) -> Known {
        self.cells.get(&cell.into()).copied().unwrap_or_default()
    }

    pub fn learn(&mut self, cell: Cell, known: Known) {
        if self.cells.len() >= MOST_CELLS {
            self.cells.retain(|cell, _| !cell.is_register());
        }
        self.cells.insert(cell, known);
    }

    pub fn forget(&mut self, cell: impl Into<Cell>) {
        self.cells.remove(&cell.into());
    }

    /// Across a call they would be stored and loaded again anyway.
    pub fn forget_values(&mut self) {
        self.cells.retain(|_, known| {
            known.value = None;
            known.kept.is_some()
        });
        self.columns.clear();
    }

    pub fn forget_own_state(&mut self) {
        self.own = None;
        self.own_lives = false;
    }

    /// For where two ways meet.
    pub fn keep_shared(&mut self, other: &Knowledge) {
        assert_eq!(self.scopes.len(), other.scopes.len(), "ways that meet are inside the same things");
        self.cells.retain(|&cell, known| {
            *known = known.shared_with(other.of(cell));
            *known != Known::default()
        });
        self.unwritten = Unwritten::default();
        self.only.retain(|key, binding| other.only.get(key) == Some(binding));
        if self.own != other.own {
            self.own = None;
        }
        if self.own_object != other.own_object {
            self.own_object = None;
        }
        self.own_lives &= other.own_lives;
        self.columns.clear();
        self.unchecked_work = self.unchecked_work.max(other.unchecked_work);
    }
}
