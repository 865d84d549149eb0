//! Choosing between two values, and the numbers between two.

use super::Section;
use crate::meaning::{AsTerms, BuiltIn, Term, TermId};
use crate::resolve::Resolved;
use fastloop_program::built_ins::{DecimalFunction, TextFunction, WholeFunction};
use fastloop_program::{Curve, Outcomes, Type};
use fastloop_syntax::{Diagnostic, DiagnosticCode};

pub(super) fn expressions(section: &mut Section) {
    section.category("Choosing and blending");
    section.add(
        &["if({value:A} {comparison:<} {value:B}, {value:X}, {value:Y})"],
        "X if the comparison holds, or else Y. It may be `=`, `<>`, `<`, `<=`, `>` or `>=`. X and Y are two numbers or two texts, and both are worked out.",
        |s| {
            let (left, outcomes, right) = (s.value(0)?, s.outcomes(1), s.value(2)?);
            let function = WholeFunction::WholeIf { left, outcomes, right, then: s.value(3)?, otherwise: s.value(4)? };
            s.built_in_expression(function)
        },
    );
    section.add(
        &["approach({number}, {number:GOAL}, {number:STEP})"],
        "N moved toward GOAL by STEP, but never past it. It is whole if all three are. Use it to speed up and to brake.",
        |s| {
            let function = WholeFunction::WholeApproach { from: s.number(0)?, goal: s.number(1)?, step: s.number(2)? };
            s.built_in_expression(function)
        },
    );
    section.add(
        &["lerp({number:A}, {number:B}, {number:T})"],
        "A decimal between the two: A when T is 0, half way at 0.5, and B at 1.",
        |s| {
            let function = DecimalFunction::Lerp { from: s.decimal(0)?, to: s.decimal(1)?, share: s.decimal(2)? };
            s.built_in_expression(function)
        },
    );
    section.add(
        &["ease({quoted:in out}, {number:T})"],
        "Goes from 0 to 1 as T does, along a curve: `in` starts gently, `out` ends gently and `in out` does both. Add `sine`, `cubic`, `quart`, `quint`, `expo`, `circ`, `back`, `elastic` or `bounce` for another shape, as in `out bounce`. `linear` is T itself.",
        |s| {
            let Some(curve) = Curve::named(&s.name(0).text) else {
                let shapes = Curve::SHAPES.map(|(name, _)| name).join(", ");
                let message = format!("there is no curve called \"{}\"", s.name(0).text);
                let help = format!("Write \"in\", \"out\" or \"in out\", in quotes. One of these may follow: {shapes}.");
                return Err(s.error(DiagnosticCode::UnknownName, 0, message, help));
            };
            let share = s.decimal(1)?;
            s.built_in_expression(DecimalFunction::Ease { curve, share })
        },
    );
    section.add(
        &["angle difference({number:FROM}, {number:TO})"],
        "The shorter turn from one angle to the other: above -180 and up to 180 degrees, and clockwise if above 0.",
        |s| {
            let function = DecimalFunction::AngleDifference { from: s.decimal(0)?, to: s.decimal(1)? };
            s.built_in_expression(function)
        },
    );
}

/// The two sides of its comparison, how they compare, and its two values.
fn parts_of_if(built_in: &BuiltIn) -> Option<([TermId; 2], Outcomes, [TermId; 2])> {
    match *built_in {
        BuiltIn::Whole(WholeFunction::WholeIf { left, outcomes, right, then, otherwise })
        | BuiltIn::Decimal(DecimalFunction::DecimalIf { left, outcomes, right, then, otherwise })
        | BuiltIn::Text(TextFunction::TextIf { left, outcomes, right, then, otherwise }) => {
            Some(([left, right], outcomes, [then, otherwise]))
        }
        _ => None,
    }
}

/// The row of `if` or `approach` that fits the present types of its operands. `None` for any other built-in.
pub(crate) fn retyped(built_in: &BuiltIn, terms: &[Term]) -> Option<BuiltIn> {
    let of = |term: TermId| terms[term].value_type;
    if let BuiltIn::Whole(WholeFunction::<AsTerms>::WholeApproach { from, goal, step }) = *built_in
        && [from, goal, step].map(of).contains(&Type::Decimal)
    {
        return Some(DecimalFunction::DecimalApproach { from, goal, step }.into());
    }
    let ([left, right], outcomes, [then, otherwise]) = parts_of_if(built_in)?;
    Some(match of(then).max(of(otherwise)) {
        Type::Whole => WholeFunction::WholeIf { left, outcomes, right, then, otherwise }.into(),
        Type::Decimal => DecimalFunction::DecimalIf { left, outcomes, right, then, otherwise }.into(),
        Type::Text => TextFunction::TextIf { left, outcomes, right, then, otherwise }.into(),
    })
}

/// Refuses an `if` that mixes text with a number.
pub(crate) fn check_choice(built_in: &BuiltIn, terms: &[Term]) -> Resolved<()> {
    let Some((sides, _, values)) = parts_of_if(built_in) else { return Ok(()) };
    let pairs = [
        (sides, "text cannot be compared with a number"),
        (values, "`if` gives two numbers or two texts, not one of each"),
    ];
    for ([a, b], message) in pairs {
        if (terms[a].value_type == Type::Text) != (terms[b].value_type == Type::Text) {
            let error = Diagnostic::error(DiagnosticCode::TypeMismatch, terms[b].span, message);
            return Err(error.help(crate::types::USE_STR_OR_VAL));
        }
    }
    Ok(())
}
