//! Animation, and the looks that change as the game runs.

use super::Section;
use super::slots::Slots;
use crate::Symbol;
use crate::meaning::Meaning;
use crate::meaning::WholeTerm;
use crate::resolve::{Resolved, value_of};
use fastloop_program::AnimationNameId;
use fastloop_program::built_ins::{Command, DecimalFunction, Predicate, TextFunction, WholeFunction};
use fastloop_program::{Ability, Column, ObjectId, PROPERTIES, SubjectId, Type};
use fastloop_syntax::{DiagnosticCode, Name, nearest};
use std::borrow::Cow;

pub(super) fn conditions(section: &mut Section) {
    section.category("Animation");
    section.add(
        &["animation {quoted:Run} of {object} is playing"],
        "That is the instance's present animation, and it has not finished.",
        |s| {
            let (instance, name) = animation(s)?;
            s.built_in_test(Predicate::AnimationIsPlaying { instance, name })
        },
    );
    section.add(
        &["animation {quoted:Run} of {object} has|is finished"],
        "That is the instance's present animation, it plays `once`, and its last frame has had its time.",
        |s| {
            let (instance, name) = animation(s)?;
            s.built_in_test(Predicate::AnimationHasFinished { instance, name })
        },
    );
    section.add(&["animation of {object} has|is finished"], "Its present animation has, whichever that is.", |s| {
        let instance = s.subject(0)?;
        s.built_in_test(Predicate::AnyAnimationHasFinished { instance })
    });
}

pub(super) fn actions(section: &mut Section) {
    section.category("Animation");
    section.add(
        &["play animation {quoted:Run} on|of {object}"],
        "Starts that animation, unless it is the instance's present one.",
        |s| {
            let (instance, name) = animation(s)?;
            s.built_in_action(Command::PlayAnimation { instance, name })
        },
    );
    section.add(
        &["play animation {quoted:Run} on|of {object} if it has one"],
        "The same, but no error if the object lacks it. It is for a sheet that any game may include.",
        |s| {
            let instance = s.subject(1)?;
            let symbols = &s.resolver.symbols;
            match symbols.animations.get(&s.name(0).text).filter(|id| symbols.subject(instance).animations.contains(id))
            {
                Some(name) => {
                    s.resolver.report.mentions.push((s.name(0).span, Symbol::Animation(name)));
                    s.built_in_action(Command::PlayAnimation { instance, name })
                }
                None => super::slots::action(crate::meaning::Action::Nothing),
            }
        },
    );
    section.add(
        &["play animation named {text} on|of {object}"],
        "For a name that is worked out as the game runs. If the instance has no such animation, nothing happens.",
        |s| {
            let command = Command::PlayAnimationNamed { instance: s.subject(1)?, name: s.text(0)? };
            s.built_in_action(command)
        },
    );
    section.add(&["restart animation of {object}"], "Goes back to the first frame of the present animation.", |s| {
        let first = WholeTerm::of(s.constant(1), s.resolver);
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
        let instance = animated(s, 0)?;
        s.built_in_expression(TextFunction::AnimationName { instance })
    });
    section.add(&["animation frame({object})"], "The frame that shows, from 1.", |s| {
        let instance = animated(s, 0)?;
        s.built_in_expression(WholeFunction::AnimationFrame { instance })
    });
    section.add_settable(
        &["animation speed({object})"],
        "1 is as declared, 2 twice as fast and 0 still. Can be set.",
        |s| s.property_expression(Column::ANIMATION_SPEED),
    );
}

fn show_frame(s: &mut Slots<'_, '_>, frame: WholeTerm, object_slot: usize) -> Resolved<Meaning> {
    let instance = animated(s, object_slot)?;
    s.built_in_action(Command::ShowFrame { instance, frame })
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
fn animation(s: &mut Slots<'_, '_>) -> Resolved<(SubjectId, AnimationNameId)> {
    let (subject, name) = (animated(s, 1)?, &s.name(0).text);
    let symbols = &s.resolver.symbols;
    match symbols.animations.get(name).filter(|id| symbols.subject(subject).animations.contains(id)) {
        Some(id) => {
            s.resolver.report.mentions.push((s.name(0).span, Symbol::Animation(id)));
            Ok((subject, id))
        }
        None if symbols.has_unread_pictures => Ok((subject, AnimationNameId::default())),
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
            for &member in &symbols.subjects[subject].members {
                symbols.abilities[member].add(ability);
            }
        }
        let symbols = &self.resolver.symbols;
        let all_have_it = symbols.subject(subject).members.iter().all(|&member| symbols.abilities[member].has(ability));
        if all_have_it {
            self.resolver.known_abilities.insert((subject, ability as u8));
        }
        all_have_it
    }

    /// A member's own value of a property's name is more likely meant than the property, and its family has none.
    fn check_not_hidden(&mut self, subject: SubjectId, column: Column) -> Resolved<()> {
        let symbols = &self.resolver.symbols;
        let Some((name, _)) = PROPERTIES.into_iter().find(|property| property.1 == column) else { return Ok(()) };
        let has_value = |&member: &ObjectId| symbols.subject(member.into()).values.get(name).is_some();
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
        if column.kind == Type::Whole {
            self.built_in_expression(WholeFunction::WholeProperty { instance: subject, column })
        } else {
            self.built_in_expression(DecimalFunction::DecimalProperty { instance: subject, column })
        }
    }
}
