//! Instances that follow another.

use super::Section;
use super::slots::{Slots, condition};
use crate::meaning::{Condition, Meaning, Meeting, WholeTerm};
use crate::resolve::Resolved;
use fastloop_program::built_ins::Command;
use fastloop_program::{Ability, Column, Link, SubjectId};
use fastloop_syntax::DiagnosticCode;

pub(super) fn conditions(section: &mut Section) {
    section.category("Attaching");
    section.add(
        &["{object} is attached to {object:B}"],
        "Keeps both of each such pair, and in this event's actions each reads its own partner. With NEGATE, it keeps each A that is attached to none of the selected B.",
        |s| {
            let meeting = Meeting::Linked { link: Link::Attached, negated: false };
            condition(Condition::Meet { first: s.subject(0)?, other: s.subject(1)?, offset: None, meeting })
        },
    );
}

pub(super) fn actions(section: &mut Section) {
    section.category("Attaching");
    section.add(
        &["attach {object} to {object:B}"],
        "At the end of each frame, A is put back at the offset from that B that it has now. It is destroyed with it.",
        attach,
    );
    section.add(&["detach {object}"], "Lets go of what the instance is attached to.", |s| {
        let instance = s.subject(0)?;
        s.require(instance, Ability::Attaching);
        s.built_in_action(Command::Detach { instance })
    });
}

/// The follower is in slot 0.
pub(super) fn follower_and_owner(s: &mut Slots<'_, '_>, owner_slot: usize) -> Resolved<(SubjectId, SubjectId)> {
    let (instance, owner) = (s.subject(0)?, s.subject(owner_slot)?);
    if instance == owner {
        return Err(s.error(
            DiagnosticCode::Ring,
            owner_slot,
            "this would attach each instance to itself, which is a ring of attachments",
            "Name another object. To join two of one kind, use a `for each` group, and attach `self` to the other.",
        ));
    }
    s.require(instance, Ability::Attaching);
    Ok((instance, owner))
}

fn attach(s: &mut Slots<'_, '_>) -> Resolved<Meaning> {
    let (instance, owner) = follower_and_owner(s, 1)?;
    let [x, y] = [Column::X, Column::Y].map(|column| WholeTerm::of(s.column(owner, column), s.resolver));
    s.built_in_action(Command::Attach { instance, owner, x, y })
}
