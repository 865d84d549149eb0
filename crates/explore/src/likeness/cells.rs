//! The parts of a state that are kept or forgotten as a whole.

use fastloop_program::{
    Ability, Column, ColumnIndex, ListId, MaskMode, Object, ObjectId, Program, Register, SubjectId, Type,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    Register(Register),
    /// Of all the object's instances. See [`Cell::of_column`].
    Column(ObjectId, Column),
    List(ListId),
    Dice,
    View,
    MusicVolume,
    /// Those that are playing, and the channels' volumes.
    Effects,
    /// What the condition at this step remembers.
    Memory(usize),
}

/// It stands for all that decides where an instance's solid pixels are, now and later.
pub(super) const BODY: Column = Column::X;
/// It stands for all that decides which instances there are, and which take turns. That always matters.
pub(super) const LIFE: Column = Column::ID;

impl Cell {
    /// Columns that the machine works out from one another share a cell.
    pub fn of_column(program: &Program, id: ObjectId, column: Column) -> Cell {
        let object = &program.objects[id];
        if !is_built_in(object, column) {
            let timer = object.timers.iter().find(|timer| timer.ran_out() == column);
            return Cell::Column(id, timer.copied().unwrap_or(column));
        }
        let is_shaped_by_picture = object.appearance.mask == MaskMode::FollowsPicture;
        let shared = match Ability::of(column) {
            Some(Ability::Motion | Ability::Turning | Ability::Solid) => BODY,
            Some(Ability::Freezing | Ability::Attaching) => LIFE,
            Some(Ability::Animation) if is_shaped_by_picture => BODY,
            Some(Ability::Animation) => Column::ANIMATION,
            Some(Ability::Layer | Ability::Opacity) => column,
            None => match column {
                Column::X | Column::Y => BODY,
                Column::X_FLIP | Column::Y_FLIP if is_shaped_by_picture || !object.look.is_box() => BODY,
                Column::X_FLIP | Column::Y_FLIP | Column::HIDDEN | Column::TINT | Column::TEXT => column,
                _ => LIFE,
            },
        };
        Cell::Column(id, shared)
    }
}

fn is_built_in(object: &Object, column: Column) -> bool {
    column.index.raw() < object.abilities.widths()[column.kind]
}

/// Whether it is a declared value, which only events change.
pub(super) fn is_plain(object: &Object, column: Column) -> bool {
    !is_built_in(object, column) && !object.timers.iter().any(|&timer| timer == column || timer.ran_out() == column)
}

pub(super) fn columns(object: &Object) -> impl Iterator<Item = Column> {
    let widths = [object.start_wholes.len(), object.start_decimals.len(), object.start_texts.len()];
    let of_kind = |(kind, width)| (0..width).map(move |at| Column { kind, index: ColumnIndex::new(at) });
    Type::ALL.into_iter().zip(widths).flat_map(of_kind)
}

/// The cells that one instruction names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cells {
    One(Cell),
    /// For `self`, the subject is the one that says what it may be.
    OfMembers(SubjectId, Column),
    /// The bodies that can count as backdrops.
    Solids,
    Bodies,
    /// All that decides what is drawn.
    Pictures,
}

impl Cells {
    pub fn list(self, program: &Program) -> Vec<Cell> {
        let objects = program.objects.iter_enumerated();
        match self {
            Cells::One(cell) => vec![cell],
            Cells::OfMembers(subject, column) => {
                program.subjects[subject].members.iter().map(|&id| Cell::of_column(program, id, column)).collect()
            }
            Cells::Solids => {
                let solids = objects.filter(|(_, object)| object.abilities.has(Ability::Solid));
                solids.map(|(id, _)| Cell::Column(id, BODY)).collect()
            }
            Cells::Bodies => objects.map(|(id, _)| Cell::Column(id, BODY)).collect(),
            Cells::Pictures => {
                let mut cells = Vec::new();
                for (id, object) in objects {
                    let built_in = columns(object).filter(|&column| is_built_in(object, column));
                    cells.extend(built_in.map(|column| Cell::of_column(program, id, column)));
                }
                cells
            }
        }
    }
}
