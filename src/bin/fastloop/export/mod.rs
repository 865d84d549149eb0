//! `fastloop export`: a game as one web page.

pub mod player;

use crate::outcome::{Outcome, status, tell};
use fastloop_host::{Disk, Files, folder_of};
use fastloop_player::page;
use fastloop_program::Program;
use fastloop_session::overwrite::{self, Output};
use fastloop_session::{Options, Problem, Session};
use std::path::{Path, PathBuf};

/// Make a web page that plays the game
#[derive(clap::Args)]
#[command(after_help = "Run `fastloop build-player` once before the first export.")]
pub struct Arguments {
    /// A .sheet, a .replay, or a folder that holds game.sheet
    game: PathBuf,
    /// The folder to put index.html in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let session = Session::open(&arguments.game, &Options::default(), &Disk)?;
    let page = export(session.loaded.program(), &arguments.output)?;
    tell(format_args!("Wrote {}. Open it in a browser, send it to a friend, or zip it for itch.io.", page.display()))?;
    status(true)
}

/// Writes the page into `folder` and gives its path. The only file that it replaces is an earlier
/// export that nobody has changed since.
pub fn export(program: &Program, folder: &Path) -> Result<PathBuf, Problem> {
    let path = folder.join("index.html");
    overwrite::check(&path, Output::Sealed { is_untouched: page::is_untouched }, &Disk)?;
    let page = page::write(program, &player::find()?);
    write_in_new_folder(&path, page.as_bytes())?;
    Ok(path)
}

fn write_in_new_folder(path: &Path, contents: &[u8]) -> Result<(), Problem> {
    let written = Disk.make_folder(folder_of(path)).and_then(|()| Disk.write(path, contents));
    written.map_err(|error| Problem::cannot_write(path, error))
}
