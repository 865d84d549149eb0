//! Logarithms and bits.

use super::Section;
use crate::meaning::{DecimalTerm, WholeTerm};
use fastloop_program::built_ins::{DecimalFunction, WholeFunction};

pub(super) fn expressions(section: &mut Section) {
    section.add(&["atan({number})"], "The angle with that tangent, from -90 to 90 degrees.", |s| {
        let function = DecimalFunction::Atan2 { y: s.decimal(0)?, x: DecimalTerm::of(s.constant(1), s.resolver) };
        s.built_in_expression(function)
    });
    section.add(&["exp({number})"], "The number e to that power.", |s| {
        let of = s.decimal(0)?;
        s.built_in_expression(DecimalFunction::Exp { of })
    });
    section.add(&["ln({number})"], "The natural logarithm, or 0 unless N is above 0.", |s| {
        let of = s.decimal(0)?;
        s.built_in_expression(DecimalFunction::Ln { of })
    });
    section.add(&["log10({number})"], "The logarithm to base 10, or 0 unless N is above 0.", |s| {
        let of = s.decimal(0)?;
        s.built_in_expression(DecimalFunction::Log10 { of })
    });
    section.add(&["bitand({number:A}, {number:B})"], "The bits that both whole numbers have.", |s| {
        let function = WholeFunction::BitAnd { a: s.whole(0)?, b: s.whole(1)? };
        s.built_in_expression(function)
    });
    section.add(&["bitor({number:A}, {number:B})"], "The bits that either has.", |s| {
        let function = WholeFunction::BitOr { a: s.whole(0)?, b: s.whole(1)? };
        s.built_in_expression(function)
    });
    section.add(&["bitxor({number:A}, {number:B})"], "The bits that just one of them has.", |s| {
        let function = WholeFunction::BitXor { a: s.whole(0)?, b: s.whole(1)? };
        s.built_in_expression(function)
    });
    section.add(&["bitnot({number})"], "The bits that it lacks, of 32.", |s| {
        let function = WholeFunction::BitXor { a: s.whole(0)?, b: WholeTerm::of(s.constant(-1), s.resolver) };
        s.built_in_expression(function)
    });
}
