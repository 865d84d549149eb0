//! Aiming, moving and launching, and leaving the level.

use super::Section;
use super::slots::{Slots, action, test};
use crate::meaning::{Action, Field, Meaning, Reach, TermKind, Test};
use crate::meaning::{DecimalTerm, WholeTerm};
use crate::resolve::Resolved;
use fastloop_program::built_ins::{Command, DecimalFunction, WholeFunction};
use fastloop_program::{Ability, Binary, Column, Edge, Outcomes};
use fastloop_program::{ObjectId, SubjectId};

/// In the order of the choice.
const SIDES: [Edge; 4] = [Edge::Left, Edge::Right, Edge::Top, Edge::Bottom];

pub(super) fn conditions(section: &mut Section) {
    section.category("Leaving the level");
    section.add(
        &["{object} is leaving the level by the {choice:left|right|top|bottom}"],
        "Part of the instance's box is past that side of the level.",
        |s| past_side(s, SIDES, Outcomes::LESS),
    );
    section.add(
        &["{object} has left the level by the {choice:left|right|top|bottom}"],
        "All of the instance's box is past that side of the level.",
        |s| past_side(s, [Edge::Right, Edge::Left, Edge::Bottom, Edge::Top], Outcomes::AT_MOST),
    );
    section.add(
        &["{object} is outside the screen"],
        "No part of the instance's box is in view. It is not for an object that is fixed to the screen.",
        outside_screen,
    );
}

fn outside_screen(s: &mut Slots<'_, '_>) -> Resolved<Meaning> {
    let (subject, screen) = (s.subject(0)?, s.resolver.symbols.screen);
    let mut gaps = Vec::new();
    for (view, length, edges) in [
        (WholeFunction::ViewX {}, screen.width, [Edge::Left, Edge::Right]),
        (WholeFunction::ViewY {}, screen.height, [Edge::Top, Edge::Bottom]),
    ] {
        let [near, far] = edges.map(|edge| s.term(TermKind::Field(subject, Field::Edge(edge))));
        let (length, zoom) = (s.constant(length), s.built_in(DecimalFunction::ViewZoom {}));
        let (seen, start) = (s.binary(Binary::Divide, length, zoom), s.built_in(view));
        let end = s.binary(Binary::Add, start, seen);
        let after = s.binary(Binary::Subtract, near, end);
        let start = s.built_in(view);
        let before = s.binary(Binary::Subtract, start, far);
        gaps.push(s.binary(Binary::Max, before, after));
    }
    let widest = s.binary(Binary::Max, gaps[0], gaps[1]);
    test(Test::Compare(widest, Outcomes::AT_LEAST, s.constant(0)), Reach::Each(subject))
}

/// `edges` has the edge to test for each side, and `outcomes` is how it compares at the left or the top.
fn past_side(s: &mut Slots<'_, '_>, edges: [Edge; 4], outcomes: Outcomes) -> Resolved<Meaning> {
    let (subject, side) = (s.subject(0)?, s.choice(1));
    let edge = s.term(TermKind::Field(subject, Field::Edge(edges[side])));
    let (outcomes, limit) = match SIDES[side] {
        Edge::Right => (outcomes.mirrored(), s.built_in(WholeFunction::LevelWidth {})),
        Edge::Bottom => (outcomes.mirrored(), s.built_in(WholeFunction::LevelHeight {})),
        _ => (outcomes, s.constant(0)),
    };
    test(Test::Compare(edge, outcomes, limit), Reach::Each(subject))
}

pub(super) fn actions(section: &mut Section) {
    section.category("Moving and aiming");
    section.add(&["make {object} look at {object:B}"], "Sets the instance's `direction` toward B.", |s| {
        let instance = steered(s)?;
        let [x, y] = position_of(s, 1)?;
        s.built_in_action(Command::LookAt { instance, x, y })
    });
    section.add(
        &["make {object} look at {number:X}, {number:Y}"],
        "Sets the instance's `direction` toward that point.",
        |s| {
            let command = Command::LookAt { instance: steered(s)?, x: s.decimal(1)?, y: s.decimal(2)? };
            s.built_in_action(command)
        },
    );
    section.add(
        &["move {object} forward|forwards by {number:PIXELS}"],
        "Moves in its `direction`, through any obstacle. The fraction of a pixel is kept for the next move.",
        |s| {
            let command = Command::MoveForward { instance: steered(s)?, pixels: s.decimal(1)? };
            s.built_in_action(command)
        },
    );
    section.add(
        &["move {object} toward|towards {object:B} by {number:PIXELS}"],
        "Looks at B and moves that far, but never past it.",
        |s| {
            let instance = steered(s)?;
            let [x, y] = position_of(s, 1)?;
            let pixels = s.decimal(2)?;
            s.built_in_action(Command::MoveToward { instance, x, y, pixels })
        },
    );
    section.add(
        &["move {object} toward|towards {number:X}, {number:Y} by {number:PIXELS}"],
        "Looks at that point and moves that far, but never past it.",
        |s| {
            let command = Command::MoveToward {
                instance: steered(s)?,
                x: s.decimal(1)?,
                y: s.decimal(2)?,
                pixels: s.decimal(3)?,
            };
            s.built_in_action(command)
        },
    );
    section.add(
        &["launch {object:Shot} from {object} [at offset {number:DX}, {number:DY}] with speed {number:SPEED} [in direction {number:DEGREES}]"],
        "Creates one at each selected A. It flies by itself, so many pixels (not tenths) a frame, in that direction or else A's: 0 is right, and 90 down. Then just the new ones are selected.",
        |s| {
            let (object, [x, y]) = shot_and_start(s)?;
            let speed = s.decimal(4)?;
            let degrees = if s.has(5) { s.decimal(5)? } else { direction_of_launcher(s)? };
            action(Action::Create { object, term: s.built_in(Command::Launch { object, x, y, speed, degrees }) })
        },
    );
    section.add(
        &["launch {object:Shot} from {object} [at offset {number:DX}, {number:DY}] toward|towards {object:B} with speed {number:SPEED}"],
        "The same, aimed at where B is now.",
        |s| {
            let (object, [x, y]) = shot_and_start(s)?;
            let speed = s.decimal(5)?;
            let [aim_x, aim_y] = position_of(s, 4)?;
            let term = s.built_in(Command::LaunchToward { object, x, y, speed, aim_x, aim_y });
            action(Action::Create { object, term })
        },
    );
}

pub(super) fn position_of(s: &mut Slots<'_, '_>, slot: usize) -> Resolved<[DecimalTerm; 2]> {
    let subject = s.subject(slot)?;
    Ok([Column::X, Column::Y].map(|column| DecimalTerm::of(s.column(subject, column), s.resolver)))
}

fn steered(s: &mut Slots<'_, '_>) -> Resolved<SubjectId> {
    let subject = s.subject(0)?;
    s.require(subject, Ability::Motion);
    Ok(subject)
}

fn shot_and_start(s: &mut Slots<'_, '_>) -> Resolved<(ObjectId, [WholeTerm; 2])> {
    let object = s.object(0)?;
    let launcher = s.subject(1)?;
    s.require(object.into(), Ability::Motion);
    // The launcher is read first, as that makes the action run once for each of its instances.
    let mut position = [Column::X, Column::Y].map(|column| s.column(launcher, column));
    if let Some(offset) = s.offset(2)? {
        for (coordinate, offset) in position.iter_mut().zip(offset) {
            *coordinate = s.binary(Binary::Add, *coordinate, offset);
        }
    }
    Ok((object, position.map(|coordinate| WholeTerm::of(coordinate, s.resolver))))
}

fn direction_of_launcher(s: &mut Slots<'_, '_>) -> Resolved<DecimalTerm> {
    let launcher = s.subject(1)?;
    s.require(launcher, Ability::Motion);
    Ok(DecimalTerm::of(s.column(launcher, Column::DIRECTION), s.resolver))
}

pub(super) fn expressions(section: &mut Section) {
    section.category("Moving and aiming");
    section.add_settable(
        &["direction({object})"],
        "Where it is heading, in degrees: 0 is right and 90 is down. It does not turn the picture. Can be set.",
        |s| s.property_expression(Column::DIRECTION),
    );
    section.add_settable(
        &["launch speed({object})"],
        "The pixels that it moves in its `direction`, by itself, at the end of each frame. Can be set.",
        |s| s.property_expression(Column::LAUNCH_SPEED),
    );
    section.add_settable(
        &["solid({object})"],
        "1 while other instances find it as a backdrop, or 0. Can be set.",
        |s| s.property_expression(Column::SOLID),
    );
}
