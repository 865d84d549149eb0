//! In Fusion a collision's event runs as the thing happens, and its Stop or Bounce backs the object out of what it hit.

use super::{Event, Item, Part};
use crate::kinds::ClauseKind;
use crate::library::COLLISIONS;
use crate::shapes::Shape;
use fastloop_syntax::quote;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mobility {
    Still,
    MovesByItself,
    Steered,
}

/// What a condition finds an object to have run into.
#[derive(Clone, Debug, PartialEq)]
pub struct Contact {
    pub object: String,
    pub with: With,
    /// It is a collision, and no mere overlap.
    pub is_immediate: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum With {
    Object(String),
    Backdrop,
    Edge,
}

static CONTACTS: LazyLock<[(Shape, With, bool); 7]> = LazyLock::new(|| {
    let other = || With::Object(String::new());
    [
        ("\"A\" collides with \"B\"", other(), true),
        ("\"A\" collides with backdrop", With::Backdrop, true),
        ("\"A\" overlapping \"B\"", other(), false),
        ("\"A\" overlapping backdrop", With::Backdrop, false),
        ("\"A\" leaves the play area", With::Edge, true),
        ("\"A\" leaves the play area by {sides}", With::Edge, true),
        ("\"A\" enters the play area by {sides}", With::Edge, true),
    ]
    .map(|(heading, with, is_immediate)| (Shape::new(heading), with, is_immediate))
});

static REACTIONS: LazyLock<[(Shape, &str, &str); 2]> =
    LazyLock::new(|| [(Shape::new("stop \"A\""), "stop", "at"), (Shape::new("bounce \"A\""), "bounce", "off")]);

impl Contact {
    pub fn of(condition: &str) -> Option<Contact> {
        if !condition.starts_with('"') {
            return None;
        }
        CONTACTS.iter().find_map(|(shape, with, is_immediate)| {
            let mut names = shape.fit(condition)?.names.into_iter();
            let object = names.next()?;
            Some(Contact { object, with: names.next().map_or(with.clone(), With::Object), is_immediate: *is_immediate })
        })
    }

    /// The two objects, in the same order whichever is named first.
    pub fn pair(&self) -> Option<[String; 2]> {
        let With::Object(other) = &self.with else { return None };
        let mut pair = [self.object.clone(), other.clone()];
        pair.sort();
        Some(pair)
    }

    /// What `object` has run into, if it is one of the two.
    fn seen_from(&self, object: &str, is_akin: impl Fn(&str, &str) -> bool) -> Option<With> {
        match &self.with {
            _ if is_akin(&self.object, object) => Some(self.with.clone()),
            With::Object(other) if is_akin(other, object) => Some(With::Object(self.object.clone())),
            _ => None,
        }
    }

    /// As a test that holds for as long as the two are together.
    pub fn as_overlap(&self) -> Option<String> {
        match &self.with {
            With::Object(other) => Some(format!("{} overlapping {}", quote(&self.object), quote(other))),
            With::Backdrop => Some(format!("{} overlapping backdrop", quote(&self.object))),
            With::Edge => None,
        }
    }
}

/// What the bridge must know of a game's objects and families.
pub trait Movers {
    fn mobility(&self, name: &str) -> Mobility;

    /// Whether an instance can go by both names.
    fn is_akin(&self, one: &str, other: &str) -> bool;
}

/// `items` are an event and its children. Gives whether any Stop or Bounce now backs its object out.
pub fn back_out(items: &mut [Item], movers: &impl Movers) -> bool {
    let Some(parent) = items.first().and_then(Item::event) else { return false };
    if parent.conditions.iter().any(|part| part.is(ClauseKind::Or)) {
        return false;
    }
    let found = parent.conditions.iter().enumerate().filter_map(|(at, part)| Some((at, Contact::of(part.text()?)?)));
    let contacts = Vec::from_iter(found);
    let mut used = Vec::new();
    for action in items.iter_mut().filter_map(Item::event_mut).flat_map(|event| &mut event.actions) {
        let Some(action) = action.clause_mut() else { continue };
        let bridged = contacts.iter().find_map(|found| Some((found, reaction(&action.text, &found.1, movers)?)));
        if let Some((found, text)) = bridged {
            action.text = text;
            used.push(found);
        }
    }
    // What is destroyed is no obstacle any more, though in Fusion it lasts until the tick ends.
    if let Some(parent) = items[0].event_mut().filter(|_| !used.is_empty()) {
        parent.actions.sort_by_key(|part| part.text().is_some_and(|text| text.starts_with("destroy ")));
    }
    // It is backed out, so each push against the obstacle is a new collision.
    for (at, contact) in &used {
        let condition = items[0].event_mut().and_then(|parent| parent.conditions[*at].clause_mut());
        if let (Some(condition), Some(overlap)) = (condition, contact.as_overlap()) {
            condition.text = overlap;
        }
    }
    !used.is_empty()
}

fn reaction(action: &str, contact: &Contact, movers: &impl Movers) -> Option<String> {
    let (found, verb, word) =
        REACTIONS.iter().find_map(|(shape, verb, word)| Some((shape.fit(action)?, verb, word)))?;
    let object = &found.names[0];
    let least = if contact.is_immediate || *verb == "bounce" { Mobility::MovesByItself } else { Mobility::Steered };
    let with = contact.seen_from(object, |one, other| movers.is_akin(one, other));
    Some(match with.filter(|_| movers.mobility(object) >= least)? {
        With::Object(other) => format!("{action} against {}", quote(&other)),
        With::Backdrop => format!("{action} {word} the backdrop"),
        With::Edge => format!("{action} {word} the edge"),
    })
}

/// Makes it run right after things have moved.
pub fn run_at_once(event: &mut Event) {
    event.conditions.insert(0, Part::plain(COLLISIONS));
}
