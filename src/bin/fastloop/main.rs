//! The `fastloop` command.

#![cfg_attr(feature = "windowed", windows_subsystem = "windows")]

mod add;
mod built_in;
mod check;
#[cfg(windows)]
mod console;
mod edit;
mod explore;
mod export;
mod fmt;
mod game_options;
mod import;
mod key_caps;
mod lsp;
mod new;
mod outcome;
mod output;
mod place;
mod play;
mod run;
mod test;
mod trace;
mod why;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use outcome::{Failure, Outcome};
use std::path::Path;
use std::process::ExitCode;

const EXAMPLES: &str = r#"Examples:
  fastloop                                Open the editor, on the last game or the tutorial
  fastloop new my-game                    Start a game that already runs
  fastloop edit my-game                   Change it while it plays
  fastloop test my-game                   Check its replays
  fastloop run my-game --watch score      Print a value after each frame
  fastloop run bug.replay --gif bug.gif   Turn a replay into a moving picture
  fastloop export my-game -o web          Make a page to send to a friend

`fastloop help COMMAND` tells more of each."#;

const COMPLETION_EXAMPLES: &str = "Add one of these lines to your shell's start-up file:
  bash         source <(fastloop completions bash)
  zsh          source <(fastloop completions zsh)
  fish         fastloop completions fish | source
  PowerShell   fastloop completions powershell | Out-String | Invoke-Expression";

/// A visual event-sheet interpreter: write movement as events, watch it run, and step through it.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Only interpret the events, and never compile them to machine code. The results are the same
    #[arg(long, global = true)]
    no_native: bool,
}

#[derive(Subcommand)]
enum Command {
    Edit(edit::Arguments),
    Play(play::Arguments),
    Run(run::Arguments),
    Test(test::Arguments),
    Check(check::Arguments),
    Fmt(fmt::Arguments),
    Trace(trace::Arguments),
    Why(why::Arguments),
    Explore(explore::Arguments),
    Import(import::Arguments),
    New(new::Arguments),
    Add(add::Arguments),
    Export(export::Arguments),
    /// Build the player that `export` puts in a page. Needed once, and never by a download
    BuildPlayer,
    Lsp(lsp::Arguments),
    /// Print a script that lets your shell complete fastloop's commands
    #[command(after_help = COMPLETION_EXAMPLES)]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    #[cfg(windows)]
    console::borrow();
    let outcome = match export::desktop::carried() {
        Some(Ok((program, places))) => play::exported::run(program, &places),
        Some(Err(problem)) => Err(problem.into()),
        None => run(command()),
    };
    outcome.unwrap_or_else(Failure::report)
}

/// A game that is dropped on the program's icon comes as a path alone.
fn command() -> Command {
    match (Arguments::try_parse(), &Vec::from_iter(std::env::args_os().skip(1))[..]) {
        (Ok(arguments), _) => {
            if arguments.no_native {
                fastloop_native::switch_off();
            }
            arguments.command.unwrap_or_else(|| Command::Edit(edit::Arguments::default()))
        }
        (Err(error), [path]) if error.kind() == ErrorKind::InvalidSubcommand && Path::new(path).exists() => {
            Command::Edit(edit::Arguments { game: Some(path.into()) })
        }
        (Err(error), _) => {
            #[cfg(windows)]
            console::show_if_unread(&error.to_string());
            error.exit()
        }
    }
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Edit(arguments) => edit::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Test(arguments) => test::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Fmt(arguments) => fmt::run(&arguments),
        Command::Trace(arguments) => trace::run(&arguments),
        Command::Why(arguments) => why::run(&arguments),
        Command::Explore(arguments) => explore::run(&arguments),
        Command::Import(arguments) => import::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Add(arguments) => add::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::BuildPlayer => export::player::run(),
        Command::Lsp(arguments) => lsp::run(&arguments),
        Command::Completions { shell } => print_completions(shell),
    }
}

fn print_completions(shell: clap_complete::Shell) -> Outcome {
    // Not straight to the output, as the generator panics if that is closed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "fastloop", &mut script);
    outcome::tell(String::from_utf8_lossy(&script).trim_end())?;
    outcome::status(true)
}
