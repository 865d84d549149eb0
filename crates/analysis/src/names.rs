//! From a name to where it is declared, and to everywhere that it is used.

use crate::words::{bare_runs, code_tokens, span_of, touches};
use fastloop_compiler::meaning::Trigger;
use fastloop_compiler::{Compiled, Symbol, Symbols, Thing, VariableId, VariableKind};
use fastloop_program::{PhraseId, SubjectId, name_key};
use fastloop_syntax::{Declaration, FileId, LineKind, Name, Span, Text, Token, TokenKind};
use rustc_hash::FxHashSet;

pub fn symbol_at(game: &Compiled, file: FileId, offset: usize) -> Option<(Span, Symbol)> {
    let here = all_mentions(game).into_iter().filter(|&(span, _)| span.file == file && touches(span, offset));
    let (span, symbol) = here.max_by_key(|(span, _)| span.start)?;
    if asset_paths(game).contains(&span) { None } else { Some((span, symbol)) }
}

/// The sheet's own phrase that the clause under a cursor uses, with the clause's words.
pub fn phrase_at(game: &Compiled, file: FileId, offset: usize) -> Option<(Span, PhraseId)> {
    let clause = game.outline.clauses.iter().find(|clause| clause.text.file == file && touches(clause.text, offset))?;
    Some((clause.text, clause.lowered.as_ref()?.used()?.phrase))
}

pub fn name_of(symbols: &Symbols, symbol: Symbol) -> Option<&Name> {
    match symbol {
        Symbol::Thing(thing) => symbols.things.iter().find(|entry| entry.1 == thing).map(|entry| entry.0),
        Symbol::Variable(id) => Some(&symbols.variable(id).name),
        Symbol::Level(id) => symbols.levels.iter().find(|entry| entry.1 == id).map(|entry| entry.0),
        Symbol::Group(id) => symbols.groups.iter().find(|entry| entry.1 == id).map(|entry| entry.0),
        Symbol::Tileset(id) => Some(symbols.tileset_names.name(id)),
        Symbol::List(id) => Some(symbols.lists.name(id)),
        Symbol::Loop(id) => Some(symbols.loops.name(id)),
        Symbol::Function(id) => Some(symbols.functions.name(id)),
        Symbol::Animation(id) => Some(symbols.animations.name(id)),
        Symbol::Point(id) => Some(symbols.points.name(id)),
    }
}

pub fn all(symbols: &Symbols) -> Vec<(&Name, Symbol)> {
    let mut all = Vec::from_iter(symbols.things.iter().map(|(name, thing)| (name, Symbol::Thing(thing))));
    let named = symbols.variables.iter_enumerated().filter(|(_, variable)| variable.kind != VariableKind::Result);
    all.extend(named.map(|(id, variable)| (&variable.name, Symbol::Variable(id))));
    all.extend(symbols.levels.iter().map(|(name, id)| (name, Symbol::Level(id))));
    all.extend(symbols.tileset_names.iter().map(|(name, id)| (name, Symbol::Tileset(id))));
    all.extend(symbols.lists.iter().map(|(name, list)| (name, Symbol::List(list.id))));
    all.extend(symbols.animations.iter().map(|(name, id)| (name, Symbol::Animation(id))));
    all.extend(symbols.points.iter().map(|(name, id)| (name, Symbol::Point(id))));
    all.extend(symbols.loops.iter().map(|(name, id)| (name, Symbol::Loop(id))));
    all.extend(symbols.functions.iter().map(|(name, id)| (name, Symbol::Function(id))));
    all.extend(symbols.groups.iter().map(|(name, id)| (name, Symbol::Group(id))));
    all
}

pub fn definition(game: &Compiled, symbol: Symbol) -> Vec<Span> {
    let places = match symbol {
        Symbol::Loop(_) | Symbol::Function(_) => names_in_triggers(game, symbol),
        Symbol::Animation(_) => names_in_animation_lines(game, symbol),
        _ => Vec::new(),
    };
    if places.is_empty() { Vec::from_iter(name_of(&game.symbols, symbol).map(|name| name.span)) } else { places }
}

fn names_in_triggers(game: &Compiled, symbol: Symbol) -> Vec<Span> {
    let uses = references(game, symbol);
    let mut names = Vec::new();
    for event in &game.outline.events {
        let runs_on_it = match event.trigger {
            Some(Trigger::Loop(id) | Trigger::Each(id, _)) => symbol == Symbol::Loop(id),
            Some(Trigger::Call(id)) => symbol == Symbol::Function(id),
            _ => false,
        };
        if runs_on_it {
            let trigger = game.outline.clause(event.conditions.start).text;
            names
                .extend(uses.get(uses.partition_point(|span| (span.file, span.start) < (trigger.file, trigger.start))));
        }
    }
    names
}

/// Each object declares its own animation of a name.
fn names_in_animation_lines(game: &Compiled, symbol: Symbol) -> Vec<Span> {
    let mut names = Vec::new();
    for declaration in declarations(game) {
        if let Declaration::Animation(line) = declaration
            && game.symbols.animations.get(&line.name.text).map(Symbol::Animation) == Some(symbol)
        {
            names.push(line.name.span);
        }
    }
    names
}

pub fn references(game: &Compiled, symbol: Symbol) -> Vec<Span> {
    let own = all_mentions(game).into_iter().filter(|mention| mention.1 == symbol);
    let mut spans = Vec::from_iter(own.map(|mention| mention.0));
    spans.sort();
    spans.dedup();
    spans
}

pub fn declarations(game: &Compiled) -> impl Iterator<Item = &Declaration> {
    game.lines.iter().filter_map(|line| match &line.kind {
        LineKind::Declaration(declaration) => Some(&**declaration),
        _ => None,
    })
}

/// The paths of maps and images. A mention there means that the name stands inside that file.
pub fn asset_paths(game: &Compiled) -> FxHashSet<Span> {
    let paths = declarations(game).filter_map(|declaration| match declaration {
        Declaration::Map(path) | Declaration::Image(path) => Some(path.span),
        _ => None,
    });
    paths.collect()
}

/// The compiler's, and guesses for the clauses that have errors, as it stops reading one at the first.
pub fn all_mentions(game: &Compiled) -> Vec<(Span, Symbol)> {
    let mut guesses = Vec::new();
    for (id, clause) in game.outline.clauses.iter_enumerated().filter(|(_, clause)| clause.lowered.is_none()) {
        let reach =
            InReach { locals: game.outline.locals_at(id, &game.symbols), own: game.outline.event(clause.event).own };
        guesses.extend(guess_mentions(&game.symbols, &reach, game.sources.text(clause.text)));
    }
    if !guesses.is_empty() {
        // Where the compiler got that far, it knows best.
        let known = FxHashSet::from_iter(game.mentions.iter().map(|(span, _)| (span.file, span.end)));
        guesses.retain(|(span, _)| !known.contains(&(span.file, span.end)));
    }
    if !game.assets.is_empty() {
        // An Aseprite file's tags declare animations, which are then named at the file's path.
        let paths = asset_paths(game);
        let tags = game.symbols.animations.iter().filter(|(name, _)| paths.contains(&name.span));
        guesses.extend(tags.map(|(name, id)| (name.span, Symbol::Animation(id))));
    }
    [&game.mentions[..], &guesses].concat()
}

/// What a bare name may be, beside a global.
#[derive(Default)]
pub struct InReach<'a> {
    /// A later one hides an earlier one.
    locals: Vec<(&'a Name, VariableId)>,
    own: Option<SubjectId>,
}

impl InReach<'_> {
    fn bare(&self, name: &str, symbols: &Symbols) -> Option<VariableId> {
        let local = self.locals.iter().rfind(|(local, _)| name_key(&local.text) == name_key(name));
        let of_self = || symbols.subject(self.own?).values.get(name);
        local.map(|&(_, id)| id).or_else(of_self).or_else(|| symbols.globals.get(name))
    }

    fn owner(&self, name: &Name, symbols: &Symbols) -> Option<SubjectId> {
        match symbols.things.get(&name.text) {
            _ if name.is_self() && self.own.is_some() => self.own,
            Some(Thing::Subject(subject)) => Some(subject),
            Some(Thing::Backdrop(_)) | None => None,
        }
    }
}

/// The names in words that cannot be understood, found by their looks.
pub fn guess_mentions(symbols: &Symbols, reach: &InReach<'_>, words: Text<'_>) -> Vec<(Span, Symbol)> {
    let tokens = code_tokens(words);
    let mut guesses = Vec::new();
    let mut runs = bare_runs(&tokens);
    for (at, token) in tokens.iter().enumerate() {
        if token.kind == TokenKind::Backticked {
            runs.push(at..at + 1);
        } else if token.kind == TokenKind::Quoted
            && let Some(symbol) = guess_quoted(symbols, &tokens, at)
        {
            guesses.push((token.span(), symbol));
        }
    }
    for run in runs {
        let owner = match &tokens[run.end..] {
            [joint, owner, ..] if joint.is("(") || joint.is("of") => {
                let Some(owner) = reach.owner(&Name::read(owner.text), symbols) else { continue };
                Some(owner)
            }
            _ => None,
        };
        // A phrase's own words, such as `set`, may lead the run.
        for start in run.clone().take(3) {
            let name = Name::read(words.part(span_of(&tokens[start..run.end])));
            let found = match owner {
                Some(owner) => symbols.subject(owner).values.get(&name.text),
                None => reach.bare(&name.text, symbols),
            };
            if let Some(variable) = found {
                guesses.push((name.span, Symbol::Variable(variable)));
                break;
            }
        }
    }
    guesses
}

/// By the word before it.
fn guess_quoted(symbols: &Symbols, tokens: &[Token<'_>], at: usize) -> Option<Symbol> {
    let name = Name::read(tokens[at].text).text;
    let list = || symbols.lists.get(&name).map(|list| Symbol::List(list.id));
    let word = tokens[..at].iter().rev().take(2).find(|before| !before.is("("));
    match word.map(|word| name_key(word.text.str)).as_deref() {
        Some("loop" | "fastloop") => symbols.loops.get(&name).map(Symbol::Loop),
        Some("index") if at >= 3 && tokens[at - 3].is("item") => list(),
        Some("index") => symbols.loops.get(&name).map(Symbol::Loop),
        Some("call") => symbols.functions.get(&name).map(Symbol::Function),
        Some("group") => symbols.groups.get(&name).map(Symbol::Group),
        Some("level") => symbols.levels.get(&name).map(Symbol::Level),
        Some("animation") => symbols.animations.get(&name).map(Symbol::Animation),
        Some("point") => symbols.points.get(&name).map(Symbol::Point),
        Some(",") if at >= 5 && tokens[at - 5].is("point") => symbols.points.get(&name).map(Symbol::Point),
        Some("list" | "grid" | "item" | "cell") => list(),
        Some("count" | "width" | "height") if at >= 3 && (tokens[at - 3].is("item") || tokens[at - 3].is("grid")) => {
            list()
        }
        Some("log" | "key" | "=" | "<>" | "+" | "to") if at + 1 == tokens.len() => None,
        _ => symbols.things.get(&name).map(Symbol::Thing),
    }
}
