//! Giving something another name wherever that name lives, without changing what any game means.
//!
//! Each place is either edited, or stops the rename because the game would surely change, or is named in a
//! caution because the game may change.

mod edits;
mod errors;
mod phrases;
mod proof;
mod texts;
mod typed;
mod wording;

pub use edits::{Edit, FileEdits};
pub use phrases::reword;
pub use typed::Renamed;
pub use wording::{are_worded_alike, read_heading};

use crate::Workspace;
use crate::names::{asset_paths, name_of};
use crate::reach::{Reach, Reached};
use crate::replays::Test;
use edits::Edits;
use fastloop_compiler::{Compiled, Symbol, Symbols, Thing, VariableKind};
use fastloop_host::Files;
use fastloop_program::limits::SHEET_BYTES;
use fastloop_program::name_key;
use fastloop_session::Problem;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, Span, Text, TokenKind, quote, spell_name, tokens};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Rename {
    /// Each file that changes, the game's own first.
    pub files: Vec<FileEdits>,
    /// Warnings of what the edits could not reach, for the user to see.
    pub cautions: Vec<Problem>,
}

pub fn plan(workspace: &Workspace<'_>, game: &Arc<Compiled>, symbol: Symbol, typed: &str) -> Result<Rename, Problem> {
    let is_value = matches!(symbol, Symbol::Variable(_));
    let new_name = read_new_name(typed, is_value)?;
    let reach = Reach::of(workspace, game, symbol);
    let mut cautions =
        beyond_reach(&reach, &reach.games[0].spans(), |stray| reach.games[0].spans_among(&stray.mentions));
    let mut text_edits = Edits::default();
    for reached in &reach.games {
        require_unchanged(&reached.game, workspace.files)?;
        for &symbol in &reached.symbols {
            require_free(&reached.game, symbol, &new_name)?;
            cautions.extend(saved_value(&reached.game, symbol, &new_name));
            texts::follow(reached, symbol, &new_name, workspace.files, &mut text_edits, &mut cautions)?;
        }
    }

    let attempt = |spelling: String| {
        let mut edits = text_edits.clone();
        for reached in &reach.games {
            edit_mentions(reached, &new_name, &spelling, workspace.files, &mut edits)?;
        }
        let files = edits.finish(&reach.games[0]);
        let captures = proof::same_meaning(&reach, &files, &new_name, workspace.files)?;
        Ok::<_, Problem>((files, captures))
    };
    let (files, captures) = if is_value {
        // A bare name may run into a phrase's own words, as `pick all` would.
        attempt(spell_name(&new_name)).or_else(|refusal| attempt(format!("`{new_name}`")).map_err(|_| refusal))?
    } else {
        attempt(quote(&new_name))?
    };
    cautions.extend(captures);
    Ok(Rename { files, cautions })
}

/// As a sheet will read it back.
fn read_new_name(typed: &str, is_value: bool) -> Result<String, Problem> {
    let refuse = |message: &str| Err(Problem::new(DiagnosticCode::NotAName, message, "Choose another name."));
    let typed = typed.trim();
    let name = match Vec::from_iter(tokens(Text::lone(typed)).take(2))[..] {
        [only] if matches!(only.kind, TokenKind::Quoted | TokenKind::Backticked) => Name::read(only.text).text,
        _ if is_value => typed.to_owned(),
        _ => Name::read(Text::lone(&quote(typed))).text,
    };
    if name.trim().is_empty() {
        refuse("a name cannot be empty")
    } else if name.contains(char::is_control) {
        refuse("a name cannot hold a line break or a tab")
    } else if is_value && name.contains('`') {
        refuse("a value's name cannot hold a backtick")
    } else {
        Ok(name)
    }
}

/// Edits worked out on an older text would land in the wrong places.
fn require_unchanged(game: &Compiled, files: &dyn Files) -> Result<(), Problem> {
    for source in &game.sources.files {
        if !files.read(&source.path, SHEET_BYTES).is_ok_and(|now| now == source.text.as_bytes()) {
            let message = format!("{} has just changed", source.path.display());
            return Err(Problem::new(DiagnosticCode::RenameRefused, message, "Rename it again."));
        }
    }
    Ok(())
}

fn require_free(game: &Compiled, symbol: Symbol, name: &str) -> Result<(), Problem> {
    let Some(rival) = rival(&game.symbols, symbol, name).filter(|&rival| rival != symbol) else { return Ok(()) };
    let message = format!("there is already {} called \"{name}\"", kind_in_words(&game.symbols, rival));
    let span = name_of(&game.symbols, rival).map(|name| name.span).unwrap_or_default();
    let error = Diagnostic::error(DiagnosticCode::DeclaredTwice, span, message).help("Choose another name.");
    Err(Problem::at(error, &game.sources))
}

/// What has that name among the things that `symbol` must differ from.
fn rival(symbols: &Symbols, symbol: Symbol, name: &str) -> Option<Symbol> {
    match symbol {
        Symbol::Thing(_) => symbols.things.get(name).map(Symbol::Thing),
        Symbol::Level(_) => symbols.levels.get(name).map(Symbol::Level),
        Symbol::Tileset(_) => symbols.tileset_names.get(name).map(Symbol::Tileset),
        Symbol::Group(_) => symbols.groups.get(name).map(Symbol::Group),
        Symbol::Loop(_) => symbols.loops.get(name).map(Symbol::Loop),
        Symbol::Function(_) => symbols.functions.get(name).map(Symbol::Function),
        Symbol::List(_) => symbols.lists.get(name).map(|list| Symbol::List(list.id)),
        Symbol::Animation(_) => symbols.animations.get(name).map(Symbol::Animation),
        Symbol::Point(_) => symbols.points.get(name).map(Symbol::Point),
        Symbol::Variable(id) => match symbols.variable(id).kind {
            VariableKind::Global => symbols.globals.get(name).map(Symbol::Variable),
            VariableKind::Value => {
                let holders =
                    symbols.subjects.iter().filter(|subject| subject.values.iter().any(|value| value.1 == id));
                let mut namesakes = holders.filter_map(|holder| holder.values.get(name));
                namesakes.find(|&other| other != id).map(Symbol::Variable)
            }
            // Its rivals are in its own event, where the compiler finds them.
            VariableKind::Parameter | VariableKind::Local | VariableKind::Result => None,
        },
    }
}

pub fn kind_in_words(symbols: &Symbols, symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Thing(Thing::Subject(subject)) if symbols.is_family(subject) => "a family",
        Symbol::Thing(Thing::Subject(_)) => "an object",
        Symbol::Thing(Thing::Backdrop(_)) => "a backdrop",
        Symbol::Variable(id) if symbols.constants.contains_key(&id) => "a constant",
        Symbol::Variable(id) if symbols.variable(id).kind == VariableKind::Global => "a global",
        Symbol::Variable(id) if symbols.variable(id).kind == VariableKind::Local => "a local",
        Symbol::Variable(id) if symbols.variable(id).kind == VariableKind::Parameter => "a parameter",
        Symbol::Variable(_) => "a value",
        Symbol::Level(_) => "a level",
        Symbol::Tileset(_) => "a tileset",
        Symbol::Group(_) => "a group",
        Symbol::Loop(_) => "a loop",
        Symbol::Function(_) => "a function",
        Symbol::List(_) => "a list or a grid",
        Symbol::Animation(_) => "an animation",
        Symbol::Point(_) => "a point",
    }
}

fn edit_mentions(
    reached: &Reached,
    new_name: &str,
    spelling: &str,
    files: &dyn Files,
    edits: &mut Edits,
) -> Result<(), Problem> {
    let game = &reached.game;
    let (mut spans, paths) = (reached.spans(), asset_paths(game));
    if let Some(&path) = spans.iter().find(|span| paths.contains(span))
        && let Some(old) = name_of(&game.symbols, reached.symbols[0])
        // A map ignores letter case, but `animation name` goes on giving the tag's own.
        && (name_key(&old.text) != name_key(new_name) || matches!(reached.symbols[0], Symbol::Animation(_)))
    {
        let message = format!("this file names \"{}\" too, and fastloop does not change it", old.text);
        let help = match reached.symbols[0] {
            Symbol::Animation(_) => "Rename the tag in Aseprite, and then mend the lines that name it.",
            _ => "Give its class, layer or property the new name in Tiled first. Then rename it here.",
        };
        return Err(Problem::at(
            Diagnostic::error(DiagnosticCode::RenameRefused, path, message).help(help),
            &game.sources,
        ));
    }
    spans.retain(|span| !paths.contains(span));
    edits.add(&game.sources, &spans, spelling, files);
    for test in &reached.tests {
        edits.add(&test.sources, &reached.spans_among(&test.mentions), spelling, files);
    }
    Ok(())
}

/// Saved values are kept by name, on each player's own computer.
fn saved_value(game: &Compiled, symbol: Symbol, new_name: &str) -> Option<Problem> {
    let old = match symbol {
        Symbol::Variable(id) if game.symbols.saved.contains(&id) => &game.symbols.variable(id).name,
        Symbol::List(id) if game.symbols.lists.iter().any(|(_, list)| list.id == id && list.saved) => {
            game.symbols.lists.name(id)
        }
        _ => return None,
    };
    if name_key(&old.text) == name_key(new_name) {
        return None;
    }
    let message =
        format!("what players have saved is kept under the name `{}`, so `{new_name}` starts afresh", old.text);
    let warning = Diagnostic::warning(DiagnosticCode::RenameIncomplete, old.span, message);
    Some(Problem::at(warning.help("Nothing saved is deleted: the old name brings it back."), &game.sources))
}

/// The files that may name it, but cannot be known to. `spans` are where the game's own sheets do.
fn beyond_reach(reach: &Reach, spans: &[Span], spans_in: impl Fn(&Test) -> Vec<Span>) -> Vec<Problem> {
    let caution =
        |message: String, help: &str| Problem::new(DiagnosticCode::RenameIncomplete, message, help).into_warning();
    let own = &reach.games[0];
    let folder = own.identities[0].with_file_name("");
    let mut cautions = Vec::new();
    for error in &reach.unread {
        cautions.push(caution(format!("{}, so it is not changed", error.message), error.help));
    }
    if reach.is_cut_short {
        let message = format!("{} holds too many files to search them all for replays", folder.display());
        cautions.push(caution(message, "Run `fastloop test` afterwards."));
    }
    for stray in &reach.strays {
        if let Some(&span) = spans_in(stray).first() {
            let message = "this replay does not say which game it plays, so it is not changed";
            let warning = Diagnostic::warning(DiagnosticCode::RenameIncomplete, span, message);
            cautions
                .push(Problem::at(warning.help("If it plays this game, change the name there too."), &stray.sources));
        }
    }
    let mut firsts = spans.chunk_by(|a, b| a.file == b.file).map(|in_one_file| in_one_file[0]);
    if let Some(span) = firsts.find(|span| !own.identities[span.file.index()].starts_with(&folder)) {
        let message = "this sheet lies outside the game's folder, and only the games near this one are changed with it";
        let warning = Diagnostic::warning(DiagnosticCode::RenameIncomplete, span, message);
        cautions
            .push(Problem::at(warning.help("Run `fastloop check` on any others that include it."), &own.game.sources));
    }
    cautions
}
