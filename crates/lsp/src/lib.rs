//! Internal to fastloop: the language server.
//!
//! It only carries questions and answers. What it knows of a sheet comes from `fastloop-analysis`, as the
//! editor's knowledge does. It never writes a file: the client applies each edit.

mod abilities;
mod answers;
mod documents;
mod editing;
mod positions;
mod problems;
mod server;
mod tokens;

pub use server::{Ending, serve};

use lsp_server::Connection;

pub type Trouble = Box<dyn std::error::Error + Send + Sync>;

/// Serves on standard input and output until the client says to stop.
pub fn serve_standard_streams(files: &dyn fastloop_host::Files) -> Result<Ending, Trouble> {
    let (connection, threads) = Connection::stdio();
    let ending = serve(connection, files)?;
    threads.join()?;
    Ok(ending)
}
