//! `fastloop import`: events as people write them, to a sheet.

use crate::outcome::{Outcome, counted, say, status};
use fastloop_host::{Disk, Files, read_text};
use fastloop_import::{TEXT_BYTES, import};
use fastloop_session::Problem;
use fastloop_session::overwrite::{self, Output};
use fastloop_syntax::{DiagnosticCode, Sources};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Turn events written as prose, a forum post or Fusion's copied text into a sheet
#[derive(clap::Args)]
pub struct Arguments {
    /// A text file, or - for standard input
    file: PathBuf,
    /// Write the sheet to this file, and not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace OUT if it holds something else
    #[arg(long, requires = "output")]
    force: bool,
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
        let message = format!("{} is the text being imported", output.display());
        return Err(Problem::new(DiagnosticCode::WouldOverwrite, message, "Give the sheet another name.").into());
    }
    let (files, path): (&dyn Files, _) = if arguments.file == Path::new("-") {
        (&StandardInput, Path::new("<stdin>"))
    } else {
        (&Disk, &*arguments.file)
    };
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
    match &arguments.output {
        Some(output) => save(&imported.sheet(), output, arguments.force)?,
        None => io::stdout().write_all(imported.sheet().as_bytes())?,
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
