//! Which instances of each object an event has picked.
//!
//! Nothing is ever copied for a child, a pass or a call. Each narrowing leaves the old selection on a
//! trail, and the end of an event undoes the trail back to a mark.

use crate::{Game, Instance, Limit, Table, World};
use fastloop_program::{Column, ObjectId, SubjectId};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Selection {
    /// Not yet named: whichever instances are alive when it is.
    Fresh,
    /// Rows next to each other, which covers all, one, none and the newly created.
    Rows { start: u32, end: u32 },
    /// Rising rows, in [`Selections::lists`].
    Listed { start: u32, end: u32 },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Selections {
    of: Vec<Selection>,
    lists: Vec<u32>,
    trail: Vec<Narrowing>,
    /// The length of the trail that the present event goes back to.
    mark: u32,
    outer_marks: Vec<u32>,
    /// Before this point of the trail nothing shows, as a loop has started afresh.
    fresh_from: u32,
    /// The instances, and the objects, of the blocks of an `OR` that have held so far.
    united: Vec<Instance>,
    united_objects: Vec<ObjectId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Narrowing {
    object: ObjectId,
    before: Selection,
    lists_before: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Checkpoint {
    trail: u32,
    mark: u32,
    outer_marks: u32,
    fresh_from: u32,
}

/// One object's selected rows.
#[derive(Clone)]
pub(crate) enum Rows<'a> {
    Range(Range<u32>),
    List(&'a [u32]),
    /// The living ones of a table that has destroyed ones.
    Living(&'a Table),
}

impl Rows<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Rows::Range(range) => range.len(),
            Rows::List(list) => list.len(),
            Rows::Living(table) => table.living() as usize,
        }
    }

    #[inline]
    pub fn contains(&self, row: u32) -> bool {
        match self {
            Rows::Range(range) => range.contains(&row),
            Rows::List(list) => list.binary_search(&row).is_ok(),
            Rows::Living(table) => table.is_living(row),
        }
    }

    /// Visits the first `most` of them.
    #[inline]
    pub fn visit(self, most: usize, visit: impl FnMut(u32)) {
        match self {
            Rows::Range(range) => range.take(most).for_each(visit),
            Rows::List(list) => list.iter().copied().take(most).for_each(visit),
            Rows::Living(table) => (0..table.rows).filter(|&row| table.is_living(row)).take(most).for_each(visit),
        }
    }
}

impl Selections {
    pub fn new(objects: usize) -> Self {
        Selections { of: vec![Selection::Fresh; objects], ..Selections::default() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.of)
            + 2 * (size_of_val(&*self.lists) + size_of_val(&*self.trail) + size_of_val(&*self.united))
    }

    #[inline]
    fn replace(&mut self, object: ObjectId, selection: Selection, lists_before: usize) {
        let before = std::mem::replace(&mut self.of[object as usize], selection);
        self.trail.push(Narrowing { object, before, lists_before: lists_before as u32 });
    }

    #[inline]
    pub fn select_range(&mut self, object: ObjectId, rows: Range<u32>) {
        self.replace(object, Selection::Rows { start: rows.start, end: rows.end }, self.lists.len());
    }

    /// `rows` rise.
    fn select_rows(&mut self, object: ObjectId, rows: impl Iterator<Item = u32>) {
        let start = self.lists.len();
        self.lists.extend(rows);
        let (first, last) = match self.lists[start..] {
            [] => return self.select_range(object, 0..0),
            [only] => (only, only),
            [first, .., last] => (first, last),
        };
        if (last - first) as usize + 1 == self.lists.len() - start {
            self.lists.truncate(start);
            self.select_range(object, first..last + 1);
        } else {
            self.replace(object, Selection::Listed { start: start as u32, end: self.lists.len() as u32 }, start);
        }
    }

    #[inline]
    pub fn select_only(&mut self, members: &[ObjectId], instance: Instance) {
        for &object in members {
            self.select_range(object, if object == instance.object { instance.row..instance.row + 1 } else { 0..0 });
        }
    }

    #[inline]
    fn undo_to(&mut self, length: u32) {
        while self.trail.len() > length as usize {
            let Some(Narrowing { object, before, lists_before }) = self.trail.pop() else { break };
            self.of[object as usize] = before;
            self.lists.truncate(lists_before as usize);
        }
    }

    /// Whether [`Selections::undo`] has anything to do.
    #[inline]
    pub fn has_narrowed(&self) -> bool {
        self.trail.len() > self.mark as usize
    }

    /// The row of an object's instance, if just one is selected and it is alive. `None` for a family.
    #[inline(always)]
    pub fn only_row(&self, subject: SubjectId, tables: &[Table]) -> Option<u32> {
        let (selection, table) = (self.of.get(subject as usize)?, tables.get(subject as usize)?);
        let row = match *selection {
            Selection::Fresh if table.rows == 1 => 0,
            Selection::Rows { start, end } if end - start == 1 => start,
            _ => return None,
        };
        table.is_living(row).then_some(row)
    }

    #[inline]
    pub fn undo(&mut self) {
        self.undo_to(self.mark);
    }

    /// Makes the present selection the one that events go back to.
    #[inline]
    pub fn hold(&mut self) {
        self.mark = self.trail.len() as u32;
    }

    #[inline]
    pub fn enter(&mut self) {
        self.outer_marks.push(self.mark);
        self.hold();
    }

    #[inline]
    pub fn leave(&mut self) {
        self.mark = self.outer_marks.pop().unwrap_or(0);
    }

    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        let (trail, outer_marks) = (self.trail.len() as u32, self.outer_marks.len() as u32);
        Checkpoint { trail, mark: self.mark, outer_marks, fresh_from: self.fresh_from }
    }

    #[inline]
    pub fn restore(&mut self, checkpoint: Checkpoint) {
        self.undo_to(checkpoint.trail);
        self.outer_marks.truncate(checkpoint.outer_marks as usize);
        (self.mark, self.fresh_from) = (checkpoint.mark, checkpoint.fresh_from);
    }

    /// Undoes the last pass of a repeat, or of a loop that started afresh.
    #[inline]
    pub fn next_pass(&mut self, start: Checkpoint, afresh: bool) {
        self.undo_to(if afresh { self.fresh_from } else { start.trail });
    }

    /// Hides every narrowing so far, until a checkpoint from before is restored.
    pub fn start_afresh(&mut self) {
        for at in self.fresh_from as usize..self.trail.len() {
            let object = self.trail[at].object;
            if self.of[object as usize] != Selection::Fresh {
                self.replace(object, Selection::Fresh, self.lists.len());
            }
        }
        self.hold();
        self.fresh_from = self.mark;
    }
}

impl World {
    #[inline]
    pub(crate) fn rows(&self, object: ObjectId) -> Rows<'_> {
        match self.selections.of[object as usize] {
            Selection::Fresh => self.all_rows(object),
            Selection::Rows { start, end } => Rows::Range(start..end),
            Selection::Listed { start, end } => Rows::List(&self.selections.lists[start as usize..end as usize]),
        }
    }

    #[inline]
    pub(crate) fn all_rows(&self, object: ObjectId) -> Rows<'_> {
        let table = self.table(object);
        if table.destroyed == 0 { Rows::Range(0..table.rows) } else { Rows::Living(table) }
    }

    /// A subject's selected instances, in order of creation.
    pub fn selected(&self, subject: SubjectId) -> Vec<Instance> {
        let mut instances = Vec::new();
        self.list_selected(&self.game, subject, usize::MAX, &mut instances);
        instances
    }

    #[inline]
    pub(crate) fn selected_count(&self, game: &Game, subject: SubjectId) -> usize {
        game.members(subject).iter().map(|&object| self.rows(object).len()).sum()
    }

    /// Appends the first `most` selected instances, in order of creation.
    pub(crate) fn list_selected(&self, game: &Game, subject: SubjectId, most: usize, list: &mut Vec<Instance>) {
        let start = list.len();
        for &object in game.members(subject) {
            self.rows(object).visit(most, |row| list.push(Instance { object, row }));
        }
        if list.len() > start && list[start].object != list[list.len() - 1].object {
            list[start..].sort_unstable_by_key(|&instance| self.whole(instance, Column::ID));
            list.truncate(start.saturating_add(most));
        }
    }

    /// The subject's instance, if just one is selected and it is alive.
    #[inline(always)]
    pub(crate) fn only_selected(&self, game: &Game, subject: SubjectId) -> Option<Instance> {
        if subject >= game.nobody() {
            return self.only_member_selected(game, subject);
        }
        self.selections.only_row(subject, &self.tables).map(|row| Instance { object: subject, row })
    }

    #[inline(never)]
    fn only_member_selected(&self, game: &Game, family: SubjectId) -> Option<Instance> {
        let mut with_some = game.members(family).iter().filter(|&&object| self.rows(object).len() > 0);
        let object = *with_some.next()?;
        if with_some.next().is_some() { None } else { self.only_selected(game, object) }
    }

    pub(crate) fn first_selected(&mut self, game: &Game, subject: SubjectId) -> Result<Instance, Limit> {
        let mut first: Option<Instance> = None;
        let mut passed_over = 0;
        for &object in game.members(subject) {
            let rows = self.rows(object);
            let is_searched = matches!(rows, Rows::Living(_));
            rows.visit(1, |row| {
                let instance = Instance { object, row };
                passed_over += if is_searched { row as usize } else { 0 };
                if first.is_none_or(|first| self.whole(instance, Column::ID) < self.whole(first, Column::ID)) {
                    first = Some(instance);
                }
            });
        }
        self.charge(passed_over / 4)?;
        Ok(first.unwrap_or(Instance { object: game.nobody(), row: 0 }))
    }

    pub(crate) fn pin(&mut self, game: &Game, subject: SubjectId) -> Result<(), Limit> {
        for &object in game.members(subject) {
            if self.selections.of[object as usize] == Selection::Fresh {
                self.select_living(object)?;
            }
        }
        Ok(())
    }

    pub(crate) fn select_living(&mut self, object: ObjectId) -> Result<(), Limit> {
        let (rows, destroyed) = (self.table(object).rows, self.table(object).destroyed);
        if destroyed == 0 {
            self.selections.select_range(object, 0..rows);
            return Ok(());
        }
        self.charge(rows as usize / 4)?;
        self.reserve(8 * rows as usize)?;
        let destroyed = self.tables[object as usize].whole_column(Column::DESTROYED);
        self.selections.select_rows(object, (0..).zip(destroyed).filter(|(_, gone)| **gone == 0).map(|(row, _)| row));
        Ok(())
    }

    /// Narrows an object to `rows`, which rise and are all selected.
    #[inline]
    pub(crate) fn narrow_rows(
        &mut self,
        object: ObjectId,
        rows: impl ExactSizeIterator<Item = u32>,
    ) -> Result<(), Limit> {
        if rows.len() != self.rows(object).len() {
            self.reserve(8 * rows.len())?;
            self.selections.select_rows(object, rows);
        }
        Ok(())
    }

    /// Narrows each member of the subjects to its instances among `kept`, which may be in any order.
    pub(crate) fn narrow(
        &mut self,
        game: &Game,
        subjects: &[SubjectId],
        kept: &mut Vec<Instance>,
    ) -> Result<(), Limit> {
        kept.sort_unstable();
        kept.dedup();
        for &object in subjects.iter().flat_map(|&subject| game.members(subject)) {
            self.narrow_rows(object, of_object(kept, object).iter().map(|instance| instance.row))?;
        }
        Ok(())
    }

    pub(crate) fn keep_block(&mut self, objects: &[ObjectId]) -> Result<(), Limit> {
        let count = objects.iter().map(|&object| self.rows(object).len()).sum::<usize>();
        self.charge(count + objects.len())?;
        self.reserve(2 * count * size_of::<Instance>())?;
        let mut united = std::mem::take(&mut self.selections.united);
        for &object in objects {
            self.rows(object).visit(usize::MAX, |row| united.push(Instance { object, row }));
        }
        self.selections.united = united;
        self.selections.united_objects.extend(objects);
        Ok(())
    }

    pub(crate) fn unite(&mut self, objects: &[ObjectId], logical: bool) -> Result<(), Limit> {
        let mut united = std::mem::take(&mut self.selections.united);
        united.sort_unstable();
        united.dedup();
        self.selections.united_objects.sort_unstable();
        for &object in objects {
            if !logical || self.selections.united_objects.binary_search(&object).is_ok() {
                self.selections.select_rows(object, of_object(&united, object).iter().map(|instance| instance.row));
            }
        }
        united.clear();
        self.selections.united = united;
        self.selections.united_objects.clear();
        self.charge(objects.len())
    }
}

fn of_object(sorted: &[Instance], object: ObjectId) -> &[Instance] {
    let rest = &sorted[sorted.partition_point(|instance| instance.object < object)..];
    &rest[..rest.partition_point(|instance| instance.object == object)]
}
