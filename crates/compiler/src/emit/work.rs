//! The work that the compiler can count before the game runs. The machine adds what goes by the size of something.

use crate::Symbols;
use crate::meaning::{Field, Term, TermKind};
use fastloop_program::built_ins::{Operand, WholeFunction};
use fastloop_program::{Binary, BuiltIn, SubjectId, Type};

/// A plain instruction takes about this part of a unit of work.
pub(super) const EIGHTHS: u32 = 8;
/// Listing and narrowing, however few instances there are.
const KERNEL_START_WORK: u32 = 4;
/// Gathering and arranging the two sides of an overlap.
const MEETING_START_WORK: u32 = 10;
/// Setting a caller's variables aside, and putting them back.
pub(super) const CALL_WORK: u32 = 4;
/// Coming to a built-in at all, whatever it then does.
const BUILT_IN_EIGHTHS: u32 = 7;
/// Looking at one member of a family.
pub(super) const MEMBER_EIGHTHS: u32 = 3;

/// In eighths: what the terms take beyond one plain instruction each.
pub(super) fn slow_terms(terms: &[Term], symbols: &Symbols) -> u32 {
    let mut eighths = 0;
    for term in terms {
        match (&term.kind, term.value_type) {
            (TermKind::Binary(Binary::Power, ..), Type::Decimal) => eighths += 64,
            (TermKind::Binary(Binary::Modulo, ..), Type::Decimal) => eighths += 12,
            (TermKind::Binary(Binary::Power, ..), Type::Whole) => eighths += 5,
            (TermKind::Field(_, Field::Edge(_)), _) => eighths += 8,
            (TermKind::BuiltIn(built_in), _) => {
                eighths += BUILT_IN_EIGHTHS + built_in.cost();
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
