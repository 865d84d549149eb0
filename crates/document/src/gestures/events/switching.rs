//! Switching events and clauses off, by making comments of them, and on again.

use super::{Picked, filler_line};
use crate::gestures::rows::{RowClause, Sheet};
use crate::gestures::{Change, Plan};
use fastloop_syntax::{Declaration, Role, Span};
use std::collections::BTreeSet;

impl Sheet {
    /// Switches events and clauses off, or on if the first is off. A group is made to start inactive.
    pub fn toggle(&self, picked: &Picked) -> Change {
        let mut plan = self.page.plan();
        let (mut rows, lines) = match picked.clone() {
            Picked::Rows(rows) => (rows, BTreeSet::new()),
            Picked::Clauses(lines) => (BTreeSet::new(), lines),
        };
        let on = self.is_first_off(picked);
        for row in self.owners(&lines) {
            // An event cannot stand without a condition.
            if self.rows[row].active(Role::Condition).all(|clause| !on && lines.contains(&clause.line)) {
                rows.insert(row);
            }
        }
        for row in rows.clone() {
            if let Some(Declaration::Group { name, for_each, inactive, level: None }) =
                self.page.declaration(self.rows[row].head)
            {
                let rest = Span {
                    start: for_each.as_ref().unwrap_or(name).span.end,
                    ..self.page.line(self.rows[row].head).code
                };
                plan.replace(rest, if *inactive { "" } else { " inactive" });
            } else if self.rows[row].is_event() {
                rows.extend(row + 1..self.rows[row].end_row);
                if on {
                    rows.extend(self.ancestors(row).filter(|&above| self.rows[above].event.is_none()));
                }
            }
        }
        let mut clauses: Vec<_> =
            lines.iter().filter_map(|&line| self.clause_at(line)).filter(|(row, _)| !rows.contains(row)).collect();
        let mut touched: BTreeSet<_> = clauses.iter().map(|&(row, _)| row).collect();
        for &row in &rows {
            clauses.extend(self.rows[row].clauses.iter().map(|clause| (row, clause)));
            touched.extend(self.rows[row].parent.filter(|parent| !rows.contains(parent)));
        }
        clauses.sort_by_key(|(_, clause)| clause.line);
        for (_, clause) in &clauses {
            match self.page.line(clause.line).comment {
                Some(comment) if on && clause.id.is_none() => {
                    plan.replace(Span { end: clause.marker.start, ..comment }, "")
                }
                _ if !on && clause.id.is_some() => {
                    plan.replace(Span { end: clause.marker.start, ..clause.marker }, "// ")
                }
                _ => {}
            }
        }
        if on {
            self.mend_switched_on(&mut plan, &rows, &clauses);
        } else {
            self.mend(&mut plan, touched, &|line| {
                clauses.binary_search_by_key(&line, |(_, clause)| clause.line).is_ok()
            });
        }
        plan.finish()
    }

    fn is_first_off(&self, picked: &Picked) -> bool {
        match picked {
            Picked::Clauses(lines) => {
                let first = lines.first().and_then(|&line| self.clause_at(line));
                first.is_some_and(|(_, clause)| clause.id.is_none())
            }
            Picked::Rows(rows) => {
                let first = rows.iter().map(|&row| &self.rows[row]).find(|row| row.is_event());
                first.is_some_and(|row| row.event.is_none())
            }
        }
    }

    fn mend_switched_on(&self, plan: &mut Plan<'_>, rows: &BTreeSet<usize>, clauses: &[(usize, &RowClause)]) {
        for &(row, clause) in clauses {
            if clause.role == Role::Action && clause.id.is_none() {
                self.drop_filler(plan, row, Role::Action);
            }
        }
        for row in rows
            .iter()
            .filter(|&&row| self.rows[row].end_row == row + 1 && !self.only_tests(row))
            .map(|&row| &self.rows[row])
        {
            if row.is_event() && row.event.is_none() && row.with_role(Role::Action).next().is_none() {
                plan.insert(row.body_end(), [filler_line(Role::Action, row.depth)]);
            }
        }
    }
}
