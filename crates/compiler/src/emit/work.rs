//! The work that the compiler can count before the game runs. The machine adds what goes by the size of something.

use crate::Symbols;
use crate::meaning::{Field, Term, TermKind};
use fastloop_program::built_ins::{Operand, WholeFunction};
use fastloop_program::{Binary, BuiltIn, SubjectId, Type};

/// A plain instruction takes about this part of a unit of work.
pub(super) const EIGHTHS: u32 = 8;
/// Listing and narrowing, however few instances there are.
const KERNEL_START_WORK: u32 = 3;
/// Gathering and arranging the two sides of an overlap.
const MEETING_START_WORK: u32 = 5;
/// Going into the body of a sheet's own phrase, and coming back.
pub(super) const USE_WORK: u32 = 4;
/// Finding an edge of one instance. Over many, that is as quick as reading a value.
const EDGE_EIGHTHS: u32 = 12;
/// Looking at one member of a family.
pub(super) const MEMBER_EIGHTHS: u32 = 3;

/// In eighths: what the terms take beyond one plain instruction each.
pub(super) fn slow_terms(terms: &[Term], symbols: &Symbols) -> u32 {
    let mut eighths = 0;
    for term in terms {
        match (&term.kind, term.value_type) {
            (&TermKind::Binary(Binary::Power, _, power), Type::Decimal) if is_two(&terms[power]) => {}
            (TermKind::Binary(Binary::Power, ..), Type::Decimal) => eighths += 56,
            (TermKind::Binary(Binary::Modulo, ..), Type::Decimal) => eighths += 8,
            (TermKind::BuiltIn(built_in), _) => {
                eighths += built_in.cost();
                if let BuiltIn::Whole(WholeFunction::Count { subject }) = *built_in {
                    eighths += MEMBER_EIGHTHS * breadth(subject, symbols);
                }
                for operand in built_in.operands() {
                    if let Operand::Selection(subject) = operand {
                        eighths += 4 * breadth(subject, symbols);
                    }
                }
            }
            _ => {}
        }
    }
    eighths
}

fn is_two(term: &Term) -> bool {
    matches!(&term.kind, TermKind::Literal(value) if value.number() == Some(2.0))
}

/// In eighths, where a clause runs for one instance.
pub(super) fn edges(terms: &[Term]) -> u32 {
    EDGE_EIGHTHS * terms.iter().filter(|term| matches!(term.kind, TermKind::Field(_, Field::Edge(_)))).count() as u32
}

/// How many members beyond the first must be gone through to reach a subject's instances.
pub(super) fn breadth(subject: SubjectId, symbols: &Symbols) -> u32 {
    if subject == symbols.own_subject() || symbols.is_self(subject) {
        0
    } else {
        symbols.subject(subject).members.len().saturating_sub(1) as u32
    }
}

/// `met` is the other side of an overlap. Its instances are paid for as they are gathered.
pub(super) fn kernel_start(subjects: &[SubjectId], met: Option<SubjectId>, symbols: &Symbols) -> u32 {
    let listing = subjects.iter().map(|&subject| 2 * breadth(subject, symbols)).sum::<u32>();
    let meeting = met.map_or(0, |other| MEETING_START_WORK + breadth(other, symbols) / 2);
    KERNEL_START_WORK + listing + meeting
}
