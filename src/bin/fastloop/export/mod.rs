//! `fastloop export`: a game as one web page, as a zip of that, or as one program.

pub mod desktop;
pub mod player;

use crate::outcome::{Outcome, status, tell};
use fastloop_archive::zip;
use fastloop_editor::{Form, Parcel};
use fastloop_host::{Disk, Files, folder_of};
use fastloop_player::page;
use fastloop_session::overwrite::{self, Output};
use fastloop_session::{Options, Problem, Session};
use std::path::{Path, PathBuf};

const PAGE: &str = "index.html";
const ABOUT_THE_PLAYER: &str = "A download of fastloop has the web player inside.
With one built from source, run `fastloop build-player` once before the first page or zip.";

/// Make a web page, or a program, that plays the game
#[derive(clap::Args)]
#[command(after_help = ABOUT_THE_PLAYER)]
pub struct Arguments {
    /// A .sheet, a .replay, or a folder that holds game.sheet
    game: PathBuf,
    /// The folder to put index.html, the zip or the program in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Write the page as a zip, to upload to itch.io
    #[arg(long, conflicts_with = "desktop")]
    zip: bool,
    /// Write one program for this system, which needs nothing beside it
    #[arg(long)]
    desktop: bool,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let (form, advice) = match arguments {
        Arguments { desktop: true, .. } => (Form::Program, "It plays the game with nothing beside it."),
        Arguments { zip: true, .. } => (Form::Zip, "Upload it to itch.io as an HTML project."),
        _ => (Form::Page, "Open it in a browser, send it to a friend, or zip it for itch.io."),
    };
    let game = Session::open(&arguments.game, &Options::default(), &Disk)?.loaded;
    let path = export(&Parcel { form, game }, &arguments.output)?;
    tell(format_args!("Wrote {}. {advice}", path.display()))?;
    status(true)
}

/// Writes one file into `folder` and gives its path. The only file that it replaces is an earlier
/// export that nobody has changed since.
pub fn export(Parcel { form, game }: &Parcel, folder: &Path) -> Result<PathBuf, Problem> {
    let (name, is_untouched): (_, fn(&[u8]) -> bool) = match form {
        Form::Page => (PAGE.to_owned(), is_untouched_page),
        Form::Zip => (game.file_stem() + ".zip", is_untouched_zip),
        Form::Program => (game.file_stem() + std::env::consts::EXE_SUFFIX, desktop::is_exported),
    };
    let path = folder.join(name);
    overwrite::check(&path, Output::Sealed { is_untouched }, &Disk)?;
    let page = || player::find().map(|player| page::write(game.program(), &game.places(), &player).into_bytes());
    match form {
        Form::Page => write_in_new_folder(&path, &page()?)?,
        Form::Zip => write_in_new_folder(&path, &zip::pack(&[(PAGE.to_owned(), page()?)]))?,
        Form::Program => {
            write_in_new_folder(&path, &desktop::program(game)?)?;
            #[cfg(unix)]
            desktop::let_run(&path).map_err(|error| Problem::cannot_write(&path, error))?;
        }
    }
    Ok(path)
}

fn is_untouched_page(file: &[u8]) -> bool {
    str::from_utf8(file).is_ok_and(page::is_untouched)
}

fn is_untouched_zip(file: &[u8]) -> bool {
    zip::unpack(file, zip::LIMITS)
        .is_ok_and(|files| matches!(&files[..], [(name, page)] if name == PAGE && is_untouched_page(page)))
}

fn write_in_new_folder(path: &Path, contents: &[u8]) -> Result<(), Problem> {
    let written = Disk.make_folder(folder_of(path)).and_then(|()| Disk.write(path, contents));
    written.map_err(|error| Problem::cannot_write(path, error))
}
