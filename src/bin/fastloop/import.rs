//! `fastloop import`: a Fusion project to a game, or events as people write them to a sheet.

use crate::outcome::{Failure, Outcome, counted, say, status, tell};
use fastloop_host::{Disk, Files, folder_of, read_text};
use fastloop_import::{Game, Loss, TEXT_BYTES, import, import_file, losses, mfa};
use fastloop_session::Problem;
use fastloop_session::overwrite::{self, Output};
use fastloop_syntax::{DiagnosticCode, Sources};
use serde_json::json;
use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

/// Turn a Fusion project into a game, or events written as prose or a forum post into a sheet
#[derive(clap::Args)]
pub struct Arguments {
    /// An .mfa file, a text file, or - for standard input
    file: PathBuf,
    /// Write a project's game to this folder, or a text's sheet to this file, and not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace OUT if it holds something else
    #[arg(long, requires = "output")]
    force: bool,
    /// Print the number of events and what was lost as JSON, in place of the sheet
    #[arg(long)]
    json: bool,
}

struct StandardInput;

impl Files for StandardInput {
    fn read(&self, _: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let length = io::stdin().take(limit + 1).read_to_end(&mut bytes)?;
        if length as u64 > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    if let Some(output) = &arguments.output
        && Disk.identity(output) == Disk.identity(&arguments.file)
    {
        let message = format!("{} is the file being imported", output.display());
        return Err(Problem::new(DiagnosticCode::WouldOverwrite, message, "Give the sheet another name.").into());
    }
    let (files, path, is_project): (&dyn Files, _, _) = if arguments.file == Path::new("-") {
        (&StandardInput, Path::new("<stdin>"), io::stdin().lock().fill_buf().is_ok_and(mfa::is_project))
    } else {
        (&Disk, &*arguments.file, is_project(&arguments.file))
    };
    if is_project { project(arguments, path, files) } else { text(arguments, path, files) }
}

/// A backup and git's copy for a diff are known by their first bytes. A pipe would lose those.
fn is_project(path: &Path) -> bool {
    let mut start = [0; 8];
    mfa::has_fusions_ending(path)
        || path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && mfa::is_project(&start)
}

/// For a command that wants a sheet.
pub fn refuse_packed(path: &Path) -> Result<(), Problem> {
    if path.is_file() && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
        let message = format!("{} is a zip file, and no sheet", path.display());
        let help = "Unpack it and name its folder, or open it with `fastloop edit FILE`.";
        return Err(Problem::new(DiagnosticCode::WrongKindOfFile, message, help));
    }
    if !path.is_file() || !is_project(path) {
        return Ok(());
    }
    let message = format!("{} is a file of Fusion's, and no sheet", path.display());
    let help = "Make a game of it with `fastloop import FILE -o FOLDER`, or open it with `fastloop edit FILE`.";
    Err(Problem::new(DiagnosticCode::WrongKindOfFile, message, help))
}

fn project(arguments: &Arguments, path: &Path, files: &dyn Files) -> Outcome {
    let game = import_file(path, files)
        .map_err(|error| Problem::new(DiagnosticCode::WrongKindOfFile, error.message, error.help))?;
    if let Some(folder) = &arguments.output {
        save_game(&game, folder, arguments)?;
    }
    let losses = game.losses();
    match (&arguments.output, arguments.json) {
        (_, true) => print_json(game.events, game.events_whole, &losses)?,
        (None, _) => io::stdout().write_all(game.sheet.as_bytes())?,
        (Some(folder), _) => {
            say(format_args!(
                "Imported {} into {}. {} lost nothing.",
                counted(game.events, "event"),
                folder.display(),
                game.events_whole
            ));
            for Loss { what, affects, places } in &losses {
                say(format_args!(
                    "Lost, for {}: {what} ({}, from line {})",
                    affects.name(),
                    counted(places.len(), "place"),
                    places[0].0
                ));
            }
        }
    }
    status(true)
}

/// Nothing is written unless all can be.
fn save_game(game: &Game, folder: &Path, arguments: &Arguments) -> Result<(), Problem> {
    let files = Vec::from_iter(game.all_files().map(|(path, bytes)| (folder.join(path), bytes)));
    for (path, bytes) in files.iter().filter(|(path, _)| Disk.entry(path).is_some()) {
        let is_same = Disk.read(path, bytes.len() as u64).is_ok_and(|old| old == *bytes);
        if !is_same && (!arguments.force || Disk.identity(path) == Disk.identity(&arguments.file)) {
            let message = format!("{} exists already, so nothing was written", path.display());
            let help = "Choose another folder, or add --force to replace it.";
            return Err(Problem::new(DiagnosticCode::WouldOverwrite, message, help));
        }
    }
    files.iter().try_for_each(|(path, bytes)| write(path, bytes))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    Disk.make_folder(folder_of(path))
        .and_then(|()| Disk.write(path, bytes))
        .map_err(|error| Problem::cannot_write(path, error))
}

fn print_json(events: usize, events_whole: usize, losses: &[Loss]) -> Result<(), Failure> {
    let describe = |loss: &Loss| {
        let lines = Vec::from_iter(loss.places.iter().map(|place| place.0));
        json!({ "what": loss.what, "count": lines.len(), "affects": loss.affects.name(), "lines": lines })
    };
    tell(
        json!({ "events": events, "events_whole": events_whole, "losses": Vec::from_iter(losses.iter().map(describe)) }),
    )
}

fn text(arguments: &Arguments, path: &Path, files: &dyn Files) -> Outcome {
    let text = read_text(files, path, TEXT_BYTES).map_err(Problem::from)?;
    if text.contains('\0') {
        let message = format!("{} holds zero bytes, so it is not UTF-8 text", path.display());
        return Err(Problem::new(
            DiagnosticCode::NotText,
            message,
            "Copy the events into a text file, and save that with the encoding set to UTF-8.",
        )
        .into());
    }
    let imported = import(&text, None);
    let mut sources = Sources::default();
    sources.add(path, text);
    if let Some(reports) = Problem::all(imported.reports.clone(), &sources) {
        say(format_args!("{reports}\n"));
    }
    if imported.event_count == 0 {
        let help =
            "An event is a condition with its actions below it, such as `+ Always` and then `- Player : Destroy`.";
        return Err(Problem::new(
            DiagnosticCode::NothingFound,
            format!("no event was found in {}", path.display()),
            help,
        )
        .into());
    }
    // A pipe has no folder to keep other sheets in.
    let beside = arguments.output.as_deref().filter(|output| !Disk.is_stream(output)).map(folder_of);
    let sheet = if beside.is_some() { imported.sheet_with_includes() } else { imported.sheet() };
    if let Some(output) = &arguments.output {
        save(&sheet, output, arguments.force)?;
    }
    for (path, text) in
        beside.iter().flat_map(|folder| imported.sheets.files().map(|(path, text)| (folder.join(path), text)))
    {
        if Disk.entry(&path).is_none() {
            write(&path, text.as_bytes())?;
        }
    }
    if arguments.json {
        print_json(imported.event_count, imported.events_whole, &losses(&sheet))?;
    } else if arguments.output.is_none() {
        io::stdout().write_all(sheet.as_bytes())?;
    }
    say(format_args!(
        "Imported {}, with {}.",
        counted(imported.event_count, "event"),
        counted(imported.reports.len(), "warning")
    ));
    status(true)
}

fn save(sheet: &str, path: &Path, force: bool) -> Result<(), Problem> {
    if !force {
        overwrite::check(path, Output::Text(sheet), &Disk)?;
    }
    Disk.write(path, sheet.as_bytes()).map_err(|error| Problem::cannot_write(path, error))
}
