//! Aiming and launching, leaving the level, ignoring a player, timers and parts of text.

use super::Section;
use super::slots::{Slots, action, test};
use crate::meaning::Input::{self, Constant, Instance, Term};
use crate::meaning::{Action, Field, Meaning, Native, Reach, TermKind, Test, Wanted};
use crate::resolve::Resolved;
use fastloop_program::{Ability, Binary, Column, Edge, Outcomes, Senses, Type, Value};
use fastloop_syntax::DiagnosticCode;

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
    section.category("Timers");
    section.add(
        &["{target:TIMER} runs out"],
        "Holds on the one frame after an instance's `timer` has counted down to 0.",
        |s| {
            let timer = s.value(0)?;
            match s.resolver.terms[timer].kind {
                TermKind::Field(subject, Field::Value(id)) if s.resolver.symbols.timers.contains(&id) => {
                    s.native_test(Native::new("timer runs out", [Instance(subject), Constant(id)]))
                }
                _ => Err(s.error(
                    DiagnosticCode::WrongKind,
                    0,
                    "this is not a timer",
                    "Declare it in an object with a line such as: timer fuse = 90",
                )),
            }
        },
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

    section.category("Controls");
    section.add(
        &["ignore control|controls [of player {count:PLAYER}]"],
        "From now on, directions and fire buttons read as not held: all players', or that one's. Keys and the mouse still work.",
        |s| for_players(s, "ignore control"),
    );
    section.add(
        &["restore control|controls [of player {count:PLAYER}]"],
        "Reads them again from the next frame. A new level does so too.",
        |s| for_players(s, "restore control"),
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

fn for_players(s: &mut Slots<'_, '_>, name: &'static str) -> Resolved<Meaning> {
    let players = match s.count(0) {
        None => 0b1111,
        Some(player @ 1..=4) => 1 << (player - 1),
        Some(player) => {
            return Err(s.error(
                DiagnosticCode::OutOfRange,
                0,
                format!("there is no player {player}"),
                "There are players 1 to 4.",
            ));
        }
    };
    s.resolver.needs(|needs| needs.ignored_players = true);
    s.native_action(Native::new(name, [Constant(players)]))
}

pub(super) fn expressions(section: &mut Section) {
    section.category("Moving and aiming");
    section.add(
        &["direction({object})"],
        "Where it is heading, in degrees: 0 is right and 90 is down. It does not turn the picture. Can be set.",
        |s| s.property_expression(Column::DIRECTION),
    );
    section.add(
        &["launch speed({object})"],
        "The pixels that it moves in its `direction`, by itself, at the end of each frame. Can be set.",
        |s| s.property_expression(Column::LAUNCH_SPEED),
    );
    section.add(&["solid({object})"], "1 while other instances find it as a backdrop, or 0. Can be set.", |s| {
        s.property_expression(Column::SOLID)
    });
}

pub(super) fn random_range(section: &mut Section) {
    section.add(
        &["random range({number:LOW}, {number:HIGH})"],
        "A whole number from LOW to HIGH, both included, by the run's seed.",
        |s| {
            let native = Native::new("random range", [Term(s.whole(0)?), Term(s.whole(1)?)]).gives(Type::Whole);
            s.native_expression(native.senses(Senses { randomness: true, ..Senses::default() }))
        },
    );
}

pub(super) fn parts_of_text(section: &mut Section) {
    section.add(&["left part({text}, {number:COUNT})"], "Its first so many characters.", |s| {
        of_texts(s, "left part", 1, 1, Type::Text)
    });
    section.add(&["right part({text}, {number:COUNT})"], "Its last so many characters.", |s| {
        of_texts(s, "right part", 1, 1, Type::Text)
    });
    section.add(
        &["middle part({text}, {number:FIRST}, {number:COUNT})"],
        "So many characters from that place on. The first is at 0.",
        |s| of_texts(s, "middle part", 1, 2, Type::Text),
    );
    section.add(
        &["piece({text}, {text:SEPARATOR}, {number})"],
        "One of the pieces between the separators. The first is 0.",
        |s| of_texts(s, "piece", 2, 1, Type::Text),
    );
    section.add(&["find({text}, {text:PART})"], "The place where that part first starts, from 0, or -1.", |s| {
        of_texts(s, "find", 2, 0, Type::Whole)
    });
    section.add(&["replace({text}, {text:OLD}, {text:NEW})"], "The text with NEW in place of each OLD.", |s| {
        of_texts(s, "replace", 3, 0, Type::Text)
    });
    section.add(&["upper({text})"], "The text in capitals.", |s| of_texts(s, "upper", 1, 0, Type::Text));
    section.add(&["lower({text})"], "The text in small letters.", |s| of_texts(s, "lower", 1, 0, Type::Text));
    section.add(&["pad({number}, {number:DIGITS})"], "A whole number as text, with zeros in front: 00042.", |s| {
        of_texts(s, "pad", 0, 2, Type::Text)
    });
    section.add(&["new line"], "A line break.", |s| s.expression(TermKind::Literal(Value::Text("\n".into()))));
}

/// A function of so many texts, and then so many whole numbers.
fn of_texts(s: &mut Slots<'_, '_>, name: &'static str, texts: usize, wholes: usize, result: Type) -> Resolved<Meaning> {
    let input = |slot| if slot < texts { s.text(slot) } else { s.whole(slot) }.map(Term);
    let inputs = (0..texts + wholes).map(input).collect::<Resolved<Vec<_>>>()?;
    s.native_expression(Native::new(name, inputs).gives(result))
}
