//! `fastloop add`: a game's own copy of a movement sheet.

use crate::built_in;
use crate::new::create_all;
use crate::outcome::{Outcome, status, tell};
use clap::builder::PossibleValuesParser;
use fastloop_compiler::compile;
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
    let written = built_in::movement(&arguments.name);
    let sources = compile(&written, &built_in::files()).expect("it is built in").sources;
    let mut copies = Vec::new();
    let mut lines = Vec::new();
    for source in &sources.files {
        let path = arguments.folder.join("sheets").join(source.path.file_name().expect("a sheet has a name"));
        if path.symlink_metadata().is_ok() {
            lines.push(format!("Kept your {}.", path.display()));
        } else {
            lines.push(format!("Wrote {}.", path.display()));
            copies.push((path, source.text.as_bytes().to_vec()));
        }
    }
    create_all(&copies)?;
    tell(format_args!("{}\nPut this line in the game: include \"{}\"", lines.join("\n"), written.display()))?;
    status(true)
}
