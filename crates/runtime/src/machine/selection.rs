//! Which instances of each object an event has picked.
//!
//! Nothing is ever copied for a child, a pass or a call. Each narrowing leaves the old selection on a
//! trail, and the end of an event undoes the trail back to a mark.

use crate::{Game, Instance, Limit, Table, World};
use fastloop_program::{IndexSlice, IndexVec, ObjectId, Program, SubjectId, register};
use std::ops::Range;

/// Native code reads it as three numbers: which kind, `start` and `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub(super) enum Selection {
    /// Not yet named: whichever instances are alive when it is.
    Fresh,
    /// Rows next to each other, which covers all, one, none and the newly created.
    Rows { start: u32, end: u32 },
    /// Rising rows, in [`Selections::lists`].
    Listed { start: u32, end: u32 },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Selections {
    pub(super) of: IndexVec<ObjectId, Selection>,
    lists: Vec<u32>,
    pub(super) trail: Vec<Narrowing>,
    /// The length of the trail that the present event goes back to.
    pub(super) mark: u32,
    pub(super) outer_marks: Vec<u32>,
    /// Before this point of the trail nothing shows, as a loop has started afresh.
    pub(super) fresh_from: u32,
    /// The instances, and the objects, of the blocks of an `OR` that have held so far.
    united: Vec<Instance>,
    united_objects: Vec<ObjectId>,
    /// Before these places, those two are of an `OR` that waits for a sheet's own condition.
    pub(super) united_from: [u32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Narrowing {
    object: ObjectId,
    before: Selection,
    lists_before: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Checkpoint {
    pub trail: u32,
    pub mark: u32,
    pub outer_marks: u32,
    pub fresh_from: u32,
    pub united_from: [u32; 2],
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

    #[inline]
    fn first(&self) -> Option<u32> {
        match self {
            Rows::Range(range) => range.clone().next(),
            Rows::List(list) => list.first().copied(),
            Rows::Living(table) => table.living_rows().next(),
        }
    }

    /// Visits the first `most` of them, with a loop of its own for each kind.
    #[inline]
    pub fn visit(self, most: usize, visit: impl FnMut(u32)) {
        match self {
            Rows::Range(range) => range.take(most).for_each(visit),
            Rows::List(list) => list.iter().copied().take(most).for_each(visit),
            Rows::Living(table) => table.living_rows().take(most).for_each(visit),
        }
    }
}

impl Selections {
    pub fn new(program: &Program) -> Self {
        Selections { of: program.objects.iter().map(|_| Selection::Fresh).collect(), ..Selections::default() }
    }

    pub fn reset(&mut self) {
        self.restore(Checkpoint { trail: 0, mark: 0, outer_marks: 0, fresh_from: 0, united_from: [0, 0] });
        self.united.clear();
        self.united_objects.clear();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.of.raw)
            + 2 * (size_of_val(&*self.lists) + size_of_val(&*self.trail) + size_of_val(&*self.united))
    }

    #[inline]
    fn replace(&mut self, object: ObjectId, selection: Selection, lists_before: usize) {
        let before = std::mem::replace(&mut self.of[object], selection);
        self.trail.push(Narrowing { object, before, lists_before: lists_before as u32 });
    }

    #[inline]
    pub(super) fn select_range(&mut self, object: ObjectId, rows: Range<u32>) {
        self.replace(object, Selection::Rows { start: rows.start, end: rows.end }, self.lists.len());
    }

    pub(super) fn select_rows(&mut self, object: ObjectId, rows: impl Iterator<Item = u32>) {
        let start = self.lists.len();
        self.lists.extend(rows);
        self.select_listed(object, start);
    }

    /// Selects the rows that have just been listed, from `start` on.
    fn select_listed(&mut self, object: ObjectId, start: usize) {
        let selection = match as_range(&self.lists[start..]) {
            Some(range) => {
                self.lists.truncate(start);
                range
            }
            None => Selection::Listed { start: start as u32, end: self.lists.len() as u32 },
        };
        self.replace(object, selection, start);
    }

    #[inline]
    pub fn select_only(&mut self, members: &[ObjectId], instance: Instance) {
        for &object in members {
            self.select_range(object, if object == instance.object { instance.row..instance.row + 1 } else { 0..0 });
        }
    }

    #[inline]
    pub(super) fn undo_to(&mut self, length: u32) {
        while self.trail.len() > length as usize
            && let Some(narrowing) = self.trail.pop()
        {
            self.of[narrowing.object] = narrowing.before;
            self.lists.truncate(narrowing.lists_before as usize);
        }
    }

    /// Whether [`Selections::undo`] has anything to do.
    #[inline]
    pub(super) fn has_narrowed(&self) -> bool {
        self.trail.len() > self.mark as usize
    }

    /// The row of an object's instance, if just one is selected and it is alive. `None` if there is no such object.
    #[inline(always)]
    pub(super) fn only_row(&self, object: ObjectId, tables: &IndexSlice<ObjectId, [Table]>) -> Option<u32> {
        let selection = self.of.get(object)?;
        let table = tables.get(object)?;
        let row = match *selection {
            Selection::Fresh if table.rows == 1 => 0,
            Selection::Rows { start, end } if end - start == 1 => start,
            _ => return None,
        };
        if table.is_living(row) { Some(row) } else { None }
    }

    #[inline]
    pub(super) fn undo(&mut self) {
        self.undo_to(self.mark);
    }

    /// Makes the present selection the one that events go back to.
    #[inline]
    pub(super) fn hold(&mut self) {
        self.mark = self.trail.len() as u32;
    }

    #[inline]
    pub(super) fn enter(&mut self) {
        self.outer_marks.push(self.mark);
        self.hold();
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        self.mark = self.outer_marks.pop().expect("the compiler pairs each `Leave` with an `Enter`");
    }

    #[inline]
    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            trail: self.trail.len() as u32,
            mark: self.mark,
            outer_marks: self.outer_marks.len() as u32,
            fresh_from: self.fresh_from,
            united_from: self.united_from,
        }
    }

    #[inline]
    pub(super) fn restore(&mut self, checkpoint: Checkpoint) {
        self.undo_to(checkpoint.trail);
        self.outer_marks.truncate(checkpoint.outer_marks as usize);
        self.mark = checkpoint.mark;
        self.fresh_from = checkpoint.fresh_from;
        self.united_from = checkpoint.united_from;
    }

    /// Undoes the last pass of a repeat, or of a loop that started afresh.
    #[inline]
    pub(super) fn next_pass(&mut self, start: Checkpoint, afresh: bool) {
        self.undo_to(if afresh { self.fresh_from } else { start.trail });
    }

    /// Makes room for another `OR` inside the present one, until a checkpoint from before is restored.
    pub(super) fn set_union_aside(&mut self) {
        self.united_from = [self.united.len() as u32, self.united_objects.len() as u32];
    }

    /// The objects that do not have a fresh selection, in order.
    pub(super) fn named_objects(&self) -> Vec<ObjectId> {
        let mut objects: Vec<_> =
            self.trail[self.fresh_from as usize..].iter().map(|narrowing| narrowing.object).collect();
        objects.sort_unstable();
        objects.dedup();
        objects
    }

    /// Hides every narrowing so far, until a checkpoint from before is restored. Gives the work done.
    #[inline]
    pub(super) fn start_afresh(&mut self) -> usize {
        let shown = self.fresh_from as usize..self.trail.len();
        for at in shown.clone() {
            let object = self.trail[at].object;
            if self.of[object] != Selection::Fresh {
                self.replace(object, Selection::Fresh, self.lists.len());
            }
        }
        self.hold();
        self.fresh_from = self.mark;
        shown.len() / 3
    }
}

impl World {
    #[inline]
    pub(crate) fn rows(&self, object: ObjectId) -> Rows<'_> {
        match self.selections.of[object] {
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
        self.list_selected(&self.game, self.as_run(subject), usize::MAX, &mut instances);
        instances
    }

    pub fn is_selected(&self, instance: Instance) -> bool {
        self.rows(instance.object).contains(instance.row)
    }

    /// The subject that the code names in its place.
    pub(super) fn as_run(&self, subject: SubjectId) -> SubjectId {
        let declared = &self.program().subjects[subject];
        if declared.is_self { self.program().own_subject() } else { subject.plainest(&declared.members) }
    }

    /// During a [turn](crate::Notice::Turn) of a clause that reads the subject: the instance that it stands for.
    pub fn bound(&self, subject: SubjectId) -> Option<Instance> {
        let instance = self.cursors[self.as_run(subject)];
        if instance.object == self.game.nobody() { None } else { Some(instance) }
    }

    #[inline]
    pub fn selected_count(&self, game: &Game, subject: SubjectId) -> usize {
        if subject == game.program().own_subject() {
            return self.own().is_some().into();
        }
        game.members(subject).iter().map(|&object| self.rows(object).len()).sum()
    }

    /// Appends the first `most` selected instances, in order of creation. Gives the work of ordering them.
    pub(crate) fn list_selected(
        &self,
        game: &Game,
        subject: SubjectId,
        most: usize,
        list: &mut Vec<Instance>,
    ) -> usize {
        if subject == game.program().own_subject() {
            list.extend(self.own().filter(|_| most > 0));
            return 0;
        }
        let start = list.len();
        for &object in game.members(subject) {
            self.rows(object).visit(most, |row| list.push(Instance { object, row }));
        }
        let listed = &mut list[start..];
        let mut work = 0;
        if listed.first().map(|first| first.object) != listed.last().map(|last| last.object) {
            work = listed.len().saturating_sub(most) / 2;
            if !listed.is_sorted_by_key(|&instance| self.id(instance)) {
                listed.sort_unstable_by_key(|&instance| self.id(instance));
                work = sorting_work(listed.len());
            }
            list.truncate(start.saturating_add(most));
        }
        work
    }

    /// The subject's instance, if just one is selected and it is alive.
    #[inline(always)]
    pub fn only_selected(&self, game: &Game, subject: SubjectId) -> Option<Instance> {
        let object = match game.program().as_object(subject) {
            Some(object) => object,
            None if subject == game.program().own_subject() => return self.own().filter(|&own| self.is_living(own)),
            None => self.only_member_selected(game, subject)?,
        };
        self.selections.only_row(object, &self.state.instances.tables).map(|row| Instance { object, row })
    }

    #[inline(never)]
    fn only_member_selected(&self, game: &Game, family: SubjectId) -> Option<ObjectId> {
        let mut with_some = game.members(family).iter().filter(|&&object| self.rows(object).len() > 0);
        let object = *with_some.next()?;
        if with_some.next().is_some() { None } else { Some(object) }
    }

    /// With none selected, the instance of [`Game::nobody`].
    #[inline]
    pub fn first_selected(&self, game: &Game, subject: SubjectId) -> Instance {
        let mut first = if subject == game.program().own_subject() { self.own() } else { None };
        for &object in game.members(subject) {
            let Some(row) = self.rows(object).first() else { continue };
            let instance = Instance { object, row };
            if first.is_none_or(|first| self.id(instance) < self.id(first)) {
                first = Some(instance);
            }
        }
        first.unwrap_or(Instance { object: game.nobody(), row: 0 })
    }

    pub(super) fn pin(&mut self, game: &Game, subject: SubjectId) -> Result<(), Limit> {
        self.meter.spend(game.members(subject).len() / 2);
        for &object in game.members(subject) {
            if self.selections.of[object] == Selection::Fresh {
                self.select_living(object)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn select_created(&mut self, object: ObjectId) {
        let first = std::mem::take(&mut self.state.registers.wholes[register::FIRST_NEW_ROW]) as u32;
        self.selections.select_range(object, first..self.table(object).rows);
    }

    pub(crate) fn select_living(&mut self, object: ObjectId) -> Result<(), Limit> {
        let living = self.table(object).living();
        if self.table(object).destroyed == 0 {
            self.selections.select_range(object, 0..living);
            return Ok(());
        }
        self.meter.charge(living as usize / 4)?;
        self.reserve(8 * living as usize)?;
        let start = self.selections.lists.len();
        self.state.instances.tables[object].list_living(&mut self.selections.lists);
        self.selections.select_listed(object, start);
        Ok(())
    }

    /// Narrows an object to `rows`, which rise and are all selected.
    #[inline]
    pub(super) fn narrow_rows(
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

    /// Gives whether any is kept. If so, narrows each member of the subjects to its instances among `kept`,
    /// which may be in any order.
    pub(crate) fn narrow_to_some(
        &mut self,
        game: &Game,
        subjects: &[SubjectId],
        kept: &mut Vec<Instance>,
    ) -> Result<bool, Limit> {
        if kept.is_empty() {
            return Ok(false);
        }
        self.put_in_order(kept);
        for &object in subjects.iter().flat_map(|&subject| game.members(subject)) {
            self.narrow_rows(object, rows_of(kept, object))?;
        }
        Ok(true)
    }

    fn put_in_order(&mut self, instances: &mut Vec<Instance>) {
        if !instances.is_sorted() {
            self.meter.spend(sorting_work(instances.len()) / 8);
            instances.sort_unstable();
        }
        instances.dedup();
    }

    pub(super) fn keep_block(&mut self, objects: &[ObjectId]) -> Result<(), Limit> {
        let count = objects.iter().map(|&object| self.rows(object).len()).sum::<usize>();
        self.meter.charge(count / 2 + objects.len())?;
        self.reserve(2 * count * size_of::<Instance>())?;
        let mut united = std::mem::take(&mut self.selections.united);
        for &object in objects {
            self.rows(object).visit(usize::MAX, |row| united.push(Instance { object, row }));
        }
        self.selections.united = united;
        self.selections.united_objects.extend(objects);
        Ok(())
    }

    pub(super) fn unite(&mut self, objects: &[ObjectId], logical: bool) -> Result<(), Limit> {
        let [first_instance, first_object] = self.selections.united_from;
        let mut united = std::mem::take(&mut self.scratch.machine.instances);
        united.clear();
        united.extend(self.selections.united.drain(first_instance as usize..));
        self.put_in_order(&mut united);
        self.selections.united_objects[first_object as usize..].sort_unstable();
        for &object in objects {
            if !logical || self.selections.united_objects[first_object as usize..].binary_search(&object).is_ok() {
                self.selections.select_rows(object, rows_of(&united, object));
            }
        }
        self.selections.united_objects.truncate(first_object as usize);
        self.scratch.machine.instances = united;
        self.meter.charge(objects.len())
    }
}

/// `None` unless the rows are next to each other.
#[inline]
fn as_range(rows: &[u32]) -> Option<Selection> {
    debug_assert!(rows.is_sorted(), "a selection is in order of creation");
    let (Some(&start), Some(&last)) = (rows.first(), rows.last()) else {
        return Some(Selection::Rows { start: 0, end: 0 });
    };
    if (last - start) as usize + 1 == rows.len() { Some(Selection::Rows { start, end: last + 1 }) } else { None }
}

fn sorting_work(count: usize) -> usize {
    count * count.max(1).ilog2() as usize / 3
}

fn rows_of(sorted: &[Instance], object: ObjectId) -> impl ExactSizeIterator<Item = u32> {
    let rest = &sorted[sorted.partition_point(|instance| instance.object < object)..];
    rest[..rest.partition_point(|instance| instance.object == object)].iter().map(|instance| instance.row)
}
