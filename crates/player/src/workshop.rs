//! Building the WebAssembly player with Cargo, from the source that is carried.

use crate::source;
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Command, Stdio};

const TARGET: &str = "wasm32-unknown-unknown";

/// How far a build has come.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// From 0 to 1.
    pub done: f32,
    /// What Rust's tools have just said.
    pub line: &'a str,
}

#[derive(Debug)]
pub struct Failure {
    pub message: String,
    pub help: &'static str,
}

/// `lock` is fastloop's `Cargo.lock`, and no dependency is taken at any other version. `hear` may end the build.
pub fn build(lock: &str, hear: &mut dyn FnMut(Step<'_>) -> ControlFlow<()>) -> Result<Vec<u8>, Failure> {
    let mut tell = |line: &str| hear(Step { done: 0.0, line });
    add_target(&mut tell)?;
    let workshop = tempfile::tempdir().map_err(unwritable)?;
    let workshop = workshop.path();
    lay_out(workshop, lock)?;
    let crates = fetch(workshop, lock, &mut tell)?;

    let output = std::env::var_os("CARGO_TARGET_DIR")
        .and_then(|folder| std::path::absolute(folder).ok())
        .unwrap_or_else(|| workshop.join("target"));
    // The pages are published, so they must not spell out the user's home folder.
    let flags = std::env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
    let mut build = cargo(workshop, "build");
    build.args(["--locked", "--release", "--target-dir"]).arg(&output);
    build.env("CARGO_ENCODED_RUSTFLAGS", flags.unwrap_or_default());
    let mut begun = 0;
    let mut follow = |line: &str| {
        begun += usize::from(line.trim_start().starts_with("Compiling "));
        hear(Step { done: begun.min(crates) as f32 / (crates + 1) as f32, line })
    };
    run(&mut build, &mut follow, "Check that Rust is up to date, and that the disk is not full.")?;
    std::fs::read(output.join(TARGET).join("release").join(source::PRODUCT)).map_err(unwritable)
}

fn lay_out(workshop: &Path, lock: &str) -> Result<(), Failure> {
    for (path, contents) in source::files().into_iter().chain([("Cargo.lock".into(), lock.into())]) {
        let path = workshop.join(path);
        std::fs::create_dir_all(path.parent().expect("it is in the workshop")).map_err(unwritable)?;
        std::fs::write(path, contents).map_err(unwritable)?;
    }
    Ok(())
}

/// Cargo cuts the lock down to what the player needs. Gives how many crates that is.
fn fetch(workshop: &Path, lock: &str, hear: Hear<'_>) -> Result<usize, Failure> {
    let listing = workshop.join("crates.txt");
    let mut tree = cargo(workshop, "tree");
    tree.args(["--prefix", "none", "--edges", "no-dev"]).stdout(std::fs::File::create(&listing).map_err(unwritable)?);
    run(&mut tree, hear, "It needs the network once, to fetch the libraries that it uses.")?;
    let cut = std::fs::read_to_string(workshop.join("Cargo.lock")).map_err(unwritable)?;
    if cut.lines().any(|line| line.starts_with("checksum") && !lock.contains(line)) {
        let message = "the web player needs a library that fastloop's Cargo.lock does not have".to_owned();
        return Err(Failure { message, help: "Install fastloop again, with `cargo install --locked`." });
    }
    let listing = std::fs::read_to_string(listing).map_err(unwritable)?;
    Ok(listing.lines().map(|line| line.trim_end_matches(" (*)")).collect::<BTreeSet<_>>().len())
}

fn cargo(workshop: &Path, verb: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.args([verb, "--color", "never", "--target", TARGET, "--manifest-path"]).arg(workshop.join("Cargo.toml"));
    cargo
}

type Hear<'a> = &'a mut dyn FnMut(&str) -> ControlFlow<()>;

fn add_target(hear: Hear<'_>) -> Result<(), Failure> {
    let answer =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output().map_err(no_rust)?;
    if Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir() {
        return Ok(());
    }
    _ = hear(&format!("Rust cannot build for the web yet, so running: rustup target add {TARGET}"));
    run(Command::new("rustup").args(["target", "add", TARGET]), hear, "").map_err(|_| Failure {
        message: format!("rustup could not add Rust's {TARGET} target"),
        help: "Check the network. If your Rust came from elsewhere than rustup, install that target from the same place.",
    })
}

/// A failure quotes the tool's first error.
fn run(command: &mut Command, hear: Hear<'_>, help: &'static str) -> Result<(), Failure> {
    let mut tool = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().map_err(no_rust)?;
    let mut error = None;
    for line in BufReader::new(tool.stderr.take().expect("it is piped")).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        if error.is_none() && line.starts_with("error") {
            error = Some(line.trim().to_owned());
        }
        if hear(line.trim_end()).is_break() {
            _ = tool.kill();
            break;
        }
    }
    if tool.wait().map_err(no_rust)?.success() {
        return Ok(());
    }
    let message = format!("the web player did not build ({})", error.as_deref().unwrap_or("it was stopped"));
    Err(Failure { message, help })
}

fn no_rust(error: std::io::Error) -> Failure {
    Failure {
        message: format!("Rust's tools cannot be started: {error}"),
        help: "Install Rust, and check that `cargo` is on your PATH. Or use a download of fastloop, which needs no Rust.",
    }
}

fn unwritable(error: std::io::Error) -> Failure {
    Failure {
        message: format!("the web player has no temporary folder to be built in: {error}"),
        help: "Is the disk full?",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOCK: &str = include_str!("../../../Cargo.lock");

    fn fetch_with(lock: &str) -> Result<usize, Failure> {
        let workshop = tempfile::tempdir().unwrap();
        lay_out(workshop.path(), LOCK).unwrap();
        fetch(workshop.path(), lock, &mut |_| ControlFlow::Continue(()))
    }

    #[test]
    fn the_lock_has_all_that_the_player_needs_and_anything_else_is_refused() {
        assert!(fetch_with(LOCK).unwrap() > 20);
        assert!(fetch_with("").unwrap_err().message.contains("Cargo.lock does not have"));
    }
}
