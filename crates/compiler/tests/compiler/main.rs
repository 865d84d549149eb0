//! The compiler by itself: what it tells other tools, its limits, and compiling again after an edit.

mod edits;
mod limits;
mod names;
mod tiles;
mod vocabulary;

use fastloop_compiler::{Compiled, compile};
use fastloop_host::InMemory;
use fastloop_syntax::DiagnosticCode;
use std::path::Path;

const GAME: &str = "game.sheet";

fn compiled(sheet: &str) -> Compiled {
    compile(Path::new(GAME), &InMemory::default().with(GAME, sheet)).unwrap()
}

fn codes(sheet: &str) -> Vec<DiagnosticCode> {
    compiled(sheet).diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}
