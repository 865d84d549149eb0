mod gamepads;
mod sound;

use fastloop_host::InMemory;
use fastloop_session::{Options, Session};

/// A sheet with a replay's lines, among other `files`.
fn session(files: InMemory, sheet: &str, replay: &str) -> Session {
    let files = files.with("game.sheet", sheet).with("game.replay", format!("play \"game.sheet\"\n{replay}"));
    Session::open("game.replay".as_ref(), &Options::default(), &files).unwrap_or_else(|problem| panic!("{problem}"))
}
