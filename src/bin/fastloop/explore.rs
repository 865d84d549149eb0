//! `fastloop explore`: a search of the player's inputs.

use crate::game_options::GameOptions;
use crate::outcome::{Outcome, say, status, tell};
use crate::output::Destination;
use crate::trace::{plain, report_fault, run_session_to};
use fastloop_compiler::vocabulary::lone_control;
use fastloop_debugger::Debugger;
use fastloop_explore::{
    Answer, Assumptions, Exploration, Goal, Monitor, Question, Reason, Report, Start, Stopping, read_size,
};
use fastloop_host::{Desktop, Disk, Host, path_from};
use fastloop_program::{Controls, Point};
use fastloop_session::overwrite::Output;
use fastloop_session::{Problem, Session};
use fastloop_syntax::Text;
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};
use serde_json::json;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};
use std::time::Duration;

const WRONG_CALL: u8 = 2;
const UNDECIDED: u8 = 3;
const BAR_STEPS: u64 = 1000;
const BAR_INTERVAL: Duration = Duration::from_millis(100);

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
    /// Print the answer, with what it assumes, as one JSON object
    #[arg(long)]
    json: bool,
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
    let path = PathBuf::from(text);
    if Session::is_replay(&path) { Ok(path) } else { Err("its name must end in .replay") }
}

pub fn run(arguments: &Arguments) -> Outcome {
    let debugger = run_session_to(&arguments.game.open()?, None)?;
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
    let start = Start { world: debugger.world_after(debugger.moment().frame), seed: debugger.timeline().seed };
    // Status 1 is one of this command's answers.
    let Ok(exploration) = Exploration::new(debugger.loaded(), start, question, origin).map_err(say) else {
        return Ok(ExitCode::from(WRONG_CALL));
    };

    let report = search(&exploration);
    if arguments.json {
        tell(format_args!("{:#}", as_json(&report)))?;
    } else {
        tell(&report)?;
    }
    if let Some(stopping) = &report.stopping {
        tell_how_the_game_stops(&debugger, &exploration, stopping);
    }
    match &report.answer {
        Answer::Found(inputs) => {
            match output {
                Some((file, game)) => {
                    let lead_up = debugger.timeline().recording(&game, exploration.start_frame());
                    file.write(exploration.replay(lead_up, inputs).as_bytes())?;
                }
                None => say("To save it as a replay, add -o FILE.replay"),
            }
            status(arguments.reach.is_some())
        }
        Answer::Impossible => {
            if report.assumed.seed.is_some() {
                say("Another seed may give another answer. Try one with --seed N.");
            }
            if !report.assumed.saved.is_empty() || !report.assumed.saved_lists.is_empty() {
                say("A player may come back with other saved values. Try some with --replay and its `set` lines.");
            }
            status(arguments.never.is_some())
        }
        Answer::Undecided(reason) => {
            if matches!(reason, Reason::Time | Reason::Memory) {
                let limit = if *reason == Reason::Time { "--time" } else { "--memory" };
                let nearer =
                    if quick { "or start nearer with --replay" } else { "start nearer with --replay, or try --quick" };
                say(format_args!("Raise {limit}, name fewer --controls, {nearer}."));
            }
            Ok(ExitCode::from(UNDECIDED))
        }
    }
}

fn tell_how_the_game_stops(debugger: &Debugger, exploration: &Exploration, Stopping { inputs, problem }: &Stopping) {
    let sheet = &debugger.loaded().compiled.sources.main().path;
    let mut recording = debugger.timeline().recording(&sheet.to_string_lossy(), exploration.start_frame());
    for &input in inputs {
        recording.frame(input);
    }
    say(problem);
    say(format_args!("This replay leads to it:\n\n{}", recording.finish()));
}

fn as_json(report: &Report) -> serde_json::Value {
    let (answer, frames, reason) = match &report.answer {
        Answer::Found(inputs) => ("found", Some(inputs.len()), None),
        Answer::Impossible => ("impossible", None, None),
        Answer::Undecided(reason) => ("undecided", None, Some(reason.to_string())),
    };
    let Assumptions { seed, saved, saved_lists, pointer, level, frames_before } = &report.assumed;
    json!({
        "answer": answer,
        "frames": frames,
        "reason": reason,
        "states": report.progress.states,
        "depth": report.progress.depth,
        "quick": report.quick,
        "controls": Vec::from_iter(report.controls.iter().map(|control| control.to_string())),
        "assumes": {
            "seed": seed,
            "saved": serde_json::Map::from_iter(saved.iter().map(|(name, value)| (name.clone(), plain(value)))),
            "saved_lists": saved_lists,
            "pointer": pointer.map(|Point { x, y }| [x, y]),
            "level": level,
            "frames_before": frames_before,
        },
    })
}

fn search(exploration: &Exploration) -> Report {
    let monitor = Arc::new(Monitor::default());
    let interrupted = monitor.clone();
    // Without the handler, Ctrl+C still ends the search. It only gives no answer.
    _ = ctrlc::set_handler(move || interrupted.cancel());
    let (running, finished) = mpsc::channel();
    let monitor = &*monitor;
    let mut report = None;
    let run = || {
        report = Some(exploration.run(&Desktop, monitor));
        drop(running);
    };
    let show = move || show_progress(&exploration.question, monitor, &finished);
    Desktop.run_together(vec![Box::new(run), Box::new(show)]);
    report.expect("both jobs are done")
}

/// Until the other end of `finished` is dropped. The bar shows only on a terminal, and fills as the nearest limit comes.
fn show_progress(question: &Question, monitor: &Monitor, finished: &mpsc::Receiver<()>) {
    let bar = ProgressBar::new(BAR_STEPS);
    bar.set_style(ProgressStyle::with_template("{bar:24} {wide_msg}").expect("the template is well formed"));
    while finished.recv_timeout(BAR_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
        let now = monitor.progress();
        let mut share = now.elapsed.div_duration_f64(question.time).max(now.bytes as f64 / question.memory as f64);
        // A quick search goes deep at once, and then has far to go.
        if let Some(most) = question.frames
            && !question.quick
        {
            share = share.max(now.depth as f64 / most as f64);
        }
        bar.set_position((share * BAR_STEPS as f64) as u64);
        bar.set_message(format!(
            "{} frames deep, {} states, {}",
            now.depth,
            HumanCount(now.states),
            HumanBytes(now.bytes)
        ));
    }
    bar.finish_and_clear();
}
