//! `fastloop run`: a game with no window, as a table of watched values.

mod pictures;

use crate::game_options::GameOptions;
use crate::outcome::{Outcome, say, status};
use crate::output::Destination;
use fastloop_program::Value;
use fastloop_runtime::{Probe, Scope, World};
use fastloop_session::overwrite::Output;
use fastloop_session::replay::Remark;
use fastloop_session::{Problem, Session};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Severity};
use pictures::{Camera, Film, warn_of_another_ending};
use std::io::{self, Write};
use std::path::PathBuf;

const DEFAULT_FRAMES: u64 = 60;

/// Run a game with no window, and print watched values as CSV
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    /// How many frames [default: the replay's length, or 60]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// A column of output, read after each frame. May be repeated
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    watch: Vec<String>,
    /// Print only the last frame's row
    #[arg(long)]
    last: bool,
    /// Save the screen after the last frame
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Save the whole run as a moving picture
    #[arg(long, value_name = "FILE.gif")]
    gif: Option<PathBuf>,
    /// Make the screenshot or the GIF this many times larger
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=16))]
    scale: u8,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let session = arguments.game.open()?;
    let compile = |text: &String| session.loaded.typed("--watch", text, |loaded, text| loaded.watch(text, None));
    let watches = arguments.watch.iter().map(compile).collect::<Result<Vec<_>, _>>()?;
    let mut camera = Camera::new(session.loaded.program(), arguments.scale)?;
    let picture = |path| Destination::new(path, Output::Picture { assets: &session.loaded.compiled.assets });
    let screenshot = arguments.screenshot.as_deref().map(picture).transpose()?;
    let gif = arguments.gif.as_deref().map(picture).transpose()?;
    warn_of_another_ending(screenshot, "png");
    warn_of_another_ending(gif, "gif");
    let mut film = gif.map(|file| Film::new(file, &camera, session.loaded.program().rate)).transpose()?;
    let mut table = csv::Writer::from_writer(io::stdout().lock());
    write_row(&mut table, ["frame"].into_iter().chain(arguments.watch.iter().map(String::as_str)).map(as_text))?;

    let frames = if session.has_replay { arguments.frames } else { arguments.frames.or(Some(DEFAULT_FRAMES)) };
    let mut world = session.start();
    let mut playback = session.playback(false).lasting(frames);
    let mut last_row = None;
    while let Some(input) = playback.next_input(&mut world, &mut |remark| warn_of_failure(remark, &session)) {
        let outcome = world.run_frame(input);
        print_log(&world);
        if let Err(fault) = outcome {
            // What led up to it is just what a bug report wants to show.
            if let Some(Err(failure)) = film.map(|film| film.save(&mut camera, &world)) {
                say(failure);
            }
            return Err(session.loaded.problem(fault, &world).into());
        }
        if let Some(film) = &mut film {
            film.add(&mut camera, &world)?;
        }
        if !arguments.last {
            write_row(&mut table, row(&mut world, &watches)?)?;
        } else if frames.is_none_or(|frames| frames == world.frames_run()) {
            // Read now, as a `set` line may follow.
            last_row = Some(row(&mut world, &watches)?);
        }
    }
    if let Some(row) = last_row {
        write_row(&mut table, row)?;
    }
    if let Some(file) = screenshot {
        camera.save_screenshot(&world, file)?;
    }
    if let Some(film) = film {
        film.save(&mut camera, &world)?;
    }
    table.flush()?;
    status(true)
}

/// Only `test` judges, so a line that fails is a warning here.
fn warn_of_failure(remark: Remark, session: &Session) {
    if let Remark::Failed(failure) = remark {
        say(Diagnostic { severity: Severity::Warning, ..failure }.render(&session.replay.sources));
    }
}

/// In large writes, as one frame may log a million lines. As with `say`, nothing can be done if it cannot be printed.
fn print_log(world: &World) {
    if world.outputs().is_empty() {
        return;
    }
    let mut out = io::BufWriter::new(io::stderr().lock());
    for line in world.logged() {
        _ = writeln!(out, "{line}");
    }
}

fn row(world: &mut World, watches: &[Probe]) -> Result<Vec<String>, Problem> {
    let frame = world.frames_run().to_string();
    let cells = watches.iter().map(|watch| match world.evaluate(watch, Scope::Fresh) {
        Ok(Value::Text(text)) => Ok(as_text(&text)),
        Ok(number) => Ok(number.to_string()),
        Err(limit) => Err(Problem::new(DiagnosticCode::RunPastLimit, format!("in a --watch, {limit}"), limit.help())),
    });
    [Ok(frame)].into_iter().chain(cells).collect()
}

/// Keeps a spreadsheet from taking text for a formula.
fn as_text(text: &str) -> String {
    let looks_like_a_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if looks_like_a_formula { "'" } else { "" })
}

fn write_row(table: &mut csv::Writer<impl io::Write>, cells: impl IntoIterator<Item = String>) -> io::Result<()> {
    table.write_record(cells).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })
}
