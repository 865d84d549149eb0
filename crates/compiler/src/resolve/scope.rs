//! What a name means because of where its clause stands: locals, parameters and `self`.

use super::{Resolved, Resolver};
use crate::meaning::{Field, TermId, TermKind};
use crate::vocabulary::{self, Phrase, Slots};
use crate::{Symbol, Thing, VariableId};
use fastloop_program::SubjectId;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, SlotKind};

/// These are about all of an object's instances, so bare they would mislead.
const NOT_PROPERTIES: [&str; 2] = ["count", "selected count"];

/// The built-in that a bare name may be, where there is a `self`.
pub fn property_named(name: &str) -> Option<&'static Phrase> {
    let phrase = vocabulary::built_in(name)?;
    let takes_object = matches!(&phrase.pattern().slots[..], [only] if only.kind == SlotKind::Object);
    if takes_object && !NOT_PROPERTIES.contains(&phrase.name()) { Some(phrase) } else { None }
}

pub(super) fn misplaced_self(name: &Name) -> Diagnostic {
    Diagnostic::error(DiagnosticCode::MisplacedSelf, name.span, "there is no `self` here").help(
        "Name the object in double quotes. Or put the event between `group \"Moving\" for each \"Player\"` and `end group`, where `self` is each Player in turn.",
    )
}

impl Resolver<'_> {
    /// It lasts for the rest of the present event.
    pub fn declare_local(&mut self, name: &Name, variable: VariableId) -> Resolved<()> {
        self.locals.last_mut().expect("a clause is in an event").declare(name, variable)?;
        self.report.mentions.push((name.span, Symbol::Variable(variable)));
        Ok(())
    }

    /// `self`, if the name is that word and there is one.
    pub fn own_named(&self, name: &Name) -> Option<SubjectId> {
        if name.is_self() { self.own } else { None }
    }

    pub fn thing(&mut self, name: &Name) -> Resolved<Thing> {
        match self.own_named(name) {
            Some(own) => Ok(Thing::Subject(own)),
            None if name.is_self() && self.symbols.things.get(&name.text).is_none() => Err(misplaced_self(name)),
            None if self.own.is_some() && name.text.eq_ignore_ascii_case("self") => {
                self.symbols.thing_or(name, || "Write self without the quotes.".to_owned(), self.report)
            }
            None => self.symbols.thing(name, self.report),
        }
    }

    pub(super) fn local(&self, name: &Name) -> Option<VariableId> {
        self.locals.iter().rev().find_map(|locals| locals.get(&name.text))
    }

    /// `None` if the bare name is no value or property of `self`.
    pub(super) fn of_self(&mut self, name: &Name) -> Option<Resolved<TermId>> {
        let own = self.own?;
        if name.is_self() {
            let error = Diagnostic::error(DiagnosticCode::WrongKind, name.span, "`self` is an instance, not a value");
            return Some(Err(error.help("Name one of its values, such as `X position` or `id`.")));
        }
        if let Some(variable) = self.symbols.subject(own).values.get(&name.text) {
            self.report.mentions.push((name.span, Symbol::Variable(variable)));
            return Some(Ok(self.term(TermKind::Field(own, Field::Value(variable)), name.span)));
        }
        let property = property_named(&name.text)?;
        // A game's own global must not change what an included sheet means.
        if self
            .symbols
            .globals
            .get(&name.text)
            .is_some_and(|id| self.symbols.variable(id).name.span.file == name.span.file)
        {
            return None;
        }
        let owner = Name { text: self.symbols.subject(own).name.clone(), span: name.span };
        Some(
            property.lower(&mut Slots::of_self(self, own, &owner)).map(|meaning| self.name_built_in(property, meaning)),
        )
    }
}
