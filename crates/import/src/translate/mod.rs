//! A Fusion project to a game.
//!
//! How one event is best written can depend on all the others, so the events are translated twice: once to find the
//! `facts`, and once knowing them. The compiler then has the last word, and what it refuses is marked as lost.

mod actions;
mod assets;
mod cast;
mod conditions;
mod declarations;
mod displays;
mod expressions;
mod facts;
mod fractions;
mod instances;
mod levels;
mod looks;
mod motion;
mod naming;
mod rows;
mod scenery;
mod scopes;
mod slots;
mod things;
mod translator;
mod upkeep;
mod warnings;

use crate::builder::{self, Loss};
use crate::mfa::{self, Refusal};
use assets::Assets;
use cast::Cast;
use facts::Facts;
use fastloop_compiler::{Compiled, Compiler};
use fastloop_host::{Files, InMemory, ReadError};
use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use translator::Translator;

pub const GAME_SHEET: &str = "game.sheet";

/// Taking a clause back can uncover an error in another. One that is left after so many rounds stays in the sheet.
const MOST_ROUNDS: usize = 6;

/// A game's folder.
#[derive(Clone, Debug)]
pub struct Game {
    pub sheet: String,
    /// The sheets that it includes, its pictures and its sounds, each with its path within the folder.
    pub files: Vec<(String, Vec<u8>)>,
    /// The rows that can hold logic and are not switched off, children included.
    pub events: usize,
    /// Those of them that lost nothing, under parents that lost no condition.
    pub events_whole: usize,
}

impl Game {
    pub fn losses(&self) -> Vec<Loss> {
        builder::losses(&self.sheet)
    }

    /// The sheet last, so that a folder which has it has all.
    pub fn all_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let files = self.files.iter().map(|(path, bytes)| (path.as_str(), &bytes[..]));
        files.chain([(GAME_SHEET, self.sheet.as_bytes())])
    }

    pub fn in_memory(&self) -> InMemory {
        self.all_files().fold(InMemory::default(), |files, (path, bytes)| files.with(path, bytes))
    }
}

/// The same file always gives the same game.
pub fn import_project(file: &[u8]) -> Result<Game, Refusal> {
    let project = mfa::read(file)?;
    let mut assets = Assets::new(&project)?;
    let mut cast = Cast::new(&project);
    let scopes = scopes::all(&project, &cast);
    let mut refused = BTreeMap::new();
    let mut compiler = Compiler::default();
    let mut round = 0;
    loop {
        let nothing = Facts::default();
        let mut survey = Translator::new(&project, &cast, &nothing, &refused, &mut assets);
        survey.all_events(&scopes)?;
        let mut known = survey.facts;
        fractions::settle(&mut known, &cast);
        cast.share_names(&known);

        let mut translator = Translator::new(&project, &cast, &known, &refused, &mut assets);
        let items = translator.all_events(&scopes)?;
        let (declarations, events, sheets) = translator.whole_sheet(items);
        let (count, whole) = (translator.events, translator.events_whole);
        let sheet = format!("{declarations}{}", events.text);
        let sheets = sheets.files().map(|(path, text)| (path, text.as_bytes().to_vec()));
        let files = sheets.chain(assets.files_named_in(&sheet)).collect();
        let game = Game { sheet, files, events: count, events_whole: whole };

        let compiled = compiler.compile(Path::new(GAME_SHEET), &game.in_memory()).map_err(|_| too_many_events())?;
        let newly_refused = events.refused(&compiled, declarations.lines().count());
        round += 1;
        if newly_refused.is_empty() || round == MOST_ROUNDS {
            return Ok(without_warnings(game, compiled, &mut compiler));
        }
        refused.extend(newly_refused);
    }
}

/// A line is warned of one division at a time.
fn without_warnings(mut game: Game, mut compiled: Compiled, compiler: &mut Compiler) -> Game {
    for _ in 0..MOST_ROUNDS {
        let Some(sheet) = warnings::mended(&game.sheet, &compiled) else { break };
        let before = std::mem::replace(&mut game.sheet, sheet);
        match compiler.compile(Path::new(GAME_SHEET), &game.in_memory()) {
            Ok(again) if again.program.is_some() => compiled = again,
            // It has come to be past a limit.
            _ => return Game { sheet: before, ..game },
        }
    }
    game
}

/// The same for a file, with a refusal that names it.
pub fn import_file(path: &Path, files: &dyn Files) -> Result<Game, ReadError> {
    let outcome = match files.read(path, mfa::PROJECT_BYTES) {
        Ok(bytes) => import_project(&bytes),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(Refusal::too_large()),
        Err(error) => {
            Err(Refusal::new(format!("cannot be read: {error}"), "Check its name, and that you may read it."))
        }
    };
    outcome.map_err(|Refusal { message, help }| ReadError { message: format!("{} {message}", path.display()), help })
}

fn too_many_events() -> Refusal {
    Refusal::new("would make a sheet past the limit of 16 MiB", "Save some of its frames as a project of their own.")
}
