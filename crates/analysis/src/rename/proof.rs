//! Seeing that edited games mean what they meant. The compiler is asked, so that no rule of names is repeated here.

use super::FileEdits;
use super::errors::Errors;
use crate::names::{asset_paths, declarations};
use crate::reach::{Reach, Reached};
use crate::replays::Test;
use crate::words::is_of_the_language;
use crate::{Overlay, Workspace};
use fastloop_compiler::{Compiled, Symbol, compile};
use fastloop_host::Files;
use fastloop_program::{Animation, Program, name_key};
use fastloop_session::Problem;
use fastloop_syntax::{Declaration, Diagnostic, DiagnosticCode, Span};

const HELP: &str = "Choose another name.";

/// Gives a caution for each map that the new name gives a meaning to.
pub fn same_meaning(
    reach: &Reach,
    edits: &[FileEdits],
    new_name: &str,
    files: &dyn Files,
) -> Result<Vec<Problem>, Problem> {
    let doubted = Vec::from_iter(reach.games.iter().filter(|reached| !is_unheard_of(reached, new_name)));
    if doubted.is_empty() {
        return Ok(Vec::new());
    }
    let texts = Vec::from_iter(edits.iter().map(FileEdits::edited));
    let edited = Overlay::new(files, edits.iter().zip(&texts).map(|(file, text)| (&*file.source.path, &**text)));
    let mut cautions = Vec::new();
    for reached in doubted {
        let before = &*reached.game;
        let after = compile(&before.sources.main().path, &edited)?;
        Reading::of_game(before).require_same(&Reading::of_game(&after), new_name)?;
        for test in &reached.tests {
            let path = &test.sources.main().path;
            let again = Test::read(Workspace::new(&edited).replay_text(path)?, &after);
            Reading::of_test(test).require_same(&Reading::of_test(&again), new_name)?;
        }
        match captured_map(reached, &after, new_name) {
            Some(caution) => cautions.push(caution),
            None => require_same_content(before, &after)?,
        }
    }
    Ok(cautions)
}

/// A name that nothing in the game or the language could be taken for needs no proof. That is the usual kind,
/// and a proof costs a whole compile.
fn is_unheard_of(reached: &Reached, new_name: &str) -> bool {
    let game = &reached.game;
    let is_animation = matches!(reached.symbols[0], Symbol::Animation(_));
    if !game.assets.is_empty() && (is_animation || declarations(game).any(|line| matches!(line, Declaration::Map(_)))) {
        return false;
    }
    let key = name_key(new_name);
    let is_taken = |word: &str| {
        let mut phrases = game.symbols.phrases.iter();
        is_of_the_language(word) || phrases.any(|(_, phrase)| phrase.words().any(|own| own.eq_ignore_ascii_case(word)))
    };
    if !key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') {
        return false;
    }
    let mut sources = game.sources.files.iter().chain(reached.tests.iter().flat_map(|test| &test.sources.files));
    if let Symbol::Variable(_) = reached.symbols[0] {
        // It is written bare, so any of its words may run into those beside it.
        let longest = key.split(' ').max_by_key(|word| word.len()).unwrap_or_default();
        !key.split(' ').any(is_taken) && sources.all(|source| !source.text.to_lowercase().contains(longest))
    } else {
        !key.split(' ').all(is_taken) && sources.all(|source| !holds_words(&source.text.to_lowercase(), &key))
    }
}

/// Whether the words stand in a row, however they are spaced.
fn holds_words(text: &str, words: &str) -> bool {
    let (first, others) = words.split_once(' ').unwrap_or((words, ""));
    let others = Vec::from_iter(others.split_whitespace());
    text.match_indices(first).any(|(start, _)| {
        let after = &text[start + first.len()..];
        let rest = others.iter().try_fold(after, |rest, word| rest.trim_start().strip_prefix(word));
        rest.is_some_and(|rest| !rest.starts_with(|next: char| next.is_ascii_alphanumeric()))
    })
}

/// What the compiler made of some text.
struct Reading<'a> {
    errors: Errors<'a>,
    mentions: Vec<(Span, Symbol)>,
}

impl<'a> Reading<'a> {
    fn of_game(game: &'a Compiled) -> Reading<'a> {
        let paths = asset_paths(game);
        Reading {
            errors: Errors::new(&game.sources, &game.diagnostics, HELP),
            mentions: game.mentions.iter().copied().filter(|(span, _)| !paths.contains(span)).collect(),
        }
    }

    fn of_test(test: &'a Test) -> Reading<'a> {
        Reading { errors: Errors::new(&test.sources, &test.errors, HELP), mentions: test.mentions.clone() }
    }

    fn require_same(&self, after: &Reading<'_>, new_name: &str) -> Result<(), Problem> {
        let faulty = self.errors.require_no_more(&after.errors, "that name")?;
        // A line with an error may be mended by the new name, and so come to name more.
        let [old, new] = [self, after].map(|reading| {
            let placed = reading.mentions.iter().map(|&(span, symbol)| (reading.errors.line(span), symbol, span));
            Vec::from_iter(placed.filter(|(line, ..)| !faulty.contains(line)))
        });
        let agreed = old.iter().zip(&new).take_while(|(old, new)| (old.0, old.1) == (new.0, new.1)).count();
        let message = format!("\"{new_name}\" already means something else here");
        match (old.get(agreed), new.get(agreed)) {
            (_, Some(&(_, _, span))) => Err(after.errors.refusal(span, message)),
            (Some(&(_, _, span)), None) => Err(self.errors.refusal(span, message)),
            (None, None) => Ok(()),
        }
    }
}

/// This is no refusal, as it is the second step of renaming something that a map names.
fn captured_map(reached: &Reached, after: &Compiled, new_name: &str) -> Option<Problem> {
    let is_in_a_map = |game: &Compiled| {
        let paths = asset_paths(game);
        reached.spans_among(&game.mentions).into_iter().find(|span| paths.contains(span))
    };
    let path = is_in_a_map(after)?;
    if is_in_a_map(&reached.game).is_some() {
        return None;
    }
    let message = format!("this file has something called \"{new_name}\", which now stands for what was renamed");
    let warning = Diagnostic::warning(DiagnosticCode::RenameIncomplete, path, message);
    Some(Problem::at(warning.help("Check that this was meant."), &after.sources))
}

/// A name can also choose what is taken from a file, as an animation's chooses a tag.
fn require_same_content(before: &Compiled, after: &Compiled) -> Result<(), Problem> {
    let (Some(old), Some(new)) = (&before.program, &after.program) else { return Ok(()) };
    if same_levels(old, new) && same_animations(old, new) {
        return Ok(());
    }
    let message = "under that name, the game would take something else from a map or an Aseprite file";
    Err(Problem::new(DiagnosticCode::RenameRefused, message, "Choose another name, or rename it in that file first."))
}

fn same_levels(old: &Program, new: &Program) -> bool {
    let mut pairs = old.levels.iter().zip(&new.levels);
    pairs.all(|(old, new)| {
        old.instances == new.instances && old.backdrops == new.backdrops && old.settings == new.settings
    })
}

fn same_animations(old: &Program, new: &Program) -> bool {
    let animations = |program: &'_ Program| {
        let objects = program.objects.iter().map(|object| &object.appearance);
        let all = objects.chain(program.backdrops.iter().map(|backdrop| &backdrop.appearance));
        let unnamed = all.flat_map(|appearance| appearance.animations.iter().cloned());
        Vec::from_iter(unnamed.map(|animation| Animation { name: String::new(), ..animation }))
    };
    animations(old) == animations(new)
}
