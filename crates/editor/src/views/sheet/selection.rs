//! What is selected in the event sheet, and how clicks and arrow keys change that.

use super::SheetView;
use egui::{Key, Modifiers};
use fastloop_compiler::EventId;
use fastloop_document::gestures::events::Picked;
use fastloop_document::gestures::rows::RowClause;
use fastloop_program::ClauseId;
use fastloop_session::LineMap;
use fastloop_syntax::Role;
use std::collections::BTreeSet;

const ROWS_A_PAGE: usize = 6;

#[derive(Clone, Default, PartialEq)]
pub struct Selection {
    /// Those of clauses, or else the heads of rows.
    lines: BTreeSet<usize>,
    pub of_clauses: bool,
    /// The line that was selected last.
    pub cursor: Option<usize>,
}

impl Selection {
    pub fn one(line: usize, of_clauses: bool) -> Selection {
        Selection { lines: [line].into(), of_clauses, cursor: Some(line) }
    }

    pub fn holds(&self, line: usize, of_clauses: bool) -> bool {
        self.of_clauses == of_clauses && self.lines.contains(&line)
    }

    pub(super) fn follow(&mut self, places: &LineMap) {
        self.lines = self.lines.iter().filter_map(|&line| places.get(line)).collect();
        self.cursor = self.cursor.and_then(|line| places.get(line));
    }
}

impl SheetView {
    /// The lines of the selected clauses, or else the selected rows.
    fn picks(&self) -> impl Iterator<Item = usize> {
        self.selection.lines.iter().filter_map(|&line| {
            if self.selection.of_clauses {
                self.sheet.clause_at(line).map(|_| line)
            } else {
                self.sheet.row_at(line).filter(|&row| self.sheet.rows[row].head == line)
            }
        })
    }

    /// Quick however much is selected, as each button asks in each picture.
    pub fn has_picked(&self) -> bool {
        self.picks().next().is_some()
    }

    pub fn picked(&self) -> Option<Picked> {
        let kind = if self.selection.of_clauses { Picked::Clauses } else { Picked::Rows };
        self.has_picked().then(|| kind(self.picks().collect()))
    }

    pub fn present_row(&self) -> Option<usize> {
        self.sheet.row_at(self.selection.cursor?)
    }

    pub fn present_clause(&self) -> Option<&RowClause> {
        if !self.selection.of_clauses {
            return None;
        }
        let (_, clause) = self.sheet.clause_at(self.selection.cursor?)?;
        Some(clause)
    }

    pub fn selected(&self) -> Option<(EventId, Option<ClauseId>)> {
        Some((self.sheet.rows[self.present_row()?].event?, self.present_clause().and_then(|clause| clause.id)))
    }

    /// The clause on that line, or else the row.
    pub fn select_line(&mut self, line: usize, prefer_clause: bool) {
        let is_clause = prefer_clause && self.sheet.clause_at(line).is_some();
        if let Some(row) = self.sheet.row_at(line) {
            self.selection = Selection::one(if is_clause { line } else { self.sheet.rows[row].head }, is_clause);
            self.bring_into_view(line);
        }
    }

    pub fn select_rows(&mut self, rows: impl IntoIterator<Item = usize>) {
        let lines: BTreeSet<_> = rows.into_iter().filter_map(|row| Some(self.sheet.rows.get(row)?.head)).collect();
        self.selection = Selection { cursor: lines.first().copied(), lines, of_clauses: false };
    }

    /// Shift selects all between, and Ctrl adds or takes away.
    pub fn click(&mut self, line: usize, of_clauses: bool, modifiers: Modifiers) {
        let is_alike = self.selection.of_clauses == of_clauses;
        match self.selection.cursor {
            Some(from) if is_alike && modifiers.shift => {
                let between = |other: &usize| (from.min(line)..=from.max(line)).contains(other);
                let column = self.column();
                self.selection.lines.extend(column.into_iter().filter(between));
            }
            Some(_) if is_alike && modifiers.command => {
                if !self.selection.lines.remove(&line) {
                    self.selection.lines.insert(line);
                }
            }
            _ => self.selection = Selection::one(line, of_clauses),
        }
        self.selection.cursor = Some(line);
    }

    /// The lines in view that are of the selection's kind: rows, conditions or actions.
    fn column(&self) -> Vec<usize> {
        let rows = self.shown.iter().map(|&row| &self.sheet.rows[row]);
        match self.present_clause() {
            Some(present) => rows.flat_map(|row| row.with_role(present.role)).map(|clause| clause.line).collect(),
            None => rows.map(|row| row.head).collect(),
        }
    }

    /// The first lines of what is selected but filtered out of view, alone or inside a selected row.
    pub fn hidden_by_filter(&self, picked: &Picked) -> BTreeSet<usize> {
        let mut hidden = BTreeSet::new();
        if self.search.trim().is_empty() && self.filter.thing.is_none() {
            return hidden;
        }
        let is_hidden = |row: usize| self.shown.binary_search(&row).is_err();
        match picked {
            Picked::Rows(rows) => {
                let all = rows.iter().flat_map(|&row| row..self.sheet.rows[row].end_row);
                hidden.extend(all.filter(|&row| is_hidden(row)).map(|row| self.sheet.rows[row].head));
            }
            Picked::Clauses(lines) => {
                hidden.extend(lines.iter().filter(|&&line| self.sheet.row_at(line).is_some_and(is_hidden)))
            }
        }
        hidden
    }

    /// Up and down stay in a column. Left and right go between the row, its conditions and its actions.
    pub fn navigate(&mut self, key: Key, modifiers: Modifiers) {
        let rows = &self.sheet.rows;
        let role = self.present_clause().map(|clause| clause.role);
        let first =
            |role| self.present_row().and_then(|row| rows[row].with_role(role).next()).map(|it| (it.line, true));
        let column = self.column();
        let at = self.selection.cursor.map(|cursor| column.partition_point(|&line| line < cursor));
        let to = |index: usize| column.get(index).or(column.last()).map(|&line| (line, role.is_some()));
        let step = if matches!(key, Key::PageUp | Key::PageDown) { ROWS_A_PAGE } else { 1 };
        let next = match (key, role) {
            (Key::ArrowUp | Key::PageUp, _) => to(at.map_or(0, |at| at.saturating_sub(step))),
            (Key::ArrowDown | Key::PageDown, _) => to(at.map_or(0, |at| at + step)),
            (Key::Home, _) => to(0),
            (Key::End, _) => to(usize::MAX),
            (Key::ArrowRight, None) | (Key::ArrowLeft, Some(Role::Action)) => first(Role::Condition),
            (Key::ArrowRight, Some(Role::Condition)) => first(Role::Action),
            (Key::ArrowLeft, Some(Role::Condition)) => self.present_row().map(|row| (rows[row].head, false)),
            _ => None,
        };
        if let Some((line, of_clauses)) = next {
            self.click(line, of_clauses, Modifiers { command: false, ..modifiers });
            self.bring_into_view(line);
        }
    }
}
