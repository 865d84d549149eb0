//! Internal to fastloop: a program, a world and one frame's input give the next world.
//!
//! The machine's stack is plain data, so a [`World`] can stop between any two clauses, be cloned and go
//! on. This crate never touches source text, files, a clock or a window.

mod abilities;
mod arithmetic;
mod broad_phase;
mod carry;
mod chunk_map;
mod chunks;
mod columns;
mod compute;
mod encoding;
mod everyday;
mod fault;
mod flow;
mod footprints;
mod frame;
mod game;
mod kernel;
mod lists;
mod machine;
mod mask;
mod meeting;
mod natives;
mod neighbours;
mod overlap;
mod pose;
mod posed_overlap;
mod probe;
mod selection;
mod simple;
mod snapshot;
mod sound;
mod stage;
mod table;
mod world;

pub use fault::{Fault, Limit};
pub use flow::{Caller, Nesting};
pub use game::Game;
pub use machine::{Observer, Progress};
pub use overlap::Rect;
pub use pose::{Figure, Pose};
pub use probe::{Probe, Scope};
pub use snapshot::Snapshot;
pub use sound::Music;
pub use stage::Stage;
pub use table::{Instance, Table};
pub use world::{Input, Output, World};

/// An installed fastloop builds the web player from this.
#[cfg(not(target_family = "wasm"))]
pub static SOURCE: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
