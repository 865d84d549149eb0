//! The web player: built in, or else built from the source that the binary carries and found again.

use super::write_in_new_folder;
use crate::outcome::{Outcome, say, status, tell};
use fastloop_host::{Desktop, Folder, Host};
use fastloop_player::{source, workshop};
use fastloop_session::Problem;
use fastloop_syntax::DiagnosticCode;
use std::ops::ControlFlow;
use std::path::PathBuf;

const WASM_MAGIC: &[u8] = b"\0asm";
/// Empty, except in a download.
const BUILT_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/player.wasm"));
const LOCK: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.lock"));

/// Named after its source, so that a player is never given a game from another version's compiler.
fn location() -> Result<PathBuf, Problem> {
    let data = Desktop.folder(Folder::Data).ok_or_else(|| {
        Problem::new(
            DiagnosticCode::MissingPlayer,
            "there is no home folder to keep the web player in",
            "Set FASTLOOP_DATA to a folder.",
        )
    })?;
    Ok(data.join("players").join(format!("{}.wasm", source::fingerprint())))
}

pub fn find() -> Result<Vec<u8>, Problem> {
    if BUILT_IN.starts_with(WASM_MAGIC) {
        return Ok(BUILT_IN.to_vec());
    }
    let path = location()?;
    let has_others = || path.parent().and_then(|folder| folder.read_dir().ok()?.next()).is_some();
    let message = match std::fs::read(&path) {
        Ok(player) if player.starts_with(WASM_MAGIC) => return Ok(player),
        _ if path.exists() => format!("the web player at {} is damaged", path.display()),
        _ if has_others() => "the web player was built for another version of fastloop".to_owned(),
        _ => "the web player is not built yet".to_owned(),
    };
    Err(Problem::new(DiagnosticCode::MissingPlayer, message, "Run `fastloop build-player` once, then export again."))
}

pub fn run() -> Outcome {
    if BUILT_IN.starts_with(WASM_MAGIC) {
        tell("This fastloop has the web player inside, so `fastloop export` works already.")?;
        return status(true);
    }
    build(&mut |_, line| {
        say(line);
        ControlFlow::Continue(())
    })?;
    tell(format_args!("Built {}. Now `fastloop export` works.", location()?.display()))?;
    status(true)
}

/// `hear` is told how much is done, from 0 to 1, with each line that Rust's tools print.
pub fn build(hear: &mut dyn FnMut(f32, &str) -> ControlFlow<()>) -> Result<(), Problem> {
    let destination = location()?;
    let player = workshop::build(LOCK, &mut |step| hear(step.done, step.line))
        .map_err(|failure| Problem::new(DiagnosticCode::PlayerNotBuilt, failure.message, failure.help))?;
    write_in_new_folder(&destination, &player)
}
