//! `fastloop check`: every error and warning at once.

use crate::outcome::{Outcome, say, status, tell};
use fastloop_compiler::{Disk, compile};
use fastloop_debugger::replay::Replay;
use fastloop_debugger::{Loaded, Problem, Session, render_all};
use fastloop_syntax::{Diagnostic, Sources};
use std::path::{Path, PathBuf};

/// Report a game's errors and warnings
#[derive(clap::Args)]
pub struct Arguments {
    /// A .sheet, a .replay, or a folder that holds game.sheet
    #[arg(value_name = "GAME", required = true)]
    games: Vec<PathBuf>,
}

#[derive(Default)]
struct Findings {
    errors: usize,
    warnings: usize,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut findings = Findings::default();
    for game in &arguments.games {
        if let Err(problem) = findings.check(game) {
            say(format_args!("{problem}\n"));
            findings.errors += 1;
        }
    }
    let count = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    tell(format_args!("{}, {}", count(findings.errors, "error"), count(findings.warnings, "warning")))?;
    status(findings.errors == 0)
}

impl Findings {
    fn check(&mut self, path: &Path) -> Result<(), Problem> {
        if !Session::is_replay(path) {
            let compiled = compile(&Session::sheet_path(path), &Disk)?;
            self.add(&compiled.diagnostics, &compiled.sources);
            return Ok(());
        }
        let replay = Replay::read(path, &Disk)?;
        let loaded: Loaded = replay.open_game(&Disk)?;
        self.add(&loaded.compiled.diagnostics, &loaded.compiled.sources);
        self.add(&replay.errors(&loaded, true), &replay.sources);
        Ok(())
    }

    fn add(&mut self, diagnostics: &[Diagnostic], sources: &Sources) {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        self.errors += errors;
        self.warnings += diagnostics.len() - errors;
        if !diagnostics.is_empty() {
            say(format_args!("{}\n", render_all(diagnostics, sources)));
        }
    }
}
