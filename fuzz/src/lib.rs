//! Internal to fastloop: what the fuzzers share.

use fastloop_compiler::{Compiled, compile};
use fastloop_host::InMemory;
use std::path::Path;

pub fn compiled(sheet: &str) -> Compiled {
    compile(Path::new("game.sheet"), &InMemory::default().with("game.sheet", sheet)).expect("it is small, and UTF-8")
}
