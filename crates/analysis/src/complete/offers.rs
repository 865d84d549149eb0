//! The names and built-ins that fit a kind of slot.

use super::{Completion, CompletionKind};
use crate::hover::type_in_words;
use fastloop_compiler::meaning::Trigger;
use fastloop_compiler::vocabulary::built_ins;
use fastloop_compiler::{Compiled, EventId, Symbol, Thing, VariableId};
use fastloop_program::{Control, SubjectId};
use fastloop_syntax::{Name, Pattern, SlotKind, quote, spell_name};
use std::ops::Range;

/// These stand around each placeholder in an offer's text.
const OPEN: char = '\u{FDD0}';
const CLOSE: char = '\u{FDD1}';

pub struct Offer {
    text: String,
    kind: CompletionKind,
    help: String,
}

/// Marks text as a placeholder, inside any quotes and brackets that it has.
pub fn placeholder(text: &str) -> String {
    let inner = text.trim_matches(['(', '"', ')']);
    text.replacen(inner, &format!("{OPEN}{inner}{CLOSE}"), 1)
}

impl Offer {
    pub fn new(kind: CompletionKind, text: impl Into<String>, help: impl Into<String>) -> Offer {
        Offer { text: text.into(), kind, help: help.into() }
    }

    /// Without its optional parts.
    pub fn of_pattern(kind: CompletionKind, pattern: &Pattern, help: &str) -> Offer {
        let text = pattern.write(|index, slot| {
            let shown = slot.placeholder();
            (!pattern.is_optional(index)).then(|| placeholder(shown.split('|').next().unwrap_or_default()))
        });
        Offer::new(kind, text, help)
    }

    pub fn at(self, replace: Range<usize>) -> Completion {
        let (mut text, mut placeholders) = (String::new(), Vec::new());
        for (at, piece) in self.text.split([OPEN, CLOSE]).enumerate() {
            placeholders.extend((at % 2 == 1).then(|| text.len()..text.len() + piece.len()));
            text += piece;
        }
        Completion { text, replace, placeholders, kind: self.kind, help: self.help }
    }
}

pub struct Scope<'a> {
    pub compiled: &'a Compiled,
    pub inside: Option<EventId>,
}

pub fn names<'a>(names: impl Iterator<Item = &'a str>, what: &str) -> Vec<Offer> {
    names.map(|name| Offer::new(CompletionKind::Name, quote(name), what)).collect()
}

pub fn keywords<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<Offer> {
    words.into_iter().map(|word| Offer::new(CompletionKind::Keyword, word, "")).collect()
}

impl Scope<'_> {
    pub fn for_slot(&self, kind: SlotKind) -> Vec<Offer> {
        let symbols = &self.compiled.symbols;
        match kind {
            SlotKind::Object => self.subjects(|_| true),
            SlotKind::Thing => {
                let mut offers = keywords(["backdrop", "platform", "ladder"]);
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
        let symbols = &self.compiled.symbols;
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

    pub fn variable(&self, text: String, id: VariableId) -> Offer {
        let holds = type_in_words(self.compiled.symbols.variable(id).value_type);
        Offer::new(CompletionKind::Value, text, format!("Holds {holds}."))
    }

    pub fn operands(&self, to_be_set: bool) -> Vec<Offer> {
        let symbols = &self.compiled.symbols;
        let mut offers = if to_be_set { Vec::new() } else { self.parameters().unwrap_or_default() };
        offers.extend(symbols.globals.iter().map(|(name, id)| self.variable(spell_name(&name.text), id)));
        for subject in &symbols.subjects {
            let written = |name: &Name| format!("{}({})", spell_name(&name.text), quote(&subject.name));
            offers.extend(subject.values.iter().map(|(name, id)| self.variable(written(name), id)));
        }
        let fitting = built_ins().filter(|phrase| !to_be_set || phrase.help.contains("Can be set"));
        offers.extend(fitting.map(|phrase| Offer::of_pattern(CompletionKind::BuiltIn, phrase.pattern(), phrase.help)));
        offers
    }

    fn parameters(&self) -> Option<Vec<Offer>> {
        let Compiled { outline, mentions, sources, .. } = self.compiled;
        let mut event = outline.events.get(self.inside? as usize)?;
        while let Some(parent) = event.parent {
            event = outline.event(parent);
        }
        let Trigger::Call(_) = event.trigger? else { return None };
        let trigger = outline.clause(event.conditions.start).text;
        let offers = mentions.iter().filter_map(|&(span, symbol)| match symbol {
            Symbol::Variable(id) if span.file == trigger.file && trigger.range().contains(&span.range().start) => {
                Some(self.variable(sources.text(span).str.to_owned(), id))
            }
            _ => None,
        });
        Some(offers.collect())
    }
}
