//! The `fastloop` command.

mod built_in;
mod check;
mod edit;
mod explore;
mod export;
mod fmt;
mod game_options;
mod import;
mod lsp;
mod new;
mod outcome;
mod play;
mod run;
mod test;
mod trace;
mod why;

use clap::{Parser, Subcommand};
use outcome::{Failure, Outcome};
use std::process::ExitCode;

/// A visual event-sheet interpreter: write movement as events, watch it run, and step through it.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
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
    Export(export::Arguments),
    Lsp(lsp::Arguments),
}

fn main() -> ExitCode {
    let outcome: Outcome = match Arguments::parse().command.unwrap_or_else(|| Command::Edit(edit::Arguments::default()))
    {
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
        Command::Export(arguments) => export::run(&arguments),
        Command::Lsp(arguments) => lsp::run(&arguments),
    };
    outcome.unwrap_or_else(Failure::report)
}
