//! One half of a pair without the other: a loop or a call with no event, a value with no reader.

use super::{Warner, sound_clauses};
use crate::words::code_tokens;
use fastloop_compiler::meaning::{Action, Condition, Field, LoopName, TermKind, Trigger};
use fastloop_compiler::{Compiled, Symbol, Thing, Variable, VariableKind};
use fastloop_program::name_key;
use fastloop_syntax::{Declaration, DiagnosticCode, FileId, LineKind, Name, Span, nearest, quote, spell_name};
use rustc_hash::{FxHashMap, FxHashSet};

/// A search for the nearest name looks at every name, which is too slow to do for thousands of warnings.
const MOST_SUGGESTIONS: usize = 100;

pub(super) fn check(warner: &mut Warner<'_>) {
    let Some(doubtful) = Doubtful::find(warner.compiled) else { return };
    check_pairs(warner, &doubtful);
    check_values(warner, &doubtful);
    check_groups(warner, &doubtful);
}

/// The names and words on lines with errors, any of which may be the missing half.
struct Doubtful(FxHashSet<String>);

impl Doubtful {
    /// `None` if a whole file is missing.
    fn find(compiled: &Compiled) -> Option<Doubtful> {
        let errors = compiled.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let faulty: FxHashSet<_> =
            errors.map(|error| (error.span.file, compiled.sources.line_number(error.span))).collect();
        let mut words = FxHashSet::default();
        for line in compiled.lines.iter().take_while(|_| !faulty.is_empty()) {
            if faulty.contains(&(line.span.file, compiled.sources.line_number(line.span))) {
                let found = code_tokens(compiled.sources.text(line.code));
                if found.first().is_some_and(|first| first.is("include")) {
                    return None;
                }
                words.extend(found.iter().map(|token| name_key(&Name::read(token.text).text)));
            }
        }
        Some(Doubtful(words))
    }

    fn holds(&self, name: &Name) -> bool {
        let key = name_key(&name.text);
        self.0.contains(&key) || key.split(' ').all(|word| self.0.contains(word))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Run {
    Loop(u32),
    Each(u32),
    Call(u32),
}

fn check_pairs(warner: &mut Warner<'_>, doubtful: &Doubtful) {
    let symbols = &warner.compiled.symbols;
    // Each with whether it starts the run or answers it.
    let mut halves: Vec<(Run, bool, Span, String)> = Vec::new();
    let mut has_computed_name = false;
    for (clause, _) in sound_clauses(warner.compiled) {
        let (run, subject) = match (clause.action(), clause.condition()) {
            (Some(&Action::StartLoop { name: LoopName::Known(id), .. }), _)
            | (_, Some(&Condition::Trigger(Trigger::Loop(id)))) => (Run::Loop(id), None),
            (Some(&Action::StartLoopOver { id, subject }), _)
            | (_, Some(&Condition::Trigger(Trigger::Each(id, subject)))) => (Run::Each(id), Some(subject)),
            (Some(&Action::Call { function, .. }), _) | (_, Some(&Condition::Trigger(Trigger::Call(function)))) => {
                (Run::Call(function), None)
            }
            (action, _) => {
                has_computed_name |= matches!(action, Some(Action::StartLoop { .. }));
                continue;
            }
        };
        let subject = subject.map(|subject| warner.subject(subject)).unwrap_or_default();
        halves.push((run, clause.action().is_some(), clause.text, subject));
    }
    let present: FxHashSet<_> = halves.iter().map(|half| (half.0, half.1)).collect();
    let name_of = |run| match run {
        Run::Loop(id) | Run::Each(id) => symbols.loops.name(id),
        Run::Call(id) => symbols.functions.name(id),
    };
    let lonely = halves.iter().filter(|&&(run, starts, ..)| {
        let may_be_started = has_computed_name && !starts && matches!(run, Run::Loop(_));
        !present.contains(&(run, !starts)) && !may_be_started && !doubtful.holds(name_of(run))
    });
    for (count, &(run, starts, span, ref subject)) in lonely.enumerate() {
        let name = quote(&name_of(run).text);
        let (action, trigger) = match run {
            Run::Loop(_) => (format!("- start fastloop({name}) 1 times"), format!("+ on loop {name}")),
            Run::Each(_) => {
                (format!("- start loop {name} for each {subject}"), format!("+ on each {subject} in loop {name}"))
            }
            Run::Call(_) => (format!("- call {name}"), format!("+ on call {name}")),
        };
        let others = halves.iter().take_while(|_| count < MOST_SUGGESTIONS);
        let others = others
            .filter(|other| other.1 != starts && std::mem::discriminant(&other.0) == std::mem::discriminant(&run));
        let near = nearest(&name_of(run).text, others.map(|other| name_of(other.0).text.as_str()));
        let suggestion = near.map(|near| format!("Did you mean {}? ", quote(near))).unwrap_or_default();
        let message = match (run, starts) {
            (Run::Call(_), true) => format!("no event answers the call {name}, so it does nothing"),
            (Run::Call(_), false) => format!("nothing calls {name}, so this event never runs"),
            (_, true) => format!("no event runs on the loop {name}, so starting it does nothing"),
            (_, false) => format!("nothing starts the loop {name}, so this event never runs"),
        };
        let fix = if starts {
            format!("an event that starts with `{trigger}`")
        } else {
            format!("an action such as `{action}`")
        };
        warner.warn(DiagnosticCode::UnmatchedRoutine, span, message, format!("{suggestion}It needs {fix}."));
    }
}

fn check_values(warner: &mut Warner<'_>, doubtful: &Doubtful) {
    let compiled = warner.compiled;
    let mut is_read = vec![false; compiled.symbols.variables.len()];
    let mut is_set = is_read.clone();
    for (clause, lowered) in sound_clauses(compiled) {
        let pairs = if let Some(Action::Set(pairs)) = clause.action() { &pairs[..] } else { &[] };
        for (at, term) in lowered.terms.iter().enumerate() {
            if let TermKind::Variable(id) | TermKind::Field(_, Field::Value(id)) = term.kind {
                let uses = if pairs.iter().any(|pair| pair.0 == at) { &mut is_set } else { &mut is_read };
                uses[id as usize] = true;
            }
        }
    }
    // A value that two families share is declared twice, and mentioned as the first.
    let mentioned: FxHashSet<_> = (compiled.mentions.iter())
        .filter_map(|&(_, symbol)| if let Symbol::Variable(id) = symbol { Some(id) } else { None })
        .collect();
    for (id, variable) in (0..).zip(&compiled.symbols.variables) {
        let is_used = is_read[id as usize] || compiled.symbols.saved.contains(&id);
        // One event of a function need not want all that it is given.
        if is_used
            || is_set[id as usize] && is_offered(compiled, variable)
            || variable.kind == VariableKind::Parameter
            || !mentioned.contains(&id)
            || doubtful.holds(&variable.name)
        {
            continue;
        }
        let name = spell_name(&variable.name.text);
        let (reason, fix) = match is_set[id as usize] {
            true => ("so changing it has no effect on the game", "remove it and the actions that change it"),
            false => ("so it has no effect on the game", "remove it"),
        };
        warner.warn(
            DiagnosticCode::NeverRead,
            variable.name.span,
            format!("`{}` is never read, {reason}", variable.name.text),
            format!("Use {name} in a condition or an expression, or {fix}."),
        );
    }
}

/// A family's value in an included sheet, such as a movement's, is there for any game that wants it.
fn is_offered(compiled: &Compiled, variable: &Variable) -> bool {
    let in_a_family = |(_, thing)| match thing {
        Thing::Subject(id) if compiled.symbols.is_family(id) => {
            compiled.symbols.subject(id).values.get(&variable.name.text).is_some()
        }
        _ => false,
    };
    variable.name.span.file != FileId::MAIN && compiled.symbols.things.iter().any(in_a_family)
}

fn check_groups(warner: &mut Warner<'_>, doubtful: &Doubtful) {
    let compiled = warner.compiled;
    let mut inactive = FxHashMap::default();
    for line in &compiled.lines {
        if let LineKind::Declaration(declaration) = &line.kind
            && let Declaration::Group { name, inactive: true, .. } = &**declaration
        {
            inactive.extend(compiled.symbols.groups.get(&name.text).map(|id| (id, name)));
        }
    }
    for clause in &compiled.outline.clauses {
        if let Some(Action::Switch { group, on: true, .. }) = clause.action() {
            inactive.remove(group);
        }
    }
    for name in inactive.into_values().filter(|name| !doubtful.holds(name)) {
        let quoted = quote(&name.text);
        warner.warn(
            DiagnosticCode::NeverActivated,
            name.span,
            format!("the events in {quoted} can never run, because it starts inactive and nothing activates it"),
            format!("Add the action `- activate group {quoted}` to an event outside it, or remove `inactive`."),
        );
    }
}
