//! What a form is of: a phrase of the language or of the game, or a shortcut to a value.

use fastloop_compiler::vocabulary::{OwnPhrase, Phrase};
use fastloop_syntax::{Pattern, Slot, SlotKind};
use std::sync::Arc;

#[derive(Clone)]
pub enum Wording {
    BuiltIn(&'static Phrase),
    Own(Arc<OwnPhrase>),
    Shortcut(Arc<Shortcut>),
}

/// `set`, `add`, `subtract` or a comparison, with the value or the property that it is about already chosen.
pub struct Shortcut {
    deed: Deed,
    about: About,
    /// The property's, and then the deed's.
    slots: Vec<Slot>,
    help: String,
    category: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Deed {
    Set,
    Add,
    Subtract,
    Compare,
}

enum About {
    Property(&'static Phrase),
    /// As it is written.
    Value(String),
}

impl Deed {
    fn slots(self) -> Vec<Slot> {
        let slot = |kind, label: &'static str| Slot { kind, label: label.into(), in_brackets: false };
        match self {
            Deed::Set => vec![slot(SlotKind::Value, "VALUE")],
            Deed::Add | Deed::Subtract => vec![slot(SlotKind::Value, "AMOUNT")],
            Deed::Compare => vec![slot(SlotKind::Comparison, "="), slot(SlotKind::Value, "VALUE")],
        }
    }
}

impl Shortcut {
    pub(super) fn of_value(deed: Deed, written: &str, help: &str, category: &'static str) -> Shortcut {
        Shortcut { deed, about: About::Value(written.into()), slots: deed.slots(), help: help.into(), category }
    }

    pub(super) fn of_property(deed: Deed, phrase: &'static Phrase) -> Shortcut {
        Shortcut {
            deed,
            about: About::Property(phrase),
            slots: [phrase.pattern().slots.clone(), deed.slots()].concat(),
            help: phrase.help.replace(" Can be set.", ""),
            category: if deed == Deed::Compare { "Compare a property" } else { "Set a property" },
        }
    }

    fn write(&self, mut fill: impl FnMut(usize, &Slot) -> Option<String>) -> String {
        let (about, first_own) = match &self.about {
            About::Property(phrase) => (phrase.pattern().write(&mut fill), phrase.pattern().slots.len()),
            About::Value(written) => (written.clone(), 0),
        };
        let own = (first_own..self.slots.len()).filter_map(|index| fill(index, &self.slots[index]));
        let own = Vec::from_iter(own).join(" ");
        match self.deed {
            Deed::Set => format!("set {about} to {own}"),
            Deed::Add => format!("add {own} to {about}"),
            Deed::Subtract => format!("subtract {own} from {about}"),
            Deed::Compare => format!("{about} {own}"),
        }
    }
}

impl Wording {
    /// Its slots are the first of [`Wording::slots`].
    pub(super) fn pattern(&self) -> Option<&Pattern> {
        match self {
            Wording::BuiltIn(phrase) => Some(phrase.pattern()),
            Wording::Own(phrase) => Some(&phrase.pattern),
            Wording::Shortcut(shortcut) => match shortcut.about {
                About::Property(phrase) => Some(phrase.pattern()),
                About::Value(_) => None,
            },
        }
    }

    pub fn slots(&self) -> &[Slot] {
        match self {
            Wording::BuiltIn(phrase) => &phrase.pattern().slots,
            Wording::Own(phrase) => &phrase.pattern.slots,
            Wording::Shortcut(shortcut) => &shortcut.slots,
        }
    }

    pub fn is_optional(&self, slot: usize) -> bool {
        self.pattern().is_some_and(|pattern| pattern.is_optional(slot))
    }

    pub(super) fn write(&self, fill: impl FnMut(usize, &Slot) -> Option<String>) -> String {
        match self {
            Wording::BuiltIn(phrase) => phrase.pattern().write(fill),
            Wording::Own(phrase) => phrase.pattern.write(fill),
            Wording::Shortcut(shortcut) => shortcut.write(fill),
        }
    }

    pub fn help(&self) -> &str {
        match self {
            Wording::BuiltIn(phrase) => phrase.help,
            Wording::Own(phrase) => &phrase.help,
            Wording::Shortcut(shortcut) => &shortcut.help,
        }
    }

    /// A sheet's own phrases go by their object or family.
    pub fn category(&self) -> &str {
        match self {
            Wording::BuiltIn(phrase) => phrase.category,
            Wording::Own(phrase) if phrase.is_inner() => "The workings of included sheets",
            Wording::Own(phrase) => phrase.heading.owner().map_or("This game's own", |owner| &owner.text),
            Wording::Shortcut(shortcut) => shortcut.category,
        }
    }

    pub fn is_inner(&self) -> bool {
        matches!(self, Wording::Own(phrase) if phrase.is_inner())
    }

    pub fn is_own(&self) -> bool {
        matches!(self, Wording::Own(_))
    }
}
