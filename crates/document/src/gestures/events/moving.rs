//! Deleting, copying, moving and pasting events and clauses.

use super::{Picked, Place, clause_line, filler_line};
use crate::gestures::rows::{RowKind, Sheet};
use crate::gestures::{Change, Page, Plan};
use fastloop_syntax::{LineKind, Role};
use std::collections::BTreeSet;
use std::ops::Range;

impl Sheet {
    pub fn delete(&self, picked: &Picked) -> Change {
        let mut plan = self.page.plan();
        match picked {
            Picked::Rows(rows) => self.take_rows(&mut plan, &self.outermost(rows), None),
            Picked::Clauses(lines) => {
                for &line in lines {
                    plan.remove(line);
                }
                self.mend(&mut plan, self.owners(lines), &|line| lines.contains(&line));
            }
        }
        plan.finish()
    }

    pub fn copy(&self, picked: &Picked) -> String {
        let paragraphs: Vec<Vec<String>> = match picked {
            Picked::Rows(rows) => self.outermost(rows).into_iter().map(|row| self.written_at(row, 0)).collect(),
            Picked::Clauses(lines) => {
                let clauses = lines.iter().filter_map(|&line| self.clause_at(line));
                vec![clauses.map(|(_, clause)| clause_line(clause.role, 0, self.rest_of(clause), true)).collect()]
            }
        };
        paragraphs.join(&String::new()).join("\n") + "\n"
    }

    pub fn duplicate(&self, picked: &Picked) -> Change {
        let mut plan = self.page.plan();
        match picked {
            Picked::Rows(rows) => {
                let rows = self.outermost(rows);
                if let Some(&last) = rows.last() {
                    self.put_rows(&mut plan, self, &rows, Place::After(last));
                }
            }
            Picked::Clauses(lines) => {
                for &line in lines {
                    plan.focus_on_next(line + 1, 0);
                    plan.focus_is_clause = true;
                    plan.insert(line + 1, [self.page.text(line).to_owned()]);
                }
            }
        }
        plan.finish()
    }

    fn can_be_children(&self, rows: &[usize]) -> bool {
        rows.iter().all(|&row| self.rows[row].is_event())
    }

    fn put_rows(&self, plan: &mut Plan<'_>, from: &Sheet, rows: &[usize], place: Place) {
        let landing = self.resolve(place, from.can_be_children(rows));
        let focus = rows.first().map_or(0, |&row| from.rows[row].head - from.rows[row].title.start);
        let paragraphs = rows.iter().map(|&row| from.written_at(row, landing.depth)).collect();
        self.put(plan, landing, paragraphs, focus);
    }

    /// `None` if the place is among the rows themselves.
    pub fn move_rows(&self, rows: &BTreeSet<usize>, place: Place) -> Option<Change> {
        let mut plan = self.page.plan();
        let rows = self.outermost(rows);
        if let Place::Before(target) | Place::After(target) | Place::Inside(target) = place
            && rows.iter().any(|&row| (row..self.rows[row].end_row).contains(&target))
        {
            return None;
        }
        let landing = self.resolve(place, self.can_be_children(&rows));
        let brings_an_event = rows.iter().any(|&row| self.rows[row].event.is_some());
        self.take_rows(&mut plan, &rows, if brings_an_event { landing.parent } else { None });
        self.put_rows(&mut plan, self, &rows, place);
        Some(plan.finish())
    }

    /// Moves the clauses of that role into an event: above line `at`, or else to the end.
    pub fn move_clauses(&self, lines: &BTreeSet<usize>, row: usize, role: Role, at: Option<usize>) -> Change {
        let mut plan = self.page.plan();
        let mut moved = BTreeSet::new();
        let mut clauses = Vec::new();
        for &line in lines {
            if let Some((_, clause)) = self.clause_at(line)
                && clause.role == role
            {
                plan.remove(line);
                moved.insert(line);
                clauses.push((self.rest_of(clause), clause.id.is_some()));
            }
        }
        let mut left = self.owners(&moved);
        left.remove(&row);
        self.mend(&mut plan, left, &|line| moved.contains(&line));
        self.put_clauses(&mut plan, row, role, &clauses, at);
        plan.finish()
    }

    /// Clauses of one role join the event `into`. Anything else is put at `place`.
    pub fn paste(&self, pasted: &Sheet, into: Option<usize>, place: Place) -> Change {
        let mut plan = self.page.plan();
        let page = &pasted.page;
        let mut filled = (0..page.line_count()).filter(|&line| !page.is_empty_line(line));
        let Some(first) = filled.next() else { return plan.finish() };
        let lines = first..filled.next_back().unwrap_or(first) + 1;
        let into = into.filter(|&row| self.rows[row].is_event());
        let is_only_rows = lines.clone().all(|line| page.declaration(line).is_none())
            && pasted.rows.iter().all(|row| row.kind != RowKind::Stray);
        match (clauses_of_one_role(page, lines.clone()), into) {
            (Some((role, clauses)), Some(row)) => {
                let clauses: Vec<_> = clauses.into_iter().map(|words| (words, true)).collect();
                self.put_clauses(&mut plan, row, role, &clauses, None);
            }
            (Some((Role::Action, actions)), None) => {
                let landing = self.resolve(place, true);
                let mut event = vec![filler_line(Role::Condition, landing.depth)];
                event.extend(actions.iter().map(|words| clause_line(Role::Action, landing.depth, words, true)));
                self.put(&mut plan, landing, vec![event], 0);
            }
            _ if is_only_rows => {
                let top: Vec<_> = (0..pasted.rows.len()).filter(|&row| pasted.rows[row].parent.is_none()).collect();
                self.put_rows(&mut plan, pasted, &top, place);
            }
            _ => {
                let texts = lines.map(|line| page.text(line).to_owned()).collect();
                self.put(&mut plan, self.resolve(place, false), vec![texts], 0);
            }
        }
        plan.finish()
    }
}

/// The words of each line, with its comment, if all are conditions or all are actions.
fn clauses_of_one_role(page: &Page, lines: Range<usize>) -> Option<(Role, Vec<&str>)> {
    let mut role = None;
    let mut words = Vec::new();
    for line in lines {
        let line = page.line(line);
        let LineKind::Clause(clause) = &line.kind else { return None };
        if *role.get_or_insert(clause.role) != clause.role {
            return None;
        }
        words.push(&page.source()[clause.text.start as usize..line.span.end as usize]);
    }
    Some((role?, words))
}
