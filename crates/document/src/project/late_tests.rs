//! Undoing or redoing a rename also reaches the tests that were saved after it.

use super::Project;
use super::store::Document;
use crate::gestures::{Named, Rewrite};
use fastloop_analysis::{Analysis, Workspace};
use fastloop_compiler::Compiled;

/// What a step of the history renames, and the name that taking the step gives it.
pub(super) struct Renaming {
    named: Named,
    name: String,
}

impl Renaming {
    /// That which gives it the name that it has in `game`.
    pub fn back_to(game: &Compiled, named: Named) -> Option<Renaming> {
        let name = match named {
            // A picture that has changed since may have taken its animations with it.
            Named::Symbol(symbol) if !game.mentions.iter().any(|&(_, other)| other == symbol) => return None,
            Named::Symbol(symbol) => Analysis::of(game).name_of(symbol)?.text.clone(),
            Named::Phrase(id) => {
                let (_, phrase) = game.symbols.phrases.iter().find(|&(other, _)| other == id)?;
                game.sources.text(phrase.span()).str.to_owned()
            }
        };
        Some(Renaming { named, name })
    }
}

impl Project {
    /// Before the step is taken: what it should make of the files outside the game, and the renaming that leads back.
    pub(super) fn plan_again(&mut self, Renaming { named, name }: Renaming) -> (Vec<Rewrite>, Option<Renaming>) {
        self.settle();
        let game = self.compiled();
        let Some(back) = Renaming::back_to(game, named) else { return (Vec::new(), None) };
        let workspace = Workspace::new(self.files()).knowing([game.clone()]);
        let plan = match named {
            Named::Symbol(symbol) => workspace.rename(game, symbol, &name),
            Named::Phrase(phrase) => workspace.reword(game, phrase, &name),
        };
        // An undo is never refused. A test that cannot follow it shows as failing.
        let files = plan.map_or(Vec::new(), |plan| plan.files);
        let mut rewrites = Vec::new();
        for changed in files.iter().filter(|changed| changed.file.is_none()) {
            let source = &changed.source;
            rewrites.push(Rewrite { path: source.path.clone(), old: source.text.clone(), new: changed.edited() });
        }
        (rewrites, Some(back))
    }

    /// After the step is taken: rewrites those that it has left as they were. That is no step of its own.
    pub(super) fn rewrite_the_rest(&mut self, rewrites: Vec<Rewrite>, sheets: &[usize]) {
        for Rewrite { path, old, new } in rewrites {
            let index = self.store.find_or_add(&path, |path| Document::of_file(path, old.clone().into()));
            if *self.store.documents[index].text == old
                && let Some(undoing) = self.replace_text(index, &new)
            {
                self.history.rewrite(undoing);
                self.store.documents[index].follows.extend(sheets);
            }
        }
    }
}
