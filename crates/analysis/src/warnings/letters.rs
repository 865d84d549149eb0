//! Words that an object is given, but that its font cannot draw.

use super::Warner;
use crate::words::marks;
use fastloop_compiler::meaning::{Action, BuiltIn, Field, Lowered, Term, TermId, TermKind};
use fastloop_compiler::{Clause, Thing};
use fastloop_program::built_ins::{Command, TextFunction};
use fastloop_program::{Column, SubjectId, Value, name_key};
use fastloop_syntax::{Declaration, DiagnosticCode, Literal, Name, Span, Variable, quote};
use indexmap::IndexSet;

const MOST_LISTED: usize = 6;

pub fn check_declarations(warner: &mut Warner<'_>) {
    let mut open = None;
    for declaration in crate::names::declarations(warner.game) {
        match declaration {
            Declaration::Begin { name, .. } | Declaration::Extend { name, .. } => open = Some(name),
            Declaration::Text(text) if let Some(name) = open => check_named(warner, name, &text.text, text.span),
            Declaration::Place { thing, values, .. } | Declaration::Key { thing, values, .. } => {
                for Variable { name, literal } in values {
                    if let Some((Literal::Text(text), span)) = literal
                        && name_key(&name.text) == "text"
                    {
                        check_named(warner, thing, text, *span);
                    }
                }
            }
            _ => {}
        }
    }
}

pub fn check_clause(warner: &mut Warner<'_>, clause: &Clause, lowered: &Lowered) {
    let terms = &lowered.terms[..];
    match clause.action() {
        Some(Action::Set(pairs)) => {
            if let TermKind::Field(subject, Field::Column(Column::TEXT)) = terms[pairs[0].0].kind {
                check_parts(warner, subject, terms, pairs[0].1);
            }
        }
        Some(Action::Create { .. }) => {
            for term in terms {
                if let TermKind::BuiltIn(BuiltIn::Action(Command::StartProperty {
                    value,
                    of: Column::TEXT,
                    object,
                    ..
                })) = term.kind
                {
                    check_parts(warner, object.into(), terms, value);
                }
            }
        }
        _ => {}
    }
}

/// The texts that are written out in an expression, and can end up in its value as they are.
fn check_parts(warner: &mut Warner<'_>, subject: SubjectId, terms: &[Term], whole: TermId) {
    let symbols = &warner.game.symbols;
    let mut parts = vec![whole];
    while let Some(part) = parts.pop() {
        match &terms[part].kind {
            TermKind::Literal(Value::Text(text)) => check(warner, subject, text, terms[part].span),
            TermKind::Variable(id) if let Some(Value::Text(text)) = symbols.constants.get(id) => {
                check(warner, subject, text, terms[part].span)
            }
            &TermKind::As(_, inner) => parts.push(inner),
            &TermKind::Binary(_, left, right) => parts.extend([left, right]),
            &TermKind::BuiltIn(BuiltIn::Text(TextFunction::TextIf { then, otherwise, .. })) => {
                parts.extend([then, otherwise])
            }
            _ => {}
        }
    }
}

fn check_named(warner: &mut Warner<'_>, name: &Name, text: &str, span: Span) {
    if let Some(Thing::Subject(subject)) = warner.game.symbols.things.get(&name.text) {
        check(warner, subject, text, span);
    }
}

fn check(warner: &mut Warner<'_>, subject: SubjectId, text: &str, span: Span) {
    let Some(program) = warner.game.program.as_deref() else { return };
    for &member in &program.subjects[subject].members {
        let object = &program.objects[member];
        let mut missing =
            IndexSet::<char>::from_iter(fastloop_render::missing_letters(program, &object.appearance.lettering, text));
        let find_marked = || marks(warner.game).flat_map(|mark| mark.str.chars()).filter(|it| !it.is_ascii()).collect();
        missing.retain(|letter| !warner.marked_letters.get_or_init(find_marked).contains(letter));
        if missing.is_empty() {
            continue;
        }
        let listed = Vec::from_iter(missing.iter().take(MOST_LISTED).map(char::to_string)).join(" ");
        let more = if missing.len() > MOST_LISTED { " and others" } else { "" };
        let message = format!("the font of {} lacks these letters: {listed}{more}", quote(&object.name));
        let help = "Name a font that has them, as in: font \"mine.ttf\". A second fills in for the first: font \"mine.ttf\", sans";
        return warner.warn(DiagnosticCode::MissingLetters, span, message, help);
    }
}
