//! Animation, and the looks that change as the game runs.

use super::Section;
use super::slots::Slots;
use crate::Symbol;
use crate::meaning::Input::{self, Constant, Instance, Term};
use crate::meaning::{Meaning, Native, TermId};
use crate::resolve::{Resolved, value_of};
use fastloop_program::{Ability, Column, ObjectId, PROPERTIES, Senses, SubjectId, Type};
use fastloop_syntax::{DiagnosticCode, Name, nearest};
use std::borrow::Cow;

pub(super) fn conditions(section: &mut Section) {
    section.category("Animation");
    section.add(
        &["animation {quoted:Run} of {object} is playing"],
        "That is the instance's present animation, and it has not finished.",
        |s| animation(s).and_then(|inputs| s.native_test(reading_pictures("animation is playing", inputs))),
    );
    section.add(
        &["animation {quoted:Run} of {object} has|is finished"],
        "That is the instance's present animation, it plays `once`, and its last frame has had its time.",
        |s| animation(s).and_then(|inputs| s.native_test(reading_pictures("animation has finished", inputs))),
    );
}

pub(super) fn actions(section: &mut Section) {
    section.category("Animation");
    section.add(
        &["play animation {quoted:Run} on|of {object}"],
        "Starts that animation, unless it is the instance's present one.",
        |s| animation(s).and_then(|inputs| s.native_action(Native::new("play animation", inputs))),
    );
    section.add(&["restart animation of {object}"], "Goes back to the first frame of the present animation.", |s| {
        let first = s.constant(1);
        show_frame(s, first, 0)
    });
    section.add(&["show frame {number} of {object}"], "Goes to that frame of the present animation, from 1.", |s| {
        let frame = s.whole(0)?;
        show_frame(s, frame, 1)
    });
}

pub(super) fn expressions(section: &mut Section) {
    section.category("Looks");
    section.add_settable(
        &["angle({object})"],
        "Degrees clockwise around its hot spot. Its mask turns too. Can be set.",
        |s| s.property_expression(Column::ANGLE),
    );
    section.add_settable(&["scale({object})"], "Its size, from its hot spot: 1 is as declared. Can be set.", |s| {
        s.property_expression(Column::SCALE)
    });
    section.add_settable(&["X scale({object})"], "Stretches its width, on top of `scale`. Can be set.", |s| {
        s.property_expression(Column::X_SCALE)
    });
    section.add_settable(&["Y scale({object})"], "Stretches its height, on top of `scale`. Can be set.", |s| {
        s.property_expression(Column::Y_SCALE)
    });
    section.add_settable(&["opacity({object})"], "From 0 to 100. A faded instance still overlaps. Can be set.", |s| {
        s.property_expression(Column::OPACITY)
    });
    section.add_settable(&["layer({object})"], "Higher layers are drawn over lower ones. Can be set.", |s| {
        s.property_expression(Column::LAYER)
    });

    section.category("Animation");
    section.add(&["animation name({object})"], "The name of its present animation.", |s| {
        let inputs = [Instance(animated(s, 0)?)];
        s.native_expression(reading_pictures("animation name", inputs).gives(Type::Text))
    });
    section.add(&["animation frame({object})"], "The frame that shows, from 1.", |s| {
        let inputs = [Instance(animated(s, 0)?)];
        s.native_expression(reading_pictures("animation frame", inputs).gives(Type::Whole))
    });
    section.add_settable(
        &["animation speed({object})"],
        "1 is as declared, 2 twice as fast and 0 still. Can be set.",
        |s| s.property_expression(Column::ANIMATION_SPEED),
    );
}

/// A function whose result can depend on the frame that an instance shows.
pub(super) fn reading_pictures(name: &'static str, inputs: impl Into<Vec<Input>>) -> Native {
    Native::new(name, inputs).senses(Senses { animations: true, ..Senses::default() })
}

fn show_frame(s: &mut Slots<'_, '_>, frame: TermId, object_slot: usize) -> Resolved<Meaning> {
    let inputs = [Instance(animated(s, object_slot)?), Term(frame)];
    s.native_action(Native::new("show frame", inputs))
}

fn animated(s: &mut Slots<'_, '_>, slot: usize) -> Resolved<SubjectId> {
    let subject = s.subject(slot)?;
    if s.resolver.symbols.subject(subject).animations.is_empty() && !s.resolver.symbols.has_unread_pictures {
        let help = "Give the object one with a line such as: animation \"Run\" from \"run.png\"";
        return Err(s.error(
            DiagnosticCode::UnknownAnimation,
            slot,
            format!("\"{}\" has no animations", s.name(slot).text),
            help,
        ));
    }
    Ok(subject)
}

/// The instance in slot 1, and its animation in slot 0.
fn animation(s: &mut Slots<'_, '_>) -> Resolved<[Input; 2]> {
    let (subject, name) = (animated(s, 1)?, &s.name(0).text);
    let symbols = &s.resolver.symbols;
    match symbols.animations.get(name).filter(|id| symbols.subject(subject).animations.contains(id)) {
        Some(id) => {
            s.resolver.report.mentions.push((s.name(0).span, Symbol::Animation(id)));
            Ok([Instance(subject), Constant(id)])
        }
        None if symbols.has_unread_pictures => Ok([Instance(subject), Constant(0)]),
        None => {
            let names: indexmap::IndexSet<_> =
                symbols.animations_of(subject).map(|id| symbols.animations.name(id).text.as_str()).take(20).collect();
            let help = match nearest(name, names.iter().copied()) {
                Some(near) => format!("Did you mean \"{near}\"?"),
                None => format!("Its animations are \"{}\".", Vec::from_iter(names).join("\", \"")),
            };
            Err(s.error(
                DiagnosticCode::UnknownAnimation,
                0,
                format!("\"{}\" has no animation called \"{name}\"", s.name(1).text),
                help,
            ))
        }
    }
}

impl Slots<'_, '_> {
    /// Gives the subject's members the columns of that ability. A probe comes too late for that, so it
    /// is told whether they have them.
    pub fn require(&mut self, subject: SubjectId, ability: Ability) -> bool {
        if self.resolver.known_abilities.contains(&(subject, ability as u8)) {
            return true;
        }
        if let Cow::Owned(symbols) = &mut self.resolver.symbols {
            for &member in &symbols.subjects[subject as usize].members {
                symbols.abilities[member as usize].add(ability);
            }
        }
        let symbols = &self.resolver.symbols;
        let all_have_it =
            symbols.subject(subject).members.iter().all(|&member| symbols.abilities[member as usize].has(ability));
        if all_have_it {
            self.resolver.known_abilities.insert((subject, ability as u8));
        }
        all_have_it
    }

    /// A member's own value of a property's name is more likely meant than the property, and its family has none.
    fn check_not_hidden(&mut self, subject: SubjectId, column: Column) -> Resolved<()> {
        let symbols = &self.resolver.symbols;
        let Some((name, _)) = PROPERTIES.into_iter().find(|property| property.1 == column) else { return Ok(()) };
        let has_value = |&member: &ObjectId| symbols.subject(member).values.get(name).is_some();
        let hidden = self.resolver.hidden_properties.entry((subject, column));
        if *hidden.or_insert_with(|| symbols.subject(subject).members.iter().any(has_value)) {
            value_of(symbols, subject, &Name { text: name.into(), span: self.span }, self.resolver.report)?;
        }
        Ok(())
    }

    /// One of the columns that only some objects have, of the object in slot 0.
    pub fn property_expression(&mut self, column: Column) -> Resolved<Meaning> {
        let subject = self.subject(0)?;
        self.check_not_hidden(subject, column)?;
        if Ability::of(column).is_none_or(|ability| self.require(subject, ability)) {
            return Ok(Meaning::Expression(self.column(subject, column)));
        }
        let name = if column.kind == Type::Whole { "whole property" } else { "decimal property" };
        self.native_expression(Native::new(name, [Instance(subject), Constant(column.index)]).gives(column.kind))
    }
}
