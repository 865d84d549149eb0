//! From a name to where it is declared, and to everywhere that it is used.

use crate::words::{bare_runs, code_tokens, span_of, touches};
use fastloop_compiler::meaning::Trigger;
use fastloop_compiler::{Compiled, Symbol, Symbols, Thing, VariableKind};
use fastloop_program::name_key;
use fastloop_syntax::{FileId, Name, Span, TokenKind};

/// The name under a cursor, with its quotes or backticks, and what it stands for.
pub fn symbol_at(compiled: &Compiled, file: FileId, offset: usize) -> Option<(Span, Symbol)> {
    let is_here = |span: Span| span.file == file && touches(span, offset);
    let known = compiled.mentions.iter().copied().filter(|&(span, _)| is_here(span)).max_by_key(|(span, _)| span.start);
    known.or_else(|| guessed_mentions(compiled).into_iter().find(|&(span, _)| is_here(span)))
}

/// The name as it was first written.
pub fn name_of(symbols: &Symbols, symbol: Symbol) -> Option<&Name> {
    match symbol {
        Symbol::Thing(thing) => symbols.things.iter().find(|entry| entry.1 == thing).map(|entry| entry.0),
        Symbol::Variable(id) => Some(&symbols.variable(id).name),
        Symbol::Level(id) => symbols.levels.iter().find(|entry| entry.1 == id).map(|entry| entry.0),
        Symbol::Group(id) => symbols.groups.iter().find(|entry| entry.1 == id).map(|entry| entry.0),
        Symbol::Loop(id) => Some(symbols.loops.name(id)),
        Symbol::Function(id) => Some(symbols.functions.name(id)),
        #[allow(unreachable_patterns)]
        _ => None,
    }
}

/// Where it is declared. For a loop or a function, that is its name in each event that it runs.
pub fn definition(compiled: &Compiled, symbol: Symbol) -> Vec<Span> {
    let runs = |trigger: Trigger| match trigger {
        Trigger::Loop(id) | Trigger::Each(id, _) => symbol == Symbol::Loop(id),
        Trigger::Call(id) => symbol == Symbol::Function(id),
        _ => false,
    };
    let (outline, uses) = (&compiled.outline, references(compiled, symbol));
    let handlers: Vec<_> = outline
        .events
        .iter()
        .filter(|event| event.trigger.is_some_and(runs))
        .filter_map(|event| {
            let trigger = outline.clause(event.conditions.start).text;
            uses.get(uses.partition_point(|&span| span < Span { end: 0, ..trigger })).copied()
        })
        .collect();
    if handlers.is_empty() {
        name_of(&compiled.symbols, symbol).map(|name| name.span).into_iter().collect()
    } else {
        handlers
    }
}

/// Every place that names it, its declaration included, in the order of the files and their lines.
pub fn references(compiled: &Compiled, symbol: Symbol) -> Vec<Span> {
    let mentions = compiled.mentions.iter().copied().chain(guessed_mentions(compiled));
    let mut spans: Vec<_> = mentions.filter(|mention| mention.1 == symbol).map(|mention| mention.0).collect();
    spans.sort();
    spans.dedup();
    spans
}

/// The compiler stops reading a clause at its first error, so the names in those are found by their looks.
fn guessed_mentions(compiled: &Compiled) -> Vec<(Span, Symbol)> {
    let symbols = &compiled.symbols;
    let mut guesses = Vec::new();
    for clause in compiled.outline.clauses.iter().filter(|clause| clause.lowered.is_none()) {
        let text = compiled.sources.text(clause.text);
        let all = code_tokens(text);
        for (at, token) in all.iter().enumerate().filter(|(_, token)| token.kind == TokenKind::Quoted) {
            let name = Name::read(token.text).text;
            let word = all[..at].iter().rev().take(2).find(|before| !before.is("("));
            let symbol = match word.map(|word| name_key(word.text.str)).as_deref() {
                Some("loop" | "fastloop" | "index") => symbols.loops.get(&name).map(Symbol::Loop),
                Some("call") => symbols.functions.get(&name).map(Symbol::Function),
                Some("group") => symbols.groups.get(&name).map(Symbol::Group),
                Some("level") => symbols.levels.get(&name).map(Symbol::Level),
                Some("log" | "key" | "=" | "<>" | "+" | "to") if all.get(at + 1).is_none() => None,
                _ => symbols.things.get(&name).map(Symbol::Thing),
            };
            guesses.extend(symbol.map(|symbol| (token.span(), symbol)));
        }
        let backticked = (0..all.len()).filter(|&at| all[at].kind == TokenKind::Backticked).map(|at| at..at + 1);
        for run in bare_runs(&all).into_iter().chain(backticked) {
            let owner = match &all[run.end..] {
                [joint, owner, ..] if joint.is("(") || joint.is("of") => Some(Name::read(owner.text).text),
                _ => None,
            };
            // A phrase's own word, such as `set`, may lead the run.
            guesses.extend(run.clone().take(3).find_map(|start| {
                let name = Name::read(text.part(span_of(&all[start..run.end])));
                let variable = match owner.as_ref().map(|owner| symbols.things.get(owner)) {
                    Some(Some(Thing::Subject(subject))) => symbols.subject(subject).values.get(&name.text),
                    Some(_) => None,
                    None => symbols.globals.get(&name.text),
                };
                Some((name.span, Symbol::Variable(variable?)))
            }));
        }
    }
    if !guesses.is_empty() {
        // A parameter hides a global of its name, and the compiler knows best.
        let is_parameter =
            |symbol| matches!(symbol, Symbol::Variable(id) if symbols.variable(id).kind == VariableKind::Parameter);
        let known: rustc_hash::FxHashSet<_> =
            compiled.mentions.iter().filter(|mention| is_parameter(mention.1)).map(|mention| mention.0).collect();
        guesses.retain(|(span, _)| !known.contains(span));
    }
    guesses
}
