//! A game's events as a tree: which clauses make an event, and which events are its children.

use crate::meaning::{Action, Condition, Lowered, Meaning, Trigger};
use crate::{Namespace, Report, Symbols, VariableId};
use fastloop_program::{ClauseId, GroupId, PhraseId, SubjectId};
use fastloop_program::{IndexVec, ids_in};
use fastloop_syntax::{
    self as syntax, Block, Declaration, DiagnosticCode, Line, LineKind, MAX_NESTING, Name, Role, Span,
};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::ops::Range;

fastloop_program::ids! {
    /// Numbered in sheet order.
    EventId,
}

/// Events and clauses are both numbered in sheet order, so a child comes after its parent.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub events: IndexVec<EventId, Event>,
    pub clauses: IndexVec<ClauseId, Clause>,
    /// The events at the top depth, other than those in the body of a phrase.
    pub roots: Vec<EventId>,
    /// Those of each body. A condition's is one event.
    pub bodies: IndexVec<PhraseId, Vec<EventId>>,
    /// The parameters and locals of each event that declares any, as it spells them.
    pub(crate) locals: BTreeMap<EventId, Namespace<VariableId>>,
}

/// What an event is a part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Home {
    Game,
    /// It is in this `for each` group, or in a group inside it.
    Each(GroupId),
    Phrase(PhraseId),
}

#[derive(Clone, Debug)]
pub struct Event {
    /// 0 at the top.
    pub depth: usize,
    pub parent: Option<EventId>,
    /// The event before it at the same depth, under the same parent.
    pub previous: Option<EventId>,
    /// The innermost group around it. A phrase's body is in none, wherever it stands.
    pub group: Option<GroupId>,
    pub home: Home,
    /// What `self` is.
    pub own: Option<SubjectId>,
    /// The comments directly above it, each from its `//`.
    pub title: SmallVec<[Span; 1]>,
    /// Never empty.
    pub conditions: Range<ClauseId>,
    pub actions: Range<ClauseId>,
    pub children: Vec<EventId>,
    pub trigger: Option<Trigger>,
    /// At the top depth of a `for each` group: the first of those that an instance runs in the same turn.
    pub first_of_turn: Option<EventId>,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub event: EventId,
    pub role: Role,
    /// From the marker to the end of the words.
    pub span: Span,
    /// The words alone.
    pub text: Span,
    /// `None` if it has an error.
    pub lowered: Option<Lowered>,
}

impl Event {
    #[inline]
    pub fn clauses(&self) -> Range<ClauseId> {
        self.conditions.start..self.actions.end
    }
}

impl Clause {
    #[inline]
    pub fn condition(&self) -> Option<&Condition> {
        if let Meaning::Condition(condition) = &self.lowered.as_ref()?.meaning { Some(condition) } else { None }
    }

    #[inline]
    pub fn action(&self) -> Option<&Action> {
        if let Meaning::Action(action) = &self.lowered.as_ref()?.meaning { Some(action) } else { None }
    }
}

impl Outline {
    #[inline]
    pub fn event(&self, event: EventId) -> &Event {
        &self.events[event]
    }

    #[inline]
    pub fn clause(&self, clause: ClauseId) -> &Clause {
        &self.clauses[clause]
    }

    /// An event's conditions that have no error.
    pub fn conditions(&self, event: EventId) -> impl Iterator<Item = (ClauseId, &Condition)> {
        ids_in(self.event(event).conditions.clone()).filter_map(|id| Some((id, self.clause(id).condition()?)))
    }

    /// An event's conditions in the order tested: first those that say whether it holds, with any `OR` between them,
    /// and then each `only one action`, which asks whether all the others held.
    pub fn test_order(&self, event: EventId) -> [impl Iterator<Item = (ClauseId, &Condition)>; 2] {
        let part = move |last: bool| {
            self.conditions(event).filter(move |(_, condition)| matches!(condition, Condition::OnlyWhenNew) == last)
        };
        [part(false), part(true)]
    }

    /// The conditions that are steps, as `OR` is not, in the order tested.
    pub fn tested(&self, event: EventId) -> impl Iterator<Item = ClauseId> {
        let all = self.test_order(event).into_iter().flatten();
        all.filter(|(_, condition)| !matches!(condition, Condition::Or { .. })).map(|(clause, _)| clause)
    }

    /// The event at the top depth that this one is under, or itself.
    pub fn root_of(&self, mut event: EventId) -> EventId {
        while let Some(parent) = self.event(event).parent {
            event = parent;
        }
        event
    }

    /// The parameters and locals that a clause may name, as they are spelt there. A later one hides an earlier one.
    pub fn locals_at<'a>(&'a self, clause: ClauseId, symbols: &'a Symbols) -> Vec<(&'a Name, VariableId)> {
        let Clause { event, span, .. } = *self.clause(clause);
        let is_earlier = |name: &Name| name.span.file != span.file || name.span.end <= span.start;
        let mut scopes = Vec::new();
        let mut next = Some(event);
        while let Some(event) = next {
            scopes.extend(self.locals.get(&event));
            next = self.event(event).parent;
        }
        let mut locals = Vec::new();
        if let Home::Phrase(phrase) = self.event(event).home {
            locals.extend(symbols.phrases.get(phrase).parameters.iter());
        }
        locals.extend(scopes.into_iter().rev().flat_map(Namespace::iter).filter(|(name, _)| is_earlier(name)));
        locals
    }

    /// The locals and parameters that an event declares itself.
    pub fn locals_of(&self, event: EventId) -> impl Iterator<Item = (&Name, VariableId)> {
        self.locals.get(&event).into_iter().flat_map(Namespace::iter)
    }

    /// The locals and parameters that an event and its children declare.
    pub fn locals_under(&self, event: EventId) -> impl Iterator<Item = (&Name, VariableId)> {
        let last = self.clause(self.clauses_under(event).end - 1).event;
        self.locals.range(event..=last).flat_map(|(_, locals)| locals.iter())
    }

    pub fn starts_with_else(&self, event: EventId) -> bool {
        matches!(self.clause(self.event(event).conditions.start).condition(), Some(Condition::Else))
    }

    /// The clauses of an event and of all the events under it.
    pub fn clauses_under(&self, event: EventId) -> Range<ClauseId> {
        let mut last = self.event(event);
        while let Some(&child) = last.children.last() {
            last = self.event(child);
        }
        self.event(event).conditions.start..last.actions.end
    }
}

struct Reader<'a> {
    outline: Outline,
    report: &'a mut Report,
    /// The latest event, and those that it is under.
    open: Vec<EventId>,
    /// The groups around the present line, each with the home of its events.
    groups: Vec<(Option<GroupId>, Home)>,
    /// The phrase whose body it is in.
    phrase: Option<PhraseId>,
    symbols: &'a Symbols,
    comments: SmallVec<[Span; 1]>,
    after_blank: bool,
    /// The line before could not be read, and may have been meant as a condition.
    after_unknown: bool,
}

pub(crate) fn read(lines: &[Line], symbols: &Symbols, report: &mut Report) -> Outline {
    let mut reader = Reader {
        outline: Outline::default(),
        report,
        open: Vec::new(),
        groups: Vec::new(),
        phrase: None,
        symbols,
        comments: SmallVec::new(),
        after_blank: false,
        after_unknown: false,
    };
    reader.outline.clauses.reserve(lines.len());
    reader.outline.events.reserve(lines.len() / 2);
    for line in lines {
        match (&line.kind, line.comment) {
            (LineKind::Blank, Some(comment)) => {
                reader.comments.push(comment);
                continue;
            }
            (LineKind::Blank, None) => reader.after_blank = true,
            (LineKind::Clause(clause), _) => reader.clause(clause, line.code),
            (LineKind::Declaration(declaration), _) => match &**declaration {
                Declaration::Group { name, .. } => {
                    reader.leave_phrase();
                    let group = symbols.groups.get(&name.text);
                    let home = match (reader.home(), group) {
                        (Home::Game, Some(group)) if symbols.group_selves.contains_key(&group) => Home::Each(group),
                        (outer, _) => outer,
                    };
                    reader.groups.push((group, home));
                }
                Declaration::End(Block::Group) => {
                    reader.leave_phrase();
                    reader.groups.pop();
                }
                Declaration::Phrase(_) => {
                    reader.open.clear();
                    reader.phrase = Some(reader.outline.bodies.push(Vec::new()));
                }
                Declaration::End(_) | Declaration::Begin { .. } | Declaration::Extend { .. }
                    if reader.phrase.is_some() =>
                {
                    reader.leave_phrase()
                }
                _ => {}
            },
            (LineKind::Unknown, _) => reader.after_unknown = true,
            (LineKind::Row(_), _) => {}
        }
        reader.comments.clear();
    }
    reader.outline
}

impl Reader<'_> {
    fn leave_phrase(&mut self) {
        self.open.clear();
        self.phrase = None;
    }

    fn home(&self) -> Home {
        match self.phrase {
            Some(phrase) => Home::Phrase(phrase),
            None => self.groups.last().map_or(Home::Game, |&(_, home)| home),
        }
    }

    fn clause(&mut self, clause: &syntax::Clause, span: Span) {
        let event = match clause.role {
            Role::Condition => self.event_for_condition(clause.depth.unwrap_or(1), span),
            Role::Action => self.event_for_action(clause.depth, span),
        };
        self.after_blank = false;
        let Some(id) = event else { return };
        self.after_unknown = false;
        self.outline.clauses.push(Clause { event: id, role: clause.role, span, text: clause.text, lowered: None });
        let end = self.outline.clauses.next_idx();
        let event = &mut self.outline.events[id];
        event.actions.end = end;
        if clause.role == Role::Condition {
            event.conditions.end = end;
            event.actions.start = end;
        }
    }

    fn event_for_condition(&mut self, marks: usize, span: Span) -> Option<EventId> {
        if marks > MAX_NESTING + 1 {
            self.report.error(
                DiagnosticCode::PastLimit,
                span,
                "children are nested past the limit of 100",
                "Move the inner events into a function, and call it.",
            );
            return None;
        }
        if marks > self.open.len() + 1 {
            let help =
                format!("A child has one + more than its parent, so write {} here.", "+".repeat(self.open.len() + 1));
            let message = if self.open.is_empty() {
                "this child has no parent event above it"
            } else {
                "this child skips a depth"
            };
            self.report.error(DiagnosticCode::WrongDepth, span, message, help);
        }
        let depth = (marks - 1).min(self.open.len());
        if let Some(&latest) = self
            .open
            .last()
            .filter(|&&latest| depth + 1 == self.open.len() && self.outline.event(latest).actions.is_empty())
        {
            if self.after_blank {
                let help = "They are one event, as the first has no action. If two were meant, end the first with `- do nothing`; if one, remove the blank line.";
                self.report.warning(
                    DiagnosticCode::PartedConditions,
                    span,
                    "a blank line parts this condition from the one above",
                    help,
                );
            }
            return Some(latest);
        }
        self.open.truncate(depth);
        let id = self.outline.events.next_idx();
        let parent = self.open.last().copied();
        let at = self.outline.clauses.next_idx();
        let home = self.home();
        let (group, own) = match home {
            Home::Game => (self.groups.last().and_then(|&(group, _)| group), None),
            Home::Each(outermost) => {
                (self.groups.last().and_then(|&(group, _)| group), Some(self.symbols.group_selves[&outermost]))
            }
            Home::Phrase(phrase) => (None, self.symbols.phrases.get(phrase).own),
        };
        let siblings = match (parent, self.phrase) {
            (Some(parent), _) => &mut self.outline.events[parent].children,
            (None, Some(phrase)) => &mut self.outline.bodies[phrase],
            (None, None) => &mut self.outline.roots,
        };
        let previous = siblings.last().copied();
        siblings.push(id);
        self.outline.events.push(Event {
            depth,
            parent,
            previous,
            group,
            home,
            own,
            title: std::mem::take(&mut self.comments),
            conditions: at..at,
            actions: at..at,
            children: Vec::new(),
            trigger: None,
            first_of_turn: None,
        });
        self.open.push(id);
        Some(id)
    }

    fn event_for_action(&mut self, marks: Option<usize>, span: Span) -> Option<EventId> {
        let (depth, proper) = (self.open.len(), "-".repeat(self.open.len()));
        match marks {
            _ if self.after_unknown => {}
            _ if depth == 0 => self.report.error(
                DiagnosticCode::ActionWithoutCondition,
                span,
                "this action has no condition",
                "Put one above it. To run it on every frame, write `+ always`.",
            ),
            Some(marks) if marks < depth => {
                let help = format!(
                    "If it is the child's, write {proper}. If it is the parent's, move it above the children, or put it under a last child that says `always`."
                );
                self.report.error(
                    DiagnosticCode::WrongDepth,
                    span,
                    "this action has fewer marks than the child event above it",
                    help,
                );
            }
            Some(marks) if marks > depth => {
                let help = format!("Write {proper}, or put a child condition with {} above it.", "+".repeat(depth + 1));
                self.report.error(
                    DiagnosticCode::WrongDepth,
                    span,
                    "this action has more marks than its condition",
                    help,
                );
            }
            _ => {}
        }
        self.open.last().copied()
    }
}
