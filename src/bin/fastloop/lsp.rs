//! `fastloop lsp`: the language server.

use crate::outcome::{Outcome, status};
use fastloop_host::Disk;
use fastloop_lsp::Ending;
use fastloop_session::Problem;
use fastloop_syntax::DiagnosticCode;

/// Serve a text editor, on standard input and output
#[derive(clap::Args, Default)]
pub struct Arguments {
    /// Some editors pass this. It changes nothing
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: &Arguments) -> Outcome {
    let ending = fastloop_lsp::serve_standard_streams(&Disk).map_err(|trouble| {
        let help = "This command is for a text editor to start. docs/editors.md says how to set one up.";
        Problem::new(DiagnosticCode::ServerStopped, format!("the language server stopped: {trouble}"), help)
    })?;
    status(ending == Ending::Orderly)
}
