//! `fastloop play`.

use crate::outcome::Outcome;

#[derive(clap::Args, Default)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Outcome {
    Err(fastloop_debugger::Problem::new("`play` is not built yet", "Use `run`, `test` or `check`.").into())
}
