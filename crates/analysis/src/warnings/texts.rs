//! A comparison with a text that the value can never hold, which is mostly a misspelt state.

use super::Warner;
use super::unused::Doubtful;
use fastloop_compiler::meaning::{Action, BuiltIn, Condition, Field, Lowered, Term, TermId, TermKind, Test};
use fastloop_compiler::{Clause, Compiled, VariableId, VariableKind};
use fastloop_program::built_ins::{Command, TextFunction};
use fastloop_program::{Outcomes, Program, Type, Value};
use fastloop_syntax::{DiagnosticCode, FileId, Span, nearest, quote};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// A search for the nearest text looks at every one, which is too slow to do for thousands of warnings.
const MOST_WARNINGS: usize = 100;
const MOST_LISTED: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Variable(VariableId),
    LevelName,
}

#[derive(Default)]
pub struct States<'a> {
    /// Each with where the holder and the text stand.
    comparisons: Vec<(Holder, &'a str, [Span; 2])>,
    given: FxHashMap<Holder, BTreeSet<&'a str>>,
    /// These are given a text that is worked out.
    open: FxHashSet<Holder>,
}

fn unconverted(terms: &[Term], mut term: TermId) -> &Term {
    while let TermKind::As(_, inner) = terms[term].kind {
        term = inner;
    }
    &terms[term]
}

fn holder_of(term: &Term) -> Option<Holder> {
    match term.kind {
        _ if term.value_type != Type::Text => None,
        TermKind::Variable(id) | TermKind::Field(_, Field::Value(id)) => Some(Holder::Variable(id)),
        TermKind::BuiltIn(BuiltIn::Text(TextFunction::LevelName {})) => Some(Holder::LevelName),
        _ => None,
    }
}

fn text_of(value: &Value) -> Option<&str> {
    if let Value::Text(text) = value { Some(text) } else { None }
}

fn known_text<'a>(game: &'a Compiled, term: &'a Term) -> Option<&'a str> {
    match &term.kind {
        TermKind::Literal(value) => text_of(value),
        TermKind::Variable(id) => text_of(game.symbols.constants.get(id)?),
        _ => None,
    }
}

impl<'a> States<'a> {
    pub fn note(&mut self, game: &'a Compiled, clause: &Clause, lowered: &'a Lowered) {
        let terms = &lowered.terms[..];
        if let Some(&Condition::Test {
            test: Test::Compare(left, Outcomes::EQUAL | Outcomes::UNEQUAL, right), ..
        }) = clause.condition()
        {
            for sides in [[left, right], [right, left]] {
                let [holder, text] = sides.map(|side| unconverted(terms, side));
                if let (Some(held), Some(wanted)) = (holder_of(holder), known_text(game, text)) {
                    self.comparisons.push((held, wanted, [holder.span, text.span]));
                }
            }
        }
        match clause.action() {
            Some(Action::Set(pairs)) => {
                for &(target, value) in pairs {
                    if let Some(holder) = holder_of(&terms[target]) {
                        self.give(holder, known_text(game, unconverted(terms, value)));
                    }
                }
            }
            Some(Action::Do { .. }) => {
                let named = terms.iter().flat_map(|term| super::unused::reached_by_name(game, term));
                self.open.extend(named.map(Holder::Variable));
            }
            Some(Action::Create { .. }) => {
                for term in terms {
                    if let TermKind::BuiltIn(BuiltIn::Action(Command::StartValue { value, of, .. })) = term.kind {
                        self.give(Holder::Variable(of), known_text(game, unconverted(terms, value)));
                    }
                }
            }
            _ => {}
        }
    }

    fn give(&mut self, holder: Holder, text: Option<&'a str>) {
        match text {
            Some(text) => _ = self.given.entry(holder).or_default().insert(text),
            None => _ = self.open.insert(holder),
        }
    }

    fn note_starting_values(&mut self, game: &'a Compiled, program: &'a Program) {
        for ((_, id), global) in game.symbols.globals.iter().zip(&program.globals) {
            self.give(Holder::Variable(id), text_of(&global.start));
        }
        let mut columns = FxHashMap::default();
        for (id, object) in program.objects.iter_enumerated() {
            for ((_, variable), &(_, column)) in game.symbols.subject(id.into()).values.iter().zip(&object.values) {
                if column.kind == Type::Text {
                    self.give(Holder::Variable(variable), Some(&object.start_texts[column.index.index()]));
                    columns.insert((id, column), variable);
                }
            }
        }
        for level in &program.levels {
            self.give(Holder::LevelName, Some(&level.name));
            for placed in &level.instances {
                for (column, value) in placed.settings.iter().flat_map(|&at| &level.settings[at as usize]) {
                    if let Some(&variable) = columns.get(&(placed.object, *column)) {
                        self.give(Holder::Variable(variable), text_of(value));
                    }
                }
            }
        }
    }

    pub fn report(mut self, warner: &mut Warner<'a>, doubtful: &Doubtful) {
        let game = warner.game;
        let Some(program) = game.program.as_deref().filter(|_| !self.comparisons.is_empty()) else { return };
        self.note_starting_values(game, program);
        let is_closed = |holder: &Holder| match *holder {
            _ if self.open.contains(holder) => false,
            Holder::Variable(id) => {
                let is_declared = matches!(game.symbols.variable(id).kind, VariableKind::Global | VariableKind::Value);
                is_declared && !game.symbols.saved.contains(&id) && !doubtful.holds(&game.symbols.variable(id).name)
            }
            Holder::LevelName => true,
        };
        let misses = self.comparisons.iter().filter_map(|(holder, text, spans)| {
            let given = self.given.get(holder).filter(|given| is_closed(holder) && !given.contains(text))?;
            Some((given, text, spans))
        });
        for (given, text, &[holder, span]) in misses.take(MOST_WARNINGS) {
            let near = nearest(text, given.iter().copied());
            // A setting that is never changed, or an included sheet's, may well have choices that this game does not take.
            if near.is_none() && (given.len() < 2 || span.file != FileId::MAIN || text.is_empty()) {
                continue;
            }
            let listed = Vec::from_iter(given.iter().take(MOST_LISTED).map(|text| quote(text))).join(", ");
            let help = match near {
                Some(near) => format!("Did you mean {}?", quote(near)),
                None => {
                    format!("It is only ever {listed}{}.", if given.len() > MOST_LISTED { " and others" } else { "" })
                }
            };
            let message = format!("`{}` is never {}", warner.text(holder), quote(text));
            warner.warn(DiagnosticCode::NeverThatText, span, message, help);
        }
    }
}
