//! `fastloop lsp`.

use crate::outcome::Outcome;

#[derive(clap::Args, Default)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Outcome {
    Err(fastloop_debugger::Problem::new("`lsp` is not built yet", "Use `run`, `test` or `check`.").into())
}
