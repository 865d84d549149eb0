//! Building the web player from the source that the binary carries, and finding it again.

use super::write_in_new_folder;
use crate::outcome::{Outcome, say, status, tell};
use fastloop_host::{Desktop, Folder, Host};
use fastloop_player::source;
use fastloop_session::Problem;
use fastloop_syntax::DiagnosticCode;
use std::path::{Path, PathBuf};
use std::process::Command;

const TARGET: &str = "wasm32-unknown-unknown";
const WASM_MAGIC: &[u8] = b"\0asm";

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

pub fn build() -> Outcome {
    let destination = location()?;
    add_target()?;
    let workshop = tempfile::tempdir().map_err(|error| {
        Problem::new(
            DiagnosticCode::UnwritableFile,
            format!("no temporary folder can be made: {error}"),
            "Is the disk full?",
        )
    })?;
    for (path, contents) in source::files() {
        write_in_new_folder(&workshop.path().join(path), &contents)?;
    }
    let output = std::env::var_os("CARGO_TARGET_DIR")
        .and_then(|folder| std::path::absolute(folder).ok())
        .unwrap_or_else(|| workshop.path().join("target"));
    // The pages are published, so they must not spell out the user's home folder.
    let flags = std::env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--release", "--target", TARGET, "--target-dir"]).arg(&output);
    cargo.arg("--manifest-path").arg(workshop.path().join("Cargo.toml"));
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.unwrap_or_default());
    let failed = || {
        Problem::new(
            DiagnosticCode::PlayerNotBuilt,
            "the web player did not build",
            "Cargo says why above. It needs the network once.",
        )
    };
    if !cargo.status().map_err(no_rust)?.success() {
        return Err(failed().into());
    }
    let player = std::fs::read(output.join(TARGET).join("release").join(source::PRODUCT)).map_err(|_| failed())?;
    write_in_new_folder(&destination, &player)?;
    tell(format_args!("Built {}. Now `fastloop export` works.", destination.display()))?;
    status(true)
}

fn add_target() -> Result<(), Problem> {
    let answer =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output().map_err(no_rust)?;
    if Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir() {
        return Ok(());
    }
    say(format_args!("Rust cannot build for the web yet, so running: rustup target add {TARGET}"));
    match Command::new("rustup").args(["target", "add", TARGET]).status() {
        Ok(status) if status.success() => Ok(()),
        _ => Err(Problem::new(
            DiagnosticCode::PlayerNotBuilt,
            format!("rustup could not add Rust's {TARGET} target"),
            "Check the network. If your Rust came from elsewhere than rustup, install that target from the same place.",
        )),
    }
}

fn no_rust(error: std::io::Error) -> Problem {
    Problem::new(
        DiagnosticCode::PlayerNotBuilt,
        format!("Rust's tools cannot be started: {error}"),
        "Install Rust, and check that `cargo` is on your PATH.",
    )
}
