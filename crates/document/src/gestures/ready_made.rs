//! Telling what a game's maker wrote from what a ready movement brought, so that lists can put the maker's first.

use fastloop_analysis::Analysis;
use fastloop_compiler::{Compiled, Symbol, Thing, VariableId};
use fastloop_host::folder_of;
use fastloop_program::{IndexVec, SubjectId};
use fastloop_syntax::FileId;

/// In the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Own,
    /// A ready sheet explains it, so it is there to be tuned or read.
    Offered,
    /// A ready sheet keeps it for itself.
    Inner,
}

/// Whether it is included from a `sheets` folder, where the library's are copied to, and has a family to join.
pub fn is_ready_made(game: &Compiled, file: FileId) -> bool {
    let folder = folder_of(&game.sources.file(file).path);
    let is_family = |thing| matches!(thing, Thing::Subject(subject) if game.symbols.is_family(subject));
    file != FileId::MAIN
        && (folder.ends_with("sheets") || folder.ends_with("sheets/fusion"))
        && game.symbols.things.iter().any(|(name, thing)| name.span.file == file && is_family(thing))
}

pub fn standing(game: &Compiled, variable: VariableId) -> Standing {
    if !is_ready_made(game, game.symbols.variable(variable).name.span.file) {
        Standing::Own
    } else if Analysis::of(game).help_of(variable).is_empty() {
        Standing::Inner
    } else {
        Standing::Offered
    }
}

/// The objects and families to list for someone who works in `file`. One that only the ready sheets name is left out.
pub fn subjects_for(game: &Compiled, file: FileId) -> Vec<(&str, SubjectId)> {
    let is_in_use: IndexVec<FileId, bool> =
        game.sources.files.indices().map(|each| each == file || !is_ready_made(game, each)).collect();
    let mut is_named: IndexVec<SubjectId, bool> = game.symbols.subjects.iter().map(|_| false).collect();
    for &(span, symbol) in &game.mentions {
        if let Symbol::Thing(Thing::Subject(subject)) = symbol {
            is_named[subject] |= is_in_use[span.file];
        }
    }
    let mut listed = Vec::new();
    for (name, thing) in game.symbols.things.iter() {
        if let Thing::Subject(subject) = thing
            && (is_in_use[name.span.file] || is_named[subject])
        {
            listed.push((name.text.as_str(), subject));
        }
    }
    listed
}

/// What a ready sheet's help, and the number that it starts a value at, say of that value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Amount,
    /// 1 or 0.
    Switch,
    /// The movement sets it.
    ToRead,
}

impl Setting {
    pub fn of(help: &str, usual_start: Option<&str>) -> Setting {
        let explains_a_state = ["1 ", "0 ", "At 0 "].iter().any(|start| help.starts_with(start));
        if help.starts_with("To read") {
            Setting::ToRead
        } else if explains_a_state && matches!(usual_start, Some("0" | "1")) {
            Setting::Switch
        } else {
            Setting::Amount
        }
    }
}
