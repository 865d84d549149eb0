//! A clause as a form with a field for each parameter, all read from the vocabulary.

mod captions;
mod launching;
mod offered;
mod search;
mod trial;
mod wording;

pub use captions::{Holds, in_plain_words};
pub use search::Fit;
pub use trial::{Trial, Trouble};
pub use wording::Wording;

use fastloop_analysis::are_worded_alike;
use fastloop_compiler::vocabulary::recognise;
use fastloop_compiler::{Compiled, Thing};
use fastloop_program::SubjectId;
use fastloop_syntax::{
    ArgumentKind, Arguments, Name, Role, Slot, SlotKind, Text, TokenKind, checked_tokens, quote, tokens,
};

/// What a form's field holds for the instance that its event runs for.
pub const SELF: &str = "self";

#[derive(Clone)]
pub struct Form {
    pub phrase: Wording,
    /// One for each slot. A name stands without its quotes.
    pub fields: Vec<String>,
    pub is_negated: bool,
}

/// Whether the slot holds a quoted name, which a form shows bare.
pub fn is_named(kind: SlotKind) -> bool {
    let placeholder = Slot { kind, label: "".into(), in_brackets: false }.placeholder();
    kind == SlotKind::Thing || placeholder.contains('"')
}

pub fn unquoted(text: &str) -> String {
    let inner = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    match tokens(Text::lone(inner)).collect::<Vec<_>>()[..] {
        [only] if only.kind == TokenKind::Quoted && !stands_bare(&Name::read(only.text).text) => {
            Name::read(only.text).text
        }
        _ => text.to_owned(),
    }
}

fn stands_bare(word: &str) -> bool {
    ["backdrop", "platform", "ladder", SELF].contains(&word)
}

fn subject_named(compiled: &Compiled, name: &str, own: Option<SubjectId>) -> Option<SubjectId> {
    match compiled.symbols.things.get(name) {
        _ if name.eq_ignore_ascii_case(SELF) && own.is_some() => own,
        Some(Thing::Subject(subject)) => Some(subject),
        Some(Thing::Backdrop(_)) | None => None,
    }
}

impl Form {
    pub fn read(compiled: &Compiled, role: Role, words: &str, own: Option<SubjectId>) -> Option<Form> {
        let text = Text::lone(words);
        let tokens = checked_tokens(text).ok()?;
        let symbols = &compiled.symbols;
        // The built-in `while` holds a whole condition.
        for reading in symbols.phrases.readings(role, text, &tokens).into_iter().filter(|reading| !reading.is_while) {
            let owner = reading.arguments.iter().flatten().find_map(|argument| match &argument.kind {
                ArgumentKind::Name(name) => subject_named(compiled, &name.text, own),
                _ => None,
            });
            if let Some(id) =
                owner.map_or(Some(reading.phrase), |owner| symbols.phrases.meant_for(reading.phrase, owner, symbols))
            {
                let phrase = Wording::Own(symbols.phrases.get(id).clone().into());
                return Some(Form::filled(phrase, &reading.arguments, text, reading.negation.is_some()));
            }
        }
        let found = recognise(role, text, &tokens, text.span, false).ok()?;
        Some(Form::filled(Wording::BuiltIn(found.phrase), &found.arguments, text, found.negation.is_some()))
    }

    fn filled(phrase: Wording, arguments: &Arguments, text: Text<'_>, is_negated: bool) -> Form {
        let field = |(argument, slot): (&Option<fastloop_syntax::Argument>, &Slot)| {
            let written = argument.as_ref().map_or("", |argument| text.part(argument.span).str);
            match unquoted(written) {
                _ if !is_named(slot.kind) => written.to_owned(),
                same if same == written && slot.kind == SlotKind::Loop && !written.starts_with('(') => {
                    format!("({written})")
                }
                bare => bare,
            }
        };
        let fields = arguments.iter().zip(phrase.slots()).map(field).collect();
        Form { phrase, fields, is_negated }
    }

    pub fn slots(&self) -> &[Slot] {
        self.phrase.slots()
    }

    /// Whether that name may stand in a field. A sheet's own phrase is for some objects only.
    pub fn admits(&self, compiled: &Compiled, index: usize, name: &str, own: Option<SubjectId>) -> bool {
        if self.slots()[index].label == "DIRECTION" {
            return ["up", "down", "left", "right"].contains(&name);
        }
        let (Wording::Own(phrase), SlotKind::Object) = (&self.phrase, self.slots()[index].kind) else { return true };
        let symbols = &compiled.symbols;
        let mut alike = symbols.phrases.iter().filter(|(_, other)| are_worded_alike(&other.heading, &phrase.heading));
        subject_named(compiled, name, own).is_some_and(|named| alike.any(|(_, other)| other.covers(named, symbols)))
    }

    /// Fills its gaps from a form that was given up for it: objects and backdrops in order, and the rest by what they
    /// hold.
    pub fn take_fields_of(&mut self, earlier: &Form, compiled: &Compiled, own: Option<SubjectId>) {
        for index in 0..self.fields.len() {
            let (kind, caption) = (self.slots()[index].kind, self.caption(index));
            let is_alike = |&from: &usize| earlier.slots()[from].kind == kind && earlier.caption(from) == caption;
            if self.fields[index].is_empty()
                && !matches!(kind, SlotKind::Object | SlotKind::Thing)
                && let Some(from) = (0..earlier.fields.len()).find(is_alike)
            {
                self.fields[index].clone_from(&earlier.fields[from]);
            }
        }
        for (index, from) in self.places_for_things().into_iter().zip(earlier.places_for_things()) {
            let name = &earlier.fields[from];
            let fits = match self.slots()[index].kind {
                SlotKind::Thing => !name.is_empty() && stands_bare(&self.fields[index]),
                _ => self.fields[index].is_empty() && subject_named(compiled, name, own).is_some(),
            };
            if fits && self.admits(compiled, index, name, own) {
                self.fields[index].clone_from(name);
            }
        }
    }

    fn places_for_things(&self) -> Vec<usize> {
        let is_for_thing = |&index: &usize| {
            matches!(self.slots()[index].kind, SlotKind::Object | SlotKind::Thing) && !self.phrase.is_optional(index)
        };
        (0..self.fields.len()).filter(is_for_thing).collect()
    }

    /// The first field that must be filled and is not.
    pub fn first_gap(&self) -> Option<usize> {
        (0..self.fields.len()).find(|&index| self.fields[index].trim().is_empty() && !self.phrase.is_optional(index))
    }

    pub fn words(&self) -> String {
        let words = self.phrase.write(|index, slot| {
            let field = self.fields[index].trim();
            if field.is_empty() {
                return None;
            }
            let quoted = if field.starts_with(['"', '“']) { field.to_owned() } else { quote(field) };
            Some(match slot.kind {
                SlotKind::Loop if field.starts_with('(') => field.to_owned(),
                SlotKind::Loop => format!("({quoted})"),
                SlotKind::Thing if stands_bare(field) => field.to_owned(),
                SlotKind::Object if field.eq_ignore_ascii_case(SELF) => SELF.to_owned(),
                kind if is_named(kind) => quoted,
                _ => field.to_owned(),
            })
        });
        if self.is_negated { format!("NEGATE: {words}") } else { words }
    }

    /// How the picker lists it: the object by name, and a word for each other parameter.
    pub fn summary(&self) -> String {
        self.phrase.write(|index, slot| match slot.kind {
            _ if self.phrase.is_optional(index) => None,
            SlotKind::Object if !self.fields[index].is_empty() => Some(self.fields[index].clone()),
            SlotKind::Comparison => Some("=".into()),
            SlotKind::Choice => Some(slot.label.replace('|', " or ")),
            _ => Some(format!("‹{}›", self.caption(index).to_lowercase())),
        })
    }
}
