//! A file as the rows of an event sheet.
//!
//! A clause that is switched off is a comment that reads as a clause, so text editors need nothing new.

use super::Page;
use fastloop_analysis::{Highlight, highlight_clause};
use fastloop_compiler::vocabulary::recognise;
use fastloop_compiler::{EventId, Thing};
use fastloop_program::ClauseId;
use fastloop_syntax::{self as syntax, Block, Declaration, LineKind, Role, Span, checked_tokens, parse_line};
use std::ops::Range;

/// What a clause is about, and whether it is negated, are read from no more than its first bytes.
const OPENING_BYTES: usize = 1000;

pub struct Sheet {
    pub page: Page,
    /// In sheet order, so that each row's descendants follow it.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RowKind {
    Event,
    Group {
        name: String,
        inactive: bool,
        level: Option<String>,
    },
    Comment,
    Include(String),
    /// A line that is no part of anything.
    Stray,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub kind: RowKind,
    /// Its title's lines, or a comment's. They end at `head`, but for a comment.
    pub title: Range<usize>,
    /// The line that stands for the row: an event's first condition.
    pub head: usize,
    /// Past its last line, with its children's and its `end group`.
    pub end_line: usize,
    pub clauses: Vec<RowClause>,
    /// `None` if it is switched off, or no event.
    pub event: Option<EventId>,
    /// How many events it is under.
    pub depth: usize,
    /// How many events and groups it is under.
    pub nesting: usize,
    pub parent: Option<usize>,
    /// Past its last descendant.
    pub end_row: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct RowClause {
    pub line: usize,
    pub role: Role,
    pub marker: Span,
    pub text: Span,
    /// `None` if it is switched off.
    pub id: Option<ClauseId>,
}

impl Row {
    pub fn with_role(&self, role: Role) -> impl DoubleEndedIterator<Item = &RowClause> {
        self.clauses.iter().filter(move |clause| clause.role == role)
    }

    pub fn active(&self, role: Role) -> impl DoubleEndedIterator<Item = &RowClause> {
        self.with_role(role).filter(|clause| clause.id.is_some())
    }

    pub fn is_event(&self) -> bool {
        self.kind == RowKind::Event
    }

    pub fn is_group(&self) -> bool {
        matches!(self.kind, RowKind::Group { .. })
    }

    pub fn lines(&self) -> Range<usize> {
        self.title.start..self.end_line
    }

    /// Past its own clauses, where its children start.
    pub fn body_end(&self) -> usize {
        self.clauses.last().map_or(self.head, |clause| clause.line) + 1
    }
}

impl Sheet {
    pub fn new(page: Page) -> Sheet {
        let mut reader =
            Reader { page: &page, rows: Vec::new(), open: Vec::new(), latest_active: None, comments: 0..0 };
        reader.read();
        let mut rows = reader.rows;
        for index in (0..rows.len()).rev() {
            rows[index].end_row = rows[index].end_row.max(index + 1);
            if let Some(parent) = rows[index].parent {
                rows[parent].end_row = rows[parent].end_row.max(rows[index].end_row);
                rows[parent].end_line = rows[parent].end_line.max(rows[index].end_line);
            }
        }
        Sheet { page, rows }
    }

    /// The last row that starts at or above that line.
    pub fn row_at(&self, line: usize) -> Option<usize> {
        self.rows.partition_point(|row| row.title.start <= line).checked_sub(1)
    }

    pub fn clause_at(&self, line: usize) -> Option<(usize, &RowClause)> {
        let row = self.row_at(line)?;
        Some((row, self.rows[row].clauses.iter().find(|clause| clause.line == line)?))
    }

    pub fn children(&self, row: usize) -> impl Iterator<Item = usize> {
        (row + 1..self.rows[row].end_row).filter(move |&child| self.rows[child].parent == Some(row))
    }

    pub fn ancestors(&self, row: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.rows[row].parent, |&row| self.rows[row].parent)
    }

    pub fn previous_sibling(&self, row: usize) -> Option<usize> {
        let parent = self.rows[row].parent;
        (parent.map_or(0, |parent| parent + 1)..row).rev().find(|&other| self.rows[other].parent == parent)
    }

    pub fn next_sibling(&self, row: usize) -> Option<usize> {
        let next = self.rows[row].end_row;
        if self.rows.get(next)?.parent == self.rows[row].parent { Some(next) } else { None }
    }

    pub(super) fn opening(&self, clause: &RowClause) -> syntax::Text<'_> {
        let words = self.page.compiled.sources.text(clause.text);
        words.slice(0..words.str.floor_char_boundary(OPENING_BYTES))
    }

    /// The object or family that a clause is about.
    pub fn subject_of(&self, clause: &RowClause) -> Option<Thing> {
        let words = self.opening(clause).str;
        let things = &self.page.compiled.symbols.things;
        let names = highlight_clause(clause.role, words).into_iter().filter(|piece| piece.1 == Highlight::Name);
        let names = names.map(|(range, _)| (range.start, words[range].trim_matches(['"', '“', '”'])));
        let subjects: Vec<_> = names.filter(|(_, name)| matches!(things.get(name), Some(Thing::Subject(_)))).collect();
        things.get(subject(clause.role, words, &subjects)?)
    }

    /// Whether every line is one that a sheet can hold, whatever it names.
    pub fn is_readable(&self) -> bool {
        let is_known = |clause: &RowClause| {
            let words = self.page.compiled.sources.text(clause.text);
            checked_tokens(words).is_ok_and(|tokens| recognise(clause.role, words, &tokens, clause.text, false).is_ok())
        };
        (0..self.page.line_count()).all(|at| match &self.page.line(at).kind {
            LineKind::Clause(it) => {
                is_known(&RowClause { line: at, role: it.role, marker: it.marker, text: it.text, id: None })
            }
            kind => *kind != LineKind::Unknown && !self.page.line(at).broken,
        })
    }

    /// A title's or a comment's words.
    pub fn title(&self, row: usize) -> String {
        self.title_lines(row).collect::<Vec<_>>().join("\n")
    }

    pub fn title_lines(&self, row: usize) -> impl Iterator<Item = &str> {
        self.rows[row].title.clone().map(|line| self.page.text(line).trim().trim_start_matches('/').trim())
    }
}

struct Reader<'a> {
    page: &'a Page,
    rows: Vec<Row>,
    /// The groups and events that a new row could be under.
    open: Vec<usize>,
    /// The last event that is switched on.
    latest_active: Option<usize>,
    comments: Range<usize>,
}

impl Reader<'_> {
    fn read(&mut self) {
        let page = self.page;
        let outline = &self.page.compiled.outline;
        let mut clauses =
            outline.clauses.iter_enumerated().filter(|(_, clause)| clause.span.file == page.file).peekable();
        let mut in_block = false;
        for at in 0..page.line_count() {
            let line = page.line(at);
            match &line.kind {
                LineKind::Clause(clause) => match clauses.next_if(|(_, known)| known.span == line.code) {
                    Some((id, known)) => {
                        self.clause(at, clause, outline.event(known.event).depth, Some((known.event, id)))
                    }
                    None => self.push(RowKind::Stray, at, None),
                },
                LineKind::Blank if in_block => {}
                LineKind::Blank => match line.comment.map(|comment| self.switched_off(comment)) {
                    Some(Some(clause)) if self.can_hold(at, &clause) => {
                        self.clause(at, &clause, clause.depth.unwrap_or(1) - 1, None);
                    }
                    Some(_) => {
                        self.comments.end = at + 1;
                        continue;
                    }
                    None => self.loose_comment(),
                },
                LineKind::Declaration(declaration) => match &**declaration {
                    Declaration::Begin { .. } | Declaration::Extend { .. } => in_block = true,
                    Declaration::Group { name, inactive, level } => {
                        let level = level.as_ref().map(|level| level.text.clone());
                        self.push(RowKind::Group { name: name.text.clone(), inactive: *inactive, level }, at, Some(0));
                    }
                    Declaration::End(Block::Group) => {
                        self.loose_comment();
                        self.close_events(0);
                        if let Some(group) = self.open.pop() {
                            self.rows[group].end_line = at + 1;
                        }
                    }
                    Declaration::End(_) => in_block = false,
                    Declaration::Include(path) => self.push(RowKind::Include(path.text.clone()), at, None),
                    _ => {}
                },
                LineKind::Unknown if !in_block => self.push(RowKind::Stray, at, None),
                _ => {}
            }
            self.comments = at + 1..at + 1;
        }
        self.loose_comment();
    }

    fn switched_off(&self, comment: Span) -> Option<syntax::Clause> {
        let body = self.page.compiled.sources.text(Span { start: comment.start + 2, ..comment });
        if !body.str.trim_start().starts_with(['+', '-']) {
            return None;
        }
        let LineKind::Clause(clause) = parse_line(body, &mut Vec::new()).kind else { return None };
        let words = body.part(clause.text);
        recognise(clause.role, words, &checked_tokens(words).ok()?, clause.text, false).ok()?;
        Some(clause)
    }

    fn follows_event(&self, at: usize) -> Option<&Row> {
        self.rows.last().filter(|row| row.is_event() && row.body_end() == self.comments.start.min(at))
    }

    fn can_hold(&self, at: usize, clause: &syntax::Clause) -> bool {
        clause.role == Role::Condition || self.follows_event(at).is_some()
    }

    fn clause(&mut self, at: usize, clause: &syntax::Clause, depth: usize, ids: Option<(EventId, ClauseId)>) {
        let event = ids.map(|(event, _)| event);
        if let Some(own) = self.latest_active
            && self.rows[own].event == event
        {
            // The compiler sees one event, whatever lies between its clauses.
            let between: Vec<_> = self.rows.drain(own + 1..).flat_map(|row| row.clauses).collect();
            self.rows[own].clauses.extend(between);
            self.open = std::iter::successors(Some(own), |&row| self.rows[row].parent).collect();
            self.open.reverse();
        } else {
            let joins = self.follows_event(at).is_some_and(|row| {
                let takes_conditions = row.depth == depth && row.with_role(Role::Action).next().is_none();
                (clause.role == Role::Action || takes_conditions) && (event.is_none() || row.event.is_none())
            });
            if !joins {
                self.push(RowKind::Event, at, Some(depth));
            }
        }
        if let Some(row) = self.rows.last_mut() {
            let id = ids.map(|(_, id)| id);
            row.clauses.push(RowClause { line: at, role: clause.role, marker: clause.marker, text: clause.text, id });
            row.event = row.event.or(event);
            row.end_line = at + 1;
        }
        if event.is_some() {
            self.latest_active = Some(self.rows.len() - 1);
        }
    }

    fn close_events(&mut self, depth: usize) {
        while self.open.pop_if(|row| self.rows[*row].is_event() && self.rows[*row].depth >= depth).is_some() {}
    }

    /// A row with a `depth` can hold others. One without stands beside the events around it.
    fn push(&mut self, kind: RowKind, head: usize, depth: Option<usize>) {
        let next_depth = || {
            let code = (head..self.page.line_count())
                .map(|at| &self.page.line(at).kind)
                .find(|kind| **kind != LineKind::Blank);
            if let Some(LineKind::Clause(clause)) = code { clause.depth.unwrap_or(1) - 1 } else { 0 }
        };
        self.close_events(depth.unwrap_or_else(next_depth));
        let parent = self.open.last().copied();
        let events_above = match parent {
            Some(parent) if self.rows[parent].is_event() => self.rows[parent].depth + 1,
            _ => 0,
        };
        self.rows.push(Row {
            kind,
            title: self.comments.clone(),
            head,
            end_line: self.comments.end.max(head + 1),
            clauses: Vec::new(),
            event: None,
            depth: events_above,
            nesting: self.open.len(),
            parent,
            end_row: 0,
        });
        if depth.is_some() {
            self.open.push(self.rows.len() - 1);
        }
    }

    fn loose_comment(&mut self) {
        if !self.comments.is_empty() {
            self.push(RowKind::Comment, self.comments.start, None);
        }
    }
}

/// Which of the things that a clause names, each with its offset, it is about: the first, or else the
/// one that an `add` or a `subtract` changes.
pub fn subject<'a>(role: Role, words: &str, things: &[(usize, &'a str)]) -> Option<&'a str> {
    let words: Vec<_> = syntax::tokens(syntax::Text::lone(words)).collect();
    let changes_last = role == Role::Action && words.first().is_some_and(|word| word.is("add") || word.is("subtract"));
    let mut from = 0;
    if changes_last && let Some(joint) = words.iter().rfind(|word| word.is("to") || word.is("from")) {
        from = joint.span().end as usize;
    }
    let &(_, name) = things.iter().find(|(at, _)| *at >= from)?;
    Some(name)
}
