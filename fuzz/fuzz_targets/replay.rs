//! Any text is read as a replay and checked against a game, and every message can be shown.

#![no_main]

use fastloop_host::Disk;
use fastloop_session::Loaded;
use fastloop_session::replay::Replay;
use std::path::Path;

thread_local! {
    static GAME: Loaded = {
        let sheet = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/tutorial/game.sheet");
        Loaded::open(&sheet, &Disk).expect("the tutorial loads")
    };
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let replay = Replay::parse(Path::new("game.replay"), text.to_owned());
    for error in GAME.with(|game| replay.errors(game, true)).iter().take(8) {
        error.render(&replay.sources);
    }
});
