//! Adding, changing, moving and removing events and their clauses.
//!
//! An event with no action would run together with the next, and one with no condition with the one
//! before. So a gesture that takes the last of either leaves `do nothing` or `always` in its place.

use super::rows::{Row, RowClause, RowKind, Sheet};
use super::{Change, Edit, Page, Plan};
use fastloop_compiler::compile;
use fastloop_host::InMemory;
use fastloop_syntax::{Block, Declaration, LineKind, Role, Span, quote, tokens};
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
        let mut in_block = false;
        let own = &self.rows[row];
        let is_owned = |&line: &usize| match self.page.declaration(line) {
            Some(Declaration::Group { .. } | Declaration::End(Block::Group)) => true,
            Some(Declaration::Include(_)) => !own.is_event(),
            Some(other) => {
                in_block = matches!(other, Declaration::Begin { .. } | Declaration::Extend { .. })
                    || in_block && !matches!(other, Declaration::End(_));
                false
            }
            None => !in_block,
        };
        own.lines().filter(is_owned).collect()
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
            lines.push(clause_line(Role::Action, new_depth(last), filler(Role::Action), true));
        }
        lines
    }

    /// The line, the depth and the parent that a place means. Only events and comments go under an event.
    fn resolve(&self, place: Place, only_events: bool) -> (usize, usize, Option<usize>) {
        let (line, parent) = match place {
            Place::Before(row) => (self.rows[row].title.start, self.rows[row].parent),
            Place::Inside(row) if self.rows[row].event.is_some() => (self.rows[row].end_line, Some(row)),
            Place::Inside(row) if self.rows[row].is_group() => {
                let last = self.rows[row].end_line - 1;
                let is_closed = self.page.declaration(last) == Some(&Declaration::End(Block::Group));
                (last + usize::from(!is_closed), Some(row))
            }
            Place::After(row) | Place::Inside(row) => (self.rows[row].end_line, self.rows[row].parent),
            Place::End => (self.page.line_count(), None),
        };
        match parent.filter(|&parent| self.rows[parent].is_event()) {
            Some(event) if !only_events || self.rows[event].event.is_none() => {
                self.resolve(Place::After(event), only_events)
            }
            event => (line, event.map_or(0, |event| self.rows[event].depth + 1), parent),
        }
    }

    /// `focus` is the line of the first paragraph to select.
    fn put(&self, plan: &mut Plan<'_>, (line, depth): (usize, usize), paragraphs: Vec<Vec<String>>, focus: usize) {
        let above =
            self.rows.iter().rposition(|row| row.event.is_some() && row.head < line && !plan.is_removed(row.head));
        if let Some(above) = above.filter(|&row| self.rows[row].depth >= depth && self.lacks_an_end(row)) {
            let row = &self.rows[above];
            plan.insert(row.body_end(), [clause_line(Role::Action, row.depth, filler(Role::Action), true)]);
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
                plan.insert(row.head, [clause_line(Role::Condition, row.depth, filler(Role::Condition), true)]);
            }
            if !lives(row, Role::Action) && !has_child && !self.lacks_an_end(index) {
                plan.insert(row.body_end(), [clause_line(Role::Action, row.depth, filler(Role::Action), true)]);
            }
        }
    }

    /// `spared` is an event that is about to gain a child.
    fn take_rows(&self, plan: &mut Plan<'_>, rows: &[usize], spared: Option<usize>) {
        let lines: BTreeSet<_> = rows.iter().flat_map(|&row| self.lines_of(row)).collect();
        for &line in lines.iter() {
            plan.remove(line);
        }
        for &row in rows.iter() {
            plan.close_gap(self.rows[row].title.start);
        }
        let parents = rows.iter().filter_map(|&row| self.rows[row].parent).filter(|&parent| Some(parent) != spared);
        self.mend(plan, parents.collect(), &|line| lines.contains(&line));
    }

    pub fn add_event(&self, place: Place, condition: &str) -> Change {
        let (mut plan, (line, depth, _)) = (self.page.plan(), self.resolve(place, true));
        let lines = [(Role::Condition, condition), (Role::Action, filler(Role::Action))];
        self.put(
            &mut plan,
            (line, depth),
            vec![lines.map(|(role, words)| clause_line(role, depth, words, true)).into()],
            0,
        );
        plan.finish()
    }

    pub fn add_group(&self, place: Place, name: &str) -> Change {
        let (mut plan, (line, ..)) = (self.page.plan(), self.resolve(place, false));
        self.put(&mut plan, (line, 0), vec![vec![format!("group {}", quote(name))], vec!["end group".into()]], 0);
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
            let line = clause_line(role, row.depth, words, active && row.event.is_some());
            plan.insert(
                at,
                [last.map_or(line.clone(), |last| self.page.indent(last.line).to_owned() + line.trim_start())],
            );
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
        let first =
            tokens.next().filter(|word| clause.role == Role::Condition && (word.is("negate") || word.is("not")))?;
        Some(Span { end: tokens.find(|token| !token.is(":"))?.span().start, ..first.span() })
    }

    pub fn negate(&self, lines: &BTreeSet<usize>) -> Change {
        let clauses = lines.iter().filter_map(|&line| self.clause_at(line));
        let edits = clauses.filter(|(_, clause)| clause.role == Role::Condition).map(|(_, clause)| {
            match self.negation(clause) {
                Some(span) => Edit::at(span, ""),
                None => Edit::at(Span { end: clause.text.start, ..clause.text }, "NEGATE: "),
            }
        });
        Change { edits: edits.collect(), ..Change::default() }
    }

    /// Switches events and clauses off, or on if the first is off. A group is made to start inactive.
    pub fn toggle(&self, picked: &Picked) -> Change {
        let mut plan = self.page.plan();
        let (mut rows, mut lines) = match picked.clone() {
            Picked::Rows(rows) => (rows, BTreeSet::new()),
            Picked::Clauses(lines) => (BTreeSet::new(), lines),
        };
        let first = lines.first().and_then(|&line| self.clause_at(line)).map(|(_, clause)| clause.id.is_none());
        let on =
            first.or(rows.iter().map(|&row| &self.rows[row]).find(|row| row.is_event()).map(|row| row.event.is_none()));
        let on = on.unwrap_or_default();
        for row in self.owners(&lines) {
            // An event cannot stand without a condition.
            if self.rows[row].active(Role::Condition).all(|clause| !on && lines.contains(&clause.line)) {
                rows.insert(row);
            }
        }
        for row in rows.clone() {
            if let Some(Declaration::Group { name, inactive, level: None }) = self.page.declaration(self.rows[row].head)
            {
                let rest = Span { start: name.span.end, ..self.page.line(self.rows[row].head).code };
                plan.replace(rest, if *inactive { "" } else { " inactive" });
            } else if self.rows[row].is_event() {
                rows.extend(row..self.rows[row].end_row);
                rows.extend(self.ancestors(row).filter(|&above| on && self.rows[above].event.is_none()));
            }
        }
        lines.extend(rows.iter().flat_map(|&row| &self.rows[row].clauses).map(|clause| clause.line));
        for (_, clause) in lines.iter().filter_map(|&line| self.clause_at(line)) {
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
        let parents = rows.iter().filter_map(|&row| self.rows[row].parent);
        let touched = self.owners(&lines).into_iter().chain(parents).filter(|row| !rows.contains(row));
        if on {
            self.mend_switched_on(&mut plan, &rows, &lines);
        } else {
            self.mend(&mut plan, touched.collect(), &|line| lines.contains(&line));
        }
        plan.finish()
    }

    fn mend_switched_on(&self, plan: &mut Plan<'_>, rows: &BTreeSet<usize>, lines: &BTreeSet<usize>) {
        for (row, clause) in lines.iter().filter_map(|&line| self.clause_at(line)) {
            if clause.role == Role::Action && clause.id.is_none() {
                self.drop_filler(plan, row, Role::Action);
            }
        }
        for row in rows.iter().filter(|&&row| self.rows[row].end_row == row + 1).map(|&row| &self.rows[row]) {
            if row.is_event() && row.event.is_none() && row.with_role(Role::Action).next().is_none() {
                plan.insert(row.body_end(), [clause_line(Role::Action, row.depth, filler(Role::Action), true)]);
            }
        }
    }

    fn owners(&self, lines: &BTreeSet<usize>) -> BTreeSet<usize> {
        lines.iter().filter_map(|&line| Some(self.clause_at(line)?.0)).collect()
    }

    pub fn delete(&self, picked: &Picked) -> Change {
        let mut plan = self.page.plan();
        match picked {
            Picked::Rows(rows) => self.take_rows(&mut plan, &self.outermost(rows), None),
            Picked::Clauses(lines) => {
                for &line in lines.iter() {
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
        let (line, depth, _) = self.resolve(place, from.can_be_children(rows));
        let focus = rows.first().map_or(0, |&row| from.rows[row].head - from.rows[row].title.start);
        self.put(plan, (line, depth), rows.iter().map(|&row| from.written_at(row, depth)).collect(), focus);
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
        let (.., parent) = self.resolve(place, self.can_be_children(&rows));
        self.take_rows(&mut plan, &rows, parent.filter(|_| rows.iter().any(|&row| self.rows[row].event.is_some())));
        self.put_rows(&mut plan, self, &rows, place);
        Some(plan.finish())
    }

    /// Moves the clauses of that role into an event: above line `at`, or else to the end.
    pub fn move_clauses(&self, lines: &BTreeSet<usize>, row: usize, role: Role, at: Option<usize>) -> Change {
        let mut plan = self.page.plan();
        let moved = lines.iter().filter_map(|&line| Some(self.clause_at(line)?.1)).filter(|clause| clause.role == role);
        let (lines, clauses): (BTreeSet<_>, Vec<_>) =
            moved.map(|clause| (clause.line, (self.rest_of(clause), clause.id.is_some()))).unzip();
        for &line in lines.iter() {
            plan.remove(line);
        }
        let mut left = self.owners(&lines);
        left.remove(&row);
        self.mend(&mut plan, left, &|line| lines.contains(&line));
        self.put_clauses(&mut plan, row, role, &clauses, at);
        plan.finish()
    }

    /// Clauses of one role join the event `into`. Anything else is put at `place`.
    pub fn paste(&self, pasted: &Sheet, into: Option<usize>, place: Place) -> Change {
        let mut plan = self.page.plan();
        let page = &pasted.page;
        let lines: Vec<_> = (0..page.line_count()).skip_while(|&line| page.is_empty_line(line)).collect();
        let lines = &lines[..lines.iter().rposition(|&line| !page.is_empty_line(line)).map_or(0, |last| last + 1)];
        let words_as = |role| -> Option<Vec<_>> {
            let words = |&line: &usize| match &page.line(line).kind {
                LineKind::Clause(clause) if clause.role == role => {
                    Some((&page.source()[clause.text.start as usize..page.line(line).span.end as usize], true))
                }
                _ => None,
            };
            lines.iter().map(words).collect()
        };
        let lone_role = [Role::Condition, Role::Action].into_iter().find_map(|role| Some((role, words_as(role)?)));
        let top: Vec<_> = (0..pasted.rows.len()).filter(|&row| pasted.rows[row].parent.is_none()).collect();
        match (lone_role, into.filter(|&row| self.rows[row].is_event())) {
            _ if lines.is_empty() => {}
            (Some((role, clauses)), Some(row)) => self.put_clauses(&mut plan, row, role, &clauses, None),
            (Some((Role::Action, clauses)), None) => {
                let (line, depth, _) = self.resolve(place, true);
                let condition = clause_line(Role::Condition, depth, filler(Role::Condition), true);
                let actions = clauses.iter().map(|(words, _)| clause_line(Role::Action, depth, words, true));
                self.put(&mut plan, (line, depth), vec![std::iter::once(condition).chain(actions).collect()], 0);
            }
            _ if lines.iter().all(|&line| page.declaration(line).is_none())
                && pasted.rows.iter().all(|row| row.kind != RowKind::Stray) =>
            {
                self.put_rows(&mut plan, pasted, &top, place);
            }
            _ => {
                let texts = lines.iter().map(|&line| page.text(line).to_owned()).collect();
                self.put(&mut plan, (self.resolve(place, false).0, 0), vec![texts], 0);
            }
        }
        plan.finish()
    }
}
