//! Which actions read the partners that an `is attached to` has found.

use crate::meaning::{Action, BuiltIn, Condition, Lowered, Meaning, Meeting, Repeat, TermKind};
use crate::{Outline, Symbols};
use fastloop_program::built_ins::Predicate;
use fastloop_program::{Attachment, Link, SubjectId};

/// Of more than so many in an event and its parents, the latest count.
const MOST_ATTACHMENTS: usize = 16;

pub(crate) fn find(outline: &mut Outline, symbols: &Symbols) {
    let shares = |a: SubjectId, b: SubjectId| {
        symbols.subject(a).members.iter().any(|member| symbols.subject(b).members.binary_search(member).is_ok())
    };
    // What holds at the end of the event at each depth.
    let mut by_depth: Vec<Vec<Attachment>> = Vec::new();
    for event in &outline.events {
        by_depth.truncate(event.depth);
        let mut known = by_depth.last().cloned().unwrap_or_default();
        for lowered in outline.clauses[event.clauses()].iter_mut().filter_map(|clause| clause.lowered.as_mut()) {
            if let Meaning::Condition(condition) = &lowered.meaning {
                // `self` needs no finding, and the condition itself leaves just its partners selected.
                known.extend(
                    attachment_in(condition).filter(|it| !symbols.is_self(it.follower) && !symbols.is_self(it.owner)),
                );
                known.drain(..known.len().saturating_sub(MOST_ATTACHMENTS));
            }
            if known.is_empty() {
                continue;
            }
            let changed = lowered.subjects()[0].or(lowered.reads().next());
            if matches!(lowered.meaning, Meaning::Action(_)) && changed.is_some_and(|it| !symbols.is_self(it)) {
                lowered.attachments.clone_from(&known);
            }
            if let Some(subject) = picked_afresh(lowered) {
                known.retain(|it| !shares(subject, it.follower) && !shares(subject, it.owner));
            }
        }
        by_depth.push(known);
    }
}

fn attachment_in(condition: &Condition) -> Option<Attachment> {
    match *condition {
        Condition::Repeat(Repeat::While(ref inner)) => attachment_in(inner),
        Condition::Meet { first, other, meeting: Meeting::Linked { link: Link::Attached, negated: false }, .. } => {
            Some(Attachment { follower: first, owner: other })
        }
        _ => None,
    }
}

/// After this, the name no longer means those that were found attached.
fn picked_afresh(lowered: &Lowered) -> Option<SubjectId> {
    match lowered.meaning {
        Meaning::Action(Action::Create { object, .. }) => Some(object.into()),
        Meaning::Condition(Condition::Pick(term)) => match lowered.terms[term].kind {
            TermKind::BuiltIn(BuiltIn::Test(Predicate::PickAll { subject })) => Some(subject),
            _ => None,
        },
        _ => None,
    }
}
