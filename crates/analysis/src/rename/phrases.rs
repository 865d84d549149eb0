//! Rewording a sheet's own phrase, in its heading and in every use.

use super::edits::Edits;
use super::errors::Errors;
use super::wording::{match_slots, read_heading, reworded, slots};
use super::{Edit, FileEdits, Rename, beyond_reach, require_unchanged};
use crate::names::references;
use crate::reach::{Reach, Reached};
use crate::replays::Test;
use crate::{Overlay, Workspace};
use fastloop_compiler::{Compiled, Symbol, VariableKind, compile};
use fastloop_host::Files;
use fastloop_program::PhraseId;
use fastloop_session::Problem;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Heading, HeadingPart, Sources, Span, spell_name};
use rustc_hash::FxHashSet;
use std::sync::Arc;

const HELP: &str = "Choose other words.";

pub fn reword(
    workspace: &Workspace<'_>,
    game: &Arc<Compiled>,
    phrase: PhraseId,
    typed: &str,
) -> Result<Rename, Problem> {
    let files = workspace.files;
    let old = &game.symbols.phrases.get(phrase).heading;
    let typed = typed.trim();
    let new = read_heading(old.role, typed).map_err(|error| Problem::new(error.code, error.message, error.help))?;
    let reach = Reach::of_sheet(workspace, game, old.span.file);
    let mut cautions = beyond_reach(&reach, &[old.span], |stray| spans_of(&stray.uses, phrase));
    let mut edits = Edits::default();
    edits.add(&game.sources, &[old.span], typed, files);

    let order = match_slots(old, &new);
    let sheet = &reach.games[0].identities[old.span.file.index()];
    for reached in &reach.games {
        let game = &*reached.game;
        require_unchanged(game, files)?;
        let is_it = |span: Span| span.start == old.span.start && reached.identities[span.file.index()] == *sheet;
        let Some((phrase, _)) = game.symbols.phrases.iter().find(|(_, it)| is_it(it.span())) else { continue };
        let mut places = vec![(&game.sources, spans_of(&uses(game), phrase))];
        places.extend(reached.tests.iter().map(|test| (&test.sources, spans_of(&test.uses, phrase))));
        let Some(order) = &order else {
            cautions.extend(places.iter().filter_map(|(sources, spans)| left_behind(sources, spans)));
            continue;
        };
        let body = game.symbols.phrases.get(phrase).span();
        let mut parameters = renamed_parameters(game, phrase, &new, order);
        for (index, (sources, spans)) in places.into_iter().enumerate() {
            for span in spans {
                let inner = if index == 0 && span.file == body.file { &mut parameters } else { &mut Vec::new() };
                let Some(edit) = reworded(game, phrase, sources.text(span), &new, inner) else { continue };
                inner.retain(|inner| !edit.range.contains(&inner.range.start));
                edits.add(sources, &[place(span, &edit)], &edit.text, files);
            }
        }
        for edit in &parameters {
            edits.add(&game.sources, &[place(body, edit)], &edit.text, files);
        }
    }
    let edited = edits.finish(&reach.games[0]);
    if order.is_some() {
        require_same_uses(&reach, &edited, files)?;
    }
    Ok(Rename { files: edited, cautions })
}

fn place(in_file_of: Span, edit: &Edit) -> Span {
    Span { start: edit.range.start as u32, end: edit.range.end as u32, ..in_file_of }
}

fn uses(game: &Compiled) -> Vec<(Span, PhraseId)> {
    let clauses = game.outline.clauses.iter();
    clauses.filter_map(|clause| Some((clause.text, clause.lowered.as_ref()?.used()?.phrase))).collect()
}

fn spans_of(uses: &[(Span, PhraseId)], phrase: PhraseId) -> Vec<Span> {
    uses.iter().filter(|used| used.1 == phrase).map(|used| used.0).collect()
}

fn left_behind(sources: &Sources, spans: &[Span]) -> Option<Problem> {
    let others = match spans.len().checked_sub(1)? {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let message = format!("the new wording has other places to fill, so this use{others} cannot be reworded");
    let warning = Diagnostic::warning(DiagnosticCode::RenameIncomplete, spans[0], message);
    Some(Problem::at(warning.help("Mend each afterwards."), sources))
}

/// In the phrase's body, in order.
fn renamed_parameters(game: &Compiled, phrase: PhraseId, new: &Heading, order: &[usize]) -> Vec<Edit> {
    let phrase = game.symbols.phrases.get(phrase);
    let old_slots = slots(&phrase.heading);
    let mut edits = Vec::new();
    for (slot, &old_slot) in slots(new).into_iter().zip(order) {
        if let (HeadingPart::Parameter(old), HeadingPart::Parameter(new)) = (old_slots[old_slot], slot)
            && old.text != new.text
            && let Some(variable) = phrase.parameters.get(&old.text)
        {
            let in_body = references(game, Symbol::Variable(variable)).into_iter().filter(|&span| span != old.span);
            edits.extend(in_body.map(|span| Edit { range: span.range(), text: spell_name(&new.text) }));
        }
    }
    edits.sort_by_key(|edit| edit.range.start);
    edits
}

/// What the compiler made of some text.
struct Reading<'a> {
    errors: Errors<'a>,
    uses: Vec<(Span, PhraseId)>,
    /// Where it names a global or an instance's value.
    values: Vec<(Span, Symbol)>,
}

impl<'a> Reading<'a> {
    fn of_game(game: &'a Compiled) -> Reading<'a> {
        let errors = Errors::new(&game.sources, &game.diagnostics, HELP);
        let is_value = |symbol: Symbol| matches!(symbol, Symbol::Variable(id) if matches!(game.symbols.variable(id).kind, VariableKind::Global | VariableKind::Value));
        let values = game.mentions.iter().copied().filter(|&(_, symbol)| is_value(symbol)).collect();
        Reading { errors, uses: uses(game), values }
    }

    fn of_test(test: &'a Test) -> Reading<'a> {
        let errors = Errors::new(&test.sources, &test.errors, HELP);
        Reading { errors, uses: test.uses.clone(), values: Vec::new() }
    }

    fn require_same(&self, after: &Reading<'_>) -> Result<(), Problem> {
        let faulty = self.errors.require_no_more(&after.errors, "that")?;
        for (one, other) in [(self, after), (after, self)] {
            let known =
                FxHashSet::from_iter(other.uses.iter().map(|&(span, phrase)| (other.errors.line(span), phrase)));
            let mut sound = one.uses.iter().filter(|(span, _)| !faulty.contains(&one.errors.line(*span)));
            if let Some(&(span, _)) = sound.find(|&&(span, phrase)| !known.contains(&(one.errors.line(span), phrase))) {
                return Err(one.errors.refusal(span, "this line would come to mean another phrase"));
            }
        }
        // A parameter's new name may hide a value.
        let known = FxHashSet::from_iter(after.values.iter().map(|&(span, symbol)| (after.errors.line(span), symbol)));
        let mut sound = self.values.iter().filter(|(span, _)| !faulty.contains(&self.errors.line(*span)));
        if let Some(&(span, _)) = sound.find(|&&(span, symbol)| !known.contains(&(self.errors.line(span), symbol))) {
            return Err(self.errors.refusal(span, "this name would come to mean something else"));
        }
        Ok(())
    }
}

fn require_same_uses(reach: &Reach, edits: &[FileEdits], files: &dyn Files) -> Result<(), Problem> {
    let texts = Vec::from_iter(edits.iter().map(FileEdits::edited));
    let edited = Overlay::new(files, edits.iter().zip(&texts).map(|(file, text)| (&*file.source.path, &**text)));
    for Reached { game, tests, .. } in &reach.games {
        let after = compile(&game.sources.main().path, &edited)?;
        Reading::of_game(game).require_same(&Reading::of_game(&after))?;
        for test in tests {
            let again = Test::read(Workspace::new(&edited).replay_text(&test.sources.main().path)?, &after);
            Reading::of_test(test).require_same(&Reading::of_test(&again))?;
        }
    }
    Ok(())
}
