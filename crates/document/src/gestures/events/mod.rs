//! Adding and changing events and their clauses.
//!
//! An event with no action would run together with the next, and one with no condition with the one
//! before. So a gesture that takes the last of either leaves `do nothing` or `always` in its place.

mod blocks;
mod moving;
mod switching;

pub use blocks::{fresh_heading, heading_hint};

use super::rows::{Row, RowClause, RowKind, Sheet};
use super::{Change, Edit, Page, Plan};
use fastloop_compiler::compile;
use fastloop_host::InMemory;
use fastloop_syntax::{Block, Declaration, Role, Span, tokens};
use std::collections::BTreeSet;

/// Where rows go, by a row's index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Before(usize),
    After(usize),
    /// As its last child.
    Inside(usize),
    End,
}

/// Rows by their index, or clauses by their line.
#[derive(Clone, Debug, PartialEq)]
pub enum Picked {
    Rows(BTreeSet<usize>),
    Clauses(BTreeSet<usize>),
}

/// What a [`Place`] comes to.
#[derive(Clone, Copy)]
struct Landing {
    line: usize,
    depth: usize,
    parent: Option<usize>,
}

fn filler(role: Role) -> &'static str {
    if role == Role::Condition { "always" } else { "do nothing" }
}

fn marker(role: Role, depth: usize) -> (String, String) {
    let (mark, indent) = if role == Role::Condition { ("+", depth) } else { ("-", depth + 1) };
    ("    ".repeat(indent), mark.repeat(depth + 1))
}

fn clause_line(role: Role, depth: usize, words: &str, active: bool) -> String {
    let (indent, marks) = marker(role, depth);
    format!("{indent}{}{marks} {words}", if active { "" } else { "// " })
}

fn filler_line(role: Role, depth: usize) -> String {
    clause_line(role, depth, filler(role), true)
}

fn comment_lines(indent: &str, words: &str) -> Vec<String> {
    words.trim().lines().map(|line| format!("{indent}// {}", line.trim()).trim_end().to_owned()).collect()
}

impl Sheet {
    /// A text by itself, such as the clipboard's.
    pub fn of_text(text: &str) -> Option<Sheet> {
        let compiled = compile("text".as_ref(), &InMemory::default().with("text", text)).ok()?;
        Some(Sheet::new(Page::new(compiled.into(), fastloop_syntax::FileId::MAIN)))
    }

    pub fn words(&self, clause: &RowClause) -> &str {
        self.page.slice(clause.text)
    }

    /// The words, with any comment after them.
    fn rest_of(&self, clause: &RowClause) -> &str {
        &self.page.source()[clause.text.start as usize..self.page.line(clause.line).span.end as usize]
    }

    /// Leaves out each row that is inside another of them.
    fn outermost(&self, rows: &BTreeSet<usize>) -> Vec<usize> {
        rows.iter().copied().filter(|&row| !self.ancestors(row).any(|above| rows.contains(&above))).collect()
    }

    /// Without the declarations that lie among them, which no event owns.
    fn lines_of(&self, row: usize) -> Vec<usize> {
        let own = &self.rows[row];
        let mut in_block = false;
        let mut lines = Vec::new();
        for line in own.lines() {
            match self.page.declaration(line) {
                Some(Declaration::Group { .. } | Declaration::End(Block::Group)) => lines.push(line),
                Some(Declaration::Phrase(_) | Declaration::End(Block::Condition | Block::Action)) => lines.push(line),
                Some(Declaration::Include(_)) if !own.is_event() => lines.push(line),
                Some(Declaration::Begin { .. } | Declaration::Extend { .. }) => in_block = true,
                Some(Declaration::End(_)) => in_block = false,
                None if !in_block => lines.push(line),
                _ => {}
            }
        }
        lines
    }

    fn lacks_an_end(&self, row: usize) -> bool {
        let own = &self.rows[row];
        own.event.is_some()
            && own.active(Role::Action).next().is_none()
            && self.children(row).all(|child| self.rows[child].event.is_none())
    }

    /// A row's lines, with its descendants', as they are written at that depth.
    fn written_at(&self, row: usize, depth: usize) -> Vec<String> {
        let from = self.rows[row].depth;
        let last = self.rows[row].end_row - 1;
        let new_depth = |inner: usize| self.rows[inner].depth + depth - from;
        let write = |line: usize| match (self.clause_at(line), self.row_at(line)) {
            _ if depth == from || self.page.is_empty_line(line) => self.page.text(line).to_owned(),
            (Some((inner, clause)), _) => {
                clause_line(clause.role, new_depth(inner), self.rest_of(clause), clause.id.is_some())
            }
            (None, inner) => {
                marker(Role::Condition, inner.map_or(depth, new_depth)).0 + self.page.text(line).trim_start()
            }
        };
        let mut lines: Vec<_> = self.lines_of(row).into_iter().map(write).collect();
        if self.rows[row].is_event() && self.lacks_an_end(last) {
            lines.push(filler_line(Role::Action, new_depth(last)));
        }
        lines
    }

    /// Only events go under an event or a phrase, and a condition has just one.
    fn resolve(&self, place: Place, only_events: bool) -> Landing {
        let (line, parent) = match place {
            Place::Before(row) => (self.rows[row].title.start, self.rows[row].parent),
            Place::Inside(row) if self.rows[row].event.is_some() && !self.only_tests(row) => {
                (self.rows[row].end_line, Some(row))
            }
            Place::Inside(row) if self.rows[row].is_block() => {
                let last = self.rows[row].end_line - 1;
                let is_closed = matches!(self.page.declaration(last), Some(Declaration::End(_)));
                (last + usize::from(!is_closed), Some(row))
            }
            Place::After(row) | Place::Inside(row) => (self.rows[row].end_line, self.rows[row].parent),
            Place::End => (self.page.line_count(), None),
        };
        if let Some(phrase) = parent
            && let RowKind::Phrase { role, .. } = self.rows[phrase].kind
        {
            let is_full = role == Role::Condition && self.children(phrase).any(|child| self.rows[child].is_event());
            if !only_events || is_full {
                return self.resolve(Place::After(phrase), only_events);
            }
        }
        let mut depth = 0;
        if let Some(event) = parent
            && self.rows[event].is_event()
        {
            if !only_events || self.rows[event].event.is_none() {
                return self.resolve(Place::After(event), only_events);
            }
            depth = self.rows[event].depth + 1;
        }
        Landing { line, depth, parent }
    }

    /// `focus` is the line of the first paragraph to select.
    fn put(&self, plan: &mut Plan<'_>, landing: Landing, paragraphs: Vec<Vec<String>>, focus: usize) {
        let Landing { line, depth, .. } = landing;
        let above =
            self.rows.iter().rposition(|row| row.event.is_some() && row.head < line && !plan.is_removed(row.head));
        if let Some(above) = above
            && self.rows[above].depth >= depth
            && self.lacks_an_end(above)
            && !self.only_tests(above)
        {
            let row = &self.rows[above];
            plan.insert(row.body_end(), [filler_line(Role::Action, row.depth)]);
        }
        if depth == 0 {
            plan.insert_apart(line, paragraphs.join(&String::new()), focus);
        } else {
            plan.focus_on_next(line, focus);
            plan.insert(line, paragraphs.concat());
        }
    }

    /// Removes a lone `always` or `do nothing`, which a real clause is about to replace.
    fn drop_filler(&self, plan: &mut Plan<'_>, row: usize, role: Role) {
        if let [only] = self.rows[row].active(role).collect::<Vec<_>>()[..]
            && self.rest_of(only).trim().eq_ignore_ascii_case(filler(role))
        {
            plan.remove(only.line);
        }
    }

    /// Gives each of these events the filler that it now needs. `is_gone` tells which clauses' lines are lost.
    fn mend(&self, plan: &mut Plan<'_>, events: BTreeSet<usize>, is_gone: &dyn Fn(usize) -> bool) {
        let lives = |row: &Row, role| row.active(role).any(|clause| !is_gone(clause.line));
        for index in events.into_iter().filter(|&index| self.rows[index].event.is_some()) {
            let row = &self.rows[index];
            let has_child =
                self.children(index).map(|child| &self.rows[child]).any(|child| lives(child, Role::Condition));
            if !lives(row, Role::Condition) {
                plan.insert(row.head, [filler_line(Role::Condition, row.depth)]);
            }
            if !lives(row, Role::Action) && !has_child && !self.lacks_an_end(index) {
                plan.insert(row.body_end(), [filler_line(Role::Action, row.depth)]);
            }
        }
    }

    /// `spared` is an event that is about to gain a child.
    fn take_rows(&self, plan: &mut Plan<'_>, rows: &[usize], spared: Option<usize>) {
        let mut lines = Vec::from_iter(rows.iter().flat_map(|&row| self.lines_of(row)));
        lines.sort_unstable();
        for run in lines.chunk_by(|line, next| line + 1 == *next) {
            plan.remove_run(run[0]..run[0] + run.len());
        }
        for &row in rows {
            plan.close_gap(self.rows[row].title.start);
        }
        let parents = rows.iter().filter_map(|&row| self.rows[row].parent).filter(|&parent| Some(parent) != spared);
        self.mend(plan, parents.collect(), &|line| lines.binary_search(&line).is_ok());
    }

    pub fn add_event(&self, place: Place, condition: &str) -> Change {
        let mut plan = self.page.plan();
        let landing = self.resolve(place, true);
        let mut event = vec![clause_line(Role::Condition, landing.depth, condition, true)];
        if !landing.parent.is_some_and(|parent| self.rows[parent].is_own_condition()) {
            event.push(filler_line(Role::Action, landing.depth));
        }
        self.put(&mut plan, landing, vec![event], 0);
        plan.finish()
    }

    /// Below the clause on line `after`, or else below the last of its role.
    pub fn add_clause(&self, row: usize, role: Role, words: &str, after: Option<usize>) -> Change {
        let mut plan = self.page.plan();
        self.put_clauses(&mut plan, row, role, &[(words, true)], after.map(|line| line + 1));
        plan.finish()
    }

    fn put_clauses(&self, plan: &mut Plan<'_>, index: usize, role: Role, clauses: &[(&str, bool)], at: Option<usize>) {
        let row = &self.rows[index];
        let last = row.with_role(role).next_back();
        let at = at.or(last.map(|last| last.line + 1)).unwrap_or(row.body_end());
        if clauses.iter().any(|&(words, active)| active && !matches!(&*words.to_lowercase(), "or" | "or (logical)")) {
            self.drop_filler(plan, index, role);
        }
        plan.focus_on_next(at, 0);
        plan.focus_is_clause = true;
        for &(words, active) in clauses {
            let mut line = clause_line(role, row.depth, words, active && row.event.is_some());
            if let Some(last) = last {
                line = self.page.indent(last.line).to_owned() + line.trim_start();
            }
            plan.insert(at, [line]);
        }
    }

    pub fn set_words(&self, clause: &RowClause, words: &str) -> Change {
        let gap = if clause.marker.end == clause.text.start && clause.text.range().is_empty() { " " } else { "" };
        Edit::at(clause.text, format!("{gap}{words}")).into()
    }

    pub fn set_title(&self, index: usize, words: &str) -> Change {
        let mut plan = self.page.plan();
        let row = &self.rows[index];
        for line in row.title.clone() {
            plan.remove(line);
        }
        plan.insert(row.title.start, comment_lines(self.page.indent(row.head), words));
        plan.finish()
    }

    /// The `NEGATE:` before a condition, with the space after it.
    pub fn negation(&self, clause: &RowClause) -> Option<Span> {
        let mut tokens = tokens(self.opening(clause));
        let first = tokens.next()?;
        if clause.role != Role::Condition || !(first.is("negate") || first.is("not")) {
            return None;
        }
        let next = tokens.find(|token| !token.is(":"))?;
        Some(Span { end: next.span().start, ..first.span() })
    }

    pub fn negate(&self, lines: &BTreeSet<usize>) -> Change {
        let mut change = Change::default();
        for &line in lines {
            if let Some((_, clause)) = self.clause_at(line)
                && clause.role == Role::Condition
            {
                change.edits.push(match self.negation(clause) {
                    Some(span) => Edit::at(span, ""),
                    None => Edit::at(Span { end: clause.text.start, ..clause.text }, "NEGATE: "),
                });
            }
        }
        change
    }

    fn owners(&self, lines: &BTreeSet<usize>) -> BTreeSet<usize> {
        lines.iter().filter_map(|&line| Some(self.clause_at(line)?.0)).collect()
    }
}
