//! Names that a running game meets as text: `level name`, `animation name`, and a loop's name that is worked out.

use super::edits::Edits;
use crate::names::{definition, name_of};
use crate::reach::Reached;
use fastloop_compiler::meaning::{
    Action, BuiltIn, Condition, LoopName, Lowered, Meaning, Repeat, Term, TermId, TermKind, Test, TextTerm, enumerated,
};
use fastloop_compiler::{Compiled, Symbol};
use fastloop_host::Files;
use fastloop_program::built_ins::{Command, TextFunction, WholeFunction};
use fastloop_program::{Binary, Outcomes, Value, name_key};
use fastloop_session::Problem;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, Sources, Span, quote};

/// Edits each plain text that the name is compared with. Fails where a text that is put together may spell it.
pub fn follow(
    reached: &Reached,
    symbol: Symbol,
    new_name: &str,
    files: &dyn Files,
    edits: &mut Edits,
    cautions: &mut Vec<Problem>,
) -> Result<(), Problem> {
    let game = &reached.game;
    let old_names = match symbol {
        Symbol::Level(id) => vec![game.symbols.levels.name(id).text.clone()],
        Symbol::Animation(_) => spellings_of_animation(game, symbol),
        Symbol::Loop(id) => return require_not_computed(reached, &game.symbols.loops.name(id).text, new_name),
        _ => return Ok(()),
    };
    let search = Search { symbol, old_names, new_name };
    let mut search_in = |sources: &Sources, meanings: &mut dyn Iterator<Item = &Lowered>| {
        let mut found = Found::default();
        for lowered in meanings {
            search.clause(lowered, &mut found).map_err(|error| Problem::at(error, sources))?;
        }
        edits.add(sources, &found.literals, &quote(new_name), files);
        cautions.extend(Problem::all(found.doubts, sources));
        Ok::<(), Problem>(())
    };
    search_in(&game.sources, &mut game.outline.clauses.iter().filter_map(|clause| clause.lowered.as_ref()))?;
    for test in &reached.tests {
        search_in(&test.sources, &mut test.meanings.iter())?;
    }
    Ok(())
}

/// `animation name` gives each object's own spelling, and those may differ in letter case.
fn spellings_of_animation(game: &Compiled, symbol: Symbol) -> Vec<String> {
    let declared = definition(game, symbol);
    let mut names = Vec::from_iter(declared.iter().map(|&span| Name::read(game.sources.text(span)).text));
    names.extend(name_of(&game.symbols, symbol).map(|name| name.text.clone()));
    names
}

struct Search<'a> {
    symbol: Symbol,
    old_names: Vec<String>,
    new_name: &'a str,
}

#[derive(Default)]
struct Found {
    /// Texts that are the old name.
    literals: Vec<Span>,
    doubts: Vec<Diagnostic>,
}

impl Search<'_> {
    fn clause(&self, lowered: &Lowered, found: &mut Found) -> Result<(), Diagnostic> {
        let terms = &lowered.terms[..];
        for (id, term) in enumerated(terms) {
            if let TermKind::BuiltIn(BuiltIn::Action(Command::PlayAnimationNamed { name, .. })) = term.kind
                && matches!(self.symbol, Symbol::Animation(_))
            {
                self.played_by_name(&terms[unconverted(terms, name.id())], found);
            }
            if !self.reads_the_name(term) {
                continue;
            }
            let doubt = |message: String, help: &str| {
                Diagnostic::warning(DiagnosticCode::RenameIncomplete, term.span, message).help(help)
            };
            let other = compared_with(lowered, id).map(|other| &terms[other]);
            match other.map(|other| (other, &other.kind)) {
                Some((other, TermKind::Literal(Value::Text(text)))) => {
                    if self.old_names.iter().any(|old| **old == **text) {
                        found.literals.push(other.span);
                    } else if **text == *self.new_name {
                        let message = format!("this is compared with {}, which it can now be", quote(text));
                        found.doubts.push(doubt(message, "Check that this was meant."));
                    }
                }
                Some((other, _)) if self.reads_the_name(other) => {}
                Some((other, _)) if Ends::of(terms, other).is_known() => self.require_not_spelt(terms, other)?,
                _ => {
                    let message =
                        format!("this now gives {} in place of {}", quote(self.new_name), quote(&self.old_names[0]));
                    found.doubts.push(doubt(
                        message,
                        "If that text is kept and compared later, change what it is compared with.",
                    ));
                }
            }
        }
        Ok(())
    }

    fn played_by_name(&self, name: &Term, found: &mut Found) {
        match &name.kind {
            TermKind::Literal(Value::Text(text)) if name_key(text) == name_key(&self.old_names[0]) => {
                found.literals.push(name.span)
            }
            TermKind::Literal(_) => {}
            _ => {
                let message =
                    format!("this name is worked out as the game runs, and may be {}", quote(&self.old_names[0]));
                let doubt = Diagnostic::warning(DiagnosticCode::RenameIncomplete, name.span, message);
                found.doubts.push(doubt.help("If so, change the text that it comes from."));
            }
        }
    }

    fn reads_the_name(&self, term: &Term) -> bool {
        let TermKind::BuiltIn(BuiltIn::Text(function)) = term.kind else { return false };
        matches!(
            (function, self.symbol),
            (TextFunction::LevelName {}, Symbol::Level(_)) | (TextFunction::AnimationName { .. }, Symbol::Animation(_))
        )
    }

    fn require_not_spelt(&self, terms: &[Term], text: &Term) -> Result<(), Diagnostic> {
        let ends = Ends::of(terms, text);
        let mut names = self.old_names.iter().map(String::as_str).chain([self.new_name]);
        match names.find(|name| name.starts_with(ends.start) && name.ends_with(ends.end)) {
            Some(name) => Err(may_spell(text.span, name)),
            None => Ok(()),
        }
    }
}

fn require_not_computed(reached: &Reached, old_name: &str, new_name: &str) -> Result<(), Problem> {
    if name_key(old_name) == name_key(new_name) {
        return Ok(());
    }
    let require = |lowered: &Lowered, sources: &Sources| {
        for text in computed_loop_names(lowered) {
            let text = &lowered.terms[text.id()];
            let ends = Ends::of(&lowered.terms, text);
            for name in [old_name, new_name] {
                let key = name_key(name);
                if key.starts_with(&name_key(ends.start)) && key.ends_with(&name_key(ends.end)) {
                    return Err(Problem::at(may_spell(text.span, name), sources));
                }
            }
        }
        Ok(())
    };
    for lowered in reached.game.outline.clauses.iter().filter_map(|clause| clause.lowered.as_ref()) {
        require(lowered, &reached.game.sources)?;
    }
    for test in &reached.tests {
        for lowered in &test.meanings {
            require(lowered, &test.sources)?;
        }
    }
    Ok(())
}

/// Of the loops that a clause starts, stops or reads the index of.
fn computed_loop_names(lowered: &Lowered) -> Vec<TextTerm> {
    let mut names = Vec::new();
    if let Meaning::Action(Action::StartLoop { name: LoopName::Computed(name), .. }) = lowered.meaning {
        names.push(name);
    }
    for term in &lowered.terms {
        if let TermKind::BuiltIn(
            BuiltIn::Action(Command::StopLoop { name }) | BuiltIn::Whole(WholeFunction::LoopIndex { name }),
        ) = term.kind
        {
            names.push(name);
        }
    }
    names
}

fn may_spell(span: Span, name: &str) -> Diagnostic {
    let message = format!("this text is worked out as the game runs, and may come to {}", quote(name));
    Diagnostic::error(DiagnosticCode::RenameRefused, span, message)
        .help("A rename cannot follow it. Write the name out in full here first, or change the names by hand.")
}

/// The other side, if the whole clause tests whether `term` equals it.
fn compared_with(lowered: &Lowered, term: TermId) -> Option<TermId> {
    let condition = match &lowered.meaning {
        Meaning::Condition(Condition::Repeat(Repeat::While(inner))) => &**inner,
        Meaning::Condition(condition) => condition,
        Meaning::Action(_) | Meaning::Expression(_) => return None,
    };
    let Condition::Test { test: Test::Compare(left, Outcomes::EQUAL | Outcomes::UNEQUAL, right), .. } = *condition
    else {
        return None;
    };
    let [left, right] = [left, right].map(|side| unconverted(&lowered.terms, side));
    if left == term {
        Some(right)
    } else if right == term {
        Some(left)
    } else {
        None
    }
}

fn unconverted(terms: &[Term], mut term: TermId) -> TermId {
    while let TermKind::As(_, inner) = terms[term].kind {
        term = inner;
    }
    term
}

/// What a joined text surely starts and ends with. Either may be empty.
struct Ends<'a> {
    start: &'a str,
    end: &'a str,
}

impl<'a> Ends<'a> {
    fn of(terms: &'a [Term], text: &'a Term) -> Ends<'a> {
        let outermost = |side: usize| {
            let mut term = text;
            loop {
                match &term.kind {
                    &TermKind::As(_, inner) => term = &terms[inner],
                    &TermKind::Binary(Binary::Add, left, right) => term = &terms[[left, right][side]],
                    TermKind::Literal(Value::Text(literal)) => return &literal[..],
                    _ => return "",
                }
            }
        };
        Ends { start: outermost(0), end: outermost(1) }
    }

    fn is_known(&self) -> bool {
        !self.start.is_empty() || !self.end.is_empty()
    }
}
