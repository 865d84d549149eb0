//! Showing only the events that name one thing.

use fastloop_compiler::{Symbol, Thing};
use fastloop_document::gestures::rows::{RowClause, Sheet};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Filter {
    pub thing: Option<String>,
    /// A sketch does not know what its clauses name, so their words are searched. These held the name by chance.
    strangers: FxHashSet<String>,
}

impl Filter {
    /// Whether each row passes. `None` if there is no such thing.
    pub fn rows(&mut self, sheet: &Sheet) -> Option<Vec<bool>> {
        let (game, name) = (&sheet.page.compiled, self.thing.as_ref()?.to_lowercase());
        let thing = game.symbols.things.get(&name)?;
        let mut is_named_in = vec![false; sheet.page.line_count()];
        for &(span, symbol) in &game.mentions {
            if symbol == Symbol::Thing(thing) && span.file == sheet.page.file {
                is_named_in[sheet.page.line_at(span.start as usize)] = true;
            }
        }
        let is_doubtful = |clause: &&RowClause| clause.id.is_some() && !is_named_in[clause.line];
        let doubtful = sheet.rows.iter().flat_map(|row| &row.clauses).filter(is_doubtful);
        let alike = Vec::from_iter(doubtful.filter(|clause| sheet.words(clause).to_lowercase().contains(&name)));
        if game.is_sketch {
            for clause in alike {
                is_named_in[clause.line] = !self.strangers.contains(sheet.words(clause));
            }
        } else {
            self.strangers = alike.into_iter().map(|clause| sheet.words(clause).to_owned()).collect();
        }
        let is_for_it =
            |event| game.outline.event(event).own.is_some_and(|own| Thing::Subject(game.symbols.named(own)) == thing);
        let passes = sheet
            .rows
            .iter()
            .map(|row| row.event.is_some_and(is_for_it) || row.clauses.iter().any(|clause| is_named_in[clause.line]));
        Some(passes.collect())
    }
}
