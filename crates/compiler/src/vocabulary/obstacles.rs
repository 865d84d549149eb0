//! Rays, lines of sight, the ground's angle and ways round obstacles.

use super::Section;
use super::slots::{Slots, condition};
use crate::meaning::{Condition, Field, Meaning, Meeting, Term, TermKind, WholeTerm};
use crate::resolve::Resolved;
use fastloop_program::built_ins::{Command, DecimalFunction};
use fastloop_program::{Ability, Askers, Binary, Edge, Link, SubjectId};
use fastloop_syntax::{Diagnostic, DiagnosticCode};

pub(super) fn conditions(section: &mut Section) {
    section.category("Rays and paths");
    section.add(
        &["{object} can see {object:B} [within {number:PIXELS}]"],
        "No obstacle is on the line between the middles of their boxes. It keeps both of each such pair. With NEGATE, it keeps each A that sees none of the selected B.",
        |s| {
            let (first, other, start) = (s.subject(0)?, s.subject(1)?, s.resolver.terms.len());
            let within = if s.has(2) { Some(s.decimal(2)?.id()) } else { None };
            let link = Link::Sight { within, askers: askers(s, start, None)? };
            condition(Condition::Meet { first, other, offset: None, meeting: Meeting::Linked { link, negated: false } })
        },
    );
}

pub(super) fn actions(section: &mut Section) {
    section.category("Rays and paths");
    section.add(
        &["move {object} around|round obstacles toward|towards {object:B} by {number:PIXELS} in cells of {number:CELL}"],
        "Moves that far along a shortest way to the middle of B, and looks where it goes. The way is through squares of CELL pixels that hold no obstacle: use the size of a tile. With no way, it stays.",
        |s| {
            let (start, goal) = (s.resolver.terms.len(), s.subject(1)?);
            let goal = [middle(s, goal, Edge::Left, Edge::Width), middle(s, goal, Edge::Top, Edge::Height)];
            move_around(s, start, goal, 2)
        },
    );
    section.add(
        &["move {object} around|round obstacles toward|towards {number:X}, {number:Y} by {number:PIXELS} in cells of {number:CELL}"],
        "The same, until its middle is at that point.",
        |s| {
            let (start, goal) = (s.resolver.terms.len(), [s.whole(1)?, s.whole(2)?]);
            move_around(s, start, goal, 3)
        },
    );
}

pub(super) fn expressions(section: &mut Section) {
    section.category("Rays and paths");
    section.add(
        &["ray length({number:X}, {number:Y}, {number:DEGREES}, {number:MOST})"],
        "The distance from that pixel to the first pixel of an obstacle in that direction: 0 from inside one, and MOST if none is that near.",
        |s| {
            let start = s.resolver.terms.len();
            let (x, y, degrees, most) = (s.whole(0)?, s.whole(1)?, s.decimal(2)?, s.decimal(3)?);
            s.built_in_expression(DecimalFunction::RayLength { x, y, degrees, most, askers: askers(s, start, None)? })
        },
    );
    section.add(
        &["ground angle({number:X}, {number:Y}, {number:RADIUS})"],
        "How the obstacles within RADIUS pixels (1 to 31) of that point slope: 0 on a floor or with none, -45 where it rises to the right, -90 at a wall on the right and 180 under a ceiling.",
        |s| {
            let start = s.resolver.terms.len();
            let (x, y, radius) = (s.whole(0)?, s.whole(1)?, s.whole(2)?);
            s.built_in_expression(DecimalFunction::GroundAngle { x, y, radius, askers: askers(s, start, None)? })
        },
    );
    section.add(
        &["path direction({number:X}, {number:Y}, {number:GOAL X}, {number:GOAL Y}, {number:CELL})"],
        "The degrees from that point to the middle of the next square of a shortest way to the goal, through squares of CELL pixels that hold no obstacle. In the goal's square, or with no way, it points at the goal.",
        |s| {
            let ([x, y, goal_x, goal_y, cell], askers) = way(s)?;
            s.built_in_expression(DecimalFunction::PathDirection { x, y, goal_x, goal_y, cell, askers })
        },
    );
    section.add(
        &["path length({number:X}, {number:Y}, {number:GOAL X}, {number:GOAL Y}, {number:CELL})"],
        "How many pixels long that way is, from the middle of one square to that of the other, or -1 if there is none.",
        |s| {
            let ([x, y, goal_x, goal_y, cell], askers) = way(s)?;
            s.built_in_expression(DecimalFunction::PathLength { x, y, goal_x, goal_y, cell, askers })
        },
    );
}

fn way(s: &mut Slots<'_, '_>) -> Resolved<([WholeTerm; 5], Askers)> {
    let start = s.resolver.terms.len();
    let operands = [s.whole(0)?, s.whole(1)?, s.whole(2)?, s.whole(3)?, cell(s, 4)?];
    Ok((operands, askers(s, start, None)?))
}

fn cell(s: &mut Slots<'_, '_>, slot: usize) -> Resolved<WholeTerm> {
    let cell = s.whole(slot)?;
    if s.fixed_whole(cell.id()).is_some_and(|side| side < 1) {
        let help = "Give the side of the level's tiles, such as 16.";
        return Err(s.error(DiagnosticCode::OutOfRange, slot, "a cell is at least 1 pixel wide", help));
    }
    Ok(cell)
}

fn middle(s: &mut Slots<'_, '_>, subject: SubjectId, start: Edge, length: Edge) -> WholeTerm {
    let [start, length] = [start, length].map(|edge| s.term(TermKind::Field(subject, Field::Edge(edge))));
    let two = s.constant(2);
    let half = s.binary(Binary::Divide, length, two);
    WholeTerm::of(s.binary(Binary::Add, start, half), s.resolver)
}

fn move_around(s: &mut Slots<'_, '_>, start: usize, [x, y]: [WholeTerm; 2], slot: usize) -> Resolved<Meaning> {
    let (instance, pixels, cell) = (s.subject(0)?, s.decimal(slot)?, cell(s, slot + 1)?);
    s.require(instance, Ability::Motion);
    s.built_in_action(Command::MoveAround { instance, x, y, pixels, cell, askers: askers(s, start, Some(instance))? })
}

/// `self`, `mover`, and those that the terms from `start` on read.
fn askers(s: &Slots<'_, '_>, start: usize, mover: Option<SubjectId>) -> Resolved<Askers> {
    let read = s.resolver.terms[start..].iter().filter_map(Term::instance);
    Askers::of(s.resolver.own.into_iter().chain(mover).chain(read)).ok_or_else(|| {
        let message = format!("this is past the limit of {} objects that ask for one ray or path", Askers::MOST);
        Diagnostic::error(DiagnosticCode::PastLimit, s.span, message)
            .help("Work out some of its numbers beforehand, with `let`.")
    })
}
