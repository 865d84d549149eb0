//! Gathering lines into events. The words tell a line's role where they can be read, and else its place does.

mod roles;

use crate::cues::{Cues, Likeness};
use crate::kinds::ClauseKind;
use crate::lines::{Kind, Line, Marker};
use crate::wording::{Piece, Reading};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Role};

/// Far below the language's limit, and far above any real text's need.
const DEEPEST: usize = 32;

pub enum Item<'a> {
    Event(Event<'a>),
    /// Part of an event by its looks, but in none.
    Stray(&'a Line, String),
    Comment(&'a str),
    GroupStart {
        line: &'a Line,
        name: String,
        inactive: bool,
    },
    GroupEnd,
}

#[derive(Default)]
pub struct Event<'a> {
    pub conditions: Vec<Part<'a>>,
    pub actions: Vec<Part<'a>>,
    /// 0 unless it is a child.
    pub depth: usize,
    pub disabled: bool,
}

pub struct Part<'a> {
    pub line: &'a Line,
    pub piece: Piece,
    pub cues: Cues,
}

impl<'a> Event<'a> {
    pub fn parts(&self) -> impl Iterator<Item = &Part<'a>> {
        self.conditions.iter().chain(&self.actions)
    }

    fn first(&self) -> &'a Line {
        self.conditions[0].line
    }

    /// Lists and legends are marked like events too.
    fn is_real(&self) -> bool {
        let read = self.parts().filter(|part| matches!(part.piece, Piece::Read(_))).count();
        let opener = self.first().marker;
        match self.actions.first() {
            Some(action) => {
                let is_marked =
                    opener != action.line.marker && self.parts().any(|part| part.cues.likeness >= Likeness::Unsure);
                read > 0 || is_marked && self.parts().any(|part| part.cues.likeness == Likeness::Clause)
            }
            None => {
                let has_plus = self.parts().any(|part| matches!(part.line.marker, Marker::Plus(_)));
                let is_a_test = |part: &Part<'_>| part.text().is_some() && !part.is(ClauseKind::Equality);
                read > 0 && (has_plus || matches!(opener, Marker::Star | Marker::If))
                    || read > 1 && self.parts().any(is_a_test)
            }
        }
    }
}

impl Part<'_> {
    pub fn text(&self) -> Option<&str> {
        if let Piece::Read(clause) = &self.piece { Some(&clause.text) } else { None }
    }

    /// Never for a part that could not be read.
    pub fn is(&self, kind: ClauseKind) -> bool {
        matches!(&self.piece, Piece::Read(clause) if clause.kind == kind)
    }

    pub fn is_trigger(&self) -> bool {
        self.is(ClauseKind::Trigger)
    }
}

struct Gatherer<'a, 'r> {
    lines: &'a [Line],
    readings: &'a [Reading],
    style: roles::Style,
    reports: &'r mut Vec<Diagnostic>,
    items: Vec<Item<'a>>,
    open: Option<Event<'a>>,
    /// A number, a rule or a heading has come since the open event's last line.
    parted: bool,
    /// The first lines of the latest event and of those that it is under.
    parents: Vec<&'a Line>,
    disable_next: bool,
    open_groups: usize,
}

pub fn gather<'a>(lines: &'a [Line], readings: &'a [Reading], reports: &mut Vec<Diagnostic>) -> Vec<Item<'a>> {
    let mut gatherer = Gatherer {
        lines,
        readings,
        style: roles::Style::of(lines, readings),
        reports,
        items: Vec::new(),
        open: None,
        parted: false,
        parents: Vec::new(),
        disable_next: false,
        open_groups: 0,
    };
    for at in 0..lines.len() {
        gatherer.line(at);
    }
    gatherer.close_groups(0);
    gatherer.items
}

impl<'a> Gatherer<'a, '_> {
    fn line(&mut self, at: usize) {
        let line = &self.lines[at];
        match &line.kind {
            Kind::Words => return self.words(at),
            Kind::Break => self.parted = true,
            Kind::Owner(_) => {}
            Kind::Disabled => {
                let is_above_next =
                    self.lines[at + 1].gap <= self.style.spacing && self.readings[at + 1].role() != Some(Role::Action);
                let is_near = self.is_near(at);
                match &mut self.open {
                    Some(event) if is_near && (event.actions.is_empty() || !is_above_next) => event.disabled = true,
                    _ => self.disable_next = true,
                }
            }
            Kind::GroupStart { name, inactive } => {
                // Where no group is ever ended, each one ends at the next.
                self.close_groups(if self.style.ends_groups { self.open_groups.min(DEEPEST) } else { 0 });
                self.comments(line);
                let inactive = *inactive || std::mem::take(&mut self.disable_next);
                self.items.push(Item::GroupStart { line, name: name.clone(), inactive });
                self.open_groups += 1;
                return;
            }
            Kind::GroupEnd => self.close_groups(self.open_groups.saturating_sub(1)),
        }
        self.disable_next |= line.disabled && line.kind == Kind::Break;
        if !line.comments.is_empty() {
            if self.open.as_ref().is_some_and(|event| !event.actions.is_empty()) || at + 1 == self.lines.len() {
                self.close();
            }
            self.comments(line);
        }
    }

    fn comments(&mut self, line: &'a Line) {
        self.items.extend(line.comments.iter().map(|comment| Item::Comment(comment)));
    }

    fn close_groups(&mut self, left_open: usize) {
        self.close();
        self.parents.clear();
        self.items.extend((left_open..self.open_groups).map(|_| Item::GroupEnd));
        self.open_groups = left_open;
    }

    fn close(&mut self) {
        let Some(event) = self.open.take() else { return };
        if event.is_real() {
            return self.items.push(Item::Event(event));
        }
        // Its children must not be taken for another's.
        self.parents.truncate(event.depth);
        // One line that can be read shows its neighbours to be no prose.
        let has_a_clause = event.parts().any(|part| part.text().is_some());
        let mut first_of_each_line = Vec::from_iter(event.parts());
        first_of_each_line.dedup_by_key(|part| part.line.number);
        for part in first_of_each_line {
            self.comments(part.line);
            let is_marked = matches!(part.line.marker, Marker::Plus(_) | Marker::Then)
                || has_a_clause && (part.line.marker != Marker::None || part.cues.likeness > Likeness::Prose);
            match &part.piece {
                Piece::Read(_) => self.items.push(Item::Stray(part.line, "no action follows it".into())),
                Piece::Lost(_, why) if is_marked || part.cues.is_like_a_clause() => {
                    self.items.push(Item::Stray(part.line, why.reason.clone()));
                }
                Piece::Lost(..) => {}
            }
        }
    }

    fn words(&mut self, at: usize) {
        let (line, reading) = (&self.lines[at], &self.readings[at]);
        let pieces = match &reading.assignment {
            Some(action) if self.is_near(at) && self.is_an_assignment(at) => {
                vec![Piece::Read(action.clone())]
            }
            _ if reading.pieces.is_empty() => {
                self.lost_role(at).map(|role| Piece::Lost(role, reading.why.clone())).into_iter().collect()
            }
            _ => reading.pieces.clone(),
        };
        let is_bare = matches!(line.marker, Marker::None | Marker::If);
        let is_sentence = is_bare && pieces.len() > 1 && line.tokens.last().is_some_and(|end| end.is("."));
        let is_loose_or = is_bare
            && line.tokens.len() == 1
            && line.tokens[0].is_any("or otherwise never")
            && !self.is_near(at)
            && self.next_if_near(at).is_none();
        if pieces.is_empty() || is_sentence || is_loose_or && !self.is_waiting() {
            self.close();
            self.comments(line);
            if is_sentence {
                self.items.push(Item::Stray(line, "it is written as a sentence".into()));
            } else if self.looks_stray(at) {
                self.items.push(Item::Stray(line, reading.why.reason.clone()));
            } else if self.may_be_a_condition(at) {
                let help = "If it is a condition, add it to the event in the sheet's own words.";
                self.reports.push(
                    Diagnostic::warning(
                        DiagnosticCode::ImportGuessed,
                        line.span,
                        "this line is taken for the title of the event below",
                    )
                    .help(help),
                );
                self.items.push(Item::Comment(&line.written));
            }
            return;
        }
        for (index, piece) in pieces.into_iter().enumerate() {
            let part = Part { line, piece, cues: reading.cues };
            match part.piece.role() {
                Role::Condition => self.condition(at, part, index > 0),
                Role::Action => self.action(at, part, index > 0),
            }
        }
        self.parted = false;
        if let Some(event) = &mut self.open {
            event.disabled |= line.disabled;
        }
    }

    fn condition(&mut self, at: usize, part: Part<'a>, on_same_line: bool) {
        if !on_same_line && !self.continues_conditions(at, &part) {
            self.close();
            let depth = self.depth(&part);
            self.parents.truncate(depth);
            self.parents.push(part.line);
            self.open = Some(Event { depth, disabled: std::mem::take(&mut self.disable_next), ..Event::default() });
        }
        if let Some(event) = &mut self.open {
            event.conditions.push(part);
        }
    }

    fn continues_conditions(&self, at: usize, part: &Part<'_>) -> bool {
        let Some(event) = self.open.as_ref().filter(|event| event.actions.is_empty() && !self.parted) else {
            return false;
        };
        let (line, opener, last) = (part.line, event.first().marker, &event.conditions[event.conditions.len() - 1]);
        if last.is(ClauseKind::Or) || part.is(ClauseKind::Or) {
            return true;
        }
        let opens_another = match line.marker {
            Marker::Star => !self.style.stars_are_bullets,
            Marker::Plus(1) if opener == line.marker && line.indent > event.first().indent && self.has_sibling(at) => {
                true
            }
            Marker::Plus(marks) if opener == line.marker && marks == 1 => false,
            Marker::Plus(marks) => marks != event.depth + 1 && (marks > 1 || matches!(opener, Marker::Plus(_))),
            _ => false,
        };
        let is_second_trigger = part.is_trigger() && event.conditions.iter().take(DEEPEST).any(Part::is_trigger);
        // A gap parts two events if it is wider than the gaps within the second.
        let next = &self.lines[at + 1];
        let is_clause =
            next.kind == Kind::Words && (self.readings[at + 1].role().is_some() || next.marker != Marker::None);
        let is_whole_event = self.readings[at].pieces.last().is_some_and(|piece| piece.role() == Role::Action);
        let usual_gap = if is_clause && !is_whole_event { next.gap } else { self.style.spacing };
        let is_near = line.gap <= usual_gap.max(self.style.spacing)
            || opener == Marker::Star && matches!(line.marker, Marker::Plus(_));
        is_near && !opens_another && !is_second_trigger
    }

    /// Whether, after its actions, another event starts just as far in.
    fn has_sibling(&self, at: usize) -> bool {
        let line = &self.lines[at];
        let below =
            (at + 1..self.lines.len()).take(2 * DEEPEST).take_while(|&next| self.lines[next].indent >= line.indent);
        let mut after_action = below.skip_while(|&next| self.readings[next].role() != Some(Role::Action));
        after_action.any(|next| self.lines[next].marker == line.marker && self.lines[next].indent == line.indent)
    }

    /// A child has more `+` marks than its parent, or more indentation.
    fn depth(&mut self, part: &Part<'_>) -> usize {
        let line = part.line;
        let depth = match line.marker {
            _ if part.is_trigger() => 0,
            Marker::Plus(marks @ 2..) => (marks - 1).min(self.parents.len()),
            Marker::Plus(_) | Marker::Star | Marker::If => self
                .parents
                .iter()
                .take_while(|parent| parent.marker == line.marker && parent.indent < line.indent)
                .count(),
            _ => 0,
        };
        if depth > 0 && !matches!(line.marker, Marker::Plus(2..)) {
            let message = "this event is indented, so it is taken for a child of the one above";
            self.reports.push(
                Diagnostic::warning(DiagnosticCode::ImportGuessed, line.span, message)
                    .help("If it is not, give it one + and one -."),
            );
        }
        depth.min(DEEPEST)
    }

    fn action(&mut self, at: usize, part: Part<'a>, on_same_line: bool) {
        let line = part.line;
        let is_near = on_same_line || self.is_near(at);
        let belongs = self.open.as_ref().is_some_and(|event| match event.actions.first() {
            None => true,
            Some(first) => {
                is_near
                    || !self.parted
                        && (line.gap <= first.line.gap
                            || line.marker != Marker::None && line.marker == first.line.marker && part.text().is_some())
            }
        });
        match &mut self.open {
            Some(event) if belongs => event.actions.push(part),
            _ if on_same_line => {}
            _ => {
                self.close();
                self.comments(line);
                match part.piece {
                    Piece::Read(_) => self.items.push(Item::Stray(line, "no condition stands above it".into())),
                    Piece::Lost(_, why) if part.cues.is_like_a_clause() || line.marker == Marker::Then => {
                        self.items.push(Item::Stray(line, why.reason));
                    }
                    Piece::Lost(..) => {}
                }
            }
        }
    }
}
