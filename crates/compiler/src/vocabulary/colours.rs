//! Colours that change as the game runs, and pictures that are left behind.

use super::Section;
use super::slots::{Slots, action};
use crate::meaning::{Action, Meaning, TermId, WholeTerm};
use crate::resolve::Resolved;
use fastloop_program::built_ins::Command;
use fastloop_program::{Binary, Column, Tint};

pub(super) fn actions(section: &mut Section) {
    section.add(
        &["set colour({object}) to rgb({number:RED}, {number:GREEN}, {number:BLUE})"],
        "The same, for a colour that is worked out. Each part is from 0 to 255.",
        |s| set_mixed(s, Tint::Replace(0)),
    );
    section.add(
        &["set tint({object}) to {colour}"],
        "Multiplies the instance's colours by that one, as coloured glass would. It takes the place of `set colour`.",
        |s| s.set_column(Column::TINT, Tint::Multiply(s.colour(1)).to_column()),
    );
    section.add(
        &["set tint({object}) to rgb({number:RED}, {number:GREEN}, {number:BLUE})"],
        "The same, for a colour that is worked out.",
        |s| set_mixed(s, Tint::Multiply(0)),
    );
    section.add(&["restore colours|colors of {object}"], "Takes off any tint, and undoes `set colour`.", |s| {
        s.set_column(Column::TINT, Tint::None.to_column())
    });
    section.add(
        &["set background colour to {colour}"],
        "Changes the colour behind everything, until the level ends.",
        |s| {
            let colour = s.constant(s.colour(0) as i32);
            set_background(s, colour)
        },
    );
    section.add(
        &["set background colour to rgb({number:RED}, {number:GREEN}, {number:BLUE})"],
        "The same, for a colour that is worked out.",
        |s| {
            let colour = mixed(s, 0)?;
            set_background(s, colour)
        },
    );
    section.add(
        &["paste {object} into background"],
        "Leaves the instance's picture where it is, behind the instances of its layer, until the level ends. No test finds it.",
        |s| {
            let instance = s.subject(0)?;
            s.built_in_action(Command::Paste { instance })
        },
    );
    section.add(&["clear pasted pictures"], "Takes away all that `paste` has left.", |s| {
        s.built_in_action(Command::ClearPasted {})
    });
}

fn set_background(s: &mut Slots<'_, '_>, colour: TermId) -> Resolved<Meaning> {
    let colour = WholeTerm::of(colour, s.resolver);
    s.built_in_action(Command::SetBackground { colour })
}

/// `black` says what kind of tint it is.
fn set_mixed(s: &mut Slots<'_, '_>, black: Tint) -> Resolved<Meaning> {
    let subject = s.subject(0)?;
    let (target, colour, kind) = (s.column(subject, Column::TINT), mixed(s, 1)?, s.constant(black.to_column()));
    action(Action::Set(vec![(target, s.binary(Binary::Add, kind, colour))]))
}

/// `0xrrggbb`, from three slots.
fn mixed(s: &mut Slots<'_, '_>, first: usize) -> Resolved<TermId> {
    let mut colour = s.constant(0);
    for slot in first..first + 3 {
        let part = s.whole(slot)?.id();
        let [least, most, step] = [0, 255, 256].map(|number| s.constant(number));
        let raised = s.binary(Binary::Max, part, least);
        let held = s.binary(Binary::Min, raised, most);
        let shifted = s.binary(Binary::Multiply, colour, step);
        colour = s.binary(Binary::Add, shifted, held);
    }
    Ok(colour)
}
