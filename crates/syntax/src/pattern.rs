//! How a phrase is spelt: words, and slots for what varies.
//!
//! `set position({object}) to {number:X}, {number:Y} [from {object}]` has four slots, the last in an
//! optional part. `fastloop|loop` is a choice of words, of which the first is the proper one.

use crate::{Heading, HeadingPart};
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub struct Pattern {
    pub elements: Vec<Element>,
    pub slots: Vec<Slot>,
    /// For each element, whether the spelling has a space before it.
    spaced: Vec<bool>,
}

#[derive(Clone, Debug)]
pub enum Element {
    /// A keyword or symbol, with its spellings. A spelling may be several words.
    Word(Vec<Cow<'static, str>>),
    /// An index into [`Pattern::slots`].
    Slot(usize),
    /// The next so many elements may be left out together.
    Optional(usize),
}

#[derive(Clone, Debug)]
pub struct Slot {
    pub kind: SlotKind,
    /// What a form calls it.
    pub label: Cow<'static, str>,
    /// The pattern has a bracket just before it.
    pub in_brackets: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotKind {
    /// An object or a family.
    Object,
    /// `backdrop`, `platform`, `ladder` or a name.
    Thing,
    Group,
    Level,
    Function,
    /// A loop's name as one quoted literal.
    LoopName,
    /// Any other quoted literal, such as a path.
    Quoted,
    /// A loop's name: a quoted literal, or any text expression in brackets.
    Loop,
    Number,
    Text,
    /// An expression of any type.
    Value,
    /// An expression that can be set.
    Target,
    /// Expressions parted by commas.
    Values,
    /// New names parted by commas.
    Names,
    /// `NAME = VALUE`, parted by commas.
    Settings,
    /// Digits alone.
    Count,
    Colour,
    Control,
    /// Controls parted by commas.
    Controls,
    Comparison,
    /// One of the words in the label, which parts them with `|`.
    Choice,
    /// Any tokens, left for another match to read.
    Condition,
}

/// Other spellings of a word, wherever it stands.
const SYNONYMS: &[&[&str]] = &[
    &["overlapping", "overlaping", "overlaps", "is overlapping", "is overlaping"],
    BACKDROP_SPELLINGS,
    &["colour", "color"],
    &["centre", "center"],
];

pub(crate) const BACKDROP_SPELLINGS: &[&str] =
    &["backdrop", "a backdrop", "backdrop object", "a backdrop object", "the background"];

impl Pattern {
    /// # Panics
    /// If `spelling`, which is always a literal in this program, is malformed.
    pub fn new(spelling: &'static str) -> Pattern {
        let mut pattern = Pattern { elements: Vec::new(), slots: Vec::new(), spaced: Vec::new() };
        let mut optional_at = 0;
        let mut at = 0;
        while at < spelling.len() {
            let piece = first_piece(&spelling[at..]);
            let before = spelling[..at].trim_end_matches('[');
            at += piece.len();
            let element = match piece {
                " " => continue,
                "]" => {
                    pattern.elements[optional_at] = Element::Optional(pattern.elements.len() - optional_at - 1);
                    continue;
                }
                "[" => {
                    optional_at = pattern.elements.len();
                    Element::Optional(0)
                }
                _ if piece.starts_with('{') => {
                    pattern.slots.push(Slot::new(&piece[1..piece.len() - 1], before.ends_with('(')));
                    Element::Slot(pattern.slots.len() - 1)
                }
                _ => Element::Word(spellings_of(piece).into_iter().map(Cow::Borrowed).collect()),
            };
            pattern.elements.push(element);
            pattern.spaced.push(before.ends_with(' '));
        }
        pattern
    }

    /// Its quoted name takes an object, and each parameter any expression.
    pub fn of_heading(heading: &Heading) -> Pattern {
        let mut pattern = Pattern { elements: Vec::new(), slots: Vec::new(), spaced: Vec::new() };
        let mut follows_apostrophe = false;
        for part in &heading.parts {
            let text = &part.name().text;
            let slot = |kind, label: String| Slot { kind, label: label.into(), in_brackets: false };
            match part {
                HeadingPart::Word(_) => pattern.elements.push(Element::Word(vec![text.clone().into()])),
                HeadingPart::Owner(_) => pattern.add_slot(slot(SlotKind::Object, text.clone())),
                HeadingPart::Parameter(_) => pattern.add_slot(slot(SlotKind::Value, text.to_uppercase())),
            }
            pattern.spaced.push(text != "," && text != "'" && !follows_apostrophe);
            follows_apostrophe = text == "'";
        }
        pattern
    }

    fn add_slot(&mut self, slot: Slot) {
        self.elements.push(Element::Slot(self.slots.len()));
        self.slots.push(slot);
    }

    /// A pattern of just these elements, with all the slots.
    pub fn part(&self, elements: impl IntoIterator<Item = usize>) -> Pattern {
        let (elements, spaced) = elements.into_iter().map(|at| (self.elements[at].clone(), self.spaced[at])).unzip();
        Pattern { elements, slots: self.slots.clone(), spaced }
    }

    /// Writes the phrase in its proper spelling. An optional part is written if `fill` gives text for
    /// one of its slots.
    pub fn write(&self, fill: impl FnMut(usize, &Slot) -> Option<String>) -> String {
        self.write_with_places(fill).0
    }

    /// The same, with the bytes at which each filled slot stands.
    pub fn write_with_places(
        &self,
        mut fill: impl FnMut(usize, &Slot) -> Option<String>,
    ) -> (String, Vec<std::ops::Range<usize>>) {
        let mut places = Vec::new();
        let filled: Vec<_> = self.slots.iter().enumerate().map(|(index, slot)| fill(index, slot)).collect();
        let is_filled = |element: &Element| matches!(element, Element::Slot(index) if filled[*index].is_some());
        let mut line = String::new();
        let mut at = 0;
        while let Some(element) = self.elements.get(at) {
            let is_spaced = self.spaced[at];
            at += 1;
            let piece = match element {
                Element::Optional(length) => {
                    if !self.elements[at..at + length].iter().any(is_filled) {
                        at += length;
                    }
                    continue;
                }
                Element::Word(spellings) => &spellings[0],
                Element::Slot(index) => filled[*index].as_deref().unwrap_or(""),
            };
            // A loop's name in its own brackets is written like a function's argument: `start fastloop("x")`.
            let is_loop = matches!(element, Element::Slot(index) if self.slots[*index].kind == SlotKind::Loop);
            let joins_on = !is_spaced || is_loop && piece.starts_with('(');
            if !joins_on && !line.is_empty() {
                line.push(' ');
            }
            if is_filled(element) {
                places.push(line.len()..line.len() + piece.len());
            }
            line += piece;
        }
        (line, places)
    }

    /// The phrase with a placeholder in each slot, as the reference and error messages show it.
    pub fn usage(&self, with_optional_parts: bool) -> String {
        self.write(|index, slot| (with_optional_parts || !self.is_optional(index)).then(|| slot.placeholder()))
    }

    pub fn is_optional(&self, slot: usize) -> bool {
        self.elements.iter().enumerate().any(|(at, element)| match element {
            Element::Optional(length) => self.elements[at + 1..=at + length]
                .iter()
                .any(|inner| matches!(inner, Element::Slot(index) if *index == slot)),
            _ => false,
        })
    }
}

/// A slot, a word with its choices, or any one other character.
fn first_piece(spelling: &str) -> &str {
    let length = if spelling.starts_with('{') {
        spelling.find('}').expect("a slot is closed") + 1
    } else if spelling.starts_with(|first: char| first.is_ascii_alphanumeric()) {
        spelling.find(|next: char| !next.is_ascii_alphanumeric() && next != '|').unwrap_or(spelling.len())
    } else {
        1
    };
    &spelling[..length]
}

fn spellings_of(piece: &'static str) -> Vec<&'static str> {
    match SYNONYMS.iter().find(|words| words[0] == piece) {
        Some(synonyms) => synonyms.to_vec(),
        None if piece == "|" => vec![piece],
        None => piece.split('|').collect(),
    }
}

impl Slot {
    fn new(declared: &'static str, in_brackets: bool) -> Slot {
        let (kind, label) = declared.split_once(':').map_or((declared, None), |(kind, label)| (kind, Some(label)));
        let (kind, default_label) = match kind {
            "object" => (SlotKind::Object, "A"),
            "thing" => (SlotKind::Thing, "THING"),
            "group" => (SlotKind::Group, "Group"),
            "level" => (SlotKind::Level, "Level"),
            "function" => (SlotKind::Function, "Function"),
            "loop name" => (SlotKind::LoopName, "Loop"),
            "quoted" => (SlotKind::Quoted, "Name"),
            "loop" => (SlotKind::Loop, "Loop"),
            "number" => (SlotKind::Number, "N"),
            "text" => (SlotKind::Text, "TEXT"),
            "value" => (SlotKind::Value, "VALUE"),
            "target" => (SlotKind::Target, "TARGET"),
            "values" => (SlotKind::Values, "VALUE, …"),
            "names" => (SlotKind::Names, "NAME, …"),
            "settings" => (SlotKind::Settings, "NAME = VALUE, …"),
            "count" => (SlotKind::Count, "N"),
            "colour" => (SlotKind::Colour, "#rrggbb"),
            "control" => (SlotKind::Control, "CONTROL"),
            "controls" => (SlotKind::Controls, "CONTROL, …"),
            "comparison" => (SlotKind::Comparison, "="),
            "choice" => (SlotKind::Choice, ""),
            "condition" => (SlotKind::Condition, "CONDITION"),
            other => panic!("no slot is called {other}"),
        };
        Slot { kind, label: label.unwrap_or(default_label).into(), in_brackets }
    }

    pub fn placeholder(&self) -> String {
        use SlotKind::*;
        match self.kind {
            Object | Group | Level | Function | LoopName | Quoted => format!("\"{}\"", self.label),
            Loop if self.in_brackets => format!("\"{}\"", self.label),
            Loop => format!("(\"{}\")", self.label),
            _ => self.label.to_string(),
        }
    }
}
