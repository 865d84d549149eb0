//! Aiming, moving and launching, and leaving the level.

use super::Section;
use super::slots::{Slots, action, test};
use crate::meaning::Input::{self, Constant, Instance, Term};
use crate::meaning::{Action, Field, Meaning, Native, Reach, TermKind, Test, Wanted};
use crate::resolve::Resolved;
use fastloop_program::{Ability, Binary, Column, Edge, Outcomes, Type};

pub(super) fn conditions(section: &mut Section) {
    section.category("Leaving the level");
    section.add(
        &["{object} is leaving the level by the {choice:left|right|top|bottom}"],
        "Part of the instance's box is past that side of the level.",
        |s| past_side(s, [Edge::Left, Edge::Right, Edge::Top, Edge::Bottom], Outcomes::LESS),
    );
    section.add(
        &["{object} has left the level by the {choice:left|right|top|bottom}"],
        "All of the instance's box is past that side of the level.",
        |s| past_side(s, [Edge::Right, Edge::Left, Edge::Bottom, Edge::Top], Outcomes::AT_MOST),
    );
}

/// `edges` has the edge to test for each side, and `outcomes` is how it compares at the left or the top.
fn past_side(s: &mut Slots<'_, '_>, edges: [Edge; 4], outcomes: Outcomes) -> Resolved<Meaning> {
    let (subject, side) = (s.subject(0)?, s.choice(1));
    let edge = s.term(TermKind::Field(subject, Field::Edge(edges[side])));
    let (outcomes, limit) = match [None, Some("level width"), None, Some("level height")][side] {
        None => (outcomes, s.constant(0)),
        Some(far_side) => (outcomes.mirrored(), s.native(Native::new(far_side, []).gives(Type::Whole))),
    };
    test(Test::Compare(edge, outcomes, limit), Reach::Each(subject))
}

pub(super) fn actions(section: &mut Section) {
    section.category("Moving and aiming");
    section.add(&["make {object} look at {object:B}"], "Sets the instance's `direction` toward B.", |s| {
        steer(s, "look at", |s| position_of(s, 1).map(Vec::from))
    });
    section.add(
        &["make {object} look at {number:X}, {number:Y}"],
        "Sets the instance's `direction` toward that point.",
        |s| steer(s, "look at", |s| decimals(s, 1..3)),
    );
    section.add(
        &["move {object} forward|forwards by {number:PIXELS}"],
        "Moves in its `direction`, through any obstacle. The fraction of a pixel is kept for the next move.",
        |s| steer(s, "move forward", |s| decimals(s, 1..2)),
    );
    section.add(
        &["move {object} toward|towards {object:B} by {number:PIXELS}"],
        "Looks at B and moves that far, but never past it.",
        |s| steer(s, "move toward", |s| Ok([position_of(s, 1)?.into(), decimals(s, 2..3)?].concat())),
    );
    section.add(
        &["move {object} toward|towards {number:X}, {number:Y} by {number:PIXELS}"],
        "Looks at that point and moves that far, but never past it.",
        |s| steer(s, "move toward", |s| decimals(s, 1..4)),
    );
    section.add(
        &["launch {object:Shot} from {object} [at offset {number:DX}, {number:DY}] with speed {number:SPEED} [in direction {number:DEGREES}]"],
        "Creates one at each selected A. It flies by itself, so many pixels a frame, in that direction or else A's. Then just the new ones are selected.",
        |s| {
            launch(s, 4, |s| {
                if s.has(5) {
                    return decimals(s, 5..6);
                }
                let launcher = s.subject(1)?;
                s.require(launcher, Ability::Motion);
                Ok(vec![Term(s.column(launcher, Column::DIRECTION))])
            })
        },
    );
    section.add(
        &["launch {object:Shot} from {object} [at offset {number:DX}, {number:DY}] toward|towards {object:B} with speed {number:SPEED}"],
        "The same, aimed at where B is now.",
        |s| launch(s, 5, |s| position_of(s, 4).map(Vec::from)),
    );
}

type Rest = fn(&mut Slots<'_, '_>) -> Resolved<Vec<Input>>;

fn decimals(s: &mut Slots<'_, '_>, slots: std::ops::Range<usize>) -> Resolved<Vec<Input>> {
    slots.map(|slot| s.decimal(slot).map(Term)).collect()
}

fn position_of(s: &mut Slots<'_, '_>, slot: usize) -> Resolved<[Input; 2]> {
    let subject = s.subject(slot)?;
    Ok([Column::X, Column::Y].map(|column| {
        let whole = s.column(subject, column);
        Term(s.convert(whole, Wanted::Decimal))
    }))
}

fn steer(s: &mut Slots<'_, '_>, name: &'static str, rest: Rest) -> Resolved<Meaning> {
    let subject = s.subject(0)?;
    s.require(subject, Ability::Motion);
    let inputs = [vec![Instance(subject)], rest(s)?].concat();
    s.native_action(Native::new(name, inputs))
}

fn launch(s: &mut Slots<'_, '_>, speed_slot: usize, aim: Rest) -> Resolved<Meaning> {
    let (object, launcher) = (s.object(0)?, s.subject(1)?);
    s.require(object, Ability::Motion);
    // The launcher is read first, as that makes the action run once for each of its instances.
    let mut position = [Column::X, Column::Y].map(|column| s.column(launcher, column));
    for (coordinate, offset) in position.iter_mut().zip(s.offset(2)?.into_iter().flatten()) {
        *coordinate = s.binary(Binary::Add, *coordinate, offset);
    }
    let mut inputs = vec![Constant(object), Term(position[0]), Term(position[1]), Term(s.decimal(speed_slot)?)];
    inputs.extend(aim(s)?);
    action(Action::Create { object, term: s.native(Native::new("launch", inputs)) })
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
