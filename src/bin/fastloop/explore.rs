//! `fastloop explore`: a search of the player's inputs.

use crate::game_options::GameOptions;
use crate::outcome::{Outcome, say, status, tell};
use crate::output::Destination;
use crate::trace::{report_fault, run_to};
use fastloop_compiler::vocabulary::lone_control;
use fastloop_explore::{Answer, Exploration, Goal, Monitor, Question, Reason, Report, read_size};
use fastloop_host::{Disk, path_from};
use fastloop_program::Controls;
use fastloop_session::overwrite::Output;
use fastloop_session::{Problem, Session};
use fastloop_syntax::Text;
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};
use std::time::Duration;

const WRONG_CALL: u8 = 2;
const UNDECIDED: u8 = 3;

/// Try every sequence of inputs: can this be reached, can this ever happen?
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("goal").required(true))]
#[command(
    after_help = "Exit status: 0 if --reach is found or --never is impossible, 1 for the reverse, 3 if undecided."
)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    /// Look for a way to make these conditions hold. Join several with `and`
    #[arg(long, value_name = "CONDITION", group = "goal", allow_hyphen_values = true)]
    reach: Option<String>,
    /// Prove that these conditions never hold after a frame, or show how they can
    #[arg(long, value_name = "CONDITION", group = "goal", allow_hyphen_values = true)]
    never: Option<String>,
    /// Try only these, such as "left,right,fire 1" [default: those that the sheet reads, up to 8]
    #[arg(long, value_name = "LIST", value_parser = read_controls)]
    controls: Option<Controls>,
    /// The longest sequence to try
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = read_seconds)]
    time: Duration,
    /// Give up at this much memory, such as 500MiB
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = read_size)]
    memory: u64,
    /// Prefer new places and held inputs. It never says `impossible`, and may miss the shortest way
    #[arg(long)]
    quick: bool,
    /// Save the sequence found, from the start of the run
    #[arg(short, long, value_name = "FILE.replay", value_parser = read_replay_path)]
    output: Option<PathBuf>,
}

fn read_controls(list: &str) -> Result<Controls, String> {
    let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
    let read = |name| lone_control(Text::lone(name)).map_err(|error| format!("{}. {}", error.message, error.help));
    names.map(read).collect()
}

fn read_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("write a number of seconds, such as 30 or 0.5")
}

/// So that a slip cannot write over a sheet.
fn read_replay_path(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| Session::is_replay(path)).ok_or("its name must end in .replay")
}

pub fn run(arguments: &Arguments) -> Outcome {
    let debugger = run_to(&arguments.game, None)?;
    report_fault(&debugger)?;
    let sheet = &debugger.loaded().compiled.sources.main().path;
    let check = arguments.reach.as_deref().or(arguments.never.as_deref());
    let mut output = None;
    if let Some(path) = &arguments.output {
        let game = path_from(&Disk, path, sheet).map_err(|error| Problem::cannot_write(path, error))?;
        output = Some((Destination::new(path, Output::Replay { check })?, game));
    }
    let (goal, origin) = match &arguments.reach {
        Some(conditions) => (Goal::Reach(conditions.clone()), "--reach"),
        None => (Goal::Never(arguments.never.clone().unwrap_or_default()), "--never"),
    };
    let &Arguments { controls, frames, time, memory, quick, .. } = arguments;
    let question = Question { controls, frames, time, memory, quick, ..Question::new(goal) };
    // Status 1 is one of this command's answers.
    let Ok(exploration) = Exploration::new(&debugger, question, origin).map_err(say) else {
        return Ok(ExitCode::from(WRONG_CALL));
    };

    let report = search(&exploration);
    tell(&report)?;
    match &report.answer {
        Answer::Found(inputs) => {
            match output {
                Some((file, game)) => file.write(exploration.replay(&game, inputs).as_bytes())?,
                None => say("To save it as a replay, add -o FILE.replay"),
            }
            status(arguments.reach.is_some())
        }
        Answer::Impossible => status(arguments.never.is_some()),
        Answer::Undecided(reason) => {
            if matches!(reason, Reason::Time | Reason::Memory) {
                say("Raise --time or --memory, name fewer --controls, start nearer with --replay, or try --quick.");
            }
            Ok(ExitCode::from(UNDECIDED))
        }
    }
}

/// The bar shows only on a terminal, and fills as the nearest limit comes.
fn search(exploration: &Exploration) -> Report {
    let (monitor, question) = (Arc::new(Monitor::default()), &exploration.question);
    let interrupted = monitor.clone();
    _ = ctrlc::set_handler(move || interrupted.cancel());
    let bar = ProgressBar::new(1000);
    bar.set_style(ProgressStyle::with_template("{bar:24} {wide_msg}").expect("the template is well formed"));
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let (bar, monitor) = (&bar, &monitor);
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100)) == Err(mpsc::RecvTimeoutError::Timeout) {
                let now = monitor.progress();
                let depth =
                    question.frames.filter(|_| !question.quick).map_or(0.0, |most| now.depth as f64 / most as f64);
                let effort = now.elapsed.div_duration_f64(question.time).max(now.bytes as f64 / question.memory as f64);
                bar.set_position((effort.max(depth) * 1000.0) as u64);
                bar.set_message(format!(
                    "{} frames deep, {} states, {}",
                    now.depth,
                    HumanCount(now.states),
                    HumanBytes(now.bytes)
                ));
            }
            bar.finish_and_clear();
        });
        let report = exploration.run(monitor);
        drop(running);
        report
    })
}
