//! A file as the rows of an event sheet.
//!
//! A clause that is switched off is a comment that reads as a clause, so text editors need nothing new.

use super::Page;
use fastloop_analysis::{Highlight, highlight_clause};
use fastloop_compiler::meaning::{Action, Meaning};
use fastloop_compiler::vocabulary::recognise;
use fastloop_compiler::{Compiled, EventId, Meanings, Thing};
use fastloop_program::{ClauseId, SubjectId};
use fastloop_syntax::{self as syntax, Block, Declaration, LineKind, Role, Span, checked_tokens};
use std::cell::RefCell;
use std::ops::Range;

/// What a clause is about, and whether it is negated, are read from no more than its first bytes.
const OPENING_BYTES: usize = 1000;

pub struct Sheet {
    pub page: Page,
    /// In sheet order, so that each row's descendants follow it.
    pub rows: Vec<Row>,
    meanings: RefCell<Meanings>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RowKind {
    Event,
    Group {
        name: String,
        for_each: Option<String>,
        inactive: bool,
        level: Option<String>,
    },
    /// A sheet's own condition or action, which holds its body as a group holds events.
    Phrase {
        role: Role,
        heading: Span,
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
    /// Among the events of its file that are switched on, from 1.
    pub number: usize,
    /// How many events it is under.
    pub depth: usize,
    /// How many events, groups and phrases it is under.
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

    /// A group or a phrase.
    pub fn is_block(&self) -> bool {
        matches!(self.kind, RowKind::Group { .. } | RowKind::Phrase { .. })
    }

    pub fn is_own_condition(&self) -> bool {
        matches!(self.kind, RowKind::Phrase { role: Role::Condition, .. })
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
        for (row, number) in rows.iter_mut().filter(|row| row.event.is_some()).zip(1..) {
            row.number = number;
        }
        Sheet { page, rows, meanings: RefCell::default() }
    }

    /// Whether it is the body of a sheet's own condition, which has no actions.
    pub fn only_tests(&self, row: usize) -> bool {
        self.rows[row].parent.is_some_and(|parent| self.rows[parent].is_own_condition())
    }

    /// What `self` is in that row, and under it.
    pub fn own_in(&self, row: usize) -> Option<SubjectId> {
        let symbols = &self.page.compiled.symbols;
        std::iter::once(row).chain(self.ancestors(row)).find_map(|row| match &self.rows[row].kind {
            RowKind::Group { name, .. } => symbols.group_selves.get(&symbols.groups.get(name)?).copied(),
            RowKind::Phrase { heading, .. } => {
                symbols.phrases.iter().find(|(_, phrase)| phrase.span() == *heading)?.1.own
            }
            _ => None,
        })
    }

    /// If the clause is about `self`: the object or family that that is one of.
    pub fn owner_of(&self, clause: &RowClause) -> Option<SubjectId> {
        let game = &self.page.compiled;
        let mut meanings = self.meanings.borrow_mut();
        let lowered = meanings.of(game, clause.id?)?;
        let tested = || if clause.role == Role::Condition { lowered.reads().next() } else { None };
        game.symbols.subject(lowered.subjects()[0].or_else(tested)?).self_of
    }

    /// Whether it is an action that changes no instance, whatever it reads.
    pub fn is_for_game(&self, clause: &RowClause) -> bool {
        let Some(id) = clause.id else { return false };
        self.meanings.borrow_mut().of(&self.page.compiled, id).is_some_and(|lowered| {
            matches!(lowered.meaning, Meaning::Action(Action::Set(_) | Action::Do { .. }))
                && lowered.subjects()[0].is_none()
        })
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
        if let Some(owner) = self.owner_of(clause) {
            return Some(Thing::Subject(owner));
        }
        if self.is_for_game(clause) {
            return None;
        }
        let words = self.opening(clause).str;
        let things = &self.page.compiled.symbols.things;
        let names = highlight_clause(clause.role, words, &self.page.compiled.symbols.phrases)
            .into_iter()
            .filter(|piece| piece.1 == Highlight::Name);
        let names = names.map(|(range, _)| (range.start, words[range].trim_matches(['"', '“', '”'])));
        let subjects: Vec<_> = names.filter(|(_, name)| matches!(things.get(name), Some(Thing::Subject(_)))).collect();
        things.get(subject(clause.role, words, &subjects)?)
    }

    /// Whether every line is one that a sheet can hold, whatever it names. It may use the phrases of `game`.
    pub fn is_readable(&self, game: &Compiled) -> bool {
        let is_known = |role, text| {
            let words = self.page.compiled.sources.text(text);
            is_a_phrase(role, words, &self.page.compiled) || is_a_phrase(role, words, game)
        };
        (0..self.page.line_count()).all(|at| match &self.page.line(at).kind {
            LineKind::Clause(it) => is_known(it.role, it.text),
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

fn is_a_phrase(role: Role, words: syntax::Text<'_>, game: &Compiled) -> bool {
    let Ok(tokens) = checked_tokens(words) else { return false };
    recognise(role, words, &tokens, words.span, false).is_ok()
        || !game.symbols.phrases.readings(role, words, &tokens).is_empty()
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
        let mut switched_off =
            page.compiled.switched_off.iter().filter(|clause| clause.marker.file == page.file).peekable();
        let mut in_block = false;
        for at in 0..page.line_count() {
            let line = page.line(at);
            let off = switched_off.next_if(|clause| clause.marker.start < line.span.end);
            match &line.kind {
                LineKind::Clause(clause) => match clauses.next_if(|(_, known)| known.span == line.code) {
                    Some((id, known)) => {
                        self.clause(at, clause, outline.event(known.event).depth, Some((known.event, id)))
                    }
                    None => self.push(RowKind::Stray, at, None),
                },
                LineKind::Blank if in_block => {}
                LineKind::Blank => match (line.comment, off) {
                    (_, Some(clause)) if self.can_hold(at, clause) => {
                        self.clause(at, clause, clause.depth.unwrap_or(1) - 1, None);
                    }
                    (Some(_), _) => {
                        self.comments.end = at + 1;
                        continue;
                    }
                    (None, _) => self.loose_comment(),
                },
                LineKind::Declaration(declaration) => match &**declaration {
                    Declaration::Begin { .. } | Declaration::Extend { .. } => in_block = true,
                    Declaration::Group { name, for_each, inactive, level } => {
                        self.close_phrase();
                        let [for_each, level] =
                            [for_each, level].map(|name| name.as_ref().map(|name| name.text.clone()));
                        self.push(
                            RowKind::Group { name: name.text.clone(), for_each, inactive: *inactive, level },
                            at,
                            Some(0),
                        );
                    }
                    Declaration::Phrase(heading) => {
                        self.close_phrase();
                        self.push(RowKind::Phrase { role: heading.role, heading: heading.span }, at, Some(0));
                    }
                    Declaration::End(Block::Group) => {
                        self.loose_comment();
                        self.close_phrase();
                        if let Some(group) = self.open.pop() {
                            self.rows[group].end_line = at + 1;
                        }
                    }
                    Declaration::End(Block::Condition | Block::Action) => {
                        self.loose_comment();
                        if let Some(phrase) = self.close_phrase() {
                            self.rows[phrase].end_line = at + 1;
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

    /// With any events that are open. Gives its row, if one was open.
    fn close_phrase(&mut self) -> Option<usize> {
        self.close_events(0);
        self.open.pop_if(|row| matches!(self.rows[*row].kind, RowKind::Phrase { .. }))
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
            number: 0,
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
