//! What each field of a form holds, what it is called, and which of the game's names fit it.

use super::{Form, Wording, subject_named};
use fastloop_compiler::Compiled;
use fastloop_program::SubjectId;
use fastloop_syntax::{Element, HeadingPart, Pattern, Slot, SlotKind, spell_name};

/// What a quoted name stands for, where its kind of slot does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Sound,
    Animation,
    Point,
    List,
    Grid,
}

impl Holds {
    /// Such a slot's label is an example of what goes there.
    pub fn of(slot: &Slot) -> Option<Holds> {
        match (slot.kind, &*slot.label) {
            (SlotKind::Quoted, "Run") => Some(Holds::Animation),
            (SlotKind::Quoted, "Point") => Some(Holds::Point),
            (SlotKind::Quoted, "List") => Some(Holds::List),
            (SlotKind::Quoted, "Grid") => Some(Holds::Grid),
            (SlotKind::Quoted, file) if file.ends_with(".wav") || file.ends_with(".ogg") => Some(Holds::Sound),
            _ => None,
        }
    }
}

/// The nearest words before and after a slot.
fn neighbours(pattern: &Pattern, slot: usize) -> [&str; 2] {
    fn word(element: &Element) -> Option<&str> {
        let Element::Word(spellings) = element else { return None };
        Some(&*spellings[0]).filter(|word| word.starts_with(char::is_alphabetic))
    }
    let elements = &pattern.elements;
    let Some(at) = elements.iter().position(|it| matches!(it, Element::Slot(index) if *index == slot)) else {
        return [""; 2];
    };
    [elements[..at].iter().rev().find_map(word), elements.get(at + 1).and_then(word)].map(Option::unwrap_or_default)
}

fn in_small_letters(label: &str) -> String {
    let label = label.trim_end_matches(", …");
    if label.chars().count() == 1 || label != label.to_uppercase() {
        return label.to_owned();
    }
    let (first, rest) = label.split_at(label.ceil_char_boundary(1));
    first.to_owned() + &rest.to_lowercase()
}

/// What stands between backticks is put in quotes if it is several words, which would else run into the sentence.
pub fn in_plain_words(help: &str) -> String {
    let mut plain = String::new();
    for (at, part) in help.split('`').enumerate() {
        // Only the text marks its conditions and actions so.
        let unmarked = part.strip_prefix("+ ").or(part.strip_prefix("- "));
        let part = unmarked.filter(|_| at % 2 == 1).unwrap_or(part);
        if at % 2 == 1 && part.contains(' ') && !part.contains('"') {
            plain += &format!("“{part}”");
        } else {
            plain += part;
        }
    }
    plain
}

impl Form {
    /// What the form calls a field. A sheet's own phrase has named its own.
    pub fn caption(&self, index: usize) -> String {
        if let Wording::Own(phrase) = &self.phrase
            && let Some(slot) =
                phrase.heading.parts.iter().filter(|part| !matches!(part, HeadingPart::Word(_))).nth(index)
        {
            return slot.name().text.clone();
        }
        let slots = self.slots();
        let slot = &slots[index];
        let [before, after] = self.phrase.pattern().map_or([""; 2], |pattern| neighbours(pattern, index));
        let has_list = slots.iter().any(|slot| Holds::of(slot) == Some(Holds::List));
        let is_first_colour = slots.iter().position(|slot| slot.kind == SlotKind::Colour) == Some(index);
        let caption = match (slot.kind, &*slot.label) {
            (_, "music.ogg") => "Music",
            _ if Holds::of(slot) == Some(Holds::Sound) => "Sound",
            _ if Holds::of(slot) == Some(Holds::Animation) => "Animation",
            (SlotKind::Object, "A") if self.shooter().is_some() => "Launcher",
            (SlotKind::Object, "B") if self.shooter().is_some() => "Aimed at",
            (SlotKind::Object, "A") => "Object",
            (SlotKind::Object, "B") => "Other object",
            (SlotKind::Thing, _) => "Object or backdrop",
            (SlotKind::Target, "TARGET") => "What to change",
            (SlotKind::Colour, _) if is_first_colour => "Colour",
            (SlotKind::Colour, _) => "Other colour",
            (SlotKind::Comparison, _) => "Comparison",
            (SlotKind::Choice, _) => "Which",
            (SlotKind::Settings, _) => "Starting values",
            (SlotKind::Names, _) => "Names of its values",
            (SlotKind::Values, _) => "Values",
            (_, "N" | "COUNT") if after == "times" => "How many times",
            (_, "N") if after == "frames" => "Frames",
            (_, "N") if after == "ms" => "Milliseconds",
            (_, "N") if before == "frame" => "Frame",
            (_, "N") if before == "channel" || before == "volume" => "Channel",
            (_, "N") if has_list => "Place in the list",
            (_, "N") => "Number",
            (_, "TEXT") if before == "event" => "Name of the event",
            (_, "TEXT") if before == "named" => "Name",
            (_, "DX") => "X offset",
            (_, "DY") => "Y offset",
            (_, "R") => "Red",
            (_, "G") => "Green",
            (_, "B") => "Blue",
            (_, "LEFT") => "Value",
            (_, "RIGHT") => "Other value",
            (_, "CELL") => "Cell size",
            (_, label) => return in_small_letters(label),
        };
        caption.to_owned()
    }

    /// Its phrase's help, with what the fields hold, or else their captions, where that says A and B.
    pub fn help(&self) -> String {
        let help = in_plain_words(self.phrase.help());
        let mut words = Vec::new();
        for word in help.split(' ') {
            let (letter, rest) = word.split_at(word.find(|it: char| !it.is_alphanumeric()).unwrap_or(word.len()));
            let starts_sentence = words.last().is_none_or(|last: &String| last.ends_with('.'));
            let is_meant = |slot: &Slot| slot.kind == SlotKind::Object && slot.label == letter;
            let is_letter = letter == "B" || letter == "A" && !(starts_sentence && rest.is_empty());
            words.push(match self.slots().iter().position(is_meant).filter(|_| is_letter && !self.phrase.is_own()) {
                Some(index) if self.fields[index].trim().is_empty() => {
                    format!("‹{}›{rest}", self.caption(index).to_lowercase())
                }
                Some(index) => format!("{}{rest}", self.fields[index].trim()),
                None => word.to_owned(),
            });
        }
        words.join(" ")
    }

    /// The game's names that fit a field, where they depend on the form's other fields or on its label.
    pub fn names_for(&self, index: usize, compiled: &Compiled, own: Option<SubjectId>) -> Vec<String> {
        let symbols = &compiled.symbols;
        let slots = self.slots();
        let object = slots.iter().position(|slot| slot.kind == SlotKind::Object);
        let subject = object.and_then(|object| subject_named(compiled, self.fields[object].trim(), own));
        // In `point "Gun" of "A"` the owner follows, and in `point X("A", "Gun")` it is the only object.
        let owner = (index..slots.len()).find(|&at| slots[at].kind == SlotKind::Object).or(object);
        let owner = owner.and_then(|owner| subject_named(compiled, self.fields[owner].trim(), own));
        let is_of_owner = |point: &&str| owner.is_none_or(|owner| symbols.points_of(owner).any(|its| its == *point));
        let lists = |is_grid: bool| {
            let alike = symbols.lists.iter().filter(|(_, list)| list.grid.is_some() == is_grid);
            alike.map(|(name, _)| name.text.clone()).collect()
        };
        match (Holds::of(&slots[index]), subject) {
            (Some(Holds::Animation), Some(subject)) => {
                symbols.animations_of(subject).map(|id| symbols.animations.name(id).text.clone()).collect()
            }
            (Some(Holds::Animation), None) => symbols.animations.names().map(str::to_owned).collect(),
            (Some(Holds::Point), _) => symbols.points.names().filter(is_of_owner).map(str::to_owned).collect(),
            (Some(Holds::List), _) => lists(false),
            (Some(Holds::Grid), _) => lists(true),
            (None, Some(subject)) if slots[index].kind == SlotKind::Settings => {
                symbols.subject(subject).values.names().map(|name| format!("{} = 0", spell_name(name))).collect()
            }
            _ => Vec::new(),
        }
    }
}
