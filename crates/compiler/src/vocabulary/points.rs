//! The named points of an instance: reading them, and creating, launching and attaching there.

use super::Section;
use super::creating::create_with;
use super::movement::position_of;
use super::slots::{Slots, action};
use crate::Symbol;
use crate::meaning::{Action, DecimalTerm, Meaning, TermId, WholeTerm};
use crate::resolve::Resolved;
use fastloop_program::built_ins::{Command, WholeFunction};
use fastloop_program::{Ability, Axis, Column, ObjectId, PointId, SubjectId};
use fastloop_syntax::{DiagnosticCode, nearest};

pub(super) fn actions(section: &mut Section) {
    section.category("Points");
    section.add(
        &["create {object:Spark} at point {quoted:Point} of {object} [with {settings}]"],
        "Makes one at that point of each selected A. Then just the new ones are selected.",
        |s| {
            let (object, position) = (s.object(0)?, place(s)?);
            create_with(s, object, position, 3)
        },
    );
    section.add(
        &["launch {object:Shot} from point {quoted:Point} of {object} with speed {number:SPEED} [in direction {number:DEGREES}]"],
        "Launches one from that point of each selected A, such as the end of its gun, in that direction or else A's.",
        |s| {
            let (object, [x, y]) = (shot(s)?, place(s)?);
            let speed = s.decimal(3)?;
            let degrees = if s.has(4) { s.decimal(4)? } else { direction(s)? };
            action(Action::Create { object, term: s.built_in(Command::Launch { object, x, y, speed, degrees }) })
        },
    );
    section.add(
        &["launch {object:Shot} from point {quoted:Point} of {object} toward|towards {object:B} with speed {number:SPEED}"],
        "Launches one from that point, aimed at where B is now.",
        |s| {
            let (object, [x, y]) = (shot(s)?, place(s)?);
            let speed = s.decimal(4)?;
            let [aim_x, aim_y] = position_of(s, 3)?;
            let term = s.built_in(Command::LaunchToward { object, x, y, speed, aim_x, aim_y });
            action(Action::Create { object, term })
        },
    );
    section.add(
        &["attach {object} to point {quoted:Point} of {object:B}"],
        "Puts A at that point of B, now and at the end of each frame, as B moves, flips, turns and animates. It is destroyed with it.",
        |s| {
            let (instance, owner) = super::attaching::follower_and_owner(s, 2)?;
            let (_, point) = named(s, 2, 1)?;
            let [x, y] = place(s)?;
            s.built_in_action(Command::AttachToPoint { instance, owner, point, x, y })
        },
    );
}

pub(super) fn expressions(section: &mut Section) {
    section.category("Points");
    section.add(
        &["point X({object}, {quoted:Point})"],
        "Where that point of the instance is now, across the level.",
        |s| coordinate(s, 0, 1, Axis::X).map(Meaning::Expression),
    );
    section.add(
        &["point Y({object}, {quoted:Point})"],
        "Where that point of the instance is now, down the level.",
        |s| coordinate(s, 0, 1, Axis::Y).map(Meaning::Expression),
    );
}

fn shot(s: &mut Slots<'_, '_>) -> Resolved<ObjectId> {
    let object = s.object(0)?;
    s.require(object.into(), Ability::Motion);
    Ok(object)
}

fn direction(s: &mut Slots<'_, '_>) -> Resolved<DecimalTerm> {
    let launcher = s.subject(2)?;
    s.require(launcher, Ability::Motion);
    Ok(DecimalTerm::of(s.column(launcher, Column::DIRECTION), s.resolver))
}

/// Of the point in slot 1, of the instance in slot 2.
fn place(s: &mut Slots<'_, '_>) -> Resolved<[WholeTerm; 2]> {
    let (instance, point) = named(s, 2, 1)?;
    Ok([Axis::X, Axis::Y].map(|axis| {
        let term = s.built_in(WholeFunction::PointAlong { instance, point, axis });
        WholeTerm::of(term, s.resolver)
    }))
}

fn coordinate(s: &mut Slots<'_, '_>, object_slot: usize, name_slot: usize, axis: Axis) -> Resolved<TermId> {
    let (instance, point) = named(s, object_slot, name_slot)?;
    Ok(s.built_in(WholeFunction::PointAlong { instance, point, axis }))
}

fn named(s: &mut Slots<'_, '_>, object_slot: usize, name_slot: usize) -> Resolved<(SubjectId, PointId)> {
    let (subject, name) = (s.subject(object_slot)?, s.name(name_slot));
    let symbols = &s.resolver.symbols;
    let members = &symbols.subject(subject).members;
    let is_its = |id: &PointId| members.iter().any(|&member| symbols.object_points[member].binary_search(id).is_ok());
    if let Some(id) = symbols.points.get(&name.text).filter(is_its) {
        s.resolver.report.mentions.push((name.span, Symbol::Point(id)));
        return Ok((subject, id));
    }
    let help = match nearest(&name.text, symbols.points_of(subject)) {
        Some(near) => format!("Did you mean \"{near}\"?"),
        None => format!("Give the object one with a line such as: point \"{}\" at 14, 6", name.text),
    };
    let message = format!("\"{}\" has no point called \"{}\"", s.name(object_slot).text, name.text);
    Err(s.error(DiagnosticCode::UnknownName, name_slot, message, help))
}
