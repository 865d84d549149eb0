//! The names and built-ins that fit a kind of slot.

use super::{Completion, CompletionKind};
use crate::hover::{help_of, type_in_words};
use fastloop_compiler::vocabulary::built_ins;
use fastloop_compiler::{Compiled, Event, EventId, Thing, VariableId, property_named};
use fastloop_program::{Control, SubjectId};
use fastloop_syntax::{Name, Pattern, SlotKind, Token, TokenKind, quote, spell_name};
use std::ops::Range;

/// A completion that does not yet know what it replaces.
pub struct Offer {
    text: String,
    placeholders: Vec<Range<usize>>,
    kind: CompletionKind,
    help: String,
}

impl Offer {
    pub fn new(kind: CompletionKind, text: impl Into<String>, help: impl Into<String>) -> Offer {
        Offer { text: text.into(), placeholders: Vec::new(), kind, help: help.into() }
    }

    /// Without its optional parts.
    pub fn of_pattern(kind: CompletionKind, pattern: &Pattern, help: &str) -> Offer {
        let (text, places) = pattern.write_with_places(|index, slot| match slot.kind {
            _ if pattern.is_optional(index) => None,
            SlotKind::Choice => slot.label.split('|').next().map(str::to_owned),
            _ => Some(slot.placeholder()),
        });
        Offer::new(kind, text, help).with_placeholders(places)
    }

    /// The user types over what is inside any quotes and brackets that these parts have.
    pub fn with_placeholders(mut self, parts: impl IntoIterator<Item = Range<usize>>) -> Offer {
        const WRAPPING: [char; 3] = ['(', '"', ')'];
        for part in parts {
            let unopened = self.text[part.clone()].trim_start_matches(WRAPPING);
            let start = part.end - unopened.len();
            self.placeholders.push(start..start + unopened.trim_end_matches(WRAPPING).len());
        }
        self
    }

    pub fn at(self, replace: Range<usize>) -> Completion {
        Completion { text: self.text, replace, placeholders: self.placeholders, kind: self.kind, help: self.help }
    }
}

pub struct Scope<'a> {
    pub game: &'a Compiled,
    pub inside: Option<EventId>,
    /// Its `self`, if that is not the event's.
    pub own: Option<SubjectId>,
}

pub fn names<'a>(names: impl Iterator<Item = &'a str>, what: &str) -> Vec<Offer> {
    names.map(|name| Offer::new(CompletionKind::Name, quote(name), what)).collect()
}

pub fn keywords<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<Offer> {
    words.into_iter().map(|word| Offer::new(CompletionKind::Keyword, word, "")).collect()
}

impl Scope<'_> {
    pub fn for_slot(&self, kind: SlotKind) -> Vec<Offer> {
        let symbols = &self.game.symbols;
        match kind {
            SlotKind::Object => self.instances(|_| true),
            SlotKind::Thing => {
                let kinds = [
                    ("backdrop", "Any wall, floor, ground or obstacle, such as a solid tile."),
                    ("platform", "Any tile or backdrop that is jumped through from below."),
                    ("ladder", "Any tile or backdrop that is climbed."),
                ];
                let mut offers = Vec::from(kinds.map(|(word, help)| Offer::new(CompletionKind::Keyword, word, help)));
                offers.extend(self.own().map(|own| self.self_offer(own)));
                offers.extend(self.things(|_| true));
                offers
            }
            SlotKind::Group => names(symbols.groups.names(), "A group."),
            SlotKind::Level => names(symbols.levels.names(), "A level."),
            SlotKind::Function => names(symbols.functions.names(), "A function."),
            SlotKind::LoopName | SlotKind::Loop => names(symbols.loops.names(), "A loop."),
            SlotKind::Number | SlotKind::Text | SlotKind::Value | SlotKind::Values => self.operands(false),
            SlotKind::Target => self.operands(true),
            SlotKind::Comparison => keywords(["=", "<>", "<", "<=", ">", ">="]),
            SlotKind::Control | SlotKind::Controls => {
                let mut controls: Vec<_> = Control::all().collect();
                controls.sort_by_key(|control| (control.player() > Some(1), control.key_name().is_some()));
                controls.iter().map(|control| Offer::new(CompletionKind::Control, control.to_string(), "")).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn things(&self, keep: impl Fn(Thing) -> bool) -> Vec<Offer> {
        let symbols = &self.game.symbols;
        let what = |thing| match thing {
            Thing::Subject(subject) if symbols.is_family(subject) => "A family.",
            Thing::Subject(_) => "An object.",
            _ => "A backdrop.",
        };
        let kept = symbols.things.iter().filter(|&(_, thing)| keep(thing));
        kept.map(|(name, thing)| Offer::new(CompletionKind::Name, quote(&name.text), what(thing))).collect()
    }

    pub fn subjects(&self, keep: impl Fn(SubjectId) -> bool) -> Vec<Offer> {
        self.things(|thing| matches!(thing, Thing::Subject(subject) if keep(subject)))
    }

    /// The same, with `self` if there is one.
    pub fn instances(&self, keep: impl Fn(SubjectId) -> bool) -> Vec<Offer> {
        let mut offers = Vec::from_iter(self.own().filter(|&own| keep(own)).map(|own| self.self_offer(own)));
        offers.extend(self.subjects(keep));
        offers
    }

    fn self_offer(&self, own: SubjectId) -> Offer {
        let help = format!("The {} that these events are running for.", quote(&self.game.symbols.subject(own).name));
        Offer::new(CompletionKind::Name, "self", help)
    }

    pub fn own(&self) -> Option<SubjectId> {
        self.own.filter(|&own| own < self.game.symbols.subjects.len_idx()).or_else(|| self.event()?.own)
    }

    fn event(&self) -> Option<&Event> {
        // It may be of an older text.
        self.game.outline.events.get(self.inside?)
    }

    pub fn variable(&self, text: String, id: VariableId) -> Offer {
        let holds = type_in_words(self.game.symbols.variable(id).value_type);
        match help_of(self.game, id) {
            "" => Offer::new(CompletionKind::Value, text, format!("Holds {holds}.")),
            help => Offer::new(CompletionKind::Value, text, help),
        }
    }

    pub fn constants(&self) -> Vec<Offer> {
        let symbols = &self.game.symbols;
        symbols.constants.keys().map(|&id| self.variable(spell_name(&symbols.variable(id).name.text), id)).collect()
    }

    /// What a `with` can name: the values of the first object among the tokens.
    pub fn settings(&self, before: &[Token<'_>]) -> Vec<Offer> {
        let symbols = &self.game.symbols;
        let owner = before.iter().find(|token| token.kind == TokenKind::Quoted);
        let Some(Thing::Subject(subject)) = owner.and_then(|owner| symbols.things.get(&Name::read(owner.text).text))
        else {
            return Vec::new();
        };
        symbols.subject(subject).values.iter().map(|(name, id)| self.variable(spell_name(&name.text), id)).collect()
    }

    pub fn operands(&self, to_be_set: bool) -> Vec<Offer> {
        let symbols = &self.game.symbols;
        let mut offers = self.locals();
        if let Some(own) = self.own() {
            offers
                .extend(symbols.subject(own).values.iter().map(|(name, id)| self.variable(spell_name(&name.text), id)));
            let properties = built_ins()
                .filter(|phrase| property_named(phrase.name()).is_some() && (!to_be_set || phrase.can_be_set()));
            offers.extend(properties.map(|phrase| Offer::new(CompletionKind::BuiltIn, phrase.name(), phrase.help)));
        }
        let globals = symbols.globals.iter().filter(|(_, id)| !to_be_set || !symbols.constants.contains_key(id));
        offers.extend(globals.map(|(name, id)| self.variable(spell_name(&name.text), id)));
        for (_, subject) in symbols.named_subjects() {
            let written = |name: &Name| format!("{}({})", spell_name(&name.text), quote(&subject.name));
            offers.extend(subject.values.iter().map(|(name, id)| self.variable(written(name), id)));
        }
        let fitting = built_ins().filter(|phrase| !to_be_set || phrase.can_be_set());
        offers.extend(fitting.map(|phrase| Offer::of_pattern(CompletionKind::BuiltIn, phrase.pattern(), phrase.help)));
        offers
    }

    /// With the parameters, the innermost first.
    fn locals(&self) -> Vec<Offer> {
        let Some(event) = self.event() else { return Vec::new() };
        let outline = &self.game.outline;
        let mut locals = outline.locals_at(event.conditions.start, &self.game.symbols);
        locals.extend(self.inside.into_iter().flat_map(|id| outline.locals_of(id)));
        locals.iter().rev().map(|&(name, id)| self.variable(spell_name(&name.text), id)).collect()
    }
}
