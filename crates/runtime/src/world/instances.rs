//! All the instances of a level: making them, destroying them and ordering them.

use super::codec::{Reader, Writer};
use super::is_same_text;
use super::state::{Lens, Part};
use crate::{Game, Instance, Limit, Table, World};
use fastloop_program::{
    Ability, Column, ColumnIndex, IndexVec, MaskMode, Object, ObjectId, Point, Program, Senses, Type, limits,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Instances {
    /// One for each object, then the one of [`Game::nobody`].
    pub tables: IndexVec<ObjectId, Table>,
    pub living: usize,
    pub last_id: i32,
    /// The lowest and the highest depth given out.
    pub back_depth: i32,
    pub front_depth: i32,
}

/// The ids in use, in order. It is empty while they are simply 1, 2, 3 and so on.
#[derive(Default)]
pub(crate) struct IdRanks(Option<Vec<i32>>);

impl IdRanks {
    /// The id, or its rank where nothing reads ids. `None` for an instance that is gone.
    pub fn canonical(&self, id: i32, senses: &Senses) -> Option<i32> {
        match &self.0 {
            Some(ids) if id != 0 => {
                let rank = ids.binary_search(&id).ok()?;
                Some(if senses.ids { id } else { rank as i32 + 1 })
            }
            _ => Some(id),
        }
    }
}

impl Instances {
    pub fn start_level(&mut self, program: &Program) {
        for (table, object) in self.tables.iter_mut().zip(&program.objects) {
            table.set_rows(object, 0);
        }
        self.living = 0;
        self.last_id = 0;
        self.back_depth = 0;
        self.front_depth = 0;
    }

    #[inline]
    pub fn destroy(&mut self, instance: Instance) {
        if self.tables[instance.object].destroy(instance.row) {
            self.living -= 1;
        }
    }

    #[inline]
    pub fn bring_to_front(&mut self, instance: Instance) {
        self.front_depth = self.front_depth.wrapping_add(1);
        self.tables[instance.object].set_whole(Column::DEPTH.index, instance.row, self.front_depth);
    }

    pub fn send_to_back(&mut self, instance: Instance) {
        self.back_depth = self.back_depth.wrapping_sub(1);
        self.tables[instance.object].set_whole(Column::DEPTH.index, instance.row, self.back_depth);
    }

    /// Gives how many rows it went through.
    pub fn put_beside(&mut self, instance: Instance, other: Instance, in_front: bool) -> usize {
        let under = self.tables[other.object].whole(Column::DEPTH, other.row).wrapping_sub((!in_front).into());
        let mut rows = 0;
        // The last table is nobody's.
        for table in self.tables.iter_mut().rev().skip(1) {
            rows += 1 + table.rows() as usize;
            for row in 0..table.rows() {
                let depth = table.whole(Column::DEPTH, row);
                if depth > under {
                    table.set_whole(Column::DEPTH.index, row, depth.wrapping_add(1));
                }
            }
        }
        self.front_depth = self.front_depth.wrapping_add(1);
        self.tables[instance.object].set_whole(Column::DEPTH.index, instance.row, under.wrapping_add(1));
        rows
    }

    pub fn ranks(&self) -> IdRanks {
        if self.last_id as usize == self.living {
            return IdRanks(None);
        }
        let mut ids: Vec<i32> = self.tables.iter().flat_map(|table| table.whole_column(Column::ID)).copied().collect();
        ids.sort_unstable();
        IdRanks(Some(ids))
    }
}

impl World {
    #[inline]
    pub(crate) fn create(&mut self, game: &Game, object: ObjectId, position: Point) -> Result<Instance, Limit> {
        if self.state.instances.living >= limits::INSTANCES {
            return Err(Limit::Instances);
        }
        let declared = &game.program().objects[object];
        self.reserve(Table::bytes_of_new(declared))?;
        let instances = &mut self.state.instances;
        instances.living += 1;
        instances.last_id = instances.last_id.wrapping_add(1);
        let table = &mut instances.tables[object];
        let row = table.push(declared);
        table.set_whole(Column::X.index, row, position.x);
        table.set_whole(Column::Y.index, row, position.y);
        table.set_whole(Column::ID.index, row, instances.last_id);
        let instance = Instance { object, row };
        instances.bring_to_front(instance);
        Ok(instance)
    }
}

/// A cell is stored as its difference from a guess: an instance tends to be near the one before it, to have the next id, and
/// to hold its starting values. This is the guess for X, Y and id, which are the first three columns.
type Guess = [i32; 3];
const FIRST_GUESS: Guess = [0, 0, 1];

impl Part for Instances {
    fn new(program: &Program) -> Instances {
        let tables = program.objects.iter().map(|_| Table::default()).chain([Table::nobody()]).collect();
        Instances { tables, living: 0, last_id: 0, back_depth: 0, front_depth: 0 }
    }

    fn bytes(&self) -> usize {
        self.tables.iter().map(|table| size_of::<Table>() + table.bytes()).sum()
    }

    fn encode(&self, lens: &Lens<'_>, out: &mut Writer<'_>) {
        let Instances { tables, living: _, last_id, back_depth: _, front_depth: _ } = self;
        out.whole(if lens.senses.ids { *last_id } else { 0 });
        let mut guess = FIRST_GUESS;
        for (object, table) in lens.program.objects.indices().zip(tables) {
            // Most objects have one instance, and zeros take no room.
            out.whole(table.rows as i32 - 1);
            for row in 0..table.rows {
                encode_row(table, row, object, lens, &mut guess, out);
            }
        }
    }

    fn decode(&mut self, lens: &Lens<'_>, from: &mut Reader<'_>) {
        let last_id = from.whole();
        let mut guess = FIRST_GUESS;
        self.living = 0;
        for (table, object) in self.tables.iter_mut().zip(&lens.program.objects) {
            table.set_rows(object, (from.whole() + 1) as u32);
            self.living += table.rows as usize;
            for row in 0..table.rows {
                decode_row(table, row, object, &mut guess, from);
            }
        }
        self.last_id = if lens.senses.ids { last_id } else { self.living as i32 };
        self.back_depth = 0;
        self.front_depth = self.last_id;
    }
}

fn encode_row(table: &Table, row: u32, id: ObjectId, lens: &Lens<'_>, guess: &mut Guess, out: &mut Writer<'_>) {
    let object = &lens.program.objects[id];
    let is_kept = |kind, index| !lens.forgotten.has_column(id, Column { kind, index });
    let appearance = &object.appearance;
    let is_only_for_show =
        !lens.senses.animations && !appearance.animations.is_empty() && appearance.mask != MaskMode::FollowsPicture;
    let rank =
        |id| lens.ids.canonical(id, &lens.senses).expect("each instance has a rank, and none outlasts its owner");
    for (column, guess) in [Column::X, Column::Y, Column::ID].into_iter().zip(guess) {
        if is_kept(Type::Whole, column.index) {
            let value = table.whole(column, row);
            let value = if column == Column::ID { rank(value) } else { value };
            out.whole(value.wrapping_sub(*guess));
            *guess = value.wrapping_add((column == Column::ID).into());
        }
    }
    // A cell that nothing can read is written as one that has not changed.
    let mut unchanged = 0;
    for (index, &start) in object.start_wholes.iter().enumerate().skip(FIRST_GUESS.len()) {
        let column = ColumnIndex::from_raw_unchecked(index as u32);
        let value = table.wholes[table.cell(column, row)];
        let is_of_animation = || column == Column::ANIMATION.index || column == Column::ANIMATION_TICKS.index;
        if value == start
            || column == Column::DEPTH.index
            || !is_kept(Type::Whole, column)
            || is_only_for_show && is_of_animation()
        {
            unchanged += 1;
            continue;
        }
        let is_owner = column == Column::OWNER.index && object.abilities.has(Ability::Attaching);
        out.zeros(std::mem::take(&mut unchanged));
        out.whole(if is_owner { rank(value) } else { value }.wrapping_sub(start));
    }
    out.zeros(unchanged);
    for column in (0..object.start_decimals.len()).map(ColumnIndex::new) {
        if is_kept(Type::Decimal, column) {
            out.decimal(table.decimals[table.cell(column, row)]);
        }
    }
    for (column, start) in object.start_texts.iter().enumerate() {
        let text = &table.texts[table.cell(ColumnIndex::new(column), row)];
        let differs = is_kept(Type::Text, ColumnIndex::new(column)) && !is_same_text(text, start);
        out.flag(differs);
        if differs {
            out.text(text);
        }
    }
}

fn decode_row(table: &mut Table, row: u32, object: &Object, guess: &mut Guess, from: &mut Reader<'_>) {
    let cell = |table: &Table, index: usize| table.cell(ColumnIndex::from_raw_unchecked(index as u32), row);
    for (index, &start) in object.start_wholes.iter().enumerate() {
        let cell = cell(table, index);
        table.wholes[cell] = start;
    }
    for (index, guess) in guess.iter_mut().enumerate() {
        let (cell, value) = (cell(table, index), from.whole().wrapping_add(*guess));
        table.wholes[cell] = value;
        *guess = value.wrapping_add((index == Column::ID.index.index()).into());
    }
    let columns = object.start_wholes.len();
    let mut index = FIRST_GUESS.len() + from.zeros(columns - FIRST_GUESS.len());
    while index < columns {
        let cell = cell(table, index);
        table.wholes[cell] = table.wholes[cell].wrapping_add(from.whole());
        index += 1 + from.zeros(columns - index - 1);
    }
    table.set_whole(Column::DEPTH.index, row, table.whole(Column::ID, row));
    for column in 0..object.start_decimals.len() {
        let cell = table.cell(ColumnIndex::new(column), row);
        table.decimals[cell] = from.decimal();
    }
    for (column, start) in object.start_texts.iter().enumerate() {
        let text = if from.flag() { from.text() } else { start };
        table.set_text(ColumnIndex::new(column), row, text);
    }
}
