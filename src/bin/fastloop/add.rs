//! `fastloop add`: a game's own copy of a movement sheet.

use crate::built_in;
use crate::new::create_all;
use crate::outcome::{Outcome, status, tell};
use clap::builder::PossibleValuesParser;
use fastloop_compiler::compile;
use fastloop_document::gestures::movements::Copies;
use fastloop_host::Disk;
use std::path::PathBuf;

/// Copy a movement sheet into a game's `sheets` folder, with those that it includes
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "MOVEMENT", value_parser = PossibleValuesParser::new(built_in::movement_names()))]
    name: String,
    /// The game's folder. Nothing that is there already is replaced
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let sources = compile(&built_in::movement(&arguments.name), &built_in::files()).expect("it is built in").sources;
    let game = compile(&arguments.folder.join("game.sheet"), &Disk).ok();
    let Copies { written, sheets } = Copies::new(&sources.files.raw, &arguments.folder, game.as_ref(), &Disk);
    let mut missing = Vec::new();
    let mut lines = Vec::new();
    for sheet in sheets {
        if sheet.is_there {
            lines.push(format!("Kept your {}.", sheet.path.display()));
        } else {
            lines.push(format!("Wrote {}.", sheet.path.display()));
            missing.push((sheet.path, sheet.text.into_bytes()));
        }
    }
    create_all(&missing)?;
    tell(format_args!("{}\nPut this line in the game: include \"{written}\"", lines.join("\n")))?;
    status(true)
}
