//! Working out the type of every value and term before the game runs.

use crate::meaning::BuiltIn;
use smallvec::SmallVec;

use crate::vocabulary::blending;

use crate::meaning::{
    Action, Condition, Field, Lowered, Meaning, Passing, Repeat, Term, TermId, TermKind, Test, Wanted, enumerated,
};
use crate::{Outline, Report, Symbols, Variable, VariableId, VariableKind};
use fastloop_program::built_ins::Command;
use fastloop_program::{Binary, Type};
use fastloop_syntax::{Diagnostic, DiagnosticCode};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) const USE_STR_OR_VAL: &str = "str(…) turns a number into text, and val(…) turns text into a number.";

/// A variable is decimal if anything anywhere gives it a decimal, and that may make others decimal in turn.
pub(crate) fn infer(symbols: &mut Symbols, outline: &mut Outline, report: &mut Report) {
    let declared = Vec::from_iter(symbols.variables.iter().map(|variable| variable.value_type));
    settle(symbols, outline, &FxHashSet::default());
    // So that the error is at the use that gives text, and not in a body that is right.
    let numbers = parameters_that_cannot_be_text(symbols, outline);
    if !numbers.is_empty() {
        for (variable, value_type) in symbols.variables.iter_mut().zip(declared) {
            variable.value_type = value_type;
        }
        settle(symbols, outline, &numbers);
    }
    for lowered in outline.clauses.iter().filter_map(|clause| clause.lowered.as_ref()) {
        report.take(check(lowered, symbols));
    }
}

/// None of `numbers` is made text.
fn settle(symbols: &mut Symbols, outline: &mut Outline, numbers: &FxHashSet<VariableId>) {
    spread(symbols, outline, numbers);
    if mark_text_parameters(symbols, outline) {
        spread(symbols, outline, numbers);
    }
}

/// Those of a sheet's own phrases that have been given text, and that a line of the body needs as a number.
fn parameters_that_cannot_be_text(symbols: &mut Symbols, outline: &Outline) -> FxHashSet<VariableId> {
    let all = symbols.phrases.iter().flat_map(|(_, phrase)| phrase.parameters.iter()).map(|(_, id)| id);
    let texts: FxHashSet<_> = all.filter(|&id| symbols.variable(id).value_type == Type::Text).collect();
    let mut numbers = FxHashSet::default();
    if texts.is_empty() {
        return numbers;
    }
    for lowered in outline.clauses.iter().filter_map(|clause| clause.lowered.as_ref()) {
        let named = lowered.terms.iter().filter_map(variable_of).find(|id| texts.contains(id));
        let Some(parameter) = named.filter(|_| check(lowered, symbols).is_err()) else { continue };
        let mut trial = lowered.clone();
        symbols.variables[parameter].value_type = Type::Whole;
        annotate(&mut trial.terms, symbols);
        if check(&trial, symbols).is_ok() {
            numbers.insert(parameter);
        }
        symbols.variables[parameter].value_type = Type::Text;
    }
    numbers
}

/// A phrase that the game does not use is given nothing, so its body must say which parameters are text.
fn mark_text_parameters(symbols: &mut Symbols, outline: &Outline) -> bool {
    let mut open: FxHashSet<_> =
        symbols.phrases.iter().flat_map(|(_, phrase)| phrase.parameters.iter()).map(|(_, id)| id).collect();
    if open.is_empty() {
        return false;
    }
    let all = || outline.clauses.iter().filter_map(|clause| clause.lowered.as_ref());
    let is_passed_on = |term: &Term| {
        variable_of(term)
            .is_some_and(|id| matches!(symbols.variable(id).kind, VariableKind::Parameter | VariableKind::Local))
    };
    let mut passed_from: FxHashMap<VariableId, Vec<VariableId>> = FxHashMap::default();
    for lowered in all() {
        for (id, given) in gifts(lowered, symbols) {
            match variable_of(&lowered.terms[given]) {
                Some(from) if is_passed_on(&lowered.terms[given]) => passed_from.entry(id).or_default().push(from),
                _ => _ = open.remove(&id),
            }
        }
    }
    let mut texts: Vec<_> = all().flat_map(|lowered| used_as_text(lowered, symbols)).collect();
    let mut has_marked = false;
    while let Some(id) = texts.pop() {
        if symbols.variable(id).kind == VariableKind::Local {
            // It becomes text once what it is made from is.
            texts.extend(passed_from.remove(&id).into_iter().flatten());
        } else if open.remove(&id) && symbols.variable(id).value_type != Type::Text {
            symbols.variables[id].value_type = Type::Text;
            texts.extend(passed_from.get(&id).into_iter().flatten());
            has_marked = true;
        }
    }
    has_marked
}

fn used_as_text(lowered: &Lowered, symbols: &Symbols) -> Vec<VariableId> {
    let is_text = |term: TermId| lowered.terms[term].value_type == Type::Text;
    let mut wanted = Vec::new();
    let mut pairs = Vec::from_iter(compared(lowered));
    for term in &lowered.terms {
        match term.kind {
            TermKind::As(Wanted::Text, inner) => wanted.push(inner),
            TermKind::Binary(Binary::Add, a, b) => pairs.push((a, b)),
            _ => {}
        }
    }
    if let Meaning::Action(Action::Set(set)) = &lowered.meaning {
        pairs.extend(set);
    }
    wanted.extend(pairs.into_iter().filter(|&(a, b)| is_text(a) || is_text(b)).flat_map(|(a, b)| [a, b]));
    let given = gifts(lowered, symbols).into_iter();
    wanted.extend(given.filter(|&(id, _)| symbols.variable(id).value_type == Type::Text).map(|(_, term)| term));
    wanted.into_iter().filter_map(|term| variable_of(&lowered.terms[term])).collect()
}

fn compared(lowered: &Lowered) -> Option<(TermId, TermId)> {
    let condition = match &lowered.meaning {
        Meaning::Condition(Condition::Repeat(Repeat::While(inner))) => inner,
        Meaning::Condition(condition) => condition,
        Meaning::Action(_) | Meaning::Expression(_) => return None,
    };
    if let &Condition::Test { test: Test::Compare(a, _, b), .. } = condition { Some((a, b)) } else { None }
}

fn spread(symbols: &mut Symbols, outline: &mut Outline, numbers: &FxHashSet<VariableId>) {
    // A clause that is still waiting for its first visit needs no reminder, so it is listed as a reader only then.
    let mut readers = vec![Vec::new(); symbols.variables.len()];
    let mut first_visits = outline.clauses.len();
    let mut waiting: std::collections::VecDeque<_> = (0..outline.clauses.len()).collect();
    let mut is_waiting = vec![true; outline.clauses.len()];
    while let Some(at) = waiting.pop_front() {
        is_waiting[at] = false;
        let is_first_visit = first_visits > 0;
        first_visits = first_visits.saturating_sub(1);
        let Some(lowered) = &mut outline.clauses[at].lowered else { continue };
        annotate(&mut lowered.terms, symbols);
        if is_first_visit {
            for variable in lowered.terms.iter().filter_map(variable_of) {
                readers[variable.index()].push(at);
            }
        }
        for (id, given) in gifts(lowered, symbols) {
            let (variable, given) = (&mut symbols.variables[id], lowered.terms[given].value_type);
            // A timer counts whole frames, whatever it is given.
            if given > variable.value_type
                && !symbols.timers.contains(&id)
                && (given != Type::Text
                    || variable.kind == VariableKind::Parameter && !numbers.contains(&id)
                    || is_first_value(variable, &lowered.terms))
            {
                variable.value_type = given;
                waiting.extend(
                    readers[id.index()].iter().filter(|&&reader| !std::mem::replace(&mut is_waiting[reader], true)),
                );
            }
        }
    }
}

/// Whether these are the terms of what makes a local or gives a result, and so may make it text.
fn is_first_value(variable: &Variable, terms: &[Term]) -> bool {
    variable.kind == VariableKind::Result
        || variable.kind == VariableKind::Local && terms.iter().any(|term| term.span == variable.name.span)
}

fn variable_of(term: &Term) -> Option<VariableId> {
    match term.kind {
        TermKind::Variable(variable) | TermKind::Field(_, Field::Value(variable)) => Some(variable),
        _ => None,
    }
}

/// The variables that a clause gives a value to, each with that value.
fn gifts(lowered: &Lowered, symbols: &Symbols) -> SmallVec<[(VariableId, TermId); 2]> {
    if let Some(used) = lowered.used() {
        let parameters = symbols.phrases.get(used.phrase).parameters.iter().map(|(_, id)| id);
        return parameters.zip(used.arguments.iter().copied()).collect();
    }
    let passed = |passing: &Option<Passing>| {
        passing.and_then(|Passing { to, from }| Some((variable_of(&lowered.terms[to])?, from)))
    };
    match &lowered.meaning {
        Meaning::Action(Action::Set(pairs)) => {
            pairs.iter().filter_map(|&(target, value)| Some((variable_of(&lowered.terms[target])?, value))).collect()
        }
        Meaning::Action(Action::Create { .. }) => {
            let gift = |term: &Term| match term.kind {
                TermKind::BuiltIn(BuiltIn::Action(Command::StartValue { value, of, .. })) => Some((of, value)),
                _ => None,
            };
            lowered.terms.iter().filter_map(gift).collect()
        }

        Meaning::Action(Action::Call { function, arguments, kept }) => symbols.parameters[*function]
            .iter()
            .flatten()
            .copied()
            .zip(arguments.iter().copied())
            .chain(passed(kept))
            .collect(),
        Meaning::Action(Action::Return(result)) => passed(result).into_iter().collect(),
        _ => SmallVec::new(),
    }
}

pub(crate) fn annotate(terms: &mut [Term], symbols: &Symbols) {
    for at in 0..terms.len() {
        if let TermKind::BuiltIn(built_in) = &terms[at].kind
            && let Some(retyped) = blending::retyped(built_in, terms)
        {
            terms[at].kind = TermKind::BuiltIn(retyped);
        }
        let of = |term: &TermId| terms[*term].value_type;
        terms[at].value_type = match &terms[at].kind {
            TermKind::Literal(value) => value.kind(),
            TermKind::Variable(variable) | TermKind::Field(_, Field::Value(variable)) => {
                symbols.variable(*variable).value_type
            }
            TermKind::Field(_, Field::Column(column)) => column.kind,
            TermKind::Field(_, Field::Edge(_))
            | TermKind::Frame(_)
            | TermKind::RepeatIndex
            | TermKind::LoopIndex(_)
            | TermKind::As(Wanted::Whole, _) => Type::Whole,
            TermKind::Unary(_, a) | TermKind::As(Wanted::Number, a) => of(a),
            TermKind::Binary(_, a, b) => of(a).max(of(b)),
            TermKind::As(Wanted::Decimal, _) => Type::Decimal,
            TermKind::As(Wanted::Text, _) => Type::Text,
            TermKind::BuiltIn(built_in) => built_in.result().unwrap_or(Type::Whole),
        };
    }
}

/// Finds the first place where text and numbers are mixed.
pub(crate) fn check(lowered: &Lowered, symbols: &Symbols) -> Result<(), Diagnostic> {
    let terms = &lowered.terms;
    let is_text = |term: TermId| terms[term].value_type == Type::Text;
    let fault = |term: TermId, message: &str, help: &str| {
        Err(Diagnostic::error(DiagnosticCode::TypeMismatch, terms[term].span, message).help(help))
    };
    for (at, term) in enumerated(terms) {
        match term.kind {
            TermKind::Binary(Binary::Add, a, b) if is_text(a) != is_text(b) => {
                return fault(
                    if is_text(a) { b } else { a },
                    "text and a number cannot be added together",
                    USE_STR_OR_VAL,
                );
            }
            TermKind::Binary(Binary::Add, ..) => {}
            TermKind::Binary(..) | TermKind::Unary(..) if is_text(at) => {
                return fault(at, "this arithmetic needs numbers, but is given text", USE_STR_OR_VAL);
            }
            TermKind::BuiltIn(BuiltIn::Action(
                Command::SetItem { value: stored, .. }
                | Command::AddToItem { value: stored, .. }
                | Command::SetCell { value: stored, .. }
                | Command::AddToCell { value: stored, .. }
                | Command::Append { value: stored, .. }
                | Command::Insert { value: stored, .. }
                | Command::FillGrid { value: stored, .. },
            )) if let TermKind::As(Wanted::Whole, given) = terms[stored].kind
                && terms[given].value_type == Type::Decimal =>
            {
                let help = "Use int(…) or round(…). Or declare the list with `of decimals`, or the grid with = 0.0";
                return fault(given, "this is a decimal, but that list or grid holds whole numbers", help);
            }
            TermKind::BuiltIn(ref built_in) => blending::check_choice(built_in, terms)?,
            TermKind::As(Wanted::Text, inner) if !is_text(inner) => {
                return fault(at, "this is a number, where text is needed", USE_STR_OR_VAL);
            }
            TermKind::As(wanted, inner) if wanted != Wanted::Text && is_text(inner) => {
                return fault(at, "this is text, where a number is needed", USE_STR_OR_VAL);
            }
            _ => {}
        }
    }
    if let Some((a, b)) = compared(lowered)
        && is_text(a) != is_text(b)
    {
        return fault(b, "text cannot be compared with a number", USE_STR_OR_VAL);
    }
    let given = match &lowered.meaning {
        Meaning::Action(Action::Set(pairs)) => pairs.iter().map(|&(target, value)| (is_text(target), value)).collect(),
        _ => gifts(lowered, symbols)
            .into_iter()
            .map(|(id, value)| (symbols.variable(id).value_type == Type::Text, value))
            .collect::<SmallVec<[_; 2]>>(),
    };
    match given.into_iter().find(|&(holds_text, value)| holds_text != is_text(value)) {
        Some((true, value)) => fault(value, "this is a number, but what it goes into holds text", USE_STR_OR_VAL),
        Some((false, value)) if lowered.used().is_some() => {
            fault(value, "this is text, where the phrase needs a number", USE_STR_OR_VAL)
        }
        Some((false, value)) => fault(
            value,
            "this is text, but what it goes into holds a number",
            &format!("To hold text, declare it with = \"\". Otherwise, {USE_STR_OR_VAL}"),
        ),
        None => Ok(()),
    }
}
