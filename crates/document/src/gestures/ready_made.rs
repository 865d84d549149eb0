//! Telling what a game's maker wrote from what a ready movement brought, so that lists can put the maker's first.

use fastloop_analysis::Analysis;
use fastloop_compiler::{Compiled, Thing, VariableId};
use fastloop_host::folder_of;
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
