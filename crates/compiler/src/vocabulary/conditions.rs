//! The conditions.

use super::Section;
use crate::meaning::OwnMemory;
use crate::meaning::WholeTerm;
use fastloop_program::built_ins::Predicate;

use super::slots::{Against, Slots, condition, test};
use crate::meaning::{Condition, Meaning, Meeting, Reach, Repeat, TermKind, Test, Trigger};
use crate::resolve::Resolved;
use fastloop_program::{Column, Link, Outcomes, SubjectId, Terrain, Unary};
use fastloop_syntax::DiagnosticCode;

pub(super) fn declare(section: &mut Section) {
    flow(section);
    triggers(section);
    super::controls::conditions(section);
    overlap(section);
    super::obstacles::conditions(section);
    super::attaching::conditions(section);
    picking(section);
    super::time::clock(section);
    super::movement::conditions(section);
    super::time::timers(section);
    super::looks::conditions(section);
    super::lists::conditions(section);
    super::sound::conditions(section);
    section.category("Values");
    section.add(
        &["{value:LEFT} {comparison} {value:RIGHT}"],
        "Compares two numbers or two texts with `=`, `<>`, `<`, `<=`, `>` or `>=`, and keeps the instances for which that is true.",
        |s| test(Test::Compare(s.value(0)?, s.outcomes(1), s.value(2)?), Reach::Combinations),
    );
}

fn flow(section: &mut Section) {
    section.category("Flow");
    section.add(&["always"], "Holds on every frame.", |_| test(Test::Always, Reach::Once));
    section.add(&["never"], "Never holds. Put it first to switch an event off.", |_| {
        condition(Condition::Test { test: Test::Always, reach: Reach::Once, negated: true })
    });
    section.add(
        &["else"],
        "As the first condition: holds if the event before it, and any `else` events leading to that, did not run.",
        |_| condition(Condition::Else),
    );
    section.add(&["OR"], "Splits the conditions into blocks, of which one must hold. An object that only false blocks name is left with no instances selected.", |_| {
        condition(Condition::Or { logical: false })
    });
    section.add(&["OR (logical)"], "Like `OR`, but an object that only false blocks name keeps its selection.", |_| {
        condition(Condition::Or { logical: true })
    });
    section.add(&["run this event once"], "Holds the first time that it is reached in a level.", |_| {
        condition(Condition::Once)
    });
    section.add(
        &["only one action when event loops"],
        "The event runs only if its other conditions did not all hold on the frame before, or earlier on this one.",
        |_| condition(Condition::OnlyWhenNew),
    );
    section.add(
        &["on group activation"],
        "Holds the first time that it is reached since its group was switched on, or the level began.",
        |_| condition(Condition::OnGroupActivation),
    );
    section.add(&["group {group} is active"], "The group, and the groups around it, are switched on.", |s| {
        test(Test::GroupActive(s.group(0)?), Reach::Once)
    });
    section.add(&["game has ended"], "Holds after `end game`. It is for replays, as no event runs then.", |s| {
        s.built_in_test(Predicate::GameHasEnded {})
    });

    section.category("Repeats");
    section.add(
        &["repeat {number} times"],
        "Runs the rest of the event that many times. `repeat index` counts the passes.",
        |s| condition(Condition::Repeat(Repeat::Times(s.whole(0)?.id()))),
    );
    section.add(
        &["for each {object}"],
        "Runs the rest of the event once for each selected instance, with only that one selected.",
        |s| condition(Condition::Repeat(Repeat::ForEach(s.subject(0)?))),
    );
    section.add(
        &["while {condition}"],
        "Runs the rest of the event again and again, until the condition is false.",
        |s| match s.inner_condition()? {
            Condition::Trigger(_)
            | Condition::Repeat(_)
            | Condition::Else
            | Condition::Or { .. }
            | Condition::OnlyWhenNew => Err(s.error(
                DiagnosticCode::InvalidWhile,
                0,
                "`while` needs a condition that is simply true or false",
                "Write one such as: while \"Player\" overlapping backdrop",
            )),
            inner => condition(Condition::Repeat(Repeat::While(inner.into()))),
        },
    );
}

fn triggers(section: &mut Section) {
    section.category("Triggers");
    section.add_trigger(&["start of level|frame"], "Runs on a level's first frame, before all other events.", |_| {
        condition(Condition::Trigger(Trigger::StartOfLevel))
    });
    section.add_trigger(
        &["after all other events"],
        "Runs on every frame, last. It suits what must see where everything has ended up, such as a camera.",
        |_| condition(Condition::Trigger(Trigger::EndOfFrame)),
    );
    section.add_trigger(
        &["on loop|fastloop {loop name}"],
        "Runs once for each pass of that fastloop, with a fresh selection.",
        |s| condition(Condition::Trigger(Trigger::Loop(s.loop_id(0)?))),
    );
    section.add_trigger(
        &["on each {object} in loop {loop name}"],
        "Runs once for each instance that `start loop … for each` was given, with only that one selected.",
        |s| {
            let subject = s.subject(0)?;
            if s.resolver.symbols.is_self(subject) {
                let help =
                    "Name the object in double quotes. To run once for each `self`, write `on loop` or `on call`.";
                return Err(s.error(
                    DiagnosticCode::MisplacedSelf,
                    0,
                    "there is no `self` until this trigger has fired",
                    help,
                ));
            }
            condition(Condition::Trigger(Trigger::Each(s.loop_id(1)?, subject)))
        },
    );
    section.add_trigger(&["on call {function} [with {names}]"], "Runs for each `call` of that function, starting from the caller's selection. The names hold the values passed.", |s| {
        let function = s.function(0);
        s.resolver.function = Some(function);
        s.declare_parameters(function, 1)?;
        condition(Condition::Trigger(Trigger::Call(function)))
    });
}

fn overlap(section: &mut Section) {
    section.category("Overlap");
    section.add(
        &["{object} overlapping {thing} [at offset {number:DX}, {number:DY}]"],
        "A solid pixel of the instance is on one of `backdrop` (any obstacle), `platform`, `ladder`, a named backdrop, or another object, which is narrowed too. With an offset, as if it stood that far away.",
        |s| match (s.subject(0)?, s.against(1)?) {
            (subject, Against::Backdrops(terrain)) => on_backdrop(s, subject, terrain, false),
            (first, Against::Instances(other)) => meet(s, first, other, Meeting::Overlap),
        },
    );
    section.add(
        &["{object} overlapping another {object:B} [at offset {number:DX}, {number:DY}]"],
        "The instance is on any other B, selected or not. Narrows only A.",
        |s| {
            let (first, other) = (s.subject(0)?, s.subject(1)?);
            meet(s, first, other, Meeting::Each { overlapping: true, selected_only: false })
        },
    );
    section.add(
        &["{object} is clear of {thing} [at offset {number:DX}, {number:DY}]"],
        "Keeps each instance that overlaps none of those selected, also when there are none.",
        |s| match (s.subject(0)?, s.against(1)?) {
            (first, Against::Instances(other)) => {
                meet(s, first, other, Meeting::Each { overlapping: false, selected_only: true })
            }
            (subject, Against::Backdrops(terrain)) => {
                let test = Test::OnBackdrop { subject, terrain, standing: false, offset: s.offset(2)? };
                condition(Condition::Test { test, reach: Reach::Each(subject), negated: true })
            }
        },
    );
    section.add(
        &["{object} is next to {thing}"],
        "It is right against that on any side, or on it. Use it for what is solid, such as a locked door, as a ready movement stops short of that. Another object is narrowed too.",
        |s| match (s.subject(0)?, s.against(1)?) {
            (first, Against::Instances(other)) => {
                let meeting = Meeting::Linked { link: Link::Neighbour, negated: false };
                condition(Condition::Meet { first, other, offset: None, meeting })
            }
            (instance, Against::Backdrops(terrain)) => s.built_in_test(Predicate::IsNextToBackdrop { instance, terrain }),
        },
    );
    section.add(
        &["{object} is standing on {thing} [at offset {number:DX}, {number:DY}]"],
        "A solid pixel in the instance's bottom row is right above that kind of backdrop, and not on it.",
        |s| {
            let (subject, terrain) = (s.subject(0)?, s.terrain(1)?);
            on_backdrop(s, subject, terrain, true)
        },
    );
    section.add(&["{object} collides with {thing}"], "Holds once, when they first touch. It holds for them again only after a frame on which it did not find them touching. A ready movement stops short of what is solid: use `is next to` for that.", |s| {
        match (s.subject(0)?, s.against(1)?) {
            (first, Against::Instances(other)) => condition(Condition::Meet { first, other, offset: None, meeting: Meeting::Collide }),
            (subject, Against::Backdrops(terrain)) => s.built_in_test(Predicate::CollidesWithBackdrop { instance: subject, terrain, memory: OwnMemory }),
        }
    });
    section.add(
        &["{object} touching colour {colour}"],
        "A solid pixel of the instance is on that colour, in any backdrop or any other visible instance.",
        |s| {
            let predicate = Predicate::TouchingColour { instance: s.subject(0)?, colour: s.colour(1), own: None };
            s.built_in_test(predicate)
        },
    );
    section.add(
        &["colour {colour} of {object} touching colour {colour}"],
        "The same, for the instance's pixels of the first colour.",
        |s| {
            let predicate =
                Predicate::TouchingColour { instance: s.subject(1)?, colour: s.colour(2), own: Some(s.colour(0)) };
            s.built_in_test(predicate)
        },
    );
    section.add(
        &["colour {colour} of {object} touching {thing}"],
        "One of the instance's pixels of that colour is on `backdrop` (any obstacle), `platform`, `ladder` or a named backdrop.",
        |s| {
            let predicate = Predicate::ColourTouchingBackdrop { instance: s.subject(1)?, own: s.colour(0), terrain: s.terrain(2)? };
 s.built_in_test(predicate)
        },
    );
    section.add(
        &["{object} runs into {thing} going {number:DX}, {number:DY} [from offset {number:X}, {number:Y}]"],
        "Moved by so much, it would overlap a placed backdrop or a solid instance that it does not overlap now. Each counts by itself, so this finds the top of one platform even from inside another.",
        runs_into,
    );
    section.add(
        &["{thing} at {number:X}, {number:Y}"],
        "That pixel of the level is solid in `backdrop` (any obstacle), `platform`, `ladder` or a named backdrop.",
        |s| {
            let predicate = Predicate::BackdropAt { terrain: s.terrain(0)?, x: s.whole(1)?, y: s.whole(2)? };
            s.built_in_test(predicate)
        },
    );
    section.add(&["{object} is outside the level"], "No part of the instance's box is inside the level.", |s| {
        let predicate = Predicate::IsOutsideLevel { instance: s.subject(0)? };
        s.built_in_test(predicate)
    });
}

fn on_backdrop(s: &mut Slots<'_, '_>, subject: SubjectId, terrain: Terrain, standing: bool) -> Resolved<Meaning> {
    test(Test::OnBackdrop { subject, terrain, standing, offset: s.offset(2)? }, Reach::Each(subject))
}

fn meet(s: &mut Slots<'_, '_>, first: SubjectId, other: SubjectId, meeting: Meeting) -> Resolved<Meaning> {
    condition(Condition::Meet { first, other, offset: s.offset(2)?, meeting })
}

fn picking(section: &mut Section) {
    section.category("Picking");
    section.add(&["{object} is visible"], "The instance is not hidden.", |s| {
        let subject = s.subject(0)?;
        test(Test::Compare(s.column(subject, Column::HIDDEN), Outcomes::EQUAL, s.constant(0)), Reach::Each(subject))
    });
    section.add(
        &["{object:Family} is a|an {object:Object}"],
        "Keeps that member's instances, and none of the family's others.",
        |s| {
            let (family, object) = (s.subject(0)?, s.object(1)?);
            if s.resolver.symbols.subject(family).members.binary_search(&object).is_err() {
                let symbols = &s.resolver.symbols;
                let [family, object] = [family, object.into()].map(|subject| &symbols.subject(subject).name);
                return Err(s.error(
                    DiagnosticCode::NotAMember,
                    1,
                    format!("\"{object}\" is not a member of \"{family}\""),
                    format!("To make it one, put `in family \"{family}\"` in the object."),
                ));
            }
            s.built_in_test(Predicate::IsA { instance: family, object })
        },
    );
    section.add(&["pick all {object}"], "Selects all its instances again. Holds if there is one.", |s| {
        let subject = s.subject(0)?;
        condition(Condition::Pick(s.built_in(Predicate::PickAll { subject })))
    });
    section.add(&["pick {object} at random"], "Keeps one of the selected instances, by the run's seed.", |s| {
        let subject = s.subject(0)?;
        condition(Condition::Pick(s.built_in(Predicate::PickAtRandom { subject })))
    });
    section.add(
        &["pick {object} with {choice:lowest|highest} {number:VALUE}"],
        "Keeps the selected instance for which that is lowest or highest. A tie goes to the first.",
        |s| {
            let (subject, key) = (s.subject(0)?, s.decimal(2)?.id());
            let key = if s.choice(1) == 0 { key } else { s.term(TermKind::Unary(Unary::Negate, key)) };
            condition(Condition::PickLowest { subject, key })
        },
    );
}

fn runs_into(s: &mut Slots<'_, '_>) -> Resolved<Meaning> {
    let (instance, terrain, dx, dy) = (s.subject(0)?, s.terrain(1)?, s.whole(2)?, s.whole(3)?);
    let mut part = |slot| if s.has(slot) { s.whole(slot) } else { Ok(WholeTerm::of(s.constant(0), s.resolver)) };
    let (x, y) = (part(4)?, part(5)?);
    s.built_in_test(Predicate::RunsInto { instance, terrain, dx, dy, x, y })
}
