//! A sheet as typed parts, which both importers write through. What was lost is a part like any other.

mod blocks;
pub mod collisions;
mod marks;
mod write;

pub use blocks::{Block, BlockKind};
pub use marks::{Affects, Loss, Mark, losses};
pub use write::{Written, write};

use crate::kinds::ClauseKind;
use fastloop_syntax::Role;

#[derive(Clone, Debug)]
pub enum Item {
    Event(Event),
    Comment(String),
    Lost(Mark),
    GroupStart { name: String, start: Start },
    GroupEnd,
}

#[derive(Clone, Debug)]
pub enum Start {
    Active,
    Inactive,
    InLevel(String),
}

/// One that has lost a condition is written so that it never runs.
#[derive(Clone, Debug, Default)]
pub struct Event {
    /// 0 unless it is a child.
    pub depth: usize,
    pub conditions: Vec<Part>,
    pub actions: Vec<Part>,
    pub is_off: bool,
}

#[derive(Clone, Debug)]
pub enum Part {
    Clause(Clause),
    Lost(Mark),
    Comment(String),
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub text: String,
    pub kind: ClauseKind,
    /// The importer's number for what it was made from, by which it is taken back if the compiler refuses it.
    pub origin: Option<usize>,
}

impl Clause {
    /// For a text of an importer's own making, which spells its triggers in one way.
    pub fn new(text: impl Into<String>, origin: Option<usize>) -> Clause {
        let text = text.into();
        let triggers = ["on loop ", "on each ", "on call ", "start of level", "after all other events"];
        let kind = match text.as_str() {
            "OR" | "OR (logical)" => ClauseKind::Or,
            text if triggers.iter().any(|trigger| text.starts_with(trigger)) => ClauseKind::Trigger,
            _ => ClauseKind::Other,
        };
        Clause { text, kind, origin }
    }
}

impl Part {
    pub fn plain(text: impl Into<String>) -> Part {
        Part::Clause(Clause::new(text, None))
    }

    pub fn clause(&self) -> Option<&Clause> {
        if let Part::Clause(clause) = self { Some(clause) } else { None }
    }

    pub fn clause_mut(&mut self) -> Option<&mut Clause> {
        if let Part::Clause(clause) = self { Some(clause) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        self.clause().map(|clause| clause.text.as_str())
    }

    pub fn is(&self, kind: ClauseKind) -> bool {
        self.clause().is_some_and(|clause| clause.kind == kind)
    }

    pub fn is_lost(&self) -> bool {
        matches!(self, Part::Lost(_))
    }
}

impl Event {
    pub fn plain(conditions: &[&str], actions: impl IntoIterator<Item = String>) -> Event {
        Event {
            conditions: conditions.iter().copied().map(Part::plain).collect(),
            actions: actions.into_iter().map(Part::plain).collect(),
            ..Event::default()
        }
    }

    pub fn never_runs(&self) -> bool {
        self.is_off || self.conditions.iter().any(Part::is_lost)
    }

    pub fn clauses(&self) -> impl Iterator<Item = (Role, &Clause)> {
        let conditions = self.conditions.iter().filter_map(|part| Some((Role::Condition, part.clause()?)));
        conditions.chain(self.actions.iter().filter_map(|part| Some((Role::Action, part.clause()?))))
    }
}

impl Item {
    pub fn event(&self) -> Option<&Event> {
        if let Item::Event(event) = self { Some(event) } else { None }
    }

    pub fn event_mut(&mut self) -> Option<&mut Event> {
        if let Item::Event(event) = self { Some(event) } else { None }
    }
}

/// Somebody's words, as one line with nothing unseen in it.
pub fn on_one_line(words: &str) -> String {
    let is_unseen =
        |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{200B}');
    words.replace(is_unseen, " ")
}
