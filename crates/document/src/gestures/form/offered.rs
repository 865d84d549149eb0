//! The forms that the picker lists for an object, or for the whole game.

use super::wording::{Deed, Shortcut};
use super::{Form, SELF, Wording, subject_named};
use fastloop_analysis::Analysis;
use fastloop_compiler::Compiled;
use fastloop_compiler::vocabulary::{built_ins, phrases};
use fastloop_program::{SubjectId, Type};
use fastloop_syntax::{FileId, Role, Slot, SlotKind, quote, spell_name};

/// Its first value, or else its text or its place.
fn likeliest_value(compiled: &Compiled, object: &str, own: Option<SubjectId>) -> String {
    let mut name = "X position";
    if let Some(subject) = subject_named(compiled, object, own) {
        let drawn =
            compiled.program.as_ref().and_then(|program| program.objects.get(compiled.symbols.named(subject).index()));
        if let Some(first) = compiled.symbols.subject(subject).values.names().next() {
            name = first;
        } else if drawn.is_some_and(|it| it.is_text) {
            name = "text";
        }
    }
    value_of(name, object, own)
}

pub(super) fn value_of(name: &str, object: &str, own: Option<SubjectId>) -> String {
    if object == SELF && own.is_some() { spell_name(name) } else { format!("{}({})", spell_name(name), quote(object)) }
}

impl Form {
    /// The sheet's own phrases that can be about that object, or else all of them.
    fn own_offered(compiled: &Compiled, role: Role, object: Option<&str>, own: Option<SubjectId>) -> Vec<Form> {
        let symbols = &compiled.symbols;
        let mut forms = Vec::new();
        for (id, phrase) in symbols.phrases.iter().filter(|(_, phrase)| phrase.role() == role) {
            let is_for = |subject: Option<SubjectId>| {
                subject.is_some_and(|subject| symbols.phrases.meant_for(id, subject, symbols) == Some(id))
            };
            let named = match object {
                Some(object) if is_for(subject_named(compiled, object, own)) => object,
                Some(_) => continue,
                None if is_for(own) => SELF,
                None => phrase.heading.owner().map_or("", |owner| &owner.text),
            };
            let start = |slot: &Slot| if slot.kind == SlotKind::Object { named.to_owned() } else { String::new() };
            let fields = phrase.pattern.slots.iter().map(start).collect();
            forms.push(Form { phrase: Wording::Own(phrase.clone().into()), fields, is_negated: false });
        }
        forms
    }

    /// The phrases that can be about that object, or else all, each with its likely values. The sheet's own come first.
    /// `has_self` is what `self` is where the clause will stand.
    pub fn offered(compiled: &Compiled, role: Role, object: Option<&str>, has_self: Option<SubjectId>) -> Vec<Form> {
        let value = object.map(|object| likeliest_value(compiled, object, has_self)).unwrap_or_default();
        let mut forms = Form::own_offered(compiled, role, object, has_self);
        for phrase in phrases(role) {
            let pattern = phrase.pattern();
            let compares = pattern.slots.iter().any(|slot| slot.kind == SlotKind::Comparison);
            let is_for_object = |index: &usize| {
                compares
                    || matches!(pattern.slots[*index].kind, SlotKind::Object | SlotKind::Target)
                        && !pattern.is_optional(*index)
            };
            let own = (0..pattern.slots.len()).find(is_for_object);
            if object.is_some() && own.is_none() {
                continue;
            }
            let start = |(index, slot): (usize, &Slot)| match slot.kind {
                SlotKind::Object if own == Some(index) => {
                    object.or(has_self.map(|_| SELF)).unwrap_or_default().to_owned()
                }
                _ if own == Some(index) => value.clone(),
                _ if pattern.is_optional(index) => String::new(),
                SlotKind::Thing => "backdrop".into(),
                SlotKind::Comparison => "=".into(),
                SlotKind::Choice => slot.label.split('|').next().unwrap_or_default().into(),
                SlotKind::Colour => "#ffffff".into(),
                _ => String::new(),
            };
            let fields = pattern.slots.iter().enumerate().map(start).collect();
            let form = Form { phrase: Wording::BuiltIn(phrase), fields, is_negated: false };
            // Whoever chooses the hero and then "shoot" does not mean him to be the bullet.
            forms.extend(form.turned_about(compiled, has_self).filter(|turned| turned.fields != form.fields));
            forms.push(form);
        }
        forms.extend(Form::about_values(compiled, role, object, has_self));
        forms.extend(Form::about_properties(role, object, has_self));
        forms
    }

    /// For the object's values, or else the globals. Those that an included sheet does not explain are its own business.
    fn about_values(compiled: &Compiled, role: Role, object: Option<&str>, own: Option<SubjectId>) -> Vec<Form> {
        let symbols = &compiled.symbols;
        let (values, category) = match object.and_then(|object| subject_named(compiled, object, own)) {
            Some(subject) => (&symbols.subject(subject).values, "Its values"),
            None => (&symbols.globals, "Globals"),
        };
        let mut forms = Vec::new();
        for (name, id) in values.iter().filter(|(_, id)| !symbols.constants.contains_key(id)) {
            let help = Analysis::of(compiled).help_of(id);
            if help.is_empty() && name.span.file != FileId::MAIN {
                continue;
            }
            let deeds: &[Deed] = match (role, symbols.variable(id).value_type) {
                (Role::Condition, _) => &[Deed::Compare],
                (Role::Action, Type::Text) => &[Deed::Set],
                (Role::Action, _) if name.span.file != FileId::MAIN => &[Deed::Set],
                (Role::Action, _) => &[Deed::Set, Deed::Add, Deed::Subtract],
            };
            let written = object.map_or_else(|| spell_name(&name.text), |object| value_of(&name.text, object, own));
            forms.extend(deeds.iter().map(|&deed| Form::of(Shortcut::of_value(deed, &written, help, category), "")));
        }
        forms
    }

    /// An action for each property that can be set, or a condition for each that needs no more than its object.
    fn about_properties(role: Role, object: Option<&str>, own: Option<SubjectId>) -> Vec<Form> {
        let mut forms = Vec::new();
        for phrase in built_ins() {
            let slots = &phrase.pattern().slots;
            let is_object = |slot: &Slot| slot.kind == SlotKind::Object;
            let deed = match role {
                Role::Action if phrase.can_be_set() => Deed::Set,
                Role::Condition if slots.iter().all(is_object) && phrase.category != "Text" => Deed::Compare,
                _ => continue,
            };
            if object.is_none() || slots.iter().any(is_object) {
                let object = object.or(own.map(|_| SELF)).unwrap_or_default();
                forms.push(Form::of(Shortcut::of_property(deed, phrase), object));
            }
        }
        forms
    }

    fn of(shortcut: Shortcut, object: &str) -> Form {
        let phrase = Wording::Shortcut(shortcut.into());
        let start = |slot: &Slot| match slot.kind {
            SlotKind::Object => object.to_owned(),
            SlotKind::Comparison => "=".to_owned(),
            _ => String::new(),
        };
        Form { fields: phrase.slots().iter().map(start).collect(), phrase, is_negated: false }
    }
}
