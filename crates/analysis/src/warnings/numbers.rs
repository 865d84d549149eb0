//! Fractions that are lost without a word.

use super::Warner;
use fastloop_compiler::meaning::{Action, Field, Lowered, Term, TermId, TermKind, Wanted};
use fastloop_compiler::{Clause, VariableId};
use fastloop_program::{Binary, Column, Type, Value};
use fastloop_syntax::DiagnosticCode;

pub fn check(warner: &mut Warner<'_>, clause: &Clause, lowered: &Lowered) {
    let terms = &lowered.terms[..];
    let symbols = &warner.game.symbols;
    match clause.action() {
        Some(Action::Set(pairs)) => {
            for &(target, value) in pairs {
                // `set position` makes its two values whole by itself, which is not the user's `int`.
                let value = match terms[value].kind {
                    TermKind::As(Wanted::Whole, inner) if pairs.len() > 1 => inner,
                    _ => value,
                };
                check_assignment(warner, clause, terms, &terms[target], value);
            }
        }
        Some(&Action::Wait { frames }) => {
            if let TermKind::As(_, given) = terms[frames].kind
                && let TermKind::Literal(Value::Decimal(frames)) = terms[given].kind
                && frames.fract() != 0.0
            {
                let help = "Give a whole number of frames. For seconds, multiply by the game's frames a second.";
                warner.warn(
                    DiagnosticCode::LostFraction,
                    terms[given].span,
                    "a wait is in whole frames, so this fraction is lost",
                    help,
                );
            }
        }
        Some(Action::Call { function, arguments, .. }) => {
            check_arguments(warner, terms, symbols.parameters[*function].iter().flatten().copied(), arguments);
        }
        _ => {}
    }
    if let Some(used) = lowered.used() {
        check_arguments(
            warner,
            terms,
            symbols.phrases.get(used.phrase).parameters.iter().map(|(_, id)| id),
            &used.arguments,
        );
    }
}

fn check_arguments(
    warner: &mut Warner<'_>,
    terms: &[Term],
    parameters: impl Iterator<Item = VariableId>,
    arguments: &[TermId],
) {
    for (id, &value) in parameters.zip(arguments) {
        let parameter = warner.game.symbols.variable(id);
        if parameter.value_type == Type::Decimal {
            check_divisions(warner, terms, value, &parameter.name.text);
        }
    }
}

fn check_assignment(warner: &mut Warner<'_>, clause: &Clause, terms: &[Term], target: &Term, value: TermId) {
    if target.value_type == Type::Decimal {
        check_divisions(warner, terms, value, warner.text(target.span));
    } else if terms[value].value_type == Type::Decimal && adds_to_position(terms, value, target) {
        warner.warn(
            DiagnosticCode::LostFraction,
            clause.text,
            "a position is whole, so this decimal's fraction is lost, and left and up are faster than right and down",
            "Keep the exact position in a value, add to that, and set the position to round(…) of it. Or add round(…) of the decimal.",
        );
    }
}

/// Whether `target` is a position, and one of the things that `sum` adds up.
fn adds_to_position(terms: &[Term], sum: TermId, target: &Term) -> bool {
    match (&terms[sum].kind, &target.kind) {
        (TermKind::Field(read, field @ Field::Column(Column::X | Column::Y)), TermKind::Field(set, same)) => {
            read == set && field == same
        }
        (&TermKind::Binary(Binary::Add, a, b), _) => {
            adds_to_position(terms, a, target) || adds_to_position(terms, b, target)
        }
        (&(TermKind::Binary(Binary::Subtract, a, _) | TermKind::As(Wanted::Number, a)), _) => {
            adds_to_position(terms, a, target)
        }
        _ => false,
    }
}

fn check_divisions(warner: &mut Warner<'_>, terms: &[Term], value: TermId, target: &str) {
    let Some((division, divisor)) = whole_division(terms, value) else { return };
    let written = warner.text(division.span);
    let fixed = match divisor.kind {
        TermKind::Literal(_) if divisor.span.end == division.span.end => format!("{written}.0"),
        _ => format!("1.0 * {written}"),
    };
    warner.warn(
        DiagnosticCode::WholeDivision,
        division.span,
        format!("whole divided by whole drops the fraction, although `{target}` could hold it"),
        format!("To keep it, write {fixed}. To drop it on purpose, write int({written})."),
    );
}

/// The first division of wholes whose result goes on into `value`, with its divisor.
fn whole_division(terms: &[Term], value: TermId) -> Option<(&Term, &Term)> {
    let literal =
        |term: TermId| if let TermKind::Literal(Value::Whole(whole)) = terms[term].kind { Some(whole) } else { None };
    // As in `x / 16 * 16`.
    let snaps_to_a_grid = |quotient: TermId, factor: TermId| match terms[quotient].kind {
        TermKind::Binary(Binary::Divide, _, divisor) => {
            literal(divisor).is_some() && literal(divisor) == literal(factor)
        }
        _ => false,
    };
    match terms[value].kind {
        TermKind::Binary(Binary::Divide, a, b) if terms[value].value_type == Type::Whole => {
            let is_exact = literal(a).zip(literal(b)).is_some_and(|(a, b)| a.checked_rem(b) == Some(0));
            if is_exact { None } else { Some((&terms[value], &terms[b])) }
        }
        TermKind::Binary(Binary::Multiply, a, b) if snaps_to_a_grid(a, b) => None,
        TermKind::Binary(Binary::Modulo, ..) => None,
        TermKind::Binary(_, a, b) => whole_division(terms, a).or_else(|| whole_division(terms, b)),
        TermKind::Unary(_, a) | TermKind::As(Wanted::Number, a) => whole_division(terms, a),
        _ => None,
    }
}
