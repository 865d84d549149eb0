//! `fastloop run`: a game with no window, as a table of watched values.

mod pictures;

use crate::game_options::GameOptions;
use crate::outcome::{Outcome, say, status};
use crate::output::Destination;
use fastloop_program::Value;
use fastloop_runtime::{Input, Probe, Scope, World};
use fastloop_session::overwrite::Output;
use fastloop_session::replay::{Next, Playback};
use fastloop_session::{Problem, Session};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Severity};
use pictures::{Camera, Film};
use std::io;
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
    let mut film = gif.map(|file| Film::new(file, &camera, session.loaded.program().rate)).transpose()?;
    let mut table = csv::Writer::from_writer(io::stdout().lock());
    write_row(&mut table, ["frame"].into_iter().chain(arguments.watch.iter().map(String::as_str)).map(as_text))?;

    let frames = arguments.frames.or((!session.has_replay).then_some(DEFAULT_FRAMES));
    let (mut world, mut playback) = (session.start(), session.playback(false));
    let mut last_row = None;
    while frames.is_none_or(|frames| world.frames_run() < frames) {
        let Some(input) = next_input(&session, &mut playback, &mut world).or(frames.map(|_| playback.idle())) else {
            break;
        };
        let outcome = world.run_frame(input);
        world.logged().for_each(say);
        if let Err(fault) = outcome {
            // What led up to it is just what a bug report wants to show.
            if let Some(Err(failure)) = film.map(|film| film.save(&mut camera, &world)) {
                say(failure);
            }
            return Err(session.loaded.problem(fault, &world).into());
        }
        film.iter_mut().try_for_each(|film| film.add(&mut camera, &world))?;
        // Read now, as a `set` line may follow.
        if !arguments.last || frames.is_none_or(|frames| frames == world.frames_run()) {
            last_row = Some(row(&mut world, &watches)?);
        }
        if let Some(row) = last_row.take_if(|_| !arguments.last) {
            write_row(&mut table, row)?;
        }
    }
    last_row.into_iter().try_for_each(|row| write_row(&mut table, row))?;
    if let Some(file) = screenshot {
        camera.save_screenshot(&world, file)?;
    }
    film.map(|film| film.save(&mut camera, &world)).transpose()?;
    table.flush()?;
    status(true)
}

/// `None` past the replay's end. A line that fails is a warning here, as only `test` judges.
fn next_input(session: &Session, playback: &mut Playback<'_>, world: &mut World) -> Option<Input> {
    loop {
        match playback.next(world) {
            Next::Frame(input) => return Some(input),
            Next::End => return None,
            Next::Set(_) => {}
            Next::Failed(failure) => {
                say(Diagnostic { severity: Severity::Warning, ..failure }.render(&session.replay.sources))
            }
        }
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
