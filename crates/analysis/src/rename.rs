//! Giving something another name everywhere, without changing what the game means.

use crate::{Overlay, name_of, references};
use fastloop_compiler::{Compiled, Symbol, Symbols, Thing, VariableKind, compile};
use fastloop_host::Files;
use fastloop_program::name_key;
use fastloop_syntax::{Diagnostic, FileId, Name, Span, quote, spell_name};

/// Text to put in the place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// The edits, in order, that rename `symbol` in all the game's files, or a sentence on why that cannot be.
/// `new_name` may be typed with or without its quotes or backticks. `files` are those that the game was
/// compiled from.
pub fn rename(compiled: &Compiled, files: &dyn Files, symbol: Symbol, new_name: &str) -> Result<Vec<Edit>, String> {
    let new_name = unwrapped(new_name.trim());
    let is_value = matches!(symbol, Symbol::Variable(_));
    if new_name.trim().is_empty() {
        return Err("A name cannot be empty.".into());
    } else if new_name.contains(char::is_control) {
        return Err("A name cannot hold a line break or a tab.".into());
    } else if is_value && new_name.contains('`') {
        return Err("A value's name cannot hold a backtick.".into());
    }
    if let Some(what) = clash(&compiled.symbols, symbol, &new_name) {
        return Err(format!("There is already {what} called \"{new_name}\"."));
    }
    let old_key = name_of(&compiled.symbols, symbol).map(|name| name_key(&name.text));
    let is_parameter =
        matches!(symbol, Symbol::Variable(id) if compiled.symbols.variable(id).kind == VariableKind::Parameter);
    let mut spans = references(compiled, symbol);
    // Each `on call` has its own name for a parameter. A map names things in a file that is no sheet.
    spans.retain(|&span| is_parameter || Some(name_key(&Name::read(compiled.sources.text(span)).text)) == old_key);

    let write = |text: String| {
        let edits: Vec<_> = spans.iter().map(|&span| Edit { span, text: text.clone() }).collect();
        keeps_meaning(compiled, files, &edits, &new_name).map(|()| edits)
    };
    if is_value {
        // A bare name may run into a phrase's own words, as `pick all` would.
        write(spell_name(&new_name)).or_else(|reason| write(format!("`{new_name}`")).map_err(|_| reason))
    } else {
        write(quote(&new_name))
    }
}

/// The text of `file` after those of `edits` that are in it. They are in order and do not overlap.
pub fn apply_edits(text: &str, file: FileId, edits: &[Edit]) -> String {
    let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
    for edit in edits.iter().filter(|edit| edit.span.file == file) {
        edited += &text[copied..edit.span.range().start];
        edited += &edit.text;
        copied = edit.span.range().end;
    }
    edited + &text[copied..]
}

fn unwrapped(typed: &str) -> String {
    use fastloop_syntax::{Text, TokenKind, tokens};
    match tokens(Text::lone(typed)).take(2).collect::<Vec<_>>()[..] {
        [only] if matches!(only.kind, TokenKind::Quoted | TokenKind::Backticked) => Name::read(only.text).text,
        _ => typed.to_owned(),
    }
}

fn clash(symbols: &Symbols, symbol: Symbol, name: &str) -> Option<&'static str> {
    let (what, other) = match symbol {
        Symbol::Thing(_) => {
            let other = symbols.things.get(name)?;
            let what = match other {
                Thing::Subject(subject) if symbols.is_family(subject) => "a family",
                Thing::Subject(_) => "an object",
                _ => "a backdrop",
            };
            (what, Symbol::Thing(other))
        }
        Symbol::Level(_) => ("a level", Symbol::Level(symbols.levels.get(name)?)),
        Symbol::Group(_) => ("a group", Symbol::Group(symbols.groups.get(name)?)),
        Symbol::Loop(_) => ("a loop", Symbol::Loop(symbols.loops.get(name)?)),
        Symbol::Function(_) => ("a function", Symbol::Function(symbols.functions.get(name)?)),
        Symbol::Variable(id) if symbols.variable(id).kind == VariableKind::Global => {
            ("a global", Symbol::Variable(symbols.globals.get(name)?))
        }
        Symbol::Variable(id) => {
            let mut holders =
                symbols.subjects.iter().filter(|subject| subject.values.iter().any(|value| value.1 == id));
            (
                "a value",
                Symbol::Variable(holders.find_map(|holder| holder.values.get(name).filter(|&other| other != id))?),
            )
        }
        #[allow(unreachable_patterns)]
        _ => return None,
    };
    (other != symbol).then_some(what)
}

/// Compiles the edited game, and sees that it has no new error and that no name has changed its meaning.
fn keeps_meaning(before: &Compiled, files: &dyn Files, edits: &[Edit], new_name: &str) -> Result<(), String> {
    let sources = &before.sources.files;
    let texts: Vec<_> =
        sources.iter_enumerated().map(|(file, source)| apply_edits(&source.text, file, edits)).collect();
    let overlay = Overlay::new(files, sources.iter().zip(&texts).map(|(source, text)| (&*source.path, &**text)));
    let after = compile(&sources[0].path, &overlay).map_err(|error| format!("{}.", error.message))?;

    let line = |game: &Compiled, span: Span| (span.file, game.sources.line_number(span));
    let faulty: rustc_hash::FxHashSet<_> = errors(before).map(|error| line(before, error.span)).collect();
    if let Some(error) = errors(&after).find(|error| !faulty.contains(&line(&after, error.span))) {
        return Err(format!(
            "That name would make an error at {}: {}.",
            after.sources.locate(error.span),
            error.message
        ));
    }
    // A line with an error may be mended by the new name, and so come to name more.
    let sound = |game: &Compiled| -> Vec<_> {
        game.mentions.iter().copied().filter(|&(span, _)| !faulty.contains(&line(game, span))).collect()
    };
    let (old, new) = (sound(before), sound(&after));
    let is_same =
        |at: usize| old.get(at).is_some_and(|old| (line(before, old.0), old.1) == (line(&after, new[at].0), new[at].1));
    match (0..new.len()).find(|&at| !is_same(at)) {
        Some(at) => Err(format!("\"{new_name}\" already means something else at {}.", after.sources.locate(new[at].0))),
        None => Ok(()),
    }
}

fn errors(game: &Compiled) -> impl Iterator<Item = &Diagnostic> {
    game.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
}
